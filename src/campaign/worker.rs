//! One thread's part of a campaign. What a round gives depends only on its number, unless time runs out.

use super::Campaign;
use crate::compiler::{Compiler, External, Trouble};
use crate::finding::Finding;
use crate::programs::{Program, Recipe, batch_name};
use crate::reduce::{Case, reduce};
use crate::tester::{self, Compiled, Error, Failure, Tally, Tester};
use ldst_optimizer::{Optimizer, Options};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const OWN_ROUND: u64 = 8;

/// Enough programs in one module that the compiler's start-up does not set the pace.
const EXTERNAL_ROUND: u64 = 64;

/// How long after the campaign's end a reduction may go on.
const REDUCTION_GRACE: Duration = Duration::from_secs(20);

pub(super) struct Round {
    pub tally: Tally,
    pub findings: Vec<Finding>,
}

pub(super) struct Worker<'a> {
    campaign: &'a Campaign,
    start: Instant,
    cancelled: &'a AtomicBool,
    tester: Tester,
    findings: Vec<Finding>,
}

impl<'a> Worker<'a> {
    pub fn new(campaign: &'a Campaign, start: Instant, cancelled: &'a AtomicBool) -> Worker<'a> {
        let mut tester = Tester::new(&campaign.rules);
        tester.counts_refusals = true;
        tester.checks_only_planted = matches!(&campaign.compiler, Compiler::Own(own) if own.injection().is_some());
        tester.checks_assembly = campaign.emits_assembly;
        tester.deadline = campaign.time.map(|time| start + time);
        Worker { campaign, start, cancelled, tester, findings: Vec::new() }
    }

    /// Whether the campaign has been over for `grace`, by now.
    fn is_over(&self, grace: Duration) -> impl Fn() -> bool + use<'a> {
        let (start, time, cancelled) = (self.start, self.campaign.time, self.cancelled);
        move || {
            cancelled.load(Ordering::Relaxed) || time.is_some_and(|time| start.elapsed().saturating_sub(grace) > time)
        }
    }

    fn has_enough(&self) -> bool {
        self.findings.len() >= self.campaign.max_findings || self.is_over(Duration::ZERO)()
    }

    /// `None` once the campaign is over.
    pub fn round(&mut self, number: u64) -> Option<Result<Round, Error>> {
        let Campaign { compiler, targets, sizes, dialects, processor, seed, runs, .. } = self.campaign;
        let length = if matches!(compiler, Compiler::Own(_)) { OWN_ROUND } else { EXTERNAL_ROUND };
        let programs = number * length..runs.unwrap_or(u64::MAX).min((number + 1) * length);
        if programs.is_empty() || self.has_enough() {
            return None;
        }
        // Campaigns with neighbouring seeds have no program in common.
        let seeds: Vec<u64> = programs.map(|program| seed.rotate_left(32).wrapping_add(program)).collect();
        let target = targets[(number % targets.len() as u64) as usize];
        let size = sizes[(number % sizes.len() as u64) as usize];
        let dialect = dialects[(number / targets.len() as u64 % dialects.len() as u64) as usize];
        let recipe = Recipe { target, size, dialect, processor: processor.clone() };
        let result = match compiler {
            Compiler::Own(_) => self.test_each(&recipe, &seeds),
            Compiler::External(external) => self.test_together(external, &recipe, &seeds),
        };
        let (tally, findings) = (std::mem::take(&mut self.tester.tally), std::mem::take(&mut self.findings));
        Some(result.map(|()| Round { tally, findings }))
    }

    /// A compiler may refuse some programs, such as those that are too new for it, but not all.
    fn test_each(&mut self, recipe: &Recipe, seeds: &[u64]) -> Result<(), Error> {
        for &seed in seeds {
            if self.has_enough() {
                break;
            }
            let program = recipe.program(seed);
            match self.tester.test(&self.campaign.compiler, &program) {
                Ok(None) => {}
                Ok(Some(failure)) => self.report(recipe, seed, Case { program, failure }),
                Err(Error::Compiler(Trouble::Refused(_)))
                    if self.tester.tally.refused_programs + 1 < seeds.len() as u64 =>
                {
                    self.tester.tally.refused_programs += 1;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn test_together(&mut self, external: &External, recipe: &Recipe, seeds: &[u64]) -> Result<(), Error> {
        let mut batch = recipe.batch(seeds.iter().copied());
        let output = match tester::compile(external, &mut batch) {
            Ok(Compiled::Done(output)) => output,
            Ok(Compiled::Failed(failure)) => return self.blame(recipe, seeds, failure),
            Err(Error::Compiler(Trouble::Refused(_))) => return self.test_each(recipe, seeds),
            Err(error) => return Err(error),
        };
        for &seed in seeds {
            if self.has_enough() {
                break;
            }
            self.tester.tally.programs += 1;
            if let Some(failure) = self.tester.compare(&batch, &output, &batch_name(seed)) {
                self.report(recipe, seed, Case { program: recipe.program(seed), failure });
            }
        }
        Ok(())
    }

    /// Finds the programs that made the compiler fail on a batch. If none does alone, the batch is the finding.
    fn blame(&mut self, recipe: &Recipe, seeds: &[u64], failure: Failure) -> Result<(), Error> {
        self.test_each(recipe, seeds)?;
        if !self.findings.iter().any(|finding| finding.case.failure.is_like(&failure))
            && self.findings.len() < self.campaign.max_findings
        {
            let case = self.shrink(Case { program: Program::new(recipe.batch(seeds.iter().copied())), failure });
            let origin = format!("{} --count {}", recipe.command(seeds[0]), seeds.len());
            self.findings.push(Finding::new(&mut self.tester, &self.campaign.compiler, case, seeds[0], &origin));
        }
        Ok(())
    }

    /// The checks made on the way are not counted.
    fn report(&mut self, recipe: &Recipe, seed: u64, case: Case) {
        let (tally, deadline) = (std::mem::take(&mut self.tester.tally), self.tester.deadline.take());
        let case = self.shrink(case);
        self.findings.push(Finding::new(&mut self.tester, &self.campaign.compiler, case, seed, &recipe.command(seed)));
        (self.tester.tally, self.tester.deadline) = (tally, deadline);
    }

    /// A failure that does not happen again stays as it is.
    fn shrink(&mut self, case: Case) -> Case {
        let is_over = self.is_over(REDUCTION_GRACE);
        let mut watch = |_: crate::reduce::Progress| match is_over() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let whole = (self.campaign.compiler.clone(), case.program.clone());
        let mut attempts = only_the_faulty_rewrite(&self.campaign.compiler, &case.failure).into_iter().chain([whole]);
        let reduced = attempts
            .find_map(|(compiler, program)| reduce(&mut self.tester, &compiler, program, &mut watch).ok().flatten());
        reduced.unwrap_or(case)
    }
}

/// The rewrite at fault as a compiler, and the function that it was given. That fails sooner, and shrinks further.
fn only_the_faulty_rewrite(compiler: &Compiler, failure: &Failure) -> Option<(Compiler, Program)> {
    let Compiler::Own(optimizer) = compiler else { return None };
    let rewrite = failure.rewrite?;
    let inject = optimizer.injection().filter(|off| off.rewrite.name == rewrite).map(|off| off.to_string());
    let alone = Optimizer::new(Options { passes: vec![rewrite.to_owned()], inject }).ok()?;
    Some((Compiler::Own(alone), failure.pair.as_ref()?[0].clone()))
}
