//! Selection: gives every instruction operands and an address that the target takes, and leaves SSA form.
//!
//! Copies and views cost nothing here: their results become other names for parts of registers. Operands that must
//! lie side by side become parts of one tuple, and are computed in place where that is possible.

mod phis;
mod prepare;
mod schedule;

use super::{Address, Bank, Base, Code, FIRST_VIRTUAL, Inst, Label, Linear, Machine, Mem, Op, Operand, Reg, Selected};
use super::{Width, Words};
use ldst_ir::{BinaryOp, InstId};
use rustc_hash::FxHashMap;

pub struct Selector<'a> {
    machine: &'a dyn Machine,
    /// For each virtual register, the part of another that it is, or else itself.
    names: Vec<Reg>,
    /// Phis, which cannot become a part of another register.
    is_pinned: Vec<bool>,
    emitted: Vec<Inst>,
    origin: InstId,
    block: Label,
    /// The immediate dominator of each block.
    dominators: Vec<Label>,
    /// Registers that hold a base plus a constant, with the block that computes each.
    known: FxHashMap<(Base, i64, Width), (Reg, Label)>,
}

pub fn select(mut code: Code, machine: &dyn Machine) -> Linear {
    prepare::prepare(&mut code, machine);
    let mut selector = Selector {
        machine,
        names: code.registers.iter().map(|register| register.whole).collect(),
        is_pinned: code.registers.iter().map(|register| register.definition.is_none()).collect(),
        emitted: Vec::new(),
        origin: InstId(0),
        block: 0,
        dominators: dominators(&code),
        known: FxHashMap::default(),
    };
    let mut blocks = Vec::new();
    for (label, block) in code.blocks.iter().enumerate() {
        selector.block = label;
        for &id in &block.insts {
            selector.instruction(std::mem::replace(&mut code.insts[id], Inst::new(Op::Trap, &[], &[])));
        }
        blocks.push(Selected { insts: std::mem::take(&mut selector.emitted) });
    }
    let mut blocks = phis::eliminate(&mut selector, &code.blocks, blocks);
    blocks.iter_mut().flat_map(|block| &mut block.insts).for_each(|inst| inst.rename(|reg| selector.resolve(reg)));
    let mut linear = Linear { insts: Vec::new(), registers: selector.names, frame: code.frame, symbols: code.symbols };
    machine.linearize(blocks, &mut linear);
    linear
}

/// The blocks one after another, with a jump wherever one does not go on to the next.
pub fn with_jumps(blocks: Vec<Selected>) -> Vec<Inst> {
    let mut insts = Vec::new();
    for (label, block) in blocks.into_iter().enumerate() {
        insts.extend((label > 0).then(|| Inst::new(Op::Label(label), &[], &[])));
        for inst in block.insts {
            let (test, to) = match inst.op {
                Op::Branch(test, then, otherwise) if then == label + 1 => (Some((test.inverted(), otherwise)), then),
                Op::Branch(test, then, otherwise) => (Some((test, then)), otherwise),
                Op::Jump(to) => (None, to),
                _ => {
                    insts.push(inst);
                    continue;
                }
            };
            insts.extend(test.map(|(test, to)| Inst { op: Op::JumpIf(test, to), ..inst }));
            insts.extend((to != label + 1).then(|| Inst::new(Op::Jump(to), &[], &[])));
        }
    }
    insts
}

fn dominators(code: &Code) -> Vec<Label> {
    let mut dominators: Vec<Option<Label>> = vec![None; code.blocks.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (from, to) in code.edges() {
            let (mut a, mut b) = (from, dominators[to].unwrap_or(from));
            while a != b {
                let later = if a > b { &mut a } else { &mut b };
                *later = dominators[*later].unwrap_or(0);
            }
            changed |= dominators[to].replace(a) != Some(a);
        }
    }
    dominators.into_iter().map(|dominator| dominator.unwrap_or(0)).collect()
}

impl Selector<'_> {
    pub fn fresh(&mut self, bank: Bank, bytes: u8) -> Reg {
        self.names.push(Reg::new(bank, FIRST_VIRTUAL + self.names.len() as u32, bytes));
        self.is_pinned.push(false);
        self.names[self.names.len() - 1]
    }

    fn resolve(&self, mut reg: Reg) -> Reg {
        while reg.is_virtual() {
            let name = self.names[reg.index()];
            if name.id == reg.id {
                return Reg { bank: name.bank, ..reg };
            }
            reg = name.part(reg.offset, reg.bytes);
        }
        reg
    }

    /// Makes a register that is yet to be defined a part of another.
    pub fn alias(&mut self, reg: Reg, part: Reg) {
        self.names[reg.index()] = part;
    }

    /// Moves a register that is yet to be defined to another bank.
    pub fn in_bank(&mut self, reg: Reg, bank: Bank) -> Reg {
        self.names[reg.index()].bank = bank;
        Reg { bank, ..reg }
    }

    /// Emits an instruction as it is.
    pub fn push(&mut self, inst: Inst) {
        self.emitted.push(Inst { origin: self.origin, ..inst });
    }

    /// Has the target select an instruction with a new result.
    pub fn compute(&mut self, bytes: u8, mut inst: Inst) -> Reg {
        let def = self.fresh(Bank::General, bytes);
        inst.defs.push(def);
        self.machine.select(self, inst);
        self.resolve(def)
    }

    fn instruction(&mut self, mut inst: Inst) {
        inst.rename(|reg| self.resolve(reg));
        self.origin = inst.origin;
        let source = inst.uses.first().and_then(|operand| operand.reg()).filter(|reg| reg.is_virtual());
        match (inst.op, source) {
            (Op::Copy, Some(source)) if inst.defs[0].is_virtual() => self.alias(inst.defs[0], source),
            (Op::View(offset), Some(source)) if self.machine.traits().words != Words::Typed => {
                self.alias(inst.defs[0], source.part(offset, inst.defs[0].bytes));
            }
            (Op::Join, _) => {
                let is_uniform = inst.inputs().all(|reg| reg.bank == Bank::Uniform);
                let pair = self.tuple(&inst.uses, if is_uniform { Bank::Uniform } else { Bank::General });
                self.alias(inst.defs[0], pair);
            }
            (Op::Address, _) if let Some(mem) = &inst.mem => {
                let address = self.address(mem, mem.offset);
                self.alias(inst.defs[0], address);
            }
            (Op::MaskedLoad | Op::MaskedStore, _) => self.masked(inst),
            _ => self.machine.select(self, inst),
        }
    }

    /// The access is selected as a plain one, and then only that instruction is skipped.
    fn masked(&mut self, mut inst: Inst) {
        let (condition, results) = (self.register(inst.uses.remove(0), 4, Bank::General), inst.defs.clone());
        let otherwise = if inst.op == Op::MaskedLoad { std::mem::take(&mut inst.uses) } else { Default::default() };
        inst.op = if inst.op == Op::MaskedLoad { Op::Load } else { Op::Store };
        self.machine.select(self, inst);
        let access = self.emitted.pop();
        results.into_iter().zip(otherwise).for_each(|(result, value)| self.push(Inst::copy(result, value)));
        self.push(Inst::new(Op::Skip, &[], &[condition.into()]));
        self.emitted.extend(access);
        self.push(Inst::new(Op::Resume, &[], &[]));
    }

    /// Emits an instruction, after whatever the target's [`Machine::folds`] and [`Machine::takes_immediate`] call for.
    pub fn legalize(&mut self, mut inst: Inst) {
        self.fit_address(&mut inst);
        for position in 0..inst.uses.len() {
            if let Operand::Imm(value) = inst.uses[position]
                && inst.op != Op::Copy
                && !self.machine.takes_immediate(&inst, position, value)
            {
                inst.uses[position] =
                    self.register(Operand::Imm(value), inst.operand_bytes(position), Bank::General).into();
            }
        }
        self.push(inst);
    }

    pub fn fit_address(&mut self, inst: &mut Inst) {
        let Some(mut mem) = inst.mem.take() else { return };
        if inst.op != Op::Address && !self.machine.folds(inst, &mem) {
            if let Base::Symbol(_) = mem.base {
                mem.base = Base::Reg(self.address(&mem, 0));
            }
            if !self.machine.folds(inst, &mem) {
                (mem.base, mem.offset) = (Base::Reg(self.address(&mem, mem.offset)), 0);
            }
        }
        inst.mem = Some(mem);
    }

    /// A register that holds the base of an access plus an offset.
    fn address(&mut self, mem: &Mem, offset: i64) -> Reg {
        self.reuse((mem.base, offset, mem.width), |this| {
            let inst = match mem.base {
                Base::Reg(base) => {
                    Inst::new(Op::Binary(BinaryOp::Add, mem.width), &[], &[base.into(), Operand::Imm(offset)])
                }
                Base::Absolute => Inst::new(Op::Copy, &[], &[Operand::Imm(offset)]),
                base => Inst::new(Op::Address, &[], &[]).accessing(Mem::new(
                    Address::new(base, offset),
                    mem.space,
                    mem.width,
                    0,
                    1,
                )),
            };
            this.compute(mem.width.bytes(), inst)
        })
    }

    /// The address of a symbol may take a load, so it is kept for all the blocks below. Others are kept in their own.
    fn reuse(&mut self, key: (Base, i64, Width), make: impl FnOnce(&mut Self) -> Reg) -> Reg {
        if let Some(&(reg, block)) = self.known.get(&key) {
            let mut above = self.block;
            while above > block && matches!(key.0, Base::Symbol(_)) {
                above = self.dominators[above];
            }
            if above == block {
                return self.resolve(reg);
            }
        }
        let reg = make(self);
        self.known.insert(key, (reg, self.block));
        reg
    }

    /// The operand in a register of this bank. Only a uniform value may go to the uniform one.
    pub fn register(&mut self, operand: Operand, bytes: u8, bank: Bank) -> Reg {
        let copy = |this: &mut Self| {
            let def = this.fresh(bank, bytes);
            this.push(Inst::copy(def, operand));
            def
        };
        match operand {
            Operand::Reg(reg) if reg.bank == bank => reg,
            Operand::Imm(value) if bank == Bank::General => {
                self.reuse((Base::Absolute, value, Width::of(8 * u32::from(bytes))), copy)
            }
            _ => copy(self),
        }
    }

    /// Consecutive registers that hold these operands. An immediate has 32 bits.
    pub fn tuple(&mut self, operands: &[Operand], bank: Bank) -> Reg {
        let size = |operand: &Operand| operand.reg().map_or(4, |reg| reg.bytes);
        let bytes: u8 = operands.iter().map(size).sum();
        // Uniform tuples start at a multiple of their size, or of four registers.
        let may_start =
            |offset: u8, bytes: u8| bank != Bank::Uniform || offset.is_multiple_of(bytes.next_power_of_two().min(16));
        let offsets = || operands.iter().scan(0, |next, operand| Some(std::mem::replace(next, *next + size(operand))));
        let resolved = |this: &Self, operand: &Operand| operand.reg().map(|reg| this.resolve(reg));
        if let Some(first) =
            resolved(self, &operands[0]).filter(|first| first.bank == bank && may_start(first.offset, bytes))
            && operands.iter().zip(offsets()).all(|(each, at)| resolved(self, each) == Some(first.part(at, size(each))))
        {
            return first.part(0, bytes);
        }
        let tuple = self.fresh(bank, bytes);
        for (operand, offset) in operands.iter().zip(offsets()) {
            let part = tuple.part(offset, size(operand));
            match resolved(self, operand) {
                Some(reg) if reg.id != tuple.id && self.can_move(reg, bank) && may_start(offset, reg.bytes) => {
                    self.alias(reg, part)
                }
                reg => self.push(Inst::copy(part, reg.map_or(*operand, Operand::Reg))),
            }
        }
        tuple
    }

    fn can_move(&self, reg: Reg, bank: Bank) -> bool {
        reg.bank == bank && self.names[reg.index()] == reg && !self.is_pinned[reg.index()]
    }

    /// Makes an instruction's results the parts of one tuple.
    pub fn define_as_tuple(&mut self, inst: &mut Inst, bank: Bank) {
        if let [only] = inst.defs[..] {
            inst.defs[0] = self.in_bank(only, bank);
        } else if !inst.defs.is_empty() {
            let (tuple, mut offset) = (self.fresh(bank, inst.defs.iter().map(|def| def.bytes).sum()), 0);
            for def in std::mem::replace(&mut inst.defs, [tuple][..].into()) {
                self.alias(def, tuple.part(offset, def.bytes));
                offset += def.bytes;
            }
        }
    }
}
