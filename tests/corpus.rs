//! The cases and the seed programs under `corpus/`.

mod common;

use common::{Sandbox, modules_under};
use std::path::Path;

/// The verdicts that each word after `; expect:` accepts.
const EXPECTATIONS: &[(&str, &[&str])] = &[
    ("valid", &["valid"]),
    ("invalid", &["invalid"]),
    ("bounded", &["bounded"]),
    ("unknown", &["unknown"]),
    ("unsupported", &["unsupported"]),
    ("correct", &["valid", "bounded"]),
    ("never-valid", &["invalid", "bounded", "unknown"]),
    ("never-invalid", &["valid", "bounded", "unknown"]),
];

/// What is wrong with the verdict on a case whose first line ends in `expected`: `VERDICT [kind]`.
fn complaint(sandbox: &Sandbox, path: &Path, expected: &str) -> Option<String> {
    let mut words = expected.split_whitespace();
    let (word, kind) = (words.next().unwrap_or_default(), words.next());
    let (_, accepted) = EXPECTATIONS.iter().find(|known| known.0 == word).expect("the case names a verdict");
    let assembly = Some(path.with_extension("s")).filter(|assembly| assembly.exists());
    let target = assembly.map(|assembly| format!("'{}'", assembly.display())).unwrap_or_default();
    let ran = sandbox.run(&format!("ldst check '{}' {target} --timeout 120s --format json", path.display()));
    let verdicts = ran.field("verdict");
    let is_right = !verdicts.is_empty()
        && verdicts.iter().all(|verdict| accepted.contains(&verdict.as_str()))
        && kind.is_none_or(|kind| ran.field("kind").iter().all(|found| found == kind));
    (!is_right).then(|| format!("{}: expected {expected}, got {}{}", path.display(), ran.stdout, ran.stderr))
}

#[test]
fn every_case_gets_the_verdict_on_its_first_line() {
    let sandbox = Sandbox::new();
    let expectation = |path: &Path| {
        Some(std::fs::read_to_string(path).unwrap().lines().next()?.strip_prefix("; expect:")?.trim().to_owned())
    };
    let cases: Vec<_> = modules_under("corpus").into_iter().filter_map(|p| Some((expectation(&p)?, p))).collect();
    assert!(!cases.is_empty());
    let wrong: Vec<_> = cases.iter().filter_map(|(expected, path)| complaint(&sandbox, path, expected)).collect();
    assert!(wrong.is_empty(), "{} of {} cases are wrong:\n{}", wrong.len(), cases.len(), wrong.join("\n"));
}

#[test]
fn every_seed_is_changed_by_the_optimizer_and_each_edit_is_proved() {
    let sandbox = Sandbox::new();
    for path in modules_under("corpus/seeds") {
        let ran = sandbox.expect(0, &format!("ldst opt '{}' --validate --trace --timeout 120s", path.display()));
        assert!(ran.stderr.contains("***"), "no rewrite fires on {}", path.display());
    }
}

#[test]
fn no_edit_is_wrong_on_a_program_that_was_once_miscompiled() {
    let sandbox = Sandbox::new();
    for path in modules_under("corpus/optimizer-bugs") {
        sandbox.expect(0, &format!("ldst opt '{}' --validate --timeout 120s", path.display()));
    }
}
