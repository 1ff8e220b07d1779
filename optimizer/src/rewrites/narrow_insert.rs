//! `*p = (*p & mask) | zext(x) << shift`, where the mask clears exactly the bytes of `x`.

use super::cut::{Field, require_write_back};
use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "narrow-insert",
    summary: "Turn a masked insertion into a word in memory into a narrow store.",
    guards: &[SameAddress, RestUnchanged, NotVolatile, NoClobberBetween, NoSyncBetween, AlignmentHolds, ByteOrder],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::STORE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Op::Store { value, .. } = cx.op(id) else { return None };
    let Op::Binary { op: BinaryOp::Or, lhs, rhs, .. } = cx.definition(value)? else { return None };
    let store = cx.store(id).filter(|store| store.access.atomic.is_none())?;
    [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(rest, inserted)| {
        let Op::Binary { op: BinaryOp::And, lhs: old, rhs: mask, .. } = cx.definition(rest)? else { return None };
        let (&Value::Inst(old), mask) = (old, mask.as_bits()?) else { return None };
        let (load, field) = (cx.load(old)?, Field::of(cx, inserted)?);
        when(field.size < store.size())?;
        cx.require(RestUnchanged, mask.not() == Bits::ones(field.size * 8).resize(mask.width()).shl(field.low * 8))?;
        require_write_back(cx, &load, &store)?;
        let offset = cx.in_byte_order(store.size(), field.low, field.size);
        when(cx.is_legal(store.location.space, field.size, align_at(store.align(), offset.into())))?;
        let mut edit = cx.edit(id);
        edit.store_part(&store, offset, field.value.clone());
        edit.finish_removing(id)
    })
}
