//! `memset`, `memcpy` and `memmove`: short ones as accesses, others as a call or, without a library, a loop.

use super::Lowering;
use crate::machine::{Base, Fill, Lowered, Mem, Value, Width};
use ldst_ir::{self as ir, BinaryOp, Call, IntPredicate, Type};

/// The most bytes that are moved without a call or a loop.
const LONGEST_INLINE: u64 = 128;

/// Where the bytes come from.
enum Supply {
    Byte(Value),
    Memory(Mem),
}

impl Lowering<'_> {
    pub(super) fn block_operation(&mut self, name: &str, call: &Call) -> Lowered<()> {
        let [to, from, length, volatile] = &call.arguments[..] else { return Err(format!("`llvm.{name}`")) };
        let volatile = volatile.value.as_bits().is_some_and(|bit| !bit.is_zero());
        let place = |this: &mut Self, argument: &ir::Argument| {
            let mem = this.memory(&argument.value, 1, argument.attributes.align().unwrap_or(1))?;
            Lowered::Ok(Mem { volatile, is_invariant: mem.is_invariant && !volatile, is_uniform: false, ..mem })
        };
        let destination = place(self, to)?;
        let supply =
            if name == "memset" { Supply::Byte(self.value(&from.value)?) } else { Supply::Memory(place(self, from)?) };
        let length = self.value(&length.value)?.resized(64, Fill::Zero);
        match length.as_constant() {
            Some(bytes @ ..=LONGEST_INLINE) => self.transfer(&destination.part(0, bytes as u32), &supply),
            _ if self.b.machine.traits().has_library => {
                let second = match supply {
                    Supply::Byte(byte) => (byte.resized(32, Fill::Zero), Type::Int(32)),
                    Supply::Memory(_) => (self.value(&from.value)?, Type::Ptr(0)),
                };
                let first = (self.value(&to.value)?, Type::Ptr(0));
                self.call_library(name, [first, second, (length, Type::Int(64))])?;
            }
            _ => self.byte_loop(&destination, &supply, &length, name == "memmove")?,
        }
        Ok(())
    }

    /// Reads everything before it writes anything, so the two may overlap.
    fn transfer(&mut self, to: &Mem, supply: &Supply) {
        let value = match supply {
            Supply::Memory(from) => self.b.read(from.part(0, to.bytes), Width::W64),
            Supply::Byte(byte) => Value::concat(vec![byte.clone(); to.bytes as usize]),
        };
        self.b.write(to, &value, Width::W64);
    }

    fn start_of(&mut self, mem: &Mem) -> Value {
        Value::of(self.sum(mem.address(), mem.space, mem.width), mem.width.bits())
    }

    /// The byte `index` bytes into an access.
    fn byte_at(&mut self, mem: &Mem, index: &Value) -> Mem {
        let start = self.start_of(mem);
        let address = self.b.arithmetic(BinaryOp::Add, &start, &index.slice(0, start.bits()));
        let address = self.b.operand(&address);
        Mem { base: Base::Reg(self.b.register(address, mem.width)), offset: 0, bytes: 1, align: 1, ..mem.clone() }
    }

    /// Whether a move must start at the end, if it ever must.
    fn moves_backward(&mut self, to: &Mem, from: &Mem) -> Lowered<Option<Value>> {
        if !to.has_same_base(from) && !to.may_overlap(from, self.target) {
            return Ok(None);
        }
        let mut comparable = |mem: &Mem| {
            let (start, machine) = (self.start_of(mem), self.b.machine);
            let is_comparable = to.space == from.space || mem.space == 0;
            if is_comparable { Some(start) } else { machine.cast_pointer(&mut self.b, &start, mem.space, 0) }
        };
        let (to, from) = comparable(to).zip(comparable(from)).ok_or("`llvm.memmove` between these address spaces")?;
        Ok(Some(self.b.compare(IntPredicate::Ugt, &to, &from)))
    }

    fn byte_loop(&mut self, to: &Mem, supply: &Supply, length: &Value, may_overlap: bool) -> Lowered<()> {
        let backward = match supply {
            Supply::Memory(from) if may_overlap => self.moves_backward(to, from)?,
            _ => None,
        };
        let zero = Value::zero(64);
        let has_bytes = self.b.compare(IntPredicate::Ne, length, &zero);
        self.when(&has_bytes, |this| {
            this.repeat(&zero, |this, count| {
                let mut index = count.clone();
                if let Some(bit) = backward {
                    let complement = this.b.not(count);
                    let from_end = this.b.arithmetic(BinaryOp::Add, length, &complement);
                    index = this.b.select(&bit, &from_end, count);
                }
                let supply = match supply {
                    Supply::Byte(byte) => Supply::Byte(byte.clone()),
                    Supply::Memory(from) => Supply::Memory(this.byte_at(from, &index)),
                };
                let to = this.byte_at(to, &index);
                this.transfer(&to, &supply);
                let next = this.b.arithmetic(BinaryOp::Add, count, &Value::int(64, 1));
                let goes_on = this.b.compare(IntPredicate::Ult, &next, length);
                (next, goes_on)
            });
        });
        Ok(())
    }
}
