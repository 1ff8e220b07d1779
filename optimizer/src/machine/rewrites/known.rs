//! Reads a register's value back from the instructions that put its bits together.

use crate::machine::{Builder, Code, Fill, Inst, Machine, Op, Operand, Reg, Run, Source, Value, rearranged};

/// The most instructions that are looked at for one operand.
const BUDGET: u32 = 48;

struct Reader<'a> {
    code: &'a Code,
    budget: u32,
}

impl Reader<'_> {
    fn operand(&mut self, operand: Operand, bits: u32) -> Value {
        let known = operand.reg().and_then(|reg| self.register(reg));
        known.map_or_else(|| Value::of(operand, bits), |value| value.slice(0, bits))
    }

    fn register(&mut self, reg: Reg) -> Option<Value> {
        self.budget = self.budget.checked_sub(1)?;
        let (inst, bits) = (self.code.definition(reg)?, reg.bits());
        let mut input = |position: usize, bits| self.operand(inst.uses[position], bits);
        Some(match inst.op {
            Op::Load => inst
                .access()
                .filter(|mem| mem.fill != Fill::Any)
                .map(|mem| Value::of(reg, 8 * mem.bytes).resized(bits, mem.fill))?,
            _ if !inst.is_movable() => return None,
            Op::Copy => input(0, bits),
            Op::View(offset) => {
                let known = input(0, inst.uses[0].reg()?.bits()).slice(8 * u32::from(offset), bits);
                Value::of(reg, bits).replacing(0, known)
            }
            Op::Join => Value::concat([input(0, 32), input(1, 32)]),
            Op::Extend(fill) => input(0, 32).resized(bits, fill),
            Op::Extract { low, bits: count, fill } => {
                input(0, bits).slice(low.into(), count.into()).resized(bits, fill)
            }
            Op::Insert(count) => input(0, bits).replacing(0, input(1, count.into())),
            Op::Binary(op, _) => rearranged(op, &input(0, bits), &input(1, inst.operand_bytes(1) as u32 * 8))?,
            _ => return None,
        })
    }
}

impl Code {
    /// The bytes that a store writes, in terms of the earliest registers that have them.
    pub fn stored(&self, store: &Inst, bytes: u32) -> Value {
        let bits = 8 * bytes / store.uses.len() as u32;
        let parts = store.uses.iter().map(|&operand| Reader { code: self, budget: BUDGET }.operand(operand, bits));
        Value::in_order(parts.collect(), self.big_endian)
    }
}

/// Computes again each value that has become one field of another register.
pub fn simplify(code: &mut Code, machine: &dyn Machine) {
    for label in 0..code.blocks.len() {
        for id in std::mem::take(&mut code.blocks[label].insts) {
            let replacement = shorter_form(code, &code.insts[id]).map(|(def, value)| {
                let origin = code.insts[id].origin;
                let mut b = Builder::new(code, machine, origin);
                let operand = b.word(&value, def.width(), Fill::Any);
                b.push(Inst::copy(def, operand));
                b.take()
            });
            code.blocks[label].insts.extend(replacement.unwrap_or_else(|| vec![id]));
        }
    }
    code.remove_dead();
}

fn shorter_form(code: &Code, inst: &Inst) -> Option<(Reg, Value)> {
    let (Op::Binary(..) | Op::Extract { .. } | Op::Join | Op::Insert(_), &[def]) = (inst.op, &inst.defs[..]) else {
        return None;
    };
    let value = Reader { code, budget: BUDGET }.register(def)?;
    let is_new = |source: Reg| inst.inputs().all(|input| input != source);
    let is_shorter = match *value.runs() {
        [Run { source: Source::Field(source, _), .. }] => is_new(source),
        [Run { source: Source::Field(source, _), .. }, above] => {
            is_new(source) && !matches!(above.source, Source::Field(..))
        }
        _ => false,
    };
    is_shorter.then_some((def, value))
}
