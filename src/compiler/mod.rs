//! The compiler under test: ldst's own optimizer, or a command.

mod command;
mod external;
pub(crate) mod process;

pub use command::{find_tool, quote};
pub use external::{External, Output, Trouble};
pub use process::Limits;

use ldst_ir::Target;
use ldst_optimizer::{Optimizer, Options};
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

    /// The command, or `ldst` with its flag.
    pub fn name(&self) -> String {
        match self {
            Compiler::Own(_) => format!("ldst {self}").trim_end().to_owned(),
            Compiler::External(external) => external.command.clone(),
        }
    }

    pub fn version(&self) -> Option<String> {
        match self {
            Compiler::Own(_) => Some(format!("ldst {}", env!("CARGO_PKG_VERSION"))),
            Compiler::External(external) => external.version(),
        }
    }

    /// The target that it compiles every module for.
    pub fn target(&self) -> Option<&'static Target> {
        if let Compiler::External(external) = self { external.target() } else { None }
    }

    /// The same compiler with only these passes, or this rewrite. It stays whole if it cannot be told so.
    pub fn with_passes(&self, passes: Option<&str>) -> Compiler {
        let narrower = passes.and_then(|passes| match self {
            Compiler::Own(optimizer) => {
                let inject = optimizer.injection().filter(|off| off.rewrite.name == passes).map(|off| off.to_string());
                Optimizer::new(Options { passes: vec![passes.to_owned()], inject }).ok().map(Compiler::Own)
            }
            Compiler::External(external) => external.only(passes).map(Compiler::External),
        });
        narrower.unwrap_or_else(|| self.clone())
    }
}

/// The flag that chooses this compiler, as a shell takes it; nothing for ldst's own with every guard on.
impl fmt::Display for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Compiler::Own(optimizer) => optimizer.injection().map_or(Ok(()), |guard| write!(f, "--inject {guard}")),
            Compiler::External(external) => write!(f, "--with {}", quote(&external.command)),
        }
    }
}
