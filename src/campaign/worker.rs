//! One thread's part of a campaign. What a round gives depends only on its number, unless time runs out.

use super::supply::Supply;
use super::watchdog::Pulse;
use super::{Campaign, Stall};
use crate::compiler::{Compiler, External};
use crate::finding::store::Pending;
use crate::finding::{Finding, Origin, Signature};
use crate::programs::{Program, batch, batch_name};
use crate::reduce::Case;
use crate::tester::{self, Compiled, Error, Failure, Tally, Tester};
use crate::triage::Fault;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const OWN_ROUND: u64 = 8;

/// Enough programs in one module that the compiler's start-up does not set the pace.
const EXTERNAL_ROUND: u64 = 64;

/// Into how many parts a batch is split if the compiler does not get through it.
const PARTS: usize = 8;

/// How long after the campaign's end a reduction may go on.
const REDUCTION_GRACE: Duration = Duration::from_secs(20);

/// For one failure, so that a slow one cannot take the campaign's whole time.
const LONGEST_REDUCTION: Duration = Duration::from_secs(120);

#[derive(Default)]
pub(super) struct Round {
    /// Among the shard's rounds.
    pub nth: u64,
    /// Whether each of its programs was tested, and each failure reduced.
    pub is_whole: bool,
    pub tally: Tally,
    pub findings: Vec<Finding>,
    /// Why the compiler took none of the round's generated programs.
    pub refusal: Option<Error>,
    failures: usize,
    pending: Vec<Pending>,
}

/// A program and its seed.
type Numbered = (u64, Program);

pub(super) struct Worker<'a> {
    campaign: &'a Campaign,
    start: Instant,
    cancelled: &'a AtomicBool,
    pulse: Arc<Pulse>,
    tester: Tester,
    /// For narrowing failures down. Its checks are not counted.
    examiner: Tester,
    round: Round,
}

impl<'a> Worker<'a> {
    pub fn new(campaign: &'a Campaign, start: Instant, cancelled: &'a AtomicBool, pulse: Arc<Pulse>) -> Worker<'a> {
        let prepared = |mut tester: Tester| {
            tester.checks_only_planted = matches!(&campaign.compiler, Compiler::Own(own) if own.injection().is_some());
            tester.checks_assembly = campaign.emits_assembly;
            tester.timed_by(&pulse.stopwatch)
        };
        let [mut tester, examiner] = [(); 2].map(|()| prepared(Tester::new(&campaign.rules)));
        tester.counts_refusals = true;
        tester.deadline = campaign.time.map(|time| start + time);
        Worker { campaign, start, cancelled, pulse, tester, examiner, round: Round::default() }
    }

    /// Whether the campaign has been over for `grace`, by now.
    fn is_over(&self, grace: Duration) -> impl Fn() -> bool + use<'a> {
        let (start, time, cancelled) = (self.start, self.campaign.time, self.cancelled);
        move || {
            cancelled.load(Ordering::Relaxed) || time.is_some_and(|time| start.elapsed().saturating_sub(grace) > time)
        }
    }

    fn has_enough(&self) -> bool {
        self.round.findings.len() >= self.campaign.max_findings || self.is_over(Duration::ZERO)()
    }

    /// `None` once the campaign is over.
    pub fn round(&mut self, nth: u64) -> Option<Round> {
        let Campaign { compiler, seed, shard, runs, .. } = self.campaign;
        let (number, length) =
            (shard.round(nth), if let Compiler::Own(_) = compiler { OWN_ROUND } else { EXTERNAL_ROUND });
        let numbers = number * length..runs.unwrap_or(u64::MAX).min((number + 1) * length);
        if numbers.is_empty() || self.has_enough() {
            return None;
        }
        let supply = Supply::of_round(self.campaign, number);
        // Campaigns with neighbouring seeds have no program in common.
        let seeds = numbers.map(|program| seed.rotate_left(32).wrapping_add(program));
        let programs: Vec<Numbered> = seeds.map(|seed| (seed, supply.program(seed))).collect();
        match compiler {
            Compiler::Own(_) => programs.iter().for_each(|program| self.test_alone(&supply, program)),
            Compiler::External(external) => self.test_together(external, &supply, &programs),
        }
        let (is_whole, tally) =
            (programs.len() as u64 == length && !self.has_enough(), std::mem::take(&mut self.tester.tally));
        let mut round = Round { nth, is_whole, tally, ..std::mem::take(&mut self.round) };
        round.refusal.take_if(|_| round.tally.compiled() > 0 || matches!(supply, Supply::Mutated(_)));
        Some(round)
    }

    /// Whether to check the program. One that has stalled before is counted instead.
    fn begin(&mut self, seed: u64) -> bool {
        if self.has_enough() {
            return false;
        }
        self.pulse.begin(Stall::Check(seed));
        let has_stalled = self.campaign.start.stalls.contains(&Stall::Check(seed));
        if has_stalled {
            self.tester.tally.record_stall();
        }
        !has_stalled
    }

    fn test_alone(&mut self, supply: &Supply, (seed, program): &Numbered) {
        let compiler = &self.campaign.compiler;
        let test = |tester: &mut Tester| tester.test(compiler, program);
        match self.begin(*seed).then(|| supply.check(&mut self.tester, program, test)) {
            None | Some(Ok(None)) => {}
            Some(Ok(Some(failure))) => self.report(*seed, supply.command(*seed), program.clone(), failure),
            Some(Err(error)) => {
                self.tester.tally.refused_programs += 1;
                self.round.refusal = Some(error);
            }
        }
    }

    fn test_together(&mut self, external: &External, supply: &Supply, programs: &[Numbered]) {
        match programs {
            _ if self.has_enough() => return,
            [program] => return self.test_alone(supply, program),
            _ => {}
        }
        let mut module = batch(programs.iter().map(|(seed, program)| (batch_name(*seed), program)));
        let (compiled, failures) = (tester::compile(external, &mut module), self.round.failures);
        if let Ok(Compiled::Done(product)) = compiled {
            for (seed, program) in programs {
                if !self.begin(*seed) {
                    continue;
                }
                self.tester.tally.programs += 1;
                let compare = |tester: &mut Tester| tester.compare(&module, &product, &batch_name(*seed));
                if let Some(failure) = supply.check(&mut self.tester, program, compare) {
                    self.report(*seed, supply.command(*seed), program.clone(), failure);
                }
            }
            return;
        }
        programs.chunks(programs.len().div_ceil(PARTS)).for_each(|part| self.test_together(external, supply, part));
        // If no part fails alone, the batch is the finding.
        if let (Ok(Compiled::Failed(failure)), true) = (compiled, self.round.failures == failures && !self.has_enough())
        {
            let (seed, count) = (programs[0].0, programs.len());
            self.report(seed, format!("{} --count {count}", supply.command(seed)), Program::new(module), failure);
        }
    }

    fn report(&mut self, seed: u64, command: String, program: Program, failure: Failure) {
        let Campaign { compiler, out, start, .. } = self.campaign;
        let (fault, origin) = (
            Fault::new(compiler, Case { program, failure }),
            Origin { label: seed.to_string(), text: command, compiler },
        );
        self.round.failures += 1;
        if self.is_known(&Signature::so_far(&fault)) {
            return;
        }
        let as_seen = Finding::unexplained(&self.examiner, fault.clone(), &origin);
        // If the disk is full, that is reported when the finding is saved.
        self.round.pending.extend(out.as_ref().and_then(|out| Pending::new(out, &as_seen).ok()));
        if start.stalls.contains(&Stall::Reduction(seed)) {
            return self.round.findings.push(as_seen);
        }
        self.pulse.begin(Stall::Reduction(seed));
        let (fault, is_cut_short) = self.narrowed(fault);
        if !self.is_known(&if is_cut_short { Signature::so_far(&fault) } else { Signature::of(&fault) }) {
            self.round.findings.push(Finding::new(&mut self.examiner, fault, &origin));
        }
    }

    /// Also says whether the reduction was left out, since any shape is known for that pass.
    fn narrowed(&mut self, fault: Fault) -> (Fault, bool) {
        let (is_over, deadline) = (self.is_over(REDUCTION_GRACE), Instant::now() + LONGEST_REDUCTION);
        let is_known = |fault: &Fault| self.campaign.known.covers(&Signature::so_far(fault).to_string());
        let fault = fault.impatiently(&mut self.examiner, |fault, tester| match fault.blamed(tester) {
            fault if is_known(&fault) => fault,
            fault => fault.reduced(tester, &|| is_over() || Instant::now() > deadline),
        });
        let is_cut_short = is_known(&fault);
        (fault, is_cut_short)
    }

    /// Counts it if so.
    fn is_known(&mut self, signature: &Signature) -> bool {
        let signature = signature.to_string();
        let is_known = self.campaign.known.covers(&signature);
        if is_known {
            *self.tester.tally.known.entry(signature.into()).or_default() += 1;
        }
        is_known
    }
}
