//! What all subcommands write in the same way: lines, files, verdicts and errors.
//!
//! Results go to standard output and everything else to standard error.

use ldst::validator::{Kind, Report, Verdict};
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

/// The status of a process that a closed pipe has killed.
const BROKEN_PIPE: i32 = 128 + 13;

/// Writes to standard output. If its reader has gone, as `head` does, the process ends quietly.
pub fn print(text: impl Display) -> Result<()> {
    let mut stdout = std::io::BufWriter::new(std::io::stdout().lock());
    match write!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            ldst::compiler::kill_running_commands();
            std::process::exit(BROKEN_PIPE)
        }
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

pub fn create_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).into_diagnostic().wrap_err_with(|| format!("cannot create {}", path.display()))
}

pub fn complain(error: &miette::Report) -> Status {
    let mut text = String::new();
    let rendered = GraphicalReportHandler::new().with_wrap_lines(false).render_report(&mut text, error.as_ref());
    note(if rendered.is_ok() { text.trim_end().to_owned() } else { error.to_string() });
    Status::BadInput
}

/// Such as "1 finding" or "2 findings".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The verdict on one function. As JSON, these are its fields.
#[derive(Serialize)]
pub struct Checked {
    function: String,
    pub verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    reason: String,
    solver_queries: u32,
    ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    /// The rewrite of ldst's own that got the verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pass: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    vacuous: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub allowed: bool,
    #[serde(skip)]
    pub status: Status,
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

impl Checked {
    pub fn new(function: &str, report: &Report, time: Duration, allowed_kinds: &[Kind]) -> Checked {
        let counterexample = if let Verdict::Invalid(found) = &report.verdict { Some(found) } else { None };
        let allowed = counterexample.is_some_and(|found| allowed_kinds.contains(&found.kind));
        Checked {
            function: function.to_owned(),
            verdict: report.verdict.name(),
            kind: counterexample.map(|found| found.kind.to_string()),
            reason: report.verdict.reason(),
            solver_queries: report.solver_queries,
            ms: milliseconds(time),
            file: None,
            pass: None,
            counterexample: counterexample.map(ToString::to_string),
            vacuous: matches!(report.verdict, Verdict::Valid { vacuous: true }),
            allowed,
            status: match report.verdict {
                Verdict::Invalid(_) if !allowed => Status::Failed,
                Verdict::Invalid(_) | Verdict::Valid { .. } => Status::Success,
                Verdict::Bounded { .. } | Verdict::Unknown(_) | Verdict::Unsupported(_) => Status::NotProved,
            },
        }
    }

    pub fn in_file(self, file: Option<String>) -> Checked {
        Checked { file, ..self }
    }

    /// As the verdict on a series of checks, which took this much together.
    pub fn with_cost(self, solver_queries: u32, time: Duration) -> Checked {
        Checked { solver_queries, ms: milliseconds(time), ..self }
    }

    /// For a function that has no compiled form, because the compiler crashed, hung or broke it.
    pub fn crashed(function: &str, reason: String, time: Duration) -> Checked {
        let report = Report { verdict: Verdict::Unknown(reason), solver_queries: 0 };
        Checked { status: Status::Failed, ..Checked::new(function, &report, time, &[]) }
    }
}

impl Display for Checked {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{file}: "))?;
        write!(f, "@{}: {}", self.function, self.verdict)?;
        self.kind.iter().try_for_each(|kind| write!(f, " ({kind}{})", if self.allowed { ", allowed" } else { "" }))?;
        self.pass.iter().try_for_each(|pass| write!(f, " in {pass}"))?;
        match &self.counterexample {
            Some(story) if !self.allowed => {
                let indent = |line: &str| if line.is_empty() { "" } else { "  " };
                story.lines().try_for_each(|line| write!(f, "\n{}{line}", indent(line)))
            }
            None if self.status == Status::Success && !self.vacuous => Ok(()),
            _ => write!(f, ": {}", self.reason),
        }
    }
}
