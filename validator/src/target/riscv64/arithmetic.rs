//! The instructions that compute a register from others, and the conditions of branches.

use super::read;
use crate::machine::Machine;
use crate::path::Step;
use crate::term::{Binary, Term};
use ldst_ir::machine::Operand;
use ldst_ir::{BinaryOp, IntPredicate};

/// Each has a form with an `i` for an immediate, or a `w` for 32 bits, or both.
const OPERATIONS: &[(&str, Binary)] = &[
    ("add", Binary::Add),
    ("and", Binary::And),
    ("or", Binary::Or),
    ("xor", Binary::Xor),
    ("sll", Binary::Shl),
    ("srl", Binary::LShr),
    ("sra", Binary::AShr),
    ("mul", Binary::Mul),
    ("div", Binary::SDiv),
    ("divu", Binary::UDiv),
    ("rem", Binary::SRem),
    ("remu", Binary::URem),
    ("min", Binary::SMin),
    ("minu", Binary::UMin),
    ("max", Binary::SMax),
    ("maxu", Binary::UMax),
];

/// After `b` for a branch, or `s` for a value; with a `z`, the second operand is zero.
const COMPARISONS: &[(&str, IntPredicate)] = &[
    ("eq", IntPredicate::Eq),
    ("ne", IntPredicate::Ne),
    ("lt", IntPredicate::Slt),
    ("ge", IntPredicate::Sge),
    ("gt", IntPredicate::Sgt),
    ("le", IntPredicate::Sle),
    ("ltu", IntPredicate::Ult),
    ("geu", IntPredicate::Uge),
    ("gtu", IntPredicate::Ugt),
    ("leu", IntPredicate::Ule),
    ("lti", IntPredicate::Slt),
    ("ltiu", IntPredicate::Ult),
];

/// Moves that extend: the bits that they keep, and whether with a sign.
const EXTENSIONS: &[(&str, u32, bool)] = &[
    ("mv", 64, false),
    ("sext.w", 32, true),
    ("sext.h", 16, true),
    ("sext.b", 8, true),
    ("zext.w", 32, false),
    ("zext.h", 16, false),
    ("zext.b", 8, false),
    ("fmv.x.w", 32, true),
    ("fmv.x.d", 64, false),
    ("fmv.d.x", 64, false),
    ("fmv.d", 64, false),
];

fn comparison(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Option<Term>> {
    let Some(&(_, predicate)) = COMPARISONS.iter().find(|known| known.0 == name.trim_end_matches('z')) else {
        return Ok(None);
    };
    let (a, b) = match (operands, name.ends_with('z')) {
        ([a], true) => (read(m, a)?, m.int(64, 0)),
        ([a, b], false) => (read(m, a)?, read(m, b)?),
        _ => return m.unknown(),
    };
    Ok(Some(m.path.compare(predicate, a, b)))
}

pub fn branch(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Option<Term>> {
    name.strip_prefix('b').map_or(Ok(None), |name| comparison(m, name, operands))
}

/// A single float, with the ones above it that mark it as such.
pub fn boxed(m: &mut Machine, value: Term) -> Term {
    let ones = m.signed(64, -1);
    m.insert(ones, 0, value)
}

pub fn compute(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Term> {
    if let Some(condition) = name.strip_prefix('s').map_or(Ok(None), |name| comparison(m, name, operands))? {
        return Ok(condition);
    }
    match (name, operands) {
        ("li", [Operand::Number(number)]) => Ok(m.number(64, *number)),
        ("lui", [Operand::Number(number @ 0..0x10_0000)]) => Ok(m.number(64, (*number as i32).wrapping_shl(12).into())),
        ("lui" | "auipc", [part @ Operand::Suffixed(..)]) => read(m, part),
        ("la" | "lla", [address]) => m.expression(address),
        (_, [a]) => read(m, a).and_then(|a| unary(m, name, a)),
        (_, [a, b]) => {
            let (a, b) = (read(m, a)?, read(m, b)?);
            binary(m, name, a, b)
        }
        _ => m.unknown(),
    }
}

fn unary(m: &mut Machine, name: &str, value: Term) -> Step<Term> {
    let zero = m.int(64, 0);
    match name {
        _ if let Some(&(_, bits, signed)) = EXTENSIONS.iter().find(|known| known.0 == name) => {
            let low = m.extract(value, 0, bits);
            Ok(m.extend(low, 64, signed))
        }
        "fmv.w.x" | "fmv.s" => {
            let low = m.extract(value, 0, 32);
            Ok(boxed(m, low))
        }
        "not" => Ok(m.not(value)),
        "neg" => binary(m, "sub", zero, value),
        "negw" => binary(m, "subw", zero, value),
        _ => m.unknown(),
    }
}

fn binary(m: &mut Machine, name: &str, a: Term, b: Term) -> Step<Term> {
    if let Some((op, format @ ("s" | "d"))) = name.split_once('.') {
        let [a, b] = [a, b].map(|value| m.extract(value, 0, if format == "s" { 32 } else { 64 }));
        let op = m.need(op.parse::<BinaryOp>().ok().filter(|_| name.starts_with('f')))?;
        let result = m.float_arithmetic(op, a, b);
        return Ok(boxed(m, result));
    }
    let (stem, width) = name.strip_suffix('w').map_or((name, 64), |stem| (stem, 32));
    let [a, b] = [a, b].map(|value| m.extract(value, 0, width));
    let result = match (stem, OPERATIONS.iter().find(|known| known.0 == stem.trim_end_matches('i'))) {
        ("sub", _) => m.sub(a, b),
        ("mulh" | "mulhu", _) => {
            let product = m.wide_product(a, b, stem == "mulh");
            m.extract(product, width, width)
        }
        (_, Some(&(_, op @ (Binary::Shl | Binary::LShr | Binary::AShr)))) => m.shift_by(op, a, b, width),
        // Dividing a negative number by zero gives all ones here, and 1 in the term graph.
        (_, Some((_, Binary::SDiv))) => {
            let (is_zero, ones, quotient) = (m.is_null(b), m.like(a, -1), m.binary(Binary::SDiv, a, b));
            let is_zero = m.under_facts(is_zero);
            m.ite(is_zero, ones, quotient)
        }
        (_, Some(&(_, op))) => m.operate(op, a, b),
        _ => return m.unknown(),
    };
    Ok(m.sext(result, 64))
}
