//! Someone else's compiler: a shell command that reads IR and prints IR or assembly.
//!
//! A crash or a hang is the compiler's fault. An orderly refusal, such as of an unknown flag or of syntax that it is
//! too old for, is not.

use super::process;
use ldst_ir::Module;
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

/// What compilers write when they fail in spite of an ordinary exit status.
const CRASH_MARKS: &[&str] = &["LLVM ERROR", "Assertion `", "UNREACHABLE executed", "panicked at", "Stack dump:"];

/// The statuses of an error message, and of a shell that cannot run the command.
const REFUSALS: &[i32] = &[1, 2, 126, 127];

#[derive(Clone, Debug)]
pub struct External {
    pub command: String,
    /// For one run.
    pub time_limit: Duration,
}

pub enum Output {
    Ir(Box<Module>),
    Assembly,
}

#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("the compiler crashed ({0})")]
    Crashed(String),
    #[error("the compiler did not finish within {}", humantime::format_duration(*.0))]
    Hung(Duration),
    #[error("the compiler failed ({0})")]
    Refused(String),
    #[error("the compiler printed nothing: it must read IR on its standard input and print to its standard output")]
    Silent,
    #[error("the compiler's output cannot be read: {error}")]
    Unreadable { text: String, error: ldst_ir::Error },
    #[error("the compiler cannot be run: {0}")]
    Io(#[from] std::io::Error),
}

impl External {
    pub fn compile(&self, text: &str) -> Result<Output, Trouble> {
        let output = process::run(&self.command, text, self.time_limit)?.ok_or(Trouble::Hung(self.time_limit))?;
        if !output.status.success() {
            return Err(failure(&output));
        }
        let text =
            ldst_ir::decode(output.stdout).map_err(|error| Trouble::Unreadable { text: String::new(), error })?;
        match ldst_ir::parse(&text) {
            Ok(_) if text.trim().is_empty() => Err(Trouble::Silent),
            Ok(module) => Ok(Output::Ir(Box::new(module))),
            Err(_) if is_assembly(&text) => Ok(Output::Assembly),
            Err(error) => Err(Trouble::Unreadable { text, error }),
        }
    }
}

fn failure(output: &std::process::Output) -> Trouble {
    let stderr = String::from_utf8_lossy(&output.stderr);
    let marked = CRASH_MARKS.iter().find_map(|mark| stderr.lines().find(|line| line.contains(mark)));
    let message = marked.filter(|line| !line.ends_with(':')).or(stderr.lines().find(|line| !line.trim().is_empty()));
    let ending = match (output.status.signal(), output.status.code()) {
        (Some(signal), _) => format!("signal {signal}"),
        (None, Some(code @ 129..160)) => format!("signal {}", code - 128),
        (None, code) => format!("exit status {}", code.unwrap_or_default()),
    };
    let account = message.map_or(ending.clone(), |message| format!("{ending}: {:.400}", message.trim()));
    match marked.is_none() && output.status.code().is_some_and(|code| REFUSALS.contains(&code)) {
        true => Trouble::Refused(account),
        false => Trouble::Crashed(account),
    }
}

/// Assembly starts with a directive, and IR never does.
fn is_assembly(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with([';', '#', '/']));
    lines.next().is_some_and(|line| line.starts_with('.'))
}
