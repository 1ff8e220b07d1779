//! The CPU lifters against outside judges: the processor or `qemu-user`, and LLVM's assembler.
//!
//! Each form of an instruction is wrapped in a function that loads registers, flags and memory with constants, runs
//! it, and stores all that it may have changed. The lifter agrees if that function is `valid` against IR which stores
//! what the real run did. `LDST_HARDWARE_COUNT` sets how many sets of operands each form gets.

#[path = "../common/mod.rs"]
mod common;
mod forms;
mod random;

use common::{Sandbox, llvm};
use forms::{Form, Sheet};
use random::Random;
use std::collections::BTreeSet;

struct Cpu {
    architecture: &'static str,
    sheet: &'static str,
    features: &'static str,
}

const AARCH64: Cpu =
    Cpu { architecture: "aarch64", sheet: include_str!("aarch64.txt"), features: "+lse,+rcpc,+rcpc-immo,+fullfp16" };
const AARCH64_BE: Cpu = Cpu { architecture: "aarch64_be", ..AARCH64 };
const RISCV64: Cpu =
    Cpu { architecture: "riscv64", sheet: include_str!("riscv64.txt"), features: "+m,+a,+d,+zba,+zbb,+zicond,+zabha" };
const X86_64: Cpu = Cpu { architecture: "x86_64", sheet: include_str!("x86_64.txt"), features: "+avx2" };

/// How many words a function may read from its constants.
const OPERAND_WORDS: usize = 20;

fn count(default: usize) -> usize {
    std::env::var("LDST_HARDWARE_COUNT").map_or(default, |count| count.parse().expect("a number"))
}

fn function(sheet: &Sheet, form: &Form, index: usize, random: &mut Random) -> String {
    let words: String = random.operands(OPERAND_WORDS).iter().map(|word| format!(".quad {word:#x}\n")).collect();
    let text = format!(".section .rodata\n.p2align 4\nOPERANDS:\n{words}.text\nf{index}:\n{}", sheet.body(form));
    text.replace("OPERANDS", &format!(".Loperands{index}")).replace("LABEL", &format!(".Llabel{index}_"))
}

impl Cpu {
    fn assembler(&self) -> String {
        format!("{} -triple={}-linux-gnu -mattr={}", llvm("llvm-mc"), self.architecture, self.features)
    }

    /// What goes before the name of a program to run it.
    fn runner(&self) -> String {
        #[cfg(target_arch = "x86_64")]
        if self.architecture == "x86_64" && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") {
            return String::new();
        }
        format!("qemu-{}", self.architecture)
    }

    /// The words that each function stores when it really runs.
    fn run(&self, sandbox: &Sandbox, sheet: &Sheet, functions: &[String]) -> Vec<Vec<u64>> {
        sandbox.write("program.s", functions.concat() + &sheet.driver(functions.len()));
        sandbox.expect(0, &format!("{} -filetype=obj program.s -o program.o", self.assembler()));
        sandbox.expect(0, &format!("{} program.o -o program", llvm("ld.lld")));
        let text = sandbox.expect(0, &format!("{} ./program > stored && od -An -v -tx1 stored", self.runner())).stdout;
        let bytes: Vec<u8> = text.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect();
        let decode = if self.architecture.ends_with("_be") { u64::from_be_bytes } else { u64::from_le_bytes };
        let words: Vec<u64> = bytes.as_chunks().0.iter().copied().map(decode).collect();
        words.chunks(words.len() / functions.len()).map(<[u64]>::to_vec).collect()
    }

    /// The verdict and the reason for each function, against IR that stores these words.
    fn check(&self, sandbox: &Sandbox, functions: &[String], stored: &[Vec<u64>]) -> Vec<(String, String)> {
        let mut module = format!("target triple = \"{}-unknown-linux-gnu\"\n", self.architecture);
        for (index, words) in stored.iter().enumerate() {
            let lanes: Vec<String> = words.iter().map(|&word| format!("i64 {}", word as i64)).collect();
            let store = format!("store <{} x i64> <{}>, ptr %out, align 16", words.len(), lanes.join(", "));
            module += &format!("define void @f{index}(ptr %out) {{\n  {store}\n  ret void\n}}\n");
        }
        sandbox.write("stored.ll", module);
        sandbox.write("forms.s", functions.concat());
        let ran = sandbox.run("ldst check stored.ll forms.s --timeout 60s --format json");
        assert_eq!(ran.json().len(), functions.len(), "{}", ran.stderr);
        ran.field("verdict").into_iter().zip(ran.field("reason")).collect()
    }

    fn agrees_with_real_runs(&self) {
        let (sandbox, sheet, mut random) = (Sandbox::new(), Sheet::parse(self.sheet), Random::default());
        let forms: Vec<&Form> = sheet.forms.iter().flat_map(|form| std::iter::repeat_n(form, count(4))).collect();
        let functions: Vec<String> =
            forms.iter().enumerate().map(|(index, form)| function(&sheet, form, index, &mut random)).collect();
        let verdicts = self.check(&sandbox, &functions, &self.run(&sandbox, &sheet, &functions));
        expect_all("valid", &forms, &verdicts);
    }

    /// Damages the last instruction of each form, and keeps those that the assembler then refuses.
    fn refuses_what_the_assembler_refuses(&self) {
        let (sandbox, sheet, mut random) = (Sandbox::new(), Sheet::parse(self.sheet), Random::default());
        let originals = sheet.forms.iter().filter(|form| form.instructions.len() == 1);
        let originals: Vec<&Form> = originals.collect();
        let repeated = originals.iter().flat_map(|form| std::iter::repeat_n(form, count(2)));
        let damaged: Vec<Form> = repeated.map(|form| form.damaged(&originals, &mut random)).collect();
        sandbox.write("damaged.s", damaged.iter().map(|form| form.instructions.concat() + "\n").collect::<String>());
        let errors = sandbox.expect(1, &format!("{} damaged.s -o /dev/null", self.assembler())).stderr;
        let line = |error: &str| error.strip_prefix("damaged.s:")?.split(':').next()?.parse::<usize>().ok();
        let lines: BTreeSet<usize> = errors.lines().filter(|error| error.contains("error")).filter_map(line).collect();
        let forms: Vec<&Form> = lines.iter().map(|line| &damaged[line - 1]).collect();
        assert!(forms.len() > damaged.len() / 4);
        let functions: Vec<String> =
            forms.iter().enumerate().map(|(index, form)| function(&sheet, form, index, &mut random)).collect();
        let verdicts = self.check(&sandbox, &functions, &vec![vec![0]; forms.len()]);
        expect_all("unsupported", &forms, &verdicts);
    }
}

fn expect_all(expected: &str, forms: &[&Form], verdicts: &[(String, String)]) {
    let wrong = forms.iter().zip(verdicts).filter(|(_, (verdict, _))| verdict != expected);
    let mut wrong: Vec<_> = wrong.map(|(form, verdict)| (form.instructions.join("; "), verdict)).collect();
    wrong.dedup_by(|a, b| a.0 == b.0);
    let lines: Vec<String> =
        wrong.iter().map(|(form, (verdict, reason))| format!("{form}: {verdict}, {reason}")).collect();
    assert!(lines.is_empty(), "{} forms are not {expected}:\n{}", lines.len(), lines.join("\n"));
    println!("{} functions are {expected}", forms.len());
}

#[test]
fn aarch64_is_lifted_as_it_runs() {
    AARCH64.agrees_with_real_runs();
}

#[test]
fn big_endian_aarch64_is_lifted_as_it_runs() {
    AARCH64_BE.agrees_with_real_runs();
}

#[test]
fn riscv64_is_lifted_as_it_runs() {
    RISCV64.agrees_with_real_runs();
}

#[test]
fn x86_64_is_lifted_as_it_runs() {
    X86_64.agrees_with_real_runs();
}

#[test]
fn aarch64_that_does_not_assemble_is_unsupported() {
    AARCH64.refuses_what_the_assembler_refuses();
}

#[test]
fn riscv64_that_does_not_assemble_is_unsupported() {
    RISCV64.refuses_what_the_assembler_refuses();
}

#[test]
fn x86_64_that_does_not_assemble_is_unsupported() {
    X86_64.refuses_what_the_assembler_refuses();
}
