//! Modules for the optimizer's benchmarks, as files, and the commands that are compared on them.

use crate::{Flags, Result};
use ldst::ir::Target;
use ldst::programs::{Dialect, Recipe};
use std::path::{Path, PathBuf};
use std::process::Command;

const PROGRAMS_PER_TARGET: u64 = 200;

/// Files that are reported together.
pub struct Set {
    pub name: String,
    pub files: Vec<PathBuf>,
}

/// Generated programs, one module for each target, and then the folders that the user names.
pub fn sets(flags: &Flags, scratch: &Path) -> Result<Vec<Set>> {
    let generated = [16, 64].into_iter().map(|size| generate(scratch, flags.seed, size));
    generated.chain(flags.folders.iter().map(|folder| read(folder))).collect()
}

fn generate(scratch: &Path, seed: u64, size: usize) -> Result<Set> {
    let mut set = Set { name: format!("generated-{size}"), files: Vec::new() };
    for (&target, index) in Target::ALL.iter().zip(0..) {
        let seeds =
            (0..PROGRAMS_PER_TARGET).map(|program| seed.rotate_left(32) + index * PROGRAMS_PER_TARGET + program);
        let file = scratch.join(format!("{}-{size}.ll", target.name));
        std::fs::write(
            &file,
            Recipe { size, dialect: Dialect::IrOnly, ..Recipe::new(target) }.batch(seeds).to_string(),
        )?;
        set.files.push(file);
    }
    Ok(set)
}

/// Every module but the second halves of pairs.
pub fn read(folder: &Path) -> Result<Set> {
    let entries = std::fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.to_str().is_some_and(|name| name.ends_with(".ll") && !name.ends_with(".tgt.ll")));
    files.sort();
    if files.is_empty() {
        return Err(format!("{} holds no NAME.ll", folder.display()).into());
    }
    Ok(Set { name: folder.file_name().unwrap_or_default().display().to_string(), files })
}

pub fn ldst_opt(file: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ldst"));
    command.arg("opt").arg(file);
    command
}

pub fn llvm_opt(flags: &Flags, passes: &str, file: &Path) -> Command {
    let mut command = Command::new(&flags.opt);
    command.args(["-S", "-disable-verify", "-passes", passes]).arg(file);
    command
}

/// What a command prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
