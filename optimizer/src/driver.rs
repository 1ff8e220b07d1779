//! Runs the pipeline: sweeps the function, tries each rewrite of the stage at each instruction, applies one edit at
//! a time and revisits what it made.
//!
//! Edits are limited in number, so a run ends even if two rewrites undo each other.

use crate::analysis::Facts;
use crate::body::Body;
use crate::context::{Cx, Policy};
use crate::edit::Edit;
use crate::rewrites::{On, PIPELINE, Stage};
use crate::{Error, Guard, Injection, Observer, Options, Outcome, Refusal, Rewrite, Step};
use ldst_ir::{Flag, Function, InstId, Module, Name, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::ControlFlow;

const EDITS_PER_INSTRUCTION: usize = 16;

#[derive(Clone, Debug)]
pub struct Optimizer {
    rewrites: Vec<&'static Rewrite>,
    injection: Option<Injection>,
}

/// The module around the function. Only an exclusive one can gain globals and declarations.
enum Host<'a> {
    Shared(&'a Module),
    Exclusive(&'a mut Module),
}

impl Host<'_> {
    fn module(&self) -> &Module {
        match self {
            Host::Shared(module) => module,
            Host::Exclusive(module) => module,
        }
    }
}

impl Default for Optimizer {
    fn default() -> Optimizer {
        Optimizer { rewrites: Rewrite::all().collect(), injection: None }
    }
}

impl Optimizer {
    pub fn new(options: Options) -> Result<Optimizer, Error> {
        let chosen = options.passes.iter().map(|name| Rewrite::find(name)).collect::<Result<Vec<_>, _>>()?;
        let rewrites: Vec<_> = Rewrite::all().filter(|r| chosen.is_empty() || chosen.contains(r)).collect();
        let injection = options.inject.as_deref().map(str::parse::<Injection>).transpose()?;
        match injection {
            Some(injection) if !rewrites.contains(&injection.rewrite) => {
                Err(Error::InjectionNotRun(injection.rewrite.name))
            }
            _ => Ok(Optimizer { rewrites, injection }),
        }
    }

    pub(crate) fn rewrites(&self) -> &[&'static Rewrite] {
        &self.rewrites
    }

    /// Whether the guard that is turned off is one of a back end.
    pub fn is_planted_in_back_end(&self) -> bool {
        self.injection.is_some_and(|injection| injection.rewrite.is_on_machine_code())
    }

    pub fn injection(&self) -> Option<Injection> {
        self.injection
    }

    /// Optimizes a function that refers to `module`. Rewrites that need a new global or declaration do not fire.
    pub fn optimize(&self, module: &Module, function: &mut Function, observer: &mut dyn Observer) -> Outcome {
        self.run(Host::Shared(module), function, observer)
    }

    /// Optimizes the module's function of this name, if it has one. The module may gain globals and declarations.
    pub fn optimize_in(&self, module: &mut Module, name: &str, observer: &mut dyn Observer) -> Outcome {
        let Some(slot) = module.functions.get_mut(name) else { return Outcome::default() };
        let (blocks, insts) = (std::mem::take(&mut slot.blocks), std::mem::take(&mut slot.insts));
        let mut function = Function { blocks, insts, ..slot.clone() };
        let outcome = self.run(Host::Exclusive(module), &mut function, observer);
        module.functions[name] = function;
        outcome
    }

    /// Optimizes every definition in turn, as [`optimize_in`](Optimizer::optimize_in) does.
    pub fn optimize_module(&self, module: &mut Module, observer: &mut dyn Observer) -> Outcome {
        let names: Vec<Name> = module.definitions().map(|function| function.name.clone()).collect();
        let mut total = Outcome::default();
        for name in names {
            let outcome = self.optimize_in(module, &name, observer);
            total = Outcome { edits: total.edits + outcome.edits, ..outcome };
            if total.stopped {
                break;
            }
        }
        total
    }

    fn run(&self, host: Host, function: &mut Function, observer: &mut dyn Observer) -> Outcome {
        if !can_optimize(host.module(), function) {
            return Outcome::default();
        }
        let body = Body::new(host.module(), std::mem::replace(function, Function::new("", Type::Void, Vec::new())));
        let mut run = Run {
            policy: Policy {
                injection: self.injection,
                records_refusals: observer.wants_refusals(),
                may_extend_module: matches!(host, Host::Exclusive(_)),
            },
            facts: Facts::new(host.module(), &body),
            classes: body.function().insts.iter().map(|inst| On::of(&inst.op)).collect(),
            most_edits: EDITS_PER_INSTRUCTION * (body.function().insts.len() + 16),
            edits: 0,
            reported: FxHashSet::default(),
            host,
            body,
            observer,
        };
        let stopped = run.pipeline(&self.rewrites).is_break();
        *function = run.body.finish();
        Outcome { edits: run.edits, stopped }
    }
}

/// A call that returns twice makes edges that the control-flow graph does not show.
fn can_optimize(module: &Module, function: &Function) -> bool {
    let returns_twice = |call: &ldst_ir::Call| crate::analysis::Callee::of(module, call).has(Flag::ReturnsTwice);
    function.is_definition()
        && !function.attributes.has(Flag::OptNone)
        && !function.body().any(|(_, inst)| inst.op.as_call().is_some_and(returns_twice))
}

struct Found {
    rewrite: &'static Rewrite,
    edit: Edit,
    /// The guard that is turned off would have stopped it, or changed it.
    is_planted: bool,
}

struct Run<'a, 'm> {
    host: Host<'m>,
    body: Body,
    facts: Facts,
    /// That of each instruction in the arena. A sweep then reads only those that its rewrites may want.
    classes: Vec<On>,
    policy: Policy,
    edits: usize,
    most_edits: usize,
    reported: FxHashSet<(&'static str, Guard, InstId)>,
    observer: &'a mut dyn Observer,
}

impl Run<'_, '_> {
    fn pipeline(&mut self, enabled: &[&'static Rewrite]) -> ControlFlow<()> {
        let mut edits_at_end_of: FxHashMap<Stage, usize> = FxHashMap::default();
        for &stage in PIPELINE {
            if stage.needs_loop() && self.facts.flow.loops().is_empty() {
                continue;
            }
            let rewrites: Vec<_> = enabled.iter().copied().filter(|rewrite| rewrite.stages.contains(&stage)).collect();
            if rewrites.is_empty() || edits_at_end_of.get(&stage) == Some(&self.edits) {
                continue;
            }
            let edits = self.edits;
            self.sweep(stage, &rewrites)?;
            if self.edits != edits {
                self.facts.refresh(&mut self.body);
            }
            edits_at_end_of.insert(stage, self.edits);
        }
        ControlFlow::Continue(())
    }

    fn sweep(&mut self, stage: Stage, rewrites: &[&'static Rewrite]) -> ControlFlow<()> {
        let blocks = self.facts.flow.cfg.reverse_postorder();
        let wanted = rewrites.iter().fold(On::empty(), |all, rewrite| all | rewrite.anchor);
        let instructions = blocks.iter().flat_map(|&block| self.body.instructions(block));
        let mut stack: Vec<_> = instructions.filter(|&id| wanted.intersects(self.classes[id.0 as usize])).collect();
        if !stage.sweeps_backward() {
            stack.reverse();
        }
        while let Some(id) = stack.pop() {
            if self.edits == self.most_edits {
                break;
            }
            if let Some(Found { rewrite, edit, is_planted }) = self.attempt(id, rewrites) {
                let is_watched =
                    self.observer.wants_steps() && (is_planted || !self.observer.wants_only_planted_steps());
                let before = is_watched.then(|| self.body.publish().clone());
                let revisit = self.apply(edit);
                stack.extend(revisit.into_iter().rev());
                self.announce(rewrite, before)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn attempt(&mut self, id: InstId, rewrites: &[&'static Rewrite]) -> Option<Found> {
        if !self.body.contains(id) {
            return None;
        }
        let cx = Cx::new(self.host.module(), &self.body, &self.facts, self.policy, rewrites[0]);
        let class = self.classes[id.0 as usize];
        let found = rewrites.iter().filter(|rewrite| rewrite.anchor.intersects(class)).find_map(|&rewrite| {
            Some(Found { rewrite, edit: cx.attempt(rewrite, id)?, is_planted: cx.passed_injection() })
        });
        for (rewrite, guard) in cx.into_refusals() {
            if self.reported.insert((rewrite.name, guard, id)) {
                let (module, function) = (self.host.module(), self.body.publish());
                self.observer.refusal(&Refusal { rewrite, guard, module, function, inst: id });
            }
        }
        found
    }

    /// Returns the instructions that deserve another look.
    fn apply(&mut self, mut edit: Edit) -> Vec<InstId> {
        if let Host::Exclusive(module) = &mut self.host {
            edit.extend(module);
        }
        self.edits += 1;
        let touched = edit.apply(&mut self.body, &mut self.facts);
        let added = &self.body.function().insts[self.classes.len()..];
        self.classes.extend(added.iter().map(|inst| On::of(&inst.op)));
        touched
    }

    fn announce(&mut self, rewrite: &'static Rewrite, before: Option<Function>) -> ControlFlow<()> {
        self.observer.fired(rewrite)?;
        if let Some(before) = &before {
            let after = self.body.publish();
            self.observer.step(&Step { rewrite, module: self.host.module(), before, after })?;
        }
        ControlFlow::Continue(())
    }
}
