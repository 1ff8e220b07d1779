//! Identities that give an operation's result more directly. None makes a value less defined, and none adds more
//! than one instruction.

use super::Builder;
use ldst_ir::{BinaryOp, Bits, CastOp, ConstantKind, Op, Type, Value};

impl Builder<'_, '_> {
    pub fn simplify(&mut self, ty: &Type, op: &Op) -> Option<Value> {
        match op {
            Op::Binary { op, lhs, rhs, .. } => simplify_binary(*op, lhs, rhs, ty),
            Op::Cast { op, value, .. } => self.simplify_cast(*op, value, ty),
            Op::Select { then, otherwise, .. } if then == otherwise => Some(then.clone()),
            Op::Select { condition, then, otherwise, .. } => {
                Some(if condition.as_bits()?.is_zero() { otherwise } else { then }.clone())
            }
            Op::Gep { base, indices, .. } => {
                let is_zero = indices.iter().all(|index| index.as_bits().is_some_and(Bits::is_zero));
                (is_zero && self.type_of(base) == *ty).then(|| base.clone())
            }
            Op::ExtractElement { vector, index } => self.simplify_extract(vector, index.as_bits()?.to_u64()?),
            Op::ShuffleVector { first, mask, .. } => self.simplify_shuffle(first, mask, ty),
            _ => None,
        }
    }

    fn simplify_cast(&mut self, op: CastOp, value: &Value, ty: &Type) -> Option<Value> {
        if op == CastOp::BitCast && self.type_of(value) == *ty {
            return Some(value.clone());
        }
        let Op::Cast { op: inner, value: source, .. } = &self.inst_of(value)?.op else { return None };
        let (inner, source) = (*inner, source.clone());
        let width = |ty: &Type| if let Type::Int(width) = ty.scalar() { *width } else { 0 };
        let combined = match (inner, op) {
            (CastOp::BitCast, CastOp::BitCast) | (CastOp::Trunc, CastOp::Trunc) => op,
            (CastOp::ZExt, CastOp::ZExt | CastOp::SExt) | (CastOp::SExt, CastOp::SExt) => inner,
            (CastOp::ZExt | CastOp::SExt, CastOp::Trunc) if width(&self.type_of(&source)) < width(ty) => inner,
            (CastOp::ZExt | CastOp::SExt, CastOp::Trunc) => op,
            _ => return None,
        };
        Some(self.cast(combined, source, ty.clone()))
    }

    /// Follows a lane back through insertions and shuffles.
    fn simplify_extract(&mut self, vector: &Value, index: u64) -> Option<Value> {
        let Type::Vector(count, _) = self.type_of(vector) else { return None };
        crate::context::when(index < count.into())?;
        let (mut source, mut lane) = (vector, index as u32);
        for _ in 0..2 * count.min(32) {
            match self.inst_of(source).map(|inst| &inst.op) {
                Some(Op::InsertElement { vector, element, index }) => match index.as_bits().and_then(Bits::to_u64) {
                    Some(inserted) if inserted == u64::from(lane) => return Some(element.clone()),
                    Some(_) => source = vector,
                    None => break,
                },
                Some(Op::ShuffleVector { first, second, mask }) => {
                    let (Some(picked), Type::Vector(count, _)) = (mask[lane as usize], self.type_of(first)) else {
                        break;
                    };
                    (source, lane) = if picked < count { (first, picked) } else { (second, picked - count) };
                }
                _ => break,
            }
        }
        let source = Some(source).filter(|source| *source != vector)?.clone();
        Some(self.extract(source, Value::int(32, lane.into())))
    }

    fn simplify_shuffle(&mut self, first: &Value, mask: &[Option<u32>], ty: &Type) -> Option<Value> {
        let source = self.type_of(first);
        let Type::Vector(count, _) = source else { return None };
        if source == *ty && mask.iter().zip(0..).all(|(picked, lane)| *picked == Some(lane)) {
            return Some(first.clone());
        }
        let Op::ShuffleVector { first, second, mask: inner } = &self.inst_of(first)?.op else { return None };
        crate::context::when(second.as_constant()?.kind == ConstantKind::Poison)?;
        crate::context::when(mask.iter().flatten().all(|&picked| picked < count))?;
        let mask = mask.iter().map(|picked| inner[(*picked)? as usize]).collect();
        Some(self.shuffle(first.clone(), None, mask))
    }
}

fn simplify_binary(op: BinaryOp, lhs: &Value, rhs: &Value, ty: &Type) -> Option<Value> {
    use BinaryOp::*;
    let Type::Int(width) = *ty else { return None };
    if lhs == rhs {
        return match op {
            And | Or => Some(lhs.clone()),
            Sub | Xor => Some(Value::int(width, 0)),
            _ => None,
        };
    }
    let commutes = matches!(op, Add | Mul | And | Or | Xor);
    let (value, constant) = if commutes && lhs.as_bits().is_some() { (rhs, lhs) } else { (lhs, rhs) };
    let bits = constant.as_bits()?;
    match op {
        Add | Sub | Or | Xor | Shl | LShr | AShr if bits.is_zero() => Some(value.clone()),
        And | Mul if bits.is_zero() => Some(constant.clone()),
        Mul if bits.to_u64() == Some(1) => Some(value.clone()),
        And if bits.is_ones() => Some(value.clone()),
        Or if bits.is_ones() => Some(constant.clone()),
        _ => None,
    }
}
