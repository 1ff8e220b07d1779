//! `ldst gen`: prints the programs of consecutive seeds, as one module.

use crate::flags::{self, TargetFlags};
use crate::output::{self, Format, Status};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ldst::campaign::CorpusFile;
use ldst::ir::Target;
use ldst::programs::{Dialect, Recipe, batch, batch_name};
use miette::{Result, miette};
use serde_json::json;
use std::path::{Path, PathBuf};
use strum::VariantNames;

const EXAMPLES: &str = "Examples:
  ldst gen --seed 7 --target riscv64
  ldst gen --count 100 --dialect loops | opt-22 -S -O2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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
    /// Functions and kernels for a back end, shaders for one, functions with what exists only in the IR, loops, or
    /// functions with random changes
    #[arg(long, default_value_t, value_parser = dialect())]
    dialect: Dialect,
    /// Print mutants of this file's functions instead, as `ldst fuzz --corpus` makes them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "dialect", "target"])]
    mutate: Option<PathBuf>,
    #[command(flatten)]
    target: TargetFlags,
}

pub fn dialect() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::VARIANTS).map(|name| name.parse().unwrap_or_default())
}

fn corpus_file(path: &Path) -> Result<CorpusFile> {
    let (input, most) = (crate::input::read(path)?, CorpusFile::MOST_INSTRUCTIONS);
    let lacking = miette!("{} has no function of at most {most} instructions", input.name);
    CorpusFile::new(input.name, &input.module).ok_or(lacking)
}

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    let target = flags.target.target.unwrap_or(Target::GENERIC);
    let recipe = Recipe { target, size: flags.size, processor: flags.target.processor(), dialect: flags.dialect };
    let corpus = flags.mutate.as_deref().map(corpus_file).transpose()?;
    let program = |seed| corpus.as_ref().map_or_else(|| recipe.program(seed), |file| file.mutant(seed));
    let mut seeds = (0..flags.count).map(|index| flags.seed.wrapping_add(index));
    match format {
        Format::Json => {
            seeds.try_for_each(|seed| output::json(&json!({"seed": seed, "ir": program(seed).module.to_string()})))
        }
        Format::Text if flags.count == 1 => output::print(program(flags.seed).module),
        Format::Text => output::print(batch(seeds.map(|seed| (batch_name(seed), program(seed))))),
    }?;
    Ok(Status::Success)
}
