//! The stack, which grows upward: parameters, saved registers, slots, and then the arguments of calls.
//!
//! s32 points after it and, in a function that calls, s33 at it. On GFX9 both count the bytes of the whole wave.
//! Scalar registers are saved in the lanes of vector ones, which are saved for all threads.

use super::super::{Generation, Gpu, PRIVATE, Role};
use super::{OLD_FRAME, Printer, SPARE, SPARE_PAIR, operand, register};
use crate::machine::*;

const STACK_POINTER: Reg = Reg::new(Bank::Uniform, 32, 4);
const FRAME_POINTER: Reg = Reg::new(Bank::Uniform, 33, 4);
const RETURN_ADDRESS: [Reg; 2] = [Reg::new(Bank::Uniform, 30, 4), Reg::new(Bank::Uniform, 31, 4)];
const HOLDERS: std::ops::Range<u32> = 40..44;

pub struct Stack {
    layout: Layout,
    /// The scalar registers in the first lanes.
    saved_scalars: Vec<Reg>,
    saved_vectors: Vec<Reg>,
    /// The first lane of each slot that a scalar register is spilled to.
    lanes: Vec<u32>,
    holder_count: u32,
    is_used: bool,
}

impl Stack {
    pub fn new(gpu: &Gpu, frame: &Frame) -> Lowered<Stack> {
        let (mut saved_scalars, saved_vectors): (Vec<_>, Vec<_>) =
            frame.saved.iter().partition(|reg| reg.bank == Bank::Uniform);
        saved_scalars.extend([OLD_FRAME].iter().chain(&RETURN_ADDRESS).filter(|_| frame.has_calls));
        let mut next = saved_scalars.len() as u32;
        let count = |slot: &Slot| if slot.bank == Bank::Uniform { slot.bytes as u32 / 4 } else { 0 };
        let lanes = frame
            .slots
            .iter()
            .map(|slot| {
                let end = next + count(slot);
                std::mem::replace(&mut next, end)
            })
            .collect();
        let holder_count = next.div_ceil(gpu.lockstep_threads());
        let saved_words =
            if gpu.role == Role::Function { u64::from(holder_count) + saved_vectors.len() as u64 } else { 0 };
        let layout = frame.lay_out(frame.incoming + 4 * saved_words);
        let is_used = frame.slots.iter().any(|slot| slot.bank != Bank::Uniform);
        if holder_count as usize > HOLDERS.len() || layout.end >= 1 << 17 || (is_used && !gpu.has_space(PRIVATE)) {
            return Err("a stack frame of this size in this kind of function".into());
        }
        Ok(Stack { layout, saved_scalars, saved_vectors, lanes, holder_count, is_used })
    }

    pub fn holders(&self) -> impl Iterator<Item = Reg> + use<> {
        HOLDERS.take(self.holder_count as usize).map(|id| Reg::new(Bank::General, id, 4))
    }

    pub fn lane(&self, slot: u32) -> u32 {
        self.lanes[slot as usize]
    }

    /// The bytes of a kernel's stack.
    pub fn used(&self) -> i64 {
        if self.is_used { self.layout.end } else { 0 }
    }
}

impl Printer<'_> {
    /// What the stack pointer counts for one byte of each thread.
    fn scale(&self) -> i64 {
        self.generation.pick(64, 1)
    }

    /// The register, if any, and the offset from it.
    fn frame_place(&self, mem: &Mem) -> (Option<Reg>, i64) {
        let own = if self.code.frame.has_calls { FRAME_POINTER } else { STACK_POINTER };
        match mem.base {
            Base::Slot(slot) => (
                (self.gpu.role == Role::Function).then_some(own),
                self.stack.layout.offsets[slot as usize] + mem.offset,
            ),
            Base::Area(Area::Arguments, _) => (Some(STACK_POINTER), mem.offset),
            _ => (Some(own), mem.offset),
        }
    }

    fn add_to_spare(&mut self, base: Option<Reg>, offset: i64) {
        let amount = operand(Operand::Imm(offset));
        match base {
            Some(base) => emit!(self, "s_add_i32 {}, {}, {amount}", register(SPARE), register(base)),
            None => emit!(self, "s_mov_b32 {}, {amount}", register(SPARE)),
        }
    }

    /// As `frame_place`, with an offset that fits an instruction.
    pub(super) fn frame_operand(&mut self, mem: &Mem) -> (Option<Reg>, i64) {
        let (base, offset) = self.frame_place(mem);
        if (0..4096).contains(&offset) {
            return (base, offset);
        }
        self.add_to_spare(base, offset * self.scale());
        (Some(SPARE), 0)
    }

    pub(super) fn frame_address(&mut self, to: Reg, mem: &Mem) {
        let ((base, offset), to) = (self.frame_place(mem), register(to));
        match (base, self.generation) {
            (None, _) => emit!(self, "v_mov_b32_e32 {to}, {}", operand(Operand::Imm(offset))),
            (Some(base), Generation::Gfx9) => {
                emit!(self, "v_lshrrev_b32_e64 {to}, 6, {}", register(base));
                if offset != 0 {
                    emit!(self, "v_add_u32_e32 {to}, {}, {to}", operand(Operand::Imm(offset)));
                }
            }
            (Some(_), Generation::Gfx11) => {
                self.add_to_spare(base, offset);
                emit!(self, "v_mov_b32_e32 {to}, {}", register(SPARE));
            }
        }
    }

    /// Stores a scalar register to lanes from this one on, or loads it.
    pub(super) fn in_lanes(&mut self, op: Op, reg: Reg, first: u32) {
        let threads = self.gpu.lockstep_threads();
        for (at, lane) in (0..reg.bytes).step_by(4).zip(first..) {
            let (scalar, holder, lane) = (register(reg.part(at, 4)), HOLDERS.start + lane / threads, lane % threads);
            match op {
                Op::Store => emit!(self, "v_writelane_b32 v{holder}, {scalar}, {lane}"),
                _ => emit!(self, "v_readlane_b32 {scalar}, v{holder}, {lane}"),
            }
        }
        self.waits.vector_wrote_scalar |= op == Op::Load;
    }

    /// Stores vector registers to the save area from this word on, or loads them.
    fn in_save_area(&mut self, op: Op, registers: Vec<Reg>, first: u32) {
        for (reg, word) in registers.into_iter().zip(i64::from(first)..) {
            let address = Address::new(Base::Area(Area::Parameters, 0), self.code.frame.incoming as i64 + 4 * word);
            let inst = if op == Op::Store { Inst::new(op, &[], &[reg.into()]) } else { Inst::new(op, &[reg], &[]) };
            self.instruction(&inst.accessing(Mem::new(address, PRIVATE, Width::W32, 4, 4)));
        }
    }

    fn holders_in_save_area(&mut self, op: Op) {
        if self.stack.holder_count > 0 {
            let active = register(SPARE_PAIR.part(0, self.generation.mask_bytes()));
            emit!(self, "s_or_saveexec_{} {active}, -1", self.mask_type());
            self.in_save_area(op, self.stack.holders().collect(), 0);
            emit!(self, "s_mov_{} {}, {active}", self.mask_type(), register(self.generation.exec()));
        }
    }

    fn saved_registers(&mut self, op: Op) {
        self.in_save_area(op, self.stack.saved_vectors.clone(), self.stack.holder_count);
        self.stack.saved_scalars.clone().into_iter().zip(0..).for_each(|(reg, lane)| self.in_lanes(op, reg, lane));
    }

    pub(super) fn prologue(&mut self) {
        if self.gpu.role == Role::Kernel && self.generation == Generation::Gfx9 && self.stack.is_used {
            // s17 has the wave's offset in the memory that s[0:3] describes and s[12:13] points to.
            emit!(self, "s_add_u32 flat_scratch_lo, s12, s17\n\ts_addc_u32 flat_scratch_hi, s13, 0");
            emit!(self, "s_add_u32 s0, s0, s17\n\ts_addc_u32 s1, s1, 0");
        }
        if self.gpu.role != Role::Function {
            return;
        }
        emit!(self, "s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)");
        if self.code.frame.has_calls {
            emit!(self, "s_mov_b32 {}, s33\n\ts_mov_b32 s33, s32", register(OLD_FRAME));
        }
        self.holders_in_save_area(Op::Store);
        self.saved_registers(Op::Store);
        if self.code.frame.has_calls {
            emit!(self, "s_add_i32 s32, s32, {}", operand(Operand::Imm(self.stack.layout.end * self.scale())));
        }
    }

    pub(super) fn epilogue(&mut self, inst: &Inst) {
        if self.gpu.role != Role::Function {
            if inst.uses.is_empty() {
                return emit!(self, "s_endpgm");
            }
            self.wait_for_all();
            return emit!(self, "; return to shader part epilog");
        }
        self.saved_registers(Op::Load);
        if self.code.frame.has_calls {
            emit!(self, "s_mov_b32 s32, s33");
        }
        self.holders_in_save_area(Op::Load);
        if self.code.frame.has_calls {
            emit!(self, "s_mov_b32 s33, {}", register(OLD_FRAME));
        }
        self.wait_for_all();
        emit!(self, "s_setpc_b64 s[30:31]");
    }
}
