//! Two atomic accesses of one location may always run with no other thread's write in between.

use super::atomics::{neighbour, require_stronger};
use super::prelude::*;
use ldst_ir::{Atomic, Ordering};

pub static REWRITE: Rewrite = Rewrite {
    name: "reuse-atomic",
    summary: "Replace an atomic load by the atomic load or store just before it.",
    guards: &[NotVolatile, OrderingKept, ScopeKept, NoAtomicBetween, NoClobberBetween],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let load = cx.load(id)?;
    let gone = load.access.atomic.as_ref()?;
    let earlier = neighbour(cx, &load, cx.events_above(id)?, Hazards::WRITTEN)?;
    let kept = earlier.access.atomic.as_ref()?;
    // A release store is no more than monotonic to a load.
    let ordering = if kept.ordering == Ordering::Release { Ordering::Monotonic } else { kept.ordering };
    require_stronger(cx, &Atomic { ordering, ..kept.clone() }, gone)?;
    let mut edit = cx.edit(id);
    edit.share_metadata(earlier.id, id);
    edit.finish_replacing(id, earlier.value())
}
