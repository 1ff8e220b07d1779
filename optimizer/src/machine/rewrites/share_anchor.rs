//! An offset that an instruction cannot add costs an addition. Accesses that lie close together can share one.

use super::{Cx, pass};
use crate::context::when;
use crate::machine::{At, Base, Mem, Op, Operand};
use ldst_ir::BinaryOp;

pass!(
    SHARE_ANCHOR,
    "share-anchor",
    "Let accesses whose offsets are out of range count from the address of the first.",
    [OffsetFits],
    run
);

/// The memory of a load or a store that adds an offset to a register, and cannot do that by itself.
fn far_access<'a>(cx: &'a Cx, at: At) -> Option<&'a Mem> {
    let inst = cx.code.at(at);
    let mem = inst.access().filter(|mem| matches!(inst.op, Op::Load | Op::Store) && mem.order.is_none())?;
    (mem.base_register().is_some() && mem.descriptor.is_none() && !cx.machine.folds(inst, mem)).then_some(mem)
}

fn run(cx: &mut Cx, at: At) -> Option<()> {
    let anchor = far_access(cx, at)?.clone();
    let follower = |later: At| {
        let mem = far_access(cx, later).filter(|mem| mem.has_same_base(&anchor) && mem.offset != anchor.offset)?;
        let fits = |offset| cx.machine.folds(cx.code.at(later), &Mem { offset, base_is_inside: true, ..mem.clone() });
        Some((later, cx.fitted(mem.offset - anchor.offset, fits)?))
    };
    let (followers, base): (Vec<_>, _) = (cx.after(at).filter_map(follower).collect(), anchor.base_register()?);
    when(!followers.is_empty())?;
    let mut sum = base;
    cx.replace(at, 0, |b| {
        sum = b.compute(
            Op::Binary(BinaryOp::Add, anchor.width),
            anchor.width,
            &[base.into(), Operand::Imm(anchor.offset)],
        )
    });
    for (place, offset) in followers.into_iter().chain([(at, 0)]) {
        let mem = cx.code.at_mut(At { index: place.index + 1, ..place }).mem.as_mut()?;
        (mem.base, mem.offset, mem.base_is_inside) = (Base::Reg(sum), offset, true);
    }
    Some(())
}
