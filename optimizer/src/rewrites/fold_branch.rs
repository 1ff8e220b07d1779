//! Removes the edges that a constant condition rules out. A block that becomes unreachable stays, but is not
//! visited again.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "fold-branch",
    summary: "Turn a branch on a constant into a jump.",
    guards: &[],
    stages: &[Stage::Prune],
    fires_on: any_target,
    anchor: On::BRANCH,
    run,
};

/// Removes the accesses and the calls of a block that no longer runs.
fn empty(edit: &mut Builder, block: ldst_ir::BlockId) {
    let cx = edit.cx;
    for id in cx.body.instructions(block).filter(|&id| is_transfer(cx.op(id)) || is_call(cx.op(id))) {
        if matches!(cx.inst(id).ty, Type::Opaque(_)) {
            continue;
        }
        edit.replace(id, Value::poison(cx.inst(id).ty.clone()));
    }
}

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let taken = match cx.op(id) {
        Op::CondBr { condition, then, otherwise } => *if condition.as_bits()?.is_zero() { otherwise } else { then },
        Op::Switch { value, default, cases } => {
            let value = value.as_bits()?;
            cases.iter().find(|(case, _)| case == value).map_or(*default, |(_, block)| *block)
        }
        _ => return None,
    };
    let (block, mut successors) = (cx.body.block_of(id), cx.op(id).successors());
    successors.sort();
    successors.dedup();
    let mut edit = cx.edit(id);
    edit.push(
        Type::Void,
        Op::Br(taken),
        cx.inst(id).metadata.iter().filter(|a| a.kind == MetadataKind::Loop).cloned().collect(),
    );
    for successor in successors {
        for phi in cx.body.instructions(successor) {
            let Op::Phi { incoming, .. } = cx.op(phi) else { break };
            let mut keeps_one = successor == taken;
            let kept = incoming.iter().filter(|(_, from)| *from != block || std::mem::take(&mut keeps_one));
            let (ty, kept) = (cx.inst(phi).ty.clone(), kept.cloned().collect::<Vec<_>>());
            let value = if kept.is_empty() { Value::poison(ty) } else { edit.phi(successor, ty, kept) };
            edit.replace(phi, value);
        }
        if successor != taken && cx.predecessors(successor).len() == 1 {
            empty(&mut edit, successor);
        }
    }
    edit.finish_removing(id)
}
