//! Machine code at the cuts of a proof by [induction](crate::induction).
//!
//! To the order of accesses a cut is a call. What else the machine has there is in a [`Snapshot`]. The flags are
//! forgotten, and an atomic update or a volatile access must not be under way.

use super::{Flags, Lifter, Machine, Register};
use crate::induction::Turn;
use crate::path::{Path, Step};
use crate::term::Term;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Where code keeps a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Register(Register),
    Bytes { area: usize, offset: i64, length: i64 },
}

/// What the registers and the frame hold. That leaves out the junk that no instruction has looked at.
#[derive(Clone, Default)]
pub struct Snapshot {
    registers: FxHashMap<Register, Term>,
    /// By area and offset: the value that was stored, and how far into that the byte is.
    bytes: FxHashMap<(usize, i64), (Term, i64)>,
    /// What no invariant speaks of, so that an iteration must leave it alone.
    rest: [usize; 2],
}

impl Holder {
    fn has_byte(self, byte: (usize, i64)) -> bool {
        matches!(self, Holder::Bytes { area, offset, length }
            if area == byte.0 && (offset..offset + length).contains(&byte.1))
    }
}

impl Snapshot {
    pub fn value(&self, path: &mut Path, holder: Holder) -> Option<Term> {
        match holder {
            Holder::Register(register) => self.registers.get(&register).copied(),
            Holder::Bytes { area, offset, length } => {
                let byte = |at| self.bytes.get(&(area, at)).map(|&(value, skip)| path.slice(value, skip, 1));
                let bytes = (offset..offset + length).map(byte).collect::<Option<_>>()?;
                Some(path.join_in_memory_order(bytes))
            }
        }
    }

    pub fn registers(&self) -> impl Iterator<Item = (Holder, Term)> {
        self.registers.iter().map(|(&register, &value)| (Holder::Register(register), value)).sorted()
    }

    /// Holders for all that differs in a later snapshot and is in none that is `known`, unless some has no holder.
    pub fn changes(&self, later: &Snapshot, known: &[Holder]) -> Option<Vec<Holder>> {
        let registers = self.registers.keys().chain(later.registers.keys()).sorted().dedup();
        let registers = registers.filter(|&register| self.registers.get(register) != later.registers.get(register));
        let registers = registers.map(|&register| Holder::Register(register)).filter(|own| !known.contains(own));
        let bytes = self.bytes.keys().chain(later.bytes.keys()).copied().sorted().dedup();
        let bytes = bytes.filter(|byte| self.bytes.get(byte) != later.bytes.get(byte));
        let bytes = bytes.filter(|&byte| !known.iter().any(|holder| holder.has_byte(byte)));
        // The bytes of one value go together.
        let runs = bytes.enumerate().chunk_by(|&(index, byte)| {
            let stored = later.bytes.get(&byte).or(self.bytes.get(&byte));
            (byte.0, byte.1 - index as i64, stored.map(|&(_, skip)| byte.1 - skip))
        });
        let runs = runs.into_iter().filter_map(|(_, mut run)| {
            let (_, (area, offset)) = run.next()?;
            Some(Holder::Bytes { area, offset, length: 1 + run.count() as i64 })
        });
        (self.rest == later.rest).then(|| registers.chain(runs).collect())
    }
}

impl Machine<'_, '_, '_> {
    /// Called before each instruction of a path that has a route.
    pub(super) fn follow_route(&mut self, lifter: &impl Lifter) -> Step {
        let Some(block) = self.path.block_of_code(self.position).filter(|_| !self.attempt.is_repeating()) else {
            return Ok(());
        };
        self.path.run.blocks.push(block);
        match self.path.turn_at(block)? {
            Turn::On => Ok(()),
            Turn::Pass(cut) => {
                self.come_to_cut()?;
                self.pass(&cut)?;
                let snapshot = self.snapshot(lifter);
                self.path.note_departure(snapshot);
                Ok(())
            }
            Turn::Arrive(at) => {
                self.come_to_cut()?;
                let snapshot = self.snapshot(lifter);
                self.path.arrive(at, snapshot)
            }
        }
    }

    fn come_to_cut(&mut self) -> Step {
        if !self.attempt.is_over() {
            return self.path.unsupported("a loop inside an atomic update");
        }
        self.flags = Flags::Unknown;
        self.pass_to(self.path.next_ordered())
    }

    fn snapshot(&self, lifter: &impl Lifter) -> Snapshot {
        let areas = self.frame.areas.iter().enumerate().filter(|&(number, _)| self.frame.image != Some(number));
        let bytes = areas.flat_map(|(number, area)| area.bytes.iter().map(move |(&at, &byte)| ((number, at), byte)));
        let rest = [lifter.fingerprint(self), self.order.unread_updates()];
        Snapshot { registers: self.registers.values.clone(), bytes: bytes.collect(), rest }
    }

    pub fn held_in(&mut self, holder: Holder) -> Step<Term> {
        match holder {
            Holder::Register(register) => Ok(self.get(register)),
            Holder::Bytes { area, .. } if area >= self.frame.areas.len() || self.frame.image == Some(area) => {
                self.path.unsupported("a loop that makes room for a value")
            }
            Holder::Bytes { area, offset, length } => self.read_area(area, offset, length),
        }
    }

    /// The holder must have been [looked at](Self::held_in).
    pub fn hold(&mut self, holder: Holder, value: Term) {
        match holder {
            Holder::Register(register) => self.set(register, value),
            Holder::Bytes { area, offset, .. } => self.write_area(area, offset, value),
        }
    }
}
