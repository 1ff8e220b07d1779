//! Arithmetic on memory, and writes of whole registers in place of their low bytes.

use crate::Guard;
use crate::context::when;
use crate::machine::rewrites::{Cx, pass};
use crate::machine::*;
use ldst_ir::BinaryOp;

pass!(
    FOLD_UPDATE,
    "fold-update",
    "Make one instruction of a load, an operation and a store to the same place.",
    [SameAddress, NoClobberBetween, NoSyncBetween],
    fold_update
);

pass!(
    FOLD_LOAD,
    "fold-load",
    "Let the one user of a load read the memory itself.",
    [SameWidth, NoClobberBetween, NoSyncBetween],
    fold_load
);

pass!(
    WIDEN_PARTIAL_WRITE,
    "widen-partial-write",
    "Let a byte or word load or move write all 32 bits, so that it need not wait for the register's old value.",
    [UpperBitsDead],
    widen
);

/// The place of the instruction that computes an operand, if that is nearby and nothing else uses it.
fn sole_source(cx: &Cx, user: At, operand: Operand) -> Option<At> {
    let reg = operand.reg().filter(|&reg| cx.usage().is_used_once(reg))?;
    cx.before(user).find(|&earlier| cx.code.at(earlier).defs[..] == [reg])
}

/// The instruction as it is and, if it commutes, with its operands swapped.
fn orders(inst: &Inst) -> impl Iterator<Item = Inst> {
    let swapped = matches!(inst.op, Op::Binary(op, _) if commutes(op))
        .then(|| Inst { uses: inst.uses.iter().rev().copied().collect(), ..inst.clone() });
    [inst.clone()].into_iter().chain(swapped)
}

fn fold_update(cx: &mut Cx, at: At) -> Option<()> {
    let stored = cx.single(at, Op::Store).filter(|mem| mem.is_plain() && mem.bytes <= 8)?;
    let operation = cx.code.at(sole_source(cx, at, cx.code.at(at).uses[0])?);
    let Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::And | BinaryOp::Or | BinaryOp::Xor), _) =
        operation.op
    else {
        return None;
    };
    let operand = orders(operation).find_map(|inst| {
        let from = sole_source(cx, at, inst.uses[0])?;
        let loaded = cx
            .single(from, Op::Load)
            .filter(|mem| mem.is_plain() && mem.bytes == stored.bytes && mem.has_same_base(stored))?;
        cx.require(Guard::SameAddress, loaded.offset == stored.offset)?;
        cx.cross(cx.code.at(from), from, at).map(|()| inst.uses[1])
    })?;
    let update = Inst::new(Op::Modify(op), &[], &[operand]).accessing(stored.clone());
    cx.replace(at, 1, |b| b.push(update))
}

fn fold_load(cx: &mut Cx, at: At) -> Option<()> {
    when(cx.machine.takes_memory(cx.code.at(at), 1))?;
    let folded = orders(cx.code.at(at)).find_map(|mut user| {
        let from = sole_source(cx, at, user.uses[1])?;
        let mem = cx.single(from, Op::Load).filter(|mem| mem.is_plain())?;
        let read = if let Op::Insert(bits) = user.op { bits / 8 } else { user.operand_bytes(1) };
        cx.require(Guard::SameWidth, u32::from(read) <= mem.bytes)?;
        cx.cross(cx.code.at(from), from, at)?;
        user.uses[1] = Operand::Memory;
        Some(user.accessing(mem.clone()))
    })?;
    cx.replace(at, 1, |b| b.push(folded))
}

/// A load whose upper bits may be anything has none that are alive.
fn widen(cx: &mut Cx, at: At) -> Option<()> {
    let inst = cx.code.at(at);
    let wide = match (inst.op, inst.access()) {
        (Op::Load | Op::MaskedLoad, Some(mem)) if mem.bytes < 4 && mem.fill == Fill::Any => {
            inst.clone().accessing(Mem { fill: Fill::Zero, ..mem.clone() })
        }
        (Op::Insert(bits), mem) => {
            cx.require(Guard::UpperBitsDead, cx.usage().read(inst.defs[0]) >> bits == 0)?;
            match mem {
                Some(mem) => Inst::new(Op::Load, &inst.defs, &[])
                    .accessing(Mem { fill: Fill::Zero, ..mem.part(0, u32::from(bits / 8)) }),
                None => Inst::new(Op::View(0), &inst.defs, &inst.uses[1..]),
            }
        }
        _ => return None,
    };
    cx.replace(at, 1, |b| b.push(wide))
}
