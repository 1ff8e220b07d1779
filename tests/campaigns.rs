//! Campaigns that are left alone: what goes wrong in a night, shards, known findings, corpora and stored formats.

mod common;

use common::{Sandbox, llvm};
use serde_json::Value;

const PLANTED: &str = "--inject forward-store/no-clobber-between";

/// Makes every plain store of an `i16` volatile. No check of its output needs the solver, or much time.
const FAULTY: &str = "--with \"sed 's/store i16/store volatile i16/'\" --size 2 --seed 5 --target x86_64";

/// Shell functions: to wait for a condition, and to say whether a process is gone or only waits to be reaped.
const TOOLS: &str = "await() { n=0; until eval \"$1\"; do n=$((n + 1)); [ $n -lt 1200 ] || exit 99; sleep 0.1; done; }
    gone() { ! ps -o stat= -p \"$1\" | grep -qv Z; }\n";

fn summary(sandbox: &Sandbox, status: i32, command: &str) -> Value {
    sandbox.expect(status, &format!("{command} --format json")).json().pop().unwrap()
}

/// What must not depend on how a campaign was divided.
fn merged(sandbox: &Sandbox, folders: &str) -> (Vec<Value>, String) {
    let total = summary(sandbox, 1, &format!("ldst report {folders}"));
    let names = sandbox.expect(0, &format!("find {folders} -name '*.ll' | sed 's|.*/||' | sort")).stdout;
    (["programs", "findings", "groups"].map(|field| total[field].clone()).into(), names)
}

#[test]
fn two_shards_give_the_findings_of_one_campaign() {
    let sandbox = Sandbox::new();
    for (out, shard) in [("whole", "1/1"), ("first", "1/2"), ("second", "2/2")] {
        sandbox.expect(1, &format!("ldst fuzz {FAULTY} --runs 300 --shard {shard} --out {out}"));
    }
    assert_eq!(merged(&sandbox, "first second"), merged(&sandbox, "whole"));
    assert!(sandbox.expect(1, "ldst report first").stderr.contains("only 1 of the 2 shards of seed 5"));
    assert_eq!(summary(&sandbox, 1, "ldst report whole whole")["programs"], 300);
}

#[test]
fn a_killed_campaign_resumes_to_the_same_findings() {
    let sandbox = Sandbox::new();
    // The compiler blocks in the third round for as long as `hold` exists.
    let compiler =
        "text=$(cat); case $text in *seed_21474836610*) while [ -e hold ]; do touch held; sleep 0.1; done; esac
        echo \"$text\" | sed 's/store i16/store volatile i16/'";
    sandbox.write("cc", compiler);
    let fuzz = "ldst fuzz --with 'sh cc' --size 2 --seed 5 --target x86_64 --runs 256 --jobs 1";
    sandbox.expect(1, &format!("{fuzz} --out whole"));
    for signal in ["KILL", "TERM"] {
        let stop = format!("touch hold; {fuzz} --out {signal} & await '[ -e held ]'; kill -s {signal} $!; wait $!");
        sandbox.expect(0, &format!("{TOOLS}{stop}; rm hold held"));
        assert_eq!(summary(&sandbox, 1, &format!("ldst report {signal}"))["programs"], 128);
        sandbox.expect(1, &format!("ldst fuzz --resume --out {signal}"));
        assert_eq!(merged(&sandbox, signal), merged(&sandbox, "whole"));
    }
}

#[test]
fn no_compiler_outlives_a_killed_or_interrupted_campaign() {
    let sandbox = Sandbox::new();
    // A shell starts a background job with Ctrl-C ignored, so the job here is the one that sends the signal.
    for (signal, status) in [("KILL", 137), ("INT", 130)] {
        let sender = format!("(await '[ -s child ]'; kill -s {signal} $(cat parent)) &");
        let fuzz = "ldst fuzz --jobs 1 --with 'echo $PPID > parent; sleep 1000 & echo $! > child; wait'";
        let rest = "status=$?; await 'gone $(cat child)'; rm child; exit $status";
        sandbox.expect(status, &format!("{TOOLS}{sender} env --default-signal=INT {fuzz}; {rest}"));
    }
}

#[test]
fn a_failure_is_on_disk_before_it_is_reduced() {
    let sandbox = Sandbox::new();
    let compiler = "[ -z \"$(ls findings/pending)\" ] || kill -s KILL $PPID; sed 's/store i16/store volatile i16/'";
    sandbox.expect(137, &format!("ldst fuzz --with {} --seed 5 --jobs 1; exit $?", ldst::compiler::quote(compiler)));
    let group = sandbox.expect(1, "ldst report findings --format json").json().remove(0);
    assert!(group["reduced"].as_str().unwrap().starts_with("findings/pending/volatile-"), "{group}");
}

#[test]
fn a_finding_that_does_not_fit_on_the_disk_is_printed_and_found_again() {
    let sandbox = Sandbox::new();
    let fuzz = format!("ldst fuzz {FAULTY} --runs 64");
    let ran = sandbox.expect(2, &format!("trap '' XFSZ; ulimit -f 2; {fuzz}"));
    assert!(ran.stderr.contains("@tgt(") && ran.stderr.contains("cannot write findings/"), "{}", ran.stderr);
    sandbox.expect(1, "find findings -name '*.part' | grep .");
    sandbox.expect(1, "ldst fuzz --resume");
    sandbox.expect(1, &format!("{fuzz} --out whole"));
    assert_eq!(merged(&sandbox, "findings"), merged(&sandbox, "whole"));
}

#[test]
fn a_hung_or_hungry_compiler_is_a_finding_and_is_killed() {
    let cases =
        [("sleep 1000", "--compiler-timeout 2s", "hang"), ("tail /dev/zero", "--compiler-memory 64MB", "crash")];
    for (misdeed, limit, kind) in cases {
        let sandbox = Sandbox::new();
        sandbox
            .write("cc", format!("text=$(cat); case $text in *define*) {misdeed} & echo $! >> children; wait; esac"));
        let fuzz = format!("ldst fuzz --with 'sh cc' {limit} --runs 1 --size 1 --seed 1 --format json");
        assert_eq!(sandbox.expect(1, &fuzz).field("kind")[0], kind);
        sandbox.expect(0, &format!("{TOOLS}for child in $(cat children); do await 'gone $child'; done"));
    }
}

/// The solver blocks when it writes its first query into a pipe that nobody reads.
#[test]
fn a_solver_that_overruns_costs_one_program() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "mkdir smt; mkfifo smt/seed_1-0001.smt2");
    let fuzz =
        "ldst fuzz --with cat --solver-only --dump-smt smt --timeout 1s --size 1 --seed 0 --runs 3 --min-decided 0";
    let ran = sandbox.expect(0, &format!("{fuzz} --format json"));
    assert!(ran.stderr.contains("a check of program 1 has overrun"), "{}", ran.stderr);
    assert_eq!(ran.json()[0]["programs"], 3);
}

#[test]
fn known_signatures_do_not_fail_the_run() {
    let sandbox = Sandbox::new();
    let fuzz = format!("ldst fuzz {FAULTY} --runs 128");
    let first = summary(&sandbox, 1, &fuzz);
    sandbox.expect(1, "ldst report findings --signatures known.txt");
    sandbox.expect(0, "ldst report findings --known known.txt");
    assert_eq!(summary(&sandbox, 0, &format!("{fuzz} --known known.txt --out again"))["known"], first["groups"]);
    sandbox.write("kinds.txt", "\u{feff}# any volatile\r\n\t*/volatile/*  # and a comment\r\n");
    sandbox.expect(0, &format!("{fuzz} --known kinds.txt --out again"));
    sandbox.write("other.txt", "*/value/*\n");
    sandbox.expect(1, &format!("{fuzz} --known other.txt --out again"));
}

#[test]
fn a_campaign_that_checks_nothing_is_not_green() {
    let sandbox = Sandbox::new();
    let unsupported = "sed 's/^  ret /  call void asm \"\", \"\"()\\n  ret /'";
    let ran = sandbox.expect(3, &format!("ldst fuzz --runs 64 --with {}", ldst::compiler::quote(unsupported)));
    assert!(ran.stderr.contains("0.0% of the checks were decided"), "{}", ran.stderr);
    sandbox.expect(3, "ldst report findings");
    sandbox.expect(3, "ldst fuzz --runs 64 --with 'echo \"; no functions\"'");
    sandbox.expect(0, "mkdir corpus; echo 'define void @f() { unreachable }' > corpus/never.ll");
    let fuzz = "ldst fuzz --runs 128 --with cat --corpus corpus --seed 1";
    assert_eq!(summary(&sandbox, 3, &format!("{fuzz} --min-decided 60%"))["vacuous"], 64);
    sandbox.expect(0, &format!("{fuzz} --min-decided 0.4"));
}

#[test]
fn mutants_of_a_corpus_are_well_formed_and_reach_what_it_lacks() {
    let sandbox = Sandbox::new();
    for file in ["before.ll", "tangled.ll"] {
        sandbox.expect(0, &format!("ldst gen --mutate {file} --count 200 | {} -disable-output", llvm("opt")));
    }
    sandbox.expect(0, "mkdir corpus; cp before.ll corpus; echo typo > corpus/typo.ll; ! grep fence before.ll");
    let ran = sandbox.expect(1, "ldst fuzz --with \"sed '/^  fence/d'\" --corpus corpus --runs 64 --seed 1");
    assert!(ran.stderr.contains("left out: corpus/typo.ll:1"), "{}", ran.stderr);
    sandbox.expect(0, "$(sed -n 's/^; reduced from: //p' findings/*.ll | head -1) | grep fence");
}

#[test]
fn replay_says_which_findings_still_reproduce() {
    let sandbox = Sandbox::new();
    sandbox.expect(1, &format!("ldst fuzz {FAULTY} --max-findings 1"));
    sandbox.expect(1, &format!("ldst fuzz {PLANTED} --seed 2 --max-findings 1"));
    let statuses =
        |status, flags| sandbox.expect(status, &format!("ldst replay findings {flags} --format json")).field("status");
    assert_eq!(statuses(1, ""), ["reproduces"; 2]);
    assert_eq!(statuses(0, &format!("--with '{} -S -passes=verify'", llvm("opt"))).len(), 2);
}

#[test]
fn an_artifact_of_the_fuzzer_becomes_a_finding() {
    let sandbox = Sandbox::new();
    let compiler = "--with \"sed 's/store i/store volatile i/'\"";
    for seed in 0..8_u8 {
        sandbox
            .write(&format!("crash-{seed}"), Vec::from_iter((0..=255_u8).map(|index| index.wrapping_mul(37) ^ seed)));
    }
    assert_eq!(
        sandbox.expect(1, &format!("ldst import crash-* {compiler} --format json")).field("kind")[0],
        "volatile"
    );
    sandbox.expect(1, "ldst replay findings");
    assert!(sandbox.expect(0, "ldst import crash-0 --with cat").stderr.contains("crash-0: nothing fails"));
}

#[test]
fn what_earlier_releases_stored_still_opens() {
    let (sandbox, stored) = (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored"));
    sandbox.expect(0, &format!("cp -r '{stored}' stored"));
    insta::assert_snapshot!(sandbox.expect(1, "ldst report stored").stdout);
    let replayed = sandbox.expect(1, "ldst replay stored/*/forward-store*.ll --format json").field("status");
    assert_eq!(replayed, ["reproduces"; 3]);
    assert!(summary(&sandbox, 1, "ldst fuzz --resume --out stored/format-1 --max-findings 3")["findings"] == 3);
}

#[test]
fn a_users_text_stays_text_in_every_report() {
    let sandbox = Sandbox::new();
    sandbox.write("cc", "echo 'LLVM ERROR: <script>&]]> ``` | \u{1}' >&2; exit 1");
    sandbox.expect(1, "ldst fuzz --with 'sh cc # <script>' --runs 1 --size 1");
    sandbox.expect(1, &format!("ldst fuzz {PLANTED} --seed 2 --max-findings 1"));
    sandbox.expect(1, "ldst report findings --html r.html --junit r.xml --markdown r.md");
    let [page, junit, markdown] = ["r.html", "r.xml", "r.md"].map(|name| sandbox.read(name));
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("http"), "{page}");
    assert!(
        ["class=\"guilty\"", "class=\"bytes\"", "Rewrite coverage"].iter().all(|part| page.contains(part)),
        "{page}"
    );
    assert!(junit.contains("failures=\"2\"") && !junit.contains(['\u{1}']) && !junit.contains("<script"), "{junit}");
    assert!(markdown.contains("\\<script\\>\\&\\]\\]\\> \\`\\`\\` \\|") && markdown.contains("````text"), "{markdown}");
}
