//! Closed programs, compiled by ldst and run natively or under QEMU, give the interpreter's result.
//!
//! They are linked with a few lines that llc compiles, and with no C library.

use crate::common::{Sandbox, llvm};
use crate::{assembly, assert_same_results, batches, closed_programs, processor};
use ldst::programs::batch_name;
use ldst_ir::Target;
use std::ops::Range;

const SAMPLE: u64 = 100;

/// How a target asks Linux for something.
struct Linux {
    instruction: &'static str,
    /// The registers of the result, the number and the arguments, and those that are overwritten.
    constraints: &'static str,
    write: u32,
    exit: u32,
}

const X86_64: Linux =
    Linux { instruction: "syscall", constraints: "={rax},{rax},{rdi},{rsi},{rdx},~{rcx},~{r11}", write: 1, exit: 60 };
const AARCH64: Linux = Linux { instruction: "svc 0", constraints: "={x0},{x8},{x0},{x1},{x2}", write: 64, exit: 93 };
const RISCV64: Linux = Linux { instruction: "ecall", constraints: "={x10},{x17},{x10},{x11},{x12}", ..AARCH64 };

/// Writes the result of each program as eight bytes.
fn start(linux: &Linux, seeds: Range<u64>) -> String {
    let ask = format!("call i64 asm sideeffect \"{}\", \"{},~{{memory}}\"", linux.instruction, linux.constraints);
    let (mut text, mut body) = (include_str!("library.ll").to_owned(), String::new());
    for name in seeds.map(batch_name) {
        text += &format!("declare i64 @{name}()\n");
        body += &format!("  %{name} = call i64 @{name}()\n  store i64 %{name}, ptr %result\n");
        body += &format!("  {ask}(i64 {}, i64 1, ptr %result, i64 8)\n", linux.write);
    }
    body += &format!("  {ask}(i64 {}, i64 0, i64 0, i64 0)\n  unreachable\n", linux.exit);
    format!("{text}define void @_start() \"stackrealign\" {{\n  %result = alloca i64\n{body}}}\n")
}

fn runs(name: &str, features: &str, linux: &Linux) {
    let (sandbox, target) = (Sandbox::new(), Target::find(name).unwrap());
    let ([llc, assembler, linker], triple) = (["llc", "llvm-mc", "ld.lld"].map(llvm), target.triple);
    let emulator = if name == std::env::consts::ARCH { String::new() } else { format!("qemu-{name}") };
    for seeds in batches(SAMPLE) {
        let (module, expected) = closed_programs(target, &processor("", features), seeds.clone());
        let order = if module.layout.big_endian() { "big" } else { "little" };
        sandbox.write("batch.s", assembly(module));
        sandbox.write("start.ll", start(linux, seeds.clone()));
        sandbox.expect(0, &format!("{llc} -O0 -mtriple={triple} -filetype=obj start.ll"));
        sandbox.expect(0, &format!("{assembler} -triple={triple} -filetype=obj -o batch.o batch.s"));
        sandbox.expect(0, &format!("{linker} -o batch start.o batch.o && {emulator} ./batch >results"));
        let printed = sandbox.expect(0, &format!("od -An -v -tu8 --endian={order} results")).stdout;
        let found: Vec<u64> = printed.split_whitespace().map(|number| number.parse().unwrap()).collect();
        assert_same_results(seeds, &found, &expected);
    }
}

#[test]
fn x86_64_runs() {
    runs("x86_64", "", &X86_64);
}

#[test]
fn aarch64_runs() {
    runs("aarch64", "", &AARCH64);
}

#[test]
fn big_endian_aarch64_runs() {
    runs("aarch64_be", "+strict-align", &AARCH64);
}

#[test]
fn riscv64_runs() {
    runs("riscv64", "", &RISCV64);
}
