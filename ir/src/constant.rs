//! Constants and operands. Every constant knows its type.

use crate::{Bits, InstId, Metadata, Name, Op, Type};
use std::sync::Arc;

/// An operand of an instruction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// An index into [`Function::params`](crate::Function::params).
    Param(u32),
    Inst(InstId),
    Const(Arc<Constant>),
    /// A `metadata` argument of a call.
    Metadata(Arc<Metadata>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: Type,
    pub kind: ConstantKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstantKind {
    /// A scalar integer, or the bit pattern of a scalar float in its own format.
    Bits(Bits),
    /// `null`, or `zeroinitializer` of a vector or an aggregate. A scalar zero is always `Bits`.
    Zero,
    Undef,
    Poison,
    /// The address of a global variable, a function or an alias.
    Global(Name),
    /// The members of a vector, an array or a struct.
    Aggregate(Vec<Arc<Constant>>),
    /// `splat (T x)`.
    Splat(Arc<Constant>),
    /// `c"..."`.
    Bytes(Vec<u8>),
    /// A constant expression: an operation whose operands are all [`Value::Const`].
    Expr(Box<Op>),
    /// Kept as written: `blockaddress(...)`, `none`, `ptrauth(...)`, inline assembly and the like.
    Opaque(Name),
}

impl Value {
    pub fn constant(ty: Type, kind: ConstantKind) -> Value {
        Value::Const(Arc::new(Constant { ty, kind }))
    }

    pub fn int(width: u32, value: i128) -> Value {
        Bits::signed(width, value).into()
    }

    pub fn poison(ty: Type) -> Value {
        Value::constant(ty, ConstantKind::Poison)
    }

    pub fn as_constant(&self) -> Option<&Constant> {
        if let Value::Const(constant) = self { Some(constant) } else { None }
    }

    /// The bits of a scalar integer or float constant.
    pub fn as_bits(&self) -> Option<&Bits> {
        if let ConstantKind::Bits(bits) = &self.as_constant()?.kind { Some(bits) } else { None }
    }

    /// The name of the global whose address this is.
    pub fn as_global(&self) -> Option<&Name> {
        if let ConstantKind::Global(name) = &self.as_constant()?.kind { Some(name) } else { None }
    }
}

impl From<Bits> for Value {
    fn from(bits: Bits) -> Value {
        Value::constant(Type::Int(bits.width()), ConstantKind::Bits(bits))
    }
}
