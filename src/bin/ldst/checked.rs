//! The verdict on one function, as `check` and `opt --validate` print it.

use crate::output::Status;
use ldst::validator::{Kind, Report, Verdict};
use serde::Serialize;
use std::fmt::Display;
use std::time::Duration;

/// As JSON, these are its fields.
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
