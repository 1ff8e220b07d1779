//! No other thread need ever see the first of two atomic stores to one location.

use super::atomics::{neighbour, require_stronger};
use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "drop-overwritten-atomic",
    summary: "Delete an atomic store that the next atomic store overwrites.",
    guards: &[NotVolatile, OrderingKept, ScopeKept, NoAtomicBetween, NoReadBetween],
    stages: &[Stage::Remove],
    fires_on: any_target,
    anchor: On::STORE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let store = cx.store(id)?;
    let gone = store.access.atomic.as_ref()?;
    let later = neighbour(cx, &store, cx.events_below(id)?, Hazards::READ | Hazards::EXIT | Hazards::HALT)?;
    require_stronger(cx, cx.store(later.id)?.access.atomic.as_ref()?, gone)?;
    cx.edit(id).finish_removing(id)
}
