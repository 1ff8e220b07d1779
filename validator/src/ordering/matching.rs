//! Finding each of the target's events a twin, and claiming that the two lists of events then agree.
//!
//! Any choice of twins is sound for a proof. A breach that is called settled assumes the best choice, which the
//! constants of a concrete run make easy to find.

use super::rules::{Role, Swap, scope_covers, swap};
use super::{Action, Breach, Defect, Event, Move};
use crate::Kind;
use crate::claim::{Fault, Observed};
use crate::exec::{Callee, Scalar};
use crate::pair::Side;
use crate::path::{Path, Step, Stop};
use crate::term::Term;

/// Added to the numbers of the events that only the target has.
const WITHOUT_TWIN: u32 = 1 << 19;

impl Path<'_, '_> {
    /// Adds an event to the run, and gives its number: for the target, that of its twin.
    pub fn event(&mut self, action: Action) -> Step<u32> {
        let twin = if self.side == Side::Target { self.find_twin(&action) } else { None };
        self.event_with_twin(action, twin)
    }

    pub fn event_with_twin(&mut self, action: Action, twin: Option<usize>) -> Step<u32> {
        let index = self.run.events.len();
        let is_ordered = action.is_ordered();
        let (inst, state, position) = (self.run.current, self.run.memory, self.run.accesses.len());
        let let_out = self.secrets_known_to_others();
        self.run.events.push(Event { inst, action, state, position, let_out, shared: None, twin });
        match twin {
            _ if self.side == Side::Source => {
                self.strengthen(index as u32);
                Ok(index as u32)
            }
            Some(twin) => {
                self.source.events[twin].twin = Some(index);
                Ok(twin as u32)
            }
            None if is_ordered => {
                let expected = self.next_ordered();
                let defect = if expected.is_some() { Defect::Replaced } else { Defect::Added };
                self.breach(Term::FALSE, defect, expected, Some(index), None);
                Err(Stop::Undefined)
            }
            None => Ok(WITHOUT_TWIN + index as u32),
        }
    }

    pub fn is_waiting(&self, index: usize) -> bool {
        self.source.events[index].twin.is_none() && !self.plan.absorbs(index as u32) && self.is_at_hand(index)
    }

    /// Whether one of the source's events lies between the same two cuts as the target does now.
    fn is_at_hand(&self, index: usize) -> bool {
        self.route.as_ref().is_none_or(|route| route.events_at_hand().contains(&index))
            && self.course.as_ref().is_none_or(|course| course.events_at_hand().contains(&index))
    }

    pub fn next_ordered(&self) -> Option<usize> {
        (0..self.source.events.len())
            .find(|&index| self.is_waiting(index) && self.source.events[index].action.is_ordered())
    }

    fn find_twin(&mut self, action: &Action) -> Option<usize> {
        if action.is_ordered() {
            return self.next_ordered().filter(|&index| self.is_alike(&self.source.events[index].action, action));
        }
        let waiting: Vec<usize> = (0..self.source.events.len()).filter(|&index| self.is_waiting(index)).collect();
        let mut ranked: Vec<_> =
            waiting.into_iter().filter_map(|index| Some((self.misfit(index, action)?, index))).collect();
        ranked.sort_unstable();
        // A fence may also be a new one, and a load or a store the source's plain one made atomic.
        let may_be_new = action.access().is_none_or(|new| {
            let kind = |is_write| if is_write { Move::Store } else { Move::Load };
            self.source
                .accesses
                .iter()
                .any(|old| kind(old.is_write) == new.kind && !old.is_atomic && old.loc == new.loc)
        });
        let mut options: Vec<Option<usize>> = ranked.iter().map(|&(_, index)| Some(index)).collect();
        if may_be_new {
            // A fence is sooner new than out of its place.
            let in_place = ranked.iter().take_while(|(misfit, _)| action.access().is_some() || !misfit[1]).count();
            options.insert(in_place, None);
        }
        options.get(self.plan.pick(options.len())).copied().flatten()
    }

    pub(super) fn is_alike(&self, source: &Action, target: &Action) -> bool {
        let widths = |lanes: &[Scalar]| lanes.iter().map(|lane| self.terms.width(lane.bits)).collect::<Vec<_>>();
        match (source, target) {
            (Action::Call(a), Action::Call(b)) => {
                let same_callee =
                    a.callee == b.callee || [a, b].iter().any(|call| matches!(call.callee, Callee::Pointer(_)));
                same_callee
                    && a.arguments.iter().map(|lanes| widths(lanes)).eq(b.arguments.iter().map(|lanes| widths(lanes)))
            }
            (Action::Access(a), Action::Access(b)) => {
                (a.kind, a.volatile, a.loc.bytes) == (b.kind, b.volatile, b.loc.bytes)
            }
            (Action::Fence(_), Action::Fence(_)) => true,
            _ => false,
        }
    }

    /// The ways in which a source's event is a poor twin for `action`, the worst first, unless it is none at all.
    fn misfit(&mut self, index: usize, action: &Action) -> Option<[bool; 5]> {
        if !self.is_alike(&self.source.events[index].action, action) {
            return None;
        }
        let events = &self.source.events;
        let candidate = events[index].action.clone();
        let blocks = |&other: &usize| self.is_waiting(other) && swap(&events[other].action, &candidate) == Swap::No;
        let blockers: Vec<usize> = (0..index).filter(blocks).collect();
        let is_early = !blockers.is_empty();
        let is_late = events[index + 1..]
            .iter()
            .any(|other| other.twin.is_some() && swap(&candidate, &other.action) >= Swap::Unsettled);
        // A load or a fence too many does no harm, so one that is out of place may as well be a new one.
        if action.access().is_none_or(|access| access.kind == Move::Load)
            && !blockers.into_iter().all(|blocker| self.can_be_merged(blocker))
        {
            return None;
        }
        let is_narrower =
            action.atomic().zip(candidate.atomic()).is_some_and(|(new, old)| !scope_covers(self.pair.target, new, old));
        let is_weaker = is_narrower || !Role::of(action).covers(Role::of(&candidate));
        let Some((old, new)) = candidate.access().zip(action.access()) else {
            return (!is_late || action.atomic() == candidate.atomic()).then_some([
                false,
                is_late,
                is_weaker,
                is_early,
                action.atomic() != candidate.atomic(),
            ]);
        };
        let [before, after] = [old.loc.at, new.loc.at];
        let is_elsewhere = match before.space == after.space {
            true => (before.key(), before.offset) != (after.key(), after.offset),
            false => before.object != after.object || self.flat_address(before) != self.flat_address(after),
        };
        if is_elsewhere
            && (self.world.is_some()
                || old.loc.at.key() == new.loc.at.key()
                || self.surely_differ(old.loc.at.object, new.loc.at.object))
        {
            return None;
        }
        let bits =
            |access: &super::Observable| access.written.iter().flatten().map(|lane| lane.bits).collect::<Vec<_>>();
        Some([is_elsewhere, is_late, new.kind == Move::Store && bits(old) != bits(new), is_weaker, is_early])
    }

    fn breach(
        &mut self,
        goal: Term,
        defect: Defect,
        source: Option<usize>,
        target: Option<usize>,
        overtaken: Option<usize>,
    ) {
        let (old, new) = (source.map(|index| &self.source.events[index]), target.map(|index| &self.run.events[index]));
        let involved =
            || old.into_iter().chain(new).chain(overtaken.map(|index| &self.source.events[index])).map(|e| &e.action);
        let kind = match defect {
            Defect::Weakened | Defect::ScopeNarrowed => Kind::Ordering,
            _ if involved().all(|action| action.is_ordered()) && involved().any(Action::is_volatile) => Kind::Volatile,
            _ if involved().all(|action| matches!(action, Action::Call(_))) => Kind::Memory,
            _ => Kind::Ordering,
        };
        let is_settled = self.is_settled(defect, source, target, overtaken);
        let (source_inst, target_inst) = (old.and_then(|event| event.inst), new.and_then(|event| event.inst));
        self.run.current = target_inst.or(self.run.last);
        self.claim(goal, Fault::Order(Breach { defect, kind, is_settled, source, target, overtaken }), source_inst);
    }

    /// Claims that the target has the source's events, as strong and in an order that the table allows.
    pub fn compare_events(&mut self) {
        for index in 0..self.source.events.len() {
            let twin = self.source.events[index].twin;
            match twin {
                _ if !self.is_at_hand(index) => {}
                Some(twin) => self.compare_twins(index, twin),
                None if self.plan.absorbs(index as u32) && self.absorption_holds(index) => {}
                None => self.breach(Term::FALSE, Defect::Dropped, Some(index), None, None),
            }
        }
        if !self.pair.has_atomics && !self.pair.is_machine() {
            return;
        }
        let twins: Vec<(usize, usize)> =
            self.source.events.iter().enumerate().filter_map(|(i, e)| Some((i, e.twin?))).collect();
        for (position, &(second, early)) in twins.iter().enumerate() {
            for &(first, _) in twins[..position].iter().filter(|&&(_, late)| late > early) {
                let goal = self.may_swap(first, second);
                self.breach(goal, Defect::Reordered, Some(second), Some(early), Some(first));
            }
        }
    }

    fn may_swap(&mut self, first: usize, second: usize) -> Term {
        let [a, b] = [first, second].map(|index| &self.source.events[index].action);
        // Plain accesses are placed by counting releases and acquires, which takes those to keep their order.
        if Role::of(a).synchronizes()
            && Role::of(b).synchronizes()
            && self.run.accesses.iter().any(|access| !access.is_atomic)
        {
            return Term::FALSE;
        }
        match (swap(a, b), a.access().map(|a| a.loc).zip(b.access().map(|b| b.loc))) {
            (Swap::Yes, _) => Term::TRUE,
            (Swap::IfApart, Some((a, b))) => {
                let overlap = self.overlap_term(&a, &b);
                self.terms.not(overlap)
            }
            _ => Term::FALSE,
        }
    }

    /// What one of the target's events orders. A new fence right after a load may acquire for it. None stands in for
    /// the ordering of a write: it would leave that write itself free to race with another thread's plain access.
    fn role_with_fence(&self, index: usize) -> Role {
        let (event, role) = (&self.run.events[index], Role::of(&self.run.events[index].action));
        let next = self.run.events.get(index + 1).filter(|next| next.twin.is_none() && next.position == event.position);
        let is_helped = next.zip(event.action.atomic()).is_some_and(|(next, inner)| {
            matches!(&next.action, Action::Fence(outer) if scope_covers(self.pair.target, outer, inner))
                && Role::of(&next.action).acquires
        });
        Role { acquires: role.acquires || (is_helped && role.is_coherent && role.reads && !role.writes), ..role }
    }

    fn compare_twins(&mut self, index: usize, twin: usize) {
        let (old, new) = (self.source.events[index].clone(), self.run.events[twin].clone());
        if let Some(needed) = old.action.atomic() {
            if new.action.atomic().is_none() || !self.role_with_fence(twin).covers(Role::of(&old.action)) {
                self.breach(Term::FALSE, Defect::Weakened, Some(index), Some(twin), None);
            } else if new.action.atomic().is_some_and(|own| !scope_covers(self.pair.target, own, needed)) {
                self.breach(Term::FALSE, Defect::ScopeNarrowed, Some(index), Some(twin), None);
            }
        }
        self.run.current = new.inst;
        match (&old.action, &new.action) {
            (Action::Call(a), Action::Call(b)) => {
                if a.callee != b.callee {
                    let (before, after) = (self.callee_pointer(&a.callee), self.callee_pointer(&b.callee));
                    match before.zip(after) {
                        Some((a, b)) => {
                            self.compare_values(Observed::Callee, &[Scalar::plain(a)], &[Scalar::plain(b)], old.inst)
                        }
                        None => self.breach(Term::FALSE, Defect::Replaced, Some(index), Some(twin), None),
                    }
                }
                for (position, (a, b)) in a.arguments.iter().zip(&b.arguments).enumerate() {
                    self.compare_values(Observed::Argument(position), a, b, old.inst);
                }
                self.compare_memory(old.state, new.state, a.sees.clone(), self.avoided_by(&old), old.inst);
            }
            (Action::Access(a), Action::Access(b)) => {
                let [before, after] = [a, b].map(|access| Scalar::plain(self.flat_address(access.loc.at)));
                // An alloca that nobody knows of may be split up or moved.
                let is_hidden =
                    |run: &crate::exec::Run, object| self.is_on_stack(object) && !run.leaks.is_captured(object);
                if !is_hidden(&self.source, a.loc.at.object) || !is_hidden(&self.run, b.loc.at.object) {
                    self.compare_values(Observed::Address, &[before], &[after], old.inst);
                }
                match (&a.written, &b.written) {
                    (Some(a), Some(b)) => {
                        let (a, b) = (self.as_one(a), self.as_one(b));
                        self.compare_values(Observed::Stored, &[a], &[b], old.inst);
                    }
                    (None, None) => {}
                    _ => self.breach(Term::FALSE, Defect::Replaced, Some(index), Some(twin), None),
                }
            }
            _ => {}
        }
        if Role::of(&old.action).releases {
            self.compare_at_release(&old, &new);
        }
    }

    /// The lanes of a stored value as one scalar of whole bytes.
    pub fn as_one(&mut self, lanes: &[Scalar]) -> Scalar {
        let bits = self.join_in_memory_order(lanes.iter().map(|lane| lane.bits).collect());
        let bits = self.terms.resize(bits, self.terms.width(bits).next_multiple_of(8));
        Scalar::pointer(bits, self.terms.any(lanes.iter().map(|lane| lane.poison)), lanes[0].provenance)
    }

    fn callee_pointer(&mut self, callee: &Callee) -> Option<Term> {
        match callee {
            Callee::Pointer(pointer) => Some(pointer.bits),
            Callee::Named(name) => {
                self.pair.global_number(name).and_then(|_| self.global(name).ok()).map(|pointer| pointer.bits)
            }
        }
    }
}
