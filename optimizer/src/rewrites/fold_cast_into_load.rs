//! A `bitcast` means a store and a load, so it folds into the load before it. `inttoptr` and `ptrtoint` do not.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "fold-cast-into-load",
    summary: "Load the type that a bitcast asks for.",
    guards: &[NotVolatile, NotAtomic, KeepsProvenance],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::CAST,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Op::Cast { op: CastOp::BitCast | CastOp::IntToPtr | CastOp::PtrToInt, value, .. } = cx.op(id) else {
        return None;
    };
    let (load, ty) = (cx.sole_load(value)?, &cx.inst(id).ty);
    let shape = cx.shape(ty).filter(|shape| shape.size == load.size())?;
    cx.require(KeepsProvenance, load.shape.keeps_provenance(0, shape))?;
    cx.require_plain(load.id)?;
    let mut edit = cx.edit(load.id);
    let value = edit.load_part(&load, 0, ty.clone());
    edit.remove(load.id);
    edit.finish_replacing(id, value)
}
