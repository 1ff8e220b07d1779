//! Shrinks a program while it keeps failing in the same way.
//!
//! Each reduction in a table offers a series of edits to the program's structure. They are tried all at once, then by
//! halves, down to one at a time. A candidate is printed and read back before it is tested, so what is kept is well
//! formed and fails as text too. It is kept only if it is strictly smaller, so the search ends.

mod annotations;
mod control;
mod draft;
mod values;

use crate::Compiler;
use crate::programs::Program;
use crate::tester::{Error, Failure, Tester};
use draft::{Choice, Draft};
use ldst_ir::Value;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, Range};

/// Makes those of its edits that the choice picks.
type Reduction = fn(&mut Draft, &mut Choice);

#[derive(Clone, Copy, PartialEq)]
enum Edits {
    /// Any of them can be made together.
    Independent,
    Alternatives,
}

/// Those that remove the most come first.
const REDUCTIONS: &[(Reduction, Edits)] = &[
    (annotations::plain_header, Edits::Alternatives),
    (annotations::drop_other_bodies, Edits::Independent),
    (annotations::drop_debug_information, Edits::Alternatives),
    (control::return_early, Edits::Alternatives),
    (control::take_first_edge, Edits::Independent),
    (control::take_last_edge, Edits::Independent),
    (values::return_another_value, Edits::Alternatives),
    (values::turn_into_parameters, Edits::Independent),
    (values::bypass_to_first_operand, Edits::Independent),
    (values::bypass_to_last_operand, Edits::Independent),
    (values::turn_into_zero, Edits::Independent),
    (values::turn_into_one, Edits::Independent),
    (values::reuse_earlier_value, Edits::Alternatives),
    (values::join_offsets, Edits::Independent),
    (values::simplify_operands, Edits::Independent),
    (values::drop_unused_parameters, Edits::Independent),
    (annotations::drop_metadata, Edits::Independent),
    (annotations::drop_attributes, Edits::Independent),
    (annotations::drop_flags, Edits::Independent),
    (annotations::plain_variables, Edits::Independent),
];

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

/// A program, and how it fails.
#[derive(Clone, Debug)]
pub struct Case {
    pub program: Program,
    pub failure: Failure,
}

/// What a [`reduce`] tells its caller.
pub enum Progress<'a> {
    /// A candidate is about to be tested.
    Trying,
    Improved(&'a Case),
}

/// Tests the program and, if it fails, shrinks it. `watch` can end the search; the best case so far is returned.
pub fn reduce(
    tester: &mut Tester,
    compiler: &Compiler,
    program: Program,
    watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Option<Case>, Error> {
    let Some(failure) = tester.test(compiler, &program)? else { return Ok(None) };
    let size = Size::of(&program, &program.module.to_string());
    let (tried, hasher) = Default::default();
    let mut search = Search { tester, compiler, watch, best: Case { program, failure }, size, tried, hasher };
    _ = search.run();
    Ok(Some(search.best))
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
}

impl Search<'_> {
    fn run(&mut self) -> ControlFlow<()> {
        self.shrink_function()?;
        // When a command crashes or hangs, any function that is left may be the cause.
        if matches!(self.compiler, Compiler::External(_)) && self.best.failure.pair.is_none() {
            let names: Vec<_> = self.best.program.module.definitions().map(|function| function.name.clone()).collect();
            for name in names {
                if self.best.program.module.definitions().any(|function| function.name == name) {
                    self.best.program.name = name;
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
            if let Some(pair) = &self.best.failure.pair {
                self.consider(Draft::new(&pair[0]))?;
            }
            for &(reduction, edits) in REDUCTIONS {
                self.apply(reduction, edits)?;
            }
            if self.size == before {
                return ControlFlow::Continue(());
            }
        }
    }

    /// A draft with the chosen edits made, and how many were on offer.
    fn draft(&self, reduction: Reduction, chosen: Range<usize>) -> (Draft, usize) {
        let (mut draft, mut choice) = (Draft::new(&self.best.program), Choice::new(chosen));
        reduction(&mut draft, &mut choice);
        (draft, choice.offered())
    }

    /// Goes from the last edit to the first, so that users go before what they use and numbers stay as they are.
    fn apply(&mut self, reduction: Reduction, edits: Edits) -> ControlFlow<()> {
        let mut offered = self.draft(reduction, 0..0).1;
        let mut length = if edits == Edits::Independent { offered } else { 1 };
        while offered > 0 {
            let mut end = offered;
            while end > 0 {
                let start = end.saturating_sub(length);
                if self.consider(self.draft(reduction, start..end).0)? {
                    offered = self.draft(reduction, 0..0).1;
                }
                end = start.min(offered);
            }
            if length == 1 {
                break;
            }
            length = length.min(offered).div_ceil(2);
        }
        ControlFlow::Continue(())
    }

    /// Whether the draft is the new best.
    fn consider(&mut self, draft: Draft) -> ControlFlow<(), bool> {
        let Some((program, text)) = draft.finish() else { return ControlFlow::Continue(false) };
        let size = Size::of(&program, &text);
        if size >= self.size || !self.tried.insert(self.hasher.hash_one(&text)) {
            return ControlFlow::Continue(false);
        }
        (self.watch)(Progress::Trying)?;
        // A compiler may refuse a candidate for a rule that ldst's verifier does not have.
        let failure = self.tester.test(self.compiler, &program).ok().flatten();
        let Some(failure) = failure.filter(|failure| failure.is_like(&self.best.failure)) else {
            return ControlFlow::Continue(false);
        };
        (self.best, self.size) = (Case { program, failure }, size);
        (self.watch)(Progress::Improved(&self.best))?;
        ControlFlow::Continue(true)
    }
}
