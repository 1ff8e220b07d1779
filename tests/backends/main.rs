//! ldst's assembly against outside judges: assemblers, and runs beside the interpreter.
//!
//! Each test takes the seeds from 0 up. `LDST_BACKEND_COUNT` sets how many, for each processor.

mod assembled;
#[path = "../common/mod.rs"]
mod common;
mod gpu;
mod run;

use ldst::programs::{Program, batch_name};
use ldst_ir::{Module, OnClash, Processor, Target};
use ldst_optimizer::Optimizer;
use ldst_validator::{Options, Subject, Validator};
use std::ops::Range;

const SEEDS_PER_FILE: u64 = 250;
const STEPS_PER_PROGRAM: usize = 16;

/// The seeds of each file.
fn batches(default: u64) -> impl Iterator<Item = Range<u64>> {
    let count = std::env::var("LDST_BACKEND_COUNT").map_or(default, |count| count.parse().expect("a number"));
    (0..count).step_by(SEEDS_PER_FILE as usize).map(move |first| first..count.min(first + SEEDS_PER_FILE))
}

fn processor(cpu: &str, features: &str) -> Processor {
    let named = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
    Processor { cpu: named(cpu), features: named(features) }
}

/// Every other function skips the rewrites on the IR, which would leave the back end less to do.
fn assembly(mut module: Module) -> String {
    let (optimizer, names) =
        (Optimizer::default(), module.definitions().map(|each| each.name.clone()).collect::<Vec<_>>());
    for name in names.iter().step_by(2) {
        optimizer.optimize_in(&mut module, name, &mut ());
    }
    let compile = |function| optimizer.compile(&module, function, &mut ()).unwrap_or_else(|error| panic!("{error}"));
    ldst_optimizer::assemble(&module, &module.definitions().map(compile).collect::<Vec<_>>()).unwrap()
}

/// One module of closed programs, each under its [`batch_name`], and what the interpreter makes of each.
fn closed_programs(target: &'static Target, processor: &Processor, seeds: Range<u64>) -> (Module, Vec<u64>) {
    let (mut batch, mut results, mut validator) =
        (target.empty_module(), Vec::new(), Validator::new(Options::default()));
    for seed in seeds {
        let mut program = Program::new(ldst_generator::closed_from_seed(seed, STEPS_PER_PROGRAM));
        (program.module.triple, program.module.layout) = (batch.triple.clone(), batch.layout.clone());
        let result = validator.evaluate(Subject { module: &program.module, function: program.function() });
        results.push(result.unwrap().to_u64().unwrap());
        let mut function = batch.import(&program.module, program.function(), OnClash::Rename);
        function.name = batch_name(seed);
        batch.functions.insert(function.name.clone(), function);
    }
    processor.mark(&mut batch);
    (batch, results)
}

#[track_caller]
fn assert_same_results(seeds: Range<u64>, found: &[u64], expected: &[u64]) {
    assert_eq!(found.len(), expected.len());
    let wrong: Vec<u64> =
        seeds.zip(found.iter().zip(expected)).filter(|(_, (a, b))| a != b).map(|(seed, _)| seed).collect();
    assert!(wrong.is_empty(), "the closed programs of these seeds give other results than the interpreter: {wrong:?}");
}
