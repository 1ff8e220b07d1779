//! What can be read from a compiler's command line, and the commands that can be made of it.
//!
//! A command is any shell text, so all of this is a guess that the caller confirms by running the result.

use super::{External, process};
use ldst_ir::{Processor, Target};
use std::path::Path;

/// The programs of LLVM that compile.
const COMPILERS: &[&str] = &["opt", "llc", "clang++", "clang"];

/// The suffixes of the tools that may read opaque pointers, the likeliest first.
const VERSIONS: &[&str] = &["-22", "-21", "-20", "-19", "-18", "-17", "-16", "-15", ""];

/// One word of a shell command that stands for this text.
pub fn quote(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-+=_/.,:@".contains(c);
    match !text.is_empty() && text.chars().all(is_plain) {
        true => text.to_owned(),
        false => shlex::try_quote(text).unwrap_or_default().into(),
    }
}

/// The name of an option without its dashes, and the value after its `=`.
fn option(word: &str) -> Option<(&str, Option<&str>)> {
    let word = word.strip_prefix('-')?.trim_start_matches('-');
    Some(word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value))))
}

/// A word that names one of LLVM's compilers, taken apart.
struct Tool {
    word: String,
    name: &'static str,
    /// Such as `-22`.
    suffix: String,
}

impl Tool {
    fn named_by(word: String) -> Option<Tool> {
        let file = Path::new(&word).file_name()?.to_str()?;
        let (name, suffix) = COMPILERS.iter().find_map(|&name| Some((name, file.strip_prefix(name)?.to_owned())))?;
        suffix.chars().all(|c| c.is_ascii_digit() || "-.".contains(c)).then_some(Tool { word, name, suffix })
    }

    fn sibling(&self, name: &str) -> String {
        Path::new(&self.word).with_file_name(format!("{name}{}", self.suffix)).display().to_string()
    }
}

/// One of LLVM's tools that is installed: that of the same build as the compiler, if there is one.
pub fn find_tool(name: &str, beside: Option<&External>) -> Option<String> {
    let sibling = beside
        .and_then(External::tool)
        .filter(|tool| VERSIONS.contains(&tool.suffix.as_str()))
        .map(|tool| tool.sibling(name));
    let mut names = sibling.into_iter().chain(VERSIONS.iter().map(|suffix| format!("{name}{suffix}")));
    names.find(|name| which::which(name).is_ok())
}

impl External {
    fn words(&self) -> Vec<String> {
        shlex::split(&self.command).unwrap_or_default()
    }

    fn tool(&self) -> Option<Tool> {
        self.words().into_iter().find_map(Tool::named_by)
    }

    pub fn is_clang(&self) -> bool {
        self.tool().is_some_and(|tool| tool.name.starts_with("clang"))
    }

    /// Another command, with the same limits.
    pub fn with_command(&self, command: String) -> External {
        External { command, limits: self.limits }
    }

    fn with_words(&self, words: &[String]) -> External {
        self.with_command(words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" "))
    }

    /// The values of the options of these names.
    fn options(&self, names: &[&str]) -> Vec<String> {
        let words = self.words();
        let value = |(index, word): (usize, &String)| {
            let (_, value) = option(word).filter(|(name, _)| names.contains(name))?;
            value.map(str::to_owned).or_else(|| words.get(index + 1).cloned())
        };
        words.iter().enumerate().filter_map(value).collect()
    }

    /// What the command's `-mcpu` and `-mattr` say, and then what the user does.
    pub fn processor(&self, stated: &Processor) -> Processor {
        let features = self.options(&["mattr"]).into_iter().chain(stated.features.clone());
        Processor {
            cpu: stated.cpu.clone().or_else(|| self.options(&["mcpu"]).pop()),
            features: features.reduce(|all, more| format!("{all},{more}")),
        }
    }

    pub(super) fn triple(&self) -> Option<String> {
        self.options(&["mtriple", "target"]).pop()
    }

    /// The target that the command's `-mtriple` or `-march` names.
    pub fn target(&self) -> Option<&'static Target> {
        let name = self.triple().or_else(|| self.options(&["march"]).pop())?;
        Target::find(&name.replace("x86-64", "x86_64"))
    }

    /// The line in which one of LLVM's compilers gives its version. No other program is run.
    pub fn version(&self) -> Option<String> {
        let ran = process::run(&format!("{} --version", quote(&self.tool()?.word)), "", self.limits).ok()?;
        let text = String::from_utf8_lossy(&ran.stdout);
        text.lines().find(|line| line.contains("version")).map(|line| line.trim().to_owned())
    }

    /// The commands between the pipes.
    pub fn stages(&self) -> Vec<External> {
        let words = self.words();
        match words.iter().any(|word| word == "|") {
            true => words.split(|word| word == "|").map(|stage| self.with_words(stage)).collect(),
            false => vec![self.clone()],
        }
    }

    /// The same with one of LLVM's internal options.
    pub fn with_option(&self, option: &str) -> External {
        let prefix = if self.is_clang() { "-mllvm " } else { "" };
        self.with_command(format!("{} {prefix}{option}", self.command.trim_end()))
    }

    /// The passes that the command runs, as `-passes` takes them.
    pub fn pipeline(&self) -> Option<String> {
        let printed = self.with_option("-print-pipeline-passes").text("").ok();
        printed.or_else(|| self.options(&["passes", "p"]).pop())
    }

    /// An `opt` of the same build, with the same options, that runs only these passes.
    pub fn only(&self, passes: &str) -> Option<External> {
        let mut words = match self.tool() {
            Some(tool) if tool.name == "llc" => return None,
            Some(tool) if tool.name != "opt" => vec![tool.sibling("opt"), "-S".into()],
            _ => self.words_without_pipeline(),
        };
        words.push(format!("-passes={passes}"));
        Some(self.with_words(&words))
    }

    fn words_without_pipeline(&self) -> Vec<String> {
        let (mut words, mut kept) = (self.words().into_iter(), Vec::new());
        while let Some(word) = words.next() {
            match option(&word) {
                Some(("passes" | "p", None)) => _ = words.next(),
                Some(("passes" | "p" | "O0" | "O1" | "O2" | "O3" | "Os" | "Oz", _)) => {}
                _ => kept.push(word),
            }
        }
        kept
    }

    /// The three parts of a clang command: the front end on a file, then the optimizer and the back end, which read IR.
    pub fn split_clang(&self, file: &Path) -> [External; 3] {
        let mut words = self.words();
        while let Some(index) = words.iter().position(|word| word == "-o") {
            words.drain(index..words.len().min(index + 2));
        }
        words.retain(|word| !["-c", "-S", "-emit-llvm", "-"].contains(&word.as_str()));
        let clang = self.with_words(&words).command;
        let parts = [
            format!(
                "-Xclang -disable-llvm-passes -emit-llvm -o - {}",
                quote(&Path::new(".").join(file).to_string_lossy())
            ),
            "-emit-llvm -o - -x ir -".to_owned(),
            "-Xclang -disable-llvm-passes -o - -x ir -".to_owned(),
        ];
        parts.map(|part| self.with_command(format!("{clang} -Qunused-arguments -S {part}")))
    }
}
