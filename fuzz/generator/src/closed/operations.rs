//! Arithmetic on edge operands, each adjusted just enough to be defined.

use super::Closed;
use crate::emitter::{Emitter, width_of, with_lane};
use ldst_ir::{BinaryOp, Bits, CastOp, Flags, IntPredicate, Op, StructType, Type, Value};

/// What an intrinsic takes.
#[derive(Clone, Copy)]
enum Operands {
    Values(usize),
    /// A value, and `false` for "the edge case is poison".
    ValueAndFlag,
}

const INTRINSICS: &[(&str, Operands)] = &[
    ("abs", Operands::ValueAndFlag),
    ("ctlz", Operands::ValueAndFlag),
    ("cttz", Operands::ValueAndFlag),
    ("ctpop", Operands::Values(1)),
    ("bitreverse", Operands::Values(1)),
    ("bswap", Operands::Values(1)),
    ("smax", Operands::Values(2)),
    ("smin", Operands::Values(2)),
    ("umax", Operands::Values(2)),
    ("umin", Operands::Values(2)),
    ("sadd.sat", Operands::Values(2)),
    ("uadd.sat", Operands::Values(2)),
    ("ssub.sat", Operands::Values(2)),
    ("usub.sat", Operands::Values(2)),
    ("fshl", Operands::Values(3)),
    ("fshr", Operands::Values(3)),
];

const REDUCTIONS: &[&str] = &["add", "mul", "and", "or", "xor", "smax", "smin", "umax", "umin"];

pub fn binary(c: &mut Closed) {
    use BinaryOp::*;
    let op = c.dice.pick(&[Add, Sub, Mul, And, Or, Xor, Shl, LShr, AShr, UDiv, URem, SDiv, SRem]);
    let (mut ty, divides) = (c.any_type(), matches!(op, UDiv | URem | SDiv | SRem));
    if divides && width_of(&ty) > 64 {
        // A wider division is a call into the compiler's run-time library.
        ty = Type::Int(64);
    }
    let (lhs, mut rhs) = (c.operand(&ty), c.operand(&ty));
    if matches!(op, Shl | LShr | AShr) {
        let width = Emitter::splat(&ty, |width| Bits::new(width, width.into()));
        let is_small = c.emit.compare(IntPredicate::Ult, rhs.clone(), width);
        rhs = c.emit.select(is_small, rhs, Emitter::splat(&ty, |width| Bits::new(width, (width - 1).into())));
    } else if divides {
        rhs = divisor(c, &ty, &lhs, rhs);
    }
    let result = c.emit.binary(op, lhs, rhs);
    c.record(result);
}

/// One instead of zero, and instead of the minus one that would overflow.
fn divisor(c: &mut Closed, ty: &Type, dividend: &Value, divisor: Value) -> Value {
    let mut equals = |value: &Value, bits: fn(u32) -> Bits| {
        c.emit.compare(IntPredicate::Eq, value.clone(), Emitter::splat(ty, bits))
    };
    let (is_zero, is_minus_one, is_least) =
        (equals(&divisor, Bits::zero), equals(&divisor, Bits::ones), equals(dividend, Bits::sign_bit));
    let overflows = c.emit.binary(BinaryOp::And, is_minus_one, is_least);
    let is_undefined = c.emit.binary(BinaryOp::Or, is_zero, overflows);
    c.emit.select(is_undefined, Emitter::splat(ty, |width| Bits::new(width, 1)), divisor)
}

/// An operation with flags that hold, since its operands have been extended to twice their width.
pub fn exact_binary(c: &mut Closed) {
    let width = c.dice.pick(&[8, 16, 32, 7]);
    let (extension, flags, ops) = c.dice.pick(&[
        (CastOp::SExt, Flags::NSW, [BinaryOp::Sub, BinaryOp::Mul]),
        (CastOp::ZExt, Flags::NUW, [BinaryOp::Add, BinaryOp::Mul]),
    ]);
    let [lhs, rhs] = [(); 2].map(|()| {
        let narrow = c.operand(&Type::Int(width));
        c.emit.cast(extension, narrow, Type::Int(2 * width))
    });
    let result = c.emit.flagged(c.dice.pick(&ops), flags, lhs, rhs);
    c.record(result);
}

pub fn cast(c: &mut Closed) {
    let from = c.any_type();
    let (value, bits) = (c.operand(&from), width_of(&from) * from.lanes());
    let result = match c.dice.below(5) {
        0 if bits.is_multiple_of(16) => c.emit.cast(CastOp::BitCast, value, Type::vector(bits / 8, Type::Int(8))),
        1 => c.emit.push(from, Op::Freeze(value)),
        _ => {
            let to = if from.lanes() == 1 { c.scalar_type() } else { c.vector_type() };
            c.emit.resize(c.dice.pick(&[CastOp::ZExt, CastOp::SExt]), value, with_lane(&from, to.scalar().clone()))
        }
    };
    c.record(result);
}

pub fn comparison(c: &mut Closed, ty: &Type) -> Value {
    use IntPredicate::*;
    let (lhs, rhs) = (c.operand(ty), c.operand(ty));
    c.emit.compare(c.dice.pick(&[Ult, Slt, Eq, Ne, Ugt, Uge, Ule, Sgt, Sge, Sle]), lhs, rhs)
}

pub fn compare(c: &mut Closed) {
    let ty = c.any_type();
    let (condition, then, otherwise) = (comparison(c, &ty), c.operand(&ty), c.operand(&ty));
    c.fold(condition.clone());
    let result = c.emit.select(condition, then, otherwise);
    c.record(result);
}

pub fn intrinsic(c: &mut Closed) {
    let ((family, operands), mut ty) = (c.dice.pick(INTRINSICS), c.any_type());
    if family == "bswap" && !width_of(&ty).is_multiple_of(16) {
        ty = Type::Int(48);
    }
    let arguments = match operands {
        Operands::Values(count) => (0..count).map(|_| c.operand(&ty)).collect(),
        Operands::ValueAndFlag => vec![c.operand(&ty), Value::int(1, 0)],
    };
    let result = c.emit.intrinsic(family, std::slice::from_ref(&ty), ty.clone(), arguments);
    c.record(result);
}

pub fn overflow(c: &mut Closed) {
    let family = format!("{}.with.overflow", c.dice.pick(&["sadd", "uadd", "ssub", "usub", "smul", "umul"]));
    let ty = Type::Int(c.dice.pick(&[32, 8, 16, 64, 7]));
    let (fields, arguments) = (vec![ty.clone(), Type::BOOL], vec![c.operand(&ty), c.operand(&ty)]);
    let pair = Type::Struct(StructType { name: None, fields: fields.clone(), packed: false }.into());
    let result = c.emit.intrinsic(&family, &[ty], pair, arguments);
    for (field, index) in fields.into_iter().zip(0..) {
        let value = c.emit.push(field, Op::ExtractValue { aggregate: result.clone(), path: vec![index] });
        c.record(value);
    }
}

pub fn lanes(c: &mut Closed) {
    let ty = c.vector_type();
    let (vector, lane, count) = (c.operand(&ty), ty.scalar().clone(), ty.lanes());
    let number = c.operand(&Type::Int(32));
    let index = c.emit.with_constant(BinaryOp::URem, number, count.into());
    let result = match c.dice.below(4) {
        0 => c.emit.extract(vector, index),
        1 => {
            let element = c.operand(&lane);
            c.emit.push(ty, Op::InsertElement { vector, element, index })
        }
        2 => {
            let mask: Vec<_> = (0..c.dice.pick(&[4, 2, 3])).map(|_| Some(c.dice.below(2 * count))).collect();
            let second = c.operand(&ty);
            c.emit.push(Type::vector(mask.len() as u32, lane), Op::ShuffleVector { first: vector, second, mask })
        }
        _ => c.emit.intrinsic(&format!("vector.reduce.{}", c.dice.pick(REDUCTIONS)), &[ty], lane, vec![vector]),
    };
    c.record(result);
}
