//! The blocks of a function's code and the ways between them, going by its labels.
//!
//! This is a guess, by which [`crate::induction`] chooses where to cut. A cycle that it misses only loses the proof.

use super::Code;
use ldst_ir::machine::{Instruction, Label};
use ldst_ir::{Bits, Block, BlockId, Function, Inst, Module, Op, Type, Value};
use std::collections::BTreeSet;

/// The mnemonics that give a target's code its shape.
pub struct Control {
    /// Those after which the next instruction does not run.
    pub jumps: &'static [&'static str],
    /// Those that may skip the next instruction.
    pub guards: &'static [&'static str],
    /// How those start that are tried again in a loop which the source does not have.
    pub retried: &'static [&'static str],
}

pub struct Outline {
    /// Terminators alone. Its entry has no code.
    pub function: Function,
    /// Where each block but the entry starts, and where the last one ends.
    starts: Vec<usize>,
    /// The blocks that have an instruction which may be tried again.
    pub retrying: Vec<BlockId>,
}

/// Where a block may lead.
struct Exit {
    label: Option<usize>,
    goes_on: bool,
    /// It jumps to an address in a register.
    is_computed: bool,
}

impl Outline {
    pub fn new(code: &Code, module: &Module) -> Option<Outline> {
        let (control, instructions) = (code.architecture.control.as_ref()?, &code.listing.instructions);
        let end = (code.entry..instructions.len()).find(|&at| instructions[at].mnemonic == Instruction::END)? + 1;
        let exit = |at: usize| {
            let (instruction, last) = (&instructions[at], instructions[at].operands.last());
            let name = last.and_then(|operand| operand.as_label());
            let is_call = name.is_some_and(|name| module.functions.contains_key(name.trim_start_matches(".L")));
            let label = match name.filter(|_| !is_call).and_then(|name| code.listing.labels.get(name)) {
                Some(&Label::Code(index)) if (code.entry..end).contains(&index) => Some(index),
                _ => None,
            };
            let jumps = control.jumps.contains(&instruction.mnemonic.as_str());
            let is_guarded = at > code.entry && control.guards.contains(&instructions[at - 1].mnemonic.as_str());
            let is_computed = jumps && last.is_some() && label.is_none() && !is_call;
            Exit { label, goes_on: (!jumps || is_guarded) && at + 1 < end, is_computed }
        };
        let mut starts = BTreeSet::from([code.entry, end]);
        for (at, Exit { label, goes_on, .. }) in (code.entry..end).map(|at| (at, exit(at))) {
            starts.extend(label.into_iter().chain((label.is_some() || !goes_on).then_some(at + 1)));
        }
        let starts: Vec<usize> = starts.into_iter().collect();
        let function = Function::new("", Type::Void, Vec::new());
        let mut outline = Outline { function, starts, retrying: Vec::new() };
        outline.connect(&outline.starts[1..].iter().map(|&next| exit(next - 1)).collect::<Vec<_>>());
        let is_retried = |&at: &usize| control.retried.iter().any(|start| instructions[at].mnemonic.starts_with(start));
        let block_of = |at| BlockId(outline.starts.partition_point(|&start| start <= at) as u32);
        outline.retrying = (code.entry..end).filter(is_retried).map(block_of).collect();
        Some(outline)
    }

    /// A computed jump is taken to lead to each block that nothing else does.
    fn connect(&mut self, exits: &[Exit]) {
        let mut successors = vec![vec![BlockId(1)]];
        for (exit, next) in exits.iter().zip(2..) {
            let label = exit.label.and_then(|label| self.block_at(label));
            successors.push(label.into_iter().chain(exit.goes_on.then_some(BlockId(next))).collect());
        }
        let reached: BTreeSet<BlockId> = successors.iter().flatten().copied().collect();
        let orphans = (1..exits.len() as u32).map(BlockId).filter(|block| !reached.contains(block));
        for (_, own) in exits.iter().zip(&mut successors[1..]).filter(|(exit, _)| exit.is_computed) {
            own.extend(orphans.clone());
        }
        self.function.blocks = vec![Block::default(); successors.len()];
        for (block, successors) in self.function.block_ids().zip(successors) {
            let terminator = match successors[..] {
                [] => Op::Unreachable,
                [next] => Op::Br(next),
                [then, otherwise] => Op::CondBr { condition: Value::poison(Type::BOOL), then, otherwise },
                [default, ref others @ ..] => {
                    let cases = others.iter().map(|&to| (Bits::new(32, to.0.into()), to)).collect();
                    Op::Switch { value: Value::poison(Type::Int(32)), default, cases }
                }
            };
            self.function.append(block, Inst::new(Type::Void, terminator));
        }
    }

    /// The block that starts with an instruction.
    pub fn block_at(&self, position: usize) -> Option<BlockId> {
        self.starts.binary_search(&position).ok().map(|index| BlockId(index as u32 + 1))
    }
}
