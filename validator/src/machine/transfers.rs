//! Volatile `memcpy`, `memmove` and `memset`.
//!
//! How many accesses one makes is open, so they are plain to the machine. The code must still read and write each of
//! its bytes, after the call or the volatile access before it and ahead of the one after it.

use super::Machine;
use crate::Kind;
use crate::memory::{Loc, Memory};
use crate::path::Step;
use crate::term::Term;
use rustc_hash::FxHashMap;

/// One of the source's.
#[derive(Clone, Copy)]
pub struct VolatileTransfer {
    /// The event that comes after it.
    pub next: usize,
    pub from: Option<Loc>,
    pub to: Loc,
    pub after: Memory,
}

#[derive(Clone, Default)]
pub struct Transfers {
    /// What each of the code's plain stores writes, by its index among the accesses.
    stored: FxHashMap<usize, Term>,
    /// How many of the source's the code has made.
    done: usize,
    /// The first access of the code that can belong to the next.
    start: usize,
}

impl Machine<'_, '_, '_> {
    /// The code has come to a call or a volatile access, which is the source's `event`, or to its end.
    pub(super) fn finish_transfers(&mut self, event: Option<usize>) -> Step {
        while let Some(&VolatileTransfer { next, from, to, after }) =
            self.path.source.volatile_transfers.get(self.transfers.done)
            && event.is_none_or(|event| next <= event)
        {
            let sides = from.map(|from| (from, None)).into_iter().chain([(to, Some(after))]);
            let ends: Option<Vec<usize>> = sides.map(|(loc, written)| self.end_of_accesses(&loc, written)).collect();
            let Some(end) = ends.and_then(|ends| ends.into_iter().max()) else {
                return self.fail(Kind::Volatile, "The target leaves out part of a volatile transfer, or moves it.");
            };
            (self.transfers.done, self.transfers.start) = (self.transfers.done + 1, end);
        }
        self.transfers.start = self.path.run.accesses.len();
        Ok(())
    }

    /// The code's last access is a plain store of this value.
    pub(super) fn note_stored(&mut self, value: Term) {
        if !self.path.source.volatile_transfers.is_empty() {
            self.transfers.stored.insert(self.path.run.accesses.len() - 1, value);
        }
    }

    fn stores_as_in(&mut self, state: Memory, access: usize, loc: Loc) -> bool {
        let Some((&ours, bytes)) = self.transfers.stored.get(&access).zip(loc.bytes) else { return true };
        let segments = self.path.segments(state, loc.at, bytes);
        let theirs = self.path.assemble(&segments, false);
        let is_open = self.path.world.is_some() && !(self.is_constant(theirs.bits) && theirs.poison == Term::FALSE);
        is_open || self.path.scalar_refines(theirs, crate::exec::Scalar::plain(ours))
    }

    /// How many accesses the code had made once it had touched all of a location: read it, or written what it holds in
    /// a state of the source.
    fn end_of_accesses(&mut self, loc: &Loc, written: Option<Memory>) -> Option<usize> {
        let is_empty = self.is_null(loc.length);
        if self.path.holds(is_empty) || self.alloca(loc.at.object).is_some() {
            return Some(self.transfers.start);
        }
        let mut spans = Vec::new();
        for index in self.transfers.start..self.path.run.accesses.len() {
            let access = &self.path.run.accesses[index];
            let (ours, is_alike) = (access.loc, access.is_write == written.is_some());
            let Some(skip) = self.offset_in(loc, ours.at).filter(|_| is_alike) else { continue };
            if written.is_some_and(|state| !self.stores_as_in(state, index, ours)) {
                continue;
            }
            spans.extend(ours.bytes.map(|bytes| (skip, skip + bytes)));
            spans.sort_unstable();
            let reach = spans.iter().fold(0, |reach, span| if span.0 <= reach { span.1.max(reach) } else { reach });
            if loc.bytes.map_or_else(|| skip == 0 && self.path.bits_refine(loc.length, ours.length), |all| reach >= all)
            {
                return Some(index + 1);
            }
        }
        None
    }
}
