//! Checks each edit that the optimizer makes in the user's modules, as `ldst opt --validate` does.

use crate::{Flags, Result, inputs};
use ldst::ir;
use ldst::optimizer::{Observer, Optimizer, Step};
use ldst::tester::Judge;
use ldst::validator::{Options, Subject};
use std::collections::BTreeMap;
use std::ops::ControlFlow;

const VERDICTS: [&str; 5] = ["valid", "invalid", "bounded", "unknown", "unsupported"];

struct Counts {
    judge: Judge,
    /// By rewrite, then by verdict.
    verdicts: BTreeMap<&'static str, BTreeMap<&'static str, usize>>,
}

impl Observer for Counts {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, &Step { rewrite, module, before, after }: &Step) -> ControlFlow<()> {
        let [source, target] = [before, after].map(|function| Subject { module, function });
        let verdict = self.judge.check(source, target).verdict;
        *self.verdicts.entry(rewrite.name).or_default().entry(verdict.name()).or_default() += 1;
        ControlFlow::Continue(())
    }
}

pub fn measure(flags: &Flags) -> Result {
    if flags.folders.is_empty() {
        println!("Name a folder to check the edits in its modules.");
    }
    for folder in &flags.folders {
        let (set, options) = (inputs::read(folder)?, Options { timeout: flags.time, ..Options::default() });
        let mut counts = Counts { judge: Judge::new(&options), verdicts: BTreeMap::new() };
        for file in &set.files {
            Optimizer::default().optimize_module(&mut ir::parse(&std::fs::read_to_string(file)?)?, &mut counts);
        }
        print_row(&set.name, VERDICTS);
        let mut all = [0; VERDICTS.len()];
        for (rewrite, verdicts) in &counts.verdicts {
            let row = VERDICTS.map(|verdict| verdicts.get(verdict).copied().unwrap_or(0));
            all.iter_mut().zip(row).for_each(|(sum, count)| *sum += count);
            print_row(rewrite, row);
        }
        print_row("all", all);
        let decided = (all[0] + all[1]) as f64 / all.iter().sum::<usize>().max(1) as f64;
        println!("{:.1}% of the edits are decided within {:?} each.", 100.0 * decided, flags.time);
    }
    Ok(())
}

fn print_row(name: &str, cells: [impl std::fmt::Display; VERDICTS.len()]) {
    println!("{name:28}{}", cells.map(|cell| format!("{cell:>12}")).concat());
}
