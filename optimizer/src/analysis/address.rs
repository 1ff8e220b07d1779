//! Addresses as a root pointer, scaled indices and a constant.
//!
//! Two pointers with the same root and indices have the same provenance and differ by exactly their constants. This
//! assumes that both are evaluated with the same values of the root and the indices, so no search may compare
//! addresses across a redefinition of those.

use super::{ByteMask, Object, mask_of};
use crate::context::Cx;
use ldst_ir::{AddrSpace, BinaryOp, Bits, CastOp, Flags, InstId, MetadataId, Op, StructType, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

const MOST_STEPS: usize = 12;

/// How an index reaches the pointer's index width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    None,
    Sign,
    Zero,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub index: Value,
    pub extension: Extension,
    pub scale: i64,
}

#[derive(Clone, Debug)]
pub struct Address<'a> {
    pub root: &'a Value,
    pub terms: SmallVec<[Term; 1]>,
    pub offset: i64,
}

impl<'a> Address<'a> {
    fn of(pointer: &'a Value) -> Address<'a> {
        Address { root: pointer, terms: SmallVec::new(), offset: 0 }
    }
}

/// Names a root with its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BaseId(u32);

#[derive(Default)]
pub struct Bases(FxHashMap<(Value, SmallVec<[Term; 1]>), BaseId>);

impl Bases {
    fn intern(&mut self, root: &Value, terms: SmallVec<[Term; 1]>) -> BaseId {
        let next = BaseId(self.0.len() as u32);
        *self.0.entry((root.clone(), terms)).or_insert(next)
    }
}

/// Offsets in structs, which are slow to measure. An entry keeps its type alive, so that the key stays its own.
pub type Structs = FxHashMap<(*const StructType, usize), (Arc<StructType>, Option<u64>)>;

/// Some bytes of memory, with all that the alias rules need to know about them.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub base: BaseId,
    pub offset: i64,
    /// `None` stands for any part of the object, before the pointer too.
    pub size: Option<u32>,
    pub root: BaseId,
    /// The most that the terms add to the root, if they are bounded and not negative.
    pub spread: Option<u32>,
    pub object: Object,
    /// Only pointers that are visibly derived from the object can reach it.
    pub is_private: bool,
    pub is_read_only: bool,
    pub space: AddrSpace,
    pub tags: Tags,
}

/// `!tbaa`, `!alias.scope` and `!noalias`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tags {
    pub tbaa: Option<MetadataId>,
    pub scopes: Option<MetadataId>,
    pub excluded: Option<MetadataId>,
}

impl Location {
    /// The bytes relative to the base.
    pub fn range(&self) -> Option<Range<i64>> {
        Some(self.offset..self.offset + i64::from(self.size?))
    }

    /// How far past this one another location starts, if that is a constant.
    pub fn distance_to(&self, other: &Location) -> Option<i64> {
        (self.base == other.base).then(|| other.offset - self.offset)
    }

    pub fn same_bytes(&self, other: &Location) -> bool {
        self.distance_to(other) == Some(0) && self.size.is_some() && self.size == other.size
    }

    /// `size` bytes that start `delta` bytes from here.
    pub fn part(&self, delta: i64, size: u32) -> Location {
        Location { offset: self.offset + delta, size: Some(size), ..*self }
    }

    /// All of its bytes, if a mask can hold them.
    pub fn mask(&self) -> Option<ByteMask> {
        self.size.filter(|size| (1..=ByteMask::BITS).contains(size)).and_then(|_| self.shared_with(self))
    }

    /// Those of its bytes that lie in another location too, if their distance and sizes are known.
    pub fn shared_with(&self, other: &Location) -> Option<ByteMask> {
        let start = self.distance_to(other)?;
        let end = (start + i64::from(other.size?)).min(self.size?.min(ByteMask::BITS).into());
        Some(if start.max(0) < end { mask_of(start.max(0) as u32..end as u32) } else { 0 })
    }
}

impl<'a> Cx<'a> {
    pub fn address(&self, pointer: &'a Value) -> Address<'a> {
        let mut address = Address::of(pointer);
        for _ in 0..MOST_STEPS {
            let Some(inner) = self.strip_gep(&address) else { break };
            address = inner;
        }
        address
    }

    /// The base and the offset of a `getelementptr` whose indices are all constant.
    pub fn constant_gep(&self, pointer: &'a Value) -> Option<(&'a Value, i64)> {
        let inner = self.strip_gep(&Address::of(pointer))?;
        inner.terms.is_empty().then_some((inner.root, inner.offset))
    }

    /// The offset that an instruction adds, if it is such a `getelementptr`.
    pub fn constant_offset(&self, id: InstId) -> Option<i64> {
        let inner = self.through_gep(self.op(id), &self.inst(id).ty, SmallVec::new(), 0)?;
        inner.terms.is_empty().then_some(inner.offset)
    }

    /// Moves the root to the base of the `getelementptr` that computes it.
    fn strip_gep(&self, outer: &Address<'a>) -> Option<Address<'a>> {
        let op = self.definition(outer.root)?;
        self.facts.look_through(outer.root);
        self.through_gep(op, self.type_of(outer.root), outer.terms.clone(), outer.offset)
    }

    fn through_gep(&self, op: &'a Op, result: &Type, terms: SmallVec<[Term; 1]>, offset: i64) -> Option<Address<'a>> {
        let (Op::Gep { element, base, indices, .. }, Type::Ptr(space)) = (op, result) else { return None };
        let width = self.layout.index_bits(*space);
        let mut address = Address { root: base, terms, offset };
        let mut ty = element;
        for (position, index) in indices.iter().enumerate() {
            if position > 0 {
                if let Type::Struct(body) = ty {
                    let field = index.as_bits()?.to_u64()? as usize;
                    address.offset = address.offset.checked_add(self.struct_offset(body, field)? as i64)?;
                    ty = &body.fields[field];
                    continue;
                }
                let Type::Array(_, member) = ty else { return None };
                ty = member;
            }
            if index.as_bits().is_some_and(Bits::is_zero) {
                continue;
            }
            let stride = match ty {
                Type::Struct(body) => self.struct_offset(body, body.fields.len()),
                _ => self.layout.alloc_size(ty),
            };
            let stride = i64::try_from(stride?).ok()?;
            let extension = match *self.type_of(index) {
                Type::Int(bits) if bits == width => Extension::None,
                Type::Int(bits) if bits < width => Extension::Sign,
                _ if index.as_bits().is_some() => Extension::None,
                _ => return None,
            };
            self.add_index(&mut address, index, extension, stride, 0)?;
        }
        // Far from wrapping, offsets can be compared as plain integers.
        (address.offset.unsigned_abs() < 1 << (width.min(48) - 2)).then_some(address)
    }

    /// The offset of a field or, one past the last field, the size.
    fn struct_offset(&self, body: &Arc<StructType>, field: usize) -> Option<u64> {
        let measure =
            || self.layout.field_offset(body, field).or_else(|| self.layout.alloc_size(&Type::Struct(body.clone())));
        self.facts.structs.borrow_mut().entry((Arc::as_ptr(body), field)).or_insert_with(|| (body.clone(), measure())).1
    }

    fn add_index(
        &self,
        to: &mut Address,
        index: &'a Value,
        extension: Extension,
        scale: i64,
        depth: u32,
    ) -> Option<()> {
        let constant = |value: &Value| extension.apply(value.as_bits()?);
        if index.as_bits().is_some() {
            to.offset = to.offset.checked_add(constant(index)?.checked_mul(scale)?)?;
            return Some(());
        }
        self.facts.look_through(index);
        match self.definition(index).filter(|_| depth < 4) {
            Some(Op::Cast { op: CastOp::ZExt, value, .. }) => {
                return self.add_index(to, value, Extension::Zero, scale, depth + 1);
            }
            Some(Op::Cast { op: CastOp::SExt, value, .. }) if extension != Extension::Zero => {
                return self.add_index(to, value, Extension::Sign, scale, depth + 1);
            }
            Some(Op::Binary { op, flags, lhs, rhs }) if extension.commutes_with(*op, *flags) => {
                let (added, factor) = match (op, constant(rhs)) {
                    (BinaryOp::Add | BinaryOp::Or, Some(amount)) => (amount, 1),
                    (BinaryOp::Sub, Some(amount)) => (amount.checked_neg()?, 1),
                    (BinaryOp::Mul, Some(factor)) => (0, factor),
                    (BinaryOp::Shl, Some(amount @ 0..32)) => (0, 1 << amount),
                    _ => (0, 0),
                };
                if factor != 0 {
                    to.offset = to.offset.checked_add(added.checked_mul(scale)?)?;
                    return self.add_index(to, lhs, extension, scale.checked_mul(factor)?, depth + 1);
                }
            }
            _ => {}
        }
        to.terms.push(Term { index: index.clone(), extension, scale });
        Some(())
    }

    pub fn locate(&self, pointer: &'a Value, size: Option<u64>, tags: Tags) -> Location {
        let Address { root, terms, offset } = self.address(pointer);
        let spread = terms.iter().try_fold(0u32, |sum, term| {
            let most = u32::try_from(self.upper_bound(&term.index)?).ok()?;
            sum.checked_add(most.checked_mul(term.scale.try_into().ok()?)?).filter(|&sum| sum < 1 << 12)
        });
        let (object, space) = (self.object(root), self.type_of(pointer).address_space().unwrap_or_default());
        let mut bases = self.facts.bases.borrow_mut();
        let root_id = bases.intern(root, SmallVec::new());
        Location {
            base: if terms.is_empty() { root_id } else { bases.intern(root, terms) },
            offset,
            size: size.filter(|&size| size < 1 << 30).map(|size| size as u32),
            root: root_id,
            spread,
            object,
            is_private: !self.usage(object).is_captured,
            // A callee that is lent a pointer of a read-only space may cast it, and write.
            is_read_only: (self.target.space(space).read_only && size.is_some())
                || self.global(object).is_some_and(|g| g.is_constant),
            space,
            tags,
        }
    }
}

impl Extension {
    pub fn apply(self, bits: &Bits) -> Option<i64> {
        if self == Extension::Zero { bits.to_u64()?.try_into().ok() } else { bits.to_i64() }
    }

    /// Whether extending the result of an operation equals doing it on extended operands, or the result is poison.
    pub fn commutes_with(self, op: BinaryOp, flags: Flags) -> bool {
        match (op, self) {
            (BinaryOp::Or, _) => flags.contains(Flags::DISJOINT),
            (_, Extension::None) => true,
            (_, Extension::Sign) => flags.contains(Flags::NSW),
            (_, Extension::Zero) => flags.contains(Flags::NUW),
        }
    }
}
