//! What a call is before it is made: who is called, with what, and which memory the callee can reach.

use super::behaviour::{Behaviour, May, Site};
use super::call::CallTerms;
use super::{CallEvent, Callee, Lanes, Scalar};
use crate::claim::Rule;
use crate::memory::{Data, Effect, Promises, Write};
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::Term;
use crate::witness::World;
use ldst_ir::{Attribute, Flag, Inst, ModRef, Op};
use std::rc::Rc;

const LARGEST_BY_VALUE: u64 = 1024;

impl<'a> Path<'_, 'a> {
    /// Works out what a callee is given and can reach, and lets out what it may keep.
    pub(super) fn describe_call(&mut self, inst: &Inst, site: &Site<'a>, mut arguments: Vec<Lanes>) -> Step<CallEvent> {
        let is_plain = arguments.iter().flatten().all(|lane| self.terms.is_zero(lane.bits));
        let renamed =
            self.pair.target.renamed.iter().find(|(old, new)| is_plain && [*old, *new].contains(&site.name()));
        let callee = match site.call.callee.as_global() {
            _ if let Some((old, _)) = renamed => return Ok(self.renamed_call(old)),
            Some(name) => Callee::Named(name.clone()),
            None => {
                let pointer = self.scalar(&site.call.callee)?;
                self.require_defined(pointer, "the callee")?;
                let is_null = if self.null_is_valid(0) { Term::FALSE } else { self.terms.is_null(pointer.bits) };
                self.forbid(is_null, Rule::Other("calls null"))?;
                let number = self.object_of(pointer.provenance);
                match self.terms.as_u64(number).and_then(|number| self.pair.global(number)) {
                    Some(global) if self.pointer_to(number, 0).bits == pointer.bits => {
                        self.run.has_resolved_callee = true;
                        Callee::Named(global.name.into())
                    }
                    _ => Callee::Pointer(pointer),
                }
            }
        };
        let mut behaviour = site.behaviour();
        // What a `call` throws leaves the function, so where that is `nounwind` the callee does not throw.
        if matches!(inst.op, Op::Call(_)) && self.pair.side(Side::Source).function.attributes.has(Flag::NoUnwind) {
            behaviour.may -= May::UNWIND;
        }
        let is_barrier = site.has(Flag::Convergent) || self.pair.target.barriers.contains(&site.name());
        if !is_barrier && !behaviour.memory.other.contains(ModRef::WRITE) && behaviour.may.contains(May::SYNCHRONIZE) {
            let synchronizes = self.world.as_deref_mut().is_none_or(World::lets_confined_callee_synchronize);
            behaviour.may.set(May::SYNCHRONIZE, synchronizes);
        }
        let (mut pointers, mut kept) = (Vec::new(), Vec::new());
        for (index, lanes) in arguments.iter_mut().enumerate() {
            self.prepare_argument(site, index, lanes)?;
            let allowed = behaviour.uses[index];
            lanes.iter().for_each(|&lane| self.escape_as_integer(lane));
            for &lane in lanes.iter().filter(|lane| lane.provenance != Term::NO_PROVENANCE) {
                kept.extend(allowed.lets_out().then_some(lane));
                // A copy that the callee keeps is held to what the argument allows, until it returns.
                if allowed.lets_out() && allowed.effect == ModRef::all() {
                    self.escape(lane);
                }
                pointers.push((lane, allowed.effect & behaviour.memory.argument));
            }
        }
        let synchronizes = behaviour.may.contains(May::SYNCHRONIZE);
        let is_tail = site.call.style.tail.as_ref().is_some_and(|marker| marker != "notail");
        let elsewhere = if synchronizes { ModRef::all() } else { behaviour.memory.other };
        let [sees, changes] = [ModRef::READ, ModRef::WRITE].map(|effect| {
            let lent: Vec<Scalar> =
                pointers.iter().filter(|(_, allowed)| allowed.contains(effect)).map(|p| p.0).collect();
            let mut reach = self.reach_of_others(&lent);
            if !elsewhere.contains(effect) {
                reach.foreign = behaviour.memory.errno.contains(effect) && self.may_touch_errno();
                reach.objects = lent.iter().map(|pointer| self.object_of(pointer.provenance)).collect();
            }
            if is_tail && self.side == Side::Source {
                reach.objects.retain(|object| !self.is_on_stack(*object));
            }
            Rc::new(reach)
        });
        kept.into_iter().for_each(|pointer| _ = self.escape(pointer));
        let terms = CallTerms {
            form: site.form(self.function()),
            arguments: site.argument_promises(),
            is_tail,
            aliasing: self.promises(inst),
        };
        let is_transparent = site.is_transparent
            && !self.pair.target.barriers.contains(&site.name())
            && !(self.pair.is_machine() && site.has_body());
        Ok(CallEvent { callee, arguments, behaviour, sees, changes, is_transparent, terms: Box::new(terms) })
    }

    /// A call that is the same under either of two names, whatever attributes each is declared with.
    fn renamed_call(&mut self, name: &str) -> CallEvent {
        let behaviour = Behaviour {
            memory: ldst_ir::MemoryEffects::ANY,
            may: May::all() - May::UNWIND - May::FREE,
            uses: Default::default(),
        };
        let sees = Rc::new(self.reach_of_others(&[]));
        let (callee, changes) = (Callee::Named(name.into()), sees.clone());
        CallEvent {
            callee,
            arguments: Vec::new(),
            behaviour,
            sees,
            changes,
            is_transparent: false,
            terms: Box::default(),
        }
    }

    /// `errno` is a foreign object like any other, which a function with no foreign pointer cannot tell.
    fn may_touch_errno(&self) -> bool {
        self.run.params.iter().flatten().any(|lane| lane.provenance != Term::NO_PROVENANCE)
            || !self.run.events.is_empty()
    }

    /// Replaces a `byval` pointer by the bytes that it points to, and forgets the bytes that the callee `initializes`.
    fn prepare_argument(&mut self, site: &Site<'a>, index: usize, lanes: &mut Lanes) -> Step {
        let space = self.type_of(&site.call.arguments[index].value).address_space().unwrap_or(0);
        let request = |pointer, length, effect| super::access::Request {
            pointer,
            space,
            length,
            effect,
            align: 1,
            guard: Term::TRUE,
            volatile: false,
            atomic: false,
        };
        let by_value =
            site.argument_attributes(index).find_map(|a| if let Attribute::ByVal(ty) = a { Some(ty) } else { None });
        if let Some(ty) = by_value {
            let bytes = self.alloc_size(ty)?;
            if bytes > LARGEST_BY_VALUE {
                return self.unsupported(format_args!("a `byval` argument of over {LARGEST_BY_VALUE} bytes"));
            }
            let length = self.terms.int(64, bytes);
            let at = self.access(&request(lanes[0], length, ModRef::READ), Promises::default())?.at;
            let byte = |offset| {
                let segments = self.read_segments(self.run.memory, at.moved(offset), 1);
                self.assemble(&segments, true)
            };
            *lanes = (0..bytes as i64).map(byte).collect();
            lanes.iter().for_each(|&byte| _ = self.escape(byte));
            return Ok(());
        }
        let ranges = site
            .argument_attributes(index)
            .find_map(|a| if let Attribute::Initializes(r) = a { Some(r) } else { None });
        for &(start, end) in ranges.into_iter().flatten().filter(|_| site.has(Flag::NoUnwind)) {
            let pointer = Scalar { bits: self.terms.offset(lanes[0].bits, start), ..lanes[0] };
            let (at, poison) = (self.place(pointer, space), self.poison(8));
            let loc = self.loc(at, end - start);
            self.apply(Effect::Write(Write::new(loc, Data::Repeat(poison))));
        }
        Ok(())
    }
}
