//! The bytes are loaded before the loop and stored at each of its exits. Some store must open each iteration: then
//! the source has written them by the time that the target does, and no store is invented that could race.

use super::prelude::*;
use super::ssa::Variable;
use crate::analysis::{Location, Loop};
use ldst_ir::BlockId;

pub static REWRITE: Rewrite = Rewrite {
    name: "promote-in-loop",
    summary: "Keep in a register, throughout a loop, bytes that it stores to.",
    guards: &[AlwaysExecuted, NotVolatile, NoClobberBetween, NoReadBetween, NoSyncBetween, NoExitBetween],
    stages: &[Stage::Loops],
    fires_on: any_target,
    anchor: On::STORE,
    run,
};

/// The blocks after a loop, if each is reached from the loop alone and can take a store.
fn exits(cx: &Cx, within: &Loop) -> Option<Vec<BlockId>> {
    let mut exits: Vec<_> = within.blocks.iter().flat_map(|&block| cx.successors(block)).collect();
    exits.retain(|&block| !within.contains(block));
    exits.sort();
    exits.dedup();
    let is_own = |&exit: &BlockId| {
        cx.predecessors(exit).iter().all(|&from| within.contains(from))
            && !matches!(cx.op(cx.after_phis(exit)), Op::LandingPad { .. } | Op::Other(_))
    };
    (!exits.is_empty() && exits.iter().all(is_own)).then_some(exits)
}

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let within = cx.loop_of(id)?;
    let store = cx.store(id).filter(|store| store.access.atomic.is_none())?;
    let mut edit = cx.edit(cx.body.terminator(within.entry));
    let pointer = edit.recomputed(within, store.pointer, None, true)?;
    let (exits, events) = (exits(cx, within)?, cx.events_in(within)?);
    let is_member = |&event: &InstId| {
        let is_alike = |other: Transfer| other.ty == store.ty && other.access.atomic.is_none();
        cx.transfer(event).is_some_and(|other| is_alike(other) && other.location.same_bytes(store.location))
    };
    let (members, others): (Vec<InstId>, Vec<InstId>) = events.iter().partition(|event| is_member(event));
    members.iter().try_for_each(|&member| cx.require_plain(member))?;
    cx.require(AlwaysExecuted, cx.opens_each_iteration(within, id))?;
    let has_same_tags =
        members.iter().all(|&member| cx.effect(member).location().is_some_and(|l| l.tags == store.location.tags));
    let location =
        if has_same_tags { *store.location } else { Location { tags: Default::default(), ..*store.location } };
    let hazards = cx.hazards_in(&location, &others);
    cx.require_none(hazards & (Motion::HoistLoad.forbidden() | Motion::SinkStore.forbidden()))?;

    let stores = members.iter().filter(|&&member| !is_load(cx.op(member))).map(|&member| cx.body.block_of(member));
    let mut variable = Variable::new(cx, store.ty.clone(), stores.chain([within.entry]));
    if members.iter().any(|&member| is_load(cx.op(member))) {
        // The loop may give the bytes their type, so this load has no metadata.
        variable.set(within.entry, edit.load(store.ty.clone(), pointer.clone(), store.align(), Vec::new()));
    }
    for &member in &members {
        let block = cx.body.block_of(member);
        if let Some(store) = cx.store(member) {
            variable.set(block, store.value());
            edit.remove(member);
        } else {
            let value = variable.get(&mut edit, block);
            edit.replace(member, value);
        }
    }
    for exit in exits {
        let value = variable.get(&mut edit, exit);
        edit.move_to(cx.after_phis(exit));
        edit.store(value, pointer.clone(), store.align(), cx.inherited(&members, Derivation::Reshaped, hazards));
    }
    variable.finish(&mut edit);
    edit.finish()
}
