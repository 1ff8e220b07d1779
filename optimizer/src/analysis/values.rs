//! Facts about single values, from a few instructions around them.

use crate::context::Cx;
use ldst_ir::{BinaryOp, CastOp, Constant, ConstantKind, Flag, MetadataKind, Op, Type, Value};

const DEEPEST: u32 = 4;

impl<'a> Cx<'a> {
    /// Whether no part of a value is undef or poison.
    pub fn is_defined(&self, value: &Value) -> bool {
        self.is_defined_within(value, DEEPEST)
    }

    fn is_defined_within(&self, value: &Value, depth: u32) -> bool {
        let id = match value {
            Value::Param(index) => return self.function().params[*index as usize].attributes.has(Flag::NoUndef),
            Value::Const(constant) => return is_defined_constant(constant),
            Value::Metadata(_) => return false,
            Value::Inst(id) => *id,
        };
        let defined = |operand| depth > 0 && self.is_defined_within(operand, depth - 1);
        match self.op(id) {
            Op::Freeze(_) | Op::Alloca { .. } => true,
            Op::Load { .. } => self.has(id, MetadataKind::Noundef),
            Op::Call(call) => call.result_attributes.has(Flag::NoUndef),
            Op::Cast { op: CastOp::Trunc | CastOp::ZExt | CastOp::SExt | CastOp::BitCast, flags, value } => {
                flags.is_empty() && defined(value)
            }
            Op::Binary { op: BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul, flags, lhs, rhs }
            | Op::Binary { op: BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, flags, lhs, rhs }
            | Op::ICmp { flags, lhs, rhs, .. } => flags.is_empty() && defined(lhs) && defined(rhs),
            _ => false,
        }
    }

    /// A bound on an integer that is not poison. It is then not negative either.
    pub fn upper_bound(&self, value: &Value) -> Option<u64> {
        let natural = |value: &Value| value.as_bits().filter(|bits| !bits.is_negative())?.to_u64();
        let Value::Inst(id) = value else { return natural(value) };
        match self.op(*id) {
            Op::Binary { op: BinaryOp::And, rhs, .. } => natural(rhs),
            Op::Binary { op: BinaryOp::URem, rhs, .. } => natural(rhs)?.checked_sub(1),
            Op::Cast { op: CastOp::ZExt, value, .. } => match *self.function().type_of(value) {
                Type::Int(bits) => self.upper_bound(value).or_else(|| Some(1u64.checked_shl(bits)? - 1)),
                _ => None,
            },
            Op::Cast { op: CastOp::SExt, value, .. } => self.upper_bound(value),
            _ => None,
        }
    }
}

fn is_defined_constant(constant: &Constant) -> bool {
    match &constant.kind {
        ConstantKind::Bits(_) | ConstantKind::Zero | ConstantKind::Global(_) | ConstantKind::Bytes(_) => true,
        ConstantKind::Aggregate(members) => members.iter().all(|member| is_defined_constant(member)),
        ConstantKind::Splat(lane) => is_defined_constant(lane),
        _ => false,
    }
}
