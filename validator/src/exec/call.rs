//! Calls to functions whose bodies are not looked at.
//!
//! A call that may write, or may not return, is an event: the target must make it too, with the same arguments and
//! the same memory in the callee's reach, and it then does on both sides what the source's attributes allow. The
//! result of a call that writes nothing is a function of its arguments and of the memory that it can read.

use super::allocation::Family;
use super::behaviour::{Behaviour, Form, May, Site};
use super::{Lanes, Scalar, scalar_types};
use crate::Kind;
use crate::claim::{Fault, Rule};
use crate::memory::{Data, Effect, Memory, Promises, Reach, Write};
use crate::ordering::Action;
use crate::pair::Side;
use crate::path::{Path, Step, Stop};
use crate::term::{Field, Input, Op, Symbol, Term};
use crate::witness::World;
use ldst_ir::{Attribute, Call, Flag, Inst, ModRef, Type};
use std::rc::Rc;

/// How often one instruction may split the path by failing to return, in a loop whose trip count is known.
pub const MOST_REPEATS: u32 = 64;
const LARGEST_BY_VALUE: u64 = 1024;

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
    form: Form,
    arguments: Vec<(usize, Attribute)>,
    is_tail: bool,
    pub aliasing: Promises,
}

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
        if site.is_transparent
            && !super::intrinsics::is_known(site.name())
            && !self.pair.target.barriers.contains(&site.name())
        {
            self.run.transparent.extend(self.run.current);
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
            (None, Type::Ptr(space)) if !may.contains(May::RETURN_ALIAS) => self.fresh_result(id, *space)?,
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
        self.decide(condition, false)
    }

    /// Works out what a callee is given and can reach, and lets out what it may keep.
    fn describe_call(&mut self, inst: &Inst, site: &Site<'a>, mut arguments: Vec<Lanes>) -> Step<CallEvent> {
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
                        Callee::Named(global.name.into())
                    }
                    _ => Callee::Pointer(pointer),
                }
            }
        };
        let mut behaviour = site.behaviour();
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
            (
                after.is_tail && (reaches_stack || (is_excerpt && !before.is_tail)),
                Kind::Ub,
                "The target marks as `tail` a call that can reach an alloca.",
            ),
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

    /// The value that an event gives.
    pub fn outcome(&mut self, id: u32, ty: &Type) -> Lanes {
        let symbol = |lane: usize, field| Input::Outcome(field).at(id << 12 | lane as u32);
        self.input_lanes(ty, &[], Some(id), symbol)
    }

    pub(super) fn input_lanes(
        &mut self,
        ty: &Type,
        operands: &[Term],
        event: Option<u32>,
        symbol: impl Fn(usize, Field) -> Symbol,
    ) -> Lanes {
        let lane = |(lane, ty): (usize, &Type)| {
            self.expect_pointer(ty, None);
            let bits = self.input(symbol(lane, Field::Bits), self.width(ty), operands);
            let mut scalar = Scalar::number(bits, self.input(symbol(lane, Field::Poison), 1, operands));
            if let Type::Ptr(_) = ty {
                scalar.provenance = self.foreign_provenance(symbol(lane, Field::Provenance), operands, event);
                scalar.origin = self.new_origin();
            }
            self.expect_pointer(&Type::Void, None);
            scalar
        };
        scalar_types(ty).into_iter().enumerate().map(lane).collect()
    }

    /// A value that no counterexample may depend on.
    fn unknowable(&mut self, description: String, ty: &Type) -> Lanes {
        let number = self.function_number(description);
        let lane = |(lane, ty): (usize, &Type)| {
            let position = self.terms.int(16, lane as u64);
            let bits = self.terms.make(Op::Apply(Input::Operation.at(number)), self.width(ty), &[position]);
            let provenance = if let Type::Ptr(_) = ty { self.null(0).provenance } else { Term::NO_PROVENANCE };
            Scalar::pointer(bits, Term::FALSE, provenance)
        };
        scalar_types(ty).into_iter().enumerate().map(lane).collect()
    }

    /// Null, or a pointer into an object that nobody else can reach.
    fn fresh_result(&mut self, id: u32, space: u32) -> Step<Lanes> {
        let mut result = self.outcome(id, &Type::Ptr(space));
        let object = self.local(Family::Returned, id, 0, None)?;
        result[0].provenance = self.untagged(object);
        Ok(result)
    }

    pub(super) fn landing_pad(&mut self, ty: &Type) -> Step<Lanes> {
        let widths = |ty| scalar_types(ty).into_iter().map(|ty| self.width(ty)).collect::<Vec<_>>();
        if widths(ty) != widths(&exception_type()) {
            return self.unsupported(format_args!("a landingpad of type {ty}"));
        }
        Ok(self.run.exception.clone())
    }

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

fn exception_type() -> Type {
    Type::Struct(ldst_ir::StructType { name: None, fields: vec![Type::Ptr(0), Type::Int(32)], packed: false }.into())
}
