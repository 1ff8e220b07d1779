//! Finds and explains load/store miscompiles.
//!
//! The parts are crates of their own, which this one re-exports and joins: a [`Tester`] runs a [`Compiler`] on a
//! program and has the validator judge the result, [`triage`] narrows a failure down to a pass and, through
//! [`reduce`], to a small input, a [`campaign`] does all that for many programs, and a [`report`] merges campaigns.
//!
//! To check a rewrite of your own, [`ir`] and [`validator`] are enough. The latter opens with an example.

pub mod campaign;
pub mod compiler;
pub mod finding;
pub mod fuzzing;
pub mod parallel;
pub mod programs;
pub mod reduce;
pub mod replay;
pub mod report;
pub mod tester;
pub mod triage;

pub use compiler::Compiler;
pub use tester::Tester;
pub use {ldst_generator as generator, ldst_ir as ir, ldst_optimizer as optimizer, ldst_validator as validator};
