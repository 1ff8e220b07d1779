//! The text of a function.

use super::file::{has_clusters, header, parameter, space_of, symbol};
use super::{Ptx, SPACES};
use crate::machine::elf::list;
use crate::machine::*;
use ldst_ir::{BinaryOp, Ordering, RmwOp, Type};

const BINARY: &[(BinaryOp, &str)] = {
    use BinaryOp::*;
    &[
        (Add, "add.s"),
        (Sub, "sub.s"),
        (Mul, "mul.lo.s"),
        (UDiv, "div.u"),
        (SDiv, "div.s"),
        (URem, "rem.u"),
        (SRem, "rem.s"),
        (Shl, "shl.b"),
        (LShr, "shr.u"),
        (AShr, "shr.s"),
        (And, "and.b"),
        (Or, "or.b"),
        (Xor, "xor.b"),
    ]
};

const UPDATES: &[(RmwOp, &str)] = {
    use RmwOp::*;
    &[
        (Xchg, "exch.b"),
        (Add, "add.u"),
        (And, "and.b"),
        (Or, "or.b"),
        (Xor, "xor.b"),
        (Max, "max.s"),
        (Min, "min.s"),
        (Umax, "max.u"),
        (Umin, "min.u"),
    ]
};

const TESTS: [&str; 10] = ["eq.b", "ne.b", "gt.u", "ge.u", "lt.u", "le.u", "gt.s", "ge.s", "lt.s", "le.s"];

struct Printer<'a> {
    ptx: &'a Ptx<'a>,
    code: &'a Linear,
    out: &'a mut Writer,
    layout: Layout,
    /// What comes before an instruction that may be left out.
    guard: &'static str,
}

fn register(reg: Reg) -> String {
    format!("%r{}{}", if reg.bytes == 8 { "d" } else { "" }, reg.index())
}

fn operand(operand: Operand) -> String {
    match operand {
        Operand::Imm(value) => value.to_string(),
        _ => operand.reg().map(register).unwrap_or_default(),
    }
}

/// The results, and then the operands.
fn all_operands(inst: &Inst) -> impl Iterator<Item = String> {
    inst.defs.iter().map(|&def| register(def)).chain(inst.uses.iter().map(|&each| operand(each)))
}

pub fn function(ptx: &Ptx, code: &Linear, out: &mut Writer) -> Lowered<()> {
    let (layout, depot, count) =
        (code.frame.lay_out(0), format!("__local_depot{}", out.function), code.registers.len().max(1));
    out.text += &(header(ptx.module, ptx.function, true)? + "\n{\n");
    emit!(out, ".reg .pred %p<2>;\n\t.reg .b32 %r<{count}>;\n\t.reg .b64 %rd<{count}>;");
    if layout.end > 0 {
        emit!(out, ".local .align {STACK_ALIGN} .b8 {depot}[{}];\n\t.reg .b64 %SP;\n\t.reg .b64 %SPL;", layout.end);
        emit!(out, "mov.b64 %SPL, {depot};\n\tcvta.local.u64 %SP, %SPL;");
    }
    let mut printer = Printer { ptx, code, out, layout, guard: "" };
    printed(code).try_for_each(|inst| printer.instruction(inst))?;
    out.text += "}\n";
    Ok(())
}

impl Printer<'_> {
    fn line(&mut self, text: std::fmt::Arguments) {
        emit!(self.out, "{}{text}", self.guard);
    }

    fn label(&self, label: Label) -> String {
        format!("$L__BB{}_{label}", self.out.function)
    }

    fn test(&mut self, test: Test, a: Operand, b: Operand) {
        emit!(self, "setp.{}{} %p1, {}, {};", test.name(&TESTS), test.width.bits(), operand(a), operand(b));
    }

    fn instruction(&mut self, inst: &Inst) -> Lowered<()> {
        let (operands, bits) = (list(all_operands(inst)), inst.defs.first().map_or(0, |def| def.bits()));
        match inst.op {
            _ if let Some(mem) = inst.access() => self.access(inst, mem),
            Op::Copy => emit!(self, "mov.b{bits} {operands};"),
            Op::View(_) => emit!(self, "cvt.u32.u64 {operands};"),
            Op::Extend(Fill::Sign) => emit!(self, "cvt.s64.s32 {operands};"),
            Op::Extend(_) => emit!(self, "cvt.u64.u32 {operands};"),
            Op::Extract { low, bits: count, fill } => {
                emit!(self, "bfe.{}{bits} {operands}, {low}, {count};", if fill == Fill::Sign { 's' } else { 'u' });
            }
            Op::Binary(op, _) => emit!(self, "{}{bits} {operands};", lookup(BINARY, op).unwrap_or_default()),
            Op::Compare(test) | Op::Select(test) => {
                self.test(test, inst.uses[0], inst.uses[1]);
                let choices = inst.uses.get(2..4).unwrap_or(&[Operand::Imm(0), Operand::Imm(1)]);
                emit!(
                    self,
                    "selp.b{bits} {}, {}, {}, %p1;",
                    register(inst.defs[0]),
                    operand(choices[1]),
                    operand(choices[0])
                );
            }
            Op::Native(template) => emit!(self, "{}", filled(template, all_operands(inst))),
            Op::Address if let Some(mem) = &inst.mem => self.address(inst.defs[0], mem)?,
            Op::Fence(order) if order.is_within_thread() => {}
            Op::Fence(order) => {
                emit!(self, "fence.{}{};", if order.is_sequential() { "sc" } else { "acq_rel" }, self.scope(order))
            }
            Op::Barrier => emit!(self, "bar.sync 0;"),
            Op::BeginCall(callee) | Op::Call(callee) => self.call(inst.op, callee)?,
            Op::EndCall => emit!(self, "}}"),
            Op::Label(label) => self.out.text += &format!("{}:\n", self.label(label)),
            Op::Jump(label) => emit!(self, "bra.uni {};", self.label(label)),
            Op::JumpIf(test, label) => {
                self.test(test, inst.uses[0], inst.uses[1]);
                emit!(self, "@%p1 bra {};", self.label(label));
            }
            Op::Skip => {
                self.test(Test::NOT_ZERO, inst.uses[0], Operand::Imm(0));
                self.guard = "@%p1 ";
            }
            Op::Resume | Op::Enter => self.guard = "",
            Op::Return => emit!(self, "ret;"),
            Op::Trap => emit!(self, "trap;"),
            op => unreachable!("{op:?} is not selected"),
        }
        Ok(())
    }

    fn address(&mut self, to: Reg, mem: &Mem) -> Lowered<()> {
        let to = register(to);
        match mem.base {
            Base::Slot(slot) => emit!(self, "add.u64 {to}, %SP, {};", self.layout.offsets[slot as usize] + mem.offset),
            Base::Symbol(number) => {
                let name = &self.code.symbols[number as usize];
                emit!(self, "mov.b64 {to}, {};", symbol(name));
                if let Some(global) = self.ptx.module.globals.get(name).filter(|global| global.space == 0) {
                    emit!(self, "cvta{}.u64 {to}, {to};", space_of(global)?);
                }
            }
            _ => return Err("the address of a parameter".into()),
        }
        Ok(())
    }

    fn call(&mut self, op: Op, callee: u32) -> Lowered<()> {
        let (module, name) = (self.ptx.module, &self.code.symbols[callee as usize]);
        let callee = &module.functions[name];
        let names = || (0..callee.params.len()).map(|index| format!("param{index}"));
        if let Op::Call(_) = op {
            let result = if callee.result == Type::Void { "" } else { "(retval0), " };
            emit!(self, "call.uni {result}{}, ({});", symbol(name), list(names()));
            return Ok(());
        }
        emit!(self, "{{");
        let result = Some((&callee.result, "retval0".into())).filter(|(ty, _)| **ty != Type::Void);
        for (ty, name) in callee.params.iter().map(|param| &param.ty).zip(names()).chain(result) {
            emit!(self, "{};", parameter(module, ty, &name, false)?);
        }
        Ok(())
    }

    /// A thread alone has no scope of its own.
    fn scope(&self, order: Order) -> &'static str {
        match order.scope {
            None => ".sys",
            Some("singlethread" | "block") => ".cta",
            Some("cluster") if has_clusters(self.ptx.function) => ".cluster",
            Some(_) => ".gpu",
        }
    }

    /// What orders an access. A sequentially consistent one has a fence before it as well.
    fn qualifier(&self, inst: &Inst, mem: &Mem) -> String {
        let (acquires, releases) = (mem.acquires() && inst.op != Op::Store, mem.releases() && inst.op != Op::Load);
        let is_update = !matches!(inst.op, Op::Load | Op::Store);
        let semantics = match (acquires, releases) {
            _ if matches!(mem.space, 4 | 5) => return String::new(),
            (false, false) if mem.volatile && !is_update => return ".volatile".into(),
            (false, false) => ".relaxed",
            (true, false) => ".acquire",
            (false, true) => ".release",
            (true, true) => ".acq_rel",
        };
        mem.order.map(|order| format!("{semantics}{}", self.scope(order))).unwrap_or_default()
    }

    /// The state space and the address.
    fn place(&self, mem: &Mem) -> (&'static str, String) {
        let (space, base, offset) = match mem.base {
            Base::Slot(slot) => (".local", "%SPL".into(), self.layout.offsets[slot as usize]),
            Base::Area(Area::Parameters, index) => {
                (".param", format!("{}_param_{index}", symbol(&self.ptx.function.name)), 0)
            }
            Base::Area(Area::Results, _) => (".param", "func_retval0".into(), 0),
            Base::Area(Area::Arguments, index) => (".param", format!("param{index}"), 0),
            Base::Area(Area::Returned, _) => (".param", "retval0".into(), 0),
            _ => (
                lookup(SPACES, mem.space).map_or("", |row| row.0),
                mem.base_register().map(register).unwrap_or_default(),
                0,
            ),
        };
        (
            space,
            if offset + mem.offset == 0 { format!("[{base}]") } else { format!("[{base}+{}]", offset + mem.offset) },
        )
    }

    fn access(&mut self, inst: &Inst, mem: &Mem) {
        if let Some(order) = mem.order.filter(|order| order.ordering == Ordering::SeqCst) {
            emit!(self, "fence.sc{};", self.scope(order));
        }
        let ((space, address), qualifier) = (self.place(mem), self.qualifier(inst, mem));
        let parts: Vec<String> = all_operands(inst).collect();
        let (vector, data) = if let [only] = &parts[..] {
            (String::new(), only.clone())
        } else {
            (format!(".v{}", parts.len()), format!("{{{}}}", parts.join(", ")))
        };
        let (kind, bits) =
            (if mem.fill == Fill::Sign && mem.bytes < 4 { 's' } else { 'b' }, 8 * mem.bytes / parts.len() as u32);
        match inst.op {
            Op::Load => emit!(self, "ld{qualifier}{space}{vector}.{kind}{bits} {data}, {address};"),
            Op::Store => emit!(self, "st{qualifier}{space}{vector}.b{bits} {address}, {data};"),
            _ => {
                let name = if let Op::Update(op) = inst.op { lookup(UPDATES, op).unwrap_or_default() } else { "cas.b" };
                emit!(
                    self,
                    "atom{qualifier}{space}.{name}{} {}, {address}, {};",
                    8 * mem.bytes,
                    parts[0],
                    parts[1..].join(", ")
                );
            }
        }
    }
}
