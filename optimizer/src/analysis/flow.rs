//! Walks over the events before or after a point, across blocks and within a window.
//!
//! A walk goes from a block to its immediate dominator, or back down. The blocks on the paths between the two are
//! visited as *uncertain*: their hazards count, but nothing may rely on them. No walk passes the definition of a
//! value that dominates both of its ends, so addresses made of such values can be compared all along it.

use super::Loop;
use crate::body::Body;
use crate::context::Cx;
use ldst_ir::{BlockId, Cfg, Function, InstId, Op, Value};
use std::cell::OnceCell;

/// The most events that one search looks at.
pub const WINDOW: usize = 128;
const MOST_BLOCKS_BETWEEN: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn reversed(self) -> Direction {
        if self == Direction::Forward { Direction::Backward } else { Direction::Forward }
    }
}

/// The way from a block's immediate dominator to the block.
struct Link {
    dominator: BlockId,
    /// In reverse postorder; twice over if they hold a cycle, so that any two are met in both orders.
    between: Vec<BlockId>,
    /// Each run of the dominator is followed by exactly one of the block.
    is_equivalent: bool,
}

pub struct Flow {
    pub cfg: Cfg,
    positions: Vec<u32>,
    children: Vec<Vec<BlockId>>,
    links: Vec<OnceCell<Option<Link>>>,
    frontiers: OnceCell<Vec<Vec<BlockId>>>,
    loops: OnceCell<Vec<Loop>>,
}

impl Flow {
    pub fn new(function: &Function) -> Flow {
        let (cfg, count) = (Cfg::new(function), function.blocks.len());
        let (mut positions, mut children) = (vec![u32::MAX; count], vec![Vec::new(); count]);
        for (position, &block) in cfg.reverse_postorder().iter().enumerate() {
            positions[block.0 as usize] = position as u32;
            if let Some(dominator) = cfg.idom(block) {
                children[dominator.0 as usize].push(block);
            }
        }
        let links = (0..count).map(|_| OnceCell::new()).collect();
        Flow { cfg, positions, children, links, frontiers: OnceCell::new(), loops: OnceCell::new() }
    }

    pub fn loops(&self) -> &[Loop] {
        self.loops.get_or_init(|| self.find_loops())
    }

    /// Whether an edge goes on in reverse postorder. Every cycle has an edge that does not.
    pub fn advances(&self, from: BlockId, to: BlockId) -> bool {
        self.position(from) < self.position(to)
    }

    /// In reverse postorder. Unreachable blocks come last.
    pub fn position(&self, block: BlockId) -> u32 {
        self.positions[block.0 as usize]
    }

    /// The blocks where paths through `block` first meet paths around it.
    pub fn frontier(&self, block: BlockId) -> &[BlockId] {
        &self.frontiers.get_or_init(|| self.find_frontiers())[block.0 as usize]
    }

    fn find_frontiers(&self) -> Vec<Vec<BlockId>> {
        let mut frontiers = vec![Vec::new(); self.positions.len()];
        for &join in self.cfg.reverse_postorder() {
            for &predecessor in self.cfg.predecessors(join).iter().filter(|&&block| self.cfg.is_reachable(block)) {
                let ancestors = std::iter::successors(Some(predecessor), |&block| self.cfg.idom(block));
                for block in ancestors.take_while(|&block| Some(block) != self.cfg.idom(join)) {
                    if frontiers[block.0 as usize].last() == Some(&join) {
                        break;
                    }
                    frontiers[block.0 as usize].push(join);
                }
            }
        }
        frontiers
    }

    fn link(&self, body: &Body, block: BlockId) -> Option<&Link> {
        self.links[block.0 as usize].get_or_init(|| self.find_link(body, block)).as_ref()
    }

    fn find_link(&self, body: &Body, block: BlockId) -> Option<Link> {
        let dominator = self.cfg.idom(block)?;
        let (mut between, mut stack, mut has_cycle) = (Vec::new(), vec![block], false);
        while let Some(to) = stack.pop() {
            for &from in self.cfg.predecessors(to).iter().filter(|&&from| self.cfg.is_reachable(from)) {
                has_cycle |= !self.advances(from, to);
                if from != dominator && !between.contains(&from) {
                    between.push(from);
                    stack.push(from);
                }
                if between.len() > MOST_BLOCKS_BETWEEN {
                    return None;
                }
            }
        }
        between.sort_by_key(|&block| self.position(block));
        let stays = |&from: &BlockId| {
            let successors = body.function()[body.terminator(from)].op.successors();
            successors.iter().all(|to| *to == block || between.contains(to))
        };
        let is_equivalent = !has_cycle && stays(&dominator) && between.iter().all(stays);
        if has_cycle {
            between.extend_from_within(..);
        }
        Some(Link { dominator, between, is_equivalent })
    }
}

#[derive(Clone, Copy)]
pub struct Visit {
    pub event: InstId,
    /// It lies on every path.
    pub is_certain: bool,
}

pub struct Walk<'a> {
    body: &'a Body,
    flow: &'a Flow,
    direction: Direction,
    only_equivalent: bool,
    next: Option<InstId>,
    is_certain: bool,
    /// The last block that is certain: the one at hand, or the one after those that are pending.
    block: BlockId,
    pending: &'a [BlockId],
    budget: usize,
}

impl Walk<'_> {
    fn enter_next_block(&mut self) -> Option<InstId> {
        if self.is_certain {
            let link = |block| self.flow.link(self.body, block).filter(|l| l.is_equivalent || !self.only_equivalent);
            (self.block, self.pending) = match self.direction {
                Direction::Backward => link(self.block).map(|link| (link.dominator, &link.between[..]))?,
                Direction::Forward => {
                    let children = self.flow.children[self.block.0 as usize].iter().rev().take(MOST_BLOCKS_BETWEEN);
                    children.copied().find_map(|child| Some((child, &link(child)?.between[..])))?
                }
            };
        }
        let uncertain = match self.direction {
            Direction::Forward => self.pending.split_off_first(),
            Direction::Backward => self.pending.split_off_last(),
        };
        self.is_certain = uncertain.is_none();
        let block = uncertain.copied().unwrap_or(self.block);
        Some(match self.direction {
            Direction::Forward => self.body.first_event(block),
            Direction::Backward => self.body.terminator(block),
        })
    }

    #[inline]
    fn after(&self, event: InstId) -> Option<InstId> {
        match self.direction {
            Direction::Forward => self.body.next_event(event),
            Direction::Backward => self.body.previous_event(event),
        }
    }
}

impl Iterator for Walk<'_> {
    type Item = Visit;

    #[inline]
    fn next(&mut self) -> Option<Visit> {
        self.budget = self.budget.checked_sub(1)?;
        let event = self.next.or_else(|| self.enter_next_block())?;
        self.next = self.after(event);
        Some(Visit { event, is_certain: self.is_certain })
    }
}

impl<'a> Cx<'a> {
    /// The events on one side of an instruction, as far as blocks run exactly when its own does.
    pub fn walk(&self, from: InstId, direction: Direction) -> Walk<'a> {
        let event = self.body.event_from(from);
        let mut walk = Walk {
            body: self.body,
            flow: &self.facts.flow,
            direction,
            only_equivalent: true,
            next: Some(event),
            is_certain: true,
            block: self.body.block_of(from),
            pending: &[],
            budget: WINDOW,
        };
        if event == from || direction == Direction::Backward {
            walk.next = walk.after(event);
        }
        walk
    }

    /// The events before an instruction, up through all of its dominators.
    pub fn history(&self, from: InstId) -> Walk<'a> {
        Walk { only_equivalent: false, ..self.walk(from, Direction::Backward) }
    }

    /// The events strictly between two instructions of which the earlier dominates the later, starting at `from`.
    pub fn between(&self, from: InstId, to: InstId, direction: Direction) -> Option<Vec<InstId>> {
        let (early, late) = if direction == Direction::Forward { (from, to) } else { (to, from) };
        let (mut events, mut walk) = (Vec::new(), self.history(late));
        while let Some(visit) = walk.next().map(Some)?.filter(|visit| visit.event != early || !visit.is_certain) {
            events.push(visit.event);
        }
        if direction == Direction::Forward {
            events.reverse();
        }
        Some(events)
    }

    /// Whether `a` has run whenever `b` is reached.
    pub fn precedes(&self, a: InstId, b: InstId) -> bool {
        let (first, second) = (self.body.block_of(a), self.body.block_of(b));
        if first == second {
            self.body.rank(a) < self.body.rank(b)
        } else {
            self.facts.flow.cfg.dominates(first, second)
        }
    }

    /// Whether a new instruction before `at` may use the value.
    pub fn is_available(&self, value: &Value, at: InstId) -> bool {
        let Value::Inst(id) = value else { return true };
        self.precedes(*id, at) && !self.op(*id).is_terminator()
    }

    pub fn predecessors(&self, block: BlockId) -> &'a [BlockId] {
        self.facts.flow.cfg.predecessors(block)
    }

    /// The first instruction of a block that is not a phi.
    pub fn after_phis(&self, block: BlockId) -> InstId {
        let mut rest = self.body.instructions(block).filter(|&id| !matches!(self.op(id), Op::Phi { .. }));
        rest.next().expect("a block has a terminator")
    }

    /// The events of an instruction's block that come before it, nearest first, if they fit the window.
    pub fn events_above(&self, event: InstId) -> Option<Vec<InstId>> {
        within_window(std::iter::successors(Some(event), |&id| self.body.previous_event(id)))
    }

    /// The events of an instruction's block that come after it, nearest first, if they fit the window.
    pub fn events_below(&self, event: InstId) -> Option<Vec<InstId>> {
        within_window(std::iter::successors(Some(event), |&id| self.body.next_event(id)))
    }
}

fn within_window(events: impl Iterator<Item = InstId>) -> Option<Vec<InstId>> {
    Some(events.skip(1).take(WINDOW).collect::<Vec<_>>()).filter(|events| events.len() < WINDOW)
}
