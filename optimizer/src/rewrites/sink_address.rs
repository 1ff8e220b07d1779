//! Instruction selection sees one block at a time, so an offset computed elsewhere would cost a register.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "sink-address",
    summary: "Recompute a constant offset in the block of the access that can absorb it.",
    guards: &[],
    stages: &[Stage::Place],
    fires_on: any_target,
    anchor: On::LOAD.union(On::STORE),
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let (Op::Load { pointer, .. } | Op::Store { pointer, .. }) = cx.op(id) else { return None };
    let Value::Inst(address) = *pointer else { return None };
    when(cx.body.block_of(address) != cx.body.block_of(id) && cx.fits_access(id, cx.constant_offset(address)?))?;
    let mut edit = cx.edit(id);
    let nearby = edit.push(cx.inst(address).ty.clone(), cx.op(address).clone(), Vec::new());
    let access = edit.copy_with(id, pointer, &nearby);
    edit.finish_replacing(id, access)
}
