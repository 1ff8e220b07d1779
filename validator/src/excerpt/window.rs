//! The windows worth trying: each holds every change, and is entered only at its start.

use super::diff::{Diff, Margins};
use ldst_ir::{BlockId, Op};

/// How many accesses and calls before a change, and after it, the smallest window takes in.
const NEARBY: (usize, usize) = (2, 1);
/// How many dominators up, and branches down, the windows of a large function reach.
const REACHES: [usize; 5] = [0, 1, 2, 4, 8];
const MOST_BLOCKS: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    /// The first dominates the others. No cycle lies within.
    pub blocks: Vec<BlockId>,
    /// How many instructions at the start of the first block are left out: its phis at least.
    pub skipped: usize,
    /// If the window ends inside its only block, how many instructions at the end of that are left out.
    pub cut: Option<usize>,
}

pub fn windows<'d>(diff: &'d Diff, is_large: bool) -> impl Iterator<Item = Window> + 'd {
    let reaches = if is_large { &REACHES[..] } else { &REACHES[..1] };
    let wider = reaches.iter().filter_map(move |&reach| around(diff, reach));
    // In a small function, a window that starts at the entry saves too little.
    let wider = wider.filter(move |window| {
        is_large || window.blocks[0] != BlockId::ENTRY || window.cut > Some(1) || diff.margins.len() > 1
    });
    itertools::Itertools::dedup(nearby(diff).into_iter().chain(wider))
}

fn phis(diff: &Diff, side: usize, block: BlockId) -> usize {
    let function = diff.functions[side];
    function[block]
        .insts
        .iter()
        .take_while(|&&id| matches!(function[id].op, Op::Phi { .. } | Op::Alloca { .. }))
        .count()
}

/// Whether a window can start in a block: only after the phis and allocas that open it.
fn can_start(diff: &Diff, block: BlockId) -> bool {
    diff.margins[block.0 as usize].is_none_or(|margins| (0..2).all(|side| margins.head >= phis(diff, side, block)))
}

/// The changes and the nearest accesses, if all lie in one block.
fn nearby(diff: &Diff) -> Option<Window> {
    let block = itertools::Itertools::exactly_one(diff.changed()).ok().filter(|&block| can_start(diff, block))?;
    let (Margins { head, tail }, function) = (diff.margins[block.0 as usize]?, diff.functions[0]);
    let insts = &function[block].insts;
    let touches_memory = |position: &usize| {
        matches!(
            function[insts[*position]].op,
            Op::Load { .. } | Op::Store { .. } | Op::Call(_) | Op::Fence(_) | Op::AtomicRmw { .. }
        )
    };
    let first = phis(diff, 0, block);
    let skipped = (first..head).rev().filter(touches_memory).nth(NEARBY.0 - 1).unwrap_or(first);
    let last = (insts.len() - tail..insts.len() - 1).filter(touches_memory).nth(NEARBY.1 - 1);
    (tail > 0).then(|| Window {
        blocks: vec![block],
        skipped,
        cut: Some(last.map_or(1, |last| insts.len() - last - 1)),
    })
}

fn around(diff: &Diff, reach: usize) -> Option<Window> {
    let (cfg, function) = (diff.cfg(), diff.functions[0]);
    let mut blocks: Vec<BlockId> = diff.changed().collect();
    let mut start = *blocks.first().filter(|_| blocks.iter().all(|&block| cfg.is_reachable(block)))?;
    while !can_start(diff, start) || !blocks.iter().all(|&block| cfg.dominates(start, block)) {
        start = cfg.idom(start)?;
    }
    let successors = |block| function.terminator(block).map(Op::successors).unwrap_or_default();
    for _ in 0..reach {
        start = cfg.idom(start).filter(|&above| can_start(diff, above)).unwrap_or(start);
    }
    // Downwards, only where that brings in no other way to get there.
    for _ in 0..reach {
        let is_enclosed = |next: &BlockId| cfg.predecessors(*next).iter().all(|from| blocks.contains(from));
        let next: Vec<BlockId> = blocks.iter().flat_map(|&block| successors(block)).filter(is_enclosed).collect();
        blocks.extend(next.into_iter().filter(|&next| cfg.dominates(start, next)));
        blocks.sort_unstable();
        blocks.dedup();
    }
    let mut next = 0;
    while let Some(&block) = blocks.get(next).filter(|_| blocks.len() <= MOST_BLOCKS) {
        for &from in cfg.predecessors(block).iter().filter(|&&from| block != start && cfg.is_reachable(from)) {
            blocks.extend((!blocks.contains(&from)).then_some(from));
        }
        next += 1;
    }
    let ordered: Vec<BlockId> =
        cfg.reverse_postorder().iter().copied().filter(|block| blocks.contains(block)).collect();
    let goes_back =
        |(index, &block): (usize, &BlockId)| successors(block).iter().any(|next| ordered[..=index][1..].contains(next));
    if blocks.len() > MOST_BLOCKS || ordered.iter().enumerate().skip(1).any(goes_back) {
        return None;
    }
    let keeps_its_end = ordered.len() == 1 && diff.margins[start.0 as usize].is_some_and(|margins| margins.tail > 0);
    Some(Window { blocks: ordered, skipped: phis(diff, 0, start), cut: keeps_its_end.then_some(1) })
}
