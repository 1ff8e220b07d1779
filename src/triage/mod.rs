//! From a large module and a whole pipeline to the wrong function, the first wrong pass and the smallest input.
//!
//! [`Triage`] finds the functions, a [`Fault`] narrows each failure down, and [`dossier`] writes it up for a bug
//! tracker.

mod bisect;
mod demo;
pub mod dossier;
mod fault;
mod lit;
mod passes;
mod survey;

pub use fault::Fault;

use crate::finding::{Finding, Origin};
use crate::reduce::Case;
use crate::tester::{Error, Outcome, Rules, Symptom, Tester};
use crate::{Compiler, parallel};
use ldst_ir::{Module, Name};
use ldst_validator::Subject;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};
use survey::Survey;

/// The timeouts of the first checks of each function. The second is tried if the first finds nothing serious.
const SHORT_CHECKS: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(1)];

/// How many faults of the last kinds are narrowed down. A large module has dozens, and nearly all are known.
const MOST_MINOR: usize = 3;

pub struct Triage {
    /// There must be one at least.
    pub compilers: Vec<Compiler>,
    pub rules: Rules,
    /// Whether ldst's own compiler goes on to assembly.
    pub checks_assembly: bool,
    /// Whether to narrow down every fault of the last kinds, and to check undecided functions pass by pass even when
    /// others are wrong.
    pub is_thorough: bool,
    pub max_findings: usize,
    /// For each finding.
    pub reduction_time: Duration,
    pub jobs: usize,
}

/// A fault that has been narrowed down, and what each compiler makes of it.
pub struct Diagnosis {
    pub finding: Finding,
    /// In the order of [`Triage::compilers`].
    pub compilers: Vec<(Compiler, Outcome<()>)>,
}

/// The functions that are not diagnosed, and not proved either.
#[derive(Debug, Default)]
pub struct Rest {
    pub undecided: Vec<Name>,
    /// Those that are refuted, but not narrowed down.
    pub wrong: Vec<Name>,
}

/// A fault, and the index of the compiler that it was seen in.
type Seen = (usize, Fault);

fn is_serious(fault: &Fault) -> bool {
    !matches!(fault.case.failure.symptom, Symptom::Miscompile(kind) if kind.is_last_resort())
}

impl Triage {
    fn tester(&self, rules: &Rules) -> Tester {
        let mut tester = Tester::new(rules);
        tester.checks_assembly = self.checks_assembly;
        tester
    }

    /// Diagnoses those of these functions that fail, the serious kinds and small functions first.
    /// `file` names the module.
    pub fn run<E: From<Error>>(
        &self,
        (file, module): (&str, &Module),
        names: &[Name],
        mut report: impl FnMut(Diagnosis) -> Result<(), E>,
    ) -> Result<Rest, E> {
        let (mut seen, undecided) = self.survey(module, names)?;
        seen.sort_by_key(|(_, fault)| (!is_serious(fault), fault.case.program.function().body().count()));
        let wanted =
            if self.is_thorough { seen.len() } else { seen.partition_point(|each| is_serious(&each.1)) + MOST_MINOR };
        let beyond = seen.split_off(wanted.min(self.max_findings).min(seen.len()));
        let new_worker = || {
            let (mut tester, seen) = (self.tester(&self.rules), &seen);
            move |index| Some(self.diagnose(&mut tester, file, seen.get(index as usize)?))
        };
        let consume = |diagnosis| report(diagnosis).map_or_else(ControlFlow::Break, ControlFlow::Continue);
        parallel::in_order(self.jobs.min(seen.len()), new_worker, consume).break_value().map_or(Ok(()), Err)?;
        Ok(Rest { undecided, wrong: beyond.into_iter().map(|(_, fault)| fault.case.program.name).collect() })
    }

    /// The faults, each function and symptom once, and the undecided functions.
    fn survey(&self, module: &Module, names: &[Name]) -> Result<(Vec<Seen>, Vec<Name>), Error> {
        let mut surveys = Vec::new();
        for (index, compiler) in self.compilers.iter().enumerate() {
            surveys.extend(self.start_stages(compiler, module, names)?.into_iter().map(|survey| (index, survey)));
        }
        let found = |surveys: &[(usize, Survey)], is_wanted: fn(&Fault) -> bool| {
            !self.is_thorough && surveys.iter().any(|(_, survey)| survey.faults.iter().any(is_wanted))
        };
        surveys.iter_mut().for_each(|(_, survey)| survey.check(SHORT_CHECKS[0]));
        if !found(&surveys, is_serious) {
            surveys.iter_mut().for_each(|(_, survey)| survey.check(SHORT_CHECKS[1]));
        }
        if !found(&surveys, |_| true) {
            surveys.iter_mut().for_each(|(_, survey)| survey.check_each_pass());
        }
        let (mut seen, mut undecided) = (Vec::<Seen>::new(), Vec::new());
        let key = |fault: &Fault| (fault.case.program.name.clone(), fault.case.failure.symptom);
        for (index, survey) in surveys {
            undecided.extend(survey.open);
            let earlier: Vec<_> = seen.iter().filter(|old| old.0 != index).map(|old| key(&old.1)).collect();
            seen.extend(survey.faults.into_iter().filter(|new| !earlier.contains(&key(new))).map(|new| (index, new)));
        }
        undecided.sort();
        undecided.dedup();
        Ok((seen, undecided))
    }

    /// A survey for each command of a shell pipeline if each reads and prints text, and else one for all of it.
    fn start_stages(&self, compiler: &Compiler, module: &Module, names: &[Name]) -> Result<Vec<Survey<'_>>, Error> {
        let whole = || Survey::new(self, compiler.clone(), module.clone(), names.to_vec()).map(|survey| vec![survey]);
        let Compiler::External(external) = compiler else { return whole() };
        let (stages, mut surveys) = (external.stages(), Vec::<Survey>::new());
        if stages.len() == 1 {
            return whole();
        }
        for stage in stages {
            let Some(input) = surveys.last().map_or(Some(module), Survey::output).cloned() else { break };
            let names = names.iter().filter(|name| Subject::named(&input, name).is_some()).cloned().collect();
            let Ok(survey) = Survey::new(self, Compiler::External(stage), input, names) else { return whole() };
            surveys.push(survey);
        }
        Ok(surveys)
    }

    fn diagnose(&self, tester: &mut Tester, file: &str, (index, whole): &Seen) -> Diagnosis {
        let deadline = Instant::now() + self.reduction_time;
        let is_late = || Instant::now() > deadline;
        let fault = whole.clone().impatiently(tester, |whole, tester| narrowed(tester, whole, &is_late));
        let outcome = |(other, compiler): (usize, &Compiler)| match other == *index {
            true => (compiler.clone(), Outcome::Fails(())),
            false => (compiler.clone(), has_fault(tester, compiler, &fault, whole)),
        };
        let compilers = self.compilers.iter().enumerate().map(outcome).collect();
        let name = &whole.case.program.name;
        let origin = Origin { label: name.to_string(), text: format!("@{name} in {file}"), compiler: &whole.compiler };
        Diagnosis { finding: Finding::new(tester, fault, &origin), compilers }
    }
}

/// The smallest input for the wrong pass. One that the whole pipeline gets wrong too makes the better report.
fn narrowed(tester: &mut Tester, whole: Fault, is_late: &dyn Fn() -> bool) -> Fault {
    let blamed = if whole.passes.is_some() { whole.clone() } else { whole.clone().blamed(tester) };
    let alone = blamed.reduced(tester, is_late);
    if alone.passes.is_none() || tester.test_for(&whole.compiler, &alone.case.program, &whole.case.failure).is_some() {
        return alone;
    }
    let program = whole.reduced(tester, is_late).case.program;
    match tester.test_for(&alone.compiler, &program, &alone.case.failure) {
        Some(failure) => Fault { case: Case { program, failure }, ..alone },
        None => alone,
    }
}

/// Whether another compiler fails in the same way: on the reduced input or, if it cannot read that, on the first.
fn has_fault(tester: &mut Tester, compiler: &Compiler, fault: &Fault, whole: &Fault) -> Outcome<()> {
    let mut attempt = |fault: &Fault| {
        let (compiler, case) = (compiler.with_passes(fault.passes.as_deref()), &fault.case);
        match tester.outcome(|tester| tester.test(&compiler, &case.program)) {
            Outcome::Fails(failure) if failure.symptom != case.failure.symptom => Outcome::Undecided,
            outcome => outcome.map(drop),
        }
    };
    match attempt(fault) {
        Outcome::Undecided => attempt(whole),
        outcome => outcome,
    }
}
