//! Blocks, branches and phis.

use super::Lowering;
use crate::machine::{Block, Condition, Inst, Label, Lowered, Op, Phi, Value, Width};
use ldst_ir::{self as ir, BlockId, Cfg, Function, IntPredicate};
use std::cmp::Reverse;

/// How many loops each block is in.
fn loop_depths(function: &Function) -> Vec<u32> {
    let (cfg, count) = (Cfg::new(function), function.blocks.len());
    let (mut depths, mut seen_for) = (vec![0; count], vec![None; count]);
    for &header in cfg.reverse_postorder() {
        let is_inside = |block: &&BlockId| cfg.is_reachable(**block) && cfg.dominates(header, **block);
        let mut stack: Vec<_> = cfg.predecessors(header).iter().filter(is_inside).collect();
        while let Some(&block) = stack.pop() {
            if seen_for[block.0 as usize].replace(header) != Some(header) {
                depths[block.0 as usize] += 1;
                stack.extend(cfg.predecessors(block).iter().filter(is_inside).filter(|_| block != header));
            }
        }
    }
    depths
}

/// A reverse postorder in which a loop's exits come after all of it.
fn block_order(function: &Function) -> Vec<BlockId> {
    let depths = loop_depths(function);
    let successors = |block| {
        let mut successors = function.terminator(block).map(ir::Op::successors).unwrap_or_default();
        successors.sort_by_key(|next| Reverse(depths[next.0 as usize]));
        successors
    };
    let (mut order, mut is_seen) = (Vec::new(), vec![false; depths.len()]);
    let mut stack = vec![(BlockId::ENTRY, successors(BlockId::ENTRY))];
    while let Some((_, pending)) = stack.last_mut() {
        match pending.pop() {
            Some(next) if std::mem::replace(&mut is_seen[next.0 as usize], true) => {}
            Some(next) => stack.push((next, successors(next))),
            None => order.extend(stack.pop().map(|(block, _)| block)),
        }
    }
    order.reverse();
    order
}

impl Lowering<'_> {
    pub(super) fn body(&mut self) -> Lowered<()> {
        let (function, order) = (self.function, block_order(self.function));
        let returns = |&block: &BlockId| matches!(function.terminator(block), Some(ir::Op::Ret(_)));
        let mut result = Value::default();
        if order.iter().position(returns) != Some(order.len() - 1) {
            let exit = self.new_block();
            result = self.phi(exit, self.bits_of(&function.result)?);
            self.exit = Some(exit);
        }
        for &block in &order {
            for id in self.phis_of(block) {
                self.b.origin = id;
                let value = self.phi(block.0 as Label, self.bits_of(&function[id].ty)?);
                self.values.insert(id, value);
            }
        }
        for &block in &order {
            if block != BlockId::ENTRY {
                self.begin(block.0 as Label);
            }
            for &id in &function[block].insts {
                self.b.origin = id;
                if function[id].op.is_terminator() {
                    self.terminator(block, &function[id].op)?
                } else {
                    self.instruction(id)?
                }
            }
        }
        self.exit.map_or(Ok(()), |exit| {
            self.begin(exit);
            self.give_result(&result)
        })
    }

    fn phis_of(&self, block: BlockId) -> Vec<ir::InstId> {
        self.function[block]
            .insts
            .iter()
            .copied()
            .take_while(|&id| matches!(self.function[id].op, ir::Op::Phi { .. }))
            .collect()
    }

    fn terminator(&mut self, block: BlockId, op: &ir::Op) -> Lowered<()> {
        match op {
            ir::Op::Ret(value) => {
                let result = value.as_ref().map_or(Ok(Value::default()), |value| self.value(value))?;
                let Some(exit) = self.exit else { return self.give_result(&result) };
                self.supply(exit, &[result]);
                self.jump(exit);
            }
            ir::Op::Br(to) => self.go(block, *to)?,
            ir::Op::CondBr { then, otherwise, .. } if then == otherwise => self.go(block, *then)?,
            ir::Op::CondBr { condition, then, otherwise } => {
                let (bit, then, otherwise) =
                    (self.value(condition)?, self.edge(block, *then)?, self.edge(block, *otherwise)?);
                self.branch(&bit, then, otherwise);
            }
            ir::Op::Switch { value, default, cases } => {
                let value = self.value(value)?;
                for (case, to) in cases {
                    let bit = self.b.compare(IntPredicate::Eq, &value, &Value::constant(case));
                    let (to, next) = (self.edge(block, *to)?, self.new_block());
                    self.branch(&bit, to, next);
                    self.begin(next);
                }
                self.go(block, *default)?;
            }
            ir::Op::Unreachable => self.b.push(Inst::new(Op::Trap, &[], &[])),
            _ => return Err(super::operations::keyword(op)),
        }
        Ok(())
    }

    fn go(&mut self, from: BlockId, to: BlockId) -> Lowered<()> {
        self.edge(from, to).map(|label| self.jump(label))
    }

    /// Gives the phis of `to` their values for an edge from the current block.
    fn edge(&mut self, from: BlockId, to: BlockId) -> Lowered<Label> {
        let mut values = Vec::new();
        for id in self.phis_of(to) {
            if let ir::Op::Phi { incoming, .. } = &self.function[id].op
                && let Some((value, _)) = incoming.iter().find(|(_, block)| *block == from)
            {
                values.push(self.value(value)?);
            }
        }
        self.supply(to.0 as Label, &values);
        Ok(to.0 as Label)
    }

    fn new_block(&mut self) -> Label {
        self.b.code.blocks.push(Block::default());
        self.b.code.blocks.len() - 1
    }

    fn current(&self) -> Label {
        self.order[self.order.len() - 1]
    }

    pub(super) fn flush(&mut self) {
        let (emitted, current) = (self.b.take(), self.current());
        self.b.code.blocks[current].insts.extend(emitted);
    }

    fn begin(&mut self, label: Label) {
        self.flush();
        self.alignments.clear();
        self.order.push(label);
    }

    fn phi(&mut self, block: Label, bits: u32) -> Value {
        let word = |low: u32| {
            let bits = (bits - low).min(64);
            let def = self.b.fresh(Width::of(bits));
            self.b.code.blocks[block].phis.push(Phi { def, incoming: Vec::new() });
            Value::of(def, bits)
        };
        Value::concat((0..bits).step_by(64).map(word))
    }

    /// Gives each phi of a block its value for an edge from the current one.
    fn supply(&mut self, to: Label, values: &[Value]) {
        for (index, word) in values.iter().flat_map(|value| value.chunks(64)).enumerate() {
            let edge = (self.current(), self.b.operand(&word));
            self.b.code.blocks[to].phis[index].incoming.push(edge);
        }
    }

    fn jump(&mut self, to: Label) {
        self.b.push(Inst::new(Op::Jump(to), &[], &[]));
    }

    fn branch(&mut self, bit: &Value, then: Label, otherwise: Label) {
        let Condition { test, operands } = self.b.condition(bit);
        self.b.push(Inst::new(Op::Branch(test, then, otherwise), &[], &operands));
    }

    /// A loop that runs once at least. `step` gives the next state, and a bit that is one to go on with it.
    pub(super) fn repeat(&mut self, first: &Value, step: impl FnOnce(&mut Self, &Value) -> (Value, Value)) -> Value {
        let (body, after) = (self.new_block(), self.new_block());
        let state = self.phi(body, first.bits());
        self.supply(body, std::slice::from_ref(first));
        self.jump(body);
        self.begin(body);
        let (next, goes_on) = step(self, &state);
        self.supply(body, std::slice::from_ref(&next));
        self.branch(&goes_on, body, after);
        self.begin(after);
        next
    }

    /// Runs `arm` if the bit is one.
    pub(super) fn when(&mut self, bit: &Value, arm: impl FnOnce(&mut Self)) {
        let (body, after) = (self.new_block(), self.new_block());
        self.branch(bit, body, after);
        self.begin(body);
        arm(self);
        self.jump(after);
        self.begin(after);
    }
}
