//! Closed programs, compiled by ldst and run natively or under QEMU, give the interpreter's result.
//!
//! They are linked with a few lines that llc compiles, and with no C library.

use crate::common::{Sandbox, llvm};
use crate::{assembly, assert_interpreter_agrees, batches, closed_programs, processor};
use ldst::programs::batch_name;
use ldst_ir::{Linux, Module, Target};

const SAMPLE: u64 = 100;

/// A target, the features that ldst compiles with, and how its programs are run.
pub struct Runner {
    pub target: &'static Target,
    pub features: &'static str,
}

impl Runner {
    pub fn new(name: &str, features: &'static str) -> Runner {
        Runner { target: Target::find(name).unwrap(), features }
    }

    /// Calls each function, of type `i64 ()`, and writes its result as eight bytes.
    fn start(&self, functions: &[String]) -> String {
        let Linux { instruction, constraints, write, exit, .. } = self.target.linux.unwrap();
        let ask = format!("call i64 asm sideeffect \"{instruction}\", \"{constraints},~{{memory}}\"");
        let mut body = String::from("  %result = alloca i64\n");
        for name in functions {
            body += &format!("  %{name} = call i64 @{name}()\n  store i64 %{name}, ptr %result\n");
            body += &format!("  {ask}(i64 {write}, i64 1, ptr %result, i64 8)\n");
        }
        body += &format!("  {ask}(i64 {exit}, i64 0, i64 0, i64 0)\n  unreachable\n");
        format!("define void @_start() \"stackrealign\" {{\n{body}}}\n")
    }

    /// The results of some functions of `for_llc`, which may be declarations of those in `for_ldst`.
    pub fn run(&self, for_ldst: Module, for_llc: &str, functions: &[String]) -> Vec<u64> {
        let (sandbox, Target { name, triple, .. }) = (Sandbox::new(), self.target);
        let [llc, assembler, linker] = ["llc", "llvm-mc", "ld.lld"].map(llvm);
        let emulator = if *name == std::env::consts::ARCH { String::new() } else { format!("qemu-{name}") };
        let order = if for_ldst.layout.big_endian() { "big" } else { "little" };
        sandbox.write("batch.s", assembly(for_ldst));
        sandbox.write(
            "start.ll",
            [for_llc, include_str!("../../src/triage/demo/library.ll"), &self.start(functions)].concat(),
        );
        sandbox.expect(0, &format!("{llc} -O1 -mtriple={triple} -mattr={} -filetype=obj start.ll", self.features));
        sandbox.expect(0, &format!("{assembler} -triple={triple} -filetype=obj -o batch.o batch.s"));
        sandbox.expect(0, &format!("{linker} -o batch start.o batch.o && {emulator} ./batch >results"));
        let printed = sandbox.expect(0, &format!("od -An -v -tu8 --endian={order} results")).stdout;
        printed.split_whitespace().map(|number| number.parse().unwrap()).collect()
    }
}

fn closed_programs_run(runner: Runner) {
    for seeds in batches(SAMPLE) {
        let module = closed_programs(runner.target, &processor("", runner.features), seeds.clone());
        let names: Vec<String> = seeds.clone().map(|seed| batch_name(seed).into()).collect();
        let declarations: String = names.iter().map(|name| format!("declare i64 @{name}()\n")).collect();
        assert_interpreter_agrees(runner.target, seeds, &runner.run(module, &declarations, &names));
    }
}

#[test]
fn x86_64_runs() {
    closed_programs_run(Runner::new("x86_64", ""));
}

#[test]
fn aarch64_runs() {
    closed_programs_run(Runner::new("aarch64", ""));
}

#[test]
fn big_endian_aarch64_runs() {
    closed_programs_run(Runner::new("aarch64_be", "+strict-align"));
}

#[test]
fn riscv64_runs() {
    closed_programs_run(Runner::new("riscv64", "+m,+a"));
}
