//! Puts a wide loop before a loop, which stays as it is and does the iterations that are left.
//!
//! The loop must be a straight line of plain accesses and arithmetic, with one counter that goes up by one, and one
//! test. The wide loop runs only iterations that the test is sure to allow. [`groups`] decides which accesses become
//! one, and what must be checked at run time; [`widen`] writes the new loop.

mod groups;
mod widen;

use super::prelude::*;
use crate::analysis::{Counter, Loop};
use ldst_ir::{IntPredicate, Target};

pub static REWRITE: Rewrite = Rewrite {
    name: "vectorize",
    summary: "Run several iterations of a loop at a time, with wide accesses, and leave the rest to the loop.",
    guards: &[NotVolatile, FarEnough, OverlapChecked, NoGap, Dereferenceable, IndexCannotWrap, AlignmentHolds],
    stages: &[Stage::Widen],
    fires_on,
    anchor: On::BRANCH,
    run,
};

/// A loop knows no more of its addresses than the alignment of an element.
fn fires_on(target: &Target) -> bool {
    target.space(0).enough_alignment <= 4
}

/// How a loop counts. It runs at least the iterations from the counter's start up to, but without, its limit.
struct Count<'a> {
    counter: Counter<'a>,
    limit: &'a Value,
    /// `ult`, `slt` or `ne`: what holds of the counter and the limit while the loop goes on.
    predicate: IntPredicate,
    /// The loop runs once whatever the limit, so it must be left an iteration.
    tests_last: bool,
}

fn count<'a>(cx: &Cx<'a>, within: &Loop, branch: InstId) -> Option<Count<'a>> {
    use IntPredicate::*;
    let Op::CondBr { condition, then, otherwise } = cx.op(branch) else { return None };
    let Op::ICmp { predicate, lhs, rhs: limit, .. } = cx.definition(condition)? else { return None };
    let predicate = match (*predicate, within.contains(*then), within.contains(*otherwise)) {
        (Ult, true, false) | (Uge, false, true) => Ult,
        (Slt, true, false) | (Sge, false, true) => Slt,
        (Ne, true, false) | (Eq, false, true) => Ne,
        _ => return None,
    };
    let phi = cx.body.first(within.header);
    let counter = cx.counter(within, &Value::Inst(phi)).filter(|counter| counter.step == 1)?;
    when(cx.body.next(phi) == Some(cx.after_phis(within.header)) && cx.is_outside(within, limit))?;
    let tests_last = cx.body.block_of(branch) == within.latch && lhs == counter.next;
    let tests_first = cx.body.first_event(within.header) == branch && *lhs == Value::Inst(phi);
    (tests_last || tests_first).then_some(Count { counter, limit, predicate, tests_last })
}

/// Whether a loop is what a wide one has left.
fn is_tail(cx: &Cx, within: &Loop) -> bool {
    cx.predecessors(within.entry).iter().any(|&from| cx.successors(from).contains(&from))
        && matches!(cx.op(cx.body.first(within.entry)), Op::Phi { incoming, .. } if incoming.len() > 1)
}

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let within = cx.loop_of(id)?;
    let count = count(cx, within, id)?;
    when(matches!(cx.op(cx.body.terminator(within.entry)), Op::Br(_)) && !is_tail(cx, within))?;
    let mut accesses = Vec::new();
    for event in cx.events_in(within)?.into_iter().filter(|&event| event != id && !matches!(cx.op(event), Op::Br(_))) {
        let access = cx.transfer(event).filter(|access| access.access.atomic.is_none())?;
        let (term, _) = super::reduce_strength::moving_term(cx, within, access.pointer)?;
        when(matches!(access.ty, Type::Int(8 | 16 | 32 | 64) | Type::Float(_)))?;
        cx.require_plain(event)?;
        let stays_below = match term.extension {
            Extension::Sign => count.predicate == IntPredicate::Slt,
            _ => count.predicate == IntPredicate::Ult,
        };
        cx.require(IndexCannotWrap, stays_below || count.counter.extends_exactly(term.extension))?;
        accesses.push((access, term.scale));
    }
    when(accesses.iter().any(|(access, _)| !is_load(cx.op(access.id))))?;
    let plan = groups::plan(cx, &accesses)?;
    // The last gap may end past the object, unless the loop goes on to the next element.
    let keeps_one = count.tests_last || !cx.holds(Dereferenceable, !plan.ends_in_gap());
    widen::emit(cx, within, &count, &plan, keeps_one)
}
