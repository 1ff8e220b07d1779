//! The compiler under test: ldst's own optimizer, or a command.

mod external;
mod process;

pub use external::{External, Output, Trouble};
pub use process::kill_running_commands;

use ldst_optimizer::Optimizer;
use std::fmt;

#[derive(Clone, Debug)]
pub enum Compiler {
    Own(Optimizer),
    External(External),
}

impl Compiler {
    /// Whether a failure can show only in assembly that ldst itself emits.
    pub fn is_planted_in_back_end(&self) -> bool {
        matches!(self, Compiler::Own(optimizer) if optimizer.is_planted_in_back_end())
    }
}

/// The flag that chooses this compiler, as a shell takes it; nothing for ldst's own with every guard on.
impl fmt::Display for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Compiler::Own(optimizer) => optimizer.injection().map_or(Ok(()), |guard| write!(f, "--inject {guard}")),
            Compiler::External(external) => {
                write!(f, "--with {}", shlex::try_quote(&external.command).unwrap_or_default())
            }
        }
    }
}
