//! The concrete meaning of each operator.

use super::{Binary, Compare, Op, Term, Terms};
use ldst_ir::Bits;
use std::cmp::{max_by, min_by};

impl Terms {
    /// The value of `op` on constant operands, if it has one.
    pub(super) fn fold(&self, op: Op, width: u32, operands: &[Term]) -> Option<Bits> {
        let arg = |index: usize| self.as_bits(operands[index]);
        let truth = |holds: bool| Bits::new(1, holds.into());
        Some(match op {
            Op::Small | Op::Wide(_) | Op::Undef(_) | Op::Apply(_) | Op::Vantage(_) | Op::Read(..) => return None,
            Op::Freeze(_) => arg(0)?,
            Op::Varies => truth(false),
            Op::Not => arg(0)?.not(),
            Op::Neg => arg(0)?.neg(),
            Op::Binary(op) => binary(op, &arg(0)?, &arg(1)?),
            Op::Compare(op) => truth(compare(op, &arg(0)?, &arg(1)?)),
            Op::Ite => arg(if arg(0)?.is_zero() { 2 } else { 1 })?,
            Op::Concat => arg(0)?.concat(&arg(1)?),
            Op::Extract(low) => arg(0)?.extract(low, width),
            Op::Sext => arg(0)?.sext(width),
            Op::Within => {
                truth(arg(1)?.cmp_unsigned(&arg(0)?).is_le() && arg(0)?.cmp_unsigned(&arg(1)?.add(&arg(2)?)).is_le())
            }
            Op::Aligned(bits) => truth(arg(0)?.resize(bits).is_zero()),
        })
    }
}

fn binary(op: Binary, a: &Bits, b: &Bits) -> Bits {
    let amount = || b.to_u64().map_or(a.width(), |amount| amount.min(a.width().into()) as u32);
    match op {
        Binary::Add => a.add(b),
        Binary::Mul => a.mul(b),
        Binary::UDiv => a.udiv(b),
        Binary::SDiv => a.sdiv(b),
        Binary::URem => a.urem(b),
        Binary::SRem => a.srem(b),
        Binary::Shl => a.shl(amount()),
        Binary::LShr => a.lshr(amount()),
        Binary::AShr => a.ashr(amount()),
        Binary::And => a.and(b),
        Binary::Or => a.or(b),
        Binary::Xor => a.xor(b),
        Binary::UMin => min_by(a, b, |a, b| a.cmp_unsigned(b)).clone(),
        Binary::UMax => max_by(a, b, |a, b| a.cmp_unsigned(b)).clone(),
        Binary::SMin => min_by(a, b, |a, b| a.cmp_signed(b)).clone(),
        Binary::SMax => max_by(a, b, |a, b| a.cmp_signed(b)).clone(),
    }
}

fn compare(op: Compare, a: &Bits, b: &Bits) -> bool {
    // An operation wraps when it gives something else on operands twice as wide.
    let wraps = |extend: fn(&Bits, u32) -> Bits, apply: fn(&Bits, &Bits) -> Bits| {
        let wide = 2 * a.width();
        extend(&apply(a, b), wide) != apply(&extend(a, wide), &extend(b, wide))
    };
    match op {
        Compare::Eq | Compare::Same => a == b,
        Compare::Ult => a.cmp_unsigned(b).is_lt(),
        Compare::Slt => a.cmp_signed(b).is_lt(),
        Compare::AddWrapsUnsigned => wraps(Bits::resize, Bits::add),
        Compare::AddWrapsSigned => wraps(Bits::sext, Bits::add),
        Compare::SubWrapsSigned => wraps(Bits::sext, Bits::sub),
        Compare::MulWrapsUnsigned => wraps(Bits::resize, Bits::mul),
        Compare::MulWrapsSigned => wraps(Bits::sext, Bits::mul),
    }
}
