//! `ldst opt`, `gen`, `reduce`, `fuzz` and `rewrites`.

mod common;

use common::{Sandbox, llvm};
use strum::VariantArray;

const PLANTED: &str = "--inject forward-store/no-clobber-between";

/// A compiler that makes every plain load of an `i32` volatile.
const FAULTY: &str = "--with \"sed 's/= load i32,/= load volatile i32,/'\"";

#[test]
fn opt_traces_remarks_and_validates() {
    let sandbox = Sandbox::new();
    let ran = sandbox.expect(0, "ldst opt before.ll --passes forward-store --trace --remarks --validate -o out.ll");
    insta::assert_snapshot!(format!("{}{}\n{}", ran.stdout, ran.stderr, sandbox.read("out.ll")));
}

#[test]
fn opt_catches_its_own_planted_bug_only_when_validating() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, &format!("ldst opt before.ll {PLANTED} > out.ll"));
    sandbox.expect(1, "ldst check before.ll out.ll");
    let ran = sandbox.expect(1, &format!("ldst opt before.ll {PLANTED} --validate"));
    assert!(ran.stderr.contains("@clobbered: invalid (value) in forward-store"), "{}", ran.stderr);
}

#[test]
fn gen_depends_on_the_seed_alone() {
    let sandbox = Sandbox::new();
    let program = |flags| sandbox.expect(0, &format!("ldst gen {flags}")).stdout;
    assert_eq!(program("--seed 5"), program("--seed 5"));
    assert_ne!(program("--seed 5"), program("--seed 6"));
    assert!(program("--target riscv64 --cpu rocket-rv64").contains("\"target-cpu\"=\"rocket-rv64\""));
}

#[test]
fn rewrites_lists_guards_that_can_be_injected() {
    let sandbox = Sandbox::new();
    let rewrites = sandbox.expect(0, "ldst rewrites --format json").json();
    let last = rewrites.iter().rfind(|rewrite| rewrite["guards"][0].is_string()).unwrap();
    sandbox.expect(0, &format!("ldst opt before.ll --inject {}/{}", last["name"], last["guards"][0]));
}

#[test]
fn reduce_removes_everything_that_the_failure_does_not_need() {
    let sandbox = Sandbox::new();
    for (compiler, most) in [(PLANTED, 4), (FAULTY, 2), ("--with '! grep -q zext || kill -ABRT $$'", 2)] {
        let ran = sandbox.expect(0, &format!("ldst reduce tangled.ll {compiler} -o small.ll --format json"));
        let text = sandbox.read("small.ll");
        assert!(text.lines().filter(|line| line.starts_with("  ")).count() <= most + 1, "{text}");
        assert!(!text.contains("counter") && !text.contains("personality") && !text.contains('!'), "{text}");
        assert_eq!(ran.field("ir"), [text]);
        sandbox.expect(1, &format!("ldst check small.ll {compiler}"));
    }
}

#[test]
fn a_campaign_on_the_sound_optimizer_finds_nothing() {
    let sandbox = Sandbox::new();
    let lines = sandbox.expect(0, "ldst fuzz --runs 100 --seed 1 --format json").json();
    let [summary] = lines.as_slice() else { panic!("{lines:?}") };
    assert_eq!((summary["programs"].as_u64(), summary["findings"].as_u64()), (Some(100), Some(0)));
    assert!(summary["rewrites"].as_u64() > Some(100) && summary["verdicts"]["valid"].as_u64() > Some(100), "{summary}");
    assert!(summary["seconds"].is_number());
    sandbox.expect(1, "ls findings | grep ll$");
}

/// Nothing that is compared depends on how long a check takes.
#[test]
fn a_campaign_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let summary = |status, flags: String| {
        let summary =
            sandbox.expect(status, &format!("ldst fuzz --seed 2 {flags} --format json")).json().pop().unwrap();
        ["programs", "rewrites", "findings", "coverage"].map(|field| summary[field].clone())
    };
    let kinds = ldst::validator::Kind::VARIANTS.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
    let own = |jobs| summary(0, format!("--runs 40 --size 4 --timeout 1ms --allow {kinds} --jobs {jobs}"));
    assert_eq!(own(1), own(4));
    let crashes = "--with '! grep -q \"store i16\" || exit 134; echo \"; no functions\"'";
    let outside =
        |jobs| summary(1, format!("{crashes} --runs 5000 --size 2 --max-findings 12 --jobs {jobs} --out {jobs}"));
    assert_eq!(outside(1), outside(4));
    sandbox.expect(0, "diff -r -x campaign-\\* 1 4");
}

#[test]
fn findings_are_small_and_their_commands_reproduce_them() {
    let crashes = "--with 'text=$(cat); case $text in *\"store i16\"*) exit 134;; esac; echo \"$text\"'";
    for compiler in [PLANTED, FAULTY, crashes] {
        let sandbox = Sandbox::new();
        let flags = "--seed 3 --runs 5000 --max-findings 1 --out . --format json";
        let finding = sandbox.expect(1, &format!("ldst fuzz {compiler} {flags}")).json().remove(0);
        let text = sandbox.read(finding["reduced"].as_str().unwrap());
        assert!(finding["instructions"].as_u64() <= Some(12), "{text}");
        assert_eq!(ldst::finding::format_of(&text), Some(ldst::finding::FORMAT));
        let command = text.lines().find_map(|line| line.strip_prefix("; reproduce: ")).unwrap();
        let kinds = sandbox.expect(1, &format!("{command} --format json")).field("kind");
        assert_eq!(kinds[0], finding["kind"].as_str().unwrap().replace("crash", ""), "{text}");
        sandbox.expect(0, &format!("{} -disable-output *-*.ll", llvm("opt")));
    }
}

#[test]
fn an_outside_compiler_gets_many_programs_at_once() {
    let sandbox = Sandbox::new();
    let compiler = format!("echo run >> runs; {} -S -passes=verify", llvm("opt"));
    let ran = sandbox.expect(0, &format!("ldst fuzz --runs 100 --seed 4 --with '{compiler}' --format json"));
    assert_eq!(ran.json()[0]["programs"], 100);
    assert_eq!(sandbox.read("runs"), "run\nrun\n");
}
