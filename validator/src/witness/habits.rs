//! Things that LLVM does every day and that no program can observe, but that the model would refute. Each is a test
//! for a row of the table of doubts.

use crate::claim::{Claim, Fault, Observed};
use crate::exec::CallEvent;
use crate::ordering::{Action, Breach, Defect, Event, Role};
use crate::pair::Side;
use crate::path::Path;
use crate::term::Term;
use ldst_ir::{CastOp, Function, ModRef, Op};

/// Whether the instruction compares pointers, or makes an integer of one.
fn reads_address(function: &Function, op: &Op) -> bool {
    match op {
        Op::ICmp { lhs, .. } => function.type_of(lhs).address_space().is_some(),
        Op::Cast { op, .. } => matches!(op, CastOp::PtrToInt | CastOp::PtrToAddr),
        _ => false,
    }
}

impl Path<'_, '_> {
    fn source_calls(&self) -> impl Iterator<Item = (Option<ldst_ir::InstId>, &CallEvent)> {
        let events = self.source.events.iter();
        events
            .filter_map(|event| if let Action::Call(call) = &event.action { Some((event.inst, &**call)) } else { None })
    }

    /// A run-time check for overlap looks at addresses, and both of its ways do the same.
    pub(super) fn is_about_added_check(&self, claim: &Claim) -> bool {
        let [source, target] = [Side::Source, Side::Target].map(|side| self.pair.side(side).function);
        let count = |function: &Function| function.body().filter(|(_, inst)| reads_address(function, &inst.op)).count();
        !self.pair.is_machine()
            && matches!(claim.fault, Fault::Undefined(crate::claim::Rule::Other(_)))
            && claim.target.is_some_and(|inst| reads_address(target, &target[inst].op))
            && count(target) > count(source)
    }

    /// The model lets a callee that only reads keep a pointer if it may unwind. But then no later call is made.
    pub(super) fn is_tail_after_reader(&self, claim: &Claim) -> bool {
        let only_reads = |call: &CallEvent| !call.behaviour.memory.anywhere().contains(ModRef::WRITE);
        let mut earlier = self.source_calls().take_while(|(inst, _)| *inst != claim.source);
        matches!(claim.fault, Fault::Trace(_, text) if text == crate::exec::TAIL_REACHES_ALLOCA)
            && earlier.any(|(_, call)| only_reads(call) && !call.sees.objects.is_empty())
    }

    /// An alloca that is split or shrunk has another address, and no device is at either.
    pub(super) fn is_volatile_transfer_of_alloca(&mut self, claim: &Claim) -> bool {
        let Fault::Differs { observed: Observed::Argument(_), source, target, .. } = claim.fault else { return false };
        let objects = [source, target].map(|pointer| self.object_of(pointer.provenance));
        self.source_calls().any(|(inst, call)| inst == claim.source && call.is_transfer())
            && objects[0] != objects[1]
            && objects.iter().all(|&object| self.is_on_stack(object))
    }

    /// In machine code, a plain load and an `unordered` one are the same instruction, a fence may be none, and the
    /// pieces of a volatile transfer look like any other access. Which is which is then a guess.
    pub(super) fn may_confuse_accesses(&mut self, claim: &Claim) -> bool {
        let has = |path: &Self, is_it: fn(&Action) -> bool| path.source.events.iter().any(|event| is_it(&event.action));
        match claim.fault {
            _ if !self.pair.is_machine() => false,
            Fault::Differs { source, .. } => {
                let is_racy = self.terms.may_vary(source.bits);
                (is_racy && has(self, |action| matches!(action, Action::Fence(_)))) || self.rereads_unordered()
            }
            Fault::Order(_) => {
                self.rereads_unordered()
                    || (claim.fault.kind() == crate::Kind::Ordering && !self.source.volatile_transfers.is_empty())
            }
            _ => false,
        }
    }

    /// Whether the source reads one place twice, at least once as `unordered`.
    fn rereads_unordered(&self) -> bool {
        let events = self.source.events.iter().filter(|event| event.action.is_unordered());
        events
            .filter_map(|event| event.action.access())
            .any(|own| self.source.accesses.iter().filter(|other| !other.is_write && other.loc == own.loc).count() > 1)
    }

    fn dropped_event(claim: &Claim) -> Option<usize> {
        let Fault::Order(Breach { defect: Defect::Dropped, source, .. }) = claim.fault else { return None };
        source
    }

    /// Two fences merge once the loads between them have been dropped as dead.
    pub(super) fn merges_fences_around_loads(&self, claim: &Claim) -> bool {
        let (events, accesses) = (&self.source.events, &self.source.accesses);
        let Some(dropped) = Self::dropped_event(claim).filter(|&at| matches!(events[at].action, Action::Fence(_)))
        else {
            return false;
        };
        let stands_in = |other: &Event| {
            let (own, theirs) = (events[dropped].position, other.position);
            Role::of(&other.action).covers(Role::of(&events[dropped].action))
                && own != theirs
                && accesses[own.min(theirs)..own.max(theirs)].iter().all(|access| !access.is_write)
        };
        let is_fence = |event: &&Event| matches!(event.action, Action::Fence(_));
        let (before, after) =
            (events[..dropped].iter().rev().take_while(is_fence), events[dropped..].iter().take_while(is_fence));
        self.run.accesses.len() < accesses.len() && before.chain(after).any(stands_in)
    }

    /// A volatile access may reach a device outside any object, but not by way of an alloca.
    pub(super) fn strays_from_alloca(&mut self, claim: &Claim) -> bool {
        let access = Self::dropped_event(claim).and_then(|event| self.source.events[event].action.access());
        let Some(loc) = access.map(|access| access.loc).filter(|loc| self.is_on_stack(loc.at.object)) else {
            return false;
        };
        let address = self.address(loc.at);
        self.is_dereferenceable(address, &loc) == Term::FALSE
            || (!self.terms.is_constant(loc.at.base) && loc.at.offset < 0)
    }

    /// LLVM takes memory to be constant if the pointer to it was cast from a space that nothing writes.
    pub(super) fn casts_from_constant_space(&self, claim: &Claim) -> bool {
        let function = self.pair.side(Side::Source).function;
        let is_constant = |space| self.pair.target.space(space).read_only;
        let is_such_cast = |op: &Op| {
            matches!(op, Op::Cast { op: CastOp::AddrSpaceCast, value, .. }
                if function.type_of(value).address_space().is_some_and(is_constant))
        };
        claim.fault.kind() == crate::Kind::Ub && function.body().any(|(_, inst)| is_such_cast(&inst.op))
    }
}
