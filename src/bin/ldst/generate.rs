//! `ldst gen`: prints the programs of consecutive seeds, as one module.

use crate::flags::{self, TargetFlags};
use crate::output::{self, Format, Status};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ldst::ir::Target;
use ldst::programs::{Dialect, Recipe};
use miette::Result;
use serde_json::json;
use strum::VariantNames;

#[derive(clap::Args)]
pub struct Flags {
    /// The seed of the first program
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many programs
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    count: u64,
    /// About how many accesses to memory each has
    #[arg(long, value_name = "N", default_value_t = Recipe::DEFAULT_SIZE, value_parser = flags::size())]
    size: usize,
    /// Functions and kernels for a back end, shaders for one, functions with what exists only in the IR, or loops
    #[arg(long, default_value_t, value_parser = dialect())]
    dialect: Dialect,
    #[command(flatten)]
    target: TargetFlags,
}

pub fn dialect() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::VARIANTS).map(|name| name.parse().unwrap_or_default())
}

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    let target = flags.target.target.unwrap_or(Target::GENERIC);
    let recipe = Recipe { target, size: flags.size, processor: flags.target.processor(), dialect: flags.dialect };
    let mut seeds = (0..flags.count).map(|index| flags.seed.wrapping_add(index));
    match format {
        Format::Json => seeds
            .try_for_each(|seed| output::json(&json!({"seed": seed, "ir": recipe.program(seed).module.to_string()}))),
        Format::Text if flags.count == 1 => output::print(recipe.program(flags.seed).module),
        Format::Text => output::print(recipe.batch(seeds)),
    }?;
    Ok(Status::Success)
}
