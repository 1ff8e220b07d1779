//! What rewrites may ask about a function. The questions are methods of [`Cx`](crate::context::Cx), one file for
//! each subject; [`Facts`] holds the answers that outlive an edit.

mod address;
mod alias;
mod available;
mod crossing;
mod effect;
mod extent;
mod fate;
mod flow;
mod intrinsic;
mod loops;
mod mask;
mod object;
mod promises;
mod transfer;
mod values;

pub use address::{Extension, Location, Term};
pub use available::Source;
pub use crossing::{Hazards, Motion};
pub use effect::{Callee, Kind, Traits};
pub use extent::align_at;
pub use fate::Fate;
pub use flow::Direction;
pub use intrinsic::{Intrinsic, Masked, masked_operands};
pub use loops::{Counter, Loop};
pub use mask::{ByteMask, hull, mask_of, runs};
pub use object::Object;
pub use promises::Derivation;
pub use transfer::{Shape, Transfer};

use crate::body::Body;
use ldst_ir::{InstId, MetadataId, Module, Target, Value};
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};

#[derive(Default)]
struct Entry {
    effect: OnceCell<effect::Effect>,
    /// Some cached effect rests on this instruction's operands.
    looked_through: Cell<bool>,
}

pub struct Facts {
    pub target: &'static Target,
    pub flow: flow::Flow,
    /// An edit removed edges. Dominance stays true.
    pub flow_is_stale: bool,
    /// Pure instructions that have been visited, by a hash of what they compute.
    pub expressions: RefCell<FxHashMap<u64, InstId>>,
    entries: Vec<Entry>,
    bases: RefCell<address::Bases>,
    usage: RefCell<FxHashMap<Object, object::Usage>>,
    structs: RefCell<address::Structs>,
    /// Whether two TBAA tags are apart.
    type_pairs: RefCell<FxHashMap<(MetadataId, MetadataId), bool>>,
}

impl Facts {
    pub fn new(module: &Module, body: &Body) -> Facts {
        let mut facts = Facts {
            target: module.target(),
            flow: flow::Flow::new(body.function()),
            flow_is_stale: false,
            expressions: RefCell::default(),
            entries: Vec::new(),
            bases: RefCell::default(),
            usage: RefCell::default(),
            structs: RefCell::default(),
            type_pairs: RefCell::default(),
        };
        facts.grow(body);
        facts
    }

    /// Makes room for the instructions that an edit added.
    pub fn grow(&mut self, body: &Body) {
        self.entries.resize_with(body.function().insts.len(), Entry::default);
    }

    /// Follows an edit that has added blocks.
    pub fn redraw(&mut self, body: &mut Body) {
        (self.flow, self.flow_is_stale) = (flow::Flow::new(body.publish()), false);
    }

    /// Drops the answers that edits may have made needlessly cautious.
    pub fn refresh(&mut self, body: &mut Body) {
        if self.flow_is_stale {
            self.redraw(body);
        }
        if self.usage.get_mut().values().any(|usage| usage.is_captured) {
            self.usage.get_mut().clear();
            self.entries.fill_with(Entry::default);
        }
    }

    pub fn forget(&mut self, id: InstId) {
        self.entries[id.0 as usize].effect.take();
    }

    /// Drops what rests on a value that is about to be replaced.
    pub fn forget_users(&mut self, body: &Body, id: InstId) {
        let mut stack = smallvec::SmallVec::<[InstId; 8]>::from_slice(&[id]);
        while let Some(id) = stack.pop() {
            for user in body.users(&Value::Inst(id)) {
                if std::mem::take(&mut self.entries[user.0 as usize]).looked_through.get() {
                    stack.push(user);
                }
            }
        }
    }

    fn look_through(&self, value: &Value) {
        if let Value::Inst(id) = value {
            self.entries[id.0 as usize].looked_through.set(true);
        }
    }
}
