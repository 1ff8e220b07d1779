//! Candidates for the rewrites on machine instructions: far offsets, moving pointers, and the halves of registers.

use super::indices::{adopt, view};
use super::obstacles::between;
use super::pairs::Act;
use super::{Statement, row};
use crate::Features;
use crate::emitter::{BYTE, WORD};
use crate::program::Program;
use crate::regions::{Need, Region};
use ldst_ir::{AddrSpace, Attribute, BinaryOp, CastOp, Flag, Flags, MemoryEffects, Type};

pub const CHOICES: &[Statement] = &[
    row(14, Features::MACHINE, |p| distant_pair(p, None)),
    row(8, Features::MACHINE, moved_pointer),
    row(8, Features::MACHINE, extended_word),
    row(3, Features::MACHINE, replaced_low_byte),
    row(6, Features::MACHINE, late_operand),
    row(8, Features::MACHINE.union(Features::BLOCK_OPERATIONS), part_of_copy),
    row(2, Features::MACHINE.union(Features::VARIABLE_INDICES), element_of_thread),
];

/// The ends of the targets' offset fields.
const EDGES: &[u32] = &[0, 0, 0, 256, 1024, 2048, 4096, 16384, 65536];

/// A parameter of its own, with room for this many bytes.
fn large_region(p: &mut Program, space: Option<AddrSpace>, need: Need, size: u32) -> Region {
    let region = match space {
        Some(space) => p.pointer_parameter_in(space, need, None),
        None => p.pointer_parameter(need, None),
    };
    Region { size, identity: None, ..region }
}

/// Two accesses at the edge of an offset field, at a distance that a pair of them might or might not have.
pub fn distant_pair(p: &mut Program, space: Option<AddrSpace>) {
    let (act, size) = (p.dice.pick(&[Act::Read, Act::Write]), p.dice.pick(&[4, 4, 8]));
    let first = (p.dice.pick(EDGES) + size).saturating_sub(size * p.dice.below(3));
    let mut offsets = [first, first + size * p.dice.pick(&[1, 1, 2, 3, 64, 255, 257, 1025])];
    let (region, ty) = (large_region(p, space, act.need(), offsets[1] + 32), Type::Int(8 * size));
    p.dice.shuffle(&mut offsets);
    act.on(p, &region.at(offsets[0]), &ty);
    let other = region.at(p.dice.pick(&offsets));
    between(p, &other);
    act.on(p, &region.at(offsets[1]), &ty);
}

/// An access, and then a pointer a little further on.
fn moved_pointer(p: &mut Program) {
    let (act, step) = (p.dice.pick(&[Act::Read, Act::Write]), p.dice.pick(&[4, 8, 16, 248, 256, 264]));
    let (region, ty) = (large_region(p, None, act.need(), step + 32), p.integer_type());
    let place = region.at(p.dice.pick(&[0, 0, step, 24]));
    act.on(p, &place, &ty);
    let (flags, index) = (p.gep_flags(), p.emit.index(&region.pointer, step.into()));
    let next = p.emit.gep(flags, BYTE, region.pointer, vec![index]);
    p.export(next);
}

/// The low half of some arithmetic, extended by its sign. The whole of either may or may not be used.
fn extended_word(p: &mut Program) {
    let (ty, op) = (Type::Int(p.dice.pick(&[64, 64, 32])), p.dice.pick(&[BinaryOp::Add, BinaryOp::Sub, BinaryOp::Xor]));
    let (lhs, rhs) = (p.input(&ty), p.value(&ty));
    let result = p.emit.binary(op, lhs, rhs);
    let low = p.emit.resize(CastOp::Trunc, result.clone(), Type::Int(32));
    let mut extended = p.emit.cast(CastOp::SExt, low, WORD);
    if p.dice.one_in(3) {
        let other = p.input(&WORD);
        let sum = p.emit.binary(BinaryOp::Add, extended, other);
        extended = p.emit.cast(CastOp::Trunc, sum, Type::Int(32));
    }
    p.observe(extended);
    if p.dice.one_in(2) {
        p.observe(result);
    }
}

fn replaced_low_byte(p: &mut Program) {
    let (whole, byte) = (p.input(&Type::Int(32)), p.input(&BYTE));
    let (rest, byte) =
        (p.emit.with_constant(BinaryOp::And, whole, !0xff), p.emit.cast(CastOp::ZExt, byte, Type::Int(32)));
    let joined = p.emit.binary(BinaryOp::Or, rest, byte);
    p.observe(joined);
}

/// A load whose one use comes after an obstacle, and may be stored back.
fn late_operand(p: &mut Program) {
    let ty = p.integer_type();
    let place = p.place(p.emit.size_of(&ty), Need::Write);
    let mut value = p.load(&place, &ty);
    between(p, &place);
    if p.emit.size_of(&ty) < 4 && p.dice.one_in(2) {
        value = p.emit.cast(CastOp::ZExt, value, Type::Int(32));
    }
    let other = p.input(&p.emit.type_of(&value));
    let sum = p.emit.binary(BinaryOp::Add, value, other);
    if p.emit.type_of(&sum) == ty && p.dice.one_in(2) { p.store(&place, sum) } else { p.observe(sum) }
}

/// A load from what a move has written. Only a back end, which expands the move, still has those bytes at hand.
fn part_of_copy(p: &mut Program) {
    let size = p.dice.pick(&[8, 4]);
    let (to, from) = (p.place(size, Need::Write), p.place(size, Need::Read));
    let (target, source) = (p.pointer(&to), p.pointer(&from));
    p.emit.block_operation("memmove", target, source, ldst_ir::Value::int(64, size.into()), false);
    between(p, &to);
    let part = to.moved(p.dice.pick(&[0, 2, 2, 3]), 2);
    p.read(&part, &Type::Int(16));
}

/// In the defined run the thread is the first of its group.
fn element_of_thread(p: &mut Program) {
    let Some(name) = p.profile.thread_id.filter(|_| !p.is_shader) else { return };
    let (region, id) = (p.region(Need::Read), p.emit.call(name, Type::Int(32), Vec::new()));
    let flags = [Flag::NoUnwind, Flag::WillReturn, Flag::NoSync, Flag::NoFree].map(Attribute::Flag);
    p.emit.module.functions[name].attributes.0 =
        flags.into_iter().chain([Attribute::Memory(MemoryEffects::NONE)]).collect();
    let pointer = p.emit.gep(Flags::INBOUNDS, Type::Int(32), region.pointer.clone(), vec![id]);
    adopt(p, view(&region, pointer, 4));
}
