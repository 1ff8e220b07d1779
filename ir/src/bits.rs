//! Bit strings of any width, with wrapping arithmetic.
//!
//! Both operands of a binary operation have the same width. Up to 128 bits nothing is allocated. Every operation
//! is total: division by zero and oversized shifts give the results that SMT-LIB defines.

use num_bigint::BigUint;
use std::{cmp::Ordering, fmt, sync::Arc};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bits {
    width: u32,
    repr: Repr,
}

/// `Small` exactly when the width is at most 128. Bits above the width are zero.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small([u64; 2]),
    Big(Arc<BigUint>),
}

fn big_mask(width: u32) -> BigUint {
    (BigUint::from(1u8) << width) - 1u8
}

impl Bits {
    /// The low `width` bits of `value`.
    #[inline]
    pub fn new(width: u32, value: u128) -> Bits {
        if width > 128 {
            return Bits { width, repr: Repr::Big(Arc::new(value.into())) };
        }
        let value = value & u128::MAX.checked_shr(128 - width).unwrap_or(0);
        Bits { width, repr: Repr::Small([value as u64, (value >> 64) as u64]) }
    }

    /// `value` in two's complement.
    #[inline]
    pub fn signed(width: u32, value: i128) -> Bits {
        if width <= 128 { Bits::new(width, value as u128) } else { Bits::new(128, value as u128).sext(width) }
    }

    /// The low `width` bits of `value`.
    pub fn from_big(width: u32, value: BigUint) -> Bits {
        let value = if value.bits() > width.into() { value & big_mask(width) } else { value };
        match u128::try_from(&value) {
            Ok(small) => Bits::new(width, small),
            Err(_) => Bits { width, repr: Repr::Big(Arc::new(value)) },
        }
    }

    pub fn zero(width: u32) -> Bits {
        Bits::new(width, 0)
    }

    pub fn ones(width: u32) -> Bits {
        if width <= 128 { Bits::new(width, u128::MAX) } else { Bits::from_big(width, big_mask(width)) }
    }

    /// The most negative signed value.
    pub fn sign_bit(width: u32) -> Bits {
        Bits::new(width, 1).shl(width - 1)
    }

    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    fn small(&self) -> Option<u128> {
        match self.repr {
            Repr::Small([low, high]) => Some(u128::from(high) << 64 | u128::from(low)),
            Repr::Big(_) => None,
        }
    }

    pub fn to_big(&self) -> BigUint {
        match &self.repr {
            Repr::Small(_) => self.small().unwrap_or_default().into(),
            Repr::Big(big) => BigUint::clone(big),
        }
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u128(&self) -> Option<u128> {
        self.small().or_else(|| self.to_big().try_into().ok())
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        self.to_u128()?.try_into().ok()
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.small() {
            Some(value) => {
                let unused = (128 - self.width) % 128;
                (((value << unused) as i128) >> unused).try_into().ok()
            }
            None => Some(self.resize(64)).filter(|low| low.sext(self.width) == *self)?.to_i64(),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_u128() == Some(0)
    }

    pub fn is_ones(&self) -> bool {
        self.count_ones() == self.width
    }

    pub fn is_negative(&self) -> bool {
        self.bit(self.width - 1)
    }

    pub fn bit(&self, index: u32) -> bool {
        match &self.repr {
            Repr::Small(words) => index < 128 && words[index as usize / 64] >> (index % 64) & 1 == 1,
            Repr::Big(big) => big.bit(index.into()),
        }
    }

    pub fn count_ones(&self) -> u32 {
        self.small().map_or_else(|| self.to_big().count_ones() as u32, u128::count_ones)
    }

    pub fn trailing_zeros(&self) -> u32 {
        let big = || self.to_big().trailing_zeros().map_or(self.width, |count| count as u32);
        self.small().map_or_else(big, u128::trailing_zeros).min(self.width)
    }

    #[inline]
    fn zip(
        &self,
        other: &Bits,
        small: impl FnOnce(u128, u128) -> u128,
        big: impl FnOnce(BigUint, BigUint) -> BigUint,
    ) -> Bits {
        debug_assert_eq!(self.width, other.width);
        match (self.small(), other.small()) {
            (Some(a), Some(b)) => Bits::new(self.width, small(a, b)),
            _ => Bits::from_big(self.width, big(self.to_big(), other.to_big())),
        }
    }

    pub fn add(&self, other: &Bits) -> Bits {
        self.zip(other, u128::wrapping_add, |a, b| a + b)
    }

    pub fn sub(&self, other: &Bits) -> Bits {
        self.zip(other, u128::wrapping_sub, |a, b| a + (b ^ big_mask(self.width)) + 1u8)
    }

    pub fn mul(&self, other: &Bits) -> Bits {
        self.zip(other, u128::wrapping_mul, |a, b| a * b)
    }

    pub fn and(&self, other: &Bits) -> Bits {
        self.zip(other, |a, b| a & b, |a, b| a & b)
    }

    pub fn or(&self, other: &Bits) -> Bits {
        self.zip(other, |a, b| a | b, |a, b| a | b)
    }

    pub fn xor(&self, other: &Bits) -> Bits {
        self.zip(other, |a, b| a ^ b, |a, b| a ^ b)
    }

    pub fn not(&self) -> Bits {
        self.xor(&Bits::ones(self.width))
    }

    pub fn neg(&self) -> Bits {
        Bits::zero(self.width).sub(self)
    }

    fn negated_if(&self, condition: bool) -> Bits {
        if condition { self.neg() } else { self.clone() }
    }

    fn magnitude(&self) -> Bits {
        self.negated_if(self.is_negative())
    }

    pub fn udiv(&self, other: &Bits) -> Bits {
        if other.is_zero() { Bits::ones(self.width) } else { self.zip(other, |a, b| a / b, |a, b| a / b) }
    }

    pub fn urem(&self, other: &Bits) -> Bits {
        if other.is_zero() { self.clone() } else { self.zip(other, |a, b| a % b, |a, b| a % b) }
    }

    pub fn sdiv(&self, other: &Bits) -> Bits {
        self.magnitude().udiv(&other.magnitude()).negated_if(self.is_negative() != other.is_negative())
    }

    pub fn srem(&self, other: &Bits) -> Bits {
        self.magnitude().urem(&other.magnitude()).negated_if(self.is_negative())
    }

    pub fn shl(&self, amount: u32) -> Bits {
        match self.small() {
            Some(value) => Bits::new(self.width, value.checked_shl(amount).unwrap_or(0)),
            None => Bits::from_big(self.width, self.to_big() << amount.min(self.width)),
        }
    }

    pub fn lshr(&self, amount: u32) -> Bits {
        self.extract(amount, self.width)
    }

    pub fn ashr(&self, amount: u32) -> Bits {
        if self.is_negative() { self.not().lshr(amount).not() } else { self.lshr(amount) }
    }

    /// `width` bits from bit `low` upwards; bits past the end read as zero.
    #[inline]
    pub fn extract(&self, low: u32, width: u32) -> Bits {
        match self.small() {
            Some(value) => Bits::new(width, value.checked_shr(low).unwrap_or(0)),
            None => Bits::from_big(width, self.to_big() >> low),
        }
    }

    /// Truncates or zero-extends.
    pub fn resize(&self, width: u32) -> Bits {
        self.extract(0, width)
    }

    /// Truncates or sign-extends.
    pub fn sext(&self, width: u32) -> Bits {
        if self.is_negative() { self.not().resize(width).not() } else { self.resize(width) }
    }

    /// `self` in the high bits and `low` in the low bits.
    pub fn concat(&self, low: &Bits) -> Bits {
        let width = self.width + low.width;
        self.resize(width).shl(low.width).or(&low.resize(width))
    }

    pub fn cmp_unsigned(&self, other: &Bits) -> Ordering {
        match (self.small(), other.small()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.to_big().cmp(&other.to_big()),
        }
    }

    pub fn cmp_signed(&self, other: &Bits) -> Ordering {
        other.is_negative().cmp(&self.is_negative()).then_with(|| self.cmp_unsigned(other))
    }
}

/// The signed value in decimal, as LLVM prints integers.
impl fmt::Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.to_i64() {
            Some(value) => write!(f, "{value}"),
            None => write!(f, "{}{}", if self.is_negative() { "-" } else { "" }, self.magnitude().to_big()),
        }
    }
}

impl fmt::LowerHex for Bits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::LowerHex::fmt(&self.to_big(), f)
    }
}

impl fmt::Debug for Bits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "i{} {self}", self.width)
    }
}
