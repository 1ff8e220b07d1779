//! The optimizer on generated programs: what neither crate can test alone, since neither depends on the other.

use ldst_generator::{Config, from_seed};
use ldst_ir::{Module, Target};
use ldst_optimizer::{Injection, Observer, Optimizer, Options, REWRITES, Refusal, Step};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

const PROGRAMS: u64 = 5000;

/// Verifies each step, and notes what fired and what refused.
#[derive(Default)]
struct Coverage {
    fired: BTreeSet<&'static str>,
    refused: BTreeSet<String>,
}

impl Observer for Coverage {
    fn wants_steps(&self) -> bool {
        true
    }

    fn wants_refusals(&self) -> bool {
        true
    }

    fn step(&mut self, step: &Step) -> ControlFlow<()> {
        if let Err(error) = ldst_ir::verify_function(step.module, step.after) {
            panic!("{}: {error}\n{}", step.rewrite.name, step.module.display_function(step.before));
        }
        self.fired.insert(step.rewrite.name);
        ControlFlow::Continue(())
    }

    fn refusal(&mut self, refusal: &Refusal) {
        self.refused.insert(Injection { rewrite: refusal.rewrite, guard: refusal.guard }.to_string());
    }
}

fn program(seed: u64) -> Module {
    from_seed(seed, &Config::new(Target::ALL[seed as usize % Target::ALL.len()]))
}

#[test]
fn every_rewrite_fires_and_every_guard_refuses_and_watching_changes_nothing() {
    let mut coverage = Coverage::default();
    for seed in 0..PROGRAMS {
        let [mut watched, mut unwatched] = [program(seed), program(seed)];
        Optimizer::default().optimize_module(&mut watched, &mut coverage);
        Optimizer::default().optimize_module(&mut unwatched, &mut ());
        assert!(watched == unwatched, "seed {seed}");
    }
    let idle = REWRITES.iter().filter(|rewrite| !coverage.fired.contains(rewrite.name)).map(|r| r.name.to_string());
    let silent =
        Injection::all().map(|injection| injection.to_string()).filter(|name| !coverage.refused.contains(name));
    assert_eq!(idle.chain(silent).collect::<Vec<_>>(), [""; 0], "never reached");
}

#[test]
fn output_is_well_formed_with_any_guard_off() {
    for seed in 0..PROGRAMS / 10 {
        let mut coverage = Coverage::default();
        Optimizer::default().optimize_module(&mut program(seed), &mut coverage);
        for guard in coverage.refused {
            let optimizer = Optimizer::new(Options { passes: Vec::new(), inject: Some(guard) }).unwrap();
            optimizer.optimize_module(&mut program(seed), &mut Coverage::default());
        }
    }
}
