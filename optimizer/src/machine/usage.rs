//! How each register of a [`Code`] is used: how often, and which of its bits matter to anything.

use super::{Code, Fill, Inst, Op, Operand, Reg, mask};
use ldst_ir::BinaryOp;

/// It describes the code as it was. Of a newer register, everything is taken to be read.
pub struct Usage {
    counts: Vec<u32>,
    read: Vec<u64>,
}

/// The bits of a field that matter, if these bits of its extension do.
fn before_extension(read: u64, bits: u32, fill: Fill) -> u64 {
    let sign = if fill == Fill::Sign && read & !mask(bits) != 0 { 1 << (bits - 1) } else { 0 };
    read & mask(bits) | sign
}

/// The bits of an operand that matter, if these bits of the result do.
fn read_by(inst: &Inst, position: usize, reg: Reg, read: u64) -> u64 {
    match inst.op {
        Op::Copy if inst.defs[0].is_virtual() => read,
        Op::View(offset) => read << (8 * offset),
        Op::Join => read >> (32 * position) & mask(32),
        Op::Extend(fill) => before_extension(read, 32, fill),
        Op::Extract { low, bits, fill } => before_extension(read, bits.into(), fill) << low,
        Op::Insert(bits) => read & if position == 0 { !mask(bits.into()) } else { mask(bits.into()) },
        Op::Select(_) if position >= 2 => read,
        Op::Binary(op, width) => {
            // Where a 32-bit result is extended by its sign, the upper half depends on its top bit.
            let low = before_extension(read, width.bits(), Fill::Sign);
            match (op, inst.uses[1]) {
                (BinaryOp::And, Operand::Imm(kept)) => read & kept as u64,
                (BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, _) => read,
                (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul, _) => mask(64 - low.leading_zeros()),
                (BinaryOp::Shl, Operand::Imm(amount)) => low >> amount,
                (BinaryOp::LShr, Operand::Imm(amount)) => low << amount & mask(width.bits()),
                _ => mask(width.bits()),
            }
        }
        Op::Store => mask(inst.access().map_or(64, |mem| 8 * mem.data_bytes() / inst.uses.len() as u32)),
        _ => mask(reg.bits()),
    }
}

impl Usage {
    pub fn counts(code: &Code) -> Vec<u32> {
        let mut counts = vec![0; code.registers.len()];
        let by_phis = code.blocks.iter().flat_map(|block| &block.phis).flat_map(|phi| &phi.incoming);
        let inputs = code.body().flat_map(Inst::inputs).chain(by_phis.filter_map(|edge| edge.1.reg()));
        inputs.filter(|reg| reg.is_virtual()).for_each(|reg| counts[reg.index()] += 1);
        counts
    }

    pub fn new(code: &Code) -> Usage {
        let mut usage = Usage { counts: Usage::counts(code), read: vec![0; code.registers.len()] };
        while usage.sweep(code) {}
        usage
    }

    /// Whether something that an earlier part of the sweep relied on has changed.
    fn sweep(&mut self, code: &Code) -> bool {
        let mut is_stale = false;
        for (label, block) in code.blocks.iter().enumerate().rev() {
            for inst in block.insts.iter().rev().map(|&id| &code.insts[id]) {
                let read = inst.defs.first().map_or(0, |&def| self.read(def));
                for (position, reg) in inst.uses.iter().enumerate().filter_map(|(n, operand)| Some((n, operand.reg()?)))
                {
                    self.add(reg, read_by(inst, position, reg, read));
                }
                for reg in inst.mem.iter().flat_map(|mem| mem.inputs()) {
                    self.add(reg, mask(reg.bits()));
                }
            }
            for phi in &block.phis {
                for (from, reg) in phi.incoming.iter().filter_map(|&(from, operand)| Some((from, operand.reg()?))) {
                    is_stale |= self.add(reg, self.read(phi.def)) && from >= label;
                }
            }
        }
        is_stale
    }

    /// Whether any of the bits is new.
    fn add(&mut self, reg: Reg, bits: u64) -> bool {
        reg.is_virtual() && {
            let known = &mut self.read[reg.index()];
            std::mem::replace(known, *known | bits) & bits != bits
        }
    }

    pub fn read(&self, reg: Reg) -> u64 {
        if reg.is_virtual() { self.read.get(reg.index()).copied().unwrap_or(u64::MAX) } else { u64::MAX }
    }

    pub fn is_used_once(&self, reg: Reg) -> bool {
        reg.is_virtual() && self.counts.get(reg.index()) == Some(&1)
    }
}
