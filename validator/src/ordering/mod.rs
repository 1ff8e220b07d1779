//! Events, and the order of accesses around them.
//!
//! An event is something that the rest of the world takes part in: a call, a volatile access, an atomic access or a
//! fence. Each event of the target finds a *twin* among the source's as it runs ([`matching`]), and is given what its
//! twin was given. The source's events may be strengthened, merged and reordered by the sound changes of [`rules`] to
//! make that possible ([`plan`]). Plain accesses follow SEQ: they may move up over a release and down over an
//! acquire, and the target may write only what the source writes ([`permission`]).

mod atomics;
mod breach;
mod matching;
mod permission;
mod plan;
mod rules;
mod settled;
mod unseen;

pub use breach::{Breach, Defect};
pub use plan::Plan;
pub use rules::Role;
pub use unseen::Overwritten;

use crate::exec::{CallEvent, Lanes, Secrets};
use crate::memory::{Loc, Memory, Reach};
use ldst_ir::{Atomic, InstId};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Load,
    Store,
    /// An `atomicrmw` or a `cmpxchg`.
    Update,
}

/// A volatile or atomic access.
#[derive(Clone, Debug)]
pub struct Observable {
    pub kind: Move,
    pub loc: Loc,
    pub volatile: bool,
    pub atomic: Option<Atomic>,
    pub read: Option<Lanes>,
    /// It is known to read bytes that no other thread can be writing.
    pub is_held: bool,
    /// A `cmpxchg` that fails writes nothing.
    pub written: Option<Lanes>,
}

#[derive(Clone, Debug)]
pub enum Action {
    Call(Box<CallEvent>),
    Access(Box<Observable>),
    Fence(Atomic),
}

#[derive(Clone, Debug)]
pub struct Event {
    pub inst: Option<InstId>,
    pub action: Action,
    /// Memory just before.
    pub state: Memory,
    /// The number of accesses before.
    pub position: usize,
    /// The secrets that others know by now.
    pub let_out: Secrets,
    /// What other threads can reach, if the event releases or acquires.
    pub shared: Option<Rc<Reach>>,
    /// The index of its twin among the other side's events.
    pub twin: Option<usize>,
}

impl Event {
    /// Whether it is a call with metadata about aliasing.
    pub fn has_promises(&self) -> bool {
        matches!(&self.action, Action::Call(call) if !call.terms.aliasing.is_empty())
    }
}

impl Action {
    pub fn atomic(&self) -> Option<&Atomic> {
        match self {
            Action::Call(_) => None,
            Action::Access(access) => access.atomic.as_ref(),
            Action::Fence(atomic) => Some(atomic),
        }
    }

    pub fn atomic_mut(&mut self) -> Option<&mut Atomic> {
        match self {
            Action::Call(_) => None,
            Action::Access(access) => access.atomic.as_mut(),
            Action::Fence(atomic) => Some(atomic),
        }
    }

    pub fn access(&self) -> Option<&Observable> {
        if let Action::Access(access) = self { Some(access) } else { None }
    }

    /// Calls and volatile accesses keep their number and their order.
    pub fn is_ordered(&self) -> bool {
        match self {
            Action::Call(_) => true,
            Action::Access(access) => access.volatile,
            Action::Fence(_) => false,
        }
    }

    /// Whether it is an `unordered` access, and not a volatile one.
    pub fn is_unordered(&self) -> bool {
        !self.is_volatile() && self.atomic().is_some_and(|atomic| atomic.ordering == ldst_ir::Ordering::Unordered)
    }

    pub fn is_volatile(&self) -> bool {
        self.access().is_some_and(|access| access.volatile) || matches!(self, Action::Call(call) if call.is_transfer())
    }
}
