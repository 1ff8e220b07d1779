//! What is known of the memory at a pointer before any access to it: its alignment, and how much may be read.

use super::{Location, Object};
use crate::Guard;
use crate::context::Cx;
use ldst_ir::{AddrSpace, Attribute, Flag, InstId, Op, Value};

/// The most users of an address that are asked whether an offset suits them.
const MOST_USERS: usize = 16;

/// The alignment of the address `delta` bytes from one that has `align`.
pub fn align_at(align: u64, delta: i64) -> u64 {
    1 << (align as i64 | delta).trailing_zeros()
}

impl<'a> Cx<'a> {
    /// The alignment that a root pointer has by its own declaration.
    pub fn declared_align(&self, root: &'a Value) -> u64 {
        let stated = match root {
            Value::Param(index) => self.function().params[*index as usize].attributes.align(),
            Value::Inst(id) => match self.op(*id) {
                Op::Alloca { align, .. } => Some(*align),
                _ => None,
            },
            _ => root.as_global().and_then(|name| self.module.globals.get(name)?.align),
        };
        stated.unwrap_or(1)
    }

    /// The alignment of the address `delta` bytes from a pointer, by its root and its indices.
    pub fn known_align(&self, pointer: &'a Value, delta: i64) -> u64 {
        let address = self.address(pointer);
        let steps = address.terms.iter().map(|term| term.scale).chain([address.offset + delta]);
        steps.fold(self.declared_align(address.root), align_at)
    }

    /// The alignment that a location has if a load or a store from the same base runs.
    pub fn align_proved_by(&self, access: InstId, location: &Location) -> Option<u64> {
        let distance = self.effect(access).location()?.distance_to(location)?;
        Some(align_at(self.transfer(access)?.align(), distance))
    }

    /// The alignment for an access that starts `delta` bytes from one that claims `align`.
    pub fn derived_align(&self, align: u64, delta: i64) -> u64 {
        let known = align_at(align, delta);
        if self.holds(Guard::AlignmentHolds, known == align) { align } else { known }
    }

    /// The alignment for a merged access of `size` bytes, which would like to be aligned to its size.
    pub fn natural_align(&self, known: u64, size: u32) -> u64 {
        let natural = u64::from(size).next_power_of_two();
        if self.holds(Guard::AlignmentHolds, known >= natural) { known.max(natural) } else { known }
    }

    /// Whether a load or a store can add this offset by itself.
    pub fn fits_access(&self, access: InstId, offset: i64) -> bool {
        let location = self.effect(access).location();
        location.is_some_and(|location| self.target.space(location.space).absorbs(offset, location.size.unwrap_or(1)))
    }

    /// Whether each access through `address` can add this offset by itself. With none, whether one of a byte could.
    pub fn fits_users(&self, address: InstId, offset: i64) -> bool {
        let is_access = |&user: &InstId| match self.op(user) {
            Op::Load { pointer, .. } | Op::Store { pointer, .. } => *pointer == Value::Inst(address),
            _ => false,
        };
        let mut accesses = self.body.users(&Value::Inst(address)).take(MOST_USERS).filter(is_access).peekable();
        match accesses.peek() {
            Some(_) => accesses.all(|access| self.fits_access(access, offset)),
            None => self.target.space(self.inst(address).ty.address_space().unwrap_or_default()).absorbs(offset, 1),
        }
    }

    /// The alignment for an access that stands for either of two.
    pub fn common_align(&self, a: u64, b: u64) -> u64 {
        if self.holds(Guard::AlignmentHolds, a == b) { a.max(b) } else { a.min(b) }
    }

    /// Whether the target can load or store so many bytes at once.
    pub fn is_legal(&self, space: AddrSpace, size: u32, align: u64) -> bool {
        let space = self.target.space(space);
        size.is_power_of_two() && size <= space.widest_access && align >= size.min(space.enough_alignment).into()
    }

    /// The bytes from a root pointer that can be read anywhere in the function.
    fn readable_bytes(&self, root: &'a Value) -> Option<u64> {
        match root {
            Value::Param(index) => {
                let attributes = &self.function().params[*index as usize].attributes;
                let bytes =
                    attributes.iter().find_map(|a| if let Attribute::Dereferenceable(n) = a { Some(*n) } else { None });
                bytes.filter(|_| !attributes.has(Flag::WriteOnly) && !attributes.has(Flag::ReadNone))
            }
            Value::Inst(id) => self.frame_size(*id).filter(|_| !self.usage(Object::Local(*id)).has_lifetime_markers),
            _ => {
                let global = self.module.globals.get(root.as_global()?)?;
                self.layout.store_size(&global.ty).filter(|_| !global.linkage.iter().any(|word| word == "extern_weak"))
            }
        }
    }

    /// Whether `size` bytes, `delta` bytes from a pointer, lie at a constant place in an object that is always live.
    pub fn is_dereferenceable(&self, pointer: &'a Value, delta: i64, size: u32) -> bool {
        let address = self.address(pointer);
        let end = u64::try_from(address.offset + delta).map(|start| start + u64::from(size));
        address.terms.is_empty() && end.is_ok_and(|end| Some(end) <= self.readable_bytes(address.root))
    }

    /// Whether reading bytes that the function would not have touched keeps every `noalias` parameter's promise.
    pub fn tolerates_extra_reads(&self, location: &Location) -> bool {
        matches!(location.object, Object::Local(_) | Object::Heap(_))
            || (location.is_read_only && matches!(location.object, Object::Global(_)))
            || !self.function().params.iter().any(|param| param.attributes.has(Flag::NoAlias))
    }

    /// Asks that a load that the function may not have made is harmless. It must claim only `known_align`.
    pub fn require_speculable(&self, pointer: &'a Value, location: &Location) -> Option<()> {
        self.require(Guard::Dereferenceable, self.is_dereferenceable(pointer, 0, location.size?))?;
        self.require(Guard::NoaliasHolds, self.tolerates_extra_reads(location))
    }
}
