//! Pointers as a base and a constant offset. The sum is made only where the pointer is needed as a value.

use super::Lowering;
use crate::machine::{
    Address, Bank, Base, Fill, Inst, Lowered, Mem, Object, Op, Operand, STACK_ALIGN, Slot, Value, Width,
};
use ldst_ir::{self as ir, AddrSpace, BinaryOp, CastOp, ConstantKind, DataLayout, Flag, Flags, InstId, Name, Type};

/// Larger offsets go into the base, so that those of accesses can be compared without overflow.
const LARGEST_OFFSET: u64 = 1 << 30;
const LARGEST_SLOT: u64 = 1 << 22;

/// The constant that a `getelementptr` adds, and each other index with its stride.
pub fn gep_steps<'v>(
    layout: &DataLayout,
    mut ty: &Type,
    indices: &'v [ir::Value],
) -> Option<(i64, Vec<(&'v ir::Value, i64)>)> {
    let (mut offset, mut scaled) = (0i64, Vec::new());
    for (position, index) in indices.iter().enumerate() {
        let constant = index.as_bits().and_then(|bits| bits.resize(bits.width().min(64)).to_i64());
        if let Type::Struct(body) = ty
            && position > 0
        {
            offset = offset.wrapping_add(layout.field_offset(body, constant? as usize)? as i64);
            ty = ty.member(constant? as u64)?;
            continue;
        }
        ty = if position > 0 { ty.member(0)? } else { ty };
        let stride = layout.alloc_size(ty)? as i64;
        match constant {
            Some(count) => offset = offset.wrapping_add(count.wrapping_mul(stride)),
            None => scaled.push((index, stride)),
        }
    }
    Some((offset, scaled))
}

impl Lowering<'_> {
    pub(super) fn pointer_width(&self, space: AddrSpace) -> Lowered<Width> {
        match (self.layout.pointer_bits(space), self.layout.index_bits(space)) {
            (32, 32) => Ok(Width::W32),
            (64, 64) => Ok(Width::W64),
            _ => Err(format!("address space {space}")),
        }
    }

    pub(super) fn space_of(&self, pointer: &ir::Value) -> Lowered<AddrSpace> {
        match self.function.type_of(pointer) {
            Type::Ptr(space) => Ok(*space),
            other => Err(format!("an address of type `{other}`")),
        }
    }

    pub(super) fn symbol(&mut self, name: &Name) -> u32 {
        let symbols = &mut self.b.code.symbols;
        symbols.iter().position(|known| known == name).unwrap_or_else(|| {
            symbols.push(name.clone());
            symbols.len() - 1
        }) as u32
    }

    pub(super) fn slot(&mut self, bytes: u64, align: u64) -> Lowered<Address> {
        if align > STACK_ALIGN || bytes > LARGEST_SLOT {
            return Err(format!("an `alloca` of {bytes} bytes that is aligned to {align}"));
        }
        let slot = self.b.code.frame.add(Slot { bytes: bytes.max(1), align, bank: Bank::General });
        Ok(Address::new(Base::Slot(slot), 0))
    }

    pub(super) fn define_address(&mut self, id: InstId) -> Lowered<()> {
        let address = match &self.function[id].op {
            ir::Op::Alloca { element, count, align } => {
                let count = count.as_ref().map_or(Some(1), |count| count.as_bits()?.to_u64());
                let bytes = count.zip(self.layout.alloc_size(element)).map(|(count, size)| count.saturating_mul(size));
                let is_static = self.function.blocks[0].insts.contains(&id);
                self.slot(bytes.filter(|_| is_static).ok_or("a dynamic `alloca`")?, *align)?
            }
            gep => self.gep(gep, &self.function[id].ty)?,
        };
        self.addresses.insert(id, address);
        Ok(())
    }

    fn gep(&mut self, op: &ir::Op, ty: &Type) -> Lowered<Address> {
        let (ir::Op::Gep { flags, element, base, indices }, Type::Ptr(space)) = (op, ty) else {
            return Err(format!("an address of type `{ty}`"));
        };
        let (width, inner) = (self.pointer_width(*space)?, self.address(base)?);
        let (added, scaled) =
            gep_steps(self.layout, element, indices).ok_or_else(|| format!("an index into `{element}`"))?;
        let offset = width.wrap(inner.offset.wrapping_add(added));
        let kept = if offset.unsigned_abs() < LARGEST_OFFSET { offset } else { 0 };
        if scaled.is_empty() && kept == offset {
            let stays_inside = flags.contains(Flags::INBOUNDS) && (inner.base_is_inside || inner.offset == 0);
            return Ok(Address { offset, base_is_inside: stays_inside || inner.base_register().is_none(), ..inner });
        }
        let mut sum = self.sum(Address { offset: offset - kept, ..inner }, *space, width);
        for (index, stride) in scaled {
            let index = self.value(index)?.resized(width.bits(), Fill::Sign);
            let index = self.b.operand(&index);
            let term = self.b.binary(BinaryOp::Mul, width, index, Operand::Imm(stride));
            sum = self.b.binary(BinaryOp::Add, width, sum, term);
        }
        Ok(Address { base: Base::Reg(self.b.register(sum, width)), offset: kept, base_is_inside: kept == 0, ..inner })
    }

    pub(super) fn address(&mut self, pointer: &ir::Value) -> Lowered<Address> {
        match pointer {
            ir::Value::Inst(id) if let Some(known) = self.addresses.get(id) => return Ok(*known),
            ir::Value::Const(constant) => match &constant.kind {
                ConstantKind::Global(name) => return self.global(name),
                ConstantKind::Expr(op) if matches!(**op, ir::Op::Gep { .. }) => return self.gep(op, &constant.ty),
                _ => {}
            },
            _ => {}
        }
        let (value, width) = (self.value(pointer)?, self.pointer_width(self.space_of(pointer)?)?);
        let operand = self.b.operand(&value);
        let address = Address::new(Base::Reg(self.b.register(operand, width)), 0);
        if let ir::Value::Param(index) = pointer {
            self.note_alignment(address, self.function.params[*index as usize].attributes.align().unwrap_or(1));
        }
        Ok(Address { object: self.object(pointer), ..address })
    }

    fn global(&mut self, name: &Name) -> Lowered<Address> {
        let linkage = self.module.globals.get(name).map(|global| &global.linkage[..]).unwrap_or_default();
        if linkage.iter().any(|word| word.starts_with("thread_local")) || self.module.aliases.contains_key(name) {
            return Err(format!("the thread-local variable or alias @{name}"));
        }
        let symbol = Address::new(Base::Symbol(self.symbol(name)), 0);
        Ok(self.b.machine.fixed_address(name)?.map_or(symbol, |offset| Address {
            base: Base::Absolute,
            offset,
            ..symbol
        }))
    }

    fn object(&self, pointer: &ir::Value) -> Object {
        match pointer {
            ir::Value::Param(index) if self.function.params[*index as usize].attributes.has(Flag::NoAlias) => {
                Object::NoaliasParameter(*index)
            }
            ir::Value::Param(_) => Object::Parameter,
            ir::Value::Inst(id) => match &self.function[*id].op {
                ir::Op::Cast { op: CastOp::AddrSpaceCast, value: inner @ ir::Value::Param(_), .. } => {
                    self.object(inner)
                }
                _ => Object::Unknown,
            },
            _ => Object::Unknown,
        }
    }

    pub(super) fn pointer(&mut self, pointer: &ir::Value) -> Lowered<Value> {
        let (space, address) = (self.space_of(pointer)?, self.address(pointer)?);
        let width = self.pointer_width(space)?;
        Ok(Value::of(self.sum(address, space, width), width.bits()))
    }

    pub(super) fn sum(&mut self, address: Address, space: AddrSpace, width: Width) -> Operand {
        let mut take = |offset| {
            let (def, mem) = (self.b.fresh(width), Mem::new(Address { offset, ..address }, space, width, 0, 1));
            self.b.push(Inst::new(Op::Address, &[def], &[]).accessing(mem));
            Operand::Reg(def)
        };
        let base = match address.base {
            Base::Reg(reg) => reg.into(),
            Base::Absolute => Operand::Imm(0),
            Base::Slot(_) if (0..LARGEST_SLOT as i64).contains(&address.offset) => return take(address.offset),
            _ => take(0),
        };
        self.b.binary(BinaryOp::Add, width, base, Operand::Imm(address.offset))
    }
}
