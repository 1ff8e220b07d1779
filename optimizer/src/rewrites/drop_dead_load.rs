//! Deletes an unused load. An atomic one stays: it may synchronize, by itself or through a later fence.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "drop-dead-load",
    summary: "Delete a load whose value is unused.",
    guards: &[NotVolatile, NotAtomic],
    stages: &[Stage::Simplify, Stage::Remove, Stage::Lower],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    when(cx.body.use_count(id) == 0)?;
    cx.require_plain(id)?;
    cx.edit(id).finish_removing(id)
}
