//! A poison or oversized index makes the lane poison, but would make the new load undefined. So a variable index is
//! frozen and then masked into range. The new load goes where the index is known.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "load-one-lane",
    summary: "Turn an extraction from a loaded vector into a scalar load.",
    guards: &[IndexInRange, NotUndef, NotVolatile, NoClobberBetween, NoSyncBetween, AlignmentHolds],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::EXTRACT,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Op::ExtractElement { vector, index } = cx.op(id) else { return None };
    let load = cx.sole_load(vector).filter(|load| load.access.atomic.is_none())?;
    let (count, lane, ty) = (load.ty.lanes(), load.shape.lane, load.ty.scalar());
    cx.require_plain(load.id)?;
    if let Some(index) = index.as_bits() {
        let index = index.to_u64().filter(|&index| index < count.into())? as u32;
        let mut edit = cx.edit(load.id);
        let value = edit.load_part(&load, index * lane, ty.clone());
        edit.remove(load.id);
        return edit.finish_replacing(id, value);
    }
    when(count.is_power_of_two() && cx.layout.alloc_size(ty) == Some(lane.into()))?;
    let crossed = cx.allow_move(Motion::SinkLoad, load.location, load.id, id)?;
    let mut edit = cx.edit(id);
    let (frozen, bits) = (edit.frozen(index), edit.index_bits(load.pointer));
    let is_in_range = frozen == *index && cx.upper_bound(index).is_some_and(|most| most < count.into());
    let mut position = edit.resize(frozen, bits);
    if !cx.holds(IndexInRange, is_in_range) {
        position = edit.binary(BinaryOp::And, position, Value::int(bits, (count - 1).into()));
    }
    let pointer = edit.gep(Flags::empty(), ty.clone(), load.pointer.clone(), position);
    let metadata = cx.inherited(&[load.id], Derivation::Reshaped, crossed);
    let value = edit.load(ty.clone(), pointer, cx.derived_align(load.align(), lane.into()), metadata);
    edit.remove(load.id);
    edit.finish_replacing(id, value)
}
