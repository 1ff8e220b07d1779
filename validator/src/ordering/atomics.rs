//! Running volatile accesses, atomic accesses and fences.
//!
//! An atomic load reads what another thread wrote, unless this thread has permission for the bytes: then nobody else
//! writes them, and it reads memory. A volatile load may always be answered by a device.

use super::rules::Role;
use super::{Action, Event, Move, Observable};
use crate::claim::Rule;
use crate::exec::{Lanes, MOST_REPEATS, Scalar};
use crate::memory::{Content, Data, Effect, Loc, Write};
use crate::pair::Side;
use crate::path::{Path, Step, Stop};
use crate::term::{Binary, Field, Input, Term};
use itertools::Itertools;
use ldst_ir::{Access, Atomic, BinaryOp, Flags, Inst, ModRef, Op, RmwOp, Type};
use std::rc::Rc;

impl Path<'_, '_> {
    /// Whether an access is an event. An atomic one is not if no other thread can take part.
    fn is_observable(&self, loc: &Loc, access: &Access) -> bool {
        let is_own = self.is_local(loc.at.object) && !self.may_be_found(loc.at.object);
        // Nothing can watch a frame of machine code.
        let is_volatile = access.volatile && !(self.pair.is_machine() && is_own && self.is_on_stack(loc.at.object));
        is_volatile || !(is_own || self.pair.target.space(loc.at.space).thread_private)
    }

    /// Starts an event, and gives its number.
    fn begin(&mut self, kind: Move, loc: Loc, access: &Access, written: Option<Lanes>) -> Step<u32> {
        let (volatile, atomic) = (access.volatile, access.atomic.clone());
        if volatile {
            self.note_hidden_effect()?;
        }
        if atomic.is_some() {
            self.share_all_or_nothing(&loc);
        }
        self.event(Action::Access(Box::new(Observable {
            kind,
            loc,
            volatile,
            atomic,
            read: None,
            written,
            is_held: false,
        })))
    }

    pub fn own_access(&mut self) -> Option<&mut Observable> {
        if let Action::Access(access) = &mut self.run.events.last_mut()?.action { Some(access) } else { None }
    }

    /// What event `id` reads.
    pub fn observe(&mut self, id: u32, loc: Loc, ty: &Type, volatile: bool) -> Step<Lanes> {
        let value = match self.repeated_value(id, &loc) {
            Some(repeated) => repeated,
            None => {
                let interferes =
                    if volatile { self.input(Input::Interferes.at(id), 1, &[]) } else { self.is_shared(&loc) };
                self.own_access().into_iter().for_each(|access| access.is_held = interferes == Term::FALSE);
                let held = self.read(loc.at, ty)?;
                let written = if interferes == Term::FALSE { held.clone() } else { self.answer(id, ty) };
                // What another thread writes is poison only where a plain read of it may be too.
                let lane = |(written, held): (Scalar, Scalar)| {
                    self.choose(
                        interferes,
                        Scalar { poison: if volatile { written.poison } else { held.poison }, ..written },
                        held,
                    )
                };
                written.into_iter().zip(held).map(lane).collect()
            }
        };
        self.own_access().into_iter().for_each(|access| access.read = Some(value.clone()));
        self.proofs.note_observed(&value);
        Ok(value)
    }

    /// What a device or another thread supplies to a load. It does not depend on how the bits are cut into lanes.
    fn answer(&mut self, id: u32, ty: &Type) -> Lanes {
        if !matches!(ty, Type::Vector(..)) || ty.address_space().is_some() {
            return self.outcome(id, ty);
        }
        let whole = self.outcome(id, &Type::Int(self.width(ty) * ty.lanes()));
        self.bitcast(whole, ty)
    }

    /// For each byte that the thread may lack permission for, whether it does.
    fn sharing(&mut self, loc: &Loc) -> Vec<Term> {
        const MOST_BYTES: i64 = 64;
        let segments = self.read_segments(self.run.memory, loc.at, loc.bytes.unwrap_or(0).min(MOST_BYTES));
        let bytes = segments.into_iter().flat_map(|(content, bytes)| (0..bytes).map(move |index| content.skip(index)));
        let flag = |content| {
            if let Content::Opaque(state, at) = content {
                self.lazy_read(Field::Shared, state, at, 1)
            } else {
                Term::FALSE
            }
        };
        bytes.map(flag).collect()
    }

    /// Whether the thread lacks permission for some byte.
    pub(super) fn is_shared(&mut self, loc: &Loc) -> Term {
        let flags = self.sharing(loc);
        self.terms.any(flags)
    }

    /// Other threads do not race with part of an atomic. That would take accesses of mixed sizes.
    fn share_all_or_nothing(&mut self, loc: &Loc) {
        for (a, b) in self.sharing(loc).into_iter().tuple_windows() {
            let alike = self.terms.same(a, b);
            self.axioms.extend((alike != Term::TRUE).then_some(alike));
        }
    }

    /// Applies the release, or the acquire, of the event that has just begun. The target's does what its twin's did.
    pub fn synchronize(&mut self, id: u32, acquiring: bool) -> Step {
        let own = &self.run.events[self.run.events.len() - 1].action;
        if Role::of(own).synchronizes()
            && own.atomic().is_some_and(|atomic| atomic.scope.as_deref() != Some("singlethread"))
        {
            self.note_synchronization()?;
        }
        let Some(original) = self.source_run().events.get(id as usize).filter(|_| !self.plan.absorbs(id)) else {
            return Ok(());
        };
        let role = Role::of(&original.action);
        if !if acquiring { role.acquires } else { role.releases } {
            return Ok(());
        }
        let reach = original.shared.clone().unwrap_or_else(|| Rc::new(self.reach_of_others(&[])));
        let let_out = self.secrets_known_to_others();
        if let Some(event) = self.run.events.last_mut().filter(|_| self.side == Side::Source) {
            (event.shared, event.let_out) = (Some(reach.clone()), let_out);
        }
        // The two halves of one event give memory different junk, so they have numbers of their own.
        let event = if acquiring { id } else { id | Effect::RELEASE };
        self.apply(Effect::Sync { event, reach, release: !acquiring, acquire: acquiring });
        Ok(())
    }

    /// Bytes that the source also accesses plainly are ordinary memory, so no device answered its volatile loads.
    pub fn rule_out_devices(&mut self, loc: &Loc) -> Step {
        for id in 0..if self.side == Side::Source { self.run.events.len() } else { 0 } {
            let read = self.run.events[id].action.access().filter(|access| access.volatile && access.read.is_some());
            if read.map(|access| access.loc).is_some_and(|other| self.overlap_term(&other, loc) == Term::TRUE) {
                let answered = self.input(Input::Interferes.at(id as u32), 1, &[]);
                self.forbid(answered, Rule::Other("accesses a device plainly"))?;
            }
        }
        Ok(())
    }

    pub fn plain_load(&mut self, loc: Loc, ty: &Type) -> Step<Lanes> {
        let lanes = self.read(loc.at, ty)?;
        if self.world.is_some() && lanes.iter().any(|lane| self.terms.may_vary(lane.bits)) {
            let races = self.is_shared(&loc);
            self.note_race(&loc, races);
        }
        if self.side == Side::Source && !self.run.events.is_empty() {
            self.rule_out_devices(&loc)?;
            if let Some((seen, at)) = self.last_seen(&loc) {
                self.require_coherence(&loc, &lanes, seen, at)?;
            }
        }
        Ok(lanes)
    }

    /// Holds a concrete run to what a plain load of the bytes that a copy reads would show, since LLVM makes it one.
    pub fn note_plain_read(&mut self, loc: Loc) -> Step {
        const WIDEST: i64 = 16;
        let matters = self.world.is_some() && self.side == Side::Source && !self.run.events.is_empty();
        match loc.bytes {
            Some(bytes @ 1..=WIDEST) if matters => self.plain_load(loc, &Type::Int(8 * bytes as u32)).map(drop),
            _ => Ok(()),
        }
    }

    /// A plain store does not race, so its bytes hold what the atomic load before it read. Storing that is idle.
    pub fn plain_store(&mut self, loc: Loc, ty: &Type, lanes: &[Scalar]) -> Step {
        let shape = Write::new(loc, Data::Uninitialized);
        self.rule_out_devices(&loc)?;
        let is_number = matches!(lanes, [lane] if lane.provenance == Term::NO_PROVENANCE);
        if is_number
            && self.pair.has_atomics
            && !self.pair.is_machine()
            && let Some((seen, at)) = self.last_seen(&loc)
        {
            if self.side == Side::Source && self.world.is_some() {
                let held = self.read(loc.at, ty)?;
                self.require_coherence(&loc, &held, seen, at)?;
            } else if self.uses_rules() && at == loc && seen[..] == *lanes && !self.was_volatile(&loc) {
                return self.require_permission(&shape);
            }
        }
        self.write(shape, ty, lanes)
    }

    /// Whether a device may have answered a load of these very bytes.
    fn was_volatile(&self, loc: &Loc) -> bool {
        self.run
            .events
            .iter()
            .filter_map(|event| event.action.access())
            .any(|access| access.volatile && access.loc == *loc)
    }

    /// What an atomic load of bytes around `loc` read, and where, if nothing before the access that is being made
    /// can have changed them.
    fn last_seen(&mut self, loc: &Loc) -> Option<(Lanes, Loc)> {
        let now = self.log.clock(self.run.memory).acquires;
        let since =
            |event: &&Event| self.log.clock(event.state).acquires + u32::from(Role::of(&event.action).acquires) == now;
        let is_load = |event: &&Event| {
            event.action.access().is_some_and(|a| a.kind == Move::Load && a.atomic.is_some() && a.loc.contains(loc))
        };
        let distance = self
            .run
            .events
            .iter()
            .rev()
            .take_while(since)
            .take_while_inclusive(|event| !Role::of(&event.action).acquires)
            .position(|event| is_load(&event))?;
        let event_index = self.run.events.len() - 1 - distance;
        let event = &self.run.events[event_index];
        let (access, era) = (event.action.access()?.clone(), self.run.accesses[event.position - 1].era);
        let later = &self.run.accesses[event.position..];
        let later = &later[..later.len().saturating_sub(1)];
        let written: Vec<Loc> = later.iter().filter(|other| other.is_write).map(|other| other.loc).collect();
        let is_in_reach = self.was_lent_since(event_index, loc);
        let is_intact = !is_in_reach
            && self.run.accesses.last().is_some_and(|own| own.era == era)
            && written.iter().all(|other| !self.touches(other, loc));
        access.read.filter(|_| is_intact).map(|read| (read, access.loc))
    }

    /// Whether a callee may have written some bytes since an event.
    fn was_lent_since(&self, event: usize, loc: &Loc) -> bool {
        let changes = |event: &Event| match &event.action {
            Action::Call(call) => self.glance(&call.changes, &loc.at) != Some(false),
            _ => false,
        };
        self.run.events[event..].iter().any(changes)
    }

    /// In a symbolic run, whether a write may overlap; in a concrete one, whether it does.
    fn touches(&mut self, write: &Loc, loc: &Loc) -> bool {
        if self.uses_rules() { self.may_overlap(write, loc) } else { self.overlap_term(write, loc) != Term::FALSE }
    }

    /// A plain load that does not race reads what the atomic load before it did: a later write would race with it.
    fn require_coherence(&mut self, loc: &Loc, lanes: &[Scalar], seen: Lanes, at: Loc) -> Step {
        let width = |lanes: &[Scalar]| lanes.iter().map(|lane| self.terms.width(lane.bits)).sum::<u32>();
        if Some(i64::from(width(lanes))) != loc.bytes.map(|bytes| 8 * bytes)
            || Some(i64::from(width(&seen))) != at.bytes.map(|bytes| 8 * bytes)
        {
            return Ok(());
        }
        let is_packed = lanes.iter().any(|lane| !self.terms.width(lane.bits).is_multiple_of(8));
        let joined = is_packed.then(|| [self.as_one(lanes)]);
        let lanes = joined.as_ref().map_or(lanes, |whole| whole);
        self.share_all_or_nothing(loc);
        let (races, seen, mut skip) = (self.is_shared(loc), self.as_one(&seen), loc.at.offset - at.at.offset);
        for lane in lanes.iter().filter(|_| races != Term::TRUE) {
            let bytes = i64::from(self.terms.width(lane.bits) / 8);
            let echo = self.materialize(Content::Value(seen, skip), bytes, true);
            let (same, as_poison) =
                (self.terms.same(lane.bits, echo.bits), self.terms.implies(echo.poison, lane.poison));
            let coherent = self.terms.and(same, as_poison);
            let fine = self.terms.or(races, coherent);
            self.require(fine, Rule::Other("reads incoherently"))?;
            self.proofs.note_echo(*lane, echo);
            skip += bytes;
        }
        if lanes.len() > 1 && races != Term::TRUE {
            let start = loc.at.offset - at.at.offset;
            let (whole, echo) = (self.as_one(lanes), self.materialize(Content::Value(seen, start), skip - start, true));
            self.proofs.note_echo(whole, echo);
        }
        Ok(())
    }

    pub fn observed_load(&mut self, loc: Loc, ty: &Type, access: &Access) -> Step<Lanes> {
        // LLVM forwards from a volatile load to an atomic one too, so no counterexample may have a device there.
        if !access.volatile && self.world.is_some() {
            self.rule_out_devices(&loc)?;
        }
        if !self.is_observable(&loc, access) {
            return self.read(loc.at, ty);
        }
        let id = self.begin(Move::Load, loc, access, None)?;
        let value = self.observe(id, loc, ty, access.volatile)?;
        self.synchronize(id, true)?;
        Ok(value)
    }

    pub fn observed_store(&mut self, loc: Loc, ty: &Type, value: Lanes, access: &Access) -> Step {
        if !self.is_observable(&loc, access) {
            return self.write(Write::new(loc, Data::Uninitialized), ty, &value);
        }
        let id = self.begin(Move::Store, loc, access, Some(value.clone()))?;
        self.publish(id, loc, ty, &value, access)?;
        // A back end takes a volatile store to return.
        if access.volatile && !self.pair.is_machine() {
            self.count_visit(MOST_REPEATS)?;
            if self.happens(Input::Stops, id) {
                return Err(Stop::Stuck);
            }
        }
        Ok(())
    }

    /// The writing half of event `id`.
    pub fn publish(&mut self, id: u32, loc: Loc, ty: &Type, value: &[Scalar], access: &Access) -> Step {
        // Whoever reads a pointer here may go on to use it.
        value.iter().for_each(|&lane| _ = access.atomic.is_some() && self.escape(lane));
        self.synchronize(id, false)?;
        // An atomic write that only the target has is harmless only where a plain one would be.
        let is_atomic = access.atomic.is_some() && (id as usize) < self.source_run().events.len();
        self.run.accesses.last_mut().into_iter().for_each(|recorded| recorded.is_atomic = is_atomic);
        let shape = Write { atomic: is_atomic.then_some(id | Effect::ATOMIC), ..Write::new(loc, Data::Uninitialized) };
        // Leaving out an idle store may make the source more defined, which only a proof may do.
        if !(self.plan.repeats(id) || (self.plan.is_idle(id) && self.world.is_none())) {
            self.write(shape, ty, value)?;
        }
        Ok(())
    }

    pub fn fence(&mut self, atomic: &Atomic) -> Step<Lanes> {
        let id = self.event(Action::Fence(atomic.clone()))?;
        // What a fence acquires was read before it, and what it releases is written after it.
        self.synchronize(id, true)?;
        self.synchronize(id, false)?;
        Ok(Lanes::new())
    }

    /// An `atomicrmw` or a `cmpxchg`.
    pub fn update(&mut self, inst: &Inst) -> Step<Lanes> {
        let (Op::AtomicRmw { pointer, value, access, .. } | Op::CmpXchg { pointer, new: value, access, .. }) = &inst.op
        else {
            return self.unsupported("this update");
        };
        let (ty, operand) = (self.type_of(value), self.operand(value)?);
        let request = self.request(pointer, ty, access, ModRef::all())?;
        let loc = self.access(&request, self.promises(inst))?;
        let id = self.is_observable(&loc, access).then(|| self.begin(Move::Update, loc, access, None)).transpose()?;
        let mut result = match id {
            Some(id) => self.observe(id, loc, ty, access.volatile)?,
            None => self.read(loc.at, ty)?,
        };
        let new = match &inst.op {
            Op::AtomicRmw { op, .. } => {
                let lanes =
                    result.iter().zip(operand).map(|(&old, operand)| self.updated(*op, old, operand, ty.scalar()));
                Some(lanes.collect::<Step<Lanes>>()?)
            }
            _ => {
                // The value that is compared is the one that is returned.
                let bits = self.pinned(result[0].bits);
                result[0].bits =
                    if self.world.is_some() { self.freeze(Scalar::plain(bits)).bits } else { self.terms.fixed(bits) };
                let succeeds = self.exchanges(inst, id, result[0])?;
                result.push(Scalar::plain(Term::of(succeeds)));
                succeeds.then_some(operand)
            }
        };
        let Some(id) = id else {
            new.iter().try_for_each(|new| self.write(Write::new(loc, Data::Uninitialized), ty, new))?;
            return Ok(result);
        };
        self.own_access().into_iter().for_each(|access| access.written.clone_from(&new));
        self.synchronize(id, true)?;
        new.iter().try_for_each(|new| self.publish(id, loc, ty, new, access))?;
        Ok(result)
    }

    /// Whether a `cmpxchg` succeeds. One that fails has its other ordering, and only reads.
    fn exchanges(&mut self, inst: &Inst, id: Option<u32>, old: Scalar) -> Step<bool> {
        let Op::CmpXchg { expected, failure, weak, .. } = &inst.op else { return Ok(true) };
        let expected = self.scalar(expected)?;
        let equal = Scalar::number(self.terms.eq(old.bits, expected.bits), self.terms.or(old.poison, expected.poison));
        let is_plain = self.has_one_value(equal.bits) && !self.decide(equal.poison, false);
        let equal = if is_plain { equal.bits } else { self.freeze(equal).bits };
        let is_weak = |twin: Option<ldst_ir::InstId>| {
            twin.is_some_and(|twin| {
                matches!(self.pair.side(Side::Source).function[twin].op, Op::CmpXchg { weak: true, .. })
            })
        };
        let twin_is_weak =
            id.and_then(|id| self.source_run().events.get(id as usize)).is_some_and(|twin| is_weak(twin.inst));
        let mut succeeds = equal;
        if let Some(id) = id.filter(|_| *weak || twin_is_weak) {
            let spurious = self.input(Input::Spurious.at(id), 1, &[]);
            if !*weak && self.decide(spurious, false) {
                // The source's is weak and the target's is not, so the source chooses not to fail.
                self.plan.excuse();
            }
            let honest = self.terms.not(spurious);
            succeeds = self.terms.and(equal, honest);
        }
        if self.truth(succeeds).is_none() {
            self.count_visit(self.bound + 1)?;
        }
        let succeeds = self.decide(succeeds, true);
        if !succeeds {
            self.run.accesses.last_mut().into_iter().for_each(|access| access.is_write = false);
            let atomic = self.own_access().filter(|_| id.is_some()).and_then(|access| access.atomic.as_mut());
            atomic.into_iter().for_each(|atomic| atomic.ordering = *failure);
            id.into_iter().for_each(|id| self.strengthen(id));
        }
        Ok(succeeds)
    }

    /// What an `atomicrmw` writes.
    pub fn updated(&mut self, op: RmwOp, old: Scalar, operand: Scalar, ty: &Type) -> Step<Scalar> {
        let (x, y) = (old.bits, operand.bits);
        let terms = &mut *self.terms;
        let bits = match op {
            RmwOp::Xchg => return Ok(operand),
            RmwOp::Add => terms.add(x, y),
            RmwOp::Sub => terms.sub(x, y),
            RmwOp::And => terms.and(x, y),
            RmwOp::Or => terms.or(x, y),
            RmwOp::Xor => terms.binary(Binary::Xor, x, y),
            RmwOp::Max => terms.binary(Binary::SMax, x, y),
            RmwOp::Min => terms.binary(Binary::SMin, x, y),
            RmwOp::Umax => terms.binary(Binary::UMax, x, y),
            RmwOp::Umin => terms.binary(Binary::UMin, x, y),
            RmwOp::Nand => {
                let both = terms.and(x, y);
                terms.not(both)
            }
            RmwOp::UincWrap => {
                let (below, next, zero) = (terms.ult(x, y), terms.offset(x, 1), terms.int(terms.width(x), 0));
                terms.ite(below, next, zero)
            }
            RmwOp::UdecWrap => {
                let previous = terms.offset(x, -1);
                terms.binary(Binary::UMin, previous, y)
            }
            RmwOp::UsubCond | RmwOp::UsubSat => {
                let (below, difference, zero) = (terms.ult(x, y), terms.sub(x, y), terms.int(terms.width(x), 0));
                terms.ite(below, if op == RmwOp::UsubCond { x } else { zero }, difference)
            }
            RmwOp::Fadd => return Ok(self.float_binary(BinaryOp::FAdd, Flags::empty(), [old, operand], ty)),
            RmwOp::Fsub => return Ok(self.float_binary(BinaryOp::FSub, Flags::empty(), [old, operand], ty)),
            _ => return Ok(self.float_operation(format!("{op} {ty}"), Flags::empty(), &[old, operand], ty)),
        };
        Ok(Scalar::number(bits, self.terms.or(old.poison, operand.poison)))
    }
}
