//! States of memory, as hash-consed lists of effects. Equal histories are one state, on either side and any path.

use super::footprint::{Footprint, Footprints};
use crate::exec::Scalar;
use crate::term::Term;
use ldst_ir::AddrSpace;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::Rc;

/// A state of memory. The default is the state at entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory(u32);

/// Where a pointer points. The address is `base + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub object: Term,
    /// The parameter that the pointer is based on, counted from 1.
    pub tag: Term,
    pub space: AddrSpace,
    pub base: Term,
    pub offset: i64,
}

/// The bytes from a place onwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Loc {
    pub at: Place,
    /// 64 bits wide.
    pub length: Term,
    /// The length, if it is a small constant.
    pub bytes: Option<i64>,
}

/// How many releases and acquires came before. A call that synchronizes is one of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub releases: u32,
    pub acquires: u32,
}

/// The memory that a callee, a caller or another thread can get at.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reach {
    /// Every object that the function did not allocate.
    pub foreign: bool,
    pub objects: SmallVec<[Term; 4]>,
    /// A set of tags: what is accessed through them is out of reach after all.
    pub hidden: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Data {
    /// A scalar as wide as the location.
    Value(Scalar),
    /// One byte, over and over.
    Repeat(Scalar),
    Uninitialized,
    /// What a place held in an earlier state.
    Copy(Memory, Place),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Write {
    pub loc: Loc,
    pub data: Data,
    /// The write happens only if this holds.
    pub guard: Term,
    /// The location is all of its object, and the data is the same throughout.
    pub whole: bool,
    /// The event, if the write is atomic: other threads may then write there too.
    pub atomic: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Write(Write),
    /// A callee changes what it reaches. If it cannot read a byte first, it is `partial`: the byte may survive.
    Call {
        event: u32,
        reach: Rc<Reach>,
        partial: bool,
        synchronizes: bool,
    },
    /// A release may give bytes away, and an acquire may get them back with other values.
    Sync {
        event: u32,
        reach: Rc<Reach>,
        release: bool,
        acquire: bool,
    },
}

impl Effect {
    /// Marks the number under which an event's release changes memory.
    pub const RELEASE: u32 = 1 << 24;
    /// Marks the number under which other threads change what an event has written atomically.
    pub const ATOMIC: u32 = 1 << 25;
}

struct Entry {
    before: Memory,
    effect: Effect,
    depth: u32,
    /// The first of the states with consecutive numbers that lead to this one.
    first_in_row: Memory,
    clock: Clock,
}

/// A state, as seen through pointers of one space and one tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vantage {
    pub state: Memory,
    pub space: AddrSpace,
    pub tag: Term,
}

#[derive(Default)]
pub struct Log {
    entries: Vec<Entry>,
    index: FxHashMap<(Memory, Effect), Memory>,
    footprints: Footprints,
    vantages: Vec<Vantage>,
    vantage_index: FxHashMap<Vantage, u32>,
}

impl Place {
    pub fn moved(self, by: i64) -> Place {
        Place { offset: self.offset + by, ..self }
    }

    /// Places with one key differ only by their offsets.
    pub fn key(&self) -> (Term, Term, AddrSpace) {
        (self.object, self.base, self.space)
    }
}

impl Loc {
    /// The first offset and the one past the last, if the length is a small constant.
    pub fn span(&self) -> Option<(i64, i64)> {
        Some((self.at.offset, self.at.offset + self.bytes?))
    }

    /// Whether two locations are visibly the same bytes.
    pub fn is_at(&self, other: &Loc) -> bool {
        (self.at.key(), self.at.offset, self.bytes) == (other.at.key(), other.at.offset, other.bytes)
    }

    /// Whether this visibly holds every byte of `inner`.
    pub fn contains(&self, inner: &Loc) -> bool {
        self.at.key() == inner.at.key() && self.span().zip(inner.span()).is_some_and(|(a, b)| a.0 <= b.0 && b.1 <= a.1)
    }

    /// Whether two locations visibly share a byte.
    pub fn touches(&self, other: &Loc) -> bool {
        self.at.key() == other.at.key() && self.span().zip(other.span()).is_some_and(|(a, b)| a.0 < b.1 && b.0 < a.1)
    }
}

impl Clock {
    /// Whether an access that the source makes at this time may be made at time `target`: accesses may move up over
    /// releases and down over acquires.
    pub fn admits(self, target: Clock) -> bool {
        target.releases <= self.releases && target.acquires >= self.acquires
    }
}

impl Reach {
    pub fn is_empty(&self) -> bool {
        !self.foreign && self.objects.is_empty()
    }
}

impl Write {
    pub fn new(loc: Loc, data: Data) -> Write {
        Write { loc, data, guard: Term::TRUE, whole: false, atomic: None }
    }
}

impl Log {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.index.clear();
        self.index.shrink_to(256);
        self.footprints.clear();
        self.vantages.clear();
        self.vantage_index.clear();
    }

    pub fn after(&mut self, before: Memory, effect: Effect, footprint: Footprint) -> Memory {
        let (depth, mut clock) = (self.depth(before) + 1, self.clock(before));
        let (release, acquire) = match effect {
            Effect::Write(_) => (false, false),
            Effect::Call { synchronizes, .. } => (synchronizes, synchronizes),
            Effect::Sync { release, acquire, .. } => (release, acquire),
        };
        clock.releases += u32::from(release);
        clock.acquires += u32::from(acquire);
        *self.index.entry((before, effect)).or_insert_with_key(|(_, effect)| {
            let state = Memory(self.entries.len() as u32 + 1);
            let row = self.entries.last().filter(|_| before.0 + 1 == state.0).map(|entry| entry.first_in_row);
            self.entries.push(Entry {
                before,
                effect: effect.clone(),
                depth,
                first_in_row: row.unwrap_or(state),
                clock,
            });
            self.footprints.push(state.0, footprint);
            state
        })
    }

    /// Like [`last`](Self::last), but passes over effects that cannot meet a footprint.
    pub fn last_at(&self, mut state: Memory, footprint: &Footprint) -> Option<(&Effect, Memory)> {
        loop {
            let first = self.entry(state)?.first_in_row;
            match self.footprints.latest(state.0, footprint)? {
                found if found >= first.0 => return self.last(Memory(found)),
                _ => state = self.entry(first)?.before,
            }
        }
    }

    fn entry(&self, state: Memory) -> Option<&Entry> {
        self.entries.get((state.0 as usize).checked_sub(1)?)
    }

    /// The last effect of a state and the state before it, unless it is the state at entry.
    #[inline]
    pub fn last(&self, state: Memory) -> Option<(&Effect, Memory)> {
        self.entry(state).map(|entry| (&entry.effect, entry.before))
    }

    /// The effects of a state, the newest first.
    pub fn history(&self, state: Memory) -> impl Iterator<Item = &Effect> {
        std::iter::successors(self.last(state), |&(_, before)| self.last(before)).map(|(effect, _)| effect)
    }

    fn depth(&self, state: Memory) -> u32 {
        self.entry(state).map_or(0, |entry| entry.depth)
    }

    pub fn clock(&self, state: Memory) -> Clock {
        self.entry(state).map_or_else(Clock::default, |entry| entry.clock)
    }

    /// The last state that both histories passed through.
    pub fn fork(&self, mut a: Memory, mut b: Memory) -> Memory {
        while a != b {
            let deeper = if self.depth(a) > self.depth(b) { &mut a } else { &mut b };
            *deeper = self.last(*deeper).map_or_else(Memory::default, |(_, before)| before);
        }
        a
    }

    pub fn vantage_number(&mut self, vantage: Vantage) -> u32 {
        *self.vantage_index.entry(vantage).or_insert_with(|| {
            self.vantages.push(vantage);
            self.vantages.len() as u32 - 1
        })
    }

    pub fn vantage(&self, number: u32) -> Vantage {
        self.vantages[number as usize]
    }
}
