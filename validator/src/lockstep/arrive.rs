//! Arriving at a cut: weakening what its invariant says of memory until this arrival keeps it, and claiming the rest.

use super::course::{Arrival, Moment};
use super::cuts::Cut;
use super::invariant::{Invariant, Knowledge};
use super::peek::peekable;
use crate::exec::Secrets;
use crate::memory::{Focus, Loc, Reach};
use crate::pair::Side;
use crate::path::Path;
use itertools::Itertools;
use std::rc::Rc;

/// How many of the places in foreign objects that a side accessed last are watched for changes.
const MOST_WATCHED: usize = 48;

/// Both sides at a cut.
pub struct Meeting<'m> {
    pub cut: Cut,
    pub forks: [&'m Moment; 2],
    pub arrivals: &'m [Arrival; 2],
}

/// No invariant covers an arrival, or none that is of use without the solver.
pub struct Unmet;

impl Path<'_, '_> {
    /// What holds at this arrival and at those before it.
    pub(super) fn weakened_at(&mut self, meeting: &Meeting, before: Option<&Knowledge>) -> Result<Knowledge, Unmet> {
        let mut known = before.cloned().unwrap_or_else(|| self.strongest(meeting));
        self.weaken_drift(meeting, &mut known.invariant)?;
        self.weaken_source_phis(meeting, &mut known.invariant, before.is_none())?;
        self.weaken_target_phis(meeting, &mut known)?;
        self.find_stale(meeting, &mut known.invariant)?;
        Ok(known)
    }

    fn strongest(&mut self, meeting: &Meeting) -> Knowledge {
        let locals = self.objects.locals.iter().filter(|local| local.made_by.0 == Side::Target);
        let own = locals.map(|local| local.number).collect_vec();
        let (source, target) = self.strongest_phis(meeting);
        let invariant = Invariant {
            kept: self.watched(meeting),
            dead: meeting.arrivals.each_ref().map(|arrival| arrival.moment.mark.dead.clone()),
            stale_objects: own.into_iter().map(|number| self.object(number)).collect(),
            source,
            target,
            peekable: peekable(self.pair.side(Side::Source).function, &self.course().cuts, meeting.cut.blocks[0]),
            ..Invariant::default()
        };
        Knowledge { candidates: self.first_candidates(meeting, &invariant.peekable), invariant }
    }

    /// What the two sides have accessed by the forks.
    pub(super) fn watched(&self, meeting: &Meeting) -> Vec<Loc> {
        let accessed = |(run, fork): (&crate::exec::Run, &Moment)| {
            let locs = run.accesses[..fork.mark.accesses].iter().rev().map(|access| access.loc);
            let (mut own, foreign): (Vec<_>, Vec<_>) =
                locs.filter(|loc| loc.bytes.is_some()).unique().partition(|loc| self.is_local(loc.at.object));
            own.extend(foreign.into_iter().take(MOST_WATCHED));
            own
        };
        [&self.source, &self.run].into_iter().zip(meeting.forks).flat_map(accessed).unique().collect()
    }

    fn weaken_drift(&mut self, meeting: &Meeting, invariant: &mut Invariant) -> Result<(), Unmet> {
        for ((fork, arrival), dead) in meeting.forks.iter().zip(meeting.arrivals).zip(&invariant.dead) {
            let mut from = fork.mark.clone();
            from.dead.clone_from(dead);
            self.cover_marks(&mut invariant.drift, &from, &arrival.moment.mark).ok_or(Unmet)?;
        }
        let (from, to) = (meeting.forks[0].memory, meeting.arrivals[0].moment.memory);
        self.cover_effects(&mut invariant.drift, from, to);
        invariant.kept.retain(|loc| {
            let bytes = loc.bytes.unwrap_or(0);
            from == to || self.segments(from, loc.at, bytes) == self.segments(to, loc.at, bytes)
        });
        Ok(())
    }

    /// The allocas and `byval` copies that both sides have, and that are not stale.
    fn shared_locals(&mut self, invariant: &Invariant) -> Secrets {
        let numbers =
            self.objects.locals.iter().filter(|local| !self.is_lone(local)).map(|local| local.number).collect_vec();
        let objects = numbers.into_iter().map(|number| self.object(number));
        objects.filter(|object| !invariant.stale_objects.contains(object)).collect()
    }

    /// Whether an object is an alloca that only the source has.
    pub(super) fn is_lone(&self, local: &crate::memory::Local) -> bool {
        let mut slots = self.pair.side(Side::Source).slots.iter();
        local.made_by.0 == Side::Source
            && slots.any(|slot| Some(slot.inst) == local.made_by.1 && !self.pair.has_twin(slot))
    }

    /// Gives up on the watched places and the allocas in which the two memories differ, and claims that the rest agree.
    fn find_stale(&mut self, meeting: &Meeting, invariant: &mut Invariant) -> Result<(), Unmet> {
        let [source, target] = meeting.arrivals.each_ref().map(|arrival| arrival.moment.memory);
        let objects = self.shared_locals(invariant);
        let agree = |path: &mut Self, reach: Reach, stale: &[Loc]| {
            path.memory_refines(source, target, &Focus::Reach(Rc::new(reach), stale.to_vec()))
        };
        if agree(self, Reach { foreign: true, objects: objects.clone(), hidden: 0 }, &invariant.stale) {
            return Ok(());
        }
        if !self.sweeps() {
            return Err(Unmet);
        }
        for loc in self.differing(meeting, &objects) {
            invariant.stale.extend((!invariant.stale.contains(&loc)).then_some(loc));
        }
        for object in objects {
            if !agree(self, Reach { objects: smallvec::smallvec![object], ..Reach::default() }, &invariant.stale) {
                invariant.stale_objects.push(object);
            }
        }
        let reach = Reach { foreign: true, objects: self.shared_locals(invariant), hidden: 0 };
        self.compare_memory(source, target, Rc::new(reach), invariant.stale.clone(), None);
        Ok(())
    }

    /// The watched places that either side has written, and that may not hold the same on both.
    fn differing(&mut self, meeting: &Meeting, locals: &Secrets) -> Vec<Loc> {
        let [source, target] = meeting.arrivals.each_ref().map(|arrival| arrival.moment.memory);
        let mut watched = self.watched(meeting);
        for index in meeting.forks[0].mark.accesses..meeting.arrivals[0].moment.mark.accesses {
            // A fixed place in an alloca is the same on every path.
            let loc = self.source.accesses[index].loc;
            let start = self.start_of(loc.at.object);
            watched
                .extend((self.is_local(loc.at.object) && loc.at.base == start && loc.bytes.is_some()).then_some(loc));
        }
        watched.retain(|loc| {
            let mut accesses = self.source.accesses.iter().chain(&self.run.accesses);
            (locals.contains(&loc.at.object) || !self.is_local(loc.at.object))
                && accesses.any(|access| access.is_write && access.loc == *loc)
                && !self.memory_refines(source, target, &Focus::Bytes(*loc))
        });
        watched
    }
}
