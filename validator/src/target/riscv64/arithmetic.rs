//! The instructions that compute an integer register from others, and the conditions of branches.

use super::{immediate, integer, relocation};
use crate::machine::{Lane, Machine};
use crate::path::Step;
use crate::term::{Binary, Term};
use ldst_ir::IntPredicate;
use ldst_ir::machine::{Bracket, Operand};

#[derive(Clone, Copy)]
enum Operation {
    Arithmetic(Binary),
    Lane(Lane),
    Shift(Binary),
    Rotate(&'static str),
    /// The first operand is shifted left by this much, and added.
    Scaled(u32),
    /// The first operand, or zero if whether the second is zero is this.
    Clear(bool),
}

/// Each with the endings that it takes: `i` for an immediate, `w` for 32 bits, and `.uw` for a first operand that is
/// cut to 32 bits.
#[rustfmt::skip]
const OPERATIONS: &[(&str, &[&str], Operation)] = {
    use {Binary::*, Operation::{Arithmetic, Clear, Rotate, Scaled, Shift}, self::Operation::Lane as Each};
    const ALL: &[&str] = &["", "i", "w", "iw"];
    const WORD: &[&str] = &["", "w"];
    &[
        ("add", ALL, Arithmetic(Add)), ("sub", WORD, Each(Lane::Sub)),
        ("and", &["", "i"], Arithmetic(And)), ("or", &["", "i"], Arithmetic(Or)), ("xor", &["", "i"], Arithmetic(Xor)),
        ("andn", &[""], Each(Lane::Inverted(And))), ("orn", &[""], Each(Lane::Inverted(Or))),
        ("xnor", &[""], Each(Lane::Inverted(Xor))),
        ("sll", &["", "i", "w", "iw", "i.uw"], Shift(Shl)), ("srl", ALL, Shift(LShr)), ("sra", ALL, Shift(AShr)),
        ("rol", WORD, Rotate("fshl")), ("ror", ALL, Rotate("fshr")),
        ("mul", WORD, Arithmetic(Mul)),
        ("mulh", &[""], Each(Lane::High { signed: true })), ("mulhu", &[""], Each(Lane::High { signed: false })),
        ("div", WORD, Arithmetic(SDiv)), ("divu", WORD, Arithmetic(UDiv)),
        ("rem", WORD, Arithmetic(SRem)), ("remu", WORD, Arithmetic(URem)),
        ("min", &[""], Arithmetic(SMin)), ("minu", &[""], Arithmetic(UMin)),
        ("max", &[""], Arithmetic(SMax)), ("maxu", &[""], Arithmetic(UMax)),
        ("add", &[".uw"], Scaled(0)), ("sh1add", &["", ".uw"], Scaled(1)), ("sh2add", &["", ".uw"], Scaled(2)),
        ("sh3add", &["", ".uw"], Scaled(3)),
        ("czero.eqz", &[""], Clear(true)), ("czero.nez", &[""], Clear(false)),
    ]
};

/// After `b` for a branch, or `s` for a value. With a `z`, the second operand is zero.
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
];

/// The comparisons that give a value.
const SETS: &[&str] = &["slt", "sltu", "sgt", "sgtu", "slti", "sltiu", "seqz", "snez", "sltz", "sgtz"];

/// Moves that extend: the bits that they keep, and whether with a sign.
const EXTENSIONS: &[(&str, u32, bool)] = &[
    ("mv", 64, false),
    ("sext.w", 32, true),
    ("sext.h", 16, true),
    ("sext.b", 8, true),
    ("zext.w", 32, false),
    ("zext.h", 16, false),
    ("zext.b", 8, false),
];

/// With LLVM's intrinsic, and the bits that it is given.
const COUNTS: &[(&str, &str, u32)] = &[
    ("clz", "ctlz", 64),
    ("clzw", "ctlz", 32),
    ("ctz", "cttz", 64),
    ("ctzw", "cttz", 32),
    ("cpop", "ctpop", 64),
    ("cpopw", "ctpop", 32),
    ("rev8", "bswap", 64),
];

fn comparison(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Option<Term>> {
    let stem = match name {
        "lti" => "lt",
        "ltiu" => "ltu",
        _ => name.strip_suffix('z').filter(|stem| !stem.ends_with('u')).unwrap_or(name),
    };
    let Some(&(_, predicate)) = COMPARISONS.iter().find(|known| known.0 == stem) else { return Ok(None) };
    let (a, b) = match (operands, name.ends_with('z')) {
        ([a], true) => (integer(m, a)?, m.int(64, 0)),
        ([a, b], false) if name.contains('i') => (integer(m, a)?, immediate(m, b)?),
        ([a, b], false) => (integer(m, a)?, integer(m, b)?),
        _ => return m.unknown(),
    };
    Ok(Some(m.path.compare(predicate, a, b)))
}

pub fn branch(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Option<Term>> {
    name.strip_prefix('b').filter(|name| !name.contains('i')).map_or(Ok(None), |name| comparison(m, name, operands))
}

pub fn compute(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Term> {
    match (name, operands) {
        _ if SETS.contains(&name) => comparison(m, &name[1..], operands).and_then(|holds| m.need(holds)),
        ("li", [Operand::Number(number)]) => Ok(m.number(64, *number)),
        ("lui", [Operand::Number(number @ 0..0x10_0000)]) => Ok(m.number(64, (*number as i32).wrapping_shl(12).into())),
        ("lui" | "auipc", [part])
            if let Some((Operand::Name(function), [address])) = part.as_suffixed(Bracket::Round)
                && function.ends_with(if name == "lui" { "%hi" } else { "pcrel_hi" }) =>
        {
            relocation(m, function, address)
        }
        ("la" | "lla", [address]) => m.expression(address),
        (_, [a]) => integer(m, a).and_then(|a| unary(m, name, a)),
        (_, [a, b]) => binary(m, name, a, b),
        _ => m.unknown(),
    }
}

fn unary(m: &mut Machine, name: &str, value: Term) -> Step<Term> {
    match name {
        _ if let Some(&(_, bits, signed)) = EXTENSIONS.iter().find(|known| known.0 == name) => {
            let low = m.extract(value, 0, bits);
            Ok(m.extend(low, 64, signed))
        }
        _ if let Some(&(_, intrinsic, bits)) = COUNTS.iter().find(|known| known.0 == name) => {
            let low = m.extract(value, 0, bits);
            m.path.intrinsic_bits(intrinsic, &[low])
        }
        "not" => Ok(m.not(value)),
        "neg" | "negw" => {
            let low = m.extract(value, 0, if name == "neg" { 64 } else { 32 });
            let negated = m.neg(low);
            Ok(m.sext(negated, 64))
        }
        _ => m.unknown(),
    }
}

fn binary(m: &mut Machine, name: &str, a: &Operand, b: &Operand) -> Step<Term> {
    let found = OPERATIONS.iter().find_map(|&(stem, endings, operation)| {
        Some((name.strip_prefix(stem).filter(|ending| endings.contains(ending))?, operation))
    });
    let (ending, operation) = m.need(found)?;
    let width = if matches!(ending, "w" | "iw") { 32 } else { 64 };
    let b = match (ending.starts_with('i'), operation) {
        (false, _) => integer(m, b)?,
        (true, Operation::Arithmetic(_)) => immediate(m, b)?,
        (true, _) => m.need(b.as_number().filter(|by| (0..width.into()).contains(by))).map(|by| m.number(64, by))?,
    };
    let a = integer(m, a).map(|a| if ending.ends_with(".uw") { m.extract(a, 0, 32) } else { a })?;
    let [a, b] = [a, b].map(|value| m.resize(value, width));
    let result = match operation {
        // Dividing a negative number by zero gives all ones here, and 1 in the term graph.
        Operation::Arithmetic(Binary::SDiv) => m.divide(Binary::SDiv, a, b, -1),
        Operation::Arithmetic(op) => m.operate(op, a, b),
        Operation::Lane(op) => m.combine(op, a, b)?,
        Operation::Shift(op) => m.shift_by(op, a, b, width),
        Operation::Rotate(funnel) => m.path.intrinsic_bits(funnel, &[a, a, b])?,
        Operation::Scaled(by) => {
            let scaled = m.shift_lanes(Binary::Shl, a, width, by);
            m.add(scaled, b)
        }
        Operation::Clear(if_zero) => {
            let (is_zero, zero) = (m.is_null(b), m.like(a, 0));
            if if_zero { m.ite(is_zero, zero, a) } else { m.ite(is_zero, a, zero) }
        }
    };
    Ok(m.sext(result, 64))
}
