//! What holds whenever both sides arrive at a cut, given the way to its forks. Each arrival can only weaken it.

use crate::exec::{Drift, Lanes, Secrets};
use crate::memory::{Loc, Place};
use crate::term::Term;
use ldst_ir::{InstId, IntPredicate};

#[derive(Clone, Default, PartialEq)]
pub struct Invariant {
    /// What the source may do between its fork and the cut.
    pub drift: Drift,
    /// The bytes that it leaves alone all the same.
    pub kept: Vec<Loc>,
    /// The allocas that are dead on each side.
    pub dead: [Secrets; 2],
    /// The target's memory is the source's, but for these.
    pub stale: Vec<Loc>,
    pub stale_objects: Secrets,
    pub source: Vec<SourcePhi>,
    pub target: Vec<TargetPhi>,
    pub peekable: Vec<InstId>,
}

#[derive(Clone, PartialEq)]
pub struct SourcePhi {
    /// Its value, if that is always one from before the fork.
    pub fixed: Option<Lanes>,
    /// The earlier phis that it equals, by their places.
    pub equals: Vec<usize>,
    /// Likewise only its provenance, if it is one pointer.
    pub provenance: Option<Term>,
    pub bounds: Bounds,
    pub tests: Vec<Test>,
}

/// A comparison of a scalar with a term from before the fork. It holds of its bits.
#[derive(Clone, Copy, PartialEq)]
pub struct Test {
    pub predicate: IntPredicate,
    pub other: Term,
}

/// What is known of a scalar. But for the first, each holds unless it is poison.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Bounds {
    /// It is not poison, and has one value.
    pub is_defined: bool,
    pub is_nonzero: bool,
    pub leading_zeros: u32,
    pub trailing_zeros: u32,
}

/// What a phi of the target refines.
#[derive(Clone, PartialEq)]
pub enum TargetPhi {
    /// A value from before the forks.
    Fixed(Lanes),
    Like(Like, Bounds),
    Poison,
}

/// A value of the source at a cut.
#[derive(Clone, Copy, PartialEq)]
pub enum Like {
    /// A phi, or a later instruction that can be [peeked](super::peek) at.
    Value(InstId),
    /// A phi at the width of the target's.
    Resized(InstId, Extension),
    /// What memory holds at a place.
    Cell(Place),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extension {
    Sign,
    Zero,
}

/// A value that a phi of the target has refined at every arrival.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub like: Like,
    /// At one of them it was neither poison nor undef, which anything refines.
    pub is_telling: bool,
    /// At all of them it was the very same.
    pub is_exact: bool,
    /// `None` before the first.
    pub bounds: Option<Bounds>,
}

/// An invariant, with what it can fall back on.
#[derive(Clone)]
pub struct Knowledge {
    pub invariant: Invariant,
    /// For each phi of the target, the likeliest first.
    pub candidates: Vec<Vec<Candidate>>,
}

impl Bounds {
    /// What holds of two arrivals. Round a loop, a number that grows at all keeps at most its sign.
    pub fn join(self, later: Bounds, is_loop: bool) -> Bounds {
        let most = if is_loop && later.leading_zeros < self.leading_zeros { 1 } else { self.leading_zeros };
        Bounds {
            is_defined: self.is_defined && later.is_defined,
            is_nonzero: self.is_nonzero && later.is_nonzero,
            leading_zeros: later.leading_zeros.min(most),
            trailing_zeros: self.trailing_zeros.min(later.trailing_zeros),
        }
    }
}
