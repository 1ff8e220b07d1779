//! Finds the functions of a module that a compiler gets wrong.
//!
//! The compiler runs once on the whole module. A wrong function is nearly always refuted at once, and a hard one that
//! is right can take the whole timeout, so all get a short check before any gets a long one.

use super::bisect::{Journey, Spans};
use super::{Fault, Triage};
use crate::compiler::{Compiler, External};
use crate::parallel;
use crate::programs::Program;
use crate::reduce::Case;
use crate::tester::{Compiled, Error, Failure, Outcome, Product, Rules, Tester, compile};
use ldst_ir::{Module, Name};
use ldst_validator::Subject;
use std::time::Duration;

/// A compiler that has crashed or hung on this many functions is not run again: it may well do so on all.
const MOST_STOPS: usize = 3;

/// One compiler's work on one module.
pub(super) struct Survey<'a> {
    triage: &'a Triage,
    compiler: Compiler,
    module: Module,
    /// Of an outside compiler.
    product: Option<Product>,
    /// The functions that are neither proved nor refuted so far.
    pub open: Vec<Name>,
    pub faults: Vec<Fault>,
}

/// The module with only these bodies.
fn keeping(module: &Module, is_kept: impl Fn(&Name) -> bool) -> Module {
    let mut module = module.clone();
    let dropped = module.functions.values_mut().filter(|function| !is_kept(&function.name));
    dropped.for_each(|function| *function = function.declaration());
    module
}

impl<'a> Survey<'a> {
    /// Runs the compiler. A function on which it crashes or hangs is a fault, and is left out of the next run.
    pub fn new(triage: &'a Triage, compiler: Compiler, module: Module, names: Vec<Name>) -> Result<Survey<'a>, Error> {
        let mut survey = Survey { triage, compiler, module, product: None, open: names, faults: Vec::new() };
        while let Compiler::External(external) = &survey.compiler
            && !survey.open.is_empty()
            && survey.faults.len() < MOST_STOPS.min(triage.max_findings)
        {
            match compile(external, &mut survey.module)? {
                Compiled::Failed(failure) => survey.set_aside(failure),
                Compiled::Done(product) => return Ok(Survey { product: Some(product), ..survey }),
            }
        }
        Ok(survey)
    }

    /// The IR that the compiler printed.
    pub fn output(&self) -> Option<&Module> {
        if let Some(Product::Module(module)) = &self.product { Some(module) } else { None }
    }

    fn set_aside(&mut self, failure: Failure) {
        let program = Program { module: self.module.clone(), name: self.open[0].clone() };
        let whole = Fault::new(&self.compiler, Case { program, failure });
        let fault = whole.impatiently(&mut Tester::new(&self.triage.rules), fewest_functions);
        let is_innocent = |name: &Name| Subject::named(&fault.case.program.module, name).is_none();
        self.open.retain(is_innocent);
        self.module = keeping(&self.module, is_innocent);
        self.faults.push(fault);
    }

    /// Checks each open function from input to output.
    pub fn check(&mut self, timeout: Duration) {
        let mut rules = self.triage.rules.clone();
        rules.options.timeout = rules.options.timeout.min(timeout);
        self.settle(&rules, |survey, tester, name| {
            let outcome = match (&survey.compiler, &survey.product) {
                (_, Some(product)) => tester.outcome(|tester| Ok(tester.compare(&survey.module, product, name))),
                (Compiler::Own(_), _) => tester.outcome(|tester| tester.test(&survey.compiler, &survey.alone(name))),
                (Compiler::External(_), None) => Outcome::Undecided,
            };
            outcome.map(|failure| survey.fault(tester, name, failure))
        });
    }

    /// Checks each open function one pass at a time.
    pub fn check_each_pass(&mut self) {
        let (Compiler::External(external), Some(_)) = (self.compiler.clone(), self.output()) else {
            return self.check(Duration::MAX);
        };
        self.settle(&self.triage.rules, |survey, tester, name| each_pass(tester, &external, &survey.alone(name)));
    }

    fn settle(&mut self, rules: &Rules, test: impl Fn(&Self, &mut Tester, &Name) -> Outcome<Fault> + Sync) {
        let new_tester = || self.triage.tester(rules);
        let outcomes = parallel::map(self.triage.jobs, &self.open, new_tester, |tester, name| test(self, tester, name));
        for (name, outcome) in std::mem::take(&mut self.open).into_iter().zip(outcomes) {
            match outcome {
                Outcome::Fails(fault) => self.faults.push(fault),
                Outcome::Undecided => self.open.push(name),
                Outcome::Holds => {}
            }
        }
    }

    fn alone(&self, name: &Name) -> Program {
        Program::extract(&self.module, name)
    }

    /// The function alone if it fails so, and else with the functions that it may need.
    fn fault(&self, tester: &mut Tester, name: &Name, failure: Failure) -> Fault {
        let program = self.alone(name);
        let case = match tester.test_for(&self.compiler, &program, &failure) {
            Some(failure) => Case { program, failure },
            None => Case { program: Program { module: self.module.clone(), name: name.clone() }, failure },
        };
        Fault::new(&self.compiler, case)
    }
}

fn each_pass(tester: &mut Tester, compiler: &External, program: &Program) -> Outcome<Fault> {
    let whole = Compiler::External(compiler.clone());
    let Some(mut journey) = Journey::new(compiler, program) else {
        let outcome = tester.outcome(|tester| tester.test(&whole, program));
        return outcome.map(|failure| Fault::new(&whole, Case { program: program.clone(), failure }));
    };
    let Rules { options, allowed } = tester.rules().clone();
    match journey.first_wrong(&options, Spans::All, &|kind| !allowed.contains(&kind)) {
        Some(culprit) => Fault::of_pass(tester, compiler, &culprit).map_or(Outcome::Undecided, Outcome::Fails),
        None if journey.has_doubt => Outcome::Undecided,
        None => Outcome::Holds,
    }
}

/// Halves the functions of a module that the compiler does not get through, while one half is enough for that.
fn fewest_functions(mut fault: Fault, tester: &mut Tester) -> Fault {
    loop {
        let Case { program: Program { module, .. }, failure } = &fault.case;
        let names: Vec<Name> = module.definitions().map(|function| function.name.clone()).collect();
        let mut attempt = |half: &[Name]| {
            let program = match half {
                [name] => Program::extract(module, name),
                _ => Program { module: keeping(module, |name| half.contains(name)), name: half[0].clone() },
            };
            Some(Case { failure: tester.test_for(&fault.compiler, &program, failure)?, program })
        };
        match names.chunks(names.len().div_ceil(2)).filter(|_| names.len() > 1).find_map(&mut attempt) {
            Some(case) => fault.case = case,
            None => return fault,
        }
    }
}
