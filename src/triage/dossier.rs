//! Writes a diagnosis as a folder that can be attached to a bug report. `docs/triage.md` lists its files.

use super::demo::{self, Demonstration};
use super::{Diagnosis, lit};
use crate::Compiler;
use crate::compiler::quote;
use crate::finding::{Record, store};
use crate::report::markdown::{code, fenced, text};
use crate::tester::Outcome;
use std::path::{Path, PathBuf};

pub const REDUCED: &str = "reduced.ll";

pub struct Dossier {
    pub folder: PathBuf,
    /// Whether a program in it has been seen to go wrong.
    pub is_demonstrated: bool,
}

/// What is said of a compiler with this outcome.
pub fn standing(outcome: &Outcome<()>) -> &'static str {
    match outcome {
        Outcome::Fails(()) => "affected",
        Outcome::Holds => "not affected",
        Outcome::Undecided => "undecided",
    }
}

/// The name of the file that holds the compiler's output.
pub(super) fn output_file(record: &Record) -> &'static str {
    if record.evidence.is_assembly { "output.s" } else { "output.ll" }
}

/// The command that compiles standard input as the fault needs it.
fn command(compiler: &Compiler, record: &Record) -> String {
    match compiler {
        Compiler::External(external) => external.command.clone(),
        Compiler::Own(_) => {
            let passes = record.passes.as_ref().map(|pass| format!("--passes {pass}"));
            let emit = record.runs_back_end.then(|| "--emit asm".to_owned());
            let flags = Vec::from_iter(passes.or(emit).into_iter().chain([compiler.to_string()]));
            format!("ldst opt - {}", flags.join(" ")).trim_end().to_owned()
        }
    }
}

/// Makes a folder under `out`.
pub fn write(out: &Path, diagnosis: &Diagnosis) -> Result<Dossier, store::Error> {
    let Diagnosis { finding, .. } = diagnosis;
    let (record, compiler) = (&finding.record, &finding.fault.compiler);
    let (folder, command) = (out.join(record.name.trim_end_matches(".ll")), command(compiler, record));
    let is_one_command = !command.contains(['|', ';', '&', '\n']);
    let run = if is_one_command { command.clone() } else { format!("sh -c {}", quote(&command)) };
    let files = [
        (REDUCED, record.input.clone()),
        (output_file(record), record.evidence.output.clone()),
        ("command.txt", format!("{run} < {REDUCED}\n")),
        ("version.txt", format!("{}\n", record.version.as_deref().unwrap_or("unknown"))),
        ("counterexample.txt", format!("{}\n", record.explanation())),
        ("test.ll", lit::test(record, &run)),
    ];
    store::save(&folder, finding)?;
    let mut files = files.iter().filter(|file| !file.1.is_empty());
    files.try_for_each(|(name, text)| store::write(&folder.join(name), text))?;
    let demonstration = demo::write(&folder, finding)?;
    store::write(&folder.join("report.md"), &report(diagnosis, &run, &demonstration))?;
    Ok(Dossier { folder, is_demonstrated: matches!(demonstration, Demonstration::Shown(_)) })
}

fn report(Diagnosis { finding, compilers }: &Diagnosis, run: &str, demonstration: &Demonstration) -> String {
    let record = &finding.record;
    let version = record.version.as_deref().map(|version| format!(" with {}", text(version))).unwrap_or_default();
    let mut parts = vec![
        format!("# {}", text(&record.headline())),
        format!("Reduced from {} to this {}:", code(&record.origin), code(REDUCED)),
        fenced("llvm", &record.input),
        format!("Compile it{version}:"),
        fenced("sh", &format!("{run} < {REDUCED}")),
    ];
    if !record.evidence.output.is_empty() {
        let language = if record.evidence.is_assembly { "asm" } else { "llvm" };
        parts.extend(["It gives:".into(), fenced(language, &record.evidence.output)]);
    }
    parts.extend(["## What is wrong".into(), fenced("text", record.explanation())]);
    parts.extend(match demonstration {
        Demonstration::Shown(printed) => {
            vec!["`sh demo/run.sh` runs the input, not optimized, and then the output:".into(), fenced("text", printed)]
        }
        Demonstration::Absent(why) => vec![format!("No program demonstrates it: {}.", text(why))],
    });
    if compilers.len() > 1 {
        let line = |(compiler, outcome): &(Compiler, _)| format!("- {}: {}", code(&compiler.name()), standing(outcome));
        parts.extend(["## Compilers".into(), compilers.iter().map(line).collect::<Vec<_>>().join("\n")]);
    }
    parts.join("\n\n") + "\n"
}
