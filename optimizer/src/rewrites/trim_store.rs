//! Keeps the bytes from the first that may be seen to the last, if those make a legal access.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "trim-store",
    summary: "Shrink a store to the part that is not overwritten.",
    guards: &[NotVolatile, NotAtomic, NoReadBetween, NoExitBetween, NoHandoverBetween, AlignmentHolds, ByteOrder],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::STORE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let store = cx.store(id).filter(|store| store.size() > 1)?;
    let fate = cx.fate(id);
    let overwritten = fate.replaced & !fate.at_end & !fate.unknown;
    when(overwritten != 0)?;
    cx.require_plain(id)?;
    let kept = hull(fate.all & !fate.unseen(cx, overwritten))?;
    let (start, size) = (kept.start, kept.len() as u32);
    when(size < store.size() && cx.is_legal(store.location.space, size, align_at(store.align(), start.into())))?;
    // Parts of two lanes would become one integer, which the poison of either would spoil.
    let is_in_one_lane = start / store.shape.lane == (start + size - 1) / store.shape.lane;
    when((is_in_one_lane && store.shape.pointer.is_none()) || (start | size).is_multiple_of(store.shape.lane))?;
    let mut edit = cx.edit(id);
    let value = edit.join(vec![Piece { value: store.value(), from: start, size }]);
    edit.store_part(&store, start, value);
    edit.finish_removing(id)
}
