//! `memset`, `memcpy` and `memmove`, and an access that falls inside one or over its edge.

use super::obstacles::between;
use super::pairs::Act;
use super::{Statement, row};
use crate::Features;
use crate::emitter::{BYTE, WORD};
use crate::program::Program;
use crate::regions::{Need, Place};
use ldst_ir::{BinaryOp, Value};

pub const CHOICES: &[Statement] = &[row(8, Features::BLOCK_OPERATIONS, fill), row(9, Features::BLOCK_OPERATIONS, copy)];

fn fill(p: &mut Program) {
    let size = p.dice.pick(&[8, 16, 4, 6, 12]);
    let (to, byte) = (p.place(size, Need::Write), p.value(&BYTE));
    operate(p, "memset", &to, byte, size);
}

fn copy(p: &mut Program) {
    let size = p.dice.pick(&[8, 16, 4, 6, 12]);
    let to = p.place(size, Need::Write);
    let from = if p.dice.one_in(6) { to.moved(p.dice.pick(&[0, 0, 1]), size) } else { p.place(size, Need::Read) };
    let are_apart = matches!((to.region.identity, from.region.identity), (Some(a), Some(b)) if a != b);
    let source = p.pointer(&from);
    let family = if are_apart && !p.dice.one_in(4) { "memcpy" } else { "memmove" };
    operate(p, family, &to, source, size);
}

fn operate(p: &mut Program, family: &str, to: &Place, from: Value, size: u32) {
    let mut length = Value::int(64, size.into());
    if p.maybe(Features::VARIABLE_INDICES, 6) {
        let input = p.input(&WORD);
        length = p.emit.with_constant(BinaryOp::And, input, size.into());
    }
    let (pointer, volatile) = (p.pointer(to), p.maybe(Features::VOLATILE, 5));
    p.emit.block_operation(family, pointer, from, length, volatile);
    between(p, to);
    let ty = p.integer_type();
    let bytes = p.emit.size_of(&ty);
    let place = to.moved((p.dice.below(size.div_ceil(bytes)) * bytes).into(), bytes);
    p.dice.pick(&[Act::Read, Act::Read, Act::Read, Act::Write]).on(p, &place, &ty);
}
