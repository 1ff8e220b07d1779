//! Reads modules from files, and turns the parser's errors into messages with the line and a caret.

use ldst::finding::{self, store};
use ldst::ir::machine::Listing;
use ldst::ir::{self, Module, Name, Target, limits};
use miette::{Context, IntoDiagnostic, LabeledSpan, NamedSource, Report, Result, bail, miette};
use std::io::Read;
use std::path::Path;

/// A longer line is not shown in an error.
const LONGEST_SHOWN_LINE: usize = 400;

pub struct Input {
    /// As the user gave it.
    pub name: String,
    pub text: String,
    pub module: Module,
}

/// `-` is standard input.
pub fn read(path: &Path) -> Result<Input> {
    let (name, text) = read_text(path)?;
    finding::format_of(&text).map_or(Ok(()), |format| store::refuse_newer(path, format)).into_diagnostic()?;
    parse(name, text)
}

pub fn parse(name: String, text: String) -> Result<Input> {
    match ir::parse(&text) {
        Ok(module) => Ok(Input { name, text, module }),
        Err(error) => Err(diagnose(&name, text, &error)),
    }
}

pub fn read_assembly(path: &Path, target: &'static Target) -> Result<Listing> {
    let (name, text) = read_text(path)?;
    ir::machine::parse(&text, target).map_err(|error| diagnose(&name, text, &error))
}

/// The file's name as the user gave it, and its text.
pub fn read_text(path: &Path) -> Result<(String, String)> {
    let name = path.display().to_string();
    let text = ir::decode(read_bytes(path)?).map_err(|error| miette!("{name}: {error}"))?;
    Ok((name, text))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_limited(path).into_diagnostic().wrap_err_with(|| format!("cannot read {}", path.display()))
}

/// Reads one byte more than the parser takes, at most.
fn read_limited(path: &Path) -> std::io::Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), limits::TEXT_BYTES as u64 + 1);
    if path == Path::new("-") {
        std::io::stdin().take(most).read_to_end(&mut bytes)?;
    } else {
        let file = std::fs::File::open(path)?;
        let length = file.metadata()?.len();
        if length >= most {
            return Err(std::io::Error::other(format!("it is longer than the limit of {} bytes", limits::TEXT_BYTES)));
        }
        bytes.reserve(length as usize + 1);
        file.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub fn diagnose(name: &str, text: String, error: &ir::Error) -> Report {
    let (span, line) = (error.span(), error.line());
    if line == 0 {
        return miette!("{name}: {error}");
    }
    let message = format!("{name}:{line}: {}", error.cause());
    let mut neighbours = text.lines().skip((line as usize).saturating_sub(2)).take(3);
    if span.len() > LONGEST_SHOWN_LINE || neighbours.any(|line| line.len() > LONGEST_SHOWN_LINE) {
        return miette!("{message}");
    }
    miette!(labels = vec![LabeledSpan::at(span, "here")], "{message}").with_source_code(NamedSource::new(name, text))
}

impl Input {
    /// The names of the definitions, or only `wanted`. There is one at least.
    pub fn definitions(&self, wanted: Option<&str>) -> Result<Vec<Name>> {
        let wanted = wanted.map(|name| name.trim_start_matches('@'));
        let names = self.module.definitions().map(|function| function.name.clone());
        let names: Vec<Name> = names.filter(|name| wanted.is_none_or(|wanted| name == wanted)).collect();
        match wanted {
            _ if !names.is_empty() => Ok(names),
            Some(wanted) => bail!("{} does not define @{wanted}", self.name),
            None => bail!("{} defines no function", self.name),
        }
    }
}
