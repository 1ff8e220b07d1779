//! Runs a checker on a pair of files as a whole process, and says what it answered and what that took.

use crate::Result;
use rustix::process::{Pid, Resource, Rlimit};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use wait4::Wait4;

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Valid,
    Invalid,
    Open,
}

#[derive(Clone, Copy)]
pub struct Run {
    pub answer: Answer,
    /// CPU time, which other work on the machine changes little.
    pub time: Duration,
    pub peak_bytes: u64,
}

pub struct Checker<'a> {
    pub name: &'static str,
    program: &'a Path,
    arguments: Vec<String>,
    limit: Duration,
    answer: fn(ExitStatus, &str) -> Answer,
}

impl<'a> Checker<'a> {
    pub fn ldst(limit: Duration) -> Checker<'a> {
        let arguments = vec!["check".into(), "--jobs=1".into(), format!("--timeout={}ms", limit.as_millis())];
        Checker { name: "ldst", program: Path::new(env!("CARGO_BIN_EXE_ldst")), arguments, limit, answer: ldst_answer }
    }

    pub fn alive(program: &'a Path, limit: Duration) -> Checker<'a> {
        let arguments = vec![format!("--smt-to={}", limit.as_millis())];
        Checker { name: "alive-tv", program, arguments, limit, answer: alive_answer }
    }

    /// The process is killed when its CPU time passes the limit, in whole seconds.
    pub fn run(&self, pair: &[PathBuf; 2]) -> Result<Run> {
        let mut command = Command::new(self.program);
        command.args(&self.arguments).args(pair).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|error| format!("{}: {error}", self.program.display()))?;
        let seconds = Some(self.limit.as_secs_f64().ceil() as u64);
        rustix::process::prlimit(
            Some(Pid::from_child(&child)),
            Resource::Cpu,
            Rlimit { current: seconds, maximum: seconds },
        )?;
        let text = child.stdout.take().map(std::io::read_to_string).transpose()?.unwrap_or_default();
        let used = child.wait4()?;
        let time = used.rusage.utime + used.rusage.stime;
        Ok(Run { answer: (self.answer)(used.status, &text), time, peak_bytes: used.rusage.maxrss })
    }
}

fn ldst_answer(status: ExitStatus, _: &str) -> Answer {
    match status.code() {
        Some(0) => Answer::Valid,
        Some(1) => Answer::Invalid,
        _ => Answer::Open,
    }
}

/// Reads the summary, whose lines are such as "0 incorrect transformations".
fn alive_answer(_: ExitStatus, text: &str) -> Answer {
    let count = |what: &str| text.lines().find_map(|line| line.trim().strip_suffix(what)?.trim().parse::<u32>().ok());
    let open = count("failed-to-prove transformations").zip(count("Alive2 errors"));
    match (count(" incorrect transformations"), count(" correct transformations"), open) {
        (Some(1..), ..) => Answer::Invalid,
        (_, Some(1..), Some((0, 0))) => Answer::Valid,
        _ => Answer::Open,
    }
}
