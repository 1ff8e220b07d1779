//! The new load goes just before the copy, where the source still holds what is copied. The copy may then be dead.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "forward-memcpy",
    summary: "Load from a memcpy's source instead of its destination.",
    guards: &[Covered, NotVolatile, NoClobberBetween, NoHandoverBetween, AlignmentHolds],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let source = cx.sources(id).iter().find(|source| source.kind == Kind::Copy)?;
    let load = cx.load(id).filter(|load| load.access.atomic.is_none())?;
    let Intrinsic::Copy { from, .. } = cx.intrinsic(source.id)? else { return None };
    cx.require(Covered, Some(source.bytes) == load.location.mask())?;
    cx.require_plain(id)?;
    cx.require_current(source, source.bytes)?;
    let stated = cx.op(source.id).as_call()?.arguments[1].attributes.align().unwrap_or(1);
    let known = align_at(stated, source.offset).max(cx.known_align(from, source.offset));
    let align = if cx.holds(AlignmentHolds, known >= load.align()) { load.align() } else { known };
    let mut edit = cx.edit(source.id);
    let pointer = edit.offset(from, source.offset);
    let value = edit.load(load.ty.clone(), pointer, align, Vec::new());
    edit.finish_replacing(id, value)
}
