//! Forwards from the nearest dominating store that spans the load.
//!
//! It never forwards between pointers and integers. That is caution rather than legality, so it is not a guard here:
//! `inttoptr` has no less provenance than a pointer loaded from an integer's bytes.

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
