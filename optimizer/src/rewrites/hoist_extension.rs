//! Instruction selection sees one block at a time. An extension has no effect, so it may run more often.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "hoist-extension",
    summary: "Move an extension next to its load, so that the two become one instruction.",
    guards: &[],
    stages: &[Stage::Place],
    fires_on: any_target,
    anchor: On::CAST,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Op::Cast { op: CastOp::ZExt | CastOp::SExt, value, .. } = cx.op(id) else { return None };
    let load = cx.sole_load(value).filter(|load| cx.body.block_of(load.id) != cx.body.block_of(id))?;
    let mut edit = cx.edit(cx.body.next(load.id)?);
    let moved = edit.push(cx.inst(id).ty.clone(), cx.op(id).clone(), Vec::new());
    edit.finish_replacing(id, moved)
}
