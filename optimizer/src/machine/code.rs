//! A function of machine instructions, in its two forms.
//!
//! [`Code`] is in SSA form, and its blocks are ordered so that only the edges that close a loop go backward. Its
//! operands and offsets may be any at all. [`Linear`] is what selection makes of it: one list of instructions that the
//! target can print, in which a register may have several definitions.

use super::{Bank, FIRST_VIRTUAL, Frame, Inst, Label, Op, Operand, Reg};
use ldst_ir::Name;
use std::ops::RangeInclusive;

/// An index into [`Code::insts`].
pub type Id = usize;

#[derive(Clone, Default)]
pub struct Code {
    pub insts: Vec<Inst>,
    pub blocks: Vec<Block>,
    pub registers: Vec<Register>,
    pub frame: Frame,
    pub symbols: Vec<Name>,
    pub big_endian: bool,
}

#[derive(Clone, Default)]
pub struct Block {
    pub phis: Vec<Phi>,
    pub insts: Vec<Id>,
}

#[derive(Clone)]
pub struct Phi {
    pub def: Reg,
    pub incoming: Vec<(Label, Operand)>,
}

#[derive(Clone)]
pub struct Register {
    pub whole: Reg,
    /// `None` for a phi.
    pub definition: Option<Id>,
    /// It has one value in all threads and all iterations.
    pub is_uniform: bool,
    /// It is a parameter that the caller has extended from 32 bits or fewer, by their sign.
    pub is_sign_extended: bool,
}

/// Where an instruction is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct At {
    pub block: Label,
    pub index: usize,
}

#[derive(Clone)]
pub struct Linear {
    pub insts: Vec<Inst>,
    /// The whole of each virtual register.
    pub registers: Vec<Reg>,
    pub frame: Frame,
    pub symbols: Vec<Name>,
}

/// A block after selection, whose last instruction is still a [`Code`]'s terminator.
pub struct Selected {
    pub insts: Vec<Inst>,
}

impl Code {
    pub fn fresh(&mut self, bank: Bank, bytes: u8) -> Reg {
        let whole = Reg::new(bank, FIRST_VIRTUAL + self.registers.len() as u32, bytes);
        self.registers.push(Register { whole, definition: None, is_uniform: false, is_sign_extended: false });
        whole
    }

    /// Puts an instruction in the arena, in no block yet.
    pub fn add(&mut self, inst: Inst) -> Id {
        for def in inst.defs.iter().filter(|def| def.is_virtual()) {
            self.registers[def.index()].definition = Some(self.insts.len());
        }
        self.insts.push(inst);
        self.insts.len() - 1
    }

    pub fn definition_id(&self, reg: Reg) -> Option<Id> {
        if reg.is_virtual() { self.registers[reg.index()].definition } else { None }
    }

    pub fn definition(&self, reg: Reg) -> Option<&Inst> {
        Some(&self.insts[self.definition_id(reg)?])
    }

    pub fn is_uniform(&self, operand: Operand) -> bool {
        operand.reg().is_none_or(|reg| reg.is_virtual() && self.registers[reg.index()].is_uniform)
    }

    pub fn at(&self, at: At) -> &Inst {
        &self.insts[self.blocks[at.block].insts[at.index]]
    }

    pub fn at_mut(&mut self, at: At) -> &mut Inst {
        &mut self.insts[self.blocks[at.block].insts[at.index]]
    }

    /// Every instruction, in order.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts).map(|&id| &self.insts[id])
    }

    pub fn edges(&self) -> impl Iterator<Item = (Label, Label)> {
        edges(self.blocks.iter().map(|block| block.insts.last().map_or(Op::Trap, |&id| self.insts[id].op)))
    }

    /// Removes the instructions and the phis whose results nothing needs.
    pub fn remove_dead(&mut self) {
        let mut phis = vec![None; self.registers.len()];
        self.blocks.iter().flat_map(|block| &block.phis).for_each(|phi| phis[phi.def.index()] = Some(phi));
        let mut is_live = vec![false; self.registers.len()];
        let mut stack: Vec<Reg> = self.body().filter(|inst| !inst.is_removable()).flat_map(Inst::inputs).collect();
        while let Some(reg) = stack.pop() {
            if reg.is_virtual() && !std::mem::replace(&mut is_live[reg.index()], true) {
                stack.extend(self.definition(reg).into_iter().flat_map(Inst::inputs));
                stack.extend(phis[reg.index()].iter().flat_map(|phi| &phi.incoming).filter_map(|edge| edge.1.reg()));
            }
        }
        for block in &mut self.blocks {
            let is_needed = |inst: &Inst| !inst.is_removable() || inst.defs.iter().any(|def| is_live[def.index()]);
            block.insts.retain(|&id| is_needed(&self.insts[id]));
            block.phis.retain(|phi| is_live[phi.def.index()]);
        }
    }
}

/// The edges of blocks with these terminators.
pub fn edges(terminators: impl Iterator<Item = Op>) -> impl Iterator<Item = (Label, Label)> {
    terminators.enumerate().flat_map(|(from, op)| op.successors().into_iter().map(move |to| (from, to)))
}

/// For each edge that goes backward, the blocks that it spans.
pub fn loops(edges: impl Iterator<Item = (Label, Label)>) -> Vec<RangeInclusive<Label>> {
    edges.filter(|(from, to)| to <= from).map(|(from, to)| to..=from).collect()
}

/// Which of `count` blocks lie in one of the ranges.
pub fn covered(count: usize, ranges: impl IntoIterator<Item = RangeInclusive<Label>>) -> Vec<bool> {
    let mut steps = vec![0; count + 1];
    for range in ranges.into_iter().filter(|range| !range.is_empty()) {
        steps[*range.start()] += 1;
        steps[range.end() + 1] -= 1;
    }
    let depths = steps[..count].iter().scan(0, |depth, step| {
        *depth += step;
        Some(*depth > 0)
    });
    depths.collect()
}

impl Selected {
    pub fn terminator(&self) -> Op {
        self.insts.last().map_or(Op::Trap, |inst| inst.op)
    }
}

impl Linear {
    pub fn fresh(&mut self, bank: Bank, bytes: u8) -> Reg {
        self.registers.push(Reg::new(bank, FIRST_VIRTUAL + self.registers.len() as u32, bytes));
        self.registers[self.registers.len() - 1]
    }
}
