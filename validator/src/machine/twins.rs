//! Telling which accesses of machine code are the source's events, and where its fences fall.
//!
//! An atomic or volatile access is often the same instruction as a plain one, and a fence may be no instruction at
//! all. So each access is taken for the earliest of the source's that fits and is not yet accounted for, and the
//! fences before that one then take effect. Where another would fit too, the plan picks, and tries the others if the
//! claims fail.

use super::{Machine, Marks, Reference};
use crate::Kind;
use crate::exec::{Run, Scalar};
use crate::memory::Loc;
use crate::ordering::{Action, Move, Observable};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::{Access, ModRef, Op, Type};
use smallvec::SmallVec;

#[derive(Clone, Default)]
pub struct Progress {
    /// For each of the source's accesses, the event that it is.
    events: Vec<Option<usize>>,
    /// For each plain one, which of its first 64 bytes the code has accessed.
    seen: Vec<u64>,
    /// The first access of the source that comes after all the events so far.
    start: usize,
    split: Option<Split>,
    /// The step of the run that made the last event.
    last_step: Option<usize>,
}

/// A volatile access that the code is making in pieces.
#[derive(Clone)]
struct Split {
    event: usize,
    /// What is read, or what has been written so far.
    value: Term,
    is_done: Vec<bool>,
}

impl Progress {
    pub fn new(source: &Run) -> Progress {
        let mut events = vec![None; source.accesses.len()];
        for (index, event) in source.events.iter().enumerate().filter(|(_, event)| event.action.access().is_some()) {
            events[event.position - 1] = Some(index);
        }
        Progress { seen: vec![0; events.len()], events, start: 0, split: None, last_step: None }
    }
}

impl<'a> Machine<'_, '_, 'a> {
    pub(super) fn observable(&self, event: usize) -> Observable {
        self.path.source.events[event].action.access().expect("the event is an access").clone()
    }

    /// The type that an event moves, and how.
    pub(super) fn form_of(&self, event: usize) -> (&'a Type, &'a Access) {
        let function = self.path.function();
        let inst = &function[self.path.source.events[event].inst.expect("an event has an instruction")];
        match &inst.op {
            Op::Load { access, .. } => (&inst.ty, access),
            Op::Store { value, access, .. } | Op::AtomicRmw { value, access, .. } => (function.type_of(value), access),
            Op::CmpXchg { new, access, .. } => (function.type_of(new), access),
            _ => unreachable!("the event is an access"),
        }
    }

    /// Whether a volatile access has a width that the target lacks.
    fn may_split(&self, event: usize) -> bool {
        let ((ty, access), architecture) = (self.form_of(event), self.code.architecture);
        let bytes = self.observable(event).loc.bytes.unwrap_or_default() as u64;
        let is_native = match ty {
            Type::Vector(..) => architecture.whole_vectors.contains(&bytes),
            Type::Struct(_) | Type::Array(..) => false,
            _ => bytes.is_power_of_two() && bytes <= architecture.whole_scalar,
        };
        access.atomic.is_none() && (!is_native || (self.is_strictly_aligned && access.align < bytes))
    }

    /// Whether an access of the code can be an event of the source. An update may take in the word around it.
    fn fits_event(&mut self, event: usize, loc: &Loc, kind: Move) -> bool {
        let theirs = self.observable(event);
        let (Some(skip), Some(own), Some(bytes)) = (self.offset_in(&theirs.loc, loc.at), theirs.loc.bytes, loc.bytes)
        else {
            return false;
        };
        match (kind, theirs.kind) {
            (Move::Update, _) => skip <= 0 && skip + bytes >= own && theirs.atomic.is_some(),
            _ if kind != theirs.kind => false,
            _ => (skip, bytes) == (0, own) || (skip >= 0 && skip + bytes <= own && self.may_split(event)),
        }
    }

    /// The bytes of one of the source's plain accesses that `loc` takes in, and that the code has not accessed yet.
    fn unseen_bytes(&mut self, index: usize, loc: &Loc, kind: Move) -> u64 {
        self.common_bytes(index, loc, kind) & !self.progress.seen[index]
    }

    fn common_bytes(&mut self, index: usize, loc: &Loc, kind: Move) -> u64 {
        let access = &self.path.source.accesses[index];
        let (theirs, is_alike) = (access.loc, kind == Move::Update || access.is_write == (kind == Move::Store));
        let Some((skip, bytes)) = self.offset_in(&theirs, loc.at).zip(loc.bytes).filter(|_| is_alike) else { return 0 };
        let below = |end: i64| u64::MAX.checked_shr(64 - end.clamp(0, 64) as u32).unwrap_or(0);
        below((skip + bytes).min(theirs.bytes.unwrap_or(64))) & !below(skip)
    }

    /// The source's accesses that `loc` may be, up to the first event that is neither a fence nor one of them.
    fn candidates(&mut self, loc: &Loc, kind: Move) -> SmallVec<[usize; 4]> {
        let (mut found, mut last) = (SmallVec::<[usize; 4]>::new(), None);
        let events = &self.path.source.events;
        let call = (0..events.len()).find(|&e| matches!(events[e].action, Action::Call(_)) && self.path.is_waiting(e));
        let end = call.map_or(self.progress.events.len(), |call| events[call].position);
        for index in self.progress.start..end {
            let event = self.progress.events[index];
            match event {
                Some(event) if !self.path.is_waiting(event) => {}
                Some(event) => {
                    let fits = self.fits_event(event, loc, kind);
                    found.extend(fits.then_some(index));
                    if !found.is_empty() {
                        break;
                    }
                }
                // Plain accesses with the same fences before them are as good as each other.
                None if self.unseen_bytes(index, loc, kind) != 0 => {
                    let fences = self.fences_before(index).count();
                    found.extend((last.replace(fences) != Some(fences)).then_some(index));
                }
                // A load before a fence may have been credited with the bytes that this one reads after it.
                None if found.is_empty() && self.common_bytes(index, loc, kind) != 0 => {
                    found.extend(self.fences_before(index).next().map(|_| index));
                }
                None => {}
            }
        }
        // An event that the code has passed over may still come.
        for index in 0..if found.is_empty() { self.progress.events.len() } else { 0 } {
            if self.progress.events[index].is_some_and(|e| self.path.is_waiting(e) && self.fits_event(e, loc, kind)) {
                return [index].into_iter().collect();
            }
        }
        found
    }

    /// A plain access of the source that `loc` may be, and that the code has put off until after a later event.
    fn overtaken(&mut self, loc: &Loc, kind: Move) -> Option<usize> {
        let calls = self.path.source.events.iter().filter(|event| matches!(event.action, Action::Call(_)));
        let first = calls.map(|call| call.position).filter(|&position| position <= self.progress.start).max();
        let mut earlier = (first.unwrap_or(0)..self.progress.start).rev();
        earlier.find(|&index| self.progress.events[index].is_none() && self.unseen_bytes(index, loc, kind) != 0)
    }

    /// The volatile access that the code is making in pieces, if `loc` can be one that it has not made yet.
    fn split_with_room_for(&mut self, loc: &Loc, kind: Move) -> Option<usize> {
        let event = self.progress.split.as_ref()?.event;
        let skip = self.offset_in(&self.observable(event).loc, loc.at).filter(|_| self.fits_event(event, loc, kind))?;
        let done = self.progress.split.as_ref()?.is_done.iter().skip(skip.max(0) as usize);
        done.take(loc.bytes? as usize).any(|is_done| !is_done).then_some(event)
    }

    /// Whether this is a store to bytes of a volatile load that is made in pieces, and has its value already.
    fn interrupts_split(&mut self, loc: &Loc, kind: Move) -> bool {
        let split = self.progress.split.as_ref().filter(|split| split.is_done.contains(&false));
        let Some(whole) = split.map(|split| self.observable(split.event)) else { return false };
        let (is_load, whole) = (whole.kind == Move::Load, whole.loc);
        is_load && kind != Move::Load && self.path.overlap_term(&whole, loc) != crate::term::Term::FALSE
    }

    /// The fences that are still to come before one of the source's accesses.
    fn fences_before(&self, position: usize) -> impl Iterator<Item = usize> {
        let events =
            self.path.source.events.iter().enumerate().take_while(move |(_, event)| event.position <= position);
        events
            .filter(|(index, event)| matches!(event.action, Action::Fence(_)) && self.path.is_waiting(*index))
            .map(|e| e.0)
    }

    /// The event that an access is, if it is one. The fences before it take effect.
    pub(super) fn find_event(&mut self, loc: &Loc, kind: Move, marks: Marks) -> Step<Option<usize>> {
        if self.path.source.events.is_empty() {
            return Ok(None);
        }
        self.path.has_untried_matchings |= self.is_late(loc, kind) || self.interrupts_split(loc, kind);
        let overtaken = self.overtaken(loc, kind);
        let mut candidates = match self.split_with_room_for(loc, kind) {
            Some(event) if overtaken.is_none() || self.path.plan.pick(2) == 0 => return Ok(Some(event)),
            Some(_) => SmallVec::new(),
            None => self.candidates(loc, kind),
        };
        candidates.extend(overtaken);
        let fenced = self.next_fence().filter(|&fence| self.has_barrier_for(fence));
        let after = fenced.map_or(0, |fence| self.path.source.events[fence].position);
        let is_event = |index: &usize| self.progress.events[*index].is_some();
        let wants_event = kind == Move::Update || marks.is_special;
        if wants_event && candidates.iter().any(is_event) {
            candidates.retain(|index| is_event(index));
        }
        candidates.sort_by_key(|index| (is_event(index) && marks.coherence.is_none(), *index < after));
        // A plain access may also be made again, or have been credited to another that overlaps it.
        let only_events = !wants_event && !candidates.is_empty() && candidates.iter().all(is_event);
        let is_fenced = |index: &usize| !is_event(index) && self.fences_before(*index).next().is_some();
        // And a load may have been made ahead of time, or for one after a fence that is dropped as dead.
        let may_be_early = kind == Move::Load && !candidates.is_empty() && candidates.iter().all(is_fenced);
        let may_be_speculated = only_events && kind == Move::Load && self.path.source.blocks.len() > 1;
        let may_be_none =
            may_be_early || may_be_speculated || (only_events && self.follows_plain(candidates[0], loc, kind));
        let chosen = candidates.get(self.path.plan.pick(candidates.len() + usize::from(may_be_none))).copied();
        let event = chosen.and_then(|index| self.progress.events[index]);
        if event.is_none() && self.is_own(loc) {
            return Ok(None);
        }
        self.leave_attempt()?;
        if let Some(index) = chosen {
            let mut waiting = self.progress.events[..index].iter().enumerate().skip(self.progress.start);
            let first = waiting.find(|(_, other)| other.is_some_and(|other| self.path.is_waiting(other)));
            self.place_fences(first.filter(|_| event.is_none()).map_or(index, |first| first.0))?;
        }
        // A barrier that would serve the next fence may also be there for the sake of an atomic.
        let is_passed = fenced.is_some_and(|fence| self.path.is_waiting(fence)) && event.is_none();
        if is_passed && (chosen.is_none() || self.path.plan.pick(2) == 1) {
            self.place_fences(after)?;
        }
        match chosen {
            Some(index) if event.is_some() => self.progress.start = self.progress.start.max(index + 1),
            Some(index) if chosen == overtaken => {
                self.order.close_gap();
                self.progress.seen[index] |= self.unseen_bytes(index, loc, kind);
            }
            _ => self.note_plain(loc, kind),
        }
        Ok(event)
    }

    /// Whether the source makes a plain access that overlaps `loc` before the one at `end`.
    fn follows_plain(&mut self, end: usize, loc: &Loc, kind: Move) -> bool {
        (0..end).any(|index| self.progress.events[index].is_none() && self.common_bytes(index, loc, kind) != 0)
    }

    /// Where to cut an access that takes in the source's next event, an `unordered` one, along with other bytes.
    pub(super) fn cut_at_unordered(&mut self, loc: &Loc, kind: Move) -> Option<u32> {
        let (index, event) = (self.progress.start..self.progress.events.len()).find_map(|index| {
            Some((index, self.progress.events[index].filter(|&event| self.path.is_waiting(event))?))
        })?;
        let theirs = self.path.source.events[event].action.is_unordered().then(|| self.observable(event))?;
        let (skip, bytes) = (self.offset_in(loc, theirs.loc.at)?, loc.bytes?);
        let end = skip + theirs.loc.bytes?;
        if theirs.kind != kind || skip < 0 || end > bytes || end - skip == bytes {
            return None;
        }
        let is_plain = (self.progress.start..index).any(|before| self.unseen_bytes(before, &theirs.loc, kind) != 0);
        (self.path.plan.pick(2) == usize::from(is_plain)).then_some(if skip > 0 { skip } else { end } as u32)
    }

    /// Whether an access may be one of the source's that has sunk past nothing but fences which need no instruction.
    /// Only an atomic after them would show that, so such a fence could as well have taken effect later.
    fn is_late(&mut self, loc: &Loc, kind: Move) -> bool {
        let (events, start) = (&self.path.source.events, self.progress.start);
        let made = (0..events.len()).rev().filter(|&event| !self.path.is_waiting(event));
        let silent = made
            .take_while(|&event| matches!(events[event].action, Action::Fence(_)) && self.barrier_of(event).is_none());
        let Some(first) = silent.last() else { return false };
        let from = first.checked_sub(1).map_or(0, |before| events[before].position);
        (from..start).any(|index| self.progress.events[index].is_none() && self.unseen_bytes(index, loc, kind) != 0)
    }

    /// Whether no other thread writes the bytes, or reads what this one writes there.
    fn is_own(&mut self, loc: &Loc) -> bool {
        let space = self.path.pair.target.space(loc.at.space);
        space.thread_private || space.read_only || self.path.is_private(&loc.at) || self.path.never_changes(loc)
    }

    /// Accounts for the first of the source's accesses to each byte of a plain one.
    pub(super) fn note_plain(&mut self, loc: &Loc, kind: Move) {
        self.order.close_gap();
        let (Some(mut left), end) = (loc.bytes, self.progress.events.len()) else { return };
        for index in self.progress.start..end {
            if left > 0 && self.progress.events[index].is_none() {
                let bytes = self.unseen_bytes(index, loc, kind);
                self.progress.seen[index] |= bytes;
                left -= i64::from(bytes.count_ones());
            }
        }
    }

    /// The next event of the source, if it is a fence.
    fn next_fence(&self) -> Option<usize> {
        let events = &self.path.source.events;
        let next = (0..events.len())
            .find(|&index| self.path.is_waiting(index) && events[index].position >= self.progress.start);
        next.filter(|&index| matches!(events[index].action, Action::Fence(_)))
    }

    /// Lets the source's fences up to one of its accesses take effect.
    pub(super) fn place_fences(&mut self, position: usize) -> Step {
        let calls = self.path.source.events.iter().enumerate();
        let mut calls =
            calls.filter(|(index, event)| matches!(event.action, Action::Call(_)) && self.path.is_waiting(*index));
        let call = calls.next().map_or(usize::MAX, |call| call.0);
        for fence in self.fences_before(position).filter(|&fence| fence < call).collect::<SmallVec<[usize; 4]>>() {
            let event = &self.path.source.events[fence];
            self.progress.start = self.progress.start.max(event.position);
            let id = self.path.event_with_twin(event.action.clone(), Some(fence))?;
            self.order.note(self.path.run.events.len() - 1, Marks::RELAXED);
            self.path.synchronize(id, true)?;
            self.path.synchronize(id, false)?;
        }
        Ok(())
    }

    /// The code makes a shared access that is none of the source's own. A fence that it may follow takes effect.
    pub fn pass_fences(&mut self) -> Step {
        let may_be_past = |fence: &usize| self.barrier_of(*fence).is_none() || self.has_barrier_for(*fence);
        if let Some(fence) = self.next_fence().filter(may_be_past).filter(|_| self.path.plan.pick(2) == 0) {
            self.place_fences(self.path.source.events[fence].position)?;
        }
        self.order.close_gap();
        Ok(())
    }

    /// The code has come to a call, which is the source's event `call`, or to its end.
    pub(super) fn pass_to(&mut self, call: Option<usize>) -> Step {
        self.leave_attempt()?;
        if self.progress.split.is_some() {
            return self.fail(Kind::Volatile, "The target makes only part of a volatile access.");
        }
        self.finish_transfers(call)?;
        let position = call.map_or(self.progress.events.len(), |call| self.path.source.events[call].position);
        self.place_fences(position)?;
        self.progress.start = self.progress.start.max(position);
        self.order.close_gap();
        Ok(())
    }

    /// Whether a load is the first guess of a loop that will make the source's next update.
    pub(super) fn is_guess(&mut self, loc: &Loc) -> bool {
        if !self.path.pair.has_atomics || self.progress.split.is_some() {
            return false;
        }
        for index in self.progress.start..self.progress.events.len() {
            match self.progress.events[index] {
                Some(event) if self.path.is_waiting(event) => {
                    let is_update = self.observable(event).kind == Move::Update;
                    let is_close = is_update && self.fits_event(event, loc, Move::Update);
                    // The load may also be the source's own, which its compiler need not repeat.
                    let is_wanted = (self.progress.start..index).any(|before| {
                        self.progress.events[before].is_none() && self.unseen_bytes(before, loc, Move::Load) != 0
                    });
                    return is_close && (!is_wanted || self.path.plan.pick(2) == 1);
                }
                _ => {}
            }
        }
        false
    }

    /// Starts the target's twin of an access of the source.
    pub(super) fn begin_event(&mut self, event: usize, marks: Marks, written: Option<Term>) -> Step<u32> {
        let theirs = self.observable(event);
        if theirs.atomic.is_some() && theirs.loc.bytes > Some(8) {
            return self.path.unsupported("an atomic access of over 8 bytes");
        }
        let is_unordered = self.path.source.events[event].action.is_unordered();
        if !is_unordered && self.progress.last_step.replace(self.steps) == Some(self.steps) {
            return self.fail(Kind::Volatile, "The target makes two volatile or atomic accesses with one instruction.");
        }
        if theirs.volatile {
            self.finish_transfers(Some(event))?;
        }
        self.record(theirs.loc, if written.is_some() { ModRef::WRITE } else { ModRef::READ }, Term::TRUE);
        self.path.run.accesses.last_mut().into_iter().for_each(|access| access.is_atomic = theirs.atomic.is_some());
        let written = written.map(|value| self.as_stored(event, value));
        let own = Observable { read: None, written, is_held: false, ..theirs };
        let id = self.path.event_with_twin(Action::Access(Box::new(own)), Some(event))?;
        self.order.note(self.path.run.events.len() - 1, marks);
        self.order.close_gap();
        Ok(id)
    }

    /// The bytes of an event, as lanes of its type.
    pub(super) fn as_stored(&mut self, event: usize, value: Term) -> crate::exec::Lanes {
        let ty = self.form_of(event).0;
        let width = self.path.width(ty) * ty.lanes();
        let bits = self.resize(value, width);
        self.path.bitcast([Scalar::plain(bits)].into(), ty)
    }

    /// What an event reads, as whole bytes.
    pub(super) fn observe(&mut self, event: usize, id: u32) -> Step<Term> {
        let (theirs, ty) = (self.observable(event), self.form_of(event).0);
        if matches!(ty, Type::Struct(_) | Type::Array(..)) {
            return self.path.unsupported("a volatile access to an aggregate");
        }
        let lanes = self.path.observe(id, theirs.loc, ty, theirs.volatile)?;
        let bits = self.path.join_in_memory_order(lanes.iter().map(|lane| lane.bits).collect());
        let bits = self.path.pinned(bits);
        Ok(self.padded(bits, theirs.loc.bytes.unwrap_or_default() as u32 * 8))
    }

    pub(super) fn publish(&mut self, event: usize, id: u32, value: Term) -> Step {
        let (loc, (_, access)) = (self.observable(event).loc, self.form_of(event));
        self.path.run.accesses.last_mut().into_iter().for_each(|access| access.is_write = true);
        self.path.publish(id, loc, &Type::Int(self.path.terms.width(value)), &[Scalar::plain(value)], access)
    }

    /// Marks the bytes of an event that one piece moves. Gives their offset, and whether they are the last.
    fn piece(&mut self, event: usize, loc: &Loc) -> (i64, bool) {
        let skip = self.offset_in(&self.observable(event).loc, loc.at).unwrap_or_default();
        let Some(split) = &mut self.progress.split else { return (skip, true) };
        split.is_done[skip as usize..][..loc.bytes.unwrap_or_default() as usize].fill(true);
        (skip, !split.is_done.contains(&false))
    }

    fn start_split(&mut self, event: usize, value: Term) -> Step {
        if self.progress.split.is_some() {
            return self.fail(Kind::Volatile, "The target makes only part of a volatile access.");
        }
        self.progress.split = Some(Split { event, value, is_done: vec![false; self.width(value) as usize / 8] });
        Ok(())
    }

    fn split_value(&self, event: usize) -> Option<Term> {
        self.progress.split.as_ref().filter(|split| split.event == event).map(|split| split.value)
    }

    pub(super) fn load_for_event(&mut self, event: usize, loc: &Loc, reference: &Reference) -> Step<Term> {
        let value = match self.split_value(event) {
            Some(value) => value,
            None => {
                let coherence = reference.marks.coherence.filter(|_| !reference.may_be_stale);
                let id = self.begin_event(event, Marks { coherence, ..reference.marks }, None)?;
                let value = self.observe(event, id)?;
                self.path.synchronize(id, true)?;
                self.start_split(event, value)?;
                value
            }
        };
        let (skip, is_last) = self.piece(event, loc);
        self.progress.split.take_if(|_| is_last);
        Ok(self.path.slice(value, skip, reference.bytes.into()))
    }

    pub(super) fn store_for_event(&mut self, event: usize, loc: &Loc, marks: Marks, value: Term) -> Step {
        let bytes = self.observable(event).loc.bytes.unwrap_or_default();
        let so_far = self.split_value(event).unwrap_or_else(|| self.int(bytes as u32 * 8, 0));
        if self.split_value(event).is_none() {
            self.start_split(event, so_far)?;
        }
        let (skip, is_last) = self.piece(event, loc);
        let whole = self.overlay(so_far, skip, value);
        self.progress.split =
            self.progress.split.take().filter(|_| !is_last).map(|split| Split { value: whole, ..split });
        if is_last {
            let id = self.begin_event(event, marks, Some(whole))?;
            self.publish(event, id, whole)?;
        }
        Ok(())
    }

    /// A stored value, with `part` in place of the bytes that lie `skip` bytes above its address.
    pub(super) fn overlay(&mut self, whole: Term, skip: i64, part: Term) -> Term {
        let skip = skip as u32 * 8;
        let low = if self.big_endian { self.width(whole) - skip - self.width(part) } else { skip };
        self.insert(whole, low, part)
    }
}
