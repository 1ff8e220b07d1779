//! Accesses at any offset, constant or computed, that stay inside objects of one size.

use super::Closed;
use super::operations::comparison;
use crate::emitter::{BYTE, WORD, aggregate};
use ldst_ir::{Access, BinaryOp, CastOp, Flags, FloatKind, Global, Type, Value};

const OBJECT_SIZE: u32 = 48;
const PLAIN: Access = Access { align: 1, volatile: false, atomic: None };

/// Makes two globals, which it returns, and a local copy of one.
pub fn make_objects(c: &mut Closed) -> [Value; 2] {
    let globals = [16, 64].map(|width| {
        let count = OBJECT_SIZE * 8 / width;
        let ty = Type::Array(count.into(), Type::Int(width).into());
        let initializer = aggregate(ty.clone(), (0..count).map(|_| c.dice.bits(width).into()));
        let space = c.emit.module.layout.global_space();
        c.emit.global(Global {
            space,
            align: Some(8),
            linkage: vec!["internal".into()],
            ..Global::new(ty, Some(initializer))
        })
    });
    let local = c.emit.alloca(Type::Array(OBJECT_SIZE.into(), BYTE.into()), 8);
    c.emit.block_operation("memcpy", local.clone(), globals[0].clone(), Value::int(64, OBJECT_SIZE.into()), false);
    c.objects = globals.iter().cloned().chain([local]).collect();
    globals
}

pub fn sum_up(c: &mut Closed, object: Value) {
    for index in 0..OBJECT_SIZE / 8 {
        let pointer = c.emit.gep(Flags::INBOUNDS, WORD, object.clone(), vec![Value::int(64, index.into())]);
        let word = c.emit.load(WORD, pointer, Access::plain(8));
        c.fold(word);
    }
}

fn pointer(c: &mut Closed, size: u32) -> Value {
    let (object, room) = (c.dice.pick(&c.objects), OBJECT_SIZE - size + 1);
    let offset = if c.dice.one_in(3) {
        let number = c.operand(&Type::Int(32));
        c.emit.with_constant(BinaryOp::URem, number, room.into())
    } else {
        Value::int(64, c.dice.below(room).into())
    };
    c.emit.gep(c.dice.pick(&[Flags::INBOUNDS, Flags::empty()]), BYTE, object, vec![offset])
}

/// A type in memory that has no padding, and the integer type of its values.
fn stored_type(c: &mut Closed) -> (Type, Type) {
    let ty = match c.dice.below(8) {
        0 => return (Type::Float(FloatKind::Float), Type::Int(32)),
        1 => return (Type::Float(FloatKind::Double), WORD),
        2 | 3 => c.vector_type(),
        _ => Type::Int(c.dice.pick(&[32, 8, 16, 64, 128, 24])),
    };
    (ty.clone(), ty)
}

pub fn load(c: &mut Closed) {
    let (ty, integer) = stored_type(c);
    let pointer = pointer(c, c.emit.size_of(&ty));
    let loaded = c.emit.load(ty, pointer, PLAIN);
    let value = c.emit.cast(CastOp::BitCast, loaded, integer);
    c.record(value);
}

pub fn store(c: &mut Closed) {
    let (ty, integer) = stored_type(c);
    let (value, pointer) = (c.operand(&integer), pointer(c, c.emit.size_of(&ty)));
    let value = c.emit.cast(CastOp::BitCast, value, ty);
    c.emit.store(value, pointer, PLAIN);
}

pub fn block_operation(c: &mut Closed) {
    let (to, number) = (pointer(c, 15), c.operand(&WORD));
    let length = c.emit.with_constant(BinaryOp::And, number, 15);
    let (family, from) = if c.dice.one_in(2) { ("memset", c.operand(&BYTE)) } else { ("memmove", pointer(c, 15)) };
    c.emit.block_operation(family, to, from, length, false);
}

pub fn masked(c: &mut Closed) {
    let ty = c.vector_type();
    let (mask, lanes, pointer) = (comparison(c, &ty), c.operand(&ty), pointer(c, c.emit.size_of(&ty)));
    if c.dice.one_in(2) {
        return c.emit.masked_store(lanes, pointer, 1, mask);
    }
    let value = c.emit.masked_load(pointer, 1, mask, lanes);
    c.record(value);
}
