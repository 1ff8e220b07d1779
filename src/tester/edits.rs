//! Tests ldst's own optimizer on a function, one edit at a time, so that a failure names its rewrite.

use super::{Failure, Symptom, Tester, panics};
use ldst_ir::Module;
use ldst_optimizer::{Observer, Optimizer, Refusal, Rewrite, Step, has_backend};
use ldst_validator::Subject;
use std::ops::ControlFlow;
use std::time::Instant;

impl Tester {
    pub(super) fn test_own(&mut self, optimizer: &Optimizer, module: &mut Module, name: &str) -> Option<Failure> {
        let mut watch = Watch { tester: self, failure: None };
        match panics::catch(|| optimizer.optimize_in(module, name, &mut watch)) {
            Ok(outcome) if outcome.stopped || !watch.tester.checks_assembly || !has_backend(module.target()) => {
                watch.failure
            }
            Ok(_) => self.test_back_end(optimizer, module, module.functions.get(name)?),
            Err(panic) => Some(Failure::new(Symptom::Crash, panic)),
        }
    }
}

/// Judges each edit, and stops the optimizer at the first that fails.
pub(super) struct Watch<'a> {
    pub tester: &'a mut Tester,
    pub failure: Option<Failure>,
}

impl Observer for Watch<'_> {
    fn wants_steps(&self) -> bool {
        true
    }

    fn wants_only_planted_steps(&self) -> bool {
        self.tester.checks_only_planted
    }

    fn wants_refusals(&self) -> bool {
        self.tester.counts_refusals
    }

    fn fired(&mut self, rewrite: &'static Rewrite) -> ControlFlow<()> {
        *self.tester.tally.fired.entry(rewrite.name.into()).or_default() += 1;
        ControlFlow::Continue(())
    }

    fn step(&mut self, &Step { rewrite, module, before, after }: &Step) -> ControlFlow<()> {
        let failure = match ldst_ir::verify_function(module, after) {
            Err(error) => Some(Failure::new(Symptom::Malformed, error.cause())),
            Ok(()) => self.tester.judge(Subject { module, function: before }, Subject { module, function: after }),
        };
        self.failure = failure.map(|failure| Failure { rewrite: Some(rewrite.name), ..failure });
        let is_late = self.tester.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if self.failure.is_some() || is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn refusal(&mut self, refusal: &Refusal) {
        let guards = self.tester.tally.refusals.entry(refusal.rewrite.name.into()).or_default();
        *guards.entry(<&str>::from(refusal.guard).into()).or_default() += 1;
    }
}
