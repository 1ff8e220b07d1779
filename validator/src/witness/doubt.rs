//! The reasons why a failed claim may be no fault of the compiler's: the places where the model is coarser than
//! LLVM. Each turns what would be a false alarm into `unknown`.

use super::world::{Key, World, is_flag};
use crate::Kind;
use crate::claim::{Claim, Fault, Observed, Rule};
use crate::exec::Scalar;
use crate::memory::{Loc, NULL_OBJECT};
use crate::ordering::{Action, Breach, Defect, Event, Overwritten, Role};
use crate::pair::Side;
use crate::path::Path;
use crate::term::{Field, Input, Term};
use itertools::Itertools;

type Test = fn(&mut Path, &Claim) -> bool;

const DOUBTS: &[(Test, &str)] = &[
    (
        |path, claim| path.is_about_known_callee(claim),
        "the calls differ, to a function that the compiler may know more about",
    ),
    (
        |path, _| path.may_rest_on_known_callee(),
        "a difference may rest on what a function that the compiler knows does",
    ),
    (
        |path, claim| path.drops_repeated_call(claim),
        "a call that cannot read what it writes is made once instead of twice",
    ),
    (|path, _| path.lacks_failed_allocation(), "the target lacks an allocation that fails when it is too large"),
    (|path, claim| path.is_about_heap_alignment(claim), "a difference rests on how the allocator aligns its objects"),
    (|path, _| path.source_breaks_captures(), "the source may capture a parameter that it promises not to"),
    (|path, _| path.mixes_odd_widths(), "the source loads a type with padding that it stored with another width"),
    (
        |path, claim| path.is_about_open_atomics(claim),
        "the atomics differ in a way that neither a rule nor a witness settles",
    ),
    (
        |path, claim| path.is_about_unordered(claim),
        "an `unordered` access is merged or dropped as a plain one might be",
    ),
    (|path, _| path.code_loses_unordered(), "an `unordered` access is merged or dropped as a plain one might be"),
    (|path, claim| path.is_about_shared_slot(claim), "the target may use one alloca in place of another"),
    (
        |path, claim| path.is_about_provenance_of_null(claim),
        "a pointer whose address is null loses its provenance, which LLVM takes to have no effect",
    ),
    (
        |path, claim| path.may_rest_on_noalias_read(claim),
        "a difference may rest on a callee reading bytes that `noalias` keeps from it",
    ),
    (|path, claim| path.is_about_added_check(claim), "the target compares addresses that it promises not to capture"),
    (|path, claim| path.is_tail_after_reader(claim), "a `tail` call follows one that could only read an alloca"),
    (|path, claim| path.is_volatile_transfer_of_alloca(claim), "a volatile transfer uses another alloca"),
    (|path, claim| path.may_confuse_accesses(claim), "a difference may rest on which instruction is which access"),
    (|path, claim| path.merges_fences_around_loads(claim), "two fences are merged across loads that may be dead"),
    (|path, claim| path.strays_from_alloca(claim), "the source makes a volatile access outside an alloca"),
    (|path, claim| path.casts_from_constant_space(claim), "a difference may rest on cast memory being constant"),
    (|path, _| path.touches_internal_global(), "a difference rests on what others do to an internal global"),
    (
        |path, claim| {
            matches!(claim.fault, Fault::InventedWrite(..)) && path.source.events.iter().any(Event::has_promises)
        },
        "a store moves over a call whose metadata may allow it",
    ),
];

impl Path<'_, '_> {
    pub(super) fn doubt(&mut self) -> Option<&'static str> {
        let claim = self.worst_claim()?;
        DOUBTS.iter().find(|(applies, _)| applies(self, &claim)).map(|doubt| doubt.1)
    }

    fn open_breaches(&self) -> impl Iterator<Item = Kind> {
        self.claims.iter().filter_map(|claim| match &claim.fault {
            Fault::Order(breach) if !breach.is_settled => Some(breach.kind),
            _ => None,
        })
    }

    fn is_about_known_callee(&self, claim: &Claim) -> bool {
        let is_about_memory = matches!(claim.fault, Fault::Differs { observed: Observed::Byte(..), .. });
        (claim.target.is_some_and(|inst| self.run.transparent.contains(&inst)) && !is_about_memory)
            || self.open_breaches().any(|kind| kind != Kind::Ordering)
            || (self.source.has_resolved_callee && matches!(claim.fault, Fault::Trace(Kind::Ub, _)))
    }

    /// Whether the source calls a function that the target has inlined or replaced, or one that copies an allocation.
    fn may_rest_on_known_callee(&self) -> bool {
        let function = self.pair.side(Side::Source).function;
        let mut names =
            self.source.transparent.iter().filter_map(|&inst| function[inst].op.as_call()?.callee.as_global());
        let is_gone =
            |name: &str| self.pair.count_calls(Side::Target, name) < self.pair.count_calls(Side::Source, name);
        !self.pair.is_machine() && names.any(|name| is_gone(name) || name.contains("realloc"))
    }

    /// LLVM takes a second such call with the same arguments to change nothing.
    fn drops_repeated_call(&self, claim: &Claim) -> bool {
        let call =
            |index: usize| if let Action::Call(call) = &self.source.events[index].action { Some(call) } else { None };
        let Fault::Order(Breach { defect: Defect::Dropped, source: Some(index), .. }) = claim.fault else {
            return false;
        };
        call(index).is_some_and(|own| {
            let ldst_ir::MemoryEffects { argument, inaccessible, other, .. } = own.behaviour.memory;
            ![argument, inaccessible, other].contains(&ldst_ir::ModRef::all())
                && (0..index)
                    .filter_map(call)
                    .any(|earlier| (&earlier.callee, &earlier.arguments) == (&own.callee, &own.arguments))
        })
    }

    /// C aligns an allocation for any type that fits in it. LangRef does not say so.
    fn is_about_heap_alignment(&self, claim: &Claim) -> bool {
        let Fault::Undefined(Rule::Alignment(loc, align @ ..=16)) = claim.fault else { return false };
        let local = self.terms.as_u64(loc.at.object).and_then(|number| self.objects.local(number));
        let start = local.filter(|_| !self.is_on_stack(loc.at.object)).and_then(|local| self.terms.as_u64(local.start));
        start.is_some_and(|start| start % align != 0)
    }

    /// Whether a value differs in a run of this thread alone, and not at an atomic. No choice of twins can mend that.
    pub(super) fn fails_without_threads(&self, claim: &Claim) -> bool {
        let is_at_atomic = |event: &Event| event.inst == claim.source && event.action.atomic().is_some();
        matches!(claim.fault, Fault::Differs { .. })
            && claim.goal == Term::FALSE
            && !self.source.events.iter().any(is_at_atomic)
            && self.world.as_deref().is_some_and(World::ran_alone)
    }

    fn is_about_open_atomics(&self, claim: &Claim) -> bool {
        if self.fails_without_threads(claim) && !self.pair.is_machine() {
            return false;
        }
        // An acquire without a twin gains nothing here, though it might.
        let acquires_in_vain = |event: &Event| event.twin.is_none() && Role::of(&event.action).acquires;
        let is_for_want_of_bytes = !matches!(claim.fault, Fault::Order(_))
            && self.run.events.iter().any(acquires_in_vain)
            && self.source.events.iter().any(acquires_in_vain)
            && self.run.last.is_none();
        let is_about_event = matches!(claim.fault, Fault::Order(_) | Fault::Differs { observed: Observed::Stored, .. });
        self.open_breaches().next().is_some()
            || is_for_want_of_bytes
            || self.drops_possible_repeat()
            || (self.has_untried_matchings
                && (self.has_lone_event() || !self.pair.has_atomics || self.pair.is_machine()))
            || (is_about_event && self.blamed_events(claim).any(|index| self.overwritten(index) > Overwritten::Nothing))
    }

    /// Whether machine code has no twin for an `unordered` access, and does not tear it either.
    fn code_loses_unordered(&self) -> bool {
        let is_torn = |own: &crate::ordering::Observable| {
            let is_in_source = |loc: Loc| self.source.accesses.iter().any(|access| access.loc == loc);
            let is_alike =
                |access: &&crate::memory::Access| access.is_write == own.written.is_some() && !is_in_source(access.loc);
            let spans =
                self.run.accesses.iter().filter(is_alike).filter(|access| access.loc.at.key() == own.loc.at.key());
            let mut spans = spans.filter_map(|access| access.loc.span().zip(own.loc.span()));
            spans.any(|(ours, own)| ours.0 < own.1 && own.0 < ours.1 && (own.0 < ours.0 || ours.1 < own.1))
        };
        let mut lone = self.source.events.iter().filter(|event| event.twin.is_none() && event.action.is_unordered());
        self.pair.is_machine() && lone.any(|event| event.action.access().is_some_and(|own| !is_torn(own)))
    }

    /// The source's events that a claim may be about.
    fn blamed_events(&self, claim: &Claim) -> impl Iterator<Item = usize> {
        let inst = claim.source;
        self.source.events.iter().positions(move |event| event.inst == inst)
    }

    /// LLVM drops an `unordered` store of undef, and ignores the scopes of `unordered` accesses.
    fn is_about_unordered(&self, claim: &Claim) -> bool {
        let unordered = |index: usize| {
            let action = &self.source.events[index].action;
            action.access().filter(|_| action.is_unordered())
        };
        let is_open = |lane: &Scalar| lane.poison == Term::TRUE || self.terms.is_undef(lane.bits);
        match &claim.fault {
            Fault::Order(breach) if breach.defect == Defect::ScopeNarrowed => {
                (0..self.source.events.len()).any(|index| unordered(index).is_some() && self.plan.absorbs(index as u32))
            }
            Fault::Order(breach) if breach.defect == Defect::Dropped => {
                let mut stored = self.blamed_events(claim).filter_map(|index| unordered(index)?.written.as_ref());
                stored.any(|lanes| lanes.iter().all(is_open))
            }
            _ => false,
        }
    }

    pub(super) fn has_lone_event(&self) -> bool {
        [&self.source, &self.run].iter().any(|run| run.events.iter().any(|event| event.twin.is_none()))
    }

    /// Two allocas can be one if their lifetimes are apart, or if no callee keeps their address.
    fn is_about_shared_slot(&mut self, claim: &Claim) -> bool {
        let escaping = |side| self.pair.side(side).slots.iter().filter(|slot| slot.escape.is_some()).count();
        let claims = self.claims.clone();
        let take_turns =
            self.pair.side(Side::Source).slots.iter().filter(|slot| slot.escape.is_some() && slot.starts_dead).count()
                > 1;
        let has_fewer = take_turns && escaping(Side::Target) < escaping(Side::Source);
        let mut elsewhere = |source: Scalar, target: Scalar| {
            let (before, after) = (self.object_of(source.provenance), self.object_of(target.provenance));
            before != after && self.is_on_stack(before)
        };
        let lent = claims.into_iter().filter_map(|claim| match claim.fault {
            Fault::Differs { source, target, observed, .. } => Some((source, target, observed, claim.source)),
            _ => None,
        });
        let moved: Vec<_> = lent.filter(|&(source, target, ..)| elsewhere(source, target)).collect();
        let is_only_lent = |&(_, _, observed, inst): &(Scalar, Scalar, Observed, _)| {
            self.source.events.iter().any(|event| match (&event.action, observed) {
                (Action::Call(call), Observed::Argument(index)) => {
                    event.inst == inst && call.behaviour.uses.get(index).is_some_and(|used| !used.lets_out())
                }
                _ => false,
            })
        };
        !matches!(claim.fault, Fault::Order(_)) && moved.iter().any(|difference| has_fewer || is_only_lent(difference))
    }

    /// LLVM replaces a pointer that compares equal to null by `null`.
    fn is_about_provenance_of_null(&self, claim: &Claim) -> bool {
        let Fault::Differs { source, .. } = claim.fault else { return false };
        let is_null = |lane: &Scalar| lane.provenance == source.provenance && self.terms.as_u64(lane.bits) == Some(0);
        claim.fault.kind() == Kind::Provenance
            && self.source.params.iter().chain(&self.source.values).flatten().any(is_null)
    }

    /// A callee that is lent a `noalias` parameter is taken to read its whole object, even what is written otherwise.
    fn may_rest_on_noalias_read(&mut self, claim: &Claim) -> bool {
        let function = self.pair.side(Side::Source);
        let is_at_call = self.source.events.iter().any(|event| {
            event.inst == claim.source && matches!(&event.action, Action::Call(call) if !call.sees.foreign)
        });
        let is_about_values = matches!(claim.fault, Fault::Trace(..) | Fault::Differs { .. });
        let params: Vec<Scalar> = self.source.params.iter().flatten().copied().collect();
        is_about_values
            && (is_at_call || self.source.makes_pure_calls())
            && params.into_iter().any(|param| {
                let (object, tag) = (self.object_of(param.provenance), self.tag_of(param.provenance));
                let mut writes = self.source.accesses.iter().filter(|access| access.is_write);
                self.terms.as_u64(tag).is_some_and(|tag| function.is_noalias(tag))
                    && writes.any(|write| write.loc.at.object == object && write.loc.at.tag != tag)
            })
    }

    fn touches_internal_global(&self) -> bool {
        let Some(world) = self.world.as_deref() else { return false };
        let is_known =
            |object: u64| self.pair.global(object).is_some_and(|global| self.pair.is_known_to_compiler(global));
        world.asked.iter().any(|key: &Key| match key.symbol.input {
            Input::Modifies => world.is_set(key) && key.operand(0).is_some_and(is_known),
            input => {
                is_flag(input, Field::Provenance)
                    && world.number(key).is_some_and(|raw| is_known(raw % NULL_OBJECT + NULL_OBJECT))
            }
        })
    }
}
