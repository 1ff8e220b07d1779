//! The text of a function.

use super::{Arm, fits_pair, is_arithmetic, is_pattern, takes_offset};
use crate::machine::elf::list;
use crate::machine::*;
use ldst_ir::BinaryOp::{self, *};

/// They hold nothing between instructions.
pub(super) const SPARE: [Reg; 2] = [Reg::new(Bank::General, 16, 8), Reg::new(Bank::General, 17, 8)];
const LINK: Reg = Reg::new(Bank::General, 30, 8);

const BINARY: &[(BinaryOp, &str)] = &[
    (Add, "add"),
    (Sub, "sub"),
    (Mul, "mul"),
    (UDiv, "udiv"),
    (SDiv, "sdiv"),
    (URem, "udiv"),
    (SRem, "sdiv"),
    (Shl, "lsl"),
    (LShr, "lsr"),
    (AShr, "asr"),
    (And, "and"),
    (Or, "orr"),
    (Xor, "eor"),
];

const TESTS: [&str; 10] = ["eq", "ne", "hi", "hs", "lo", "ls", "gt", "ge", "lt", "le"];

pub(super) struct Printer<'a> {
    pub arm: &'a Arm<'a>,
    code: &'a Linear,
    pub out: &'a mut Writer,
    saved: Vec<Reg>,
    stack: DownwardStack,
}

/// A register at a width, or zero.
pub(super) fn register(operand: impl Into<Operand>, width: Width) -> String {
    let letter = if width == Width::W32 { 'w' } else { 'x' };
    match operand.into().reg() {
        Some(reg) if reg.bank == Bank::Vector => format!("q{}", reg.id),
        Some(reg) => format!("{letter}{}", reg.id),
        None => format!("{letter}zr"),
    }
}

fn operand(operand: Operand, width: Width) -> String {
    if let Operand::Imm(value) = operand { format!("#{value}") } else { register(operand, width) }
}

fn base_name(base: Option<Reg>) -> String {
    base.map_or("sp".into(), |base| register(base, Width::W64))
}

pub(super) fn size_suffix(bytes: u32) -> &'static str {
    lookup(&[(1, "b"), (2, "h")], bytes).unwrap_or_default()
}

impl<'a> Printer<'a> {
    pub fn new(arm: &'a Arm, code: &'a Linear, out: &'a mut Writer) -> Printer<'a> {
        let saved: Vec<Reg> = code.frame.saved.iter().copied().chain(code.frame.has_calls.then_some(LINK)).collect();
        let stack = DownwardStack::new(&code.frame, (8 * saved.len() as u64).next_multiple_of(16));
        Printer { arm, code, out, saved, stack }
    }

    fn constant(&mut self, to: Reg, value: i64) {
        let (width, name) = (to.width(), register(to, to.width()));
        let halfwords = |value: i64| {
            (0..width.bits()).step_by(16).map(move |low| (low, value >> low & 0xffff)).filter(|each| each.1 != 0)
        };
        if halfwords(value).count() <= 1 || halfwords(!value).count() <= 1 || is_pattern(value, width) {
            return emit!(self.out, "mov {name}, #{value}");
        }
        emit!(self.out, "mov {name}, #{}", value & 0xffff);
        halfwords(value)
            .filter(|each| each.0 > 0)
            .for_each(|(low, part)| emit!(self.out, "movk {name}, #{part}, lsl #{low}"));
    }

    /// Any constant can be added, even to the stack pointer.
    fn add(&mut self, to: &str, from: &str, amount: i64) {
        let (mnemonic, size) = (if amount < 0 { "sub" } else { "add" }, amount.unsigned_abs());
        match size {
            ..4096 => emit!(self.out, "{mnemonic} {to}, {from}, #{size}"),
            _ if is_arithmetic(size) => emit!(self.out, "{mnemonic} {to}, {from}, #{}, lsl #12", size >> 12),
            _ => {
                self.constant(SPARE[0], size as i64);
                emit!(self.out, "{mnemonic} {to}, {from}, x16");
            }
        }
    }

    fn binary(&mut self, op: BinaryOp, width: Width, inst: &Inst) {
        let (to, a, mnemonic) =
            (register(inst.defs[0], width), register(inst.uses[0], width), lookup(BINARY, op).unwrap_or_default());
        match (op, inst.uses[1]) {
            (Add, Operand::Imm(amount)) => self.add(&to, &a, amount),
            (And | Or | Xor, Operand::Imm(bits)) => {
                emit!(self.out, "{mnemonic} {to}, {a}, #{:#x}", bits as u64 & mask(width.bits()))
            }
            (Sub, b) if inst.uses[0].reg().is_none() => emit!(self.out, "neg {to}, {}", register(b, width)),
            (URem | SRem, b) => {
                let (quotient, b) = (register(SPARE[0], width), register(b, width));
                emit!(self.out, "{mnemonic} {quotient}, {a}, {b}\n\tmsub {to}, {quotient}, {b}, {a}");
            }
            (_, b) => emit!(self.out, "{mnemonic} {to}, {a}, {}", operand(b, width)),
        }
    }

    fn compare(&mut self, test: Test, a: Operand, b: Operand) -> &'static str {
        let second = match b {
            Operand::Imm(value @ 4096..) => format!("#{}, lsl #12", value >> 12),
            _ => operand(b, test.width),
        };
        emit!(self.out, "cmp {}, {second}", register(a, test.width));
        test.name(&TESTS)
    }

    fn address(&mut self, to: Reg, mem: &Mem) {
        let to = register(to, Width::W64);
        let Base::Symbol(number) = mem.base else { return self.add(&to, "sp", self.stack.place(mem).1) };
        let (module, name) = (self.arm.module, &self.code.symbols[number as usize]);
        let symbol = elf::symbol(module, name);
        match elf::is_near(module, name) {
            true => emit!(self.out, "adrp {to}, {symbol}\n\tadd {to}, {to}, :lo12:{symbol}"),
            false => emit!(self.out, "adrp {to}, :got:{symbol}\n\tldr {to}, [{to}, :got_lo12:{symbol}]"),
        }
    }

    fn access(&mut self, inst: &Inst, mem: &Mem) {
        let ((mut base, mut offset), width) = (self.stack.place(mem), Width::of(8 * mem.bytes));
        let (mut loaded, is_pair) = (&inst.defs[..], matches!(mem.shape, Shape::Pair(_)));
        if let Shape::PreIndexed | Shape::PostIndexed(_) = mem.shape {
            let updated = loaded.split_off_last().copied();
            if updated.map(|reg| reg.id) != base.map(|reg| reg.id) {
                emit!(self.out, "mov {}, {}", base_name(updated), base_name(base));
            }
            base = updated;
        } else if !(if is_pair {
            fits_pair(offset, mem.bytes)
        } else {
            self.arm.module.target().space(0).absorbs(offset, mem.bytes)
        }) {
            self.add("x16", &base_name(base), offset);
            (base, offset) = (Some(SPARE[0]), 0);
        }
        let (base, is_scaled) = (base_name(base), offset >= 0 && offset % i64::from(mem.bytes) == 0);
        let (form, address) = match mem.shape {
            Shape::PreIndexed => ("r", format!("[{base}, #{offset}]!")),
            Shape::PostIndexed(step) => ("r", format!("[{base}], #{step}")),
            _ => (
                if is_pair {
                    "p"
                } else if is_scaled {
                    "r"
                } else {
                    "ur"
                },
                if offset == 0 { format!("[{base}]") } else { format!("[{base}, #{offset}]") },
            ),
        };
        let data = list(
            loaded
                .iter()
                .map(|&def| def.into())
                .chain(inst.uses.iter().copied())
                .map(|each: Operand| register(each, width)),
        );
        let (verb, sign) = (
            if inst.op == Op::Load { "ld" } else { "st" },
            if mem.fill == Fill::Sign && mem.bytes < 4 { "s" } else { "" },
        );
        emit!(self.out, "{verb}{form}{sign}{} {data}, {address}", size_suffix(mem.bytes));
    }

    /// The first pair moves the stack pointer.
    fn saved_registers(&mut self, verb: &str) {
        let bytes = self.stack.saved_bytes;
        let line = |(index, pair): (usize, &[Reg])| {
            let address = match (index, verb) {
                (0, "st") => format!("[sp, #-{bytes}]!"),
                (0, _) => format!("[sp], #{bytes}"),
                _ => format!("[sp, #{}]", 16 * index),
            };
            format!(
                "{verb}{} {}, {address}",
                if pair.len() == 2 { 'p' } else { 'r' },
                list(pair.iter().map(|&reg| register(reg, Width::W64)))
            )
        };
        let mut lines: Vec<String> = self.saved.chunks(2).enumerate().map(line).collect();
        if verb == "ld" {
            lines.reverse();
        }
        lines.iter().for_each(|line| emit!(self.out, "{line}"));
    }

    fn move_stack(&mut self, direction: i64) {
        if self.stack.layout.end > 0 {
            self.add("sp", "sp", direction * self.stack.layout.end);
        }
    }

    fn pack(&mut self, vector: u32, halves: &[Operand]) {
        if halves[0].reg().is_none() {
            return emit!(self.out, "movi v{vector}.2d, #0000000000000000");
        }
        emit!(self.out, "fmov d{vector}, {}", register(halves[0], Width::W64));
        halves[1..].iter().for_each(|&high| emit!(self.out, "mov v{vector}.d[1], {}", register(high, Width::W64)));
    }
}

impl CpuPrinter for Printer<'_> {
    fn out(&mut self) -> &mut Writer {
        self.out
    }

    fn jump_if(&mut self, test: Test, a: Operand, b: Operand, to: Label) {
        let label = self.out.label(to);
        match lookup(&[("eq", "cbz"), ("ne", "cbnz")], test.name(&TESTS)).filter(|_| b == Operand::Imm(0)) {
            Some(mnemonic) => emit!(self.out, "{mnemonic} {}, {label}", register(a, test.width)),
            None => {
                let condition = self.compare(test, a, b);
                emit!(self.out, "b.{condition} {label}");
            }
        }
    }

    fn instruction(&mut self, inst: &Inst) {
        let def = inst.defs.first().copied().unwrap_or(SPARE[0]);
        let (to, width) = (register(def, def.width()), def.width());
        let (input, source) = (
            |position: usize, width| register(inst.uses[position], width),
            inst.inputs().next().map_or(0, |reg| reg.id),
        );
        match inst.op {
            _ if let Some(mem) = inst.access() => {
                if takes_offset(inst, mem) {
                    self.access(inst, mem)
                } else {
                    self.atomic(inst, mem)
                }
            }
            Op::Copy if let Operand::Imm(value) = inst.uses[0] => self.constant(def, value),
            Op::Copy if def.bank == Bank::Vector => emit!(self.out, "mov v{}.16b, v{source}.16b", def.id),
            Op::Copy => emit!(self.out, "mov {to}, {}", input(0, width)),
            Op::Extend(Fill::Sign) => emit!(self.out, "sxtw {to}, w{source}"),
            Op::Extend(_) => emit!(self.out, "mov w{}, w{source}", def.id),
            Op::Extract { low, bits, fill } => {
                emit!(
                    self.out,
                    "{}bfx {to}, {}, #{low}, #{bits}",
                    if fill == Fill::Sign { 's' } else { 'u' },
                    input(0, width)
                );
            }
            Op::Binary(op, width) => self.binary(op, width, inst),
            Op::Compare(test) | Op::Select(test) => {
                match (self.compare(test, inst.uses[0], inst.uses[1]), inst.uses.len()) {
                    (condition, 2) => emit!(self.out, "cset {to}, {condition}"),
                    (condition, _) => {
                        emit!(self.out, "csel {to}, {}, {}, {condition}", input(3, width), input(2, width))
                    }
                }
            }
            Op::Lane(0) => emit!(self.out, "fmov {to}, d{source}"),
            Op::Lane(_) => emit!(self.out, "mov {to}, v{source}.d[1]"),
            Op::Pack => self.pack(def.id, &inst.uses),
            Op::Address if let Some(mem) = &inst.mem => self.address(def, mem),
            Op::Fence(order) if order.is_within_thread() => {}
            Op::Fence(order) => emit!(self.out, "dmb {}", if order.releases() { "ish" } else { "ishld" }),
            Op::Call(callee) => {
                emit!(self.out, "bl {}", elf::symbol(self.arm.module, &self.code.symbols[callee as usize]))
            }
            Op::Jump(label) => emit!(self.out, "b {}", self.out.label(label)),
            Op::Enter => {
                self.saved_registers("st");
                self.move_stack(-1);
                self.stack.describe(self.out, self.saved.iter().map(|&reg| register(reg, Width::W32)));
            }
            Op::Return => {
                self.move_stack(1);
                self.saved_registers("ld");
                emit!(self.out, "ret");
            }
            Op::Trap => emit!(self.out, "brk #0x1"),
            op => unreachable!("{op:?} is not selected"),
        }
    }
}
