//! Volatile `memcpy`, `memmove` and `memset`.
//!
//! How many accesses one makes is open, so they are plain to the machine. The code must still read and write each of
//! its bytes, after the call or the volatile access before it and ahead of the one after it.

use super::Machine;
use crate::Kind;
use crate::memory::Loc;
use crate::path::Step;

#[derive(Clone, Default)]
pub struct Transfers {
    /// How many of the source's the code has made.
    done: usize,
    /// The first access of the code that can belong to the next.
    start: usize,
}

impl Machine<'_, '_, '_> {
    /// The code has come to a call or a volatile access, which is the source's `event`, or to its end.
    pub(super) fn finish_transfers(&mut self, event: Option<usize>) -> Step {
        while let Some(&(next, sides)) = self.path.source.volatile_transfers.get(self.transfers.done)
            && event.is_none_or(|event| next <= event)
        {
            let sides = sides.into_iter().zip([false, true]).filter_map(|(loc, is_write)| Some((loc?, is_write)));
            let ends: Option<Vec<usize>> = sides.map(|(loc, is_write)| self.end_of_accesses(&loc, is_write)).collect();
            let Some(end) = ends.and_then(|ends| ends.into_iter().max()) else {
                return self.fail(Kind::Volatile, "The target leaves out part of a volatile transfer, or moves it.");
            };
            self.transfers = Transfers { done: self.transfers.done + 1, start: end };
        }
        self.transfers.start = self.path.run.accesses.len();
        Ok(())
    }

    /// How many accesses the code had made once it had touched all of a location.
    fn end_of_accesses(&mut self, loc: &Loc, is_write: bool) -> Option<usize> {
        let is_empty = self.is_null(loc.length);
        if self.path.holds(is_empty) || self.alloca(loc.at.object).is_some() {
            return Some(self.transfers.start);
        }
        let mut spans = Vec::new();
        for index in self.transfers.start..self.path.run.accesses.len() {
            let access = &self.path.run.accesses[index];
            let (ours, is_alike) = (access.loc, access.is_write == is_write);
            let Some(skip) = self.offset_in(loc, ours.at).filter(|_| is_alike) else { continue };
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
