//! Natural loops: what they hold, what stays the same in them, what is sure to run, and how they count.
//!
//! Only loops with one way in and one latch are known, and only those that fit the window.

use super::flow::{Flow, WINDOW};
use super::{Direction, Extension, Hazards, Location};
use crate::context::{Cx, when};
use crate::edit::Builder;
use ldst_ir::{BinaryOp, BlockId, Flags, InstId, Op, Value};

const MOST_BLOCKS: usize = 64;
/// How many operations deep a value is computed again before a loop.
const DEEPEST: u32 = 6;

pub struct Loop {
    pub header: BlockId,
    /// The one block outside that leads to the header.
    pub entry: BlockId,
    pub latch: BlockId,
    /// In reverse postorder.
    pub blocks: Vec<BlockId>,
}

/// A phi of a header, to which each iteration adds a constant.
pub struct Counter<'a> {
    pub phi: InstId,
    pub start: &'a Value,
    pub next: &'a Value,
    pub step: i64,
    flags: Flags,
}

impl Loop {
    pub fn contains(&self, block: BlockId) -> bool {
        self.blocks.contains(&block)
    }
}

impl Counter<'_> {
    /// Whether the extended counter moves by its step too, unless it is poison.
    pub fn extends_exactly(&self, extension: Extension) -> bool {
        extension.commutes_with(BinaryOp::Add, self.flags) && (extension != Extension::Zero || self.step > 0)
    }
}

impl Flow {
    /// Outer ones come before those in them.
    pub(super) fn find_loops(&self) -> Vec<Loop> {
        let of_header = |&header: &BlockId| {
            let &[first, second] = self.cfg.predecessors(header) else { return None };
            let (entry, latch) = if self.advances(first, header) { (first, second) } else { (second, first) };
            when(self.advances(entry, header) && self.cfg.is_reachable(latch) && self.cfg.dominates(header, latch))?;
            let (mut blocks, mut pending) = (vec![header], vec![latch]);
            while let Some(block) = pending.pop() {
                when(blocks.len() <= MOST_BLOCKS && self.cfg.is_reachable(block))?;
                if !blocks.contains(&block) {
                    blocks.push(block);
                    pending.extend(self.cfg.predecessors(block));
                }
            }
            blocks.sort_by_key(|&block| self.position(block));
            Some(Loop { header, entry, latch, blocks })
        };
        self.cfg.reverse_postorder().iter().filter_map(of_header).collect()
    }
}

impl<'a> Cx<'a> {
    /// The innermost known loop around an instruction.
    pub fn loop_of(&self, id: InstId) -> Option<&'a Loop> {
        let block = self.body.block_of(id);
        let found = self.facts.flow.loops().iter().rfind(|found| found.contains(block))?;
        // New code goes before the entry's terminator, so that must not be a call.
        matches!(self.op(self.body.terminator(found.entry)), Op::Br(_) | Op::CondBr { .. }).then_some(found)
    }

    pub fn successors(&self, block: BlockId) -> smallvec::SmallVec<[BlockId; 2]> {
        self.op(self.body.terminator(block)).successors()
    }

    /// A loop's events, in reverse postorder, if they fit the window.
    pub fn events_in(&self, within: &Loop) -> Option<Vec<InstId>> {
        let of = |&block| std::iter::successors(Some(self.body.first_event(block)), |&id| self.body.next_event(id));
        Some(within.blocks.iter().flat_map(of).take(WINDOW).collect::<Vec<_>>()).filter(|all| all.len() < WINDOW)
    }

    /// The hazards among the events of a loop. Any of them may come before any other.
    pub fn hazards_in(&self, of: &Location, events: &[InstId]) -> Hazards {
        let mut hazards = Hazards::empty();
        events.iter().for_each(|&id| hazards.pass_traits(self, of, self.effect(id).traits, Direction::Forward));
        events.iter().for_each(|&id| hazards.pass(self, of, self.effect(id), Direction::Forward));
        hazards
    }

    /// Whether every way from the end of a loop's entry leads to an instruction before it leaves the loop or goes round
    /// any loop. A call may still keep it from running.
    pub fn opens_each_iteration(&self, within: &Loop, id: InstId) -> bool {
        let (flow, home) = (&self.facts.flow, self.body.block_of(id));
        let goes_on = |&block: &BlockId| {
            let successors = self.successors(block);
            !successors.is_empty() && successors.iter().all(|&to| within.contains(to) && flow.advances(block, to))
        };
        self.successors(within.entry).len() == 1
            && within.blocks.iter().all(|block| flow.cfg.dominates(home, *block) || goes_on(block))
    }

    /// Those of a loop's events that may come before one of them in the first iteration.
    pub fn events_before<'e>(&self, events: &'e [InstId], id: InstId) -> &'e [InstId] {
        &events[..events.iter().position(|&event| event == id).unwrap_or(events.len())]
    }

    pub fn is_outside(&self, within: &Loop, value: &Value) -> bool {
        !matches!(value, Value::Inst(id) if within.contains(self.body.block_of(*id)))
    }

    pub fn counter(&self, within: &Loop, value: &Value) -> Option<Counter<'a>> {
        let &Value::Inst(phi) = value else { return None };
        let Op::Phi { incoming, .. } = self.op(phi) else { return None };
        let from = |block| incoming.iter().find(|edge| edge.1 == block).map(|edge| &edge.0);
        let (start, next) = (from(within.entry)?, from(within.latch)?);
        let Op::Binary { op: BinaryOp::Add, flags, lhs, rhs } = self.definition(next)? else { return None };
        let step = rhs.as_bits()?.to_i64().filter(|&step| step != 0 && step.unsigned_abs() < 1 << 16)?;
        (lhs == value && self.body.block_of(phi) == within.header).then_some(Counter {
            phi,
            start,
            next,
            step,
            flags: *flags,
        })
    }
}

impl Builder<'_, '_> {
    /// A value of a loop, computed again at the current position. With `counter`, that phi is taken to have the given
    /// value; any other that changes in the loop gives `None`. `keeps_flags` is for a value that is sure to be used.
    pub fn recomputed(
        &mut self,
        within: &Loop,
        value: &Value,
        counter: Option<(InstId, &Value)>,
        keeps_flags: bool,
    ) -> Option<Value> {
        self.recomputed_within(within, value, (counter, keeps_flags), DEEPEST)
    }

    fn recomputed_within(
        &mut self,
        within: &Loop,
        value: &Value,
        how @ (counter, keeps_flags): (Option<(InstId, &Value)>, bool),
        depth: u32,
    ) -> Option<Value> {
        use BinaryOp::*;
        let id = match (value, counter) {
            (Value::Inst(id), Some((phi, given))) if *id == phi => return Some(given.clone()),
            (Value::Inst(id), _) if within.contains(self.cx.body.block_of(*id)) => *id,
            _ => return Some(value.clone()),
        };
        let (mut op, depth) = (self.cx.op(id).clone(), depth.checked_sub(1)?);
        let (Op::Gep { flags, .. }
        | Op::Cast { flags, .. }
        | Op::Binary { op: Add | Sub | Mul | Shl | And | Or, flags, .. }) = &mut op
        else {
            return None;
        };
        *flags = if keeps_flags { *flags } else { Flags::empty() };
        let mut is_whole = true;
        op.for_each_operand_mut(|operand| match self.recomputed_within(within, operand, how, depth) {
            Some(again) => *operand = again,
            None => is_whole = false,
        });
        is_whole.then(|| self.compute(self.cx.inst(id).ty.clone(), op))
    }
}
