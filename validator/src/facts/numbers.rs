//! Intervals and congruences of terms of at most 64 bits.

use super::{Facts, split_address};
use crate::term::{Binary, Compare, Op, Term, Terms};

/// How far below a term to look. Bounds come from the last few operations, or not at all.
const DEPTH: u32 = 5;
/// How many addends of a sum count as one operation.
const CHAIN: u32 = 4;

/// The term's low `bits` bits are those of `remainder`.
#[derive(Clone, Copy, Debug)]
pub struct Congruence {
    bits: u32,
    remainder: u64,
}

/// Inclusive bounds on both readings of a term.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub unsigned: (u64, u64),
    signed: (i64, i64),
}

type Bounds = (i128, i128);

impl Congruence {
    const UNKNOWN: Congruence = Congruence { bits: 0, remainder: 0 };

    fn zeros(self) -> u32 {
        self.remainder.trailing_zeros().min(self.bits)
    }

    pub fn is_multiple(self, bits: u32) -> Option<bool> {
        let zeros = self.zeros();
        (zeros >= bits || zeros < self.bits).then_some(zeros >= bits)
    }
}

fn unsigned_limits(width: u32) -> Bounds {
    (0, (1 << width) - 1)
}

fn signed_limits(width: u32) -> Bounds {
    (-(1 << (width - 1)), (1 << (width - 1)) - 1)
}

fn fits(bounds: Bounds, limits: Bounds) -> bool {
    limits.0 <= bounds.0 && bounds.1 <= limits.1
}

/// The bounds of an operation that is monotonic in each operand.
fn corners(a: Bounds, b: Bounds, apply: fn(i128, i128) -> i128) -> Bounds {
    let values = [apply(a.0, b.0), apply(a.0, b.1), apply(a.1, b.0), apply(a.1, b.1)];
    values.into_iter().fold((i128::MAX, i128::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

impl Range {
    /// Each pair bounds the exact result on one reading; a pair that does not fit has wrapped, and says nothing.
    fn new(width: u32, unsigned: Bounds, signed: Bounds) -> Range {
        let or_limits = |bounds, limits| if fits(bounds, limits) { bounds } else { limits };
        let (mut u, mut s) = (or_limits(unsigned, unsigned_limits(width)), or_limits(signed, signed_limits(width)));
        let meet = |a: Bounds, b: Bounds| (a.0.max(b.0), a.1.min(b.1));
        let modulus = 1 << width;
        if s.0 >= 0 || s.1 < 0 {
            u = meet(u, (s.0.rem_euclid(modulus), s.1.rem_euclid(modulus)));
        }
        if u.1 < modulus / 2 {
            s = meet(s, u);
        } else if u.0 >= modulus / 2 {
            s = meet(s, (u.0 - modulus, u.1 - modulus));
        }
        Range { unsigned: (u.0 as u64, u.1 as u64), signed: (s.0 as i64, s.1 as i64) }
    }

    fn unsigned(width: u32, bounds: Bounds) -> Range {
        Range::new(width, bounds, signed_limits(width))
    }

    fn full(width: u32) -> Range {
        Range::unsigned(width, unsigned_limits(width))
    }

    fn u(self) -> Bounds {
        (self.unsigned.0.into(), self.unsigned.1.into())
    }

    fn s(self) -> Bounds {
        (self.signed.0.into(), self.signed.1.into())
    }

    fn meet(self, width: u32, u: Bounds, s: Bounds) -> Range {
        let meet = |a: Bounds, b: Bounds| Some((a.0.max(b.0), a.1.min(b.1))).filter(|m| m.0 <= m.1).unwrap_or(a);
        Range::new(width, meet(self.u(), u), meet(self.s(), s))
    }

    fn combine(self, other: Range, width: u32, apply: fn(i128, i128) -> i128) -> Range {
        Range::new(width, corners(self.u(), other.u(), apply), corners(self.s(), other.s(), apply))
    }

    /// The value nearest to zero.
    pub fn smallest(self) -> i64 {
        if self.signed.0 <= 0 && 0 <= self.signed.1 {
            self.unsigned.0 as i64
        } else {
            self.signed.0.max(self.signed.1.min(0))
        }
    }

    pub fn sign(self) -> Option<bool> {
        less(self.s(), (0, 0))
    }
}

fn less(a: Bounds, b: Bounds) -> Option<bool> {
    (a.1 < b.0 || a.0 >= b.1).then_some(a.1 < b.0)
}

impl Facts {
    pub(super) fn learn_alignment(&mut self, terms: &mut Terms, address: Term, bits: u32) {
        let (base, offset) = split_address(terms, address);
        let learned = Congruence { bits: bits.min(63), remainder: offset.wrapping_neg() as u64 };
        let known = self.congruences.entry(base).or_insert(learned);
        let common = known.bits.min(learned.bits);
        self.contradictory |= (known.remainder ^ learned.remainder).trailing_zeros() < common;
        if learned.bits > known.bits {
            *known = learned;
        }
    }

    /// Learns that `base + offset` is at most `size`.
    pub(super) fn learn_offset(&mut self, terms: &Terms, base: Term, offset: i64, size: u64) {
        let is_small = i64::try_from(size).is_ok_and(|size| super::is_small(size, terms.width(base)));
        if let Some(range) = self.range(terms, base).filter(|_| is_small && !terms.is_constant(base)) {
            let bounds = (-i128::from(offset), i128::from(size) - i128::from(offset));
            self.ranges.insert(base, range.meet(terms.width(base), (i128::MIN, i128::MAX), bounds));
        }
    }

    /// How many of a term's low bits are known, and their value.
    pub fn low_bits(&self, terms: &Terms, term: Term) -> (u32, u64) {
        let Congruence { bits, remainder } = self.congruence(terms, term);
        (bits, remainder & u64::MAX.checked_shr(64 - bits).unwrap_or(0))
    }

    /// Every value that a term can have, as a signed number, if there are at most `most`.
    pub fn values(&self, terms: &Terms, term: Term, most: u64) -> Option<Vec<i64>> {
        let ((low, high), (bits, remainder)) = (self.range(terms, term)?.s(), self.low_bits(terms, term));
        let step = 1i128 << bits.min(62);
        let first = low + (i128::from(remainder) - low).rem_euclid(step);
        ((high - first) / step < most.into()).then(|| (first..=high).step_by(step as usize).map(|v| v as i64).collect())
    }

    pub(super) fn congruence(&self, terms: &Terms, term: Term) -> Congruence {
        self.congruence_within(terms, term, DEPTH + 3)
    }

    fn congruence_within(&self, terms: &Terms, term: Term, depth: u32) -> Congruence {
        let node = terms.node(term);
        let [a, b, c] = node.args;
        let of = |operand| self.congruence_within(terms, operand, depth - 1);
        let derived = match node.op {
            Op::Small => Congruence { bits: node.width, remainder: terms.as_u64(term).unwrap_or_default() },
            _ if depth == 0 || node.width > 64 => Congruence::UNKNOWN,
            Op::Binary(Binary::Add) => {
                let (a, b) = (of(a), of(b));
                Congruence { bits: a.bits.min(b.bits), remainder: a.remainder.wrapping_add(b.remainder) }
            }
            Op::Binary(Binary::Mul) => {
                Congruence { bits: (of(a).zeros() + of(b).zeros()).min(node.width), remainder: 0 }
            }
            Op::Binary(Binary::And) => Congruence { bits: of(a).zeros().max(of(b).zeros()), remainder: 0 },
            Op::Neg => Congruence { remainder: of(a).remainder.wrapping_neg(), ..of(a) },
            Op::Concat if of(b).bits < terms.width(b) => of(b),
            Op::Concat => {
                let (high, low, shift) = (of(a), of(b).remainder, terms.width(b));
                Congruence { bits: high.bits + shift, remainder: high.remainder << shift | low & ((1 << shift) - 1) }
            }
            Op::Sext | Op::Freeze(Op::FIXED) => of(a),
            Op::Extract(low) if low < 64 => {
                let whole = of(a);
                Congruence { bits: whole.bits.saturating_sub(low).min(node.width), remainder: whole.remainder >> low }
            }
            Op::Ite => {
                let (b, c) = (of(b), of(c));
                Congruence { bits: b.bits.min(c.bits).min((b.remainder ^ c.remainder).trailing_zeros()), ..b }
            }
            _ => Congruence::UNKNOWN,
        };
        self.congruences.get(&term).copied().filter(|known| known.bits > derived.bits).unwrap_or(derived)
    }

    pub(super) fn learn_comparison(&mut self, terms: &Terms, op: Compare, a: Term, b: Term, value: bool) {
        let width = terms.width(a);
        if !matches!(op, Compare::Ult | Compare::Slt | Compare::Eq | Compare::Same) {
            return;
        }
        let (Some(x), Some(y)) = (self.range(terms, a), self.range(terms, b)) else { return };
        const ANY: Bounds = (i128::MIN, i128::MAX);
        let gap = i128::from(value);
        // The pair that is in order: `a < b` if the comparison holds, and otherwise `b <= a`.
        let ((small, low), (large, high)) = if value { ((a, x), (b, y)) } else { ((b, y), (a, x)) };
        let narrowed = match op {
            Compare::Ult => [
                (small, low.meet(width, (0, high.u().1 - gap), ANY)),
                (large, high.meet(width, (low.u().0 + gap, ANY.1), ANY)),
            ],
            Compare::Slt => [
                (small, low.meet(width, ANY, (ANY.0, high.s().1 - gap))),
                (large, high.meet(width, ANY, (low.s().0 + gap, ANY.1))),
            ],
            _ if value => [(a, x.meet(width, y.u(), y.s())), (b, y.meet(width, x.u(), x.s()))],
            _ => {
                let without = |x: Bounds, y: Bounds| match y {
                    (low, high) if low == high => (x.0 + i128::from(x.0 == low), x.1 - i128::from(x.1 == low)),
                    _ => x,
                };
                [(a, x.meet(width, without(x.u(), y.u()), without(x.s(), y.s()))), (b, y)]
            }
        };
        self.ranges.extend(narrowed.into_iter().filter(|&(term, _)| !terms.is_constant(term)));
    }

    pub(super) fn compare(&self, terms: &Terms, op: Compare, a: Term, b: Term) -> Option<bool> {
        let width = terms.width(a);
        let (x, y) = (self.range(terms, a)?, self.range(terms, b)?);
        let stays = |bounds, limits| fits(bounds, limits).then_some(false);
        match op {
            Compare::Eq | Compare::Same => {
                let apart = |x: Bounds, y: Bounds| x.1 < y.0 || y.1 < x.0;
                let equal = x.unsigned == y.unsigned && x.unsigned.0 == x.unsigned.1;
                (equal || apart(x.u(), y.u()) || apart(x.s(), y.s())).then_some(equal)
            }
            Compare::Ult => less(x.u(), y.u()),
            Compare::Slt => less(x.s(), y.s()),
            Compare::AddWrapsUnsigned => stays(corners(x.u(), y.u(), i128::saturating_add), unsigned_limits(width)),
            Compare::AddWrapsSigned => stays(corners(x.s(), y.s(), i128::saturating_add), signed_limits(width)),
            Compare::SubWrapsSigned => stays(corners(x.s(), y.s(), i128::saturating_sub), signed_limits(width)),
            Compare::MulWrapsUnsigned => stays(corners(x.u(), y.u(), i128::saturating_mul), unsigned_limits(width)),
            Compare::MulWrapsSigned => stays(corners(x.s(), y.s(), i128::saturating_mul), signed_limits(width)),
        }
    }

    /// Whether a distance is never strictly between two small numbers.
    pub fn are_apart(&self, terms: &Terms, distance: Term, below: i64, above: i64) -> bool {
        let Congruence { bits, remainder } = self.congruence(terms, distance);
        let step = 1i64 << bits.min(32);
        let first_above = below + 1 + (remainder as i64).wrapping_sub(below + 1).rem_euclid(step);
        first_above >= above
            || self.range(terms, distance).is_some_and(|range| range.signed.1 <= below || range.signed.0 >= above)
    }

    pub fn range(&self, terms: &Terms, term: Term) -> Option<Range> {
        (terms.width(term) <= 64).then(|| self.range_within(terms, term, DEPTH * CHAIN))
    }

    fn range_within(&self, terms: &Terms, term: Term, depth: u32) -> Range {
        let node = terms.node(term);
        let ([a, b, c], width) = (node.args, node.width);
        let of = |operand| self.range_within(terms, operand, depth.saturating_sub(CHAIN));
        let derived = match node.op {
            Op::Small => {
                let value = terms.as_u64(term).unwrap_or_default().into();
                return Range::unsigned(width, (value, value));
            }
            _ if depth == 0 => Range::full(width),
            Op::Binary(Binary::Add) if terms.op(a) == node.op || terms.op(b) == node.op => {
                let (rest, last) = if terms.op(a) == node.op { (a, b) } else { (b, a) };
                self.range_within(terms, rest, depth - 1).combine(of(last), width, i128::saturating_add)
            }
            Op::Binary(Binary::Add) => of(a).combine(of(b), width, i128::saturating_add),
            Op::Binary(Binary::Mul) => of(a).combine(of(b), width, i128::saturating_mul),
            Op::Binary(Binary::And) => Range::unsigned(width, (0, of(a).u().1.min(of(b).u().1))),
            Op::Binary(Binary::Or | Binary::Xor) => {
                let bits = 64 - (of(a).unsigned.1 | of(b).unsigned.1).leading_zeros();
                Range::unsigned(width, unsigned_limits(bits))
            }
            Op::Binary(Binary::LShr | Binary::URem) => Range::unsigned(width, (0, of(a).u().1)),
            Op::Binary(Binary::UDiv) if let (least @ 1.., _) = of(b).u() => {
                Range::unsigned(width, (0, of(a).u().1 / least))
            }
            Op::Binary(Binary::UMin) => Range::unsigned(width, corners(of(a).u(), of(b).u(), i128::min)),
            Op::Binary(Binary::UMax) => Range::unsigned(width, corners(of(a).u(), of(b).u(), i128::max)),
            Op::Binary(Binary::SMin) => {
                Range::new(width, unsigned_limits(width), corners(of(a).s(), of(b).s(), i128::min))
            }
            Op::Binary(Binary::SMax) => {
                Range::new(width, unsigned_limits(width), corners(of(a).s(), of(b).s(), i128::max))
            }
            Op::Neg => {
                let (low, high) = of(a).s();
                Range::new(width, unsigned_limits(width), (-high, -low))
            }
            Op::Freeze(Op::FIXED) => of(a),
            Op::Sext => Range::new(width, unsigned_limits(width), of(a).s()),
            Op::Concat => {
                let (high, (least, most), shift) = (of(a), of(b).u(), terms.width(b));
                let place = |bounds: Bounds| ((bounds.0 << shift) + least, (bounds.1 << shift) + most);
                Range::new(width, place(high.u()), place(high.s()))
            }
            Op::Extract(low) if terms.width(a) <= 64 => {
                let shifted = |bounds: Bounds| (bounds.0 >> low, bounds.1 >> low);
                let whole = of(a);
                Range::new(width, shifted(whole.u()), shifted(whole.s()))
            }
            Op::Ite => {
                let hull = |x: Bounds, y: Bounds| (x.0.min(y.0), x.1.max(y.1));
                let (b, c) = (of(b), of(c));
                Range::new(width, hull(b.u(), c.u()), hull(b.s(), c.s()))
            }
            _ => Range::full(width),
        };
        self.ranges.get(&term).map_or(derived, |known| derived.meet(width, known.u(), known.s()))
    }
}
