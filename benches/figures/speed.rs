//! Times `ldst opt` as a whole process, with reading and printing: beside LLVM, and on ever longer blocks.

use crate::inputs::{self, ldst_opt, llvm_opt, output};
use crate::{Flags, Result};
use ldst::ir::Target;
use ldst_generator::{Config, Features};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;
use std::time::{Duration, Instant};

/// One pass of LLVM for each family of ldst's rewrites, once each.
const PASSES: &str = "sroa,instcombine<no-verify-fixpoint>,gvn,dse,load-store-vectorizer";
const REPEATS: usize = 3;
const LENGTHS: [usize; 2] = [10_000, 100_000];

/// The text of a function that is one block, from a seed and a number of accesses.
type Block = fn(u64, usize) -> String;

const BLOCKS: [(&str, Block); 2] = [("generated", generated_block), ("scattered runs", scattered_block)];

pub fn best_time(mut command: Command) -> Result<Duration> {
    let mut best = Duration::MAX;
    for _ in 0..REPEATS {
        let start = Instant::now();
        output(&mut command)?;
        best = best.min(start.elapsed());
    }
    Ok(best)
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

pub fn measure_beside_llvm(flags: &Flags) -> Result {
    let scratch = tempfile::tempdir()?;
    let times = |file: &_| -> Result<_> {
        Ok([best_time(llvm_opt(flags, PASSES, file))?, best_time(ldst_opt(file))?].map(milliseconds))
    };
    let empty = scratch.path().join("empty.ll");
    std::fs::write(&empty, "define void @f() {\n  ret void\n}\n")?;
    let start_up = times(&empty)?;
    println!("{:24}{:>7}{:>13}{:>13}{:>10}", "time", "files", "opt", "ldst", "opt/ldst");
    for set in inputs::sets(flags, scratch.path())? {
        let each = set.files.iter().map(|file| times(file)).collect::<Result<Vec<_>>>()?;
        let [theirs, ours] = [0, 1].map(|tool| each.iter().map(|times| times[tool]).sum::<f64>());
        let (files, ratio) = (set.files.len(), theirs / ours);
        println!("{:24}{files:>7}{theirs:>10.1} ms{ours:>10.1} ms{ratio:>10.1}", set.name);
    }
    println!("opt runs {PASSES}. Start-up is {:.1} ms for opt and {:.1} ms for ldst.", start_up[0], start_up[1]);
    Ok(())
}

pub fn measure_scaling(flags: &Flags) -> Result {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("block.ll");
    println!("{:24}{:>13}{:>13}{:>10}", "one block, accesses", LENGTHS[0], LENGTHS[1], "ratio");
    for (name, block) in BLOCKS {
        let time = |length| -> Result<f64> {
            std::fs::write(&file, block(flags.seed, length))?;
            best_time(ldst_opt(&file)).map(milliseconds)
        };
        let (short, long) = (time(LENGTHS[0])?, time(LENGTHS[1])?);
        println!("{name:24}{short:>10.1} ms{long:>10.1} ms{:>10.1}", long / short);
    }
    Ok(())
}

/// Few bytes, accessed over and over.
fn generated_block(seed: u64, size: usize) -> String {
    let config = Config { size, ..Config::new(Target::ALL[0]) }.without(Features::BRANCHES | Features::MACHINE);
    ldst_generator::from_seed(seed, &config).to_string()
}

/// Runs of four neighbours, all over three objects that grow with the block. Two of those may overlap.
pub fn scattered_block(seed: u64, length: usize) -> String {
    let mut text = format!("target triple = \"{}\"\n", Target::ALL[0].triple);
    text += "define i32 @f(ptr noalias align 16 %p0, ptr align 16 %p1, ptr align 16 %p2, i32 %sum0) {\n";
    let mut loads = 0;
    for access in 0..length {
        let mut hasher = DefaultHasher::new();
        (seed, access / 4).hash(&mut hasher);
        let noise = hasher.finish() as usize;
        let (object, index) = (noise % 3, (noise >> 8) % (length / 2) + access % 4);
        text += &format!("  %at{access} = getelementptr inbounds i32, ptr %p{object}, i64 {index}\n");
        if noise & 0x80 == 0 {
            text += &format!("  store i32 %sum{loads}, ptr %at{access}, align 4\n");
        } else {
            text += &format!("  %got{access} = load i32, ptr %at{access}, align 4\n");
            text += &format!("  %sum{} = add i32 %sum{loads}, %got{access}\n", loads + 1);
            loads += 1;
        }
    }
    text + &format!("  ret i32 %sum{loads}\n}}\n")
}
