//! The text of a function. Atomic loads and stores get the fences of the psABI's mapping.

use super::is_small;
use crate::machine::*;
use ldst_ir::{BinaryOp, IntPredicate, Module, Ordering, RmwOp};

const NAMES: [&str; 32] = [
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7", "s2",
    "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",
];
const LINK: Reg = Reg::new(Bank::General, 1, 8);

const BINARY: &[(BinaryOp, &str)] = {
    use BinaryOp::*;
    &[
        (Add, "add"),
        (Sub, "sub"),
        (Mul, "mul"),
        (UDiv, "divu"),
        (SDiv, "div"),
        (URem, "remu"),
        (SRem, "rem"),
        (Shl, "sll"),
        (LShr, "srl"),
        (AShr, "sra"),
        (And, "and"),
        (Or, "or"),
        (Xor, "xor"),
    ]
};

const UPDATES: &[(RmwOp, &str)] = {
    use RmwOp::*;
    &[
        (Xchg, "swap"),
        (Add, "add"),
        (And, "and"),
        (Or, "or"),
        (Xor, "xor"),
        (Max, "max"),
        (Min, "min"),
        (Umax, "maxu"),
        (Umin, "minu"),
    ]
};

const FENCES: &[(Ordering, &str)] = &[
    (Ordering::Acquire, "fence r, rw"),
    (Ordering::Release, "fence rw, w"),
    (Ordering::AcqRel, "fence.tso"),
    (Ordering::SeqCst, "fence rw, rw"),
];

/// The tests for "greater" and "at most" are made with their operands swapped.
const TESTS: [&str; 10] = ["eq", "ne", "ltu", "geu", "ltu", "geu", "lt", "ge", "lt", "ge"];

pub(super) struct Printer<'a> {
    module: &'a Module,
    code: &'a Linear,
    out: &'a mut Writer,
    saved: Vec<Reg>,
    stack: DownwardStack,
}

/// A register, or zero.
fn register(operand: impl Into<Operand>) -> String {
    let id = operand.into().reg().map_or(0, |reg| reg.id);
    NAMES.get(id as usize).map_or_else(|| format!("x{id}"), |&name| name.into())
}

fn ordered(test: Test, a: Operand, b: Operand) -> (&'static str, String, String) {
    use IntPredicate::*;
    let (a, b) = if matches!(test.predicate, Ugt | Ule | Sgt | Sle) { (b, a) } else { (a, b) };
    (test.name(&TESTS), register(a), register(b))
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, code: &'a Linear, out: &'a mut Writer) -> Printer<'a> {
        let saved: Vec<Reg> = code.frame.saved.iter().copied().chain(code.frame.has_calls.then_some(LINK)).collect();
        let stack = DownwardStack::new(&code.frame, (8 * saved.len() as u64).next_multiple_of(16));
        Printer { module, code, out, saved, stack }
    }

    fn copy(&mut self, to: &str, from: Operand) {
        match from {
            Operand::Imm(value) => emit!(self.out, "li {to}, {value}"),
            _ => emit!(self.out, "mv {to}, {}", register(from)),
        }
    }

    fn add_to_stack(&mut self, to: &str, amount: i64) {
        match amount {
            0 if to == "sp" => {}
            _ if is_small(amount) => emit!(self.out, "addi {to}, sp, {amount}"),
            _ => emit!(self.out, "li t6, {amount}\n\tadd {to}, sp, t6"),
        }
    }

    fn saved_registers(&mut self, mnemonic: &str) {
        self.saved
            .iter()
            .enumerate()
            .for_each(|(index, &reg)| emit!(self.out, "{mnemonic} {}, {}(sp)", register(reg), 8 * index));
    }

    fn extract(&mut self, to: &str, from: &str, low: u8, bits: u8, fill: Fill) {
        match (low, bits, fill) {
            (0, ..12, Fill::Zero) => emit!(self.out, "andi {to}, {from}, {}", mask(bits.into())),
            (0, 32, Fill::Sign) => emit!(self.out, "sext.w {to}, {from}"),
            _ => {
                let down = if fill == Fill::Sign { "srai" } else { "srli" };
                emit!(self.out, "slli {to}, {from}, {}\n\t{down} {to}, {to}, {}", 64 - low - bits, 64 - bits);
            }
        }
    }

    fn compare(&mut self, to: &str, test: Test, inst: &Inst) {
        match ordered(test, inst.uses[0], inst.uses[1]) {
            (name @ ("eq" | "ne"), a, b) if b == "zero" => emit!(self.out, "s{name}z {to}, {a}"),
            (name @ ("eq" | "ne"), a, b) => emit!(self.out, "xor {to}, {a}, {b}\n\ts{name}z {to}, {to}"),
            (name @ ("lt" | "ltu"), a, b) => emit!(self.out, "s{name} {to}, {a}, {b}"),
            (name, a, b) => emit!(self.out, "slt{} {to}, {a}, {b}\n\txori {to}, {to}, 1", &name[2..]),
        }
    }

    fn fence_if(&mut self, is_needed: bool, ordering: Ordering) {
        lookup(FENCES, ordering).filter(|_| is_needed).into_iter().for_each(|fence| emit!(self.out, "{fence}"));
    }

    fn access(&mut self, inst: &Inst, mem: &Mem) {
        let ((base, mut offset), size) = (self.stack.place(mem), ["b", "h", "w", "d"][mem.bytes.ilog2() as usize]);
        let mut base = base.map_or("sp".into(), register);
        if !is_small(offset) {
            self.add_to_stack("t6", offset);
            (base, offset) = ("t6".into(), 0);
        }
        match inst.op {
            Op::Load => {
                let is_unsigned = mem.bytes < 8 && (mem.fill == Fill::Zero || (mem.fill == Fill::Any && mem.bytes < 4));
                self.fence_if(mem.is_sequential(), Ordering::SeqCst);
                emit!(
                    self.out,
                    "l{size}{} {}, {offset}({base})",
                    if is_unsigned { "u" } else { "" },
                    register(inst.defs[0])
                );
                self.fence_if(mem.acquires(), Ordering::Acquire);
            }
            Op::Store => {
                self.fence_if(mem.releases(), Ordering::Release);
                emit!(self.out, "s{size} {}, {offset}({base})", register(inst.uses[0]));
                self.fence_if(mem.is_sequential(), Ordering::SeqCst);
            }
            Op::Update(op) if let Some(name) = lookup(UPDATES, op) => {
                let order = ["", ".aq", ".rl", ".aqrl"][usize::from(mem.acquires()) + 2 * usize::from(mem.releases())];
                emit!(
                    self.out,
                    "amo{name}.{size}{order} {}, {}, ({base})",
                    register(inst.defs[0]),
                    register(inst.uses[0])
                );
            }
            _ => self.reserved_loop(inst, mem, size, &base),
        }
    }

    /// A compare-and-swap, or a `nand`.
    fn reserved_loop(&mut self, inst: &Inst, mem: &Mem, size: &str, base: &str) {
        let ([again, done], old, mut value) =
            ([(); 2].map(|()| self.out.new_label()), register(inst.defs[0]), register(inst.uses[0]));
        if inst.op == Op::CompareSwap && mem.bytes == 4 {
            emit!(self.out, "sext.w t5, {}", std::mem::replace(&mut value, "t5".into()));
        }
        self.out.place(again);
        let first = if mem.is_sequential() {
            ".aqrl"
        } else if mem.acquires() {
            ".aq"
        } else {
            ""
        };
        emit!(self.out, "lr.{size}{first} {old}, ({base})");
        match inst.op {
            Op::CompareSwap => emit!(self.out, "bne {old}, {value}, {}", self.out.label(done)),
            _ => emit!(self.out, "and t6, {old}, {value}\n\tnot t6, t6"),
        }
        let new = inst.uses.get(1).map_or("t6".into(), |&new| register(new));
        emit!(
            self.out,
            "sc.{size}{} t6, {new}, ({base})\n\tbnez t6, {}",
            if mem.releases() { ".rl" } else { "" },
            self.out.label(again)
        );
        self.out.place(done);
    }

    fn symbol(&self, number: u32) -> String {
        elf::symbol(self.module, &self.code.symbols[number as usize])
    }
}

impl CpuPrinter for Printer<'_> {
    fn out(&mut self) -> &mut Writer {
        self.out
    }

    fn jump_if(&mut self, test: Test, a: Operand, b: Operand, to: Label) {
        let (name, a, b) = ordered(test, a, b);
        emit!(self.out, "b{name} {a}, {b}, {}", self.out.label(to));
    }

    fn instruction(&mut self, inst: &Inst) {
        let (to, from) = (inst.defs.first().map(|&def| register(def)).unwrap_or_default(), || register(inst.uses[0]));
        match inst.op {
            _ if let Some(mem) = inst.access() => self.access(inst, mem),
            Op::Copy => self.copy(&to, inst.uses[0]),
            Op::Extend(fill) => self.extract(&to, &from(), 0, 32, fill),
            Op::Extract { low, bits, fill } => self.extract(&to, &from(), low, bits, fill),
            Op::Binary(op, width) => {
                let has_suffix = width == Width::W32 && !matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor);
                let (form, second) = match inst.uses[1] {
                    Operand::Imm(value) if value != 0 || shifts(op) => ("i", value.to_string()),
                    other => ("", register(other)),
                };
                emit!(
                    self.out,
                    "{}{form}{} {to}, {}, {second}",
                    lookup(BINARY, op).unwrap_or_default(),
                    if has_suffix { "w" } else { "" },
                    from()
                );
            }
            Op::Compare(test) => self.compare(&to, test, inst),
            Op::Select(test) => {
                let done = self.out.new_label();
                self.copy(&to, inst.uses[3]);
                self.jump_if(test, inst.uses[0], inst.uses[1], done);
                self.copy(&to, inst.uses[2]);
                self.out.place(done);
            }
            Op::Address if let Some(mem) = &inst.mem => match mem.base {
                Base::Symbol(number) => {
                    emit!(self.out, "lui {to}, %hi({0})\n\taddi {to}, {to}, %lo({0})", self.symbol(number))
                }
                _ => self.add_to_stack(&to, self.stack.place(mem).1),
            },
            Op::Fence(order) => self.fence_if(!order.is_within_thread(), order.ordering),
            Op::Call(callee) => emit!(self.out, "call {}", self.symbol(callee)),
            Op::Jump(label) => emit!(self.out, "j {}", self.out.label(label)),
            Op::Enter => {
                self.add_to_stack("sp", -self.stack.saved_bytes);
                self.saved_registers("sd");
                self.add_to_stack("sp", -self.stack.layout.end);
                self.stack.describe(self.out, self.saved.iter().map(|&reg| register(reg)));
            }
            Op::Return => {
                self.add_to_stack("sp", self.stack.layout.end);
                self.saved_registers("ld");
                self.add_to_stack("sp", self.stack.saved_bytes);
                emit!(self.out, "ret");
            }
            Op::Trap => emit!(self.out, "unimp"),
            op => unreachable!("{op:?} is not selected"),
        }
    }
}
