//! The validator against two other judges: `lli`, and itself with tiers 1 and 2 turned off.
//!
//! Each test takes the seeds from 0 up. `LDST_AGREEMENT_COUNT` sets how many, and `--nocapture` shows the tallies.

mod common;

use common::{Sandbox, llvm};
use ldst::programs::{Dialect, Program, Recipe, batch_name};
use ldst_ir::{Module, OnClash, Target};
use ldst_optimizer::{Observer, Optimizer, Refusal};
use ldst_validator::{Options, Subject, Validator, Verdict};
use std::collections::BTreeMap;
use std::time::Duration;

const STEPS_PER_PROGRAM: usize = 16;
const PROGRAMS_PER_RUN: usize = 100;
const ACCESSES_PER_PAIR: usize = 2;
/// A check that runs out of time is only counted, so a slow machine compares fewer pairs.
const TIMEOUT: Duration = Duration::from_millis(100);

fn count(default: usize) -> usize {
    std::env::var("LDST_AGREEMENT_COUNT").map_or(default, |count| count.parse().expect("a number"))
}

fn subject(program: &Program) -> Subject<'_> {
    Subject { module: &program.module, function: program.function() }
}

/// One module of all the programs, with a `main` that prints the result of each on a line.
fn runnable(programs: &[(u64, Program)]) -> String {
    let mut batch: Module = Target::find(std::env::consts::ARCH).unwrap_or(Target::GENERIC).empty_module();
    let mut calls = String::new();
    for (seed, program) in programs {
        let mut function = batch.import(&program.module, program.function(), OnClash::Rename);
        function.name = batch_name(*seed);
        calls += &format!("  %r{seed} = call i64 @{}()\n", function.name);
        calls += &format!("  call i32 (ptr, ...) @printf(ptr @format, i64 %r{seed})\n");
        batch.functions.insert(function.name.clone(), function);
    }
    let prelude = "@format = constant [6 x i8] c\"%llu\\0A\\00\"\ndeclare i32 @printf(ptr, ...)";
    format!("{batch}\n{prelude}\ndefine i32 @main() {{\n{calls}  ret i32 0\n}}\n")
}

#[test]
fn closed_programs_evaluate_as_in_lli() {
    let (sandbox, lli, mut validator) = (Sandbox::new(), llvm("lli"), Validator::new(Options::default()));
    let generate = |&seed: &u64| (seed, Program::new(ldst_generator::closed_from_seed(seed, STEPS_PER_PROGRAM)));
    let (seeds, mut wrong): (Vec<u64>, _) = ((0..count(200) as u64).collect(), Vec::new());
    for seeds in seeds.chunks(PROGRAMS_PER_RUN) {
        let programs: Vec<(u64, Program)> = seeds.iter().map(generate).collect();
        sandbox.write("batch.ll", runnable(&programs));
        let printed = sandbox.expect(0, &format!("{lli} -O0 batch.ll")).stdout;
        assert_eq!(printed.lines().count(), programs.len());
        for ((seed, program), line) in programs.iter().zip(printed.lines()) {
            let ours = validator.evaluate(subject(program)).map(|bits| bits.to_u64());
            if ours != Ok(Some(line.parse().unwrap())) {
                wrong.push(format!("; seed {seed}: lli gives {line}, ldst {ours:?}\n{}", program.module));
            }
        }
    }
    println!("{} programs, {} disagreements", seeds.len(), wrong.len());
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The guards that refused an edit, as `REWRITE/GUARD`.
#[derive(Default)]
struct Refusals(Vec<String>);

impl Observer for Refusals {
    fn wants_refusals(&self) -> bool {
        true
    }

    fn refusal(&mut self, refusal: &Refusal) {
        self.0.push(ldst_optimizer::Injection { rewrite: refusal.rewrite, guard: refusal.guard }.to_string());
    }
}

/// A program and its optimized form, if they differ. Two times in three, a guard that stood in the way is off.
fn pair(seed: u64) -> Option<[Program; 2]> {
    let target = Target::ALL[(seed / 3) as usize % Target::ALL.len()];
    let source = Recipe { size: ACCESSES_PER_PAIR, dialect: Dialect::IrOnly, ..Recipe::new(target) }.program(seed);
    let (mut output, mut refusals) = (source.clone(), Refusals::default());
    Optimizer::default().optimize_module(&mut output.module, &mut refusals);
    if !seed.is_multiple_of(3) {
        let inject = Some(refusals.0.get(seed as usize % refusals.0.len().max(1))?.clone());
        let faulty = Optimizer::new(ldst_optimizer::Options { passes: Vec::new(), inject }).unwrap();
        output = source.clone();
        faulty.optimize_module(&mut output.module, &mut ());
    }
    (output.module != source.module).then_some([source, output])
}

/// The pair as a file that `ldst check` reads.
fn as_case([source, target]: &[Program; 2]) -> Module {
    let mut module = target.module.clone();
    module.functions.shift_remove(&target.name);
    for (name, program) in [("src", source), ("tgt", target)] {
        let mut function = program.function().clone();
        function.name = name.into();
        module.functions.insert(name.into(), function);
    }
    module
}

#[test]
fn the_solver_alone_never_contradicts_the_default() {
    let options = |solver_only| Options { solver_only, timeout: TIMEOUT, explain: false, ..Options::default() };
    let mut validators = [false, true].map(|solver_only| Validator::new(options(solver_only)));
    let (mut tally, mut wrong) = (BTreeMap::<[&str; 2], usize>::new(), Vec::new());
    for (seed, pair) in (0..).filter_map(|seed| Some((seed, pair(seed)?))).take(count(100)) {
        let [source, target] = pair.each_ref().map(subject);
        let answers = validators.each_mut().map(|judge| judge.check(source, target).unwrap().verdict);
        let verdicts = answers.each_ref().map(Verdict::name);
        if let Verdict::Unknown(reason) | Verdict::Unsupported(reason) = &answers[0] {
            println!("seed {seed} is undecided by default: {reason}");
        }
        *tally.entry(verdicts).or_default() += 1;
        if verdicts.contains(&"valid") && verdicts.contains(&"invalid") {
            wrong
                .push(format!("; seed {seed}: by default and with the solver alone: {verdicts:?}\n{}", as_case(&pair)));
        }
    }
    for ([default, alone], pairs) in &tally {
        println!("{pairs:6} {default} by default, {alone} with the solver alone");
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(["valid", "invalid"].iter().all(|&verdict| tally.contains_key(&[verdict; 2])), "too little was decided");
}
