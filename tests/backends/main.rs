//! ldst's assembly before its judges: assemblers, runs beside the interpreter, and the validator.
//!
//! Each test takes the seeds from 0 up. `LDST_BACKEND_COUNT` sets how many, for each processor.

mod assembled;
mod called;
#[path = "../common/mod.rs"]
mod common;
mod gpu;
mod run;
mod validated;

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

fn closed_program(target: &Target, seed: u64) -> Program {
    Program::new(ldst_generator::closed_for(target, seed, STEPS_PER_PROGRAM))
}

/// One module of closed programs, each under its [`batch_name`].
fn closed_programs(target: &Target, processor: &Processor, seeds: Range<u64>) -> Module {
    let mut batch = target.empty_module();
    for (seed, program) in seeds.map(|seed| (seed, closed_program(target, seed))) {
        let mut function = batch.import(&program.module, program.function(), OnClash::Rename);
        function.name = batch_name(seed);
        batch.functions.insert(function.name.clone(), function);
    }
    processor.mark(&mut batch);
    batch
}

#[track_caller]
fn assert_interpreter_agrees(target: &Target, seeds: Range<u64>, results: &[u64]) {
    assert_eq!(results.len(), seeds.clone().count());
    let mut validator = Validator::new(Options::default());
    let differs = |&(seed, &result): &(u64, &u64)| {
        let program = closed_program(target, seed);
        validator.evaluate(Subject { module: &program.module, function: program.function() }).unwrap().to_u64()
            != Some(result)
    };
    let wrong: Vec<u64> = seeds.zip(results).filter(differs).map(|(seed, _)| seed).collect();
    assert!(wrong.is_empty(), "the closed programs of these seeds give other results than the interpreter: {wrong:?}");
}
