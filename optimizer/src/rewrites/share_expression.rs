//! Common addresses, and the arithmetic that they are made of.
//!
//! Each instruction is remembered by a hash when it is visited. An entry may have gone stale, so it is checked.

use super::prelude::*;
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
    let (op, flags) = without_flags(cx.op(id));
    let key = rustc_hash::FxBuildHasher.hash_one((&cx.inst(id).ty, &op));
    let mut seen = cx.facts.expressions.borrow_mut();
    let entry = seen.entry(key).or_insert(id);
    let earlier = *entry;
    let is_usable = cx.body.contains(earlier) && cx.precedes(earlier, id) && cx.inst(earlier).ty == cx.inst(id).ty;
    let Some((_, earlier_flags)) = is_usable.then(|| without_flags(cx.op(earlier))).filter(|found| found.0 == op)
    else {
        *entry = id;
        return None;
    };
    let mut edit = cx.edit(id);
    if !cx.holds(FlagsHold, flags.contains(earlier_flags)) {
        edit.amend(earlier, |inst| flags_of(&mut inst.op).into_iter().for_each(|kept| *kept &= flags));
    }
    edit.finish_replacing(id, Value::Inst(earlier))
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
