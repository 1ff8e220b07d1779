//! `ldst replay`: says which stored findings a compiler still has.

use crate::flags::{self, CompilerFlags, RuleFlags};
use crate::output::{self, Format, Status};
use ldst::finding::store::{self, Stored};
use ldst::replay::{compiler_of, replay};
use ldst::tester::{Error, Failure, Outcome};
use ldst::{Tester, parallel};
use miette::{IntoDiagnostic, Result, bail, miette};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;

const EXAMPLES: &str =
    "Without --with or --inject, each finding's own command is run: replay only findings that you trust.

Examples:
  ldst replay findings
  ldst replay findings --with 'build/bin/opt -S -O2'      has my patch mended them?";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// Findings, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = flags::jobs())]
    jobs: Option<usize>,
    #[command(flatten)]
    compiler: CompilerFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

/// The word for a result, its status, and its reason.
fn judged(result: Result<Outcome<Failure>, Error>) -> (&'static str, Status, Option<String>) {
    match result {
        Ok(Outcome::Fails(failure)) => ("reproduces", Status::Failed, Some(failure.to_string())),
        Ok(Outcome::Holds) => ("fixed", Status::Success, None),
        undecided => ("undecided", Status::NotProved, undecided.err().map(|error| error.to_string())),
    }
}

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    let (findings, rules) = (store::read(&flags.paths).into_diagnostic()?, flags.rules.rules()?);
    if findings.is_empty() {
        bail!("there is no finding in {}", output::listed(flags.paths.iter().map(|path| path.display())));
    }
    let chosen = flags.compiler.is_named().then(|| flags.compiler.compiler()).transpose()?;
    let stored = |Stored { path, record }: &Stored| {
        compiler_of(record, flags.compiler.limits()).map_err(|cause| miette!("{}: {cause}", path.display()))
    };
    let runs = findings.iter().map(|finding| Ok((finding, chosen.clone().map_or_else(|| stored(finding), Ok)?)));
    let (runs, jobs) = (runs.collect::<Result<Vec<_>>>()?, flags.jobs.unwrap_or_else(parallel::cores));
    let results =
        parallel::map(jobs, &runs, || Tester::new(&rules), |tester, run| replay(tester, &run.1, &run.0.record));
    let (mut status, mut counts) = (Status::Success, BTreeMap::<_, usize>::new());
    for (finding, result) in findings.iter().zip(results) {
        let (word, own_status, reason) = judged(result);
        status = status.max(own_status);
        *counts.entry(word).or_default() += 1;
        print(finding, word, reason, format)?;
    }
    output::note(output::listed(counts.iter().map(|(word, count)| format!("{word}: {count}"))));
    Ok(status)
}

fn print(Stored { path, record }: &Stored, word: &str, reason: Option<String>, format: Format) -> Result<()> {
    if format == Format::Text {
        let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        return output::line(format_args!("{}: {word}{reason}", path.display()));
    }
    let file = path.to_string_lossy();
    output::json(&json!({"file": file, "signature": record.signature, "status": word, "reason": reason}))
}
