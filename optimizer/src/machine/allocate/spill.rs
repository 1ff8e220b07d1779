//! Replaces a virtual register that got no place by short-lived ones.

use super::REMATERIALIZE;
use super::lives::{Lives, units};
use crate::Guard;
use crate::machine::{Address, Area, Base, Gate, Inst, Linear, Machine, Mem, Op, Operand, Reg, Shape, Slot};
use rustc_hash::FxHashMap;

/// Whether the one instruction that defines a register gives the same again at each use.
pub fn can_repeat(code: &Linear, lives: &Lives, gate: &Gate, index: usize) -> bool {
    let life = &lives.of[index];
    let [writer] = life.writers[..] else { return false };
    let (inst, end) = (&code.insts[writer], life.whole().map_or(0, |span| span.end));
    let outlives = |reg: Reg| {
        let input = &lives.of[reg.index()];
        input.writers.len() == 1 && input.whole().is_some_and(|span| span.end >= end)
    };
    let is_simple =
        |mem: &Mem| mem.is_plain() && mem.shape == Shape::Single && !matches!(mem.base, Base::Area(Area::Returned, _));
    gate.runs(&REMATERIALIZE)
        && inst.defs[..] == [code.registers[index]]
        && match inst.op {
            Op::Copy => inst.inputs().next().is_none(),
            Op::Address => true,
            Op::Load => inst.access().is_some_and(|mem| {
                is_simple(mem)
                    && inst.inputs().all(outlives)
                    && gate.holds(&REMATERIALIZE, inst.origin, Guard::IsInvariant, mem.is_invariant)
            }),
            _ => false,
        }
}

/// Those registers that no other of them is computed from.
pub fn independent(code: &Linear, lives: &Lives, mut registers: Vec<usize>) -> Vec<usize> {
    let mut is_input = vec![false; lives.of.len()];
    let inputs = registers.iter().flat_map(|&index| code.insts[lives.of[index].writers[0]].inputs());
    inputs.for_each(|reg| is_input[reg.index()] = true);
    registers.retain(|&index| !is_input[index]);
    registers
}

pub fn rematerialize(code: &mut Linear, lives: &Lives, registers: &[usize]) {
    let recipe = |&index: &usize| (code.registers[index].id, code.insts[lives.of[index].writers[0]].clone());
    let recipes: FxHashMap<u32, Inst> = registers.iter().map(recipe).collect();
    for mut inst in std::mem::take(&mut code.insts) {
        if inst.defs.first().is_some_and(|def| recipes.contains_key(&def.id)) {
            continue;
        }
        inst.for_each_input_mut(|reg| {
            if let Some(recipe) = recipes.get(&reg.id) {
                let temporary = code.fresh(reg.bank, recipe.defs[0].bytes);
                code.insts.push(Inst { defs: [temporary][..].into(), ..recipe.clone() });
                reg.id = temporary.id;
            }
        });
        code.insts.push(inst);
    }
}

struct Spiller<'a> {
    code: &'a mut Linear,
    machine: &'a dyn Machine,
    slots: FxHashMap<u32, u32>,
}

/// Whether some reload became an operand of its user.
pub fn spill(code: &mut Linear, machine: &dyn Machine, registers: &[usize], may_fold: bool) -> bool {
    let mut spiller = Spiller { code, machine, slots: FxHashMap::default() };
    for &index in registers {
        let whole = spiller.padded(spiller.code.registers[index]);
        let slot = Slot {
            bytes: whole.bytes.into(),
            align: u64::from(whole.bytes).next_power_of_two().min(16),
            bank: whole.bank,
        };
        spiller.slots.insert(whole.id, spiller.code.frame.add(slot));
    }
    let mut has_folded = false;
    for mut inst in std::mem::take(&mut spiller.code.insts) {
        has_folded |= may_fold && spiller.fold(&mut inst);
        spiller.rewrite(inst);
    }
    has_folded
}

impl Spiller<'_> {
    /// The whole physical registers that a part lies in.
    fn padded(&self, reg: Reg) -> Reg {
        let traits = self.machine.traits();
        Reg {
            bytes: units(traits, reg).len() as u8 * traits.file(reg.bank).map_or(reg.bytes, |file| file.bytes),
            ..reg
        }
    }

    fn home(&self, reg: Reg) -> Option<Mem> {
        let slot = *self.slots.get(&reg.id)?;
        let (space, width) = self.code.frame.space;
        let align = self.code.frame.slots[slot as usize].align;
        Some(
            Mem::new(Address::new(Base::Slot(slot), 0), space, width, 0, align)
                .part(reg.offset.into(), self.padded(reg).bytes.into()),
        )
    }

    fn fold(&self, inst: &mut Inst) -> bool {
        let home = |position: usize| {
            self.home(inst.uses[position].reg()?).filter(|_| self.machine.takes_memory(inst, position))
        };
        let Some((position, mem)) = (0..inst.uses.len()).find_map(|position| Some((position, home(position)?))) else {
            return false;
        };
        (inst.uses[position], inst.mem) = (Operand::Memory, Some(Box::new(mem)));
        true
    }

    fn transfer(&self, op: Op, reg: Reg, home: Mem) -> Inst {
        let reg = self.padded(reg);
        if op == Op::Load { Inst::new(op, &[reg], &[]) } else { Inst::new(op, &[], &[reg.into()]) }.accessing(home)
    }

    /// Gives a spilled operand a register of its own, and the load or the store that goes with that.
    fn stand_in(&mut self, op: Op, reg: &mut Reg) -> Option<Inst> {
        let home = self.home(*reg)?;
        *reg = self.code.fresh(reg.bank, self.padded(*reg).bytes).part(0, reg.bytes);
        Some(self.transfer(op, *reg, home))
    }

    fn rewrite(&mut self, mut inst: Inst) {
        if let (Op::Copy, &[to], &[Operand::Reg(from)]) = (inst.op, &inst.defs[..], &inst.uses[..])
            && to.bank == from.bank
            && let Some(direct) = match (self.home(to), self.home(from)) {
                (Some(home), None) => Some(self.transfer(Op::Store, from, home)),
                (None, Some(home)) => Some(self.transfer(Op::Load, to, home)),
                _ => None,
            }
        {
            return self.code.insts.push(direct);
        }
        inst.for_each_input_mut(|reg| {
            let reload = self.stand_in(Op::Load, reg);
            self.code.insts.extend(reload);
        });
        let stores: Vec<Inst> = inst.defs.iter_mut().filter_map(|def| self.stand_in(Op::Store, def)).collect();
        self.code.insts.push(inst);
        self.code.insts.extend(stores);
    }
}
