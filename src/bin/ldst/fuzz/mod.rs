//! `ldst fuzz`: makes a campaign of the flags, or of those and a stored state, and runs it with a live progress line.

mod session;
mod summary;

use crate::flags::{self, CompilerFlags, GateFlags, RuleFlags, Stop, TargetFlags};
use crate::input;
use crate::opt::Emit;
use crate::output::{self, Format, Status};
use indicatif::{ProgressBar, ProgressStyle};
use ldst::campaign::{Campaign, CorpusFile, Event, Shard, State, Summary};
use ldst::finding::store;
use ldst::parallel;
use ldst::programs::Dialect;
use miette::{IntoDiagnostic, Result, bail};
use session::Session;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

const USUAL_TIME: Duration = Duration::from_secs(60);

const EXAMPLES: &str = "Examples:
  ldst fuzz --inject forward-store/no-clobber-between --max-findings 1      find a planted bug
  ldst fuzz --with 'opt-22 -S -O2' --allow poison,undef,provenance --time 10m
  ldst fuzz --with 'llc-22 -O2' --target aarch64 --corpus tests/
  ldst fuzz --with 'opt-22 -S -O2' --seed 7 --shard 2/8 --known known.txt --resume";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// Stop after this long, such as 10s or 2h [default: 60s, unless --runs is given]
    #[arg(long, value_name = "TIME", value_parser = flags::duration)]
    time: Option<Duration>,
    /// Stop after this many programs, of all shards together
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Stop after this many findings
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    max_findings: u32,
    /// Decides every program [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = flags::jobs())]
    jobs: Option<usize>,
    /// The folder for findings
    #[arg(long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,
    /// About how many accesses to memory each program has [default: 2 to 8 in turn with --with, and else 2 to 16]
    #[arg(long, value_name = "N", value_parser = flags::size())]
    size: Option<usize>,
    /// Which programs to make [default: functions and mutants with --with, and else ir-only; both with a few loops]
    #[arg(long, value_parser = crate::generate::dialect())]
    dialect: Option<Dialect>,
    /// Also mutate the functions of the .ll files in this folder
    #[arg(long, value_name = "DIR")]
    corpus: Vec<PathBuf>,
    /// Do only this part of the campaign; give each part the same seed
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Go on with the latest campaign in the folder that these flags do not contradict, if there is one
    #[arg(long)]
    resume: bool,
    /// How far ldst's own compiler goes [default: asm with --target or a guard of a back end, and else ll]
    #[arg(long, value_enum, conflicts_with = "with")]
    emit: Option<Emit>,
    #[command(flatten)]
    gate: GateFlags,
    #[command(flatten)]
    compiler: CompilerFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    target: TargetFlags,
}

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    output::refuse_file(&flags.out)?;
    let resumed = if flags.resume { resumed(flags)? } else { None };
    let (mut campaign, gate, arguments) = match resumed {
        Some((merged, campaign, state)) => (campaign, merged.gate.gate()?, state.arguments),
        None => (campaign(flags)?, flags.gate.gate()?, crate::own_arguments()),
    };
    (campaign.known, campaign.out) = (gate.known.clone(), Some(flags.out.clone()));
    let session = Session::start(&mut campaign, flags.out.clone(), arguments, format)?;
    let summary = watch(&campaign, &session, flags, format)?;
    let mut state = session.state();
    state.progress.summary.elapsed = summary.elapsed;
    session.save(&mut state)?;
    summary::print(&campaign, &summary, format)?;
    let shortfall = gate.shortfall(&summary.tally).inspect(|shortfall| output::note(shortfall));
    Ok(Status::of_campaign(summary.findings, shortfall.is_some()))
}

fn watch(campaign: &Campaign, session: &Session, flags: &Flags, format: Format) -> Result<Summary> {
    // It draws only on a terminal.
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}").expect("the template is valid");
    let bar = ProgressBar::new_spinner().with_style(style);
    bar.enable_steady_tick(Duration::from_millis(100));
    let summary = campaign.run(|event| match event {
        Event::Found(finding) => {
            let _whole = session.state();
            bar.suspend(|| output::store_finding(&flags.out, finding, format)).map_err(Stop)
        }
        Event::Progress(progress) => {
            bar.set_message(summary::headline(&progress.summary));
            session.advance(progress).map_err(Stop)
        }
    });
    bar.finish_and_clear();
    summary.map_err(|Stop(report)| report)
}

/// The latest stored campaign that stays the same when today's flags are put after its own.
fn resumed(flags: &Flags) -> Result<Option<(Flags, Campaign, State)>> {
    let folder = Vec::from_iter(flags.out.exists().then(|| flags.out.clone()));
    for state in State::read_all(&folder).into_diagnostic()?.into_iter().rev() {
        let Some(merged) = crate::fuzz_flags(&[state.arguments.clone(), crate::own_arguments()].concat()) else {
            continue;
        };
        let is_same_part =
            merged.seed.is_none_or(|seed| seed == state.seed) && merged.shard.unwrap_or(Shard::WHOLE) == state.shard;
        let Some(campaign) = is_same_part.then(|| campaign(&merged).ok()).flatten() else { continue };
        if campaign.settings() == state.settings {
            return Ok(Some((merged, Campaign { seed: state.seed, start: state.progress.clone(), ..campaign }, state)));
        }
    }
    output::note(format_args!("note: {} has no such campaign, so this one is new", flags.out.display()));
    Ok(None)
}

/// A file that is not IR is left out with a note: a folder of a compiler's tests has some on purpose.
fn corpus(folders: &[PathBuf]) -> Result<Vec<CorpusFile>> {
    let read = |path: PathBuf| {
        let input =
            input::read(&path).inspect_err(|error| output::note(format_args!("note: left out: {error}"))).ok()?;
        CorpusFile::new(input.name, &input.module)
    };
    let paths = BTreeSet::from_iter(store::files(folders, "ll").into_diagnostic()?);
    let files: Vec<_> = paths.into_iter().filter_map(read).collect();
    if files.is_empty() && !folders.is_empty() {
        bail!("the corpus has no .ll file with a function of at most {} instructions", CorpusFile::MOST_INSTRUCTIONS);
    }
    Ok(files)
}

fn campaign(flags: &Flags) -> Result<Campaign> {
    let mut usual = Campaign::new(flags.compiler.compiler()?);
    if flags.emit == Some(Emit::Ll) && usual.emits_assembly {
        bail!("that guard is one of a back end, which --emit ll leaves out");
    }
    // With a guard of the IR off, only the edits that go past it are checked.
    let names_back_end =
        flags.target.target.is_some_and(ldst::optimizer::has_backend) && flags.compiler.inject.is_none();
    if flags.compiler.with.is_empty() && flags.emit.map_or(names_back_end, |emit| emit == Emit::Asm) {
        usual = usual.with_back_ends();
    }
    if let (Some(target), Some(injection)) = (flags.target.target, &flags.compiler.inject)
        && !usual.targets.contains(&target)
    {
        output::note(format_args!("note: turning off {injection} cannot cause a miscompile on {}", target.name));
    }
    let named = usual.compiler.target();
    Ok(Campaign {
        rules: flags.rules.applied_to(usual.rules.options)?,
        targets: flags.target.target.or(named).map_or(usual.targets, |target| vec![target]),
        sizes: flags.size.map_or(usual.sizes, |size| vec![size]),
        dialects: flags.dialect.map_or(usual.dialects, |dialect| vec![dialect]),
        corpus: corpus(&flags.corpus)?,
        shard: flags.shard.unwrap_or(Shard::WHOLE),
        processor: flags.target.processor(),
        seed: flags.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
        jobs: flags.jobs.unwrap_or_else(parallel::cores),
        time: flags.time.or(flags.runs.is_none().then_some(USUAL_TIME)),
        runs: flags.runs,
        max_findings: flags.max_findings as usize,
        ..usual
    })
}
