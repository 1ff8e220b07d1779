//! A program that shows a miscompile when it is run.
//!
//! The input, compiled without optimization, and the wrong output are each linked with the same caller, which acts out
//! the counterexample. The program is kept only if it has been run and the two have ended differently.

mod caller;

use super::dossier::{REDUCED, output_file};
use crate::compiler::{Compiler, External, Limits, find_tool, process, quote};
use crate::finding::{Finding, store};
use crate::programs::Program;
use ldst_ir::{Processor, Target};
use std::path::Path;

pub(super) enum Demonstration {
    /// With what it printed.
    Shown(String),
    /// With the reason.
    Absent(String),
}

/// Writes `demo/` into a folder that holds the input and the output.
pub(super) fn write(folder: &Path, finding: &Finding) -> Result<Demonstration, store::Error> {
    let (caller, script) = match sources(finding) {
        Ok(sources) => sources,
        Err(why) => return Ok(Demonstration::Absent(why)),
    };
    let demo = folder.join("demo");
    store::write(&demo.join("main.ll"), &caller)?;
    store::write(&demo.join("run.sh"), &script)?;
    let demonstration = run(&demo);
    if let Demonstration::Absent(_) = demonstration {
        std::fs::remove_dir_all(&demo).map_err(|cause| store::Error::Write(demo, cause))?;
    }
    Ok(demonstration)
}

fn run(demo: &Path) -> Demonstration {
    let command = format!("sh {}", quote(&Path::new(".").join(demo).join("run.sh").to_string_lossy()));
    let ran = match process::run(&command, "", Limits::default()) {
        Ok(ran) => ran,
        Err(error) => return Demonstration::Absent(error.to_string()),
    };
    let printed = String::from_utf8_lossy(&ran.stdout);
    match printed.lines().filter_map(|line| Some(line.split_once(": ")?.1)).collect::<Vec<_>>()[..] {
        [right, wrong] if right != wrong && !right.starts_with(DIED) => Demonstration::Shown(printed.into()),
        [_, _] => Demonstration::Absent("one was built, and its run did not show the fault".into()),
        _ => {
            Demonstration::Absent(format!("it could not be built ({})", ran.stderr.lines().next().unwrap_or_default()))
        }
    }
}

const DIED: &str = "died with status";

/// The caller, and the script that builds and runs both programs.
fn sources(Finding { record, fault, .. }: &Finding) -> Result<(String, String), String> {
    let Program { module, .. } = &fault.case.program;
    let external = if let Compiler::External(external) = &fault.compiler { Some(external) } else { None };
    let host = Target::find(std::env::consts::ARCH);
    let fits_host = |_: &&Target| module.triple.is_none() && !module.layout.big_endian();
    let target = external.and_then(External::target).or(host.filter(fits_host)).unwrap_or(module.target());
    let linux = target.linux.ok_or("its target is not a CPU that ldst can run programs for")?;
    let caller = caller::text(&fault.case.program, &record.evidence.scene, linux)?;
    // A back end that is wrong with optimization is often wrong without it too, so the newest one is trusted instead.
    let trusted = external.filter(|_| !record.evidence.is_assembly);
    let tool = |name| find_tool(name, trusted).map(|path| quote(&path)).ok_or(format!("{name} is not installed"));
    let emulator = if Some(target) == host { String::new() } else { tool_named(&format!("qemu-{}", target.name))? };
    let stated =
        Processor { cpu: None, features: Some(linux.features.into()).filter(|list: &String| !list.is_empty()) };
    let processor = external.map_or(stated.clone(), |external| external.processor(&stated));
    let processor = processor.for_function(fault.case.program.function());
    let options = [("mcpu", processor.cpu), ("mattr", processor.features)].into_iter();
    let options: String = options.filter_map(|(name, value)| Some(format!(" -{name}={}", quote(&value?)))).collect();
    let llc = format!("{} -O0 -global-isel=0 -mtriple={}{options} -filetype=obj", tool("llc")?, target.triple);
    let finish = match record.evidence.is_assembly {
        true => format!("{} -triple={}{options} -filetype=obj", tool("llvm-mc")?, target.triple),
        false => llc.clone(),
    };
    let (linker, output) = (tool("ld.lld")?, output_file(record));
    let script = format!(
        r#"#!/bin/sh
# Links main.ll with the input, not optimized, and then with the compiler's output, and runs both.
set -eu
here=$(dirname "$0")
build=$(mktemp -d)
trap 'rm -r "$build"' EXIT
{llc} -o "$build/main.o" "$here/main.ll"
{llc} -o "$build/input.o" "$here/../{REDUCED}"
{finish} -o "$build/output.o" "$here/../{output}"
for side in input output; do
  {linker} -o "$build/$side" "$build/main.o" "$build/$side.o"
  printed=$(cd "$build" && {emulator}"./$side") || printed="{DIED} $?"
  echo "$side: $printed"
done
"#
    );
    Ok((caller, script))
}

/// The name and a blank.
fn tool_named(name: &str) -> Result<String, String> {
    which::which(name).map(|_| format!("{name} ")).map_err(|_| format!("{name} is not installed"))
}
