//! Loops over arrays, each of which is a parameter that nothing else in the program uses.
//!
//! The limit is zero in the defined run, or a small constant, so a loop then runs a few times at most. [`bodies`] has
//! the table of what an iteration may do.

mod bodies;

use crate::Features;
use crate::emitter::{BYTE, WORD, width_of};
use crate::program::Program;
use ldst_ir::{BinaryOp, BlockId, CastOp, Flags, IntPredicate, Op, Type, Value};

/// The counter of the loop being built.
pub struct Iteration {
    counter: Value,
    /// How the counter becomes an index.
    extension: CastOp,
    /// The block after the loop.
    exit: BlockId,
    has_early_exit: bool,
}

struct Header {
    ty: Type,
    start: Value,
    limit: Value,
    predicate: IntPredicate,
    flags: Flags,
    tests_first: bool,
}

fn header(p: &mut Program) -> Header {
    use IntPredicate::*;
    let tests_first = p.dice.one_in(3);
    let (ty, predicate, flags) = p.dice.weighted(
        [
            (6, (WORD, Ult, Flags::NUW)),
            (2, (WORD, Slt, Flags::NSW)),
            (2, (WORD, Ne, Flags::empty())),
            (3, (Type::Int(32), Slt, Flags::NSW)),
            (2, (BYTE, Ne, Flags::empty())),
        ]
        .into_iter(),
    );
    let number = |value| Value::int(width_of(&ty), value);
    // A byte's start is near the end of one of its ranges, so that a short run wraps around.
    let start = if ty == BYTE { number(p.dice.pick(&[125, -3])) } else { number(p.dice.pick(&[0, 0, 0, 1])) };
    let mut limit = p.index_input(&ty);
    if predicate == Ne {
        let least = start.as_bits().and_then(|bits| bits.to_i64()).unwrap_or(0) + 1;
        limit = p.emit.with_constant(BinaryOp::Add, limit, least.into());
    }
    Header { ty, start, limit, predicate, flags, tests_first }
}

/// One loop or, now and then, two nested ones.
pub fn statement(p: &mut Program) {
    // An object that is made in each iteration is beyond a proof by induction.
    let allowed = (p.features, p.spare_features);
    (p.features, p.spare_features) =
        (allowed.0 - Features::HEAP - Features::LOCALS, allowed.1 - Features::HEAP - Features::LOCALS);
    if p.dice.one_in(12) {
        repeat(p, |p, _| repeat(p, bodies::body))
    } else {
        repeat(p, bodies::body)
    }
    p.features |= allowed.0;
}

fn repeat(p: &mut Program, body: impl FnOnce(&mut Program, &mut Iteration)) {
    let Header { ty, start, limit, predicate, flags, tests_first } = header(p);
    let (entry, top, exit) = (p.emit.block, p.emit.new_block(), p.emit.new_block());
    p.emit.push(Type::Void, Op::Br(top));
    p.emit.block = top;
    let counter = p.emit.push(ty.clone(), Op::Phi { flags: Flags::empty(), incoming: vec![(start, entry)] });
    let test = |p: &mut Program, tested: &Value, then| {
        let condition = p.emit.compare(predicate, tested.clone(), limit.clone());
        p.emit.push(Type::Void, Op::CondBr { condition, then, otherwise: exit });
    };
    if tests_first {
        let inside = p.emit.new_block();
        test(p, &counter, inside);
        p.emit.block = inside;
    }
    let is_signed = predicate == IntPredicate::Slt || (ty == BYTE && p.dice.one_in(2));
    let extension = if is_signed { CastOp::SExt } else { CastOp::ZExt };
    let mut iteration = Iteration { counter: counter.clone(), extension, exit, has_early_exit: false };
    let observed = p.in_own_scope(|p| body(p, &mut iteration));
    let sums = observed.map(|observed| accumulate(p, [entry, top], observed));
    let next = p.emit.flagged(BinaryOp::Add, flags, counter.clone(), Value::int(width_of(&ty), 1));
    add_edge(p, &counter, next.clone());
    if tests_first {
        p.emit.push(Type::Void, Op::Br(top));
    } else {
        test(p, &next, top);
    }
    p.emit.block = exit;
    if let Some([before, after]) = sums {
        p.observe(if tests_first || iteration.has_early_exit { before } else { after });
    }
}

/// Sums what the iterations observe. Gives the sum before this iteration, and after it.
fn accumulate(p: &mut Program, [entry, top]: [BlockId; 2], observed: Value) -> [Value; 2] {
    let latch = std::mem::replace(&mut p.emit.block, top);
    let before = p.emit.phi(vec![(Value::int(64, 0), entry)]);
    p.emit.function[top].insts.rotate_right(1);
    p.emit.block = latch;
    let after = p.emit.binary(BinaryOp::Add, before.clone(), observed);
    add_edge(p, &before, after.clone());
    [before, after]
}

/// Gives a phi its value for the edge from the current block.
fn add_edge(p: &mut Program, phi: &Value, value: Value) {
    if let &Value::Inst(id) = phi
        && let Op::Phi { incoming, .. } = &mut p.emit.function[id].op
    {
        incoming.push((value, p.emit.block));
    }
}
