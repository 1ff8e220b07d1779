//! Loads and stores of any size, as accesses that the target has.

use super::{Builder, Fill, Inst, Machine, Mem, Op, Operand, Reg, Value, Width, Words};
use smallvec::SmallVec;

/// The sizes that some target can access, from the largest down.
pub const SIZES: [u32; 8] = [64, 32, 16, 12, 8, 4, 2, 1];

impl dyn Machine + '_ {
    pub fn allows(&self, mem: &Mem) -> bool {
        self.least_alignment(mem).is_some_and(|least| mem.align >= least)
    }

    /// A plain load of an odd size may read on to the end of the aligned bytes that hold it.
    pub fn rounded_up(&self, mem: Mem) -> Mem {
        let wider = mem.part(0, mem.bytes.next_power_of_two());
        let is_safe = mem.is_plain() && mem.descriptor.is_none() && mem.align >= wider.bytes.into();
        if is_safe && !self.allows(&mem) && self.allows(&wider) { wider } else { mem }
    }

    /// The fewest accesses that cover this one, from its start.
    pub fn pieces(&self, mem: &Mem) -> SmallVec<[Mem; 1]> {
        let (mut pieces, mut start) = (SmallVec::new(), 0);
        while start < mem.bytes {
            let mut fitting =
                SIZES.iter().filter(|&&size| start + size <= mem.bytes).map(|&size| mem.part(start.into(), size));
            let piece = fitting.find(|piece| self.allows(piece)).unwrap_or_else(|| mem.part(start.into(), 1));
            start += piece.bytes;
            pieces.push(piece);
        }
        pieces
    }
}

impl Builder<'_> {
    /// The width of the registers that hold an access's data. `lanes` is what suits the data.
    fn data_width(&self, mem: &Mem, lanes: Width) -> Width {
        match self.machine.traits().words {
            Words::Nested => Width::of(8 * mem.bytes),
            Words::Typed if mem.bytes > 4 => lanes,
            _ => Width::W32,
        }
    }

    /// The value in the registers of an access's data.
    pub fn data(&self, parts: impl ExactSizeIterator<Item = Operand>, bytes: u32) -> Value {
        let bits = 8 * bytes / parts.len() as u32;
        Value::in_order(parts.map(|part| Value::of(part, bits)).collect(), self.code.big_endian)
    }

    fn data_operands(&mut self, mem: &Mem, value: &Value, lanes: Width) -> SmallVec<[Operand; 2]> {
        let width = self.data_width(mem, lanes);
        value.parts(width.bits(), self.code.big_endian).iter().map(|part| self.word(part, width, Fill::Any)).collect()
    }

    /// One load or masked load, which the target must have.
    pub fn load(&mut self, op: Op, mem: Mem, lanes: Width, uses: &[Operand]) -> Value {
        let width = self.data_width(&mem, lanes);
        let defs: SmallVec<[Reg; 2]> =
            (0..mem.bytes.div_ceil(width.bytes().into())).map(|_| self.fresh(width)).collect();
        let value = self.data(defs.iter().map(|&def| def.into()), mem.bytes);
        self.push(Inst::new(op, &defs, uses).accessing(mem));
        value
    }

    /// One store, which the target must have.
    pub fn store(&mut self, mem: Mem, value: &Value, lanes: Width) {
        let uses = self.data_operands(&mem, value, lanes);
        self.push(Inst::new(Op::Store, &[], &uses).accessing(mem));
    }

    pub fn read(&mut self, mem: Mem, lanes: Width) -> Value {
        let (bytes, big_endian) = (mem.bytes, self.code.big_endian);
        let pieces = self.machine.pieces(&self.machine.rounded_up(mem));
        let parts = pieces.into_iter().map(|piece| self.load(Op::Load, piece, lanes, &[])).collect();
        Value::in_order(parts, big_endian).bytes(0, bytes, big_endian)
    }

    pub fn write(&mut self, mem: &Mem, value: &Value, lanes: Width) {
        for (piece, part) in self.with_parts(mem, value) {
            self.store(piece, &part, lanes);
        }
    }

    /// Reads if the bit is one, or else gives `otherwise`.
    pub fn read_if(&mut self, bit: &Value, mem: &Mem, otherwise: &Value) -> Value {
        let condition = self.word(bit, Width::W32, Fill::Zero);
        let pieces = self.with_parts(mem, otherwise);
        let load = |(piece, part): (Mem, Value)| {
            let mut uses = self.data_operands(&piece, &part, Width::W64);
            uses.insert(0, condition);
            self.load(Op::MaskedLoad, piece, Width::W64, &uses)
        };
        let parts = pieces.into_iter().map(load).collect();
        Value::in_order(parts, self.code.big_endian)
    }

    pub fn write_if(&mut self, bit: &Value, mem: &Mem, value: &Value) {
        let condition = self.word(bit, Width::W32, Fill::Zero);
        for (piece, part) in self.with_parts(mem, value) {
            let mut uses = self.data_operands(&piece, &part, Width::W64);
            uses.insert(0, condition);
            self.push(Inst::new(Op::MaskedStore, &[], &uses).accessing(piece));
        }
    }

    /// The pieces of an access, each with its bytes of the value.
    fn with_parts(&self, mem: &Mem, value: &Value) -> Vec<(Mem, Value)> {
        let part = |piece: &Mem| value.bytes((piece.offset - mem.offset) as u32, piece.bytes, self.code.big_endian);
        self.machine.pieces(mem).into_iter().map(|piece| (piece.clone(), part(&piece))).collect()
    }
}
