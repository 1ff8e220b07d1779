//! Loads and extends each half, so that each becomes one extending load of the target.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "split-extending-load",
    summary: "Split a vector load whose extension is wider than a register.",
    guards: &[NotVolatile, AlignmentHolds],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::CAST,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let (Op::Cast { op: op @ (CastOp::ZExt | CastOp::SExt), value, .. }, Type::Vector(count, wide)) =
        (cx.op(id), &cx.inst(id).ty)
    else {
        return None;
    };
    let load = cx.sole_load(value).filter(|load| load.access.atomic.is_none())?;
    let widest = cx.target.space(load.location.space).widest_access;
    when(*count >= 4 && count.is_power_of_two() && cx.shape(&cx.inst(id).ty)?.size > widest)?;
    cx.require_plain(load.id)?;
    let mut edit = cx.edit(load.id);
    let [low, high] = [0, load.size() / 2].map(|offset| {
        let half = edit.load_part(&load, offset, Type::vector(count / 2, load.ty.scalar().clone()));
        edit.cast(*op, half, Type::Vector(count / 2, wide.clone()))
    });
    let joined = edit.shuffle(low, Some(high), (0..*count).map(Some).collect());
    edit.remove(load.id);
    edit.finish_replacing(id, joined)
}
