//! Shifts and rotations, and the instructions that test, count or reorder bits.

use super::RCX;
use super::operands::Arg::{self, General, Immediate, Memory};
use super::operands::View;
use crate::machine::{Condition, Flags, Flow, Machine};
use crate::path::Step;
use crate::term::{Binary, Term};
use ldst_ir::RmwOp;

const SHIFTS: &[(&str, Binary)] =
    &[("shl", Binary::Shl), ("sal", Binary::Shl), ("shr", Binary::LShr), ("sar", Binary::AShr)];

const COUNTS: &[(&str, &str)] = &[("tzcnt", "cttz"), ("lzcnt", "ctlz"), ("popcnt", "ctpop")];

/// What each does with the bit that it tests. `And` inverts the mask.
pub const BIT_CHANGES: &[(&str, RmwOp, Binary)] =
    &[("bts", RmwOp::Or, Binary::Or), ("btr", RmwOp::And, Binary::And), ("btc", RmwOp::Xor, Binary::Xor)];

fn shift_of(stem: &str) -> Option<Binary> {
    SHIFTS.iter().find(|known| known.0 == stem).map(|known| known.1)
}

pub fn is_shift(stem: &str) -> bool {
    shift_of(stem).is_some() || matches!(stem, "rol" | "ror")
}

/// The count of a shift: an immediate, `%cl`, or 1 if there is none.
fn count(m: &mut Machine, args: &[Arg], width: u32) -> Step<Term> {
    let count = match args {
        [] => m.int(8, 1),
        [General(view)] if *view == View::new(RCX, 8) => view.read(m),
        [count] => m.need(count.as_byte()).map(|count| m.int(8, count.into()))?,
        _ => return m.unknown(),
    };
    Ok(m.resize(count, width))
}

pub fn step(m: &mut Machine, stem: &str, width: u32, args: &[Arg]) -> Step<Flow> {
    let Some((to, rest)) = args.split_last() else { return m.unknown() };
    let is_register = matches!(to, General(_));
    let value = match (stem, rest) {
        _ if is_shift(stem) => {
            let (count, value) = (count(m, rest, width)?, to.read_place(m, width)?);
            shift(m, stem, value, count)?
        }
        ("shld" | "shrd", [by @ .., from @ General(_)]) if width >= 32 && !by.is_empty() => {
            let (count, from, value) = (count(m, by, width)?, from.read(m, width)?, to.read_place(m, width)?);
            m.flags = Flags::UNDEFINED;
            let (funnel, high, low) = if stem == "shld" { ("fshl", value, from) } else { ("fshr", from, value) };
            m.path.intrinsic_bits(funnel, &[high, low, count])?
        }
        ("bt" | "bts" | "btr" | "btc", [index]) => {
            let (index, value) = (bit_index(m, *index, *to, width)?, to.read_place(m, width)?);
            test_bit(m, value, index);
            let Some(&(.., op)) = BIT_CHANGES.iter().find(|known| known.0 == stem) else { return Ok(Flow::Next) };
            let mask = bit_mask(m, op, index);
            m.binary(op, value, mask)
        }
        _ if !is_register || width == 8 => return m.unknown(),
        ("bsf" | "bsr", [from]) => return scan(m, stem, width, *from, *to),
        (_, [from]) if let Some(&(_, intrinsic)) = COUNTS.iter().find(|known| known.0 == stem) => {
            let value = from.read_place(m, width)?;
            let (count, is_zero) = (m.path.intrinsic_bits(intrinsic, &[value])?, m.is_null(value));
            let below = if stem == "popcnt" { Term::FALSE } else { is_zero };
            m.flags = Flags::only([(Condition::Equal, m.is_null(count)), (Condition::Below, below)]);
            count
        }
        _ if width == 16 => return m.unknown(),
        _ => without_old_value(m, stem, width, rest, *to)?,
    };
    to.write(m, value)
}

/// `bswap`, and BMI's instructions of three operands.
fn without_old_value(m: &mut Machine, stem: &str, width: u32, operands: &[Arg], to: Arg) -> Step<Term> {
    match (stem, operands) {
        ("bswap", []) => to.read(m, width).map(|value| m.reverse(value, 8)),
        ("rorx", [by @ Immediate(_), from]) => {
            let (count, value) = (count(m, &[*by], width)?, from.read_place(m, width)?);
            m.path.intrinsic_bits("fshr", &[value, value, count])
        }
        ("andn", [b, a @ General(_)]) => {
            let (a, b) = (a.read(m, width)?, b.read_place(m, width)?);
            let inverted = m.not(a);
            let value = m.and(inverted, b);
            m.flags = Flags::Result { value, below: Some(Term::FALSE), overflow: Some(Term::FALSE) };
            Ok(value)
        }
        (_, [by @ General(_), from]) if let Some(op) = stem.strip_suffix('x').and_then(shift_of) => {
            let (count, value) = (by.read(m, width)?, from.read_place(m, width)?);
            Ok(m.shift_by(op, value, count, width))
        }
        _ => m.unknown(),
    }
}

/// The flags are modelled only after a shift by a constant.
fn shift(m: &mut Machine, stem: &str, value: Term, count: Term) -> Step<Term> {
    let width = m.width(value);
    m.flags = Flags::UNDEFINED;
    let Some(op) = shift_of(stem) else {
        return m.path.intrinsic_bits(if stem == "rol" { "fshl" } else { "fshr" }, &[value, value, count]);
    };
    let result = m.shift_by(op, value, count, width.max(32));
    if let Some(count) = m.as_u64(count).filter(|count| (1..width.into()).contains(count)) {
        let last_out = m.extract(value, if op == Binary::Shl { width - count as u32 } else { count as u32 - 1 }, 1);
        m.flags = Flags::Result { value: result, below: Some(last_out), overflow: None };
    }
    Ok(result)
}

/// The number of a bit. In memory a register could name one outside the operand, so it must be known not to.
pub fn bit_index(m: &mut Machine, index: Arg, place: Arg, width: u32) -> Step<Term> {
    let whole = match index {
        _ if width == 8 => return m.unknown(),
        General(_) => index.read(m, width)?,
        _ => m.need(index.as_byte()).map(|index| m.int(width, (index % width).into()))?,
    };
    let limit = m.int(width, width.into());
    let is_inside = m.ult(whole, limit);
    if matches!(place, Memory(_)) && !m.path.holds(is_inside) {
        return m.unknown();
    }
    Ok(m.binary(Binary::URem, whole, limit))
}

/// The operand with which `op` changes one bit.
pub fn bit_mask(m: &mut Machine, op: Binary, index: Term) -> Term {
    let one = m.like(index, 1);
    let mask = m.binary(Binary::Shl, one, index);
    if op == Binary::And { m.not(mask) } else { mask }
}

pub fn test_bit(m: &mut Machine, value: Term, index: Term) {
    let shifted = m.binary(Binary::LShr, value, index);
    m.flags = Flags::only([(Condition::Below, m.extract(shifted, 0, 1))]);
}

/// `bsf` or `bsr`, which leave all of the result as it was if the operand is zero.
fn scan(m: &mut Machine, stem: &str, width: u32, from: Arg, to: Arg) -> Step<Flow> {
    let General(view) = to else { return m.unknown() };
    let (value, before) = (from.read_place(m, width)?, m.get(view.register));
    let zeros = m.path.intrinsic_bits(if stem == "bsf" { "cttz" } else { "ctlz" }, &[value])?;
    let last = m.like(value, if stem == "bsf" { 0 } else { i64::from(width) - 1 });
    let (index, is_zero) = (m.binary(Binary::Xor, zeros, last), m.is_null(value));
    m.flags = Flags::only([(Condition::Equal, is_zero)]);
    to.write(m, index)?;
    let after = m.get(view.register);
    let value = m.ite(is_zero, before, after);
    Ok(View::new(view.register, 64).write(m, value))
}

/// `rep bsf`, which is `tzcnt` on the processors that have that, and `bsf` on the others.
pub fn scan_or_count(m: &mut Machine, width: u32, from: Arg, to: Arg) -> Step<Flow> {
    m.need((width >= 32).then_some(()))?;
    let (value, old) = (from.read_place(m, width)?, to.read(m, width)?);
    let (count, is_zero, is_old) = (m.path.intrinsic_bits("cttz", &[value])?, m.is_null(value), m.junk(1));
    let keeps = if old == m.like(old, width.into()) { Term::FALSE } else { m.and(is_zero, is_old) };
    let value = m.ite(keeps, old, count);
    m.flags = Flags::UNDEFINED;
    to.write(m, value)
}
