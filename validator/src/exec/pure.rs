//! Calls that write nothing. The result of one is a function of its arguments and of the memory that it can read.

use super::{CallEvent, Callee, Lanes, Scalar};
use crate::Kind;
use crate::claim::Fault;
use crate::exec::behaviour::May;
use crate::memory::{Memory, Reach};
use crate::ordering::Action;
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::{Input, Term};
use ldst_ir::{ModRef, Type};
use std::rc::Rc;

/// A call that writes nothing.
pub struct PureCall {
    callee: Callee,
    lanes: Vec<Scalar>,
    /// The lanes as one term.
    arguments: Term,
    state: Memory,
    /// Calls with one version see the same memory.
    version: u32,
    pub reads_anywhere: bool,
    result: Lanes,
}

impl Path<'_, '_> {
    /// The result of a call that writes nothing, and whether this side has made the same call before.
    pub fn pure_call(&mut self, event: &CallEvent, ty: &Type) -> Step<(Lanes, bool)> {
        let pointer = if let Callee::Pointer(pointer) = event.callee { Some(pointer) } else { None };
        let lanes: Vec<Scalar> = event.arguments.iter().flatten().copied().chain(pointer).collect();
        let fields: Vec<Term> =
            lanes.iter().flat_map(|lane| self.canonical_argument(*lane, !event.sees.is_empty())).collect();
        let (arguments, state) = (self.pack(&fields), self.run.memory);
        let arguments = self.pinned(arguments);
        let callee = if pointer.is_some() { Callee::Named("".into()) } else { event.callee.clone() };
        let reads_hidden = event.behaviour.memory.inaccessible.contains(ModRef::READ);
        let version = self.memory_version(&callee, state, &event.sees, reads_hidden);
        let arguments = self.arguments_of_twin(&callee, version, &lanes, arguments);
        let is_same =
            |known: &&PureCall| (&known.callee, known.arguments, known.version) == (&callee, arguments, version);
        let is_repeat = self.run.pure_calls.iter().any(|known| is_same(&known));
        let earlier =
            self.run.pure_calls.iter().chain(&self.source_run().pure_calls).find(is_same).map(|k| k.result.clone());
        if self.side == Side::Target && earlier.is_none() && event.behaviour.may.contains(May::TRAP) {
            let candidates =
                self.source.pure_calls.iter().filter(|known| known.callee == callee && known.version == version);
            let candidates: Vec<Term> = candidates
                .map(|known| known.arguments)
                .filter(|&a| self.terms.width(a) == self.terms.width(arguments))
                .collect();
            let matches: Vec<Term> = candidates.into_iter().map(|known| self.terms.same(known, arguments)).collect();
            let goal = self.terms.any(matches);
            self.claim(goal, Fault::Trace(Kind::Ub, "The target makes a call that the source does not make."), None);
        }
        let result = earlier.unwrap_or_else(|| {
            self.pure_result(event, format!("{callee:?} {ty} {version} {}", self.terms.width(arguments)), arguments, ty)
        });
        self.run.pure_calls.push(PureCall {
            callee,
            lanes,
            arguments,
            state,
            version,
            reads_anywhere: event.sees.foreign,
            result: result.clone(),
        });
        Ok((result, is_repeat))
    }

    /// The arguments of a like call of the source whose own the target's refine. Its result then refines that one's.
    fn arguments_of_twin(&mut self, callee: &Callee, version: u32, lanes: &[Scalar], own: Term) -> Term {
        if self.side == Side::Source || !self.uses_rules() {
            return own;
        }
        let is_like =
            |known: &&PureCall| (&known.callee, known.version, known.lanes.len()) == (callee, version, lanes.len());
        let twins: Vec<_> =
            self.source.pure_calls.iter().filter(is_like).map(|k| (k.lanes.clone(), k.arguments)).collect();
        if twins.iter().any(|twin| twin.1 == own) {
            return own;
        }
        let mut refines = |theirs: &[Scalar]| theirs.iter().zip(lanes).all(|(&a, &b)| self.scalar_refines(a, b));
        twins.into_iter().find(|twin| refines(&twin.0)).map_or(own, |twin| twin.1)
    }

    /// The terms that a function's result can depend on. The bits of poison are not among them.
    fn canonical_argument(&mut self, lane: Scalar, reads: bool) -> [Term; 3] {
        let zero = self.terms.int(self.terms.width(lane.bits), 0);
        let object =
            if reads && lane.provenance != Term::NO_PROVENANCE { self.object_of(lane.provenance) } else { Term::FALSE };
        [self.terms.ite(lane.poison, zero, lane.bits), lane.poison, object]
    }

    fn pure_result(&mut self, event: &CallEvent, description: String, arguments: Term, ty: &Type) -> Lanes {
        let key = self.terms.as_bits(arguments).map(|bits| format!("{bits:x}")).unwrap_or_default();
        if event.is_transparent && self.world.is_some() {
            return self.unknowable(format!("{description} {key}"), ty);
        }
        let number = self.function_number(description);
        let mut lanes =
            self.input_lanes(ty, &[arguments], None, |lane, field| Input::Pure(field).at(number << 12 | lane as u32));
        // A pointer that comes back may be into anything that the callee was given or can find.
        for (index, lane) in lanes.iter_mut().enumerate().filter(|(_, lane)| lane.provenance != Term::NO_PROVENANCE) {
            let given = event.arguments.iter().zip(&event.behaviour.uses).filter(|(_, allowed)| allowed.lets_out());
            let given = given
                .flat_map(|(lanes, _)| lanes)
                .map(|pointer| pointer.provenance)
                .filter(|&p| p != Term::NO_PROVENANCE);
            let mut found: Vec<Term> = event.sees.objects.iter().map(|&object| self.untagged(object)).collect();
            found.extend(self.escaped_pointers().into_iter().filter(|_| !event.sees.is_empty()));
            for (position, candidate) in given.chain(found).enumerate() {
                let position = self.terms.int(16, position as u64);
                let picks = self.input(Input::Picks.at(number << 12 | index as u32), 1, &[arguments, position]);
                lane.provenance = self.choose(picks, Scalar { provenance: candidate, ..*lane }, *lane).provenance;
            }
            lane.provenance = self.settle(lane.provenance);
        }
        lanes
    }

    /// A number for what `reach` holds in `state`, which an earlier call to `callee` has if it saw the same.
    fn memory_version(&mut self, callee: &Callee, state: Memory, reach: &Rc<Reach>, reads_hidden: bool) -> u32 {
        // The callee's own memory changes only in events.
        let writes =
            |event: &&crate::ordering::Event| matches!(&event.action, Action::Call(call) if call.has_own_effects());
        let epoch = if reads_hidden { self.run.events.iter().filter(writes).count() as u32 } else { 0 };
        let is_reached = |object| {
            reach.objects.iter().any(|&other| !self.surely_differ(object, other))
                || (reach.foreign && !self.is_local(object))
        };
        let epoch = epoch + self.run.freed.iter().filter(|freed| is_reached(freed.0)).count() as u32;
        if reach.is_empty() {
            return epoch << 16;
        }
        let theirs = if self.side == Side::Target { &self.source.pure_calls[..] } else { &[] };
        let earlier = theirs.iter().chain(&self.run.pure_calls).filter(|known| known.callee == *callee);
        let earlier: Vec<(Memory, u32)> = earlier.map(|known| (known.state, known.version)).collect();

        let same = earlier.iter().find(|&&(before, version)| {
            version >> 16 == epoch
                && self.looks_the_same(before, state, reach)
                && (self.side == Side::Target || self.looks_the_same(state, before, reach))
        });
        same.map_or(epoch << 16 | (earlier.len() as u32 + 1), |&(_, version)| version)
    }
}
