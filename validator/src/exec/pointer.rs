//! Making pointers: globals, `getelementptr`, and casts.
//!
//! A pointer made from an integer is *based on* the pointers that the integer was computed from, and may also reach
//! whatever object is at its address. The source's takes the provenance of such a pointer if it lies in that object,
//! and otherwise that of the object at its address. The target's has all of those to pick from, so where it alone
//! takes an unchanged address through an integer, it gets back the pointer that it started with.

use super::{Lanes, Scalar};
use crate::memory::{Memory, NULL_OBJECT, Place};
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::{Binary, Compare, Input, Term};
use ldst_ir::{AddrSpace, Flags, Type, Value};
use smallvec::SmallVec;

/// Origins of globals count down from here, and all others up from 1.
const GLOBAL_ORIGINS: u32 = u32::MAX;

/// Where an integer came from. See [`Scalar::origin`].
#[derive(Clone, Copy)]
pub enum Hint {
    /// A `ptrtoint` of this.
    Cast(Scalar),
    /// A load of these bits, from bytes that may hold a pointer.
    Loaded(Term, Memory, Place),
}

/// One index of a `getelementptr`, in bytes.
struct Stride {
    /// `None` for a field of a struct, whose offset is `bytes` itself.
    index: Option<Lanes>,
    bytes: u64,
}

impl Path<'_, '_> {
    pub(super) fn null(&mut self, space: AddrSpace) -> Scalar {
        let address = self.terms.int(self.pair.layout.pointer_bits(space), 0);
        let provenance = if self.null_is_valid(space) {
            self.provenance_at(address, space)
        } else {
            self.terms.int(32, NULL_OBJECT)
        };
        Scalar::pointer(address, Term::FALSE, provenance)
    }

    fn provenance_at(&mut self, address: Term, space: AddrSpace) -> Term {
        let address = self.terms.fixed(address);
        let flat = self.widen(address, space);
        let flat = self.pinned(flat);
        self.foreign_provenance(Input::ObjectAt.at(0), &[flat], None)
    }

    pub fn global(&mut self, name: &str) -> Step<Scalar> {
        let pair = self.pair;
        let module = pair.side(self.side).module;
        let Some((number, global)) = pair.global_number(name).and_then(|number| Some((number, pair.global(number)?)))
        else {
            return match module.aliases.get(name) {
                Some(alias)
                    if !matches!(&alias.aliasee.kind,
                        ldst_ir::ConstantKind::Global(n) if module.aliases.contains_key(n)) =>
                {
                    Ok(self.constant(&alias.aliasee)?[0])
                }
                _ => self.unsupported(format_args!("the address of @{name}")),
            };
        };
        if global.may_be_absent && self.happens(Input::AllocationFails, number as u32) {
            return Ok(self.null(global.space));
        }
        let object = self.object(number);
        let mut pointer = self.pointer_to(object, global.space);
        if !self.objects.globals.contains(&number) {
            self.objects.globals.push(number);
            self.declare_object(object, pointer.bits, global.space, global.align);
            let end = self.terms.offset(pointer.bits, global.least_size as i64);
            for address in [pointer.bits, end] {
                let inside = self.is_within(object, address, global.space);
                self.axiom(inside);
            }
        }
        pointer.origin = GLOBAL_ORIGINS - number as u32;
        Ok(pointer)
    }

    /// A pointer to the start of an object.
    pub fn pointer_to(&mut self, object: Term, space: AddrSpace) -> Scalar {
        let start = self.start_of(object);
        let address = self.narrow(start, space);
        Scalar { origin: self.new_origin(), ..Scalar::pointer(address, Term::FALSE, self.untagged(object)) }
    }

    /// States what is known of where a global or an allocation lies.
    pub(super) fn declare_object(&mut self, object: Term, address: Term, space: AddrSpace, align: u64) {
        let at_null = if self.null_is_valid(space) { Term::FALSE } else { self.terms.is_null(address) };
        // An alloca in the flat space lies in the thread's private memory all the same.
        let private = self.pair.target.spaces.iter().find(|other| other.thread_private && self.is_on_stack(object));
        let spaces =
            [private.map_or(space, |private| private.number), space].map(|space| self.is_in_space(object, space));
        for axiom in [self.terms.aligned(address, align), spaces[0], spaces[1], self.terms.not(at_null)] {
            self.axiom(axiom);
        }
    }

    fn strides(&mut self, element: &Type, indices: &[Value]) -> Step<SmallVec<[Stride; 2]>> {
        let mut ty = element;
        let mut strides = SmallVec::new();
        for (position, index) in indices.iter().enumerate() {
            let lanes = self.operand(index)?;
            if let (Type::Struct(body), 1..) = (ty, position) {
                let field = self.terms.as_u64(lanes[0].bits).map(|field| field as usize);
                let found =
                    field.and_then(|field| body.fields.get(field).zip(self.pair.layout.field_offset(body, field)));
                let Some((member, bytes)) = found else { return self.unsupported("an index into this struct") };
                ty = member;
                strides.push(Stride { index: None, bytes });
            } else {
                // The lanes of a vector have no padding between them, whatever their alignment.
                let is_packed = position > 0 && ty.is_vector();
                ty = if position == 0 { ty } else { ty.member(0).unwrap_or(&Type::Void) };
                let bytes = if is_packed { self.store_size(ty)? } else { self.alloc_size(ty)? };
                strides.push(Stride { index: Some(lanes), bytes });
            }
        }
        Ok(strides)
    }

    pub(super) fn gep(
        &mut self,
        flags: Flags,
        element: &Type,
        base: &Value,
        indices: &[Value],
        ty: &Type,
    ) -> Step<Lanes> {
        if flags.contains(Flags::INRANGE) {
            return self.unsupported("`inrange`");
        }
        let (bases, strides) = (self.operand(base)?, self.strides(element, indices)?);
        let is_visibly_constant = indices.iter().all(|index| matches!(index, Value::Const(_)));
        let lane = |lane: usize| {
            let mut pointer =
                self.gep_lane(flags, bases[lane % bases.len()], ty.address_space().unwrap_or(0), &strides, lane);
            if !is_visibly_constant {
                pointer.origin = self.new_origin();
            }
            pointer
        };
        Ok((0..ty.lanes() as usize).map(lane).collect())
    }

    fn gep_lane(&mut self, flags: Flags, base: Scalar, space: AddrSpace, strides: &[Stride], lane: usize) -> Scalar {
        let width = self.terms.width(base.bits);
        let in_bounds = flags.contains(Flags::INBOUNDS);
        let (signed, unsigned) = (in_bounds || flags.contains(Flags::NUSW), flags.contains(Flags::NUW));
        let object = if in_bounds { self.object_of(base.provenance) } else { Term::FALSE };
        let (mut result, mut total) = (base, None);
        let (mut moves, mut inside) = (Term::FALSE, Term::TRUE);
        for stride in strides {
            let mut offset = self.stride_offset(stride, lane, width, (signed, unsigned));
            if !self.terms.is_constant(offset.bits) && self.has_one_value(offset.bits) {
                offset.bits = self.split_on_index(offset.bits, Term::TRUE);
            }
            result = self.poison_if(result, offset.poison);
            if self.terms.is_zero(offset.bits) {
                continue;
            }
            let (before, after) = (result.bits, self.terms.add(result.bits, offset.bits));
            let after = self.spelled(after);
            let mut wraps = SmallVec::<[Term; 3]>::new();
            if in_bounds {
                // Both ends lie in one object, which fills less than half the space. So nothing wraps on the way.
                let (stays, ends) =
                    (self.terms.is_null(offset.bits), [before, after].map(|end| self.is_within(object, end, space)));
                let goes = self.terms.not(stays);
                (moves, inside) = (self.terms.or(moves, goes), self.terms.all([inside, ends[0], ends[1]]));
                wraps.extend(unsigned.then(|| self.terms.sign(offset.bits)));
            } else {
                wraps.extend(unsigned.then(|| self.terms.compare(Compare::AddWrapsUnsigned, before, offset.bits)));
                if signed {
                    let (down, lower) = (self.terms.sign(offset.bits), self.terms.ult(after, before));
                    wraps.push(self.terms.binary(Binary::Xor, down, lower));
                    wraps.extend(total.map(|total| self.terms.compare(Compare::AddWrapsSigned, total, offset.bits)));
                    total = Some(total.map_or(offset.bits, |total| self.terms.add(total, offset.bits)));
                }
            }
            let wraps = self.terms.any(wraps);
            result = self.poison_if(Scalar { bits: after, ..result }, wraps);
        }
        let fine = self.terms.implies(moves, inside);
        let outside = self.terms.not(fine);
        self.poison_if(result, outside)
    }

    /// An index times its stride. It is poison if it wraps in a way that the flags rule out.
    fn stride_offset(&mut self, stride: &Stride, lane: usize, width: u32, (signed, unsigned): (bool, bool)) -> Scalar {
        let bytes = self.terms.int(width, stride.bytes);
        let Some(indices) = &stride.index else { return Scalar::plain(bytes) };
        let index = indices[lane % indices.len()];
        let fitted = self.extend(index, width, true);
        let offset = if stride.bytes == 1 { fitted } else { self.terms.binary(Binary::Mul, fitted, bytes) };
        let mut result = Scalar::number(offset, index.poison);
        let checks = [(signed, true, Compare::MulWrapsSigned), (unsigned, false, Compare::MulWrapsUnsigned)];
        for (_, as_signed, multiplication) in checks.into_iter().filter(|check| check.0) {
            if self.terms.width(index.bits) > width {
                let fits = self.fits_in(index.bits, width, as_signed);
                let truncated = self.terms.not(fits);
                result = self.poison_if(result, truncated);
            }
            if stride.bytes > 1 {
                let wraps = self.terms.compare(multiplication, fitted, bytes);
                result = self.poison_if(result, wraps);
            }
        }
        result
    }

    pub(super) fn cast_pointer(&mut self, pointer: Scalar, width: u32, exposes: bool) -> Step<Scalar> {
        let mut integer = Scalar::number(self.terms.resize(pointer.bits, width), pointer.poison);
        self.note_capture(pointer, ldst_ir::CaptureParts::ADDRESS)?;
        if exposes {
            self.expose(pointer);
            integer.origin = self.new_hint(Hint::Cast(pointer));
        }
        Ok(integer)
    }

    pub(super) fn new_hint(&mut self, hint: Hint) -> u32 {
        self.run.hints.push(hint);
        self.run.hints.len() as u32
    }

    fn hint(&self, integer: Scalar) -> Option<Hint> {
        self.run.hints.get(integer.origin.checked_sub(1)? as usize).copied()
    }

    /// Lets out the pointer, if any, that an integer was computed from.
    pub(super) fn escape_as_integer(&mut self, integer: Scalar) {
        if let (Term::NO_PROVENANCE, Some(Hint::Cast(pointer))) = (integer.provenance, self.hint(integer)) {
            self.escape(pointer);
        }
    }

    pub(super) fn is_cast(&self, integer: Scalar) -> bool {
        matches!(self.hint(integer), Some(Hint::Cast(_)))
    }

    /// The pointer that an integer is the unchanged address of, if only the target has it as an integer.
    pub(super) fn pointer_behind(&mut self, integer: Scalar, space: AddrSpace) -> Step<Option<Scalar>> {
        if self.side == Side::Source {
            self.run.bare_addresses.extend((integer.origin != 0).then_some(integer.bits));
            return Ok(None);
        }
        match self.hint(integer).filter(|_| !self.source.bare_addresses.contains(&integer.bits)) {
            Some(Hint::Cast(pointer)) if pointer.bits == integer.bits => {
                Ok(Some(Scalar { poison: integer.poison, ..pointer }))
            }
            Some(Hint::Loaded(bits, state, at)) if bits == integer.bits => {
                let first = self.read_segments(state, at, 1);
                let provenance = self.assemble(&first, true).provenance;
                self.loaded_pointer(Scalar::pointer(bits, integer.poison, provenance), space).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub(super) fn integer_to_pointer(&mut self, integer: Scalar, space: AddrSpace) -> Step<Scalar> {
        let address = self.terms.resize(integer.bits, self.pair.layout.pointer_bits(space));
        if address == integer.bits
            && let Some(pointer) = self.pointer_behind(integer, space)?
        {
            return Ok(pointer);
        }
        self.run.bare_addresses.push(integer.bits);
        let hint = if let Some(Hint::Cast(pointer)) = self.hint(integer) { Some(pointer.provenance) } else { None };
        let is_literal = self.terms.is_zero(address) || (self.world.is_none() && self.terms.is_constant(address));
        if hint.is_none() && !is_literal && self.has_exposed_noalias() {
            return self.unsupported("a pointer made from an integer that may be the address of a `noalias` parameter");
        }
        let locals = self.exposed_locals().into_iter().map(|object| self.untagged(object));
        let candidates: Vec<Term> = hint.into_iter().chain(locals).collect();
        let mut provenance = None;
        for candidate in candidates {
            let object = self.object_of(candidate);
            let inside = self.is_within(object, address, space);
            if self.decide(inside, true) {
                provenance = Some(candidate);
                break;
            }
        }
        let provenance = match provenance {
            Some(found) => found,
            None if self.terms.is_zero(address) => self.null(space).provenance,
            None => {
                let provenance = self.provenance_at(address, space);
                // A fixed address is stored as the integer that it is, which loads as the same pointer.
                if !self.pair.is_machine() && self.terms.is_constant(address) && !self.casts_a_variable() {
                    self.run.as_loaded.insert((address, provenance), Term::NO_PROVENANCE);
                }
                provenance
            }
        };
        Ok(Scalar { origin: self.new_origin(), ..Scalar::pointer(address, integer.poison, provenance) })
    }

    /// A pointer that was read from memory. Bytes that were stored as an integer have no provenance of their own.
    pub(super) fn loaded_pointer(&mut self, read: Scalar, space: AddrSpace) -> Step<Scalar> {
        let pointer = match self.terms.op(read.provenance) {
            _ if read.poison == Term::TRUE || self.terms.is_undef(read.bits) => read,
            _ if read.provenance == Term::NO_PROVENANCE => {
                self.integer_to_pointer(Scalar { origin: 0, ..read }, space)?
            }
            crate::term::Op::Read(..) | crate::term::Op::Ite => {
                let (is_bare, found) = (self.terms.is_null(read.provenance), self.provenance_at(read.bits, space));
                let provenance = self.terms.ite(is_bare, found, read.provenance);
                let provenance = self.spell_secrets(provenance, read.provenance);
                Scalar { provenance: self.settle(provenance), ..read }
            }
            _ => read,
        };
        if pointer.provenance != read.provenance && self.secrets_of(pointer.provenance).is_empty() {
            self.run.as_loaded.insert((pointer.bits, pointer.provenance), read.provenance);
        }
        Ok(Scalar { origin: self.new_origin(), ..pointer })
    }

    /// Whether the instruction at hand casts something other than a constant. In a concrete run every value is one.
    fn casts_a_variable(&self) -> bool {
        let op = self.run.current.map(|inst| &self.function()[inst].op);
        matches!(op, Some(ldst_ir::Op::Cast { value, .. }) if value.as_constant().is_none())
    }

    pub(super) fn change_space(&mut self, pointer: Scalar, from: AddrSpace, to: AddrSpace) -> Scalar {
        let null_of = |path: &mut Self, space| {
            let bits = -i64::from(path.pair.target.space(space).null_bits_all_ones);
            path.terms.signed(path.pair.layout.pointer_bits(space), bits)
        };
        let (old_null, new_null) = (null_of(self, from), null_of(self, to));
        let flat = self.widen(pointer.bits, from);
        let mut bits = self.narrow(flat, to);
        if self.pair.window(from) != self.pair.window(to) && self.terms.width(bits) != self.terms.width(pointer.bits) {
            let is_null = self.terms.same(pointer.bits, old_null);
            let is_null = self.truth(is_null).map_or(is_null, Term::of);
            bits = self.terms.ite(is_null, new_null, bits);
        }
        // A pointer of a segment's space points into that segment.
        let object = self.object_of(pointer.provenance);
        let (is_null, is_inside) = (self.terms.same(pointer.bits, old_null), self.is_in_space(object, from));
        let is_stray = if self.pair.target.space(from).segment.is_none() {
            Term::FALSE
        } else {
            let is_fine = self.terms.or(is_null, is_inside);
            self.terms.not(is_fine)
        };
        self.poison_if(Scalar { bits, ..pointer }, is_stray)
    }
}
