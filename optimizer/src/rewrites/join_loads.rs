//! The `or` already spreads each piece's poison over the whole, so a wide integer load is exact.
//!
//! The new load takes the place of the last of the old ones.

use super::cut::Field;
use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "join-loads",
    summary: "Turn narrow loads that are shifted and ored together into one load, swapped if need be.",
    guards: &[NoGap, NotVolatile, NoClobberBetween, NoSyncBetween, AlignmentHolds, ByteOrder],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::ARITHMETIC,
    run,
};

const MOST_PIECES: usize = 8;

/// A load, and how many bytes lie below it in the result.
type Leaf<'a> = (Transfer<'a>, u32);

fn is_or(op: &Op) -> bool {
    matches!(op, Op::Binary { op: BinaryOp::Or, .. })
}

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    when(is_or(cx.op(id)))?;
    when(cx.body.use_count(id) != 1 || !cx.body.users(&Value::Inst(id)).any(|user| is_or(cx.op(user))))?;
    let mut leaves = leaves(cx, id)?;
    leaves.sort_by_key(|(_, low)| *low);
    let (lowest, size) = (leaves[0].1, leaves.iter().map(|(load, _)| load.size()).sum::<u32>());
    when(leaves.windows(2).all(|pair| pair[0].1 + pair[0].0.size() == pair[1].1))?;
    let last = leaves.iter().map(|(load, _)| load).reduce(|a, b| if cx.precedes(a.id, b.id) { b } else { a })?;
    let offsets =
        leaves.iter().map(|(load, _)| last.location.distance_to(load.location)).collect::<Option<Vec<_>>>()?;
    let start = *offsets.iter().min()?;
    let is_swapped = is_swapped(cx, &leaves, &offsets)?;

    let mut crossed = Hazards::empty();
    for (load, _) in &leaves {
        when(load.access.atomic.is_none())?;
        cx.require_plain(load.id)?;
        if load.id != last.id {
            crossed |= cx.allow_move(Motion::SinkLoad, load.location, load.id, last.id)?;
        }
    }
    let stated = leaves.iter().zip(&offsets).map(|((load, _), offset)| align_at(load.align(), start - offset));
    let align = cx.natural_align(stated.fold(cx.known_align(last.pointer, start), u64::max), size);
    when(cx.is_legal(last.location.space, size, align))?;

    let (mut edit, ty) = (cx.edit(last.id), Type::Int(size * 8));
    let originals: Vec<_> = leaves.iter().map(|(load, _)| load.id).collect();
    let pointer = edit.offset(last.pointer, start);
    let mut value = edit.load(ty.clone(), pointer, align, cx.inherited(&originals, Derivation::Reshaped, crossed));
    if is_swapped {
        value = edit.call_intrinsic(&format!("llvm.bswap.i{}", size * 8), ty, vec![value])?;
    }
    let placed = edit.place_field(value, &cx.inst(id).ty, lowest);
    originals.into_iter().for_each(|load| edit.remove(load));
    edit.finish_replacing(id, placed)
}

/// The loads under a tree of `or`s, in which nothing has another use.
fn leaves<'a>(cx: &Cx<'a>, root: InstId) -> Option<Vec<Leaf<'a>>> {
    let (mut leaves, mut stack) = (Vec::new(), vec![root]);
    while let Some(id) = stack.pop() {
        let Op::Binary { lhs, rhs, .. } = cx.op(id) else { return None };
        for operand in [lhs, rhs] {
            let inner = cx.used_once(operand)?;
            if is_or(cx.op(inner)) {
                stack.push(inner);
            } else {
                let field = Field::of(cx, operand).filter(|field| field.is_sole_use)?;
                leaves.push((cx.sole_load(field.value)?, field.low));
            }
        }
        when(leaves.len() + stack.len() <= MOST_PIECES)?;
    }
    Some(leaves)
}

/// Whether the pieces, least significant first, lie in memory against the target's byte order.
fn is_swapped(cx: &Cx, leaves: &[Leaf], offsets: &[i64]) -> Option<bool> {
    let ascends = offsets[0] < offsets[1];
    let follows = |low: usize, high: usize| offsets[low] + i64::from(leaves[low].0.size()) == offsets[high];
    cx.require(NoGap, (1..leaves.len()).all(|i| if ascends { follows(i - 1, i) } else { follows(i, i - 1) }))?;
    let is_swapped = ascends != cx.holds(ByteOrder, !cx.layout.big_endian());
    when(!is_swapped || leaves.iter().all(|(load, _)| load.size() == 1)).map(|()| is_swapped)
}
