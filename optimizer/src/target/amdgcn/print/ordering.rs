//! The waits and cache operations that give atomics, fences and volatile accesses their order, as LLVM's AMDGPUUsage
//! lists them. On GFX11 a group is taken to span two compute units, each with its own first cache.

use super::super::{Generation, LOCAL};
use super::Printer;
use super::waits::Counters;
use crate::machine::*;

const GLC: u32 = 1;
const DLC: u32 = 4;

/// The threads that an operation must be ordered for.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Reach {
    Wave,
    Group,
    Device,
}

fn reach(order: Order) -> Reach {
    match order.scope {
        Some("singlethread" | "wavefront") => Reach::Wave,
        Some("workgroup") => Reach::Group,
        _ => Reach::Device,
    }
}

/// Only the group sees local memory.
fn reach_of(mem: &Mem) -> Reach {
    match mem.order.map_or(Reach::Wave, reach) {
        Reach::Device if mem.space == LOCAL => Reach::Group,
        reach => reach,
    }
}

impl Printer<'_> {
    /// Whether threads within this reach may have different first caches.
    fn crosses_caches(&self, reach: Reach) -> bool {
        reach >= self.generation.pick(Reach::Device, Reach::Group)
    }

    pub(super) fn policy_for_order(&self, inst: &Inst, mem: &Mem) -> u32 {
        let is_coherent = mem.order.is_some_and(|order| order.ordering != ldst_ir::Ordering::Unordered)
            && self.crosses_caches(reach_of(mem));
        match inst.op {
            _ if mem.space == LOCAL => 0,
            Op::Load if mem.volatile => GLC | DLC,
            Op::Load if is_coherent => GLC,
            Op::Load => 0,
            Op::Store => DLC * u32::from(mem.volatile),
            // Here it asks for the old value.
            _ => GLC,
        }
    }

    /// Waits until all earlier accesses are done.
    fn drain(&mut self) {
        self.wait(Counters::VECTOR | Counters::SHARED);
        self.drain_stores();
    }

    fn drain_stores(&mut self) {
        if self.generation == Generation::Gfx11 {
            emit!(self, "s_waitcnt_vscnt null, 0x0");
        }
    }

    fn invalidate(&mut self, reach: Reach) {
        let operations: &[&str] = match (self.generation, reach) {
            (Generation::Gfx9, Reach::Device) => &["buffer_wbinvl1_vol"],
            (Generation::Gfx11, Reach::Device) => &["buffer_gl1_inv", "buffer_gl0_inv"],
            (Generation::Gfx11, Reach::Group) => &["buffer_gl0_inv"],
            _ => &[],
        };
        operations.iter().for_each(|operation| emit!(self, "{operation}"));
    }

    pub(super) fn order_before(&mut self, inst: &Inst, mem: &Mem) {
        if reach_of(mem) > Reach::Wave && (mem.is_sequential() || (inst.writes_memory() && mem.releases())) {
            self.drain();
        }
    }

    pub(super) fn order_after(&mut self, inst: &Inst, mem: &Mem) {
        if reach_of(mem) > Reach::Wave && inst.op != Op::Store && mem.acquires() {
            self.wait(Counters::VECTOR | Counters::SHARED);
            self.invalidate(reach_of(mem));
        } else if mem.volatile && mem.space != LOCAL {
            match (inst.op, self.generation) {
                (Op::Store, Generation::Gfx11) => self.drain_stores(),
                _ => self.wait(Counters::VECTOR),
            }
        }
    }

    pub(super) fn fence(&mut self, order: Order) {
        if reach(order) > Reach::Wave {
            self.drain();
        }
        if order.acquires() {
            self.invalidate(reach(order));
        }
    }

    pub(super) fn barrier(&mut self) {
        self.drain();
        emit!(self, "s_barrier");
    }
}
