//! Each arm must have the branch as its only predecessor.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "hoist-common-load",
    summary: "Hoist a load that both arms of a branch make.",
    guards: &[SameAddress, NotVolatile, NoClobberBetween, NoSyncBetween, NoExitBetween, AlignmentHolds, MetadataHolds],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let block = cx.body.block_of(id);
    let &[above] = cx.predecessors(block) else { return None };
    let branch = cx.body.terminator(above);
    let Op::CondBr { then, otherwise, .. } = *cx.op(branch) else { return None };
    when(block == then && cx.predecessors(otherwise).len() == 1)?;
    let load = cx.load(id).filter(|load| load.access.atomic.is_none())?;
    let first = cx.body.first_event(otherwise);
    let mut twins = [first].into_iter().chain(cx.events_below(first)?).filter_map(|event| cx.load(event));
    twins.find_map(|twin| {
        when(twin.ty == load.ty && twin.location.base == load.location.base && twin.access.atomic.is_none())?;
        cx.require(SameAddress, twin.location.same_bytes(load.location))?;
        let mut crossed = Hazards::empty();
        for each in [&load, &twin] {
            cx.require_plain(each.id)?;
            crossed |= cx.cross(Motion::HoistLoad, each.location, cx.events_above(each.id)?)?;
        }
        let mut edit = cx.edit(branch);
        let pointer = edit.common_pointer(&load, &twin)?;
        let metadata = cx.inherited(&[id, twin.id], Derivation::Same, crossed);
        let value = edit.load(load.ty.clone(), pointer, cx.common_align(load.align(), twin.align()), metadata);
        edit.replace(twin.id, value.clone());
        edit.finish_replacing(id, value)
    })
}
