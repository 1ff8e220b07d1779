//! Integer operations of any width, in terms of those on words.

use super::{Builder, Fill, Op, Operand, Run, Source, Test, Value, Width, divides, shifts};
use ldst_ir::{BinaryOp, IntPredicate};

/// A test and its two operands.
#[derive(Clone, Copy)]
pub struct Condition {
    pub test: Test,
    pub operands: [Operand; 2],
}

/// An operation that only moves bits about.
pub fn rearranged(op: BinaryOp, a: &Value, b: &Value) -> Option<Value> {
    let small = || b.slice(0, 64).as_constant().filter(|_| b.is_constant());
    let amount = || Some(small()?.min(a.bits().into()) as u32);
    let exponent = || b.as_constant().filter(|divisor| divisor.is_power_of_two()).map(u64::trailing_zeros);
    match op {
        BinaryOp::Shl => Some(a.shifted_left(amount()?)),
        BinaryOp::LShr => Some(a.shifted_right(amount()?, Fill::Zero)),
        BinaryOp::AShr => Some(a.shifted_right(amount()?, Fill::Sign)),
        BinaryOp::UDiv => Some(a.shifted_right(exponent()?, Fill::Zero)),
        BinaryOp::URem => Some(a.slice(0, exponent()?).resized(a.bits(), Fill::Zero)),
        BinaryOp::And => {
            b.as_constant().filter(|kept| (kept & !(kept << 1)).count_ones() <= 1).map(|kept| a.masked(kept))
        }
        BinaryOp::Or | BinaryOp::Xor | BinaryOp::Add => a.overlaid(b),
        _ => None,
    }
}

impl Builder<'_> {
    pub fn arithmetic(&mut self, op: BinaryOp, a: &Value, b: &Value) -> Value {
        use BinaryOp::*;
        let bits = a.bits();
        match op {
            _ if let Some(value) = rearranged(op, a, b) => value,
            _ if divides(op) && (bits > 64 || !self.machine.traits().divides) => self.long_division(op, a, b),
            _ if bits <= 64 => self.on_words(op, a, b),
            Add => self.long_sum(a, b, Value::zero(1)),
            Sub => {
                let complement = self.not(b);
                self.long_sum(a, &complement, Value::int(1, 1))
            }
            Mul => self.long_product(a, b),
            Shl | LShr | AShr => (0..bits.next_power_of_two().trailing_zeros()).fold(a.clone(), |value, step| {
                let shifted = self.arithmetic(op, &value, &Value::int(bits, 1 << step));
                self.select(&b.slice(step, 1), &shifted, &value)
            }),
            _ => Value::concat(a.chunks(64).iter().zip(b.chunks(64)).map(|(a, b)| self.arithmetic(op, a, &b))),
        }
    }

    pub fn not(&mut self, value: &Value) -> Value {
        self.arithmetic(BinaryOp::Xor, value, &Value::int(value.bits(), -1))
    }

    pub fn negate(&mut self, value: &Value) -> Value {
        self.arithmetic(BinaryOp::Sub, &Value::zero(value.bits()), value)
    }

    pub fn negate_if(&mut self, condition: &Value, value: &Value) -> Value {
        let negated = self.negate(value);
        self.select(condition, &negated, value)
    }

    fn on_words(&mut self, op: BinaryOp, a: &Value, b: &Value) -> Value {
        let (bits, width) = (a.bits(), Width::of(a.bits()));
        let fill = match op {
            BinaryOp::LShr | BinaryOp::UDiv | BinaryOp::URem => Fill::Zero,
            BinaryOp::AShr | BinaryOp::SDiv | BinaryOp::SRem => Fill::Sign,
            _ => Fill::Any,
        };
        let a = self.word(a, width, fill);
        let b = match shifts(op) {
            true => self.word(&b.slice(0, 32), Width::W32, Fill::Zero),
            false => self.word(b, width, if fill == Fill::Any && b.is_constant() { Fill::Sign } else { fill }),
        };
        Value::of(self.binary(op, width, a, b), bits)
    }

    fn long_sum(&mut self, a: &Value, b: &Value, mut carry: Value) -> Value {
        let add = |(a, b): (&Value, Value)| {
            let partial = self.arithmetic(BinaryOp::Add, a, &b);
            let sum = self.arithmetic(BinaryOp::Add, &partial, &carry.resized(a.bits(), Fill::Zero));
            let [first, second] = [(&partial, a), (&sum, &partial)].map(|(x, y)| self.compare(IntPredicate::Ult, x, y));
            carry = self.arithmetic(BinaryOp::Or, &first, &second);
            sum
        };
        Value::concat(a.chunks(64).iter().zip(b.chunks(64)).map(add))
    }

    /// In digits of 32 bits, whose products fit a word.
    fn long_product(&mut self, a: &Value, b: &Value) -> Value {
        let digits = |value: &Value| value.chunks(32).iter().map(|digit| digit.resized(64, Fill::Zero)).collect();
        let (bits, a, b): (_, Vec<_>, Vec<_>) = (a.bits(), digits(a), digits(b));
        let mut product = vec![Value::zero(64); a.len()];
        for (row, factor) in a.iter().enumerate() {
            let mut carry = Value::zero(64);
            for (digit, other) in product[row..].iter_mut().zip(&b) {
                let term = self.arithmetic(BinaryOp::Mul, factor, other);
                let term = self.arithmetic(BinaryOp::Add, &term, digit);
                let sum = self.arithmetic(BinaryOp::Add, &term, &carry);
                (*digit, carry) = (sum.masked(u32::MAX.into()), sum.shifted_right(32, Fill::Zero));
            }
        }
        Value::concat(product.iter().map(|digit| digit.slice(0, 32))).slice(0, bits)
    }

    /// One bit at a time, without a branch.
    fn long_division(&mut self, op: BinaryOp, a: &Value, b: &Value) -> Value {
        let (bits, wants_quotient) = (a.bits(), matches!(op, BinaryOp::UDiv | BinaryOp::SDiv));
        if matches!(op, BinaryOp::SDiv | BinaryOp::SRem) {
            let [x, y] = [a, b].map(|value| self.negate_if(&value.top_bit(), value));
            let magnitude = self.long_division(if wants_quotient { BinaryOp::UDiv } else { BinaryOp::URem }, &x, &y);
            let sign = if wants_quotient { self.arithmetic(BinaryOp::Xor, a, b) } else { a.clone() };
            return self.negate_if(&sign.top_bit(), &magnitude);
        }
        let (mut rest, mut quotient) = (Value::zero(bits), Value::default());
        for bit in (0..bits).rev() {
            // The rest is no more than the bits of `a` so far, so nothing is shifted out.
            let next = Value::concat([a.slice(bit, 1), rest.slice(0, bits - 1)]);
            let (fits, reduced) = (self.compare(IntPredicate::Uge, &next, b), self.arithmetic(BinaryOp::Sub, &next, b));
            rest = self.select(&fits, &reduced, &next);
            quotient = Value::concat([fits, quotient]);
        }
        if wants_quotient { quotient } else { rest }
    }

    /// One bit.
    pub fn compare(&mut self, predicate: IntPredicate, a: &Value, b: &Value) -> Value {
        if a.bits() <= 64 {
            let Condition { test, operands } = self.test(predicate, a, b);
            return Value::of(self.compute(Op::Compare(test), Width::W32, &operands), 1);
        }
        let unsigned = Test { predicate, width: Width::W64 }.unsigned().predicate;
        let low = self.compare(unsigned, &a.slice(0, 64), &b.slice(0, 64));
        let [high, is_tied] = [predicate, IntPredicate::Eq].map(|each| self.compare(each, &a.above(64), &b.above(64)));
        self.select(&is_tied, &low, &high)
    }

    fn test(&mut self, predicate: IntPredicate, a: &Value, b: &Value) -> Condition {
        let width = if self.machine.traits().compares_halves { Width::of(a.bits()) } else { Width::W64 };
        let test = Test { predicate, width };
        // Extending by the sign keeps the unsigned order too, and is the cheaper way from 32 bits.
        let fill = if test.is_signed() || a.bits() == 32 { Fill::Sign } else { Fill::Zero };
        match [a, b].map(|value| self.word(value, width, fill)) {
            [a @ Operand::Imm(_), b] => Condition { test: test.swapped(), operands: [b, a] },
            operands => Condition { test, operands },
        }
    }

    /// The test that a bit is one.
    pub fn condition(&mut self, bit: &Value) -> Condition {
        if let [Run { source: Source::Field(reg, 0), .. }] = *bit.runs()
            && let Some(inst) = self.code.definition(reg)
            && let Op::Compare(test) = inst.op
        {
            return Condition { test, operands: [inst.uses[0], inst.uses[1]] };
        }
        self.test(IntPredicate::Ne, bit, &Value::zero(1))
    }

    pub fn select(&mut self, bit: &Value, then: &Value, otherwise: &Value) -> Value {
        if let Some(constant) = bit.as_constant() {
            return if constant == 1 { then.clone() } else { otherwise.clone() };
        }
        let Condition { test, operands: [a, b] } = self.condition(bit);
        let choose = |(then, otherwise): (Value, Value)| {
            if then == otherwise {
                return then;
            }
            let uses = [a, b, self.operand(&otherwise), self.operand(&then)];
            Value::of(self.compute(Op::Select(test), Width::of(then.bits()), &uses), then.bits())
        };
        Value::concat(then.chunks(64).into_iter().zip(otherwise.chunks(64)).map(choose))
    }

    /// `a` if it compares so with `b`, or else `b`.
    pub fn extreme(&mut self, predicate: IntPredicate, a: &Value, b: &Value) -> Value {
        let prefers_first = self.compare(predicate, a, b);
        self.select(&prefers_first, a, b)
    }
}
