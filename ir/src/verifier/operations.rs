//! Checks the types and the flags of one operation. Assumes that its operands exist.

use super::{Check, alignment, require, same_type};
use crate::printer::FAST_MATH;
use crate::{Access, BinaryOp, Bits, CastOp, ConstantKind, Flags, Op, Ordering, RmwOp, Type, Value};
use rustc_hash::FxHashSet;

type TypeOf<'a, 'b> = &'b dyn Fn(&'a Value) -> &'a Type;

fn is_int(ty: &Type) -> bool {
    matches!(ty.scalar(), Type::Int(_))
}

fn is_float(ty: &Type) -> bool {
    matches!(ty.scalar(), Type::Float(_))
}

/// Whether both are scalars, or vectors of one length.
fn same_shape(a: &Type, b: &Type) -> bool {
    match (a, b) {
        (Type::Vector(a, _), Type::Vector(b, _)) | (Type::ScalableVector(a, _), Type::ScalableVector(b, _)) => a == b,
        _ => !a.is_vector() && !b.is_vector(),
    }
}

/// Whether values of the type can be in memory. Some of those have no size that is known here.
fn is_storable(ty: &Type) -> bool {
    match ty {
        Type::Void => false,
        Type::Opaque(text) => text.starts_with("target") || text.starts_with("x86_"),
        _ => true,
    }
}

pub(super) fn check<'a>(op: &'a Op, ty: &Type, type_of: TypeOf<'a, '_>) -> Check {
    check_flags(op)?;
    let is = |value: &'a Value, expected: &Type| same_type(type_of(value), expected, "an operand");
    let gives = |expected: &Type| same_type(ty, expected, "the result");
    match op {
        Op::Binary { op, lhs, rhs, .. } => {
            let suits = if is_float_operator(*op) { is_float(ty) } else { is_int(ty) };
            is(lhs, ty).and(is(rhs, ty)).and(require(suits, "the operator does not apply to this type"))
        }
        Op::FNeg { value, .. } => is(value, ty).and(require(is_float(ty), "`fneg` needs floats")),
        Op::ICmp { lhs, rhs, .. } | Op::FCmp { lhs, rhs, .. } => {
            let compared = type_of(lhs);
            let suits = match op {
                Op::ICmp { .. } => is_int(compared) || compared.address_space().is_some(),
                _ => is_float(compared),
            };
            require(suits, "the comparison does not apply to this type")?;
            is(rhs, compared).and(gives(&compared.with_scalar(Type::BOOL)))
        }
        Op::Cast { op, value, .. } if is_valid_cast(*op, type_of(value), ty) => Ok(()),
        Op::Cast { op, value, .. } => Err(format!("`{op}` cannot turn `{}` into `{ty}`", type_of(value))),
        Op::Select { condition, then, otherwise, .. } => {
            let condition = type_of(condition);
            let suits = *condition.scalar() == Type::BOOL && (!condition.is_vector() || same_shape(condition, ty));
            is(then, ty).and(is(otherwise, ty)).and(require(suits, "a condition is `i1`, or one `i1` for each lane"))
        }
        Op::Freeze(value) => is(value, ty),
        Op::Phi { incoming, .. } => {
            require(*ty != Type::Void, "a phi cannot be `void`")?;
            incoming.iter().try_for_each(|(value, _)| is(value, ty))
        }
        Op::ExtractElement { vector, index } => lane(type_of(vector), type_of(index)).and_then(gives),
        Op::InsertElement { vector, element, index } => is(vector, ty).and(is(element, lane(ty, type_of(index))?)),
        Op::ShuffleVector { first, second, mask } => is(second, type_of(first)).and(shuffle(type_of(first), mask, ty)),
        Op::ExtractValue { aggregate, path } => gives(member(type_of(aggregate), path)?),
        Op::InsertValue { aggregate, element, path } => is(aggregate, ty).and(is(element, member(ty, path)?)),
        Op::Gep { element, base, indices, .. } => gep(element, base, indices, ty, type_of),
        Op::Alloca { .. } | Op::Load { .. } | Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } => {
            memory(op, ty, type_of)
        }
        Op::Fence(atomic) => gives(&Type::Void).and(require(
            !matches!(atomic.ordering, Ordering::Unordered | Ordering::Monotonic),
            "a fence must acquire or release",
        )),
        Op::Call(call) | Op::Invoke { call, .. } => {
            require(matches!(type_of(&call.callee), Type::Ptr(_)), "only a pointer can be called")?;
            let fixed = call.style.fixed_arguments.unwrap_or(0) as usize;
            require(fixed <= call.arguments.len(), "the call has too few arguments")
        }
        Op::CondBr { condition, .. } => is(condition, &Type::BOOL).and(gives(&Type::Void)),
        Op::Switch { value, cases, .. } => switch(type_of(value), cases.iter().map(|c| &c.0)).and(gives(&Type::Void)),
        Op::Ret(_) | Op::Resume(_) | Op::Br(_) | Op::Unreachable | Op::DebugRecord { .. } => gives(&Type::Void),
        Op::LandingPad { .. } | Op::Other(_) => Ok(()),
    }
}

fn is_float_operator(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv | BinaryOp::FRem)
}

fn check_flags(op: &Op) -> Check {
    let (flags, allowed) = match op {
        Op::Binary { op, flags, .. } => match op {
            BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl => (flags, Flags::NUW | Flags::NSW),
            BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::LShr | BinaryOp::AShr => (flags, Flags::EXACT),
            BinaryOp::Or => (flags, Flags::DISJOINT),
            _ if is_float_operator(*op) => (flags, FAST_MATH),
            _ => (flags, Flags::empty()),
        },
        Op::Cast { op: CastOp::Trunc, flags, .. } => (flags, Flags::NUW | Flags::NSW),
        Op::Cast { op: CastOp::ZExt | CastOp::UiToFp, flags, .. } => (flags, Flags::NNEG),
        Op::Cast { op: CastOp::FpTrunc | CastOp::FpExt, flags, .. } => (flags, FAST_MATH),
        Op::Cast { flags, .. } => (flags, Flags::empty()),
        Op::ICmp { flags, .. } => (flags, Flags::SAMESIGN),
        Op::Gep { flags, .. } => (flags, Flags::INBOUNDS | Flags::NUSW | Flags::NUW | Flags::INRANGE),
        Op::FNeg { flags, .. } | Op::FCmp { flags, .. } | Op::Select { flags, .. } | Op::Phi { flags, .. } => {
            (flags, FAST_MATH)
        }
        Op::Call(call) | Op::Invoke { call, .. } => (&call.flags, FAST_MATH),
        _ => return Ok(()),
    };
    if allowed.contains(*flags) { Ok(()) } else { Err(format!("this operation cannot have{}", *flags - allowed)) }
}

fn scalar_bits(ty: &Type) -> Option<u64> {
    match ty.scalar() {
        Type::Int(bits) => Some((*bits).into()),
        Type::Float(kind) => Some(kind.bits().into()),
        _ => None,
    }
}

fn is_valid_cast(op: CastOp, from: &Type, to: &Type) -> bool {
    let (narrows, widens) = (scalar_bits(from) > scalar_bits(to), scalar_bits(from) < scalar_bits(to));
    let scalars_suit = match (op, from.scalar(), to.scalar()) {
        (CastOp::BitCast, ..) => return is_valid_bitcast(from, to),
        (CastOp::Trunc, Type::Int(_), Type::Int(_)) | (CastOp::FpTrunc, Type::Float(_), Type::Float(_)) => narrows,
        (CastOp::ZExt | CastOp::SExt, Type::Int(_), Type::Int(_)) => widens,
        (CastOp::FpExt, Type::Float(_), Type::Float(_)) => widens,
        (CastOp::FpToUi | CastOp::FpToSi, Type::Float(_), Type::Int(_)) => true,
        (CastOp::UiToFp | CastOp::SiToFp, Type::Int(_), Type::Float(_)) => true,
        (CastOp::PtrToInt | CastOp::PtrToAddr, Type::Ptr(_), Type::Int(_)) => true,
        (CastOp::IntToPtr, Type::Int(_), Type::Ptr(_)) => true,
        (CastOp::AddrSpaceCast, Type::Ptr(from), Type::Ptr(to)) => from != to,
        _ => false,
    };
    scalars_suit && same_shape(from, to)
}

fn is_valid_bitcast(from: &Type, to: &Type) -> bool {
    let count = |ty: &Type| match ty {
        Type::ScalableVector(lanes, _) => (true, u64::from(*lanes)),
        _ => (false, ty.lanes().into()),
    };
    let size = |ty: &Type| Some((count(ty).0, count(ty).1 * scalar_bits(ty)?));
    match (from.scalar(), to.scalar()) {
        (Type::Ptr(a), Type::Ptr(b)) => a == b && count(from) == count(to),
        (Type::Opaque(_), _) | (_, Type::Opaque(_)) => is_storable(from) && is_storable(to),
        _ => size(from).is_some() && size(from) == size(to),
    }
}

fn lane<'t>(vector: &'t Type, index: &Type) -> Result<&'t Type, String> {
    require(vector.is_vector() && matches!(index, Type::Int(_)), "this needs a vector and an integer index")?;
    Ok(vector.scalar())
}

fn member<'t>(aggregate: &'t Type, path: &[u32]) -> Result<&'t Type, String> {
    aggregate.at_path(path).filter(|_| !path.is_empty()).ok_or_else(|| format!("`{aggregate}` has no such member"))
}

fn shuffle(input: &Type, mask: &[Option<u32>], result: &Type) -> Check {
    let (length, in_range) = match (input, result) {
        (Type::Vector(lanes, _), Type::Vector(length, _)) => (length, mask.iter().flatten().all(|i| i / 2 < *lanes)),
        (Type::ScalableVector(..), Type::ScalableVector(length, _)) => (length, mask.iter().flatten().all(|i| *i == 0)),
        _ => return Err("a shuffle takes and gives vectors".to_owned()),
    };
    require(in_range, "the mask names a lane that does not exist")?;
    require(*length as usize == mask.len() && input.scalar() == result.scalar(), "the result does not fit the mask")
}

/// The field that an index into a struct selects.
fn field_number(index: &Value) -> Option<u64> {
    let constant = index.as_constant().filter(|constant| *constant.ty.scalar() == Type::Int(32))?;
    let lane = match &constant.kind {
        ConstantKind::Zero => return Some(0),
        ConstantKind::Splat(lane) => lane,
        ConstantKind::Aggregate(lanes) => lanes.first().filter(|&first| lanes.iter().all(|lane| lane == first))?,
        _ => constant,
    };
    if let ConstantKind::Bits(bits) = &lane.kind { bits.to_u64() } else { None }
}

fn gep<'a>(element: &Type, base: &'a Value, indices: &'a [Value], ty: &Type, type_of: TypeOf<'a, '_>) -> Check {
    let operands = || indices.iter().chain([base]).map(type_of);
    require(type_of(base).address_space().is_some(), "the base of an address must be a pointer")?;
    require(indices.iter().all(|index| is_int(type_of(index))), "an index must be an integer")?;
    require(indices.is_empty() || is_storable(element), "the element type has no size")?;
    let shapes_agree = operands().all(|operand| !operand.is_vector() || same_shape(operand, ty))
        && ty.is_vector() == operands().any(Type::is_vector);
    require(shapes_agree && ty.scalar() == type_of(base).scalar(), "the result does not fit the operands")?;
    let mut inside = element;
    for index in indices.iter().skip(1) {
        let number = if matches!(inside, Type::Struct(_)) { field_number(index) } else { Some(0) };
        let next = number.and_then(|number| inside.member(number));
        inside = next.ok_or_else(|| format!("an index does not select a member of `{inside}`"))?;
    }
    Ok(())
}

fn access(pointer: &Type, moved: &Type, access: &Access, forbidden: &[Ordering]) -> Check {
    require(matches!(pointer, Type::Ptr(_)), "the address must be a pointer")?;
    require(is_storable(moved), "the type has no size")?;
    if let Some(atomic) = &access.atomic {
        require(!forbidden.contains(&atomic.ordering), "the ordering does not suit this access")?;
        let bits = scalar_bits(moved).map(|bits| bits * u64::from(moved.lanes()));
        let suits = bits.map_or(moved.address_space().is_some(), |bits| bits >= 8 && bits.is_power_of_two());
        require(suits, "an atomic access moves a number or a pointer whose size is a power of two bytes")?;
    }
    alignment(access.align)
}

fn memory<'a>(op: &'a Op, ty: &Type, type_of: TypeOf<'a, '_>) -> Check {
    use Ordering::{AcqRel, Acquire, Release, Unordered};
    match op {
        Op::Alloca { element, count, align } => {
            require(is_storable(element), "the type has no size")?;
            require(count.iter().all(|count| matches!(type_of(count), Type::Int(_))), "a count must be an integer")?;
            require(matches!(ty, Type::Ptr(_)), "the result must be a pointer").and(alignment(*align))
        }
        Op::Load { pointer, access: how } => access(type_of(pointer), ty, how, &[Release, AcqRel]),
        Op::Store { value, pointer, access: how } => {
            access(type_of(pointer), type_of(value), how, &[Acquire, AcqRel])?;
            same_type(ty, &Type::Void, "the result")
        }
        Op::AtomicRmw { op, pointer, value, access: how } => {
            let suits = match op {
                RmwOp::Xchg => true,
                RmwOp::Fadd | RmwOp::Fsub | RmwOp::Fmax | RmwOp::Fmin | RmwOp::Fmaximum | RmwOp::Fminimum => {
                    is_float(ty)
                }
                _ => matches!(ty, Type::Int(_)),
            };
            require(suits && how.atomic.is_some(), "the update needs an ordering and a type that it applies to")?;
            same_type(type_of(value), ty, "an operand").and(access(type_of(pointer), ty, how, &[Unordered]))
        }
        Op::CmpXchg { pointer, expected, new, access: how, failure, .. } => {
            let moved = type_of(expected);
            require(matches!(moved, Type::Int(_) | Type::Ptr(_)), "`cmpxchg` needs an integer or a pointer")?;
            require(how.atomic.is_some() && ![Unordered, Release, AcqRel].contains(failure), "bad orderings")?;
            let is_pair = matches!(ty, Type::Struct(body) if body.fields == [moved.clone(), Type::BOOL]);
            require(is_pair, "the result must be the old value and an `i1`")?;
            same_type(type_of(new), moved, "an operand").and(access(type_of(pointer), moved, how, &[Unordered]))
        }
        _ => Ok(()),
    }
}

fn switch<'c>(ty: &Type, mut cases: impl Iterator<Item = &'c Bits>) -> Check {
    let Type::Int(width) = ty else { return Err("a switch needs an integer".to_owned()) };
    let mut seen = FxHashSet::default();
    cases.try_for_each(|case| {
        require(case.width() == *width, "a case does not have the type of the value")?;
        require(seen.insert(case), "a switch has the same case twice")
    })
}
