//! The ids of threads and groups, accesses through descriptors, and casts between address spaces.

use super::convention::{FIRST_GROUP_ID, THREAD_IDS};
use super::{CONSTANT, FLAT, GLOBAL, Generation, Gpu, LOCAL, PRIVATE, Role, descriptors};
use crate::machine::*;
use ldst_ir::{self as ir, AddrSpace, BinaryOp, Call, IntPredicate, Type};

/// In a policy: the access is volatile.
const VOLATILE: u32 = 1 << 31;

/// The operands of an intrinsic that are still to be read.
struct Operands<'l, 'a> {
    lowering: &'l mut Lowering<'a>,
    rest: std::slice::Iter<'l, ir::Argument>,
}

const MALFORMED: &str = "an intrinsic with these operands";

impl<'l> Operands<'l, '_> {
    fn next(&mut self) -> Lowered<&'l ir::Value> {
        Ok(&self.rest.next().ok_or(MALFORMED)?.value)
    }

    fn value(&mut self) -> Lowered<Value> {
        self.next().and_then(|operand| self.lowering.value(operand))
    }

    fn word(&mut self) -> Lowered<Operand> {
        let value = Some(self.value()?).filter(|value| value.bits() == 32).ok_or(MALFORMED)?;
        Ok(self.lowering.b.operand(&value))
    }

    fn constant(&mut self) -> Lowered<u32> {
        Ok(self.value()?.as_constant().ok_or(MALFORMED)? as u32)
    }

    fn uniform(&self, operand: Operand) -> Lowered<Operand> {
        self.lowering
            .b
            .code
            .is_uniform(operand)
            .then_some(operand)
            .ok_or("a descriptor or a scalar offset that is not uniform".into())
    }

    fn descriptor(&mut self, bits: u32) -> Lowered<Vec<Operand>> {
        let value = Some(self.value()?).filter(|value| value.bits() == bits).ok_or(MALFORMED)?;
        value
            .chunks(32)
            .iter()
            .map(|word| {
                let word = self.lowering.b.operand(word);
                self.uniform(word)
            })
            .collect()
    }

    /// An offset, with its constant part apart.
    fn offset(&mut self) -> Lowered<Address> {
        let operand = self.word()?;
        let sum = operand.reg().and_then(|reg| self.lowering.b.code.definition(reg));
        Ok(
            match (
                operand,
                sum.filter(|inst| inst.op == Op::Binary(BinaryOp::Add, Width::W32)).map(|inst| &inst.uses[..]),
            ) {
                (_, Some(&[Operand::Reg(base), Operand::Imm(offset)])) => Address::new(Base::Reg(base), offset),
                (Operand::Imm(offset), _) => Address::new(Base::Absolute, offset),
                _ => Address::new(Base::Reg(self.lowering.b.register(operand, Width::W32)), 0),
            },
        )
    }
}

fn described(address: Address, bytes: u32, descriptor: Descriptor) -> Mem {
    let volatile = descriptor.policy & VOLATILE != 0;
    Mem { volatile, descriptor: Some(descriptor), ..Mem::new(address, GLOBAL, Width::W32, bytes, 4) }
}

impl Gpu<'_> {
    /// `name` is without `llvm.amdgcn.`.
    pub(super) fn lower_intrinsic(
        &self,
        lowering: &mut Lowering,
        name: &str,
        call: &Call,
        result: &Type,
    ) -> Lowered<Option<Value>> {
        let words: Vec<&str> = name.split('.').filter(|&word| word != "ptr").collect();
        let bytes = lowering.bits_of(result)?.div_ceil(8);
        let mut operands = Operands { lowering, rest: call.arguments.iter() };
        let axis = |name| ["x", "y", "z"].iter().position(|each| each == name).map(|axis| axis as u32);
        let (stored, mem) = match &words[..] {
            ["workitem", "id", name] => return Ok(axis(name).and_then(|axis| self.thread_id(operands.lowering, axis))),
            ["workgroup", "id", name] => return Ok(axis(name).and_then(|axis| self.group_id(operands.lowering, axis))),
            [layout @ ("raw" | "struct"), kind @ ("buffer" | "tbuffer"), action @ ("load" | "store"), _] => {
                let stored = (*action == "store").then(|| operands.value()).transpose()?;
                let bytes = stored.as_ref().map_or(bytes, |value| value.bits().div_ceil(8));
                (stored, buffer(&mut operands, *layout == "struct", *kind == "tbuffer", bytes)?)
            }
            ["s", "buffer", "load", _] => (None, constant_buffer(&mut operands, bytes)?),
            ["image", "load", shape @ ("1d" | "2d" | "3d"), ..] => {
                (None, image(&mut operands, shape.as_bytes()[0] - b'0', bytes)?)
            }
            _ => return Ok(None),
        };
        let is_formatted = matches!(
            mem.descriptor,
            Some(Descriptor { kind: DescriptorKind::Typed(_) | DescriptorKind::Image(_), .. })
        );
        let lane_bits = call
            .arguments
            .first()
            .filter(|_| stored.is_some())
            .map_or(result, |data| lowering.function.type_of(&data.value))
            .scalar();
        let has_whole_words =
            mem.bytes.is_multiple_of(4) && (!is_formatted || (lowering.bits_of(lane_bits)? == 32 && mem.bytes <= 16));
        let is_narrow = mem.bytes <= 2 && !is_formatted && !super::is_scalar(&mem);
        if !has_whole_words && !is_narrow {
            return Ok(None);
        }
        Ok(Some(match stored {
            Some(value) => {
                lowering.b.write(&mem, &value.resized(8 * mem.bytes, Fill::Zero), Width::W32);
                Value::default()
            }
            None => lowering.b.read(mem, Width::W32).slice(0, lowering.bits_of(result)?),
        }))
    }

    fn thread_id(&self, lowering: &mut Lowering, axis: u32) -> Option<Value> {
        let (reg, low) = match (self.role, self.generation) {
            (Role::Shader, _) => return None,
            (Role::Function, _) => (THREAD_IDS, 10 * axis),
            (Role::Kernel, Generation::Gfx9) => {
                return Some(Value::of(lowering.input(Reg { id: axis, ..THREAD_IDS }), 32));
            }
            (Role::Kernel, Generation::Gfx11) => (Reg { id: 0, ..THREAD_IDS }, 10 * axis),
        };
        Some(Value::of(lowering.input(reg), 32).slice(low, 10).resized(32, Fill::Zero))
    }

    fn group_id(&self, lowering: &mut Lowering, axis: u32) -> Option<Value> {
        let first = if self.role == Role::Kernel { self.generation.user_registers() } else { FIRST_GROUP_ID };
        (self.role != Role::Shader).then(|| Value::of(lowering.input(Reg::new(Bank::Uniform, first + axis, 4)), 32))
    }
}

fn buffer(operands: &mut Operands, has_index: bool, is_typed: bool, bytes: u32) -> Lowered<Mem> {
    let (words, index) = (operands.descriptor(128)?, has_index.then(|| operands.word()).transpose()?);
    let (address, displacement) = (operands.offset()?, operands.word()?);
    let kind = if is_typed { DescriptorKind::Typed(operands.constant()? & 0x7f) } else { DescriptorKind::Buffer };
    let (displacement, policy) = (operands.uniform(displacement)?, operands.constant()?);
    Ok(described(
        address,
        bytes,
        Descriptor { kind, words, coordinates: index.into_iter().collect(), displacement, policy },
    ))
}

/// At an offset that is not uniform it is an ordinary buffer load.
fn constant_buffer(operands: &mut Operands, bytes: u32) -> Lowered<Mem> {
    let words = operands.descriptor(128)?;
    // A scalar load adds its two offsets without wrapping.
    let may_wrap = !operands
        .rest
        .as_slice()
        .first()
        .is_some_and(|offset| descriptors::is_exact_sum(operands.lowering.function, &offset.value));
    let mut address = operands.offset()?;
    let is_uniform = address.base_register().is_none_or(|base| operands.lowering.b.code.is_uniform(base.into()));
    if let Some(base) = address.base_register().filter(|_| is_uniform && may_wrap) {
        let sum = operands.lowering.b.binary(BinaryOp::Add, Width::W32, base.into(), Operand::Imm(address.offset));
        address = Address::new(Base::Reg(operands.lowering.b.register(sum, Width::W32)), 0);
    }
    let kind = if is_uniform { DescriptorKind::UniformBuffer } else { DescriptorKind::Buffer };
    let descriptor = Descriptor {
        kind,
        words,
        coordinates: Vec::new(),
        displacement: Operand::Imm(0),
        policy: operands.constant()?,
    };
    Ok(Mem { is_invariant: true, is_uniform, ..described(address, bytes, descriptor) })
}

fn image(operands: &mut Operands, dimensions: u8, bytes: u32) -> Lowered<Mem> {
    let channels = operands.constant()?;
    let coordinates = (0..dimensions).map(|_| operands.word()).collect::<Lowered<_>>()?;
    let (words, failure_control, policy) = (operands.descriptor(256)?, operands.constant()?, operands.constant()?);
    if failure_control != 0 || channels > 15 || 4 * channels.count_ones() != bytes {
        return Err("an image load whose result is not one word for each channel".into());
    }
    let descriptor =
        Descriptor { kind: DescriptorKind::Image(channels), words, coordinates, displacement: Operand::Imm(0), policy };
    Ok(described(Address::new(Base::Absolute, 0), bytes, descriptor))
}

/// Local and private memory are windows in the flat space, and their null is all ones.
pub fn cast_pointer(b: &mut Builder, pointer: &Value, from: AddrSpace, to: AddrSpace) -> Option<Value> {
    let (null, cast) = match (from, to) {
        (FLAT | GLOBAL | CONSTANT, FLAT | GLOBAL | CONSTANT) => return Some(pointer.clone()),
        (FLAT, LOCAL | PRIVATE) => (0, pointer.slice(0, 32)),
        (LOCAL | PRIVATE, FLAT) => {
            let window = b.code.fresh(Bank::Uniform, 8);
            let read = if from == LOCAL { "s_mov_b64 {}, src_shared_base" } else { "s_mov_b64 {}, src_private_base" };
            b.push(Inst::new(Op::Native(read), &[window], &[]));
            (-1, Value::concat([pointer.clone(), Value::of(window, 64).above(32)]))
        }
        _ => return None,
    };
    let is_valid = b.compare(IntPredicate::Ne, pointer, &Value::int(pointer.bits(), null));
    Some(b.select(&is_valid, &cast, &Value::int(cast.bits(), !null)))
}
