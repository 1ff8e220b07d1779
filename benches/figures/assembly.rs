//! The back ends beside `opt -O2` and `llc -O2`: the instructions that access memory, and the time of whole processes.

use crate::inputs::{ldst_opt, output};
use crate::speed::{best_time, milliseconds};
use crate::{Flags, Result};
use ldst::ir::{Processor, Target};
use ldst::programs::Recipe;
use std::path::Path;
use std::process::Command;

const PROGRAMS: u64 = 500;

struct Row {
    target: &'static str,
    cpu: &'static str,
    features: &'static str,
    /// Whether an instruction accesses memory.
    is_access: fn(&str) -> bool,
}

fn starts_with_any(text: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| text.starts_with(prefix))
}

const ARM: Row = Row { target: "aarch64", cpu: "generic", features: "", is_access: |text| text.contains(" [") };
const GCN: Row = Row {
    target: "amdgcn",
    cpu: "gfx900",
    features: "",
    is_access: |text| {
        starts_with_any(text, &["flat_", "global_", "scratch_", "ds_", "image_", "tbuffer_", "s_load", "s_buffer_"])
            || starts_with_any(text, &["buffer_load", "buffer_store", "buffer_atomic"])
    },
};

const ROWS: &[Row] = &[
    Row {
        target: "x86_64",
        cpu: "x86-64",
        features: "",
        is_access: |text| starts_with_any(text, &["push", "pop"]) || (text.contains('(') && !text.starts_with("lea")),
    },
    ARM,
    Row { target: "aarch64_be", ..ARM },
    Row {
        target: "riscv64",
        cpu: "generic-rv64",
        features: "+m,+a",
        is_access: |text| text.ends_with(')') && !starts_with_any(text, &["lui", "addi", "auipc"]),
    },
    GCN,
    Row { cpu: "gfx1100", ..GCN },
    Row { target: "nvptx", cpu: "sm_70", features: "+ptx70", is_access: |text| text.contains('[') },
];

impl Row {
    fn count(&self, assembly: &str) -> usize {
        let instructions =
            assembly.lines().filter_map(|line| line.strip_prefix('\t')).filter(|text| !text.starts_with('.'));
        let without_comment = |text: &str| {
            ["//", "# ", "; "].iter().fold(text, |text, mark| text.split(mark).next().unwrap_or(text)).trim().to_owned()
        };
        instructions.filter(|text| (self.is_access)(&without_comment(text))).count()
    }

    /// Both tools, each reading a file and writing one.
    fn llvm(&self, flags: &Flags, file: &Path) -> [Command; 2] {
        let (mut opt, mut llc, between) =
            (Command::new(&flags.opt), Command::new(&flags.llc), file.with_extension("bc"));
        opt.args(["-O2", "-disable-verify", "-o"]).args([&between, file]);
        llc.args([
            "-O2",
            "-disable-verify",
            "-o",
            "-",
            &format!("-mcpu={}", self.cpu),
            &format!("-mattr={}", self.features),
        ]);
        llc.arg(between);
        [opt, llc]
    }

    /// Those seeds whose programs llc does not crash on.
    fn compilable(&self, flags: &Flags, recipe: &Recipe, file: &Path, seeds: &[u64]) -> Result<Vec<u64>> {
        std::fs::write(file, recipe.batch(seeds.iter().copied()).to_string())?;
        let [mut opt, mut llc] = self.llvm(flags, file);
        output(&mut opt)?;
        Ok(match seeds.len() {
            _ if llc.output()?.status.success() => seeds.to_vec(),
            1 => Vec::new(),
            count => seeds
                .chunks(count.div_ceil(4))
                .map(|some| self.compilable(flags, recipe, file, some))
                .collect::<Result<Vec<_>>>()?
                .concat(),
        })
    }
}

pub fn measure(flags: &Flags) -> Result {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("programs.ll");
    println!(
        "{:26}{:>9}{:>9}{:>9}{:>7}{:>12}{:>12}{:>7}",
        "", "programs", "llc's", "ldst's", "ratio", "opt+llc", "ldst", "ratio"
    );
    for row in ROWS {
        let processor = Processor { cpu: Some(row.cpu.into()), features: Some(row.features.into()) };
        let recipe = Recipe { processor, ..Recipe::new(Target::find(row.target).ok_or("no such target")?) };
        let seeds: Vec<u64> = (0..PROGRAMS).map(|program| flags.seed.rotate_left(32) + program).collect();
        let seeds = row.compilable(flags, &recipe, &file, &seeds)?;
        std::fs::write(&file, recipe.batch(seeds.iter().copied()).to_string())?;
        let ([opt, mut llc], mut ldst) = (row.llvm(flags, &file), ldst_opt(&file));
        ldst.args(["--emit", "asm"]);
        let opt_time = best_time(opt)?;
        let (theirs, ours) = (row.count(&output(&mut llc)?), row.count(&output(&mut ldst)?));
        let [their_time, our_time] = [opt_time + best_time(llc)?, best_time(ldst)?].map(milliseconds);
        print!(
            "{:12}{:14}{:>9}{theirs:>9}{ours:>9}{:>7.3}",
            row.target,
            row.cpu,
            seeds.len(),
            ours as f64 / theirs as f64
        );
        println!("{their_time:>9.0} ms{our_time:>9.0} ms{:>7.1}", their_time / our_time);
    }
    println!("The counts are of instructions that access memory.");
    Ok(())
}
