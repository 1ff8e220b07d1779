//! Shrinks a program while it keeps failing in the same way.
//!
//! Each reduction in a table offers a series of edits to the program's structure. A candidate is printed and read back
//! before it is tested, so what is kept is well formed and fails as text too. It is kept only if it is strictly
//! smaller, so the search ends.

mod annotations;
mod control;
mod draft;
mod search;
mod values;

use crate::Compiler;
use crate::programs::Program;
use crate::tester::{Error, Failure, Symptom, Tester};
use draft::{Choice, Draft};
use search::{Pace, smallest};
use std::ops::ControlFlow;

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
    Ok(Some(shrink(tester, compiler, Case { program, failure }, watch)))
}

/// As [`reduce`], for a program that is known to fail.
pub fn shrink(
    tester: &mut Tester,
    compiler: &Compiler,
    case: Case,
    watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Case {
    let frugal = &mut tester.frugal(compiler, &case.program, &case.failure);
    if matches!((compiler, case.failure.symptom), (Compiler::External(_), Symptom::Miscompile(_))) {
        let best = smallest(frugal, compiler, case.clone(), Pace::Batches, watch);
        // The rest of a batch can matter to a pass on the whole module.
        if let Some(failure) = tester.test_for(compiler, &best.program, &case.failure) {
            return Case { failure, ..best };
        }
    }
    smallest(frugal, compiler, case, Pace::OneByOne, watch)
}
