//! Counts the loads and stores that ldst's optimizer leaves, beside those that LLVM's leaves.

use crate::inputs::{self, ldst_opt, llvm_opt, output};
use crate::{Flags, Result};
use ldst::ir::{self, Op};

const PASSES: &str = "default<O2>,function(load-store-vectorizer)";

pub fn measure(flags: &Flags) -> Result {
    let scratch = tempfile::tempdir()?;
    println!("{:24}{:>9}{:>9}{:>9}{:>10}", "loads and stores", "before", "opt", "ldst", "ldst/opt");
    for set in inputs::sets(flags, scratch.path())? {
        let (mut before, mut theirs, mut ours) = (0, 0, 0);
        for file in &set.files {
            before += count(&std::fs::read_to_string(file)?)?;
            theirs += count(&output(&mut llvm_opt(flags, PASSES, file))?)?;
            ours += count(&output(&mut ldst_opt(file))?)?;
        }
        println!("{:24}{before:>9}{theirs:>9}{ours:>9}{:>10.3}", set.name, ours as f64 / theirs as f64);
    }
    println!("opt runs {PASSES}.");
    Ok(())
}

fn count(text: &str) -> Result<usize> {
    let module = ir::parse(text)?;
    let instructions = module.definitions().flat_map(|function| function.body());
    Ok(instructions.filter(|(_, inst)| matches!(inst.op, Op::Load { .. } | Op::Store { .. })).count())
}
