//! What an instruction after a cut would give if the source ran it at the cut. A peek assumes nothing.
//!
//! A load gives what is at its address, whether or not that can be accessed. The same function of the state is
//! computed when the source arrives at a cut and when it passes it, so an invariant can name it.

use super::cuts::{Cuts, phis};
use super::invariant::{Extension, Like};
use crate::exec::{Lanes, Scalar};
use crate::path::Path;
use ldst_ir::{BinaryOp, BlockId, CastOp, Function, InstId, Op, Type, Value};
use rustc_hash::FxHashSet;

/// How many instructions after a cut can be peeked at.
const MOST_PEEKS: usize = 96;

/// Whether an instruction is defined whatever its operands are, or is a plain load.
fn can_peek(op: &Op) -> bool {
    use BinaryOp::*;
    match op {
        Op::Load { access, .. } => access.is_plain(),
        Op::Binary { op, .. } => !matches!(op, UDiv | SDiv | URem | SRem),
        Op::Cast { op, .. } => !matches!(op, CastOp::PtrToInt | CastOp::IntToPtr),
        op => matches!(op, Op::ICmp { .. } | Op::Gep { .. } | Op::ExtractValue { .. }),
    }
}

/// The instructions of the source after a block that need only its phis, earlier values and each other, in order.
pub fn peekable(function: &Function, cuts: &Cuts, block: BlockId) -> Vec<InstId> {
    let cfg = &cuts.cfgs[0];
    let before = std::iter::successors(cfg.idom(block), |&above| cfg.idom(above));
    let mut known: FxHashSet<InstId> = before.flat_map(|above| &function[above].insts).copied().collect();
    known.extend(phis(function, block));
    let after = cfg.reverse_postorder().iter().filter(|&&later| cfg.dominates(block, later));
    let is_peekable = |&id: &InstId| {
        let mut is_ready = can_peek(&function[id].op);
        function[id].op.for_each_operand(|value| is_ready &= !matches!(value, Value::Inst(id) if !known.contains(id)));
        is_ready && known.insert(id)
    };
    after.flat_map(|&later| &function[later].insts).copied().filter(is_peekable).take(MOST_PEEKS).collect()
}

impl Path<'_, '_> {
    /// The source's value at a cut. `later` are the cut's peekable instructions.
    pub(super) fn peek_like(&mut self, like: Like, ty: &Type, later: &[InstId]) -> Option<Lanes> {
        match like {
            Like::Value(id) => self.peek_value(id, later, &mut Vec::new()),
            Like::Cell(at) => self.read(at, ty).ok(),
            Like::Resized(id, extension) => {
                let (lanes, width) = (self.run.value(id), self.width(ty));
                let resize = |lane: &Scalar| {
                    let is_signed = extension == Extension::Sign && width > self.terms.width(lane.bits);
                    Scalar { bits: self.extend(*lane, width, is_signed), ..*lane }
                };
                Some(lanes.iter().map(resize).collect())
            }
        }
    }

    /// Leaves the value of each instruction in `done` in the run, where it is overwritten before it is used.
    fn peek_value(&mut self, id: InstId, later: &[InstId], done: &mut Vec<InstId>) -> Option<Lanes> {
        if later.contains(&id) && !done.contains(&id) {
            let (inst, mut operands) = (&self.function()[id], Vec::new());
            inst.op
                .for_each_operand(|value| operands.extend(if let Value::Inst(id) = value { Some(*id) } else { None }));
            operands.into_iter().try_for_each(|operand| self.peek_value(operand, later, done).map(drop))?;
            self.run.values[id.0 as usize] = match &inst.op {
                Op::Load { pointer, .. } => {
                    let (address, space) = (self.scalar(pointer).ok()?, self.type_of(pointer).address_space()?);
                    let at = self.place(address, space);
                    self.read(at, &inst.ty).ok()?
                }
                op => self.compute(op, &inst.ty).ok()?,
            };
            done.push(id);
        }
        Some(self.run.value(id))
    }
}
