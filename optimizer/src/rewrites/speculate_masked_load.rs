//! The plain load can then be forwarded and merged. It claims only the alignment that the object proves, since the
//! masked load's own claim may not bind when every lane is off.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "speculate-masked-load",
    summary: "Turn a masked load of readable memory into a plain load and a select.",
    guards: &[Dereferenceable, NoaliasHolds],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::CALL,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Intrinsic::MaskedLoad(load) = cx.intrinsic(id)? else { return None };
    cx.shape(&cx.inst(id).ty)?;
    cx.require_speculable(load.pointer, cx.effect(id).location()?)?;
    let mut edit = cx.edit(id);
    let pointer = edit.rebuilt(load.pointer)?;
    let all = edit.load(cx.inst(id).ty.clone(), pointer, cx.known_align(load.pointer, 0), Vec::new());
    let value = edit.select(load.mask.clone(), all, load.lanes.clone());
    edit.finish_replacing(id, value)
}
