//! Floating point. What only looks at bits is exact: signs, classes and comparisons. Arithmetic is uninterpreted.

use super::{Lanes, Scalar};
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::{Binary, Compare, Input, Op, Term};
use ldst_ir::{BinaryOp, Bits, CastOp, Flags, FloatKind, FloatPredicate, Type, Value};

/// The flags that let an operation give another result. `nnan` and `ninf` only make poison.
const LOOSENING: Flags = Flags::REASSOC.union(Flags::NSZ).union(Flags::ARCP).union(Flags::CONTRACT).union(Flags::AFN);

/// The masks of `llvm.is.fpclass`, by their names in `nofpclass`.
pub const CLASSES: &[(&str, u32)] = &[
    ("snan", 0x1),
    ("qnan", 0x2),
    ("nan", NAN),
    ("ninf", 0x4),
    ("pinf", 0x200),
    ("inf", INFINITE),
    ("nnorm", 0x8),
    ("pnorm", 0x100),
    ("norm", 0x108),
    ("nsub", 0x10),
    ("psub", 0x80),
    ("sub", 0x90),
    ("nzero", 0x20),
    ("pzero", 0x40),
    ("zero", 0x60),
    ("all", 0x3ff),
];
const NAN: u32 = 0x3;
const INFINITE: u32 = 0x204;

/// The bits of the fraction, in the formats that IEEE 754 lays out.
fn fraction_bits(ty: &Type) -> Option<u32> {
    match ty.scalar() {
        Type::Float(FloatKind::Half) => Some(10),
        Type::Float(FloatKind::Bfloat) => Some(7),
        Type::Float(FloatKind::Float) => Some(23),
        Type::Float(FloatKind::Double) => Some(52),
        Type::Float(FloatKind::Fp128) => Some(112),
        _ => None,
    }
}

impl Path<'_, '_> {
    /// An uninterpreted function of some bits.
    pub fn operation(&mut self, description: String, width: u32, operands: &[Term]) -> Term {
        let (number, operands) = (self.function_number(description), self.pack(operands));
        self.terms.make(Op::Apply(Input::Operation.at(number)), width, &[operands])
    }

    /// Several terms as one operand.
    pub fn pack(&mut self, operands: &[Term]) -> Term {
        self.terms.join(operands.iter().copied().chain([Term::TRUE]))
    }

    /// An operation that is poison if an operand is. Where the source allows it more freedom than the target, the
    /// source can do as the target does, so the target takes the source's flags.
    pub fn float_operation(&mut self, name: String, flags: Flags, operands: &[Scalar], ty: &Type) -> Scalar {
        let bits: Vec<Term> = operands.iter().map(|operand| operand.bits).collect();
        let (key, mut loosening) = ((name, self.pack(&bits)), flags & LOOSENING);
        if self.side == Side::Source {
            loosening =
                *self.run.float_flags.entry(key.clone()).and_modify(|known| *known &= loosening).or_insert(loosening);
        } else if let Some(&known) = self.source.float_flags.get(&key).filter(|known| known.contains(loosening)) {
            loosening = known;
        }
        let result = self.operation(format!("{} {:x}", key.0, loosening.bits()), self.width(ty), &bits);
        let poison = self.terms.any(operands.iter().map(|operand| operand.poison));
        self.with_class_flags(Scalar::number(result, poison), ty, flags)
    }

    pub fn float_binary(&mut self, op: BinaryOp, flags: Flags, operands: [Scalar; 2], ty: &Type) -> Scalar {
        let mut operands = operands.map(|operand| self.with_class_flags(operand, ty, flags));
        if matches!(op, BinaryOp::FAdd | BinaryOp::FMul) {
            self.order_operands(&mut operands);
        }
        self.float_operation(format!("{op} {ty}"), flags, &operands, ty)
    }

    /// Puts the operands of a commutative operation in one order.
    pub fn order_operands(&mut self, operands: &mut [Scalar]) {
        operands[..2].sort_by_key(|operand| operand.bits);
    }

    pub fn float_cast(&mut self, op: CastOp, flags: Flags, value: Scalar, [from, to]: [&Type; 2]) -> Scalar {
        let value = self.with_class_flags(value, from, flags);
        let result = self.float_operation(format!("{op} {from} {to}"), flags, &[value], to);
        if !matches!(op, CastOp::FpToSi | CastOp::FpToUi) {
            return result;
        }
        let overflows = self.operation(format!("{op} {from} {to} overflows"), 1, &[value.bits]);
        self.poison_if(result, overflows)
    }

    pub(super) fn fneg(&mut self, flags: Flags, value: &Value, ty: &Type) -> Step<Lanes> {
        let lanes = self.operand(value)?.into_iter().map(|lane| self.change_sign(lane, ty, Binary::Xor)).collect();
        Ok(self.with_float_flags(lanes, ty, flags))
    }

    /// Flips the sign, or with `And` clears it.
    pub(super) fn change_sign(&mut self, value: Scalar, ty: &Type, how: Binary) -> Scalar {
        if *ty.scalar() == Type::Float(FloatKind::PpcFp128) {
            return self.float_operation(format!("sign {how:?}"), Flags::empty(), &[value], ty.scalar());
        }
        let sign = Bits::sign_bit(self.width(ty));
        let mask = self.terms.constant(&if how == Binary::And { sign.not() } else { sign });
        Scalar::number(self.terms.binary(how, value.bits, mask), value.poison)
    }

    /// Applies the flags of an operation that only passes a value on.
    pub(super) fn with_float_flags(&mut self, mut lanes: Lanes, ty: &Type, flags: Flags) -> Lanes {
        if flags.is_empty() {
            return lanes;
        }
        for (lane, ty) in lanes.iter_mut().zip(super::scalar_types(ty)) {
            *lane = self.with_class_flags(*lane, ty, flags);
            if flags.contains(Flags::NSZ) {
                let (is_zero, width) = (self.is_in_class(lane.bits, ty, 0x60), self.width(ty));
                let (sign, zeros) =
                    (self.operation(format!("sign of zero {ty}"), 1, &[lane.bits]), self.terms.int(width - 1, 0));
                let zero = self.terms.concat(sign, zeros);
                lane.bits = self.terms.ite(is_zero, zero, lane.bits);
            }
        }
        lanes
    }

    fn with_class_flags(&mut self, value: Scalar, ty: &Type, flags: Flags) -> Scalar {
        let classes = [(Flags::NNAN, NAN), (Flags::NINF, INFINITE)].into_iter();
        let applicable = classes.filter(|(flag, _)| flags.contains(*flag) && matches!(ty.scalar(), Type::Float(_)));
        applicable.fold(value, |value, (_, class)| {
            let forbidden = self.is_in_class(value.bits, ty, class);
            self.poison_if(value, forbidden)
        })
    }

    pub(super) fn is_in_class(&mut self, bits: Term, ty: &Type, classes: u32) -> Term {
        let Some(fraction) = fraction_bits(ty) else {
            return self.operation(format!("class {classes} {}", ty.scalar()), 1, &[bits]);
        };
        let width = self.terms.width(bits) - 1;
        let (negative, magnitude) = (self.terms.sign(bits), self.terms.extract(bits, 0, width));
        let (one, infinity) = (Bits::new(width, 1), Bits::ones(width).shl(fraction));
        // The first magnitude of each class after zero: subnormal, normal, infinite, signalling and quiet NaN.
        let starts = [
            one.clone(),
            one.shl(fraction),
            infinity.clone(),
            infinity.add(&one),
            infinity.add(&one.shl(fraction - 1)),
        ];
        let masks = [(0x20, 0x40), (0x10, 0x80), (0x8, 0x100), (0x4, 0x200), (0x1, 0x1), (0x2, 0x2)];
        let by_sign = masks.map(|(minus, plus)| {
            self.terms.ite(negative, Term::of(classes & minus != 0), Term::of(classes & plus != 0))
        });
        starts.iter().zip(by_sign).rev().fold(by_sign[5], |larger, (start, here)| {
            let start = self.terms.constant(start);
            let below = self.terms.ult(magnitude, start);
            self.terms.ite(below, here, larger)
        })
    }

    pub(super) fn fcmp(&mut self, predicate: FloatPredicate, flags: Flags, lhs: &Value, rhs: &Value) -> Step<Lanes> {
        let (ty, lhs, rhs) = (self.type_of(lhs).scalar(), self.operand(lhs)?, self.operand(rhs)?);
        let lane = |(a, b)| {
            let (a, b) = (self.with_class_flags(a, ty, flags), self.with_class_flags(b, ty, flags));
            Scalar::number(self.compare_floats(predicate, a.bits, b.bits, ty), self.terms.or(a.poison, b.poison))
        };
        Ok(lhs.into_iter().zip(rhs).map(lane).collect())
    }

    pub fn compare_floats(&mut self, predicate: FloatPredicate, a: Term, b: Term, ty: &Type) -> Term {
        use FloatPredicate::*;
        if fraction_bits(ty).is_none() {
            return self.operation(format!("fcmp {predicate} {ty}"), 1, &[a, b]);
        }
        // As a signed magnitude, in which both zeros are one number.
        let [(x, x_is_nan), (y, y_is_nan)] = [a, b].map(|bits| {
            let magnitude = self.change_sign(Scalar::plain(bits), ty, Binary::And).bits;
            let (negative, negated) = (self.terms.sign(bits), self.terms.neg(magnitude));
            (self.terms.ite(negative, negated, magnitude), self.is_in_class(bits, ty, NAN))
        });
        let unordered = self.terms.or(x_is_nan, y_is_nan);
        let relation = match predicate {
            False | Uno | True | Ord => Term::FALSE,
            Oeq | Ueq | One | Une => self.terms.eq(x, y),
            Olt | Ult | Oge | Uge => self.terms.compare(Compare::Slt, x, y),
            Ogt | Ugt | Ole | Ule => self.terms.compare(Compare::Slt, y, x),
        };
        // Each predicate is an ordered or an unordered one of those relations, or the negation of one.
        let negated = matches!(predicate, True | Ord | One | Une | Oge | Uge | Ole | Ule);
        let if_unordered = matches!(predicate, True | Uno | Ueq | Ugt | Uge | Ult | Ule | Une);
        let plain = self.terms.ite(unordered, Term::of(if_unordered != negated), relation);
        if negated { self.terms.not(plain) } else { plain }
    }
}
