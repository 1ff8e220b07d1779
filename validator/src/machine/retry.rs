//! Loops that go round again only for the sake of other threads or lanes.
//!
//! A try that fails must leave the machine as it found it, but for the value that it learned. That is shown by
//! induction: one failing try is run from a state with an arbitrary guess, and whatever it changes is made junk, until
//! it changes nothing more. The last try then starts from that state, which stands for any number of failures.

use super::update::Open;
use super::{Flags, Lifter, Machine};
use crate::Kind;
use crate::path::{Step, Stop};
use crate::term::{Op, Term};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// How often a failing try may still change something.
const MOST_ROUNDS: usize = 6;
const LONGEST_TRY: usize = 400;
const LONGEST_DETOUR: usize = 20_000;

/// Why an instruction may be reached again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// A compare-and-swap may find that this guess is wrong.
    Guess(Term),
    /// The store-conditional of a load-linked may fail.
    Link,
    /// A wave serves its lanes in turns, and this one's may come later.
    Lane,
}

/// What an instruction that can be retried is to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Ask for a [`Flow::Retry`](super::Flow::Retry).
    First,
    /// Fail.
    Failing,
    /// Succeed.
    Last,
}

#[derive(Clone, Default)]
pub struct Attempt {
    /// The instruction that a failing try is being run from, and why.
    running: Option<(usize, Cause)>,
    /// The instruction whose failing tries are accounted for.
    settled: Option<usize>,
    /// What the code takes the word of its next update to hold.
    pub guess: Option<Term>,
    pub link: Option<Open>,
    pub has_failed: bool,
    /// The source's `cmpxchg` is weak, so the code may give up.
    pub may_fail: bool,
    /// The load-linked whose store has failed because the source's `cmpxchg` does.
    pub spurious: Option<usize>,
    /// In a concrete run: the last update at which a try was made to fail, and whether its store is still to come.
    pub tried: Option<usize>,
    pub is_doomed: bool,
    /// The junk that stands for what failing tries change.
    forgotten: Vec<Term>,
    /// How many detours are under way, one inside another.
    detours: u32,
}

impl Attempt {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether an instruction is being tried, or about to go again.
    pub fn is_repeating(&self) -> bool {
        self.running.is_some() || self.settled.is_some()
    }

    /// Whether no update is under way.
    pub fn is_over(&self) -> bool {
        !self.is_repeating() && self.guess.is_none() && self.link.is_none()
    }

    pub fn fail_with(&mut self, found: Term) {
        (self.guess, self.has_failed) = (Some(found), true);
    }
}

type Replacements = FxHashMap<Term, Term>;

impl Machine<'_, '_, '_> {
    /// Call it once each time that the instruction runs.
    pub fn phase(&mut self) -> Phase {
        match self.attempt.running {
            Some((position, _)) if position == self.position => Phase::Failing,
            _ if self.attempt.settled.take() == Some(self.position) => Phase::Last,
            _ => Phase::First,
        }
    }

    /// Whether the code is being run for other lanes only.
    pub fn is_on_detour(&self) -> bool {
        self.attempt.detours > 0
    }

    /// The code does something that a failing try must not.
    pub(super) fn leave_attempt(&mut self) -> Step {
        match self.attempt.running {
            None => Ok(()),
            Some((_, Cause::Lane)) => self.path.unsupported("a use of another lane's value"),
            // A run that ends this way is one of those in which the try is the last.
            Some((_, Cause::Link)) if !self.attempt.has_failed => self.skip_path(),
            Some(_) if self.attempt.may_fail => self.skip_path(),
            Some(_) => self.fail(Kind::Ordering, "The target goes on after an atomic update has failed."),
        }
    }

    /// Ends a path whose runs other paths cover.
    pub fn skip_path<T>(&mut self) -> Step<T> {
        self.path.plan.excuse();
        Err(Stop::Undefined)
    }

    pub(super) fn settle_retries<L: Lifter>(&mut self, lifter: &mut L, cause: Cause) -> Step {
        if self.attempt.is_running() {
            return self.leave_attempt();
        }
        self.until_unchanged(|m| Ok(m.run_failing_try(&mut lifter.clone(), cause)?.map(|learned| (learned, true))))?;
        self.attempt.settled = Some(self.position);
        Ok(())
    }

    /// Runs `attempt` and undoes it, making junk of what it changes, until it changes nothing new or says that it is
    /// not repeated. Says whether each run gave how the guess changed.
    fn until_unchanged(
        &mut self,
        mut attempt: impl FnMut(&mut Self) -> Step<Option<(Replacements, bool)>>,
    ) -> Step<bool> {
        let outer = std::mem::take(&mut self.attempt.forgotten);
        for _ in 0..MOST_ROUNDS {
            let (registers, frame, flags) = (self.registers.clone(), self.frame.areas[0].bytes.clone(), self.flags);
            let (order, state, start) = (self.order.clone(), self.attempt.clone(), self.position);
            let outcome = attempt(self)?;
            let (after, bytes) = (self.registers.clone(), std::mem::replace(&mut self.frame.areas[0].bytes, frame));
            (self.registers, self.order, self.attempt) = (registers.with_entries_of(&after), order, state);
            (self.position, self.flags) = (start, if self.flags == flags { flags } else { Flags::Unknown });
            self.path.run.current = Some(ldst_ir::InstId(start as u32));
            let is_run = outcome.is_some();
            if !outcome.is_some_and(|(mut learned, repeats)| {
                self.forget_changes(&after.values, &bytes, &mut learned) && repeats
            }) {
                self.attempt.forgotten = outer;
                return Ok(is_run);
            }
        }
        self.path.unsupported("a loop that keeps changing the registers while it waits for others")
    }

    /// At a branch that goes to `from` if other lanes are on and to `to` if not: makes junk of what the code in
    /// between changes, so that one path serves for both. Gives the lifter as that code leaves it, or `None` if it
    /// stops `passing` before it gets to `to`, or back to the branch.
    pub fn detour<L: Lifter>(
        &mut self,
        lifter: &L,
        from: usize,
        to: usize,
        passing: fn(&L, &str) -> bool,
    ) -> Step<Option<L>> {
        let (start, mut last) = (self.position, None);
        let is_joined = self.until_unchanged(|m| {
            let (mut lifter, limit) = (lifter.clone(), m.steps + LONGEST_DETOUR);
            (m.position, m.attempt.detours) = (from, m.attempt.detours + 1);
            while m.position != to && m.position != start {
                if m.steps > limit || !passing(&lifter, &m.instruction().mnemonic) || m.advance(&mut lifter)?.is_some()
                {
                    return Ok(None);
                }
            }
            let is_passing = passing(last.insert(lifter), "");
            Ok(is_passing.then(|| (Replacements::default(), m.position == start)))
        })?;
        Ok(last.filter(|_| is_joined))
    }

    /// Runs until the instruction is reached again. Gives how the guess has changed, or `None` if the code gives up.
    fn run_failing_try<L: Lifter>(&mut self, lifter: &mut L, cause: Cause) -> Step<Option<Replacements>> {
        let (start, memory, claims) = (self.position, self.path.run.memory, self.path.claims.len());
        (self.attempt.running, self.attempt.has_failed) = (Some((start, cause)), false);
        for _ in 0..LONGEST_TRY {
            match self.advance(lifter) {
                Err(Stop::Undefined)
                    if self.attempt.may_fail && self.attempt.has_failed && self.path.claims.len() == claims =>
                {
                    self.path.plan.withdraw_excuse();
                    self.path.run.memory = memory;
                    return Ok(None);
                }
                Ok(None) if self.position != start => {}
                Ok(None) if self.path.run.memory != memory => break,
                Ok(None) => {
                    let old = if let Cause::Guess(old) = cause { Some(old) } else { None };
                    return Ok(Some(
                        old.zip(self.attempt.guess)
                            .filter(|&(a, b)| self.width(a) == self.width(b))
                            .into_iter()
                            .collect(),
                    ));
                }
                Ok(Some(_)) => break,
                Err(stop) => return Err(stop),
            }
        }
        self.path.unsupported("a loop that does more than wait for other threads or lanes")
    }

    /// Makes junk of what a failing try has changed, and says whether there was any.
    fn forget_changes(
        &mut self,
        registers: &FxHashMap<super::Register, Term>,
        bytes: &FxHashMap<i64, (Term, i64)>,
        learned: &mut Replacements,
    ) -> bool {
        let mut changed = false;
        for (&register, &after) in registers.iter().sorted() {
            let before = self.get(register);
            if let Some(general) = self.generalized(before, after, learned) {
                self.registers.values.insert(register, general);
                changed = true;
            }
        }
        let stored = bytes.iter().filter(|(offset, byte)| self.frame.areas[0].bytes.get(offset) != Some(byte));
        for (&offset, &(value, skip)) in stored.sorted().collect_vec() {
            let length = if self.contents_of(value).is_some() { 4 - skip } else { 1 };
            if skip > 0 && self.contents_of(value).is_some() && bytes.get(&(offset - skip)) == Some(&(value, 0)) {
                continue;
            }
            let (before, after) = (self.read_area(0, offset, length), self.path.slice(value, skip, length));
            if let Some(general) = before.ok().and_then(|before| self.generalized(before, after, learned)) {
                self.write_area(0, offset, general);
                changed = true;
            }
        }
        changed
    }

    /// `before`, with junk for the pieces that differ in `after`, unless those are junk already.
    fn generalized(&mut self, before: Term, after: Term, learned: &mut Replacements) -> Option<Term> {
        if let (Some(before), Some(after)) = (self.contents_of(before), self.contents_of(after)) {
            return self.generalized(before, after, learned).map(|contents| self.bundle(contents));
        }
        let (mut pieces, mut low, mut changed) = (Vec::new(), 0, false);
        let expected = self.replace(before, learned);
        if expected == after {
            return None;
        }
        let cuts = [before, after].into_iter().flat_map(|value| {
            self.pieces(value).into_iter().scan(0, |end, piece| {
                *end += self.width(piece);
                Some(*end)
            })
        });
        for end in cuts.sorted().dedup().collect_vec() {
            let [old, wanted, new] = [before, expected, after].map(|value| self.extract(value, low, end - low));
            let inner = if let Op::Extract(_) = self.op(old) { self.node(old).args[0] } else { old };
            let [wanted, new] = [wanted, new].map(|piece| self.under_facts(piece));
            if self.attempt.forgotten.contains(&inner) || self.path.bits_refine(wanted, new) {
                pieces.push(old);
            } else {
                let junk = self.junk(end - low);
                self.attempt.forgotten.push(junk);
                pieces.push(junk);
                changed = true;
            }
            low = end;
        }
        changed.then(|| self.join(pieces))
    }

    fn replace(&mut self, term: Term, done: &mut Replacements) -> Term {
        self.substitute(term, done, &mut |terms, term| matches!(terms.op(term), Op::Read(..)).then_some(term))
    }

    /// Puts `value` for `guess`, which it equals, in the registers and the frame, and in one more term.
    pub(super) fn replace_everywhere(&mut self, guess: Term, value: Term, term: Term) -> Term {
        let mut done = Replacements::from_iter([(guess, value)]);
        for (register, old) in self.registers.values.clone().into_iter().sorted() {
            let new = self.replace(old, &mut done);
            self.registers.values.insert(register, new);
        }
        for (offset, (old, skip)) in self.frame.areas[0].bytes.clone().into_iter().sorted() {
            let new = self.replace(old, &mut done);
            self.frame.areas[0].bytes.insert(offset, (new, skip));
        }
        self.replace(term, &mut done)
    }
}
