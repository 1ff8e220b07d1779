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
}

/// Factors of bits, and of carries as whole numbers. The constant is the factor of [`Wire::TRUE`].
#[derive(Default)]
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
        for (index, &wire) in number.iter().enumerate() {
            let mut factor = factor << index;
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
