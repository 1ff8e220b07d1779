//! Whether the architecture keeps the orders that the source's atomics ask for.
//!
//! The shared accesses of a run cut it into *gaps*. An acquire needs an instruction that acquires, or a barrier in the
//! gap after it; a release, one that releases, or a barrier in the gap before it; a fence, a barrier in its own gap.
//! That orders the caller's accesses too. What each event achieves is written into it as an ordering and a scope, and
//! [`crate::ordering`] compares that with the source as it would for IR.

use super::Machine;
use crate::ordering::{Action, Move, Role};
use crate::path::Step;
use ldst_ir::{Atomic, Ordering};

/// A set of threads: an index into the target's scopes, or all threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scope(u8);

bitflags::bitflags! {
    /// Which earlier accesses stay before which later ones.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Orders: u8 {
        const LOAD_LOAD = 1;
        const LOAD_STORE = 2;
        const STORE_STORE = 4;
        const STORE_LOAD = 8;
        const ACQUIRE = Self::LOAD_LOAD.bits() | Self::LOAD_STORE.bits();
        const RELEASE = Self::LOAD_STORE.bits() | Self::STORE_STORE.bits();
    }
}

/// What an instruction that accesses memory ensures by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    /// The threads that see it happen at once and in one order, if any do.
    pub coherence: Option<Scope>,
    pub acquires: Option<Scope>,
    pub releases: Option<Scope>,
    /// It keeps its order with other instructions that are marked so.
    pub is_sequential: bool,
    /// No compiler makes it of a plain access.
    pub is_special: bool,
    /// It is an update whose read no barrier for loads waits for.
    pub is_unread: bool,
}

/// How a target's compilers agree to keep a `seq_cst` store before a `seq_cst` load.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sequential {
    /// A barrier after the store.
    Trailing,
    /// A barrier before the load.
    Leading,
    /// A barrier before the load, and one before the store.
    BeforeEach,
    /// Marks on both.
    Marked,
}

/// For each of the four orders, the widest scope in which it is kept.
#[derive(Clone, Copy, Default)]
struct Gap([Option<Scope>; 4]);

#[derive(Clone, Default)]
pub struct Trace {
    closed: Vec<Gap>,
    open: Gap,
    /// Each of the target's events that is not a call, with the gap before it.
    events: Vec<(usize, usize, Marks)>,
}

impl Scope {
    pub const THREAD: Scope = Scope(0);
    pub const SYSTEM: Scope = Scope(u8::MAX);
}

impl Marks {
    /// An ordinary access of a CPU.
    pub const RELAXED: Marks = Marks {
        coherence: Some(Scope::SYSTEM),
        acquires: None,
        releases: None,
        is_sequential: false,
        is_special: false,
        is_unread: false,
    };

    /// An atomic instruction of a CPU.
    pub fn ordered(acquires: bool, releases: bool) -> Marks {
        let scope = |is_on: bool| is_on.then_some(Scope::SYSTEM);
        Marks { acquires: scope(acquires), releases: scope(releases), is_special: true, ..Marks::RELAXED }
    }
}

impl Gap {
    fn kept(self, scope: Scope) -> Orders {
        (0..4).filter(|&bit| self.0[bit] >= Some(scope)).map(|bit| Orders::from_bits_retain(1 << bit)).collect()
    }
}

impl Trace {
    pub fn close_gap(&mut self) {
        self.closed.push(std::mem::take(&mut self.open));
    }

    pub fn note(&mut self, event: usize, marks: Marks) {
        self.events.push((event, self.closed.len(), marks));
    }

    /// Adds to the marks of the last shared access, if that was an event.
    pub fn add_marks(&mut self, more: Marks) {
        let gaps = self.closed.len();
        if let Some((_, _, marks)) = self.events.last_mut().filter(|(_, gap, _)| gap + 1 == gaps) {
            (marks.acquires, marks.releases) = (marks.acquires.max(more.acquires), marks.releases.max(more.releases));
        }
    }

    /// How many updates no barrier for loads waits for.
    pub fn unread_updates(&self) -> usize {
        self.events.iter().filter(|(_, _, marks)| marks.is_unread).count()
    }

    fn gap(&self, index: usize) -> Gap {
        self.closed.get(index).copied().unwrap_or(self.open)
    }
}

impl Machine<'_, '_, '_> {
    /// The scope of this name in the target's table. Any other is taken to be all threads.
    pub fn scope(&self, name: &str) -> Scope {
        let position = self.path.pair.target.sync_scopes.iter().position(|known| *known == name);
        position.map_or(Scope::SYSTEM, |position| Scope(position as u8))
    }

    /// From here until the next shared access, these orders are kept.
    pub fn barrier(&mut self, orders: Orders, scope: Scope) {
        for bit in (0..4).filter(|bit| orders.bits() >> bit & 1 == 1) {
            self.order.open.0[bit] = self.order.open.0[bit].max(Some(scope));
        }
    }

    /// The last shared access is now ordered before all later ones.
    pub fn acquire_last(&mut self, scope: Scope) {
        self.order.add_marks(Marks { acquires: Some(scope), ..Marks::RELAXED });
    }

    /// A number that grows with each shared access.
    pub fn shared_accesses(&self) -> usize {
        self.order.closed.len()
    }

    fn needed_scope(&self, action: &Action) -> Option<Scope> {
        let stated = action.atomic()?.scope.as_deref().map_or(Scope::SYSTEM, |name| self.scope(name));
        let Some(space) = action.access().map(|access| access.loc.at.space) else { return Some(stated) };
        let local = self.code.architecture.local_spaces.iter().find(|local| local.0 == space);
        Some(local.map_or(stated, |local| stated.min(self.scope(local.1))))
    }

    fn needed_orders(role: Role) -> Orders {
        let needs =
            [(role.acquires, Orders::ACQUIRE), (role.releases, Orders::RELEASE), (role.is_sequential, Orders::all())];
        needs.into_iter().filter(|need| need.0).map(|need| need.1).collect()
    }

    /// The orders for which one of the source's fences needs an instruction, and their scope.
    pub(super) fn barrier_of(&self, fence: usize) -> Option<(Orders, Scope)> {
        let action = &self.path.source.events[fence].action;
        let needed = Self::needed_orders(Role::of(action)) - self.code.architecture.implied_orders;
        Some((needed, self.needed_scope(action).filter(|&scope| scope > Scope::THREAD && !needed.is_empty())?))
    }

    /// Whether the open gap has a barrier that one of the source's fences needs, and that is enough for it.
    pub(super) fn has_barrier_for(&self, fence: usize) -> bool {
        self.barrier_of(fence).is_some_and(|(needed, scope)| self.order.open.kept(scope).contains(needed))
    }

    /// What an event of the target ensures among the threads of a scope.
    fn achieved(&self, index: usize, scope: Scope, wanted: Role) -> Option<Role> {
        let ((event, gap, marks), architecture) = (self.order.events[index], self.code.architecture);
        let [before, after] = [gap, gap + 1].map(|gap| self.order.gap(gap).kept(scope) | architecture.implied_orders);
        let Some(access) = self.path.run.events[event].action.access() else {
            // A barrier for loads alone does not wait for an update that gives no result.
            let is_unread = self.order.events[..index].iter().any(|(_, _, marks)| marks.is_unread);
            let acquires = before.contains(if is_unread { Orders::all() } else { Orders::ACQUIRE });
            return Some(Role {
                acquires,
                releases: before.contains(Orders::RELEASE),
                is_sequential: before.is_all(),
                ..wanted
            });
        };
        let least = if wanted.is_coherent { scope } else { Scope::THREAD };
        let is_read_only = self.path.pair.target.space(access.loc.at.space).read_only;
        let acquires = marks.acquires >= Some(scope)
            || after.contains(if marks.is_unread { Orders::all() } else { Orders::ACQUIRE });
        let releases = marks.releases >= Some(scope) || before.contains(Orders::RELEASE);
        let [leads, trails] = [before, after].map(|gap| gap.contains(Orders::STORE_LOAD));
        let is_sequential = match architecture.sequential {
            Sequential::Trailing => !wanted.writes || trails,
            Sequential::Leading => access.kind == Move::Store || leads || marks.is_sequential,
            Sequential::BeforeEach => leads,
            Sequential::Marked => marks.is_sequential || (leads && trails),
        };
        (is_read_only || marks.coherence >= Some(least)).then_some(Role { acquires, releases, is_sequential, ..wanted })
    }

    /// Gives each of the target's events the ordering and the scope that it achieves, if those fall short.
    pub(super) fn judge_orders(&mut self) -> Step {
        let scopes = self.path.pair.target.sync_scopes;
        for index in 0..self.order.events.len() {
            let event = self.order.events[index].0;
            let Some(twin) = self.path.run.events[event].twin else { continue };
            let theirs = &self.path.source.events[twin].action;
            let (Some(needed), wanted) = (self.needed_scope(theirs), Role::of(theirs)) else { continue };
            let suffices = |scope| self.achieved(index, scope, wanted).is_some_and(|role| role.covers(wanted));
            if needed == Scope::THREAD || suffices(needed) {
                continue;
            }
            if theirs.atomic().and_then(|atomic| atomic.scope.as_deref()).is_some_and(|name| !scopes.contains(&name)) {
                return self.path.unsupported("a scope that ldst does not know");
            }
            let narrower = (1..scopes.len().min(needed.0.into())).rev().find(|&rank| suffices(Scope(rank as u8)));
            let Some(mut atomic) = theirs.atomic().cloned() else { continue };
            let achieved = match (narrower, self.achieved(index, needed, wanted)) {
                (Some(rank), _) => Some(Atomic { scope: Some(scopes[rank].into()), ..atomic }),
                (None, role) => role.map(|role| {
                    atomic.ordering = match (role.acquires && wanted.acquires, role.releases && wanted.releases) {
                        (true, true) => Ordering::AcqRel,
                        (true, false) => Ordering::Acquire,
                        (false, true) => Ordering::Release,
                        (false, false) => Ordering::Monotonic,
                    };
                    atomic
                }),
            };
            match (&mut self.path.run.events[event].action, achieved) {
                (Action::Access(access), achieved) => access.atomic = achieved,
                (Action::Fence(own), Some(achieved)) => *own = achieved,
                _ => {}
            }
        }
        Ok(())
    }
}
