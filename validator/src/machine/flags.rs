//! Condition flags, kept as the operation that set them, so that a branch on them is the source's own comparison.

use super::Machine;
use crate::term::{Binary, Compare, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flags {
    Unknown,
    /// Of `a - b`.
    Difference(Term, Term),
    /// Of a result, with the conditions for `Below` and `Overflow`.
    Result {
        value: Term,
        below: Term,
        overflow: Term,
    },
    /// The conditions for `Equal`, `Negative`, `Below`, `Overflow` and `Less`.
    Each([Term; 5]),
}

/// Each has a negation too. After a subtraction, `Below` is a borrow: a target whose carry means the opposite
/// negates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Equal,
    Negative,
    Below,
    Overflow,
    Less,
    Above,
    Greater,
}

impl Flags {
    /// After a bitwise operation, on a target that then has no borrow.
    pub fn of_logic(value: Term) -> Flags {
        Flags::Result { value, below: Term::FALSE, overflow: Term::FALSE }
    }
}

impl Machine<'_, '_, '_> {
    pub fn condition(&mut self, condition: Condition) -> Term {
        use Condition::*;
        match (self.flags, condition) {
            (Flags::Unknown, _) => {
                self.flags = Flags::Each([(); 5].map(|()| self.junk(1)));
                self.condition(condition)
            }
            (Flags::Difference(a, b), Equal) => self.eq(a, b),
            (Flags::Difference(a, b), Below) => self.ult(a, b),
            (Flags::Difference(a, b), Above) => self.ult(b, a),
            (Flags::Difference(a, b), Less) => self.compare(Compare::Slt, a, b),
            (Flags::Difference(a, b), Greater) => self.compare(Compare::Slt, b, a),
            (Flags::Difference(a, b), Overflow) => self.compare(Compare::SubWrapsSigned, a, b),
            (Flags::Difference(a, b), Negative) => {
                let difference = self.sub(a, b);
                self.is_negative(difference)
            }
            (Flags::Result { value, overflow: Term::FALSE, .. }, Greater) => {
                let zero = self.like(value, 0);
                self.compare(Compare::Slt, zero, value)
            }
            (_, Above | Greater) => {
                let less = self.condition(if condition == Above { Below } else { Less });
                let equal = self.condition(Equal);
                let either = self.or(less, equal);
                self.not(either)
            }
            (Flags::Result { value, .. }, Equal) => self.is_null(value),
            (Flags::Result { value, .. }, Negative) => self.is_negative(value),
            (Flags::Result { below, .. }, Below) => below,
            (Flags::Result { overflow, .. }, Overflow) => overflow,
            (Flags::Result { value, overflow, .. }, Less) => {
                let negative = self.is_negative(value);
                self.binary(Binary::Xor, negative, overflow)
            }
            (Flags::Each(conditions), _) => conditions[condition as usize],
        }
    }

    /// The flags, one by one, for an instruction that changes only some.
    pub fn each_flag(&mut self) -> [Term; 5] {
        use Condition::*;
        [Equal, Negative, Below, Overflow, Less].map(|condition| self.condition(condition))
    }

    pub fn is_negative(&mut self, value: Term) -> Term {
        let zero = self.like(value, 0);
        self.compare(Compare::Slt, value, zero)
    }
}
