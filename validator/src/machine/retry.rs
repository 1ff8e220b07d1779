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

/// Why an instruction may be reached again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// A compare-and-swap may find that this guess is wrong.
    Guess(Term),
    /// The store-conditional of a load-linked may fail.
    Link,
    /// Other lanes go round a loop that this one has left.
    Lanes,
}

/// What an instruction that can be retried is to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Ask for a [`Flow::Retry`](super::Flow::Retry).
    First,
    /// Fail, or go round again.
    Failing,
    /// Succeed, or leave the loop.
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
    /// The junk that stands for what failing tries change.
    forgotten: Vec<Term>,
}

impl Attempt {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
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

    /// Whether a try that is taken to fail is running.
    pub fn is_retrying(&self) -> bool {
        self.attempt.is_running()
    }

    /// The code does something that a failing try must not.
    pub(super) fn leave_attempt(&mut self) -> Step {
        match self.attempt.running {
            None => Ok(()),
            // A run that ends this way is one of those in which the try is the last.
            Some((_, Cause::Link)) if !self.attempt.has_failed => self.skip_path(),
            Some(_) if self.attempt.may_fail => self.skip_path(),
            Some(_) => self.fail(Kind::Ordering, "The target goes on after an atomic update has failed."),
        }
    }

    /// Ends a path whose runs other paths cover.
    pub(super) fn skip_path<T>(&mut self) -> Step<T> {
        self.path.plan.excuse();
        Err(Stop::Undefined)
    }

    pub(super) fn settle_retries<L: Lifter>(&mut self, lifter: &mut L, cause: Cause) -> Step {
        if self.attempt.is_running() {
            return self.leave_attempt();
        }
        self.attempt.forgotten.clear();
        for round in 0.. {
            if round == MOST_ROUNDS {
                return self.path.unsupported("a loop whose failing tries keep changing the registers");
            }
            let (registers, frame, flags) = (self.registers.clone(), self.frame.clone(), self.flags);
            let (order, attempt, start) = (self.order.clone(), self.attempt.clone(), self.position);
            let learned = self.run_failing_try(&mut lifter.clone(), cause)?;
            let (after, bytes) = (self.registers.clone(), std::mem::take(&mut self.frame.areas[0].bytes));
            let flags_agree = self.flags == flags;
            (self.registers, self.frame, self.order, self.attempt) =
                (registers.with_entries_of(&after), frame, order, attempt);
            (self.position, self.flags) = (start, if flags_agree { flags } else { Flags::Unknown });
            let Some(mut learned) = learned else { break };
            if !self.forget_changes(&after.values, &bytes, &mut learned) {
                break;
            }
        }
        self.attempt.settled = Some(self.position);
        Ok(())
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
                    return Ok(None);
                }
                Ok(None) if self.path.run.memory != memory => break,
                Ok(None) if self.position != start => {}
                Ok(None) => {
                    let old = if let Cause::Guess(old) = cause { Some(old) } else { None };
                    return Ok(Some(old.zip(self.attempt.guess).into_iter().collect()));
                }
                Ok(Some(_)) => break,
                Err(stop) => return Err(stop),
            }
        }
        self.path.unsupported("a loop that does more than try an atomic update again")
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
            let (before, after) = (self.read_area(0, offset, 1), self.path.slice(value, skip, 1));
            if let Some(general) = before.ok().and_then(|before| self.generalized(before, after, learned)) {
                self.write_area(0, offset, general);
                changed = true;
            }
        }
        changed
    }

    /// `before`, with junk for the pieces that differ in `after`, unless those are junk already.
    fn generalized(&mut self, before: Term, after: Term, learned: &mut Replacements) -> Option<Term> {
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
