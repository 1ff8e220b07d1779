//! Replaces the loads and stores of an `alloca` by values.
//!
//! The accesses fall into slots that do not overlap. A slot is a scalar if all of its accesses are whole, and a vector
//! otherwise. One variable index makes the whole object one slot, whose lanes are inserted and extracted.

use super::prelude::*;
use super::ssa::Variable;
use std::ops::Range;

pub static REWRITE: Rewrite = Rewrite {
    name: "promote-local",
    summary: "Keep a private variable or array in registers, as scalars and vectors.",
    guards: &[NotCaptured, NotVolatile, IndexCannotWrap],
    stages: &[Stage::Promote],
    fires_on: any_target,
    anchor: On::ALLOCA,
    run,
};

/// The largest object whose variable indices are worth turning into vector operations.
const LARGEST_ARRAY: u64 = 64;

struct Access<'a> {
    transfer: Transfer<'a>,
    offset: i64,
    index: Option<Term>,
}

#[derive(Default)]
struct Uses<'a> {
    accesses: Vec<Access<'a>>,
    markers: Vec<InstId>,
    has_others: bool,
}

struct Slot<'a> {
    bytes: Range<u32>,
    accesses: Vec<Access<'a>>,
}

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let size = cx.frame_size(id).filter(|&size| size < 1 << 30)?;
    let uses = find_uses(cx, id)?;
    when(!uses.accesses.is_empty() || !(uses.has_others || uses.markers.is_empty()))?;
    cx.require(NotCaptured, !uses.has_others)?;
    let mut edit = cx.edit(id);
    for slot in slots(uses.accesses, size)? {
        let ty = slot_type(&edit, &slot)?;
        promote(&mut edit, &slot, &ty, &uses.markers);
    }
    uses.markers.iter().for_each(|&marker| edit.remove(marker));
    edit.finish()
}

fn find_uses<'a>(cx: &Cx<'a>, local: InstId) -> Option<Uses<'a>> {
    let (mut uses, mut pointers) = (Uses::default(), vec![Value::Inst(local)]);
    while let Some(pointer) = pointers.pop() {
        for user in cx.body.users(&pointer) {
            when(cx.facts.flow.cfg.is_reachable(cx.body.block_of(user)))?;
            match (cx.op(user), cx.intrinsic(user)) {
                (Op::Gep { .. }, _) => pointers.push(Value::Inst(user)),
                (Op::Store { value, .. }, _) if *value == pointer => uses.has_others = true,
                (Op::Load { .. } | Op::Store { .. }, _) => uses.accesses.push(access(cx, local, user)?),
                (_, Some(Intrinsic::Lifetime { .. })) => uses.markers.push(user),
                (_, Some(_)) => return None,
                _ => uses.has_others = true,
            }
        }
    }
    Some(uses)
}

fn access<'a>(cx: &Cx<'a>, local: InstId, id: InstId) -> Option<Access<'a>> {
    let transfer = cx.transfer(id).filter(|transfer| transfer.access.atomic.is_none())?;
    let mut address = cx.address(transfer.pointer);
    when(*address.root == Value::Inst(local) && address.terms.len() <= 1)?;
    cx.require_plain(id)?;
    let index = address.terms.pop();
    if let Some(term) = &index {
        when((1..=LARGEST_ARRAY as i64).contains(&term.scale))?;
        // A product that wraps can land inside the object, while the lane is out of range.
        let is_exact = transfer.location.spread.is_some() || scales_in_bounds(cx, transfer.pointer, &term.index);
        cx.require(IndexCannotWrap, is_exact)?;
    }
    Some(Access { transfer, offset: address.offset, index })
}

/// Whether an `inbounds` `getelementptr` does all the scaling of this index, perhaps after extending it.
fn scales_in_bounds<'a>(cx: &Cx<'a>, pointer: &'a Value, index: &Value) -> bool {
    let Some(Op::Gep { flags, indices, .. }) = cx.definition(pointer) else { return false };
    let extends = |operand| matches!(cx.definition(operand), Some(Op::Cast { value, .. }) if value == index);
    flags.contains(Flags::INBOUNDS) && indices.iter().any(|operand| operand == index || extends(operand))
}

fn slots(mut accesses: Vec<Access>, size: u64) -> Option<Vec<Slot>> {
    let bytes = |access: &Access| {
        let (start, length) =
            if access.index.is_some() { (0, size) } else { (access.offset, access.transfer.size().into()) };
        let start = u64::try_from(start).ok()?;
        let fits = start + length <= size && u64::from(access.transfer.size()) <= size;
        (fits && (access.index.is_none() || size <= LARGEST_ARRAY)).then(|| start as u32..(start + length) as u32)
    };
    accesses.sort_by_key(|access| bytes(access).map(|bytes| bytes.start));
    let mut slots: Vec<Slot> = Vec::new();
    for access in accesses {
        let bytes = bytes(&access)?;
        match slots.last_mut().filter(|slot| bytes.start < slot.bytes.end) {
            Some(slot) => {
                slot.bytes.end = slot.bytes.end.max(bytes.end);
                slot.accesses.push(access);
            }
            None => slots.push(Slot { bytes, accesses: vec![access] }),
        }
    }
    Some(slots)
}

fn slot_type(edit: &Builder, slot: &Slot) -> Option<Type> {
    let (cx, size) = (edit.cx, slot.bytes.len() as u32);
    let bounds = |access: &Access| {
        let stride = access.index.as_ref().map_or(0, |term| term.scale as u32);
        (access.offset as u32).wrapping_sub(slot.bytes.start) | access.transfer.size() | stride
    };
    let parts: Vec<_> = slot.accesses.iter().map(|access| (access.transfer.ty.clone(), bounds(access))).collect();
    let ty = edit.common_type(size, &parts);
    let shape = cx.shape(&ty)?;
    when(slot.accesses.iter().all(|access| access.transfer.shape.pointer == shape.pointer))?;
    when(matches!(ty, Type::Vector(..)) || slot.accesses.iter().all(|access| access.index.is_none())).map(|()| ty)
}

fn promote(edit: &mut Builder, slot: &Slot, ty: &Type, markers: &[InstId]) {
    let cx = edit.cx;
    let accesses = slot.accesses.iter().map(|access| (access.transfer.id, Some(access)));
    let mut events: Vec<_> = accesses.chain(markers.iter().map(|&marker| (marker, None))).collect();
    events.sort_by_key(|&(id, _)| (cx.facts.flow.position(cx.body.block_of(id)), cx.body.rank(id)));
    let writes = events.iter().filter(|(id, _)| !is_load(cx.op(*id))).map(|&(id, _)| cx.body.block_of(id));
    let mut variable = Variable::new(cx, ty.clone(), writes);
    for (id, access) in events {
        let block = cx.body.block_of(id);
        edit.move_to(id);
        let Some(access) = access else {
            variable.set(block, Value::constant(ty.clone(), ConstantKind::Undef));
            continue;
        };
        if is_load(cx.op(id)) {
            let whole = variable.get(edit, block);
            let value = read(edit, whole, access, slot);
            edit.replace(id, value);
        } else {
            let is_whole = access.transfer.size() == slot.bytes.len() as u32;
            let old = if is_whole { Value::poison(ty.clone()) } else { variable.get(edit, block) };
            variable.set(block, write(edit, old, access, slot));
            edit.remove(id);
        }
    }
    variable.finish(edit);
}

fn read(edit: &mut Builder, whole: Value, access: &Access, slot: &Slot) -> Value {
    let Some(term) = &access.index else {
        return edit.slice(whole, access.offset as u32 - slot.bytes.start, access.transfer.ty);
    };
    let (lane, indices) = lane_indices(edit, &whole, access, term);
    let lanes =
        indices.into_iter().map(|index| Piece { value: edit.extract(whole.clone(), index), from: 0, size: lane });
    let lanes = lanes.collect();
    let joined = edit.join(lanes);
    edit.convert(joined, access.transfer.ty)
}

fn write(edit: &mut Builder, mut whole: Value, access: &Access, slot: &Slot) -> Value {
    let (value, size) = (access.transfer.value(), access.transfer.size());
    let Some(term) = &access.index else {
        return edit.overwrite(whole, access.offset as u32 - slot.bytes.start, Piece { value, from: 0, size });
    };
    let (lane, indices) = lane_indices(edit, &whole, access, term);
    for (index, from) in indices.into_iter().zip((0..).step_by(lane as usize)) {
        let element = edit.slice(value.clone(), from, &edit.type_of(&whole).scalar().clone());
        whole = edit.insert(whole, element, index);
    }
    whole
}

/// The size of the vector's lanes, and the indices of those that an indexed access touches. The index is not undef,
/// since it was part of an address.
fn lane_indices(edit: &mut Builder, vector: &Value, access: &Access, term: &Term) -> (u32, Vec<Value>) {
    let lane = edit.shape(&edit.type_of(vector)).lane;
    let bits = edit.index_bits(access.transfer.pointer);
    let in_lanes = |bytes: i64| Value::int(bits, (bytes / i64::from(lane)).into());
    let extension = if term.extension == Extension::Zero { CastOp::ZExt } else { CastOp::SExt };
    let index = edit.cast(extension, term.index.clone(), Type::Int(bits));
    let first = edit.binary(BinaryOp::Mul, index, in_lanes(term.scale));
    let starts = (0..access.transfer.size()).step_by(lane as usize).map(|start| access.offset + i64::from(start));
    (lane, starts.map(|start| edit.binary(BinaryOp::Add, first.clone(), in_lanes(start))).collect())
}
