//! The optimizer and its back ends on generated programs. Neither crate depends on the other, so the tests are here.

use ldst_generator::{Config, Dialect, from_seed};
use ldst_ir::{Module, Target};
use ldst_optimizer::{Injection, Observer, Optimizer, Options, Refusal, Rewrite, Step, has_backend};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

const PROGRAMS: u64 = 5000;
const DIALECTS: [Dialect; 4] = [Dialect::IrOnly, Dialect::Functions, Dialect::Shaders, Dialect::Loops];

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
        ControlFlow::Continue(())
    }

    fn fired(&mut self, rewrite: &'static Rewrite) -> ControlFlow<()> {
        self.fired.insert(rewrite.name);
        ControlFlow::Continue(())
    }

    fn refusal(&mut self, refusal: &Refusal) {
        self.refused.insert(Injection { rewrite: refusal.rewrite, guard: refusal.guard }.to_string());
    }
}

/// The optimized program of a seed and, if it is one for a back end, its assembly.
fn compiled(optimizer: &Optimizer, seed: u64, observer: &mut dyn Observer) -> (Module, Option<String>) {
    let (target, dialect) = (Target::ALL[seed as usize % Target::ALL.len()], DIALECTS[seed as usize % DIALECTS.len()]);
    let mut module = from_seed(seed, &Config { dialect, ..Config::new(target) });
    optimizer.optimize_module(&mut module, observer);
    let compile = || optimizer.compile(&module, &module.functions["f"], observer)?.listing(&module);
    let assembly = (has_backend(target) && dialect != Dialect::IrOnly).then(compile);
    (module, assembly.map(|text| text.unwrap_or_else(|error| panic!("seed {seed}: {error}"))))
}

#[test]
fn every_rewrite_fires_and_every_guard_refuses_and_watching_changes_nothing() {
    let (mut coverage, optimizer) = (Coverage::default(), Optimizer::default());
    for seed in 0..PROGRAMS {
        assert!(compiled(&optimizer, seed, &mut coverage) == compiled(&optimizer, seed, &mut ()), "seed {seed}");
    }
    let idle = Rewrite::all().filter(|rewrite| !coverage.fired.contains(rewrite.name)).map(|r| r.name.to_string());
    let silent =
        Injection::all().map(|injection| injection.to_string()).filter(|name| !coverage.refused.contains(name));
    assert_eq!(idle.chain(silent).collect::<Vec<_>>(), [""; 0], "never reached");
}

#[test]
fn output_is_well_formed_with_any_guard_off() {
    for seed in 0..PROGRAMS / 10 {
        let mut coverage = Coverage::default();
        compiled(&Optimizer::default(), seed, &mut coverage);
        for guard in coverage.refused {
            let optimizer = Optimizer::new(Options { passes: Vec::new(), inject: Some(guard) }).unwrap();
            compiled(&optimizer, seed, &mut Coverage::default());
        }
    }
}
