//! What all subcommands write in the same way: lines, files, findings and errors.
//!
//! Results go to standard output and everything else to standard error.

use ldst::finding::{Finding, Record, store};
use ldst::report::count;
use ldst::tester::Tally;
use miette::{Context, GraphicalReportHandler, IntoDiagnostic, Result};
use serde::Serialize;
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// How a run ended. Of several, the greatest counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    NotProved,
    BadInput,
    Failed,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Status::Success => 0,
            Status::Failed => 1,
            Status::BadInput => 2,
            Status::NotProved => 3,
        }
    }

    pub fn of_campaign(findings: usize, is_short: bool) -> Status {
        match (findings, is_short) {
            (1.., _) => Status::Failed,
            (0, true) => Status::NotProved,
            (0, false) => Status::Success,
        }
    }
}

/// A list in text names this many of its items. JSON names all.
const ITEMS_SHOWN: usize = 8;

/// The status of a process that a closed pipe has killed.
const BROKEN_PIPE: i32 = 128 + 13;

/// Writes to standard output. If its reader has gone, as `head` does, the process ends quietly.
pub fn print(text: impl Display) -> Result<()> {
    let mut stdout = std::io::BufWriter::new(std::io::stdout().lock());
    match write!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(BROKEN_PIPE),
        result => result.into_diagnostic().wrap_err("cannot write to standard output"),
    }
}

pub fn line(text: impl Display) -> Result<()> {
    print(format_args!("{text}\n"))
}

pub fn json(object: &impl Serialize) -> Result<()> {
    line(serde_json::to_string(object).into_diagnostic()?)
}

/// Writes a line to standard error, if that is still open.
pub fn note(text: impl Display) {
    std::io::stderr().write_all(format!("{text}\n").as_bytes()).ok();
}

pub fn write_file(path: &Path, text: &str) -> Result<()> {
    std::fs::write(path, text).into_diagnostic().wrap_err_with(|| format!("cannot write {}", path.display()))
}

pub fn append(path: &Path, text: &str) -> Result<()> {
    let written = std::fs::File::options()
        .create(true)
        .append(true)
        .open(path)
        .and_then(|mut file| file.write_all(text.as_bytes()));
    written.into_diagnostic().wrap_err_with(|| format!("cannot write {}", path.display()))
}

/// For a path that is to be a folder.
pub fn refuse_file(path: &Path) -> Result<()> {
    miette::ensure!(!path.exists() || path.is_dir(), "{} is not a folder", path.display());
    Ok(())
}

pub fn create_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).into_diagnostic().wrap_err_with(|| format!("cannot create {}", path.display()))
}

pub fn complain(error: &miette::Report) -> Status {
    let mut text = String::new();
    let rendered = GraphicalReportHandler::new().with_wrap_lines(false).render_report(&mut text, error.as_ref());
    note(if rendered.is_ok() { text.trim_end().to_owned() } else { error.to_string() });
    Status::BadInput
}

pub fn listed(items: impl Iterator<Item = impl ToString>) -> String {
    let mut items: Vec<_> = items.map(|item| item.to_string()).collect();
    if items.len() > ITEMS_SHOWN {
        let rest = items.drain(ITEMS_SHOWN..).count();
        items.push(format!("and {rest} more"));
    }
    items.join(", ")
}

/// Saves a finding and says so. One that cannot be saved is printed whole.
pub fn store_finding(folder: &Path, finding: &Finding, format: Format) -> Result<()> {
    let path = store::save(folder, finding).into_diagnostic().inspect_err(|_| note(&finding.text))?;
    let record = &finding.record;
    let size = count(record.instructions, "instruction");
    match format {
        Format::Text => line(format_args!("{} ({size})\n  {}", path.display(), record.headline())),
        Format::Json => json(&finding_fields(record, &path)),
    }
}

/// What each JSON line about a finding has.
pub fn finding_fields(record: &Record, reduced: &Path) -> serde_json::Value {
    let Record { function, kind, pass, reason, signature, instructions, .. } = record;
    serde_json::json!({
        "reduced": reduced.to_string_lossy(),
        "function": function,
        "kind": kind,
        "pass": pass,
        "reason": reason,
        "signature": signature,
        "instructions": instructions,
    })
}

/// What each JSON line that sums up campaigns has.
pub fn tally_fields(tally: &Tally, findings: usize, elapsed: Duration) -> serde_json::Value {
    serde_json::json!({
        "programs": tally.programs,
        "rewrites": tally.rewrites(),
        "verdicts": serde_json::Value::from_iter(Tally::VERDICTS.map(|verdict| (verdict, tally.count(verdict)))),
        "findings": findings,
        "seconds": elapsed.as_secs_f64(),
        "allowed": tally.allowed,
        "known": tally.known,
        "vacuous": tally.vacuous,
        "undecided": tally.undecided(),
        "decided": tally.share_decided(),
        "proved_without_solver": tally.proved_without_solver,
        "not_compiled": tally.refused_programs,
    })
}
