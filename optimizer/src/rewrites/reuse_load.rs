//! Reuses a dominating load that spans this one.
//!
//! Part of a wider integer will not do unless that is `!noundef`; `combine-loads` gets that case, through a vector.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "reuse-load",
    summary: "Replace a load by all or part of an earlier load.",
    guards: &[
        NotVolatile,
        NotAtomic,
        NoClobberBetween,
        NoAcquireBetween,
        KeepsProvenance,
        NoPoisonSpread,
        MetadataHolds,
    ],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    cx.covering(id, Kind::Load).find_map(|source| {
        let load = cx.load(id)?;
        cx.require_plain(id)?;
        let mut edit = cx.edit(id);
        let value = edit.recall(source, &load)?;
        edit.finish_replacing(id, value)
    })
}
