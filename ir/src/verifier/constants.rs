//! Checks constants, and the parts of a module outside its functions.

use super::{Check, alignment, check_attachments, check_expression, check_metadata, each_operand, require, same_type};
use crate::{Constant, ConstantKind, Global, Metadata, Module, Type};

pub(super) fn check_globals(module: &Module) -> Check {
    for (name, global) in &module.globals {
        check_variable(module, global).map_err(|cause| format!("in @{name}: {cause}"))?;
    }
    for (name, alias) in &module.aliases {
        check(module, &alias.aliasee).map_err(|cause| format!("in @{name}: {cause}"))?;
    }
    let mut result = Ok(());
    for node in &module.metadata {
        node.for_each_reference(|metadata| {
            if result.is_ok() {
                result = check_metadata(module, metadata);
            }
        });
    }
    result?;
    module.named_metadata.values().flatten().try_for_each(|&id| check_metadata(module, &Metadata::Node(id)))
}

fn check_variable(module: &Module, global: &Global) -> Check {
    if let Some(initializer) = &global.initializer {
        same_type(&initializer.ty, &global.ty, "the initializer")?;
        check(module, initializer)?;
    }
    global.align.map_or(Ok(()), alignment)?;
    check_attachments(module, &global.metadata)
}

pub(super) fn check(module: &Module, constant: &Constant) -> Check {
    let fits = match (&constant.kind, &constant.ty) {
        (_, Type::Void) => false,
        (ConstantKind::Bits(bits), Type::Int(width)) => bits.width() == *width,
        (ConstantKind::Bits(bits), Type::Float(kind)) => bits.width() == kind.bits(),
        (ConstantKind::Zero, ty) => !matches!(ty, Type::Int(_) | Type::Float(_)),
        (ConstantKind::Undef | ConstantKind::Poison | ConstantKind::Opaque(_), _) => true,
        (ConstantKind::Global(name), Type::Ptr(space)) => {
            module.space_of(name).ok_or_else(|| format!("@{name} is not defined"))? == *space
        }
        (ConstantKind::Aggregate(members), ty) => {
            members.iter().try_for_each(|member| check(module, member))?;
            ty.member_count() == Some(members.len() as u64)
                && (0..).zip(members).all(|(index, member)| ty.member(index) == Some(&member.ty))
        }
        (ConstantKind::Splat(lane), ty) => check(module, lane).map(|()| ty.is_vector() && *ty.scalar() == lane.ty)?,
        (ConstantKind::Bytes(bytes), Type::Array(count, element)) => {
            bytes.len() as u64 == *count && **element == Type::Int(8)
        }
        (ConstantKind::Expr(op), ty) => {
            each_operand(op, |value| match value.as_constant() {
                Some(operand) => check(module, operand),
                None => require(false, "a constant expression has an operand that is not constant"),
            })?;
            return check_expression(op, ty);
        }
        _ => false,
    };
    if fits { Ok(()) } else { Err(format!("a constant does not fit its type `{}`", constant.ty)) }
}
