//! How many rewrites of loops are proved: ldst's own and LLVM's on generated loops, and the user's pairs.

use crate::edits::{Counts, print_table};
use crate::{Flags, Result, inputs};
use ldst::ir::{self, Cfg, Function, Module, Target};
use ldst::optimizer::{Optimizer, Rewrite};
use ldst::programs::{Dialect, Recipe};
use ldst::validator::Subject;
use std::path::Path;

const OWN_PROGRAMS: u64 = 300;
const LLVM_PROGRAMS: u64 = 120;
const PASSES: [(&str, &str); 3] =
    [("licm", "loop-mssa(licm)"), ("loop-reduce", "loop-reduce"), ("loop-vectorize", "loop-vectorize")];
/// The form that those passes expect. They start from it, so that their own changes are all that is checked.
const PREPARATION: &str = "loop-simplify,lcssa,loop(loop-rotate)";

fn recipe(target: &'static Target) -> Recipe {
    Recipe { dialect: Dialect::Loops, size: 2, ..Recipe::new(target) }
}

pub fn measure(flags: &Flags) -> Result {
    measure_own(flags);
    measure_llvm(flags)?;
    flags.folders.iter().try_for_each(|folder| measure_pairs(flags, folder))
}

fn measure_own(flags: &Flags) {
    let mut counts = Counts::new(flags, Rewrite::needs_loop);
    for (number, &target) in (0..OWN_PROGRAMS).zip(Target::ALL.iter().cycle()) {
        let mut module = recipe(target).program(flags.seed.rotate_left(32) + number).module;
        Optimizer::default().optimize_module(&mut module, &mut counts);
    }
    print_table(flags, "ldst on generated loops", &counts);
}

fn measure_llvm(flags: &Flags) -> Result {
    let (scratch, mut counts) = (tempfile::tempdir()?, Counts::new(flags, |_| true));
    let (file, first) = (scratch.path().join("loops.ll"), flags.seed.rotate_left(32));
    let target = Target::ALL.iter().find(|target| target.name == "x86_64").ok_or("x86-64 is a target")?;
    std::fs::write(&file, recipe(target).batch(first..first + LLVM_PROGRAMS).to_string())?;
    let run = |passes| inputs::output(&mut inputs::llvm_opt(flags, passes, &file));
    let prepared = run(PREPARATION)?;
    std::fs::write(&file, &prepared)?;
    let before = ir::parse(&prepared)?;
    for (name, passes) in PASSES {
        check_changed(&mut counts, name, &before, &ir::parse(&run(passes)?)?);
    }
    print_table(flags, "opt on generated loops", &counts);
    Ok(())
}

fn measure_pairs(flags: &Flags, folder: &Path) -> Result {
    let (set, mut counts) = (inputs::read(folder)?, Counts::new(flags, |_| true));
    for file in &set.files {
        let Some(stem) = file.to_str().and_then(|name| name.strip_suffix(".src.ll")) else { continue };
        let read = |side| -> Result<Module> { Ok(ir::parse(&std::fs::read_to_string(format!("{stem}.{side}.ll"))?)?) };
        check_changed(&mut counts, "pairs with loops", &read("src")?, &read("tgt")?);
    }
    print_table(flags, &set.name, &counts);
    Ok(())
}

fn has_loop(function: &Function) -> bool {
    let cfg = Cfg::new(function);
    let is_latch = |header, from: &ir::BlockId| cfg.is_reachable(*from) && cfg.dominates(header, *from);
    function.block_ids().any(|header| cfg.predecessors(header).iter().any(|from| is_latch(header, from)))
}

/// Checks the functions with a loop whose instructions differ. Metadata is numbered anew, so it does not count.
fn check_changed(counts: &mut Counts, row: &'static str, before: &Module, after: &Module) {
    let ops = |function: &Function| function.body().map(|(_, inst)| inst.op.clone()).collect::<Vec<_>>();
    for old in before.definitions().filter(|function| has_loop(function)) {
        if let Some(new) = after.functions.get(&old.name).filter(|new| ops(new) != ops(old)) {
            counts.check(row, Subject { module: before, function: old }, Subject { module: after, function: new });
        }
    }
}
