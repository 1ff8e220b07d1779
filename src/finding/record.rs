//! What is known of a finding, in the two forms in which it is stored: JSON, and the comments on top of its IR.
//!
//! The comments hold less, but they are enough for a record, so a file of IR that is copied alone stays a finding.

use super::{Evidence, Origin, Signature};
use crate::programs::Program;
use crate::triage::Fault;
use serde::{Deserialize, Serialize};

/// Raised when the meaning of a stored finding changes.
pub const FORMAT: u32 = 1;

const FORMAT_PREFIX: &str = "; ldst finding, format ";
const OWN_COMPILER: &str = "ldst";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    /// Of the file of IR.
    pub name: String,
    /// The same for all that is stored of one failure.
    pub id: String,
    pub function: String,
    pub signature: String,
    pub kind: String,
    pub pass: Option<String>,
    pub reason: String,
    /// The flag that chooses the compiler, which is empty for ldst's own with every guard on.
    pub compiler: String,
    /// As [`Fault::passes`].
    pub passes: Option<String>,
    /// Whether ldst's own compiler goes on to assembly.
    pub runs_back_end: bool,
    pub version: Option<String>,
    pub origin: String,
    pub instructions: usize,
    pub input: String,
    #[serde(flatten)]
    pub evidence: Evidence,
}

/// The format of a stored finding, or `None` for any other text.
pub fn format_of(text: &str) -> Option<u32> {
    let lines = text.trim_start_matches('\u{feff}').lines();
    lines.take(2).find_map(|line| line.strip_prefix(FORMAT_PREFIX)?.trim().parse().ok())
}

impl Record {
    pub(super) fn new(fault: &Fault, origin: &Origin, runs_back_end: bool) -> Record {
        let (failure, program, id) = (&fault.case.failure, &fault.case.program, origin.id());
        let kind = failure.symptom.to_string();
        Record {
            format: FORMAT,
            name: format!("{}{kind}-{id}.ll", fault.pass.as_ref().map(|pass| format!("{pass}-")).unwrap_or_default()),
            id,
            function: program.name.to_string(),
            signature: Signature::of(fault).to_string(),
            kind,
            pass: fault.pass.clone(),
            reason: failure.reason.clone(),
            compiler: fault.compiler.to_string(),
            passes: fault.passes.clone(),
            runs_back_end,
            version: None,
            origin: origin.text.clone(),
            instructions: program.instructions(),
            input: program.module.to_string(),
            evidence: Evidence::default(),
        }
    }

    /// Such as `value in gvn: the result is 1 in the source but 0 in the target`.
    pub fn headline(&self) -> String {
        let place = self.pass.as_ref().map(|pass| format!(" in {pass}")).unwrap_or_default();
        format!("{}{place}: {}", self.kind, self.reason)
    }

    /// The counterexample's story if there is one, and else the reason.
    pub fn explanation(&self) -> &str {
        if self.evidence.story.is_empty() { &self.reason } else { &self.evidence.story }
    }

    pub(super) fn header(&self, reproduce: &str) -> String {
        let lines = [
            format!("{FORMAT_PREFIX}{FORMAT}"),
            format!("; {}", self.headline()),
            format!("; signature: {}", self.signature),
            format!("; compiler: {}", if self.compiler.is_empty() { OWN_COMPILER } else { &self.compiler }),
            format!("; reduced from: {}", self.origin),
            format!("; reproduce: {reproduce}"),
        ];
        lines.map(|line| line.replace(['\n', '\r'], " ") + "\n").concat()
    }

    /// The record of a finding whose JSON is missing. The error says what its IR lacks.
    pub(super) fn from_ir(name: &str, text: &str) -> Result<Record, String> {
        let comments: Vec<&str> = text.lines().map_while(|line| Some(line.split_once("; ")?.1.trim_end())).collect();
        let field = |key: &str| comments.iter().find_map(|line| line.strip_prefix(key)?.strip_prefix(": "));
        let required = |key: &str| field(key).ok_or(format!("it has no `; {key}:` line"));
        let headline = comments.iter().skip_while(|line| !line.starts_with(&FORMAT_PREFIX[2..])).nth(1);
        let (what, reason) = headline.and_then(|line| line.split_once(": ")).ok_or("it does not say what fails")?;
        let (kind, pass) = what.split_once(" in ").map_or((what, None), |(kind, pass)| (kind, Some(pass.to_owned())));
        let (program, output) = sides(ldst_ir::parse(text).map_err(|error| error.to_string())?)?;
        let compiler = Some(required("compiler")?).filter(|&flag| flag != OWN_COMPILER).unwrap_or_default();
        let signature = || Signature::new(pass.as_deref(), kind, reason, &program).to_string();
        Ok(Record {
            format: FORMAT,
            name: name.to_owned(),
            id: name.to_owned(),
            function: program.name.to_string(),
            signature: field("signature").map_or_else(signature, str::to_owned),
            kind: kind.to_owned(),
            reason: reason.to_owned(),
            passes: pass.clone().filter(|_| output.is_some() && !compiler.starts_with("--with")),
            pass,
            compiler: compiler.to_owned(),
            runs_back_end: required("reproduce")?.contains("--emit asm"),
            version: None,
            origin: required("reduced from")?.to_owned(),
            instructions: program.instructions(),
            input: program.module.to_string(),
            evidence: Evidence { output: output.unwrap_or_default(), ..Evidence::default() },
        })
    }
}

/// The compiler's input and, if the module is a pair, its output.
fn sides(module: ldst_ir::Module) -> Result<(Program, Option<String>), &'static str> {
    match (module.functions.get("src"), module.functions.get("tgt")) {
        (Some(source), Some(target)) => {
            Ok((Program::new(module.extract(source)), Some(module.extract(target).to_string())))
        }
        _ if module.definitions().next().is_none() => Err("it defines no function"),
        _ => Ok((Program::new(module), None)),
    }
}
