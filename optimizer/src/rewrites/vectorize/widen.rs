//! Writes a wide loop, with the tests before it.
//!
//! ```text
//! entry:  enough iterations?  else to tail
//! checks: pointers far apart? else to tail
//! wide:   several iterations; again unless too few are left
//! tail:   a phi of where to go on; to the old header
//! ```

use super::Count;
use super::groups::{Group, Plan};
use crate::analysis::Loop;
use crate::rewrites::prelude::*;
use ldst_ir::{BlockId, IntPredicate};
use rustc_hash::FxHashMap;

struct Widener<'w, 'c, 'a> {
    edit: Builder<'c, 'a>,
    within: &'w Loop,
    count: &'w Count<'a>,
    lanes: u32,
    /// The counter of the wide loop.
    index: Value,
    /// For each value, its lanes.
    wide: FxHashMap<Value, Value>,
}

fn compare(edit: &mut Builder, predicate: IntPredicate, lhs: Value, rhs: Value) -> Value {
    edit.compute(Type::BOOL, Op::ICmp { predicate, flags: Flags::empty(), lhs, rhs })
}

/// `keeps_one` leaves the old loop an iteration at least.
pub fn emit<'a>(cx: &Cx<'a>, within: &Loop, count: &Count<'a>, plan: &Plan<'a>, keeps_one: bool) -> Option<Edit> {
    let (entry_end, Count { counter, limit, .. }) = (cx.body.terminator(within.entry), count);
    let (mut edit, ty) = (cx.edit(entry_end), cx.inst(counter.phi).ty.clone());
    let Type::Int(bits @ 8..=64) = ty else { return None };
    let (number, lanes) = (|value: i64| Value::int(bits, value.into()), i64::from(plan.lanes));
    let all = edit.binary(BinaryOp::Sub, (*limit).clone(), counter.start.clone());
    let mut enough = compare(&mut edit, IntPredicate::Uge, all.clone(), number(lanes + i64::from(keeps_one)));
    if count.predicate != IntPredicate::Ne {
        let runs = compare(&mut edit, count.predicate, counter.start.clone(), (*limit).clone());
        enough = edit.binary(BinaryOp::And, enough, runs);
    }
    when(!enough.as_bits().is_some_and(Bits::is_zero))?;
    let [checks, wide, tail] = edit.new_blocks();
    edit.push(Type::Void, Op::CondBr { condition: enough, then: checks, otherwise: tail }, Vec::new());
    edit.remove(entry_end);

    edit.move_to_end(checks);
    let spare = edit.binary(BinaryOp::Sub, all, number(keeps_one.into()));
    let whole = edit.binary(BinaryOp::And, spare, number(-lanes));
    let end = edit.binary(BinaryOp::Add, whole, counter.start.clone());
    let is_near = pointers_are_near(&mut edit, within, count, plan)?;
    let mut starts = vec![(counter.start.clone(), within.entry), (end.clone(), wide)];
    starts.extend(is_near.is_some().then(|| (counter.start.clone(), checks)));
    let branch = is_near.map_or(Op::Br(wide), |condition| Op::CondBr { condition, then: tail, otherwise: wide });
    edit.push(Type::Void, branch, Vec::new());

    edit.move_to_end(wide);
    let index = edit.push(ty.clone(), Op::Phi { flags: Flags::empty(), incoming: Vec::new() }, Vec::new());
    let mut widener = Widener { edit, within, count, lanes: plan.lanes, index, wide: FxHashMap::default() };
    plan.groups.iter().try_for_each(|group| widener.access(group))?;
    let Widener { mut edit, index, .. } = widener;
    let next = edit.binary(BinaryOp::Add, index.clone(), number(lanes));
    edit.set_incoming(&index, vec![(counter.start.clone(), checks), (next.clone(), wide)]);
    let condition = compare(&mut edit, IntPredicate::Eq, next, end);
    edit.push(Type::Void, Op::CondBr { condition, then: tail, otherwise: wide }, Vec::new());
    resume(edit, within, count, tail, starts)
}

/// Fills the block that leads to the old loop.
fn resume(
    mut edit: Builder,
    within: &Loop,
    count: &Count,
    tail: BlockId,
    starts: Vec<(Value, BlockId)>,
) -> Option<Edit> {
    let ty = edit.cx.inst(count.counter.phi).ty.clone();
    edit.move_to_end(tail);
    let start = edit.push(ty.clone(), Op::Phi { flags: Flags::empty(), incoming: starts }, Vec::new());
    edit.push(Type::Void, Op::Br(within.header), Vec::new());
    edit.move_to(count.counter.phi);
    let counter = edit.phi(within.header, ty, vec![(start, tail), (count.counter.next.clone(), within.latch)]);
    edit.finish_replacing(count.counter.phi, counter)
}

/// Whether some check fails, if there are any.
fn pointers_are_near(edit: &mut Builder, within: &Loop, count: &Count, plan: &Plan) -> Option<Option<Value>> {
    let (mut any, mut addresses) = (None, FxHashMap::<usize, Value>::default());
    for check in &plan.checks {
        let bits = edit.index_bits(plan.groups[check.groups[0]].first.pointer);
        for group in check.groups {
            let first = Some((count.counter.phi, count.counter.start));
            if let std::collections::hash_map::Entry::Vacant(address) = addresses.entry(group) {
                let pointer = edit.recomputed(within, plan.groups[group].first.pointer, first, false)?;
                address.insert(edit.cast(CastOp::PtrToInt, pointer, Type::Int(bits)));
            }
        }
        let (least, most) = (*check.distances.start(), *check.distances.end());
        let distance =
            edit.binary(BinaryOp::Sub, addresses[&check.groups[1]].clone(), addresses[&check.groups[0]].clone());
        let beyond = edit.binary(BinaryOp::Sub, distance, Value::int(bits, least.into()));
        let is_near = compare(edit, IntPredicate::Ule, beyond, Value::int(bits, (most - least).into()));
        any = Some(any.map_or(is_near.clone(), |any| edit.binary(BinaryOp::Or, any, is_near)));
    }
    Some(any)
}

impl<'a> Widener<'_, '_, 'a> {
    fn access(&mut self, group: &Group<'a>) -> Option<()> {
        let (cx, first, fields) = (self.edit.cx, group.first, group.fields.len() as u32);
        let pointer =
            self.edit.recomputed(self.within, first.pointer, Some((self.count.counter.phi, &self.index)), true)?;
        let members: Vec<InstId> = group.members().map(|member| member.id).collect();
        let derivation = if group.has_gap() { Derivation::Speculated } else { Derivation::Reshaped };
        let metadata = cx.inherited(&members, derivation, Hazards::empty());
        let align = cx.natural_align(first.align(), self.lanes * first.size());
        if group.is_store {
            let value = self.interleaved(group)?;
            self.edit.store(value, pointer, align, metadata);
            return Some(());
        }
        let all = self.edit.load(Type::vector(self.lanes * fields, first.ty.clone()), pointer, align, metadata);
        for (member, field) in group.fields.iter().zip(0..).filter_map(|(member, field)| Some(((*member)?, field))) {
            let picks = (0..self.lanes).map(|lane| Some(lane * fields + field)).collect();
            self.wide.insert(Value::Inst(member.id), self.edit.shuffle(all.clone(), None, picks));
        }
        Some(())
    }

    /// The lanes of a group's stored values, in the order of their addresses.
    fn interleaved(&mut self, group: &Group<'a>) -> Option<Value> {
        let (lanes, fields) = (self.lanes, group.fields.len() as u32);
        let mut all = None;
        for (member, field) in group.fields.iter().zip(0..).filter_map(|(member, field)| Some(((*member)?, field))) {
            let (own, is_own) = (self.lanes_of(&member.value())?, |position: u32| position % fields == field);
            let picks = (0..lanes * fields).map(|position| is_own(position).then_some(position / fields));
            let spread = self.edit.shuffle(own, None, picks.collect());
            let picks =
                (0..lanes * fields).map(|position| Some(position + lanes * fields * u32::from(is_own(position))));
            all = Some(all.map_or(spread.clone(), |all| self.edit.shuffle(all, Some(spread), picks.collect())));
        }
        all
    }

    fn splat(&mut self, value: Value) -> Value {
        let ty = Type::vector(self.lanes, self.edit.type_of(&value));
        let first = self.edit.insert(Value::poison(ty), value, Value::int(32, 0));
        self.edit.shuffle(first, None, vec![Some(0); self.lanes as usize])
    }

    /// What a scalar is in each of the iterations.
    fn lanes_of(&mut self, value: &Value) -> Option<Value> {
        if let Some(known) = self.wide.get(value) {
            return Some(known.clone());
        }
        let (cx, ty) = (self.edit.cx, self.edit.type_of(value));
        when(matches!(ty, Type::Int(_) | Type::Float(_)))?;
        let lanes = match (value, &ty) {
            (Value::Const(constant), _) => crate::edit::vector_of(vec![constant.clone(); self.lanes as usize]),
            (&Value::Inst(id), &Type::Int(bits)) if id == self.count.counter.phi => {
                let steps =
                    (0..self.lanes).map(|lane| Value::int(bits, lane.into()).as_constant().cloned().map(Into::into));
                let (first, steps) = (self.splat(self.index.clone()), steps.collect::<Option<_>>()?);
                self.edit.binary(BinaryOp::Add, first, crate::edit::vector_of(steps))
            }
            (&Value::Inst(id), _) if !cx.is_outside(self.within, value) => {
                let (mut op, mut is_whole) = (cx.op(id).clone(), true);
                use Op::*;
                when(matches!(
                    op,
                    Binary { .. } | Cast { .. } | ICmp { .. } | FCmp { .. } | FNeg { .. } | Select { .. }
                ))?;
                op.for_each_operand_mut(|operand| match self.lanes_of(operand) {
                    Some(lanes) => *operand = lanes,
                    None => is_whole = false,
                });
                is_whole.then(|| self.edit.push(Type::vector(self.lanes, ty), op, Vec::new()))?
            }
            _ => self.splat(value.clone()),
        };
        Some(self.wide.entry(value.clone()).or_insert(lanes).clone())
    }
}
