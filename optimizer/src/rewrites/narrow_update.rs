//! `*p op= constant`, where the constant leaves whole bytes as they are.

use super::cut::require_write_back;
use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "narrow-update",
    summary: "Narrow a load, an operation with a constant and a store to the bytes that change.",
    guards: &[
        SameAddress,
        RestUnchanged,
        NotVolatile,
        NotAtomic,
        NoClobberBetween,
        NoSyncBetween,
        AlignmentHolds,
        ByteOrder,
    ],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::STORE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let store = cx.store(id)?;
    let Op::Binary { op, lhs, rhs, .. } = cx.op(cx.used_once(&store.value())?) else { return None };
    let (load, constant) = (cx.sole_load(lhs)?, rhs.as_bits()?);
    let changed = match op {
        BinaryOp::Or | BinaryOp::Xor | BinaryOp::Add => constant.clone(),
        BinaryOp::And => constant.not(),
        _ => return None,
    };
    let first = changed.trailing_zeros() / 8;
    let sizes = (0..store.size().ilog2()).map(|power| 1 << power);
    let mut parts = sizes.map(|size| (first - first % size, size));
    let (low, size) =
        parts.find(|(low, size)| low + size <= store.size() && changed.lshr((low + size) * 8).is_zero())?;
    // A sum carries into all the bytes above.
    cx.require(RestUnchanged, *op != BinaryOp::Add || low + size == store.size())?;
    require_write_back(cx, &load, &store)?;
    let offset = cx.in_byte_order(store.size(), low, size);
    when(cx.is_legal(store.location.space, size, align_at(store.align(), offset.into())))?;
    let mut edit = cx.edit(load.id);
    let old = edit.load_part(&load, offset, Type::Int(size * 8));
    edit.move_to(id);
    let new = edit.binary(*op, old, constant.extract(low * 8, size * 8).into());
    edit.store_part(&store, offset, new);
    edit.remove(id);
    edit.finish_removing(load.id)
}
