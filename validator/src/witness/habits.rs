//! Things that LLVM does every day and that no program can observe, but that the model would refute. Each is a test
//! for a row of the table of doubts.

use crate::claim::{Claim, Fault, Observed};
use crate::exec::CallEvent;
use crate::ordering::Action;
use crate::pair::Side;
use crate::path::Path;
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
}
