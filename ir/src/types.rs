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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StructType {
    pub name: Option<Name>,
    pub fields: Vec<Type>,
    pub packed: bool,
}

/// A named struct is hashed by its name alone: written out, it may be far larger than its text.
impl std::hash::Hash for StructType {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        match &self.name {
            Some(name) => name.hash(state),
            None => (&self.fields, self.packed).hash(state),
        }
    }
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

    /// Whether it is a fixed or a scalable vector.
    pub fn is_vector(&self) -> bool {
        matches!(self, Type::Vector(..) | Type::ScalableVector(..))
    }

    /// A vector of the same length with another element or, if this is no vector, `scalar` itself.
    pub fn with_scalar(&self, scalar: Type) -> Type {
        match self {
            Type::Vector(lanes, _) => Type::Vector(*lanes, Arc::new(scalar)),
            Type::ScalableVector(lanes, _) => Type::ScalableVector(*lanes, Arc::new(scalar)),
            _ => scalar,
        }
    }

    /// How many members a struct, an array or a fixed vector has.
    pub fn member_count(&self) -> Option<u64> {
        match self {
            Type::Vector(lanes, _) => Some((*lanes).into()),
            Type::Array(count, _) => Some(*count),
            Type::Struct(body) => Some(body.fields.len() as u64),
            _ => None,
        }
    }

    /// The type that `extractvalue` finds with these indices, if they are in range.
    pub fn at_path(&self, path: &[u32]) -> Option<&Type> {
        path.iter().try_fold(self, |ty, &index| {
            let in_range = !ty.is_vector() && u64::from(index) < ty.member_count()?;
            ty.member(index.into()).filter(|_| in_range)
        })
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
