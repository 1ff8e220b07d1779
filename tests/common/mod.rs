//! Runs the command in a folder of its own, and finds LLVM's tools.

#![allow(dead_code, reason = "each test file uses its own part")]

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// It starts with a copy of `tests/inputs`.
    pub fn new() -> Sandbox {
        let sandbox = Sandbox(tempfile::tempdir().unwrap());
        for file in files_under("tests/inputs") {
            std::fs::copy(&file, sandbox.0.path().join(file.file_name().unwrap())).unwrap();
        }
        sandbox
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs a shell command in which `ldst` is the binary under test.
    pub fn run(&self, command: &str) -> Ran {
        let folder = Path::new(env!("CARGO_BIN_EXE_ldst")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        // With a bare name and a changed PATH, Rust would fork. Z3 4.8.12 frees its timers on a fork, under any other
        // test that is using them.
        let mut shell = Command::new("/bin/sh");
        shell.arg("-c").arg(command).current_dir(self.0.path()).env("PATH", path).env("NO_COLOR", "1");
        let output = shell.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Runs a command that must end with this status.
    #[track_caller]
    pub fn expect(&self, status: i32, command: &str) -> Ran {
        let ran = self.run(command);
        assert_eq!(ran.status, status, "{command}\n{}{}", ran.stdout, ran.stderr);
        ran
    }
}

impl Ran {
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each JSON line.
    pub fn field(&self, name: &str) -> Vec<String> {
        self.json().iter().map(|line| line[name].as_str().unwrap_or_default().to_owned()).collect()
    }
}

/// The files under a folder of the repository, sorted.
pub fn files_under(folder: &str) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).sort_by_file_name();
    walk.into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect()
}

pub fn modules_under(folder: &str) -> Vec<PathBuf> {
    files_under(folder).into_iter().filter(|path| path.extension().is_some_and(|found| found == "ll")).collect()
}

/// The name of the newest installed version of an LLVM tool, up to 22.
pub fn llvm(tool: &str) -> String {
    let mut names = (15..=22).rev().map(|version| format!("{tool}-{version}")).chain([tool.to_owned()]);
    let found = names.find(|name| Command::new(name).arg("--version").output().is_ok());
    found.unwrap_or_else(|| panic!("LLVM's {tool} is not installed: run scripts/setup test"))
}
