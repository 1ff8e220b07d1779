//! Sums of bits, in a form that does not depend on how they were grouped, split or truncated.
//!
//! A sum is a factor for each bit. Each one in a factor puts that bit into a column, and the columns are added from
//! the lowest up. A bit that came out of a column is replaced by what went in and what was carried, so the carries of
//! an earlier sum cancel when all its bits are added again.

use super::gates::{Gate, Gates, Wire, Wires};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The widest sum.
pub const MOST_BITS: usize = 128;
/// The output of a longer column is left as it is.
const LONGEST_COLUMN: usize = 256;

#[derive(Default)]
pub struct Adders {
    /// For the output of a column, the carry out of that column.
    outputs: FxHashMap<Wire, Wire>,
    /// The greatest value of each carry.
    greatest: FxHashMap<Wire, usize>,
    /// By its top bit, each sum that is too small to wrap.
    exact: FxHashMap<Wire, Exact>,
}

struct Exact {
    outputs: Vec<Wire>,
    terms: Sum,
    greatest: u128,
}

/// Factors of bits, and of carries as whole numbers. The constant is the factor of [`Wire::TRUE`].
#[derive(Clone, Default)]
pub struct Sum {
    bits: FxHashMap<Wire, u128>,
    carries: BTreeMap<Wire, u128>,
}

fn increase(total: &mut u128, by: u128) {
    *total = total.wrapping_add(by);
}

impl Sum {
    fn add_bit(&mut self, wire: Wire, factor: u128) {
        if wire != Wire::FALSE {
            increase(self.bits.entry(wire).or_default(), factor);
        }
    }

    fn add_to(&self, total: &mut Sum, times: u128) {
        self.bits.iter().for_each(|(&wire, factor)| total.add_bit(wire, factor.wrapping_mul(times)));
        for (&carry, factor) in &self.carries {
            increase(total.carries.entry(carry).or_default(), factor.wrapping_mul(times));
        }
    }

    /// The bits that count, in order. A bit and its negation become one.
    fn addends(mut self, mask: u128) -> Vec<(Wire, u128)> {
        self.bits.retain(|_, factor| *factor & mask != 0);
        let doubled = self.bits.iter().filter(|(wire, _)| wire.is_negated() && self.bits.contains_key(&wire.plain()));
        for (wire, factor) in doubled.map(|(&wire, &factor)| (wire, factor)).collect_vec() {
            self.bits.remove(&wire);
            self.add_bit(Wire::TRUE, factor);
            self.add_bit(!wire, factor.wrapping_neg());
        }
        self.bits.into_iter().sorted_unstable().collect()
    }
}

impl Adders {
    /// Adds a multiple of an unsigned number.
    pub fn add(&self, gates: &Gates, sum: &mut Sum, number: &[Wire], factor: u128) {
        let mut index = number.len();
        while index > 0 {
            if let Some(exact) = self.exact_below(gates, number, index) {
                index -= exact.outputs.len();
                exact.terms.add_to(sum, factor << index);
                continue;
            }
            index -= 1;
            let (wire, mut factor) = (number[index], factor << index);
            let made = [false, true].into_iter().find_map(|negated| {
                let carry = *self.outputs.get(&wire.negated_if(negated))?;
                Some((negated, carry, gates.gate(carry)))
            });
            let Some((negated, carry, Some(Gate::Carry(before, column)))) = made else {
                sum.add_bit(wire, factor);
                continue;
            };
            if negated {
                sum.add_bit(Wire::TRUE, factor);
                factor = factor.wrapping_neg();
            }
            column.iter().for_each(|&entry| sum.add_bit(entry, factor));
            increase(sum.carries.entry(*before).or_default(), factor);
            increase(sum.carries.entry(carry).or_default(), factor.wrapping_neg() << 1);
        }
    }

    /// The sum that cannot wrap whose outputs end just below bit `end` of a number, unless its carry goes on there.
    fn exact_below(&self, gates: &Gates, number: &[Wire], end: usize) -> Option<&Exact> {
        let exact = self.exact.get(&number[end - 1]).filter(|exact| number[..end].ends_with(&exact.outputs))?;
        let next = number.get(end).and_then(|next| gates.gate(*self.outputs.get(next)?));
        let goes_on =
            matches!(next, Some(Gate::Carry(before, _)) if self.outputs.get(&number[end - 1]) == Some(before));
        (!goes_on).then_some(exact)
    }

    fn greatest_value(&self, gates: &Gates, number: &[Wire]) -> u128 {
        let Some(top) = number.iter().rposition(|&wire| wire != Wire::FALSE) else { return 0 };
        let (start, high) = match self.exact_below(gates, number, top + 1) {
            Some(exact) => (top + 1 - exact.outputs.len(), exact.greatest),
            None => (top, 1),
        };
        number[..start].iter().rev().fold(high, |high, &wire| 2 * high + u128::from(wire != Wire::FALSE))
    }

    /// `a + b`. If that cannot wrap, it is the same sum at any width.
    pub fn plus(&mut self, gates: &mut Gates, a: &[Wire], b: &[Wire]) -> Vec<Wire> {
        let (mut sum, greatest) =
            (Sum::default(), self.greatest_value(gates, a).saturating_add(self.greatest_value(gates, b)));
        let width = a.len().min(MOST_BITS - greatest.leading_zeros() as usize).max(1);
        [a, b].into_iter().for_each(|operand| self.add(gates, &mut sum, operand, 1));
        let mut outputs = self.total(gates, sum.clone(), width);
        if width < MOST_BITS && greatest >> width == 0 && outputs[width - 1].as_bool().is_none() {
            let exact = Exact { outputs: outputs.clone(), terms: sum, greatest };
            self.exact.entry(outputs[width - 1]).or_insert(exact);
        }
        outputs.resize(a.len(), Wire::FALSE);
        outputs
    }

    /// The low bits of a sum.
    pub fn total(&mut self, gates: &mut Gates, mut sum: Sum, width: usize) -> Vec<Wire> {
        let mask = u128::MAX >> (MOST_BITS - width);
        // A carry of at most one is its own low bit.
        for (wire, factor) in sum.bits.extract_if(|wire, _| self.is_one_bit(wire.plain())).collect_vec() {
            sum.add_bit(Wire::of(wire.is_negated()), factor);
            let factor = if wire.is_negated() { factor.wrapping_neg() } else { factor };
            increase(sum.carries.entry(wire.plain()).or_default(), factor);
        }
        for (carry, factor) in std::mem::take(&mut sum.carries).into_iter().filter(|(_, factor)| factor & mask != 0) {
            self.spell_carry(gates, &mut sum, carry, factor);
        }
        let (mut columns, mut carry) = (vec![Wires::new(); width], Wire::FALSE);
        for (wire, factor) in sum.addends(mask) {
            let mut ones = factor & mask;
            while ones != 0 {
                columns[ones.trailing_zeros() as usize].push(wire);
                ones &= ones - 1;
            }
        }
        columns.into_iter().map(|column| self.add_column(gates, &mut carry, column)).collect()
    }

    fn is_one_bit(&self, carry: Wire) -> bool {
        self.greatest.get(&carry) == Some(&1)
    }

    fn spell_carry(&mut self, gates: &mut Gates, sum: &mut Sum, mut carry: Wire, mut factor: u128) {
        // The output of a first column was not replaced, since a plain exclusive or looks the same.
        if let Some(Gate::Carry(Wire::FALSE, column)) = gates.gate(carry).filter(|_| factor.is_multiple_of(2)).cloned()
        {
            let half = (factor as i128 >> 1) as u128;
            column.iter().for_each(|&entry| sum.add_bit(entry, half));
            return sum.add_bit(gates.xor(column), half.wrapping_neg());
        }
        while carry != Wire::FALSE {
            sum.add_bit(self.add_column(gates, &mut carry, Wires::new()), factor);
            factor <<= 1;
        }
    }

    /// Gives the output of a column, and moves on to the carry out of it.
    fn add_column(&mut self, gates: &mut Gates, carry: &mut Wire, column: Wires) -> Wire {
        if column[..] == [Wire::TRUE] && self.is_one_bit(*carry) {
            return !*carry;
        }
        let (before, is_short) = (*carry, column.len() <= LONGEST_COLUMN);
        let output = gates.xor(column.iter().copied().chain([before]));
        let greatest = (self.greatest.get(&before).unwrap_or(&0) + column.len()) / 2;
        *carry = if greatest == 0 { Wire::FALSE } else { gates.wire(Gate::Carry(before, column)) };
        if greatest > 0 {
            self.greatest.insert(*carry, greatest);
            if before != Wire::FALSE && is_short && output.as_bool().is_none() {
                self.outputs.entry(output).or_insert(*carry);
            }
        }
        output
    }
}
