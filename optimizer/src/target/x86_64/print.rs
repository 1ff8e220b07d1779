//! The text of a function.

use super::{R11, RAX, RCX, RDX, is_small};
use crate::machine::*;
use ldst_ir::BinaryOp::{self, *};
use ldst_ir::{Module, RmwOp};

/// The first eight registers, in 1, 2, 4 and 8 bytes.
const NAMES: [[&str; 4]; 8] = [
    ["al", "ax", "eax", "rax"],
    ["cl", "cx", "ecx", "rcx"],
    ["dl", "dx", "edx", "rdx"],
    ["bl", "bx", "ebx", "rbx"],
    ["spl", "sp", "esp", "rsp"],
    ["bpl", "bp", "ebp", "rbp"],
    ["sil", "si", "esi", "rsi"],
    ["dil", "di", "edi", "rdi"],
];

const BINARY: &[(BinaryOp, &str)] = &[
    (Add, "add"),
    (Sub, "sub"),
    (Mul, "imul"),
    (Shl, "shl"),
    (LShr, "shr"),
    (AShr, "sar"),
    (And, "and"),
    (Or, "or"),
    (Xor, "xor"),
];

const TESTS: [&str; 10] = ["e", "ne", "a", "ae", "b", "be", "g", "ge", "l", "le"];

/// It holds nothing between instructions.
const SPARE: &str = "%xmm15";

pub(super) struct Printer<'a> {
    module: &'a Module,
    code: &'a Linear,
    out: &'a mut Writer,
    stack: DownwardStack,
}

fn general(id: u32) -> Reg {
    Reg::new(Bank::General, id, 8)
}

fn suffix(bytes: u32) -> char {
    ['b', 'w', 'l', 'q'][bytes.ilog2() as usize]
}

fn register(reg: Reg, bytes: u32) -> String {
    match NAMES.get(reg.id as usize) {
        _ if reg.bank == Bank::Vector => format!("%xmm{}", reg.id),
        Some(names) => format!("%{}", names[bytes.ilog2() as usize]),
        None => format!("%r{}{}", reg.id, ["b", "w", "d", ""][bytes.ilog2() as usize]),
    }
}

impl<'a> Printer<'a> {
    /// The return address counts as saved. A function with slots or calls aligns the stack.
    pub fn new(module: &'a Module, code: &'a Linear, out: &'a mut Writer) -> Printer<'a> {
        let mut stack = DownwardStack::new(&code.frame, 8 * (code.frame.saved.len() as u64 + 1));
        if code.frame.has_calls || stack.layout.end > 0 {
            stack.layout.end += stack.saved_bytes % 16;
        }
        Printer { module, code, out, stack }
    }

    fn memory(&self, mem: &Mem) -> String {
        let (base, offset) = self.stack.place(mem);
        let base = base.map_or("%rsp".into(), |base| register(base, 8));
        if offset == 0 { format!("({base})") } else { format!("{offset}({base})") }
    }

    fn operand(&self, inst: &Inst, position: usize, bytes: u32) -> String {
        match inst.uses[position] {
            Operand::Reg(reg) => register(reg, bytes),
            Operand::Imm(value) => format!("${}", value << (64 - 8 * bytes.min(8)) >> (64 - 8 * bytes.min(8))),
            Operand::Memory => inst.access().map(|mem| self.memory(mem)).unwrap_or_default(),
        }
    }

    /// It leaves the flags alone.
    fn copy(&mut self, to: Reg, from: Operand, bytes: u32) {
        match from {
            Operand::Reg(reg) if reg.starts_like(to) => {}
            Operand::Reg(reg) if to.bank == Bank::Vector => {
                emit!(self.out, "movaps {}, {}", register(reg, 8), register(to, 8))
            }
            Operand::Reg(reg) => {
                emit!(self.out, "mov{} {}, {}", suffix(bytes), register(reg, bytes), register(to, bytes))
            }
            Operand::Imm(value) if is_small(value) => {
                emit!(self.out, "mov{} ${value}, {}", suffix(bytes), register(to, bytes))
            }
            Operand::Imm(value) => emit!(self.out, "movabsq ${value}, {}", register(to, 8)),
            Operand::Memory => unreachable!("only a second operand is in memory"),
        }
    }

    /// Moves so many bytes of a register or of memory, and fills the rest of `to`.
    fn widen(&mut self, to: Reg, from: &str, bytes: u32, fill: Fill) {
        let size = u32::from(to.bytes);
        match fill {
            Fill::Sign if bytes < size => {
                emit!(self.out, "movs{}{} {from}, {}", suffix(bytes), suffix(size), register(to, size))
            }
            Fill::Zero if bytes < 4 => emit!(self.out, "movz{}l {from}, {}", suffix(bytes), register(to, 4)),
            _ => emit!(self.out, "mov{} {from}, {}", suffix(bytes), register(to, bytes)),
        }
    }

    fn extract(&mut self, inst: &Inst, low: u8, bits: u8, fill: Fill) {
        let (def, bytes) = (inst.defs[0], u32::from(inst.defs[0].bytes));
        let (size, to) = (suffix(bytes), register(def, bytes));
        if low == 0 && matches!(bits, 8 | 16 | 32) {
            return self.widen(def, &self.operand(inst, 0, u32::from(bits / 8)), u32::from(bits / 8), fill);
        }
        self.copy(def, inst.uses[0], bytes);
        if fill == Fill::Zero && bits < 32 {
            if low > 0 {
                emit!(self.out, "shr{size} ${low}, {to}");
            }
            return emit!(self.out, "andl ${}, {}", mask(bits.into()), register(def, 4));
        }
        let (spare, down) = (def.bits() - u32::from(bits), if fill == Fill::Sign { "sar" } else { "shr" });
        emit!(self.out, "shl{size} ${}, {to}\n\t{down}{size} ${spare}, {to}", spare - u32::from(low));
    }

    fn binary(&mut self, op: BinaryOp, bytes: u32, inst: &Inst) {
        let (def, size, mut second) = (inst.defs[0], suffix(bytes), self.operand(inst, 1, bytes));
        let Some(mnemonic) = lookup(BINARY, op) else {
            self.copy(general(RAX), inst.uses[0], bytes);
            match op {
                UDiv | URem => emit!(self.out, "xorl %edx, %edx\n\tdiv{size} {second}"),
                _ => emit!(self.out, "{}\n\tidiv{size} {second}", if bytes == 4 { "cltd" } else { "cqto" }),
            }
            return self.copy(def, general(if matches!(op, UDiv | SDiv) { RAX } else { RDX }).into(), bytes);
        };
        if shifts(op) && inst.uses[1].reg().is_some() {
            self.copy(general(RCX), inst.uses[1], 4);
            second = "%cl".into();
        }
        self.copy(def, inst.uses[0], bytes);
        let to = register(def, bytes);
        match (op, inst.uses[1]) {
            (Mul, Operand::Imm(_)) => emit!(self.out, "imul{size} {second}, {to}, {to}"),
            _ => emit!(self.out, "{mnemonic}{size} {second}, {to}"),
        }
    }

    fn compare(&mut self, test: Test, inst: &Inst) -> &'static str {
        let bytes = test.width.bytes().into();
        emit!(self.out, "cmp{} {}, {}", suffix(bytes), self.operand(inst, 1, bytes), self.operand(inst, 0, bytes));
        test.name(&TESTS)
    }

    fn access(&mut self, inst: &Inst, mem: &Mem) {
        let (place, bytes) = (self.memory(mem), mem.bytes);
        let (size, whole) = (suffix(bytes.min(8)), bytes.clamp(4, 8));
        let vector_move = if mem.align >= 16 { "movaps" } else { "movups" };
        match inst.op {
            Op::Load if bytes == 16 => emit!(self.out, "{vector_move} {place}, {}", register(inst.defs[0], 8)),
            Op::Load => self.widen(inst.defs[0], &place, bytes, mem.fill),
            Op::Store if bytes == 16 => emit!(self.out, "{vector_move} {}, {place}", self.operand(inst, 0, 8)),
            Op::Store if mem.is_sequential() => {
                self.copy(general(R11), inst.uses[0], whole);
                emit!(self.out, "xchg{size} {}, {place}", register(general(R11), bytes));
            }
            Op::Store => emit!(self.out, "mov{size} {}, {place}", self.operand(inst, 0, bytes)),
            Op::Modify(op) => emit!(
                self.out,
                "{}{size} {}, {place}",
                lookup(BINARY, op).unwrap_or_default(),
                self.operand(inst, 0, bytes)
            ),
            Op::Update(op) => {
                self.copy(inst.defs[0], inst.uses[0], whole);
                emit!(
                    self.out,
                    "{}{size} {}, {place}",
                    if op == RmwOp::Xchg { "xchg" } else { "lock xadd" },
                    register(inst.defs[0], bytes)
                );
            }
            _ => {
                self.copy(general(RAX), inst.uses[0], whole);
                emit!(self.out, "lock cmpxchg{size} {}, {place}", self.operand(inst, 1, bytes));
                self.copy(inst.defs[0], general(RAX).into(), whole);
            }
        }
    }

    fn address(&mut self, to: &str, mem: &Mem) {
        let Base::Symbol(number) = mem.base else { return emit!(self.out, "leaq {}, {to}", self.memory(mem)) };
        match self.symbol(number) {
            (symbol, true) => emit!(self.out, "leaq {symbol}(%rip), {to}"),
            (symbol, false) => emit!(self.out, "movq {symbol}@GOTPCREL(%rip), {to}"),
        }
    }

    /// Its text, and whether it is near.
    fn symbol(&self, number: u32) -> (String, bool) {
        let name = &self.code.symbols[number as usize];
        (elf::symbol(self.module, name), elf::is_near(self.module, name))
    }

    fn pack(&mut self, to: &str, inst: &Inst) {
        if inst.uses[0].reg().is_none() {
            return emit!(self.out, "xorps {to}, {to}");
        }
        emit!(self.out, "movq {}, {to}", self.operand(inst, 0, 8));
        if inst.uses.len() == 2 {
            emit!(self.out, "movq {}, {SPARE}\n\tpunpcklqdq {SPARE}, {to}", self.operand(inst, 1, 8));
        }
    }

    fn move_stack(&mut self, mnemonic: &str) {
        if self.stack.layout.end > 0 {
            emit!(self.out, "{mnemonic} ${}, %rsp", self.stack.layout.end);
        }
    }
}

impl CpuPrinter for Printer<'_> {
    fn out(&mut self) -> &mut Writer {
        self.out
    }

    fn jump_if(&mut self, test: Test, a: Operand, b: Operand, to: Label) {
        let condition = self.compare(test, &Inst::new(Op::Compare(test), &[], &[a, b]));
        emit!(self.out, "j{condition} {}", self.out.label(to));
    }

    fn instruction(&mut self, inst: &Inst) {
        let (def, saved) = (inst.defs.first().copied().unwrap_or(general(RAX)), &self.code.frame.saved);
        let bytes = u32::from(def.bytes.min(8));
        let to = register(def, bytes);
        match inst.op {
            Op::Binary(op, width) => self.binary(op, width.bytes().into(), inst),
            Op::Insert(bits) => {
                self.copy(def, inst.uses[0], bytes);
                self.widen(def, &self.operand(inst, 1, u32::from(bits / 8)), u32::from(bits / 8), Fill::Any);
            }
            _ if let Some(mem) = inst.access() => self.access(inst, mem),
            Op::Copy => self.copy(def, inst.uses[0], bytes),
            Op::Extend(fill) => self.extract(inst, 0, 32, fill),
            Op::Extract { low, bits, fill } => self.extract(inst, low, bits, fill),
            Op::Compare(test) => {
                let condition = self.compare(test, inst);
                emit!(self.out, "set{condition} {0}\n\tmovzbl {0}, {to}", register(def, 1));
            }
            Op::Select(test) => {
                let condition = self.compare(test, inst);
                self.copy(def, inst.uses[2], bytes);
                emit!(self.out, "cmov{condition}{} {}, {to}", suffix(bytes), self.operand(inst, 3, bytes));
            }
            Op::Lane(0) => emit!(self.out, "movq {}, {to}", self.operand(inst, 0, 8)),
            Op::Lane(_) => emit!(self.out, "pshufd $238, {}, {SPARE}\n\tmovq {SPARE}, {to}", self.operand(inst, 0, 8)),
            Op::Pack => self.pack(&to, inst),
            Op::Address if let Some(mem) = &inst.mem => self.address(&to, mem),
            Op::Fence(order) if order.is_sequential() && !order.is_within_thread() => emit!(self.out, "mfence"),
            Op::Fence(_) => {}
            Op::Call(callee) => {
                let (symbol, is_near) = self.symbol(callee);
                emit!(self.out, "callq {symbol}{}", if is_near { "" } else { "@PLT" });
            }
            Op::Jump(label) => emit!(self.out, "jmp {}", self.out.label(label)),
            Op::Enter => {
                saved.iter().rev().for_each(|&reg| emit!(self.out, "pushq {}", register(reg, 8)));
                self.move_stack("subq");
                self.stack.describe(self.out, saved.iter().map(|&reg| register(reg, 8)));
            }
            Op::Return => {
                self.move_stack("addq");
                saved.iter().for_each(|&reg| emit!(self.out, "popq {}", register(reg, 8)));
                emit!(self.out, "retq");
            }
            Op::Trap => emit!(self.out, "ud2"),
            op => unreachable!("{op:?} is not selected"),
        }
    }
}
