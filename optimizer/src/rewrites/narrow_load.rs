//! A load whose one use keeps some whole bytes becomes a narrow load and, for a mask, an extension.

use super::cut::Cut;
use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "narrow-load",
    summary: "Load only the bytes that a shift, truncation or mask keeps.",
    guards: &[NotVolatile, NotAtomic, AlignmentHolds, ByteOrder],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let load = cx.sole_load(&Value::Inst(id))?;
    let cut = Cut::of(cx, &load, cx.body.users(&load.value()).next()?)?;
    cx.require_plain(id)?;
    let mut edit = cx.edit(id);
    cut.load_alone(&mut edit, &load);
    edit.finish_removing(id)
}
