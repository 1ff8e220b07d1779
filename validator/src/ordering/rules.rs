//! The sound changes to atomics themselves: strengthening, and which neighbours may trade places.
//!
//! The table is that of RC11 (Lahav et al., PLDI 2017), with `unordered` accesses ordered no more than plain ones.

use super::{Action, Move};
use ldst_ir::{Atomic, Ordering, Target};

/// What an event does, as far as order goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Role {
    pub reads: bool,
    pub writes: bool,
    pub is_fence: bool,
    /// At least `monotonic`.
    pub is_coherent: bool,
    pub acquires: bool,
    pub releases: bool,
    pub is_sequential: bool,
}

/// Whether an event may move up over the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Swap {
    Yes,
    /// If the two share no byte.
    IfApart,
    /// Models disagree, or the table does not say.
    Unsettled,
    No,
}

fn acquires(ordering: Ordering) -> bool {
    matches!(ordering, Ordering::Acquire | Ordering::AcqRel | Ordering::SeqCst)
}

fn releases(ordering: Ordering) -> bool {
    matches!(ordering, Ordering::Release | Ordering::AcqRel | Ordering::SeqCst)
}

impl Role {
    pub fn of(action: &Action) -> Role {
        let Some(&Atomic { ordering, .. }) = action.atomic() else { return Role::default() };
        let access = action.access();
        let (reads, is_fence) = (access.is_some_and(|access| access.kind != Move::Store), access.is_none());
        let writes = access.is_some_and(|access| access.kind == Move::Store || access.written.is_some());
        Role {
            reads,
            writes,
            is_fence,
            is_coherent: ordering != Ordering::Unordered,
            acquires: (reads || is_fence) && acquires(ordering),
            releases: (writes || is_fence) && releases(ordering),
            is_sequential: ordering == Ordering::SeqCst,
        }
    }

    pub fn synchronizes(self) -> bool {
        self.acquires || self.releases
    }

    /// This, acquiring and releasing if `other` does.
    pub fn with(self, other: Role) -> Role {
        Role { acquires: self.acquires || other.acquires, releases: self.releases || other.releases, ..self }
    }

    /// Whether this orders all that `other` does.
    pub fn covers(self, other: Role) -> bool {
        let facets = |role: Role| [role.is_coherent, role.acquires, role.releases, role.is_sequential];
        facets(self).into_iter().zip(facets(other)).all(|(own, needed)| own || !needed)
    }
}

/// Whether every thread in scope `inner` is in `outer` too.
pub fn scope_covers(target: &Target, outer: &Atomic, inner: &Atomic) -> bool {
    let rank = |atomic: &Atomic| match &atomic.scope {
        None => Some(usize::MAX),
        Some(name) => target.sync_scopes.iter().position(|known| name == known),
    };
    outer.scope == inner.scope || outer.scope.is_none() || rank(outer).zip(rank(inner)).is_some_and(|(a, b)| a >= b)
}

/// The weakest atomic that is as strong as both.
pub fn join(target: &Target, a: &Atomic, b: &Atomic) -> Atomic {
    let either = |test: fn(Ordering) -> bool| test(a.ordering) || test(b.ordering);
    let ordering = match (either(acquires), either(releases)) {
        _ if either(|ordering| ordering == Ordering::SeqCst) => Ordering::SeqCst,
        (true, true) => Ordering::AcqRel,
        (true, false) => Ordering::Acquire,
        (false, true) => Ordering::Release,
        _ if either(|ordering| ordering == Ordering::Monotonic) => Ordering::Monotonic,
        _ => Ordering::Unordered,
    };
    let scope = [(a, b), (b, a)].into_iter().find(|(outer, inner)| scope_covers(target, outer, inner));
    Atomic { ordering, scope: scope.and_then(|(outer, _)| outer.scope.clone()) }
}

/// Whether `first; second` may become `second; first`.
pub fn swap(first: &Action, second: &Action) -> Swap {
    let is_wall = |action: &Action| matches!(action, Action::Call(call) if call.synchronizes());
    let (a, b) = (Role::of(first), Role::of(second));
    if (first.is_ordered() && second.is_ordered()) || is_wall(first) || is_wall(second) {
        return Swap::No;
    }
    if first.atomic().is_none() || second.atomic().is_none() {
        return Swap::Yes;
    }
    match (a.is_fence, b.is_fence) {
        (true, true) if !a.acquires && !b.releases => Swap::Yes,
        (true, true) => Swap::Unsettled,
        (false, true) if b.releases => Swap::No,
        (false, true) if a.acquires && first.atomic().map(|a| &a.scope) == second.atomic().map(|b| &b.scope) => {
            Swap::Yes
        }
        (false, true) if a.acquires => Swap::Unsettled,
        (false, true) if a.reads && a.is_coherent => Swap::No,
        (true, false) if a.acquires || (b.writes && b.is_coherent && !b.releases) => Swap::No,
        (true, false) | (false, true) => Swap::Yes,
        _ if a.acquires || b.releases || (a.is_sequential && b.is_sequential) => Swap::No,
        _ if a.reads && b.writes && a.is_coherent && b.is_coherent => Swap::Unsettled,
        _ if !(a.writes || b.writes || (a.is_coherent && b.is_coherent)) => Swap::Yes,
        _ => Swap::IfApart,
    }
}
