//! Lanes of loaded vectors, vectors of awkward sizes, and masked accesses.

use super::obstacles::{between, write_where_unread};
use super::pairs::nearly;
use super::{Statement, row};
use crate::Features;
use crate::emitter::{WORD, with_lane};
use crate::program::Program;
use crate::regions::{Need, Place};
use ldst_ir::{BinaryOp, CastOp, Type, Value};

pub const CHOICES: &[Statement] = &[
    row(12, Features::VECTORS, load_lane),
    row(2, Features::VECTORS, store_lanes),
    row(3, Features::VECTORS, load_and_extend),
    row(7, Features::VECTORS, load_three),
    row(8, Features::MASKED, masked_alone),
    row(9, Features::MASKED, masked_pair),
    row(7, Features::MASKED, masked_neighbours),
];

fn vector(p: &mut Program, need: Need) -> (Place, Type) {
    let ty = p.vector_type();
    (p.place(p.emit.size_of(&ty), need), ty)
}

fn load_lane(p: &mut Program) {
    let (place, ty) = vector(p, Need::Read);
    let value = p.load(&place, &ty);
    between(p, &place);
    let mut index = Value::int(64, p.dice.below(ty.lanes()).into());
    if !p.dice.one_in(4) {
        index = p.index_input(&WORD);
        if p.dice.one_in(2) {
            index = p.emit.with_constant(BinaryOp::And, index, (ty.lanes() - 1).into());
        }
    }
    let lane = p.emit.extract(value, index);
    p.observe(lane);
}

fn store_lanes(p: &mut Program) {
    let (place, ty) = vector(p, Need::Write);
    let (value, size, first) = (p.input(&ty), p.emit.size_of(ty.scalar()), p.dice.below(ty.lanes() - 1));
    for (offset, lane) in [0, size].into_iter().zip(p.dice.pick(&[[first, first + 1], [first + 1, first]])) {
        let lane = p.emit.extract(value.clone(), Value::int(32, lane.into()));
        p.store(&place.moved(offset.into(), size), lane);
    }
}

fn load_and_extend(p: &mut Program) {
    let ty = Type::vector(4, Type::Int(p.dice.pick(&[32, 16])));
    let place = p.place(p.emit.size_of(&ty), Need::Read);
    let value = p.load(&place, &ty);
    let wide = p.emit.cast(p.dice.pick(&[CastOp::SExt, CastOp::ZExt]), value, with_lane(&ty, WORD));
    p.observe(wide);
}

/// Three lanes, where a fourth may or may not be readable, or be another parameter's to write.
fn load_three(p: &mut Program) {
    let lane = p.dice.pick(&[4, 2, 1]);
    let readable = lane * p.dice.pick(&[4, 4, 3]);
    let place = p.pointer_parameter(Need::Read, Some(readable)).at(0);
    p.read(&place, &Type::vector(3, Type::Int(lane * 8)));
    write_where_unread(p, &place.moved((3 * lane).into(), 1));
}

fn masked_load(p: &mut Program, place: &Place, ty: &Type, mask: Value) {
    let (otherwise, pointer) = (p.value(ty), p.pointer(place));
    let value = p.emit.masked_load(pointer, place.align(), mask, otherwise);
    p.observe(value);
}

fn masked_store(p: &mut Program, place: &Place, ty: &Type, mask: Value) {
    let (value, pointer) = (p.value(ty), p.pointer(place));
    p.emit.masked_store(value, pointer, place.align(), mask);
}

fn masked_alone(p: &mut Program) {
    let (place, ty) = vector(p, Need::Write);
    let mask = p.mask(&ty);
    match p.dice.below(3) {
        0 => masked_store(p, &place, &ty, mask),
        1 => masked_load(p, &place, &ty, mask),
        _ => {
            let place = p.pointer_parameter(Need::Read, Some(16)).at(0);
            masked_load(p, &place, &ty, mask);
            write_where_unread(p, &place);
        }
    }
}

fn masked_neighbours(p: &mut Program) {
    let (ty, size) = p.dice.pick(&[(Type::vector(2, Type::Int(16)), 4), (Type::vector(2, Type::Int(32)), 8)]);
    let (place, access) = (p.place(2 * size, Need::Write), p.dice.pick(&[masked_load, masked_store]));
    let masks = [(); 2].map(|()| p.input(&with_lane(&ty, Type::BOOL)));
    access(p, &place, &ty, masks[0].clone());
    between(p, &place);
    let next = nearly(p, &place.moved(size.into(), size), &ty);
    access(p, &next, &ty, masks[1].clone());
}

fn masked_pair(p: &mut Program) {
    let (place, ty) = vector(p, Need::Write);
    let mask = p.input(&with_lane(&ty, Type::BOOL));
    if p.dice.one_in(3) {
        p.write(&place, &ty)
    } else {
        masked_store(p, &place, &ty, mask.clone())
    }
    between(p, &place);
    let mask = if p.dice.one_in(4) { p.mask(&ty) } else { mask };
    if p.dice.one_in(4) { masked_store(p, &place, &ty, mask) } else { masked_load(p, &place, &ty, mask) }
}
