//! Binary relations over at most [`EVENTS`] events, as bit sets.
//!
//! A [`Relation`] is one word. A [`Sliced`] is 128 relations side by side, one in each bit of [`Lanes`], so that one
//! operation serves every way of giving orderings to the same accesses. No operation lets one lane affect another.

use std::ops::{BitAnd, BitOr, Sub};

pub const EVENTS: usize = 8;

/// One bit for each of the programs that are judged together.
pub type Lanes = u128;

pub const EVERY_LANE: Lanes = Lanes::MAX;

/// Bit `8 * a + b` says that `a` is related to `b`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Relation(u64);

impl Relation {
    pub const IDENTITY: Relation = Relation(0x8040_2010_0804_0201);
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

    pub fn of(events: usize, related: impl Fn(usize, usize) -> bool) -> Relation {
        let mut relation = Relation::default();
        for a in 0..events {
            for b in 0..events {
                relation.0 |= u64::from(related(a, b)) << (EVENTS * a + b);
            }
        }
        relation
    }

    #[inline]
    pub fn edge(a: usize, b: usize) -> Relation {
        Relation(1 << (EVENTS * a + b))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The edges that start at `a`.
    #[inline]
    pub fn leaving(self, a: usize) -> Relation {
        Relation(self.0 & (0xff << (EVENTS * a)))
    }

    /// The edges that end at `b`.
    #[inline]
    pub fn entering(self, b: usize) -> Relation {
        Relation(self.0 & (Relation::FIRST_COLUMN << b))
    }

    #[inline]
    pub fn edges(self) -> Edges {
        Edges(self.0)
    }

    pub fn inverse(self) -> Relation {
        self.edges().fold(Relation::default(), |inverse, (a, b)| inverse | Relation::edge(b, a))
    }

    /// The paths of one edge of `self` and one of `next` that meet at `middle`.
    #[inline]
    fn through(self, middle: usize, next: Relation) -> Relation {
        Relation(((self.0 >> middle) & Relation::FIRST_COLUMN) * ((next.0 >> (EVENTS * middle)) & 0xff))
    }

    pub fn then(self, next: Relation) -> Relation {
        (0..EVENTS).fold(Relation::default(), |paths, middle| paths | self.through(middle, next))
    }

    pub fn optional(self) -> Relation {
        self | Relation::IDENTITY
    }

    pub fn closure(self) -> Relation {
        (0..EVENTS).fold(self, |paths, middle| paths | paths.through(middle, paths))
    }

    pub fn is_acyclic(self) -> bool {
        (self.closure() & Relation::IDENTITY).is_empty()
    }
}

impl BitOr for Relation {
    type Output = Relation;
    #[inline]
    fn bitor(self, other: Relation) -> Relation {
        Relation(self.0 | other.0)
    }
}

impl BitAnd for Relation {
    type Output = Relation;
    #[inline]
    fn bitand(self, other: Relation) -> Relation {
        Relation(self.0 & other.0)
    }
}

impl Sub for Relation {
    type Output = Relation;
    #[inline]
    fn sub(self, other: Relation) -> Relation {
        Relation(self.0 & !other.0)
    }
}

pub struct Edges(u64);

impl Iterator for Edges {
    type Item = (usize, usize);

    #[inline]
    fn next(&mut self) -> Option<(usize, usize)> {
        let bit = self.0.trailing_zeros() as usize;
        self.0 &= self.0.checked_sub(1)?;
        Some((bit / EVENTS, bit % EVENTS))
    }
}

#[derive(Clone)]
pub struct Sliced {
    /// The edges that some lane has.
    present: Relation,
    lanes: [[Lanes; EVENTS]; EVENTS],
}

impl Sliced {
    /// The same relation in every lane.
    pub fn of(relation: Relation) -> Sliced {
        let mut sliced = Sliced { present: relation, lanes: [[0; EVENTS]; EVENTS] };
        for (a, b) in relation.edges() {
            sliced.lanes[a][b] = EVERY_LANE;
        }
        sliced
    }

    /// Relates each event to itself, in the lanes given for it.
    pub fn diagonal(members: impl Iterator<Item = Lanes>) -> Sliced {
        let mut sliced = Sliced::of(Relation::default());
        members.enumerate().for_each(|(event, lanes)| sliced.add(event, event, lanes));
        sliced
    }

    #[inline]
    pub fn get(&self, a: usize, b: usize) -> Lanes {
        self.lanes[a][b]
    }

    #[inline]
    pub fn add(&mut self, a: usize, b: usize, lanes: Lanes) {
        if lanes != 0 {
            self.present = self.present | Relation::edge(a, b);
            self.lanes[a][b] |= lanes;
        }
    }

    /// Adds an edge to a transitive relation, and keeps it transitive.
    pub fn add_transitively(&mut self, a: usize, b: usize, lanes: Lanes) {
        let lanes = lanes & !self.get(a, b);
        if lanes == 0 {
            return;
        }
        for (first, _) in self.present.optional().entering(a).edges() {
            let reaching = if first == a { lanes } else { lanes & self.get(first, a) };
            self.add(first, b, reaching);
            for (_, last) in self.present.leaving(b).edges() {
                self.add(first, last, reaching & self.get(b, last));
            }
        }
    }

    /// Adds the edges of `other` that are also in `filter`.
    pub fn add_within(&mut self, other: &Sliced, filter: Relation) {
        for (a, b) in (other.present & filter).edges() {
            self.add(a, b, other.get(a, b));
        }
    }

    pub fn or(mut self, other: &Sliced) -> Sliced {
        self.add_within(other, other.present);
        self
    }

    pub fn then(&self, next: &Sliced) -> Sliced {
        let mut paths = Sliced::of(Relation::default());
        for (a, middle) in self.present.edges() {
            for (_, b) in next.present.leaving(middle).edges() {
                paths.add(a, b, self.get(a, middle) & next.get(middle, b));
            }
        }
        paths
    }

    /// The lanes that have an edge of `relation`.
    pub fn meets(&self, relation: Relation) -> Lanes {
        (self.present & relation).edges().fold(0, |lanes, (a, b)| lanes | self.get(a, b))
    }

    /// The lanes that have a cycle.
    pub fn cycles(&self) -> Lanes {
        if self.present.is_acyclic() {
            return 0;
        }
        let mut closure = Sliced::of(Relation::default());
        self.present.edges().for_each(|(a, b)| closure.add_transitively(a, b, self.get(a, b)));
        closure.meets(Relation::IDENTITY)
    }
}
