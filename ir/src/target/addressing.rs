//! Addressing modes: the constants that a load or a store adds to its base by itself.
//!
//! They decide only which form of an address is cheapest, never what a program means.

use super::Space;

/// The range of one immediate field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offsets {
    /// From the first to the second, in bytes.
    Bytes(i32, i32),
    /// From the first to the second, in units of the access's size.
    Scaled(i32, i32),
}

impl Offsets {
    pub(super) const ANY_32_BITS: &[Offsets] = &[Offsets::Bytes(i32::MIN, i32::MAX)];

    fn hold(self, offset: i64, size: u32) -> bool {
        let (least, most, unit) = match self {
            Offsets::Bytes(least, most) => (least, most, 1),
            Offsets::Scaled(least, most) => (least, most, i64::from(size.max(1))),
        };
        offset % unit == 0 && (least.into()..=most.into()).contains(&(offset / unit))
    }
}

impl Space {
    /// Whether an access of `size` bytes can add this offset to its base by itself.
    pub fn absorbs(&self, offset: i64, size: u32) -> bool {
        self.offsets.iter().any(|field| field.hold(offset, size))
    }
}
