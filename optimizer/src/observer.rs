//! Watching a run. What an observer asks for changes the cost of a run, never its result.

use crate::{Guard, MachineStep, Rewrite};
use ldst_ir::{Function, InstId, Module};
use std::ops::ControlFlow;

/// `()` is the observer that asks for nothing.
pub trait Observer {
    /// Whether to call [`step`](Observer::step), which costs a copy of the function for each edit.
    fn wants_steps(&self) -> bool {
        false
    }

    /// Whether those calls are only for edits that went past a guard that is turned off.
    fn wants_only_planted_steps(&self) -> bool {
        false
    }

    /// Whether to call [`refusal`](Observer::refusal), which makes searches go on past the first obstacle.
    fn wants_refusals(&self) -> bool {
        false
    }

    /// Called after every edit, before `step`. `Break` ends the run and leaves the edit in place.
    fn fired(&mut self, _rewrite: &'static Rewrite) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// `Break` ends the run and leaves the function as `step.after`.
    fn step(&mut self, _step: &Step) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Whether to call [`machine_step`](Observer::machine_step), which costs a printed function for each step.
    fn wants_machine_steps(&self) -> bool {
        false
    }

    /// Called after selection, after each edit of machine code, and at the end. `Break` ends the rewrites.
    fn machine_step(&mut self, _step: &MachineStep) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Called once for each rewrite, guard and instruction.
    fn refusal(&mut self, _refusal: &Refusal) {}
}

impl Observer for () {}

/// One edit.
pub struct Step<'a> {
    pub rewrite: &'static Rewrite,
    /// Holds all that `before` and `after` refer to. Its own copy of the function is not up to date.
    pub module: &'a Module,
    pub before: &'a Function,
    pub after: &'a Function,
}

/// A guard that did not hold, so that a rewrite gave up or fell back to a more careful form.
pub struct Refusal<'a> {
    pub rewrite: &'static Rewrite,
    pub guard: Guard,
    pub module: &'a Module,
    pub function: &'a Function,
    /// The instruction of `function` at which the rewrite was tried.
    pub inst: InstId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub edits: usize,
    /// The observer ended the run.
    pub stopped: bool,
}
