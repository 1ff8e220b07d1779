//! The `ldst` command. Each subcommand has a module with its flags and its `run`; `docs/commands.md` is the contract.

mod check;
mod checked;
mod flags;
mod fuzz;
mod generate;
mod import;
mod input;
mod opt;
mod output;
mod reduce;
mod replay;
mod report;
mod rewrites;
mod triage;

use clap::{CommandFactory, Parser, Subcommand};
use output::Format;
use std::process::ExitCode;

/// Finds and explains load/store miscompiles.
#[derive(Parser)]
#[command(name = "ldst", version, after_help = EPILOGUE, args_override_self = true)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// `json` prints one object a line
    #[arg(long, global = true, value_enum, default_value_t, display_order = 100)]
    format: Format,
}

const EPILOGUE: &str = "Examples:
  ldst check before.ll after.ll                  is each function compiled right?
  ldst triage big.ll --with 'opt-22 -S -O2'      which function, which pass, and the smallest input
  ldst fuzz --with 'llc-22 -O2' --time 10m       hunt with generated programs
  ldst report findings --html report.html

Exit status:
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
    /// Find the wrong function, the first wrong pass and the smallest input, and write a bug report
    Triage(triage::Flags),
    /// Merge folders of findings into a report
    Report(report::Flags),
    /// Say which stored findings still reproduce
    Replay(replay::Flags),
    /// Turn artifacts of `cargo fuzz` into findings
    Import(import::Flags),
    /// List the optimizer's rewrites with their guards
    Rewrites,
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(ldst completions bash)")]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let Arguments { command, format } = Arguments::parse();
    let result = match command {
        Command::Check(flags) => check::run(&flags, format),
        Command::Opt(flags) => opt::run(&flags, format),
        Command::Gen(flags) => generate::run(&flags, format),
        Command::Fuzz(flags) => fuzz::run(&flags, format),
        Command::Reduce(flags) => reduce::run(&flags, format),
        Command::Triage(flags) => triage::run(&flags, format),
        Command::Report(flags) => report::run(&flags, format),
        Command::Replay(flags) => replay::run(&flags, format),
        Command::Import(flags) => import::run(&flags, format),
        Command::Rewrites => rewrites::run(format),
        Command::Completions { shell } => completions(shell),
    };
    result.unwrap_or_else(|error| output::complain(&error)).code().into()
}

fn completions(shell: clap_complete::Shell) -> miette::Result<output::Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ldst", &mut script);
    output::print(String::from_utf8_lossy(&script)).map(|()| output::Status::Success)
}

/// The flags that this run of `ldst fuzz` was given.
fn own_arguments() -> Vec<String> {
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    words.skip(1).skip_while(|word| word != "fuzz").skip(1).collect()
}

/// What `ldst fuzz` makes of these flags. Of two values for one, the later counts.
fn fuzz_flags(arguments: &[String]) -> Option<fuzz::Flags> {
    let words = ["ldst", "fuzz"].into_iter().chain(arguments.iter().map(String::as_str));
    if let Command::Fuzz(flags) = Arguments::try_parse_from(words).ok()?.command { Some(flags) } else { None }
}
