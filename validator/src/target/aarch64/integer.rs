//! The instructions that compute a general register, or the flags, from general registers.

use super::operands::Arg::{self, General, Number, Other, Stack, Word};
use super::operands::{Args, SHIFTS, View, extended, extension, page_offset, shifted};
use super::{CONDITIONS, constants};
use crate::machine::{Condition, Flags, Flow, Lane, Machine};
use crate::path::Step;
use crate::term::{Binary, Op, Term};

/// Names that stand for another instruction, with the zero register as the operand of this index.
#[rustfmt::skip]
const ALIASES: &[(&str, &str, usize)] = &[
    ("cmp", "subs", 0), ("cmn", "adds", 0), ("tst", "ands", 0), ("bfc", "bfi", 1),
    ("neg", "sub", 1), ("negs", "subs", 1), ("ngc", "sbc", 1), ("ngcs", "sbcs", 1), ("mvn", "orn", 1),
    ("mul", "madd", 3), ("mneg", "msub", 3), ("smull", "smaddl", 3), ("umull", "umaddl", 3),
    ("smnegl", "smsubl", 3), ("umnegl", "umsubl", 3),
];

/// With whether the second operand is inverted.
#[rustfmt::skip]
const LOGIC: &[(&str, Binary, bool)] = &[
    ("and", Binary::And, false), ("ands", Binary::And, false), ("orr", Binary::Or, false), ("eor", Binary::Xor, false),
    ("bic", Binary::And, true), ("bics", Binary::And, true), ("orn", Binary::Or, true), ("eon", Binary::Xor, true),
];

/// LLVM's intrinsic, and the width of the lanes that it is applied to, if they are not the whole register.
const UNARY: &[(&str, &str, u32)] = &[
    ("clz", "ctlz", 64),
    ("rbit", "bitreverse", 64),
    ("rev", "bswap", 64),
    ("rev32", "bswap", 32),
    ("rev16", "bswap", 16),
];

pub fn step(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Flow> {
    let &[General(result) | Stack(result), ref rest @ ..] = args else { return m.unknown() };
    if let Some(&(_, real, index)) = ALIASES.iter().find(|alias| alias.0 == name && alias.2 <= args.len()) {
        let mut args = Args::from_slice(args);
        args.insert(index, General(View::new(None, result.bits)));
        return step(m, real, &args);
    }
    let value = match (name, rest) {
        ("add" | "adds" | "sub" | "subs", _) => sum(m, name, args)?,
        _ if let Some(&(_, op, inverts)) = LOGIC.iter().find(|known| known.0 == name) => {
            let value = logic(m, op, inverts, args)?;
            if name.ends_with('s') {
                m.need(matches!(args[0], General(_)).then_some(()))?;
                m.flags = Flags::Result { value, below: Some(Term::TRUE), overflow: Some(Term::FALSE) };
            } else if result.is_zero() && matches!(rest, [_, Number(_)]) {
                return m.unknown();
            }
            value
        }
        _ if matches!(args[0], Stack(_)) => return m.unknown(),
        ("ccmp" | "ccmn", [b, otherwise @ ..]) => return compare_if(m, name == "ccmp", result, *b, otherwise),
        (_, [operands @ .., Word(condition)]) => choice(m, name, result, operands, condition)?,
        (_, [General(a), Number(low), Number(bits)]) if a.is_like(result) => field(m, name, result, *a, [*low, *bits])?,
        (_, [General(a)]) => unary(m, name, result, *a)?,
        ("smaddl" | "umaddl" | "smsubl" | "umsubl", [General(a), General(b), General(c)])
            if [result.bits, a.bits, b.bits, c.bits] == [64, 32, 32, 64] =>
        {
            let [a, b, c] = [a, b, c].map(|view| view.read(m));
            let product = m.wide_product(a, b, name.starts_with('s'));
            if name.ends_with("addl") { m.add(c, product) } else { m.sub(c, product) }
        }
        _ => same_width(m, name, result, rest)?,
    };
    Ok(result.write(m, value))
}

/// `a + b + carry` or `a - b - borrow`, with its flags.
fn sum_with_flags(m: &mut Machine, a: Term, b: Term, carry: Term, subtracts: bool) -> Term {
    let value = m.sum_with_flags(a, b, carry, subtracts);
    let is_comparison = carry == Term::FALSE && m.is_constant(b) && m.neg(b) != b;
    match m.flags {
        _ if subtracts => {}
        _ if is_comparison => m.flags = Flags::Difference(a, m.neg(b)),
        Flags::Result { value, below, overflow } => {
            m.flags = Flags::Result { value, below: below.map(|carry| m.not(carry)), overflow };
        }
        _ => {}
    }
    value
}

fn sum(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Term> {
    let &[General(result) | Stack(result), General(a) | Stack(a), ref rest @ ..] = args else { return m.unknown() };
    let (subtracts, sets_flags) = (name.starts_with("sub"), name.ends_with('s'));
    // Register 31 is the zero register in the form with a shift, and the stack pointer in the others.
    let may_shift = !matches!(args, [Stack(_), ..] | [_, Stack(_), ..]);
    let needs_shift = a.is_zero() || (result.is_zero() && !sets_flags);
    let is_shift = |how: &[Arg]| matches!(how, [] | [Word("lsl" | "lsr" | "asr"), _]);
    let b = match rest {
        _ if !a.is_like(result) || (sets_flags && matches!(args[0], Stack(_))) => return m.unknown(),
        [General(b), how @ ..] if may_shift && b.is_like(a) && is_shift(how) => shifted(m, *b, how)?,
        _ if needs_shift => return m.unknown(),
        [General(b), how @ ..] => extended(m, *b, how, a.bits)?,
        [Other(part)] if name == "add" => page_offset(m, part).map(|offset| m.resize(offset, a.bits))?,
        _ => m.need(constants::addend(rest)).map(|number| m.number(a.bits, number))?,
    };
    let a = a.read(m);
    Ok(match (sets_flags, subtracts) {
        (true, _) => sum_with_flags(m, a, b, Term::FALSE, subtracts),
        (false, true) => m.sub(a, b),
        (false, false) => m.add(a, b),
    })
}

fn logic(m: &mut Machine, op: Binary, inverts: bool, args: &[Arg]) -> Step<Term> {
    let (a, b) = match args {
        [General(result) | Stack(result), General(a), Number(number)]
            if a.is_like(*result) && !(inverts && a.is_zero()) =>
        {
            (a, m.need(constants::pattern(*number, a.bits)).map(|bits| m.int(a.bits, bits))?)
        }
        [General(result), General(a), General(b), how @ ..] if a.is_like(*result) && b.is_like(*result) => {
            (a, shifted(m, *b, how)?)
        }
        _ => return m.unknown(),
    };
    let (a, b) = (a.read(m), if inverts { m.not(b) } else { b });
    Ok(m.operate(op, a, b))
}

fn compare_if(m: &mut Machine, subtracts: bool, a: View, b: Arg, otherwise: &[Arg]) -> Step<Flow> {
    let b = match b {
        General(b) if b.is_like(a) => b.read(m),
        Number(number @ 0..32) => m.number(a.bits, number),
        _ => return m.unknown(),
    };
    let a = a.read(m);
    set_flags_if(m, otherwise, |m| _ = sum_with_flags(m, a, b, Term::FALSE, subtracts))
}

/// `operands` are the flags to set otherwise, as the bits NZCV, and the condition under which `compare` counts.
pub fn set_flags_if(m: &mut Machine, operands: &[Arg], compare: impl FnOnce(&mut Machine)) -> Step<Flow> {
    let &[Number(bits @ 0..16), Word(condition)] = operands else { return m.unknown() };
    let (holds, [n, z, c, v]) = (m.condition(CONDITIONS, condition)?, [8, 4, 2, 1].map(|bit| bits & bit != 0));
    compare(m);
    m.map_flags(|m, condition, compared| {
        let otherwise = match condition {
            Condition::Equal => z,
            Condition::Negative => n,
            Condition::Below => !c,
            Condition::Overflow => v,
            Condition::Less => n != v,
            Condition::Above => c && !z,
            Condition::Greater | Condition::Parity => n == v && !z,
        };
        m.ite(holds, compared, Term::of(otherwise))
    });
    Ok(Flow::Next)
}

/// The values of operands that are all general registers as wide as the result.
fn read_all(m: &mut Machine, result: View, operands: &[Arg]) -> Step<Vec<Term>> {
    let read = |arg: &Arg| match arg {
        General(view) if view.is_like(result) => Ok(view.read(m)),
        _ => m.unknown(),
    };
    operands.iter().map(read).collect()
}

fn choice(m: &mut Machine, name: &str, result: View, operands: &[Arg], condition: &str) -> Step<Term> {
    let (holds, values) = (m.condition(CONDITIONS, condition)?, read_all(m, result, operands)?);
    let (then, otherwise) = match (name, &values[..]) {
        ("cset" | "csetm", []) => return Ok(m.extend(holds, result.bits, name == "csetm")),
        ("cinc", &[a]) => {
            let step = m.resize(holds, result.bits);
            return Ok(m.add(a, step));
        }
        ("cinv", &[a]) => (m.not(a), a),
        ("cneg", &[a]) => (m.neg(a), a),
        ("csel", &[a, b]) => (a, b),
        ("csinc", &[a, b]) => (a, m.offset(b, 1)),
        ("csinv", &[a, b]) => (a, m.not(b)),
        ("csneg", &[a, b]) => (a, m.neg(b)),
        _ => return m.unknown(),
    };
    Ok(m.ite(holds, then, otherwise))
}

/// Moves `bits` bits from or to the position `low`.
fn field(m: &mut Machine, name: &str, result: View, a: View, [low, bits]: [i128; 2]) -> Step<Term> {
    if low < 0 || bits < 1 || low + bits > result.bits.into() {
        return m.unknown();
    }
    let (low, bits, value) = (low as u32, bits as u32, a.read(m));
    let (from, to) = if matches!(name, "ubfx" | "sbfx" | "bfxil") { (low, 0) } else { (0, low) };
    let field = m.extract(value, from, bits);
    let (old, field) = match name {
        "bfi" | "bfxil" => (result.read(m), field),
        "ubfx" | "sbfx" | "ubfiz" | "sbfiz" => {
            (m.like(value, 0), m.extend(field, result.bits - to, name.starts_with('s')))
        }
        _ => return m.unknown(),
    };
    Ok(m.insert(old, to, field))
}

fn unary(m: &mut Machine, name: &str, result: View, a: View) -> Step<Term> {
    let value = a.read(m);
    match (extension(name), UNARY.iter().find(|known| known.0 == name)) {
        (Some((bits, signed)), _) if a.bits == 32 && bits < result.bits => {
            let low = m.extract(value, 0, bits);
            Ok(m.extend(low, result.bits, signed))
        }
        (_, Some(&(_, intrinsic, lane))) if a.is_like(result) && (name, a.bits) != ("rev32", 32) => {
            m.intrinsic_lanes(intrinsic, value, lane.min(a.bits))
        }
        _ => m.unknown(),
    }
}

/// The instructions that are left, whose registers all have one width.
fn same_width(m: &mut Machine, name: &str, result: View, operands: &[Arg]) -> Step<Term> {
    let takes_amount = matches!(name, "lsl" | "lsr" | "asr" | "ror" | "extr");
    let values = match operands {
        [registers @ .., Number(by)] if takes_amount && (0..result.bits.into()).contains(by) => {
            [read_all(m, result, registers)?, vec![m.number(result.bits, *by)]].concat()
        }
        _ if name == "extr" => return m.unknown(),
        _ => read_all(m, result, operands)?,
    };
    Ok(match (name, &values[..]) {
        (_, &[a, b]) if let Some(&(_, op)) = SHIFTS.iter().find(|known| known.0 == name) => {
            m.shift_by(op, a, b, result.bits)
        }
        ("ror", &[a, by]) => m.path.intrinsic_bits("fshr", &[a, a, by])?,
        ("extr", &[a, b, by]) => m.path.intrinsic_bits("fshr", &[a, b, by])?,
        ("udiv", &[a, b]) => m.divide(Binary::UDiv, a, b, 0),
        ("sdiv", &[a, b]) => m.divide(Binary::SDiv, a, b, 0),
        ("smulh" | "umulh", &[a, b]) if result.bits == 64 => m.combine(Lane::High { signed: name == "smulh" }, a, b)?,
        ("msub", &[quotient, b, a]) if let Some(remainder) = remainder(m, quotient, a, b) => remainder,
        ("madd" | "msub", &[a, b, c]) => {
            let product = m.binary(Binary::Mul, a, b);
            if name == "madd" { m.add(c, product) } else { m.sub(c, product) }
        }
        ("adc" | "adcs" | "sbc" | "sbcs", &[a, b]) => {
            let (subtracts, before) = (name.starts_with("sbc"), m.flags);
            let carry = m.condition(CONDITIONS, if subtracts { "lo" } else { "hs" })?;
            let value = sum_with_flags(m, a, b, carry, subtracts);
            if !name.ends_with('s') {
                m.flags = before;
            }
            value
        }
        _ => return m.unknown(),
    })
}

/// `a - quotient * b`, if the quotient is that of `a` and `b`.
fn remainder(m: &mut Machine, quotient: Term, a: Term, b: Term) -> Option<Term> {
    let node = m.node(quotient);
    let op = match node.op {
        Op::Binary(Binary::UDiv) => Binary::URem,
        Op::Binary(Binary::SDiv) => Binary::SRem,
        _ => return None,
    };
    (node.operands() == [a, b]).then(|| m.binary(op, a, b))
}
