//! Guessing which join of the target is which of the source. A wrong guess can cost a proof, but cannot make one.

use crate::induction::must_progress;
use crate::pair::{Pair, Side};
use itertools::Itertools;
use ldst_ir::{BlockId, Cfg, Function, InstId, Op};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::rc::Rc;

/// How many instructions from the start of a join tell it from others.
const FEATURES: usize = 12;
/// With more pairs of joins than this, only functions with the same edges are lined up.
const MOST_COMPARISONS: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Cut {
    pub blocks: [BlockId; 2],
    pub forks: [BlockId; 2],
    pub is_loop: bool,
    /// The place in reverse postorder of the source's block, and of the last block that leads to it.
    pub rank: usize,
    pub last_rank: usize,
}

#[derive(Clone)]
pub struct Cuts {
    pub all: Vec<Cut>,
    pub cfgs: Rc<[Cfg; 2]>,
    /// For each block of each side, its cut, unless that has been dropped.
    at: [Vec<Option<usize>>; 2],
    is_fork: [Vec<bool>; 2],
    /// For each block of the source, whether some cut can come after it.
    leads_to_cut: Vec<bool>,
}

struct Join {
    block: BlockId,
    fork: BlockId,
    latches: Vec<BlockId>,
    features: Vec<u64>,
}

fn successors(function: &Function, block: BlockId) -> impl Iterator<Item = BlockId> {
    function.terminator(block).map(Op::successors).unwrap_or_default().into_iter().unique()
}

pub fn phis(function: &Function, block: BlockId) -> impl Iterator<Item = InstId> {
    function[block].insts.iter().copied().take_while(|&id| matches!(function[id].op, Op::Phi { .. }))
}

fn ranks(function: &Function, cfg: &Cfg) -> Vec<usize> {
    let mut ranks = vec![0; function.blocks.len()];
    cfg.reverse_postorder().iter().enumerate().for_each(|(rank, block)| ranks[block.0 as usize] = rank);
    ranks
}

/// For each block, how many paths lead on from it, if each ends where it would go round a loop.
pub fn count_paths(function: &Function, cfg: &Cfg) -> Vec<u64> {
    let mut paths = vec![1u64; function.blocks.len()];
    for &block in cfg.reverse_postorder().iter().rev() {
        let onwards = successors(function, block).map(|next| paths[next.0 as usize]);
        paths[block.0 as usize] = onwards.fold(0, u64::saturating_add).max(1);
    }
    paths
}

/// What the first instructions from a block on are, as far as few passes would change it.
fn features(function: &Function, block: BlockId) -> Vec<u64> {
    let next = |block: &BlockId| if let Some(Op::Br(next)) = function.terminator(*block) { Some(*next) } else { None };
    let insts = std::iter::successors(Some(block), next).take(FEATURES).flat_map(|block| &function[block].insts);
    let feature = |&id: &InstId| {
        let inst = &function[id];
        let callee = inst.op.as_call().and_then(|call| call.callee.as_global());
        let constant = match &inst.op {
            Op::Phi { .. } | Op::Br(_) | Op::DebugRecord { .. } | Op::Cast { .. } => return None,
            Op::ICmp { rhs: last, .. } | Op::Binary { rhs: last, .. } | Op::Store { value: last, .. } => last.as_bits(),
            Op::Gep { indices, .. } => indices.last().and_then(|last| last.as_bits()),
            _ => None,
        };
        let kind = callee.is_none().then(|| std::mem::discriminant(&inst.op));
        Some(FxBuildHasher.hash_one((kind, &inst.ty, callee, constant)))
    };
    insts.filter_map(feature).take(FEATURES).collect()
}

/// The joins after which some choice is left, in the order of the text.
fn joins(function: &Function, cfg: &Cfg) -> Vec<Join> {
    let (ranks, paths) = (ranks(function, cfg), count_paths(function, cfg));
    let join = |block: BlockId| {
        let from =
            cfg.predecessors(block).iter().copied().filter(|&from| cfg.is_reachable(from)).unique().collect_vec();
        let fork = cfg.idom(block).filter(|_| from.len() > 1)?;
        let latches = from.into_iter().filter(|from| ranks[from.0 as usize] >= ranks[block.0 as usize]).collect_vec();
        // Neither an exception nor the result of an `invoke` is a phi, so neither can be skipped to.
        let catches = function[block].insts.iter().any(|&id| matches!(function[id].op, Op::LandingPad { .. }));
        let is_return = matches!(function.terminator(fork), Some(Op::Invoke { normal, .. }) if *normal == block);
        let is_useful = !latches.is_empty() || paths[block.0 as usize] > 1;
        (is_useful && !catches && !is_return).then(|| Join {
            block,
            fork,
            latches,
            features: features(function, block),
        })
    };
    function.block_ids().filter_map(join).collect()
}

impl Join {
    /// Zero if the two cannot be a cut.
    fn likeness(&self, other: &Join, functions: [&Function; 2]) -> usize {
        let mut left = other.features.clone();
        let shared =
            self.features.iter().filter_map(|own| left.iter().position(|f| f == own).map(|at| left.remove(at)));
        let (shared, is_loop) = (shared.count(), !self.latches.is_empty());
        let sizes = [(0, self), (1, other)].map(|(side, join)| functions[side][join.block].insts.len());
        match is_loop != other.latches.is_empty()
            && (is_loop || 2 * shared >= self.features.len().min(other.features.len()))
        {
            true => 1 + 2 * shared + usize::from(sizes[0] == sizes[1]) + if is_loop { 4 * FEATURES } else { 0 },
            false => 0,
        }
    }
}

/// The pairs of joins, in order, that are most alike in all.
fn line_up<'j>(joins: &'j [Vec<Join>; 2], functions: [&Function; 2]) -> Vec<[&'j Join; 2]> {
    let [old, new] = joins;
    let [source, target] = functions;
    let same_edges = |block| successors(source, block).sorted().eq(successors(target, block).sorted());
    if source.blocks.len() == target.blocks.len() && source.block_ids().all(same_edges) {
        return old.iter().filter_map(|a| Some([a, new.iter().find(|b| b.block == a.block)?])).collect();
    }
    if old.len() * new.len() > MOST_COMPARISONS {
        return Vec::new();
    }
    let mut best = vec![vec![0; new.len() + 1]; old.len() + 1];
    for (i, j) in itertools::iproduct!(0..old.len(), 0..new.len()) {
        best[i + 1][j + 1] = (best[i][j] + old[i].likeness(&new[j], functions)).max(best[i][j + 1]).max(best[i + 1][j]);
    }
    let (mut i, mut j, mut pairs) = (old.len(), new.len(), Vec::new());
    while i > 0 && j > 0 {
        let likeness = old[i - 1].likeness(&new[j - 1], functions);
        if likeness > 0 && best[i][j] == best[i - 1][j - 1] + likeness {
            pairs.push([&old[i - 1], &new[j - 1]]);
            (i, j) = (i - 1, j - 1);
        } else if best[i][j] == best[i - 1][j] {
            i -= 1;
        } else {
            j -= 1;
        }
    }
    pairs
}

impl Cuts {
    pub fn new(pair: &Pair, cfgs: [Cfg; 2]) -> Cuts {
        let sides = [Side::Source, Side::Target].map(|side| pair.side(side));
        let functions = sides.map(|side| side.function);
        let (joins, ranks) = ([0, 1].map(|side| joins(functions[side], &cfgs[side])), ranks(functions[0], &cfgs[0]));
        let mut cuts = Cuts {
            all: Vec::new(),
            cfgs: Rc::new(cfgs),
            at: functions.map(|function| vec![None; function.blocks.len()]),
            is_fork: functions.map(|function| vec![false; function.blocks.len()]),
            leads_to_cut: vec![false; functions[0].blocks.len()],
        };
        for joins @ [old, new] in line_up(&joins, functions) {
            let is_loop = !old.latches.is_empty() || !new.latches.is_empty();
            if !is_loop || must_progress(sides[0], &old.latches) || !must_progress(sides[1], &new.latches) {
                let rank = ranks[old.block.0 as usize];
                let last_rank = old.latches.iter().map(|latch| ranks[latch.0 as usize]).fold(rank, usize::max);
                cuts.add(Cut {
                    blocks: joins.map(|j| j.block),
                    forks: joins.map(|j| j.fork),
                    is_loop,
                    rank,
                    last_rank,
                });
            }
        }
        cuts
    }

    fn add(&mut self, cut: Cut) {
        for side in 0..2 {
            self.at[side][cut.blocks[side].0 as usize] = Some(self.all.len());
            self.is_fork[side][cut.forks[side].0 as usize] = true;
        }
        let mut pending = self.cfgs[0].predecessors(cut.blocks[0]).to_vec();
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut self.leads_to_cut[block.0 as usize], true) {
                pending.extend(self.cfgs[0].predecessors(block));
            }
        }
        self.all.push(cut);
    }

    pub fn at(&self, side: Side, block: BlockId) -> Option<usize> {
        self.at[side as usize][block.0 as usize]
    }

    pub fn is_fork(&self, side: Side, block: BlockId) -> bool {
        self.is_fork[side as usize][block.0 as usize]
    }

    pub fn is_past_all(&self, block: BlockId) -> bool {
        !self.leads_to_cut[block.0 as usize]
    }

    pub fn remove(&mut self, cut: usize) {
        (0..2).for_each(|side| self.at[side][self.all[cut].blocks[side].0 as usize] = None);
    }
}
