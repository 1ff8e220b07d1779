//! Single bits in a normal form. Equal wires have equal values; unequal ones may have too.

use crate::term::{Op, Term};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// A gate with more inputs than this is not merged into the gates that use it.
const MOST_INPUTS: usize = 64;

/// The output of a gate, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wire(u32);

pub type Wires = SmallVec<[Wire; 6]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Gate {
    /// A bit of a term that is not looked into.
    Leaf(Term, u32),
    /// A bit of memory: the operands of the read, and eight times the offset plus the bit.
    Memory([Term; 3], i64),
    /// No input is negated or constant.
    Xor(Wires),
    And(Wires),
    /// Half the sum of a column and of the carry into it, rounded down. That is a number, and the wire is its low bit.
    Carry(Wire, Wires),
    /// An operation that is not looked into, with the bits of its operands.
    Word(Op, Wires),
    /// A bit of a [`Gate::Word`].
    Of(Wire, u32),
}

#[derive(Default)]
pub struct Gates(IndexSet<Gate, FxBuildHasher>);

impl Wire {
    pub const FALSE: Wire = Wire(0);
    pub const TRUE: Wire = Wire(1);

    pub fn of(value: bool) -> Wire {
        Wire(value.into())
    }

    pub fn as_bool(self) -> Option<bool> {
        (self.0 < 2).then_some(self == Wire::TRUE)
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn plain(self) -> Wire {
        Wire(self.0 & !1)
    }

    pub fn negated_if(self, negates: bool) -> Wire {
        Wire(self.0 ^ u32::from(negates))
    }
}

impl std::ops::Not for Wire {
    type Output = Wire;

    fn not(self) -> Wire {
        self.negated_if(true)
    }
}

impl Gates {
    pub fn wire(&mut self, gate: Gate) -> Wire {
        Wire(2 * (self.0.insert_full(gate).0 as u32 + 1))
    }

    /// `None` for a constant.
    pub fn gate(&self, wire: Wire) -> Option<&Gate> {
        self.0.get_index((wire.0 as usize / 2).checked_sub(1)?)
    }

    pub fn xor(&mut self, inputs: impl IntoIterator<Item = Wire>) -> Wire {
        let (mut all, mut negates) = (Wires::new(), false);
        for input in inputs {
            negates ^= input.is_negated();
            match self.gate(input) {
                None => {}
                Some(Gate::Xor(inner)) if inner.len() <= MOST_INPUTS => all.extend_from_slice(inner),
                Some(_) => all.push(input.plain()),
            }
        }
        all.sort_unstable();
        let odd: Wires = all.chunk_by(|a, b| a == b).filter(|run| run.len() % 2 == 1).map(|run| run[0]).collect();
        match odd[..] {
            [] => Wire::FALSE,
            [only] => only,
            _ => self.wire(Gate::Xor(odd)),
        }
        .negated_if(negates)
    }

    pub fn and(&mut self, inputs: impl IntoIterator<Item = Wire>) -> Wire {
        let mut all = Wires::new();
        for input in inputs {
            match self.gate(input) {
                None if input == Wire::FALSE => return input,
                None => {}
                Some(Gate::And(inner)) if !input.is_negated() && inner.len() <= MOST_INPUTS => {
                    all.extend_from_slice(inner)
                }
                Some(_) => all.push(input),
            }
        }
        all.sort_unstable();
        all.dedup();
        match all[..] {
            [] => Wire::TRUE,
            [only] => only,
            _ if all.windows(2).any(|pair| pair[0] == !pair[1]) => Wire::FALSE,
            _ => self.wire(Gate::And(all)),
        }
    }

    pub fn or(&mut self, a: Wire, b: Wire) -> Wire {
        !self.and([!a, !b])
    }

    pub fn choice(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Wire {
        match (then, otherwise) {
            _ if then == otherwise => then,
            _ if then == !otherwise => self.xor([condition, otherwise]),
            (Wire::TRUE, _) => self.or(condition, otherwise),
            (_, Wire::TRUE) => self.or(!condition, then),
            _ => {
                let (first, second) = (self.and([condition, then]), self.and([!condition, otherwise]));
                self.or(first, second)
            }
        }
    }
}
