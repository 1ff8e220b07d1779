//! When one atomic can stand for its neighbour: it is next to it, and at least as strong and as far-reaching.

use super::prelude::*;
use ldst_ir::{Atomic, Ordering};

/// The nearest atomic load or store of the same bytes and type among `events`, if none of `forbidden` comes first.
pub fn neighbour<'a>(cx: &Cx<'a>, of: &Transfer, events: Vec<InstId>, forbidden: Hazards) -> Option<Transfer<'a>> {
    let matches =
        |other: &Transfer| other.access.atomic.is_some() && other.ty == of.ty && other.location.same_bytes(of.location);
    let (count, found) = events.iter().enumerate().find_map(|(i, &id)| Some((i, cx.transfer(id).filter(matches)?)))?;
    cx.require(NotVolatile, !of.access.volatile && !found.access.volatile)?;
    let orders = Traits::ATOMIC | Traits::ACQUIRE | Traits::RELEASE;
    cx.require(NoAtomicBetween, events[..count].iter().all(|&event| !cx.effect(event).traits.intersects(orders)))?;
    let mut hazards = Hazards::RETYPE | Hazards::NEW_SCOPES;
    events[..count].iter().for_each(|&event| hazards.pass(cx, of.location, cx.effect(event), Direction::Forward));
    cx.require_none(hazards & forbidden).map(|()| found)
}

pub fn require_stronger(cx: &Cx, kept: &Atomic, gone: &Atomic) -> Option<()> {
    let orders_as_much = match (kept.ordering, gone.ordering) {
        (Ordering::Unordered, other) => other == Ordering::Unordered,
        (other, Ordering::SeqCst) => other == Ordering::SeqCst,
        (kept, gone) => Traits::of_ordering(kept).contains(Traits::of_ordering(gone)),
    };
    cx.require(OrderingKept, orders_as_much)?;
    let width = |atomic: &Atomic| match &atomic.scope {
        None => Some(usize::MAX),
        Some(scope) => cx.target.sync_scopes.iter().position(|name| name == scope),
    };
    cx.require(ScopeKept, kept.scope == gone.scope || width(kept).zip(width(gone)).is_some_and(|(a, b)| a >= b))
}
