//! Pairs of accesses, and accesses that also move their base.

use crate::Guard;
use crate::context::when;
use crate::machine::rewrites::{Cx, pass};
use crate::machine::*;
use ldst_ir::BinaryOp;

pass!(
    PAIR_ACCESSES,
    "pair-accesses",
    "Make an ldp or an stp of two neighbouring accesses of 4, 8 or 16 bytes.",
    [NotAtomic, NoGap, NoClobberBetween, NoReadBetween, NoSyncBetween],
    pair
);

pass!(
    INDEX_ACCESS,
    "index-access",
    "Let an access add a constant to its base, before or after it, in place of an addition.",
    [OffsetFits, SameAddress],
    index
);

fn pair(cx: &mut Cx, at: At) -> Option<()> {
    let (meeting, pair) = cx.neighbour(at, |a, b| {
        let (low, distance, bytes) =
            (if a.offset < b.offset { a } else { b }, (a.offset - b.offset).abs(), i64::from(a.bytes));
        when(a.bytes == b.bytes && bytes >= 4 && (bytes..=2 * bytes).contains(&distance))?;
        cx.require(Guard::NoGap, distance == bytes)?;
        Some(Mem { shape: Shape::Pair(bytes), is_invariant: a.is_invariant && b.is_invariant, ..low.part(0, a.bytes) })
    })?;
    cx.concatenate(meeting, pair, |mem| mem.offset)
}

/// The constant, if the instruction adds one to this register.
fn step_from(base: Reg, inst: &Inst) -> Option<i64> {
    match (inst.op, &inst.uses[..]) {
        (Op::Binary(BinaryOp::Add, Width::W64), &[Operand::Reg(from), Operand::Imm(step)]) if from == base => {
            Some(step)
        }
        _ => None,
    }
}

/// It pays only if the addition is the next use of the base, and the last.
fn index(cx: &mut Cx, at: At) -> Option<()> {
    let mem = cx.single(at, Op::Load).or(cx.single(at, Op::Store)).filter(|mem| mem.order.is_none())?;
    let base = mem.base_register()?;
    let mut users = cx.after(at).filter(|&later| cx.code.at(later).inputs().any(|reg| reg == base));
    let addition = users.next().filter(|_| users.next().is_none())?;
    let step = step_from(base, cx.code.at(addition))?;
    cx.require(Guard::SameAddress, mem.offset == 0 || mem.offset == step)?;
    let step = cx.fitted(step, |step| (-256..256).contains(&step))?;
    let (offset, shape) = if mem.offset == 0 { (0, Shape::PostIndexed(step)) } else { (step, Shape::PreIndexed) };
    let mut indexed = cx.code.at(at).clone().accessing(Mem { offset, shape, ..mem.clone() });
    indexed.defs.push(cx.code.at(addition).defs[0]);
    cx.replace(addition, 1, |_| {});
    cx.replace(at, 1, |b| b.push(indexed))
}
