//! The tests by which a loop is left, and how many iterations one allows.

use super::loops::{Loop, Loops, Stride};
use crate::path::{Path, Step};
use crate::term::{Binary, Term};
use ldst_ir::{BlockId, IntPredicate, Op, Value};

/// The loop goes on only while a slot, plus an offset, differs from a limit or is below it.
#[derive(Clone, PartialEq)]
pub struct Exit {
    pub slot: usize,
    pub offset: i64,
    /// `ne` with a stride that is a power of two or minus one, or else `ult` or `slt` with a stride of one.
    pub predicate: IntPredicate,
    pub stride: i64,
    pub limit: Value,
}

/// What holds of the counter and the limit while a loop goes on, given the test and whether the loop goes on if that
/// is true, and whether the counter is its first operand.
fn while_going_on(test: IntPredicate, goes_on: bool, is_first: bool) -> Option<IntPredicate> {
    use IntPredicate::*;
    match (test, goes_on, is_first) {
        (Ne, true, _) | (Eq, false, _) => Some(Ne),
        (Ult, true, true) | (Uge, false, true) | (Ugt, true, false) | (Ule, false, false) => Some(Ult),
        (Slt, true, true) | (Sge, false, true) | (Sgt, true, false) | (Sle, false, false) => Some(Slt),
        _ => None,
    }
}

impl<'a> Loops<'a> {
    pub fn exit_at(&self, own: &Loop, block: BlockId) -> Option<Exit> {
        let function = self.function;
        let &Op::CondBr { condition: Value::Inst(test), then, otherwise } = function.terminator(block)? else {
            return None;
        };
        let Op::ICmp { predicate, lhs, rhs, .. } = &function[test].op else { return None };
        let is_first = self.is_outside(own, rhs);
        let (counter, limit) = if is_first { (lhs, rhs) } else { (rhs, lhs) };
        let predicate = while_going_on(*predicate, own.contains(then), is_first)?;
        let (phi, offset) = self.offset_from_phi(own, counter).filter(|_| self.is_outside(own, limit))?;
        let slot = own.slot(phi).filter(|_| own.contains(then) != own.contains(otherwise))?;
        let stride = own.slots[slot].stride.as_ref().and_then(Stride::constant)?;
        let is_plain = stride == 1 || (predicate == IntPredicate::Ne && stride.unsigned_abs().is_power_of_two());
        is_plain.then_some(Exit { slot, offset: offset.constant()?, predicate, stride, limit: limit.clone() })
    }
}

impl Path<'_, '_> {
    /// How often a test lets its loop go on, at least, and whether that may have several values.
    ///
    /// The slots must have the values that the loop was entered with, and be at most 64 bits wide.
    pub(super) fn laps_allowed(&mut self, exit: &Exit, own: &Loop) -> Step<[Term; 2]> {
        let (first, limit) = (self.run.value(own.slots[exit.slot].inst)[0].bits, self.scalar(&exit.limit)?.bits);
        let (width, tested) = (self.terms.width(first), self.terms.offset(first, exit.offset));
        let way = if exit.stride > 0 { self.terms.sub(limit, tested) } else { self.terms.sub(tested, limit) };
        let [shift, zero] = [exit.stride.trailing_zeros().into(), 0].map(|value| self.terms.int(width, value));
        let mut laps = self.terms.binary(Binary::LShr, way, shift);
        if exit.predicate != IntPredicate::Ne {
            let goes_on = self.compare(exit.predicate, tested, limit);
            laps = self.terms.ite(goes_on, laps, zero);
        }
        let varies = [first, limit].map(|term| self.terms.varies(term));
        Ok([self.terms.resize(laps, 64), self.terms.any(varies)])
    }
}
