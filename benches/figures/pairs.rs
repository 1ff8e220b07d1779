//! Times whole processes on pairs of files. A pair is decided if it is proved or refuted.

use crate::checkers::{Answer, Checker, Run};
use crate::speed::milliseconds;
use crate::{Flags, Result, geometric_mean, percentile};
use ldst::ir::Target;
use ldst::optimizer::Optimizer;
use ldst::programs::Recipe;
use std::path::{Path, PathBuf};
use std::time::Duration;

const GENERATED_PAIRS: u64 = 50;

pub fn measure(flags: &Flags) -> Result {
    let scratch = tempfile::tempdir()?;
    let folders = match flags.folders.as_slice() {
        [] => [8, 32].into_iter().map(|size| generate(scratch.path(), flags.seed, size)).collect::<Result<_>>()?,
        folders => folders.to_vec(),
    };
    let alive = flags.alive_tv.as_deref().map(|program| Checker::alive(program, flags.time));
    let checkers: Vec<Checker> = [Checker::ldst(flags.time)].into_iter().chain(alive).collect();
    println!(
        "{:24}{:10}{:>7}{:>9}{:>9}{:>12}{:>12}",
        "folder", "tool", "pairs", "decided", "invalid", "geomean", "95th"
    );
    for folder in folders {
        let (pairs, mut runs) = (pairs_in(&folder)?, Vec::new());
        for checker in &checkers {
            runs.push(pairs.iter().map(|pair| checker.run(pair)).collect::<Result<Vec<_>>>()?);
            print_row(&folder, checker, &runs[runs.len() - 1]);
        }
        if let [ours, theirs] = &runs[..] {
            print_comparison(&pairs, ours, theirs);
        }
    }
    println!("Times are CPU times of the decided pairs.");
    Ok(())
}

fn print_row(folder: &Path, checker: &Checker, runs: &[Run]) {
    let decided: Vec<Duration> = runs.iter().filter(|run| run.answer != Answer::Open).map(|run| run.time).collect();
    let invalid = runs.iter().filter(|run| run.answer == Answer::Invalid).count();
    let share = 100.0 * decided.len() as f64 / runs.len() as f64;
    let mean = geometric_mean(decided.iter().copied().map(milliseconds));
    let (folder, slow) = (folder.file_name().unwrap_or_default().display(), milliseconds(percentile(decided, 0.95)));
    println!("{folder:24}{:10}{:>7}{share:>8.0}%{invalid:>9}{mean:>9.1} ms{slow:>9.1} ms", checker.name, runs.len());
}

/// How ldst does on the pairs that Alive2 decides, with each on which the two do not agree.
fn print_comparison(pairs: &[[PathBuf; 2]], ours: &[Run], theirs: &[Run]) {
    let decided = || pairs.iter().zip(ours.iter().zip(theirs)).filter(|(_, (_, theirs))| theirs.answer != Answer::Open);
    let both = || decided().map(|(_, runs)| runs).filter(|(ours, _)| ours.answer != Answer::Open);
    let ratio = geometric_mean(both().map(|(ours, theirs)| theirs.time.div_duration_f64(ours.time)));
    println!(
        "  ldst decides {} of the {} that alive-tv does, {ratio:.0} times as fast",
        both().count(),
        decided().count()
    );
    for (pair, (ours, _)) in decided().filter(|(_, (ours, theirs))| ours.answer != theirs.answer) {
        println!("  {}: {}", if ours.answer == Answer::Open { "undecided" } else { "opposite" }, pair[0].display());
    }
}

fn generate(parent: &Path, seed: u64, size: usize) -> Result<PathBuf> {
    let folder = parent.join(format!("generated-{size}"));
    std::fs::create_dir(&folder)?;
    for index in 0..GENERATED_PAIRS {
        let mut module = Recipe { size, ..Recipe::new(Target::GENERIC) }.program(seed.wrapping_add(index)).module;
        std::fs::write(folder.join(format!("{index}.src.ll")), module.to_string())?;
        Optimizer::default().optimize_module(&mut module, &mut ());
        std::fs::write(folder.join(format!("{index}.tgt.ll")), module.to_string())?;
    }
    Ok(folder)
}

fn pairs_in(folder: &Path) -> Result<Vec<[PathBuf; 2]>> {
    let mut pairs = Vec::new();
    for entry in std::fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let entry = entry?;
        if let Some(stem) = entry.file_name().to_string_lossy().strip_suffix(".src.ll") {
            pairs.push([entry.path(), folder.join(format!("{stem}.tgt.ll"))]);
        }
    }
    pairs.sort();
    if pairs.is_empty() { Err(format!("{} holds no NAME.src.ll", folder.display()).into()) } else { Ok(pairs) }
}
