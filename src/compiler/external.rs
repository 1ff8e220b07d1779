//! Someone else's compiler: a shell command that reads IR and prints IR or assembly.
//!
//! A crash, a hang or a hunger for memory is the compiler's fault. An orderly refusal, such as of an unknown flag or
//! of syntax that it is too old for, is not.

use super::process::{self, Ending, Limits, Ran};
use ldst_ir::machine::Listing;
use ldst_ir::{Module, Target};
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

/// What compilers write when they fail in spite of an ordinary exit status.
const CRASH_MARKS: &[&str] = &["LLVM ERROR", "Assertion `", "UNREACHABLE executed", "panicked at", "Stack dump:"];

/// What LLVM writes when it ends with a fatal error although nothing in it has gone wrong.
const REFUSAL_MARKS: &[&str] = &["do not support", "does not support", "did not reach a fixpoint", "Unsupported"];

/// How the lines start that follow any crash, and that say nothing about this one.
const BOILERPLATE: &[&str] = &["PLEASE submit", "Stack dump", "Segmentation fault", "Aborted", "Killed", "Illegal"];

/// The statuses of an error message, and of a shell that cannot run the command.
const REFUSALS: &[i32] = &[1, 2, 126, 127];

#[derive(Clone, Debug)]
pub struct External {
    pub command: String,
    pub limits: Limits,
}

pub enum Output {
    Ir(Box<Module>),
    Assembly(String),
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

impl Output {
    pub fn read(text: String) -> Result<Output, Trouble> {
        match ldst_ir::parse(&text) {
            Ok(module) => Ok(Output::Ir(Box::new(module))),
            Err(_) if is_assembly(&text) => Ok(Output::Assembly(text)),
            Err(error) => Err(Trouble::Unreadable { text, error }),
        }
    }

    pub fn into_module(self) -> Option<Module> {
        if let Output::Ir(module) = self { Some(*module) } else { None }
    }
}

impl External {
    pub fn new(command: impl Into<String>) -> External {
        External { command: command.into(), limits: Limits::default() }
    }

    /// Reads the command's assembly, and gives the module the triple that the command compiled it for.
    pub fn read_assembly(&self, module: &mut Module, text: String) -> Result<Listing, Trouble> {
        match (self.triple(), self.target()) {
            (Some(triple), _) => module.set_triple(&triple),
            (None, Some(target)) => module.retarget(target),
            // Without a triple, a compiler takes that of its own machine.
            (None, None) if module.triple.is_none() => {
                Target::find(std::env::consts::ARCH).into_iter().for_each(|host| module.retarget(host))
            }
            (None, None) => {}
        }
        ldst_ir::machine::parse(&text, module.target()).map_err(|error| Trouble::Unreadable { text, error })
    }

    pub fn compile(&self, input: &str) -> Result<Output, Trouble> {
        Output::read(self.text(input)?)
    }

    /// What the command prints for this input.
    pub fn text(&self, input: &str) -> Result<String, Trouble> {
        self.text_of(self.run(input)?)
    }

    pub(crate) fn run(&self, input: &str) -> std::io::Result<Ran> {
        process::run(&self.command, input, self.limits)
    }

    pub(crate) fn text_of(&self, Ran { ending, stdout, stderr }: Ran) -> Result<String, Trouble> {
        match ending {
            Ending::OutOfTime => Err(Trouble::Hung(self.limits.time)),
            Ending::OutOfMemory => {
                Err(Trouble::Crashed(format!("killed: out of memory at {}", bytesize::ByteSize(self.limits.memory))))
            }
            Ending::Exited(status) if !status.success() => Err(failure(status, &stderr)),
            Ending::Exited(_) if stdout.trim_ascii().is_empty() => Err(Trouble::Silent),
            Ending::Exited(_) => {
                ldst_ir::decode(stdout).map_err(|error| Trouble::Unreadable { text: String::new(), error })
            }
        }
    }
}

fn failure(status: std::process::ExitStatus, stderr: &str) -> Trouble {
    let marked = CRASH_MARKS.iter().find_map(|mark| stderr.lines().find(|line| line.contains(mark)));
    let said = stderr.lines().take_while(|line| !BOILERPLATE.iter().any(|start| line.starts_with(start)));
    let said = Vec::from_iter(said.filter(|line| !line.trim().is_empty()));
    let first_error = said.iter().find(|line| line.contains("error")).or(said.first()).copied();
    let message = marked.filter(|line| !line.ends_with(':')).or(first_error);
    let ending = match (status.signal(), status.code()) {
        (Some(signal), _) => format!("signal {signal}"),
        (None, Some(code @ 129..160)) => format!("signal {}", code - 128),
        (None, code) => format!("exit status {}", code.unwrap_or_default()),
    };
    let account = message.map_or(ending.clone(), |message| format!("{ending}: {:.400}", message.trim()));
    let is_declined =
        |line: &str| line.starts_with("LLVM ERROR") && REFUSAL_MARKS.iter().any(|mark| line.contains(mark));
    match marked.map_or(status.code().is_some_and(|code| REFUSALS.contains(&code)), is_declined) {
        true => Trouble::Refused(account),
        false => Trouble::Crashed(account),
    }
}

/// Assembly starts with a directive or a label, and IR never does.
fn is_assembly(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}');
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with([';', '#', '/']));
    lines.next().is_some_and(|line| line.starts_with('.') || line.ends_with(':'))
}
