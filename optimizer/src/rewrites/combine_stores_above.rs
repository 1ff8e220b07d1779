//! Moves later stores up to the first, if their values are known there. This gets past a release or a read of the
//! first store's bytes, which `combine-stores` cannot.

use super::group::Group;
use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "combine-stores-above",
    summary: "Merge later neighbouring stores into this one.",
    guards: &[NoClobberBetween, NoReadBetween, NoAcquireBetween, NoExitBetween],
    stages: &[Stage::HoistStores],
    fires_on: any_target,
    anchor: On::STORE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    Group::around(cx, cx.store(id)?, Motion::HoistStore)?.merge_stores(cx)
}
