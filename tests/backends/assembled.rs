//! The vendors' assemblers accept what ldst makes of generated programs.

use crate::common::{Sandbox, llvm};
use crate::{assembly, batches, closed_programs, processor};
use ldst::programs::{Dialect, Recipe};
use ldst_ir::{Module, Target};
use std::path::Path;

const SAMPLE: u64 = 60;

fn generated(target: &str, cpu: &str, features: &str) -> impl Iterator<Item = Module> {
    let recipe = Recipe { processor: processor(cpu, features), ..Recipe::new(Target::find(target).unwrap()) };
    let shaders = Recipe { dialect: Dialect::Shaders, ..recipe.clone() }.batch(batches(SAMPLE).next().unwrap());
    let shaders = Some(shaders).filter(|module| module.triple.as_deref() != Some(recipe.target.triple));
    batches(SAMPLE).map(move |seeds| recipe.batch(seeds)).chain(shaders)
}

fn llvm_mc_assembles(target: &str, cpu: &str, features: &str) {
    let (sandbox, tool) = (Sandbox::new(), llvm("llvm-mc"));
    let closed = closed_programs(Target::find(target).unwrap(), &processor(cpu, features), 0..10);
    for module in generated(target, cpu, features).chain([closed]) {
        let command =
            format!("{tool} -triple={} -mcpu={cpu} -filetype=obj -o batch.o batch.s", module.triple.as_ref().unwrap());
        sandbox.write("batch.s", assembly(module));
        assert_eq!(sandbox.expect(0, &command).stderr, "");
    }
}

#[test]
fn llvm_mc_assembles_x86_64() {
    llvm_mc_assembles("x86_64", "", "");
}

#[test]
fn llvm_mc_assembles_aarch64() {
    llvm_mc_assembles("aarch64", "", "");
    llvm_mc_assembles("aarch64_be", "", "+lse,+strict-align");
}

#[test]
fn llvm_mc_assembles_riscv64() {
    llvm_mc_assembles("riscv64", "", "");
}

#[test]
fn llvm_mc_assembles_amdgcn() {
    llvm_mc_assembles("amdgcn", "gfx900", "");
    llvm_mc_assembles("amdgcn", "gfx1100", "");
}

/// The one that `scripts/setup` installs, or else the one on the path.
fn ptxas() -> String {
    let installed = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tools/nvidia/cuda_nvcc/bin/ptxas");
    if installed.exists() { format!("'{}'", installed.display()) } else { "ptxas".into() }
}

#[test]
fn ptxas_accepts_nvptx() {
    let sandbox = Sandbox::new();
    let closed = closed_programs(Target::find("nvptx").unwrap(), &processor("", ""), 0..10);
    for module in generated("nvptx", "", "").chain([closed]) {
        sandbox.write("batch.ptx", assembly(module));
        sandbox.expect(0, &format!("{} --compile-only -O0 -arch=sm_75 -o batch.o batch.ptx", ptxas()));
    }
}
