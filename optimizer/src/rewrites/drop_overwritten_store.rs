//! Dead stores, masked stores, `memset`s and copies. The end of a lifetime and `free` count as overwriting.
//!
//! A lone release may lie in between: a thread that read the bytes after it would race with the later write.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "drop-overwritten-store",
    summary: "Delete a write whose bytes are overwritten on every path before anything sees them.",
    guards: &[Covered, NotVolatile, NotAtomic, NoReadBetween, NoExitBetween, NoHandoverBetween],
    stages: &[Stage::Remove],
    fires_on: any_target,
    anchor: On::STORE.union(On::CALL),
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let fate = cx.fate(id);
    when(fate.replaced != 0 && fate.unknown == 0)?;
    cx.require(Covered, fate.at_end == 0)?;
    cx.require_plain(id)?;
    when(fate.unseen(cx, fate.all) == fate.all)?;
    cx.edit(id).finish_removing(id)
}
