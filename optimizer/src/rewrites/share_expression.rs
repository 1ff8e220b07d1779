//! Common addresses, and the arithmetic that they are made of.
//!
//! Each instruction is remembered by a hash when it is visited. An entry may have gone stale, so it is checked.

use super::prelude::*;
use ldst_ir::Inst;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

pub static REWRITE: Rewrite = Rewrite {
    name: "share-expression",
    summary: "Reuse an address or a value that a dominating instruction computes.",
    guards: &[FlagsHold],
    stages: &[Stage::Simplify, Stage::Lower],
    fires_on: any_target,
    anchor: On::GEP.union(On::CAST).union(On::ARITHMETIC).union(On::EXTRACT),
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let mut seen = cx.facts.expressions.borrow_mut();
    let entry = seen.entry(key(cx.inst(id))).or_insert(id);
    let earlier = std::mem::replace(entry, id);
    when(cx.body.contains(earlier) && cx.precedes(earlier, id) && cx.inst(earlier).ty == cx.inst(id).ty)?;
    let [(op, flags), (earlier_op, earlier_flags)] = [id, earlier].map(|each| without_flags(cx.op(each)));
    when(op == earlier_op)?;
    *entry = earlier;
    let mut edit = cx.edit(id);
    if !cx.holds(FlagsHold, flags.contains(earlier_flags)) {
        edit.amend(earlier, |inst| flags_of(&mut inst.op).into_iter().for_each(|kept| *kept &= flags));
    }
    edit.finish_replacing(id, Value::Inst(earlier))
}

/// A hash of all but the flags.
fn key(inst: &Inst) -> u64 {
    let hash = FxBuildHasher;
    match &inst.op {
        Op::Gep { element, base, indices, .. } => hash.hash_one((element, base, indices)),
        Op::Cast { op, value, .. } => hash.hash_one((&inst.ty, op, value)),
        Op::Binary { op, lhs, rhs, .. } => hash.hash_one((0, op, lhs, rhs)),
        Op::ICmp { predicate, lhs, rhs, .. } => hash.hash_one((1, predicate, lhs, rhs)),
        op => hash.hash_one(op),
    }
}

fn without_flags(op: &Op) -> (Op, Flags) {
    let mut op = op.clone();
    let flags = flags_of(&mut op).map(std::mem::take).unwrap_or_default();
    (op, flags)
}

fn flags_of(op: &mut Op) -> Option<&mut Flags> {
    match op {
        Op::Gep { flags, .. } | Op::Cast { flags, .. } | Op::Binary { flags, .. } | Op::ICmp { flags, .. } => {
            Some(flags)
        }
        _ => None,
    }
}
