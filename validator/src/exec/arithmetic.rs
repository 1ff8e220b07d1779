//! Integer arithmetic, comparisons and casts, with the poison that their flags promise.

use super::{Lanes, Scalar};
use crate::claim::Rule;
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::{Binary, Compare, Op, Term, deeper};
use ldst_ir::{BinaryOp, Bits, CastOp, Flags, IntPredicate, Type, Value};

impl Path<'_, '_> {
    pub(super) fn binary(&mut self, op: BinaryOp, flags: Flags, lhs: &Value, rhs: &Value, ty: &Type) -> Step<Lanes> {
        let (lhs, rhs) = (self.operand(lhs)?, self.operand(rhs)?);
        let lane = |(a, b)| match op {
            BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv | BinaryOp::FRem => {
                Ok(self.float_binary(op, flags, [a, b], ty.scalar()))
            }
            _ => self.integer_binary(op, flags, a, b),
        };
        lhs.into_iter().zip(rhs).map(lane).collect()
    }

    pub(super) fn integer_binary(&mut self, op: BinaryOp, flags: Flags, a: Scalar, b: Scalar) -> Step<Scalar> {
        let (x, y) = (a.bits, b.bits);
        let operator = match op {
            BinaryOp::Add | BinaryOp::Sub => Binary::Add,
            BinaryOp::Mul => Binary::Mul,
            BinaryOp::UDiv => Binary::UDiv,
            BinaryOp::SDiv => Binary::SDiv,
            BinaryOp::URem => Binary::URem,
            BinaryOp::SRem => Binary::SRem,
            BinaryOp::Shl => Binary::Shl,
            BinaryOp::LShr => Binary::LShr,
            BinaryOp::AShr => Binary::AShr,
            BinaryOp::And => Binary::And,
            BinaryOp::Or => Binary::Or,
            _ => Binary::Xor,
        };
        let bits = if op == BinaryOp::Sub { self.terms.sub(x, y) } else { self.terms.binary(operator, x, y) };
        let mut poison = self.terms.or(a.poison, b.poison);
        match op {
            BinaryOp::UDiv | BinaryOp::URem => self.check_division(None, b)?,
            BinaryOp::SDiv | BinaryOp::SRem => self.check_division(Some(a), b)?,
            BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr => {
                let width = self.terms.width(x);
                let last = self.terms.int(width, (width - 1).into());
                let too_far = self.terms.ult(last, y);
                poison = self.terms.or(poison, too_far);
            }
            _ => {}
        }
        for flag in flags.iter() {
            let broken = self.breaks_flag(op, flag, [x, y, bits]);
            poison = self.terms.or(poison, broken);
        }
        // The difference of two addresses belongs to neither object.
        let origin = if a.origin == 0 || b.origin == 0 { a.origin | b.origin } else { 0 };
        Ok(Scalar { origin, ..Scalar::number(bits, poison) })
    }

    fn breaks_flag(&mut self, op: BinaryOp, flag: Flags, [x, y, result]: [Term; 3]) -> Term {
        let terms = &mut *self.terms;
        let (found, expected) = match (op, flag) {
            (BinaryOp::Add, Flags::NUW) => return terms.compare(Compare::AddWrapsUnsigned, x, y),
            (BinaryOp::Add, Flags::NSW) => return terms.compare(Compare::AddWrapsSigned, x, y),
            (BinaryOp::Sub, Flags::NUW) => return terms.ult(x, y),
            (BinaryOp::Sub, Flags::NSW) if terms.is_constant(y) && terms.neg(y) != y => {
                let opposite = terms.neg(y);
                return terms.compare(Compare::AddWrapsSigned, x, opposite);
            }
            (BinaryOp::Sub, Flags::NSW) => return terms.compare(Compare::SubWrapsSigned, x, y),
            (BinaryOp::Mul, Flags::NUW) => return terms.compare(Compare::MulWrapsUnsigned, x, y),
            (BinaryOp::Mul, Flags::NSW) => return terms.compare(Compare::MulWrapsSigned, x, y),
            (BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr, _) => return self.shifts_out(op, flag, x, y, result),
            (BinaryOp::UDiv, Flags::EXACT) => (terms.binary(Binary::URem, x, y), terms.int(terms.width(x), 0)),
            (BinaryOp::SDiv, Flags::EXACT) => (terms.binary(Binary::SRem, x, y), terms.int(terms.width(x), 0)),
            (BinaryOp::Or, Flags::DISJOINT) => (terms.and(x, y), terms.int(terms.width(x), 0)),
            _ => return Term::FALSE,
        };
        let kept = terms.eq(found, expected);
        terms.not(kept)
    }

    /// Whether a shift loses bits that its flag says it keeps.
    fn shifts_out(&mut self, op: BinaryOp, flag: Flags, x: Term, amount: Term, result: Term) -> Term {
        let width = self.terms.width(x);
        let kept = match (self.terms.as_u64(amount), op, flag) {
            (Some(amount), ..) if amount == 0 || amount >= width.into() => Term::TRUE,
            (Some(amount), BinaryOp::Shl, _) => self.fits_in(x, width - amount as u32, flag == Flags::NSW),
            (Some(amount), ..) => self.terms.aligned_bits(x, amount as u32),
            (None, ..) => {
                let back = match (op, flag) {
                    (BinaryOp::Shl, Flags::NUW) => Binary::LShr,
                    (BinaryOp::Shl, _) => Binary::AShr,
                    _ => Binary::Shl,
                };
                let restored = self.terms.binary(back, result, amount);
                self.terms.eq(restored, x)
            }
        };
        self.terms.not(kept)
    }

    /// Whether `value` can be truncated to fewer bits and extended again.
    pub(super) fn fits_in(&mut self, value: Term, bits: u32, signed: bool) -> Term {
        let width = self.terms.width(value);
        let kept = bits - u32::from(signed);
        let excess = self.terms.extract(value, kept, width - kept);
        if self.terms.is_zero(excess) {
            return Term::TRUE;
        }
        let limit = self.terms.constant(&Bits::new(width, 1).shl(kept));
        if !signed {
            return self.terms.ult(value, limit);
        }
        let least = self.terms.neg(limit);
        let (small, too_small) =
            (self.terms.compare(Compare::Slt, value, limit), self.terms.compare(Compare::Slt, value, least));
        let large = self.terms.not(too_small);
        self.terms.and(small, large)
    }

    /// The sign bit, in a form that the range of the whole value can settle.
    fn is_negative(&mut self, bits: Term) -> Term {
        let (sign, zero) = (self.terms.sign(bits), self.terms.int(self.terms.width(bits), 0));
        if self.terms.is_constant(sign) { sign } else { self.terms.compare(Compare::Slt, bits, zero) }
    }

    fn check_division(&mut self, signed_dividend: Option<Scalar>, divisor: Scalar) -> Step {
        self.forbid(divisor.poison, Rule::Poison("the divisor"))?;
        let zero = self.terms.is_null(divisor.bits);
        self.forbid(zero, Rule::Other("divides by zero"))?;
        let Some(dividend) = signed_dividend else { return Ok(()) };
        let width = self.terms.width(divisor.bits);
        let (least, minus_one) = (self.terms.constant(&Bits::sign_bit(width)), self.terms.signed(width, -1));
        let (is_least, negates) = (self.terms.eq(dividend.bits, least), self.terms.eq(divisor.bits, minus_one));
        let may_be_least = self.terms.or(is_least, dividend.poison);
        let overflows = self.terms.and(may_be_least, negates);
        self.forbid(overflows, Rule::Other("overflows a signed division"))
    }

    pub(super) fn icmp(&mut self, predicate: IntPredicate, flags: Flags, lhs: &Value, rhs: &Value) -> Step<Lanes> {
        let (lhs, rhs) = (self.operand(lhs)?, self.operand(rhs)?);
        let lane = |(a, b): (Scalar, Scalar)| {
            self.note_comparison(a, b)?;
            self.avoid_guess(a, b);
            let result = Scalar::number(self.compare(predicate, a.bits, b.bits), self.terms.or(a.poison, b.poison));
            if !flags.contains(Flags::SAMESIGN) {
                return Ok(result);
            }
            let (first, second) = (self.terms.sign(a.bits), self.terms.sign(b.bits));
            let differ = self.terms.binary(Binary::Xor, first, second);
            Ok(self.poison_if(result, differ))
        };
        lhs.into_iter().zip(rhs).map(lane).collect()
    }

    pub fn compare(&mut self, predicate: IntPredicate, a: Term, b: Term) -> Term {
        use IntPredicate::*;
        let (op, x, y) = match predicate {
            Eq | Ne => (Compare::Eq, a, b),
            Ult | Uge => (Compare::Ult, a, b),
            Ugt | Ule => (Compare::Ult, b, a),
            Slt | Sge => (Compare::Slt, a, b),
            Sgt | Sle => (Compare::Slt, b, a),
        };
        let result = self.terms.compare(op, x, y);
        if matches!(predicate, Ne | Uge | Ule | Sge | Sle) { self.terms.not(result) } else { result }
    }

    /// Whether to spell a `zext` as a `sext`, which it is unless it is poison. The target follows the source.
    fn extends_sign(&mut self, bits: Term, is_nonnegative: bool) -> bool {
        if !self.uses_rules() {
            return false;
        }
        if self.side == Side::Source {
            return *self.run.extensions.entry(bits).or_insert(is_nonnegative) && is_nonnegative;
        }
        let negative = self.is_negative(bits);
        self.source.extensions.get(&bits).copied().unwrap_or(is_nonnegative)
            && (is_nonnegative || self.truth(negative) == Some(false))
    }

    /// Extends or truncates. A constant addend moves outside if the sum is poison where it wraps, so that `a[i + 1]`
    /// is seen to follow `a[i]`.
    pub fn extend(&mut self, value: Scalar, width: u32, signed: bool) -> Term {
        const MOST_ADDENDS: u32 = 64;
        self.extend_within(value, width, signed, MOST_ADDENDS)
    }

    /// A value that goes up and comes down again is the sum of a constant and itself, so the addends need a limit.
    fn extend_within(&mut self, value: Scalar, width: u32, signed: bool, addends: u32) -> Term {
        if let Some(exact) = self.extended_counter(value.bits, width, signed) {
            return exact;
        }
        let plain =
            |path: &mut Self, bits| if signed { path.terms.sext(bits, width) } else { path.terms.resize(bits, width) };
        let has_addend = self.uses_rules()
            && addends > 0
            && width > self.terms.width(value.bits)
            && self.terms.op(value.bits) == Op::Binary(Binary::Add);
        let Some((rest, addend)) = has_addend.then(|| self.exact_sum(value, signed)).flatten() else {
            return plain(self, value.bits);
        };
        let (rest, addend) = (
            deeper(|| self.extend_within(Scalar { bits: rest, ..value }, width, signed, addends - 1)),
            plain(self, addend),
        );
        self.terms.add(rest, addend)
    }

    /// The operands of a sum with a constant that does not wrap, unless `value` is poison.
    fn exact_sum(&mut self, value: Scalar, signed: bool) -> Option<(Term, Term)> {
        const MOST_CAUSES: usize = 12;
        let wraps = Op::Compare(if signed { Compare::AddWrapsSigned } else { Compare::AddWrapsUnsigned });
        let mut causes = vec![value.poison];
        for index in 0..MOST_CAUSES {
            let Some(node) = causes.get(index).map(|&cause| self.terms.node(cause)) else { break };
            let [rest, addend, _] = node.args;
            if node.op == Op::Binary(Binary::Or) {
                causes.extend([rest, addend]);
            } else if node.op == wraps && self.terms.is_constant(addend) && self.terms.add(rest, addend) == value.bits {
                self.run.exact_sums.insert((value.bits, signed), causes[index]);
                return Some((rest, addend));
            }
        }
        // The target may have dropped a flag that the source, being defined, has shown to hold.
        let cause = *self.source.exact_sums.get(&(value.bits, signed)).filter(|_| self.side == Side::Target)?;
        let [rest, addend, _] = self.terms.node(cause).args;
        (self.truth(cause) == Some(false)).then_some((rest, addend))
    }

    pub(super) fn cast(&mut self, op: CastOp, flags: Flags, value: &Value, ty: &Type) -> Step<Lanes> {
        let (lanes, from) = (self.operand(value)?, self.type_of(value));
        if op == CastOp::BitCast {
            let width = self.width(ty);
            let result = self.bitcast(lanes.clone(), ty);
            for lane in lanes.iter().filter(|_| width < self.width(from)).copied().collect::<Lanes>() {
                if self.world.is_none() && self.is_entangled(lane.bits, width) {
                    self.run.joint_choices.push(lane.bits);
                    self.run.joint_lanes.push((lane.bits, result.clone()));
                }
            }
            return Ok(result);
        }
        let (width, space) = (self.width(ty), ty.address_space().unwrap_or(0));
        let lane = |lane: Scalar| {
            let result = match op {
                CastOp::Trunc => Scalar { bits: self.terms.resize(lane.bits, width), ..lane },
                CastOp::ZExt | CastOp::SExt => {
                    let signed = op == CastOp::SExt || self.extends_sign(lane.bits, flags.contains(Flags::NNEG));
                    Scalar { bits: self.extend(lane, width, signed), ..lane }
                }
                CastOp::PtrToInt | CastOp::PtrToAddr => self.cast_pointer(lane, width, op == CastOp::PtrToInt)?,
                CastOp::IntToPtr => self.integer_to_pointer(lane, space)?,
                CastOp::AddrSpaceCast => self.change_space(lane, from.address_space().unwrap_or(0), space),
                _ => self.float_cast(op, flags, lane, [from.scalar(), ty.scalar()]),
            };
            Ok(flags.iter().fold(result, |result, flag| {
                let broken = match flag {
                    Flags::NNEG => self.is_negative(lane.bits),
                    Flags::NUW | Flags::NSW => {
                        let fits = self.fits_in(lane.bits, width, flag == Flags::NSW);
                        self.terms.not(fits)
                    }
                    _ => Term::FALSE,
                };
                self.poison_if(result, broken)
            }))
        };
        lanes.into_iter().map(lane).collect()
    }
}
