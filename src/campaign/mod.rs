//! Generates programs, tests a compiler on them, and reduces each failure to a finding.
//!
//! Programs are numbered, and the number decides the seed, the target and the size. They are worked on in rounds whose
//! results are taken in order, so a campaign that ends by count gives the same tally and findings on any number of
//! threads, as long as no check runs out of time.

mod worker;

use crate::finding::Finding;
use crate::programs::{Dialect, Processor, Recipe};
use crate::tester::{Error, Rules, Tally};
use crate::{Compiler, parallel};
use ldst_ir::Target;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use worker::Worker;

/// Each size gets a similar share of the time. Large programs make rewrites meet; in small ones a wrong edit is refuted
/// within the budget of a check. Their number is prime, so that each target meets each size.
const OWN_SIZES: [usize; 13] = [2, 4, 2, 2, 8, 2, 4, 2, 2, Recipe::DEFAULT_SIZE, 2, 4, 2];

/// For each turn through the targets with loops, which take far longer to check.
const TURNS_WITHOUT_LOOPS: usize = 99;

#[derive(Clone)]
pub struct Campaign {
    pub compiler: Compiler,
    pub rules: Rules,
    /// Each round takes the next of these. There must be one at least.
    pub targets: Vec<&'static Target>,
    /// Each round takes the next of these too. There must be one at least.
    pub sizes: Vec<usize>,
    /// Each turn through the targets takes the next of these. There must be one at least.
    pub dialects: Vec<Dialect>,
    /// Whether ldst's own compiler goes on to assembly.
    pub emits_assembly: bool,
    pub processor: Processor,
    pub seed: u64,
    pub jobs: usize,
    pub time: Option<Duration>,
    pub runs: Option<u64>,
    pub max_findings: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub tally: Tally,
    pub findings: usize,
    pub elapsed: Duration,
}

/// What a campaign tells its caller, on the caller's thread.
pub enum Event<'a> {
    Found(&'a Finding),
    Progress(&'a Summary),
}

impl Campaign {
    /// A campaign on one thread that ends at its first finding, on every target on which the compiler can fail.
    pub fn new(compiler: Compiler) -> Campaign {
        let (rules, sizes, injection) = match &compiler {
            Compiler::Own(optimizer) => (Rules::for_own_campaign(), OWN_SIZES.to_vec(), optimizer.injection()),
            Compiler::External(_) => (Rules::for_campaign(), vec![Recipe::DEFAULT_SIZE], None),
        };
        let dialects = match (&compiler, injection) {
            (Compiler::External(_), _) => vec![Dialect::Functions],
            (_, Some(planted)) => vec![if planted.rewrite.needs_loop() { Dialect::Loops } else { Dialect::IrOnly }],
            (_, None) => [vec![Dialect::IrOnly; TURNS_WITHOUT_LOOPS], vec![Dialect::Loops]].concat(),
        };
        let campaign = Campaign {
            compiler,
            dialects,
            emits_assembly: false,
            rules,
            targets: injection.map_or_else(|| Target::ALL.to_vec(), |injection| injection.targets().collect()),
            sizes,
            processor: Processor::default(),
            seed: 0,
            jobs: 1,
            time: None,
            runs: None,
            max_findings: 1,
        };
        if campaign.compiler.is_planted_in_back_end() { campaign.with_back_ends() } else { campaign }
    }

    /// The same, on programs that the back ends compile, and with their assembly checked.
    pub fn with_back_ends(self) -> Campaign {
        Campaign {
            dialects: vec![Dialect::Functions, Dialect::Shaders, Dialect::Functions],
            emits_assembly: true,
            ..self
        }
    }

    /// The targets whose back ends run.
    pub fn back_ends(&self) -> &[&'static Target] {
        if self.emits_assembly { &self.targets } else { &[] }
    }

    /// Ends early if `watch` fails, or if the compiler cannot be tested.
    pub fn run<E: From<Error>>(&self, mut watch: impl FnMut(Event) -> Result<(), E>) -> Result<Summary, E> {
        let (start, cancelled, mut summary) = (Instant::now(), AtomicBool::new(false), Summary::default());
        let new_worker = || {
            let mut worker = Worker::new(self, start, &cancelled);
            move |round| worker.round(round)
        };
        let mut take = |round: Result<worker::Round, Error>| {
            let round = round?;
            summary.tally.add(round.tally);
            for finding in round.findings.iter().take(self.max_findings - summary.findings) {
                summary.findings += 1;
                watch(Event::Found(finding))?;
            }
            summary.elapsed = start.elapsed();
            watch(Event::Progress(&summary)).map(|()| summary.findings == self.max_findings)
        };
        let ending = parallel::in_order(self.jobs, new_worker, |round| match take(round) {
            Ok(false) => ControlFlow::Continue(()),
            ending => {
                cancelled.store(true, Ordering::Relaxed);
                ControlFlow::Break(ending)
            }
        });
        ending.break_value().transpose()?;
        Ok(Summary { elapsed: start.elapsed(), ..summary })
    }
}
