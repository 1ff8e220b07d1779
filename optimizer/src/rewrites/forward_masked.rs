//! Forwards to a masked load from a plain store, or from a masked store of the same type under the same mask.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "forward-masked",
    summary: "Replace a masked load by a select of what was stored.",
    guards: &[MaskMatches, NoClobberBetween, NoHandoverBetween],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::CALL,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Intrinsic::MaskedLoad(load) = cx.intrinsic(id)? else { return None };
    let is_write = |source: &&Source| matches!(source.kind, Kind::Store | Kind::MaskedStore);
    let source = cx.sources(id).iter().find(is_write).filter(|source| source.offset == 0)?;
    let (stored, mask) = match (cx.op(source.id), cx.intrinsic(source.id)) {
        (Op::Store { value, .. }, _) => (value, None),
        (_, Some(Intrinsic::MaskedStore(store))) => (store.lanes, Some(store.mask)),
        _ => return None,
    };
    when(*cx.type_of(stored) == cx.inst(id).ty)?;
    // Two uses of an undef mask need not agree.
    cx.require(MaskMatches, mask.is_none_or(|mask| mask == load.mask && cx.is_defined(mask)))?;
    cx.require_current(source, source.bytes)?;
    let mut edit = cx.edit(id);
    let value = edit.select(load.mask.clone(), stored.clone(), load.lanes.clone());
    edit.finish_replacing(id, value)
}
