//! `select-address` across blocks. Each load moves down from its own predecessor, so nothing needs freezing.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "phi-address",
    summary: "Turn a phi of two loads into a load from a phi.",
    guards: &[NotVolatile, NoClobberBetween, NoSyncBetween, AlignmentHolds, MetadataHolds],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::PHI,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let (Op::Phi { incoming, .. }, join) = (cx.op(id), cx.body.block_of(id)) else { return None };
    let [(first, _), (second, _)] = &incoming[..] else { return None };
    let loads @ [first, second] = [cx.sole_load(first)?, cx.sole_load(second)?];
    when(first.location.space == second.location.space)?;
    let (mut crossed, mut pointers) = (Hazards::empty(), Vec::new());
    for (load, &(_, from)) in loads.iter().zip(incoming) {
        when(cx.body.block_of(load.id) == from && matches!(cx.op(cx.body.terminator(from)), Op::Br(_)))?;
        when(cx.facts.flow.advances(from, join) && load.access.atomic.is_none())?;
        cx.require_plain(load.id)?;
        crossed |= cx.cross(Motion::SinkLoad, load.location, cx.events_below(load.id)?)?;
        pointers.push((load.pointer.clone(), from));
    }
    let mut edit = cx.edit(cx.after_phis(join));
    let pointer = edit.phi(join, Type::Ptr(first.location.space), pointers);
    let metadata = cx.inherited(&[first.id, second.id], Derivation::Same, crossed);
    let value = edit.load(first.ty.clone(), pointer, cx.common_align(first.align(), second.align()), metadata);
    edit.remove(first.id);
    edit.remove(second.id);
    edit.finish_replacing(id, value)
}
