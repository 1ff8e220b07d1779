//! The commands in the README and the manual.
//!
//! In a `console` block each `$` line is run, and the lines under it must be among what it prints, in that order, with
//! `...` for any text. Any other line of a block that starts with `ldst` must have flags that the command takes.

mod common;

use common::{Sandbox, files_under, llvm};
use regex::Regex;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = files_under("docs").into_iter().filter(|path| path.extension().is_some_and(|found| found == "md"));
    paths.chain([Path::new(ROOT).join("README.md")]).map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
}

/// The blocks of these languages, with the installed LLVM's names and without line continuations.
fn blocks(page: &str, languages: &[&str]) -> Vec<String> {
    let version = llvm("opt").replace("opt", "");
    let fenced = page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let wanted = fenced.filter(|(language, _)| languages.contains(language));
    wanted.map(|(_, text)| text.replace("\\\n", " ").replace("-22 ", &format!("{version} "))).collect()
}

#[test]
fn each_session_prints_what_the_docs_show() {
    let mut commands = 0;
    for (path, page) in pages() {
        let sandbox = Sandbox::new();
        sandbox.expect(0, &format!("ln -s '{ROOT}/corpus' corpus"));
        for step in format!("\n{}", blocks(&page, &["console"]).join("\n")).split("\n$ ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let ran = sandbox.run(command);
            assert_ne!(ran.status, 2, "{}: {command}\n{}", path.display(), ran.stderr);
            let mut printed = ran.stdout.lines();
            for line in shown.lines() {
                let pattern = Regex::new(&format!("^{}$", regex::escape(line).replace(r"\.\.\.", ".*"))).unwrap();
                let is_there = printed.any(|printed| pattern.is_match(printed));
                assert!(is_there, "{}: {command}\ndoes not print `{line}`:\n{}", path.display(), ran.stdout);
            }
            commands += 1;
        }
    }
    assert!(commands > 10, "only {commands} commands were run");
}

#[test]
fn each_other_command_has_flags_that_exist() {
    let (sandbox, mut commands) = (Sandbox::new(), 0);
    let help =
        sandbox.expect(0, "for c in '' check opt gen fuzz reduce triage report replay import; do ldst $c --help; done");
    let examples = help.stdout.lines().filter_map(|line| line.strip_prefix("  ")?.split("  ").next().map(String::from));
    let in_pages = pages().flat_map(|(_, page)| blocks(&page, &["", "sh"]));
    for block in in_pages.chain(examples) {
        for line in block.lines().filter(|line| line.starts_with("ldst ")) {
            let words = shlex::split(line).unwrap().into_iter().take_while(|word| !["|", ">"].contains(&word.as_str()));
            let command = shlex::try_join(Vec::from_iter(words).iter().map(String::as_str)).unwrap();
            sandbox.expect(0, &format!("{command} --help"));
            commands += 1;
        }
    }
    assert!(commands > 40, "only {commands} commands were tried");
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^)#:]*)(?:#([^)]*))?\)").unwrap();
    let anchor = |heading: &str| heading.trim().to_lowercase().replace(' ', "-").replace(['\'', '`', ',', ':'], "");
    for (path, page) in pages() {
        for found in link.captures_iter(&page) {
            let target = if found[1].is_empty() { path.clone() } else { path.with_file_name(&found[1]) };
            assert!(target.exists(), "{}: {}", path.display(), &found[0]);
            let Some(wanted) = found.get(2) else { continue };
            let text = std::fs::read_to_string(target).unwrap();
            let mut headings =
                text.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#'));
            assert!(headings.any(|heading| anchor(heading) == wanted.as_str()), "{}: {}", path.display(), &found[0]);
        }
    }
}

#[test]
fn the_completions_are_a_script_that_bash_runs() {
    let ran = Sandbox::new().expect(0, "ldst completions bash > script; bash -c '. ./script; complete -p ldst'");
    assert!(ran.stdout.contains("-F _ldst ldst"), "{}", ran.stdout);
}
