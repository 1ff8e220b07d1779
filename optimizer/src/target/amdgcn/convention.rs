//! The conventions of callable functions and of shaders.

use crate::machine::*;
use ldst_ir::{DataLayout, Function, Type};

const fn scalar(id: u32, bytes: u8) -> Reg {
    Reg::new(Bank::Uniform, id, bytes)
}

/// The three ids of the thread, in ten bits each.
pub const THREAD_IDS: Reg = Reg::new(Bank::General, 31, 4);
pub const FIRST_GROUP_ID: u32 = 12;

/// The dispatch packet, the queue, the implicit arguments, the dispatch's id, the group's ids, the kernel's id in the
/// table of local variables, and the thread's ids.
pub const HIDDEN: &[Reg] = &[
    scalar(4, 8),
    scalar(6, 8),
    scalar(8, 8),
    scalar(10, 8),
    scalar(12, 4),
    scalar(13, 4),
    scalar(14, 4),
    scalar(15, 4),
    THREAD_IDS,
];

const NUMBERS: [u32; 136] = {
    let (mut numbers, mut next) = ([0; 136], 0);
    while next < numbers.len() {
        (numbers[next], next) = (next as u32, next + 1);
    }
    numbers
};

/// Lanes of 16 bits travel in pairs, and smaller ones each in a register of their own.
fn in_words(lanes: Lanes, mut place: impl FnMut() -> Option<Place>) -> Option<Passing> {
    let lane_bits = if lanes.is_vector && lanes.bits == 16 { 16 } else { lanes.bits.next_multiple_of(32) };
    let places = (0..lanes.count * lane_bits / 32).map(|_| place()).collect::<Option<Vec<_>>>()?;
    Some(Passing::new(lane_bits, 32, places))
}

pub fn of_function(layout: &DataLayout, prototype: &Prototype) -> Lowered<Signature> {
    if prototype.params.iter().any(|(_, attributes)| has_keyword(attributes, "inreg")) {
        return Err("an `inreg` parameter outside a shader".into());
    }
    let pools = [Pool::new(&NUMBERS[..31], &[]), Pool::new(&NUMBERS[..32], &[])];
    prototype.assign(layout, pools, |pool, lanes| in_words(lanes, || Some(pool.register_or_stack(Bank::General, 4, 4))))
}

/// A pixel shader does not get those of its first 16 vector inputs that it neither uses nor asks for.
fn given_inputs(function: &Function) -> Vec<bool> {
    let mut is_used = vec![function.header.convention.as_deref() != Some("amdgpu_ps"); function.params.len()];
    for (_, inst) in function.body() {
        inst.op.for_each_operand(|operand| {
            if let ldst_ir::Value::Param(index) = operand {
                is_used[*index as usize] = true;
            }
        });
    }
    let asked: u32 = string_attribute(function, "InitialPSInputAddr").and_then(|text| text.parse().ok()).unwrap_or(0);
    let inputs = function.params.iter().zip(is_used).filter(|(param, _)| !has_keyword(&param.attributes, "inreg"));
    inputs.enumerate().map(|(index, (_, is_used))| is_used || index >= 16 || asked >> index & 1 == 1).collect()
}

/// `inreg` parameters and integer results are in scalar registers.
pub fn of_shader(layout: &DataLayout, function: &Function, prototype: &Prototype) -> Lowered<Signature> {
    let pass = |pool: &mut Pool, ty: &Type, bank| {
        let lanes = Lanes::of(layout, ty)?;
        in_words(lanes, || pool.register(bank, 4))
            .ok_or_else(|| "a shader with so many parameters or results".to_owned())
    };
    let [mut params, mut results] = [(); 2].map(|()| Pool::new(&NUMBERS, &NUMBERS[..44]));
    let given = given_inputs(function);
    let any_of = |range: std::ops::Range<usize>| given.iter().take(range.end).skip(range.start).any(|&each| each);
    if function.header.convention.as_deref() == Some("amdgpu_ps")
        && (!any_of(0..7) || (!any_of(0..4) && any_of(11..12)))
    {
        // The hardware always interpolates something, into the first two registers.
        params.general = &NUMBERS[2..];
    }
    let (mut signature, mut given) = (Signature::default(), given.iter());
    for (ty, attributes) in &prototype.params {
        signature.params.push(match has_keyword(attributes, "inreg") {
            true => pass(&mut params, ty, Bank::Uniform)?,
            false if given.next() == Some(&true) => pass(&mut params, ty, Bank::General)?,
            false => Passing::new(Lanes::of(layout, ty)?.bits, 0, []),
        });
    }
    for ty in &prototype.results {
        let bank = if matches!(ty.scalar(), Type::Float(_)) { Bank::General } else { Bank::Uniform };
        signature.results.push(pass(&mut results, ty, bank)?);
    }
    Ok(signature)
}
