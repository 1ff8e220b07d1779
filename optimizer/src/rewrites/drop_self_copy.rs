//! A `memmove` or a `memcpy` whose source is its destination changes nothing.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "drop-self-copy",
    summary: "Delete a copy of some bytes onto themselves.",
    guards: &[SameAddress, NotVolatile],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::CALL,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let effect = Some(cx.effect(id)).filter(|effect| effect.kind == Kind::Copy)?;
    let [(to, _), (from, _)] = &effect.touches[..] else { return None };
    cx.require(SameAddress, to.distance_to(from)? == 0)?;
    cx.require_plain(id)?;
    cx.edit(id).finish_removing(id)
}
