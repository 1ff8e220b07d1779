//! Forwards from the nearest dominating store that spans the load.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "forward-store",
    summary: "Replace a load by all or part of an earlier store's value.",
    guards: &[
        NotVolatile,
        NotAtomic,
        NoClobberBetween,
        NotCaptured,
        SpacesDisjoint,
        TypesDisjoint,
        ScopesDisjoint,
        NoHandoverBetween,
        KeepsProvenance,
        ByteOrder,
    ],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let source = cx.covering(id, Kind::Store).next()?;
    let load = cx.load(id)?;
    cx.require_plain(id)?;
    let mut edit = cx.edit(id);
    let value = edit.recall(source, &load)?;
    edit.finish_replacing(id, value)
}
