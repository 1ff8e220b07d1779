//! Nothing else that touches memory may lie between the two.

use super::atomics::require_stronger;
use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "merge-fences",
    summary: "Delete a fence next to one that is at least as strong.",
    guards: &[OrderingKept, ScopeKept, NoAtomicBetween],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::FENCE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Op::Fence(gone) = cx.op(id) else { return None };
    [cx.events_above(id), cx.events_below(id)].into_iter().flatten().find_map(|events| {
        let mut atomics = events.into_iter().take_while(|&event| cx.effect(event).traits.contains(Traits::ATOMIC));
        let as_fence = |event| if let Op::Fence(kept) = cx.op(event) { Some(kept) } else { None };
        let (between, kept) =
            atomics.by_ref().enumerate().find_map(|(count, event)| Some((count, as_fence(event)?)))?;
        cx.require(NoAtomicBetween, between == 0)?;
        require_stronger(cx, kept, gone)?;
        cx.edit(id).finish_removing(id)
    })
}
