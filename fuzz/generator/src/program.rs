//! A program being built: what is in scope, and how much more it may do.
//!
//! All that the scope holds dominates the current block. Every value that is passed to [`Program::observe`] ends up in
//! the result or in memory.

use crate::choices;
use crate::dice::Dice;
use crate::emitter::{Emitter, WORD};
use crate::promises::Nodes;
use crate::regions::{Ending, Place, Region};
use crate::target::{Profile, profile};
use crate::{Config, Dialect, Features};
use ldst_ir::{BinaryOp, BlockId, Module, Name, Op, Target, Type, Value};

/// A fork at most doubles the paths through a program. A choice that has begun may overdraw by one.
const FORKS: u32 = 2;

/// A longer shader might have more parameters than there are registers for.
const LONGEST_SHADER: usize = 32;

#[derive(Clone, Default)]
pub struct Scope {
    pub values: Vec<Value>,
    pub regions: Vec<Region>,
    /// Pointers that have been computed, by their base and their offset.
    pub pointers: Vec<(Value, u32, Value)>,
    /// The last place accessed, near which the next one often is.
    pub focus: Option<Place>,
    /// The sum of what has been observed.
    sum: Option<Value>,
}

pub struct Program<'u, 'd> {
    pub dice: Dice<'u, 'd>,
    pub emit: Emitter,
    pub target: &'static Target,
    pub profile: &'static Profile,
    pub dialect: Dialect,
    pub cpu: Name,
    /// It is a kernel or a shader: it has no caller and no result, and calls nothing.
    pub is_entry: bool,
    pub is_shader: bool,
    pub features: Features,
    /// Features that it has not drawn, but gains if a choice needs them. None after the first statement.
    pub spare_features: Features,
    pub scope: Scope,
    pub nodes: Nodes,
    pub accesses: usize,
    pub forks: u32,
    /// Values that are yet to be observed. They are used late, so that loads have room to sink.
    pending: Vec<Value>,
    pub endings: Vec<Ending>,
}

impl<'u, 'd> Program<'u, 'd> {
    pub fn new(mut dice: Dice<'u, 'd>, config: &Config) -> Self {
        let drawn = Features::from_bits_truncate(dice.below(u32::MAX));
        let (profile, mut emit) = (profile(config.target), Emitter::new(config.target, config.name.clone()));
        let mut allowed = config.features;
        if matches!(config.dialect, Dialect::IrOnly | Dialect::Loops) {
            allowed -= Features::MACHINE | Features::KERNELS;
        }
        let shader = profile.shader.filter(|_| config.dialect == Dialect::Shaders);
        let convention = match shader {
            Some((convention, triple)) => {
                emit.module.triple = Some(triple.into());
                allowed -= Features::LOCALS;
                Some(convention).filter(|_| config.size <= LONGEST_SHADER)
            }
            None => config
                .target
                .kernel
                .map(|kernel| kernel.0)
                .filter(|_| (allowed & drawn).contains(Features::KERNELS) && dice.one_in(2)),
        };
        allowed -= if convention.is_some() { Features::CALLS | Features::HEAP } else { Features::DESCRIPTORS };
        emit.function.header.convention = convention.map(Name::from);
        Program {
            dice,
            emit,
            target: config.target,
            profile,
            dialect: config.dialect,
            cpu: config.cpu.clone(),
            is_entry: convention.is_some(),
            is_shader: shader.is_some(),
            features: allowed & drawn,
            spare_features: allowed - drawn,
            scope: Scope::default(),
            nodes: Nodes::default(),
            accesses: 0,
            forks: FORKS,
            pending: Vec::new(),
            endings: Vec::new(),
        }
    }

    pub fn build(mut self, size: usize) -> Module {
        if self.dialect == Dialect::Loops {
            crate::loops::statement(&mut self);
            self.spare_features = Features::empty();
        }
        // Not every choice makes an access, so their number is limited too.
        for _ in 0..size {
            if self.accesses + self.stores_pending() >= size || self.dice.is_spent() {
                break;
            }
            choices::statement(&mut self);
            self.spare_features = Features::empty();
        }
        let sum = self.close_scope();
        if self.is_entry {
            self.export(sum.clone());
        }
        self.emit.finish(Some(sum).filter(|_| !self.is_entry))
    }

    pub fn has(&self, features: Features) -> bool {
        self.features.contains(features)
    }

    /// Sometimes, in a program that has these features.
    pub fn maybe(&mut self, features: Features, one_in: u32) -> bool {
        self.has(features) && self.dice.one_in(one_in)
    }

    pub fn observe(&mut self, value: Value) {
        self.scope.values.push(value.clone());
        self.pending.push(value);
    }

    fn stores_pending(&self) -> usize {
        self.pending.iter().filter(|value| self.emit.type_of(value).address_space().is_some()).count()
    }

    /// Uses what is pending, ends what began in this scope, and returns the sum so far.
    fn close_scope(&mut self) -> Value {
        for value in std::mem::take(&mut self.pending) {
            // A sum is poison if any term is, so a value that is stored instead shows its own poison alone.
            if self.emit.type_of(&value).address_space().is_some() || self.dice.one_in(8) {
                self.export(value);
                continue;
            }
            for word in self.emit.words(value) {
                let sum = self.scope.sum.take();
                self.scope.sum = Some(sum.map_or(word.clone(), |sum| self.emit.binary(BinaryOp::Add, sum, word)));
            }
        }
        for ending in std::mem::take(&mut self.endings) {
            self.end(ending);
        }
        self.scope.sum.clone().unwrap_or(Value::int(64, 0))
    }

    /// Builds code whose values nothing after it may use. Gives the sum of what it observes, if anything.
    pub fn in_own_scope(&mut self, build: impl FnOnce(&mut Self)) -> Option<Value> {
        let outer = (self.scope.clone(), std::mem::take(&mut self.pending), std::mem::take(&mut self.endings));
        self.scope.sum = None;
        build(self);
        self.close_scope();
        let sum = self.scope.sum.take();
        (self.scope, self.pending, self.endings) = outer;
        sum
    }

    /// Branches to `count` arms, of which the last may be a bare edge, and joins them again.
    ///
    /// If every arm gives a value, they must have one type, and their phi is returned.
    pub fn fork(&mut self, shape: Fork, mut arm: impl FnMut(&mut Self, usize) -> Option<Value>) -> Option<Value> {
        self.forks = self.forks.saturating_sub(shape.cost());
        let blocks: Vec<_> = (0..shape.arms()).map(|_| self.emit.new_block()).collect();
        let (join, head) = (self.emit.new_block(), self.emit.block);
        let branch = self.branch(shape, &blocks, join);
        self.emit.push(Type::Void, branch);

        let outer = (self.scope.clone(), std::mem::take(&mut self.pending), std::mem::take(&mut self.endings));
        let (mut sums, mut values) = (Vec::new(), Vec::new());
        if shape == Fork::Triangle {
            sums.push((self.scope.sum.clone().unwrap_or(Value::int(64, 0)), head));
        }
        for (index, block) in blocks.into_iter().enumerate() {
            self.emit.block = block;
            let value = arm(self, index);
            sums.push((self.close_scope(), self.emit.block));
            values.extend(value.map(|value| (value, self.emit.block)));
            self.emit.push(Type::Void, Op::Br(join));
            self.scope = outer.0.clone();
        }
        (_, self.pending, self.endings) = outer;
        self.emit.block = join;
        let merged = (values.len() == sums.len()).then(|| self.emit.phi(values));
        if sums.iter().any(|(sum, _)| *sum != sums[0].0) {
            self.scope.sum = Some(self.emit.phi(sums));
        }
        merged
    }

    fn branch(&mut self, shape: Fork, arms: &[BlockId], join: BlockId) -> Op {
        if shape != Fork::Switch {
            let condition = if self.dice.one_in(16) { self.constant(&Type::BOOL) } else { self.condition() };
            return Op::CondBr { condition, then: arms[0], otherwise: arms.get(1).copied().unwrap_or(join) };
        }
        let cases = [(1, arms[1]), (2, arms[2]), (7, arms[1])].map(|(case, arm)| (ldst_ir::Bits::new(64, case), arm));
        Op::Switch { value: self.input(&WORD), default: arms[0], cases: cases.into() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fork {
    Triangle,
    Diamond,
    Switch,
}

impl Fork {
    pub fn arms(self) -> usize {
        match self {
            Fork::Triangle => 1,
            Fork::Diamond => 2,
            Fork::Switch => 3,
        }
    }

    pub fn cost(self) -> u32 {
        if self == Fork::Switch { 2 } else { 1 }
    }
}
