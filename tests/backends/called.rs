//! Programs with parameters and atomics, called from llc's code, do the same whether ldst or llc compiles them.
//!
//! This holds the calling conventions to LLVM's. Each makes its defined run: every pointer has an object of its own,
//! and every index is zero.

use crate::run::Runner;
use crate::{batches, processor};
use ldst_generator::{Config, Features};
use ldst_ir::{Function, Module, OnClash, Type};

const SAMPLE: u64 = 24;

/// Enough for the farthest offset of a generated program.
const OBJECT_BYTES: usize = 80 << 10;

/// Long programs spill registers and have parameters on the stack.
const SIZES: [usize; 3] = [4, 16, 48];

/// Nothing that is undefined, that depends on an address or that would have to be linked in.
const EXCLUDED: Features = Features::UNDEF
    .union(Features::CALLS)
    .union(Features::HEAP)
    .union(Features::LOCALS)
    .union(Features::POINTERS)
    .union(Features::GLOBALS);

/// Fills the objects, calls the function, and gives a checksum of its result and of the objects.
fn caller(module: &Module, function: &Function, callee: &str) -> String {
    let mut objects = 0;
    let argument = |(index, param): (usize, &ldst_ir::Param)| match &param.ty {
        Type::Ptr(_) => {
            objects += 1;
            format!("ptr getelementptr (i8, ptr @objects, i64 {})", (objects - 1) * OBJECT_BYTES)
        }
        ty if param.name.as_ref().is_some_and(|name| name.starts_with('i')) => format!("{ty} 0"),
        ty => {
            let bits = module.layout.size_in_bits(ty).unwrap();
            let value =
                0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835_u128.wrapping_mul(2 * index as u128 + 1) >> (128 - bits);
            format!("{ty} bitcast (i{bits} {value} to {ty})")
        }
    };
    let arguments = function.params.iter().enumerate().map(argument).collect::<Vec<_>>().join(", ");
    let words = objects * OBJECT_BYTES / 8;
    format!(
        "define i64 @call_{callee}() {{\n  call i64 @sweep(i64 0, i64 {words})\n  \
         %result = call i64 @{callee}({arguments})\n  \
         %sum = call i64 @sweep(i64 %result, i64 {words})\n  ret i64 %sum\n}}\n"
    )
}

fn agree_with_llc(runner: Runner) {
    for seeds in batches(SAMPLE) {
        let [mut ours, mut theirs] = [(); 2].map(|()| runner.target.empty_module());
        let (mut callers, mut names) = (include_str!("objects.ll").to_owned(), Vec::new());
        for seed in seeds.clone() {
            let config =
                Config { size: SIZES[seed as usize % SIZES.len()], ..Config::new(runner.target) }.without(EXCLUDED);
            let [own, other] = [("ldst", &mut ours), ("llc", &mut theirs)].map(|(compiler, batch)| {
                let name = format!("{compiler}_{seed}");
                let program = ldst_generator::from_seed(seed, &Config { name: name.as_str().into(), ..config.clone() });
                let function = batch.import(&program, &program.functions[name.as_str()], OnClash::Share);
                callers += &caller(batch, &function, &name);
                names.push(format!("call_{name}"));
                function
            });
            theirs
                .functions
                .insert(own.name.clone(), Function::new(own.name.clone(), own.result.clone(), own.params.clone()));
            theirs.functions.insert(other.name.clone(), other);
            ours.functions.insert(own.name.clone(), own);
        }
        processor("", runner.features).mark(&mut ours);
        let sums = runner.run(ours, &format!("{theirs}\n{callers}"), &names);
        assert_eq!(sums.len(), names.len());
        let wrong: Vec<u64> =
            seeds.zip(sums.chunks(2)).filter(|(_, pair)| pair[0] != pair[1]).map(|(seed, _)| seed).collect();
        assert!(wrong.is_empty(), "ldst and llc disagree on the programs of these seeds: {wrong:?}");
    }
}

#[test]
fn x86_64_agrees_with_llc() {
    agree_with_llc(Runner::new("x86_64", ""));
}

#[test]
fn aarch64_agrees_with_llc() {
    agree_with_llc(Runner::new("aarch64", ""));
}

#[test]
fn big_endian_aarch64_with_lse_agrees_with_llc() {
    agree_with_llc(Runner::new("aarch64_be", "+lse"));
}

#[test]
fn riscv64_agrees_with_llc() {
    agree_with_llc(Runner::new("riscv64", "+m,+a"));
}
