//! Prints the figures that the project is judged by. Every measurement uses one core.
//!
//! `cargo bench -- --help` lists the flags.

mod accesses;
mod assembly;
mod atomics;
mod campaigns;
mod checkers;
mod edits;
mod growth;
mod inputs;
mod loops;
mod pairs;
mod speed;
mod triage;

use clap::{Parser, ValueEnum};
use std::path::PathBuf;
use std::time::Duration;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Flags {
    /// Folders of NAME.src.ll and NAME.tgt.ll or, for the optimizer, of any NAME.ll [default: generated ones]
    folders: Vec<PathBuf>,
    /// Run this `alive-tv` on the same pairs
    #[arg(long, value_name = "PATH")]
    alive_tv: Option<PathBuf>,
    /// The `opt` to compare the optimizer with
    #[arg(long, value_name = "PATH", default_value = "opt-22")]
    opt: PathBuf,
    /// The `llc` to compare the back ends with
    #[arg(long, value_name = "PATH", default_value = "llc-22")]
    llc: PathBuf,
    /// Measure only these
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// The time for each pair or edit, for the campaign, and for each guard
    #[arg(long, default_value = "10s", value_parser = humantime::parse_duration)]
    time: Duration,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many programs with atomics to put through `opt`
    #[arg(long, default_value_t = 500)]
    programs: usize,
    /// About how many accesses each of those has
    #[arg(long, default_value_t = 4)]
    size: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Pairs,
    Growth,
    Campaign,
    Guards,
    Accesses,
    Speed,
    Scaling,
    Edits,
    Assembly,
    BackEndCampaigns,
    BackEndGuards,
    Loops,
    Atomics,
    Triage,
}

fn main() -> Result {
    let flags = Flags::parse();
    for part in Part::value_variants().iter().filter(|part| flags.only.is_empty() || flags.only.contains(part)) {
        match part {
            Part::Pairs => pairs::measure(&flags)?,
            Part::Growth => growth::measure(&flags)?,
            Part::Campaign => campaigns::measure_rate(&flags)?,
            Part::Guards => campaigns::measure_guards(&flags, |rewrite| !rewrite.is_on_machine_code())?,
            Part::Assembly => assembly::measure(&flags)?,
            Part::BackEndCampaigns => campaigns::measure_back_ends(&flags)?,
            Part::BackEndGuards => campaigns::measure_guards(&flags, |rewrite| rewrite.is_on_machine_code())?,
            Part::Accesses => accesses::measure(&flags)?,
            Part::Speed => speed::measure_beside_llvm(&flags)?,
            Part::Scaling => speed::measure_scaling(&flags)?,
            Part::Atomics => atomics::measure(&flags)?,
            Part::Triage => triage::measure()?,
            Part::Edits => edits::measure(&flags)?,
            Part::Loops => loops::measure(&flags)?,
        }
        println!();
    }
    Ok(())
}

fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let logarithms: Vec<f64> = values.map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

/// The value below which this share of the values lie.
fn percentile<T: Ord + Copy + Default>(values: impl IntoIterator<Item = T>, share: f64) -> T {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    values.get((values.len().saturating_sub(1) as f64 * share).round() as usize).copied().unwrap_or_default()
}
