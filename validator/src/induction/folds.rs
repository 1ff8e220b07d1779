//! Sums, and other folds, that the target keeps in the lanes of some vectors.
//!
//! The invariant is that the lanes, folded, refine the source's slot. Which slots belong together is only a guess.

use super::loops::{Loop, Loops, Slot};
use crate::exec::{Lanes, Scalar};
use crate::path::Path;
use crate::term::Binary;
use itertools::Itertools;
use ldst_ir::{BinaryOp, Op, Type, Value};

const OPERATORS: [(BinaryOp, Binary); 6] = [
    (BinaryOp::Add, Binary::Add),
    (BinaryOp::Sub, Binary::Add),
    (BinaryOp::Mul, Binary::Mul),
    (BinaryOp::And, Binary::And),
    (BinaryOp::Or, Binary::Or),
    (BinaryOp::Xor, Binary::Xor),
];
const INTRINSICS: [(&str, Binary); 4] = [
    ("llvm.umin", Binary::UMin),
    ("llvm.umax", Binary::UMax),
    ("llvm.smin", Binary::SMin),
    ("llvm.smax", Binary::SMax),
];

#[derive(Clone, PartialEq)]
pub struct Fold {
    /// The source's slot.
    pub whole: usize,
    pub operator: Binary,
    /// The target's slots.
    pub parts: Vec<usize>,
}

/// The first operator that a loop applies to a slot of integers which is no mere counter.
fn operator((loops, own): (&Loops, &Loop), slot: &Slot) -> Option<Binary> {
    let counts = slot.stride.as_ref().is_some_and(|by| by.parts.iter().all(|part| matches!(part.0, Value::Const(_))));
    if counts || !matches!(loops.function[slot.inst].ty.scalar(), Type::Int(_)) {
        return None;
    }
    loops.body(own).find_map(|id| {
        let (op, mut is_user) = (&loops.function[id].op, false);
        op.for_each_operand(|operand| is_user |= *operand == Value::Inst(slot.inst));
        match op {
            Op::Binary { op, .. } if is_user => OPERATORS.iter().find(|row| row.0 == *op).map(|row| row.1),
            Op::Call(call) if is_user => {
                let name = call.callee.as_global()?;
                INTRINSICS.iter().find(|row| name.starts_with(row.0)).map(|row| row.1)
            }
            _ => None,
        }
    })
}

impl Fold {
    /// A vectorizer keeps the order of the phis, and makes as many vectors of one as of another.
    pub fn guesses(source: (&Loops, &Loop), target: (&Loops, &Loop)) -> Vec<Fold> {
        let accumulators = |within @ (loops, own): (&Loops, &Loop), is_vector: bool| {
            let describe = |(index, slot): (usize, &Slot)| {
                let ty = &loops.function[slot.inst].ty;
                let operator = operator(within, slot).filter(|_| matches!(ty, Type::Vector(..)) == is_vector)?;
                Some(((operator, ty.scalar().clone()), index))
            };
            own.slots.iter().enumerate().filter_map(describe).into_group_map()
        };
        let (vectors, mut folds) = (accumulators(target, true), Vec::new());
        for (sort, wholes) in accumulators(source, false) {
            let Some(parts) = vectors.get(&sort).filter(|parts| parts.len() % wholes.len() == 0) else { continue };
            let groups = wholes.iter().zip(parts.chunks(parts.len() / wholes.len()));
            folds.extend(groups.map(|(&whole, parts)| Fold { whole, operator: sort.0, parts: parts.to_vec() }));
        }
        folds.sort_by_key(|fold| fold.whole);
        folds
    }
}

impl Path<'_, '_> {
    /// What the lanes of a fold's parts come to, given all slots of the target.
    pub(super) fn folded(&mut self, fold: &Fold, slots: &[Lanes]) -> Scalar {
        let lanes = fold.parts.iter().flat_map(|&part| slots[part].iter().copied());
        let join = |a: Scalar, b: Scalar| {
            Scalar::number(self.terms.binary(fold.operator, a.bits, b.bits), self.terms.or(a.poison, b.poison))
        };
        lanes.reduce(join).expect("a fold has parts")
    }
}
