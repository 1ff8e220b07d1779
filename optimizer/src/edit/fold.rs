//! Evaluates operations on constants. Where a flag would make the result poison, the wrapped result serves.

use super::{Builder, lanes_of, read_constant, vector_of};
use ldst_ir::{BinaryOp, Bits, CastOp, ConstantKind, IntPredicate, Op, Type, Value};

impl Builder<'_, '_> {
    pub fn fold(&self, ty: &Type, op: &Op) -> Option<Value> {
        let position = |index: &Value| usize::try_from(index.as_bits()?.to_u64()?).ok();
        match op {
            Op::Binary { lhs, rhs, .. } | Op::ICmp { lhs, rhs, .. } if is_poison(lhs) || is_poison(rhs) => {
                Some(Value::poison(ty.clone()))
            }
            Op::Binary { op, lhs, rhs, .. } => binary(*op, lhs.as_bits()?, rhs.as_bits()?).map(Value::from),
            Op::ICmp { predicate, lhs, rhs, .. } => {
                Some(Bits::new(1, compare(*predicate, lhs.as_bits()?, rhs.as_bits()?).into()).into())
            }
            Op::Cast { op, value: Value::Const(constant), .. } => match (op, ty, &constant.kind) {
                (_, _, ConstantKind::Poison) => Some(Value::poison(ty.clone())),
                (CastOp::Trunc | CastOp::ZExt, Type::Int(width), ConstantKind::Bits(bits)) => {
                    Some(bits.resize(*width).into())
                }
                (CastOp::SExt, Type::Int(width), ConstantKind::Bits(bits)) => Some(bits.sext(*width).into()),
                (CastOp::BitCast, ..) => {
                    self.cx.shape(&constant.ty).and_then(|_| read_constant(self.cx, constant, 0, ty))
                }
                _ => None,
            },
            Op::ExtractElement { vector, index } => lanes_of(vector)?.get(position(index)?).cloned().map(Value::Const),
            Op::InsertElement { vector, element: Value::Const(element), index } => {
                let mut lanes = lanes_of(vector)?;
                *lanes.get_mut(position(index)?)? = element.clone();
                Some(vector_of(lanes))
            }
            Op::ShuffleVector { first, second, mask } => {
                let lanes = [lanes_of(first)?, lanes_of(second)?].concat();
                let poison = lanes_of(&Value::poison(ty.clone()))?;
                let pick = |(index, poison): (&Option<u32>, _)| index.map_or(poison, |i| lanes[i as usize].clone());
                Some(vector_of(mask.iter().zip(poison).map(pick).collect()))
            }
            _ => None,
        }
    }
}

fn is_poison(value: &Value) -> bool {
    value.as_constant().is_some_and(|constant| constant.kind == ConstantKind::Poison)
}

fn binary(op: BinaryOp, a: &Bits, b: &Bits) -> Option<Bits> {
    let shift = || b.to_u64().filter(|&amount| amount < a.width().into()).map(|amount| amount as u32);
    Some(match op {
        BinaryOp::Add => a.add(b),
        BinaryOp::Sub => a.sub(b),
        BinaryOp::Mul => a.mul(b),
        BinaryOp::And => a.and(b),
        BinaryOp::Or => a.or(b),
        BinaryOp::Xor => a.xor(b),
        BinaryOp::Shl => a.shl(shift()?),
        BinaryOp::LShr => a.lshr(shift()?),
        BinaryOp::AShr => a.ashr(shift()?),
        BinaryOp::UDiv if !b.is_zero() => a.udiv(b),
        BinaryOp::URem if !b.is_zero() => a.urem(b),
        BinaryOp::SDiv if !b.is_zero() => a.sdiv(b),
        BinaryOp::SRem if !b.is_zero() => a.srem(b),
        _ => return None,
    })
}

fn compare(predicate: IntPredicate, a: &Bits, b: &Bits) -> bool {
    let (unsigned, signed) = (a.cmp_unsigned(b), a.cmp_signed(b));
    match predicate {
        IntPredicate::Eq => unsigned.is_eq(),
        IntPredicate::Ne => unsigned.is_ne(),
        IntPredicate::Ugt => unsigned.is_gt(),
        IntPredicate::Uge => unsigned.is_ge(),
        IntPredicate::Ult => unsigned.is_lt(),
        IntPredicate::Ule => unsigned.is_le(),
        IntPredicate::Sgt => signed.is_gt(),
        IntPredicate::Sge => signed.is_ge(),
        IntPredicate::Slt => signed.is_lt(),
        IntPredicate::Sle => signed.is_le(),
    }
}
