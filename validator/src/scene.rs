//! A counterexample as data, for pictures of it and for programs that act it out.
//!
//! It holds what the story tells and nothing more. A byte that is not listed may be anything.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// For each parameter, its scalars in order.
    pub arguments: Vec<Vec<Lane>>,
    pub objects: Vec<Object>,
    pub symptom: Symptom,
    /// The lines of the instructions that disagree, in the text that the source was read from.
    pub source_lines: Vec<u32>,
    pub target_lines: Vec<u32>,
    /// Empty unless it takes another thread to see the fault.
    pub threads: Vec<Turn>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lane {
    /// In decimal.
    Number(String),
    Pointer(Place),
    /// Poison or undef.
    Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// An index into [`Scene::objects`].
    pub object: usize,
    pub offset: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// A letter, `@global` or `%local`.
    pub name: String,
    pub address: u64,
    pub size: u64,
    /// The bytes that are read as they were on entry, by their offsets. `None` is poison or undef.
    pub bytes: Vec<(i64, Option<u8>)>,
}

/// What one thread can see of the fault.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Symptom {
    /// The result differs, or this lane of it.
    Result { lane: Option<usize> },
    /// A byte ends up with different values.
    Byte { at: Place, source: String, target: String },
    /// The target makes an access that it must not.
    Access { at: Place, length: u64 },
    #[default]
    Other,
}

/// One step of a run with two threads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// Of the thread that runs the target.
    Ours(String),
    Theirs(String),
}
