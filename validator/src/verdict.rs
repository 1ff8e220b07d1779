//! What a check answers.

use crate::scene::Scene;
use std::fmt;

#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    pub solver_queries: u32,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// Proved for all inputs, memories and other threads. A `vacuous` source is undefined on every input.
    Valid { vacuous: bool },
    /// A counterexample was found and replayed.
    Invalid(Box<Counterexample>),
    /// Nothing is wrong while no loop runs more than this often. Not a proof.
    Bounded { iterations: u32 },
    /// Out of time, or the model cannot settle it; the text says which.
    Unknown(String),
    /// The text names a construct that has no semantics here.
    Unsupported(String),
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::Valid { .. } => "valid",
            Verdict::Invalid(_) => "invalid",
            Verdict::Bounded { .. } => "bounded",
            Verdict::Unknown(_) => "unknown",
            Verdict::Unsupported(_) => "unsupported",
        }
    }

    /// Why, in one line.
    pub fn reason(&self) -> String {
        match self {
            Verdict::Valid { vacuous: false } => "the target refines the source".into(),
            Verdict::Valid { vacuous: true } => "the source is undefined on every input, so any target will do".into(),
            Verdict::Invalid(counterexample) => counterexample.reason.clone(),
            Verdict::Bounded { iterations: 1 } => "nothing is wrong within 1 iteration of each loop".into(),
            Verdict::Bounded { iterations } => format!("nothing is wrong within {iterations} iterations of each loop"),
            Verdict::Unknown(reason) | Verdict::Unsupported(reason) => reason.clone(),
        }
    }
}

/// An input on which the source is defined and the target does something else. `Display` tells its story.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub kind: Kind,
    pub reason: String,
    /// Empty unless [`Options::explain`](crate::Options::explain) is set.
    pub story: String,
    /// The same as data, and as empty.
    pub scene: Scene,
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.story.is_empty() { &self.reason } else { &self.story })
    }
}

/// What sort of thing went wrong.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Value,
    Memory,
    Bounds,
    Alignment,
    Aliasing,
    Race,
    Ordering,
    Volatile,
    Abi,
    Ub,
    Poison,
    Undef,
    Provenance,
}

impl Kind {
    /// The kinds that are reported only when no counterexample of another kind was found.
    pub fn is_last_resort(self) -> bool {
        matches!(self, Kind::Poison | Kind::Undef | Kind::Provenance)
    }
}

/// The two functions cannot be compared at all.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("the signatures differ: {source_type} in the source, {target_type} in the target")]
    Signature { source_type: String, target_type: String },
    #[error("the data layouts of the source and the target differ")]
    Layout,
    #[error("@{0} is only declared")]
    Declaration(String),
    #[error("the assembly has no function {0}")]
    Missing(String),
}
