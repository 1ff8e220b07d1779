//! Finding what a flat address points into.
//!
//! A symbolic run spells the address as one of the source's, and takes the object and the promises of that one. It
//! reads junk wherever the source accesses nothing, so no proof rests on bytes that it cannot account for. A concrete
//! run looks the address up among the world's objects.

use super::Machine;
use crate::claim::Rule;
use crate::facts::split_address;
use crate::memory::{Loc, NULL_OBJECT, Place};
use crate::path::Step;
use crate::term::{Op, Term};
use itertools::Itertools;
use ldst_ir::AddrSpace;
use smallvec::SmallVec;

/// Where some neighbouring bytes of an access are.
#[derive(Clone, Copy, PartialEq)]
pub enum Spot {
    Area(usize, i64),
    Memory(Place),
    /// At a place whose bytes the source does not access, or that is in no object.
    Beside(Place),
}

/// Spots with their lengths, by rising address.
pub type Spots = SmallVec<[(Spot, i64); 2]>;

impl Spot {
    fn moved(self, by: i64) -> Spot {
        match self {
            Spot::Area(area, offset) => Spot::Area(area, offset + by),
            Spot::Memory(at) => Spot::Memory(at.moved(by)),
            Spot::Beside(at) => Spot::Beside(at.moved(by)),
        }
    }
}

impl Machine<'_, '_, '_> {
    /// The same address in another space, if it is plainly one of that space.
    pub fn in_space(&mut self, address: Term, from: AddrSpace, to: AddrSpace) -> Option<Term> {
        let pair = self.path.pair;
        let (window, width) = (pair.window(to), pair.layout.pointer_bits(to));
        if pair.window(from) == window {
            return (self.width(address) == width).then_some(address);
        }
        if window == 0 {
            return (width == 64).then(|| self.path.widen(address, from));
        }
        let (base, offset) = split_address(self, address);
        let (rest, constant) = self.split_constant(base);
        let high = match self.node(base) {
            _ if pair.window(from) != 0 || self.width(address) != 64 => None,
            _ if rest.is_none() || width == 64 => constant.to_u64().map(|constant| constant >> 32),
            node if node.op == Op::Concat => self
                .as_u64(node.args[0])
                .filter(|_| self.width(node.args[1]) <= 32)
                .map(|top| top >> (32 - self.width(node.args[1]))),
            _ => None,
        };
        (high == Some(window >> 32)).then(|| {
            let narrow = self.path.narrow(base, to);
            self.offset(narrow, offset)
        })
    }

    pub(super) fn locate(&mut self, address: Term, space: AddrSpace, bytes: i64, is_write: bool) -> Step<Spots> {
        let address = self.as_sum(address);
        let address = self.path.spelled(address);
        let area = self.area_of(address, space);
        if let Some((area, offset)) = area.and_then(|(area, distance)| Some((area, self.as_offset(distance)?))) {
            return self.spots_in_area(area, offset, bytes, is_write);
        }
        if self.path.world.is_some() {
            return self.spots_in_world(address, space, bytes);
        }
        if let Some(at) = self.as_in_source(address, space) {
            return self.spots_of_source(at, space, bytes);
        }
        if let Some((area, distance)) = area {
            let offset = self.settle_index(distance)?;
            return self.spots_in_area(area, offset, bytes, is_write);
        }
        let simpler = self.with_choice_made(address);
        if simpler != address {
            return self.locate(simpler, space, bytes, is_write);
        }
        self.spots_at_index(address, space, bytes)
    }

    /// Joins what each byte's `spot` says into runs.
    fn runs(bytes: i64, mut spot: impl FnMut(i64) -> (Spot, usize)) -> Spots {
        let (mut spots, mut last) = (Spots::new(), 0);
        for index in 0..bytes {
            let (next, owner) = spot(index);
            match spots.last_mut() {
                Some((first, length)) if first.moved(*length) == next && owner == last => *length += 1,
                _ => spots.push((next, 1)),
            }
            last = owner;
        }
        spots
    }

    fn spots_in_area(&mut self, area: usize, offset: i64, bytes: i64, is_write: bool) -> Step<Spots> {
        if area > 0 && is_write && self.frame.image == Some(area) {
            return self.fail(crate::Kind::Ub, "The target writes to its own code or constants.");
        }
        let placed = if area == 0 { self.placed_spans() } else { Vec::new() };
        if area == 0 {
            self.check_in_frame(offset..offset + bytes, is_write)?;
        }
        Ok(Self::runs(bytes, |index| match placed.iter().find(|(_, span)| span.contains(&(offset + index))) {
            Some((object, span)) => (Spot::Memory(self.place_in(*object, offset + index - span.start)), 0),
            None => (Spot::Area(area, offset + index), 0),
        }))
    }

    /// How far into one of the source's locations a place lies, if that is plain to see.
    pub(super) fn offset_in(&mut self, loc: &Loc, at: Place) -> Option<i64> {
        if loc.at.key() == at.key() {
            return Some(at.offset - loc.at.offset);
        }
        if self.path.world.is_none() || loc.at.object != at.object {
            return None;
        }
        let (start, address) = (self.path.flat_address(loc.at), self.path.flat_address(at));
        let distance = self.path.distance(start, address);
        self.as_offset(distance)
    }

    /// The place of an address whose base is, or equals, one that the source accesses.
    fn as_in_source(&mut self, address: Term, space: AddrSpace) -> Option<Place> {
        let places = self.path.source.accesses.iter().map(|access| access.loc.at);
        let places: SmallVec<[Place; 8]> = places.unique_by(|at| (at.key(), at.tag)).collect();
        let mut candidates = SmallVec::<[(Place, Term, i64); 8]>::new();
        for at in places {
            let Some(own) = self.in_space(address, space, at.space) else { continue };
            let (base, offset) = split_address(self, own);
            if base == at.base {
                return Some(Place { offset, ..at });
            }
            candidates.push((at, base, offset));
        }
        for &(at, base, offset) in &candidates {
            if let Some(distance) = self.distance_between(at.base, base) {
                return Some(Place { offset: offset + distance, ..at });
            }
        }
        let has_root = |m: &Self, (at, base, _): &(Place, Term, i64)| m.path.have_common_unknown(at.base, *base);
        candidates.retain(|candidate| has_root(self, candidate));
        candidates.into_iter().find_map(|(at, base, offset)| {
            let twin = self.path.swept_base(base, &[at.base])?;
            let distance = self.path.distance(at.base, twin);
            Some(Place { offset: offset + self.as_offset(distance).filter(|d| d.abs() < 1 << 28)?, ..at })
        })
    }

    /// The constant by which the code's base exceeds the source's, if the rules show one.
    fn distance_between(&mut self, theirs: Term, ours: Term) -> Option<i64> {
        if self.path.bits_refine(theirs, ours) {
            return Some(0);
        }
        let ours = self.path.with_reads_of(theirs, ours);
        self.path.distance_by_bits(theirs, ours)
    }

    /// The address, with the path split on a choice between addresses that it holds.
    fn with_choice_made(&mut self, address: Term) -> Term {
        let parts = self.addends(address).into_iter().flat_map(|addend| self.pieces(addend));
        if let Some(choice) = parts.into_iter().find(|&part| self.op(part) == Op::Ite) {
            self.path.decide(self.path.terms.node(choice).args[0], true);
        }
        self.under_facts(address)
    }

    fn spots_of_source(&mut self, at: Place, space: AddrSpace, bytes: i64) -> Step<Spots> {
        self.check_space(at, space, bytes)?;
        let mut near = SmallVec::<[(i64, i64); 8]>::new();
        for index in 0..self.path.source.accesses.len() {
            let crate::memory::Access { loc, guard, .. } = self.path.source.accesses[index];
            let span = loc.span().filter(|span| span.0 < at.offset + bytes && at.offset < span.1);
            if let Some(span) = span.filter(|_| (loc.at.key(), loc.at.tag) == (at.key(), at.tag)) {
                near.extend(self.path.decide(guard, true).then_some(span));
            }
        }
        Ok(Self::runs(bytes, |index| {
            // A run ends where one of the source's accesses does, since each may have promises of its own.
            let edges = near.iter().flat_map(|span| [span.0, span.1]).filter(|&edge| edge <= at.offset + index).count();
            match near.iter().any(|span| (span.0..span.1).contains(&(at.offset + index))) {
                true => (Spot::Memory(at.moved(index)), edges),
                false => (Spot::Beside(at.moved(index)), edges),
            }
        }))
    }

    /// Claims that an instruction for one space can reach what the source reaches through another.
    fn check_space(&mut self, at: Place, space: AddrSpace, bytes: i64) -> Step {
        let [ours, theirs] = [space, at.space].map(|space| self.path.pair.target.space(space).segment);
        if ours.is_none() || ours == theirs {
            return Ok(());
        }
        let (reachable, loc) = (self.path.is_in_space(at.object, space), self.path.loc(at, bytes));
        self.path.require(reachable, Rule::Bounds(loc))
    }

    /// An address that the source does not have: an index into one of its accesses, or a read ahead of time.
    fn spots_at_index(&mut self, address: Term, space: AddrSpace, bytes: i64) -> Step<Spots> {
        self.path.can_split = true;
        let settled = self.path.split_on_index(address, Term::TRUE);
        if settled != address {
            return self.locate(settled, space, bytes, false);
        }
        let (base, offset) = split_address(self, address);
        let pointers = self.path.source.params.iter().chain(&self.path.source.values).flatten().copied();
        let pointers = pointers.filter(|pointer| pointer.provenance != Term::NO_PROVENANCE).collect_vec();
        let globals = (0..self.path.objects.globals.len()).map(|index| {
            let object = self.path.object(self.path.objects.globals[index]);
            self.path.pointer_to(object, space)
        });
        let pointers = [pointers, globals.collect()].concat();
        let root = pointers
            .into_iter()
            .find(|root| self.width(root.bits) == self.width(base) && self.share_addend(root.bits, base));
        let provenance = root.map_or_else(|| self.int(32, NULL_OBJECT), |root| root.provenance);
        let at =
            Place { object: self.path.object_of(provenance), tag: self.path.tag_of(provenance), space, base, offset };
        let (length, start) = (self.int(64, bytes as u64), self.path.flat_address(at));
        let end = self.add(start, length);
        let mut inside = Term::FALSE;
        for index in 0..self.path.source.accesses.len() {
            let crate::memory::Access { loc, guard, .. } = self.path.source.accesses[index];
            if (loc.at.object, loc.at.tag) == (at.object, at.tag) && loc.bytes.is_none_or(|own| own >= bytes) {
                let first = self.path.flat_address(loc.at);
                let (distance, room) = (self.path.distance(first, start), self.sub(loc.length, length));
                let parts = [guard, self.ule(distance, room), self.ule(length, loc.length), self.ule(start, end)];
                let within = self.all(if loc.bytes.is_some() { &parts[..2] } else { &parts[..] }.iter().copied());
                inside = self.or(inside, within);
            }
        }
        let is_inside = self.path.holds(inside) || (self.path.sweeps() && self.path.proves_in_context(inside));
        if is_inside {
            self.check_space(at, space, bytes)?;
        }
        Ok([(if is_inside { Spot::Memory(at) } else { Spot::Beside(at) }, bytes)].into_iter().collect())
    }

    fn spots_in_world(&mut self, address: Term, space: AddrSpace, bytes: i64) -> Step<Spots> {
        let address = self.path.pinned(address);
        let flat = self.path.widen(address, space);
        let Some(first) = self.as_u64(flat) else { return Err(crate::path::Stop::Bound) };
        let mut extents = Vec::new();
        for index in 0..self.path.source.accesses.len() {
            let loc = self.path.source.accesses[index].loc;
            let start = self.path.flat_address(loc.at);
            extents.extend(
                self.as_u64(start).zip(self.as_u64(loc.length)).map(|extent| (loc.at.object, loc.at.tag, extent)),
            );
        }
        // A flat address cannot tell two objects apart, so a world in which they meet shows nothing.
        let owners = extents.iter().filter(|(.., (start, size))| first.wrapping_sub(*start) < *size);
        if !owners.map(|extent| extent.0).all_equal() {
            return Err(crate::path::Stop::Bound);
        }
        // Nor can it tell whether it is a `noalias` pointer, whose bytes callees and other threads leave alone.
        let meets =
            |start: u64, size: u64| first.wrapping_sub(start) < size || start.wrapping_sub(first) < bytes as u64;
        let tags = extents.iter().filter(|(.., (start, size))| meets(*start, *size)).map(|extent| extent.1);
        let source = self.path.pair.side(crate::pair::Side::Source);
        let has_noalias = tags.clone().any(|tag| self.as_u64(tag).is_some_and(|tag| source.is_noalias(tag)));
        if has_noalias && !tags.clone().all_equal() && !self.path.source.events.is_empty() {
            return Err(crate::path::Stop::Bound);
        }
        // Of several accesses to these bytes, the one that has just them has the right promises.
        extents.sort_by_key(|extent| extent.2 != (first, bytes as u64));
        let untagged = self.path.tag(0);
        for (number, start, size) in self.path.placed_objects(true) {
            extents.push((self.path.object(number), untagged, (start, size)));
        }
        let nowhere = self.path.object(NULL_OBJECT);
        let spots = Self::runs(bytes, |index| {
            let holds = |(start, size): (u64, u64)| first.wrapping_add(index as u64).wrapping_sub(start) < size;
            let at = |object, tag| Place { object, tag, space, base: address, offset: index };
            let found = extents.iter().find(|extent| holds(extent.2));
            (found.map_or(Spot::Beside(at(nowhere, untagged)), |found| Spot::Memory(at(found.0, found.1))), 0)
        });
        for &(spot, length) in &spots {
            if let Spot::Memory(at) = spot {
                self.check_space(at, space, length)?;
            }
        }
        Ok(spots)
    }

    pub fn is_in_area(&mut self, reference: &super::Reference) -> bool {
        self.area_of(reference.address, reference.space).is_some()
    }

    /// Whether a flat access lies in the same window, or in none, as a `base` that is a little below it.
    pub fn in_one_window(&mut self, base: Term, reference: &super::Reference) -> Step<Term> {
        let skip = self.difference(reference.address, base);
        let skip = self.need(self.as_offset(skip))?;
        let (Spot::Memory(at) | Spot::Beside(at)) = self.locate(reference.address, 0, 1, false)?[0].0 else {
            return Ok(Term::TRUE);
        };
        let spans = self.path.source.accesses.iter().filter(|access| access.loc.at.key() == at.key());
        let mut spans = spans.filter(|access| access.guard == Term::TRUE).filter_map(|access| access.loc.span());
        if spans.any(|span| span.0 <= at.offset - skip && at.offset < span.1) {
            return Ok(Term::TRUE);
        }
        let lower = self.path.address(at.moved(-skip));
        // No object lies across the edge of a window.
        let inside = self.path.is_within(at.object, lower, at.space);
        let pair = self.path.pair;
        let windows = pair.target.spaces.iter().map(|space| pair.window(space.number)).filter(|&window| window != 0);
        let mut agree = Term::TRUE;
        for window in windows.unique() {
            let window = self.int(32, window >> 32);
            let [first, second] = [base, reference.address].map(|address| {
                let high = self.extract(address, 32, 32);
                self.eq(high, window)
            });
            let same = self.same(first, second);
            agree = self.and(agree, same);
        }
        Ok(self.or(inside, agree))
    }

    /// Whether reading bytes that the source does not access is sure not to fault.
    pub(super) fn may_read(&mut self, loc: &Loc) -> Term {
        let (address, last) = (self.path.flat_address(loc.at), loc.bytes.unwrap_or(1) - 1);
        if self.lies_in_aligned_block(loc) {
            return Term::TRUE;
        }
        let own = self.path.address(loc.at);
        let mut safe = self.path.is_dereferenceable(own, loc);
        if self.path.holds(safe) {
            return Term::TRUE;
        }
        let mut touched = Vec::new();
        for index in 0..self.path.source.accesses.len() {
            let crate::memory::Access { loc: other, guard, .. } = self.path.source.accesses[index];
            if self.path.world.is_some() || other.at.object == loc.at.object {
                let (start, back) = (self.path.flat_address(other.at), self.offset(other.length, -1));
                touched.push((start, self.add(start, back), guard));
            }
        }
        for (_, start, size) in self.path.placed_objects(true).into_iter().filter(|placed| placed.2 > 0) {
            touched.push((self.int(64, start), self.int(64, start.wrapping_add(size - 1)), Term::TRUE));
        }
        let shift = self.code.architecture.granule.ilog2();
        let ends = [address, self.offset(address, last)].map(|end| {
            let page = self.extract(end, shift, 64 - shift);
            let mut is_touched = Term::FALSE;
            for &(start, last, guard) in touched.iter().unique() {
                let [low, high] = [start, last].map(|edge| self.extract(edge, shift, 64 - shift));
                let parts = [guard, self.ule(low, page), self.ule(page, high)];
                let within = self.all(parts);
                is_touched = self.or(is_touched, within);
            }
            is_touched
        });
        let near = self.all(ends);
        safe = self.or(safe, near);
        safe
    }

    /// Whether the base's known alignment puts each end of a location in one block with a byte of the source's.
    fn lies_in_aligned_block(&mut self, loc: &Loc) -> bool {
        let (bits, remainder) = self.path.facts.low_bits(self, loc.at.base);
        let (bits, Some((start, end))) = (bits.min(self.code.architecture.granule.ilog2()), loc.span()) else {
            return false;
        };
        let block = |offset: i64| (offset + (remainder & ((1 << bits) - 1)) as i64) >> bits;
        let made = self.path.source.accesses.iter().filter(|access| access.guard == Term::TRUE);
        let spans = made.filter(|access| access.loc.at.key() == loc.at.key()).filter_map(|access| access.loc.span());
        [start, end - 1]
            .into_iter()
            .all(|own| spans.clone().any(|span| (block(span.0)..=block(span.1 - 1)).contains(&block(own))))
    }
}
