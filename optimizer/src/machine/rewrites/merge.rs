//! Makes one access of two that touch, overlap or, for loads, lie close together.
//!
//! On the IR one poison byte would spoil the whole of a wide integer. The bytes between two loads are in the same
//! object, so they can be read.

use super::{Cx, pass};
use crate::Guard;
use crate::analysis::align_at;
use crate::context::when;
use crate::machine::{At, Inst, Mem, Op, Value, Width, Words};

pass!(
    MERGE_LOADS,
    "merge-loads",
    "Make one load of two from the same base, and take each value from its bits.",
    [NotVolatile, NotAtomic, NoClobberBetween, NoSyncBetween, AlignmentHolds, ByteOrder],
    merge_loads,
    redefines_loads
);

pass!(
    MERGE_STORES,
    "merge-stores",
    "Make one store of two that touch or overlap.",
    [NotVolatile, NotAtomic, NoGap, NoClobberBetween, NoReadBetween, NoSyncBetween, AlignmentHolds, ByteOrder],
    merge_stores
);

/// The access from the first byte of the two to the last.
fn hull(a: &Mem, b: &Mem) -> Option<Mem> {
    let (low, high) = if a.offset <= b.offset { (a, b) } else { (b, a) };
    let bytes =
        u32::try_from(a.end().max(b.end()) - low.offset).ok().filter(|&bytes| bytes <= 64 && a.descriptor.is_none())?;
    Some(Mem {
        align: low.align.max(align_at(high.align, high.offset - low.offset)),
        is_invariant: a.is_invariant && b.is_invariant && bytes <= a.bytes + b.bytes,
        is_uniform: a.is_uniform && b.is_uniform,
        ..low.part(0, bytes).plain()
    })
}

/// The least alignment of the merged access, if the target has it and it pays.
fn needed_alignment(cx: &Cx, merged: &Mem, a: &Mem, b: &Mem) -> Option<u64> {
    let grows = merged.bytes > a.bytes.max(b.bytes);
    when(!grows || cx.machine.gains_by(merged))?;
    cx.machine.least_alignment(merged)
}

/// Keeps the registers of the parts whole, where an access can have several.
fn lanes(cx: &Cx, pair: &[Inst; 2]) -> Width {
    let is_wide =
        |inst: &Inst| inst.access().is_some_and(|mem| mem.bytes as usize == 8 * (inst.defs.len() + inst.uses.len()));
    if cx.machine.traits().words == Words::Typed && !pair.iter().any(is_wide) { Width::W32 } else { Width::W64 }
}

fn merge_loads(cx: &mut Cx, at: At) -> Option<()> {
    cx.single(at, Op::Load)?;
    let (meeting, merged) = cx.neighbour(at, |a, b| {
        let merged = cx.machine.rounded_up(hull(a, b)?);
        when(merged.bytes <= 16 || merged.bytes <= 2 * (a.bytes + b.bytes))?;
        cx.require(Guard::AlignmentHolds, merged.align >= needed_alignment(cx, &merged, a, b)?)?;
        Some(merged)
    })?;
    let (at, pair) = cx.gather(meeting);
    let (big_endian, lanes, start) = (cx.big_endian(), lanes(cx, &pair), merged.offset);
    cx.replace(at, 2, |b| {
        let whole = b.load(Op::Load, merged, lanes, &[]);
        for (load, mem) in pair.iter().filter_map(|load| Some((load, load.access()?))) {
            b.redefine(load, &whole.bytes((mem.offset - start) as u32, mem.bytes, big_endian));
        }
    })
}

fn merge_stores(cx: &mut Cx, at: At) -> Option<()> {
    cx.single(at, Op::Store)?;
    let (meeting, merged) = cx.neighbour(at, |a, b| {
        let merged = hull(a, b)?;
        let needed = needed_alignment(cx, &merged, a, b)?;
        cx.require(Guard::NoGap, merged.bytes <= a.bytes + b.bytes)?;
        cx.require(Guard::AlignmentHolds, merged.align >= needed)?;
        Some(merged)
    })?;
    let (at, pair) = cx.gather(meeting);
    let (big_endian, lanes, mut whole) = (cx.big_endian(), lanes(cx, &pair), Value::zero(8 * merged.bytes));
    for (store, mem) in pair.iter().filter_map(|store| Some((store, store.access()?))) {
        whole =
            whole.replacing_bytes((mem.offset - merged.offset) as u32, cx.code.stored(store, mem.bytes), big_endian);
    }
    cx.replace(at, 2, |b| b.store(merged, &whole, lanes))
}
