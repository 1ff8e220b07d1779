//! Where a float constant is itself a load, one load from a table of two replaces two loads and a select.

use super::prelude::*;
use ldst_ir::{Constant, Global, Target};

pub static REWRITE: Rewrite = Rewrite {
    name: "select-from-table",
    summary: "Turn a select of two float constants into a load from a table.",
    guards: &[NotUndef],
    stages: &[Stage::Place],
    fires_on: loads_float_constants,
    anchor: On::SELECT,
    run,
};

/// A target with a memory of its own for constants takes them as operands.
fn loads_float_constants(target: &Target) -> bool {
    !target.spaces.iter().any(|space| space.read_only)
}

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Op::Select { condition, then: Value::Const(then), otherwise: Value::Const(otherwise), .. } = cx.op(id) else {
        return None;
    };
    let ty = &cx.inst(id).ty;
    let needs_load = |constant: &Constant| matches!(&constant.kind, ConstantKind::Bits(bits) if !bits.is_zero());
    when(
        matches!(ty, Type::Float(_)) && needs_load(then) && needs_load(otherwise) && loads_float_constants(cx.target),
    )?;
    let (array, align) = (Type::Array(2, ty.clone().into()), cx.layout.abi_align(ty));
    let entries = Constant { ty: array.clone(), kind: ConstantKind::Aggregate(vec![otherwise.clone(), then.clone()]) };
    let table = Global {
        space: cx.layout.global_space(),
        is_constant: true,
        align: Some(align),
        linkage: vec!["private".into(), "unnamed_addr".into()],
        ..Global::new(array, Some(entries.into()))
    };
    let mut edit = cx.edit(id);
    let table = edit.add_global("table", table)?;
    let condition = edit.frozen(condition);
    let index = edit.resize(condition, edit.index_bits(&table));
    let pointer = edit.gep(Flags::INBOUNDS, ty.clone(), table, index);
    let value = edit.load(ty.clone(), pointer, align, Vec::new());
    edit.finish_replacing(id, value)
}
