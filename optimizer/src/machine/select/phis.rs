//! Turns phis into copies.
//!
//! On an edge that goes forward the phi's register is dead, so the copy may come before the branch. An edge that goes
//! backward gets a block of its own, unless each new value can be computed in its phi's register.

use super::Selector;
use crate::machine::{Block, Inst, Label, Op, Operand, Reg, Selected, Shape, edges, loops};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

type Copies = Vec<(Reg, Operand)>;

pub(super) fn eliminate(s: &mut Selector, ssa: &[Block], mut blocks: Vec<Selected>) -> Vec<Selected> {
    blocks.iter_mut().flat_map(|block| &mut block.insts).for_each(|inst| inst.rename(|reg| s.resolve(reg)));
    let mut by_edge: BTreeMap<(Label, Label), Copies> = BTreeMap::new();
    for (to, phi) in ssa.iter().enumerate().flat_map(|(to, block)| block.phis.iter().map(move |phi| (to, phi))) {
        for &(from, operand) in &phi.incoming {
            by_edge
                .entry((from, to))
                .or_default()
                .push((phi.def, operand.reg().map_or(operand, |reg| s.resolve(reg).into())));
        }
    }
    if by_edge.keys().any(|(from, to)| to <= from) {
        update_in_place(s, &blocks, &by_edge);
    }
    let mut split: BTreeMap<(Label, Label), Selected> = BTreeMap::new();
    for ((from, to), copies) in by_edge {
        let mut insts = in_sequence(s, copies);
        if to <= from && !insts.is_empty() && matches!(blocks[from].terminator(), Op::Branch(..)) {
            insts.push(Inst::new(Op::Jump(to), &[], &[]));
            split.insert((from, to), Selected { insts });
        } else {
            let end = blocks[from].insts.len() - 1;
            blocks[from].insts.splice(end..end, insts);
        }
    }
    with_edge_blocks(blocks, split)
}

/// Copies that happen at once. A source that is itself overwritten is read first.
fn in_sequence(s: &mut Selector, mut copies: Copies) -> Vec<Inst> {
    copies.retain(|&(to, from)| from.reg().map(|reg| s.resolve(reg)) != Some(to));
    let (mut first, mut then) = (Vec::new(), Vec::new());
    for &(to, mut from) in &copies {
        if from.reg().is_some_and(|reg| copies.iter().any(|(written, _)| written.id == reg.id)) {
            let saved = s.fresh(to.bank, to.bytes);
            first.push(Inst::copy(saved, std::mem::replace(&mut from, saved.into())));
        }
        then.push(Inst::copy(to, from));
    }
    first.extend(then);
    first
}

/// Whether the instruction can compute `next` in the register of its input `old`.
fn can_overwrite(inst: &Inst, old: Reg, next: Reg) -> bool {
    let is_first = match inst.access() {
        Some(mem) if matches!(mem.shape, Shape::PreIndexed | Shape::PostIndexed(_)) => mem.base_register() == Some(old),
        _ => matches!(inst.op, Op::Binary(..)) && inst.uses[0] == old.into(),
    };
    is_first && inst.defs.last() == Some(&next) && inst.inputs().filter(|reg| reg.id == old.id).count() == 1
}

/// Gives the next value of a loop's variable the phi's register, if the instruction that computes it is its last use.
fn update_in_place(s: &mut Selector, blocks: &[Selected], by_edge: &BTreeMap<(Label, Label), Copies>) {
    let mut last_use: FxHashMap<u32, (Label, usize)> = FxHashMap::default();
    for (label, block) in blocks.iter().enumerate() {
        let by_phis =
            by_edge.range((label, 0)..(label + 1, 0)).flat_map(|(_, copies)| copies).filter_map(|copy| copy.1.reg());
        let by_insts =
            block.insts.iter().enumerate().flat_map(|(index, inst)| inst.inputs().map(move |reg| (reg, index)));
        last_use
            .extend(by_insts.chain(by_phis.map(|reg| (reg, usize::MAX))).map(|(reg, index)| (reg.id, (label, index))));
    }
    let loops = loops(edges(blocks.iter().map(Selected::terminator)));
    for (&(from, to), copies) in by_edge.iter().filter(|((from, to), _)| to <= from) {
        if loops.iter().any(|other| other.contains(&from) && *other.start() > to) {
            continue;
        }
        for (old, next) in copies.iter().filter_map(|&(old, next)| Some((old, next.reg()?))) {
            if let Some(&(label, index)) = last_use.get(&old.id)
                && label == from
                && blocks[from].insts.get(index).is_some_and(|inst| can_overwrite(inst, old, next))
                && s.can_move(next, old.bank)
            {
                s.alias(next, old);
            }
        }
    }
}

/// Puts the block of each edge after its source.
fn with_edge_blocks(blocks: Vec<Selected>, mut split: BTreeMap<(Label, Label), Selected>) -> Vec<Selected> {
    let edges: Vec<(Label, Label)> = split.keys().copied().collect();
    let moved = |label: Label| label + edges.partition_point(|edge| edge.0 < label);
    let mut all = Vec::new();
    for (label, mut block) in blocks.into_iter().enumerate() {
        let own = &edges[moved(label) - label..moved(label + 1) - label - 1];
        let redirect = |to| own.iter().position(|edge| edge.1 == to).map_or(moved(to), |n| moved(label) + 1 + n);
        block.insts.last_mut().into_iter().for_each(|inst| inst.op.relabel(redirect));
        all.push(block);
        for mut block in own.iter().filter_map(|edge| split.remove(edge)) {
            block.insts.last_mut().into_iter().for_each(|inst| inst.op.relabel(moved));
            all.push(block);
        }
    }
    all
}
