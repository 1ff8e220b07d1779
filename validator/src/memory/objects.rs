//! Objects and provenance.
//!
//! A provenance is 32 bits: a tag, which says which parameter the pointer is based on, above the number of an object.
//! Inputs can name the null object, the globals and any other *foreign* object. They can name a *local* object, one
//! that the function allocates, or carry a tag, only after the function has let it out. A pointer's provenance is
//! [settled](Path::settle) when it is made, so that it is either a constant or certain not to be anything private.

use super::{Loc, Place, Reach};
use crate::exec::Scalar;
use crate::facts::{is_small, split_address};
use crate::pair::Side;
use crate::path::Path;
use crate::term::{Input, Op, Symbol, Term};
use ldst_ir::{AddrSpace, InstId};
use smallvec::SmallVec;

pub const OBJECT_BITS: u32 = 24;
pub const TAG_BITS: u32 = 8;
const FOREIGN_BITS: u32 = 20;
/// The first foreign object: each has the top one of the foreign bits set. Object 0 is that of no pointer.
pub const NULL_OBJECT: u64 = 1 << (FOREIGN_BITS - 1);
pub const FIRST_GLOBAL: u64 = NULL_OBJECT + 1;
/// Set in the number of every local object.
pub const LOCAL: u64 = 1 << (OBJECT_BITS - 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Stack,
    Heap,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub number: u64,
    pub storage: Storage,
    /// `None` if only the callee that returned it knows.
    pub size: Option<Term>,
    pub start: Term,
    pub made_by: (Side, Option<InstId>),
}

/// The local objects of both sides. One that the two have in common is listed once.
#[derive(Default)]
pub struct Objects {
    pub locals: Vec<Local>,
    /// The globals whose axioms have been stated, by their numbers.
    pub globals: Vec<u64>,
}

impl Objects {
    pub fn local(&self, number: u64) -> Option<&Local> {
        (number & LOCAL != 0).then(|| self.locals.iter().find(|local| local.number == number))?
    }
}

impl Path<'_, '_> {
    pub fn object(&mut self, number: u64) -> Term {
        self.terms.int(OBJECT_BITS, number)
    }

    pub fn tag(&mut self, number: u64) -> Term {
        self.terms.int(TAG_BITS, number)
    }

    pub fn object_of(&mut self, provenance: Term) -> Term {
        self.terms.extract(provenance, 0, OBJECT_BITS)
    }

    pub fn tag_of(&mut self, provenance: Term) -> Term {
        self.terms.extract(provenance, OBJECT_BITS, TAG_BITS)
    }

    /// The provenance of a pointer to `object` that is based on no parameter.
    pub fn untagged(&mut self, object: Term) -> Term {
        self.terms.resize(object, OBJECT_BITS + TAG_BITS)
    }

    pub fn place(&mut self, pointer: Scalar, space: AddrSpace) -> Place {
        let (base, offset) = match split_address(self.terms, pointer.bits) {
            (base, 0) if self.world.is_some() && !self.pair.is_machine() => self.split_constant_address(base),
            split => split,
        };
        Place { object: self.object_of(pointer.provenance), tag: self.tag_of(pointer.provenance), space, base, offset }
    }

    /// Gives neighbouring addresses of a concrete run one base, however large they are, so that they are seen to be
    /// neighbours. The base changes at an odd distance from the round numbers that worlds favour.
    fn split_constant_address(&mut self, address: Term) -> (Term, i64) {
        const REGION: u64 = 1 << 26;
        const PHASE: u64 = REGION / 3;
        let large = self.terms.as_u64(address).filter(|&number| number >= 4 * REGION);
        let offset = large.map_or(0, |number| (number.wrapping_add(PHASE) % REGION) as i64 - PHASE as i64);
        (self.terms.offset(address, -offset), offset)
    }

    pub fn loc(&mut self, at: Place, bytes: i64) -> Loc {
        let length = self.terms.int(64, bytes as u64);
        self.loc_of_length(at, length)
    }

    pub fn loc_of_length(&mut self, at: Place, length: Term) -> Loc {
        let bytes = self.terms.as_u64(length).and_then(|bytes| i64::try_from(bytes).ok());
        Loc { at, length, bytes: bytes.filter(|&bytes| is_small(bytes, self.terms.width(at.base))) }
    }

    pub fn address(&mut self, at: Place) -> Term {
        self.terms.offset(at.base, at.offset)
    }

    /// An address of any space as 64 bits. Each narrow segment has a window of its own in the flat space.
    pub fn widen(&mut self, address: Term, space: AddrSpace) -> Term {
        match self.pair.window(space) {
            0 => self.terms.resize(address, 64),
            window if self.terms.width(address) == 64 => self.terms.offset(address, window as i64),
            window => {
                let low = self.terms.resize(address, 32);
                let high = self.terms.int(32, window >> 32);
                self.terms.concat(high, low)
            }
        }
    }

    /// A flat address as a space has it.
    pub fn narrow(&mut self, flat: Term, space: AddrSpace) -> Term {
        match self.pair.layout.pointer_bits(space) {
            64 => self.terms.offset(flat, -(self.pair.window(space) as i64)),
            width => self.terms.resize(flat, width),
        }
    }

    pub fn flat_address(&mut self, at: Place) -> Term {
        let address = self.address(at);
        self.widen(address, at.space)
    }

    pub fn start_of(&mut self, object: Term) -> Term {
        match self.terms.as_u64(object) {
            Some(NULL_OBJECT) => self.terms.int(64, 0),
            Some(number) if let Some(placement) = self.placement(number) => placement.start,
            Some(number) if let Some(local) = self.objects.local(number) => local.start,
            _ => self.input(Input::Start.at(0), 64, &[object]),
        }
    }

    pub fn size_of(&mut self, object: Term) -> Term {
        match self.terms.as_u64(object) {
            Some(NULL_OBJECT) => self.terms.int(64, 0),
            Some(number) if let Some(size) = self.objects.local(number).and_then(|local| local.size) => size,
            Some(number) if let Some(size) = self.pair.global(number).and_then(|global| global.size) => {
                self.terms.int(64, size)
            }
            _ => self.input(Input::Size.at(0), 64, &[object]),
        }
    }

    pub fn is_read_only(&mut self, object: Term) -> Term {
        match self.terms.as_u64(object) {
            Some(number) if number & LOCAL != 0 => Term::FALSE,
            Some(number) if let Some(global) = self.pair.global(number) => Term::of(global.read_only),
            _ => self.input(Input::ReadOnly.at(0), 1, &[object]),
        }
    }

    pub fn is_on_heap(&mut self, object: Term) -> Term {
        match self.terms.as_u64(object) {
            Some(number) if let Some(local) = self.objects.local(number) => Term::of(local.storage == Storage::Heap),
            Some(number) if number == NULL_OBJECT || self.pair.global(number).is_some() => Term::FALSE,
            _ => self.input(Input::OnHeap.at(0), 1, &[object]),
        }
    }

    /// Whether an address of a space lies in the object or just past its end.
    pub fn is_within(&mut self, object: Term, address: Term, space: AddrSpace) -> Term {
        let (start, size, width) = (self.start_of(object), self.size_of(object), self.terms.width(address));
        let is_wide = width == 64 && self.pair.layout.pointer_bits(space) == 64;
        let start = if is_wide { self.narrow(start, space) } else { self.terms.resize(start, width) };
        let size = self.terms.resize(size, width);
        let inside = self.terms.within(address, start, size);
        if inside == Term::TRUE && self.side == Side::Source && self.world.is_some() {
            let flat = self.widen(address, space);
            self.note_extent(object, flat);
        }
        inside
    }

    /// Whether pointers of `space` can reach the object at all.
    pub fn is_in_space(&mut self, object: Term, space: AddrSpace) -> Term {
        let description = self.pair.target.space(space);
        let mut conditions = SmallVec::<[Term; 4]>::new();
        self.expect_segment(description.segment.unwrap_or(0));
        if let Some(segment) = description.segment {
            let (actual, wanted) = (self.input(Input::Segment.at(0), 8, &[object]), self.terms.int(8, segment.into()));
            conditions.push(self.terms.eq(actual, wanted));
        }
        let apart =
            self.pair.target.disjoint.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter(|pair| pair.0 == space);
        for segment in apart
            .filter_map(|(_, other)| self.pair.target.space(other).segment)
            .filter(|_| description.segment.is_none())
        {
            let (actual, excluded) =
                (self.input(Input::Segment.at(0), 8, &[object]), self.terms.int(8, segment.into()));
            let is_excluded = self.terms.eq(actual, excluded);
            conditions.push(self.terms.not(is_excluded));
        }
        let width = self.pair.layout.pointer_bits(space);
        if width < self.pair.address_bits || self.pair.window(space) != 0 {
            let (start, size) = (self.start_of(object), self.size_of(object));
            let inside = self.terms.offset(start, -(self.pair.window(space) as i64));
            conditions.push(self.fits(inside, size, width.min(32)));
        }
        if self.pair.null_may_hold_object && !self.null_is_valid(space) {
            let start = self.start_of(object);
            let at_null = self.terms.is_null(start);
            conditions.push(self.terms.not(at_null));
        }
        self.terms.all(conditions)
    }

    /// Whether an object ends below `2^width`, and fills less than half of that.
    pub fn fits(&mut self, start: Term, size: Term, width: u32) -> Term {
        let (last, half) = (self.terms.int(64, u64::MAX >> (64 - width)), self.terms.int(64, 1 << (width - 1)));
        let room = self.terms.sub(last, size);
        let (small, low) = (self.terms.ult(size, half), self.terms.ule(start, room));
        self.terms.and(small, low)
    }

    pub fn null_is_valid(&self, space: AddrSpace) -> bool {
        self.pair.target.space(space).null_is_valid || self.pair.side(self.side).null_is_valid
    }

    /// Whether `term`, the object or the tag of some pointer, can be `number`, which inputs know only if `let_out`.
    fn may_be(&self, term: Term, number: u64, let_out: bool) -> bool {
        let node = self.terms.node(term);
        match node.op {
            Op::Small => self.terms.as_u64(term) == Some(number),
            Op::Concat
                if self
                    .terms
                    .as_u64(node.args[0])
                    .is_some_and(|high| high != number >> self.terms.width(node.args[1])) =>
            {
                false
            }
            // A chain of choices between secrets is followed. A tree of them could take too long.
            Op::Ite if let_out && !self.terms.is_constant(node.args[1]) => true,
            Op::Ite => node.args[1..].iter().any(|&arm| self.may_be(arm, number, let_out)),
            _ => let_out,
        }
    }

    /// Whether two objects, or two tags, are the same.
    pub fn coincide(&mut self, a: Term, b: Term) -> Term {
        if a == b {
            Term::TRUE
        } else if self.surely_differ(a, b) {
            Term::FALSE
        } else {
            self.terms.same(a, b)
        }
    }

    pub fn surely_differ(&self, a: Term, b: Term) -> bool {
        let excludes = |term: Term, constant: Term| {
            self.terms.as_u64(constant).is_some_and(|number| {
                let is_tag = self.terms.width(constant) == TAG_BITS;
                let is_private = if is_tag { number != 0 } else { number & LOCAL != 0 };
                let let_out = !is_private || self.run.leaks.is_captured(constant) || self.source_captured(constant);
                !self.may_be(term, number, let_out)
            })
        };
        excludes(a, b) || excludes(b, a)
    }

    /// Whether the object is surely not a local one.
    pub fn is_foreign(&mut self, object: Term) -> bool {
        (0..self.objects.locals.len()).all(|index| {
            let local = self.object(self.objects.locals[index].number);
            self.surely_differ(object, local)
        })
    }

    /// A provenance that is an input. It may name what the source had let out at `event`.
    pub fn foreign_provenance(&mut self, symbol: Symbol, operands: &[Term], event: Option<u32>) -> Term {
        let raw = self.input(symbol, OBJECT_BITS + TAG_BITS, operands);
        let (low, top) = (self.terms.extract(raw, 0, FOREIGN_BITS - 1), Term::TRUE);
        let foreign = self.terms.concat(top, low);
        let mut parts = [self.terms.resize(foreign, OBJECT_BITS), self.tag(0)];
        if matches!(symbol.input, Input::Byte(_)) {
            let (is_pointer, none) = (self.terms.extract(raw, FOREIGN_BITS - 1, 1), self.object(0));
            parts[0] = self.terms.ite(is_pointer, parts[0], none);
        }
        let known =
            event.and_then(|event| self.source_run().events.get(event as usize)).map(|event| event.let_out.clone());
        for secret in known.into_iter().flatten() {
            let is_tag = self.terms.width(secret) == TAG_BITS;
            let asked = if is_tag { self.tag_of(raw) } else { self.object_of(raw) };
            let names_it = self.terms.eq(asked, secret);
            parts[usize::from(is_tag)] = self.terms.ite(names_it, secret, parts[usize::from(is_tag)]);
        }
        self.terms.concat(parts[1], parts[0])
    }

    fn source_captured(&self, secret: Term) -> bool {
        self.source_run().leaks.is_captured(secret)
    }

    /// Splits the path until `provenance` is known to name, or not to name, each private object and `noalias` tag.
    pub fn settle(&mut self, provenance: Term) -> Term {
        if self.terms.is_constant(provenance) {
            return provenance;
        }
        let secrets = self.private_secrets();
        if secrets.is_empty() {
            return provenance;
        }
        let mut parts = [self.object_of(provenance), self.tag_of(provenance)];
        for secret in secrets {
            let part = &mut parts[usize::from(self.terms.width(secret) == TAG_BITS)];
            let names_it = self.coincide(*part, secret);
            if self.decide(names_it, false) {
                *part = secret;
            }
        }
        self.terms.concat(parts[1], parts[0])
    }

    /// Whether the place is in `reach`, as far as can be told at a glance.
    pub fn glance(&self, reach: &Reach, at: &Place) -> Option<bool> {
        if self.is_hidden(reach, at.tag) {
            return Some(false);
        }
        let is_local = self.terms.as_u64(at.object).is_some_and(|number| number & LOCAL != 0);
        if reach.objects.contains(&at.object) || (reach.foreign && !is_local) {
            return Some(true);
        }
        reach.objects.iter().all(|&object| self.surely_differ(object, at.object)).then_some(false)
    }

    pub fn is_hidden(&self, reach: &Reach, tag: Term) -> bool {
        reach.hidden != 0 && self.terms.as_u64(tag).is_some_and(|tag| tag < 64 && reach.hidden >> tag & 1 == 1)
    }

    /// Whether `object` is one of those in `reach`.
    pub fn reaches(&mut self, reach: &Reach, object: Term) -> Term {
        let is_local = self.terms.sign(object);
        let foreign = if reach.foreign { self.terms.not(is_local) } else { Term::FALSE };
        let listed: SmallVec<[Term; 4]> = reach.objects.iter().map(|&other| self.terms.same(object, other)).collect();
        self.terms.any(listed.into_iter().chain([foreign]))
    }

    /// Whether `tag` is one of those that `reach` hides.
    pub fn hides(&mut self, reach: &Reach, tag: Term) -> Term {
        let mut hidden = Term::FALSE;
        for number in (1..64).filter(|number| reach.hidden >> number & 1 == 1) {
            let secret = self.tag(number);
            let same = self.terms.same(tag, secret);
            hidden = self.terms.or(hidden, same);
        }
        hidden
    }
}
