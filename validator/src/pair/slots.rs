//! Which alloca of the target is which of the source.
//!
//! The source may put its allocas anywhere, so it may put each where the target has a twin. Any pairing is sound for
//! a proof, provided that the twin's address would do for the source. A counterexample must hold under all of them.

use super::{Pair, Side};
use itertools::Itertools;
use ldst_ir::{Function, InstId, Op, Value};

/// With more ways than this to pair the allocas that escape, they are not all tried.
const MOST_PAIRINGS: usize = 120;

#[derive(Clone, Debug)]
pub struct Slot {
    pub inst: InstId,
    /// Twins have one number.
    pub number: u32,
    /// What the address is known to be a multiple of.
    pub align: u64,
    pub declared_align: u64,
    pub size: Option<u64>,
    /// The position of the first instruction that may let the address out, if one does.
    pub escape: Option<usize>,
    /// It is dead until a `lifetime.start`.
    pub starts_dead: bool,
    /// Its address is compared with something.
    is_compared: bool,
}

/// The allocas that a pointer may be derived from.
fn roots(function: &Function, value: &Value, seen: &mut Vec<InstId>) {
    let &Value::Inst(id) = value else { return };
    if seen.contains(&id) || function[id].ty.address_space().is_none() {
        return;
    }
    seen.push(id);
    if matches!(function[id].op, Op::Gep { .. } | Op::Cast { .. } | Op::Select { .. } | Op::Phi { .. } | Op::Freeze(_))
    {
        function[id].op.for_each_operand(|operand| crate::term::deeper(|| roots(function, operand, seen)));
    }
}

impl Pair<'_> {
    fn find_slots(&self, side: Side) -> Vec<Slot> {
        let function = self.side(side).function;
        let slot = |(inst, body): (InstId, &ldst_ir::Inst)| {
            let Op::Alloca { element, count, align } = &body.op else { return None };
            let count = count.as_ref().map_or(Some(1), |count| count.as_bits()?.to_u64());
            let size = count.and_then(|count| self.layout.alloc_size(element)?.checked_mul(count));
            Some(Slot {
                inst,
                number: 0,
                align: *align,
                declared_align: *align,
                size,
                escape: None,
                starts_dead: false,
                is_compared: false,
            })
        };
        let mut slots: Vec<Slot> = function.body().filter_map(slot).collect();
        if slots.is_empty() {
            return slots;
        }
        let mut seen = Vec::new();
        for (position, (_, inst)) in function.body().enumerate() {
            let callee = inst.op.as_call().and_then(|call| call.callee.as_global()).map_or("", |name| name);
            let is_start = callee.starts_with("llvm.lifetime.start");
            let only_accesses = ["llvm.lifetime.", "llvm.mem", "llvm.masked."].iter().any(|p| callee.starts_with(p));
            seen.clear();
            match &inst.op {
                Op::Store { value, .. } | Op::Cast { op: ldst_ir::CastOp::PtrToInt, value, .. } => {
                    roots(function, value, &mut seen)
                }
                Op::Call(_)
                | Op::Invoke { .. }
                | Op::Ret(_)
                | Op::InsertValue { .. }
                | Op::InsertElement { .. }
                | Op::AtomicRmw { .. }
                | Op::CmpXchg { .. }
                    if is_start || !only_accesses =>
                {
                    inst.op.for_each_operand(|operand| roots(function, operand, &mut seen));
                }
                Op::ICmp { lhs, rhs, .. } => {
                    let [mut left, mut right] = [Vec::new(), Vec::new()];
                    roots(function, lhs, &mut left);
                    roots(function, rhs, &mut right);
                    slots
                        .iter_mut()
                        .for_each(|slot| slot.is_compared |= left.contains(&slot.inst) != right.contains(&slot.inst));
                }
                _ => continue,
            }
            for slot in slots.iter_mut().filter(|slot| seen.contains(&slot.inst)) {
                slot.starts_dead |= is_start;
                slot.escape = slot.escape.or((!is_start).then_some(position));
            }
        }
        slots
    }

    pub(super) fn assign_slots(&mut self) {
        self.sides[0].slots = self.find_slots(Side::Source);
        self.sides[1].slots = if self.is_machine() { Vec::new() } else { self.find_slots(Side::Target) };
        let [source, target] = &self.sides;
        let mut twins = vec![None; target.slots.len()];
        let by_escape =
            |slots: &[Slot]| (0..slots.len()).sorted_by_key(|&i| slots[i].escape.unwrap_or(usize::MAX)).collect_vec();
        let (sources, targets) = (by_escape(&source.slots), by_escape(&target.slots));
        let same_name = |a: &Slot, b: &Slot| {
            source.function[a.inst].name.is_some() && source.function[a.inst].name == target.function[b.inst].name
        };
        let equally_many = sources.len() == targets.len();
        let preferences: [&dyn Fn(usize, usize) -> bool; 4] = [
            &|s, t| same_name(&source.slots[s], &target.slots[t]),
            &|s, t| equally_many && s == t,
            &|s, t| source.slots[s].escape.is_some() == target.slots[t].escape.is_some(),
            &|_, _| true,
        ];
        for prefer in preferences {
            for &t in &targets {
                let fits = |&s: &usize| {
                    !twins.contains(&Some(s)) && can_be_twins(&source.slots[s], &target.slots[t]) && prefer(s, t)
                };
                if twins[t].is_none() {
                    twins[t] = sources.iter().copied().find(fits);
                }
            }
        }
        self.pair_slots(&twins);
    }

    /// Makes slot `t` of the target the twin of slot `twins[t]` of the source.
    pub fn pair_slots(&mut self, twins: &[Option<usize>]) {
        let [source, target] = &mut self.sides;
        for (number, slot) in source.slots.iter_mut().enumerate() {
            (slot.number, slot.align) = (number as u32, slot.declared_align);
        }
        for (index, (slot, twin)) in target.slots.iter_mut().zip(twins).enumerate() {
            slot.number = twin.unwrap_or(source.slots.len() + index) as u32;
            twin.iter().for_each(|&twin| source.slots[twin].align = slot.align);
        }
    }

    /// Whether others may see the address of a source's alloca, which must then be that of its twin.
    pub fn shares_address(&self, slot: &Slot) -> bool {
        slot.escape.is_some() && self.has_twin(slot)
    }

    pub fn has_twin(&self, slot: &Slot) -> bool {
        self.sides[1].slots.iter().any(|twin| twin.number == slot.number)
    }

    pub fn pairing(&self) -> Vec<Option<usize>> {
        let [source, target] = &self.sides;
        target.slots.iter().map(|slot| Some(slot.number as usize).filter(|&twin| twin < source.slots.len())).collect()
    }

    /// The other ways to give twins to the target's allocas that escape, or `None` if there are too many.
    pub fn other_pairings(&self) -> Option<Vec<Vec<Option<usize>>>> {
        let [source, target] = &self.sides;
        let current = self.pairing();
        let mut pairings = vec![vec![None; target.slots.len()]];
        for (t, slot) in target.slots.iter().enumerate().filter(|(_, slot)| slot.escape.is_some()) {
            let extend = |pairing: &Vec<Option<usize>>| {
                let free = |&s: &usize| !pairing.contains(&Some(s)) && source.slots[s].escape.is_some();
                let mut twins = (0..source.slots.len())
                    .filter(free)
                    .filter(|&s| can_be_twins(&source.slots[s], slot))
                    .map(Some)
                    .collect_vec();
                twins.extend((twins.is_empty() || source.slots.len() < target.slots.len()).then_some(None));
                twins.into_iter().map(|twin| [&pairing[..t], &[twin], &pairing[t + 1..]].concat()).collect_vec()
            };
            pairings = pairings.iter().flat_map(extend).collect();
            if pairings.len() > MOST_PAIRINGS {
                return None;
            }
        }
        pairings.retain(|pairing| {
            target.slots.iter().zip(pairing).zip(&current).any(|((s, a), b)| s.escape.is_some() && a != b)
        });
        Some(pairings)
    }
}

fn can_be_twins(source: &Slot, target: &Slot) -> bool {
    let is_needed = source.escape.is_some() && target.escape.is_some();
    source.declared_align <= target.declared_align
        && (source.escape.is_some() || !source.is_compared || target.is_compared)
        && (source.size == target.size || (is_needed && source.size.is_some() && source.size < target.size))
}
