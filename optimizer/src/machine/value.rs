//! Values of any width, as runs of bits from registers and constants.
//!
//! Truncating, extending, shifting by a constant, casting and moving lanes only rearrange the runs, so they cost
//! nothing until some bits are needed in a register. A vector has the bits of the integer that it casts to.

use super::{Fill, Operand, Reg, mask};
use ldst_ir::Bits;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Zero, if the run is longer than 64 bits.
    Constant(u64),
    /// The bits of a register from this one up.
    Field(Reg, u32),
    /// Copies of this bit of a register.
    Sign(Reg, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub source: Source,
    pub bits: u32,
}

/// The lowest bits come first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Value(SmallVec<[Run; 2]>);

impl Source {
    fn skipping(self, bits: u32) -> Source {
        match self {
            Source::Constant(value) => Source::Constant(value.checked_shr(bits).unwrap_or(0)),
            Source::Field(reg, low) => Source::Field(reg, low + bits),
            Source::Sign(..) => self,
        }
    }
}

impl Value {
    /// Sign-extended, if it has more than 64 bits.
    pub fn int(bits: u32, value: i64) -> Value {
        Value::run(Source::Constant(value as u64), bits.min(64)).resized(bits, Fill::Sign)
    }

    pub fn zero(bits: u32) -> Value {
        Value::run(Source::Constant(0), bits)
    }

    pub fn constant(bits: &Bits) -> Value {
        let word = |low: u32| bits.extract(low, (bits.width() - low).min(64));
        let words = (0..bits.width()).step_by(64).map(word);
        Value::concat(words.map(|word| Value::int(word.width(), word.to_u64().unwrap_or(0) as i64)))
    }

    /// The low bits of an operand.
    pub fn of(operand: impl Into<Operand>, bits: u32) -> Value {
        match operand.into() {
            Operand::Reg(reg) => Value::run(Source::Field(reg, 0), bits),
            Operand::Imm(value) => Value::int(bits, value),
            Operand::Memory => unreachable!("loads are folded after values are made"),
        }
    }

    pub fn run(source: Source, bits: u32) -> Value {
        let mut value = Value::default();
        value.push(source, bits);
        value
    }

    /// The first part is the lowest.
    pub fn concat(parts: impl IntoIterator<Item = Value>) -> Value {
        let mut whole = Value::default();
        parts.into_iter().flat_map(|part| part.0).for_each(|run| whole.push(run.source, run.bits));
        whole
    }

    /// The first part has the lowest address, or is lane 0.
    pub fn in_order(parts: Vec<Value>, big_endian: bool) -> Value {
        if big_endian { Value::concat(parts.into_iter().rev()) } else { Value::concat(parts) }
    }

    fn push(&mut self, source: Source, bits: u32) {
        let source = if let Source::Constant(value) = source { Source::Constant(value & mask(bits)) } else { source };
        match (self.0.last_mut(), source) {
            _ if bits == 0 => {}
            (Some(Run { source: Source::Constant(low), bits: below }), Source::Constant(high))
                if *below + bits <= 64 =>
            {
                *low |= high << *below;
                *below += bits;
            }
            (Some(last), Source::Field(..) | Source::Sign(..)) if last.source.skipping(last.bits) == source => {
                last.bits += bits;
            }
            _ => self.0.push(Run { source, bits }),
        }
    }

    pub fn runs(&self) -> &[Run] {
        &self.0
    }

    pub fn bits(&self) -> u32 {
        self.0.iter().map(|run| run.bits).sum()
    }

    /// If it is a constant of at most 64 bits.
    pub fn as_constant(&self) -> Option<u64> {
        if let [Run { source: Source::Constant(value), bits: ..=64 }] = self.0[..] { Some(value) } else { None }
    }

    pub fn is_constant(&self) -> bool {
        self.0.iter().all(|run| matches!(run.source, Source::Constant(_)))
    }

    /// As many of these bits as it has.
    pub fn slice(&self, low: u32, bits: u32) -> Value {
        let (mut slice, mut start) = (Value::default(), 0);
        for run in &self.0 {
            let (from, to) = (low.max(start), low.saturating_add(bits).min(start + run.bits));
            if from < to {
                slice.push(run.source.skipping(from - start), to - from);
            }
            start += run.bits;
        }
        slice
    }

    pub fn above(&self, low: u32) -> Value {
        self.slice(low, u32::MAX)
    }

    pub fn top_bit(&self) -> Value {
        self.above(self.bits() - 1)
    }

    /// Truncates, or extends.
    pub fn resized(&self, bits: u32, fill: Fill) -> Value {
        let mut value = self.slice(0, bits);
        let source = match value.0.last().map(|top| top.source.skipping(top.bits - 1)) {
            Some(Source::Constant(1)) if fill == Fill::Sign => Source::Constant(u64::MAX),
            Some(Source::Field(reg, bit) | Source::Sign(reg, bit)) if fill == Fill::Sign => Source::Sign(reg, bit),
            _ => Source::Constant(0),
        };
        (value.bits()..bits).step_by(64).for_each(|start| value.push(source, (bits - start).min(64)));
        value
    }

    pub fn shifted_left(&self, amount: u32) -> Value {
        Value::concat([Value::zero(amount.min(self.bits())), self.clone()]).slice(0, self.bits())
    }

    pub fn shifted_right(&self, amount: u32, fill: Fill) -> Value {
        let amount = if fill == Fill::Sign { amount.min(self.bits() - 1) } else { amount };
        self.above(amount).resized(self.bits(), fill)
    }

    /// Parts of `bits` bits from the lowest up. The last may have fewer.
    pub fn chunks(&self, bits: u32) -> Vec<Value> {
        (0..self.bits()).step_by(bits.max(1) as usize).map(|low| self.slice(low, bits)).collect()
    }

    /// Equal parts in the order of their addresses, which is that of lanes.
    pub fn parts(&self, bits: u32, big_endian: bool) -> Vec<Value> {
        let mut parts = self.chunks(bits);
        if big_endian {
            parts.reverse();
        }
        parts
    }

    /// The bytes that would lie `start` bytes into memory.
    pub fn bytes(&self, start: u32, count: u32, big_endian: bool) -> Value {
        self.slice(if big_endian { self.bits() - 8 * (start + count) } else { 8 * start }, 8 * count)
    }

    /// With other bits from `low` up.
    pub fn replacing(&self, low: u32, part: Value) -> Value {
        let rest = self.above(low + part.bits());
        Value::concat([self.slice(0, low), part, rest])
    }

    /// With other bytes where `start` bytes into memory would be.
    pub fn replacing_bytes(&self, start: u32, part: Value, big_endian: bool) -> Value {
        self.replacing(if big_endian { self.bits() - 8 * start - part.bits() } else { 8 * start }, part)
    }

    /// The bits that a mask keeps, for at most 64 bits.
    pub fn masked(&self, kept: u64) -> Value {
        let (mut parts, mut low) = (Vec::new(), 0);
        while low < self.bits() {
            let rest = kept >> low;
            let bits =
                (if rest & 1 == 1 { rest.trailing_ones() } else { rest.trailing_zeros() }).min(self.bits() - low);
            parts.push(if rest & 1 == 1 { self.slice(low, bits) } else { Value::zero(bits) });
            low += bits;
        }
        Value::concat(parts)
    }

    /// Both together, if one is known to be zero wherever the other may not be.
    pub fn overlaid(&self, other: &Value) -> Option<Value> {
        let (mut whole, mut low) = (Value::default(), 0);
        for run in &self.0 {
            for under in other.slice(low, run.bits).0 {
                let start = whole.bits() - low;
                match (Value::run(run.source.skipping(start), under.bits).0[0].source, under.source) {
                    (Source::Constant(0), source) | (source, Source::Constant(0)) => whole.push(source, under.bits),
                    _ => return None,
                }
            }
            low += run.bits;
        }
        Some(whole)
    }
}
