//! Programs without inputs, whose one run is fully defined.
//!
//! Every value in scope is an integer or a vector of integers that is neither undef nor poison, and every byte of
//! memory is initialized and holds no pointer. Each step keeps that so, and folds its result into a checksum.

mod control;
mod memory;
mod operations;

use crate::dice::Dice;
use crate::emitter::{Emitter, WORD, aggregate};
use ldst_ir::{BinaryOp, Module, Target, Type, Value};

type Step = fn(&mut Closed);

const STEPS: &[(u32, Step)] = &[
    (8, operations::binary),
    (2, operations::exact_binary),
    (4, operations::cast),
    (3, operations::compare),
    (7, operations::intrinsic),
    (2, operations::overflow),
    (4, operations::lanes),
    (5, memory::load),
    (5, memory::store),
    (2, memory::block_operation),
    (2, memory::masked),
    (1, control::branch),
    (1, control::counted_loop),
];

pub struct Closed<'u, 'd> {
    dice: Dice<'u, 'd>,
    emit: Emitter,
    values: Vec<Value>,
    objects: Vec<Value>,
    checksum: Value,
    /// How many branches and loops are open.
    depth: u32,
}

pub fn build(dice: Dice, target: &Target, size: usize) -> Module {
    let emit = Emitter::new(target, "f".into());
    let mut closed =
        Closed { dice, emit, values: Vec::new(), objects: Vec::new(), checksum: Value::int(64, 0), depth: 0 };
    let globals = memory::make_objects(&mut closed);
    for _ in 0..size {
        closed.step();
    }
    globals.into_iter().for_each(|global| memory::sum_up(&mut closed, global));
    closed.emit.finish(Some(closed.checksum))
}

impl Closed<'_, '_> {
    fn step(&mut self) {
        self.dice.weighted(STEPS.iter().copied())(self);
    }

    fn scalar_type(&mut self) -> Type {
        Type::Int(self.dice.pick(&[32, 8, 16, 64, 32, 64, 128, 7, 24, 33, 2]))
    }

    fn vector_type(&mut self) -> Type {
        Type::vector(self.dice.pick(&[4, 2, 3]), Type::Int(self.dice.pick(&[32, 8, 16, 64])))
    }

    fn any_type(&mut self) -> Type {
        if self.dice.one_in(4) { self.vector_type() } else { self.scalar_type() }
    }

    fn constant(&mut self, ty: &Type) -> Value {
        match ty {
            Type::Vector(count, lane) => Value::Const(aggregate(ty.clone(), (0..*count).map(|_| self.constant(lane)))),
            _ => self.dice.bits(crate::emitter::width_of(ty)).into(),
        }
    }

    fn operand(&mut self, ty: &Type) -> Value {
        let has_same_lanes = |value: &&Value| self.emit.type_of(value).lanes() == ty.lanes();
        match self.dice.recent(self.values.iter().filter(has_same_lanes)).cloned() {
            Some(value) if self.dice.one_in(2) => self.emit.resize(ldst_ir::CastOp::SExt, value, ty.clone()),
            _ => self.constant(ty),
        }
    }

    /// Brings a value into scope and into the checksum.
    fn record(&mut self, value: Value) {
        self.values.push(value.clone());
        self.fold(value);
    }

    /// Multiplying by an odd number loses nothing, so a change in one value changes the result.
    fn fold(&mut self, value: Value) {
        for word in self.emit.words(value) {
            let scaled = self.emit.with_constant(BinaryOp::Mul, self.checksum.clone(), 1_000_003);
            self.checksum = self.emit.binary(BinaryOp::Add, scaled, word);
        }
        debug_assert_eq!(self.emit.type_of(&self.checksum), WORD);
    }
}
