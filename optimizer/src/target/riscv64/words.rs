//! The instructions with a `w`, which extend their 32-bit result by its sign, and the `sext.w` that they make needless.
//!
//! An extension that goes becomes a view of its operand, through which its users read the upper half. The four
//! rewrites run one after another, so that each sees what the one before has come to rely on.

use crate::Guard;
use crate::context::when;
use crate::machine::rewrites::{Cx, pass};
use crate::machine::*;
use ldst_ir::BinaryOp::{Add, And, Mul, Or, Shl, Sub, Xor};

pass!(
    DROP_UNREAD_EXTENSION,
    "drop-unread-extension",
    "Remove a sext.w of which only the low half is read.",
    [UpperBitsDead],
    |cx, at| {
        extended(cx, at)?;
        require_low_half(cx, cx.code.at(at))?;
        set(cx, at, Op::View(0))
    }
);

pass!(
    ADD_W_SUFFIX,
    "add-w-suffix",
    "Give a 64-bit operation a w when only its low half is read, so that a sext.w of it can go.",
    [UpperBitsDead],
    add_suffix
);

pass!(
    DROP_SIGN_EXTENSION,
    "drop-sign-extension",
    "Remove a sext.w of a value that is extended already.",
    [AlreadyExtended],
    |cx, at| {
        cx.require(Guard::AlreadyExtended, is_extended(cx.code, extended(cx, at)?.into(), DEEPEST))?;
        set(cx, at, Op::View(0))
    }
);

pass!(
    DROP_W_SUFFIX,
    "drop-w-suffix",
    "Drop the w of an operation when only its low half is read; more such forms can be compressed.",
    [UpperBitsDead],
    |cx, at| {
        let op = other_width(cx.code.at(at), Width::W32)?;
        require_low_half(cx, cx.code.at(at))?;
        set(cx, at, op)
    }
);

/// How many instructions back a value is followed.
const DEEPEST: u32 = 4;

fn set(cx: &mut Cx, at: At, op: Op) -> Option<()> {
    cx.code.at_mut(at).op = op;
    Some(())
}

fn require_low_half(cx: &Cx, inst: &Inst) -> Option<()> {
    cx.require(Guard::UpperBitsDead, cx.usage().read(inst.defs[0]) >> 32 == 0)
}

/// The operand of a `sext.w`.
fn extended(cx: &Cx, at: At) -> Option<Reg> {
    let inst = cx.code.at(at);
    when(matches!(inst.op, Op::Extend(Fill::Sign) | Op::Extract { low: 0, bits: 32, fill: Fill::Sign }))?;
    inst.uses[0].reg()
}

/// The operation at the other width, if it has this one and both give the same low half.
fn other_width(inst: &Inst, width: Width) -> Option<Op> {
    let Op::Binary(op, found) = inst.op else { return None };
    when(
        found == width && (matches!(op, Add | Sub | Mul) || (op == Shl && matches!(inst.uses[1], Operand::Imm(0..32)))),
    )?;
    Some(Op::Binary(op, if width == Width::W32 { Width::W64 } else { Width::W32 }))
}

fn add_suffix(cx: &mut Cx, at: At) -> Option<()> {
    let id = cx.code.definition_id(extended(cx, at)?)?;
    let op = other_width(&cx.code.insts[id], Width::W64)?;
    require_low_half(cx, &cx.code.insts[id])?;
    cx.code.insts[id].op = op;
    Some(())
}

/// Whether the upper half of the register is copies of bit 31.
fn is_extended(code: &Code, operand: Operand, depth: u32) -> bool {
    let reg = match operand {
        Operand::Reg(reg) if reg.is_virtual() && depth > 0 => reg,
        other => return matches!(other, Operand::Imm(value) if value == Width::W32.wrap(value)),
    };
    let all = |operands: &[Operand]| operands.iter().all(|&each| is_extended(code, each, depth - 1));
    code.registers[reg.index()].is_sign_extended
        || code.definition(reg).is_some_and(|inst| match inst.op {
            Op::Copy | Op::View(_) | Op::Binary(And | Or | Xor, _) => all(&inst.uses),
            Op::Select(_) => all(&inst.uses[2..]),
            Op::Binary(_, width) => width == Width::W32,
            Op::Extract { bits, fill, .. } => bits < 32 || (bits == 32 && fill == Fill::Sign),
            Op::Load | Op::Update(_) | Op::CompareSwap => {
                inst.access().is_some_and(|mem| mem.bytes < 4 || (mem.bytes == 4 && mem.fill != Fill::Zero))
            }
            op => matches!(op, Op::Compare(_) | Op::Extend(Fill::Sign)),
        })
}
