//! Someone else's compiler: a shell command that reads IR and prints IR or assembly.
//!
//! A crash or a hang is the compiler's fault. An orderly refusal, such as of an unknown flag or of syntax that it is
//! too old for, is not.

use super::process;
use ldst_ir::machine::Listing;
use ldst_ir::{Module, Processor, Target};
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

impl External {
    /// The value of one of llc's options in the command. The last mention counts, unless they add up.
    fn options(&self, names: &[&str]) -> Vec<String> {
        let words = shlex::split(&self.command).unwrap_or_default();
        let value =
            |(index, word): (usize, &String)| match word.strip_prefix('-')?.trim_start_matches('-').split_once('=') {
                Some((name, value)) => names.contains(&name).then(|| value.to_owned()),
                None => words.get(index + 1).filter(|_| names.contains(&word.trim_start_matches('-'))).cloned(),
            };
        words.iter().enumerate().filter_map(value).collect()
    }

    /// What the command's `-mcpu` and `-mattr` say, and then what the user does.
    pub fn processor(&self, stated: &Processor) -> Processor {
        let features = self.options(&["mattr"]).into_iter().chain(stated.features.clone());
        Processor {
            cpu: stated.cpu.clone().or_else(|| self.options(&["mcpu"]).pop()),
            features: features.reduce(|all, more| format!("{all},{more}")),
        }
    }

    /// The target that the command's `-mtriple` or `-march` names.
    pub fn target(&self) -> Option<&'static Target> {
        let name = self.options(&["mtriple", "target"]).pop().or_else(|| self.options(&["march"]).pop())?;
        Target::find(&name.replace("x86-64", "x86_64"))
    }

    /// Reads the command's assembly, and gives the module the triple that the command compiled it for.
    pub fn read_assembly(&self, module: &mut Module, text: String) -> Result<Listing, Trouble> {
        match (self.options(&["mtriple", "target"]).pop(), self.target()) {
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
            Err(_) if is_assembly(&text) => Ok(Output::Assembly(text)),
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

/// Assembly starts with a directive or a label, and IR never does.
fn is_assembly(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}');
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with([';', '#', '/']));
    lines.next().is_some_and(|line| line.starts_with('.') || line.ends_with(':'))
}
