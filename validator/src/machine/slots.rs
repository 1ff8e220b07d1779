//! Hands out the argument registers of a CPU in turn, and then slots of its stack.
//!
//! Bank 0 holds integers, and bank 1 floats and vectors. A slot is as if its register had been stored whole.

use super::{Extension, Home, Member, Part, Register};
use ldst_ir::Type;

const VECTOR_BITS: u32 = 128;

pub struct Slots {
    /// In each bank, the numbers of the registers that are left.
    pub free: [&'static [u32]; 2],
    pub stack_bytes: i64,
    pub parts: Vec<Part>,
    big_endian: bool,
}

impl Slots {
    pub fn new(free: [&'static [u32]; 2], big_endian: bool) -> Slots {
        Slots { free, stack_bytes: 0, parts: Vec::new(), big_endian }
    }

    fn reserve(&mut self, bytes: u64, align: u64) -> i64 {
        let start = (self.stack_bytes as u64).next_multiple_of(align);
        self.stack_bytes = (start + bytes.next_multiple_of(8)) as i64;
        start as i64
    }

    /// Gives the parts of one register, of which `bits` count, their home.
    fn place(&mut self, bank: u8, bits: u32, parts: impl IntoIterator<Item = Part>) {
        if let Some(&number) = self.free[usize::from(bank)].split_off_first() {
            let home = Home::Register(Register::new(bank, number));
            return self.parts.extend(parts.into_iter().map(|part| Part { home, ..part }));
        }
        let bytes = bits.div_ceil(64) * 8;
        let start = self.reserve(bytes.into(), bytes.into());
        for part in parts {
            let skip = if self.big_endian { bytes - (part.at + part.width()).div_ceil(8) } else { part.at / 8 };
            self.parts.push(Part { home: Home::Stack(start + i64::from(skip)), at: 0, ..part });
        }
    }

    /// One lane by itself. An integer goes in words, and `extension` is asked about the bits of each.
    pub fn scalar(&mut self, member: &Member, lane: u32, extension: impl Fn(u32) -> Option<Extension>) {
        let whole = member.part(lane, Home::Stack(0));
        if matches!(member.ty.scalar(), Type::Float(_)) {
            return self.place(1, member.bits, [whole]);
        }
        let count = member.bits.div_ceil(64);
        for index in 0..count {
            let low = 64 * if self.big_endian { count - 1 - index } else { index };
            let bits = (member.bits - low).min(64);
            self.place(0, 64, [Part { low, bits, extension: extension(bits), ..whole }]);
        }
    }

    /// Some lanes, `stride` bits apart, in as many registers as they fill. Of each, `bits` count.
    pub fn vector(&mut self, member: &Member, lanes: std::ops::Range<u32>, stride: u32, bits: u32) {
        let (each, big_endian) = (VECTOR_BITS / stride, self.big_endian);
        for first in lanes.clone().step_by(each as usize) {
            let part = |lane: u32| {
                let at = (lane - first) * stride;
                Part { at: if big_endian { bits - stride - at } else { at }, ..member.part(lane, Home::Stack(0)) }
            };
            self.place(1, bits, (first..lanes.end.min(first + each)).map(part));
        }
    }

    /// A `byval` argument, which is bytes on the stack.
    pub fn block(&mut self, member: &Member, block: super::Block) {
        let start = self.reserve(block.bytes.max(1), block.align.max(8));
        let byte = |lane| Part { bits: 8, ..member.part(lane, Home::Stack(start + i64::from(lane))) };
        self.parts.extend((0..block.lanes).map(byte));
    }
}

impl Member<'_> {
    /// Whether its lanes have a width that vector registers have lanes of.
    pub fn has_usual_lanes(&self) -> bool {
        [8, 16, 32, 64].contains(&self.bits)
    }

    /// What the attributes ask for a word of `bits` bits, where the narrowest register has `least`.
    pub fn word_extension(&self, bits: u32, least: u32) -> Option<Extension> {
        let width = if self.bits > 64 { 64 } else { bits.next_power_of_two().max(least) };
        Member { bits, ..*self }.extension(width)
    }
}
