//! Which constants an instruction can encode. Each function gives the bits, or `None` if it cannot.

use super::operands::Arg::{self, Number, Word};

fn ones(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

/// A number that is written for `width` bits, with or without a sign.
fn fitted(number: i128, width: u32) -> Option<u64> {
    (-(1 << (width - 1))..1 << width).contains(&number).then(|| number as u64 & ones(width))
}

/// Of `add` and `sub`. An assembler turns one into the other for a negative number.
pub fn addend(args: &[Arg]) -> Option<i128> {
    match *args {
        [Number(number)] if number.abs() < 1 << 12 || (number % (1 << 12) == 0 && number.abs() < 1 << 24) => {
            Some(number)
        }
        [Number(number @ -4095..4096), Word("lsl"), Number(by @ (0 | 12))] => Some(number << by),
        _ => None,
    }
}

/// Of `and`, `orr` and `eor`: one run of ones, rotated and repeated.
pub fn pattern(number: i128, width: u32) -> Option<u64> {
    let bits = fitted(number, width)?;
    let whole = if width == 32 { bits << 32 | bits } else { bits };
    let period = [2, 4, 8, 16, 32, 64].into_iter().find(|&period| whole.rotate_left(period) == whole)?;
    ((whole ^ whole.rotate_left(1)).count_ones() == 2 * 64 / period).then_some(bits)
}

/// Of `mov`, which stands for `movz`, `movn` or `orr`.
pub fn moved(number: i128, width: u32) -> Option<u64> {
    let bits = fitted(number, width)?;
    let is_one_half = |bits: u64| (0..width).step_by(16).any(|low| bits & !(0xffff << low) == 0);
    if is_one_half(bits) || is_one_half(!bits & ones(width)) { Some(bits) } else { pattern(number, width) }
}

/// Of `movz`, `movn` and `movk`: 16 bits, and where they go.
pub fn half(args: &[Arg], width: u32) -> Option<(u64, u32)> {
    match *args {
        [Number(number @ 0..0x1_0000)] => Some((number as u64, 0)),
        [Number(number @ 0..0x1_0000), Word("lsl"), Number(by @ (0 | 16 | 32 | 48))] if by < width.into() => {
            Some((number as u64, by as u32))
        }
        _ => None,
    }
}

/// One lane of `movi` and its kin.
pub fn lane(args: &[Arg], width: u32) -> Option<u64> {
    match (args, width) {
        (&[Number(number)], 64) => {
            fitted(number, 64).filter(|bits| bits.to_le_bytes().iter().all(|b| matches!(b, 0 | 255)))
        }
        (&[Number(number @ 0..256)], _) => Some(number as u64),
        (&[Number(number @ 0..256), Word("lsl"), Number(by @ (0 | 8 | 16 | 24))], ..=32) if by < width.into() => {
            Some((number as u64) << by)
        }
        (&[Number(number @ 0..256), Word("msl"), Number(by @ (8 | 16))], 32) => {
            Some((number as u64) << by | ones(by as u32))
        }
        _ => None,
    }
}

/// Of `fmov`: four bits of fraction, and three of exponent.
pub fn float(value: f64, width: u32) -> Option<u64> {
    let bits = value.to_bits();
    let is_encodable = bits.trailing_zeros() >= 48 && (0.125..32.0).contains(&value.abs());
    match width {
        32 if is_encodable => Some((value as f32).to_bits().into()),
        64 if is_encodable => Some(bits),
        _ => None,
    }
}
