//! Plain accesses among other threads, after SEQ (Cho, Lee, Lee, Hur, Lahav, PLDI 2022).
//!
//! A write needs permission, which a release may take and an acquire may bring. So the source's write of a byte
//! licenses the target's if no release lies between it and a later one, and no acquire between an earlier one and it.

use super::Event;
use crate::claim::{Fault, Rule};
use crate::exec::End;
use crate::memory::{Access, Effect, Loc, Memory, Write};
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::Term;
use ldst_ir::{Attribute, Flag};
use std::rc::Rc;

impl Path<'_, '_> {
    /// The source is undefined if it races. The target is held to [`Self::compare_writes`] instead.
    pub fn require_permission(&mut self, write: &Write) -> Step {
        if self.side == Side::Target || !self.pair.has_atomics {
            return Ok(());
        }
        let shared = self.is_shared(&write.loc);
        let races = self.terms.and(write.guard, shared);
        self.note_race(&write.loc, races);
        self.forbid(races, Rule::Other("races with another thread"))
    }

    /// A release shows memory to other threads, except for the bytes that the source goes on to write before it can
    /// have got them back: had it given those away, it would be undefined.
    pub(super) fn compare_at_release(&mut self, source: &Event, target: &Event) {
        let Some(mut reach) = source.shared.clone() else { return };
        let acquires =
            self.log.clock(source.state).acquires + u32::from(super::rules::Role::of(&source.action).acquires);
        // The end of the function is as good as a write to each of its allocas. On a GPU, no other thread can
        // reach them at all.
        let is_over = !matches!(self.source.end, End::Stuck) && self.log.clock(self.source.memory).acquires <= acquires;
        if is_over || self.pair.target.spaces.iter().any(|space| space.thread_private) {
            let is_on_heap = |object: &mut Term| self.is_on_heap(*object) != Term::FALSE;
            Rc::make_mut(&mut reach).objects.retain(is_on_heap);
        }
        let commits = |access: &&Access| access.is_write && !access.is_atomic && access.guard == Term::TRUE;
        let later =
            self.source.accesses[source.position..].iter().take_while(|access| access.clock.acquires <= acquires);
        let written = self
            .source
            .accesses
            .iter()
            .chain(&self.run.accesses)
            .filter(|access| access.is_write)
            .map(|access| access.loc);
        let private = written.filter(|loc| self.pair.target.space(loc.at.space).thread_private);
        // What an atomic writes is compared with its twin, wherever that is.
        let index_of = |event: &Event| event.twin.unwrap_or(0);
        let has_crossed = |(index, other): &(usize, &Event)| {
            other.twin.is_some_and(|twin| (twin < index_of(source)) != (*index < index_of(target)))
        };
        let crossed = self.source.events.iter().enumerate().filter(has_crossed).map(|(_, event)| event).chain([source]);
        let own = crossed
            .filter_map(|event| event.action.access())
            .filter(|access| access.written.is_some())
            .map(|access| access.loc);
        let discarded = self.discarded_after(source.state, acquires);
        let committed =
            later.filter(commits).map(|access| access.loc).chain(own).chain(private).chain(discarded).collect();
        self.compare_memory(source.state, target.state, reach, committed, source.inst);
    }

    /// The objects that the source frees, or whose lifetime it ends, after `state` and within some acquires.
    fn discarded_after(&self, state: Memory, acquires: u32) -> Vec<Loc> {
        let (mut discarded, mut later) = (Vec::new(), self.source.memory);
        while let Some((effect, before)) = self.log.last(later).filter(|_| later != state) {
            if let Effect::Write(write) = effect
                && write.whole
                && self.log.clock(later).acquires <= acquires
            {
                discarded.push(write.loc);
            }
            later = before;
        }
        discarded
    }

    /// Claims that the target writes only what the source does, and no earlier or later than it may.
    pub fn compare_writes(&mut self) {
        let locs: Vec<Loc> = self.source.accesses.iter().map(|access| access.loc).collect();
        let footprints: Vec<_> = locs.iter().map(|loc| self.footprint(loc)).collect();
        for index in self.settled_accesses()..self.run.accesses.len() {
            if !self.run.accesses[index].is_write || self.run.accesses[index].is_atomic {
                continue;
            }
            let write = self.run.accesses[index].clone();
            let is_local = self.is_local(write.loc.at.object);
            // Whoever gets an allocation from the caller may count on a release in here.
            let is_published =
                is_local && write.clock.releases > 0 && self.source.left.objects.contains(&write.loc.at.object);
            let is_unshared = write.is_private || self.pair.target.space(write.loc.at.space).thread_private;
            // Machine code may use the bytes of an alloca for something else while that is dead.
            let is_in_frame = self.pair.is_machine() && self.is_on_stack(write.loc.at.object);
            if is_in_frame
                || (is_local && is_unshared && !is_published)
                || ((write.is_private || write.clock == Default::default()) && self.is_marked_writable(&write.loc))
            {
                continue;
            }
            let licenses = |other: &Access| {
                let in_time = if is_published && write.is_private {
                    other.clock.releases >= write.clock.releases
                } else {
                    is_unshared || other.clock.admits(write.clock)
                };
                other.is_write && (!other.is_atomic || (is_local && other.is_private)) && in_time
            };
            if !(self.uses_rules() && self.source_accesses_cover(&write.loc, write.guard, licenses)) {
                let own = self.footprint(&write.loc);
                let near = self.source.accesses.iter().zip(&footprints).filter(|(_, other)| other.may_meet(&own));
                let licences = near.filter(|(other, _)| licenses(other)).map(|(other, _)| (other.loc, other.guard));
                self.claim_licensed(&write, &licences.collect::<Vec<_>>());
            }
        }
    }

    /// Whether the bytes are among those that a `writable` parameter says are dereferenceable.
    fn is_marked_writable(&mut self, loc: &Loc) -> bool {
        let index = self.terms.as_u64(loc.at.tag).and_then(|tag| (tag as usize).checked_sub(1));
        let Some(index) = index else { return false };
        let attributes = &self.pair.side(Side::Source).function.params[index].attributes;
        let bytes =
            attributes.iter().find_map(|a| if let Attribute::Dereferenceable(bytes) = a { Some(*bytes) } else { None });
        let address = self.address(loc.at);
        if self.terms.width(address) != self.terms.width(self.source.params[index][0].bits) {
            return false;
        }
        let offset = self.distance(self.source.params[index][0].bits, address);
        let end = self.terms.as_u64(offset).zip(loc.bytes).and_then(|(offset, bytes)| offset.checked_add(bytes as u64));
        attributes.has(Flag::Writable) && end.zip(bytes).is_some_and(|(end, bytes)| end <= bytes)
    }

    fn claim_licensed(&mut self, write: &Access, licences: &[(Loc, Term)]) {
        self.run.current = write.inst;
        for (object, address) in self.bytes_to_inspect(&[write.loc]) {
            let hits = |path: &mut Self, (loc, guard): (Loc, Term)| {
                path.covers(&loc, object, address).map_or(Term::FALSE, |(hit, _)| path.terms.and(hit, guard))
            };
            let written = hits(self, (write.loc, write.guard));
            let licensed: Vec<Term> = licences.iter().map(|&licence| hits(self, licence)).collect();
            let licensed = self.terms.any(licensed);
            let goal = self.terms.implies(written, licensed);
            self.claim(goal, Fault::InventedWrite(object, address), None);
            if goal == Term::FALSE {
                return;
            }
        }
    }
}
