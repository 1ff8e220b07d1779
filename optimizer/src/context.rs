//! What a rewrite sees while it looks at one instruction: the function, the analyses and the guards.
//!
//! A context lives until the next edit and changes nothing, so what it has worked out can be shared by all the
//! rewrites that are tried at that instruction.

use crate::analysis::{Facts, Fate, Source};
use crate::body::Body;
use crate::edit::Edit;
use crate::{Guard, Injection, Rewrite};
use ldst_ir::{DataLayout, Function, Inst, InstId, Module, Op, Target, Type, Value};
use std::cell::{Cell, OnceCell, RefCell};

#[derive(Clone, Copy)]
pub struct Policy {
    pub injection: Option<Injection>,
    pub records_refusals: bool,
    pub may_extend_module: bool,
}

pub struct Cx<'a> {
    pub module: &'a Module,
    pub layout: &'a DataLayout,
    pub target: &'static Target,
    pub body: &'a Body,
    pub facts: &'a Facts,
    pub policy: Policy,
    /// The searches from the instruction at hand.
    pub sources: OnceCell<Vec<Source>>,
    pub fate: OnceCell<Fate>,
    rewrite: Cell<&'static Rewrite>,
    /// The latest attempt went past the guard that is off.
    passed_injection: Cell<bool>,
    refusals: RefCell<Vec<(&'static Rewrite, Guard)>>,
}

impl<'a> Cx<'a> {
    pub fn new(module: &'a Module, body: &'a Body, facts: &'a Facts, policy: Policy, first: &'static Rewrite) -> Self {
        Cx {
            module,
            layout: &module.layout,
            target: facts.target,
            body,
            facts,
            policy,
            sources: OnceCell::new(),
            fate: OnceCell::new(),
            rewrite: Cell::new(first),
            passed_injection: Cell::new(false),
            refusals: RefCell::default(),
        }
    }

    pub fn attempt(&self, rewrite: &'static Rewrite, id: InstId) -> Option<Edit> {
        self.rewrite.set(rewrite);
        self.passed_injection.set(false);
        (rewrite.run)(self, id)
    }

    /// Whether the latest attempt went past the guard that is off, where that guard would have refused.
    pub fn passed_injection(&self) -> bool {
        self.passed_injection.get()
    }

    pub fn into_refusals(self) -> Vec<(&'static Rewrite, Guard)> {
        self.refusals.into_inner()
    }

    /// Whether the rewrite may act as if `condition` were true: it is, or the guard is off.
    ///
    /// Shared helpers ask guards too. One that the current rewrite does not list is always enforced.
    pub fn holds(&self, guard: Guard, condition: bool) -> bool {
        if condition || !self.explores() {
            return condition;
        }
        let rewrite = self.rewrite.get();
        let listed = [Some(guard), guard.broader()].into_iter().flatten().find(|guard| rewrite.guards.contains(guard));
        let Some(guard) = listed else { return false };
        let is_off = self.policy.injection == Some(Injection { rewrite, guard });
        if is_off {
            self.passed_injection.set(true);
        } else if self.policy.records_refusals {
            self.refusals.borrow_mut().push((rewrite, guard));
        }
        is_off
    }

    /// [`holds`](Cx::holds), for use with `?`.
    pub fn require(&self, guard: Guard, condition: bool) -> Option<()> {
        self.holds(guard, condition).then_some(())
    }

    /// Whether a search must go on past an obstacle, because a guard may be off or its refusal is wanted.
    pub fn explores(&self) -> bool {
        self.policy.injection.is_some() || self.policy.records_refusals
    }

    /// The signature and the arena. The blocks' lists are out of date: ask [`Cx::body`].
    pub fn function(&self) -> &'a Function {
        self.body.function()
    }

    pub fn inst(&self, id: InstId) -> &'a Inst {
        &self.function()[id]
    }

    pub fn op(&self, id: InstId) -> &'a Op {
        &self.inst(id).op
    }

    /// The instruction or the constant expression that computes a value.
    pub fn definition(&self, value: &'a Value) -> Option<&'a Op> {
        match value {
            Value::Inst(id) => Some(self.op(*id)),
            Value::Const(constant) => match &constant.kind {
                ldst_ir::ConstantKind::Expr(op) => Some(op),
                _ => None,
            },
            _ => None,
        }
    }

    /// The instruction that computes a value which has exactly one use.
    pub fn used_once(&self, value: &Value) -> Option<InstId> {
        let Value::Inst(id) = value else { return None };
        (self.body.use_count(*id) == 1).then_some(*id)
    }

    pub fn type_of(&self, value: &'a Value) -> &'a Type {
        self.function().type_of(value)
    }
}

/// For conditions that are not guards: the shape of a candidate, or whether it pays.
pub fn when(condition: bool) -> Option<()> {
    condition.then_some(())
}
