//! Float literals. LLVM writes a `float`, and may write a `half` or a `bfloat`, as the `double` of the same value.
//!
//! Conversions are exact or refused, and keep the payload of a NaN.

use crate::{Bits, FloatKind};
use std::fmt;

const DOUBLE_FRACTION: u32 = 52;

/// The widths of the exponent and of the fraction, for the formats that fit in a `double`.
fn fields(kind: FloatKind) -> Option<(u32, u32)> {
    match kind {
        FloatKind::Half => Some((5, 10)),
        FloatKind::Bfloat => Some((8, 7)),
        FloatKind::Float => Some((8, 23)),
        FloatKind::Double => Some((11, DOUBLE_FRACTION)),
        FloatKind::X86Fp80 | FloatKind::Fp128 | FloatKind::PpcFp128 => None,
    }
}

/// The letter after `0x` that says that the digits are in the format's own encoding.
fn letter(kind: FloatKind) -> &'static str {
    match kind {
        FloatKind::Half => "H",
        FloatKind::Bfloat => "R",
        FloatKind::X86Fp80 => "K",
        FloatKind::Fp128 => "L",
        FloatKind::PpcFp128 => "M",
        FloatKind::Float | FloatKind::Double => "",
    }
}

/// The 128-bit formats are written with their low half first.
fn in_written_order(kind: FloatKind, bits: u128) -> u128 {
    if kind.bits() == 128 { bits.rotate_left(64) } else { bits }
}

fn narrow(double: u64, kind: FloatKind) -> Option<u64> {
    let (exponent_bits, fraction_bits) = fields(kind)?;
    let (exponent, fraction) = ((double >> DOUBLE_FRACTION & 0x7ff) as i64, double & ((1 << DOUBLE_FRACTION) - 1));
    let (all_ones, dropped) = ((1i64 << exponent_bits) - 1, DOUBLE_FRACTION - fraction_bits);
    let (exponent, fraction, dropped) = match (exponent, exponent - 1023 + all_ones / 2) {
        _ if kind == FloatKind::Double => return Some(double),
        (0, _) => (0, fraction, 63),
        (0x7ff, _) => (all_ones, fraction, dropped),
        (_, biased) if biased >= all_ones => return None,
        (_, biased @ 1..) => (biased, fraction, dropped),
        (_, biased) => (0, fraction | 1 << DOUBLE_FRACTION, (dropped + (1 - biased) as u32).min(63)),
    };
    let sign_and_exponent = (double >> 63) << exponent_bits | exponent as u64;
    (fraction.trailing_zeros() >= dropped).then_some(sign_and_exponent << fraction_bits | fraction >> dropped)
}

fn widen(single: u32) -> u64 {
    let value = f32::from_bits(single);
    let nan = u64::from(single >> 31) << 63 | 0x7ff << DOUBLE_FRACTION | u64::from(single & 0x7f_ffff) << 29;
    if value.is_nan() { nan } else { f64::from(value).to_bits() }
}

/// The bits of a literal, if it is a value of that format.
pub(crate) fn parse(text: &str, kind: FloatKind) -> Option<Bits> {
    let bits = match text.strip_prefix("0x") {
        None => narrow(text.parse::<f64>().ok()?.to_bits(), kind)?.into(),
        Some(digits) => match digits.strip_prefix(letter(kind)).filter(|rest| rest.len() < digits.len()) {
            Some(own) => in_written_order(kind, u128::from_str_radix(own, 16).ok()?),
            None => narrow(u64::from_str_radix(digits, 16).ok()?, kind)?.into(),
        },
    };
    Some(Bits::new(kind.bits(), bits)).filter(|kept| kept.to_u128() == Some(bits))
}

pub(crate) fn write(f: &mut fmt::Formatter, bits: &Bits, kind: FloatKind) -> fmt::Result {
    let bits = bits.to_u128().unwrap_or_default();
    let double = match kind {
        FloatKind::Float => widen(bits as u32),
        FloatKind::Double => bits as u64,
        _ => return write!(f, "0x{}{:02$X}", letter(kind), in_written_order(kind, bits), kind.bits() as usize / 4),
    };
    let decimal = format!("{:.6e}", f64::from_bits(double));
    let exact = decimal.parse().map(f64::to_bits) == Ok(double);
    match decimal.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) if exact => write!(f, "{digits}e{exponent:+03}"),
        _ => write!(f, "0x{double:016X}"),
    }
}
