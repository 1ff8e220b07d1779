//! Types. They need no context: a named struct carries its fields, and typed pointers are plain [`Type::Ptr`].

use crate::Name;
use std::sync::Arc;

/// The number in `addrspace(N)`.
pub type AddrSpace = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Int(u32),
    Float(FloatKind),
    Ptr(AddrSpace),
    Vector(u32, Arc<Type>),
    /// `<vscale x N x T>`.
    ScalableVector(u32, Arc<Type>),
    Array(u64, Arc<Type>),
    Struct(Arc<StructType>),
    /// A type without a layout here, as written: `label`, `token`, `metadata`, `x86_amx`, `target(...)`, or the
    /// `%name` of an opaque struct.
    Opaque(Arc<Name>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum FloatKind {
    Half,
    Bfloat,
    Float,
    Double,
    #[strum(serialize = "x86_fp80")]
    X86Fp80,
    Fp128,
    PpcFp128,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    pub name: Option<Name>,
    pub fields: Vec<Type>,
    pub packed: bool,
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::Bfloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }
}

impl Type {
    pub const BOOL: Type = Type::Int(1);

    pub fn vector(lanes: u32, element: Type) -> Type {
        Type::Vector(lanes, Arc::new(element))
    }

    /// The element of a vector, or the type itself.
    pub fn scalar(&self) -> &Type {
        match self {
            Type::Vector(_, element) | Type::ScalableVector(_, element) => element,
            other => other,
        }
    }

    /// The length of a fixed vector, or 1.
    pub fn lanes(&self) -> u32 {
        if let Type::Vector(lanes, _) = self { *lanes } else { 1 }
    }

    /// The address space of a pointer or of a vector of pointers.
    pub fn address_space(&self) -> Option<AddrSpace> {
        if let Type::Ptr(space) = self.scalar() { Some(*space) } else { None }
    }

    /// The type of member `index` of a struct, an array or a vector. Only a struct's index is range-checked.
    pub fn member(&self, index: u64) -> Option<&Type> {
        match self {
            Type::Struct(body) => body.fields.get(usize::try_from(index).ok()?),
            Type::Array(_, element) | Type::Vector(_, element) | Type::ScalableVector(_, element) => Some(element),
            _ => None,
        }
    }
}
