//! Operations on the lanes of a vector register, and on scalars, which are vectors of one lane.
//!
//! Lane 0 is the lowest. The caller sees to it that the operands are as wide as each other, and that the width of a
//! lane divides theirs.

use super::Machine;
use super::arithmetic::float_type;
use crate::exec::Scalar;
use crate::path::Step;
use crate::term::{Binary, Op, Term};
use itertools::Itertools;
use ldst_ir::{BinaryOp, Bits, CastOp, FloatPredicate, IntPredicate, Type};

/// What an instruction makes of two lanes.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Plain(Binary),
    Sub,
    /// With the second operand inverted.
    Inverted(Binary),
    /// The high half of the product.
    High {
        signed: bool,
    },
    /// Unsigned, and rounded up.
    Average,
    /// LLVM's intrinsic of this name.
    Intrinsic(&'static str),
    /// All ones where the comparison holds.
    Mask(IntPredicate),
    Float(BinaryOp),
    FloatMask(FloatPredicate),
    /// The first where the comparison holds, and otherwise the second.
    FloatPick(FloatPredicate),
}

impl Machine<'_, '_, '_> {
    pub fn combine(&mut self, op: Lane, a: Term, b: Term) -> Step<Term> {
        let width = self.width(a);
        Ok(match op {
            Lane::Plain(op @ (Binary::And | Binary::Or | Binary::Xor)) => self.bitwise(op, a, b),
            Lane::Plain(op) => self.binary(op, a, b),
            Lane::Sub => self.sub(a, b),
            Lane::Inverted(op) => {
                let inverted = self.invert(b);
                self.bitwise(op, a, inverted)
            }
            Lane::High { signed } => {
                let product = self.wide_product(a, b, signed);
                self.extract(product, width, width)
            }
            Lane::Average => {
                let [a, b] = [a, b].map(|lane| self.resize(lane, 2 * width));
                let sum = self.add(a, b);
                let rounded = self.offset(sum, 1);
                self.extract(rounded, 1, width)
            }
            Lane::Intrinsic(name) => self.path.intrinsic_bits(name, &[a, b])?,
            Lane::Mask(predicate) => {
                let holds = self.path.compare(predicate, a, b);
                self.sext(holds, width)
            }
            Lane::Float(op) => self.float_arithmetic(op, a, b),
            Lane::FloatMask(predicate) => {
                let holds = self.float_comparison(predicate, a, b);
                self.sext(holds, width)
            }
            Lane::FloatPick(predicate) => {
                let holds = self.float_comparison(predicate, a, b);
                self.ite(holds, a, b)
            }
        })
    }

    pub fn lanewise(&mut self, op: Lane, width: u32, a: Term, b: Term) -> Step<Term> {
        let pairs = self.lanes(a, width).into_iter().zip(self.lanes(b, width));
        let lanes: Vec<Term> = pairs.map(|(a, b)| self.combine(op, a, b)).try_collect()?;
        Ok(self.join(lanes))
    }

    /// The lanes may change their width.
    pub fn map_lanes(&mut self, value: Term, width: u32, mut change: impl FnMut(&mut Self, Term) -> Term) -> Term {
        let lanes = self.lanes(value, width).into_iter().map(|lane| change(self, lane)).collect_vec();
        self.join(lanes)
    }

    /// Applies one of LLVM's intrinsics of one operand to each lane.
    pub fn intrinsic_lanes(&mut self, name: &str, value: Term, width: u32) -> Step<Term> {
        let lanes = self.lanes(value, width).into_iter().map(|lane| self.path.intrinsic_bits(name, &[lane]));
        let lanes: Vec<Term> = lanes.try_collect()?;
        Ok(self.join(lanes))
    }

    /// Extends or truncates each lane.
    pub fn extend_lanes(&mut self, value: Term, [from, to]: [u32; 2], signed: bool) -> Term {
        self.map_lanes(value, from, |m, lane| m.extend(lane, to, signed))
    }

    /// An amount of the lane's width or more shifts all of it out.
    pub fn shift_lanes(&mut self, op: Binary, value: Term, width: u32, amount: u32) -> Term {
        let by = self.int(width, amount.min(width - 1).into());
        let is_gone = amount >= width && op != Binary::AShr;
        self.map_lanes(value, width, |m, lane| if is_gone { m.int(width, 0) } else { m.binary(op, lane, by) })
    }

    pub fn splat(&mut self, lane: Term, width: u32) -> Term {
        let count = width / self.width(lane);
        self.join((0..count).map(|_| lane))
    }

    /// The lanes with these indices, of which there is at least one. An index past the last lane gives zero.
    pub fn shuffle(&mut self, value: Term, width: u32, indices: impl IntoIterator<Item = u32>) -> Term {
        let count = self.width(value) / width;
        let lane = |index| if index < count { self.extract(value, index * width, width) } else { self.int(width, 0) };
        let lanes = indices.into_iter().map(lane).collect_vec();
        self.join(lanes)
    }

    /// A lane of each in turn, from their low halves or their high ones.
    pub fn interleave(&mut self, a: Term, b: Term, width: u32, is_high: bool) -> Term {
        let (count, both) = (self.width(a) / width, self.concat(b, a));
        let first = if is_high { count / 2 } else { 0 };
        self.shuffle(both, width, (0..count).map(|index| first + index / 2 + index % 2 * count))
    }

    /// Combines the lanes, of which there is at least one. A sum of bits that cannot meet only gathers them.
    pub fn reduce(&mut self, op: Binary, lanes: &[Term]) -> Term {
        lanes[1..].iter().fold(lanes[0], |all, &lane| {
            let are_disjoint = op == Binary::Add && self.possible_ones(all).and(&self.possible_ones(lane)).is_zero();
            self.binary(if are_disjoint { Binary::Or } else { op }, all, lane)
        })
    }

    fn possible_ones(&mut self, value: Term) -> Bits {
        let pieces = self.pieces(value).into_iter();
        let pieces =
            pieces.map(|piece| if self.is_constant(piece) { piece } else { self.like(piece, -1) }).collect_vec();
        let ones = self.join(pieces);
        self.as_bits(ones).expect("constants fold")
    }

    /// The condition, if a piece is all ones where that holds and zero elsewhere.
    fn as_mask(&self, piece: Term) -> Option<Term> {
        let node = self.node(piece);
        (node.op == Op::Sext && self.width(node.args[0]) == 1).then_some(node.args[0])
    }

    /// Applies `change` to the stretches of some values within which none of the first `cutting` has a joint.
    fn by_stretches<const N: usize>(
        &mut self,
        values: [Term; N],
        cutting: usize,
        mut change: impl FnMut(&mut Self, [Term; N]) -> Term,
    ) -> Term {
        let mut ends = Vec::new();
        for &value in &values[..cutting] {
            ends.extend(self.pieces(value).into_iter().scan(0, |end, piece| {
                *end += self.width(piece);
                Some(*end)
            }));
        }
        let stretch = |(low, end): (u32, u32)| {
            let parts = values.map(|value| self.extract(value, low, end - low));
            change(self, parts)
        };
        let pieces = [0].into_iter().chain(ends).sorted().dedup().tuple_windows().map(stretch).collect_vec();
        self.join(pieces)
    }

    pub fn invert(&mut self, value: Term) -> Term {
        self.by_stretches([value], 1, |m, [piece]| match m.as_mask(piece) {
            Some(condition) => {
                let (unless, width) = (m.not(condition), m.width(piece));
                m.sext(unless, width)
            }
            None => m.not(piece),
        })
    }

    /// Masks become the choices that they stand for.
    fn bitwise(&mut self, op: Binary, a: Term, b: Term) -> Term {
        self.by_stretches([a, b], 2, |m, [a, b]| {
            let (a, b) = if m.as_mask(b).is_some() { (b, a) } else { (a, b) };
            let (first, second) = (m.node(a), m.node(b));
            match (op, m.as_mask(a)) {
                (Binary::Xor, Some(_)) if m.like(b, -1) == b => m.invert(a),
                (_, Some(left)) if let Some(right) = m.as_mask(b) => {
                    let both = m.binary(op, left, right);
                    m.sext(both, first.width)
                }
                (Binary::And, Some(condition)) if !m.is_constant(b) => {
                    let zero = m.like(b, 0);
                    m.ite(condition, b, zero)
                }
                _ if (first.op, second.op, first.args[0]) == (Op::Ite, Op::Ite, second.args[0]) => {
                    let [then, otherwise] = [1, 2].map(|arm| m.binary(op, first.args[arm], second.args[arm]));
                    m.ite(first.args[0], then, otherwise)
                }
                _ => m.binary(op, a, b),
            }
        })
    }

    /// The bits of `a` where the mask has ones, and elsewhere those of `b`.
    pub fn blend(&mut self, mask: Term, a: Term, b: Term) -> Term {
        self.by_stretches([mask, a, b], 1, |m, [mask, a, b]| match m.as_mask(mask) {
            Some(condition) => m.ite(condition, a, b),
            None => {
                let inverted = m.not(mask);
                let (a, b) = (m.and(mask, a), m.and(inverted, b));
                m.or(a, b)
            }
        })
    }

    /// A division whose quotient is `by_zero` if the divisor is zero.
    pub fn divide(&mut self, op: Binary, a: Term, b: Term, by_zero: i64) -> Term {
        let (is_zero, by_zero, quotient) = (self.is_null(b), self.like(a, by_zero), self.binary(op, a, b));
        let is_zero = self.under_facts(is_zero);
        self.ite(is_zero, by_zero, quotient)
    }

    /// Flips the sign of each float, or clears it.
    pub fn change_signs(&mut self, value: Term, width: u32, flips: bool) -> Term {
        let sign = Bits::sign_bit(width);
        let (op, mask) = if flips { (Binary::Xor, sign) } else { (Binary::And, sign.not()) };
        let mask = self.constant(&mask);
        self.map_lanes(value, width, |m, lane| m.binary(op, lane, mask))
    }

    /// A conversion from or to a float, with a result of `width` bits.
    pub fn convert(&mut self, op: CastOp, value: Term, width: u32) -> Term {
        let ty = |width, is_integer| if is_integer { Type::Int(width) } else { float_type(width) };
        let from = ty(self.width(value), matches!(op, CastOp::SiToFp | CastOp::UiToFp));
        let to = ty(width, matches!(op, CastOp::FpToSi | CastOp::FpToUi));
        self.path.float_cast(op, ldst_ir::Flags::empty(), Scalar::plain(value), [&from, &to]).bits
    }
}
