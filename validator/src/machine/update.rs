//! Atomic updates: one instruction, a compare-and-swap, or a load-linked with its store-conditional.
//!
//! The instruction may take in the whole word around the source's bytes, if it leaves the others as they were. A loop
//! that tries until no other thread interferes is one event, that of its last try. [`super::retry`] shows that the
//! tries before it change nothing.

use super::locate::{Spot, Spots};
use super::retry::{Cause, Phase};
use super::{Flow, Machine, Marks, Reference};
use crate::Kind;
use crate::exec::Scalar;
use crate::memory::Loc;
use crate::ordering::Move;
use crate::path::{Step, Stop};
use crate::term::{Input, Op, Term};
use ldst_ir::RmwOp;

/// What an instruction makes of the value that it finds.
#[derive(Clone, Copy)]
pub enum Change {
    Apply(RmwOp, Term),
    /// `new`, if it finds `expected`.
    Swap {
        expected: Term,
        new: Term,
    },
}

/// An update that has read, and has yet to write.
#[derive(Clone)]
pub struct Open {
    address: Term,
    spots: Spots,
    old: Term,
    /// The source's event, the number of its twin, and how far into the word its bytes are.
    event: Option<(usize, u32, i64)>,
    /// The instruction that read.
    position: usize,
}

impl Machine<'_, '_, '_> {
    /// Splits the path on where in its word each of the source's narrow updates lies, for a target that has only
    /// updates of `least` bytes or more.
    pub fn settle_narrow_updates(&mut self, least: u32) {
        for event in 0..self.path.source.events.len() {
            let access = self.path.source.events[event].action.access();
            let narrow = access.filter(|access| access.kind == Move::Update && access.loc.bytes < Some(least.into()));
            if let Some(at) = narrow.map(|access| access.loc.at) {
                let address = self.path.address(at);
                self.settle_low_bits(address, least.ilog2());
            }
        }
    }

    /// What the load before a compare-and-swap loop reads does not matter.
    pub(super) fn guess(&mut self, spots: &Spots, bytes: u32) -> Step<Term> {
        self.read_neighbours(spots)?;
        let guess = self.junk(8 * bytes);
        self.attempt.guess = Some(guess);
        Ok(guess)
    }

    fn read_neighbours(&mut self, spots: &Spots) -> Step {
        spots.iter().try_for_each(|&(spot, bytes)| match spot {
            Spot::Beside(at) => self.read_beside(at, bytes).map(drop),
            _ => Ok(()),
        })
    }

    /// Makes one indivisible update, and gives the value that it found to `finish`, with whether it wrote.
    pub fn update(
        &mut self,
        reference: Reference,
        change: Change,
        finish: impl FnOnce(&mut Self, Term, Term) -> Step,
    ) -> Step<Flow> {
        let (expected, new) = match change {
            Change::Swap { expected, new } => (expected, new),
            Change::Apply(op, operand) => {
                let (open, ty) = (self.open(reference, None)?, super::arithmetic::float_type(8 * reference.bytes));
                let (old, new) =
                    (open.old, self.path.updated(op, Scalar::plain(open.old), Scalar::plain(operand), &ty)?);
                self.close(open, new.bits)?;
                return finish(self, old, Term::TRUE).map(|()| Flow::Next);
            }
        };
        let guess = self.attempt.guess.filter(|&guess| self.is_in(guess, expected));
        let old = match (self.phase(), guess) {
            (Phase::First, Some(guess)) if self.path.world.is_none() => return Ok(Flow::Retry(Cause::Guess(guess))),
            (Phase::Failing, _) => self.failed_swap(&reference, expected)?,
            _ => match self.last_swap(reference, [expected, new], guess)? {
                (old, true) => return finish(self, old, Term::TRUE).map(|()| Flow::Next),
                (old, false) => old,
            },
        };
        finish(self, old, Term::FALSE).map(|()| Flow::Next)
    }

    fn is_in(&self, guess: Term, expected: Term) -> bool {
        self.is_constant(guess)
            || self.reachable(&[expected], |term| !matches!(self.op(term), Op::Read(..))).contains(&guess)
    }

    /// The source's next update, if these bytes take it in, and how far into them it is.
    fn next_update(&mut self, spots: &Spots, bytes: u32) -> Option<(usize, Loc, i64)> {
        let (loc, events) = (self.shared_part(spots, bytes)?, &self.path.source.events);
        let is_access = |&event: &usize| self.path.is_waiting(event) && events[event].action.access().is_some();
        let event = (0..events.len()).filter(is_access).find(|&event| self.observable(event).kind == Move::Update)?;
        let own = self.observable(event).loc;
        let skip =
            self.offset_in(&loc, own.at).filter(|&skip| skip >= 0 && own.bytes.map(|own| skip + own) <= loc.bytes)?;
        Some((event, own, skip))
    }

    fn is_exchange(&self, event: usize) -> bool {
        let inst = self.path.source.events[event].inst;
        inst.is_some_and(|inst| matches!(self.path.function()[inst].op, ldst_ir::Op::CmpXchg { .. }))
    }

    /// Whether the source's event is a weak `cmpxchg`.
    pub(super) fn is_weak(&self, event: usize) -> bool {
        let inst = self.path.source.events[event].inst;
        inst.is_some_and(|inst| matches!(self.path.function()[inst].op, ldst_ir::Op::CmpXchg { weak: true, .. }))
    }

    fn fails_spuriously(&mut self, event: usize) -> bool {
        self.is_weak(event) && self.path.happens(Input::Spurious, event as u32)
    }

    /// The part of a word that code has to guess: all of it or, around a `cmpxchg`, the neighbours.
    fn guessed_part(&mut self, word: Term, update: Option<(usize, Loc, i64)>) -> Term {
        let Some((_, own, skip)) = update.filter(|update| self.is_exchange(update.0)) else { return word };
        let zeros = self.int(own.bytes.unwrap_or_default() as u32 * 8, 0);
        self.overlay(word, skip, zeros)
    }

    /// A compare-and-swap that finds the guess wrong.
    fn failed_swap(&mut self, reference: &Reference, expected: Term) -> Step<Term> {
        let spots = self.spots(reference, true)?;
        let (update, found) = (self.next_update(&spots, reference.bytes), self.junk(8 * reference.bytes));
        self.attempt.may_fail = update.is_some_and(|update| self.is_weak(update.0));
        let [ours, theirs] = [expected, found].map(|word| self.guessed_part(word, update));
        for (a, b) in [(ours, theirs), (expected, found)] {
            let equal = self.eq(a, b);
            let differs = self.not(equal);
            self.path.axiom(differs);
        }
        self.attempt.fail_with(found);
        Ok(found)
    }

    /// A compare-and-swap whose guess, if it has one, is right. In a concrete run it may turn out wrong.
    fn last_swap(
        &mut self,
        reference: Reference,
        [expected, new]: [Term; 2],
        guess: Option<Term>,
    ) -> Step<(Term, bool)> {
        let spots = self.spots(&reference, true)?;
        let update = self.next_update(&spots, reference.bytes);
        // A try that fails is no event.
        if let Some((event, ..)) = update.filter(|update| self.path.world.is_some() && !self.is_exchange(update.0)) {
            let found = self.peek(event, update, expected)?;
            if found != expected {
                self.path.count_visit(self.path.bound + 1)?;
                return Ok((found, false));
            }
        }
        let open = self.open(reference, Some(expected))?;
        let old = open.old;
        if let Some(guess) = guess.filter(|&guess| !self.is_constant(guess) && self.width(guess) == self.width(old)) {
            let is_whole = update.is_none_or(|update| !self.is_exchange(update.0));
            if is_whole && self.path.bits_refine(guess, expected) {
                let neighbours = self.junk(self.path.terms.width(old));
                let word = self.with_event_bytes(neighbours, &open);
                let new = self.replace_everywhere(guess, word, new);
                self.attempt.guess = None;
                self.close(Open { old: word, ..open }, new)?;
                return Ok((word, true));
            }
        }
        self.attempt.guess = None;
        if update.is_some_and(|update| self.fails_spuriously(update.0)) {
            // The source's `cmpxchg` need not fail where this one would not.
            return self.skip_path();
        }
        let equal = self.equal_words(old, expected);
        let succeeds = self.is_taken(equal)?;
        if succeeds {
            self.close(open, new)?;
        }
        Ok((if succeeds && self.path.world.is_some() { expected } else { old }, succeeds))
    }

    fn equal_words(&mut self, a: Term, b: Term) -> Term {
        let (mut low, mut equal) = (0, Term::TRUE);
        for piece in self.pieces(a) {
            let width = self.width(piece);
            let other = self.extract(b, low, width);
            let same = self.eq(piece, other);
            (low, equal) = (low + width, self.and(equal, same));
        }
        equal
    }

    /// In a concrete run, the word as the source found it, with the neighbours that the code expects.
    fn peek(&mut self, event: usize, update: Option<(usize, Loc, i64)>, expected: Term) -> Step<Term> {
        let read = self.observable(event).read.unwrap_or_default();
        let bits = self.path.join_in_memory_order(read.iter().map(|lane| lane.bits).collect());
        if !self.is_constant(bits) {
            return Err(Stop::Bound);
        }
        Ok(self.overlay(expected, update.map_or(0, |update| update.2), bits))
    }

    fn with_event_bytes(&mut self, word: Term, open: &Open) -> Term {
        let Some((event, _, skip)) = open.event else { return open.old };
        let own = self.path.slice(open.old, skip, self.observable(event).loc.bytes.unwrap_or_default());
        self.overlay(word, skip, own)
    }

    /// The reading half. The neighbours of the source's bytes are those of `around`, or junk.
    fn open(&mut self, reference: Reference, around: Option<Term>) -> Step<Open> {
        let spots = self.spots(&reference, true)?;
        let loc = self.shared_part(&spots, reference.bytes);
        let event = loc.map(|loc| self.find_event(&loc, Move::Update, reference.marks)).transpose()?.flatten();
        let (address, position) = (reference.address, self.position);
        let Some((loc, event)) = loc.zip(event) else {
            return Ok(Open { old: self.read_spots(&spots, false)?, address, spots, event: None, position });
        };
        self.read_neighbours(&spots)?;
        let theirs = self.observable(event);
        let (skip, id) =
            (self.offset_in(&loc, theirs.loc.at).unwrap_or_default(), self.begin_event(event, reference.marks, None)?);
        let own = match theirs.kind {
            Move::Store => self.junk(theirs.loc.bytes.unwrap_or_default() as u32 * 8),
            _ => self.observe(event, id)?,
        };
        self.path.synchronize(id, true)?;
        let word = around.unwrap_or_else(|| self.junk(8 * reference.bytes));
        Ok(Open { old: self.overlay(word, skip, own), address, spots, event: Some((event, id, skip)), position })
    }

    /// The writing half.
    fn close(&mut self, open: Open, new: Term) -> Step {
        let Some((event, id, skip)) = open.event else { return self.write_spots(&open.spots, new) };
        let own = self.path.slice(new, skip, self.observable(event).loc.bytes.unwrap_or_default());
        let unchanged = self.overlay(open.old, skip, own);
        if !self.path.bits_refine(unchanged, new) {
            let same = self.same(unchanged, new);
            self.claim(same, Kind::Memory, "The target's atomic update changes a neighbouring byte.");
        }
        let written = self.as_stored(event, own);
        self.path.own_access().into_iter().for_each(|access| access.written = Some(written.clone()));
        self.publish(event, id, own)
    }

    /// A load-linked. `finish` is given what it reads.
    pub fn load_linked(&mut self, reference: Reference, finish: impl FnOnce(&mut Self, Term) -> Step) -> Step<Flow> {
        if self.attempt.spurious == Some(self.position) {
            // The code tries again, so the source's weak `cmpxchg` need not fail.
            return self.skip_path();
        }
        let guess = self.guess_for_link(&reference)?;
        let value = match self.phase() {
            Phase::First if self.path.world.is_none() => {
                return Ok(Flow::Retry(guess.map_or(Cause::Link, Cause::Guess)));
            }
            Phase::First if let Some(found) = self.doomed_link(&reference, guess)? => found,
            phase if let Some(guess) = guess => self.link_with_guess(reference, guess, phase)?,
            Phase::Failing => {
                let spots = self.spots(&reference, false)?;
                let update = self.next_update(&spots, reference.bytes);
                self.attempt.may_fail = update.is_some_and(|update| self.is_weak(update.0));
                self.junk(8 * reference.bytes)
            }
            _ => {
                let open = self.open(reference, None)?;
                self.attempt.link.insert(open).old
            }
        };
        finish(self, value).map(|()| Flow::Next)
    }

    /// In a concrete run, the first try at each `atomicrmw` fails at its store. Gives what that try reads.
    fn doomed_link(&mut self, reference: &Reference, guess: Option<Term>) -> Step<Option<Term>> {
        let spots = self.spots(reference, false)?;
        let update = self.next_update(&spots, reference.bytes);
        let is_untried = |event: &usize| !self.is_exchange(*event) && self.attempt.tried != Some(*event);
        let Some(event) = update.map(|update| update.0).filter(is_untried) else { return Ok(None) };
        let around = guess.unwrap_or_else(|| self.junk(8 * reference.bytes));
        let found = self.peek(event, update, around).ok().filter(|&found| guess.is_none_or(|guess| guess == found));
        if found.is_some() {
            (self.attempt.tried, self.attempt.is_doomed) = (Some(event), true);
        }
        Ok(found)
    }

    /// The guess, if a load-linked is part of a compare-and-swap loop that makes an `atomicrmw`.
    fn guess_for_link(&mut self, reference: &Reference) -> Step<Option<Term>> {
        let guess = self.attempt.guess.filter(|&guess| self.width(guess) == 8 * reference.bytes);
        if guess.is_none() {
            return Ok(None);
        }
        let spots = self.spots(reference, false)?;
        let update = self.next_update(&spots, reference.bytes);
        Ok(guess.filter(|_| update.is_some_and(|update| !self.is_exchange(update.0))))
    }

    /// What such a load-linked reads. A try fails because its guess is wrong, or else at its store.
    fn link_with_guess(&mut self, reference: Reference, guess: Term, phase: Phase) -> Step<Term> {
        if phase == Phase::Failing {
            let is_right = self.junk(1);
            let is_right = self.path.decide(is_right, false);
            return if is_right { Ok(guess) } else { self.failed_swap(&reference, guess) };
        }
        let spots = self.spots(&reference, false)?;
        let update = self.next_update(&spots, reference.bytes).filter(|_| self.path.world.is_some());
        let found = update.map_or(Ok(guess), |(event, ..)| self.peek(event, update, guess))?;
        if found != guess {
            self.path.count_visit(self.path.bound + 1)?;
            self.attempt.guess = Some(found);
            return Ok(found);
        }
        let open = self.open(reference, self.is_constant(guess).then_some(guess))?;
        if !self.is_constant(guess) {
            self.replace_everywhere(guess, open.old, guess);
            self.flags = super::Flags::Unknown;
        }
        self.attempt.guess = None;
        Ok(self.attempt.link.insert(open).old)
    }

    /// A store-conditional. Says whether it stores.
    pub fn store_conditional(&mut self, reference: Reference, value: Term) -> Step<bool> {
        if self.attempt.is_running() {
            // A try that has found its guess wrong must not store.
            if std::mem::replace(&mut self.attempt.has_failed, true) {
                self.leave_attempt()?;
            }
            return Ok(false);
        }
        if std::mem::take(&mut self.attempt.is_doomed) {
            return Ok(false);
        }
        let value = self.resize(value, 8 * reference.bytes);
        let is_linked = |open: &Open, m: &mut Self| {
            m.width(open.old) == m.width(value) && m.path.bits_refine(open.address, reference.address)
        };
        let Some(open) = self.attempt.link.take().filter(|open| is_linked(open, self)) else {
            return self.fail(Kind::Ordering, "The target's store-conditional has no load-linked of the same bytes.");
        };
        if let Some((event, ..)) = open.event {
            if self.path.run.events.last().is_none_or(|last| last.twin != Some(event)) {
                return self.path.unsupported("an access between a load-linked and its store-conditional");
            }
            if self.fails_spuriously(event) {
                self.attempt.spurious = Some(open.position);
                return Ok(false);
            }
            self.order.add_marks(Marks { acquires: None, ..reference.marks });
        }
        self.close(open, value).map(|()| true)
    }
}
