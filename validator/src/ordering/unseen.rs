//! The source's atomics that no other thread can tell from none at all.
//!
//! Each rule rests on a race: a thread that could tell would race with one of this thread's plain writes, and so read
//! undef or be undefined.

use super::{Action, Event, Move, Observable, Role};
use crate::exec::End;
use crate::memory::{Access, Content};
use crate::path::Path;
use crate::term::Term;
use ldst_ir::Ordering;

/// How much of an atomic write the source goes on to overwrite plainly before it acquires anything.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overwritten {
    Nothing,
    Part,
    All,
}

fn is_plain_write(access: &Access) -> bool {
    access.is_write && !access.is_atomic && access.guard == Term::TRUE
}

impl Path<'_, '_> {
    /// Whether an event need not be made. A load's value stays an unknown, and a store's stays in memory.
    pub(super) fn is_unseen(&self, index: usize) -> bool {
        let (action, later) = (&self.source.events[index].action, &self.source.events[index + 1..]);
        let (Some(access), role) = (action.access().filter(|access| !access.volatile), Role::of(action)) else {
            return false;
        };
        let acquires_through = |later: &Event| Role::of(&later.action).is_fence && Role::of(&later.action).acquires;
        let orders = |later: &Event| match &later.action {
            Action::Call(call) => call.synchronizes(),
            other => other.atomic().is_some(),
        };
        match access.kind {
            Move::Load if access.is_held && !role.is_sequential && self.has_written_plainly(index) => true,
            Move::Load => !(role.acquires || (role.is_coherent && later.iter().any(acquires_through))),
            // Like a plain store, an unordered one need not show while the thread is stuck.
            Move::Store if !role.is_coherent && matches!(self.source.end, End::Stuck) && !later.iter().any(orders) => {
                true
            }
            Move::Store if !role.is_coherent && self.has_just_written_plainly(index) => true,
            Move::Store => !role.synchronizes() && self.overwritten(index) == Overwritten::All,
            Move::Update => false,
        }
    }

    pub fn overwritten(&self, index: usize) -> Overwritten {
        let event = &self.source.events[index];
        let Some(own) = event.action.access().filter(|own| own.written.is_some() && !own.volatile) else {
            return Overwritten::Nothing;
        };
        let acquires = self.log.clock(event.state).acquires + u32::from(Role::of(&event.action).acquires);
        let later =
            self.source.accesses[event.position..].iter().take_while(|access| access.clock.acquires == acquires);
        let share = |access: &Access| match access.loc {
            loc if loc.contains(&own.loc) && access.guard == Term::TRUE => Overwritten::All,
            loc if loc.touches(&own.loc) => Overwritten::Part,
            _ => Overwritten::Nothing,
        };
        later.filter(|access| access.is_write && !access.is_atomic).map(share).max().unwrap_or(Overwritten::Nothing)
    }

    /// Whether the source has plainly written an event's bytes since its last acquire.
    pub(super) fn has_written_plainly(&self, index: usize) -> bool {
        let event = &self.source.events[index];
        let acquires = self.log.clock(event.state).acquires;
        self.plain_writes_before(event).any(|access| access.clock.acquires == acquires)
    }

    /// Whether it has done so since its last release too.
    pub(super) fn has_just_written_plainly(&self, index: usize) -> bool {
        let event = &self.source.events[index];
        self.plain_writes_before(event).any(|access| access.clock == self.log.clock(event.state))
    }

    fn plain_writes_before(&self, event: &Event) -> impl Iterator<Item = &Access> {
        let own = event.action.access().map(|own| own.loc);
        let covers = move |access: &&Access| is_plain_write(access) && own.is_some_and(|own| access.loc.contains(&own));
        self.source.accesses[..event.position].iter().filter(covers)
    }

    /// Whether a relaxed store writes what the thread has just written plainly, or an unordered one writes poison or
    /// what a plain load would read.
    pub(super) fn is_idle_store(&mut self, index: usize) -> bool {
        let event = self.source.events[index].clone();
        let Some(Observable {
            kind: Move::Store,
            volatile: false,
            atomic: Some(atomic),
            written: Some(lanes),
            loc,
            ..
        }) = event.action.access()
        else {
            return false;
        };
        if atomic.ordering == Ordering::Unordered && lanes.iter().all(|lane| lane.poison == Term::TRUE) {
            return true;
        }
        let is_recent = self.has_just_written_plainly(index);
        let role = Role::of(&event.action);
        let Some(bytes) = loc.bytes.filter(|_| !role.is_coherent || (is_recent && !role.synchronizes())) else {
            return false;
        };
        let (stored, held) = (self.as_one(lanes), self.segments(event.state, loc.at, bytes));
        if self.world.is_none() {
            return self.segments_refine(&[(Content::Value(stored, 0), bytes)], &held);
        }
        let held = self.assemble(&held, stored.provenance != Term::NO_PROVENANCE);
        self.terms.is_undef(stored.bits) || stored.poison == Term::TRUE || self.scalar_refines(stored, held)
    }
}
