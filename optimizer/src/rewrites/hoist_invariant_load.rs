//! A load that opens each iteration moves as it is. Any other is speculated, and may then trust no metadata: that
//! speaks only of the iterations in which it runs.

use super::prelude::*;
use crate::analysis::Location;

pub static REWRITE: Rewrite = Rewrite {
    name: "hoist-invariant-load",
    summary: "Load once, before a loop, what the loop does not change.",
    guards: &[NotVolatile, NoClobberBetween, NoSyncBetween, NoExitBetween, Dereferenceable, AlignmentHolds],
    stages: &[Stage::Loops],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let within = cx.loop_of(id)?;
    let load = cx.load(id).filter(|load| load.access.atomic.is_none())?;
    let mut edit = cx.edit(cx.body.terminator(within.entry));
    let pointer = edit.recomputed(within, load.pointer, None, true)?;
    cx.require_plain(id)?;
    let events = cx.events_in(within)?;
    let leaves = |&event: &InstId| cx.effect(event).traits.intersects(Traits::EXIT | Traits::HALT);
    let is_sure = cx.opens_each_iteration(within, id)
        && cx.holds(NoExitBetween, !cx.events_before(&events, id).iter().any(leaves));
    let location = if is_sure { *load.location } else { Location { tags: Default::default(), ..*load.location } };
    let others: Vec<InstId> = events.into_iter().filter(|&event| event != id).collect();
    let hazards = cx.hazards_in(&location, &others);
    cx.allow(Motion::TrustLoad, hazards)?;
    // A loop that only releases seldom gains, and what it reads may have been given away.
    when(hazards.contains(Hazards::ACQUIRE) || !hazards.contains(Hazards::RELEASE))?;
    let value = if is_sure {
        edit.load(load.ty.clone(), pointer, load.align(), cx.inherited(&[id], Derivation::Same, hazards))
    } else {
        cx.require_speculable(load.pointer, load.location)?;
        let known = cx.known_align(load.pointer, 0);
        let align = if cx.holds(AlignmentHolds, known >= load.align()) { load.align() } else { known };
        let pointer = edit.rebuilt(load.pointer)?;
        edit.load(load.ty.clone(), pointer, align, Vec::new())
    };
    edit.finish_replacing(id, value)
}
