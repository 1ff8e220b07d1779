//! A load at a join whose value is known in all predecessors, or all but one. The pointer may be a phi of the join.
//!
//! Edges that close a cycle are left to the loop rewrites, and no edge is split.

use super::prelude::*;
use ldst_ir::BlockId;

pub static REWRITE: Rewrite = Rewrite {
    name: "forward-through-phi",
    summary: "Replace a partially redundant load by a phi, loading on at most one edge.",
    guards: &[NotVolatile, NoClobberBetween, NoSyncBetween, NoExitBetween, AlwaysExecuted],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

const MOST_PREDECESSORS: usize = 8;

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let block = cx.body.block_of(id);
    let predecessors = cx.predecessors(block);
    when((2..=MOST_PREDECESSORS).contains(&predecessors.len()))?;
    let is_branch = |from| matches!(cx.op(cx.body.terminator(from)), Op::Br(_) | Op::CondBr { .. } | Op::Switch { .. });
    when(predecessors.iter().all(|&from| cx.facts.flow.advances(from, block) && is_branch(from)))?;
    let load = cx.load(id).filter(|load| load.access.atomic.is_none())?;
    let crossed = cx.hazards(Motion::TrustLoad, load.location, cx.events_above(id)?)?;

    let (mut edit, mut incoming, mut missing) = (cx.edit(id), Vec::<(Value, BlockId)>::new(), None);
    for &from in predecessors {
        let repeated = incoming.iter().find(|(_, earlier)| *earlier == from).map(|(value, _)| value.clone());
        match repeated.or_else(|| value_at_end(&mut edit, &load, from, crossed)) {
            Some(value) => incoming.push((value, from)),
            None => when(missing.replace(from).is_none())?,
        }
    }
    cx.require_plain(id)?;
    cx.allow(if missing.is_some() { Motion::HoistLoad } else { Motion::TrustLoad }, crossed)?;
    if let Some(from) = missing {
        let terminator = cx.body.terminator(from);
        cx.require(AlwaysExecuted, matches!(cx.op(terminator), Op::Br(_)))?;
        edit.move_to(terminator);
        let pointer = edit.reachable(pointer_on_edge(cx, &load, from))?;
        let metadata = cx.inherited(&[id], Derivation::Same, crossed);
        incoming.push((edit.load(load.ty.clone(), pointer, load.align(), metadata), from));
    }
    let phi = edit.phi(block, load.ty.clone(), incoming);
    edit.finish_replacing(id, phi)
}

fn pointer_on_edge<'a>(cx: &Cx<'a>, load: &Transfer<'a>, from: BlockId) -> &'a Value {
    if let Value::Inst(pointer) = load.pointer
        && let Op::Phi { incoming, .. } = cx.op(*pointer)
        && cx.body.block_of(*pointer) == cx.body.block_of(load.id)
        && let Some((value, _)) = incoming.iter().find(|(_, block)| *block == from)
    {
        return value;
    }
    load.pointer
}

fn value_at_end<'a>(edit: &mut Builder<'_, 'a>, load: &Transfer<'a>, from: BlockId, crossed: Hazards) -> Option<Value> {
    let (cx, terminator) = (edit.cx, edit.cx.body.terminator(from));
    let promises_lapse = crossed.intersects(Hazards::RETYPE | Hazards::NEW_SCOPES);
    let tags = if promises_lapse { Default::default() } else { load.location.tags };
    let location = cx.locate(pointer_on_edge(cx, load, from), Some(load.size().into()), tags);
    edit.move_to(terminator);
    let sources = cx.sources_before(terminator, &location);
    sources.iter().filter(|source| Some(source.bytes) == location.mask()).find_map(|source| edit.recall(source, load))
}
