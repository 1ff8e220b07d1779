//! Atomic accesses, fences and barriers: alone, next to each other, and as obstacles.

use super::obstacles::between;
use super::pairs::single;
use super::{Statement, row};
use crate::Features;
use crate::memory::{LOAD_ORDERINGS, STORE_ORDERINGS};
use crate::program::Program;
use crate::regions::{Need, Place};
use ldst_ir::{Access, Atomic, Flag, Op, Ordering, RmwOp, StructType, Type};

pub const CHOICES: &[Statement] = &[
    row(4, Features::ATOMICS, any_atomic),
    row(18, Features::ATOMICS, twin_accesses),
    row(7, Features::ATOMICS, twin_fences),
];

const FLAG: Type = Type::Int(32);
const FENCES: &[Ordering] = &[Ordering::Acquire, Ordering::Release, Ordering::AcqRel, Ordering::SeqCst];
const UPDATES: &[Ordering] =
    &[Ordering::Monotonic, Ordering::Acquire, Ordering::Release, Ordering::AcqRel, Ordering::SeqCst];

fn flag(p: &mut Program) -> Place {
    p.region(Need::Share).at(4 * p.dice.below(8))
}

fn access(p: &mut Program, orderings: &[Ordering]) -> Access {
    Access { align: 4, volatile: p.maybe(Features::VOLATILE, 10), atomic: Some(p.atomic(orderings)) }
}

fn load(p: &mut Program, place: &Place, orderings: &[Ordering]) {
    let (pointer, access) = (p.pointer(place), access(p, orderings));
    let value = p.emit.load(FLAG, pointer, access);
    p.observe(value);
}

fn store(p: &mut Program, place: &Place, orderings: &[Ordering]) {
    let (value, pointer, access) = (p.constant(&FLAG), p.pointer(place), access(p, orderings));
    p.emit.store(value, pointer, access);
}

fn update(p: &mut Program, place: &Place, orderings: &[Ordering]) {
    let (value, pointer, access) = (p.input(&FLAG), p.pointer(place), access(p, orderings));
    if !p.dice.one_in(3) {
        let op = p.dice.pick(&[RmwOp::Add, RmwOp::Xchg, RmwOp::Or, RmwOp::And, RmwOp::Sub, RmwOp::Umax, RmwOp::Min]);
        let old = p.emit.push(FLAG, Op::AtomicRmw { op, pointer, value, access });
        return p.observe(old);
    }
    let ty = Type::Struct(StructType { name: None, fields: vec![FLAG, Type::BOOL], packed: false }.into());
    let (expected, failure) = (p.constant(&FLAG), p.dice.pick(&[Ordering::Monotonic, Ordering::Acquire]));
    let result =
        p.emit.push(ty, Op::CmpXchg { pointer, expected, new: value, access, failure, weak: p.dice.one_in(4) });
    let old = p.emit.push(FLAG, Op::ExtractValue { aggregate: result, path: vec![0] });
    p.observe(old);
}

fn fence(p: &mut Program, orderings: &[Ordering]) {
    let atomic = p.atomic(orderings);
    p.emit.push(Type::Void, Op::Fence(atomic));
}

pub fn any_atomic(p: &mut Program) {
    let place = flag(p);
    match p.dice.below(5) {
        0 => load(p, &place, LOAD_ORDERINGS),
        1 => store(p, &place, STORE_ORDERINGS),
        2 => fence(p, FENCES),
        _ => update(p, &place, UPDATES),
    }
}

/// An acquire or a release. A fence is likeliest, since it cannot overlap the accesses around it.
pub fn synchronize(p: &mut Program, ordering: Ordering) {
    if !p.dice.one_in(3) {
        return fence(p, &[ordering]);
    }
    let place = flag(p);
    match ordering {
        _ if p.dice.one_in(4) => update(p, &place, &[ordering]),
        Ordering::Acquire => load(p, &place, &[ordering]),
        _ => store(p, &place, &[ordering]),
    }
}

/// A release and then an acquire, with the target's barrier between them now and then.
pub fn hand_over(p: &mut Program) {
    if p.dice.one_in(3) {
        return fence(p, &[Ordering::AcqRel, Ordering::SeqCst]);
    }
    synchronize(p, Ordering::Release);
    if let Some(barrier) = p.target.barriers.first().filter(|_| p.dice.one_in(2)) {
        p.target_call(barrier, &[Flag::Convergent]);
    }
    synchronize(p, Ordering::Acquire);
}

fn twin_accesses(p: &mut Program) {
    let place = flag(p);
    let (first_stores, second_stores) = p.dice.pick(&[(false, false), (true, false), (true, true), (true, true)]);
    for (position, stores) in [first_stores, second_stores].into_iter().enumerate() {
        if position == 1 && p.dice.one_in(2) {
            between(p, &place);
        }
        if stores { store(p, &place, STORE_ORDERINGS) } else { load(p, &place, LOAD_ORDERINGS) }
    }
}

/// Two fences that differ in one way at most, now and then with a relaxed access between them, and often with a
/// plain access on one side for them to order.
fn twin_fences(p: &mut Program) {
    let first = p.atomic(FENCES);
    let second = match p.dice.below(3) {
        0 => first.clone(),
        1 => Atomic { ordering: p.dice.pick(FENCES), ..first.clone() },
        _ => Atomic { scope: Some(p.dice.pick(p.target.sync_scopes).into()), ..first.clone() },
    };
    let (first, second) = if p.dice.one_in(2) { (second, first) } else { (first, second) };
    let side = p.dice.below(3);
    if side == 1 {
        single(p);
    }
    p.emit.push(Type::Void, Op::Fence(first));
    if p.dice.one_in(4) {
        let place = flag(p);
        update(p, &place, &[Ordering::Monotonic]);
    }
    p.emit.push(Type::Void, Op::Fence(second));
    if side == 2 {
        single(p);
    }
}
