//! Loads and stores of machine code.

use super::locate::{Spot, Spots};
use super::{Machine, Marks};
use crate::claim::Rule;
use crate::exec::{Request, Scalar};
use crate::memory::{Data, Effect, Loc, Memory, Place, Promises, Write};
use crate::ordering::Move;
use crate::path::Step;
use crate::term::{Input, Term};
use ldst_ir::{AddrSpace, ModRef};

/// An access that an instruction is about to make.
#[derive(Clone, Copy)]
pub struct Reference {
    pub address: Term,
    pub space: AddrSpace,
    pub bytes: u32,
    /// It faults, or goes wrong, unless the address is a multiple of this.
    pub align: u32,
    pub marks: Marks,
    /// It reads through a cache that neither stores nor acquires keep up to date.
    pub may_be_stale: bool,
}

impl Reference {
    /// An ordinary access of a CPU, at any alignment.
    pub fn new(address: Term, bytes: u32) -> Reference {
        Reference { address, space: 0, bytes, align: 1, marks: Marks::RELAXED, may_be_stale: false }
    }

    pub fn aligned(self, align: u32) -> Reference {
        Reference { align, ..self }
    }

    pub fn marked(self, marks: Marks) -> Reference {
        Reference { marks, ..self }
    }
}

impl Machine<'_, '_, '_> {
    /// Where an access goes, once it is claimed to be aligned.
    pub(super) fn spots(&mut self, reference: &Reference, is_write: bool) -> Step<Spots> {
        let (bytes, align) = (i64::from(reference.bytes), u64::from(reference.align));
        let spots = self.locate(reference.address, reference.space, bytes, is_write)?;
        let (address, at) = match spots[0].0 {
            Spot::Memory(at) | Spot::Beside(at) => (self.path.address(at), Some(at)),
            Spot::Area(area, offset) => (self.path.terms.offset(self.frame.anchor(area), offset), None),
        };
        let aligned = self.aligned(address, align);
        match at.map(|at| self.path.loc(at, bytes)) {
            Some(loc) => self.path.require(aligned, Rule::Alignment(loc, align))?,
            None => {
                self.claim(aligned, crate::Kind::Alignment, "The target makes a misaligned access to its own frame.")
            }
        }
        Ok(spots)
    }

    pub fn load(&mut self, reference: Reference) -> Step<Term> {
        let spots = self.spots(&reference, false)?;
        if let Some(loc) = self.shared_part(&spots, reference.bytes) {
            if let Some(cut) = self.cut_at_unordered(&loc, Move::Load) {
                let parts = self.halves_of(reference, cut).into_iter().map(|part| self.load(part));
                return parts.collect::<Step<_>>().map(|parts| self.path.join_in_memory_order(parts));
            }
            if self.is_guess(&loc) {
                return self.guess(&spots, reference.bytes);
            }
            if let Some(event) = self.find_event(&loc, Move::Load, reference.marks)? {
                return self.load_for_event(event, &loc, &reference);
            }
        }
        self.read_spots(&spots, reference.may_be_stale)
    }

    pub fn store(&mut self, reference: Reference, value: Term) -> Step {
        let value = self.resize(value, 8 * reference.bytes);
        let spots = self.spots(&reference, true)?;
        if let Some(loc) = self.shared_part(&spots, reference.bytes) {
            self.place_stored_pointers(&loc, value)?;
            if let Some(cut) = self.cut_at_unordered(&loc, Move::Store) {
                return self.halves_of(reference, cut).into_iter().zip([0, cut]).try_for_each(|(part, skip)| {
                    let value = self.path.slice(value, skip.into(), part.bytes.into());
                    self.store(part, value)
                });
            }
            if let Some(event) = self.find_event(&loc, Move::Store, reference.marks)? {
                return self.store_for_event(event, &loc, reference.marks, value);
            }
        }
        self.write_spots(&spots, value)
    }

    /// The bytes of an access that lie before `cut`, and the others.
    fn halves_of(&mut self, whole: Reference, cut: u32) -> [Reference; 2] {
        let rest =
            Reference { address: self.offset(whole.address, cut.into()), bytes: whole.bytes - cut, align: 1, ..whole };
        [Reference { bytes: cut, ..whole }, rest]
    }

    /// The whole access as a location, if the source accesses some of its bytes.
    pub(super) fn shared_part(&mut self, spots: &Spots, bytes: u32) -> Option<Loc> {
        let mut skipped = 0;
        for &(spot, length) in spots {
            if let Spot::Memory(at) = spot {
                return Some(self.path.loc(at.moved(-skipped), bytes.into()));
            }
            skipped += length;
        }
        None
    }

    pub(super) fn read_spots(&mut self, spots: &Spots, may_be_stale: bool) -> Step<Term> {
        let part = |&(spot, bytes): &(Spot, i64)| match spot {
            Spot::Area(area, offset) => self.read_area(area, offset, bytes),
            Spot::Memory(at) => Ok(self.read_memory(at, bytes, may_be_stale)),
            Spot::Beside(at) => self.read_beside(at, bytes),
        };
        let parts = spots.iter().map(part).collect::<Step<_>>()?;
        Ok(self.path.join_in_memory_order(parts))
    }

    pub(super) fn read_beside(&mut self, at: Place, bytes: i64) -> Step<Term> {
        let loc = self.path.loc(at, bytes);
        let safe = self.may_read(&loc);
        self.path.require(safe, Rule::Bounds(loc))?;
        Ok(self.junk(bytes as u32 * 8))
    }

    fn read_memory(&mut self, at: Place, bytes: i64, may_be_stale: bool) -> Term {
        let loc = self.path.loc(at, bytes);
        self.record(loc, ModRef::READ, Term::TRUE);
        let fresh = self.bits_in(self.path.run.memory, at, bytes);
        let old = if may_be_stale { self.bits_in(Memory::default(), at, bytes) } else { fresh };
        if old == fresh {
            return fresh;
        }
        let is_stale = self.path.input(Input::Stale.at(self.position as u32), 1, &[]);
        self.ite(is_stale, old, fresh)
    }

    /// A read that races gives some one value.
    fn bits_in(&mut self, state: Memory, at: Place, bytes: i64) -> Term {
        let segments = self.path.read_segments(state, at, bytes);
        let bits = self.path.assemble(&segments, false).bits;
        self.path.pinned(bits)
    }

    pub(super) fn write_spots(&mut self, spots: &Spots, value: Term) -> Step {
        let mut skip = 0;
        for &(spot, bytes) in spots {
            let part = self.path.slice(value, skip, bytes);
            match spot {
                Spot::Area(area, offset) => self.write_area(area, offset, part),
                Spot::Memory(at) => {
                    let loc = self.path.loc(at, bytes);
                    self.record(loc, ModRef::WRITE, Term::TRUE);
                    self.note_stored(part);
                    self.path.apply(Effect::Write(Write::new(loc, Data::Value(Scalar::plain(part)))));
                }
                // The path goes on to its cut, where it may turn out that a guess is to blame.
                Spot::Beside(_) if self.path.route.is_some() => {
                    self.claim(Term::FALSE, crate::Kind::Bounds, "The target writes where the source does not.");
                }
                Spot::Beside(at) => {
                    let loc = self.path.loc(at, bytes);
                    self.path.require(Term::FALSE, Rule::Bounds(loc))?;
                }
            }
            skip += bytes;
        }
        Ok(())
    }

    /// Adds an access to those of the run.
    pub fn record(&mut self, loc: Loc, effect: ModRef, guard: Term) {
        let pointer = Scalar::plain(loc.at.base);
        let (space, length) = (loc.at.space, loc.length);
        let request = Request { pointer, space, length, align: 1, guard, effect, volatile: false, atomic: false };
        self.path.note_access(&request, loc, Promises::default());
    }

    /// If the source stores the address of an alloca among these bytes, the value shows where that is.
    fn place_stored_pointers(&mut self, loc: &Loc, value: Term) -> Step {
        for (pointer, at) in self.path.source.leaks.stored_pointers().to_vec() {
            let bytes = i64::from(self.width(pointer.bits) / 8);
            let skip = self.offset_in(loc, at).filter(|skip| *skip >= 0 && Some(skip + bytes) <= loc.bytes);
            let object = self.path.object_of(pointer.provenance);
            if let Some((skip, (space, ..))) = skip.zip(self.alloca(object)) {
                let ours = self.path.slice(value, skip, bytes);
                self.place_alloca(pointer, if bytes == 8 { 0 } else { space }, ours)?;
            }
        }
        Ok(())
    }
}
