//! Arithmetic about the number of iterations so far. Each fact holds when that number is zero, so only an iteration
//! has to be shown to keep it.

use super::exits::Exit;
use super::loops::{Loop, Loops, Stride};
use crate::exec::{Lanes, Scalar};
use crate::path::{Path, Step};
use crate::term::{Binary, Term};
use ldst_ir::{Flags, Type};

#[derive(Clone, PartialEq)]
pub enum Fact {
    /// The loop has not gone past the iteration in which a test ends it.
    Reaches(Exit),
    /// A narrow slot has not wrapped around, unless it is poison.
    Fits { slot: usize, signed: bool },
}

impl Fact {
    pub fn guesses((loops, own): (&Loops, &Loop)) -> Vec<Fact> {
        let (function, stride) =
            (loops.function, |slot: usize| own.slots[slot].stride.as_ref().and_then(Stride::constant));
        let blocks = function.block_ids().filter(|&block| !own.slots.is_empty() && own.contains(block));
        let mut facts: Vec<Fact> = blocks.filter_map(|block| loops.exit_at(own, block)).map(Fact::Reaches).collect();
        for (slot, own) in own.slots.iter().enumerate().filter(|&(slot, _)| stride(slot).is_some()) {
            let flags = own.stride.as_ref().filter(|_| matches!(function[own.inst].ty, Type::Int(..64)));
            let has = |flag| flags.is_some_and(|stride| stride.flags.contains(flag));
            let promised = [(Flags::NSW, true), (Flags::NUW, false)].into_iter().filter(|&(flag, _)| has(flag));
            facts.extend(promised.map(|(_, signed)| Fact::Fits { slot, signed }));
        }
        facts
    }

    /// The slot whose being poison excuses the fact.
    pub fn excuse(&self) -> Option<usize> {
        if let Fact::Fits { slot, .. } = *self { Some(slot) } else { None }
    }
}

/// What `ratio` iterations add to a slot that has facts.
pub fn constant_step(own: &Loop, slot: usize, ratio: i64) -> i64 {
    own.slots[slot].stride.as_ref().and_then(Stride::constant).unwrap_or(0).wrapping_mul(ratio)
}

impl Path<'_, '_> {
    /// A fact after `count` times `ratio` iterations. The slots must have the values that the loop was entered with.
    pub(super) fn fact(&mut self, fact: &Fact, own: &Loop, ratio: i64, count: Term) -> Step<Term> {
        let (Fact::Reaches(Exit { slot, .. }) | Fact::Fits { slot, .. }) = *fact;
        let stride = constant_step(own, slot, ratio);
        let first = self.run.value(own.slots[slot].inst)[0].bits;
        let (width, mut varies) = (self.terms.width(first), self.terms.varies(first));
        let holds = match *fact {
            Fact::Reaches(_) if width > 64 || ratio > 1 => Term::TRUE,
            Fact::Reaches(ref exit) => {
                let laps;
                [laps, varies] = self.laps_allowed(exit, own)?;
                self.terms.ule(count, laps)
            }
            Fact::Fits { signed, .. } => {
                let [now, exact] = self.narrow_and_exact(first, stride, count, signed);
                let now = self.widened_counter(now, signed);
                let (is_exact, most) = (self.terms.eq(now, exact), self.terms.int(64, 1 << width));
                let is_early = self.terms.ult(count, most);
                self.terms.and(is_exact, is_early)
            }
        };
        let holds = self.terms.fixed(holds);
        Ok(self.terms.or(varies, holds))
    }

    pub(super) fn widened_counter(&mut self, bits: Term, signed: bool) -> Term {
        if signed { self.terms.sext(bits, 64) } else { self.terms.resize(bits, 64) }
    }

    /// A counter after `count` steps, at its own width and at 64 bits.
    pub(super) fn narrow_and_exact(&mut self, first: Term, step: i64, count: Term, signed: bool) -> [Term; 2] {
        let wide = self.widened_counter(first, signed);
        [first, wide].map(|first| {
            let step = self.terms.signed(self.terms.width(first), step);
            self.advanced(&[Scalar::plain(first)], &[step], count)[0].bits
        })
    }

    /// A term without its constant low bits, and those. Adding them carries nothing, so it commutes with extending.
    fn without_low_bits(&mut self, bits: Term) -> (Term, i64) {
        let (rest, low) = self.terms.split_constant(bits);
        let is_joined = self.terms.op(bits) == crate::term::Op::Concat;
        rest.zip(low.to_i64()).filter(|&(_, low)| is_joined && low >= 0).unwrap_or((bits, 0))
    }

    /// Lets the rules use that a counter [fits](Fact::Fits), so that an index and a pointer get the same terms.
    pub(super) fn note_extension(&mut self, first: Term, step: i64, count: Term, signed: bool) {
        if self.has_one_value(first) {
            let [narrow, exact] = self.narrow_and_exact(first, step, count, signed);
            let (narrow, low) = self.without_low_bits(narrow);
            let exact = self.terms.offset(exact, -low);
            self.route().extended.insert((narrow, signed), exact);
        }
    }

    /// The extension of a counter that is known to fit.
    pub fn extended_counter(&mut self, bits: Term, width: u32, signed: bool) -> Option<Term> {
        self.route
            .as_ref()
            .filter(|route| !route.passed.is_empty() && width <= 64 && width > self.terms.width(bits))?;
        let exact = self.noted_extension(bits, signed).or_else(|| self.extended_in_lane(bits, signed))?;
        Some(self.terms.resize(exact, width))
    }

    /// The 64 bits of a counter whose extension has been [noted](Self::note_extension).
    pub(super) fn noted_extension(&mut self, bits: Term, signed: bool) -> Option<Term> {
        let (narrow, low) = self.without_low_bits(bits);
        let exact = *self.route().extended.get(&(narrow, signed))?;
        Some(self.terms.offset(exact, low))
    }

    /// What `ratio` iterations add to each lane of a slot.
    pub(super) fn steps(&mut self, stride: &Stride, ratio: i64, slot: &[Scalar]) -> Step<Vec<Term>> {
        let width = self.terms.width(slot[0].bits);
        let mut steps = vec![self.terms.int(width, 0); slot.len()];
        for (value, factor) in &stride.parts {
            let factor = self.terms.signed(width, factor.wrapping_mul(ratio));
            for (step, lane) in steps.iter_mut().zip(self.operand(value)?.iter().cycle()) {
                let is_narrow = self.terms.width(lane.bits) < width;
                let bits =
                    if is_narrow { self.terms.sext(lane.bits, width) } else { self.terms.resize(lane.bits, width) };
                let part = self.terms.binary(Binary::Mul, bits, factor);
                *step = self.terms.add(*step, part);
            }
        }
        Ok(steps)
    }

    /// A slot after `count` more steps.
    pub(super) fn advanced(&mut self, slot: &[Scalar], steps: &[Term], count: Term) -> Lanes {
        let lane = |(lane, &step): (&Scalar, &Term)| {
            let count = self.terms.resize(count, self.terms.width(step));
            let covered = self.terms.binary(Binary::Mul, count, step);
            let sum = self.terms.add(lane.bits, covered);
            Scalar { bits: self.spelled(sum), ..*lane }
        };
        slot.iter().zip(steps).map(lane).collect()
    }
}
