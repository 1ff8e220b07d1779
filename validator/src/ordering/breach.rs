//! The ways in which the target's events can fail to be the source's.

use crate::verdict::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defect {
    /// The target has an event of another sort where the source has this one.
    Replaced,
    Added,
    Dropped,
    Weakened,
    ScopeNarrowed,
    /// The target's event comes before one that the source has first.
    Reordered,
}

#[derive(Clone, Debug)]
pub struct Breach {
    pub defect: Defect,
    pub kind: Kind,
    /// Whether some caller and some other thread are known to tell the two sides apart.
    pub is_settled: bool,
    /// The event at fault among the source's, and among the target's.
    pub source: Option<usize>,
    pub target: Option<usize>,
    /// For a reordering, the source's event that was overtaken.
    pub overtaken: Option<usize>,
}

impl Breach {
    pub fn kind(&self) -> Kind {
        self.kind
    }
}
