//! Both loads move down to the select, whose condition becomes part of an address and is frozen.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "select-address",
    summary: "Turn a select of two loads into a load from a select.",
    guards: &[NotUndef, NotVolatile, NoClobberBetween, NoSyncBetween, AlignmentHolds, MetadataHolds],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::SELECT,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Op::Select { condition, then, otherwise, .. } = cx.op(id) else { return None };
    let (first, second) = (cx.sole_load(then)?, cx.sole_load(otherwise)?);
    when(*cx.type_of(condition) == Type::BOOL && first.location.space == second.location.space)?;
    let mut crossed = Hazards::empty();
    for load in [&first, &second] {
        when(load.access.atomic.is_none() && cx.body.block_of(load.id) == cx.body.block_of(id))?;
        cx.require_plain(load.id)?;
        crossed |= cx.allow_move(Motion::SinkLoad, load.location, load.id, id)?;
    }
    let mut edit = cx.edit(id);
    let condition = edit.frozen(condition);
    let pointer = edit.select(condition, first.pointer.clone(), second.pointer.clone());
    let metadata = cx.inherited(&[first.id, second.id], Derivation::Same, crossed);
    let value = edit.load(first.ty.clone(), pointer, cx.common_align(first.align(), second.align()), metadata);
    edit.remove(first.id);
    edit.remove(second.id);
    edit.finish_replacing(id, value)
}
