//! Moves earlier stores down to the last. Constants become one constant, lanes of one vector that vector, and parts
//! of one integer that integer; anything else is joined as a vector.

use super::group::Group;
use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "combine-stores",
    summary: "Merge earlier neighbouring stores into this one.",
    guards: &[
        NotVolatile,
        NotAtomic,
        NoClobberBetween,
        NoReadBetween,
        NoReleaseBetween,
        NoExitBetween,
        NoGap,
        AlignmentHolds,
        MetadataHolds,
        KeepsProvenance,
    ],
    stages: &[Stage::Sink],
    fires_on: any_target,
    anchor: On::STORE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    Group::around(cx, cx.store(id)?, Motion::SinkStore)?.merge_stores(cx)
}
