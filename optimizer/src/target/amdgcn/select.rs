//! Chooses between scalar and vector instructions, and puts each operand in the bank that its instruction reads.
//!
//! A vector instruction reads at most one scalar register or literal, and `vcc` counts as one.

use super::{Gpu, is_inline, is_scalar};
use crate::machine::*;
use ldst_ir::BinaryOp;

/// The operand of a vector instruction that may be a scalar register or a literal.
fn free_position(inst: &Inst) -> Option<usize> {
    match inst.op {
        Op::Binary(BinaryOp::Sub, _) => Some(0),
        Op::Binary(..) | Op::Compare(_) | Op::Select(_) | Op::Branch(..) => Some(1),
        _ => None,
    }
}

/// Whether the free operand must be no literal, and whether it must be no scalar register.
fn limits(inst: &Inst) -> (bool, bool) {
    match inst.op {
        Op::Binary(BinaryOp::Add | BinaryOp::Sub, Width::W64) => (false, true),
        Op::Binary(op, width) => (op == BinaryOp::Mul || (shifts(op) && width == Width::W64), false),
        Op::Compare(test) | Op::Select(test) | Op::Branch(test, ..) => (test.width == Width::W64, false),
        _ => (true, true),
    }
}

pub fn takes_immediate(inst: &Inst, position: usize, value: i64) -> bool {
    let (no_literal, reads_carry) = limits(inst);
    match inst.op {
        Op::Select(_) if position >= 2 => is_inline(Width::W32.wrap(value)) && is_inline(value >> 32),
        _ if free_position(inst) != Some(position) => false,
        _ => is_inline(value) || !(no_literal || (reads_carry && !is_inline(value >> 32))),
    }
}

fn has_scalar_form(inst: &Inst) -> bool {
    matches!(inst.op, Op::Binary(_, Width::W32) | Op::Binary(BinaryOp::Add, Width::W64) | Op::Extract { .. })
}

impl Gpu<'_> {
    pub(super) fn select_instruction(&self, s: &mut Selector, mut inst: Inst) {
        let is_uniform = inst.inputs().all(|reg| reg.bank == Bank::Uniform);
        match inst.op {
            Op::Copy | Op::Call(_) | Op::Return | Op::Native(_) => s.push(inst),
            Op::Address if inst.mem.as_ref().is_some_and(|mem| matches!(mem.base, Base::Symbol(_))) => scalar(s, inst),
            _ if inst.access().is_some() => self.access(s, inst),
            _ if is_uniform && has_scalar_form(&inst) && inst.inputs().count() > 0 => scalar(s, inst),
            Op::Binary(BinaryOp::Mul, Width::W64) => multiply(s, &inst),
            _ => {
                let may_be_scalar = free_position(&inst).filter(|_| !limits(&inst).1);
                for position in (0..inst.uses.len()).filter(|&position| Some(position) != may_be_scalar) {
                    if let Operand::Reg(reg) = inst.uses[position] {
                        inst.uses[position] = s.register(reg.into(), reg.bytes, Bank::General).into();
                    }
                }
                s.legalize(inst);
            }
        }
    }

    fn access(&self, s: &mut Selector, mut inst: Inst) {
        if let Some(mem) = inst.mem.as_mut().filter(|mem| mem.bytes <= 16) {
            // A uniform address that vector instructions compute is best left to a vector load.
            mem.is_uniform &= mem.base_register().is_none_or(|base| base.bank == Bank::Uniform);
        }
        s.fit_address(&mut inst);
        let Some(mut mem) = inst.mem.take() else { return };
        let bank = if is_scalar(&mem) { Bank::Uniform } else { Bank::General };
        if let Some(descriptor) = &mut mem.descriptor {
            descriptor.words = vec![s.tuple(&descriptor.words, Bank::Uniform).into()];
            if !matches!(descriptor.displacement, Operand::Imm(0..=64)) {
                descriptor.displacement = s.register(descriptor.displacement, 4, Bank::Uniform).into();
            }
        }
        let coordinates = mem.descriptor.iter().flat_map(|descriptor| descriptor.coordinates.iter().copied());
        let address: Vec<Operand> = coordinates.chain(mem.base_register().map(Operand::Reg)).collect();
        if !address.is_empty() {
            let (tuple, base_bytes) = (s.tuple(&address, bank), mem.base_register().map_or(0, |base| base.bytes));
            if base_bytes > 0 {
                mem.base = Base::Reg(tuple.part(tuple.bytes - base_bytes, base_bytes));
            }
            if let Some(descriptor) = mem.descriptor.as_mut().filter(|_| tuple.bytes > base_bytes) {
                descriptor.coordinates = vec![tuple.part(0, tuple.bytes - base_bytes).into()];
            }
        }
        if !inst.uses.is_empty() {
            let data = if inst.op == Op::Store { inst.uses.to_vec() } else { exchanged_data(s, &inst) };
            inst.uses = [s.tuple(&data, Bank::General).into()][..].into();
        }
        s.define_as_tuple(&mut inst, bank);
        s.push(Inst { mem: Some(mem), ..inst });
    }
}

/// The new value comes before the expected one.
fn exchanged_data(s: &mut Selector, inst: &Inst) -> Vec<Operand> {
    let bytes = inst.defs[0].bytes;
    inst.uses
        .iter()
        .rev()
        .map(|&operand| if bytes == 8 { s.register(operand, 8, Bank::General).into() } else { operand })
        .collect()
}

fn scalar(s: &mut Selector, mut inst: Inst) {
    inst.defs[0] = s.in_bank(inst.defs[0], Bank::Uniform);
    s.push(inst);
}

/// From products of halves.
fn multiply(s: &mut Selector, inst: &Inst) {
    let [a, b] = [0, 1].map(|position| s.register(inst.uses[position], 8, Bank::General));
    let mut word = |op, x: Reg, y: Reg| s.compute(4, Inst::new(op, &[], &[x.into(), y.into()]));
    let (times, plus) = (Op::Binary(BinaryOp::Mul, Width::W32), Op::Binary(BinaryOp::Add, Width::W32));
    let ([a_low, b_low], [a_high, b_high]) = ([a, b].map(|x| x.part(0, 4)), [a, b].map(|x| x.part(4, 4)));
    let (low, mut high) = (word(times, a_low, b_low), word(Op::Native("v_mul_hi_u32 {}, {}, {}"), a_low, b_low));
    for (x, y) in [(a_low, b_high), (a_high, b_low)] {
        let cross = word(times, x, y);
        high = word(plus, high, cross);
    }
    let product = s.tuple(&[low.into(), high.into()], Bank::General);
    s.alias(inst.defs[0], product);
}
