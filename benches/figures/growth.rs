//! How the time and the memory of `ldst check` grow with the number of accesses, on rewrites that it proves.

use crate::checkers::{Answer, Checker, Run};
use crate::inputs::{ldst_opt, llvm_opt, output};
use crate::speed::{milliseconds, scattered_block};
use crate::{Flags, Result, geometric_mean};
use std::path::Path;

const LENGTHS: [usize; 2] = [128, 1280];
const BLOCKS: u64 = 5;
/// The passes of `opt` that make each target, or `None` for ldst's optimizer.
const REWRITERS: [Option<&str>; 4] =
    [None, Some("gvn,dse"), Some("early-cse<memssa>,dse,load-store-vectorizer"), Some("gvn,dse,slp-vectorizer")];

pub fn measure(flags: &Flags) -> Result {
    let scratch = tempfile::tempdir()?;
    let [few, many] = LENGTHS;
    println!("{:46}{:>7}{few:>11}{many:>11}{:>7}{few:>11}{many:>11}{:>7}", "rewritten by", "proved", "ratio", "ratio");
    for passes in REWRITERS {
        let mut proved = Vec::new();
        for seed in flags.seed..flags.seed + BLOCKS {
            let runs =
                [check(flags, scratch.path(), passes, seed, few)?, check(flags, scratch.path(), passes, seed, many)?];
            proved.extend(runs.iter().all(|run| run.answer == Answer::Valid).then_some(runs));
        }
        print!("{:46}{:>5}/{BLOCKS}", passes.unwrap_or("ldst"), proved.len());
        print_growth(&proved, "ms", |run| milliseconds(run.time));
        print_growth(&proved, "MB", |run| run.peak_bytes as f64 / 1e6);
        println!();
    }
    println!("CPU times and peak memory are geometric means over the blocks that are proved at both lengths.");
    Ok(())
}

fn print_growth(runs: &[[Run; 2]], unit: &str, figure: fn(&Run) -> f64) {
    let [short, long] = [0, 1].map(|length| geometric_mean(runs.iter().map(|runs| figure(&runs[length]))));
    print!("{short:>8.1} {unit}{long:>8.1} {unit}{:>7.1}", long / short);
}

fn check(flags: &Flags, folder: &Path, passes: Option<&str>, seed: u64, length: usize) -> Result<Run> {
    let pair = ["src.ll", "tgt.ll"].map(|name| folder.join(name));
    std::fs::write(&pair[0], scattered_block(seed, length))?;
    let mut rewriter = passes.map_or_else(|| ldst_opt(&pair[0]), |passes| llvm_opt(flags, passes, &pair[0]));
    std::fs::write(&pair[1], output(&mut rewriter)?)?;
    Checker::ldst(flags.time).run(&pair)
}
