//! `p[i + c]` and `(p + c)[i]` become `&p[i] + c`, so that neighbours share `&p[i]`. That pointer may lie outside the
//! object, so neither step is `inbounds`.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "split-offset",
    summary: "Move the constant part of an indexed address to the end, where it fits the instruction.",
    guards: &[IndexCannotWrap, FlagsHold],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::GEP,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Op::Gep { flags, element, base, indices } = cx.op(id) else { return None };
    let ([index @ (Value::Inst(_) | Value::Param(_))], Type::Ptr(space)) = (&indices[..], &cx.inst(id).ty) else {
        return None;
    };
    let (mut edit, bits) = (cx.edit(id), cx.layout.index_bits(*space));
    let (base, index, offset) = match cx.constant_gep(base) {
        Some((inner, offset)) => (inner, index.clone(), offset),
        None => {
            let (index, constant) = split_index(&mut edit, index, bits)?;
            (base, index, constant.checked_mul(cx.layout.alloc_size(element)?.try_into().ok()?)?)
        }
    };
    when(offset != 0 && cx.fits_users(id, offset))?;
    let flags = if cx.holds(FlagsHold, flags.is_empty()) { *flags } else { Flags::empty() };
    let indexed = edit.gep(flags, element.clone(), base.clone(), index);
    let pointer = edit.gep(flags, Type::Int(8), indexed, Value::int(bits, offset.into()));
    edit.finish_replacing(id, pointer)
}

/// An index without the constant that is added to it, and that constant.
fn split_index<'a>(edit: &mut Builder<'_, 'a>, index: &'a Value, bits: u32) -> Option<(Value, i64)> {
    let (cx, ty) = (edit.cx, edit.cx.type_of(index));
    let (sum, cast, extension) = match cx.definition(index)? {
        Op::Cast { op: CastOp::SExt, value, .. } => (value, CastOp::SExt, Extension::Sign),
        Op::Cast { op: CastOp::ZExt, value, .. } => (value, CastOp::ZExt, Extension::Zero),
        _ if *ty == Type::Int(bits) => (index, CastOp::SExt, Extension::None),
        _ => (index, CastOp::SExt, Extension::Sign),
    };
    let Op::Binary { op: BinaryOp::Add, flags, lhs, rhs } = cx.definition(sum)? else { return None };
    let constant = extension.apply(rhs.as_bits()?)?;
    cx.require(IndexCannotWrap, extension.commutes_with(BinaryOp::Add, *flags))?;
    Some((edit.cast(cast, lhs.clone(), ty.clone()), constant))
}
