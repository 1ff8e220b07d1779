//! Loads and stores, plain and masked.

use super::Lowering;
use crate::analysis::align_at;
use crate::machine::{Address, Bank, Base, Fill, Lowered, Mem, Object, Value, Width};
use ldst_ir::{self as ir, Access, Call, ConstantKind, MetadataKind, Type};

/// The width of the registers that suit a value's lanes.
fn lane_width(ty: &Type, bits: u32) -> Width {
    Width::of(bits / ty.lanes())
}

impl Lowering<'_> {
    /// A plain access.
    pub(super) fn memory(&mut self, pointer: &ir::Value, bytes: u32, align: u64) -> Lowered<Mem> {
        let space = self.space_of(pointer)?;
        if !self.b.machine.has_space(space) {
            return Err(format!("an access to address space {space} ({})", self.target.space(space).name));
        }
        let address = self.address(pointer)?;
        let mem = Mem::new(address, space, self.pointer_width(space)?, bytes, align.max(self.known_align(address)));
        let is_constant =
            |symbol| self.module.globals.get(&self.b.code.symbols[symbol as usize]).is_some_and(|g| g.is_constant);
        let is_read_only =
            self.target.space(space).read_only || matches!(mem.object, Object::Symbol(s) if is_constant(s));
        Ok(if is_read_only { self.invariant(mem) } else { mem })
    }

    /// What the declaration of the base says, or an access through it that has certainly run.
    fn known_align(&self, Address { base, offset, .. }: Address) -> u64 {
        let (from, align) = match base {
            Base::Slot(slot) => (0, self.b.code.frame.slots[slot as usize].align),
            Base::Symbol(symbol) => {
                (0, self.module.globals.get(&self.b.code.symbols[symbol as usize]).and_then(|g| g.align).unwrap_or(1))
            }
            _ => self.alignments.get(&base).copied().unwrap_or((0, 1)),
        };
        align_at(align, offset - from)
    }

    /// An address that is known to be so aligned from here to the end of the block.
    pub(super) fn note_alignment(&mut self, Address { base, offset, .. }: Address, align: u64) {
        if base == Base::Absolute {
            return;
        }
        let known = self.alignments.entry(base).or_insert((offset, align));
        if align > known.1 {
            *known = (offset, align);
        }
    }

    fn invariant(&self, mem: Mem) -> Mem {
        let has_uniform_address = mem.inputs().all(|reg| self.b.code.is_uniform(reg.into()));
        let is_global = self.target.space(mem.space).segment == self.target.space(self.layout.global_space()).segment;
        let is_uniform = has_uniform_address && is_global && self.b.machine.traits().file(Bank::Uniform).is_some();
        Mem { is_invariant: true, is_uniform, ..mem }
    }

    pub(super) fn accessed(&mut self, pointer: &ir::Value, ty: &Type, access: &Access) -> Lowered<Mem> {
        let mut mem = self.memory(pointer, self.layout.store_size(ty).unwrap_or(0) as u32, access.align)?;
        self.note_alignment(mem.address(), mem.align);
        if !access.is_plain() {
            mem = Mem { volatile: access.volatile, is_invariant: false, is_uniform: false, ..mem };
        }
        if let Some(atomic) = access.atomic.as_ref().filter(|_| !self.target.space(mem.space).thread_private) {
            if mem.bytes > 8 || mem.align < mem.bytes.into() {
                return Err(format!("an atomic access of {} bytes that is aligned to {}", mem.bytes, mem.align));
            }
            mem.order = Some(self.order(atomic)?);
        }
        Ok(mem)
    }

    /// The accesses of the scalars and vectors in a type.
    fn member_accesses(&self, mem: Mem, ty: &Type, found: &mut Vec<Mem>) {
        let (Type::Struct(_) | Type::Array(..)) = ty else { return found.push(mem) };
        for (index, member) in (0..ty.member_count().unwrap_or(0)).filter_map(|index| Some((index, ty.member(index)?)))
        {
            let offset = match ty {
                Type::Struct(body) => self.layout.field_offset(body, index as usize),
                _ => self.layout.alloc_size(member).map(|size| size * index),
            };
            let bytes = self.layout.store_size(member).unwrap_or(0) as u32;
            self.member_accesses(mem.part(offset.unwrap_or(0) as i64, bytes), member, found);
        }
    }

    pub(super) fn load(&mut self, inst: &ir::Inst, pointer: &ir::Value, access: &Access) -> Lowered<Value> {
        let mut mem = self.accessed(pointer, &inst.ty, access)?;
        if self.is_leaf && mem.is_plain() && inst.attachment(&MetadataKind::InvariantLoad).is_some() {
            mem = self.invariant(mem);
        }
        let mut accesses = Vec::new();
        self.member_accesses(mem, &inst.ty, &mut accesses);
        let shapes = self.members(&Value::zero(self.bits_of(&inst.ty)?), &inst.ty)?;
        let read = |(mem, (shape, ty)): (Mem, (Value, Type))| {
            self.b.read(mem, lane_width(&ty, shape.bits())).slice(0, shape.bits())
        };
        Ok(Value::concat(accesses.into_iter().zip(shapes).map(read)))
    }

    pub(super) fn store(&mut self, value: &ir::Value, pointer: &ir::Value, access: &Access) -> Lowered<()> {
        let (ty, stored) = (self.function.type_of(value), self.value(value)?);
        let mem = self.accessed(pointer, ty, access)?;
        // Memory holds no poison here, so whatever it has will do for undef too.
        if mem.is_plain()
            && value.as_constant().is_some_and(|c| matches!(c.kind, ConstantKind::Undef | ConstantKind::Poison))
        {
            return Ok(());
        }
        let mut accesses = Vec::new();
        self.member_accesses(mem, ty, &mut accesses);
        for (mem, (member, ty)) in accesses.iter().zip(self.members(&stored, ty)?) {
            self.b.write(mem, &member.resized(8 * mem.bytes, Fill::Zero), lane_width(&ty, member.bits()));
        }
        Ok(())
    }

    /// The access, the mask bit and the value of each lane. `pointer` is that operand's position.
    fn masked_lanes(&mut self, call: &Call, pointer: usize, data: &ir::Value) -> Lowered<Vec<(Mem, Value, Value)>> {
        let (pointer, align, mask) = crate::analysis::masked_operands(call, pointer).ok_or("this masked access")?;
        let (bits, lanes) = (self.lanes(mask)?, self.lanes(data)?);
        let bytes = lanes[0].bits() / 8;
        if !lanes[0].bits().is_multiple_of(8) || bytes > 8 {
            return Err(format!("a masked access of type `{}`", self.function.type_of(data)));
        }
        let mem = Mem { is_uniform: false, ..self.memory(pointer, 0, align)? };
        let lane = |(index, (bit, value))| (mem.part(i64::from(bytes) * index as i64, bytes), bit, value);
        Ok(bits.into_iter().zip(lanes).enumerate().map(lane).collect())
    }

    pub(super) fn masked_load(&mut self, call: &Call, otherwise: &ir::Value) -> Lowered<Value> {
        let lanes = self.masked_lanes(call, 0, otherwise)?;
        let read = |(mem, bit, otherwise): (Mem, Value, Value)| match bit.as_constant() {
            Some(0) => otherwise,
            Some(_) => self.b.read(mem, Width::of(otherwise.bits())),
            None => self.b.read_if(&bit, &mem, &otherwise),
        };
        let lanes = lanes.into_iter().map(read).collect();
        Ok(self.vector(lanes))
    }

    pub(super) fn masked_store(&mut self, call: &Call, value: &ir::Value) -> Lowered<()> {
        for (mem, bit, value) in self.masked_lanes(call, 1, value)? {
            match bit.as_constant() {
                Some(0) => {}
                Some(_) => self.b.write(&mem, &value, Width::of(value.bits())),
                None => self.b.write_if(&bit, &mem, &value),
            }
        }
        Ok(())
    }
}
