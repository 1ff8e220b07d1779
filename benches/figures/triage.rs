//! Times `ldst triage` beside `llvm-reduce`, as whole processes, on the reported bugs of `opt` that the corpus holds.
//!
//! Each input is hidden among other functions, and its pass among other passes. `llvm-reduce` is told the function and
//! the kind, has `ldst check` for its test, and does not look for the pass.

use crate::Result;
use ldst::compiler::{External, find_tool, quote};
use ldst::ir::{self, Module};
use ldst::programs::Program;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const LDST: &str = env!("CARGO_BIN_EXE_ldst");
/// How a case starts that is wrong and has a report.
const REPORTED: &str = "; expect: invalid\n; https://";
const OTHER_FUNCTIONS: usize = 200;

fn other_function(number: usize) -> String {
    format!(
        "define i32 @other{number}(ptr %p, ptr %q, i32 %x) {{
           %a = getelementptr i32, ptr %p, i64 {}
           store i32 %x, ptr %a
           %v = load i32, ptr %q
           %w = load i32, ptr %a
           %s = add i32 %v, {number}
           %t = xor i32 %s, %w
           store i32 %t, ptr %q
           %u = load i32, ptr %q
           ret i32 %u
         }}\n",
        number % 7
    )
}

/// The command that a case names, with more passes.
fn longer_command(case: &str) -> Option<String> {
    let command = case.split_once("@tgt is the output of `")?.1.split_once('`')?.0;
    let lengthen = |word: String| match word.strip_prefix("-passes=") {
        Some(passes) => quote(&format!("-passes=function(sccp,tailcallelim,adce,{passes},bdce,sccp,dce)")),
        None => word,
    };
    Some(Vec::from_iter(shlex::split(command)?.into_iter().map(lengthen)).join(" ") + " -S")
}

fn instructions(path: &Path) -> Result<usize> {
    let module: Module = ir::parse(&std::fs::read_to_string(path)?)?;
    Ok(module.definitions().flat_map(|function| function.body()).count())
}

/// What the command printed, and its seconds.
fn timed(folder: &Path, command: &str) -> Result<(String, f64)> {
    let start = Instant::now();
    let output = Command::new("/bin/sh").arg("-c").arg(command).current_dir(folder).output()?;
    Ok((String::from_utf8(output.stdout)?, start.elapsed().as_secs_f64()))
}

/// The seconds and the instructions, if it can read the input.
fn llvm_reduce(folder: &Path, command: &str, kind: &str) -> Result<Option<(f64, usize)>> {
    let tool = find_tool("llvm-reduce", Some(&External::new(command))).ok_or("llvm-reduce is not installed")?;
    let check = format!("{LDST} check \"$1\" --function src --timeout 1s --with {} --format json", quote(command));
    std::fs::write(folder.join("test"), format!("#!/bin/sh\n{check} | grep -q '\"kind\":\"{kind}\"'\n"))?;
    std::fs::set_permissions(folder.join("test"), std::fs::Permissions::from_mode(0o755))?;
    let (_, seconds) = timed(folder, &format!("{tool} --test=./test big.ll"))?;
    Ok(instructions(&folder.join("reduced.ll")).ok().map(|size| (seconds, size)))
}

pub fn measure() -> Result {
    println!("{:38}{:24}{:>6}{:>14}{:>16}", "case", "pass", "input", "triage", "llvm-reduce");
    let mut ratios = Vec::new();
    for path in ldst::finding::store::files(&["corpus/llvm-bugs".into()], "ll")? {
        let (text, folder) = (std::fs::read_to_string(&path)?, tempfile::tempdir()?);
        let Some(command) = longer_command(&text).filter(|_| text.starts_with(REPORTED)) else { continue };
        let input = Program::extract(&ir::parse(&text)?, &"src".into());
        let others: String = (0..OTHER_FUNCTIONS).map(other_function).collect();
        std::fs::write(folder.path().join("big.ll"), format!("{}{others}", input.module))?;
        let triage = format!("{LDST} triage big.ll --jobs 1 --format json --with {}", quote(&command));
        let ((printed, seconds), name) =
            (timed(folder.path(), &triage)?, path.file_stem().unwrap_or_default().display());
        let Ok(finding) = serde_json::from_str::<serde_json::Value>(&printed) else {
            println!("{name:38}not found with {command}");
            continue;
        };
        let [pass, kind] = ["pass", "kind"].map(|field| finding[field].as_str().unwrap_or_default());
        let theirs = llvm_reduce(folder.path(), &command, kind)?;
        ratios.extend(theirs.map(|theirs| theirs.0 / seconds));
        let theirs = theirs.map_or("failed".into(), |(seconds, size)| format!("{seconds:.2} s {size:>3}"));
        let size = finding["instructions"].to_string();
        println!("{name:38}{pass:24}{:>6}{seconds:>8.2} s {size:>3}{theirs:>16}", input.instructions());
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("On {} cases, llvm-reduce takes {mean:.1} times as long (geometric mean).", ratios.len());
    Ok(())
}
