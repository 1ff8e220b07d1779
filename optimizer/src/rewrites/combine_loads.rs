//! Moves later loads up to the first. They may overlap, and leave gaps that are safe to read.

use super::group::Group;
use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "combine-loads",
    summary: "Merge later neighbouring loads into this one, as a vector.",
    guards: &[
        NotVolatile,
        NotAtomic,
        NoClobberBetween,
        NoAcquireBetween,
        NoExitBetween,
        Dereferenceable,
        NoaliasHolds,
        AlignmentHolds,
        MetadataHolds,
        KeepsProvenance,
    ],
    stages: &[Stage::HoistLoads],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    Group::around(cx, cx.load(id)?, Motion::HoistLoad)?.merge_loads(cx)
}
