//! The intrinsics that every target has, in terms of plain arithmetic.

use super::Lowering;
use crate::machine::{Builder, Fill, Inst, Lowered, Op, Value};
use ldst_ir::BinaryOp::{self, *};
use ldst_ir::IntPredicate::{self, *};
use ldst_ir::{self as ir, Call, Type};

type Lanewise = fn(&mut Builder, &[Value]) -> Value;

/// Each family, how many of its operands are data, and what it makes of one lane of each.
const LANEWISE: &[(&str, usize, Lanewise)] = &[
    ("expect.", 1, |_, x| x[0].clone()),
    ("abs.", 1, |b, x| b.negate_if(&x[0].top_bit(), &x[0])),
    ("bswap.", 1, |_, x| Value::in_order(x[0].chunks(8), true)),
    ("bitreverse.", 1, |_, x| Value::in_order(x[0].chunks(1), true)),
    ("ctpop.", 1, |b, x| count_ones(b, &x[0])),
    ("ctlz.", 1, |b, x| leading_zeros(b, &x[0])),
    ("cttz.", 1, |b, x| trailing_zeros(b, &x[0])),
    ("smax.", 2, |b, x| b.extreme(Sgt, &x[0], &x[1])),
    ("smin.", 2, |b, x| b.extreme(Slt, &x[0], &x[1])),
    ("umax.", 2, |b, x| b.extreme(Ugt, &x[0], &x[1])),
    ("umin.", 2, |b, x| b.extreme(Ult, &x[0], &x[1])),
    ("sadd.sat.", 2, |b, x| saturated(b, Add, Fill::Sign, x)),
    ("uadd.sat.", 2, |b, x| saturated(b, Add, Fill::Zero, x)),
    ("ssub.sat.", 2, |b, x| saturated(b, Sub, Fill::Sign, x)),
    ("usub.sat.", 2, |b, x| saturated(b, Sub, Fill::Zero, x)),
    ("fshl.", 3, |b, x| funnel(b, Shl, x).above(x[0].bits())),
    ("fshr.", 3, |b, x| funnel(b, LShr, x).slice(0, x[0].bits())),
];

const CHECKED: &[(&str, BinaryOp, Fill)] = &[
    ("sadd.with.", Add, Fill::Sign),
    ("uadd.with.", Add, Fill::Zero),
    ("ssub.with.", Sub, Fill::Sign),
    ("usub.with.", Sub, Fill::Zero),
    ("smul.with.", Mul, Fill::Sign),
    ("umul.with.", Mul, Fill::Zero),
];

const SUMS: &[(&str, BinaryOp)] = &[("add.", Add), ("mul.", Mul), ("and.", And), ("or.", Or), ("xor.", Xor)];
const EXTREMES: &[(&str, IntPredicate)] = &[("smax.", Sgt), ("smin.", Slt), ("umax.", Ugt), ("umin.", Ult)];
const BLOCK_OPERATIONS: &[(&str, &str)] = &[("memset.p", "memset"), ("memcpy.p", "memcpy"), ("memmove.p", "memmove")];

/// Those that only promise something.
const PROMISES: &[&str] = &["lifetime.", "assume", "experimental.noalias.scope.decl", "dbg.", "donothing"];

impl Lowering<'_> {
    /// `name` is without `llvm.`.
    pub(super) fn intrinsic(&mut self, name: &str, call: &Call, result: &Type) -> Lowered<Value> {
        let operands: Vec<&ir::Value> = call.arguments.iter().map(|argument| &argument.value).collect();
        let is = |family: &str| name.starts_with(family);
        let are_alike =
            |count| operands.len() >= count && operands[..count].iter().all(|x| self.function.type_of(x) == result);
        if let Some(&(_, count, apply)) = LANEWISE.iter().find(|row| is(row.0) && are_alike(row.1)) {
            return self.lanewise(&operands[..count], apply);
        }
        match operands[..] {
            _ if PROMISES.iter().any(|family| is(family)) => {}
            _ if self.is_barrier(name, &operands) => self.b.push(Inst::new(Op::Barrier, &[], &[])),
            _ if let Some((_, function)) = BLOCK_OPERATIONS.iter().find(|row| is(row.0) && !is("memset.pattern")) => {
                self.block_operation(function, call)?;
            }
            [_, .., otherwise] if is("masked.load.") => return self.masked_load(call, otherwise),
            [value, ..] if is("masked.store.") => self.masked_store(call, value)?,
            [x, y]
                if let Some(&(_, op, fill)) =
                    CHECKED.iter().find(|row| is(row.0) && !self.function.type_of(x).is_vector()) =>
            {
                let operands = [self.value(x)?, self.value(y)?];
                return Ok(Value::concat(checked(&mut self.b, op, fill, &operands)));
            }
            [vector] if let Some(reduced) = self.reduce(name, vector)? => return Ok(reduced),
            _ => {
                let machine = self.b.machine;
                return machine.intrinsic(self, name, call, result)?.ok_or_else(|| format!("`llvm.{name}`"));
            }
        }
        Ok(Value::zero(self.bits_of(result)?))
    }

    fn is_barrier(&self, name: &str, operands: &[&ir::Value]) -> bool {
        let renamed =
            self.target.renamed.iter().filter(|(old, _)| self.target.barriers.contains(old)).map(|pair| &pair.1);
        self.target.barriers.iter().chain(renamed).any(|barrier| barrier.strip_prefix("llvm.") == Some(name))
            && operands.iter().all(|operand| operand.as_bits().is_some_and(|bits| bits.is_zero()))
    }

    fn reduce(&mut self, name: &str, vector: &ir::Value) -> Lowered<Option<Value>> {
        let Some(name) = name.strip_prefix("vector.reduce.") else { return Ok(None) };
        let lanes = self.lanes(vector)?.into_iter();
        Ok(
            match (SUMS.iter().find(|row| name.starts_with(row.0)), EXTREMES.iter().find(|row| name.starts_with(row.0)))
            {
                (Some(&(_, op)), _) => lanes.reduce(|x, y| self.b.arithmetic(op, &x, &y)),
                (_, Some(&(_, predicate))) => lanes.reduce(|x, y| self.b.extreme(predicate, &x, &y)),
                _ => None,
            },
        )
    }
}

/// Sums ever wider fields within each 32 bits, and then those sums.
fn count_ones(b: &mut Builder, value: &Value) -> Value {
    let mut total = Value::zero(32);
    for chunk in value.chunks(32) {
        let mut sums = chunk.resized(32, Fill::Zero);
        for field in [1, 2, 4, 8, 16] {
            let kept = Value::int(32, (u32::MAX / ((1 << field) + 1)).into());
            let [low, high] = [0, field].map(|shift| b.arithmetic(And, &sums.shifted_right(shift, Fill::Zero), &kept));
            sums = b.arithmetic(Add, &low, &high);
        }
        total = b.arithmetic(Add, &total, &sums);
    }
    total.resized(value.bits(), Fill::Zero)
}

fn leading_zeros(b: &mut Builder, value: &Value) -> Value {
    let steps = 0..value.bits().next_power_of_two().trailing_zeros();
    let smeared = steps.fold(value.clone(), |x, step| b.arithmetic(Or, &x, &x.shifted_right(1 << step, Fill::Zero)));
    let above = b.not(&smeared);
    count_ones(b, &above)
}

fn trailing_zeros(b: &mut Builder, value: &Value) -> Value {
    let (less, complement) = (b.arithmetic(Add, value, &Value::int(value.bits(), -1)), b.not(value));
    let below = b.arithmetic(And, &less, &complement);
    count_ones(b, &below)
}

/// The wrapped result, and whether it differs from the exact one.
fn checked(b: &mut Builder, op: BinaryOp, fill: Fill, x: &[Value]) -> [Value; 2] {
    let bits = x[0].bits();
    let wide = if op == Mul { 2 * bits } else { bits + 1 };
    let exact = b.arithmetic(op, &x[0].resized(wide, fill), &x[1].resized(wide, fill));
    let wrapped = exact.slice(0, bits);
    let overflows = b.compare(Ne, &exact.above(bits), &wrapped.resized(wide, fill).above(bits));
    [wrapped, overflows]
}

fn saturated(b: &mut Builder, op: BinaryOp, fill: Fill, x: &[Value]) -> Value {
    let ([wrapped, overflows], bits) = (checked(b, op, fill, x), x[0].bits());
    let limit = match (fill, op) {
        (Fill::Sign, _) => {
            let largest = Value::int(bits, -1).shifted_right(1, Fill::Zero);
            b.arithmetic(Xor, &x[0].top_bit().resized(bits, Fill::Sign), &largest)
        }
        (_, Add) => Value::int(bits, -1),
        _ => Value::zero(bits),
    };
    b.select(&overflows, &limit, &wrapped)
}

/// Both operands side by side, shifted.
fn funnel(b: &mut Builder, shift: BinaryOp, x: &[Value]) -> Value {
    let bits = x[0].bits();
    let amount = if bits == 1 { Value::zero(1) } else { b.arithmetic(URem, &x[2], &Value::int(bits, bits.into())) };
    b.arithmetic(shift, &Value::concat([x[1].clone(), x[0].clone()]), &amount.resized(2 * bits, Fill::Zero))
}
