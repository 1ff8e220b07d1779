//! What went wrong with one program.

use crate::programs::Program;
use ldst_validator::{Counterexample, Kind, Subject};
use std::fmt;

#[derive(Clone, Debug)]
pub struct Failure {
    pub symptom: Symptom,
    /// The rewrite at fault, if the compiler is ldst's own.
    pub rewrite: Option<&'static str>,
    /// One line.
    pub reason: String,
    /// For a miscompile, the function just before it went wrong, and just after.
    pub pair: Option<Box<[Program; 2]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    Miscompile(Kind),
    /// The compiler crashed, or ldst panicked.
    Crash,
    Hang,
    /// A rewrite left IR that does not verify.
    Malformed,
}

impl Failure {
    pub fn new(symptom: Symptom, reason: impl ToString) -> Failure {
        Failure { symptom, rewrite: None, reason: reason.to_string(), pair: None }
    }

    pub fn miscompile(counterexample: &Counterexample, source: Subject, target: Subject) -> Failure {
        let alone =
            |Subject { module, function }| Program { module: module.extract(function), name: function.name.clone() };
        Failure {
            pair: Some(Box::new([source, target].map(alone))),
            ..Failure::new(Symptom::Miscompile(counterexample.kind), &counterexample.reason)
        }
    }

    /// Whether a reducer may take one for the other.
    pub fn is_like(&self, other: &Failure) -> bool {
        (self.symptom, self.rewrite) == (other.symptom, other.rewrite)
    }
}

impl fmt::Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Symptom::Miscompile(kind) => kind.fmt(f),
            Symptom::Crash => f.write_str("crash"),
            Symptom::Hang => f.write_str("hang"),
            Symptom::Malformed => f.write_str("malformed"),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.rewrite {
            Some(rewrite) => write!(f, "{} in {rewrite}: {}", self.symptom, self.reason),
            None => write!(f, "{}: {}", self.symptom, self.reason),
        }
    }
}
