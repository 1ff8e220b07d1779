//! The bytes that a loop of the source is sure to walk over.
//!
//! If a loop can do nothing but run to the end of its count, and each iteration makes an access a fixed step from the
//! last, then all of those lie in one object, or the source is undefined. So the address past the last does not wrap
//! around. Compilers count on that when they compare it with another.

use super::exits::Exit;
use super::loops::{Loop, Loops, Stride};
use super::peek::cell;
use crate::path::{Path, Step};
use crate::term::{Binary, Term};
use ldst_ir::{BinaryOp, CastOp, Flags, InstId, Op, Type, Value};

/// How many instructions deep an address is followed.
const DEPTH: u32 = 8;
const LONGEST_STEP: u64 = 1 << 24;

/// The bytes between which all accesses of an instruction lie, from a cut on.
#[derive(Clone, Copy)]
pub struct Extent {
    pub inst: InstId,
    pub start: Term,
    pub end: Term,
    /// That nothing wraps around. Unless the source is undefined, this holds for each value of an undef.
    pub is_sound: Term,
}

impl Loops<'_> {
    /// The only way out of a loop that has no loop in it and no event. Its offset is from the slot at the cut.
    fn sole_exit(&self, own: &Loop) -> Option<Exit> {
        let function = self.function;
        let is_quiet = |id: InstId| match &function[id].op {
            Op::Load { access, .. } | Op::Store { access, .. } => access.is_plain(),
            Op::Call(call) => {
                call.callee.as_global().is_some_and(|name| PURE.iter().any(|pure| name.starts_with(pure)))
            }
            op => !matches!(
                op,
                Op::Invoke { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence(_) | Op::Other(_)
            ),
        };
        let is_innermost = self.all.iter().all(|other| other.header == own.header || !own.contains(other.header));
        let successors = |block| function.terminator(block).map(Op::successors).unwrap_or_default();
        let blocks = || function.block_ids().filter(|&block| own.contains(block));
        let sole = |blocks: Vec<_>| if let [only] = blocks[..] { Some(only) } else { None };
        let leaving = sole(blocks().filter(|&block| !successors(block).iter().all(|&to| own.contains(to))).collect())?;
        let latch = sole(blocks().filter(|&block| successors(block).contains(&own.header)).collect())?;
        let exit = self.exit_at(own, leaving).filter(|_| is_innermost && self.body(own).all(is_quiet))?;
        match own.cut == own.header {
            true => (leaving == latch).then_some(exit),
            false => Some(Exit { offset: exit.offset.checked_add(exit.stride)?, ..exit }),
        }
    }

    /// What each iteration adds to a pointer or an index of 64 bits, for as long as that is not poison.
    fn step_of(&self, own: &Loop, value: &Value, depth: u32) -> Option<i64> {
        let &Value::Inst(id) = value else { return Some(0) };
        let of = |operand| self.step_of(own, operand, depth.checked_sub(1)?);
        let stride = |value: &Value| match value {
            &Value::Inst(id) => own.slots[own.slot(id)?].stride.as_ref().filter(|stride| stride.parts.len() == 1),
            _ => None,
        };
        let constant = |value: &Value| value.as_bits()?.to_i64();
        match &self.function[id].op {
            _ if self.is_outside(own, value) => Some(0),
            _ if !matches!(self.function[id].ty, Type::Int(64) | Type::Ptr(0)) => None,
            Op::Phi { .. } => stride(value).and_then(Stride::constant),
            Op::Cast { op: op @ (CastOp::SExt | CastOp::ZExt), value, flags } => {
                let is_signed = *op == CastOp::SExt || flags.contains(Flags::NNEG);
                let stride =
                    stride(value).filter(|by| by.flags.contains(if is_signed { Flags::NSW } else { Flags::NUW }))?;
                stride.constant().filter(|_| is_signed || constant(&stride.parts[0].0).is_some_and(|by| by > 0))
            }
            Op::Binary { op: BinaryOp::Add, lhs, rhs, .. } => of(lhs)?.checked_add(of(rhs)?),
            Op::Binary { op: BinaryOp::Mul, lhs, rhs, .. } => of(lhs)?.checked_mul(constant(rhs)?),
            Op::Binary { op: BinaryOp::Shl, lhs, rhs, .. } => {
                of(lhs)?.checked_mul(1 << constant(rhs).filter(|by| (0..32).contains(by))?)
            }
            Op::Gep { element, base, indices, .. } if let [first, rest @ ..] = &indices[..] => {
                let size = i64::try_from(self.layout.alloc_size(element)?).ok()?;
                let is_fixed = rest.iter().all(|index| self.is_outside(own, index));
                of(first).filter(|_| is_fixed)?.checked_mul(size)?.checked_add(of(base)?)
            }
            _ => None,
        }
    }
}

/// The intrinsics that a loop may call and still be sure to go on.
const PURE: [&str; 6] = ["llvm.smin.", "llvm.smax.", "llvm.umin.", "llvm.umax.", "llvm.abs.", "llvm.fmuladd."];

impl Path<'_, '_> {
    /// What the source's loop is sure to access. The slots must be as it was entered with.
    pub(super) fn extents_of(&mut self, loops: &Loops, own: &Loop) -> Step<Vec<Extent>> {
        let exit = loops.sole_exit(own).filter(|exit| exit.stride.unsigned_abs() == 1 && self.pair.address_bits == 64);
        let is_narrow = |exit: &Exit| self.width(&loops.function[own.slots[exit.slot].inst].ty) <= 64;
        let Some(exit) = exit.filter(is_narrow) else { return Ok(Vec::new()) };
        let ([laps, _], mut extents) = (self.laps_allowed(&exit, own)?, Vec::new());
        for id in loops.body(own).filter(|&id| loops.is_in_each_lap(own, id) && loops.inputs(own, id).is_some()) {
            let pointer = cell(loops.function, id).filter(|cell| *loops.function.type_of(cell.0) == Type::Ptr(0));
            let step = pointer.and_then(|(pointer, _)| loops.step_of(own, pointer, DEPTH));
            let Some(step) = step.filter(|step| step.unsigned_abs() <= LONGEST_STEP) else { continue };
            let loc = self.peek_cell(loops, own, id)?;
            let Some(bytes) = loc.bytes.filter(|&bytes| bytes > 0) else { continue };
            let (first, factor) = (self.address(loc.at), self.terms.signed(64, step));
            let way = self.terms.binary(Binary::Mul, laps, factor);
            let last = self.terms.add(first, way);
            let (start, end) = if step < 0 { (last, first) } else { (first, last) };
            let end = self.terms.offset(end, bytes);
            // No object fills half of the space.
            let most = self.terms.int(64, (1u64 << 63).checked_div(step.unsigned_abs()).unwrap_or(u64::MAX));
            let holds = [self.terms.ule(laps, most), self.terms.ult(start, end)];
            let is_sound = self.terms.all(holds);
            extents.push(Extent { inst: id, start, end, is_sound });
        }
        Ok(extents)
    }
}
