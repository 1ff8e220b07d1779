//! Tests one of ldst's back ends on a function.
//!
//! Only the final assembly is checked. If that is wrong, the function is compiled again to find the first wrong step.

use super::edits::Watch;
use super::{Failure, Symptom, Tester, panics};
use ldst_ir::{Function, Module, Processor};
use ldst_optimizer::{ALLOCATION, MachineStep, Observer, Optimizer};
use ldst_validator::Subject;
use std::ops::ControlFlow;

impl Tester {
    /// What the back end does not support is counted, and is no failure.
    pub(super) fn test_back_end(
        &mut self,
        optimizer: &Optimizer,
        module: &Module,
        function: &Function,
    ) -> Option<Failure> {
        let mut watch = Watch { tester: self, failure: None };
        let compile =
            || optimizer.compile(module, function, &mut watch).and_then(|code| Ok((code.listing(module)?, code)));
        let (listing, compiled) = match panics::catch(compile) {
            Ok(Ok(both)) => both,
            Ok(Err(_)) => {
                self.tally.refused_programs += 1;
                return None;
            }
            Err(panic) => return Some(Failure::new(Symptom::Crash, panic)),
        };
        if self.checks_only_planted && !compiled.is_planted {
            return None;
        }
        let last =
            Failure { rewrite: Some(ALLOCATION), ..self.judge_own_assembly(Subject { module, function }, &listing)? };
        let tally = std::mem::take(&mut self.tally);
        let mut blame = Blame { tester: self, failure: None };
        let first = panics::catch(|| optimizer.compile(module, function, &mut blame)).ok().and(blame.failure);
        self.tally = tally;
        first.or(Some(last))
    }

    fn judge_own_assembly(&mut self, source: Subject, text: &str) -> Option<Failure> {
        let listing = match ldst_ir::machine::parse(text, source.module.target()) {
            Ok(listing) => listing,
            Err(error) => return Some(Failure::new(Symptom::Malformed, error)),
        };
        let failure = self.judge_assembly(source, &listing, &Processor::default())?;
        Some(Failure { assembly: Some(text.to_owned()), ..failure })
    }
}

/// Judges each step, and stops at the first that fails.
struct Blame<'a> {
    tester: &'a mut Tester,
    failure: Option<Failure>,
}

impl Observer for Blame<'_> {
    fn wants_machine_steps(&self) -> bool {
        true
    }

    fn machine_step(&mut self, &MachineStep { name, module, function, listing }: &MachineStep) -> ControlFlow<()> {
        let failure = self.tester.judge_own_assembly(Subject { module, function }, listing);
        self.failure = failure.map(|failure| Failure { rewrite: Some(name), ..failure });
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
