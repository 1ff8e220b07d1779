//! Arithmetic that instruction sets share, built so that it comes out as the source's terms.
//!
//! Back ends split wide sums, use `or` for `add`, and mask addresses. Each function here undoes one such habit, and
//! gives the same value as the plain operation would.

use super::Machine;
use crate::exec::Scalar;
use crate::term::{Binary, Compare, Op, Term};
use ldst_ir::{BinaryOp, Bits, Flags, FloatKind, Type};
use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub struct Sums {
    /// For a carry or a borrow, the operands and the result of the operation that gave it.
    carries: FxHashMap<(Term, bool), [Term; 3]>,
    /// The wide terms whose halves, high and low, were computed apart.
    wholes: FxHashMap<(Term, Term), Term>,
}

impl Machine<'_, '_, '_> {
    /// A constant as wide as `other`.
    pub fn like(&mut self, other: Term, value: i64) -> Term {
        let width = self.width(other);
        self.signed(width, value)
    }

    /// The low bits of a number as it is written.
    pub fn number(&mut self, width: u32, value: i128) -> Term {
        self.constant(&Bits::signed(width, value))
    }

    /// Extends or truncates.
    pub fn extend(&mut self, value: Term, width: u32, signed: bool) -> Term {
        if signed { self.sext(value, width) } else { self.resize(value, width) }
    }

    /// `whole`, with `part` in place of its bits from `low` upwards.
    pub fn insert(&mut self, whole: Term, low: u32, part: Term) -> Term {
        let (width, end) = (self.width(whole), low + self.width(part));
        let below = (low > 0).then(|| self.extract(whole, 0, low));
        let above = (end < width).then(|| self.extract(whole, end, width - end));
        self.join(below.into_iter().chain([part]).chain(above))
    }

    /// Lowest first.
    pub fn lanes(&mut self, value: Term, width: u32) -> Vec<Term> {
        (0..self.width(value) / width).map(|lane| self.extract(value, lane * width, width)).collect()
    }

    /// The value with its units of `width` bits in the other order.
    pub fn reverse(&mut self, value: Term, width: u32) -> Term {
        let lanes = self.lanes(value, width);
        self.join(lanes.into_iter().rev())
    }

    /// Joins the halves of something that was computed in halves.
    pub fn whole(&mut self, high: Term, low: Term) -> Term {
        let (upper, lower) = (self.node(high), self.node(low));
        match self.sums.wholes.get(&(high, low)) {
            Some(&whole) => whole,
            None if upper.op == Op::Ite && lower.op == Op::Ite && upper.args[0] == lower.args[0] => {
                let [then, otherwise] = [1, 2].map(|arm| self.whole(upper.args[arm], lower.args[arm]));
                self.ite(upper.args[0], then, otherwise)
            }
            None => self.concat(high, low),
        }
    }

    /// The low and the high half, which [`whole`](Self::whole) joins again.
    pub fn halves(&mut self, whole: Term) -> [Term; 2] {
        let width = self.width(whole) / 2;
        let halves = [0, width].map(|low| self.extract(whole, low, width));
        self.sums.wholes.insert((halves[1], halves[0]), whole);
        halves
    }

    /// `a + b + carry` or `a - b - carry`, and the carry or the borrow out of it.
    pub fn with_carry(&mut self, a: Term, b: Term, carry: Term, subtracts: bool) -> (Term, Term) {
        let width = self.width(a);
        let apply = |m: &mut Self, a, b| if subtracts { m.sub(a, b) } else { m.add(a, b) };
        let wraps =
            |m: &mut Self, a, b| if subtracts { m.ult(a, b) } else { m.compare(Compare::AddWrapsUnsigned, a, b) };
        if let Some(&[first, second, low]) = self.sums.carries.get(&(carry, subtracts)) {
            // The halves of an operand need not come in the same place of the two instructions.
            let pairings = [[a, b], [b, a]].map(|[a, b]| [self.whole(a, first), self.whole(b, second)]);
            let pieces = |pair: &[Term; 2]| pair.iter().map(|&whole| self.pieces(whole).len()).sum::<usize>();
            let [a, b] = pairings[usize::from(!subtracts && pieces(&pairings[1]) < pieces(&pairings[0]))];
            let (whole, skipped) = (apply(self, a, b), self.width(low));
            let high = self.extract(whole, skipped, width);
            self.sums.wholes.insert((high, low), whole);
            return (high, wraps(self, a, b));
        }
        let (partial, extra) = (apply(self, a, b), self.resize(carry, width));
        let (result, first, second) = (apply(self, partial, extra), wraps(self, a, b), wraps(self, partial, extra));
        let out = self.or(first, second);
        if carry == Term::FALSE && out.as_bool().is_none() {
            self.sums.carries.insert((out, subtracts), [a, b, result]);
        }
        (result, out)
    }

    /// An operation whose result may depend on low bits that the path knows. An `or` that cannot carry is a sum.
    pub fn operate(&mut self, op: Binary, a: Term, b: Term) -> Term {
        let (a, b) = if self.is_constant(a) && Op::Binary(op).commutes() { (b, a) } else { (a, b) };
        let is_symbolic = !self.is_constant(a) && self.width(a) <= 64;
        match op {
            Binary::And if is_symbolic && let Some(masked) = self.mask_address(a, b) => masked,
            Binary::Or if is_symbolic && (self.fits_below(a, b) || self.fits_below(b, a)) => self.add(a, b),
            Binary::Shl | Binary::LShr | Binary::AShr => {
                let amount = self.known(b);
                self.binary(op, a, amount)
            }
            _ => self.binary(op, a, b),
        }
    }

    /// A shift by as many low bits of `amount` as it takes to count to `modulus`.
    pub fn shift_by(&mut self, op: Binary, value: Term, amount: Term, modulus: u32) -> Term {
        let (amount, width) = (self.resize(amount, modulus.ilog2()), self.width(value));
        let amount = self.known(amount);
        let amount = self.resize(amount, width);
        self.binary(op, value, amount)
    }

    /// The low half of `high:low`, shifted right by `amount` modulo the width of either.
    pub fn funnel(&mut self, high: Term, low: Term, amount: Term) -> Term {
        let (both, width) = (self.concat(high, low), self.width(low));
        let shifted = self.shift_by(Binary::LShr, both, amount, width);
        self.extract(shifted, 0, width)
    }

    /// The product, twice as wide.
    pub fn wide_product(&mut self, a: Term, b: Term, signed: bool) -> Term {
        let width = 2 * self.width(a);
        let (a, b) = (self.extend(a, width, signed), self.extend(b, width, signed));
        self.binary(Binary::Mul, a, b)
    }

    pub fn float_arithmetic(&mut self, op: BinaryOp, a: Term, b: Term) -> Term {
        let ty = float_type(self.width(a));
        self.path.float_binary(op, Flags::empty(), [a, b].map(Scalar::plain), &ty).bits
    }

    pub fn float_comparison(&mut self, predicate: ldst_ir::FloatPredicate, a: Term, b: Term) -> Term {
        self.path.compare_floats(predicate, a, b, &float_type(self.path.terms.width(a)))
    }

    /// A constant, if the path knows all of a term's bits.
    pub fn known(&mut self, term: Term) -> Term {
        let (width, (bits, value)) = (self.width(term), self.path.facts.low_bits(self, term));
        if bits >= width { self.int(width, value) } else { term }
    }

    /// Whether `small` lies wholly in low bits that `address`, a sum or an input, is known to lack.
    fn fits_below(&mut self, address: Term, small: Term) -> bool {
        let (bits, remainder) = self.path.facts.low_bits(self, address);
        let zeros = remainder.trailing_zeros().min(bits).min(63);
        self.op(address) != Op::Concat
            && zeros > 0
            && self.path.facts.range(self, small).is_some_and(|range| range.unsigned.1 >> zeros == 0)
    }

    /// The low bits of an address, or all but those. They are settled first if the address is the stack's or that of
    /// an atomic, which is how code aligns its frame and finds the word around a byte.
    fn mask_address(&mut self, address: Term, mask: Term) -> Option<Term> {
        let mask = self.as_bits(mask)?;
        let keeps_high = mask.is_negative();
        let low = if keeps_high { mask.not() } else { mask }.to_u64().filter(|low| *low < 1 << 12)?;
        let bits = 64 - low.leading_zeros();
        if keeps_high && self.frame_offset(address).is_some() {
            self.settle_low_bits(address, bits);
        }
        let (known, remainder) = self.path.facts.low_bits(self, address);
        let part = (known >= bits && bits > 0).then_some((remainder & low) as i64)?;
        Some(if keeps_high { self.offset(address, -part) } else { self.like(address, part) })
    }

    /// Splits the path until the low bits of an address are known.
    pub(super) fn settle_low_bits(&mut self, address: Term, bits: u32) {
        for bit in 0..bits {
            let (known, remainder) = self.path.facts.low_bits(self, address);
            if known > bit {
                continue;
            }
            let [even, odd] = [0, 1 << bit].map(|step| {
                let rounded = self.offset(address, -((remainder + step) as i64));
                self.aligned_bits(rounded, bit + 1)
            });
            if known == bit && !self.path.decide(even, true) {
                self.path.axiom(odd);
            }
        }
    }

    /// An address as a sum, if it was made by putting an index into the low bits of an aligned one.
    pub(super) fn as_sum(&mut self, address: Term) -> Term {
        let (base, offset) = crate::facts::split_address(self, address);
        let node = self.node(base);
        if node.op != Op::Concat {
            return address;
        }
        let ((top, steps), shift) = (crate::facts::split_address(self, node.args[0]), self.width(node.args[1]));
        let whole = self.node(top).args[0];
        if self.op(top) != Op::Extract(shift) || self.width(whole) != node.width || shift > 12 {
            return address;
        }
        let (known, remainder) = self.path.facts.low_bits(self, whole);
        if known < shift {
            return address;
        }
        let (index, low) = (self.resize(node.args[1], node.width), (remainder & ((1 << shift) - 1)) as i64);
        let start = self.offset(whole, offset + (steps << shift) - low);
        self.add(start, index)
    }

    /// The term without the choices that the path has settled.
    pub fn under_facts(&mut self, term: Term) -> Term {
        const MOST_STEPS: u32 = 64;
        self.without_choices(term, &mut { MOST_STEPS })
    }

    fn without_choices(&mut self, term: Term, steps: &mut u32) -> Term {
        let node = self.node(term);
        *steps = steps.saturating_sub(1);
        match node.op {
            _ if node.width == 1
                && let Some(known) = self.path.truth(term) =>
            {
                Term::of(known)
            }
            _ if *steps == 0 => term,
            Op::Small | Op::Wide(_) | Op::Read(..) | Op::Apply(_) | Op::Freeze(_) | Op::Undef(_) => term,
            _ => {
                let operands: smallvec::SmallVec<[Term; 3]> =
                    node.operands().iter().map(|&operand| self.without_choices(operand, steps)).collect();
                if operands[..] == *node.operands() { term } else { self.rebuild(term, &operands) }
            }
        }
    }
}

pub fn float_type(width: u32) -> Type {
    Type::Float(match width {
        16 => FloatKind::Half,
        32 => FloatKind::Float,
        _ => FloatKind::Double,
    })
}
