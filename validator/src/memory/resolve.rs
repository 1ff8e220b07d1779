//! Tier 1 reads: walking back through a state's history to the effect that supplies each byte.
//!
//! The walk passes only effects that cannot touch the bytes while the source is defined. Where it cannot go on, the
//! bytes are [`Content::Opaque`]. An opaque read that an earlier one of the source is known to cover takes that
//! one's state, so that the two are one term.

use super::ranges::{Span, overlap};
use super::{Data, Effect, Focus, Loc, Memory, Place, Write};
use crate::exec::Scalar;
use crate::pair::Side;
use crate::path::Path;
use crate::term::{Field, Term, deeper};
use smallvec::SmallVec;

/// Reads of constant globals longer than this stay opaque.
const LONGEST_FOLDED_READ: i64 = 256;

/// What some neighbouring bytes hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    /// A stored value, from this many bytes into it.
    Value(Scalar, i64),
    Repeat(Scalar),
    Uninitialized,
    Opaque(Memory, Place),
}

/// Contents with their lengths, by rising address.
pub type Segments = SmallVec<[(Content, i64); 2]>;

/// How to treat bytes that another thread may be writing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Races {
    Exact,
    /// As if it did not. A racy read is undef, so this is one of the values that the source may choose.
    Ignored,
}

impl Content {
    pub fn skip(self, bytes: i64) -> Content {
        match self {
            Content::Value(value, skipped) => Content::Value(value, skipped + bytes),
            Content::Opaque(state, at) => Content::Opaque(state, at.moved(bytes)),
            uniform => uniform,
        }
    }
}

impl Path<'_, '_> {
    /// What `bytes` bytes at a place hold.
    pub fn segments(&mut self, state: Memory, at: Place, bytes: i64) -> Segments {
        let mut segments = Segments::new();
        if self.uses_rules() {
            self.resolve(state, at, (at.offset, at.offset + bytes), Races::Exact, &mut segments);
        } else {
            segments.push((Content::Opaque(state, at), bytes));
        }
        segments
    }

    pub fn resolve(&mut self, state: Memory, at: Place, span: Span, races: Races, out: &mut Segments) {
        let (at, bytes) = (Place { offset: span.0, ..at }, span.1 - span.0);
        if bytes <= 0 {
            return;
        }
        let loc = self.loc(at, bytes);
        let (stop, supplier) = self.walk(state, &loc, races);
        match supplier {
            Some((write, before)) => {
                let own =
                    if write.whole { span } else { write.loc.span().and_then(|s| overlap(s, span)).unwrap_or(span) };
                deeper(|| self.resolve(before, at, (span.0, own.0), races, out));
                self.written(&write, own, out);
                deeper(|| self.resolve(before, at, (own.1, span.1), races, out));
            }
            None if let Some(own) = self.conditional_part(stop, &loc).filter(|&own| own != span) => {
                for part in [(span.0, own.0), own, (own.1, span.1)] {
                    deeper(|| self.resolve(stop, at, part, races, out));
                }
            }
            None if stop == Memory::default()
                && bytes <= LONGEST_FOLDED_READ
                && let Some(known) = self.initializer_bytes(at, bytes) =>
            {
                out.extend(known.iter().map(|&byte| (Content::Value(byte, 0), 1)));
            }
            None => out.push((Content::Opaque(stop, at), bytes)),
        }
    }

    /// The bytes of `loc` that the last effect may write, if it is a write to the same base.
    fn conditional_part(&self, state: Memory, loc: &Loc) -> Option<Span> {
        let (Effect::Write(write), _) = self.log.last(state)? else { return None };
        overlap(write.loc.span()?, loc.span()?).filter(|_| write.loc.at.key() == loc.at.key())
    }

    /// What a write puts in some of its bytes.
    pub(super) fn written(&mut self, write: &Write, span: Span, out: &mut Segments) {
        let (skip, bytes) = (span.0 - write.loc.at.offset, span.1 - span.0);
        match write.data {
            Data::Value(value) => out.push((Content::Value(value, skip), bytes)),
            Data::Repeat(byte) => out.push((Content::Repeat(byte), bytes)),
            Data::Uninitialized => out.push((Content::Uninitialized, bytes)),
            Data::Copy(state, from) => {
                let start = from.offset + skip;
                deeper(|| self.resolve(state, from, (start, start + bytes), Races::Exact, out));
            }
        }
    }

    /// The newest state whose last effect may touch `loc`. If that is a write that surely supplies some of its
    /// bytes, the write too, and the state to ask about the others.
    fn walk(&mut self, mut state: Memory, loc: &Loc, races: Races) -> (Memory, Option<(Write, Memory)>) {
        if self.never_changes(loc) {
            return (Memory::default(), None);
        }
        // An acquire changes nothing that the thread has written since its last release.
        let mut acquired = None;
        while let Some((effect, before)) = self.log.last(state) {
            match effect {
                Effect::Write(write) => {
                    let write = *write;
                    if self.may_overlap(loc, &write.loc) {
                        let same_base = write.loc.at.key() == loc.at.key();
                        let all = (write.whole && write.loc.at.object == loc.at.object)
                            || (same_base
                                && write.loc.span().zip(loc.span()).is_some_and(|(w, l)| overlap(w, l) == Some(l)));
                        let supplies = (all || (same_base && write.loc.bytes.is_some() && acquired.is_none()))
                            && (write.atomic.is_none() || (races == Races::Ignored && acquired.is_none()))
                            && self.holds(write.guard);
                        return (acquired.unwrap_or(state), supplies.then_some((write, before)));
                    }
                }
                Effect::Call { reach, event, .. }
                    if self.glance(reach, &loc.at) == Some(false) || self.source_call_avoids(*event, loc) => {}
                Effect::Sync { reach, .. } if self.is_unshared(reach, &loc.at) => {}
                Effect::Sync { release: false, .. } => acquired = acquired.or(Some(state)),
                Effect::Sync { acquire: false, .. } if races == Races::Ignored && acquired.is_none() => {}
                Effect::Call { .. } | Effect::Sync { .. } => break,
            }
            state = before;
        }
        (acquired.unwrap_or(state), None)
    }

    pub(super) fn is_unshared(&self, reach: &super::Reach, at: &Place) -> bool {
        self.glance(reach, at) == Some(false) || self.pair.target.space(at.space).thread_private
    }

    /// Whether two locations may share a byte while the source is defined, one of them being written.
    pub fn may_overlap(&mut self, a: &Loc, b: &Loc) -> bool {
        if a.at.base == b.at.base
            && a.at.space == b.at.space
            && let (Some(first), Some(second)) = (a.span(), b.span())
        {
            if overlap(first, second).is_none() {
                return false;
            } else if a.at.object == b.at.object {
                return true;
            }
        }
        !(self.surely_differ(a.at.object, b.at.object)
            || (a.at.space != b.at.space && !self.pair.target.may_overlap(a.at.space, b.at.space))
            || self.promised_apart(a, b)
            || self.offsets_are_apart(a, b)
            || self.is_checked_apart(a, b)
            || (self.pair.is_machine()
                && (self.are_copied_apart(a, b) || self.outreaches(a, b) || self.outreaches(b, a))))
    }

    /// Whether one location lies further from its base, in one object, than the object of another is long.
    fn outreaches(&mut self, far: &Loc, other: &Loc) -> bool {
        let (size, Place { object, base, space, .. }) = (self.size_of(other.at.object), far.at);
        let is_longer = |(_, end): &Span| self.terms.as_u64(size).is_some_and(|size| *end > 0 && *end as u64 > size);
        far.span().filter(is_longer).is_some_and(|(_, end)| {
            [base, self.terms.offset(base, end)].into_iter().all(|address| {
                let inside = self.is_within(object, address, space);
                self.holds(inside)
            })
        })
    }

    /// Whether two locations are different parts of the two sides of a `memcpy`, which are the same or apart.
    fn are_copied_apart(&self, a: &Loc, b: &Loc) -> bool {
        let part = |loc: &Loc, side: &Loc| {
            let (own, whole) = loc.span().zip(side.span()).filter(|_| loc.at.key() == side.at.key())?;
            (overlap(own, whole) == Some(own)).then_some((own.0 - whole.0, own.1 - whole.0))
        };
        let are_apart =
            |a, b, [to, from]: &[Loc; 2]| part(a, to).zip(part(b, from)).is_some_and(|(a, b)| overlap(a, b).is_none());
        self.source_run().copies_apart.iter().any(|sides| are_apart(a, b, sides) || are_apart(b, a, sides))
    }

    /// Whether two addresses with a common part differ by too much to overlap, going by the range of the rest.
    fn offsets_are_apart(&mut self, a: &Loc, b: &Loc) -> bool {
        let Some((first, second)) = a.span().zip(b.span()) else { return false };
        if a.at.object != b.at.object || a.at.space != b.at.space || !self.terms.share_addend(a.at.base, b.at.base) {
            return false;
        }
        let distance = self.terms.difference(b.at.base, a.at.base);
        self.facts.are_apart(self.terms, distance, first.0 - second.1, first.1 - second.0)
    }

    /// Gives opaque bytes the state of an earlier read of the source that is known to hold the same, or less.
    fn share(&mut self, state: Memory, at: Place, span: Span, out: &mut Segments) {
        if span.0 >= span.1 {
            return;
        }
        let reads = self.index.reads.get(&at.key()).into_iter().flatten().filter(|read| read.1.tag == at.tag);
        let overlapping = reads.filter_map(|&(earlier, place, bytes)| {
            Some((earlier, overlap((place.offset, place.offset + bytes), span)?))
        });
        let mut candidates: SmallVec<[(Memory, Span); 4]> = overlapping.collect();
        // A read from another time may be less defined, so it is the last choice.
        candidates.sort_by_key(|&(earlier, _)| {
            (self.log.clock(earlier) != self.log.clock(state), earlier != state && self.side == Side::Target)
        });
        for (earlier, common) in candidates {
            let place = Place { offset: common.0, ..at };
            let loc = self.loc(place, common.1 - common.0);
            let covered = earlier == state
                || self.walk(earlier, &loc, Races::Exact) == self.walk(state, &loc, Races::Exact)
                || (self.side == Side::Target && self.memory_refines(earlier, state, &Focus::Bytes(loc)));
            if covered {
                self.share(state, at, (span.0, common.0), out);
                out.push((Content::Opaque(earlier, place), common.1 - common.0));
                return self.share(state, at, (common.1, span.1), out);
            }
        }
        let (at, bytes) = (Place { offset: span.0, ..at }, span.1 - span.0);
        if self.side == Side::Source {
            self.index.reads.entry(at.key()).or_default().push((state, at, bytes));
        }
        out.push((Content::Opaque(state, at), bytes));
    }

    /// What the running side reads at a place now.
    pub fn read_segments(&mut self, state: Memory, at: Place, bytes: i64) -> Segments {
        let found = self.segments(state, at, bytes);
        if !self.uses_rules() {
            return found;
        }
        let mut shared = Segments::new();
        for (content, bytes) in found {
            match content {
                Content::Opaque(state, at) => self.share(state, at, (at.offset, at.offset + bytes), &mut shared),
                _ => shared.push((content, bytes)),
            }
        }
        shared
    }

    /// What a load reads, if the last write that may reach it stores that very value. Both being aligned to their
    /// size, the write then hits all of the bytes or none.
    pub fn past_same_value(&mut self, segments: &Segments, races: Races) -> Option<Segments> {
        // Machine code would not get the same term, since it reads in other widths.
        let ([(Content::Opaque(state, at), bytes)], false) = (&segments[..], self.pair.is_machine()) else {
            return None;
        };
        let (state, at, bytes) = (*state, *at, *bytes);
        let (&Effect::Write(write), before) = self.log.last(state)? else { return None };
        let Data::Value(value) = write.data else { return None };
        if !self.uses_rules() || write.loc.bytes != Some(bytes) || write.atomic.is_some() || bytes.count_ones() != 1 {
            return None;
        }
        let is_likely = match self.as_read(value.bits) {
            Some((_, _, place, _)) if place == at => true,
            _ => self.segments(before, at, bytes)[..] == [(Content::Value(value, 0), bytes)],
        };
        let is_aligned = |path: &mut Self, place| {
            let address = path.address(place);
            let aligned = path.terms.aligned(address, bytes as u64);
            path.holds(aligned)
        };
        // An unrolled loop can make thousands of such writes in a row.
        if !is_likely || !is_aligned(self, at) || !is_aligned(self, write.loc.at) || self.solver.is_out_of_time() {
            return None;
        }
        let mut older = Segments::new();
        match races {
            Races::Exact => older = self.read_segments(before, at, bytes),
            Races::Ignored => self.resolve(before, at, (at.offset, at.offset + bytes), races, &mut older),
        }
        let older = deeper(|| self.past_same_value(&older, races)).unwrap_or(older);
        (self.assemble(&older, value.provenance != Term::NO_PROVENANCE) == value).then_some(older)
    }

    /// The scalar that some bytes make. It is poison if any of them is, and has the provenance of the first.
    pub fn assemble(&mut self, segments: &[(Content, i64)], with_provenance: bool) -> Scalar {
        let mut parts = SmallVec::new();
        let (mut poison, mut provenance) = (Term::FALSE, Term::NO_PROVENANCE);
        for (index, &(content, bytes)) in segments.iter().enumerate() {
            let part = self.materialize(content, bytes, with_provenance && index == 0);
            parts.push(part.bits);
            poison = self.terms.or(poison, part.poison);
            if with_provenance && index == 0 {
                provenance = part.provenance;
            }
        }
        Scalar::pointer(self.join_in_memory_order(parts), poison, provenance)
    }

    pub fn materialize(&mut self, content: Content, bytes: i64, with_provenance: bool) -> Scalar {
        match content {
            Content::Value(value, skip) => {
                let provenance = if skip == 0 { value.provenance } else { Term::NO_PROVENANCE };
                Scalar { bits: self.slice(value.bits, skip, bytes), provenance, ..value }
            }
            Content::Repeat(byte) => Scalar { bits: self.terms.join((0..bytes).map(|_| byte.bits)), ..byte },
            Content::Uninitialized => Scalar::plain(self.undef(bytes as u32 * 8)),
            Content::Opaque(state, at) if let Some(value) = self.through_guard(state, at, bytes, with_provenance) => {
                value
            }
            Content::Opaque(state, at) => {
                let mut poison = Term::FALSE;
                for index in 0..bytes {
                    let byte = self.lazy_read(Field::Poison, state, at.moved(index), 1);
                    poison = self.terms.or(poison, byte);
                }
                let provenance =
                    if with_provenance { self.lazy_read(Field::Provenance, state, at, 1) } else { Term::NO_PROVENANCE };
                Scalar::pointer(self.lazy_read(Field::Bits, state, at, bytes), poison, provenance)
            }
        }
    }

    /// Bytes that the last effect, a masked store, either writes all of or leaves alone.
    fn through_guard(&mut self, state: Memory, at: Place, bytes: i64, with_provenance: bool) -> Option<Scalar> {
        let (&Effect::Write(write), before) = self.log.last(state)? else { return None };
        let (Data::Value(value), span) = (write.data, (at.offset, at.offset + bytes)) else { return None };
        let is_masked = self.uses_rules() && write.guard != Term::TRUE && write.atomic.is_none();
        if !is_masked || write.loc.at.key() != at.key() || overlap(write.loc.span()?, span) != Some(span) {
            return None;
        }
        let new = self.materialize(Content::Value(value, at.offset - write.loc.at.offset), bytes, with_provenance);
        let old = deeper(|| {
            let segments = self.read_segments(before, at, bytes);
            self.assemble(&segments, with_provenance)
        });
        Some(self.choose(write.guard, new, old))
    }
}
