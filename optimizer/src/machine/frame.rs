//! What a function keeps on the stack. The target decides where the pieces go when it prints the prologue.

use super::{Bank, Reg, Width};
use ldst_ir::AddrSpace;

/// No target's stack is aligned to more, and none is aligned again.
pub const STACK_ALIGN: u64 = 16;

#[derive(Clone, Default)]
pub struct Frame {
    /// The address space of the stack, and the width of its addresses.
    pub space: (AddrSpace, Width),
    pub slots: Vec<Slot>,
    /// The bytes of parameters on the stack.
    pub incoming: u64,
    /// The most bytes of arguments that a call passes on the stack.
    pub outgoing: u64,
    pub has_calls: bool,
    /// The registers that the function must give back as it found them.
    pub saved: Vec<Reg>,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub bytes: u64,
    pub align: u64,
    /// That of the register that is spilled to it.
    pub bank: Bank,
}

pub struct Layout {
    /// Of each slot.
    pub offsets: Vec<i64>,
    /// A multiple of [`STACK_ALIGN`].
    pub end: i64,
}

impl Frame {
    pub fn add(&mut self, slot: Slot) -> u32 {
        self.slots.push(slot);
        self.slots.len() as u32 - 1
    }

    /// Places the slots one after another from `start`, but for those of uniform registers, which are not in memory.
    pub fn lay_out(&self, start: u64) -> Layout {
        let mut end = start;
        let place = |slot: &Slot| {
            let offset = end.next_multiple_of(slot.align);
            if slot.bank != Bank::Uniform {
                end = offset + slot.bytes;
            }
            offset as i64
        };
        let offsets = self.slots.iter().map(place).collect();
        Layout { offsets, end: end.next_multiple_of(STACK_ALIGN) as i64 }
    }
}
