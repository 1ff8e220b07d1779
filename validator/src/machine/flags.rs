//! Condition flags, kept as the operation that set them, so that a branch on them is the source's own comparison.
//!
//! A flag that an instruction leaves undefined, or that is not modelled, is `None`. Code that reads it is unsupported.

use super::Machine;
use crate::path::Step;
use crate::term::{Binary, Compare, Term};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flags {
    /// Junk, as at entry and after a call.
    Unknown,
    /// Of `a - b`.
    Difference(Term, Term),
    /// Of a result, with the conditions for `Below` and `Overflow`.
    Result { value: Term, below: Option<Term>, overflow: Option<Term> },
    /// In the order of [`Condition`].
    Each([Option<Term>; 8]),
}

/// After a subtraction, `Below` is a borrow: a target whose carry means the opposite negates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Condition {
    Equal,
    Negative,
    Below,
    Overflow,
    Less,
    Above,
    Greater,
    /// The low byte of the result has an even number of ones.
    Parity,
}

/// The names of a condition, and those of its negation.
pub type ConditionNames = (Condition, &'static [&'static str], &'static [&'static str]);

impl Flags {
    pub const UNDEFINED: Flags = Flags::Each([None; 8]);

    /// These, and no others.
    pub fn only(known: impl IntoIterator<Item = (Condition, Term)>) -> Flags {
        let mut each = [None; 8];
        known.into_iter().for_each(|(condition, value)| each[condition as usize] = Some(value));
        Flags::Each(each)
    }
}

impl Condition {
    /// The condition of this name, and whether the name is that of its negation.
    pub fn named(table: &[ConditionNames], name: &str) -> Option<(Condition, bool)> {
        let entry = table.iter().find(|(_, plain, negated)| plain.contains(&name) || negated.contains(&name))?;
        Some((entry.0, entry.2.contains(&name)))
    }
}

impl Machine<'_, '_, '_> {
    /// Whether the condition of this name holds.
    pub fn condition(&mut self, table: &[ConditionNames], name: &str) -> Step<Term> {
        let (condition, is_negated) = self.need(Condition::named(table, name))?;
        let flag = self.flag(condition);
        let flag = self.need(flag)?;
        Ok(if is_negated { self.not(flag) } else { flag })
    }

    pub fn flag(&mut self, condition: Condition) -> Option<Term> {
        use Condition::*;
        Some(match (self.flags, condition) {
            (Flags::Unknown, _) => {
                self.flags = Flags::Each([(); 8].map(|()| Some(self.junk(1))));
                self.flag(condition)?
            }
            (Flags::Each(conditions), _) => conditions[condition as usize]?,
            (Flags::Difference(a, b), Equal) => self.eq(a, b),
            (Flags::Difference(a, b), Below) => self.ult(a, b),
            (Flags::Difference(a, b), Above) => self.ult(b, a),
            (Flags::Difference(a, b), Less) => self.compare(Compare::Slt, a, b),
            (Flags::Difference(a, b), Greater) => self.compare(Compare::Slt, b, a),
            (Flags::Difference(a, b), Overflow) => self.compare(Compare::SubWrapsSigned, a, b),
            (Flags::Difference(a, b), Negative | Parity) => {
                let difference = self.sub(a, b);
                if condition == Parity { self.parity(difference) } else { self.is_negative(difference) }
            }
            (Flags::Result { value, overflow: Some(Term::FALSE), .. }, Greater) => {
                let zero = self.like(value, 0);
                self.compare(Compare::Slt, zero, value)
            }
            (Flags::Result { .. }, Above | Greater) => {
                let (less, equal) = (self.flag(if condition == Above { Below } else { Less })?, self.flag(Equal)?);
                let either = self.or(less, equal);
                self.not(either)
            }
            (Flags::Result { value, .. }, Equal) => self.is_null(value),
            (Flags::Result { value, .. }, Negative) => self.is_negative(value),
            (Flags::Result { value, .. }, Parity) => self.parity(value),
            (Flags::Result { below, .. }, Below) => below?,
            (Flags::Result { overflow, .. }, Overflow) => overflow?,
            (Flags::Result { value, overflow, .. }, Less) => {
                let negative = self.is_negative(value);
                self.binary(Binary::Xor, negative, overflow?)
            }
        })
    }

    /// Replaces each flag but parity, which is dropped.
    pub fn map_flags(&mut self, mut change: impl FnMut(&mut Self, Condition, Term) -> Term) {
        let mut each = [None; 8];
        for &condition in Condition::VARIANTS.iter().filter(|&&condition| condition != Condition::Parity) {
            each[condition as usize] = self.flag(condition).map(|flag| change(self, condition, flag));
        }
        self.flags = Flags::Each(each);
    }

    /// `a + b + carry` or `a - b - carry`. It sets the flags, in which `Below` is the carry or the borrow out.
    pub fn sum_with_flags(&mut self, a: Term, b: Term, carry: Term, subtracts: bool) -> Term {
        let (value, out) = self.with_carry(a, b, carry, subtracts);
        let overflow = match (carry, subtracts) {
            (Term::FALSE, true) => {
                self.flags = Flags::Difference(a, b);
                return value;
            }
            (Term::FALSE, false) => self.compare(Compare::AddWrapsSigned, a, b),
            _ => {
                let [a, b, result] = [a, b, value].map(|term| self.sign(term));
                let (differ, flips) = (self.binary(Binary::Xor, a, b), self.binary(Binary::Xor, a, result));
                let can_overflow = if subtracts { differ } else { self.not(differ) };
                self.and(can_overflow, flips)
            }
        };
        self.flags = Flags::Result { value, below: Some(out), overflow: Some(overflow) };
        value
    }

    /// Sets each flag to the outcome of one comparison of two floats.
    pub fn compare_floats(&mut self, a: Term, b: Term, meanings: &[(Condition, ldst_ir::FloatPredicate)]) {
        self.flags = Flags::only(meanings.iter().map(|&(condition, is)| (condition, self.float_comparison(is, a, b))));
    }

    pub fn is_negative(&mut self, value: Term) -> Term {
        let zero = self.like(value, 0);
        self.compare(Compare::Slt, value, zero)
    }

    fn parity(&mut self, value: Term) -> Term {
        (0..8).fold(Term::TRUE, |even, index| {
            let bit = self.extract(value, index, 1);
            self.binary(Binary::Xor, even, bit)
        })
    }
}
