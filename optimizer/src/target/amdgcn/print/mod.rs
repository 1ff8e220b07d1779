//! The text of a function. Waits and pauses are added as it is written, so they fit whatever registers it has.

mod arithmetic;
mod frame;
mod memory;
mod ordering;
mod waits;

use super::kernel::Resources;
use super::{Generation, Gpu, Role, is_hsa, is_inline};
use crate::machine::*;
use waits::Waits;

/// Scalar registers that hold nothing between instructions, but for the caller's frame pointer in a prologue and the
/// threads that a masked access leaves out.
const OLD_FRAME: Reg = Reg::new(Bank::Uniform, 26, 4);
const SPARE: Reg = Reg::new(Bank::Uniform, 27, 4);
const SPARE_PAIR: Reg = Reg::new(Bank::Uniform, 28, 8);

struct Printer<'a> {
    gpu: &'a Gpu<'a>,
    generation: Generation,
    code: &'a Linear,
    out: &'a mut Writer,
    stack: frame::Stack,
    waits: Waits,
}

fn register(reg: Reg) -> String {
    let (first, letter) = (reg.number(), if reg.bank == Bank::Uniform { 's' } else { 'v' });
    match (letter, first, u32::from(reg.bytes).div_ceil(4)) {
        ('s', 106, count) => if count == 1 { "vcc_lo" } else { "vcc" }.into(),
        ('s', 126, count) => if count == 1 { "exec_lo" } else { "exec" }.into(),
        (_, _, 1) => format!("{letter}{first}"),
        (_, _, count) => format!("{letter}[{first}:{}]", first + count - 1),
    }
}

fn operand(operand: Operand) -> String {
    match operand {
        Operand::Reg(reg) => register(reg),
        Operand::Imm(value) if is_inline(value) => value.to_string(),
        Operand::Imm(value) => format!("{:#x}", value as u32),
        Operand::Memory => unreachable!("no operand is in memory"),
    }
}

/// The 32 bits from this byte on.
fn word(whole: Operand, offset: u8) -> Operand {
    match whole {
        Operand::Imm(value) => Operand::Imm(Width::W32.wrap(value >> (8 * offset))),
        _ => whole.reg().map_or(whole, |reg| reg.part(offset, 4).into()),
    }
}

pub fn function(gpu: &Gpu, code: &Linear, out: &mut Writer) -> Lowered<()> {
    out.text += &elf::function_start(gpu.module, gpu.function, if gpu.role == Role::Function { 4 } else { 256 });
    let stack = frame::Stack::new(gpu, &code.frame)?;
    let mut printer = Printer { gpu, generation: gpu.generation, code, out, stack, waits: Waits::default() };
    printed(code).for_each(|inst| printer.instruction(inst));
    if gpu.role == Role::Kernel {
        gpu.describe_kernel(&printer.resources(), out)?;
    }
    out.text += &elf::function_end(gpu.module, gpu.function, out.function);
    Ok(())
}

impl Printer<'_> {
    /// Any instruction but an access.
    fn line(&mut self, text: std::fmt::Arguments) {
        self.waits.end_clause();
        self.out.line(text);
    }

    /// `b32` or `b64`, for a mask of threads.
    fn mask_type(&self) -> &'static str {
        self.generation.pick("b64", "b32")
    }

    fn instruction(&mut self, inst: &Inst) {
        self.prepare_for(inst);
        let (exec, vcc) = (register(self.generation.exec()), register(self.generation.vcc()));
        let left_out = register(SPARE_PAIR.part(0, self.generation.mask_bytes()));
        match inst.op {
            _ if let Some(mem) = inst.access() => self.access(inst, mem),
            Op::Address if let Some(mem) = &inst.mem => match mem.base {
                Base::Symbol(symbol) => self.symbol_address(inst.defs[0], symbol),
                _ => self.frame_address(inst.defs[0], mem),
            },
            Op::Fence(order) => self.fence(order),
            Op::Barrier => self.barrier(),
            Op::Enter => self.prologue(),
            Op::Return => self.epilogue(inst),
            Op::Call(symbol) => {
                self.symbol_address(SPARE_PAIR, symbol);
                emit!(self, "s_swappc_b64 s[30:31], {}", register(SPARE_PAIR));
            }
            Op::Label(label) => self.out.place(label),
            Op::NativeJump(mnemonic, label) => emit!(self, "{mnemonic} {}", self.out.label(label)),
            Op::Skip => {
                emit!(self, "v_cmp_ne_u32_e32 {vcc}, 0, {}", operand(inst.uses[0]));
                emit!(self, "s_and_saveexec_{} {left_out}, {vcc}", self.mask_type());
            }
            Op::Resume => emit!(self, "s_or_{} {exec}, {exec}, {left_out}", self.mask_type()),
            // The threads that reach a trap wait for no other block.
            Op::BeginCall(_) | Op::EndCall | Op::Trap => {}
            _ => self.arithmetic(inst),
        }
    }

    fn symbol_address(&mut self, to: Reg, symbol: u32) {
        let (module, name) = (self.gpu.module, &self.code.symbols[symbol as usize]);
        let (text, [low, high], pair) =
            (elf::symbol(module, name), [0, 4].map(|at| register(to.part(at, 4))), register(to));
        if !is_hsa(module) {
            emit!(self, "s_mov_b32 {high}, {text}@abs32@hi");
            return emit!(self, "s_mov_b32 {low}, {text}@abs32@lo");
        }
        let relocation = if elf::is_near(module, name) { "rel32" } else { "gotpcrel32" };
        emit!(self, "s_getpc_b64 {pair}");
        emit!(self, "s_add_u32 {low}, {low}, {text}@{relocation}@lo+4");
        emit!(self, "s_addc_u32 {high}, {high}, {text}@{relocation}@hi+12");
        if !elf::is_near(module, name) {
            emit!(self, "s_load_{} {pair}, {pair}, 0x0", self.generation.pick("dwordx2", "b64"));
            self.wait(waits::Counters::SHARED);
        }
    }

    fn resources(&self) -> Resources {
        let own = [SPARE_PAIR].into_iter().chain(self.stack.holders());
        let all: Vec<Reg> =
            self.code.insts.iter().flat_map(|inst| inst.inputs().chain(inst.defs.iter().copied())).chain(own).collect();
        let count = |bank, limit| {
            let ends = all
                .iter()
                .filter(|reg| reg.bank == bank && reg.id < limit)
                .map(|reg| reg.number() + u32::from(reg.bytes) / 4);
            ends.max().unwrap_or(0)
        };
        Resources {
            vector_registers: count(Bank::General, 256),
            scalar_registers: count(Bank::Uniform, 102),
            stack_bytes: self.stack.used(),
        }
    }
}
