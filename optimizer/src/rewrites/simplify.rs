//! Constant folding, the peephole identities, and phis that have one value.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "simplify",
    summary: "Fold constants and identities.",
    guards: &[],
    stages: &[Stage::Simplify, Stage::Lower],
    fires_on: any_target,
    anchor: On::PURE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let inst = cx.inst(id);
    let mut edit = cx.edit(id);
    let value = match &inst.op {
        Op::Phi { incoming, .. } => {
            let mut others = incoming.iter().map(|(value, _)| value).filter(|value| **value != Value::Inst(id));
            let first = others.next()?;
            when(others.all(|value| value == first) && cx.is_available(first, cx.body.first(cx.body.block_of(id))))?;
            first.clone()
        }
        op => edit.fold(&inst.ty, op).or_else(|| edit.simplify(&inst.ty, op))?,
    };
    edit.finish_replacing(id, value)
}
