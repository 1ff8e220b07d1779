//! The instructions of the F and D extensions, but for loads and stores.

use super::{FLOAT, INTEGER, read, write};
use crate::machine::{Flow, Machine};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::machine::Operand;
use ldst_ir::{BinaryOp, CastOp, FloatPredicate};

const COMPARISONS: &[(&str, FloatPredicate)] =
    &[("feq", FloatPredicate::Oeq), ("flt", FloatPredicate::Olt), ("fle", FloatPredicate::Ole)];

/// The letters of a format, with its bank and its width.
const FORMATS: &[(&str, u8, u32)] = &[
    ("s", FLOAT, 32),
    ("d", FLOAT, 64),
    ("w", INTEGER, 32),
    ("wu", INTEGER, 32),
    ("l", INTEGER, 64),
    ("lu", INTEGER, 64),
];

/// The banks of the result and of the operand, and the bits that are moved.
const MOVES: &[(&str, u8, u8, u32)] = &[
    ("fmv.x.w", INTEGER, FLOAT, 32),
    ("fmv.x.d", INTEGER, FLOAT, 64),
    ("fmv.w.x", FLOAT, INTEGER, 32),
    ("fmv.d.x", FLOAT, INTEGER, 64),
    ("fmv.s", FLOAT, FLOAT, 32),
    ("fmv.d", FLOAT, FLOAT, 64),
];

/// A single float, with the ones above it that mark it as such.
pub fn boxed(m: &mut Machine, value: Term) -> Term {
    let ones = m.signed(64, -1);
    m.insert(ones, 0, value)
}

fn get(m: &mut Machine, bank: u8, width: u32, operand: &Operand) -> Step<Term> {
    read(m, bank, operand).map(|value| m.extract(value, 0, width))
}

fn put(m: &mut Machine, bank: u8, operand: &Operand, value: Term) -> Step<Flow> {
    let value = if bank == FLOAT { boxed(m, value) } else { m.sext(value, 64) };
    write(m, bank, operand, value)
}

pub fn step(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Flow> {
    let (stem, format) = m.need(name.split_once('.'))?;
    let width = if format == "s" { 32 } else { 64 };
    match (stem, operands) {
        (_, [result, a]) if let Some(&(_, to, from, width)) = MOVES.iter().find(|known| known.0 == name) => {
            get(m, from, width, a).and_then(|value| put(m, to, result, value))
        }
        ("fcvt", [result, a, rounding @ ..]) => convert(m, format, result, a, rounding),
        _ if !matches!(format, "s" | "d") => m.unknown(),
        ("fneg" | "fabs", [result, a]) => {
            let a = get(m, FLOAT, width, a)?;
            let value = m.change_signs(a, width, stem == "fneg");
            put(m, FLOAT, result, value)
        }
        (_, [result, a, b]) => {
            let (a, b) = (get(m, FLOAT, width, a)?, get(m, FLOAT, width, b)?);
            if let Some(&(_, predicate)) = COMPARISONS.iter().find(|known| known.0 == stem) {
                let holds = m.float_comparison(predicate, a, b);
                return write(m, INTEGER, result, holds);
            }
            let value = match stem.parse() {
                _ if stem == "fsgnj" => m.path.intrinsic_bits("copysign", &[a, b])?,
                Ok(op @ (BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv)) => {
                    m.float_arithmetic(op, a, b)
                }
                _ => return m.unknown(),
            };
            put(m, FLOAT, result, value)
        }
        _ => m.unknown(),
    }
}

fn convert(m: &mut Machine, formats: &str, result: &Operand, operand: &Operand, rounding: &[Operand]) -> Step<Flow> {
    let format = |letters| FORMATS.iter().find(|known| known.0 == letters);
    let found = formats.split_once('.').and_then(|(to, from)| format(to).zip(format(from)));
    let (&(_, to, width), &(_, from, old_width)) = m.need(found)?;
    let truncates = matches!(rounding, [Operand::Name(mode)] if mode == "rtz");
    let op = match (to, from, formats.contains('u')) {
        (INTEGER, FLOAT, false) if truncates => CastOp::FpToSi,
        (INTEGER, FLOAT, true) if truncates => CastOp::FpToUi,
        _ if !rounding.is_empty() => return m.unknown(),
        (FLOAT, INTEGER, false) => CastOp::SiToFp,
        (FLOAT, INTEGER, true) => CastOp::UiToFp,
        (FLOAT, FLOAT, _) if width > old_width => CastOp::FpExt,
        (FLOAT, FLOAT, _) if width < old_width => CastOp::FpTrunc,
        _ => return m.unknown(),
    };
    let value = get(m, from, old_width, operand)?;
    let value = m.convert(op, value, width);
    put(m, to, result, value)
}
