//! Random programs for testing load/store optimizations.
//!
//! A program is a module with one function. It is well formed by construction, and it has a defined run: the one in
//! which every pointer parameter has a large, aligned object of its own, every index is zero, memory holds defined
//! values and no call changes anything. Each program draws a subset of the allowed features, and is a sequence of
//! *choices* from a table, most of which are a candidate for some rewrite with, often, something in its way. The
//! first choice and its obstacles are made from the whole table, and the program gains the features that they need.
//!
//! Generation is total: any bytes give a program, and fewer bytes give a shorter one.

mod calls;
mod choices;
mod closed;
mod config;
mod dice;
mod emitter;
mod loops;
mod memory;
mod mutate;
mod program;
mod promises;
mod regions;
mod target;
mod values;

pub use arbitrary::Unstructured;
pub use config::{Config, Dialect, Features};

use ldst_ir::{Module, Target};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// More than the average choice draws for each access that it makes.
const BYTES_PER_ACCESS: usize = 96;

pub fn generate(bytes: &mut Unstructured, config: &Config) -> Module {
    if config.dialect == Dialect::Mutants {
        let seed = bytes.arbitrary().unwrap_or(0);
        let mut module = generate(bytes, &Config { dialect: Dialect::Functions, ..config.clone() });
        mutate_from_seed(seed, &mut module, &config.name);
        return module;
    }
    program::Program::new(dice::Dice::new(bytes), config).build(config.size)
}

/// The same seed and configuration always give the same program.
pub fn from_seed(seed: u64, config: &Config) -> Module {
    generate(&mut Unstructured::new(&random_bytes(seed, config.size)), config)
}

/// Makes a few small changes to a function of the module. The same seed always gives the same ones.
pub fn mutate_from_seed(seed: u64, module: &mut Module, function: &str) {
    mutate::apply(dice::Dice::new(&mut Unstructured::new(&random_bytes(seed, 0))), module, function);
}

/// A program that can be run as it is, for comparing an interpreter with `lli`: `i64 @f()` for the host's target.
///
/// It makes about `size` steps. It has no input, no undefined behaviour, no poison or undef and nothing that depends
/// on an address, and it returns a checksum of its values and of the final contents of its globals.
pub fn generate_closed(bytes: &mut Unstructured, size: usize) -> Module {
    closed::build(dice::Dice::new(bytes), Target::find(std::env::consts::ARCH).unwrap_or(Target::GENERIC), size)
}

/// As [`closed_from_seed`], for any target.
pub fn closed_for(target: &Target, seed: u64, size: usize) -> Module {
    closed::build(dice::Dice::new(&mut Unstructured::new(&random_bytes(seed, size))), target, size)
}

pub fn closed_from_seed(seed: u64, size: usize) -> Module {
    generate_closed(&mut Unstructured::new(&random_bytes(seed, size)), size)
}

fn random_bytes(seed: u64, size: usize) -> Vec<u8> {
    let mut bytes = vec![0; (size + 4) * BYTES_PER_ACCESS];
    SplitMix64::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes
}
