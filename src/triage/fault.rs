//! Narrows a failure down: to one stage of a command, to one pass or rewrite, and to the smallest input.
//!
//! Each step is kept only if the failure happens again with it, so a [`Fault`] reproduces if its first case did.

use super::bisect::{Culprit, Journey};
use super::passes;
use crate::compiler::{Compiler, External, Limits};
use crate::programs::Program;
use crate::reduce::{Case, Progress, shrink};
use crate::tester::{Failure, Symptom, Tester};
use std::ops::ControlFlow;
use std::time::Duration;

/// While a hang is narrowed down, a run gets a tenth of its usual time, or this if that is less.
const SHORTEST_HANG: Duration = Duration::from_secs(1);

#[derive(Clone, Debug)]
pub struct Fault {
    /// The least of the compiler that fails on the case.
    pub compiler: Compiler,
    /// The first wrong pass or rewrite.
    pub pass: Option<String>,
    /// If `compiler` runs that pass alone: the value of `opt`'s `-passes`, or the name of the rewrite.
    pub passes: Option<String>,
    pub case: Case,
}

impl Fault {
    /// A failure as it was seen.
    pub fn new(compiler: &Compiler, case: Case) -> Fault {
        Fault { compiler: compiler.clone(), pass: case.failure.rewrite.map(str::to_owned), passes: None, case }
    }

    /// Finds the pass, and leaves out the rest of the compiler if the pass fails alone.
    pub fn blamed(self, tester: &mut Tester) -> Fault {
        let narrower = match &self.compiler {
            Compiler::Own(_) => only_the_rewrite(tester, &self.compiler, &self.case.failure),
            Compiler::External(_) if self.case.failure.is_in_ldst() => None,
            Compiler::External(external) => {
                let (stage, case) = failing_stage(tester, external, &self.case);
                Fault::bisected(tester, &stage, case)
            }
        };
        narrower.unwrap_or(self)
    }

    fn bisected(tester: &mut Tester, compiler: &External, case: Case) -> Option<Fault> {
        let culprit = Journey::new(compiler, &case.program)?.blame(tester, &case.failure)?;
        let whole = || Fault::new(&Compiler::External(compiler.clone()), case.clone());
        let is_same_sort = |alone: &Fault| alone.case.failure.pair.is_some() == case.failure.pair.is_some();
        let alone = Fault::of_pass(tester, compiler, &culprit).filter(is_same_sort);
        Some(Fault { pass: Some(culprit.pass), ..alone.unwrap_or_else(whole) })
    }

    /// The failure of a pass alone, on what it was given.
    pub(super) fn of_pass(
        tester: &mut Tester,
        compiler: &External,
        Culprit { pass, input }: &Culprit,
    ) -> Option<Fault> {
        let program = input.as_ref()?;
        let mut attempt = |passes: String| {
            let compiler = Compiler::External(compiler.only(&passes)?);
            let case = Case { failure: tester.test(&compiler, program).ok()??, program: program.clone() };
            Some(Fault { compiler, pass: Some(pass.clone()), passes: Some(passes), case })
        };
        attempt(pass.clone()).or_else(|| passes::spellings(&compiler.pipeline()?, pass).into_iter().find_map(attempt))
    }

    /// Shrinks the input until `is_late`. Where other passes still run, the smaller input may have another culprit.
    pub fn reduced(self, tester: &mut Tester, is_late: &dyn Fn() -> bool) -> Fault {
        let mut watch = |_: Progress| if is_late() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let case = shrink(tester, &self.compiler, self.case, &mut watch);
        match (&self.compiler, &self.pass, &self.passes) {
            (Compiler::External(_), Some(_), None) if !is_late() => Fault { case, ..self }.blamed(tester),
            _ => Fault { case, ..self },
        }
    }

    /// Applies `narrow`, in which a hang is not waited for as long as usual. It must then hang for the whole time.
    pub fn impatiently(self, tester: &mut Tester, narrow: impl FnOnce(Fault, &mut Tester) -> Fault) -> Fault {
        let (Compiler::External(external), Symptom::Hang) = (&self.compiler, self.case.failure.symptom) else {
            return narrow(self, tester);
        };
        let usual = external.limits;
        let short = Limits { time: (usual.time / 10).max(SHORTEST_HANG).min(usual.time), ..usual };
        let narrowed = narrow(self.clone().with_limits(short), tester).with_limits(usual);
        match tester.test_for(&narrowed.compiler, &narrowed.case.program, &self.case.failure) {
            Some(failure) => Fault { case: Case { failure, ..narrowed.case }, ..narrowed },
            None => self,
        }
    }

    fn with_limits(mut self, limits: Limits) -> Fault {
        if let Compiler::External(external) = &mut self.compiler {
            external.limits = limits;
        }
        self
    }
}

/// The rewrite at fault as a compiler, on the function that it was given. That fails sooner, and shrinks further.
fn only_the_rewrite(tester: &mut Tester, optimizer: &Compiler, failure: &Failure) -> Option<Fault> {
    let rewrite = failure.rewrite?;
    let (alone, program) = (optimizer.with_passes(Some(rewrite)), failure.pair.as_ref()?[0].clone());
    let case = Case { failure: tester.test(&alone, &program).ok()??, program };
    Some(Fault { passes: Some(rewrite.to_owned()), ..Fault::new(&alone, case) })
}

/// The first command of a shell pipeline that fails on what it is given, or else all of it.
fn failing_stage(tester: &mut Tester, whole: &External, case: &Case) -> (External, Case) {
    let (stages, mut program) = (whole.stages(), case.program.clone());
    for stage in stages.iter().filter(|_| stages.len() > 1) {
        if let Ok(Some(failure)) = tester.test(&Compiler::External(stage.clone()), &program) {
            return (stage.clone(), Case { program, failure });
        }
        let module = stage.compile(&program.module.to_string()).ok().and_then(|output| output.into_module());
        let Some(next) = module.and_then(|module| Program::named(module, &program.name)) else { break };
        program = next;
    }
    (whole.clone(), case.clone())
}
