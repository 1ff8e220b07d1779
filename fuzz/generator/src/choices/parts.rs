//! Accesses of which only a part matters, parts that make a whole, and casts and selects next to loads.

use super::obstacles::between;
use super::pairs::{nearly, target};
use super::{ALWAYS, Statement, row};
use crate::Features;
use crate::emitter::WORD;
use crate::program::Program;
use crate::regions::{Need, Place};
use ldst_ir::{BinaryOp, CastOp, FloatKind, Type, Value};

pub const CHOICES: &[Statement] = &[
    row(4, ALWAYS, load_part),
    row(3, ALWAYS, load_slices),
    row(7, ALWAYS, update_part),
    row(6, ALWAYS, insert_part),
    row(7, ALWAYS, assemble),
    row(2, ALWAYS, scatter),
    row(4, ALWAYS, load_and_cast),
    row(6, ALWAYS, select_loads),
    row(3, Features::FLOATS, copy_float),
    row(1, Features::FLOATS, select_floats),
];

/// An integer in memory, and an aligned part of it. Sizes and positions are in bytes.
struct Field {
    place: Place,
    whole: Type,
    low: u32,
    size: u32,
}

impl Field {
    fn draw(p: &mut Program, need: Need) -> Field {
        let (whole, size) = p.dice.pick(&[(4, 1), (4, 2), (8, 4), (8, 2), (2, 1)]);
        Field { place: p.place(whole, need), whole: Type::Int(whole * 8), low: p.dice.below(whole / size) * size, size }
    }

    fn mask(&self) -> i128 {
        ((1 << (8 * self.size)) - 1) << (8 * self.low)
    }
}

fn shift(p: &mut Program, op: BinaryOp, value: Value, bytes: u32) -> Value {
    if bytes == 0 { value } else { p.emit.with_constant(op, value, (8 * bytes).into()) }
}

fn cut(p: &mut Program, value: Value, low: u32, size: u32) -> Value {
    let op = p.dice.pick(&[BinaryOp::LShr, BinaryOp::LShr, BinaryOp::AShr]);
    let shifted = shift(p, op, value, low);
    p.emit.cast(CastOp::Trunc, shifted, Type::Int(size * 8))
}

fn widen(p: &mut Program, value: Value, whole: &Type, low: u32) -> Value {
    let extended = p.emit.cast(CastOp::ZExt, value, whole.clone());
    shift(p, BinaryOp::Shl, extended, low)
}

fn load_part(p: &mut Program) {
    let field = Field::draw(p, Need::Read);
    let value = p.load(&field.place, &field.whole);
    let part = if p.dice.one_in(3) {
        p.emit.with_constant(BinaryOp::And, value, field.mask())
    } else {
        cut(p, value, field.low, field.size)
    };
    p.observe(part);
}

/// Two parts of an integer that is wider than a register.
fn load_slices(p: &mut Program) {
    let (whole, size) = (p.dice.pick(&[16, 32]), p.dice.pick(&[8, 4]));
    let place = p.place(whole, Need::Read);
    let value = p.load(&place, &Type::Int(whole * 8));
    for low in [0, whole - size] {
        let part = cut(p, value.clone(), low, size);
        p.observe(part);
    }
}

fn update_part(p: &mut Program) {
    let field = Field::draw(p, Need::Write);
    let old = p.load(&field.place, &field.whole);
    let bits = field.mask() & p.dice.pick(&[-1, 0x0f0f_0f0f_0f0f_0f0f, 0x5151_5151_5151_5151]);
    let op = p.dice.pick(&[BinaryOp::Or, BinaryOp::Xor, BinaryOp::And, BinaryOp::Add]);
    let new = p.emit.with_constant(op, old, if op == BinaryOp::And { !bits } else { bits });
    store_back(p, &field, new);
}

fn insert_part(p: &mut Program) {
    let field = Field::draw(p, Need::Write);
    let old = p.load(&field.place, &field.whole);
    let cleared = if p.dice.one_in(6) { field.mask() ^ p.dice.pick(&[1, 0x100]) } else { field.mask() };
    let (rest, part) = (p.emit.with_constant(BinaryOp::And, old, !cleared), p.input(&Type::Int(field.size * 8)));
    let placed = widen(p, part, &field.whole, field.low);
    let new = p.emit.binary(BinaryOp::Or, rest, placed);
    store_back(p, &field, new);
}

fn store_back(p: &mut Program, field: &Field, new: Value) {
    between(p, &field.place);
    let place = nearly(p, &field.place, &field.whole);
    p.store(&place, new);
}

/// Loads the parts of an integer, in either byte order, and ors them together.
fn assemble(p: &mut Program) {
    let (count, size) = p.dice.pick(&[(2, 1), (2, 2), (2, 4), (2, 1), (4, 1)]);
    let (start, descends) = (p.place(count * size, Need::Read), p.dice.one_in(2));
    let (part, whole) = (Type::Int(size * 8), Type::Int(count * size * 8));
    let mut parts = Vec::new();
    for index in 0..count {
        let mut place = start.moved((index * size).into(), size);
        if index == count - 1 {
            between(p, &start);
            place = nearly(p, &place, &part);
        }
        let value = p.load(&place, &part);
        parts.push(widen(p, value, &whole, size * if descends { count - 1 - index } else { index }));
    }
    if let Some(value) = parts.into_iter().reduce(|a, b| p.emit.binary(BinaryOp::Or, a, b)) {
        p.observe(value);
    }
}

/// Stores the halves of an integer, in either byte order.
fn scatter(p: &mut Program) {
    let size = p.dice.pick(&[1, 2, 4]);
    let (start, value) = (p.place(2 * size, Need::Write), p.input(&Type::Int(size * 16)));
    for (offset, low) in [0, size].into_iter().zip(p.dice.pick(&[[0, size], [size, 0]])) {
        let half = cut(p, value.clone(), low, size);
        p.store(&start.moved(offset.into(), size), half);
    }
}

fn load_and_cast(p: &mut Program) {
    let size = p.dice.pick(&[4, 8, 8]);
    let (place, from, to) = (p.place(size, Need::Read), p.type_of_size(size), p.type_of_size(size));
    let (op, from, to) = match (from, to) {
        (from @ Type::Ptr(_), _) => (CastOp::PtrToInt, from, WORD),
        (_, to @ Type::Ptr(_)) => (CastOp::IntToPtr, WORD, to),
        (from, to) if from == to => (CastOp::BitCast, Type::vector(2, Type::Int(size * 4)), to),
        (from, to) => (CastOp::BitCast, from, to),
    };
    // What is loaded may then have been stored as another type.
    between(p, &place);
    let value = p.load(&place, &from);
    let cast = p.emit.cast(op, value, to);
    p.observe(cast);
}

fn select_loads(p: &mut Program) {
    let (first, ty) = target(p, Need::Read);
    let region = p.region_besides(Some(&first.region), Need::Read);
    let second = p.place_in(&region, p.emit.size_of(&ty));
    let (then, otherwise) = (p.load(&first, &ty), p.load(&second, &ty));
    between(p, &first);
    let condition = p.condition();
    let value = p.emit.select(condition, then, otherwise);
    p.observe(value);
}

fn float_type(p: &mut Program) -> Type {
    Type::Float(p.dice.pick(&[FloatKind::Float, FloatKind::Double]))
}

fn copy_float(p: &mut Program) {
    let ty = float_type(p);
    let [from, to] = [Need::Read, Need::Write].map(|need| p.place(p.emit.size_of(&ty), need));
    let value = p.load(&from, &ty);
    p.store(&to, value);
}

fn select_floats(p: &mut Program) {
    let ty = float_type(p);
    let (condition, then, otherwise) = (p.condition(), p.constant(&ty), p.constant(&ty));
    let value = p.emit.select(condition, then, otherwise);
    p.observe(value);
}
