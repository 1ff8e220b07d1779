//! A copy of a program that is being edited, and the edits that several reductions share.
//!
//! A draft may be ill formed: [`Draft::finish`] then discards it, so a reduction need not foresee every conflict.

use crate::programs::Program;
use ldst_ir::{Bits, ConstantKind, Function, InstId, Module, Op, Type, Value};
use std::collections::HashMap;
use std::ops::Range;

/// Picks some of the edits that a reduction offers, by their numbers.
pub(super) struct Choice {
    chosen: Range<usize>,
    offered: usize,
}

impl Choice {
    pub fn new(chosen: Range<usize>) -> Choice {
        Choice { chosen, offered: 0 }
    }

    /// Offers the next edit, and says whether to make it.
    pub fn take(&mut self) -> bool {
        self.offered += 1;
        self.chosen.contains(&(self.offered - 1))
    }

    pub fn offered(&self) -> usize {
        self.offered
    }
}

pub(super) struct Draft {
    /// Everything but the function.
    pub module: Module,
    pub function: Function,
}

pub(super) fn zero(ty: &Type) -> Value {
    let kind = match ty {
        Type::Int(width) => ConstantKind::Bits(Bits::zero(*width)),
        Type::Float(kind) => ConstantKind::Bits(Bits::zero(kind.bits())),
        _ => ConstantKind::Zero,
    };
    Value::constant(ty.clone(), kind)
}

impl Draft {
    pub fn new(program: &Program) -> Draft {
        let mut module = program.module.clone();
        let declaration = program.function().declaration();
        Draft { function: std::mem::replace(&mut module.functions[&program.name], declaration), module }
    }

    /// The program without what it no longer needs, and its text, if it is well formed.
    pub fn finish(self) -> Option<(Program, String)> {
        let Draft { mut module, function } = self;
        let name = function.name.clone();
        if module.definitions().next().is_none() {
            module = module.extract(&function);
        } else {
            module.functions.insert(name.clone(), function);
        }
        let text = module.to_string();
        let module = ldst_ir::parse(&text).ok().filter(|module| module.functions.contains_key(&name))?;
        Some((Program { module, name }, text))
    }

    pub fn ids(&self) -> Vec<InstId> {
        self.function.body().map(|(id, _)| id).collect()
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        for id in self.ids() {
            self.function[id].op.for_each_operand_mut(&mut visit);
        }
    }

    /// How often each instruction is used.
    pub fn use_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.function.insts.len()];
        for (_, inst) in self.function.body() {
            inst.op.for_each_operand(|value| {
                if let Value::Inst(id) = value {
                    counts[id.0 as usize] += 1;
                }
            });
        }
        counts
    }

    pub fn remove(&mut self, is_removed: impl Fn(InstId) -> bool) {
        self.function.blocks.iter_mut().for_each(|block| block.insts.retain(|&id| !is_removed(id)));
    }

    /// Removes instructions and gives their users other values, which may be replaced in turn.
    pub fn replace(&mut self, replacements: &HashMap<InstId, Value>) {
        self.remove(|id| replacements.contains_key(&id));
        self.for_each_operand_mut(|value| {
            for _ in 0..replacements.len() {
                let Value::Inst(id) = value else { break };
                let Some(next) = replacements.get(id) else { break };
                *value = next.clone();
            }
        });
    }

    /// Makes an edit, then removes the instructions that only compute a value and that have lost their last use.
    pub fn sweeping(&mut self, edit: impl FnOnce(&mut Draft)) {
        let before = self.use_counts();
        edit(self);
        let mut counts = self.use_counts();
        let mut dead = vec![false; counts.len()];
        for id in self.ids().into_iter().rev() {
            let (index, op) = (id.0 as usize, &self.function[id].op);
            if counts[index] == 0 && before.get(index).is_some_and(|&uses| uses > 0) && only_computes(op) {
                dead[index] = true;
                op.for_each_operand(|value| {
                    if let Value::Inst(used) = value {
                        counts[used.0 as usize] -= 1;
                    }
                });
            }
        }
        self.remove(|id| dead[id.0 as usize]);
    }
}

fn only_computes(op: &Op) -> bool {
    let touches_memory = matches!(op, Op::Load { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Call(_));
    !touches_memory && !op.is_terminator() && !matches!(op, Op::LandingPad { .. } | Op::Other(_))
}
