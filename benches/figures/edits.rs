//! Checks each edit that the optimizer makes in the user's modules, as `ldst opt --validate` does.

use crate::{Flags, Result, inputs};
use ldst::ir;
use ldst::optimizer::{Observer, Optimizer, Rewrite, Step};
use ldst::tester::Judge;
use ldst::validator::{Options, Subject};
use std::collections::BTreeMap;
use std::ops::ControlFlow;

const VERDICTS: [&str; 5] = ["valid", "invalid", "bounded", "unknown", "unsupported"];

pub struct Counts {
    judge: Judge,
    is_wanted: fn(&Rewrite) -> bool,
    /// By row, then by verdict.
    verdicts: BTreeMap<&'static str, BTreeMap<&'static str, usize>>,
}

impl Counts {
    /// As an observer, it checks the edits of the rewrites that are wanted.
    pub fn new(flags: &Flags, is_wanted: fn(&Rewrite) -> bool) -> Counts {
        let judge = Judge::new(&Options { timeout: flags.time, explain: false, ..Options::default() });
        Counts { judge, is_wanted, verdicts: BTreeMap::new() }
    }

    pub fn check(&mut self, row: &'static str, source: Subject, target: Subject) {
        let verdict = self.judge.check(source, target).verdict;
        *self.verdicts.entry(row).or_default().entry(verdict.name()).or_default() += 1;
    }
}

impl Observer for Counts {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, &Step { rewrite, module, before, after }: &Step) -> ControlFlow<()> {
        if (self.is_wanted)(rewrite) {
            self.check(rewrite.name, Subject { module, function: before }, Subject { module, function: after });
        }
        ControlFlow::Continue(())
    }
}

pub fn measure(flags: &Flags) -> Result {
    if flags.folders.is_empty() {
        println!("Name a folder to check the edits in its modules.");
    }
    for folder in &flags.folders {
        let (set, mut counts) = (inputs::read(folder)?, Counts::new(flags, |_| true));
        for file in &set.files {
            Optimizer::default().optimize_module(&mut ir::parse(&std::fs::read_to_string(file)?)?, &mut counts);
        }
        print_table(flags, &set.name, &counts);
    }
    Ok(())
}

pub fn print_table(flags: &Flags, name: &str, counts: &Counts) {
    print_row(name, VERDICTS);
    let mut all = [0; VERDICTS.len()];
    for (row, verdicts) in &counts.verdicts {
        let cells = VERDICTS.map(|verdict| verdicts.get(verdict).copied().unwrap_or(0));
        all.iter_mut().zip(cells).for_each(|(sum, count)| *sum += count);
        print_row(row, cells);
    }
    print_row("all", all);
    let share = |count: usize| 100.0 * count as f64 / all.iter().sum::<usize>().max(1) as f64;
    println!(
        "{:.1}% are decided and {:.1}% valid, within {:?} each.",
        share(all[0] + all[1]),
        share(all[0]),
        flags.time
    );
}

fn print_row(name: &str, cells: [impl std::fmt::Display; VERDICTS.len()]) {
    println!("{name:28}{}", cells.map(|cell| format!("{cell:>12}")).concat());
}
