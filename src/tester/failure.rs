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
    /// For a miscompile by a back end. It holds the assembly only if that is ldst's own.
    pub assembly: Option<String>,
}

/// What a test shows.
#[derive(Clone, Debug)]
pub enum Outcome<T> {
    Fails(T),
    /// Each check was decided.
    Holds,
    Undecided,
}

impl<T> Outcome<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Outcome::Fails(failure) => Outcome::Fails(convert(failure)),
            Outcome::Holds => Outcome::Holds,
            Outcome::Undecided => Outcome::Undecided,
        }
    }
}

/// The first few words of the message in a crash's reason, without the paths, names and numbers that vary.
pub fn gist(reason: &str) -> String {
    const WORDS: usize = 6;
    let message = reason.split_once(": ").map_or("", |(_, message)| message);
    let message =
        ["LLVM ERROR: ", "Assertion "].iter().fold(message, |all, mark| all.rsplit(mark).next().unwrap_or(all));
    let words =
        message.split_whitespace().map(|word| word.trim_matches(|c: char| c.is_ascii_punctuation() && c != '%'));
    let plain = words.filter(|word| word.len() > 1 && word.chars().all(|c| c.is_ascii_alphabetic()));
    Vec::from_iter(plain.take(WORDS)).join("-").to_lowercase()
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
        Failure { symptom, rewrite: None, reason: reason.to_string(), pair: None, assembly: None }
    }

    pub fn miscompile(counterexample: &Counterexample, source: Subject, target: Subject) -> Failure {
        let alone =
            |Subject { module, function }| Program { module: module.extract(function), name: function.name.clone() };
        Failure {
            pair: Some(Box::new([source, target].map(alone))),
            ..Failure::new(Symptom::Miscompile(counterexample.kind), &counterexample.reason)
        }
    }

    /// Whether it is a panic of ldst's own.
    pub fn is_in_ldst(&self) -> bool {
        self.symptom == Symptom::Crash && self.reason.starts_with(super::panics::PREFIX)
    }

    /// Whether a reducer may take one for the other.
    pub fn is_like(&self, other: &Failure) -> bool {
        (self.symptom, self.rewrite) == (other.symptom, other.rewrite)
            && (self.symptom != Symptom::Crash || gist(&self.reason) == gist(&other.reason))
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
