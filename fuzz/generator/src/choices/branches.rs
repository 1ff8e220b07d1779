//! Candidates that lie in different blocks.

use super::indices::{adopt, either};
use super::obstacles::{between, write_where_unread};
use super::pairs::{Act, nearly, single, target, variation};
use super::{Choice, Statement, row, statement};
use crate::Features;
use crate::emitter::WORD;
use crate::program::{Fork, Program};
use crate::regions::{Need, Region};
use ldst_ir::{CastOp, Type};

const fn forking(weight: u32, make: fn(&mut Program)) -> Statement {
    Choice { forks: 1, ..row(weight, Features::BRANCHES, make) }
}

pub const CHOICES: &[Statement] = &[
    forking(4, anything),
    forking(6, around),
    forking(14, known_on_some_paths),
    forking(14, |p| in_both_arms(p, Act::Read)),
    forking(12, |p| in_both_arms(p, Act::Write)),
    forking(4, overwritten_in_one_arm),
    forking(10, guarded_load),
    forking(2, extended_elsewhere),
    forking(2, merged_pointer),
    forking(8, merged_loads),
];

fn any_shape(p: &mut Program) -> Fork {
    let shape = p.dice.pick(&[Fork::Diamond, Fork::Diamond, Fork::Triangle, Fork::Triangle, Fork::Switch]);
    if shape.cost() <= p.forks { shape } else { Fork::Diamond }
}

/// Runs `arm` for its effects alone.
fn fork(p: &mut Program, shape: Fork, mut arm: impl FnMut(&mut Program, usize)) {
    p.fork(shape, |p, index| {
        arm(p, index);
        None
    });
}

fn anything(p: &mut Program) {
    let shape = any_shape(p);
    fork(p, shape, |p, index| if index == 0 { statement(p) } else { single(p) });
}

/// Two candidates with a branch between them.
fn around(p: &mut Program) {
    let ((place, ty), shape) = (target(p, Need::Write), any_shape(p));
    p.dice.pick(&[Act::Write, Act::Read]).on(p, &place, &ty);
    fork(p, shape, |p, _| between(p, &place));
    let size = p.emit.size_of(&ty);
    let (place, ty) = if p.dice.one_in(2) { (place.moved(size.into(), size), ty) } else { variation(p, &place, &ty) };
    p.dice.pick(&[Act::Read, Act::Write]).on(p, &place, &ty);
}

/// A load after a join, of a place that some arms have accessed.
fn known_on_some_paths(p: &mut Program) {
    let ((place, ty), shape) = (target(p, Need::Write), any_shape(p));
    let interrupts_arm = p.dice.one_in(2);
    fork(p, shape, |p, index| {
        if index == 0 || p.dice.one_in(2) {
            p.dice.pick(&[Act::Write, Act::Read]).on(p, &place, &ty);
        }
        if index == 0 && interrupts_arm {
            between(p, &place);
        }
    });
    if !interrupts_arm {
        between(p, &place);
    }
    p.read(&place, &ty);
}

fn in_both_arms(p: &mut Program, act: Act) {
    let (place, ty) = target(p, act.need());
    fork(p, Fork::Diamond, |p, index| {
        let place = if index == 1 { nearly(p, &place, &ty) } else { place.clone() };
        if index == 1 && act == Act::Read {
            between(p, &place);
        }
        act.on(p, &place, &ty);
        if index == 1 && act == Act::Write {
            between(p, &place);
        }
    });
}

fn overwritten_in_one_arm(p: &mut Program) {
    let (place, ty) = target(p, Need::Write);
    p.write(&place, &ty);
    fork(p, Fork::Triangle, |p, _| {
        between(p, &place);
        p.write(&place, &ty);
    });
}

/// A conditional load of memory that may be known to be readable.
fn guarded_load(p: &mut Program) {
    let (ty, readable) = (p.integer_type(), p.dice.pick(&[32, 32, 4]));
    let region = p.pointer_parameter(Need::Read, Some(readable));
    let place = p.place_in(&region, p.emit.size_of(&ty));
    write_where_unread(p, &place);
    fork(p, Fork::Triangle, |p, _| p.read(&place, &ty));
    if p.dice.one_in(3) {
        let pointer = p.pointer(&place);
        let value = p.emit.load(ty, pointer, ldst_ir::Access::plain(1));
        p.observe(value);
    }
}

fn extended_elsewhere(p: &mut Program) {
    let place = p.place(2, Need::Read);
    let value = p.load(&place, &Type::Int(16));
    fork(p, Fork::Triangle, |p, _| {
        let wide = p.emit.cast(CastOp::SExt, value.clone(), WORD);
        p.observe(wide);
    });
}

/// A phi of loads from different places.
fn merged_loads(p: &mut Program) {
    let ty = p.integer_type();
    let phi = p.fork(Fork::Diamond, |p, index| {
        let place = p.place(p.emit.size_of(&ty), Need::Read);
        let value = p.load(&place, &ty);
        if index == 1 {
            between(p, &place);
        }
        Some(value)
    });
    phi.into_iter().for_each(|value| p.observe(value));
}

fn merged_pointer(p: &mut Program) {
    let first = p.region(Need::Read);
    let regions = [p.region_besides(Some(&first), Need::Read), first];
    let (Some(region), ty) = (either(p, &regions[0], &regions[1]), p.integer_type()) else { return };
    let phi = p.fork(Fork::Diamond, |p, index| {
        p.read(&regions[index].at(0), &ty);
        Some(regions[index].pointer.clone())
    });
    if let Some(pointer) = phi {
        let region = Region { pointer, ..region };
        p.read(&region.at(0), &ty);
        adopt(p, region);
    }
}
