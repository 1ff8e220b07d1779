//! Reductions of control flow. Each leaves no unreachable block, no needless phi and no needless jump.

use super::draft::{Choice, Draft, zero};
use ldst_ir::{BlockId, Cfg, Function, Inst, InstId, Op, Type, Value};
use std::collections::{HashMap, HashSet};

/// Ends a block with a return.
pub(super) fn return_early(draft: &mut Draft, choice: &mut Choice) {
    let result = draft.function.result.clone();
    let ret = Inst::new(Type::Void, Op::Ret((result != Type::Void).then(|| zero(&result))));
    draft.sweeping(|draft| {
        for block in draft.function.block_ids().rev() {
            if !matches!(draft.function.terminator(block), Some(Op::Ret(_))) && choice.take() {
                draft.function[block].insts.pop();
                draft.function.append(block, ret.clone());
            }
        }
        tidy(draft);
    });
}

pub(super) fn take_first_edge(draft: &mut Draft, choice: &mut Choice) {
    take_edge(draft, choice, <[BlockId]>::first);
}

pub(super) fn take_last_edge(draft: &mut Draft, choice: &mut Choice) {
    take_edge(draft, choice, <[BlockId]>::last);
}

/// Turns terminators with several successors into jumps. An invoke becomes a call.
fn take_edge(draft: &mut Draft, choice: &mut Choice, pick: fn(&[BlockId]) -> Option<&BlockId>) {
    draft.sweeping(|draft| {
        let function = &mut draft.function;
        for block in function.block_ids() {
            let Some(&last) = function[block].insts.last() else { continue };
            let successors = function[last].op.successors();
            let Some(&kept) = pick(&successors).filter(|_| successors.len() > 1 && choice.take()) else { continue };
            match &function[last].op {
                Op::Invoke { call, .. } => function[last].op = Op::Call(call.clone()),
                _ => _ = function[block].insts.pop(),
            }
            function.append(block, Inst::new(Type::Void, Op::Br(kept)));
        }
        tidy(draft);
    });
}

fn tidy(draft: &mut Draft) {
    drop_unreachable_blocks(&mut draft.function);
    let lone_values = fit_phis_to_edges(&mut draft.function);
    draft.replace(&lone_values);
    draft.replace(&stranded_landing_pads(&draft.function));
    merge_straight_lines(&mut draft.function);
    drop_unreachable_blocks(&mut draft.function);
}

fn drop_unreachable_blocks(function: &mut Function) {
    let cfg = Cfg::new(function);
    let kept: Vec<BlockId> = function.block_ids().filter(|&block| cfg.is_reachable(block)).collect();
    function.blocks = kept.iter().map(|&block| std::mem::take(&mut function[block])).collect();
    for &id in function.blocks.iter().flat_map(|block| &block.insts) {
        let op = &mut function.insts[id.0 as usize].op;
        if let Op::Phi { incoming, .. } = op {
            incoming.retain(|&(_, from)| cfg.is_reachable(from));
        }
        op.for_each_block_mut(|block| *block = BlockId(kept.partition_point(|other| other < block) as u32));
    }
}

/// Drops the values of edges that are gone. Returns the phis that have one value left.
fn fit_phis_to_edges(function: &mut Function) -> HashMap<InstId, Value> {
    let (cfg, mut lone_values) = (Cfg::new(function), HashMap::new());
    for block in function.block_ids() {
        for id in function[block].insts.clone() {
            let Op::Phi { incoming, .. } = &mut function[id].op else { break };
            let value_from = |from: &BlockId| incoming.iter().find(|edge| edge.1 == *from).cloned();
            *incoming = cfg.predecessors(block).iter().filter_map(value_from).collect();
            if let [(value, _)] = incoming.as_slice() {
                lone_values.insert(id, value.clone());
            }
        }
    }
    lone_values
}

/// The landing pads that no invoke unwinds to any more, each with a value to stand in for it.
fn stranded_landing_pads(function: &Function) -> HashMap<InstId, Value> {
    let unwind_target =
        |(_, inst): (_, &Inst)| if let Op::Invoke { unwind, .. } = inst.op { Some(unwind) } else { None };
    let unwound_to: HashSet<BlockId> = function.body().filter_map(unwind_target).collect();
    let others = function.block_ids().filter(|block| !unwound_to.contains(block));
    let pads =
        others.flat_map(|block| &function[block].insts).filter(|&&id| matches!(function[id].op, Op::LandingPad { .. }));
    pads.map(|&id| (id, zero(&function[id].ty))).collect()
}

/// Moves each block that has one predecessor, which only jumps to it, to the end of that. It is left empty.
fn merge_straight_lines(function: &mut Function) {
    let cfg = Cfg::new(function);
    let mut homes: Vec<BlockId> = function.block_ids().collect();
    for &block in cfg.reverse_postorder() {
        while let Some(&Op::Br(next)) = function.terminator(block)
            && cfg.predecessors(next).len() == 1
        {
            let moved = std::mem::take(&mut function[next].insts);
            function[block].insts.pop();
            function[block].insts.extend(moved);
            homes[next.0 as usize] = block;
        }
    }
    for &id in function.blocks.iter().flat_map(|block| &block.insts) {
        function.insts[id.0 as usize].op.for_each_block_mut(|block| *block = homes[block.0 as usize]);
    }
}
