//! What findings of one bug tend to have in common, as `PASS/KIND/SHAPE`, and lists of those that are known.
//!
//! A signature depends on no seed, name, offset or width. Users keep signatures in files, so their spelling stays.

use crate::programs::Program;
use crate::tester::{Symptom, gist};
use crate::triage::Fault;
use ldst_ir::{Access, Cfg, Flag, Function, Inst, MetadataKind, Op};
use std::collections::BTreeSet;
use std::fmt;

/// In a pattern, it matches any part.
const ANY: &str = "*";

/// The metadata that takes part in a shape.
const PROMISES: &[(MetadataKind, &str)] = &[
    (MetadataKind::Tbaa, "tbaa"),
    (MetadataKind::AliasScope, "scopes"),
    (MetadataKind::Noalias, "scopes"),
    (MetadataKind::InvariantLoad, "invariant"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Signature([String; 3]);

impl Signature {
    pub(super) fn new(pass: Option<&str>, kind: &str, reason: &str, program: &Program) -> Signature {
        let shape = crash_message(kind, reason).unwrap_or_else(|| shape(program.function()));
        Signature([pass.unwrap_or("unknown").to_owned(), kind.to_owned(), shape])
    }

    pub fn of(Fault { pass, case, compiler, .. }: &Fault) -> Signature {
        let failure = &case.failure;
        // The back ends share the names of their passes, but few of their bugs.
        let is_back_end = failure.assembly.is_some();
        let target = compiler.target().unwrap_or(case.program.module.target()).name;
        let pass = pass.as_ref().map(|pass| if is_back_end { format!("{target}:{pass}") } else { pass.clone() });
        Signature::new(pass.as_deref(), &failure.symptom.to_string(), &failure.reason, &case.program)
    }

    /// With `*` for the parts that blaming and reducing the fault may still change.
    pub fn so_far(fault: &Fault) -> Signature {
        let Signature([pass, kind, shape]) = Signature::of(fault);
        let has_message = crash_message(&kind, &fault.case.failure.reason).is_some();
        let settled = |part, is_settled| if is_settled { part } else { ANY.to_owned() };
        Signature([settled(pass, fault.pass.is_some()), kind, settled(shape, has_message)])
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join("/"))
    }
}

/// The shape of a crash that says anything.
fn crash_message(kind: &str, reason: &str) -> Option<String> {
    Some(gist(reason)).filter(|gist| kind == Symptom::Crash.to_string() && !gist.is_empty())
}

/// The sorts of access that the function makes, and the promises that it has.
fn shape(function: &Function) -> String {
    let mut words = BTreeSet::new();
    for (_, inst) in function.body() {
        words.extend(sort(function, inst));
        words.extend(PROMISES.iter().filter(|row| inst.attachment(&row.0).is_some()).map(|row| row.1.to_owned()));
    }
    let cfg = Cfg::new(function);
    let has_loop = function.block_ids().any(|to| cfg.predecessors(to).iter().any(|&from| cfg.dominates(to, from)));
    words.extend(has_loop.then(|| "loop".to_owned()));
    words.extend(function.params.iter().any(|param| param.attributes.has(Flag::NoAlias)).then(|| "noalias".to_owned()));
    if words.is_empty() { "no-access".into() } else { Vec::from_iter(words).join("+") }
}

fn sort(function: &Function, inst: &Inst) -> Option<String> {
    let qualified = |noun: &str, access: &Access, is_vector: bool| {
        let marks = [("atomic-", access.atomic.is_some()), ("volatile-", access.volatile), ("vector-", is_vector)];
        marks.iter().filter(|mark| mark.1).map(|mark| mark.0).chain([noun]).collect()
    };
    Some(match &inst.op {
        Op::Load { access, .. } => qualified("load", access, inst.ty.is_vector()),
        Op::Store { access, value, .. } => qualified("store", access, function.type_of(value).is_vector()),
        Op::AtomicRmw { .. } => "atomicrmw".into(),
        Op::CmpXchg { .. } => "cmpxchg".into(),
        Op::Fence(_) => "fence".into(),
        Op::Alloca { .. } => "alloca".into(),
        op => match op.as_call()?.callee.as_global().and_then(|name| name.strip_prefix("llvm.")) {
            // The parts with digits are types.
            Some(name) => {
                Vec::from_iter(name.split('.').filter(|part| part.chars().all(char::is_alphabetic))).join("-")
            }
            None => "call".into(),
        },
    })
}

/// Patterns of signatures.
#[derive(Clone, Debug, Default)]
pub struct Known(Vec<Vec<String>>);

impl Known {
    /// One pattern a line; `#` starts a comment. The error has the number of the line.
    pub fn parse(text: &str) -> Result<Known, (usize, String)> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let lines = lines.map(|(number, line)| (number, line.split('#').next().unwrap_or_default().trim()));
        let pattern = |(number, line): (usize, &str)| {
            let parts: Vec<String> = line.split('/').map(|part| part.trim().to_owned()).collect();
            let is_word = |part: &String| part == ANY || !(part.is_empty() || part.contains(['*', ' ', '\t']));
            match parts.len() == 3 && parts.iter().all(is_word) {
                true => Ok(parts),
                false => Err((number, format!("expected PASS/KIND/SHAPE, each a word or `*`, not `{line}`"))),
            }
        };
        lines.filter(|(_, line)| !line.is_empty()).map(pattern).collect::<Result<_, _>>().map(Known)
    }

    pub fn covers(&self, signature: &str) -> bool {
        let matches = |(pattern, part): (&String, &str)| pattern == ANY || pattern == part;
        self.0.iter().any(|pattern| pattern.iter().zip(signature.split('/')).all(matches))
    }
}
