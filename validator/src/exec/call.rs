//! Calls to functions whose bodies are not looked at.
//!
//! A call that may write, or may not return, is an event: the target must make it too, with the same arguments and
//! the same memory in the callee's reach, and it then does on both sides what the source's attributes allow.

use super::behaviour::{Behaviour, Form, May, Site};
use super::outcome::exception_type;
use super::{Lanes, Scalar, scalar_types};
use crate::Kind;
use crate::claim::{Fault, Rule};
use crate::memory::{Effect, Promises, Reach};
use crate::ordering::Action;
use crate::pair::Side;
use crate::path::{Path, Step, Stop};
use crate::term::{Input, Term};
use ldst_ir::{Attribute, Call, Flag, Inst, ModRef, Type};
use std::rc::Rc;

/// How often one instruction may split the path by failing to return, in a loop whose trip count is known.
pub const MOST_REPEATS: u32 = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Callee {
    Named(ldst_ir::Name),
    Pointer(Scalar),
}

#[derive(Clone, Debug)]
pub struct CallEvent {
    pub callee: Callee,
    pub arguments: Vec<Lanes>,
    pub behaviour: Behaviour,
    /// What the callee can read, or leave for another thread to read.
    pub sees: Rc<Reach>,
    pub changes: Rc<Reach>,
    pub is_transparent: bool,
    pub terms: Box<CallTerms>,
}

/// What a call promises and relies on that does not change what it does here.
#[derive(Clone, Debug, Default)]
pub struct CallTerms {
    pub(super) form: Form,
    pub(super) arguments: Vec<(usize, Attribute)>,
    pub(super) is_tail: bool,
    pub aliasing: Promises,
}

impl CallEvent {
    /// Whether it is a volatile `memcpy`, `memmove` or `memset`.
    pub fn is_transfer(&self) -> bool {
        matches!(&self.callee, Callee::Named(name) if name.starts_with("llvm.mem"))
    }

    pub fn always_returns(&self) -> bool {
        self.behaviour.may & (May::STOP | May::UNWIND | May::RETURN) == May::RETURN
    }

    /// Whether it may write memory that the function cannot see.
    pub fn has_own_effects(&self) -> bool {
        self.behaviour.memory.inaccessible.contains(ModRef::WRITE)
    }

    /// Whether its attributes say that it writes nothing that it is not given, though other threads may.
    pub fn changes_only_by_synchronizing(&self) -> bool {
        let is_given_pointers = self.arguments.iter().flatten().any(|lane| lane.provenance != Term::NO_PROVENANCE);
        self.synchronizes() && !self.behaviour.memory.other.contains(ModRef::WRITE) && !is_given_pointers
    }

    pub fn synchronizes(&self) -> bool {
        self.behaviour.may.contains(May::SYNCHRONIZE)
    }
}

impl<'a> Path<'_, 'a> {
    /// The result, or `None` if the callee unwinds.
    pub(super) fn call(&mut self, inst: &Inst, call: &'a Call) -> Step<Option<Lanes>> {
        let site = Site::new(self.pair, self.side, call);
        if site.name().starts_with("llvm.dbg.") {
            return Ok(Some(Lanes::new()));
        }
        let mut arguments = Vec::with_capacity(call.arguments.len());
        for (index, argument) in call.arguments.iter().enumerate() {
            // On an intrinsic that accesses memory, `align` describes the access, which may not happen.
            let describes_access = site.name().starts_with("llvm.mem") || site.name().starts_with("llvm.masked.");
            let applies = |a: &&Attribute| !(describes_access && matches!(a, Attribute::Align(_)));
            let lanes = self.operand(&argument.value)?;
            arguments.push(self.apply_attributes(
                lanes,
                self.type_of(&argument.value),
                site.argument_attributes(index).filter(applies),
            )?);
        }
        let result = match self.known_function(inst, &site, &arguments)? {
            Some(result) => result,
            None => match self.unknown_call(inst, &site, arguments)? {
                Some(result) => result,
                None => return Ok(None),
            },
        };
        let result = self.apply_attributes(result, &inst.ty, site.result_attributes())?;
        self.apply_value_metadata(inst, result).map(Some)
    }

    fn unknown_call(&mut self, inst: &Inst, site: &Site<'a>, arguments: Vec<Lanes>) -> Step<Option<Lanes>> {
        if let Some((name, _)) = site.call.bundles.first() {
            return self.unsupported(format_args!("the operand bundle \"{name}\""));
        }
        if site.is_transparent && !self.pair.target.barriers.contains(&site.name()) {
            self.run.transparent.extend(self.run.current);
        }
        let event = self.describe_call(inst, site, arguments)?;
        self.check_callee_against_contract(site, &event.behaviour, &event.arguments)?;
        let returned = (0..event.arguments.len())
            .find(|&index| site.argument_attributes(index).any(|a| *a == Attribute::Flag(Flag::Returned)))
            .map(|index| event.arguments[index].clone())
            .filter(|lanes| lanes.len() == scalar_types(&inst.ty).len());
        let writes = event.behaviour.memory.anywhere().contains(ModRef::WRITE) || site.has(Flag::Convergent);
        let mut pure = None;
        // Against machine code, a call that may not return stays an event even if it is a repeat.
        let is_compiled = self.pair.is_machine() && !site.name().starts_with("llvm.");
        if !writes && (!is_compiled || event.always_returns()) {
            self.run.idle_calls.extend(self.run.current.filter(|_| is_compiled).map(|inst| (inst, event.clone())));
            let (result, is_repeat) = self.pure_call(&event, &inst.ty)?;
            if is_repeat || event.always_returns() {
                return Ok(Some(returned.unwrap_or(result)));
            }
            pure = Some(result);
        }
        let Some((id, may)) = self.make_call(event)? else { return Ok(None) };
        let result = match (returned.or(pure), &inst.ty) {
            (Some(result), _) => result,
            (None, Type::Ptr(space)) if !may.contains(May::RETURN_ALIAS) && self.may_allocate(id) => {
                self.fresh_result(id, *space)?
            }
            (None, ty) if site.has_body() && self.world.is_some() && !self.pair.is_machine() => {
                self.unknowable(format!("result {id}"), ty)
            }
            (None, ty) => self.outcome(id, ty),
        };
        self.run.results.extend(self.pair.is_machine().then(|| (id, result.clone())));
        Ok(Some(result))
    }

    /// Makes a call an event and lets the callee act. Gives the event's number, unless the callee unwinds.
    pub fn make_call(&mut self, event: CallEvent) -> Step<Option<(u32, May)>> {
        let (id, event) = self.call_event(event)?;
        self.run_callee(id, &event);
        let may = event.behaviour.may;
        if may.intersects(May::STOP | May::UNWIND) {
            self.count_visit(MOST_REPEATS)?;
        }
        if may.contains(May::STOP) && self.happens(Input::Stops, id) {
            return Err(Stop::Stuck);
        }
        if may.contains(May::UNWIND) && self.happens(Input::Unwinds, id) {
            self.run.exception = self.outcome(id, &exception_type());
            return Ok(None);
        }
        self.require(Term::of(may.contains(May::RETURN)), Rule::Other("calls a `noreturn` function that returns"))?;
        Ok(Some((id, may)))
    }

    pub fn happens(&mut self, input: Input, event: u32) -> bool {
        let condition = self.input(input.at(event), 1, &[]);
        self.outcome_on_course(input, condition).unwrap_or_else(|| self.decide(condition, false))
    }

    /// Makes a call an event. For the target, the answer is the source's event, whose behaviour counts.
    fn call_event(&mut self, event: CallEvent) -> Step<(u32, CallEvent)> {
        let id = self.event(Action::Call(Box::new(event.clone())))?;
        let Some(Action::Call(original)) =
            self.source.events.get(id as usize).filter(|_| self.side == Side::Target).map(|event| &event.action)
        else {
            return Ok((id, event));
        };
        let original = (**original).clone();
        let (source, (before, after)) = (self.source.events[id as usize].inst, (&original.terms, &event.terms));
        let reaches_stack = [&original.sees, &original.changes]
            .iter()
            .flat_map(|reach| &reach.objects)
            .any(|&object| self.is_on_stack(object));
        let is_excerpt = self.pair.extent != crate::pair::Extent::Whole;
        let faults = [
            (before.form != after.form, Kind::Abi, "The target passes the call's arguments in another way."),
            (after.is_tail && (reaches_stack || (is_excerpt && !before.is_tail)), Kind::Ub, super::TAIL_REACHES_ALLOCA),
            (
                !event.behaviour.allows(&original.behaviour)
                    || after.arguments.iter().any(|promise| !before.arguments.contains(promise)),
                Kind::Ub,
                "The target promises more about the call than the source.",
            ),
        ];
        for (_, kind, text) in faults.into_iter().filter(|fault| fault.0) {
            self.claim(Term::FALSE, Fault::Trace(kind, text), source);
        }
        Ok((id, original))
    }

    /// A volatile `memcpy`, `memmove` or `memset` is an event as well as an access.
    pub(super) fn volatile_transfer(&mut self, call: &Call, arguments: &[Lanes]) -> Step {
        let name = call.callee.as_global().map_or("", |name| name);
        let behaviour = Behaviour { memory: ldst_ir::MemoryEffects::NONE, may: May::RETURN, uses: Default::default() };
        // Whether the two sides of a copy may overlap is not a matter for the event.
        let callee = Callee::Named(if name.starts_with("llvm.memset") { "llvm.memset" } else { "llvm.memcpy" }.into());
        let (sees, changes) = Default::default();
        let event = CallEvent {
            callee,
            arguments: arguments.to_vec(),
            behaviour,
            sees,
            changes,
            is_transparent: false,
            terms: Box::default(),
        };
        self.event(Action::Call(Box::new(event))).map(drop)
    }

    fn run_callee(&mut self, id: u32, event: &CallEvent) {
        let (reach, synchronizes) = (event.changes.clone(), event.synchronizes());
        if reach.is_empty() {
            return;
        }
        let seen = &event.sees;
        let partial = !(seen.foreign
            || (!reach.foreign && reach.objects.iter().all(|object| seen.objects.contains(object))))
            || reach.objects.iter().any(|object| self.is_local(*object) && !seen.objects.contains(object))
            || seen.hidden & !reach.hidden != 0
            || !event.terms.aliasing.is_empty();
        if event.behaviour.may.contains(May::FREE) {
            self.run.freeing.push(reach.clone());
        }
        self.run.era += u32::from(reach.foreign);
        self.apply(Effect::Call { event: id, reach, partial, synchronizes });
    }
}
