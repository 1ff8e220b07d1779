//! One change to llc's assembly is never `valid`, in functions where every instruction matters.

mod common;

use common::{Sandbox, llvm};
use regex::{Captures, Regex};

struct Target {
    flags: &'static str,
    /// Of global and of local memory.
    spaces: [&'static str; 2],
    /// Matches the letters of a register, and its number.
    register: &'static str,
    /// Pairs of spellings with another width, extension or order. Each is changed into the other.
    spellings: &'static [(&'static str, &'static str)],
}

const CPU: [&str; 2] = ["0", "0"];
const GCN: Target = Target {
    flags: "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900",
    spaces: ["1", "3"],
    register: r"\b(v)(\d+)\b",
    spellings: &[
        ("_dword ", "_ushort "),
        ("_sshort", "_ushort"),
        ("_i16", "_u16"),
        ("write_b32", "write_b16"),
        ("store_b32", "store_b16"),
        ("_b8", "_b16"),
        (" glc", ""),
        ("vmcnt(0)", "vmcnt(1)"),
        ("vmcnt(1)", "vmcnt(2)"),
        ("vmcnt(2)", "vmcnt(3)"),
        ("vmcnt(3)", "vmcnt(4)"),
    ],
};

const TARGETS: &[Target] = &[
    Target {
        flags: "-mtriple=x86_64-linux-gnu",
        spaces: CPU,
        register: r"%([re])(ax|cx|dx|si|di)\b",
        spellings: &[("movswl", "movzwl"), ("movswl", "movsbl")],
    },
    Target {
        flags: "-mtriple=aarch64-linux-gnu",
        spaces: CPU,
        register: r"\b([wx])(\d+)\b",
        spellings: &[("ldrsh", "ldrh"), ("ldrsh", "ldrsb"), ("strb", "strh"), ("ldar", "ldr"), ("stlr", "str")],
    },
    Target {
        flags: "-mtriple=riscv64-linux-gnu -mattr=+m,+a",
        spaces: CPU,
        register: r"\b(a)(\d)\b",
        spellings: &[("lw\t", "lh\t"), ("lh\t", "lhu\t"), ("sw\t", "sh\t"), ("sd\t", "sw\t"), ("rw, w", "w, w")],
    },
    GCN,
    Target { flags: "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100", ..GCN },
    Target {
        flags: "-mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 -mattr=+ptx80",
        spaces: ["1", "3"],
        register: r"%(r|rd|rs)(\d+)\b",
        spellings: &[(".s16", ".u16"), ("shared.b32", "shared.b16"), (".acquire", ".relaxed"), (".sys", ".gpu")],
    },
];

/// The line with one change each.
fn mutants(target: &Target, line: &str) -> Vec<String> {
    let changed = |pattern: &str, change: &dyn Fn(&Captures) -> String| -> Vec<String> {
        let pattern = Regex::new(pattern).unwrap();
        let with = |found: Captures| {
            let span = found.get(0).unwrap().range();
            format!("{}{}{}", &line[..span.start], change(&found), &line[span.end..])
        };
        pattern.captures_iter(line).map(with).collect()
    };
    let offsets = changed(r"(offset:|#|\+|[ \t])(\d\d+)\b", &|found| {
        format!("{}{}", &found[1], found[2].parse::<u32>().unwrap() + 8)
    });
    let registers = changed(target.register, &|found| match found[2].parse::<u32>() {
        Ok(number) => format!("{}{}", found[0].trim_end_matches(char::is_numeric), number ^ 1),
        Err(_) => format!("%{}{}", &found[1], if &found[2] == "dx" { "cx" } else { "dx" }),
    });
    let spellings =
        target.spellings.iter().filter(|(old, _)| line.contains(old)).map(|(old, new)| line.replace(old, new));
    offsets.into_iter().chain(registers).chain(spellings).chain([String::new()]).collect()
}

#[test]
fn a_changed_offset_width_register_or_wait_is_not_valid() {
    let (sandbox, mut harmless) = (Sandbox::new(), Vec::new());
    for target in TARGETS {
        let triple = target.flags.split([' ', '=']).nth(1).unwrap();
        let source = include_str!("inputs/mutated.ll").replace("GLOBAL", target.spaces[0]);
        sandbox.write("in.ll", format!("target triple = \"{triple}\"\n{}", source.replace("LOCAL", target.spaces[1])));
        let assembly =
            sandbox.expect(0, &format!("{} -O2 -asm-verbose=false {} in.ll -o -", llvm("llc"), target.flags)).stdout;
        let status = |lines: &[&str]| {
            sandbox.write("out.s", lines.join("\n"));
            sandbox.run("ldst check in.ll out.s --timeout 60s --jobs 1").status
        };
        let lines: Vec<&str> = assembly.lines().collect();
        assert_eq!(status(&lines), 0, "{}", target.flags);
        let is_instruction = |line: &str| line.starts_with('\t') && line[1..].starts_with(char::is_alphabetic);
        let mut refuted = 0;
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| is_instruction(line)) {
            for mutant in mutants(target, line) {
                match status(&[&lines[..index], &[&mutant[..]], &lines[index + 1..]].concat()) {
                    0 => harmless.push(format!("{}: `{}` to `{}`", target.flags, line.trim(), mutant.trim())),
                    status => refuted += usize::from(status == 1),
                }
            }
        }
        assert!(refuted >= 40, "{}: only {refuted} are refuted", target.flags);
    }
    // Each of these has been read: it changes nothing that the function does.
    insta::assert_snapshot!(harmless.join("\n").replace('\t', " "));
}
