//! The bytes that an access of a concrete run touches, as numbers, so that a long run need not compare all with all.
//!
//! This only skips what [`exact`](super::exact) would find to be apart. It changes no result.

use super::{Loc, Write};
use crate::path::Path;
use crate::term::Term;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

const WORD: u64 = 8;
/// A longer write is listed as one that may be anywhere in its object.
const LONGEST_LISTED: u64 = 64;

/// The default may be any byte.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    object: Option<Term>,
    /// The first flat address, and the one past the last.
    span: Option<(u64, u64)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum List {
    Anywhere,
    /// All that are in an object, and those that may be at any place in it.
    In(Term),
    SomewhereIn(Term),
    Word(Term, u64),
}

/// Rising numbers, listed by their footprints.
#[derive(Default)]
pub struct Footprints(FxHashMap<List, Vec<u32>>);

impl Footprint {
    pub fn may_meet(&self, other: &Footprint) -> bool {
        self.object.zip(other.object).is_none_or(|(a, b)| a == b)
            && self.span.zip(other.span).is_none_or(|(a, b)| a.0 < b.1 && b.0 < a.1)
    }

    fn words(&self, object: Term) -> Option<impl Iterator<Item = List>> {
        let (start, end) = self.span.filter(|(start, end)| end - start <= LONGEST_LISTED)?;
        Some((start / WORD..end.div_ceil(WORD)).map(move |word| List::Word(object, word)))
    }
}

impl Footprints {
    pub fn clear(&mut self) {
        self.0.clear();
        self.0.shrink_to(256);
    }

    pub fn push(&mut self, number: u32, footprint: Footprint) {
        let lists: SmallVec<[List; 4]> = match footprint.object.map(|object| (object, footprint.words(object))) {
            None => smallvec![List::Anywhere],
            Some((object, None)) => smallvec![List::In(object), List::SomewhereIn(object)],
            Some((object, Some(words))) => words.chain([List::In(object)]).collect(),
        };
        lists.into_iter().for_each(|list| self.0.entry(list).or_default().push(number));
    }

    /// The greatest number up to `limit` whose footprint may meet this one.
    pub fn latest(&self, limit: u32, footprint: &Footprint) -> Option<u32> {
        let Some(object) = footprint.object else { return Some(limit) };
        let lists: SmallVec<[List; 4]> = match footprint.words(object) {
            None => smallvec![List::Anywhere, List::In(object)],
            Some(words) => words.chain([List::Anywhere, List::SomewhereIn(object)]).collect(),
        };
        let latest = |numbers: &Vec<u32>| numbers[..numbers.partition_point(|&number| number <= limit)].last().copied();
        lists.iter().filter_map(|list| latest(self.0.get(list)?)).max()
    }
}

impl Path<'_, '_> {
    pub fn footprint(&mut self, loc: &Loc) -> Footprint {
        if self.world.is_none() {
            return Footprint::default();
        }
        let address = self.flat_address(loc.at);
        self.footprint_at(loc.at.object, address, self.terms.as_u64(loc.length))
    }

    pub fn footprint_of_write(&mut self, write: &Write) -> Footprint {
        let footprint = self.footprint(&write.loc);
        Footprint { span: footprint.span.filter(|_| !write.whole), ..footprint }
    }

    pub(super) fn footprint_at(&self, object: Term, address: Term, length: Option<u64>) -> Footprint {
        let object = Some(object).filter(|&object| self.world.is_some() && self.terms.is_constant(object));
        let span = object.and(self.terms.as_u64(address)).and_then(|start| Some((start, start.checked_add(length?)?)));
        Footprint { object, span }
    }
}
