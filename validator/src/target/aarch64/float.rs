//! Arithmetic, comparisons and conversions of floats, alone or as lanes.

use super::CONDITIONS;
use super::integer::set_flags_if;
use super::operands::Arg::{self, Float, General, Other, Vector, Word};
use super::operands::View;
use crate::machine::{Condition, Flow, Lane, Machine};
use crate::path::Step;
use ldst_ir::machine::Operand;
use ldst_ir::{BinaryOp, CastOp, FloatPredicate};

const FLAGS: &[(Condition, FloatPredicate)] = &[
    (Condition::Equal, FloatPredicate::Oeq),
    (Condition::Negative, FloatPredicate::Olt),
    (Condition::Below, FloatPredicate::Olt),
    (Condition::Overflow, FloatPredicate::Uno),
    (Condition::Less, FloatPredicate::Ult),
    (Condition::Above, FloatPredicate::Ugt),
    (Condition::Greater, FloatPredicate::Ogt),
];

const OPERATIONS: &[(&str, Lane)] = &[
    ("fadd", Lane::Float(BinaryOp::FAdd)),
    ("fsub", Lane::Float(BinaryOp::FSub)),
    ("fmul", Lane::Float(BinaryOp::FMul)),
    ("fdiv", Lane::Float(BinaryOp::FDiv)),
    ("fcmeq", Lane::FloatMask(FloatPredicate::Oeq)),
    ("fcmgt", Lane::FloatMask(FloatPredicate::Ogt)),
    ("fcmge", Lane::FloatMask(FloatPredicate::Oge)),
];

/// With whether the integer is the result.
const CONVERSIONS: &[(&str, CastOp, bool)] = &[
    ("scvtf", CastOp::SiToFp, false),
    ("ucvtf", CastOp::UiToFp, false),
    ("fcvtzs", CastOp::FpToSi, true),
    ("fcvtzu", CastOp::FpToUi, true),
];

/// The views of operands that all hold floats in one shape.
fn alike<const N: usize>(args: &[Arg]) -> Option<[View; N]> {
    let view = |arg: &Arg| match (*arg, args[0]) {
        (Float(view), Float(first)) if view.is_like(first) => Some(view),
        (Vector(view), Vector(first)) if view.is_like(first) && view.lane < view.bits => Some(view),
        _ => None,
    };
    let views: Vec<View> = args.iter().map(view).collect::<Option<_>>()?;
    views.try_into().ok().filter(|views: &[View; N]| (16..=64).contains(&views[0].lane))
}

/// `None` if the instruction is of another sort.
pub fn step(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Option<Flow>> {
    let (result, value) = match (name, args) {
        ("fcmp" | "fcmpe" | "fccmp", [Float(_), _, ..]) => return compare(m, name, args).map(Some),
        ("fcsel", [floats @ .., Word(condition)])
            if let (Some([result, a, b]), Float(_)) = (alike(floats), args[0]) =>
        {
            let (holds, a, b) = (m.condition(CONDITIONS, condition)?, a.read(m), b.read(m));
            (result, m.ite(holds, a, b))
        }
        ("fneg" | "fabs", _) if let Some([result, a]) = alike(args) => {
            let value = a.read(m);
            (result, m.change_signs(value, a.lane, name == "fneg"))
        }
        ("fcvt", &[Float(result), Float(a)])
            if !result.is_like(a) && alike::<1>(&args[..1]).and(alike::<1>(&args[1..])).is_some() =>
        {
            let value = a.read(m);
            (result, m.convert(if result.bits > a.bits { CastOp::FpExt } else { CastOp::FpTrunc }, value, result.bits))
        }
        _ if let Some(&(_, op)) = OPERATIONS.iter().find(|known| known.0 == name) => {
            let [result, a, b] = m.need(alike(args))?;
            let [a, b] = [a, b].map(|view| view.read(m));
            (result, m.lanewise(op, result.lane, a, b)?)
        }
        _ if let Some(&(_, op, gives_integer)) = CONVERSIONS.iter().find(|known| known.0 == name) => {
            let [result, a] = match (args, gives_integer) {
                (&[General(result), Float(a)], true) if (16..=64).contains(&a.bits) => [result, a],
                (&[Float(result), General(a)], false) if (16..=64).contains(&result.bits) => [result, a],
                _ => m.need(alike(args))?,
            };
            let value = a.read(m);
            (result, m.map_lanes(value, a.lane, |m, lane| m.convert(op, lane, result.lane)))
        }
        _ => return Ok(None),
    };
    Ok(Some(result.write(m, value)))
}

fn compare(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Flow> {
    let [a, b] = match args[1] {
        Other(Operand::Float(0.0)) if name != "fccmp" => {
            m.need(alike(&args[..1])).map(|[a]| [a, View::new(None, a.bits)])?
        }
        _ => m.need(alike(&args[..2]))?,
    };
    let [a, b] = [a, b].map(|view| view.read(m));
    if name == "fccmp" {
        return set_flags_if(m, &args[2..], |m| m.compare_floats(a, b, FLAGS));
    }
    m.compare_floats(a, b, FLAGS);
    m.need((args.len() == 2).then_some(Flow::Next))
}
