//! The groups of flags that several subcommands share.

use crate::output;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ldst::Compiler;
use ldst::compiler::{External, Limits, Trouble};
use ldst::finding::Known;
use ldst::ir::Target;
use ldst::optimizer::{self, Optimizer};
use ldst::programs::Processor;
use ldst::report::Gate;
use ldst::tester::{self, Rules};
use ldst::validator::{Ignored, Kind, Options};
use miette::{IntoDiagnostic, Report, Result, miette};
use std::path::PathBuf;
use std::time::Duration;
use strum::VariantArray;

const LONGEST_DURATION: Duration = Duration::from_secs(365 * 24 * 60 * 60);

#[derive(clap::Args)]
#[command(next_help_heading = "Checking")]
pub struct RuleFlags {
    /// The time for each function, such as 500ms [default: 10s; 1s in a campaign]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
    /// How many iterations of each loop to look at
    #[arg(long, value_name = "N")]
    unroll: Option<u32>,
    /// Count these kinds of miscompile, but do not fail on them
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = kind)]
    allow: Vec<Kind>,
    /// Drop these promises from both sides
    #[arg(long, value_name = "PROMISES", value_delimiter = ',', value_parser = promise())]
    ignore: Vec<Ignored>,
    /// Write each solver query into this folder
    #[arg(long, value_name = "DIR")]
    dump_smt: Option<PathBuf>,
    /// Send everything to the solver, without the fast tiers
    #[arg(long)]
    solver_only: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The compiler under test (ldst's own by default)")]
pub struct CompilerFlags {
    /// A shell command that reads IR and prints IR or assembly, such as 'opt-22 -S -passes=gvn'
    #[arg(long, value_name = "CMD")]
    pub with: Vec<String>,
    /// How long one run of CMD may take before it counts as hung
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "60s")]
    compiler_timeout: Duration,
    /// How much memory one run of CMD may take before it counts as crashed
    #[arg(long, value_name = "SIZE", default_value = "4GiB")]
    compiler_memory: bytesize::ByteSize,
    /// Plant a miscompile by turning off a guard that `ldst rewrites` lists
    #[arg(long, value_name = "REWRITE/GUARD", conflicts_with = "with")]
    pub inject: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Target")]
pub struct TargetFlags {
    /// A triple, or its first part
    #[arg(long, value_name = "T", value_parser = target)]
    pub target: Option<&'static Target>,
    /// The processor, as llc's -mcpu
    #[arg(long)]
    cpu: Option<String>,
    /// Its features, as llc's -mattr
    #[arg(long, allow_hyphen_values = true)]
    features: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Passing and failing")]
pub struct GateFlags {
    /// A file of signatures, one a line, that do not fail the run; `*` stands for any pass, kind or shape
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// Exit with 3 if less than this share of the checks is decided, such as 90% or 0.9 [default: 10%]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_decided: Option<f64>,
}

/// A number above 1 is a percentage even without its sign.
fn share(text: &str) -> Result<f64, String> {
    let number = text.trim_end_matches('%').parse().ok().filter(|number| (0.0..=100.0).contains(number));
    let share = number.map(|number| if text.ends_with('%') || number > 1.0 { number / 100.0 } else { number });
    share.ok_or_else(|| "expected a share from 0% to 100%".to_owned())
}

/// Takes a unit, or a number of seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
    let in_range = duration.filter(|duration| !duration.is_zero() && *duration <= LONGEST_DURATION);
    in_range.ok_or_else(|| "expected a time above zero and up to a year, such as 500ms, 10s or 2h".to_owned())
}

fn one_of(choices: impl Iterator<Item = impl ToString>) -> String {
    format!("expected one of {}", choices.map(|choice| choice.to_string()).collect::<Vec<_>>().join(", "))
}

fn kind(text: &str) -> Result<Kind, String> {
    text.parse().map_err(|_| one_of(Kind::VARIANTS.iter()))
}

fn promise() -> impl TypedValueParser<Value = Ignored> {
    let flag = |name: String| Ignored::from_name(&name.to_uppercase()).unwrap_or(Ignored::empty());
    PossibleValuesParser::new(["tbaa", "scopes"]).map(flag)
}

fn target(text: &str) -> Result<&'static Target, String> {
    Target::find(text).ok_or_else(|| one_of(Target::ALL.iter().map(|target| target.name)))
}

/// A number of threads.
pub fn jobs() -> impl TypedValueParser<Value = usize> {
    clap::builder::RangedU64ValueParser::new().range(1..=1024)
}

/// The size of a generated program.
pub fn size() -> impl TypedValueParser<Value = usize> {
    clap::builder::RangedU64ValueParser::new().range(1..=100_000)
}

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules> {
        self.applied_to(Options::default())
    }

    pub fn applied_to(&self, usual: Options) -> Result<Rules> {
        self.dump_smt.as_deref().map_or(Ok(()), output::create_folder)?;
        let options = Options {
            timeout: self.timeout.unwrap_or(usual.timeout),
            budget: usual.budget.filter(|_| self.timeout.is_none() && !self.solver_only),
            unroll: self.unroll.unwrap_or(usual.unroll),
            ignore: self.ignore.iter().copied().collect(),
            dump_smt: self.dump_smt.clone(),
            solver_only: self.solver_only,
            explain: usual.explain,
        };
        Ok(Rules { options, allowed: self.allow.clone() })
    }
}

impl GateFlags {
    pub fn gate(&self) -> Result<Gate> {
        let read = |path| {
            let (name, text) = crate::input::read_text(path)?;
            Known::parse(&text).map_err(|(line, cause)| miette!("{name}:{line}: {cause}"))
        };
        Ok(Gate {
            known: self.known.as_deref().map(read).transpose()?.unwrap_or_default(),
            min_decided: self.min_decided,
        })
    }
}

impl CompilerFlags {
    pub fn is_named(&self) -> bool {
        !self.with.is_empty() || self.inject.is_some()
    }

    pub fn limits(&self) -> Limits {
        Limits { time: self.compiler_timeout, memory: self.compiler_memory.as_u64() }
    }

    /// Each command once, or else ldst's own compiler.
    pub fn compilers(&self) -> Result<Vec<Compiler>> {
        if self.with.is_empty() {
            let options = optimizer::Options { inject: self.inject.clone(), ..Default::default() };
            return Ok(vec![Compiler::Own(Optimizer::new(options).into_diagnostic()?)]);
        }
        let firsts = self.with.iter().enumerate().filter(|(index, command)| !self.with[..*index].contains(command));
        Ok(firsts
            .map(|(_, command)| Compiler::External(External { command: command.clone(), limits: self.limits() }))
            .collect())
    }

    pub fn compiler(&self) -> Result<Compiler> {
        let only = <[Compiler; 1]>::try_from(self.compilers()?).map(|[compiler]| compiler);
        only.map_err(|_| miette!("only `ldst triage` takes more than one --with"))
    }
}

/// Why a campaign or a triage ended early.
pub struct Stop(pub Report);

impl From<tester::Error> for Stop {
    fn from(error: tester::Error) -> Stop {
        Stop(unusable(error))
    }
}

/// Why a compiler cannot be tested, with the line of its output if that is the cause.
pub fn unusable(error: tester::Error) -> Report {
    match error {
        tester::Error::Compiler(Trouble::Unreadable { text, error }) => {
            crate::input::diagnose("the compiler's output", text, &error)
        }
        error => miette!("{error}"),
    }
}

impl TargetFlags {
    pub fn processor(&self) -> Processor {
        Processor { cpu: self.cpu.clone(), features: self.features.clone() }
    }
}
