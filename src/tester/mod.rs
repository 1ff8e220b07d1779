//! Compiles a program and judges the result: the step that the reducer and the campaign repeat.
//!
//! Only a replayed counterexample, a crash, a hang or malformed output is a failure; a check that is not decided is
//! only counted.

mod backend;
mod edits;
mod failure;
mod judge;
mod panics;
mod rules;
mod tally;

pub use failure::{Failure, Outcome, Symptom, gist};
pub use judge::{Judge, Stopwatch};
pub use rules::Rules;
pub use tally::Tally;

use crate::compiler::{Compiler, External, Output, Trouble};
use crate::programs::Program;
use ldst_ir::machine::Listing;
use ldst_ir::{Module, Name, Processor};
use ldst_validator::{Counterexample, Options, Report, Subject, Verdict};
use std::time::Instant;

/// A compiler that cannot be tested at all.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Compiler(#[from] Trouble),
}

/// One for each thread.
pub struct Tester {
    rules: Rules,
    judge: Judge,
    /// Whether to count the refusals of guards, which slows the optimizer down.
    pub counts_refusals: bool,
    /// Whether to leave unchecked the edits in which the guard that is turned off plays no part.
    pub checks_only_planted: bool,
    /// Whether ldst's own compiler goes on to assembly, where the target has a back end.
    pub checks_assembly: bool,
    /// Edits that the optimizer would make after this are not made, and so not checked.
    pub deadline: Option<Instant>,
    pub tally: Tally,
}

/// What became of a module that was given to an outside compiler.
pub(crate) enum Compiled {
    Done(Product),
    Failed(Failure),
}

pub(crate) enum Product {
    Module(Box<Module>),
    Assembly(Listing, Processor),
}

/// Gives `source` the layout under which a compiler read it: each LLVM has its own defaults, and upgrades old ones.
pub fn adopt_layout(source: &mut Module, output: &Module) {
    source.layout = output.layout.clone();
}

/// Gives `module` the layout, or the target, that the compiler took it to have.
pub(crate) fn compile(external: &External, module: &mut Module) -> Result<Compiled, Error> {
    match external.compile(&module.to_string()) {
        Ok(Output::Ir(output)) => {
            adopt_layout(module, &output);
            Ok(Compiled::Done(Product::Module(output)))
        }
        Ok(Output::Assembly(text)) => {
            let listing = external.read_assembly(module, text)?;
            Ok(Compiled::Done(Product::Assembly(listing, external.processor(&Processor::default()))))
        }
        Err(trouble @ Trouble::Crashed(_)) => Ok(Compiled::Failed(Failure::new(Symptom::Crash, trouble))),
        Err(trouble @ Trouble::Hung(_)) => Ok(Compiled::Failed(Failure::new(Symptom::Hang, trouble))),
        Err(trouble) => Err(trouble.into()),
    }
}

impl Tester {
    /// Counterexamples are not explained, which would cost more than finding them.
    pub fn new(rules: &Rules) -> Tester {
        let rules = Rules { options: Options { explain: false, ..rules.options.clone() }, ..rules.clone() };
        Tester {
            judge: Judge::new(&rules.options),
            rules,
            counts_refusals: false,
            checks_only_planted: false,
            checks_assembly: false,
            deadline: None,
            tally: Tally::default(),
        }
    }

    /// Runs a check, and counts its proofs as vacuous if the program is undefined on every input. A check
    /// notices that by itself only if it has to run the program.
    pub fn counting_vacuity<T>(&mut self, program: &Program, check: impl FnOnce(&mut Tester) -> T) -> T {
        let earlier = (self.tally.count("valid"), self.tally.vacuous);
        let result = check(self);
        let proofs = self.tally.count("valid") - earlier.0;
        if proofs > 0 && self.judge.is_vacuous(program.subject()) {
            self.tally.vacuous = earlier.1 + proofs;
        }
        result
    }

    pub fn timed_by(mut self, stopwatch: &Stopwatch) -> Tester {
        self.judge.stopwatch = stopwatch.clone();
        self
    }

    /// The failure in compiling the program, if it is like this one.
    pub fn test_for(&mut self, compiler: &Compiler, program: &Program, like: &Failure) -> Option<Failure> {
        self.test(compiler, program).ok()?.filter(|failure| failure.is_like(like))
    }

    /// Runs a test, and tells a proof from the mere absence of a failure. Its checks are not counted.
    pub fn try_outcome(
        &mut self,
        test: impl FnOnce(&mut Tester) -> Result<Option<Failure>, Error>,
    ) -> Result<Outcome<Failure>, Error> {
        let earlier = std::mem::take(&mut self.tally);
        let result = test(self);
        let tally = std::mem::replace(&mut self.tally, earlier);
        Ok(match result? {
            Some(failure) => Outcome::Fails(failure),
            None if tally.undecided() + tally.refused_programs == 0 => Outcome::Holds,
            None => Outcome::Undecided,
        })
    }

    /// As [`try_outcome`](Tester::try_outcome). What the compiler refuses is undecided.
    pub fn outcome(&mut self, test: impl FnOnce(&mut Tester) -> Result<Option<Failure>, Error>) -> Outcome<Failure> {
        self.try_outcome(test).unwrap_or(Outcome::Undecided)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The first failure in compiling the program.
    pub fn test(&mut self, compiler: &Compiler, program: &Program) -> Result<Option<Failure>, Error> {
        self.tally.programs += 1;
        let found = self.first_failure(compiler, &program.module, std::slice::from_ref(&program.name))?;
        Ok(found.map(|(_, failure)| failure))
    }

    /// The first of these functions that fails, in one run of the compiler. A crash is put down to the very first.
    pub fn first_failure<'a>(
        &mut self,
        compiler: &Compiler,
        module: &Module,
        names: &'a [Name],
    ) -> Result<Option<(&'a Name, Failure)>, Error> {
        let (mut module, mut names) = (module.clone(), names.iter());
        Ok(match compiler {
            Compiler::Own(optimizer) => {
                names.find_map(|name| Some((name, self.test_own(optimizer, &mut module, name)?)))
            }
            Compiler::External(external) => match compile(external, &mut module)? {
                Compiled::Failed(failure) => names.next().zip(Some(failure)),
                Compiled::Done(product) => names.find_map(|name| Some((name, self.compare(&module, &product, name)?))),
            },
        })
    }

    /// Judges the function of this name in a module against its compiled form. If it has none, it counts as refused.
    pub(crate) fn compare(&mut self, source: &Module, product: &Product, name: &str) -> Option<Failure> {
        let source = Subject::named(source, name)?;
        match product {
            Product::Module(module) if let Some(target) = Subject::named(module, name) => self.judge(source, target),
            Product::Assembly(listing, processor) if listing.entry(name).is_some() => {
                self.judge_assembly(source, listing, processor)
            }
            _ => {
                self.tally.refused_programs += 1;
                None
            }
        }
    }

    fn judge_assembly(&mut self, source: Subject, listing: &Listing, processor: &Processor) -> Option<Failure> {
        let report = self.judge.try_check_assembly(source, listing, processor);
        self.weigh(report, |found| Failure {
            assembly: Some(String::new()),
            ..Failure::new(Symptom::Miscompile(found.kind), &found.reason)
        })
    }

    pub fn judge(&mut self, source: Subject, target: Subject) -> Option<Failure> {
        let report = self.judge.try_check(source, target);
        self.weigh(report, |counterexample| Failure::miscompile(counterexample, source, target))
    }

    /// Counts a verdict. The error is the message of a panic.
    fn weigh(
        &mut self,
        report: Result<Report, String>,
        fail: impl FnOnce(&Counterexample) -> Failure,
    ) -> Option<Failure> {
        let report = match report {
            Ok(report) => report,
            Err(panic) => return Some(Failure::new(Symptom::Crash, panic)),
        };
        self.tally.record(&report);
        let Verdict::Invalid(counterexample) = report.verdict else { return None };
        if self.rules.allowed.contains(&counterexample.kind) {
            *self.tally.allowed.entry(counterexample.kind.to_string().into()).or_default() += 1;
            return None;
        }
        Some(fail(&counterexample))
    }
}
