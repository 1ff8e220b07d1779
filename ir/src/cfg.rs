//! The control-flow graph of a function, with its dominator tree.
//!
//! Assumes that every branch names a block of the function. It describes the function as it was when it was built.
//! Nothing recurses, so depth costs no stack. Dominators are found by the iteration of Cooper, Harvey and Kennedy.

use crate::{BlockId, Function, Op};
use smallvec::SmallVec;

#[derive(Clone, Debug)]
pub struct Cfg {
    nodes: Vec<Node>,
    order: Vec<BlockId>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    predecessors: SmallVec<[BlockId; 2]>,
    /// The position in reverse postorder, if reachable.
    rank: Option<u32>,
    idom: Option<BlockId>,
    /// The block's subtree of the dominator tree is `first..first + size` in preorder.
    first: u32,
    size: u32,
}

impl Cfg {
    pub fn new(function: &Function) -> Cfg {
        let successors = |block| function.terminator(block).map(Op::successors).unwrap_or_default();
        let mut cfg = Cfg { nodes: vec![Node::default(); function.blocks.len()], order: Vec::new() };
        for block in function.block_ids() {
            for successor in successors(block) {
                cfg.node_mut(successor).predecessors.push(block);
            }
        }
        if function.is_definition() {
            cfg.find_order(successors);
            cfg.find_dominators();
            cfg.number_subtrees();
        }
        cfg
    }

    /// One entry for each edge, from unreachable blocks too, in the order of the text.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.node(block).predecessors
    }

    /// The reachable blocks. Each comes before its successors, except along an edge that closes a cycle.
    pub fn reverse_postorder(&self) -> &[BlockId] {
        &self.order
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.node(block).rank.is_some()
    }

    /// The immediate dominator. The entry and unreachable blocks have none.
    pub fn idom(&self, block: BlockId) -> Option<BlockId> {
        self.node(block).idom
    }

    /// Whether every path from the entry to `b` meets `a`: true if they are the same, or if `b` is unreachable.
    pub fn dominates(&self, a: BlockId, b: BlockId) -> bool {
        let (a, b) = (self.node(a), self.node(b));
        b.rank.is_none() || (a.first..a.first + a.size).contains(&b.first)
    }

    fn node(&self, block: BlockId) -> &Node {
        &self.nodes[block.0 as usize]
    }

    fn node_mut(&mut self, block: BlockId) -> &mut Node {
        &mut self.nodes[block.0 as usize]
    }

    fn find_order(&mut self, successors: impl Fn(BlockId) -> SmallVec<[BlockId; 2]>) {
        let mut stack = vec![(BlockId::ENTRY, successors(BlockId::ENTRY))];
        self.node_mut(BlockId::ENTRY).rank = Some(0);
        while let Some((block, pending)) = stack.last_mut() {
            match pending.pop() {
                Some(next) if self.is_reachable(next) => {}
                Some(next) => {
                    self.node_mut(next).rank = Some(0);
                    stack.push((next, successors(next)));
                }
                None => {
                    self.order.push(*block);
                    stack.pop();
                }
            }
        }
        self.order.reverse();
        for (rank, block) in (0..).zip(&self.order) {
            self.nodes[block.0 as usize].rank = Some(rank);
        }
    }

    fn find_dominators(&mut self) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for index in 1..self.order.len() {
                let block = self.order[index];
                // Latest first: in a long chain of exits to one block, each step then climbs one level.
                let mut predecessors = self.node(block).predecessors.clone();
                predecessors.sort_unstable_by_key(|&from| std::cmp::Reverse(self.node(from).rank));
                let placed =
                    predecessors.into_iter().filter(|&from| from == BlockId::ENTRY || self.idom(from).is_some());
                let idom = placed.reduce(|a, b| self.common_dominator(a, b));
                changed |= std::mem::replace(&mut self.node_mut(block).idom, idom) != idom;
            }
        }
    }

    fn common_dominator(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            let later = if self.node(a).rank > self.node(b).rank { &mut a } else { &mut b };
            *later = self.idom(*later).unwrap_or(BlockId::ENTRY);
        }
        a
    }

    fn number_subtrees(&mut self) {
        // Upwards, each subtree's size and its offset within its parent's; then downwards, offsets become positions.
        for index in (0..self.order.len()).rev() {
            let block = self.order[index];
            self.node_mut(block).size += 1;
            if let Some(parent) = self.idom(block) {
                self.node_mut(block).first = self.node(parent).size + 1;
                self.node_mut(parent).size += self.node(block).size;
            }
        }
        for index in 1..self.order.len() {
            let block = self.order[index];
            self.node_mut(block).first += self.idom(block).map_or(0, |parent| self.node(parent).first);
        }
    }
}
