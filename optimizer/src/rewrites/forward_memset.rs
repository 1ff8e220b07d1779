//! Forwards from a `memset` of a constant length.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "forward-memset",
    summary: "Replace a load from a memset's bytes by the repeated byte.",
    guards: &[Covered, NotVolatile, NoClobberBetween, NoHandoverBetween],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let source = cx.sources(id).iter().find(|source| source.kind == Kind::Fill)?;
    let load = cx.load(id).filter(|load| load.access.atomic.is_none())?;
    cx.require(Covered, Some(source.bytes) == load.location.mask())?;
    cx.require_plain(id)?;
    let mut edit = cx.edit(id);
    let value = edit.recall(source, &load)?;
    edit.finish_replacing(id, value)
}
