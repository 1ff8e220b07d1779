//! Arriving at a cut: weakening the invariant until both sides keep it, and claiming the rest.
//!
//! An arrival is an *entry* to its pair of loops, or a *step* if the path has passed their cut and stayed in them.

use super::invariant::{Guess, Invariant};
use super::loops::{Loop, Loops};
use super::pass::Passed;
use super::ranges::Walks;
use super::route::{Arrival, Cut};
use super::scopes::Renaming;
use super::search::Halt;
use crate::claim::{Fault, Observed, Rule};
use crate::exec::{Lanes, Scalar};
use crate::memory::{Access, Focus, Loc, Reach, Storage};
use crate::ordering::Event;
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::Term;
use ldst_ir::{InstId, MetadataKind};
use std::rc::Rc;

/// How many guesses for one slot the solver is asked about at one arrival.
const MOST_DOUBTS: usize = 2;

/// Both sides at a cut.
pub struct Meeting<'m, 'a> {
    pub loops: &'m [Loops<'a>; 2],
    pub arrivals: &'m [Arrival; 2],
    pub cut: &'m Cut,
    /// Where the iteration began, if this is a step.
    pub from: Option<&'m Passed>,
}

impl Meeting<'_, '_> {
    pub(super) fn own(&self, side: Side) -> &Loop {
        &self.loops[side as usize].all[self.cut.loops[side as usize]]
    }

    fn slots(&self, side: Side) -> Vec<Lanes> {
        let values = &self.arrivals[side as usize].values;
        self.own(side).slots.iter().map(|slot| values[slot.inst.0 as usize].clone()).collect()
    }
}

impl Path<'_, '_> {
    /// The invariant without the parts that this arrival breaks.
    pub(super) fn weakened(&mut self, meeting: &Meeting) -> Result<Invariant, Halt> {
        let mut invariant = Invariant::clone(&meeting.cut.invariant);
        if let Some(from) = meeting.from {
            self.weaken_memory(meeting, from, &mut invariant)?;
            self.weaken_courses(meeting, from, &mut invariant);
        }
        self.cover_slots(meeting, &mut invariant)?;
        // A guess that fails may be right once the rest is.
        for index in 0..invariant.guesses.len() {
            if invariant == *meeting.cut.invariant {
                invariant.guesses[index] = self.guesses_left(meeting, index)?;
            }
        }
        if self.pair.is_machine() && invariant == *meeting.cut.invariant {
            invariant.carried = self.carried_on(meeting)?;
        }
        if invariant == *meeting.cut.invariant {
            let [wholes, parts] = [Side::Source, Side::Target].map(|side| meeting.slots(side));
            invariant.folds.retain(|fold| {
                let folded = [self.folded(fold, &parts)];
                self.proves_claims_of(|path| path.compare_values(Observed::Result, &wholes[fold.whole], &folded, None))
            });
        }
        if let Some(from) = meeting.from.filter(|_| invariant == *meeting.cut.invariant) {
            self.weaken_facts(meeting, from, &mut invariant);
        }
        Ok(invariant)
    }

    fn weaken_memory(&mut self, meeting: &Meeting, from: &Passed, invariant: &mut Invariant) -> Result<(), Halt> {
        let [source, target] = meeting.arrivals;
        // Machine code has no objects or secrets of its own, and a target in IR starts from the source's memory.
        let (marked, written) = if self.pair.is_machine() { (1, 2) } else { (2, 1) };
        for (departure, arrival) in from.sides.iter().zip(meeting.arrivals).take(marked) {
            self.cover_marks(&mut invariant.drift, &departure.mark, &arrival.mark).ok_or(Halt::Unproved)?;
        }
        for (departure, arrival) in from.sides.iter().zip(meeting.arrivals).take(written) {
            self.cover_effects(&mut invariant.drift, departure.memory, arrival.memory);
            for (id, loc) in &from.kept {
                let [before, after] = [departure.memory, arrival.memory]
                    .map(|state| self.segments(state, loc.at, loc.bytes.unwrap_or(0)));
                if before != after {
                    invariant.kept.retain(|kept| kept != id);
                }
            }
        }
        let focus = Focus::Reach(self.shared_memory(source), from.stale.clone());
        if !from.fixed_stores.is_empty() && !self.memory_refines(source.memory, target.memory, &focus) {
            let writes = |accesses: &[Access], loc: &Loc| {
                let covers = |span: (i64, i64)| (span.0..span.1).contains(&loc.at.offset);
                accesses
                    .iter()
                    .any(|a| a.is_write && a.loc.at.key() == loc.at.key() && a.loc.span().is_some_and(covers))
            };
            let old = &self.source.accesses[from.sides[0].mark.accesses..source.mark.accesses];
            let new = &self.run.accesses[from.sides[1].mark.accesses..];
            let lone = from.fixed_stores.iter().filter(|(_, loc)| writes(old, loc) && !writes(new, loc));
            invariant.stale.extend(lone.filter(|(_, loc)| !from.stale.contains(loc)).map(|cell| cell.0));
        }
        Ok(())
    }

    fn weaken_courses(&mut self, meeting: &Meeting, from: &Passed, invariant: &mut Invariant) {
        let (before, one) = (&from.sides[0], self.terms.int(64, 1));
        for (index, (now, course)) in meeting.slots(Side::Source).iter().zip(&mut invariant.courses).enumerate() {
            let (old, steps) = (&before.slots[index], &before.steps[index]);
            let expected = self.advanced(old, steps, one);
            course.is_affine &= steps.iter().all(|&step| self.has_one_value(step))
                && now.iter().zip(&expected).all(|(now, expected)| self.bits_refine(now.bits, expected.bits));
            for (now, old) in now.iter().zip(old) {
                let (a, b) = (Scalar { poison: now.poison, ..*old }, *old);
                course.keeps_poison &= course.is_affine && self.scalar_refines(a, b) && self.scalar_refines(b, a);
                course.keeps_object &= now.provenance == old.provenance;
            }
        }
    }

    /// Lets out what a slot may point to if its provenance is arbitrary.
    fn cover_slots(&mut self, meeting: &Meeting, invariant: &mut Invariant) -> Result<(), Halt> {
        let slots = [Side::Source, Side::Target].map(|side| meeting.slots(side));
        // An integer would lose the pointer that it was made from.
        let is_address = |lane: &Scalar| lane.provenance == Term::NO_PROVENANCE && lane.origin != 0;
        if self.pair.makes_pointers && slots.iter().flatten().flatten().any(is_address) {
            return Err(Halt::Unproved);
        }
        for (lanes, _) in slots[0].iter().zip(&invariant.courses).filter(|(_, course)| !course.keeps_object) {
            lanes.iter().for_each(|lane| self.cover_pointer(&mut invariant.drift, lane.provenance));
        }
        Ok(())
    }

    /// The guesses for a slot of the target, from the first that holds here.
    fn guesses_left(&mut self, meeting: &Meeting, index: usize) -> Result<Vec<Guess>, Halt> {
        let (guesses, actual) = (&meeting.cut.invariant.guesses[index], meeting.slots(Side::Target).swap_remove(index));
        let mut doubts = Vec::new();
        for (position, &guess) in guesses.iter().enumerate() {
            let Some(expected) = self.expected(meeting, index, guess)? else { continue };
            // At an entry, an affine guess holds of anything.
            let is_trivial = meeting.from.is_none() && !matches!(guess, Guess::Like(_));
            if !is_trivial && expected.iter().zip(&actual).all(|(&a, &b)| self.scalar_refines(a, b)) {
                return Ok(guesses[position..].to_vec());
            }
            // Pointers to different objects are not worth a query.
            if expected.iter().zip(&actual).all(|(a, b)| a.provenance == b.provenance || !self.is_tagged(a.provenance))
            {
                doubts.push((position, expected));
            }
            if is_trivial {
                break;
            }
        }
        let fallback = guesses.iter().position(|guess| !matches!(guess, Guess::Like(_)));
        let mut asked = 0;
        for (position, expected) in doubts {
            let is_like = matches!(guesses[position], Guess::Like(_));
            let is_cell = matches!(guesses[position], Guess::Like(id) if meeting.own(Side::Source).slot(id).is_none());
            // An affine guess can be judged only once it is in force.
            if !is_like && (meeting.from.is_none() || matches!(guesses[0], Guess::Like(_))) {
                return Ok(guesses[position..].to_vec());
            }
            if is_like && (asked == MOST_DOUBTS || (is_cell && fallback.is_some() && meeting.from.is_none())) {
                continue;
            }
            if !self.route().has_solver {
                return Err(Halt::NeedsSolver);
            }
            asked += usize::from(is_like);
            if self.proves_claims_of(|path| path.compare_values(Observed::Result, &expected, &actual, None)) {
                return Ok(guesses[position..].to_vec());
            }
        }
        Ok(Vec::new())
    }

    /// Whether a provenance is plainly that of a parameter.
    fn is_tagged(&mut self, provenance: Term) -> bool {
        let tag = self.tag_of(provenance);
        self.terms.as_u64(tag).is_some_and(|tag| tag != 0)
    }

    /// What a slot of the target must refine for a guess to hold, unless the guess cannot.
    fn expected(&mut self, meeting: &Meeting, index: usize, guess: Guess) -> Step<Option<Lanes>> {
        let from = match (guess, meeting.from) {
            (Guess::Like(id), _) => return self.peek_at_arrival(meeting, id).map(Some),
            (_, None) => return Ok(Some(meeting.slots(Side::Target).swap_remove(index))),
            (_, Some(from)) => &from.sides[1],
        };
        let (steps, one) = (&from.steps[index], self.terms.int(64, 1));
        if !steps.iter().all(|&step| self.has_one_value(step)) {
            return Ok(None);
        }
        let spoiled = match guess {
            Guess::AffineOrPoison => self.affine_poison(meeting.cut, &meeting.slots(Side::Source)),
            _ => Term::FALSE,
        };
        let next = self.advanced(&from.slots[index], steps, one);
        Ok(Some(next.into_iter().map(|lane| self.poison_if(lane, spoiled)).collect()))
    }

    /// Goes back to where the source arrived, for a peek.
    pub(super) fn peek_at_arrival(&mut self, meeting: &Meeting, id: InstId) -> Step<Lanes> {
        let arrival = &meeting.arrivals[0];
        std::mem::swap(&mut self.run, &mut self.source);
        let values = std::mem::replace(&mut self.run.values, arrival.values.clone());
        let memory = std::mem::replace(&mut self.run.memory, arrival.memory);
        self.side = Side::Source;
        let peeked = self.peek(&meeting.loops[0], meeting.own(Side::Source), id);
        (self.side, self.run.values, self.run.memory) = (Side::Target, values, memory);
        std::mem::swap(&mut self.run, &mut self.source);
        peeked
    }

    fn weaken_facts(&mut self, meeting: &Meeting, from: &Passed, invariant: &mut Invariant) {
        for side in [Side::Source, Side::Target] {
            let slots = meeting.slots(side);
            for (fact, next) in &from.sides[side as usize].facts {
                // Against machine code, no slot is poison after a cut that was not before.
                let excuse = fact.excuse().filter(|_| !self.pair.is_machine());
                let goal = self.terms.or(*next, excuse.map_or(Term::FALSE, |slot| slots[slot][0].poison));
                if !self.holds(goal) && !self.follows_by_arithmetic(goal) {
                    invariant.facts.retain(|(of, other)| (*of, other) != (side, fact));
                }
            }
        }
    }

    /// All memory but the allocas that only the source has, or that machine code has not been seen to place.
    fn shared_memory(&mut self, arrival: &Arrival) -> Rc<Reach> {
        let slots = &self.pair.side(Side::Source).slots;
        let is_lone = |inst| slots.iter().any(|slot| Some(slot.inst) == inst && !self.pair.has_twin(slot));
        let locals = self.objects.locals[..arrival.mark.locals].iter().filter(|local| match self.pair.is_machine() {
            true => local.storage == Storage::Heap || self.placement(local.number).is_some(),
            false => !is_lone(local.made_by.1),
        });
        let numbers: Vec<u64> = locals.map(|local| local.number).collect();
        Rc::new(Reach { foreign: true, objects: numbers.into_iter().map(|n| self.object(n)).collect(), hidden: 0 })
    }

    /// Claims that the target's memory is the source's, but for the stale cells.
    pub(super) fn claim_memory(&mut self, meeting: &Meeting) {
        let [source, target] = meeting.arrivals;
        let stale =
            meeting.from.map_or_else(|| self.stale_around(meeting.own(Side::Source)), |from| from.stale.clone());
        let reach = self.shared_memory(source);
        self.compare_memory(source.memory, target.memory, reach, stale, None);
        let has_own_object = self.objects.locals.iter().any(|local| local.made_by.0 == Side::Target);
        self.claim(Term::of(!has_own_object), Fault::Undefined(Rule::Other("allocates more than the source")), None);
    }

    /// Claims that the target, since the last cut, has promised nothing about aliasing that the source has not,
    /// but for new scopes that its checks make true.
    pub(super) fn claim_no_new_promise(&mut self, renaming: &Renaming, walks: &mut Walks) {
        let route = self.route.as_ref().and_then(|route| route.passed.last());
        let (start, target) = (route.map(|passed| passed.sides[1].mark.accesses), self.pair.side(Side::Target));
        let reads_invariants =
            || target.function.body().any(|(_, i)| i.attachment(&MetadataKind::InvariantLoad).is_some());
        let is_harmless = |access: &Access| {
            // What comes before every cut is on one path with each later access.
            let keeps_noalias = start.is_none() || target.noalias == 0 || self.is_local(access.loc.at.object);
            access.promises.is_empty() && keeps_noalias && !(access.is_write && reads_invariants())
        };
        let is_old = |access: &Access| {
            let access = Access { promises: renaming.old_part(&access.promises), ..access.clone() };
            is_harmless(&access) || self.is_inherited(&access)
        };
        let is_as_before =
            |event: &Event| !event.has_promises() || (renaming.is_identity() && self.inherits_promises(event));
        let is_fine =
            self.run.accesses[start.unwrap_or(0)..].iter().all(is_old) && self.run.events.iter().all(is_as_before);
        let bold =
            self.run.accesses.iter().map(|old| Access { promises: renaming.new_part(&old.promises), ..old.clone() });
        let bold: Vec<Access> = bold.filter(|access| !access.promises.is_empty()).collect();
        // Accesses before every cut are checked against each other on their path, and against the rest on later ones.
        let is_past = start.is_none_or(|start| bold.iter().all(|access| access.position < start));
        let is_fine = is_fine && (is_past || self.keeps_new_scopes(&bold, walks) == Some(true));
        self.claim(Term::of(is_fine), Fault::Undefined(Rule::Aliasing("another iteration", None)), None);
    }
}
