//! `ldst import`: turns the artifacts of `cargo fuzz` into findings.

use crate::flags::{self, CompilerFlags, RuleFlags};
use crate::input;
use crate::opt::Emit;
use crate::output::{self, Format, Status};
use ldst::fuzzing::Harness;
use ldst::tester::Rules;
use miette::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  ldst import fuzz/artifacts/external/* --with 'opt-22 -S -O2'
  ldst import fuzz/artifacts/optimize/*
  ldst import fuzz/artifacts/compile/* --emit asm";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// Inputs of the fuzz target `external` (with --with), `compile` (with --emit asm) or `optimize`
    #[arg(required = true, value_name = "ARTIFACT")]
    artifacts: Vec<PathBuf>,
    /// The folder for findings
    #[arg(long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,
    /// How far ldst's own compiler goes [default: asm with a guard of a back end, and else ll]
    #[arg(long, value_enum, conflicts_with = "with")]
    emit: Option<Emit>,
    #[command(flatten)]
    compiler: CompilerFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    let (compiler, rules) = (flags.compiler.compiler()?, flags.rules.applied_to(Rules::for_campaign().options)?);
    let harness = Harness { emits_assembly: Emit::reaches_assembly(flags.emit, &compiler), compiler, rules };
    let mut status = Status::Success;
    for path in &flags.artifacts {
        let label = path.file_name().unwrap_or_default().to_string_lossy();
        let finding = harness.program(&input::read_bytes(path)?).map(|program| harness.finding(program, &label));
        match finding.transpose().map_err(flags::unusable)?.flatten() {
            Some(finding) => status = output::store_finding(&flags.out, &finding, format).map(|()| Status::Failed)?,
            None => output::note(format_args!("{}: nothing fails", path.display())),
        }
    }
    Ok(status)
}
