//! `ldst triage`, on bugs that every LLVM from 15 to 22 has, on planted ones, and on compilers that fall over.

mod common;

use common::{Sandbox, llvm};
use serde_json::Value;

/// Dead store elimination merges the volatile store into the one before it.
const DROPS_VOLATILE: &str = "define void @needle(ptr %p, i32 %x) {
  %y = add i32 %x, 0
  store i64 0, ptr %p
  store volatile i32 1, ptr %p
  ret void
}
";

/// The module has a hundred other functions around this one.
fn hidden(function: &str) -> Sandbox {
    let other = |number| {
        format!(
            "define i8 @hay{number}(ptr %p) {{\n  store i8 {number}, ptr %p\n  %v = load i8, ptr %p\n  ret i8 %v\n}}\n"
        )
    };
    let sandbox = Sandbox::new();
    sandbox
        .write("big.ll", (0..50).map(other).chain([function.into()]).chain((50..100).map(other)).collect::<String>());
    sandbox
}

#[track_caller]
fn only_finding(sandbox: &Sandbox, arguments: &str) -> Value {
    let mut lines = sandbox.expect(1, &format!("ldst triage {arguments} --format json")).json();
    assert_eq!(lines.len(), 1, "{lines:?}");
    lines.remove(0)
}

fn named(finding: &Value) -> [&str; 3] {
    ["function", "kind", "pass"].map(|field| finding[field].as_str().unwrap_or("none"))
}

#[test]
fn the_folder_has_the_function_the_pass_and_a_test_that_fails_until_the_bug_is_mended() {
    let (sandbox, opt) = (hidden(DROPS_VOLATILE), llvm("opt"));
    let finding = only_finding(&sandbox, &format!("big.ll --with '{opt} -S -passes=instsimplify,sroa,gvn,dse,adce'"));
    assert_eq!((named(&finding), &finding["instructions"]), (["needle", "volatile", "dse"], &3.into()));
    let folder = finding["folder"].as_str().unwrap();
    assert_eq!(sandbox.read(&format!("{folder}/command.txt")), format!("{opt} -S -passes=dse < reduced.ll\n"));
    sandbox
        .expect(0, &format!("cd {folder}; sh command.txt | cmp - output.ll && grep -q version version.txt report.md"));
    let lit = |edit: &str| {
        let edits = format!("s/%s/test.ll/; s/%t/out/; s/not FileCheck/! {}/; {edit}", llvm("FileCheck"));
        sandbox.run(&format!("cd {folder}; sed -n 's/^; RUN: //p' test.ll | sed '{edits}' | sh")).status
    };
    assert_eq!((lit(""), lit("s/=dse/=verify/")), (1, 0));
    sandbox.expect(1, "ldst replay triage");
}

#[test]
fn a_stage_of_a_shell_pipeline_is_blamed_and_other_compilers_are_asked() {
    let (sandbox, opt) = (hidden(DROPS_VOLATILE), llvm("opt"));
    let (faulty, sound) = (format!("{opt} -S -passes=gvn | {opt} -S -passes=adce,dse"), "cat");
    let finding = only_finding(&sandbox, &format!("big.ll --with '{sound}' --with '{faulty}' --with '{opt} -S -O2'"));
    assert_eq!(named(&finding), ["needle", "volatile", "dse"]);
    let standings = [sound, &faulty, &format!("{opt} -S -O2")].map(|name| finding["compilers"][name].clone());
    assert_eq!(standings, ["not affected", "affected", "affected"]);
}

#[test]
fn a_c_file_is_triaged_through_clang() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a b.c", "int other(int *p) { return *p; }\nvoid needle(long *p) { *p = 0; *(volatile int *)p = 1; }");
    let finding =
        only_finding(&sandbox, &format!("'a b.c' --with '{} -O2 -fno-strict-aliasing -c -o a.o'", llvm("clang")));
    assert_eq!(named(&finding), ["needle", "volatile", "dse"]);
}

#[test]
fn a_back_ends_pass_is_named() {
    let sandbox = hidden(include_str!("inputs/split.ll"));
    let finding = only_finding(&sandbox, &format!("big.ll --with '{} -O2'", llvm("llc")));
    assert_eq!(named(&finding), ["needle", "ordering", "codegenprepare"]);
}

#[test]
fn a_planted_bug_is_blamed_on_its_rewrite_and_demonstrated_on_each_cpu() {
    for target in ["x86_64", "aarch64", "aarch64_be", "riscv64"] {
        let sandbox = Sandbox::new();
        sandbox.expect(0, &format!("(echo 'target triple = \"{target}-unknown-linux-gnu\"'; cat before.ll) > in.ll"));
        let finding = only_finding(&sandbox, "in.ll --inject forward-store/no-clobber-between");
        assert_eq!(named(&finding), ["clobbered", "value", "forward-store"]);
        let printed = sandbox.expect(0, "sh triage/*/demo/run.sh").stdout;
        let values: Vec<_> = printed.lines().filter_map(|line| Some(line.split_once(": 0x")?.1)).collect();
        assert!(values.len() == 2 && values[0] != values[1], "{target}: {printed}");
        sandbox.expect(0, "cd triage/*/; sh command.txt > again.ll; ! ldst check reduced.ll again.ll");
    }
}

#[test]
fn an_access_past_the_end_is_demonstrated_by_a_trap() {
    let sandbox = Sandbox::new();
    sandbox.write("in.ll", "define void @f(ptr %p) {\n  store i32 1, ptr %p, align 1\n  ret void\n}\n");
    assert_eq!(only_finding(&sandbox, "in.ll --with 'sed s/i32/i64/'")["kind"], "bounds");
    assert_eq!(sandbox.expect(0, "sh triage/*/demo/run.sh").stdout, "input: 0x0\noutput: died with status 139\n");
}

#[test]
fn a_crash_or_a_hang_is_a_finding_and_hides_no_other() {
    for (misdeed, kind) in [("kill -s SEGV $$", "crash"), ("sleep 1000", "hang")] {
        let sandbox = hidden("define i32 @needle(i32 %x) {\n  %y = udiv i32 %x, 3\n  ret i32 %y\n}\n");
        sandbox.write(
            "cc",
            format!("text=$(cat); case $text in *udiv*) {misdeed}; esac; echo \"$text\" | sed 's/e i8 77/e i8 7/'"),
        );
        let ran = sandbox.expect(1, "ldst triage big.ll --with 'sh cc' --compiler-timeout 1s --format json");
        assert_eq!([ran.field("function"), ran.field("kind")], [["needle", "hay77"], [kind, "value"]]);
    }
}

#[test]
fn a_sound_compiler_gives_no_finding() {
    let sandbox = hidden("");
    sandbox.expect(0, &format!("ldst triage big.ll --with '{} -S -O2' && test ! -e triage", llvm("opt")));
    let sandbox = hidden("define void @odd() {\n  call void asm \"\", \"\"()\n  ret void\n}\n");
    assert!(
        sandbox
            .expect(3, "ldst triage big.ll --with 'sed s/asm/asm\\ sideeffect/'")
            .stderr
            .contains("not decided: @odd")
    );
}
