//! The instructions that compute a value, and the choice of how each instruction is lowered.

use super::Lowering;
use crate::machine::{Builder, Fill, Lowered, Value, divides, leaves, rearranged};
use ldst_ir::{self as ir, BinaryOp, CastOp, InstId, IntPredicate, Op, Type};

/// A wider division would be a very long run of instructions.
const WIDEST_DIVISION: u32 = 128;

/// An instruction, for an error.
pub(super) fn keyword(op: &Op) -> String {
    let word = match op {
        Op::Binary { op, .. } => op.to_string(),
        Op::Cast { op, .. } => op.to_string(),
        Op::Other(other) => other.opcode.to_string(),
        Op::FNeg { .. } => "fneg".into(),
        Op::FCmp { .. } => "fcmp".into(),
        Op::Invoke { .. } => "invoke".into(),
        Op::LandingPad { .. } => "landingpad".into(),
        Op::Resume(_) => "resume".into(),
        _ => return "this instruction".into(),
    };
    format!("`{word}`")
}

impl Lowering<'_> {
    pub(super) fn instruction(&mut self, id: InstId) -> Lowered<()> {
        let inst = &self.function[id];
        self.bits_of(&inst.ty)?;
        let value = match &inst.op {
            Op::Phi { .. } | Op::DebugRecord { .. } => return Ok(()),
            Op::Alloca { .. } | Op::Gep { .. } => return self.define_address(id),
            Op::Store { value, pointer, access } => return self.store(value, pointer, access),
            Op::Fence(atomic) => return self.fence(atomic),
            Op::Load { pointer, access } => self.load(inst, pointer, access)?,
            Op::AtomicRmw { op, pointer, value, access } => self.update(*op, pointer, value, access)?,
            Op::CmpXchg { pointer, expected, new, access, failure, .. } => {
                self.compare_swap(pointer, [expected, new], access, *failure)?
            }
            Op::Call(call) => self.call(call, &inst.ty)?,
            op => self.operation(op, &inst.ty)?,
        };
        self.values.insert(id, value);
        Ok(())
    }

    pub(super) fn operation(&mut self, op: &Op, ty: &Type) -> Lowered<Value> {
        match op {
            Op::Binary { op, lhs, rhs, .. } if matches!(ty.scalar(), Type::Int(_)) => self.binary(*op, lhs, rhs, ty),
            Op::ICmp { predicate, lhs, rhs, .. } => {
                self.lanewise(&[lhs, rhs], |b, x| b.compare(*predicate, &x[0], &x[1]))
            }
            Op::Cast { op: cast, value, .. } => self.cast(*cast, value, ty)?.ok_or_else(|| keyword(op)),
            Op::Freeze(value) => self.value(value),
            Op::Select { condition, then, otherwise, .. } if self.function.type_of(condition).is_vector() => {
                self.lanewise(&[condition, then, otherwise], |b, x| b.select(&x[0], &x[1], &x[2]))
            }
            Op::Select { condition, then, otherwise, .. } => {
                let (bit, then, otherwise) = (self.value(condition)?, self.value(then)?, self.value(otherwise)?);
                Ok(self.b.select(&bit, &then, &otherwise))
            }
            Op::ExtractElement { vector, index } => {
                let (lanes, index) = (self.lanes(vector)?, self.value(index)?);
                Ok(lanes.iter().enumerate().skip(1).fold(lanes[0].clone(), |chosen, (number, lane)| {
                    let is_this = names_lane(&mut self.b, &index, number);
                    self.b.select(&is_this, lane, &chosen)
                }))
            }
            Op::InsertElement { vector, element, index } => {
                let (mut lanes, element, index) = (self.lanes(vector)?, self.value(element)?, self.value(index)?);
                for (number, lane) in lanes.iter_mut().enumerate() {
                    let is_this = names_lane(&mut self.b, &index, number);
                    *lane = self.b.select(&is_this, &element, lane);
                }
                Ok(self.vector(lanes))
            }
            Op::ShuffleVector { first, second, mask } => {
                let lanes = [self.lanes(first)?, self.lanes(second)?].concat();
                let lane =
                    |index: &Option<u32>| index.map_or(Value::zero(lanes[0].bits()), |i| lanes[i as usize].clone());
                Ok(self.vector(mask.iter().map(lane).collect()))
            }
            Op::ExtractValue { aggregate, path } => {
                let low = self.member_position(self.function.type_of(aggregate), path)?;
                Ok(self.value(aggregate)?.slice(low, self.bits_of(ty)?))
            }
            Op::InsertValue { aggregate, element, path } => {
                Ok(self.value(aggregate)?.replacing(self.member_position(ty, path)?, self.value(element)?))
            }
            _ => Err(keyword(op)),
        }
    }

    fn binary(&mut self, op: BinaryOp, lhs: &ir::Value, rhs: &ir::Value, ty: &Type) -> Lowered<Value> {
        if divides(op) && self.bits_of(ty.scalar())? > WIDEST_DIVISION {
            return Err(format!("`{op}` of type `{ty}`"));
        }
        if !matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) {
            return self.lanewise(&[lhs, rhs], |b, x| b.arithmetic(op, &x[0], &x[1]));
        }
        let (a, b) = (self.value(lhs)?, self.value(rhs)?);
        Ok(rearranged(op, &b, &a).unwrap_or_else(|| self.b.arithmetic(op, &a, &b)))
    }

    fn cast(&mut self, op: CastOp, value: &ir::Value, ty: &Type) -> Lowered<Option<Value>> {
        let bits = self.bits_of(ty.scalar())?;
        let fill = match op {
            CastOp::BitCast => return self.value(value).map(Some),
            CastOp::AddrSpaceCast => {
                let spaces = self.function.type_of(value).address_space().zip(ty.address_space());
                let (pointer, machine) = (self.value(value)?, self.b.machine);
                let spaces = spaces.filter(|_| !ty.is_vector());
                return Ok(spaces.and_then(|(from, to)| machine.cast_pointer(&mut self.b, &pointer, from, to)));
            }
            CastOp::SExt => Fill::Sign,
            CastOp::Trunc | CastOp::ZExt | CastOp::PtrToInt | CastOp::PtrToAddr | CastOp::IntToPtr => Fill::Zero,
            _ => return Ok(None),
        };
        self.lanewise(&[value], |_, x| x[0].resized(bits, fill)).map(Some)
    }

    fn member_position(&self, mut ty: &Type, path: &[u32]) -> Lowered<u32> {
        let mut low = 0;
        for &index in path {
            low += (0..index.into())
                .filter_map(|i| ty.member(i))
                .map(|member| self.bits_of(member))
                .sum::<Lowered<u32>>()?;
            ty = ty.member(index.into()).unwrap_or(ty);
        }
        Ok(low)
    }

    /// The scalars and vectors of a value, with their types.
    pub(super) fn members(&self, value: &Value, ty: &Type) -> Lowered<Vec<(Value, Type)>> {
        let mut low = 0;
        let member = |leaf: Type| {
            let bits = self.bits_of(&leaf)?;
            low += bits;
            Ok((value.slice(low - bits, bits), leaf))
        };
        leaves(ty).into_iter().map(member).collect()
    }
}

fn names_lane(b: &mut Builder, index: &Value, number: usize) -> Value {
    let index = index.resized(index.bits().clamp(32, 64), Fill::Zero);
    match index.as_constant() {
        Some(constant) => Value::int(1, (constant == number as u64).into()),
        None => b.compare(IntPredicate::Eq, &index, &Value::int(index.bits(), number as i64)),
    }
}
