//! The instructions that copy a register, a lane or a constant.

use super::constants;
use super::operands::Arg::{self, Element, Float, General, Number, Other, Stack, Vector};
use super::operands::View;
use crate::machine::{Flow, Machine};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::machine::Operand;

/// The general register that goes with a lane.
fn holds_lane(general: View, lane: u32) -> bool {
    general.bits == lane.max(32)
}

/// The operand, if the instruction only copies it.
fn copied(name: &str, result: Arg, operand: Arg) -> Option<View> {
    let (is_fine, view) = match (name, result, operand) {
        ("mov", General(to), General(from)) => (to.is_like(from), from),
        ("mov", General(to) | Stack(to), General(from) | Stack(from)) => {
            (to.is_like(from) && !to.is_zero() && !from.is_zero(), from)
        }
        ("mov", Vector(to), Vector(from)) => (to.is_like(from), from),
        ("mov" | "ins", Element(to), Element(from)) | ("mov" | "dup", Float(to), Element(from)) => {
            (to.is_like(from), from)
        }
        ("mov" | "ins", Element(to), General(from)) => (holds_lane(from, to.bits), from),
        ("mov", General(to), Element(from)) => (to.is_like(from), from),
        ("umov", General(to), Element(from)) => (holds_lane(to, from.bits), from),
        ("fmov", Float(to), Float(from)) => (to.is_like(from) && (16..=64).contains(&to.bits), from),
        ("fmov", Float(float), General(general)) | ("fmov", General(general), Float(float)) => {
            (float.is_like(general) || float.bits == 16, if matches!(result, Float(_)) { general } else { float })
        }
        ("fmov", Element(lane), General(general)) | ("fmov", General(general), Element(lane)) => {
            let is_high = lane.bits == 64 && lane.element(1) == Some(lane);
            (is_high && general.bits == 64, if matches!(result, Element(_)) { general } else { lane })
        }
        _ => return None,
    };
    is_fine.then_some(view)
}

/// `None` if the instruction is of another sort.
pub fn step(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Option<Flow>> {
    let &[first @ (General(to) | Stack(to) | Float(to) | Vector(to) | Element(to)), ref rest @ ..] = args else {
        return Ok(None);
    };
    let value = match (name, first, rest) {
        (_, _, &[operand]) if let Some(from) = copied(name, first, operand) => from.read(m),
        ("smov", General(_), [Element(from)]) if from.bits < to.bits => {
            let lane = from.read(m);
            m.sext(lane, to.bits)
        }
        ("dup", Vector(_), [General(from)]) if holds_lane(*from, to.lane) && to.lane < to.bits => repeat(m, to, *from),
        ("dup", Vector(_), [Element(from)]) if from.bits == to.lane && to.lane < to.bits => repeat(m, to, *from),
        ("mov", General(_), [Number(number)]) if !to.is_zero() => {
            m.need(constants::moved(*number, to.bits)).map(|bits| m.int(to.bits, bits))?
        }
        ("movz" | "movn" | "movk", General(_), _) => {
            let (bits, low) = m.need(constants::half(rest, to.bits))?;
            let (old, half) = (if name == "movk" { to.read(m) } else { m.int(to.bits, 0) }, m.int(16, bits));
            let value = m.insert(old, low, half);
            if name == "movn" { m.not(value) } else { value }
        }
        ("fmov", Float(_) | Vector(_), [Other(Operand::Float(value))]) if is_float_shape(first) => {
            let lane = m.need(constants::float(*value, to.lane)).map(|bits| m.int(to.lane, bits))?;
            m.splat(lane, to.bits)
        }
        ("movi", Float(_), _) if to.bits == 64 => lanes_of_constant(m, name, to, rest)?,
        ("movi" | "mvni" | "orr" | "bic", Vector(_), [Number(_), ..]) if to.lane < to.bits => {
            lanes_of_constant(m, name, to, rest)?
        }
        _ => return Ok(None),
    };
    Ok(Some(to.write(m, value)))
}

fn is_float_shape(arg: Arg) -> bool {
    !matches!(arg, Vector(view) if view.lane == view.bits)
}

fn repeat(m: &mut Machine, to: View, from: View) -> Term {
    let value = from.read(m);
    let lane = m.resize(value, to.lane);
    m.splat(lane, to.bits)
}

fn lanes_of_constant(m: &mut Machine, name: &str, to: View, constant: &[Arg]) -> Step<Term> {
    let shifts_ones = matches!(constant, [_, Arg::Word("msl"), _]);
    let is_encodable = name == "movi" || (matches!(to.lane, 16 | 32) && (name == "mvni" || !shifts_ones));
    let bits = m.need(constants::lane(constant, to.lane).filter(|_| is_encodable))?;
    let lane = m.int(to.lane, if matches!(name, "mvni" | "bic") { !bits } else { bits });
    if name.starts_with('m') {
        return Ok(m.splat(lane, to.bits));
    }
    let old = to.read(m);
    Ok(m.map_lanes(old, to.lane, |m, old| if name == "orr" { m.or(old, lane) } else { m.and(old, lane) }))
}
