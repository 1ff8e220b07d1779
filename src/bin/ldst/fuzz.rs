//! `ldst fuzz`: runs a campaign with a live progress line, writes its findings, and sums it up.

use crate::flags::{self, CompilerFlags, RuleFlags, TargetFlags};
use crate::opt::Emit;
use crate::output::{self, Format, Status, count};
use indicatif::{ProgressBar, ProgressStyle};
use ldst::campaign::{Campaign, Event, Summary};
use ldst::finding::Finding;
use ldst::programs::Dialect;
use ldst::tester::{self, Tally};
use ldst::{Compiler, parallel};
use miette::{Result, bail};
use serde_json::json;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

const USUAL_TIME: Duration = Duration::from_secs(60);

/// The text names this many of the rewrites and guards that were not reached. JSON names all.
const NAMES_SHOWN: usize = 8;

#[derive(clap::Args)]
pub struct Flags {
    /// Stop after this long, such as 10s or 2h [default: 60s, unless --runs is given]
    #[arg(long, value_name = "TIME", value_parser = flags::duration)]
    time: Option<Duration>,
    /// Stop after this many programs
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
    /// About how many accesses to memory each program has [default: 16 with --with, and else 2 to 16 in turn]
    #[arg(long, value_name = "N", value_parser = flags::size())]
    size: Option<usize>,
    /// Which programs to make [default: ir-only and a few loops without a back end; functions and shaders with ldst's;
    /// else functions]
    #[arg(long, value_parser = crate::generate::dialect())]
    dialect: Option<Dialect>,
    /// How far ldst's own compiler goes [default: asm with --target or a guard of a back end, and else ll]
    #[arg(long, value_enum, conflicts_with = "with")]
    emit: Option<Emit>,
    #[command(flatten)]
    compiler: CompilerFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    target: TargetFlags,
}

/// Why a campaign ended early.
struct Stop(miette::Report);

impl From<tester::Error> for Stop {
    fn from(error: tester::Error) -> Stop {
        Stop(flags::unusable(error))
    }
}

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    let campaign = campaign(flags)?;
    if flags.out.exists() && !flags.out.is_dir() {
        bail!("{} is not a folder", flags.out.display());
    }
    // It draws only on a terminal.
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}").expect("the template is valid");
    let progress = ProgressBar::new_spinner().with_style(style);
    progress.enable_steady_tick(Duration::from_millis(100));
    let summary = campaign.run(|event| match event {
        Event::Found(finding) => progress.suspend(|| save(flags, format, finding)).map_err(Stop),
        Event::Progress(summary) if !progress.is_hidden() => {
            progress.set_message(headline(summary));
            Ok(())
        }
        Event::Progress(_) => Ok(()),
    });
    progress.finish_and_clear();
    let summary = summary.map_err(|Stop(report)| report)?;
    if format == Format::Json { as_json(&campaign, &summary) } else { as_text(&campaign, &summary) }?;
    Ok(if summary.findings > 0 { Status::Failed } else { Status::Success })
}

fn campaign(flags: &Flags) -> Result<Campaign> {
    let mut usual = Campaign::new(flags.compiler.compiler()?);
    if flags.emit == Some(Emit::Ll) && usual.emits_assembly {
        bail!("that guard is one of a back end, which --emit ll leaves out");
    }
    // With a guard of the IR off, only the edits that go past it are checked.
    let names_back_end =
        flags.target.target.is_some_and(ldst::optimizer::has_backend) && flags.compiler.inject.is_none();
    if flags.compiler.with.is_none() && flags.emit.map_or(names_back_end, |emit| emit == Emit::Asm) {
        usual = usual.with_back_ends();
    }
    if let (Some(target), Some(injection)) = (flags.target.target, &flags.compiler.inject)
        && !usual.targets.contains(&target)
    {
        output::note(format_args!("note: turning off {injection} cannot cause a miscompile on {}", target.name));
    }
    let named = if let Compiler::External(external) = &usual.compiler { external.target() } else { None };
    Ok(Campaign {
        rules: flags.rules.applied_to(usual.rules.options)?,
        targets: flags.target.target.or(named).map_or(usual.targets, |target| vec![target]),
        sizes: flags.size.map_or(usual.sizes, |size| vec![size]),
        dialects: flags.dialect.map_or(usual.dialects, |dialect| vec![dialect]),
        emits_assembly: usual.emits_assembly,
        processor: flags.target.processor(),
        seed: flags.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
        jobs: flags.jobs.unwrap_or_else(parallel::cores),
        time: flags.time.or(flags.runs.is_none().then_some(USUAL_TIME)),
        runs: flags.runs,
        max_findings: flags.max_findings as usize,
        compiler: usual.compiler,
    })
}

fn save(flags: &Flags, format: Format, finding: &Finding) -> Result<()> {
    let (path, failure) = (flags.out.join(&finding.name), &finding.case.failure);
    output::create_folder(&flags.out)?;
    output::write_file(&path, &finding.text)?;
    match format {
        Format::Text => output::line(format_args!(
            "{} ({})\n  {failure}",
            path.display(),
            count(finding.instructions, "instruction")
        )),
        Format::Json => output::json(&json!({
            "reduced": path.to_string_lossy(),
            "kind": failure.symptom.to_string(),
            "pass": failure.rewrite,
            "reason": failure.reason,
            "instructions": finding.instructions,
        })),
    }
}

fn headline(Summary { tally, findings, elapsed }: &Summary) -> String {
    let rate = tally.programs as f64 / elapsed.as_secs_f64();
    let (programs, checks) = (count(tally.programs, "program"), count(tally.checks(), "check"));
    format!("{programs} ({rate:.0} a second), {checks}, {}", count(findings, "finding"))
}

fn listed(items: impl Iterator<Item = impl ToString>) -> String {
    let mut items: Vec<_> = items.map(|item| item.to_string()).collect();
    if items.len() > NAMES_SHOWN {
        let rest = items.drain(NAMES_SHOWN..).count();
        items.push(format!("and {rest} more"));
    }
    items.join(", ")
}

fn as_text(campaign: &Campaign, summary: &Summary) -> Result<()> {
    let tally = &summary.tally;
    let mut rows = vec![
        ("verdicts", listed(tally.verdicts.iter().rev().map(|(verdict, count)| format!("{count} {verdict}")))),
        ("allowed", listed(tally.allowed.iter().map(|(kind, count)| format!("{count} {kind}")))),
        ("without Z3", format!("{:.1}% of the checks were proved", 100.0 * tally.share_without_solver())),
        ("not compiled", listed((tally.refused_programs > 0).then(|| count(tally.refused_programs, "program")).iter())),
    ];
    if matches!(campaign.compiler, Compiler::Own(_)) {
        let (edits, refusals) =
            (count(tally.rewrites(), "edit"), count(tally.refusals.values().sum::<u64>(), "refusal"));
        rows.extend([
            ("rewrites", format!("{edits} by {}", count(tally.fired.len(), "rewrite"))),
            ("never fired", listed(tally.never_fired(campaign.back_ends()))),
            ("guards", format!("{refusals} by {}", count(tally.refusals.len(), "guard"))),
            ("never refused", listed(tally.never_refused(campaign.back_ends()))),
        ]);
    }
    output::line(format_args!(
        "seed {}, {:.1} s: {}",
        campaign.seed,
        summary.elapsed.as_secs_f64(),
        headline(summary)
    ))?;
    rows.iter()
        .filter(|row| !row.1.is_empty())
        .try_for_each(|(key, text)| output::line(format_args!("  {key:15}{text}")))
}

fn as_json(campaign: &Campaign, Summary { tally, findings, elapsed }: &Summary) -> Result<()> {
    let allowed: BTreeMap<_, _> = tally.allowed.iter().map(|(kind, count)| (kind.to_string(), count)).collect();
    let mut verdicts = BTreeMap::from(["valid", "invalid", "bounded", "unknown", "unsupported"].map(|name| (name, 0)));
    verdicts.extend(&tally.verdicts);
    let mut summary = json!({
        "seed": campaign.seed,
        "programs": tally.programs,
        "rewrites": tally.rewrites(),
        "verdicts": verdicts,
        "findings": findings,
        "seconds": elapsed.as_secs_f64(),
        "allowed": allowed,
        "proved_without_solver": tally.proved_without_solver,
        "not_compiled": tally.refused_programs,
    });
    if matches!(campaign.compiler, Compiler::Own(_)) {
        summary["coverage"] = coverage(campaign, tally);
    }
    output::json(&summary)
}

fn coverage(campaign: &Campaign, tally: &Tally) -> serde_json::Value {
    let refusals = tally.refusals.iter().map(|((rewrite, guard), count)| (format!("{rewrite}/{guard}"), count));
    json!({
        "fired": tally.fired,
        "refused": refusals.collect::<BTreeMap<_, _>>(),
        "never_fired": tally.never_fired(campaign.back_ends()).collect::<Vec<_>>(),
        "never_refused": tally.never_refused(campaign.back_ends()).map(|each| each.to_string()).collect::<Vec<_>>(),
    })
}
