//! Sets of the bytes of one access.

use std::ops::Range;

/// The first byte is the lowest bit.
pub type ByteMask = u128;

/// The range must not be empty.
#[inline]
pub fn mask_of(bytes: Range<u32>) -> ByteMask {
    ByteMask::MAX >> (ByteMask::BITS - (bytes.end - bytes.start)) << bytes.start
}

/// From the first byte to the last.
pub fn hull(mask: ByteMask) -> Option<Range<u32>> {
    (mask != 0).then(|| mask.trailing_zeros()..ByteMask::BITS - mask.leading_zeros())
}

/// The stretches of neighbouring bytes, in order.
pub fn runs(mut mask: ByteMask) -> impl Iterator<Item = Range<u32>> {
    std::iter::from_fn(move || {
        let start = hull(mask)?.start;
        let run = start..start + (mask >> start).trailing_ones();
        mask &= !mask_of(run.clone());
        Some(run)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use quickcheck::{Arbitrary, Gen};

    #[test]
    fn runs_are_apart_and_make_up_the_mask() {
        let mut random = Gen::from_size_and_seed(100, 1);
        for mask in (0..500).map(|_| ByteMask::arbitrary(&mut random)) {
            let found: Vec<_> = runs(mask).collect();
            assert!(found.windows(2).all(|pair| pair[0].end < pair[1].start));
            assert_eq!(found.into_iter().map(mask_of).sum::<ByteMask>(), mask);
        }
    }
}
