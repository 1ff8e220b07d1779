//! The function's own attributes: what it may assume on entry, and what it promises its callers.
//!
//! Promises about its accesses and its end hold on both sides. Promises that depend on what a callee does, or on
//! where a pointer goes, are checked only where the target adds them, or lets out a pointer that the source keeps:
//! leaving them out of the source assumes less.

use super::allocation::Family;
use super::behaviour::{Behaviour, May, Site, Use, is_about_passing};
use super::{End, Lanes, Scalar};
use crate::Kind;
use crate::claim::{Fault, Rule};
use crate::memory::Place;
use crate::pair::{Extent, Side};
use crate::path::{Path, Step};
use crate::term::{Field, Input, Term};
use ldst_ir::{Attribute, Attributes, CaptureParts, Flag, MemoryEffects, ModRef, Param, Type};

const LONGEST_CHECKED_INITIALIZATION: i64 = 4096;
const MISUSE: Rule = Rule::Other("uses or captures a parameter in a way that its attributes rule out");

fn has_use_attributes(param: &Param) -> bool {
    let restricts = |a: &Attribute| matches!(a, Attribute::Flag(Flag::ReadNone | Flag::ReadOnly | Flag::WriteOnly));
    param.attributes.iter().any(restricts)
}

/// The attributes that change how a value is passed.
fn passing(attributes: &Attributes) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| is_about_passing(attribute))
}

impl<'a> Path<'_, 'a> {
    pub(super) fn enter(&mut self) -> Step {
        let (source, function) = (self.pair.side(Side::Source).function, self.function());
        for (index, param) in function.params.iter().enumerate() {
            let lanes = self.argument(index, &source.params[index])?;
            let lanes = self.apply_attributes(lanes, &param.ty, param.attributes.iter())?;
            self.keep_dereferenceable(param, &lanes)?;
            self.keep_from_host(param, &lanes)?;
            self.run.params.push(lanes);
        }
        let same_params =
            source.params.iter().zip(&function.params).all(|(a, b)| passing(&a.attributes).eq(passing(&b.attributes)));
        // The compiler knows all the callers of an internal function, and may change them too.
        let same_convention = source.header.convention == function.header.convention || self.is_internal();
        if self.added_promises().contains(May::TRAP) {
            return self.unsupported("a new `speculatable`");
        }
        if !same_params
            || !same_convention
            || !passing(&source.result_attributes).eq(passing(&function.result_attributes))
        {
            self.claim(
                Term::FALSE,
                Fault::Trace(Kind::Abi, "The target takes or returns a value in another way."),
                None,
            );
        }
        Ok(())
    }

    fn is_internal(&self) -> bool {
        self.function().header.linkage.iter().any(|keyword| keyword == "internal" || keyword == "private")
    }

    fn argument(&mut self, index: usize, param: &Param) -> Step<Lanes> {
        if let Some(Attribute::ByVal(ty)) = param.attributes.iter().find(|a| matches!(a, Attribute::ByVal(_))) {
            let (space, bytes) = (param.ty.address_space().unwrap_or(0), self.alloc_size(ty)?);
            let size = self.terms.int(64, bytes);
            let object = self.local(Family::ByValue, index as u32, 0, Some(size))?;
            let pointer = self.pointer_to(object, space);
            self.declare_object(
                object,
                pointer.bits,
                space,
                param.attributes.align().unwrap_or(self.pair.layout.abi_align(ty)),
            );
            return Ok(smallvec::smallvec![pointer]);
        }
        let is_defined = param.attributes.has(Flag::NoUndef);
        let symbol = |lane: usize, field| {
            let input = if is_defined && field == Field::Bits { Input::DefinedParam } else { Input::Param(field) };
            input.at((index << 12 | lane) as u32)
        };
        let mut lanes = self.input_lanes(&param.ty, &[], None, symbol);
        if param.ty.address_space().is_some() {
            for lane in &mut lanes {
                let (tag, object) = (self.tag(index as u64 + 1), self.object_of(lane.provenance));
                lane.provenance = self.terms.concat(tag, object);
            }
        }
        Ok(lanes)
    }

    /// The host has no address of a GPU's other memories to give a kernel.
    fn keep_from_host(&mut self, param: &Param, lanes: &[Scalar]) -> Step {
        let convention = self.function().header.convention.as_deref();
        let is_by_value = param.attributes.iter().any(|attribute| matches!(attribute, Attribute::ByVal(_)));
        let (Some((kernel, space)), Type::Ptr(0), [pointer]) = (self.pair.target.kernel, &param.ty, lanes) else {
            return Ok(());
        };
        if self.side == Side::Source && convention == Some(kernel) && !is_by_value {
            let object = self.object_of(pointer.provenance);
            let inside = self.is_in_space(object, space);
            self.require(inside, Rule::Other("gives a kernel a pointer that the host cannot have"))?;
        }
        Ok(())
    }

    /// No callee frees what a parameter says is dereferenceable. It can be written if the parameter says that too.
    fn keep_dereferenceable(&mut self, param: &Param, lanes: &[Scalar]) -> Step {
        let (Type::Ptr(_), [pointer]) = (&param.ty, lanes) else { return Ok(()) };
        let object = self.object_of(pointer.provenance);
        for attribute in param.attributes.iter() {
            match attribute {
                Attribute::Dereferenceable(_) | Attribute::DereferenceableOrNull(_) | Attribute::StructRet(_)
                    if self.side == Side::Source =>
                {
                    let (lifespan, forever) = (self.lifespan(object), self.terms.signed(16, -1));
                    let lasts = self.terms.eq(lifespan, forever);
                    self.require(lasts, Rule::Other("frees a `dereferenceable` argument"))?;
                }
                Attribute::Flag(Flag::Writable) => {
                    let constant = self.is_read_only(object);
                    self.forbid(constant, Rule::Other("marks read-only memory `writable`"))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, end: End) -> Step<End> {
        let function = self.function();
        let (way, text) = match end {
            End::Returned(_) => (May::RETURN, "returns although it is `noreturn`"),
            End::Unwound(_) => (May::UNWIND, "unwinds although it is `nounwind`"),
            End::Stuck => (May::STOP, "never returns although it is `willreturn`"),
        };
        self.require(Term::of(May::of([&function.attributes]).contains(way)), Rule::Other(text))?;
        let End::Returned(lanes) = end else { return Ok(end) };
        let lanes = self.apply_attributes(lanes, &function.result, function.result_attributes.iter())?;
        for (index, param) in function.params.iter().enumerate() {
            if param.attributes.has(Flag::Returned) {
                self.require_returned(&lanes, index)?;
            }
            self.check_initializes(index)?;
        }
        for &lane in lanes.iter().filter(|lane| lane.provenance != Term::NO_PROVENANCE) {
            self.check_returned_pointer(lane)?;
        }
        Ok(End::Returned(lanes))
    }

    fn require_returned(&mut self, result: &[Scalar], index: usize) -> Step {
        for (returned, given) in result.iter().zip(self.run.params[index].clone()) {
            let same = self.terms.same(returned.bits, given.bits);
            let fine = self.terms.or(returned.poison, same);
            self.require(fine, Rule::Other("does not return its `returned` parameter"))?;
        }
        Ok(())
    }

    /// What the source's parameter allows and the target's does not, if this is the target.
    fn added_use(&self, tag: Term) -> Option<(Use, Use)> {
        let index = (self.terms.as_u64(tag).filter(|_| self.side == Side::Target && !self.is_local(tag))? as usize)
            .checked_sub(1)?;
        let [before, after] = [Side::Source, Side::Target]
            .map(|side| Use::of(self.pair.side(side).function.params[index].attributes.iter()));
        (!after.allows(before)).then_some((before, after))
    }

    /// Requires that a pointer is used, as `used` says, in no way that only the target rules out.
    fn check_use(&mut self, pointer: Scalar, used: Use) -> Step {
        if self.side == Side::Source {
            return Ok(());
        }
        for secret in self.secrets_of(pointer.provenance) {
            let Some((before, after)) = self.added_use(secret) else { continue };
            let captures = ldst_ir::Captures {
                by_return: used.captures.by_return & before.captures.by_return,
                otherwise: used.captures.otherwise & before.captures.otherwise,
            };
            if !after.allows(Use { effect: used.effect & before.effect, captures }) {
                let tag = self.tag_of(pointer.provenance);
                let is_it = self.coincide(tag, secret);
                self.forbid(is_it, MISUSE)?;
            }
        }
        Ok(())
    }

    pub(super) fn note_capture(&mut self, pointer: Scalar, parts: CaptureParts) -> Step {
        let captures = ldst_ir::Captures { by_return: CaptureParts::empty(), otherwise: parts };
        self.check_use(pointer, Use { effect: ModRef::empty(), captures })
    }

    /// Others have found a pointer that was stored in a local object, and may do anything with it.
    pub(super) fn note_found(&mut self, pointer: Scalar) -> Step {
        self.check_use(pointer, Use { effect: ModRef::all(), captures: ldst_ir::Captures::ALL })
    }

    /// Comparing pointers into different objects captures their addresses.
    pub(super) fn note_comparison(&mut self, a: Scalar, b: Scalar) -> Step {
        if a.provenance == b.provenance || self.terms.is_zero(a.bits) || self.terms.is_zero(b.bits) {
            return Ok(());
        }
        [a, b].into_iter().try_for_each(|pointer| self.note_capture(pointer, CaptureParts::ADDRESS))
    }

    /// The tag of each of a side's pointer parameters, with what may be captured of it in any way.
    fn capture_limits(&mut self, side: Side) -> Vec<(Term, CaptureParts)> {
        let params = self.pair.side(side).function.params.iter().zip(1..64);
        let limit = |(param, tag): (&Param, u64)| {
            let stated = param.attributes.iter().find(|attribute| matches!(attribute, Attribute::Captures(_)))?;
            let captures = Use::of([stated]).captures;
            Some((self.tag(tag), captures.by_return | captures.otherwise))
        };
        params.filter_map(limit).collect()
    }

    /// Claims that the target lets out no parameter that it promises to keep, unless the source has captured it too.
    /// Any pointer that flows into an excerpt may be such a parameter.
    pub fn compare_captures(&mut self) {
        let limits = match self.pair.extent {
            Extent::Whole => self.capture_limits(Side::Target),
            Extent::Excerpt { .. } => {
                let count = self.function().params.len().min(63) as u64;
                (1..=count).map(|tag| (self.tag(tag), CaptureParts::empty())).collect()
            }
        };
        for (tag, allowed) in limits {
            let is_new = self.run.leaks.has_escaped(tag) && !self.source.leaks.is_captured(tag);
            if is_new && !allowed.intersects(CaptureParts::PROVENANCE) {
                self.claim(Term::FALSE, Fault::Undefined(MISUSE), None);
            }
        }
    }

    /// Whether the source may capture more of a parameter than it promises, which would excuse the target.
    pub fn source_breaks_captures(&mut self) -> bool {
        self.capture_limits(Side::Source).into_iter().any(|(tag, allowed)| {
            (self.source.leaks.has_escaped(tag) && !allowed.intersects(CaptureParts::PROVENANCE))
                || (self.source.leaks.is_exposed(tag) && !allowed.contains(CaptureParts::ADDRESS))
        })
    }

    fn check_returned_pointer(&mut self, pointer: Scalar) -> Step {
        let object = self.object_of(pointer.provenance);
        let needs_bytes = |a: &Attribute| matches!(a, Attribute::Dereferenceable(1..));
        let dangles = self.is_on_stack(object) && self.function().result_attributes.iter().any(needs_bytes);
        self.forbid(Term::of(dangles), Rule::Other("returns an alloca as `dereferenceable`"))?;
        let captures = ldst_ir::Captures { by_return: CaptureParts::all(), otherwise: CaptureParts::empty() };
        self.check_use(pointer, Use { effect: ModRef::empty(), captures })?;
        let [before, after] =
            [Side::Source, self.side].map(|side| self.pair.side(side).function.result_attributes.has(Flag::NoAlias));
        if after && !before {
            let is_fresh = Term::of(self.is_local(object) && !self.run.leaks.has_escaped(object));
            let is_null = self.terms.is_null(pointer.bits);
            let fine = self.terms.any([is_fresh, is_null, pointer.poison]);
            self.require(fine, Rule::Aliasing("noalias on the result", None))?;
        }
        Ok(())
    }

    /// Whether the function's attributes allow an access, unless they plainly do.
    pub(super) fn contract_allows(&mut self, at: &Place, effect: ModRef) -> Option<Term> {
        let function = self.function();
        let memory = function.attributes.memory();
        let is_constant = effect == ModRef::READ && self.pair.target.space(at.space).read_only;
        if let Some(index) = self.by_value_parameter(at.object).filter(|_| effect.contains(ModRef::WRITE)) {
            // The copy belongs to the caller.
            let is_fixed = [Flag::ReadOnly, Flag::ReadNone].iter().any(|&f| function.params[index].attributes.has(f));
            return (is_fixed || !memory.argument.contains(ModRef::WRITE)).then_some(Term::FALSE);
        }
        if is_constant
            || self.is_local(at.object)
            || (memory == MemoryEffects::ANY && !function.params.iter().any(has_use_attributes))
        {
            return None;
        }
        let mut allowed = Term::of((memory.other | memory.errno).contains(effect));
        let mut is_untouchable = Term::FALSE;
        for (index, param) in function.params.iter().enumerate().filter(|(_, param)| param.ty.address_space().is_some())
        {
            let tag = self.tag(index as u64 + 1);
            let (is_it, permitted) =
                (self.coincide(at.tag, tag), Use::of(param.attributes.iter()).effect & memory.argument);
            allowed = self.terms.ite(is_it, Term::of(permitted.contains(effect)), allowed);
            if param.attributes.has(Flag::ReadNone) {
                is_untouchable = self.terms.or(is_untouchable, is_it);
            }
        }
        if allowed == Term::TRUE {
            return None;
        }
        let is_constant = if effect == ModRef::READ { self.is_read_only(at.object) } else { Term::FALSE };
        let is_constant = self.terms.ite(is_untouchable, Term::FALSE, is_constant);
        let is_local = self.terms.sign(at.object);
        Some(self.terms.any([allowed, is_constant, is_local]))
    }

    /// What the source may do and the target promises not to.
    fn added_promises(&self) -> May {
        let [before, after] =
            [Side::Source, self.side].map(|side| May::of([&self.pair.side(side).function.attributes]));
        before - after
    }

    /// The allocator and devices have state of their own, which the target may not newly promise to leave alone.
    pub fn note_hidden_effect(&mut self) -> Step {
        let [before, after] =
            [Side::Source, self.side].map(|side| self.pair.side(side).function.attributes.memory().inaccessible);
        self.forbid(Term::of(!after.contains(before)), Rule::Other("has effects that its `memory` attribute rules out"))
    }

    pub(super) fn note_free(&mut self, at: &Place) -> Step {
        self.note_hidden_effect()?;
        if let Some(allowed) = self.contract_allows(at, ModRef::WRITE) {
            self.require(allowed, Rule::Other("frees memory that its attributes say it does not write"))?;
        }
        let is_ruled_out = self.added_promises().contains(May::FREE) && !self.is_local(at.object);
        self.forbid(Term::of(is_ruled_out), Rule::Other("frees memory although it is `nofree`"))
    }

    pub fn note_synchronization(&mut self) -> Step {
        self.forbid(
            Term::of(self.added_promises().contains(May::SYNCHRONIZE)),
            Rule::Other("synchronizes although it is `nosync`"),
        )
    }

    pub(super) fn check_callee_against_contract(
        &mut self,
        site: &Site<'a>,
        callee: &Behaviour,
        arguments: &[Lanes],
    ) -> Step {
        if self.side == Side::Source {
            return Ok(());
        }
        let [source, target] = [Side::Source, Side::Target].map(|side| &self.pair.side(side).function.attributes);
        let (before, after) = (source.memory(), target.memory());
        let elsewhere = MemoryEffects { argument: ModRef::empty(), ..callee.memory }.intersect(before);
        let calls_back = !site.name().starts_with("llvm.")
            && !site.has(Flag::NoRecurse)
            && !site.is_transparent
            && !site.never_calls_back();
        // A callee frees only what it may write, and `nofree` is not about what the function itself allocates.
        let lent = arguments.iter().zip(&callee.uses).filter(|(_, used)| used.effect.contains(ModRef::WRITE));
        let is_foreign = |lane: &Scalar| {
            let object = self.object_of(lane.provenance);
            lane.provenance != Term::NO_PROVENANCE && !self.is_local(object) && self.is_read_only(object) != Term::TRUE
        };
        let writes_foreign =
            MemoryEffects { argument: ModRef::empty(), ..callee.memory }.anywhere().contains(ModRef::WRITE)
                || lent.flat_map(|(lanes, _)| lanes).any(is_foreign);
        let is_confined = MemoryEffects { argument: ModRef::empty(), ..callee.memory }.anywhere().is_empty();
        let harmful = match (writes_foreign, is_confined && after == MemoryEffects::NONE) {
            (true, _) => May::FREE | May::SYNCHRONIZE,
            // No other thread can learn anything through memory that nobody writes, or that it cannot reach.
            (false, true) => May::empty(),
            (false, false) => May::SYNCHRONIZE,
        };
        let is_ruled_out = elsewhere.intersect(after) != elsewhere
            || self.added_promises().intersects(callee.may & harmful)
            || (calls_back && target.has(Flag::NoRecurse) && !source.has(Flag::NoRecurse) && !self.is_internal());
        self.forbid(
            Term::of(is_ruled_out),
            Rule::Other("calls a function that may do what its own attributes rule out"),
        )?;
        for (lanes, used) in arguments.iter().zip(&callee.uses) {
            for &pointer in lanes.iter().filter(|lane| lane.provenance != Term::NO_PROVENANCE) {
                let effect = used.effect & callee.memory.argument;
                let captures = ldst_ir::Captures { by_return: CaptureParts::empty(), ..used.captures };
                self.check_use(pointer, Use { effect, captures })?;
                let at = self.place(pointer, 0);
                if let Some(allowed) =
                    self.contract_allows(&at, effect).filter(|_| before != after && !effect.is_empty())
                {
                    let is_null = self.terms.is_null(pointer.bits);
                    let is_constant = self.is_read_only(at.object);
                    let fine = self.terms.any([allowed, is_null, is_constant]);
                    self.require(fine, Rule::Other("lends memory that its attributes say it does not touch"))?;
                }
            }
        }
        Ok(())
    }

    /// Each byte that only the target says it `initializes` must be written, and not read before that.
    fn check_initializes(&mut self, index: usize) -> Step {
        let ranges = |side| {
            let attributes = &self.pair.side(side).function.params[index].attributes;
            attributes
                .iter()
                .find_map(|a| if let Attribute::Initializes(ranges) = a { Some(&ranges[..]) } else { None })
                .unwrap_or_default()
        };
        let (before, after) = (ranges(Side::Source), ranges(self.side));
        for &(start, end) in after.iter().filter(|range| !before.iter().any(|old| old.0 <= range.0 && range.1 <= old.1))
        {
            if end.saturating_sub(start) > LONGEST_CHECKED_INITIALIZATION {
                return self.unsupported("an `initializes` range this long");
            }
            let space = self.function().params[index].ty.address_space().unwrap_or(0);
            let at = self.place(self.run.params[index][0], space);
            for offset in start..end {
                let initialized = self.is_initialized(at.moved(offset));
                self.require(initialized, Rule::Other("does not first write what it says it `initializes`"))?;
            }
        }
        Ok(())
    }

    /// Whether the first access to a byte through its pointer writes it. A callee that is lent the pointer may.
    fn is_initialized(&mut self, at: Place) -> Term {
        let address = self.flat_address(at);
        let has_call = self
            .run
            .events
            .iter()
            .any(|event| matches!(event.action, crate::ordering::Action::Call(ref call) if call.is_transparent));
        let mut initialized = Term::of(has_call);
        for index in (0..self.run.accesses.len()).rev() {
            let crate::memory::Access { loc, guard, is_write, .. } = self.run.accesses[index];
            if let Some((hit, _)) = self.covers(&loc, at.object, address).filter(|_| loc.at.tag == at.tag) {
                let hit = self.terms.and(hit, guard);
                initialized = self.terms.ite(hit, Term::of(is_write || has_call), initialized);
            }
        }
        initialized
    }
}
