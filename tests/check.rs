//! `ldst check`, and the messages for bad input to any command.

mod common;

use common::{Sandbox, llvm};

#[test]
fn bad_usage_and_input_get_a_message_and_status_2() {
    let sandbox = Sandbox::new();
    let transcript = |command| format!("$ {command}\n{}\n", sandbox.expect(2, command).stderr);
    insta::assert_snapshot!(include_str!("errors.txt").lines().map(transcript).collect::<String>());
}

#[test]
fn functions_are_paired_by_name() {
    let ran = Sandbox::new().expect(1, "ldst check before.ll after.ll --format json");
    assert_eq!(ran.field("function"), ["forward", "clobbered"]);
    assert_eq!(ran.field("verdict"), ["valid", "invalid"]);
    assert_eq!(ran.field("kind"), ["", "value"]);
    for line in ran.json() {
        assert!(line["reason"].is_string() && line["solver_queries"].is_u64() && line["ms"].is_number(), "{line}");
    }
}

#[test]
fn the_text_names_the_verdicts_and_shows_the_instruction() {
    let text = Sandbox::new().expect(1, "ldst check before.ll after.ll").stdout;
    assert!(text.starts_with("@forward: valid\n@clobbered: invalid (value)\n"), "{text}");
    assert!(text.contains("ret i32 1") && text.ends_with("2 functions: 1 valid, 1 invalid\n"), "{text}");
}

#[test]
fn flags_choose_the_function_the_kinds_and_the_promises() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "ldst check before.ll after.ll --function forward");
    sandbox.expect(0, "ldst check before.ll after.ll --allow poison,value");
    sandbox.expect(1, "ldst check before.ll after.ll --allow poison");
    sandbox.expect(0, "ldst check - < tbaa.ll");
    sandbox.expect(1, "ldst check tbaa.ll --ignore tbaa,scopes");
}

#[test]
fn solver_queries_can_be_forced_and_written_out() {
    let sandbox = Sandbox::new();
    let ran = sandbox.expect(0, "ldst check tbaa.ll --solver-only --dump-smt queries --format json");
    assert!(ran.json()[0]["solver_queries"].as_u64() > Some(0));
    sandbox.expect(0, "grep -q assert queries/*");
}

const STORE: &str = "target triple = \"riscv64\"\ndefine void @f(ptr %p) {\n  store i32 0, ptr %p\n  ret void\n}\n";

#[test]
fn assembly_is_checked_from_a_file_or_a_command() {
    let sandbox = Sandbox::new();
    sandbox.write("in.ll", STORE);
    let cases = [
        ("\t.text\nf:\n\tsw zero, 0(a0)\n\tret\n", 0, "valid"),
        ("\u{feff}.text\r\nf:   sw zero,(a0)  # a comment\r\n\r\n  ret", 0, "valid"),
        (".text\nf:\n\tsh zero, 0(a0)\n\tret\n", 1, "invalid"),
        (".text\nf:\n\tcbo.zero (a0)\n\tret\n", 3, "the instruction `cbo.zero (a0)`"),
        (".text\nf:\n\tsw zero, 0(a0\n", 2, "a bracket is not closed"),
        (".text\nf:\n\tsw zero, 0(a0))\n", 2, "a bracket is closed that is not open"),
        (".text\nf:\nf:\n", 2, "the label `f` is defined twice"),
        (".intel_syntax\nf:\n", 2, "AT&T"),
        (&format!(".text\nf:\n\tli a0, {}\n", "(".repeat(10_000)), 2, "nested too deeply"),
    ];
    for (assembly, status, text) in cases {
        sandbox.write("out.s", assembly);
        for command in ["ldst check in.ll out.s", "ldst check in.ll --with 'cat out.s'"] {
            let ran = sandbox.expect(status, command);
            assert!(ran.stdout.contains(text) || ran.stderr.contains(text), "{}{}", ran.stdout, ran.stderr);
        }
    }
}

#[test]
fn a_fault_in_a_back_end_is_found_and_reduced() {
    let sandbox = Sandbox::new();
    let with = format!("--with '{} -mtriple=riscv64 -mattr=+m,+a | sed s/sw/sh/'", llvm("llc"));
    let ran = sandbox.expect(1, &format!("ldst fuzz {with} --seed 1 --size 2 --max-findings 1 --jobs 1 --format json"));
    assert!(ran.json()[0]["instructions"].as_u64().unwrap() <= 6, "{}", ran.stdout);
    sandbox.expect(1, &format!("ldst check findings/*.ll {with}"));
}

#[test]
fn a_command_is_checked_on_each_file() {
    let sandbox = Sandbox::new();
    let command = format!("ldst check before.ll tbaa.ll --with '{} -S -passes=gvn' --format json", llvm("opt"));
    assert_eq!(sandbox.expect(0, &command).field("file"), ["before.ll", "before.ll", "tbaa.ll", "tbaa.ll"]);
    sandbox.expect(1, "ldst check before.ll --with 'cat after.ll'");
}

#[test]
fn a_crash_or_a_hang_fails_the_check() {
    let sandbox = Sandbox::new();
    let cases = [
        ("'kill -SEGV $$'", "crashed (signal 11)"),
        ("'echo \"LLVM ERROR: broken\" >&2; exit 1'", "crashed (exit status 1: LLVM ERROR: broken)"),
        ("'sleep 600 | cat' --compiler-timeout 50ms", "did not finish within 50ms"),
    ];
    for (compiler, reason) in cases {
        let ran = sandbox.expect(1, &format!("ldst check before.ll --format json --with {compiler}"));
        assert_eq!(ran.field("reason")[0], format!("the compiler {reason}"));
    }
}

#[test]
fn a_planted_bug_is_blamed_on_its_rewrite() {
    let ran = Sandbox::new().expect(1, "ldst check before.ll --inject forward-store/no-clobber-between --format json");
    assert_eq!(ran.field("pass"), ["", "forward-store"]);
}

#[test]
fn verdicts_come_in_the_order_of_the_text_on_many_threads() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "ldst gen --count 40 --size 4 > many.ll");
    let names = sandbox.run("ldst check many.ll many.ll --jobs 5 --timeout 100ms --format json").field("function");
    assert_eq!(names, (0..40).map(|seed| format!("seed_{seed}")).collect::<Vec<_>>());
}

#[test]
fn an_unchanged_function_is_wrong_if_what_it_refers_to_has_changed() {
    let sandbox = Sandbox::new();
    let module = "; a comment that ends as on an old Mac\r@k = constant i8 1
        define i8 @f(ptr %p) {
          %a = load i8, ptr @k
          %b = load i8, ptr %p, !range !0
          %s = add i8 %a, %b
          ret i8 %s
        }
        !0 = !{i8 0, i8 9}";
    sandbox.write("a.ll", module);
    sandbox.expect(0, "cp a.ll b.ll; ldst check a.ll b.ll");
    for edit in ["s/constant i8 1/constant i8 2/", "s/i8 9/i8 5/"] {
        let ran = sandbox.run(&format!("sed '{edit}' a.ll > b.ll; ldst check a.ll b.ll"));
        assert!(matches!(ran.status, 1 | 3), "{edit}: {ran:?}");
    }
}
