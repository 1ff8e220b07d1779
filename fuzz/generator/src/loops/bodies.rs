//! What an iteration may do: walk through arrays, and access fixed places with something in the way.

use super::Iteration;
use crate::Features;
use crate::choices::{any_atomic, between};
use crate::program::Program;
use crate::regions::{Need, Place, Region};
use ldst_ir::{Access, BinaryOp, IntPredicate, Op, Type, Value};

type Body = fn(&mut Program, &mut Iteration);

const BODIES: &[(u32, Body)] = &[
    (5, map),
    (4, short_dependence),
    (5, interleaved),
    (9, invariant_load),
    (9, fixed_store),
    (2, conditional_store),
    (2, early_exit),
    (1, atomic),
];

pub fn body(p: &mut Program, at: &mut Iteration) {
    for _ in 0..1 + u32::from(p.dice.one_in(5)) {
        p.dice.weighted(BODIES.iter().copied())(p, at);
    }
}

/// An array of elements with some fields each.
#[derive(Clone)]
struct Array {
    region: Region,
    field: Type,
    fields: i128,
}

fn array(p: &mut Program, need: Need, field: &Type, fields: i128) -> Array {
    let region = Region { is_invariant: false, ..p.pointer_parameter(need, None) };
    Array { region, field: field.clone(), fields }
}

/// The address and the qualifiers for the field that lies `offset` fields from the current element.
fn field(p: &mut Program, at: &Iteration, array: &Array, offset: i128) -> (Value, Access) {
    let base = array.region.pointer.clone();
    let mut index = p.emit.resize(at.extension, at.counter.clone(), p.emit.index_type(&base));
    if array.fields > 1 {
        index = p.emit.with_constant(BinaryOp::Mul, index, array.fields);
    }
    let flags = p.gep_flags();
    let mut pointer = p.emit.gep(flags, array.field.clone(), base, vec![index]);
    if offset != 0 {
        let offset = p.emit.index(&pointer, offset as i64);
        pointer = p.emit.gep(flags, array.field.clone(), pointer, vec![offset]);
    }
    p.accesses += 1;
    let align = u64::from(p.emit.size_of(&array.field)).min(array.region.align);
    (pointer, Access { volatile: p.maybe(Features::VOLATILE, 16), ..Access::plain(align) })
}

fn load(p: &mut Program, at: &Iteration, array: &Array, offset: i128) -> Value {
    let (pointer, access) = field(p, at, array, offset);
    let value = p.emit.load(array.field.clone(), pointer, access);
    p.promise_apartness(&array.region.at(0), 1);
    value
}

fn store(p: &mut Program, at: &Iteration, array: &Array, offset: i128, value: Value) {
    let (pointer, access) = field(p, at, array, offset);
    p.emit.store(value, pointer, access);
    p.promise_apartness(&array.region.at(0), 1);
}

/// A value that depends on all of another.
fn changed(p: &mut Program, at: &Iteration, value: Value) -> Value {
    let ty = p.emit.type_of(&value);
    let other = match p.dice.below(6) {
        0 => p.input(&ty),
        1 => p.emit.resize(at.extension, at.counter.clone(), ty),
        _ => Value::int(crate::emitter::width_of(&ty), 1 + i128::from(p.dice.below(9))),
    };
    p.emit.binary(p.dice.pick(&[BinaryOp::Add, BinaryOp::Add, BinaryOp::Xor, BinaryOp::Sub]), value, other)
}

/// The current element of a new array.
fn element(p: &mut Program, at: &Iteration, ty: &Type) -> Value {
    let from = array(p, Need::Read, ty, 1);
    load(p, at, &from, 0)
}

fn put(p: &mut Program, at: &Iteration, value: Value) {
    let to = array(p, Need::Write, &p.emit.type_of(&value), 1);
    store(p, at, &to, 0, value);
}

fn map(p: &mut Program, at: &mut Iteration) {
    let ty = p.integer_type();
    let mut value = element(p, at, &ty);
    if p.dice.one_in(4) {
        let other = element(p, at, &ty);
        value = p.emit.binary(BinaryOp::Add, value, other);
    }
    let value = changed(p, at, value);
    put(p, at, value);
}

/// A load and a store in one array, a few elements apart in either direction.
fn short_dependence(p: &mut Program, at: &mut Iteration) {
    let ty = p.integer_type();
    let (both, distance) = (array(p, Need::Write, &ty, 1), p.dice.pick(&[0, 1, 2, 3, 4, 5, -1, -2]));
    let value = load(p, at, &both, 0.max(-distance));
    let value = changed(p, at, value);
    store(p, at, &both, distance.max(0), value);
}

/// Some fields of each element are read, or written.
fn interleaved(p: &mut Program, at: &mut Iteration) {
    let (ty, fields, writes) = (p.integer_type(), p.dice.pick(&[2, 2, 3]), p.dice.one_in(2));
    let mut used: Vec<i128> = (0..fields).filter(|&field| field == 0 || !p.dice.one_in(3)).collect();
    p.dice.shuffle(&mut used);
    let records = array(p, if writes { Need::Write } else { Need::Read }, &ty, fields);
    let mut value = p.emit.resize(at.extension, at.counter.clone(), ty);
    for offset in used {
        if writes {
            value = changed(p, at, value);
            store(p, at, &records, offset, value.clone());
        } else {
            let field = load(p, at, &records, offset);
            value = p.emit.binary(BinaryOp::Xor, value, field);
        }
    }
    if !writes {
        // With an equal stride, a test of the distance tells whether the two overlap.
        let to = array(p, Need::Write, &records.field, fields);
        (0..fields).for_each(|offset| store(p, at, &to, offset, value.clone()));
    }
}

fn condition(p: &mut Program, at: &Iteration) -> Value {
    let ty = p.integer_type();
    let value = if p.dice.one_in(2) {
        element(p, at, &ty)
    } else {
        p.emit.resize(at.extension, at.counter.clone(), ty.clone())
    };
    let other = p.input(&ty);
    p.emit.compare(p.dice.pick(&[IntPredicate::Ugt, IntPredicate::Eq]), value, other)
}

/// Runs `arm` in some iterations.
fn sometimes(p: &mut Program, at: &Iteration, arm: impl FnOnce(&mut Program)) {
    let (condition, then, otherwise) = (condition(p, at), p.emit.new_block(), p.emit.new_block());
    p.emit.push(Type::Void, Op::CondBr { condition, then, otherwise });
    p.emit.block = then;
    p.in_own_scope(arm);
    p.emit.push(Type::Void, Op::Br(otherwise));
    p.emit.block = otherwise;
}

fn fixed_place(p: &mut Program, need: Need) -> (Place, Type) {
    let (ty, readable) = (p.integer_type(), p.dice.one_in(2).then_some(32));
    let region = p.pointer_parameter(need, readable);
    (p.place_in(&region, p.emit.size_of(&ty)), ty)
}

fn invariant_load(p: &mut Program, at: &mut Iteration) {
    let (place, ty) = fixed_place(p, Need::Write);
    let (is_observed, obstacle_first) = (p.dice.one_in(2), p.dice.one_in(2));
    if obstacle_first {
        between(p, &place);
    }
    if is_observed {
        p.read(&place, &ty);
    } else {
        let access = |p: &mut Program| {
            let value = p.load(&place, &ty);
            let value = changed(p, at, value);
            let to = p.pointer_parameter(Need::Write, None);
            store(p, at, &Array { region: to, field: ty.clone(), fields: 1 }, 0, value);
        };
        if p.dice.one_in(2) { sometimes(p, at, access) } else { access(p) }
    }
    if !obstacle_first {
        between(p, &place);
    }
}

/// A place that each iteration, or some, updates or overwrites.
fn fixed_store(p: &mut Program, at: &mut Iteration) {
    let (place, ty) = fixed_place(p, Need::Write);
    let update = |p: &mut Program| {
        let mut value = if p.dice.one_in(4) {
            p.emit.resize(at.extension, at.counter.clone(), ty.clone())
        } else {
            p.load(&place, &ty)
        };
        if p.dice.one_in(3) {
            let other = element(p, at, &ty);
            value = p.emit.binary(BinaryOp::Add, value, other);
        }
        let value = changed(p, at, value);
        p.store(&place, value);
    };
    if p.dice.one_in(6) {
        sometimes(p, at, update)
    } else {
        update(p)
    }
    between(p, &place);
}

fn conditional_store(p: &mut Program, at: &mut Iteration) {
    let ty = p.integer_type();
    let value = p.input(&ty);
    sometimes(p, at, |p| put(p, at, value));
}

fn early_exit(p: &mut Program, at: &mut Iteration) {
    let (condition, otherwise) = (condition(p, at), p.emit.new_block());
    p.emit.push(Type::Void, Op::CondBr { condition, then: at.exit, otherwise });
    (p.emit.block, at.has_early_exit) = (otherwise, true);
    if p.dice.one_in(2) { map(p, at) } else { fixed_store(p, at) }
}

fn atomic(p: &mut Program, at: &mut Iteration) {
    if (p.features | p.spare_features).contains(Features::ATOMICS) {
        any_atomic(p);
    }
    map(p, at);
}
