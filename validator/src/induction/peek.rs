//! What an instruction of the source would give if it ran at a cut.
//!
//! A peek is never undefined and is no access. It overwrites only values that are dead at the cut.

use super::loops::{Loop, Loops, is_arithmetic};
use crate::exec::Lanes;
use crate::memory::Loc;
use crate::path::{Path, Step};
use ldst_ir::{Function, InstId, Op, Type, Value};

/// How many instructions deep a peek computes.
const DEPTH: u32 = 8;

/// What a peek depends on. Memory does not count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Inputs {
    BeforeLoop,
    Slots,
}

/// The address of a plain load or store, and the type of what is there.
pub fn cell(function: &Function, inst: InstId) -> Option<(&Value, &Type)> {
    match &function[inst].op {
        Op::Load { pointer, access } if access.is_plain() => Some((pointer, &function[inst].ty)),
        Op::Store { value, pointer, access } if access.is_plain() => Some((pointer, function.type_of(value))),
        _ => None,
    }
}

impl Loops<'_> {
    /// `None` if the instruction cannot be peeked at.
    pub fn inputs(&self, own: &Loop, inst: InstId) -> Option<Inputs> {
        self.inputs_within(own, inst, &mut (4 * DEPTH))
    }

    fn inputs_within(&self, own: &Loop, inst: InstId, fuel: &mut u32) -> Option<Inputs> {
        let (op, cell) = (&self.function[inst].op, cell(self.function, inst));
        if self.is_known_at(own, inst) && !matches!(op, Op::Store { .. }) {
            return Some(if own.contains(self.home(inst)) { Inputs::Slots } else { Inputs::BeforeLoop });
        }
        *fuel = fuel.checked_sub(1)?;
        let mut inputs = (cell.is_some() || is_arithmetic(op)).then_some(Inputs::BeforeLoop);
        let mut include = |operand: &Value| {
            if let (Value::Inst(id), Some(so_far)) = (operand, inputs) {
                inputs = self.inputs_within(own, *id, fuel).map(|more| more.max(so_far));
            }
        };
        match cell {
            Some((pointer, _)) => include(pointer),
            None => op.for_each_operand(include),
        }
        inputs
    }
}

impl Path<'_, '_> {
    /// The value of an instruction that has [inputs](Loops::inputs). That of a store is what its bytes hold.
    pub(super) fn peek(&mut self, loops: &Loops, own: &Loop, id: InstId) -> Step<Lanes> {
        let inst = &loops.function[id];
        if loops.is_known_at(own, id) && inst.ty != Type::Void {
            return Ok(self.run.value(id));
        }
        let Some((pointer, ty)) = cell(loops.function, id) else {
            let mut operands = Vec::new();
            inst.op.for_each_operand(|operand| operands.push(operand));
            operands.into_iter().try_for_each(|operand| self.prepare(loops, own, operand))?;
            return self.compute(&inst.op, &inst.ty);
        };
        let (at, address) = (self.peek_cell(loops, own, id)?.at, self.scalar(pointer)?);
        let varies = self.terms.varies(address.bits);
        let is_nowhere = self.terms.or(address.poison, varies);
        let is_nowhere = self.truth(is_nowhere).map_or(is_nowhere, crate::term::Term::of);
        Ok(self.read(at, ty)?.into_iter().map(|lane| self.poison_if(lane, is_nowhere)).collect())
    }

    /// The bytes of a plain load or store that has inputs.
    pub(super) fn peek_cell(&mut self, loops: &Loops, own: &Loop, id: InstId) -> Step<Loc> {
        let (pointer, ty) = cell(loops.function, id).expect("it is a plain access");
        self.prepare(loops, own, pointer)?;
        let (address, bytes) = (self.scalar(pointer)?, self.store_size(ty)?);
        let at = self.place(address, self.type_of(pointer).address_space().unwrap_or(0));
        Ok(self.loc(at, bytes as i64))
    }

    fn prepare(&mut self, loops: &Loops, own: &Loop, operand: &Value) -> Step {
        if let Value::Inst(id) = *operand {
            self.run.values[id.0 as usize] = self.peek(loops, own, id)?;
        }
        Ok(())
    }
}
