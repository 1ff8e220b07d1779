//! The definition of a byte of memory: the last effect that reaches it decides.
//!
//! A concrete run reads memory only through this module, and so does the solver. A byte that the thread has no
//! permission for is [`Field::Shared`]; it reads as undef, and a release that gives it away may also poison it, which
//! is what lets a read move down over an acquire.

use super::log::Vantage;
use super::{Data, Effect, Loc, Memory, Place, Reach, Write};
use crate::exec::Scalar;
use crate::path::Path;
use crate::term::{Binary, Field, Input, Op, Term, deeper};

/// The byte that is asked about.
#[derive(Clone, Copy)]
struct Site {
    object: Term,
    /// 64 bits wide.
    address: Term,
    /// The tag of the pointer that reads.
    tag: Term,
}

/// A byte, part of the way through its history.
#[derive(Clone, Copy)]
struct State {
    value: Term,
    shared: Term,
    /// The tag of the pointer that wrote it last.
    writer: Term,
}

fn width_of(field: Field) -> u32 {
    match field {
        Field::Bits => 8,
        Field::Provenance => 32,
        Field::Poison | Field::Undef | Field::Shared => 1,
    }
}

impl Path<'_, '_> {
    /// A term that stands for a field of `bytes` bytes, to be [defined](Self::define_read) only if a solver asks.
    /// Only [`Field::Bits`] spans several.
    pub fn lazy_read(&mut self, field: Field, state: Memory, at: Place, bytes: i64) -> Term {
        if self.world.is_some() {
            return self.exact_read(field, state, at, bytes);
        }
        if field == Field::Poison && self.pair.is_machine() && !self.source_run().has_stored_poison {
            return Term::FALSE;
        }
        let number = self.log.vantage_number(Vantage { state, space: at.space, tag: at.tag });
        let vantage = self.terms.make(Op::Vantage(number), 1, &[]);
        self.terms.make(
            Op::Read(field, at.offset as i32),
            width_of(field) * bytes as u32,
            &[vantage, at.object, at.base],
        )
    }

    /// The arguments that [`lazy_read`](Self::lazy_read) made `term` from.
    pub fn as_read(&self, term: Term) -> Option<(Field, Memory, Place, i64)> {
        let node = self.terms.node(term);
        let Op::Read(field, offset) = node.op else { return None };
        let [vantage, object, base] = node.args;
        let Op::Vantage(number) = self.terms.op(vantage) else { return None };
        let Vantage { state, space, tag } = self.log.vantage(number);
        let at = Place { object, tag, space, base, offset: offset.into() };
        Some((field, state, at, (node.width / width_of(field)).into()))
    }

    /// What a lazy read stands for.
    pub fn define_read(&mut self, term: Term) -> Option<Term> {
        let (field, state, at, bytes) = self.as_read(term)?;
        Some(self.exact_read(field, state, at, bytes))
    }

    fn exact_read(&mut self, field: Field, state: Memory, at: Place, bytes: i64) -> Term {
        let parts = (0..bytes).map(|index| {
            let address = self.flat_address(at.moved(index));
            self.exact_field(field, state, Site { object: at.object, address, tag: at.tag }).value
        });
        let parts = parts.collect();
        self.join_in_memory_order(parts)
    }

    /// Joins terms given by rising address.
    pub fn join_in_memory_order(&mut self, parts: smallvec::SmallVec<[Term; 8]>) -> Term {
        if self.terms.big_endian { self.terms.join(parts.into_iter().rev()) } else { self.terms.join(parts) }
    }

    /// The tag of the pointer that last wrote a byte, if any tags are hidden from anyone.
    pub fn writer_of(&mut self, state: Memory, object: Term, address: Term) -> Term {
        let site = Site { object, address, tag: self.tag(0) };
        if self.pair.has_hidden_tags { self.exact_field(Field::Shared, state, site).writer } else { site.tag }
    }

    /// A byte as a pointer with some tag reads it.
    pub fn exact_byte(&mut self, state: Memory, object: Term, address: Term, tag: Term) -> Scalar {
        let site = Site { object, address, tag };
        let [bits, poison, provenance] =
            [Field::Bits, Field::Poison, Field::Provenance].map(|field| self.exact_field(field, state, site));
        Scalar::pointer(bits.value, poison.value, provenance.value)
    }

    /// Whether the byte at a 64-bit address is one of those of `loc`, and how far into it.
    pub fn covers(&mut self, loc: &Loc, object: Term, address: Term) -> Option<(Term, Term)> {
        let same_object =
            if self.world.is_some() && self.terms.is_constant(object) && self.terms.is_constant(loc.at.object) {
                Term::of(object == loc.at.object)
            } else {
                self.terms.same(object, loc.at.object)
            };
        if same_object == Term::FALSE {
            return None;
        }
        let start = self.flat_address(loc.at);
        let distance = self.distance(start, address);
        let inside = self.lies_in(address, start, loc.length);
        Some((self.terms.and(same_object, inside), distance)).filter(|&(hit, _)| hit != Term::FALSE)
    }

    /// Whether an address is one of the `length` from `start` on, which do not wrap around. A solver does far better
    /// with two comparisons than with a subtraction.
    pub fn lies_in(&mut self, address: Term, start: Term, length: Term) -> Term {
        let distance = self.distance(start, address);
        let inside = if self.terms.is_constant(distance) || self.terms.share_addend(start, address) {
            self.terms.ult(distance, length)
        } else {
            let end = self.terms.add(start, length);
            let (reached, before_end) = (self.terms.ule(start, address), self.terms.ult(address, end));
            self.terms.and(reached, before_end)
        };
        self.terms.fixed(inside)
    }

    /// `to - from`, for addresses that have one value each.
    pub fn distance(&mut self, from: Term, to: Term) -> Term {
        let ((first, a), (second, b)) = (self.terms.split_constant(from), self.terms.split_constant(to));
        if first == second {
            return self.terms.constant(&b.sub(&a));
        }
        // Two narrow addresses in one object are as far apart in any window.
        let (outer, inner) = (self.terms.node(from), self.terms.node(to));
        if outer.op == Op::Concat
            && inner.op == Op::Concat
            && outer.args[0] == inner.args[0]
            && self.terms.is_constant(outer.args[0])
        {
            let narrow = self.distance(outer.args[1], inner.args[1]);
            if self.terms.is_constant(narrow) {
                return self.terms.sext(narrow, outer.width);
            }
        }
        self.terms.difference(to, from)
    }

    fn exact_field(&mut self, field: Field, state: Memory, site: Site) -> State {
        let mut steps = Vec::new();
        let (mut next, footprint) = (state, self.footprint_at(site.object, site.address, Some(1)));
        while let Some((effect, before)) = self.log.last_at(next, &footprint) {
            next = before;
            let Effect::Write(write) = effect else {
                steps.push((effect.clone(), Term::TRUE, Term::TRUE));
                continue;
            };
            let write = *write;
            let hit = if write.whole {
                Some((self.terms.same(site.object, write.loc.at.object), Term::TRUE))
            } else {
                self.covers(&write.loc, site.object, site.address)
            };
            let Some((hit, distance)) = hit.filter(|&(hit, _)| hit != Term::FALSE) else { continue };
            let hit = self.terms.and(hit, write.guard);
            steps.push((Effect::Write(write), hit, distance));
            if hit == Term::TRUE && write.atomic.is_none() {
                break;
            }
        }
        let overwritten = matches!(steps.last(), Some((Effect::Write(Write { atomic: None, .. }), Term::TRUE, _)));
        let mut byte = self.entry_state(field, site, overwritten);
        for (effect, hit, distance) in steps.into_iter().rev() {
            byte = match effect {
                Effect::Write(write) => self.after_write(field, byte, site, &write, hit, distance),
                Effect::Call { event, reach, partial, .. } => {
                    self.after_call(field, byte, site, event, &reach, partial)
                }
                Effect::Sync { event, reach, release, acquire } => {
                    let byte = if release { self.after_release(field, byte, site, event, &reach) } else { byte };
                    if acquire { self.after_acquire(field, byte, site, event) } else { byte }
                }
            };
        }
        byte.value = match field {
            Field::Shared => byte.shared,
            Field::Undef => self.terms.or(byte.value, byte.shared),
            Field::Bits if byte.shared == Term::TRUE && self.world.is_some() => self.undef(8),
            _ => byte.value,
        };
        byte
    }

    fn entry_state(&mut self, field: Field, site: Site, overwritten: bool) -> State {
        let writer = self.tag(0);
        if overwritten {
            return State { value: self.terms.int(width_of(field), 0), shared: Term::FALSE, writer };
        }
        let unknown = self.fresh_field(field, 0, site);
        let value = self.initializer_field(field, site.object, site.address, unknown);
        let owned = Reach { hidden: self.pair.side(crate::pair::Side::Source).noalias, ..Reach::default() };
        let shared = match self.fresh_sharing(0, site) {
            Term::FALSE => Term::FALSE,
            shared => {
                let is_own = self.hides(&owned, site.tag);
                self.terms.ite(is_own, Term::FALSE, shared)
            }
        };
        State { value, shared, writer }
    }

    /// A field of the byte as it is at entry (time 0), or as event `time - 1` leaves it.
    fn fresh_field(&mut self, field: Field, time: u32, site: Site) -> Term {
        let (symbol, operands) = (Input::Byte(field).at(time), [site.object, site.address]);
        match field {
            Field::Shared => Term::FALSE,
            Field::Provenance => self.foreign_provenance(symbol, &operands, time.checked_sub(1)),
            _ => self.input(symbol, width_of(field), &operands),
        }
    }

    fn fresh_sharing(&mut self, time: u32, site: Site) -> Term {
        if !self.pair.has_atomics {
            return Term::FALSE;
        }
        let shared = self.input(Input::Byte(Field::Shared).at(time), 1, &[site.object, site.address]);
        let possible = self.may_be_shared(site.object);
        self.terms.and(shared, possible)
    }

    /// Whether another thread could write the object.
    fn may_be_shared(&mut self, object: Term) -> Term {
        let mut excluded = self.is_read_only(object);
        for space in self.pair.target.spaces.iter().filter(|space| space.thread_private) {
            let Some(segment) = space.segment else { continue };
            let (actual, private) = (self.input(Input::Segment.at(0), 8, &[object]), self.terms.int(8, segment.into()));
            let is_private = self.terms.eq(actual, private);
            excluded = self.terms.or(excluded, is_private);
        }
        self.terms.not(excluded)
    }

    fn after_write(&mut self, field: Field, old: State, site: Site, write: &Write, hit: Term, distance: Term) -> State {
        let mut value = self.written_field(field, write, site, distance);
        let mut shared = Term::FALSE;
        if let Some(event) = write.atomic {
            (value, shared) = (self.given_away(field, value, old.shared, event, site), old.shared);
        }
        State {
            value: self.terms.ite(hit, value, old.value),
            shared: self.terms.ite(hit, shared, old.shared),
            writer: if self.pair.has_hidden_tags {
                self.terms.ite(hit, write.loc.at.tag, old.writer)
            } else {
                old.writer
            },
        }
    }

    fn written_field(&mut self, field: Field, write: &Write, site: Site, distance: Term) -> Term {
        match (write.data, field) {
            (_, Field::Shared) => Term::FALSE,
            (Data::Copy(state, from), _) => {
                let start = self.flat_address(from);
                let site = Site { object: from.object, address: self.terms.add(start, distance), tag: from.tag };
                deeper(|| self.exact_field(field, state, site)).value
            }
            (Data::Uninitialized, Field::Bits) if self.world.is_some() => self.undef(8),
            (Data::Uninitialized, Field::Bits) => {
                self.input(Input::Uninitialized.at(0), 8, &[site.object, site.address])
            }
            (Data::Uninitialized, Field::Undef) => Term::TRUE,
            (Data::Uninitialized, _) => self.terms.int(width_of(field), 0),
            (Data::Value(value) | Data::Repeat(value), Field::Poison) => value.poison,
            (Data::Value(value) | Data::Repeat(value), Field::Provenance)
                if value.provenance == Term::NO_PROVENANCE =>
            {
                value.provenance
            }
            (Data::Value(value) | Data::Repeat(value), Field::Provenance) => {
                let within = self.terms.extract(distance, 0, 8);
                let is_first = self.terms.is_null(within);
                let is_first = self.terms.fixed(is_first);
                self.terms.ite(is_first, value.provenance, Term::NO_PROVENANCE)
            }
            (Data::Value(value) | Data::Repeat(value), Field::Undef) => {
                let byte = self.select_byte(value.bits, distance);
                self.terms.varies(byte)
            }
            (Data::Value(value) | Data::Repeat(value), Field::Bits) => {
                let mut bits = value.bits;
                // Machine code may share this read, and has bits of its own where the source has poison.
                if self.pair.is_machine() && self.world.is_none() && value.poison != Term::FALSE {
                    let any = self.input(Input::Unknown.at(bits.index() as u32), 8, &[site.object, site.address]);
                    bits = self.select_byte(bits, distance);
                    bits = self.terms.ite(value.poison, any, bits);
                }
                self.select_byte(bits, distance)
            }
        }
    }

    /// The byte at `distance` into a stored value. The distance is less than the value's size.
    fn select_byte(&mut self, bits: Term, distance: Term) -> Term {
        let bytes = i64::from(self.terms.width(bits) / 8);
        if bytes == 1 {
            return bits;
        }
        if let Some(index) = self.terms.as_u64(distance) {
            return self.slice(bits, index as i64, 1);
        }
        let mut choices: Vec<Term> = (0..bytes).map(|index| self.slice(bits, index, 1)).collect();
        for bit in 0..bytes.cast_unsigned().next_power_of_two().ilog2() {
            let is_set = self.terms.extract(distance, bit, 1);
            let is_set = self.terms.fixed(is_set);
            choices = choices.chunks(2).map(|pair| self.terms.ite(is_set, pair[pair.len() - 1], pair[0])).collect();
        }
        choices[0]
    }

    /// The `bytes` bytes of a stored value that lie `skip` bytes above its address.
    pub fn slice(&mut self, bits: Term, skip: i64, bytes: i64) -> Term {
        let (skip, width) = (skip as u32 * 8, bytes as u32 * 8);
        let low = if self.terms.big_endian { self.terms.width(bits) - skip - width } else { skip };
        self.terms.extract(bits, low, width)
    }

    /// Whether the byte is in `reach`, and belongs to no tag that it hides.
    fn is_exposed(&mut self, byte: State, site: Site, reach: &Reach) -> Term {
        let reached = self.reaches(reach, site.object);
        let (read, written) = (self.hides(reach, site.tag), self.hides(reach, byte.writer));
        let hidden = self.terms.or(read, written);
        let open = self.terms.not(hidden);
        self.terms.and(reached, open)
    }

    fn after_call(&mut self, field: Field, old: State, site: Site, event: u32, reach: &Reach, partial: bool) -> State {
        let exposed = self.is_exposed(old, site, reach);
        if exposed == Term::FALSE {
            return old;
        }
        let read_only = self.is_read_only(site.object);
        let writable = self.terms.not(read_only);
        let mut changed = self.terms.and(exposed, writable);
        if partial || self.world.is_some() {
            let modifies = self.input(Input::Modifies.at(event + 1), 1, &[site.object, site.address]);
            changed = self.terms.and(changed, modifies);
        }
        if changed == Term::FALSE {
            return old;
        }
        let (value, shared, nobody) =
            (self.fresh_field(field, event + 1, site), self.fresh_sharing(event + 1, site), self.tag(0));
        State {
            value: self.terms.ite(changed, value, old.value),
            shared: self.terms.ite(changed, shared, old.shared),
            writer: self.terms.ite(changed, nobody, old.writer),
        }
    }

    /// `value`, unless `lost`: then other threads have had their way with it.
    fn given_away(&mut self, field: Field, value: Term, lost: Term, event: u32, site: Site) -> Term {
        if lost == Term::FALSE {
            return value;
        }
        let junk = self.fresh_field(field, event + 1, site);
        let junk = if field == Field::Poison { self.terms.or(value, junk) } else { junk };
        self.terms.ite(lost, junk, value)
    }

    fn after_release(&mut self, field: Field, old: State, site: Site, event: u32, reach: &Reach) -> State {
        let (exposed, possible) = (self.is_exposed(old, site, reach), self.may_be_shared(site.object));
        let possible = self.terms.and(exposed, possible);
        if possible == Term::FALSE {
            return old;
        }
        let loses = self.input(Input::Loses.at(event + 1), 1, &[site.object, site.address]);
        let lost = self.terms.and(possible, loses);
        State {
            value: self.given_away(field, old.value, lost, event, site),
            shared: self.terms.or(old.shared, lost),
            ..old
        }
    }

    fn after_acquire(&mut self, field: Field, old: State, site: Site, event: u32) -> State {
        if old.shared == Term::FALSE {
            return old;
        }
        let gains = self.input(Input::Gains.at(event + 1), 1, &[site.object, site.address]);
        let gained = self.terms.and(old.shared, gains);
        if gained == Term::FALSE {
            return old;
        }
        let mut value = self.fresh_field(field, event + 1, site);
        if field == Field::Poison {
            value = self.terms.binary(Binary::And, value, old.value);
        }
        let shared = self.terms.ite(gained, Term::FALSE, old.shared);
        State { value: self.terms.ite(gained, value, old.value), shared, ..old }
    }
}
