//! Calls and returns.
//!
//! Assembly does not say what a call takes, so each is read by the signature of the source's next call. The callee
//! then does what it did for the source, and leaves junk in all that it need not preserve.

use super::{Flow, Machine, Passing, Signature};
use crate::Kind;
use crate::claim::Observed;
use crate::exec::{CallEvent, Callee, End, Lanes, Scalar};
use crate::ordering::Action;
use crate::path::Step;
use crate::term::Term;
use ldst_ir::{InstId, Name, Op, Type};
use std::ops::Range;

/// What a call instruction names.
pub enum Destination<'n> {
    Named(&'n str),
    Address(Term),
}

/// The state of the stack at a call.
pub struct Site {
    pub stack_pointer: Term,
    /// The offsets in the frame that the callee leaves alone, the arguments apart.
    pub kept: Range<i64>,
}

/// A target's calling convention.
pub type Convention<'c> = &'c mut dyn FnMut(&mut Machine, &Signature) -> Step<Passing>;

impl<'a> Machine<'_, '_, 'a> {
    /// For a stack that grows down from `stack_pointer`, which must be aligned.
    pub fn site_below(&mut self, stack_pointer: Term) -> Step<Site> {
        let aligned = self.aligned(stack_pointer, 16);
        self.claim(aligned, Kind::Abi, "The target makes a call with a stack that is not aligned.");
        let top = self.frame_offset(stack_pointer).and_then(|distance| self.as_offset(distance));
        Ok(Site { stack_pointer, kept: self.need(top)?..i64::MAX })
    }

    /// `expected` is what the source calls next.
    fn callee(&mut self, destination: Destination, expected: Option<&Callee>) -> Callee {
        let named = |name: &str| Callee::Named(name.trim_end_matches("$local").trim_start_matches(".L").into());
        match destination {
            Destination::Named(name) => named(name),
            Destination::Address(address)
                if let Some(Callee::Named(name)) = expected
                    && self.symbol(name).is_ok_and(|own| own == address) =>
            {
                named(name)
            }
            Destination::Address(address) => {
                self.callee_at(address).map_or(Callee::Pointer(Scalar::plain(address)), |name| named(&name))
            }
        }
    }

    /// The source's next call, if no volatile access comes before it.
    fn next_call(&self) -> Option<(usize, CallEvent)> {
        let event = self.path.next_ordered()?;
        if let Action::Call(call) = &self.path.source.events[event].action {
            Some((event, (**call).clone()))
        } else {
            None
        }
    }

    fn signature_of(&self, inst: InstId) -> Step<Signature<'a>> {
        let (function, module) = (self.path.function(), self.path.pair.side(self.path.side).module);
        let inst = &function[inst];
        let Op::Call(call) = &inst.op else { return self.path.unsupported("the call of an `invoke`") };
        let declared = call.callee.as_global().and_then(|name| module.functions.get(name));
        let arguments = call.arguments.iter().enumerate().map(|(index, argument)| {
            let param = declared.and_then(|declared| declared.params.get(index));
            let attributes =
                argument.attributes.iter().chain(param.into_iter().flat_map(|param| param.attributes.iter()));
            (function.type_of(&argument.value), attributes.collect())
        });
        let attributes =
            call.result_attributes.iter().chain(declared.into_iter().flat_map(|f| f.result_attributes.iter()));
        Ok(Signature {
            arguments: self.members(arguments)?,
            results: self.members([(&inst.ty, attributes.collect())].into_iter())?,
            convention: call.style.convention.as_deref(),
            fixed: call.style.fixed_arguments.map(|count| count as usize),
        })
    }

    /// Makes a call. The flow is `Next` if the callee returns.
    pub fn call(&mut self, destination: Destination, site: Site, convention: Convention) -> Step<Flow> {
        let next = self.next_call();
        let callee = self.callee(destination, next.as_ref().map(|(_, call)| &call.callee));
        let is_expected = next.as_ref().is_some_and(|(_, call)| call.callee == callee);
        if !is_expected && self.path.source.idle_calls.iter().any(|(_, call)| call.callee == callee) {
            return self.idle_call(&callee, &site, convention);
        }
        if let (Callee::Named(name), false) = (&callee, is_expected) {
            if super::library::is_known(name) {
                return self.call_library(name, site, convention);
            }
            if !self.path.pair.side(self.path.side).module.functions.contains_key(name) {
                return self.path.unsupported(format_args!("the call to `{name}`"));
            }
        }
        let Some((event, theirs)) = next else { return self.unexpected_call() };
        let inst = self.need(self.path.source.events[event].inst)?;
        let (passing, arguments) = self.arguments(inst, &theirs, &site, convention)?;
        let lent = [&theirs.sees.objects[..], &theirs.changes.objects].concat();
        match self.call_event(event, CallEvent { callee, arguments, ..theirs })? {
            Some(results) => self.come_back(&site, &passing, &results, &lent).map(|()| Flow::Next),
            None => Ok(Flow::Finish(End::Unwound(self.path.run.exception.clone()))),
        }
    }

    /// Where the code has the arguments of one of the source's calls, and what it has there.
    fn arguments(
        &mut self,
        inst: InstId,
        theirs: &CallEvent,
        site: &Site,
        convention: Convention,
    ) -> Step<(Passing, Vec<Lanes>)> {
        let signature = self.signature_of(inst)?;
        let passing = convention(self, &signature)?;
        let expected: Lanes = theirs.arguments.iter().flatten().copied().collect();
        let lanes = self.take(&passing.arguments, &expected, site.stack_pointer)?;
        self.place_pointers(&signature.arguments, &expected, &lanes)?;
        let mut lanes = lanes.into_iter();
        Ok((passing, theirs.arguments.iter().map(|argument| lanes.by_ref().take(argument.len()).collect()).collect()))
    }

    /// A call that writes nothing and returns. It must have the arguments of one that the source makes.
    fn idle_call(&mut self, callee: &Callee, site: &Site, convention: Convention) -> Step<Flow> {
        let mut found = Vec::new();
        for (inst, theirs) in self.path.source.idle_calls.clone().into_iter().filter(|call| call.1.callee == *callee) {
            let (passing, ours) = self.arguments(inst, &theirs, site, convention)?;
            let mut lanes = theirs.arguments.iter().flatten().zip(ours.iter().flatten());
            let differs = !lanes.all(|(&a, &b)| self.path.terms.is_undef(a.bits) || self.path.scalar_refines(a, b));
            found.push((differs, inst, theirs, passing, ours));
        }
        let (_, inst, theirs, passing, ours) = self.need(found.into_iter().min_by_key(|found| found.0))?;
        for (index, (a, b)) in theirs.arguments.iter().zip(&ours).enumerate() {
            self.path.compare_values(Observed::Argument(index), a, b, Some(inst));
        }
        let (results, _) = self.path.pure_call(&theirs, &self.path.function()[inst].ty)?;
        self.come_back(site, &passing, &results, &theirs.sees.objects).map(|()| Flow::Next)
    }

    fn unexpected_call<T>(&mut self) -> Step<T> {
        match self.path.next_ordered() {
            Some(_) => self
                .fail(Kind::Volatile, "The target makes a call before a volatile access that the source makes first."),
            None => self.fail(Kind::Memory, "The target makes a call that the source does not make."),
        }
    }

    /// Gives the results, unless the callee unwinds.
    fn call_event(&mut self, event: usize, call: CallEvent) -> Step<Option<Lanes>> {
        self.pass_to(Some(event))?;
        let id = self.path.make_call(call)?.map(|(id, _)| id);
        Ok(id.map(|id| self.path.source.results.get(&id).cloned().unwrap_or_default()))
    }

    pub(super) fn come_back(&mut self, site: &Site, passing: &Passing, results: &[Scalar], lent: &[Term]) -> Step {
        self.clobber_registers();
        self.keep_frame(site.kept.clone(), lent);
        let first = self.frame_offset(site.stack_pointer).and_then(|distance| self.as_offset(distance)).unwrap_or(0);
        self.frame.areas[0].bytes.retain(|offset, _| !(first..first + passing.stack_bytes).contains(offset));
        self.put(&passing.results, results, site.stack_pointer)
    }

    /// A routine of the target's own has returned, and left the stack alone.
    pub fn end_routine(&mut self) {
        self.clobber_registers();
    }

    /// An instruction that is a call to an intrinsic without a result, such as a barrier.
    pub fn call_intrinsic(&mut self, is_it: impl Fn(&Name) -> bool) -> Step<Flow> {
        match self.next_call().filter(|(_, call)| matches!(&call.callee, Callee::Named(name) if is_it(name))) {
            Some((event, call)) => Ok(match self.call_event(event, call)? {
                Some(_) => Flow::Next,
                None => Flow::Finish(End::Unwound(self.path.run.exception.clone())),
            }),
            None => self.unexpected_call(),
        }
    }

    /// An instruction that traps.
    pub fn trap(&mut self) -> Step<Flow> {
        match self.next_call() {
            Some(_) => self.call_intrinsic(|name| name.starts_with("llvm.") && name.ends_with("trap")),
            None => self.fail(Kind::Ub, "The target traps."),
        }
    }

    /// Claims that a return goes to the caller, with the registers that the caller counts on.
    pub fn check_return(&mut self, address: Term, expected: Term) -> Step {
        let same = self.same(address, expected);
        self.claim(same, Kind::Abi, "The target does not return to its caller.");
        self.check_preserved()
    }

    /// Ends the function, with its results where `passing` has them.
    pub fn finish(&mut self, passing: &Passing) -> Step<Flow> {
        self.pass_to(None)?;
        let zeros = |m: &mut Self, ty: &Type| Scalar::number(m.path.terms.int(m.path.width(ty), 0), Term::TRUE);
        let theirs = match self.path.source.end.clone() {
            End::Returned(lanes) => lanes,
            _ => {
                crate::exec::scalar_types(&self.path.function().result).into_iter().map(|ty| zeros(self, ty)).collect()
            }
        };
        let lanes = self.take(&passing.results, &theirs, self.anchor_of(0))?;
        self.place_pointers(&self.signature()?.results, &theirs, &lanes)?;
        Ok(Flow::Finish(End::Returned(lanes)))
    }
}
