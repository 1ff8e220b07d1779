//! The last changes in SSA form, for targets whose registers hold one word or are vectors.

use super::schedule;
use crate::machine::{Bank, Builder, Code, Fill, Id, Inst, Machine, Op, Operand, Reg, Words};

pub(super) fn prepare(code: &mut Code, machine: &dyn Machine) {
    if machine.traits().words != Words::Nested {
        return code.remove_dead();
    }
    for label in 0..code.blocks.len() {
        for id in std::mem::take(&mut code.blocks[label].insts) {
            drop_extension(code, machine, id);
            let replacement = through_vectors(code, machine, id).unwrap_or_else(|| vec![id]);
            code.blocks[label].insts.extend(replacement);
        }
    }
    code.remove_dead();
    schedule::shorten_lives(code);
}

/// An extension by zeros that the instruction before it has done already.
fn drop_extension(code: &mut Code, machine: &dyn Machine, id: Id) {
    if let Inst { op: Op::Extend(Fill::Zero), uses, .. } = &code.insts[id]
        && uses[0].reg().and_then(|reg| code.definition(reg)).is_some_and(|inst| machine.clears_upper_half(inst))
    {
        code.insts[id].op = Op::View(0);
    }
}

/// An access of 16 bytes has its two words in one vector register.
fn through_vectors(code: &mut Code, machine: &dyn Machine, id: Id) -> Option<Vec<Id>> {
    let words = code.insts[id].access().filter(|mem| mem.bytes == 16)?.data_bytes() as usize / 8;
    let (mut inst, big_endian) = (code.insts[id].clone(), code.big_endian);
    let mut b = Builder::new(code, machine, inst.origin);
    if inst.op == Op::Store {
        let pack =
            |pair: &[Operand]| Operand::Reg(b.pack(&if big_endian { [pair[1], pair[0]] } else { [pair[0], pair[1]] }));
        inst.uses = inst.uses.chunks(2).map(pack).collect();
        b.push(inst);
        return Some(b.take());
    }
    let halves: Vec<Reg> = inst.defs.drain(..words).collect();
    let vectors: Vec<Reg> = halves.chunks(2).map(|_| b.code.fresh(Bank::Vector, 16)).collect();
    inst.defs.insert_from_slice(0, &vectors);
    b.push(inst);
    for (index, half) in halves.into_iter().enumerate() {
        b.push(Inst::new(Op::Lane((index % 2) as u8 ^ u8::from(big_endian)), &[half], &[vectors[index / 2].into()]));
    }
    Some(b.take())
}
