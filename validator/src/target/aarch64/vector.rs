//! NEON's integer arithmetic and shuffles. A `d` register counts as a vector of one lane.

use super::operands::Arg::{self, Float, Number, Other, Vector};
use super::operands::{View, list};
use crate::machine::{Flow, Lane, Machine};
use crate::path::Step;
use crate::term::{Binary, Term};
use itertools::Itertools;
use ldst_ir::IntPredicate;

/// With the widest lanes that each has. Those of 8 bits are bitwise.
#[rustfmt::skip]
const LANEWISE: &[(&str, u32, Lane)] = {
    use {Binary::*, IntPredicate::*, Lane::*};
    &[
        ("add", 64, Plain(Add)), ("sub", 64, Sub), ("mul", 32, Plain(Mul)), ("urhadd", 32, Average),
        ("and", 8, Plain(And)), ("orr", 8, Plain(Or)), ("eor", 8, Plain(Xor)),
        ("bic", 8, Inverted(And)), ("orn", 8, Inverted(Or)),
        ("smax", 32, Plain(SMax)), ("smin", 32, Plain(SMin)), ("umax", 32, Plain(UMax)), ("umin", 32, Plain(UMin)),
        ("uqadd", 64, Intrinsic("uadd.sat")), ("sqadd", 64, Intrinsic("sadd.sat")),
        ("uqsub", 64, Intrinsic("usub.sat")), ("sqsub", 64, Intrinsic("ssub.sat")),
        ("cmeq", 64, Mask(Eq)), ("cmgt", 64, Mask(Sgt)), ("cmge", 64, Mask(Sge)),
        ("cmhi", 64, Mask(Ugt)), ("cmhs", 64, Mask(Uge)),
    ]
};

#[rustfmt::skip]
const AGAINST_ZERO: &[(&str, IntPredicate)] = &[
    ("cmeq", IntPredicate::Eq), ("cmgt", IntPredicate::Sgt), ("cmge", IntPredicate::Sge),
    ("cmlt", IntPredicate::Slt), ("cmle", IntPredicate::Sle),
];

/// With a `p` for pairs of lanes, or a `v` for all of them.
#[rustfmt::skip]
const REDUCTIONS: &[(&str, Binary)] = &[
    ("add", Binary::Add),
    ("smax", Binary::SMax), ("smin", Binary::SMin), ("umax", Binary::UMax), ("umin", Binary::UMin),
];

/// With the widest lanes that each has, and LLVM's intrinsic.
const UNARY: &[(&str, u32, &str)] =
    &[("abs", 64, "abs"), ("clz", 32, "ctlz"), ("cnt", 8, "ctpop"), ("rbit", 8, "bitreverse")];

/// Those that also have a form for a `d` register.
const SCALAR: &[&str] = &[
    "add", "sub", "neg", "abs", "uqadd", "sqadd", "uqsub", "sqsub", "cmeq", "cmgt", "cmge", "cmhi", "cmhs", "cmlt",
    "cmle", "cmtst", "shl", "ushr", "sshr", "usra", "ssra", "sli", "sri", "ushl", "sshl",
];

pub fn step(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Flow> {
    let view = |arg: &Arg| match (*arg, args[0]) {
        (Vector(view), Vector(_)) if view.lane < view.bits => Some(view),
        (Float(view), Float(_)) if view.bits == 64 && SCALAR.contains(&name) => Some(view),
        _ => None,
    };
    let (registers, number) = if let [rest @ .., Number(number)] = args { (rest, Some(*number)) } else { (args, None) };
    let views: Vec<View> = registers.iter().map(view).collect::<Option<_>>().unwrap_or_default();
    let are_alike = views.iter().all(|view| view.is_like(views[0]));
    let (result, value) = match (args, &views[..], number) {
        (&[Float(result), Vector(a)], [], _) => (result, across(m, name, result, a)?),
        (&[Vector(result), Other(table), Vector(indices)], ..) if name == "tbl" && result.is_like(indices) => {
            (result, look_up(m, m.need(list(m, table))?.0, indices)?)
        }
        (_, &[result, a], None) if are_alike => (result, unary(m, name, a)?),
        (_, &[result, a], Some(number)) if are_alike => (result, with_number(m, name, result, a, number)?),
        (_, &[result, a, b], None) if are_alike => (result, binary(m, name, result, a, b)?),
        (_, &[result, a, b], Some(skip @ 0..16))
            if are_alike && name == "ext" && a.lane == 8 && 8 * skip < a.bits.into() =>
        {
            let [a, b] = [a, b].map(|view| view.read(m));
            let both = m.concat(b, a);
            (result, m.extract(both, 8 * skip as u32, result.bits))
        }
        (_, &[result, a], _) if a.lane == 2 * result.lane => (result, narrow(m, name, result, a, number)?),
        (_, &[result, ref operands @ ..], _) => (result, widen(m, name, result, operands, number)?),
        _ => return m.unknown(),
    };
    Ok(result.write(m, value))
}

fn unary(m: &mut Machine, name: &str, a: View) -> Step<Term> {
    let value = a.read(m);
    match name {
        "neg" => Ok(m.map_lanes(value, a.lane, |m, lane| m.neg(lane))),
        "not" | "mvn" if a.lane == 8 => Ok(m.invert(value)),
        "rev16" | "rev32" | "rev64" => {
            let unit = m.need(name[3..].parse().ok().filter(|&unit| a.lane < unit))?;
            Ok(m.map_lanes(value, unit, |m, part| m.reverse(part, a.lane)))
        }
        _ => {
            let &(_, _, intrinsic) = m.need(UNARY.iter().find(|known| known.0 == name && a.lane <= known.1))?;
            m.intrinsic_lanes(intrinsic, value, a.lane)
        }
    }
}

fn with_number(m: &mut Machine, name: &str, result: View, a: View, number: i128) -> Step<Term> {
    let (value, lane) = (a.read(m), a.lane);
    if let (Some(&(_, predicate)), 0) = (AGAINST_ZERO.iter().find(|known| known.0 == name), number) {
        let zero = m.like(value, 0);
        if predicate == IntPredicate::Slt {
            return Ok(m.shift_lanes(Binary::AShr, value, lane, lane));
        }
        return m.lanewise(Lane::Mask(predicate), lane, value, zero);
    }
    let (op, least) = match name {
        "shl" | "sli" => (Binary::Shl, 0),
        "ushr" | "usra" | "sri" => (Binary::LShr, 1),
        "sshr" | "ssra" => (Binary::AShr, 1),
        _ => return m.unknown(),
    };
    let by = m.need(u32::try_from(number).ok().filter(|by| (least..least + lane).contains(by)))?;
    let (shifted, ones) = (m.shift_lanes(op, value, lane, by), m.like(value, -1));
    match name {
        "usra" | "ssra" => {
            let old = result.read(m);
            m.lanewise(Lane::Plain(Binary::Add), lane, old, shifted)
        }
        "sli" | "sri" => {
            let (old, mask) = (result.read(m), m.shift_lanes(op, ones, lane, by));
            let lanes = [mask, shifted, old].map(|value| m.lanes(value, lane));
            let lanes = (0..lanes[0].len()).map(|at| m.blend(lanes[0][at], lanes[1][at], lanes[2][at])).collect_vec();
            Ok(m.join(lanes))
        }
        _ => Ok(shifted),
    }
}

fn reduction(name: &str, ending: char) -> Option<Binary> {
    REDUCTIONS.iter().find(|known| Some(known.0) == name.strip_suffix(ending)).map(|known| known.1)
}

fn binary(m: &mut Machine, name: &str, result: View, a: View, b: View) -> Step<Term> {
    let (lane, count, [a, b]) = (a.lane, a.bits / a.lane, [a, b].map(|view| view.read(m)));
    if let Some(&(_, widest, op)) = LANEWISE.iter().find(|known| known.0 == name && lane <= known.1) {
        return m.lanewise(op, if widest == 8 { result.bits } else { lane }, a, b);
    }
    let (both, odd) = (m.concat(b, a), u32::from(name.ends_with('2')));
    Ok(match name {
        "zip1" | "zip2" => m.interleave(a, b, lane, odd == 1),
        "uzp1" | "uzp2" => m.shuffle(both, lane, (0..count).map(|index| 2 * index + odd)),
        "trn1" | "trn2" => m.shuffle(both, lane, (0..count).map(|index| index / 2 * 2 + odd + index % 2 * count)),
        "bsl" | "bit" | "bif" if lane == 8 => match (name, result.read(m)) {
            ("bsl", old) => m.blend(old, a, b),
            ("bit", old) => m.blend(b, a, old),
            (_, old) => m.blend(b, old, a),
        },
        "cmtst" => {
            let (common, zero) = (m.lanewise(Lane::Plain(Binary::And), lane, a, b)?, m.like(a, 0));
            m.lanewise(Lane::Mask(IntPredicate::Ne), lane, common, zero)?
        }
        "mla" | "mls" if lane <= 32 => {
            let (old, product) = (result.read(m), m.lanewise(Lane::Plain(Binary::Mul), lane, a, b)?);
            m.lanewise(if name == "mla" { Lane::Plain(Binary::Add) } else { Lane::Sub }, lane, old, product)?
        }
        "ushl" | "sshl" => {
            let right = if name == "ushl" { Binary::LShr } else { Binary::AShr };
            let pairs = m.lanes(a, lane).into_iter().zip(m.lanes(b, lane));
            let lanes = pairs.map(|(value, by)| shift_either_way(m, right, value, by)).collect_vec();
            m.join(lanes)
        }
        _ => {
            let op = m.need(reduction(name, 'p').filter(|&op| lane <= 32 || op == Binary::Add))?;
            let lanes = m.lanes(both, lane).chunks(2).map(|pair| m.reduce(op, pair)).collect_vec();
            m.join(lanes)
        }
    })
}

/// The low byte of the amount counts. If that is negative, the shift is to the right.
fn shift_either_way(m: &mut Machine, right: Binary, value: Term, amount: Term) -> Term {
    let (byte, width) = (m.extract(amount, 0, 8), m.width(value));
    let (is_negative, negated) = (m.sign(byte), m.neg(byte));
    let [left, right] = [(Binary::Shl, byte), (right, negated)].map(|(op, by)| {
        let by = m.resize(by, width);
        m.binary(op, value, by)
    });
    m.ite(is_negative, right, left)
}

/// Combines all lanes into one.
fn across(m: &mut Machine, name: &str, result: View, a: View) -> Step<Term> {
    let (op, width) = match (name, a.bits / a.lane) {
        ("addp", 2) if a.lane == 64 => (Binary::Add, a.lane),
        ("uaddlv" | "saddlv", 4..) => (Binary::Add, 2 * a.lane),
        (_, count) => (m.need(reduction(name, 'v').filter(|_| count >= 4))?, a.lane),
    };
    let value = m.need((result.bits == width).then_some(a))?.read(m);
    let value = m.extend_lanes(value, [a.lane, width], name == "saddlv");
    let lanes = m.lanes(value, width);
    Ok(m.reduce(op, &lanes))
}

fn look_up(m: &mut Machine, table: Vec<View>, indices: View) -> Step<Term> {
    if indices.lane != 8 || table.iter().any(|view| (view.bits, view.lane) != (128, 8)) {
        return m.unknown();
    }
    let (table, indices) = (table.iter().map(|view| view.read(m)).collect_vec(), indices.read(m));
    let indices = m.lanes(indices, 8).into_iter().map(|index| Some(m.as_u64(index)? as u32)).collect();
    let (indices, table): (Vec<u32>, _) = (m.need(indices)?, m.join(table));
    Ok(m.shuffle(table, 8, indices))
}

/// The name without the `2` of the form that uses the high half of its narrow operands, and the width of those.
fn half_form(name: &str) -> (&str, u32) {
    name.strip_suffix('2').map_or((name, 64), |stem| (stem, 128))
}

fn narrow(m: &mut Machine, name: &str, result: View, a: View, number: Option<i128>) -> Step<Term> {
    let (stem, bits) = half_form(name);
    let by = match (stem, number) {
        _ if (result.bits, a.bits) != (bits, 128) => return m.unknown(),
        ("xtn", None) => 0,
        ("shrn", Some(by)) if (1..=result.lane.into()).contains(&by) => by as u32,
        _ => return m.unknown(),
    };
    let (value, old) = (a.read(m), result.read(m));
    let half = m.map_lanes(value, a.lane, |m, lane| m.extract(lane, by, result.lane));
    Ok(m.insert(old, bits - 64, half))
}

fn widen(m: &mut Machine, name: &str, result: View, operands: &[View], number: Option<i128>) -> Step<Term> {
    let ((stem, bits), lane, signed) = (half_form(name), result.lane, name.starts_with('s'));
    if let ("uaddlp" | "saddlp", &[a], None) = (name, operands, number) {
        let value = m.need(((a.bits, 2 * a.lane) == (result.bits, lane)).then_some(a))?.read(m);
        let wide = m.extend_lanes(value, [a.lane, lane], signed);
        let lanes = m.lanes(wide, lane).chunks(2).map(|pair| m.reduce(Binary::Add, pair)).collect_vec();
        return Ok(m.join(lanes));
    }
    let mut values = Vec::new();
    for (index, view) in operands.iter().enumerate() {
        let (value, is_wide) = (view.read(m), index == 0 && stem.ends_with('w'));
        if result.bits != 128 || (view.bits, view.lane) != if is_wide { (128, lane) } else { (bits, lane / 2) } {
            return m.unknown();
        }
        let half = m.extract(value, view.bits - 64, 64);
        values.push(if is_wide { value } else { m.extend_lanes(half, [lane / 2, lane], signed) });
    }
    let (add, multiply) = (Lane::Plain(Binary::Add), Lane::Plain(Binary::Mul));
    match (stem.strip_prefix(['s', 'u']).unwrap_or_default(), &values[..], number) {
        ("xtl", &[a], None) => Ok(a),
        ("shll", &[a], Some(by)) if (0..i128::from(lane / 2)).contains(&by) => {
            Ok(m.shift_lanes(Binary::Shl, a, lane, by as u32))
        }
        (_, &[a], Some(by)) if stem == "shll" && by == (lane / 2).into() => {
            Ok(m.shift_lanes(Binary::Shl, a, lane, lane / 2))
        }
        ("addl" | "addw", &[a, b], None) => m.lanewise(add, lane, a, b),
        ("subl" | "subw", &[a, b], None) => m.lanewise(Lane::Sub, lane, a, b),
        ("mull", &[a, b], None) => m.lanewise(multiply, lane, a, b),
        (kind @ ("mlal" | "mlsl"), &[a, b], None) => {
            let (old, product) = (result.read(m), m.lanewise(multiply, lane, a, b)?);
            m.lanewise(if kind == "mlal" { add } else { Lane::Sub }, lane, old, product)
        }
        _ => m.unknown(),
    }
}
