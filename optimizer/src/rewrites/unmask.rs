//! The lanes that are on must be neighbours. With none on, the access goes.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "unmask",
    summary: "Turn an access under a constant mask into a plain access of the lanes that are on.",
    guards: &[NoGap, AlignmentHolds],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::CALL,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let (Intrinsic::MaskedLoad(access) | Intrinsic::MaskedStore(access)) = cx.intrinsic(id)? else { return None };
    let (ty, is_load) = (cx.type_of(access.lanes), cx.inst(id).ty != Type::Void);
    let lane = cx.shape(ty)?.lane;
    let mut on: ByteMask = 0;
    for (index, bit) in lanes_of(access.mask)?.into_iter().enumerate() {
        on |= ByteMask::from(!Value::Const(bit).as_bits()?.is_zero()) << index;
    }
    let mut edit = cx.edit(id);
    let Some(lanes) = hull(on) else {
        return if is_load { edit.finish_replacing(id, access.lanes.clone()) } else { edit.finish_removing(id) };
    };
    cx.require(NoGap, runs(on).count() == 1)?;
    let (start, size) = (lanes.start * lane, lanes.len() as u32 * lane);
    let part = Type::vector(lanes.len() as u32, ty.scalar().clone());
    let (pointer, align) = (edit.offset(access.pointer, start.into()), cx.derived_align(access.align, start.into()));
    if is_load {
        let value = edit.load(part, pointer, align, Vec::new());
        let blended = edit.overwrite(access.lanes.clone(), start, Piece { value, from: 0, size });
        return edit.finish_replacing(id, blended);
    }
    let value = edit.slice(access.lanes.clone(), start, &part);
    edit.store(value, pointer, align, Vec::new());
    edit.finish_removing(id)
}
