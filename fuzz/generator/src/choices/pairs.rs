//! Accesses of the same or of neighbouring bytes: candidates for forwarding, for removal and for merging.

use super::obstacles::{between, write_where_unread};
use super::{ALWAYS, Statement, row};
use crate::Features;
use crate::program::Program;
use crate::regions::{Need, Place};
use ldst_ir::{ConstantKind, Type, Value};

pub const CHOICES: &[Statement] = &[
    row(4, ALWAYS, single),
    row(12, ALWAYS, |p| pair(p, Act::Write, Act::Read)),
    row(9, ALWAYS, |p| pair(p, Act::Read, Act::Read)),
    row(12, ALWAYS, |p| pair(p, Act::Write, Act::Write)),
    row(12, ALWAYS, |p| run(p, Act::Read)),
    row(12, ALWAYS, |p| run(p, Act::Write)),
    row(5, ALWAYS, pieces),
    row(5, ALWAYS, write_back),
    row(3, ALWAYS, copy),
    row(2, ALWAYS, unused_load),
    row(4, Features::UNDEF, store_nothing),
    row(5, Features::GLOBALS, load_global),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Act {
    Read,
    Write,
}

impl Act {
    pub fn need(self) -> Need {
        if self == Act::Read { Need::Read } else { Need::Write }
    }

    pub fn on(self, p: &mut Program, place: &Place, ty: &Type) {
        if self == Act::Read { p.read(place, ty) } else { p.write(place, ty) }
    }
}

/// A type and a place for it.
pub fn target(p: &mut Program, need: Need) -> (Place, Type) {
    let ty = p.data_type();
    (p.place(p.emit.size_of(&ty), need), ty)
}

/// The same access, or one of another type, or a part of it, or one that sticks out.
pub fn variation(p: &mut Program, place: &Place, ty: &Type) -> (Place, Type) {
    let size = p.emit.size_of(ty);
    let (delta, size) = match p.dice.below(8) {
        0..=2 => return (place.clone(), ty.clone()),
        3 => (0, size),
        4..=6 if size > 1 => (p.dice.below(2) * size / 2, size / 2),
        _ => (size / 2, size),
    };
    (place.moved(delta.into(), size), p.type_of_size(size))
}

/// The same place or, now and then, one that is just off.
pub fn nearly(p: &mut Program, place: &Place, ty: &Type) -> Place {
    let size = p.emit.size_of(ty);
    if p.dice.one_in(6) { place.moved(p.dice.pick(&[1, -1, i64::from(size)]), size) } else { place.clone() }
}

pub fn single(p: &mut Program) {
    let act = p.dice.pick(&[Act::Read, Act::Write]);
    let (place, ty) = target(p, act.need());
    act.on(p, &place, &ty);
}

fn pair(p: &mut Program, first: Act, second: Act) {
    let (place, ty) = target(p, first.need());
    first.on(p, &place, &ty);
    between(p, &place);
    let (place, ty) = variation(p, &place, &ty);
    second.on(p, &place, &ty);
}

/// Neighbours in any order, now and then with a gap.
fn run(p: &mut Program, act: Act) {
    let size = p.dice.pick(&[4, 4, 8, 1, 2]);
    let (slots, ty) = (p.dice.pick(&[2, 2, 4]).min(16 / size), p.type_of_size(size));
    let start = p.place(size * slots, act.need());
    let mut indices: Vec<_> = (0..slots).collect();
    if slots == 4 && p.dice.one_in(2) {
        let gap = indices.remove(p.dice.below(slots) as usize);
        write_where_unread(p, &start.moved((gap * size).into(), size));
    }
    if p.dice.one_in(3) {
        p.dice.shuffle(&mut indices);
    }
    let interrupted = 1 + p.dice.below(indices.len() as u32 - 1) as usize;
    for (position, &index) in indices.iter().enumerate() {
        let place = start.moved((index * size).into(), size);
        if position == interrupted {
            between(p, &place);
        }
        let ty = if p.dice.one_in(3) { p.type_of_size(size) } else { ty.clone() };
        act.on(p, &place, &ty);
    }
    // A later access from elsewhere tests what the merged access claims.
    if p.dice.one_in(2) {
        between(p, &start);
    }
}

/// Two halves, or a whole and then a half, and then a load of the whole.
fn pieces(p: &mut Program) {
    let half = p.dice.pick(&[4, 2, 1, 8]);
    let whole = p.place(2 * half, Need::Write);
    let first = if p.dice.one_in(3) { 2 * half } else { half };
    for (offset, size) in [(0, first), (half, half)] {
        let ty = p.type_of_size(size);
        p.dice.pick(&[Act::Write, Act::Write, Act::Read]).on(p, &whole.moved(offset.into(), size), &ty);
    }
    between(p, &whole);
    let ty = p.type_of_size(2 * half);
    p.read(&whole, &ty);
}

/// Stores what the place held a moment ago.
fn write_back(p: &mut Program) {
    let (place, ty) = target(p, Need::Write);
    let value = p.load(&place, &ty);
    between(p, &place);
    let place = nearly(p, &place, &ty);
    p.store(&place, value);
}

/// Loads neighbours, then stores them side by side.
fn copy(p: &mut Program) {
    let size = p.dice.pick(&[4, 8, 1, 2]);
    let (ty, from, to) = (p.type_of_size(size), p.place(2 * size, Need::Read), p.place(2 * size, Need::Write));
    let values = [0, size].map(|offset| (offset, p.load(&from.moved(offset.into(), size), &ty)));
    for (offset, value) in values {
        p.store(&to.moved(offset.into(), size), value);
    }
}

fn unused_load(p: &mut Program) {
    let (place, ty) = target(p, Need::Read);
    p.load(&place, &ty);
}

fn store_nothing(p: &mut Program) {
    let (place, ty) = target(p, Need::Write);
    let value = Value::constant(ty, p.dice.pick(&[ConstantKind::Poison, ConstantKind::Poison, ConstantKind::Undef]));
    p.store(&place, value);
}

fn load_global(p: &mut Program) {
    let (region, ty) = (p.global(Need::Read), p.data_type());
    let place = p.place_in(&region, p.emit.size_of(&ty));
    p.read(&place, &ty);
}
