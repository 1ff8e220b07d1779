//! Fences and atomic updates. One that the target lacks becomes a loop around a compare-and-swap.

use super::Lowering;
use crate::machine::{Base, Builder, Fill, Inst, Lowered, Mem, Op, Operand, Order, Value, Width};
use ldst_ir::{self as ir, Access, Atomic, BinaryOp, IntPredicate, Ordering, RmwOp};

/// What an update stores, given what was there.
fn updated(b: &mut Builder, op: RmwOp, old: &Value, value: &Value) -> Value {
    match op {
        RmwOp::Add => b.arithmetic(BinaryOp::Add, old, value),
        RmwOp::Sub => b.arithmetic(BinaryOp::Sub, old, value),
        RmwOp::And => b.arithmetic(BinaryOp::And, old, value),
        RmwOp::Or => b.arithmetic(BinaryOp::Or, old, value),
        RmwOp::Xor => b.arithmetic(BinaryOp::Xor, old, value),
        RmwOp::Nand => {
            let both = b.arithmetic(BinaryOp::And, old, value);
            b.not(&both)
        }
        RmwOp::Max => b.extreme(IntPredicate::Sgt, old, value),
        RmwOp::Min => b.extreme(IntPredicate::Sle, old, value),
        RmwOp::Umax => b.extreme(IntPredicate::Ugt, old, value),
        RmwOp::Umin => b.extreme(IntPredicate::Ule, old, value),
        _ => value.clone(),
    }
}

/// The ordering that serves for success and for failure.
fn joined(success: Ordering, failure: Ordering) -> Ordering {
    match (success, failure) {
        (_, Ordering::SeqCst) => Ordering::SeqCst,
        (Ordering::Monotonic, Ordering::Acquire) => Ordering::Acquire,
        (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
        _ => success,
    }
}

impl Lowering<'_> {
    pub(super) fn order(&self, atomic: &Atomic) -> Lowered<Order> {
        // Ordering one address space is served by ordering all.
        let name = atomic.scope.as_deref().map(|name| name.trim_end_matches("one-as").trim_end_matches('-'));
        let known = |name| self.target.sync_scopes.iter().copied().find(|&scope| scope == name);
        let scope = name.filter(|name| !name.is_empty()).map(|name| known(name).ok_or(format!("the scope `{name}`")));
        Ok(Order { ordering: atomic.ordering, scope: scope.transpose()? })
    }

    pub(super) fn fence(&mut self, atomic: &Atomic) -> Lowered<()> {
        let order = self.order(atomic)?;
        self.b.push(Inst::new(Op::Fence(order), &[], &[]));
        Ok(())
    }

    pub(super) fn update(
        &mut self,
        op: RmwOp,
        pointer: &ir::Value,
        value: &ir::Value,
        access: &Access,
    ) -> Lowered<Value> {
        use RmwOp::*;
        let ty = self.function.type_of(value);
        if ty.is_vector() || !matches!(op, Xchg | Add | Sub | And | Nand | Or | Xor | Max | Min | Umax | Umin) {
            return Err(format!("`atomicrmw {op}` of type `{ty}`"));
        }
        let (value, mem) = (self.value(value)?, self.accessed(pointer, ty, access)?);
        let machine = self.b.machine;
        let has = |op| mem.order.is_some() && mem.bytes >= machine.narrowest_swap() && machine.has_update(op, &mem);
        Ok(if has(op) {
            self.exchange(Op::Update(op), &mem, &[&value])
        } else if op == Sub && has(Add) {
            let negated = self.b.negate(&value);
            self.exchange(Op::Update(Add), &mem, &[&negated])
        } else {
            self.modify(&mem, |b, old| updated(b, op, old, &value))
        })
    }

    pub(super) fn compare_swap(
        &mut self,
        pointer: &ir::Value,
        [expected, new]: [&ir::Value; 2],
        access: &Access,
        failure: Ordering,
    ) -> Lowered<Value> {
        let mut mem = self.accessed(pointer, self.function.type_of(new), access)?;
        mem.order = mem.order.map(|order| Order { ordering: joined(order.ordering, failure), ..order });
        let (expected, new) = (self.value(expected)?, self.value(new)?);
        let old = if mem.order.is_some() && mem.bytes >= self.b.machine.narrowest_swap() {
            self.exchange(Op::CompareSwap, &mem, &[&expected, &new])
        } else {
            self.modify(&mem, |b, old| {
                let is_expected = b.compare(IntPredicate::Eq, old, &expected);
                b.select(&is_expected, &new, old)
            })
        };
        let succeeded = self.b.compare(IntPredicate::Eq, &old, &expected);
        Ok(Value::concat([old, succeeded]))
    }

    /// One instruction that gives the old value.
    fn exchange(&mut self, op: Op, mem: &Mem, operands: &[&Value]) -> Value {
        let width = Width::of(8 * mem.bytes);
        let uses: Vec<_> = operands.iter().map(|operand| self.b.word(operand, width, Fill::Zero)).collect();
        let old = self.b.fresh(width);
        self.b.push(Inst::new(op, &[old], &uses).accessing(mem.clone()));
        Value::of(old, 8 * mem.bytes)
    }

    /// Any update. Memory that no other thread reaches needs only a load and a store.
    fn modify(&mut self, mem: &Mem, change: impl FnOnce(&mut Builder, &Value) -> Value) -> Value {
        let lanes = Width::of(8 * mem.bytes);
        let Some(order) = mem.order else {
            let old = self.b.read(mem.clone(), lanes);
            let new = change(&mut self.b, &old);
            self.b.write(mem, &new, lanes);
            return old;
        };
        let (word, shift) = self.containing_word(mem);
        let relaxed = Some(Order { ordering: Ordering::Monotonic, ..order });
        let first = self.b.read(Mem { order: relaxed, volatile: false, ..word.clone() }, lanes);
        let part = |b: &mut Builder, whole: &Value| b.arithmetic(BinaryOp::LShr, whole, &shift).slice(0, 8 * mem.bytes);
        let last = self.repeat(&first, |this, whole| {
            let old = part(&mut this.b, whole);
            let mut new = change(&mut this.b, &old);
            if word.bytes != mem.bytes {
                let flipped = this.b.arithmetic(BinaryOp::Xor, &old, &new).resized(whole.bits(), Fill::Zero);
                let flipped = this.b.arithmetic(BinaryOp::Shl, &flipped, &shift);
                new = this.b.arithmetic(BinaryOp::Xor, whole, &flipped);
            }
            let found = this.exchange(Op::CompareSwap, &word, &[whole, &new]);
            let failed = this.b.compare(IntPredicate::Ne, &found, whole);
            (found, failed)
        });
        part(&mut self.b, &last)
    }

    /// What can be compared and swapped around an access, and the bits below the access in it. The targets that lack
    /// narrow swaps are all little-endian.
    fn containing_word(&mut self, mem: &Mem) -> (Mem, Value) {
        let bytes = mem.bytes.max(self.b.machine.narrowest_swap());
        if mem.align >= bytes.into() {
            return (mem.part(0, bytes), Value::zero(8 * bytes));
        }
        let address = self.sum(mem.address(), mem.space, mem.width);
        let aligned = self.b.binary(BinaryOp::And, mem.width, address, Operand::Imm(-i64::from(bytes)));
        let base = Base::Reg(self.b.register(aligned, mem.width));
        let shift = Value::of(address, bytes.ilog2()).resized(8 * bytes, Fill::Zero).shifted_left(3);
        (Mem { base, offset: 0, bytes, align: bytes.into(), ..mem.clone() }, shift)
    }
}
