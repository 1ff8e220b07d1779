//! The System V convention, as LLVM applies it to IR types.
//!
//! A short vector lies at the bottom of its register, unless its lanes have an odd width, as `i1` has: those are
//! spread over all of it. A vector that fits no register goes lane by lane. Where versions of LLVM differ, the
//! signature is unsupported.

use super::{RAX, RSP};
use crate::Kind;
use crate::machine::{Abi, Machine, Member, Passing, Signature, Slots};
use crate::path::Step;
use ldst_ir::{FloatKind, Type};

pub static ABI: Abi = Abi { stack_pointer: RSP, link: None, red_zone: 128, returned_address: Some(RAX), assign };

const FLOATS: &[FloatKind] = &[FloatKind::Float, FloatKind::Double, FloatKind::Fp128];
const ARGUMENTS: [&[u32]; 2] = [&[7, 6, 2, 1, 8, 9], &[0, 1, 2, 3, 4, 5, 6, 7]];
const RESULTS: [&[u32]; 2] = [&[0, 2, 1], &[0, 1, 2, 3]];

/// How far apart the lanes of a vector are, unless they go one by one.
fn stride(member: &Member) -> Option<u32> {
    let lanes = member.ty.lanes();
    match (lanes.is_power_of_two(), member.has_usual_lanes()) {
        _ if lanes == 1 => None,
        (true, true) => Some(member.bits),
        (true, false) => Some(128 / lanes).filter(|&stride| stride >= member.bits.max(8)),
        (false, is_usual) => (is_usual && lanes.next_power_of_two() * member.bits == 128).then_some(member.bits),
    }
}

/// Whether the processor may have registers of 256 bits. Only the first x86-64 is known not to.
fn may_have_avx(m: &Machine) -> bool {
    let processor = &m.code.processor;
    let is_first = matches!(processor.cpu.as_deref(), None | Some("x86-64" | "x86-64-v2" | "generic"));
    !is_first || processor.features.as_deref().is_some_and(|features| features.contains("+avx"))
}

/// `least` is the width to which an attribute extends a narrow integer.
fn place(m: &Machine, slots: &mut Slots, member: &Member, least: u32) -> Step {
    let (lanes, before) = (member.ty.lanes(), slots.stack_bytes);
    let is_odd_float = matches!(member.ty.scalar(), Type::Float(kind) if !FLOATS.contains(kind));
    let is_wide = member.ty.is_vector() && (lanes.next_power_of_two() * member.bits > 128 || lanes > 16);
    let is_odd_and_wide = lanes > 4 && member.bits > 8 && !member.has_usual_lanes();
    if is_odd_float || is_odd_and_wide || (is_wide && may_have_avx(m)) {
        return m.path.unsupported(format_args!("passing a value of type {}", member.ty));
    }
    match (member.block, stride(member)) {
        (Some(block), _) => slots.block(member, block),
        (_, Some(stride)) => slots.vector(member, 0..lanes, stride, 128),
        _ => (0..lanes).for_each(|lane| slots.scalar(member, lane, |bits| member.word_extension(bits, least))),
    }
    if member.bits > 64 && matches!(member.ty.scalar(), Type::Int(_)) && slots.stack_bytes > before {
        return m.path.unsupported(format_args!("passing a value of type {} in memory", member.ty));
    }
    Ok(())
}

fn assign(m: &mut Machine, signature: &Signature) -> Step<Passing> {
    if let Some(name) = signature.convention.filter(|&name| name != "fastcc") {
        return m.path.unsupported(format_args!("the convention {name}"));
    }
    let [mut taken, mut given] = [ARGUMENTS, RESULTS].map(|registers| Slots::new(registers, false));
    signature.arguments.iter().try_for_each(|member| place(m, &mut taken, member, 32))?;
    for member in &signature.results {
        place(m, &mut given, member, if matches!(member.bits, 1 | 8 | 16) { 8 } else { 32 })?;
        if matches!(member.ty.scalar(), Type::Float(_)) && stride(member).is_none() && given.free[1].len() < 2 {
            return m.path.unsupported("a result in the x87 registers");
        }
    }
    if signature.fixed.is_some() {
        let (count, used) = (m.low(RAX, 8), m.int(8, (ARGUMENTS[1].len() - taken.free[1].len()) as u64));
        let is_enough = m.ule(used, count);
        m.claim(is_enough, Kind::Abi, "The target does not tell a variadic callee of all its vector registers.");
    }
    Ok(Passing { arguments: taken.parts, results: given.parts, stack_bytes: taken.stack_bytes })
}
