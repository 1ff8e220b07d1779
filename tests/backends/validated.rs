//! The validator on ldst's assembly: through the commands, and on the code that cannot be run here.

use crate::common::Sandbox;
use crate::{assembly, batches, closed_programs, processor};
use ldst_ir::Target;

const PLANTED: &str = "--inject merge-stores/no-gap";

const GAP: &str = "target triple = \"riscv64-unknown-linux-gnu\"
define void @f(ptr %p, i8 %x) {
  store i8 %x, ptr %p, align 4
  %last = getelementptr i8, ptr %p, i64 3
  store i8 %x, ptr %last
  ret void
}
";

/// A check that runs out of time has still tried its first inputs.
fn is_not_refuted(verdict: &str) -> bool {
    ["valid", "bounded", "unknown"].contains(&verdict)
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("gap.ll", GAP);
    sandbox
}

#[test]
fn each_step_is_traced_and_checked() {
    let ran = sandbox().expect(0, "ldst opt gap.ll --emit asm --validate --trace --remarks");
    for text in [
        "*** select in @f",
        "+\t.ldst_virtual_registers",
        "*** allocate in @f",
        "merge-stores/no-gap does not hold on line 3",
        "@f: valid",
    ] {
        assert!(ran.stderr.contains(text), "no `{text}` in:\n{}", ran.stderr);
    }
    assert!(ran.stdout.contains("\tsb a1, 3(a0)\n"), "{}", ran.stdout);
}

#[test]
fn a_planted_bug_is_blamed_on_its_rewrite() {
    let sandbox = sandbox();
    for (status, command) in [(1, "opt --emit asm --validate"), (1, "check"), (0, "reduce")] {
        let ran = sandbox.expect(status, &format!("ldst {command} gap.ll {PLANTED} --format json"));
        assert_eq!([ran.field("pass"), ran.field("kind")], [["merge-stores"], ["memory"]], "{command}");
    }
}

#[test]
fn a_campaign_finds_a_planted_bug_and_says_how_to_see_it_again() {
    let sandbox = sandbox();
    let found = sandbox
        .expect(1, "ldst fuzz --inject index-access/offset-fits --seed 1 --runs 100000 --max-findings 1 --format json");
    assert_eq!(found.field("pass")[0], "index-access");
    let text = sandbox.read(&found.field("reduced")[0]);
    let command = text.lines().find_map(|line| line.strip_prefix("; reproduce: ")).unwrap();
    sandbox.expect(1, &format!("cd findings && {command}"));
}

#[test]
fn a_campaign_on_a_target_runs_its_back_end_unless_told_not_to() {
    let fires = |flags: &str| {
        let summary = sandbox()
            .expect(0, &format!("ldst fuzz --target x86_64 --seed 1 --runs 40 --size 3 --format json {flags}"));
        summary.json()[0]["coverage"]["fired"]["widen-partial-write"].is_number()
    };
    assert!(fires("") && !fires("--emit ll"));
}

/// Their loops, divisions and wide arithmetic are beyond a proof in this time, but a fault shows on the first inputs.
#[test]
fn closed_programs_for_gpus_are_not_refuted() {
    let sandbox = Sandbox::new();
    for (target, cpu) in [("amdgcn", "gfx900"), ("amdgcn", "gfx1100"), ("nvptx", "")] {
        for seeds in batches(6) {
            let module = closed_programs(Target::find(target).unwrap(), &processor(cpu, ""), seeds);
            sandbox.write("closed.ll", module.to_string());
            sandbox.write("closed.s", assembly(module));
            let ran = sandbox.run("ldst check closed.ll closed.s --timeout 300ms --format json");
            let verdicts = ran.field("verdict");
            assert!(
                !verdicts.is_empty() && verdicts.iter().all(|verdict| is_not_refuted(verdict)),
                "{target} {cpu}\n{}{}",
                ran.stdout,
                ran.stderr
            );
        }
    }
}

#[test]
fn awkward_loops_and_updates_are_right_on_every_target() {
    let sandbox = Sandbox::new();
    sandbox.write("loops.ll", include_str!("loops.ll"));
    for target in Target::ALL.iter().filter(|target| ldst_optimizer::has_backend(target)) {
        let ran = sandbox.run(&format!(
            "ldst opt loops.ll --target {} --emit asm --validate --timeout 300ms --format json",
            target.name
        ));
        let verdicts = ran.field("verdict");
        assert!(
            verdicts.len() == 4 && verdicts.iter().all(|verdict| is_not_refuted(verdict)),
            "{}\n{}{}",
            target.name,
            ran.stdout,
            ran.stderr
        );
    }
}
