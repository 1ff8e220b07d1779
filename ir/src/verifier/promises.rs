//! Checks that attributes and metadata which promise something about a value fit its type.

use super::{Check, alignment, require};
use crate::{Attachment, Attribute, Attributes, Bits, Call, Flag, Function, Metadata, MetadataKind, Module, Type};

pub(super) fn check_call(function: &Function, call: &Call, result: &Type) -> Check {
    check_attributes(&call.result_attributes, result)?;
    call.arguments
        .iter()
        .try_for_each(|argument| check_attributes(&argument.attributes, function.type_of(&argument.value)))
}

pub(super) fn check_attributes(attributes: &Attributes, ty: &Type) -> Check {
    let is_pointer = ty.address_space().is_some();
    for attribute in attributes.iter() {
        let suits = match attribute {
            Attribute::Align(bytes) => alignment(*bytes).map(|()| is_pointer)?,
            Attribute::Range(range) => [&range.0, &range.1].iter().all(|end| Type::Int(end.width()) == *ty.scalar()),
            Attribute::Dereferenceable(_) | Attribute::DereferenceableOrNull(_) | Attribute::Captures(_) => is_pointer,
            Attribute::Initializes(_) | Attribute::ByVal(_) | Attribute::StructRet(_) => is_pointer,
            Attribute::Flag(Flag::NoAlias | Flag::NonNull | Flag::Writable) => is_pointer,
            Attribute::Flag(Flag::ReadNone | Flag::ReadOnly | Flag::WriteOnly) => is_pointer,
            _ => true,
        };
        if !suits {
            return Err(format!("`{attribute}` does not apply to `{ty}`"));
        }
    }
    Ok(())
}

/// Assumes that the node exists.
pub(super) fn check_attachment(module: &Module, attachment: &Attachment, ty: &Type) -> Check {
    let operands = module.node(attachment.node).operands();
    let number = || operands.first().filter(|_| operands.len() == 1).and_then(Metadata::as_bits).and_then(Bits::to_u64);
    let is_pointer = matches!(ty, Type::Ptr(_));
    match attachment.kind {
        MetadataKind::Range => {
            let is_bound =
                |bound: &Metadata| bound.as_bits().is_some_and(|bits| Type::Int(bits.width()) == *ty.scalar());
            let has_pairs = !operands.is_empty() && operands.len().is_multiple_of(2);
            require(has_pairs && operands.iter().all(is_bound), "`!range` needs pairs of integers of the result's type")
        }
        MetadataKind::Nonnull => require(is_pointer, "`!nonnull` needs a pointer"),
        MetadataKind::Align => require(
            is_pointer && number().is_some_and(u64::is_power_of_two),
            "`!align` needs a pointer and a power of two",
        ),
        MetadataKind::Dereferenceable | MetadataKind::DereferenceableOrNull => {
            require(is_pointer && number().is_some(), "`!dereferenceable` needs a pointer and a number of bytes")
        }
        _ => Ok(()),
    }
}
