//! Branches, switches and short counted loops. Only the checksum and memory carry anything out of them.

use super::Closed;
use super::operations::comparison;
use ldst_ir::{BinaryOp, Bits, IntPredicate, Op, Type, Value};

const DEEPEST: u32 = 2;

/// A few steps, whose values then go out of scope.
fn body(c: &mut Closed, counter: Option<Value>) {
    let outer = c.values.len();
    c.values.extend(counter);
    c.depth += 1;
    (0..=c.dice.below(3)).for_each(|_| c.step());
    c.depth -= 1;
    c.values.truncate(outer);
}

pub fn branch(c: &mut Closed) {
    if c.depth == DEEPEST {
        return;
    }
    let arms: Vec<_> = (0..c.dice.pick(&[2, 3])).map(|_| c.emit.new_block()).collect();
    let branch = if let [then, otherwise] = arms[..] {
        let ty = c.scalar_type();
        Op::CondBr { condition: comparison(c, &ty), then, otherwise }
    } else {
        let cases = vec![(Bits::new(2, 0), arms[1]), (Bits::new(2, 3), arms[2])];
        Op::Switch { value: c.operand(&Type::Int(2)), default: arms[0], cases }
    };
    c.emit.push(Type::Void, branch);
    let (join, before) = (c.emit.new_block(), c.checksum.clone());
    let mut incoming = Vec::new();
    for arm in arms {
        (c.emit.block, c.checksum) = (arm, before.clone());
        body(c, None);
        incoming.push((c.checksum.clone(), c.emit.block));
        c.emit.push(Type::Void, Op::Br(join));
    }
    c.emit.block = join;
    c.checksum = c.emit.phi(incoming);
}

pub fn counted_loop(c: &mut Closed) {
    if c.depth == DEEPEST {
        return;
    }
    let (entry, header) = (c.emit.block, c.emit.new_block());
    c.emit.push(Type::Void, Op::Br(header));
    c.emit.block = header;
    let [counter, checksum] = [Value::int(32, 0), c.checksum.clone()].map(|first| c.emit.phi(vec![(first, entry)]));
    c.checksum = checksum.clone();
    body(c, Some(counter.clone()));
    let next = c.emit.with_constant(BinaryOp::Add, counter.clone(), 1);
    let condition = c.emit.compare(IntPredicate::Ule, next.clone(), Value::int(32, c.dice.below(4).into()));
    let (latch, exit) = (c.emit.block, c.emit.new_block());
    c.emit.push(Type::Void, Op::CondBr { condition, then: header, otherwise: exit });
    for (phi, value) in [(counter, next), (checksum, c.checksum.clone())] {
        if let Value::Inst(id) = phi
            && let Op::Phi { incoming, .. } = &mut c.emit.function[id].op
        {
            incoming.push((value, latch));
        }
    }
    c.emit.block = exit;
}
