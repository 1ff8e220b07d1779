//! The strongest normal form: each bit of a term by itself.
//!
//! It does not matter here how a value was cut into registers, or in which order and width its sums were made, which
//! is most of what a back end changes. Equal wires are a proof for one value of each undef, and other wires mean
//! nothing. What the path has settled is built in, so a circuit serves one path.

mod gates;
mod questions;
mod sums;

use crate::path::Path;
use crate::term::{Binary, Compare, Field, Op, Term, deeper};
use gates::{Gate, Gates, Wire};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;
use sums::{Adders, MOST_BITS, Sum};

/// Wider terms are not compared.
const WIDEST: u32 = 2048;

/// Lowest first.
type Number = Rc<[Wire]>;

/// What the program's own undef is taken to be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Undef {
    Unknown,
    /// Only the source may take these two.
    Zero,
    /// As [`Circuit::chosen`] has it.
    Chosen,
}

#[derive(Default)]
pub struct Circuit {
    gates: Gates,
    adders: Adders,
    numbers: FxHashMap<(Term, Undef), Number>,
    settled: FxHashMap<Wire, bool>,
    /// What the source takes bits of its undef to be, in one comparison.
    chosen: FxHashMap<Wire, Wire>,
    /// How many of the path's decisions, and of its conditions for a defined source, `settled` has taken in.
    learned: [usize; 2],
}

fn as_constant(number: &[Wire]) -> Option<u128> {
    number.iter().rev().try_fold(0, |high: u128, wire| Some(high.checked_mul(2)? | u128::from(wire.as_bool()?)))
}

impl Circuit {
    fn sum(&mut self, parts: &[(&[Wire], u128)], width: usize) -> Vec<Wire> {
        let mut sum = Sum::default();
        parts.iter().for_each(|&(number, factor)| self.adders.add(&self.gates, &mut sum, number, factor));
        self.adders.total(&mut self.gates, sum, width)
    }

    fn opaque(&mut self, op: Op, operands: &[&[Wire]], width: u32) -> Vec<Wire> {
        let mut operands = operands.to_vec();
        if op.commutes() {
            operands.sort_unstable();
        }
        let word = self.gates.wire(Gate::Word(op, operands.concat().into()));
        (0..width).map(|bit| self.gates.wire(Gate::Of(word, bit))).collect()
    }

    /// `a < b`, without the high bits that they share.
    fn is_below(&mut self, a: &[Wire], b: &[Wire]) -> Vec<Wire> {
        match a.iter().zip(b).rposition(|(a, b)| a != b) {
            None => vec![Wire::FALSE],
            Some(top) if a[top] == !b[top] => vec![b[top]],
            Some(top) => self.opaque(Op::Compare(Compare::Ult), &[&a[..=top], &b[..=top]], 1),
        }
    }

    fn each_bit(&mut self, a: &[Wire], b: &[Wire], gate: impl Fn(&mut Gates, Wire, Wire) -> Wire) -> Vec<Wire> {
        a.iter().zip(b).map(|(&a, &b)| gate(&mut self.gates, a, b)).collect()
    }

    fn apply(&mut self, op: Op, operands: &[&[Wire]], width: u32) -> Vec<Wire> {
        let (count, can_add) = (width as usize, operands[0].len() <= MOST_BITS);
        match (op, operands) {
            (Op::Concat, [high, low]) => [*low, *high].concat(),
            (Op::Extract(low), [a]) => a[low as usize..][..count].to_vec(),
            (Op::Sext, [a]) => (0..count).map(|bit| a[bit.min(a.len() - 1)]).collect(),
            (Op::Not, [a]) => a.iter().map(|&wire| !wire).collect(),
            (Op::Ite, [condition, a, b]) => self.each_bit(a, b, |gates, a, b| gates.choice(condition[0], a, b)),
            (Op::Binary(Binary::And), [a, b]) => self.each_bit(a, b, |gates, a, b| gates.and([a, b])),
            (Op::Binary(Binary::Or), [a, b]) => self.each_bit(a, b, Gates::or),
            (Op::Binary(Binary::Xor), [a, b]) => self.each_bit(a, b, |gates, a, b| gates.xor([a, b])),
            (Op::Binary(Binary::Add), [a, b]) if a.iter().zip(*b).all(|(&a, &b)| a.min(b) == Wire::FALSE) => {
                self.each_bit(a, b, |_, a, b| a.max(b))
            }
            (Op::Binary(Binary::Add), [a, b]) if can_add => self.adders.plus(&mut self.gates, a, b),
            (Op::Neg, [a]) if can_add => self.sum(&[(a, u128::MAX)], count),
            (Op::Binary(Binary::Mul), [a, b] | [b, a]) if can_add && let Some(factor) = as_constant(b) => {
                self.sum(&[(a, factor)], count)
            }
            (Op::Binary(op @ (Binary::Shl | Binary::LShr | Binary::AShr)), [a, b])
                if let Some(by) = as_constant(b).filter(|&by| by < width.into()) =>
            {
                let (by, filler) = (by as usize, if op == Binary::AShr { a[count - 1] } else { Wire::FALSE });
                let from = |bit: usize| if op == Binary::Shl { bit.wrapping_sub(by) } else { bit + by };
                (0..count).map(|bit| a.get(from(bit)).copied().unwrap_or(filler)).collect()
            }
            (Op::Compare(Compare::AddWrapsUnsigned), [a, b]) if a.len() < MOST_BITS => {
                self.sum(&[(a, 1), (b, 1)], a.len() + 1).split_off(a.len())
            }
            (Op::Compare(Compare::Eq | Compare::Same), [a, b]) => {
                let agree = self.each_bit(a, b, |gates, a, b| gates.xor([a, !b]));
                let agree = agree.into_iter().map(|wire| self.under_decisions(wire)).collect_vec();
                vec![self.gates.and(agree)]
            }
            (Op::Compare(Compare::Ult), [a, b]) => self.is_below(a, b),
            (Op::Compare(Compare::Slt), [a, b]) if as_constant(b) == Some(0) => vec![a[a.len() - 1]],
            (Op::Aligned(bits), [a]) => vec![self.gates.and(a[..bits as usize].iter().map(|&wire| !wire))],
            _ => self.opaque(op, operands, width),
        }
    }

    fn under_decisions(&self, wire: Wire) -> Wire {
        self.settled.get(&wire.plain()).map_or(wire, |&value| Wire::of(value != wire.is_negated()))
    }

    /// Takes a wire to be true, with what that shows of the wires that it is made of.
    fn settle(&mut self, wire: Wire) {
        let implied: Vec<Wire> = match self.gates.gate(wire) {
            None => return,
            Some(_) if wire.is_negated() => Vec::new(),
            Some(Gate::And(inputs)) => inputs.to_vec(),
            Some(&Gate::Of(word, _))
                if let Some(Gate::Word(Op::Compare(Compare::Ult), both)) = self.gates.gate(word) =>
            {
                let (value, bound) = both.split_at(both.len() / 2);
                let is_power = bound.iter().filter(|&&wire| wire != Wire::FALSE).count() == 1;
                let top = bound.iter().rposition(|&wire| wire != Wire::FALSE);
                value[top.map_or(0, |top| top + usize::from(!is_power))..].iter().map(|&wire| !wire).collect()
            }
            Some(_) => Vec::new(),
        };
        self.settled.insert(wire.plain(), !wire.is_negated());
        implied.into_iter().for_each(|wire| self.settle(wire));
    }
}

impl Path<'_, '_> {
    fn with_circuit<T>(&mut self, work: impl FnOnce(&mut Self, &mut Circuit) -> T) -> T {
        let mut circuit = std::mem::take(&mut self.proofs.circuit);
        let [taken, defined] = std::mem::replace(&mut circuit.learned, [self.taken.len(), self.defined.len()]);
        self.assume_all(&mut circuit, &[&self.defined[defined..], &self.taken[taken..]].concat());
        let answer = work(self, &mut circuit);
        self.proofs.circuit = circuit;
        answer
    }

    fn assume_all(&mut self, circuit: &mut Circuit, conditions: &[Term]) {
        let mut pending: Vec<(Term, bool)> = conditions.iter().rev().map(|&condition| (condition, true)).collect();
        let (mut seen, before) = (FxHashSet::default(), circuit.settled.len());
        while let Some((condition, value)) = pending.pop() {
            let node = self.terms.node(condition);
            match (node.op, value) {
                _ if !seen.insert((condition, value)) => {}
                (Op::Not, _) => pending.push((node.args[0], !value)),
                (Op::Binary(Binary::And), true) | (Op::Binary(Binary::Or), false) => {
                    pending.extend(node.operands().iter().map(|&operand| (operand, value)))
                }
                (Op::Within | Op::Aligned(_) | Op::Read(..) | Op::Varies, _) => {}
                _ if self.terms.holds_undef(condition) => {}
                _ => {
                    let wire = self.wires(circuit, condition, Undef::Unknown)[0];
                    circuit.settle(wire.negated_if(!value));
                }
            }
        }
        if circuit.settled.len() > before {
            circuit.numbers.clear();
        }
    }

    fn number(&mut self, circuit: &mut Circuit, term: Term, undef: Undef) -> Number {
        let undef = if self.terms.holds_undef(term) { undef } else { Undef::Unknown };
        let is_condition = self.terms.width(term) == 1 && !self.terms.holds_undef(term);
        if let Some(known) = is_condition.then(|| self.truth(term)).flatten() {
            return [Wire::of(known)].into();
        }
        circuit.numbers.get(&(term, undef)).cloned().unwrap_or_else(|| {
            let wires = deeper(|| self.wires(circuit, term, undef));
            let number = wires.into_iter().map(|wire| circuit.under_decisions(wire)).collect();
            circuit.numbers.entry((term, undef)).or_insert(number).clone()
        })
    }

    fn wires(&mut self, circuit: &mut Circuit, term: Term, undef: Undef) -> Vec<Wire> {
        let node = self.terms.node(term);
        if let Some(bits) = self.terms.as_bits(term) {
            return (0..node.width).map(|bit| Wire::of(bits.bit(bit))).collect();
        }
        let is_too_wide = node.operands().iter().any(|&operand| self.terms.width(operand) > WIDEST);
        match node.op {
            _ if undef == Undef::Zero && self.terms.is_undef(term) => vec![Wire::FALSE; node.width as usize],
            Op::Undef(_) | Op::Apply(_) if undef == Undef::Chosen && self.terms.is_undef(term) => {
                let leaves = self.leaf(circuit, term).into_iter();
                leaves.map(|leaf| circuit.chosen.get(&leaf).copied().unwrap_or(leaf)).collect()
            }
            Op::Read(Field::Bits, offset) => {
                let byte = |bit: u32| if self.terms.big_endian { (node.width - 1 - bit) / 8 } else { bit / 8 };
                let place = |bit| 8 * (i64::from(offset) + i64::from(byte(bit))) + i64::from(bit % 8);
                (0..node.width).map(|bit| circuit.gates.wire(Gate::Memory(node.args, place(bit)))).collect()
            }
            Op::Freeze(serial) if serial == Op::FIXED || self.has_one_value(node.args[0]) => {
                self.number(circuit, node.args[0], Undef::Unknown).to_vec()
            }
            Op::Read(..) | Op::Freeze(_) | Op::Undef(_) | Op::Apply(_) | Op::Vantage(_) | Op::Varies | Op::Within => {
                self.leaf(circuit, term)
            }
            _ if is_too_wide => self.leaf(circuit, term),
            Op::Ite if let Some(taken) = self.swept_condition(node.args[0]) => {
                self.number(circuit, node.args[if taken { 1 } else { 2 }], undef).to_vec()
            }
            op => {
                let operands: Vec<Number> =
                    node.operands().iter().map(|&operand| self.number(circuit, operand, undef)).collect();
                circuit.apply(op, &operands.iter().map(|number| &number[..]).collect::<Vec<_>>(), node.width)
            }
        }
    }

    fn leaf(&mut self, circuit: &mut Circuit, term: Term) -> Vec<Wire> {
        let (known, low) = self.facts.low_bits(self.terms, term);
        let wire = |bit| {
            if bit < known.min(64) { Wire::of(low >> bit & 1 == 1) } else { circuit.gates.wire(Gate::Leaf(term, bit)) }
        };
        (0..self.terms.width(term)).map(wire).collect()
    }
}

#[cfg(test)]
mod tests;
