//! The instructions that compute a register from others.

use super::{Ptx, width_of};
use crate::exec::Scalar;
use crate::machine::{Machine, float_type};
use crate::path::Step;
use crate::term::{Binary, Term};
use itertools::Itertools;
use ldst_ir::machine::Operand;
use ldst_ir::{Bits, CastOp, Flags, Type};

/// With the operation for unsigned and for signed operands.
const OPERATIONS: &[(&str, [Binary; 2])] = &[
    ("add", [Binary::Add; 2]),
    ("and", [Binary::And; 2]),
    ("or", [Binary::Or; 2]),
    ("xor", [Binary::Xor; 2]),
    ("div", [Binary::UDiv, Binary::SDiv]),
    ("rem", [Binary::URem, Binary::SRem]),
    ("min", [Binary::UMin, Binary::SMin]),
    ("max", [Binary::UMax, Binary::SMax]),
];

/// The type that an instruction works on.
#[derive(Clone, Copy)]
struct Sort {
    width: u32,
    is_signed: bool,
    is_float: bool,
}

fn sort_of(ty: &str) -> Option<Sort> {
    Some(Sort { width: width_of(ty)?, is_signed: ty.starts_with('s'), is_float: ty.starts_with('f') })
}

impl Ptx {
    /// The result, and whether it is signed.
    pub(super) fn compute(
        &self,
        m: &mut Machine,
        stem: &str,
        words: &[&str],
        operands: &[Operand],
    ) -> Step<(Term, bool)> {
        let (ty, modifiers) = m.need(words.split_last())?;
        let sort = m.need(sort_of(ty))?;
        let width_at = |index: usize| match (stem, index) {
            ("shl" | "shr", 1) | ("bfe", 1..) | ("bfi", 2..) => 32,
            ("selp", 2) => 1,
            ("mad", 2) if modifiers == ["wide"] => 2 * sort.width,
            _ => sort.width,
        };
        let values: Vec<Term> =
            operands.iter().enumerate().map(|(index, operand)| self.read(m, operand, width_at(index))).try_collect()?;
        let value = match (stem, modifiers, &values[..]) {
            ("mov", [], &[value]) => value,
            ("selp", [], &[then, otherwise, condition]) => m.ite(condition, then, otherwise),
            ("cvt", [rounding @ .., to], &[value]) => return convert(m, value, [sort, m.need(sort_of(to))?], rounding),
            ("setp", [relation], &[a, b]) if !ty.ends_with("x2") => comparison(m, relation, sort, a, b)?,
            _ if ty.ends_with("x2") => {
                let lanes = values.iter().map(|&value| m.lanes(value, 16)).collect_vec();
                let half = Sort { width: 16, ..sort };
                let mut lane = |lane: usize| {
                    operation(m, stem, modifiers, half, &lanes.iter().map(|lanes| lanes[lane]).collect_vec())
                };
                let (low, high) = (lane(0)?, lane(1)?);
                m.concat(high, low)
            }
            _ => operation(m, stem, modifiers, sort, &values)?,
        };
        Ok((value, sort.is_signed))
    }
}

fn comparison(m: &mut Machine, relation: &str, sort: Sort, a: Term, b: Term) -> Step<Term> {
    let name = match (relation, relation.strip_suffix('u')) {
        ("num", _) => "ord".into(),
        ("nan", _) => "uno".into(),
        (_, Some(stem)) => format!("u{stem}"),
        _ if sort.is_float => format!("o{relation}"),
        ("eq" | "ne", _) => relation.into(),
        _ if let Some(index) = ["lo", "ls", "hi", "hs"].iter().position(|known| *known == relation) => {
            ["ult", "ule", "ugt", "uge"][index].into()
        }
        _ => format!("{}{relation}", if sort.is_signed { 's' } else { 'u' }),
    };
    if sort.is_float {
        return m.need(name.parse().ok()).map(|predicate| m.float_comparison(predicate, a, b));
    }
    m.need(name.parse().ok()).map(|predicate| m.path.compare(predicate, a, b))
}

fn convert(m: &mut Machine, value: Term, [from, to]: [Sort; 2], rounding: &[&str]) -> Step<(Term, bool)> {
    let op = match (from.is_float, to.is_float, rounding) {
        (false, false, []) => return Ok((m.extend(value, to.width, from.is_signed), to.is_signed)),
        (false, true, ["rn"]) => [CastOp::UiToFp, CastOp::SiToFp][usize::from(from.is_signed)],
        (true, false, ["rzi"]) => [CastOp::FpToUi, CastOp::FpToSi][usize::from(to.is_signed)],
        (true, true, []) if to.width > from.width => CastOp::FpExt,
        (true, true, ["rn"]) if to.width < from.width => CastOp::FpTrunc,
        _ => return m.unknown(),
    };
    let types = [from, to].map(|sort| if sort.is_float { float_type(sort.width) } else { Type::Int(sort.width) });
    Ok((m.path.float_cast(op, Flags::empty(), Scalar::plain(value), types.each_ref()).bits, to.is_signed))
}

fn float_operation(m: &mut Machine, stem: &str, width: u32, values: &[Term]) -> Step<Term> {
    let sign = m.constant(&Bits::sign_bit(width));
    match (stem, values) {
        ("neg", &[value]) => Ok(m.binary(Binary::Xor, value, sign)),
        ("abs", &[value]) => {
            let magnitude = m.not(sign);
            Ok(m.and(value, magnitude))
        }
        ("add" | "sub" | "mul" | "div", &[a, b]) => {
            m.need(format!("f{stem}").parse().ok()).map(|op| m.float_arithmetic(op, a, b))
        }
        _ => m.unknown(),
    }
}

fn operation(m: &mut Machine, stem: &str, modifiers: &[&str], sort: Sort, values: &[Term]) -> Step<Term> {
    let Sort { width, is_signed, is_float } = sort;
    Ok(match (stem, modifiers, values) {
        (_, [] | ["rn"], _) if is_float => return float_operation(m, stem, width, values),
        ("not", [], &[value]) => m.not(value),
        ("neg", [], &[value]) => m.neg(value),
        ("abs", [], &[value]) => {
            let (is_negative, negated) = (m.sign(value), m.neg(value));
            m.ite(is_negative, negated, value)
        }
        ("sub", [], &[a, b]) => m.sub(a, b),
        ("mul" | "mad", [part @ ("lo" | "hi" | "wide")], &[a, b, ref addend @ ..]) => {
            let product = if *part == "lo" { m.binary(Binary::Mul, a, b) } else { m.wide_product(a, b, is_signed) };
            let product = if *part == "hi" { m.extract(product, width, width) } else { product };
            addend.iter().fold(product, |sum, &addend| m.add(sum, addend))
        }
        // An amount past the width counts as the width.
        ("shl" | "shr", [], &[value, amount]) => {
            let (most, amount) = (m.int(32, width.into()), m.known(amount));
            let amount = if width < 32 { m.binary(Binary::UMin, amount, most) } else { amount };
            let amount = m.resize(amount, width);
            m.operate(
                if stem == "shl" { Binary::Shl } else { [Binary::LShr, Binary::AShr][usize::from(is_signed)] },
                value,
                amount,
            )
        }
        ("shf", ["r", "wrap"], &[low, high, amount]) => m.funnel(high, low, amount),
        ("shf", ["l", "wrap"], &[low, high, amount]) => {
            let both = m.concat(high, low);
            let shifted = m.shift_by(Binary::Shl, both, amount, width);
            m.extract(shifted, width, width)
        }
        ("bfe", [], &[value, low, count]) => {
            let [low, count] = [low, count].map(|field| low_byte(m, field, width));
            m.bit_field(value, low, count, is_signed)
        }
        ("bfi", [], &[field, base, low, count]) => {
            let ([low, count], ones) = ([low, count].map(|field| low_byte(m, field, width)), m.like(base, -1));
            let above = m.binary(Binary::Shl, ones, count);
            let mask = m.not(above);
            let (mask, field) = (m.operate(Binary::Shl, mask, low), m.operate(Binary::Shl, field, low));
            m.blend(mask, field, base)
        }
        ("prmt", [], &[low, high, selector]) => permute(m, low, high, selector),
        (_, [], &[a, b]) if let Some(known) = OPERATIONS.iter().find(|known| known.0 == stem) => {
            m.operate(known.1[usize::from(is_signed)], a, b)
        }
        _ => return m.unknown(),
    })
}

fn low_byte(m: &mut Machine, value: Term, width: u32) -> Term {
    let byte = m.resize(value, 8);
    m.resize(byte, width)
}

/// Each half of a byte of the selector picks one of eight bytes or, with its top bit, that byte's sign.
fn permute(m: &mut Machine, low: Term, high: Term, selector: Term) -> Term {
    let (both, zeros) = (m.concat(high, low), m.int(3, 0));
    let byte = |index: u32| {
        let (choice, wants_sign) = (m.extract(selector, 4 * index, 3), m.extract(selector, 4 * index + 3, 1));
        let amount = m.concat(choice, zeros);
        let shifted = m.shift_by(Binary::LShr, both, amount, 64);
        let (byte, sign) = (m.extract(shifted, 0, 8), m.extract(shifted, 7, 1));
        let sign = m.sext(sign, 8);
        m.ite(wants_sign, sign, byte)
    };
    let bytes = (0..4).map(byte).collect_vec();
    m.join(bytes)
}
