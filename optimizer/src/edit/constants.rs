//! Constants as lanes and as bytes in memory.

use crate::context::Cx;
use ldst_ir::{Bits, Constant, ConstantKind, Type, Value};
use std::sync::Arc;

/// The longest vector that is spelled out lane by lane.
const MOST_LANES: u32 = 256;

fn constant(ty: &Type, kind: ConstantKind) -> Arc<Constant> {
    Arc::new(Constant { ty: ty.clone(), kind })
}

fn zero(ty: &Type) -> Arc<Constant> {
    match ty {
        Type::Int(width) => constant(ty, ConstantKind::Bits(Bits::zero(*width))),
        Type::Float(kind) => constant(ty, ConstantKind::Bits(Bits::zero(kind.bits()))),
        _ => constant(ty, ConstantKind::Zero),
    }
}

/// The lanes of a constant vector.
pub fn lanes_of(value: &Value) -> Option<Vec<Arc<Constant>>> {
    let Constant { ty: Type::Vector(count @ ..=MOST_LANES, element), kind } = value.as_constant()? else { return None };
    let lane = match kind {
        ConstantKind::Aggregate(lanes) => return Some(lanes.clone()),
        ConstantKind::Splat(lane) => lane.clone(),
        ConstantKind::Zero => zero(element),
        ConstantKind::Undef | ConstantKind::Poison => constant(element, kind.clone()),
        _ => return None,
    };
    Some(vec![lane; *count as usize])
}

pub fn vector_of(lanes: Vec<Arc<Constant>>) -> Value {
    let ty = Type::vector(lanes.len() as u32, lanes[0].ty.clone());
    let is_uniform = lanes.iter().all(|lane| *lane == lanes[0]);
    let kind = match &lanes[0].kind {
        kind @ (ConstantKind::Undef | ConstantKind::Poison) if is_uniform => kind.clone(),
        _ if is_uniform && lanes[0] == zero(&lanes[0].ty) => ConstantKind::Zero,
        _ => ConstantKind::Aggregate(lanes),
    };
    Value::constant(ty, kind)
}

/// What a load of `ty` reads, `offset` bytes into a constant, if that can be written as a constant.
pub fn read_constant(cx: &Cx, whole: &Arc<Constant>, offset: u64, ty: &Type) -> Option<Value> {
    let shape = cx.shape(ty)?;
    if offset.checked_add(shape.size.into())? > cx.layout.store_size(&whole.ty)? {
        return None;
    }
    let lane = |index: u32| read_scalar(cx, whole, offset + u64::from(index * shape.lane), ty.scalar(), shape.lane);
    match ty {
        Type::Vector(count, _) => Some(vector_of((0..*count).map(lane).collect::<Option<_>>()?)),
        _ => lane(0).map(Value::Const),
    }
}

fn read_scalar(cx: &Cx, whole: &Arc<Constant>, offset: u64, ty: &Type, size: u32) -> Option<Arc<Constant>> {
    let (first, within) = leaf(cx, whole, offset)?;
    if first.ty == *ty && within == 0 {
        return Some(first);
    }
    let mut bits = Bits::zero(size * 8);
    for index in 0..size {
        let (leaf, within) = leaf(cx, whole, offset + u64::from(index))?;
        let significance = |size: u32, at: u32| 8 * if cx.layout.big_endian() { size - 1 - at } else { at };
        match &leaf.kind {
            ConstantKind::Poison => return Some(constant(ty, ConstantKind::Poison)),
            ConstantKind::Bits(value) if ty.address_space().is_none() => {
                let byte = value.extract(significance(cx.shape(&leaf.ty)?.size, within as u32), 8);
                bits = bits.or(&byte.resize(size * 8).shl(significance(size, index)));
            }
            // Zero is one of the values that undef may take.
            ConstantKind::Undef if ty.address_space().is_none() => {}
            _ => return None,
        }
    }
    Some(constant(ty, ConstantKind::Bits(bits)))
}

/// The scalar that holds the byte at `offset`, and the byte's offset in it. Padding has none.
fn leaf(cx: &Cx, whole: &Arc<Constant>, offset: u64) -> Option<(Arc<Constant>, u64)> {
    let (index, start) = match &whole.ty {
        Type::Struct(body) => {
            let starts = (0..body.fields.len()).map(|index| (index as u64, cx.layout.field_offset(body, index)));
            let (index, start) = starts.take_while(|&(_, start)| start <= Some(offset)).last()?;
            (index, start?)
        }
        Type::Array(_, element) | Type::Vector(_, element) => {
            let is_array = matches!(whole.ty, Type::Array(..));
            let stride = if is_array { cx.layout.alloc_size(element)? } else { cx.shape(element)?.size.into() };
            (offset.checked_div(stride)?, offset - offset % stride)
        }
        ty => return (offset < cx.layout.store_size(ty)?).then(|| (whole.clone(), offset)),
    };
    let ty = whole.ty.member(index)?;
    let member = match &whole.kind {
        ConstantKind::Aggregate(members) => members.get(index as usize)?.clone(),
        ConstantKind::Splat(lane) => lane.clone(),
        ConstantKind::Bytes(bytes) => {
            constant(ty, ConstantKind::Bits(Bits::new(8, (*bytes.get(index as usize)?).into())))
        }
        ConstantKind::Zero => zero(ty),
        kind @ (ConstantKind::Undef | ConstantKind::Poison) => constant(ty, kind.clone()),
        _ => return None,
    };
    leaf(cx, &member, offset - start)
}
