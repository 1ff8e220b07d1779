//! Passing a cut: skipping any number of iterations, and assuming the invariant.
//!
//! The source's memory changes as if by a call. The target's is then the source's, with poison in its stale cells.

use super::extents::Extent;
use super::facts::{Fact, constant_step};
use super::invariant::{Guess, Invariant};
use super::loops::{Loop, Loops};
use super::route::Cut;
use super::ties::Carried;
use super::widened::Counter;
use crate::exec::{Lanes, Mark, Scalar, scalar_types};
use crate::machine::Snapshot;
use crate::memory::{Data, Effect, Loc, Memory, Write};
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::{Input, Term};
use ldst_ir::{InstId, Op, StructType, Type};

/// One side just after a cut.
#[derive(Clone, Default)]
pub struct Departure {
    pub slots: Vec<Lanes>,
    /// What an affine slot gains until the next arrival.
    pub steps: Vec<Vec<Term>>,
    /// The facts that are assumed, each with what it comes to at the next arrival.
    pub facts: Vec<(Fact, Term)>,
    pub mark: Mark,
    pub memory: Memory,
}

#[derive(Clone)]
pub struct Passed {
    pub event: u32,
    pub kept: Vec<(InstId, Loc)>,
    pub fixed_stores: Vec<(InstId, Loc)>,
    /// Those of the loops around it too.
    pub stale: Vec<Loc>,
    pub sides: [Departure; 2],
    pub counters: Vec<Counter>,
    pub extents: Vec<Extent>,
    /// What has made memory arbitrary.
    skip: Option<Effect>,
    /// Machine code just after the cut.
    pub code: Snapshot,
    /// What each slot of the target is like, or each holder that it carries.
    likes: Vec<Option<Lanes>>,
}

impl Path<'_, '_> {
    pub(super) fn pass(&mut self, cut: &Cut) -> Step {
        let (event, loops) = (self.begin_pass(cut)?, self.route().loops.clone());
        let (loops, index) = (&loops[self.side as usize], cut.loops[self.side as usize]);
        match self.side {
            Side::Source => self.pass_in_source(cut, event, loops, &loops.all[index]),
            Side::Target => self.pass_in_target(cut, event, &loops.all[index]),
        }
    }

    fn begin_pass(&mut self, cut: &Cut) -> Step<u32> {
        self.let_out(&cut.invariant.drift);
        self.cut_event(cut.invariant.drift.has_events)
    }

    fn uses_facts(&mut self, invariant: &Invariant) -> bool {
        self.route().has_solver && invariant.needs_facts() && !invariant.is_on_trial
    }

    /// How many iterations of the target a cut's event skips.
    pub(super) fn iterations(&mut self, event: u32) -> Term {
        self.input(Input::Iterations.at(event), 64, &[])
    }

    fn pass_in_source(&mut self, cut: &Cut, event: u32, loops: &Loops, own: &Loop) -> Step {
        let invariant = &cut.invariant;
        let mut cells = |insts: &[InstId]| -> Step<Vec<_>> {
            insts.iter().map(|&id| Ok((id, self.peek_cell(loops, own, id)?))).collect()
        };
        let kept = if invariant.drift.changes.is_empty() { Vec::new() } else { cells(&invariant.kept)? };
        let fixed_stores = cells(&invariant.fixed_stores)?;
        let extents = if self.uses_facts(invariant) { self.extents_of(loops, own)? } else { Vec::new() };
        // An exit test may have become one of an address. A widened loop asks for extents where it needs them.
        self.defined.extend(extents.iter().map(|extent| extent.is_sound).filter(|_| invariant.ratio == 1));
        let mut stale = self.stale_around(own);
        stale.extend(fixed_stores.iter().filter(|(id, _)| invariant.stale.contains(id)).map(|cell| cell.1));
        let (counters, entered, mut parts) = (self.counters(cut, event, own), self.run.memory, Vec::new());
        let departure = self.depart(cut, event, own, |path, departure| {
            if !invariant.is_on_trial {
                path.skip_in_memory(&invariant.drift, event);
                parts = path.source_slots(cut, event, own, departure);
            }
            Ok(())
        })?;
        let (memory, sides) = (self.run.memory, [departure, Departure::default()]);
        let skip = self.log.last(memory).filter(|_| memory != entered).map(|(effect, _)| effect.clone());
        let (code, likes) = Default::default();
        let passed = Passed { event, kept, fixed_stores, stale, sides, counters, extents, skip, code, likes };
        self.route().passed.push(passed);
        self.finish_header(loops, own)?;
        let likes = self.likes(invariant, (loops, own), parts)?;
        self.route().passed.last_mut().into_iter().for_each(|passed| passed.likes.clone_from(&likes));
        Ok(())
    }

    fn likes(
        &mut self,
        invariant: &Invariant,
        (loops, own): (&Loops, &Loop),
        parts: Vec<Lanes>,
    ) -> Step<Vec<Option<Lanes>>> {
        let of_slot = |guesses: &Vec<Guess>| if let Some(&Guess::Like(id)) = guesses.first() { Some(id) } else { None };
        let ids = invariant.guesses.iter().map(of_slot).chain(invariant.carried.iter().map(Carried::like));
        let like = |(index, id): (usize, Option<InstId>)| match id {
            Some(id) => self.peek(loops, own, id).map(Some),
            None => Ok(parts.get(index).filter(|lanes| !lanes.is_empty()).cloned()),
        };
        ids.enumerate().map(like).collect()
    }

    /// The stale cells of the loops around one of the source.
    pub(super) fn stale_around(&mut self, own: &Loop) -> Vec<Loc> {
        let route = self.route();
        let is_around = |(cut, _): &(&Cut, &Passed)| {
            let outer = &route.loops[0].all[cut.loops[0]];
            outer.depth < own.depth && outer.contains(own.header)
        };
        let innermost = route.prefix.cuts.iter().zip(&route.passed).rfind(is_around);
        innermost.map(|(_, passed)| passed.stale.clone()).unwrap_or_default()
    }

    /// Gives the slots the values that `choose` leaves in the departure, which at first has those from the entry.
    fn depart(
        &mut self,
        cut: &Cut,
        event: u32,
        own: &Loop,
        choose: impl FnOnce(&mut Self, &mut Departure) -> Step,
    ) -> Step<Departure> {
        let (invariant, side) = (&cut.invariant, self.side);
        let (ratio, count) = (if side == Side::Source { invariant.ratio } else { 1 }, self.iterations(event));
        let (mut departure, mut assumed) = (Departure::default(), Vec::new());
        for slot in &own.slots {
            let first = self.run.value(slot.inst);
            let steps = slot.stride.as_ref().map(|stride| self.steps(stride, ratio, &first)).transpose()?;
            departure.steps.push(steps.unwrap_or_default());
            departure.slots.push(first);
        }
        let uses_facts = self.uses_facts(invariant);
        for (_, fact) in invariant.facts.iter().filter(|(of, _)| uses_facts && *of == side) {
            let next = self.terms.offset(count, 1);
            assumed.push((fact, self.fact(fact, own, ratio, count)?));
            departure.facts.push((fact.clone(), self.fact(fact, own, ratio, next)?));
        }
        let entered = departure.slots.clone();
        choose(self, &mut departure)?;
        own.slots
            .iter()
            .zip(&departure.slots)
            .for_each(|(slot, new)| self.run.values[slot.inst.0 as usize] = new.clone());
        for (fact, holds) in assumed {
            let excuse = fact.excuse().map_or(Term::FALSE, |slot| departure.slots[slot][0].poison);
            let holds = self.terms.or(holds, excuse);
            self.axiom(holds);
            if let Fact::Fits { slot, signed } = *fact
                && self.truth(excuse) == Some(false)
            {
                self.note_extension(entered[slot][0].bits, constant_step(own, slot, ratio), count, signed);
            }
        }
        self.drift(&invariant.drift);
        Ok(Departure { mark: self.mark(), memory: self.run.memory, ..departure })
    }

    /// The slots must have the values that the loop was entered with.
    fn counters(&mut self, cut: &Cut, event: u32, own: &Loop) -> Vec<Counter> {
        let counter = |index: usize| {
            let (first, stride) = (self.run.value(own.slots[index].inst)[0].bits, constant_step(own, index, 1));
            let is_narrow = self.terms.width(first) < 64 && self.has_one_value(first);
            is_narrow.then(|| Counter { first, stride, count: self.iterations(event) })
        };
        (0..own.slots.len()).filter(|&index| cut.invariant.courses[index].is_affine).filter_map(counter).collect()
    }

    /// Gives the source's slots their values. Returns those of the target's, which are empty but for parts of folds.
    fn source_slots(&mut self, cut: &Cut, event: u32, own: &Loop, departure: &mut Departure) -> Vec<Lanes> {
        let loops = self.route().loops.clone();
        let type_of_part = |part: usize| &loops[1].function[loops[1].all[cut.loops[1]].slots[part].inst].ty;
        let parts = cut.invariant.folds.iter().flat_map(|fold| &fold.parts).map(|&part| type_of_part(part));
        let fields = own.slots.iter().map(|slot| &self.function()[slot.inst].ty).chain(parts).cloned().collect();
        let all = Type::Struct(StructType { name: None, fields, packed: false }.into());
        let (mut arbitrary, count) = (self.outcome(event, &all).into_iter(), self.iterations(event));
        for ((slot, steps), course) in departure.slots.iter_mut().zip(&departure.steps).zip(&cut.invariant.courses) {
            let affine = if course.is_affine { self.advanced(slot, steps, count) } else { Lanes::new() };
            for (index, (lane, any)) in slot.iter_mut().zip(arbitrary.by_ref()).enumerate() {
                let is_pointer = any.provenance != Term::NO_PROVENANCE;
                let object = if course.keeps_object && is_pointer { *lane } else { any };
                *lane = Scalar {
                    bits: affine.get(index).unwrap_or(&any).bits,
                    poison: if course.keeps_poison { lane.poison } else { any.poison },
                    ..object
                };
            }
        }
        let mut parts = vec![Lanes::new(); cut.invariant.guesses.len()];
        for fold in &cut.invariant.folds {
            let whole = &mut departure.slots[fold.whole][0];
            for &part in &fold.parts {
                let lanes = arbitrary.by_ref().take(type_of_part(part).lanes() as usize);
                parts[part] = lanes.map(|lane| Scalar::number(lane.bits, whole.poison)).collect();
            }
            whole.bits = self.folded(fold, &parts).bits;
        }
        parts
    }

    /// If the cut is after the header, computes the rest of that and assumes that its test has kept the loop going.
    fn finish_header(&mut self, loops: &Loops, own: &Loop) -> Step {
        for &id in &own.derived {
            self.run.values[id.0 as usize] = self.compute(&loops.function[id].op, &loops.function[id].ty)?;
        }
        let test = loops.function.terminator(own.header).filter(|_| own.cut != own.header);
        let Some(Op::CondBr { condition, then, .. }) = test else { return Ok(()) };
        let condition = self.scalar(condition)?;
        self.require_defined(condition, "the branch's condition")?;
        let went_on = if *then == own.cut { condition.bits } else { self.terms.not(condition.bits) };
        self.axiom(went_on);
        Ok(())
    }

    /// The target's next cut, as the source has passed it, with its place on the route.
    fn catch_up(&mut self) -> (usize, Passed) {
        let index = self.route().passed_by_target;
        let passed = self.route().passed[index].clone();
        // The route that ends at this cut answers for the way here.
        self.claims.clear();
        self.forget_source_choices(&passed.sides[0].mark);
        (index, passed)
    }

    /// Passes a cut but for the registers and the frame. Gives the number of iterations, and the likes.
    ///
    /// Where the source has poison, code may have other bits and count on them, so it keeps its own memory.
    pub(super) fn pass_in_code(&mut self, cut: &Cut) -> Step<(Term, Vec<Option<Lanes>>)> {
        let event = self.begin_pass(cut)?;
        let (_, passed) = self.catch_up();
        passed.skip.into_iter().for_each(|effect| self.apply(effect));
        self.drift(&cut.invariant.drift);
        Ok((self.iterations(event), passed.likes))
    }

    /// Machine code has passed its next cut.
    pub fn note_departure(&mut self, code: Snapshot) {
        let (departure, route) =
            (Departure { mark: self.mark(), memory: self.run.memory, ..Departure::default() }, self.route());
        let passed = &mut route.passed[route.passed_by_target];
        (passed.sides[1], passed.code) = (departure, code);
        route.passed_by_target += 1;
    }

    fn pass_in_target(&mut self, cut: &Cut, event: u32, own: &Loop) -> Step {
        let (index, passed) = self.catch_up();
        self.run.memory = passed.sides[0].memory;
        for &loc in &passed.stale {
            let poison = self.poison(8);
            self.apply(Effect::Write(Write::new(loc, Data::Repeat(poison))));
        }
        let departure = self.depart(cut, event, own, |path, departure| {
            let count = path.iterations(event);
            for (index, slot) in departure.slots.iter_mut().enumerate() {
                *slot = match (cut.invariant.guesses[index].first(), &passed.likes[index]) {
                    (_, Some(like)) => like.iter().zip(&*slot).map(|(&like, own)| path.adopted(like, own)).collect(),
                    (Some(_), None) => path.advanced(slot, &departure.steps[index], count),
                    (None, None) => {
                        let types = scalar_types(&path.function()[own.slots[index].inst].ty);
                        types.into_iter().map(|ty| path.poison(path.width(ty))).collect()
                    }
                };
            }
            Ok(())
        })?;
        let spoiled = self.affine_poison(cut, &passed.sides[0].slots);
        for (slot, guesses) in own.slots.iter().zip(&cut.invariant.guesses) {
            if guesses.first() == Some(&Guess::AffineOrPoison) {
                let lanes = self.run.value(slot.inst).into_iter().map(|lane| self.poison_if(lane, spoiled)).collect();
                self.run.values[slot.inst.0 as usize] = lanes;
            }
        }
        let route = self.route();
        (route.passed[index].sides[1], route.passed_by_target) = (departure, index + 1);
        Ok(())
    }

    /// A lane of the source for a slot of the target. Origins are numbered on each side by itself.
    fn adopted(&mut self, like: Scalar, own: &Scalar) -> Scalar {
        let is_pointer = like.provenance != Term::NO_PROVENANCE;
        let origin = if is_pointer && like.provenance != own.provenance { self.new_origin() } else { own.origin };
        Scalar { origin: if is_pointer { origin } else { 0 }, ..like }
    }

    /// Whether an affine one of the source's slots is poison.
    pub(super) fn affine_poison(&mut self, cut: &Cut, slots: &[Lanes]) -> Term {
        let affine = slots.iter().zip(&cut.invariant.courses).filter(|(_, course)| course.is_affine);
        self.terms.any(affine.flat_map(|(lanes, _)| lanes).map(|lane| lane.poison).collect::<Vec<_>>())
    }
}
