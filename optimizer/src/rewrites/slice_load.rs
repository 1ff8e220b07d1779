//! Pays only if the target would have to split the load anyway: it is too wide, or misaligned.

use super::cut::Cut;
use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "slice-load",
    summary: "Split a load that is too wide for the target into the pieces that are used.",
    guards: &[NotVolatile, AlignmentHolds, ByteOrder],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

const MOST_PIECES: u32 = 4;

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    when((2..=MOST_PIECES).contains(&cx.body.use_count(id)))?;
    let load = cx.load(id).filter(|load| load.access.atomic.is_none())?;

    when(!cx.is_legal(load.location.space, load.size(), load.align()))?;
    let cuts = cx.body.users(&load.value()).map(|user| Cut::of(cx, &load, user)).collect::<Option<Vec<_>>>()?;
    cx.require_plain(id)?;
    let mut edit = cx.edit(id);
    cuts.iter().for_each(|cut| cut.load_alone(&mut edit, &load));
    edit.finish_removing(id)
}
