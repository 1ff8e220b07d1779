//! Checks calls to the common intrinsics against a table of their signatures, old and new.
//!
//! A name belongs to the first family that it starts with. Intrinsics of no family are not checked.

use super::Check;
use crate::{Call, Function, Type, Value};
use Shape::*;

/// What a result or an argument must be. `Data` stands for one type throughout a signature.
#[derive(Clone, Copy)]
enum Shape {
    Void,
    Pointer,
    Integer,
    Byte,
    Bool,
    /// A constant `i1`.
    Switch,
    /// A constant integer.
    Constant,
    /// A constant `i32` that is a power of two.
    Alignment,
    AlignmentOrZero,
    Data,
    /// `Data`, which holds integers.
    IntegerData,
    /// `Data`, which is a vector.
    VectorData,
    /// One `i1` for each lane of the data.
    Mask,
    /// One pointer for each lane of the data.
    Pointers,
}

/// The result, then the arguments.
type Signature = &'static [Shape];

const COPY: &[Signature] = &[&[Void, Pointer, Pointer, Integer, Switch]];
const LIFETIME: &[Signature] = &[&[Void, Pointer], &[Void, Constant, Pointer]];
const UNARY: &[Signature] = &[&[IntegerData, Data]];
const UNARY_WITH_SWITCH: &[Signature] = &[&[IntegerData, Data, Switch]];
const BINARY: &[Signature] = &[&[IntegerData, Data, Data]];

const FAMILIES: &[(&[&str], &[Signature])] = &[
    (&["memcpy.element", "memmove.element", "memset.element", "expect.with"], &[]),
    (&["memcpy", "memmove"], COPY),
    (&["memset"], &[&[Void, Pointer, Byte, Integer, Switch]]),
    (&["lifetime.start", "lifetime.end"], LIFETIME),
    (&["masked.load"], &[&[VectorData, Pointer, Mask, Data], &[VectorData, Pointer, Alignment, Mask, Data]]),
    (&["masked.store"], &[&[Void, VectorData, Pointer, Mask], &[Void, VectorData, Pointer, Alignment, Mask]]),
    (&["masked.gather"], &[&[VectorData, Pointers, Mask, Data], &[VectorData, Pointers, AlignmentOrZero, Mask, Data]]),
    (&["masked.scatter"], &[&[Void, VectorData, Pointers, Mask], &[Void, VectorData, Pointers, AlignmentOrZero, Mask]]),
    (&["masked.expandload"], &[&[VectorData, Pointer, Mask, Data]]),
    (&["masked.compressstore"], &[&[Void, VectorData, Pointer, Mask]]),
    (&["assume"], &[&[Void, Bool]]),
    (&["bswap", "bitreverse", "ctpop"], UNARY),
    (&["abs", "ctlz", "cttz"], UNARY_WITH_SWITCH),
    (&["smin", "smax", "umin", "umax", "expect"], BINARY),
    (&["uadd.sat", "usub.sat", "sadd.sat", "ssub.sat", "ushl.sat", "sshl.sat"], BINARY),
    (&["fshl", "fshr"], &[&[IntegerData, Data, Data, Data]]),
];

pub(super) fn check(function: &Function, call: &Call, result: &Type) -> Check {
    let Some(name) = call.callee.as_global().and_then(|name| name.strip_prefix("llvm.")) else { return Ok(()) };
    let is_of = |family: &&str| name.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let signatures = FAMILIES.iter().find(|(names, _)| names.iter().any(is_of)).map_or(&[][..], |family| family.1);
    match signatures.is_empty() || signatures.iter().any(|signature| fits(function, call, result, signature)) {
        true => Ok(()),
        false => Err(format!("this call does not have the signature of @llvm.{name}")),
    }
}

fn fits(function: &Function, call: &Call, result: &Type, signature: Signature) -> bool {
    let arguments = call.arguments.iter().map(|argument| (function.type_of(&argument.value), Some(&argument.value)));
    let mut actual = std::iter::once((result, None)).chain(arguments).zip(signature);
    let data = actual.clone().find(|(_, shape)| matches!(shape, IntegerData | VectorData));
    let data = data.map_or(&Type::Void, |((ty, _), _)| ty);
    signature.len() == call.arguments.len() + 1 && actual.all(|((ty, value), shape)| shape.admits(ty, value, data))
}

impl Shape {
    fn admits(self, ty: &Type, value: Option<&Value>, data: &Type) -> bool {
        let constant = value.and_then(Value::as_bits).filter(|_| matches!(ty, Type::Int(_)));
        match self {
            Void => *ty == Type::Void,
            Pointer => matches!(ty, Type::Ptr(_)),
            Integer => matches!(ty, Type::Int(_)),
            Byte => *ty == Type::Int(8),
            Bool => *ty == Type::BOOL,
            Switch => *ty == Type::BOOL && constant.is_some(),
            Constant => constant.is_some(),
            Alignment => constant.is_some_and(|bits| bits.count_ones() == 1 && bits.width() == 32),
            AlignmentOrZero => constant.is_some_and(|bits| bits.count_ones() <= 1 && bits.width() == 32),
            Data => ty == data,
            IntegerData => matches!(ty.scalar(), Type::Int(_)),
            VectorData => ty.is_vector(),
            Mask => *ty == data.with_scalar(Type::BOOL),
            Pointers => ty.address_space().is_some_and(|space| *ty == data.with_scalar(Type::Ptr(space))),
        }
    }
}
