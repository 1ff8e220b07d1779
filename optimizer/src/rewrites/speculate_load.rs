//! Pays when the load is all that its block does to memory: the branch may then become a select, and the load can
//! merge with those above it.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "speculate-load",
    summary: "Hoist a conditional load of readable memory above its branch.",
    guards: &[Dereferenceable, NoaliasHolds, NotVolatile, AlignmentHolds, MetadataHolds],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let block = cx.body.block_of(id);
    let &[above] = cx.predecessors(block) else { return None };
    let (branch, end) = (cx.body.terminator(above), cx.body.terminator(block));
    when(matches!((cx.op(branch), cx.op(end)), (Op::CondBr { .. }, Op::Br(_))))?;
    when(cx.body.first_event(block) == id && cx.body.next_event(id) == Some(end))?;
    let load = cx.load(id).filter(|load| load.access.atomic.is_none())?;
    cx.require_plain(id)?;
    cx.require_speculable(load.pointer, load.location)?;
    let known = cx.known_align(load.pointer, 0);
    let align = if cx.holds(AlignmentHolds, known >= load.align()) { load.align() } else { known };
    let mut edit = cx.edit(branch);
    let pointer = edit.rebuilt(load.pointer)?;
    let metadata = cx.inherited(&[id], Derivation::Speculated, Hazards::empty());
    let value = edit.load(load.ty.clone(), pointer, align, metadata);
    edit.finish_replacing(id, value)
}
