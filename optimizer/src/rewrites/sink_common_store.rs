//! The other store is in the other arm or, if there is only one arm, before the branch. Either way every path stored
//! to these bytes already, so no store is invented.

use super::prelude::*;
use ldst_ir::BlockId;

pub static REWRITE: Rewrite = Rewrite {
    name: "sink-common-store",
    summary: "Replace the stores on the two ways into a join by one store of a phi.",
    guards: &[SameAddress, NotVolatile, NoClobberBetween, NoReadBetween, NoSyncBetween, NoExitBetween, AlignmentHolds],
    stages: &[Stage::Simplify, Stage::Remove],
    fires_on: any_target,
    anchor: On::STORE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let block = cx.body.block_of(id);
    let Op::Br(join) = *cx.op(cx.body.terminator(block)) else { return None };
    let &[first, second] = cx.predecessors(join) else { return None };
    let other = if first == block { second } else { first };
    when(cx.facts.flow.advances(block, join) && cx.facts.flow.advances(other, join))?;
    let end = cx.body.terminator(other);
    let has_one_arm = matches!(cx.op(end), Op::CondBr { .. }) && cx.predecessors(block) == [other];
    when(has_one_arm || matches!(cx.op(end), Op::Br(_)))?;
    let store = cx.store(id).filter(|store| store.access.atomic.is_none())?;
    cx.events_above(end)?.into_iter().filter_map(|event| cx.store(event)).find_map(|twin| {
        when(twin.ty == store.ty && twin.location.base == store.location.base && twin.access.atomic.is_none())?;
        cx.require(SameAddress, twin.location.same_bytes(store.location))?;
        cx.require_plain(id)?;
        cx.require_plain(twin.id)?;
        let mut below_twin = cx.events_below(twin.id)?;
        if has_one_arm {
            below_twin.extend(cx.events_above(id)?.into_iter().rev());
        }
        let crossed = cx.cross(Motion::SinkStore, store.location, cx.events_below(id)?)?
            | cx.cross(Motion::SinkStore, twin.location, below_twin)?;
        merge(cx, join, [store, twin], crossed)
    })
}

fn merge<'a>(cx: &Cx<'a>, join: BlockId, stores: [Transfer<'a>; 2], crossed: Hazards) -> Option<Edit> {
    let [first, second] = &stores;
    let mut edit = cx.edit(cx.after_phis(join));
    let incoming = stores.iter().map(|store| (store.value(), cx.body.block_of(store.id))).collect();
    let value = edit.phi(join, first.ty.clone(), incoming);
    let pointer = edit.common_pointer(first, second)?;
    let metadata = cx.inherited(&[first.id, second.id], Derivation::Same, crossed);
    edit.store(value, pointer, cx.common_align(first.align(), second.align()), metadata);
    edit.remove(first.id);
    edit.finish_removing(second.id)
}
