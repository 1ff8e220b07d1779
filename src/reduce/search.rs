//! The order in which candidates are tried.
//!
//! The edits of a reduction are tried all at once, then by halves, down to one at a time. Starting an outside compiler
//! costs far more than a small function does, so it can get, in one module, the candidates that would come next if all
//! before them passed.

use super::draft::{Choice, Draft};
use super::{Case, Edits, Progress, REDUCTIONS};
use crate::Compiler;
use crate::programs::{Program, batch, batch_name};
use crate::tester::{Compiled, Product, Symptom, Tester, compile};
use ldst_ir::{Module, Value};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, Range};

/// A batch is full with this many candidates, or this many instructions.
const BATCH_CANDIDATES: usize = 48;
const BATCH_INSTRUCTIONS: usize = 500;

/// How candidates go to the compiler.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    OneByOne,
    Batches,
}

/// Compared field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    instructions: usize,
    uses_of_instructions: usize,
    operands: usize,
    bytes: usize,
}

impl Size {
    fn of(program: &Program, text: &str) -> Size {
        let (mut uses_of_instructions, mut operands) = (0, 0);
        for (_, inst) in program.module.definitions().flat_map(|function| function.body()) {
            inst.op.for_each_operand(|value| {
                uses_of_instructions += usize::from(matches!(value, Value::Inst(_)));
                operands += 1;
            });
        }
        Size { instructions: program.instructions(), uses_of_instructions, operands, bytes: text.len() }
    }
}

/// A range of the edits of one reduction.
#[derive(Clone, Copy)]
struct Attempt {
    reduction: usize,
    length: usize,
    end: usize,
}

impl Attempt {
    fn edits(self) -> Range<usize> {
        self.end.saturating_sub(self.length)..self.end
    }
}

/// A program that is smaller than the best, and that has not been tested.
struct Candidate {
    program: Program,
    size: Size,
    hash: u64,
}

struct Search<'a> {
    tester: &'a mut Tester,
    compiler: &'a Compiler,
    watch: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    best: Case,
    size: Size,
    /// The hashes of the texts that have been tested.
    tried: HashSet<u64>,
    hasher: RandomState,
    /// How many edits each reduction offers on the best.
    offers: HashMap<usize, usize>,
    pace: Pace,
}

pub(super) fn smallest(
    tester: &mut Tester,
    compiler: &Compiler,
    case: Case,
    pace: Pace,
    watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Case {
    let size = Size::of(&case.program, &case.program.module.to_string());
    let (tried, hasher, offers) = Default::default();
    let mut search = Search { tester, compiler, watch, best: case, size, tried, hasher, offers, pace };
    _ = search.run();
    search.best
}

impl Search<'_> {
    fn run(&mut self) -> ControlFlow<()> {
        self.shrink_function()?;
        // When a command crashes or hangs, any function that is left may be the cause.
        if matches!(self.compiler, Compiler::External(_))
            && !matches!(self.best.failure.symptom, Symptom::Miscompile(_))
        {
            let names: Vec<_> = self.best.program.module.definitions().map(|function| function.name.clone()).collect();
            for name in names {
                if self.best.program.module.definitions().any(|function| function.name == name) {
                    self.best.program.name = name;
                    self.offers.clear();
                    self.shrink_function()?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn shrink_function(&mut self) -> ControlFlow<()> {
        loop {
            let before = self.size;
            // The rewrites before the faulty one have often done much of the work.
            if let (Compiler::Own(_), Some(pair)) = (self.compiler, &self.best.failure.pair) {
                self.first_failing(Vec::from_iter(self.candidate(Draft::new(&pair[0]))))?;
            }
            let mut next = self.first_attempt(0);
            while let Some(attempt) = next {
                next = self.try_from(attempt)?;
            }
            if self.size == before {
                return ControlFlow::Continue(());
            }
        }
    }

    /// A draft with the chosen edits made, and how many were on offer.
    fn draft(&self, reduction: usize, chosen: Range<usize>) -> (Draft, usize) {
        let (mut draft, mut choice) = (Draft::new(&self.best.program), Choice::new(chosen));
        REDUCTIONS[reduction].0(&mut draft, &mut choice);
        (draft, choice.offered())
    }

    fn offered(&mut self, reduction: usize) -> usize {
        let offered = self.offers.get(&reduction).copied().unwrap_or_else(|| self.draft(reduction, 0..0).1);
        *self.offers.entry(reduction).or_insert(offered)
    }

    /// Of the first reduction, from this one on, that offers something.
    fn first_attempt(&mut self, from: usize) -> Option<Attempt> {
        (from..REDUCTIONS.len()).find_map(|reduction| {
            let end = self.offered(reduction);
            let length = if REDUCTIONS[reduction].1 == Edits::Independent { end } else { 1 };
            (end > 0).then_some(Attempt { reduction, length, end })
        })
    }

    /// Goes from the last edit to the first, so that users go before what they use and numbers stay as they are.
    fn after(&mut self, attempt: Attempt) -> Option<Attempt> {
        let offered = self.offered(attempt.reduction);
        match attempt.edits().start.min(offered) {
            0 if attempt.length == 1 || offered == 0 => self.first_attempt(attempt.reduction + 1),
            0 => Some(Attempt { length: attempt.length.min(offered).div_ceil(2), end: offered, ..attempt }),
            end => Some(Attempt { end, ..attempt }),
        }
    }

    /// Makes this attempt and as many of the next as fit in a batch, up to the first that succeeds. Gives the next.
    fn try_from(&mut self, first: Attempt) -> ControlFlow<(), Option<Attempt>> {
        let is_alone = self.best.program.module.definitions().nth(1).is_none();
        let most = if self.pace == Pace::Batches && is_alone { BATCH_CANDIDATES } else { 1 };
        let (mut attempts, mut candidates, mut next) = (Vec::new(), Vec::<Candidate>::new(), Some(first));
        while let Some(attempt) = next
            && candidates.len() < most
            && candidates.iter().map(|each| each.size.instructions).sum::<usize>() < BATCH_INSTRUCTIONS
        {
            let candidate = self.candidate(self.draft(attempt.reduction, attempt.edits()).0);
            if let Some(new) = candidate.filter(|new| candidates.iter().all(|old| old.hash != new.hash)) {
                attempts.push(attempt);
                candidates.push(new);
            }
            next = self.after(attempt);
        }
        ControlFlow::Continue(self.first_failing(candidates)?.map_or(next, |index| self.after(attempts[index])))
    }

    fn candidate(&self, draft: Draft) -> Option<Candidate> {
        let (program, text) = draft.finish()?;
        let (size, hash) = (Size::of(&program, &text), self.hasher.hash_one(&text));
        (size < self.size && !self.tried.contains(&hash)).then_some(Candidate { program, size, hash })
    }

    /// `None` if each must be compiled alone.
    fn compile_together(&self, candidates: &[Candidate]) -> Option<(Module, Product)> {
        let (Compiler::External(external), 2..) = (self.compiler, candidates.len()) else { return None };
        let mut module = batch((0..).map(batch_name).zip(candidates.iter().map(|each| &each.program)));
        let Ok(Compiled::Done(product)) = compile(external, &mut module) else { return None };
        Some((module, product))
    }

    /// Makes the first candidate that fails the new best, and gives its index.
    fn first_failing(&mut self, candidates: Vec<Candidate>) -> ControlFlow<(), Option<usize>> {
        let together = self.compile_together(&candidates);
        for (index, Candidate { program, size, hash }) in candidates.into_iter().enumerate() {
            (self.watch)(Progress::Trying)?;
            self.tried.insert(hash);
            let failure = match &together {
                Some((module, product)) => self.tester.compare(module, product, &batch_name(index as u64)),
                // A compiler may refuse a candidate for a rule that ldst's verifier does not have.
                None => self.tester.test(self.compiler, &program).ok().flatten(),
            };
            if let Some(failure) = failure.filter(|failure| failure.is_like(&self.best.failure)) {
                (self.best, self.size) = (Case { program, failure }, size);
                self.offers.clear();
                (self.watch)(Progress::Improved(&self.best))?;
                return ControlFlow::Continue(Some(index));
            }
        }
        ControlFlow::Continue(None)
    }
}
