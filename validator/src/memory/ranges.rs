//! Sets of offsets.

use smallvec::SmallVec;

/// A half-open range of offsets.
pub type Span = (i64, i64);

pub fn overlap(a: Span, b: Span) -> Option<Span> {
    Some((a.0.max(b.0), a.1.min(b.1))).filter(|common| common.0 < common.1)
}

/// Sorted spans that neither overlap nor touch.
#[derive(Clone, Debug, Default)]
pub struct Ranges(SmallVec<[Span; 4]>);

impl Ranges {
    pub fn insert(&mut self, mut span: Span) {
        let first = self.0.partition_point(|known| known.1 < span.0);
        let end = self.0.partition_point(|known| known.0 <= span.1);
        for known in self.0.drain(first..end) {
            span = (span.0.min(known.0), span.1.max(known.1));
        }
        self.0.insert(first, span);
    }

    /// The parts of `span` that are not in the set.
    pub fn gaps(&self, span: Span) -> SmallVec<[Span; 2]> {
        let mut gaps = SmallVec::new();
        let mut next = span.0;
        for known in &self.0[self.0.partition_point(|known| known.1 <= span.0)..] {
            if known.0 >= span.1 {
                break;
            }
            gaps.extend(overlap((next, known.0), span));
            next = known.1;
        }
        gaps.extend(overlap((next, span.1), span));
        gaps
    }

    pub fn covers(&self, span: Span) -> bool {
        self.gaps(span).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use quickcheck::{Gen, QuickCheck};

    #[test]
    fn gaps_are_the_offsets_never_inserted() {
        fn property(inserted: Vec<(u8, u8)>, asked: (u8, u8)) -> bool {
            let span = |(start, length): (u8, u8)| (i64::from(start % 40), i64::from(start % 40 + length % 9 + 1));
            let mut ranges = Ranges::default();
            inserted.iter().for_each(|&each| ranges.insert(span(each)));
            let is_free = |offset: &i64| inserted.iter().all(|&each| !(span(each).0..span(each).1).contains(offset));
            let gaps = ranges.gaps(span(asked));
            gaps.iter().flat_map(|gap| gap.0..gap.1).eq((span(asked).0..span(asked).1).filter(is_free))
        }
        QuickCheck::new().rng(Gen::from_size_and_seed(8, 1)).quickcheck(property as fn(_, _) -> bool);
    }
}
