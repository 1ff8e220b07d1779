//! From IR to machine instructions in SSA form.
//!
//! Assumes a well-formed function. Vectors and wide integers end up in words, undef and poison become zeros, and each
//! access is one that the target has. Whatever is not understood is refused by name.

mod accesses;
mod addresses;
mod atomics;
mod blocks;
mod calls;
mod flow;
mod intrinsics;
mod operations;

pub use addresses::gep_steps;

use super::{
    Address, Bank, Base, Block, Builder, Code, Inst, Label, Lowered, Machine, Op, Prototype, Reg, Signature, Value,
};
use ldst_ir::{self as ir, Constant, ConstantKind, DataLayout, Function, InstId, Module, Target, Type};
use rustc_hash::FxHashMap;

/// The work on a value grows with the square of its size at worst.
const WIDEST_VALUE: u64 = 4096;

pub struct Lowering<'a> {
    pub b: Builder<'a>,
    pub function: &'a Function,
    module: &'a Module,
    layout: &'a DataLayout,
    target: &'static Target,
    signature: Signature,
    params: Vec<Value>,
    values: FxHashMap<InstId, Value>,
    /// Pointers whose constant offset is kept apart.
    addresses: FxHashMap<InstId, Address>,
    /// For some bases, an offset at which they have an alignment, as far as the current block knows.
    alignments: FxHashMap<Base, (i64, u64)>,
    /// Each physical register that is read on entry, and its copy.
    inputs: Vec<(Reg, Reg)>,
    /// The blocks in the order in which they were begun. The last is the current one.
    order: Vec<Label>,
    /// Where the returns meet, unless the last block is the only one that returns.
    exit: Option<Label>,
    /// It calls nothing that could free memory.
    is_leaf: bool,
}

/// The error also has the instruction at fault, if there is one.
pub fn lower(module: &Module, function: &Function, machine: &dyn Machine) -> Result<Code, (String, Option<InstId>)> {
    let blocks = vec![Block::default(); function.blocks.len()];
    let mut code = Code { blocks, big_endian: module.layout.big_endian(), ..Code::default() };
    let stack = module.layout.alloca_space();
    code.frame.space = (stack, super::Width::of(module.layout.pointer_bits(stack)));
    let is_intrinsic = |call: &ir::Call| call.callee.as_global().is_some_and(|name| name.starts_with("llvm."));
    let mut lowering = Lowering {
        b: Builder::new(&mut code, machine, function.blocks[0].insts[0]),
        function,
        module,
        layout: &module.layout,
        target: module.target(),
        signature: Signature::default(),
        params: Vec::new(),
        values: FxHashMap::default(),
        addresses: FxHashMap::default(),
        alignments: FxHashMap::default(),
        inputs: Vec::new(),
        order: vec![0],
        exit: None,
        is_leaf: function.body().filter_map(|(_, inst)| inst.op.as_call()).all(is_intrinsic),
    };
    lowering.take_parameters().map_err(|construct| (construct, None))?;
    lowering.body().map_err(|construct| (construct, Some(lowering.b.origin)))?;
    lowering.finish();
    code.remove_dead();
    Ok(code)
}

impl Lowering<'_> {
    fn take_parameters(&mut self) -> Lowered<()> {
        if self.function.header.variadic {
            return Err("a variadic function".into());
        }
        self.bits_of(&self.function.result)?;
        let mut signature = self.b.machine.own_signature(&Prototype::of(self.function))?;
        self.b.code.frame.incoming = signature.stack_bytes;
        for (param, passing) in self.function.params.iter().zip(std::mem::take(&mut signature.params)) {
            let value = self.parameter(param, &passing)?;
            self.params.push(value);
        }
        self.signature = signature;
        Ok(())
    }

    /// What a physical register held on entry.
    pub fn input(&mut self, physical: Reg) -> Reg {
        if let Some(&(_, copy)) = self.inputs.iter().find(|(known, _)| *known == physical) {
            return copy;
        }
        let copy = self.b.code.fresh(physical.bank, physical.bytes);
        self.b.code.registers[copy.index()].is_uniform = physical.bank == Bank::Uniform;
        self.inputs.push((physical, copy));
        copy
    }

    /// Puts the prologue first, and numbers the blocks by their order.
    fn finish(mut self) {
        self.flush();
        let code = self.b.code;
        let physical: Vec<Reg> = self.inputs.iter().map(|input| input.0).collect();
        let copies = self.inputs.iter().map(|&(from, to)| Inst::copy(to, from));
        let entry: Vec<_> =
            [Inst::new(Op::Enter, &physical, &[])].into_iter().chain(copies).map(|i| code.add(i)).collect();
        code.blocks[0].insts.splice(0..0, entry);
        let mut position = vec![0; code.blocks.len()];
        self.order.iter().enumerate().for_each(|(index, &label)| position[label] = index);
        code.blocks = self.order.iter().map(|&label| std::mem::take(&mut code.blocks[label])).collect();
        code.insts.iter_mut().for_each(|inst| inst.op.relabel(|label| position[label]));
        for phi in code.blocks.iter_mut().flat_map(|block| &mut block.phis) {
            phi.incoming.iter_mut().for_each(|(from, _)| *from = position[*from]);
        }
    }

    /// An aggregate's members follow each other from the lowest bit up, without padding.
    pub fn bits_of(&self, ty: &Type) -> Lowered<u32> {
        let bits = match ty {
            Type::Void => Some(0),
            Type::Array(count, member) => count.checked_mul(self.bits_of(member)?.into()).filter(|&bits| bits > 0),
            Type::Struct(body) => {
                let sizes = body.fields.iter().map(|field| self.bits_of(field).map(u64::from));
                Some(sizes.sum::<Lowered<_>>()?).filter(|&bits| bits > 0)
            }
            Type::ScalableVector(..) => None,
            _ => self.layout.size_in_bits(ty),
        };
        bits.filter(|&bits| bits <= WIDEST_VALUE)
            .map(|bits| bits as u32)
            .ok_or_else(|| format!("a value of type `{ty}`"))
    }

    pub fn value(&mut self, value: &ir::Value) -> Lowered<Value> {
        match value {
            ir::Value::Param(index) => Ok(self.params[*index as usize].clone()),
            ir::Value::Inst(id) if let Some(known) = self.values.get(id) => Ok(known.clone()),
            ir::Value::Inst(_) => self.pointer(value),
            ir::Value::Const(constant) => self.constant(constant),
            ir::Value::Metadata(_) => Err("a metadata operand".into()),
        }
    }

    fn constant(&mut self, constant: &std::sync::Arc<Constant>) -> Lowered<Value> {
        let (ty, bits) = (&constant.ty, self.bits_of(&constant.ty)?);
        Ok(match &constant.kind {
            ConstantKind::Bits(bits) => Value::constant(bits),
            ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison => Value::zero(bits),
            ConstantKind::Aggregate(members) => {
                let members = members.iter().map(|member| self.constant(member)).collect::<Lowered<_>>()?;
                Value::in_order(members, ty.is_vector() && self.b.code.big_endian)
            }
            ConstantKind::Splat(lane) => Value::concat(vec![self.constant(lane)?; ty.lanes() as usize]),
            ConstantKind::Bytes(bytes) => Value::concat(bytes.iter().map(|&byte| Value::int(8, byte.into()))),
            ConstantKind::Expr(op) if !matches!(**op, ir::Op::Gep { .. }) => self.operation(op, ty)?,
            ConstantKind::Expr(_) | ConstantKind::Global(_) => self.pointer(&ir::Value::Const(constant.clone()))?,
            ConstantKind::Opaque(text) => return Err(format!("the constant `{text}`")),
        })
    }

    /// A scalar is one lane.
    pub fn lanes(&mut self, value: &ir::Value) -> Lowered<Vec<Value>> {
        let (whole, count) = (self.value(value)?, self.function.type_of(value).lanes());
        Ok(whole.parts(whole.bits() / count, self.b.code.big_endian))
    }

    pub fn vector(&self, lanes: Vec<Value>) -> Value {
        Value::in_order(lanes, self.b.code.big_endian)
    }

    /// Applies an operation to each lane of its operands.
    fn lanewise(&mut self, operands: &[&ir::Value], apply: impl Fn(&mut Builder, &[Value]) -> Value) -> Lowered<Value> {
        let lanes = operands.iter().map(|operand| self.lanes(operand)).collect::<Lowered<Vec<_>>>()?;
        let at = |lane: usize| lanes.iter().map(|operand| operand[lane].clone()).collect::<Vec<_>>();
        let results = (0..lanes[0].len()).map(|lane| apply(&mut self.b, &at(lane))).collect();
        Ok(self.vector(results))
    }
}
