//! Moves, arithmetic and comparisons.

use super::{Printer, operand, register, word};
use crate::machine::*;
use ldst_ir::BinaryOp::{self, *};

/// The scalar instruction, and the vector ones of GFX9 and GFX11. All vector ones but `Sub` take the second operand
/// first.
const ON_WORDS: &[(BinaryOp, [&str; 3])] = &[
    (Add, ["s_add_i32", "v_add_u32_e32", "v_add_nc_u32_e32"]),
    (Sub, ["s_sub_i32", "v_sub_u32_e32", "v_sub_nc_u32_e32"]),
    (Mul, ["s_mul_i32", "v_mul_lo_u32", "v_mul_lo_u32"]),
    (And, ["s_and_b32", "v_and_b32_e32", "v_and_b32_e32"]),
    (Or, ["s_or_b32", "v_or_b32_e32", "v_or_b32_e32"]),
    (Xor, ["s_xor_b32", "v_xor_b32_e32", "v_xor_b32_e32"]),
    (Shl, ["s_lshl_b32", "v_lshlrev_b32_e32", "v_lshlrev_b32_e32"]),
    (LShr, ["s_lshr_b32", "v_lshrrev_b32_e32", "v_lshrrev_b32_e32"]),
    (AShr, ["s_ashr_i32", "v_ashrrev_i32_e32", "v_ashrrev_i32_e32"]),
];

const WIDE_SHIFTS: &[(BinaryOp, &str)] = &[(Shl, "v_lshlrev_b64"), (LShr, "v_lshrrev_b64"), (AShr, "v_ashrrev_i64")];

/// For the low and the high half, on GFX9 and on GFX11.
const WITH_CARRY: &[(BinaryOp, [[&str; 2]; 2])] = &[
    (Add, [["v_add_co_u32_e32", "v_addc_co_u32_e32"], ["v_add_co_u32", "v_add_co_ci_u32_e32"]]),
    (Sub, [["v_sub_co_u32_e32", "v_subb_co_u32_e32"], ["v_sub_co_u32", "v_sub_co_ci_u32_e32"]]),
];

const TESTS: [&str; 10] = ["eq_u", "ne_u", "gt_u", "ge_u", "lt_u", "le_u", "gt_i", "ge_i", "lt_i", "le_i"];

impl Printer<'_> {
    pub(super) fn arithmetic(&mut self, inst: &Inst) {
        let (def, vcc) = (inst.defs[0], register(self.generation.vcc()));
        match inst.op {
            Op::Copy => self.copy(def, inst.uses[0]),
            Op::Native(template) => {
                emit!(self, "{}", filled(template, [def.into()].iter().chain(&inst.uses).map(|&each| operand(each))));
            }
            Op::Binary(op, width) => self.binary(op, width, def, inst.uses[0], inst.uses[1]),
            Op::Extract { low, bits, fill } => {
                let (kind, operands) = (
                    if fill == Fill::Sign { "i32" } else { "u32" },
                    [def.into(), inst.uses[0]].map(operand).join(", "),
                );
                match def.bank {
                    Bank::Uniform => {
                        emit!(self, "s_bfe_{kind} {operands}, {:#x}", u32::from(bits) << 16 | u32::from(low))
                    }
                    _ => emit!(self, "v_bfe_{kind} {operands}, {low}, {bits}"),
                }
            }
            Op::Compare(test) | Op::Select(test) => {
                let (name, [a, b]) = (test.swapped().name(&TESTS), [0, 1].map(|position| operand(inst.uses[position])));
                emit!(self, "v_cmp_{name}{}_e32 {vcc}, {b}, {a}", test.width.bits());
                let choices = inst.uses.get(2..4).unwrap_or(&[Operand::Imm(0), Operand::Imm(1)]);
                for at in (0..def.bytes).step_by(4).filter(|_| def.bank == Bank::General) {
                    let [to, otherwise, then] =
                        [def.into(), choices[0], choices[1]].map(|each| operand(word(each, at)));
                    emit!(self, "v_cndmask_b32_e64 {to}, {otherwise}, {then}, {vcc}");
                }
            }
            op => unreachable!("{op:?} is not selected"),
        }
    }

    fn copy(&mut self, to: Reg, from: Operand) {
        let source = from.reg();
        let is_pair = |reg: Reg| reg.bank == Bank::Uniform && reg.bytes == 8 && reg.number().is_multiple_of(2);
        if is_pair(to) && (from == Operand::Imm(0) || source.is_some_and(is_pair)) {
            return emit!(self, "s_mov_b64 {}, {}", register(to), operand(from));
        }
        let mnemonic = match (to.bank, source.map(|reg| reg.bank)) {
            (Bank::Uniform, Some(Bank::General)) => "v_readfirstlane_b32",
            (Bank::Uniform, _) => "s_mov_b32",
            _ => "v_mov_b32_e32",
        };
        self.waits.vector_wrote_scalar |= mnemonic == "v_readfirstlane_b32";
        let mut offsets: Vec<u8> = (0..to.bytes).step_by(4).collect();
        if source.is_some_and(|source| source.number() < to.number()) {
            offsets.reverse();
        }
        offsets
            .into_iter()
            .for_each(|at| emit!(self, "{mnemonic} {}, {}", register(to.part(at, 4)), operand(word(from, at))));
    }

    fn binary(&mut self, op: BinaryOp, width: Width, def: Reg, a: Operand, b: Operand) {
        let (first, second) = if op == Sub || def.bank == Bank::Uniform { (a, b) } else { (b, a) };
        let halves = [0, 4].map(|at| move || [def.into(), first, second].map(|each| operand(word(each, at))));
        let vcc = register(self.generation.vcc());
        match width {
            Width::W64 if def.bank == Bank::Uniform => {
                emit!(self, "s_add_u32 {}", halves[0]().join(", "));
                emit!(self, "s_addc_u32 {}", halves[1]().join(", "));
            }
            Width::W64 if let Some(mnemonic) = lookup(WIDE_SHIFTS, op) => {
                emit!(self, "{mnemonic} {}", [def.into(), first, second].map(operand).join(", "));
            }
            Width::W64 if let Some([gfx9, gfx11]) = lookup(WITH_CARRY, op) => {
                for (half, mnemonic) in self.generation.pick(gfx9, gfx11).into_iter().enumerate() {
                    let [to, x, y] = halves[half]();
                    emit!(
                        self,
                        "{mnemonic} {to}, {vcc}, {x}, {y}{}",
                        if half == 1 { format!(", {vcc}") } else { String::new() }
                    );
                }
            }
            _ => {
                let [scalar, gfx9, gfx11] = lookup(ON_WORDS, op).expect("division has been expanded");
                let mnemonic = if def.bank == Bank::Uniform { scalar } else { self.generation.pick(gfx9, gfx11) };
                halves
                    .iter()
                    .take(usize::from(width.bytes() / 4))
                    .for_each(|half| emit!(self, "{mnemonic} {}", half().join(", ")));
            }
        }
    }
}
