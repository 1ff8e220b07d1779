//! Makes programs, tests a compiler on them, and narrows each failure down to a finding.
//!
//! Programs are numbered, and the number decides the seed, the target and the size. They are worked on in rounds whose
//! results are taken in order, so a campaign that ends by count gives the same tally and findings on any number of
//! threads or shards, and however often it is resumed, as long as no check runs out of time.

mod state;
mod supply;
mod watchdog;
mod worker;

pub use state::{Progress, Shard, Stall, State, Summary};
pub use supply::CorpusFile;

use crate::finding::{Finding, Known};
use crate::programs::{Dialect, Processor, Recipe};
use crate::tester::{Error, Rules};
use crate::{Compiler, parallel};
use ldst_ir::Target;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use watchdog::Watchdog;
use worker::{Round, Worker};

/// Each size gets a similar share of the time. Large programs make rewrites meet; in small ones a wrong edit is refuted
/// within the budget of a check. Their number is prime, so that each target meets each size.
const OWN_SIZES: [usize; 13] = [2, 4, 2, 2, 8, 2, 4, 2, 2, Recipe::DEFAULT_SIZE, 2, 4, 2];

/// An outside compiler is checked from end to end, which on a large program is slow and often `unknown`.
const EXTERNAL_SIZES: [usize; 13] = [2, 4, 2, 2, 3, 2, 4, 2, 2, 8, 2, 3, 2];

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
    /// Every other round mutates the functions of one of these.
    pub corpus: Vec<CorpusFile>,
    /// Whether ldst's own compiler goes on to assembly.
    pub emits_assembly: bool,
    pub processor: Processor,
    pub seed: u64,
    pub shard: Shard,
    pub jobs: usize,
    pub time: Option<Duration>,
    /// Of all shards together.
    pub runs: Option<u64>,
    pub max_findings: usize,
    /// Failures with these signatures are only counted.
    pub known: Known,
    /// Where to go on from.
    pub start: Progress,
    /// The folder under which a failure is kept from when it is seen until its finding has been handed over.
    pub out: Option<PathBuf>,
    /// Called on a thread of its own if a check runs far past its timeout. Only a new process can end that check.
    pub on_stall: Option<Arc<dyn Fn(Stall) + Send + Sync>>,
}

/// What a campaign tells its caller, on the caller's thread.
pub enum Event<'a> {
    Found(&'a Finding),
    /// After the findings that it counts.
    Progress(&'a Progress),
}

impl Campaign {
    /// A campaign on one thread that ends at its first finding, on every target on which the compiler can fail.
    pub fn new(compiler: Compiler) -> Campaign {
        let injection = if let Compiler::Own(optimizer) = &compiler { optimizer.injection() } else { None };
        let mostly = |usual: &[Dialect]| {
            usual.iter().copied().cycle().take(TURNS_WITHOUT_LOOPS).chain([Dialect::Loops]).collect()
        };
        let dialects = match (&compiler, injection) {
            (Compiler::External(_), _) => mostly(&[vec![Dialect::Functions; 5], vec![Dialect::Mutants]].concat()),
            (_, Some(planted)) => vec![if planted.rewrite.needs_loop() { Dialect::Loops } else { Dialect::IrOnly }],
            (_, None) => mostly(&[Dialect::IrOnly]),
        };
        let sizes = if let Compiler::Own(_) = compiler { OWN_SIZES } else { EXTERNAL_SIZES };
        let campaign = Campaign {
            compiler,
            dialects,
            corpus: Vec::new(),
            emits_assembly: false,
            rules: Rules::for_campaign(),
            targets: injection.map_or_else(|| Target::ALL.to_vec(), |injection| injection.targets().collect()),
            sizes: sizes.to_vec(),
            processor: Processor::default(),
            seed: 0,
            shard: Shard::WHOLE,
            jobs: 1,
            time: None,
            runs: None,
            max_findings: 1,
            known: Known::default(),
            start: Progress::default(),
            out: None,
            on_stall: None,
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

    /// All that decides which programs are tested, and how, but for the seed and the shard.
    pub fn settings(&self) -> String {
        let Campaign { compiler, rules, targets, sizes, dialects, corpus, emits_assembly, processor, .. } = self;
        let targets = Vec::from_iter(targets.iter().map(|target| target.name));
        let parts = serde_json::json!({
            "compiler": compiler.name(),
            "targets": targets,
            "sizes": sizes,
            "dialects": BTreeSet::from_iter(dialects.iter().map(Dialect::to_string)),
            "corpus": Vec::from_iter(corpus.iter().map(|file| &file.name)),
            "assembly": emits_assembly,
            "processor": [&processor.cpu, &processor.features],
            "allowed": BTreeSet::from_iter(rules.allowed.iter().map(ToString::to_string)),
            "ignored": rules.options.ignore.bits(),
        });
        parts.to_string()
    }

    /// Ends early if `watch` fails, or if the compiler cannot be tested.
    pub fn run<E: From<Error>>(&self, mut watch: impl FnMut(Event) -> Result<(), E>) -> Result<Summary, E> {
        let (start, cancelled, mut progress) = (Instant::now(), AtomicBool::new(false), self.start.rewound());
        let (earlier, first_round) = (progress.summary.elapsed, progress.whole_rounds);
        let watchdog = Watchdog::start(self.rules.options.timeout, self.on_stall.clone());
        let new_worker = || {
            let mut worker = Worker::new(self, start, &cancelled, watchdog.pulse());
            move |task| worker.round(first_round + task)
        };
        let mut take = |mut round: Round| {
            if let Some(refusal) = round.refusal.take().filter(|_| progress.summary.tally.compiled() == 0) {
                return Err(refusal.into());
            }
            let room = self.max_findings.saturating_sub(progress.summary.findings);
            round.is_whole &= round.findings.len() <= room;
            round.findings.truncate(room);
            round.findings.iter().try_for_each(|finding| watch(Event::Found(finding)))?;
            progress.add(&round, earlier + start.elapsed());
            watch(Event::Progress(&progress)).map(|()| progress.summary.findings >= self.max_findings)
        };
        let ending = parallel::in_order(self.jobs, new_worker, |round| match take(round) {
            Ok(false) => ControlFlow::Continue(()),
            ending => {
                cancelled.store(true, Ordering::Relaxed);
                ControlFlow::Break(ending)
            }
        });
        ending.break_value().transpose()?;
        Ok(Summary { elapsed: earlier + start.elapsed(), ..progress.summary })
    }
}
