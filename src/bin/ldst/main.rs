//! The `ldst` command. Each subcommand has a module with its flags and its `run`; `docs/commands.md` is the contract.

mod check;
mod flags;
mod fuzz;
mod generate;
mod input;
mod opt;
mod output;
mod reduce;
mod rewrites;

use clap::{Parser, Subcommand};
use output::{Format, Status};
use std::process::ExitCode;

/// Finds and explains load/store miscompiles.
#[derive(Parser)]
#[command(name = "ldst", version, after_help = STATUSES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// `json` prints one object a line
    #[arg(long, global = true, value_enum, default_value_t, display_order = 100)]
    format: Format,
}

const STATUSES: &str = "Exit status:
  0  everything is valid
  1  something is invalid, or the compiler under test crashed
  2  bad usage or input
  3  nothing is invalid, but something is not proved";

#[derive(Subcommand)]
enum Command {
    /// Check that compiled functions refine their sources
    Check(check::Flags),
    /// Run ldst's own optimizer
    Opt(opt::Flags),
    /// Print generated programs
    Gen(generate::Flags),
    /// Test a compiler on generated programs, and reduce what it gets wrong
    Fuzz(fuzz::Flags),
    /// Shrink a program that a compiler gets wrong
    Reduce(reduce::Flags),
    /// List the optimizer's rewrites with their guards
    Rewrites,
}

fn main() -> ExitCode {
    let Arguments { command, format } = Arguments::parse();
    let result = match command {
        Command::Check(flags) => check::run(&flags, format),
        Command::Opt(flags) => opt::run(&flags, format),
        Command::Gen(flags) => generate::run(&flags, format),
        Command::Fuzz(flags) => fuzz::run(&flags, format),
        Command::Reduce(flags) => reduce::run(&flags, format),
        Command::Rewrites => rewrites::run(format),
    };
    result.unwrap_or_else(|error| output::complain(&error)).into()
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(match status {
            Status::Success => 0,
            Status::Failed => 1,
            Status::BadInput => 2,
            Status::NotProved => 3,
        })
    }
}
