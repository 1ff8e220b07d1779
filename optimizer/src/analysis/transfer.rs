//! Loads and stores whose bytes can be taken apart: those of integers, floats and pointers that fill whole bytes,
//! and of vectors of these.

use super::{ByteMask, Location};
use crate::Guard;
use crate::context::Cx;
use ldst_ir::{Access, AddrSpace, FloatKind, InstId, Op, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub size: u32,
    /// The bytes that are poison together.
    pub lane: u32,
    /// The address space, if the lanes are pointers.
    pub pointer: Option<AddrSpace>,
}

impl Shape {
    /// Whether a value of shape `part`, at `offset` in this one, has pointers exactly where this has.
    pub fn keeps_provenance(self, offset: i64, part: Shape) -> bool {
        self.pointer == part.pointer && (self.pointer.is_none() || offset % i64::from(self.lane) == 0)
    }

    /// Whether every lane that meets `part`, at `offset` in this one, lies within a single lane of it.
    pub fn confines_poison(self, offset: i64, part: Shape) -> bool {
        offset % i64::from(self.lane) == 0 && part.lane.is_multiple_of(self.lane)
    }
}

#[derive(Clone, Copy)]
pub struct Transfer<'a> {
    pub id: InstId,
    pub pointer: &'a Value,
    pub access: &'a Access,
    pub ty: &'a Type,
    pub shape: Shape,
    pub location: &'a Location,
    stored: Option<&'a Value>,
}

impl Transfer<'_> {
    /// What is stored or loaded.
    pub fn value(&self) -> Value {
        self.stored.cloned().unwrap_or(Value::Inst(self.id))
    }

    pub fn size(&self) -> u32 {
        self.shape.size
    }

    pub fn align(&self) -> u64 {
        self.access.align
    }
}

impl<'a> Cx<'a> {
    pub fn shape(&self, ty: &Type) -> Option<Shape> {
        let bits = match ty.scalar() {
            _ if matches!(ty, Type::ScalableVector(..)) => return None,
            Type::Int(bits) => *bits,
            Type::Float(FloatKind::X86Fp80 | FloatKind::PpcFp128) => return None,
            Type::Float(kind) => kind.bits(),
            Type::Ptr(space) => self.layout.pointer_bits(*space),
            _ => return None,
        };
        let (lane, size) = (bits / 8, (bits / 8).checked_mul(ty.lanes())?);
        let is_regular = bits % 8 == 0 && (lane.is_power_of_two() || matches!(ty, Type::Int(_)));
        (is_regular && size <= ByteMask::BITS).then_some(Shape { size, lane, pointer: ty.address_space() })
    }

    pub fn transfer(&self, id: InstId) -> Option<Transfer<'a>> {
        let (pointer, access, stored, ty) = match self.op(id) {
            Op::Load { pointer, access } => (pointer, access, None, &self.inst(id).ty),
            Op::Store { value, pointer, access } => (pointer, access, Some(value), self.type_of(value)),
            _ => return None,
        };
        let (shape, location) = (self.shape(ty)?, self.effect(id).location()?);
        Some(Transfer { id, pointer, access, ty, shape, location, stored })
    }

    pub fn load(&self, id: InstId) -> Option<Transfer<'a>> {
        self.transfer(id).filter(|transfer| transfer.stored.is_none())
    }

    pub fn store(&self, id: InstId) -> Option<Transfer<'a>> {
        self.transfer(id).filter(|transfer| transfer.stored.is_some())
    }

    /// The load that computes a value and has no other use.
    pub fn sole_load(&self, value: &Value) -> Option<Transfer<'a>> {
        self.load(self.used_once(value)?)
    }

    /// Asks that an event is neither volatile nor atomic.
    pub fn require_plain(&self, id: InstId) -> Option<()> {
        let traits = self.effect(id).traits;
        self.require(Guard::NotVolatile, !traits.contains(super::Traits::VOLATILE))?;
        self.require(Guard::NotAtomic, !traits.contains(super::Traits::ATOMIC))
    }

    /// Converts between a part's offset in memory and the number of bytes below it in the integer, either way.
    pub fn in_byte_order(&self, whole: u32, position: u32, size: u32) -> u32 {
        let mirrored = whole - position - size;
        if self.holds(Guard::ByteOrder, !self.layout.big_endian() || mirrored == position) {
            position
        } else {
            mirrored
        }
    }
}
