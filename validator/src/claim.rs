//! What must hold for the target to be right, and what to say when it does not.

use crate::exec::Scalar;
use crate::memory::Loc;
use crate::ordering::Breach;
use crate::term::Term;
use crate::verdict::Kind;
use ldst_ir::InstId;

/// A condition that tier 1 could not prove.
#[derive(Clone, Debug)]
pub struct Claim {
    pub goal: Term,
    pub fault: Fault,
    pub source: Option<InstId>,
    pub target: Option<InstId>,
    /// The source's bits and the target's, if the goal equates them.
    pub rewritten: Option<(Term, Term)>,
}

/// A way to be undefined.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    Bounds(Loc),
    Alignment(Loc, u64),
    ReadOnly(Loc),
    /// The object was freed, or its lifetime has ended.
    Dead(Loc),
    /// The text names the value.
    Poison(&'static str),
    Undef(&'static str),
    /// The text names a promise about aliasing; the instruction is the other one that it is about.
    Aliasing(&'static str, Option<InstId>),
    /// The text completes "the target ...".
    Other(&'static str),
}

/// Where a value is observed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Observed {
    Result,
    Exception,
    Callee,
    Argument(usize),
    Address,
    Stored,
    /// A byte of memory, by its object and its address.
    Byte(Term, Term),
}

/// The respects in which two values can differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Poison,
    Bits,
    Provenance,
}

#[derive(Clone, Debug)]
pub enum Fault {
    Undefined(Rule),
    Differs {
        observed: Observed,
        lane: Option<usize>,
        aspect: Aspect,
        source: Scalar,
        target: Scalar,
    },
    /// The target writes a byte, given by its object and address, when the source does not.
    InventedWrite(Term, Term),
    /// The sides differ in what they call, free or end with. The text is a sentence.
    Trace(Kind, &'static str),
    Order(Breach),
}

impl Fault {
    pub fn kind(&self) -> Kind {
        match self {
            Fault::Undefined(Rule::Bounds(_) | Rule::Dead(_)) => Kind::Bounds,
            Fault::Undefined(Rule::Alignment(..)) => Kind::Alignment,
            Fault::Undefined(Rule::Aliasing(..)) => Kind::Aliasing,
            Fault::Undefined(Rule::ReadOnly(_) | Rule::Other(_)) => Kind::Ub,
            Fault::Undefined(Rule::Poison(_)) | Fault::Differs { aspect: Aspect::Poison, .. } => Kind::Poison,
            Fault::Undefined(Rule::Undef(_)) => Kind::Undef,
            Fault::Differs { aspect: Aspect::Provenance, .. } => Kind::Provenance,
            Fault::Differs { observed: Observed::Byte(..), .. } => Kind::Memory,
            Fault::Differs { .. } => Kind::Value,
            Fault::InventedWrite(..) => Kind::Race,
            Fault::Trace(kind, _) => *kind,
            Fault::Order(breach) => breach.kind(),
        }
    }
}
