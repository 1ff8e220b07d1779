//! AAPCS64, as LLVM applies it to IR types.
//!
//! A short vector of integers has its lanes widened until it fills 64 bits, and a vector that fits no register goes
//! lane by lane. On a big-endian target a vector is passed as `ldr` would load it.

use super::{GENERAL, LR, SP};
use crate::machine::{Abi, Extension, Home, Machine, Member, Passing, Register, Signature, Slots};
use crate::path::Step;
use ldst_ir::Type;

pub static ABI: Abi = Abi { stack_pointer: SP, link: Some(LR), red_zone: 0, returned_address: None, assign };

const REGISTERS: &[u32] = &[0, 1, 2, 3, 4, 5, 6, 7];
const RESULT_ADDRESS: Register = Register::new(GENERAL, 8);

/// How far apart the lanes of a vector are, unless they go one by one.
fn stride(member: &Member) -> Option<u32> {
    let (lanes, is_float) = (member.ty.lanes(), matches!(member.ty.scalar(), Type::Float(_)));
    if lanes == 1 {
        return (member.has_usual_lanes() && (!is_float || member.bits > 16)).then_some(member.bits);
    }
    if !lanes.is_power_of_two() {
        let fills = matches!(lanes.next_power_of_two() * member.bits, 64 | 128);
        return (member.has_usual_lanes() && fills).then_some(member.bits);
    }
    let stride = if is_float { member.bits } else { member.bits.next_power_of_two().max(8).max(64 / lanes) };
    (stride <= 64 && (member.has_usual_lanes() || stride * lanes <= 128)).then_some(stride)
}

fn place(slots: &mut Slots, member: &Member, is_argument: bool) {
    let lanes = member.ty.lanes();
    match member.block {
        Some(block) => slots.block(member, block),
        None if member.is_result_address => slots.parts.push(member.part(0, Home::Register(RESULT_ADDRESS))),
        None if !member.ty.is_vector() => scalar(slots, member, is_argument),
        None if let Some(stride) = stride(member) => {
            slots.vector(member, 0..lanes, stride, (stride * lanes.next_power_of_two()).clamp(64, 128));
        }
        None if member.bits == 64 => (0..lanes).for_each(|lane| slots.vector(member, lane..lane + 1, 64, 64)),
        None => (0..lanes).for_each(|lane| slots.scalar(member, lane, |_| None)),
    }
}

fn scalar(slots: &mut Slots, member: &Member, is_argument: bool) {
    if is_argument && member.bits > 64 && matches!(member.ty, Type::Int(_)) {
        slots.free[0] = &slots.free[0][slots.free[0].len() % 2..];
        if slots.free[0].is_empty() {
            slots.stack_bytes = (slots.stack_bytes + 15) / 16 * 16;
        }
    }
    // On the stack a value takes only its own bytes. An `i1` is always a whole byte.
    let least = if slots.free[0].is_empty() { 8 } else { 32 };
    let of_flag = (member.bits == 1).then_some(Extension::Zero(8));
    slots.scalar(member, 0, |bits| member.word_extension(bits, least).or(of_flag));
}

fn assign(m: &mut Machine, signature: &Signature) -> Step<Passing> {
    if let Some(name) = signature.convention.filter(|&name| name != "fastcc") {
        return m.path.unsupported(format_args!("the convention {name}"));
    }
    let [mut taken, mut given] = [(); 2].map(|()| Slots::new([REGISTERS; 2], m.big_endian));
    for value in signature.arguments.chunk_by(|a, b| a.value == b.value) {
        let before = taken.stack_bytes;
        value.iter().for_each(|member| place(&mut taken, member, true));
        if value.len() > 1 && taken.stack_bytes > before {
            return m.path.unsupported("an aggregate that is passed on the stack");
        }
    }
    signature.results.iter().for_each(|member| place(&mut given, member, false));
    Ok(Passing { arguments: taken.parts, results: given.parts, stack_bytes: taken.stack_bytes })
}
