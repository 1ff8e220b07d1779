//! What may stand between two candidates. Each obstacle is aimed at the place that they access.

use super::pairs::Act;
use super::{ALWAYS, Choice, choose, ordering};
use crate::Features;
use crate::emitter::BYTE;
use crate::program::Program;
use crate::regions::{Need, Place};
use ldst_ir::{Access, MemoryEffects, Ordering, Type};

type Obstacle = Choice<fn(&mut Program, &Place)>;

const fn row(weight: u32, needs: Features, make: fn(&mut Program, &Place)) -> Obstacle {
    Choice { weight, needs, forks: 0, make }
}

const OBSTACLES: &[Obstacle] = &[
    row(9, ALWAYS, |_, _| {}),
    row(6, ALWAYS, store_elsewhere),
    row(3, ALWAYS, |p, place| nearby(p, place, Act::Write)),
    row(2, ALWAYS, |p, place| nearby(p, place, Act::Read)),
    row(3, ALWAYS, load_elsewhere),
    row(3, Features::CALLS, call),
    Choice { forks: 1, ..row(5, Features::CALLS, |p, _| exit(p)) },
    row(1, Features::VOLATILE, volatile_store),
    row(3, Features::ATOMICS, |p, _| ordering::synchronize(p, Ordering::Acquire)),
    row(3, Features::ATOMICS, |p, _| ordering::synchronize(p, Ordering::Release)),
    row(7, Features::ATOMICS, |p, _| ordering::hand_over(p)),
    row(1, Features::ATOMICS, |p, _| ordering::any_atomic(p)),
    row(1, Features::ADDRESS_SPACES.union(Features::CALLS), |p, _| emit_vertex(p)),
];

/// Often nothing.
pub fn between(p: &mut Program, place: &Place) {
    choose(p, OBSTACLES.iter())(p, place);
}

/// A place in another region. It is usually at the same offset, so that the two overlap if the regions are one.
fn elsewhere(p: &mut Program, place: &Place, need: Need) -> (Place, Type) {
    let (region, ty) = (p.region_besides(Some(&place.region), need), p.integer_type());
    let size = p.emit.size_of(&ty);
    (if p.dice.one_in(6) { p.place_in(&region, size) } else { region.at(0).moved(place.offset.into(), size) }, ty)
}

fn store_elsewhere(p: &mut Program, place: &Place) {
    let (other, ty) = elsewhere(p, place, Need::Write);
    p.write(&other, &ty);
}

/// In a program with `noalias` parameters, writes through another pointer where a load might stray.
pub fn write_where_unread(p: &mut Program, unread: &Place) {
    if p.maybe(Features::NOALIAS, 2) {
        let other = p.pointer_parameter(Need::Write, None);
        p.write(&other.at(unread.offset), &BYTE);
    }
}

fn load_elsewhere(p: &mut Program, place: &Place) {
    let (other, ty) = elsewhere(p, place, Need::Read);
    p.read(&other, &ty);
}

/// An access of the same bytes, of some of them, or of their neighbours.
fn nearby(p: &mut Program, place: &Place, act: Act) {
    if act == Act::Read || place.region.is_writable {
        let size = p.dice.pick(&[1, 1, 4]);
        let near = place.moved(p.dice.pick(&[0, 0, 1, 3, 4, -1]), size);
        act.on(p, &near, &Type::Int(8 * size));
    }
}

fn call(p: &mut Program, place: &Place) {
    let pointer = p.dice.one_in(3).then(|| place.region.pointer.clone());
    let result = p.unknown_call(pointer);
    if p.dice.one_in(2) {
        p.observe(result);
    }
}

/// A call that does nothing but, perhaps, leave.
fn exit(p: &mut Program) {
    p.call_with(MemoryEffects::NONE, true, None);
}

fn volatile_store(p: &mut Program, place: &Place) {
    let (other, ty) = elsewhere(p, place, Need::Write);
    let (value, pointer) = (p.value(&ty), p.pointer(&other));
    p.emit.store(value, pointer, Access { volatile: true, ..Access::plain(other.align()) });
}

fn emit_vertex(p: &mut Program) {
    if let Some(name) = p.target.emit_vertex.filter(|_| p.dialect == crate::Dialect::IrOnly) {
        p.target_call(name, &[ldst_ir::Flag::NoSync]);
    }
}
