//! Moves earlier loads down to the last, if nothing uses them before it. This gets past an acquire or a call that
//! may not return, which `combine-loads` cannot.

use super::group::Group;
use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "combine-loads-below",
    summary: "Merge earlier neighbouring loads into this one, as a vector.",
    guards: &[NoClobberBetween, NoReleaseBetween],
    stages: &[Stage::Sink],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    Group::around(cx, cx.load(id)?, Motion::SinkLoad)?.merge_loads(cx)
}
