//! Wait counters, caches and replay: when a result has arrived, and which orders between accesses hold.
//!
//! An access is outstanding until a wait shows that it has finished. A release holds while none that other threads
//! could see is outstanding. An acquire holds once the reads have finished and then the caches are invalidated.

use super::{Gcn, SCALAR};
use crate::Kind;
use crate::machine::{Machine, Orders, Register, Scope};
use crate::path::Step;
use ldst_ir::machine::{Bracket, Operand};
use smallvec::SmallVec;
use std::ops::Range;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Counters: u8 {
        const VECTOR = 1;
        /// Local and scalar memory.
        const LOCAL = 2;
        /// GFX11 counts what has no result apart.
        const STORE = 4;
    }

    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Caches: u8 {
        const FIRST = 1;
        const SECOND = 2;
    }
}

/// Some bits of a register.
pub type Bits = (Register, Range<u32>);

#[derive(Clone)]
pub struct Outstanding {
    /// Those that still count it.
    pub counters: Counters,
    /// It finishes before the later ones of which this is true too.
    pub is_in_order: bool,
    /// Other threads may see it.
    pub is_shared: bool,
    /// No shared access has been made since.
    pub is_last: bool,
    pub reads: bool,
    pub results: SmallVec<[Bits; 4]>,
}

#[derive(Clone, Default)]
pub struct Waits {
    outstanding: Vec<Outstanding>,
    /// The caller's loads into the arguments may still be on their way.
    awaits_caller: bool,
    /// The caches that have been invalidated since the last shared access finished, and since all reads did.
    after_last: Caches,
    after_all: Caches,
    /// The position of the last instruction that may be replayed, and what it and those right before it read and
    /// write.
    clause: Option<(usize, Vec<Register>, Vec<Register>)>,
}

fn unknown_accesses(counters: Counters) -> Outstanding {
    Outstanding { counters, is_in_order: false, is_shared: true, is_last: false, reads: true, results: SmallVec::new() }
}

impl Waits {
    pub fn new(has_caller: bool, counts_stores: bool) -> Waits {
        let counters = if counts_stores { Counters::all() } else { Counters::all() - Counters::STORE };
        let outstanding = has_caller.then(|| unknown_accesses(counters)).into_iter().collect();
        Waits { outstanding, awaits_caller: has_caller, ..Waits::default() }
    }

    /// A callee begins and ends by waiting for all but its stores.
    pub fn call(&mut self, counts_stores: bool) {
        *self = Waits::default();
        self.outstanding.extend(counts_stores.then(|| unknown_accesses(Counters::STORE)));
    }

    /// Whether a result is still to come or, for a caller, anything but a store.
    pub fn is_busy(&self, has_caller: bool) -> bool {
        let is_waited_for = |access: &Outstanding| access.counters.intersects(Counters::VECTOR | Counters::LOCAL);
        self.outstanding.iter().any(|access| !access.results.is_empty() || (has_caller && is_waited_for(access)))
    }

    pub fn wait(&mut self, m: &Machine, name: &str, operands: &[Operand]) -> Step {
        if name == "waitcnt_vscnt" {
            return m
                .need(operands.last().and_then(Operand::as_number))
                .map(|most| self.count_down(Counters::STORE, most));
        }
        for operand in operands.iter().filter(|operand| operand.as_name() != Some("&")) {
            match operand.as_suffixed(Bracket::Round).map(|(name, inside)| (name.as_name(), inside)) {
                Some((Some("vmcnt"), [Operand::Number(most)])) => self.count_down(Counters::VECTOR, *most),
                Some((Some("lgkmcnt"), [Operand::Number(most)])) => self.count_down(Counters::LOCAL, *most),
                Some((Some("expcnt"), _)) => {}
                None if operand.as_number() == Some(0) => self.count_down(Counters::VECTOR | Counters::LOCAL, 0),
                _ => return m.unknown(),
            }
        }
        self.awaits_caller &= self.is_busy(true);
        Ok(())
    }

    fn count_down(&mut self, counter: Counters, most: i128) {
        let mut later = 0;
        for access in self.outstanding.iter_mut().rev().filter(|access| access.counters.intersects(counter)) {
            if most == 0 || (access.is_in_order && later >= most) {
                access.counters -= counter;
            }
            later += i128::from(access.is_in_order);
        }
        self.outstanding.retain(|access| !access.counters.is_empty());
    }

    fn awaited(&self, register: Register, bits: &Range<u32>) -> impl Iterator<Item = &Outstanding> {
        let overlaps = move |(other, own): &Bits| *other == register && own.start < bits.end && bits.start < own.end;
        self.outstanding.iter().filter(move |access| access.results.iter().any(overlaps))
    }

    pub fn check_arrived(&self, m: &mut Machine, register: Register, bits: Range<u32>) -> Step {
        if self.awaits_caller {
            return m.fail(Kind::Abi, "The target uses a register before it has waited for its caller's loads.");
        }
        match self.awaited(register, &bits).next() {
            Some(_) => m.fail(Kind::Value, "The target uses a register before the load into it has returned."),
            None => Ok(()),
        }
    }

    /// One load may overwrite the register of another only if it is sure to finish later.
    pub fn issue(&mut self, m: &mut Machine, access: Outstanding) -> Step {
        let may_be_later = |other: &Outstanding| {
            // A flat load that only the vector counter still has went to memory, like a vector one.
            let is_in_order = other.is_in_order || other.counters == Counters::VECTOR;
            !(access.is_in_order && is_in_order && access.counters.contains(other.counters))
        };
        if access.results.iter().any(|(register, bits)| self.awaited(*register, bits).any(may_be_later)) {
            return m.fail(Kind::Value, "The target loads into a register that an earlier load may still overwrite.");
        }
        if access.is_shared {
            (self.after_last, self.after_all) = Default::default();
            self.outstanding.iter_mut().for_each(|earlier| earlier.is_last = false);
        }
        self.outstanding.push(access);
        Ok(())
    }

    /// Other lanes may have started scalar loads, whose results this lane's code can use too.
    pub fn add_scalar_loads(&mut self, other: &Waits) {
        let is_scalar = |access: &&Outstanding| access.results.iter().any(|result| result.0.bank == SCALAR);
        self.outstanding.extend(other.outstanding.iter().filter(is_scalar).cloned());
    }

    /// After a fault, a run of loads starts again, so none of several may overwrite what any of them reads.
    pub fn check_replay(&mut self, m: &mut Machine, read: Vec<Register>, written: Vec<Register>) -> Step {
        let is_same_unit = |read_before: &[Register]| {
            read_before.iter().all(|r| r.bank == SCALAR) == read.iter().all(|r| r.bank == SCALAR)
        };
        let earlier = self
            .clause
            .take()
            .filter(|clause| clause.0 + 1 == m.position && is_same_unit(&clause.1) && !written.is_empty());
        let (is_run, (_, mut all_read, mut all_written)) = (earlier.is_some(), earlier.unwrap_or_default());
        let is_load = !written.is_empty();
        all_read.extend(read);
        all_written.extend(written);
        if is_run && all_written.iter().any(|register| all_read.contains(register)) {
            return m
                .fail(Kind::Value, "A load of the target overwrites a register that a replay of its clause needs.");
        }
        self.clause = is_load.then_some((m.position, all_read, all_written));
        Ok(())
    }

    fn last_shared(&self) -> Counters {
        self.outstanding
            .iter()
            .rfind(|access| access.is_shared && access.is_last)
            .map_or(Counters::empty(), |access| access.counters)
    }

    fn shared(&self, only_reads: bool) -> Counters {
        self.outstanding
            .iter()
            .filter(|access| access.is_shared && (access.reads || !only_reads))
            .map(|access| access.counters)
            .collect()
    }

    pub fn invalidate(&mut self, caches: Caches) {
        if self.last_shared().is_empty() {
            self.after_last |= caches;
        }
        if self.shared(true).is_empty() {
            self.after_all |= caches;
        }
    }
}

impl Gcn {
    /// Tells the machine which orders hold now.
    pub(super) fn note_orders(&mut self, m: &mut Machine) {
        if !m.path.pair.has_atomics {
            return;
        }
        let (waits, [wave, group]) = (&self.waits, ["wavefront", "workgroup"].map(|name| m.scope(name)));
        // Waves that share a cache see its accesses in order, so only local memory can get ahead of them.
        let acquired = |caches: Caches, outstanding: Counters| match caches {
            _ if caches.is_all() => Scope::SYSTEM,
            _ if caches.contains(Caches::FIRST) => group,
            _ if !self.mode.spans_caches && !outstanding.contains(Counters::LOCAL) => group,
            _ => wave,
        };
        m.acquire_last(acquired(waits.after_last, waits.last_shared()));
        m.barrier(Orders::ACQUIRE, acquired(waits.after_all, waits.shared(true)));
        let outstanding = waits.shared(false);
        let released = if outstanding.is_empty() { Scope::SYSTEM } else { acquired(Caches::empty(), outstanding) };
        m.barrier(Orders::RELEASE | Orders::STORE_LOAD, released);
    }
}
