//! Loads and stores: what makes them defined, and how a value is laid out in bytes.

use super::pointer::Hint;
use super::{Lanes, Scalar};
use crate::Ignored;
use crate::claim::Rule;
use crate::memory::{Access, Data, Effect, LOCAL, Loc, NULL_OBJECT, Place, Promises, Races, Write};
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::{Input, Term};
use ldst_ir::{AddrSpace, Inst, MetadataKind, ModRef, Type, Value};
use smallvec::SmallVec;

/// How often one access of machine code is checked again with a more exact address.
const MOST_SPLITS: u32 = 4;

/// An access that is about to be made.
pub struct Request {
    pub pointer: Scalar,
    pub space: AddrSpace,
    /// 64 bits wide.
    pub length: Term,
    pub align: u64,
    /// It is made only if this holds.
    pub guard: Term,
    pub effect: ModRef,
    /// A volatile access may go to any address.
    pub volatile: bool,
    pub atomic: bool,
}

/// The parts of a type that fill whole bytes, with their offsets: scalars, and vectors of elements that do not.
type Parts<'t> = SmallVec<[(i64, &'t Type); 4]>;

/// Values that fill whole bytes, with their offsets.
pub type Cells = SmallVec<[(i64, Scalar); 4]>;

impl Path<'_, '_> {
    pub fn request(&mut self, pointer: &Value, ty: &Type, access: &ldst_ir::Access, effect: ModRef) -> Step<Request> {
        let bytes = self.store_size(ty)?;
        Ok(Request {
            pointer: self.scalar(pointer)?,
            space: self.type_of(pointer).address_space().unwrap_or(0),
            length: self.terms.int(64, bytes),
            align: access.align,
            guard: Term::TRUE,
            effect,
            volatile: access.volatile,
            atomic: access.atomic.is_some(),
        })
    }

    fn require_if(&mut self, guard: Term, condition: Term, rule: Rule) -> Step {
        let condition = if guard == Term::TRUE { condition } else { self.terms.implies(guard, condition) };
        self.require(condition, rule)
    }

    /// Requires an access to be defined, and notes it with its promises.
    pub fn access(&mut self, request: &Request, promises: Promises) -> Step<Loc> {
        let loc = self.check_access(request)?;
        self.note_access(request, loc, promises);
        Ok(loc)
    }

    pub fn note_access(&mut self, request: &Request, loc: Loc, mut promises: Promises) {
        let is_write = request.effect.contains(ModRef::WRITE);
        promises.invariant |= promises.tbaa.is_some_and(|tag| tag.immutable) || self.is_read_as_constant(&loc.at);
        promises.invariant &= !is_write && !request.volatile && !request.atomic;
        let access = Access {
            inst: self.run.current,
            loc,
            guard: request.guard,
            is_write,
            is_atomic: request.atomic,
            promises,
            origin: request.pointer.origin,
            era: self.run.era,
            clock: self.log.clock(self.run.memory),
            is_private: is_write && self.is_private(&loc.at),
            position: self.run.accesses.len(),
            retyped_at: usize::MAX,
        };
        self.record(access);
    }

    /// Whether reading through a read-only space promises anything. It does not where the target only uses a pointer
    /// that the source, or the caller, has already put in that space.
    fn is_read_as_constant(&self, at: &Place) -> bool {
        let param =
            self.terms.as_u64(at.tag).and_then(|tag| self.function().params.get((tag as usize).checked_sub(1)?));
        let is_given = || {
            param.is_some_and(|param| param.ty == Type::Ptr(at.space))
                || self.source.accesses.iter().any(|access| access.loc.at.key() == at.key())
        };
        self.pair.target.space(at.space).read_only && (self.side == Side::Source || !is_given())
    }

    pub(super) fn check_access(&mut self, request: &Request) -> Step<Loc> {
        self.check_access_splitting(request, MOST_SPLITS)
    }

    /// Splitting on an index and putting the address in the source's terms can undo each other, hence the limit.
    fn check_access_splitting(&mut self, request: &Request, splits: u32) -> Step<Loc> {
        let Request { pointer, guard, .. } = *request;
        let (poison, varies) = (self.terms.and(guard, pointer.poison), self.terms.varies(pointer.bits));
        let varies = self.terms.and(guard, varies);
        self.forbid(poison, Rule::Poison("the address"))?;
        self.forbid(varies, Rule::Undef("the address"))?;
        let pointer = Scalar { bits: self.pinned(pointer.bits), ..pointer };
        let pointer = Scalar { bits: self.split_on_index(pointer.bits, guard), ..pointer };
        let pointer = self.in_source_terms(pointer);
        let at = self.place(pointer, request.space);
        let loc = self.loc_of_length(at, request.length);
        // Machine code keeps an alloca in its frame, so not even a volatile access may stray from one.
        if !request.volatile || (self.pair.is_machine() && self.is_on_stack(at.object)) {
            let inside = self.is_dereferenceable(pointer.bits, &loc);
            self.require_if(guard, inside, Rule::Bounds(loc))?;
            // Only now may the index be known to have few values.
            if self.pair.is_machine()
                && splits > 0
                && let bits = self.split_on_index(pointer.bits, guard)
                && bits != pointer.bits
            {
                return self
                    .check_access_splitting(&Request { pointer: Scalar { bits, ..pointer }, ..*request }, splits - 1);
            }
            let alive = self.is_alive(&at, request.effect);
            self.require_if(guard, alive, Rule::Dead(loc))?;
        }
        let aligned = self.terms.aligned(pointer.bits, request.align);
        self.require_if(guard, aligned, Rule::Alignment(loc, request.align))?;
        if request.effect.contains(ModRef::WRITE) {
            let constant =
                if self.pair.target.space(at.space).read_only { Term::TRUE } else { self.is_read_only(at.object) };
            let writable = self.terms.not(constant);
            self.require_if(guard, writable, Rule::ReadOnly(loc))?;
        }
        if let Some(allowed) = self.contract_allows(&at, request.effect) {
            self.require_if(guard, allowed, Rule::Other("accesses memory in a way that its attributes rule out"))?;
        }
        Ok(loc)
    }

    /// Whether all of a location that starts at `address` lies in its object.
    pub fn is_dereferenceable(&mut self, address: Term, loc: &Loc) -> Term {
        let (object, width) = (loc.at.object, self.terms.width(address));
        let length = self.terms.resize(loc.length, width);
        let end = self.terms.add(address, length);
        let (starts, ends) = (self.is_within(object, address, loc.at.space), self.is_within(object, end, loc.at.space));
        // A length below half the space cannot lead out of the object and around into it again.
        let short = match loc.bytes {
            Some(_) => Term::TRUE,
            None => {
                let half = self.terms.int(64, 1 << (width - 1));
                self.terms.ult(loc.length, half)
            }
        };
        let reachable = self.is_in_space(object, loc.at.space);
        self.terms.all([starts, ends, short, reachable])
    }

    /// Whether the object has not been freed and, for a write, is within its lifetime. A dead alloca reads as poison.
    pub(super) fn is_alive(&mut self, at: &Place, effect: ModRef) -> Term {
        let mut dead = Term::FALSE;
        let ended = if effect.contains(ModRef::WRITE) { self.run.dead.len() } else { 0 };
        for index in 0..ended + self.run.freed.len() {
            let object = if index < ended { self.run.dead[index] } else { self.run.freed[index - ended].0 };
            let is_it = self.coincide(at.object, object);
            dead = self.terms.or(dead, is_it);
        }
        let last_chance = self.run.freeing.iter().rposition(|reach| self.glance(reach, at) != Some(false));
        if let Some(call) = last_chance.filter(|_| self.may_be_freed(at.object)) {
            let (lifespan, needed) = (self.lifespan(at.object), self.terms.int(16, call.min(0xfffe) as u64 + 1));
            let freed = self.terms.ult(lifespan, needed);
            dead = self.terms.or(dead, freed);
        }
        self.terms.not(dead)
    }

    pub fn may_be_freed(&mut self, object: Term) -> bool {
        let is_known = |number: u64| number & LOCAL != 0 || self.pair.global(number).is_some();
        !self.terms.as_u64(object).is_some_and(is_known) || self.is_on_heap(object) != Term::FALSE
    }

    pub fn lifespan(&mut self, object: Term) -> Term {
        self.input(Input::Lifespan.at(0), 16, &[object])
    }

    /// What an instruction's metadata promises about aliasing.
    pub fn promises(&self, inst: &Inst) -> Promises {
        let side = self.pair.side(self.side);
        let scopes = |list| {
            let members = side.module.node(list).operands().iter().filter_map(|scope| scope.as_node());
            let describe = |scope| {
                let domain = side.module.node(scope).operands().get(1)?.as_node()?;
                Some((scope, domain, self.run.scope_declarations.get(&scope).copied().unwrap_or(0)))
            };
            members.filter(|_| !self.pair.ignore.contains(Ignored::SCOPES)).filter_map(describe).collect()
        };
        let mut promises = Promises::default();
        for attachment in &inst.metadata {
            match attachment.kind {
                MetadataKind::Tbaa => promises.tbaa = side.tbaa.get(&attachment.node).copied(),
                MetadataKind::AliasScope => promises.scopes = scopes(attachment.node),
                MetadataKind::Noalias => promises.outside = scopes(attachment.node),
                MetadataKind::InvariantLoad => promises.invariant = true,
                _ => {}
            }
        }
        promises
    }

    fn parts<'t>(&self, ty: &'t Type, start: i64, parts: &mut Parts<'t>) -> Step {
        match ty {
            Type::Vector(count, element) if self.width(element).is_multiple_of(8) => {
                let stride = i64::from(self.width(element) / 8);
                parts.extend((0..i64::from(*count)).map(|lane| (start + lane * stride, &**element)));
            }
            Type::Array(count, element) => {
                let stride = self.alloc_size(element)?;
                (0..*count).try_for_each(|index| self.parts(element, start + (index * stride) as i64, parts))?;
            }
            Type::Struct(body) => {
                for (index, field) in body.fields.iter().enumerate() {
                    let offset = self.pair.layout.field_offset(body, index).unwrap_or_default();
                    self.parts(field, start + offset as i64, parts)?;
                }
            }
            _ => parts.push((start, ty)),
        }
        Ok(())
    }

    /// The bytes of a value. Padding, between fields or above the bits of an odd integer, is undef.
    pub fn cells(&mut self, ty: &Type, mut lanes: &[Scalar]) -> Step<Cells> {
        let (mut parts, mut cells, mut end) = (Parts::new(), Cells::new(), 0);
        self.parts(ty, 0, &mut parts)?;
        for (offset, part) in parts.into_iter().chain([(self.store_size(ty)? as i64, &Type::Void)]) {
            if offset > end {
                cells.push((end, Scalar::plain(self.undef((offset - end) as u32 * 8))));
            }
            let Some((own, rest)) = lanes.split_at_checked(part.lanes() as usize) else { break };
            let width = self.width(part) * part.lanes();
            let mut cell = if let [single] = own { *single } else { self.bitcast(own.into(), &Type::Int(width))[0] };
            if cell.origin != 0 && cell.provenance == Term::NO_PROVENANCE && self.is_cast(cell) {
                cell = self.pointer_behind(cell, 0)?.unwrap_or(cell);
            }
            if cell.provenance != Term::NO_PROVENANCE {
                let as_loaded = |run: &super::Run| run.as_loaded.get(&(cell.bits, cell.provenance)).copied();
                // After a cut, the target may have a pointer that only the source has loaded.
                let of_source = || self.course.as_ref().and_then(|_| as_loaded(self.source_run()));
                cell.provenance = as_loaded(&self.run).or_else(of_source).unwrap_or(cell.provenance);
            }
            // Zero bytes are null, however they were written.
            if self.terms.is_zero(cell.bits) && self.terms.as_u64(cell.provenance) == Some(NULL_OBJECT) {
                cell.provenance = Term::NO_PROVENANCE;
            }
            if !width.is_multiple_of(8) {
                let padding = self.undef(8 - width % 8);
                cell.bits = self.terms.concat(padding, cell.bits);
            }
            cells.push((offset, Scalar { origin: 0, ..cell }));
            (lanes, end) = (rest, offset + i64::from(width.div_ceil(8)));
        }
        Ok(cells)
    }

    /// The value of type `ty` that memory holds at a place now.
    pub fn read(&mut self, at: Place, ty: &Type) -> Step<Lanes> {
        let (mut parts, mut lanes) = (Parts::new(), Lanes::new());
        self.parts(ty, 0, &mut parts)?;
        for (offset, part) in parts {
            let width = self.width(part) * part.lanes();
            let segments = self.read_segments(self.run.memory, at.moved(offset), width.div_ceil(8).into());
            let segments = self.past_same_value(&segments, Races::Exact).unwrap_or(segments);
            self.expect_pointer(part, Some(at.moved(offset)));
            let mut value = self.assemble(&segments, matches!(part, Type::Ptr(_)));
            self.expect_pointer(&Type::Void, None);
            value = self.without_padding(value, width);
            if self.pair.makes_pointers && !matches!(part, Type::Ptr(_)) {
                self.note_read_as_integer(segments[0].0);
            }
            match part {
                Type::Ptr(space) => lanes.push(self.loaded_pointer(value, *space)?),
                Type::Vector(..) => lanes.extend(self.bitcast(smallvec::smallvec![value], part)),
                _ if self.pair.makes_pointers && self.side == Side::Target && width == self.pair.address_bits => {
                    let origin = self.new_hint(Hint::Loaded(value.bits, self.run.memory, at.moved(offset)));
                    lanes.push(Scalar { origin, ..value });
                }
                _ => lanes.push(value),
            }
        }
        Ok(lanes)
    }

    /// A load of an odd width is undefined unless a store of that width made its bytes. A back end's store clears
    /// the padding, so against machine code any other padding is poison.
    fn without_padding(&mut self, value: Scalar, width: u32) -> Scalar {
        let (spare, bits) = (self.terms.width(value.bits) - width, self.terms.extract(value.bits, 0, width));
        let padding = (spare > 0 && self.pair.is_machine()).then(|| self.terms.extract(value.bits, width, spare));
        let Some(padding) = padding.filter(|&padding| !self.terms.holds_undef(padding)) else {
            return Scalar { bits, ..value };
        };
        let is_clear = self.terms.is_null(padding);
        let is_foreign = self.terms.not(is_clear);
        self.poison_if(Scalar { bits, ..value }, is_foreign)
    }

    pub fn apply(&mut self, effect: Effect) {
        let before = self.run.memory;
        if let Effect::Write(Write { data: Data::Value(value) | Data::Repeat(value), .. }) = effect {
            self.run.has_stored_poison |= self.pair.is_machine() && self.truth(value.poison) != Some(false);
        }
        let footprint = match &effect {
            Effect::Write(write) => self.footprint_of_write(write),
            _ => Default::default(),
        };
        self.run.memory = self.log.after(before, effect, footprint);
    }

    /// Puts a value in memory, as `shape` says to, at its place.
    pub fn write(&mut self, shape: Write, ty: &Type, lanes: &[Scalar]) -> Step {
        if shape.atomic.is_none() {
            self.require_permission(&shape)?;
        }
        if !self.is_private(&shape.loc.at) {
            lanes.iter().for_each(|&lane| self.escape_as_integer(lane));
        }
        for (offset, cell) in self.cells(ty, lanes)? {
            let loc = self.loc(shape.loc.at.moved(offset), (self.terms.width(cell.bits) / 8).into());
            self.note_stored(cell, loc.at)?;
            self.apply(Effect::Write(Write { loc, data: Data::Value(cell), ..shape }));
        }
        Ok(())
    }

    pub(super) fn load(&mut self, inst: &Inst, pointer: &Value, access: &ldst_ir::Access) -> Step<Lanes> {
        let request = self.request(pointer, &inst.ty, access, ModRef::READ)?;
        let loc = self.access(&request, self.promises(inst))?;
        if loc.bytes.is_none() {
            return self.unsupported("an access this wide");
        }
        self.note_width(loc, &inst.ty, ModRef::READ);
        let lanes = if access.is_plain() {
            self.plain_load(loc, &inst.ty)?
        } else {
            self.observed_load(loc, &inst.ty, access)?
        };
        self.apply_value_metadata(inst, lanes)
    }

    pub(super) fn store(
        &mut self,
        inst: &Inst,
        value: &Value,
        pointer: &Value,
        access: &ldst_ir::Access,
    ) -> Step<Lanes> {
        let (ty, lanes) = (self.type_of(value), self.operand(value)?);
        let request = self.request(pointer, ty, access, ModRef::WRITE)?;
        let loc = self.access(&request, self.promises(inst))?;
        if loc.bytes.is_none() {
            return self.unsupported("an access this wide");
        }
        self.note_width(loc, ty, ModRef::WRITE);
        if access.is_plain() {
            self.plain_store(loc, ty, &lanes)?;
        } else {
            self.observed_store(loc, ty, lanes, access)?;
        }
        Ok(Lanes::new())
    }
}
