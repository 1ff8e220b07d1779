//! Appends instructions to a function, and declarations to its module. It makes no decisions.

use ldst_ir::{
    Access, Argument, Attribute, Attributes, BinaryOp, Block, BlockId, Call, CastOp, Constant, ConstantKind,
};
use ldst_ir::{Flags, Function, Global, Inst, IntPredicate, Module, Name, Op, Param, Target, Type, Value};
use std::sync::Arc;

pub const BYTE: Type = Type::Int(8);
pub const WORD: Type = Type::Int(64);

pub struct Emitter {
    pub module: Module,
    pub function: Function,
    pub block: BlockId,
}

/// A type as it appears in the name of an intrinsic.
pub fn mangle(ty: &Type) -> String {
    match ty {
        Type::Vector(count, lane) => format!("v{count}{}", mangle(lane)),
        Type::Ptr(space) => format!("p{space}"),
        Type::Float(kind) => format!("f{}", kind.bits()),
        other => other.to_string(),
    }
}

pub fn aggregate(ty: Type, members: impl IntoIterator<Item = Value>) -> Arc<Constant> {
    let members =
        members.into_iter().filter_map(|value| if let Value::Const(member) = value { Some(member) } else { None });
    Arc::new(Constant { ty, kind: ConstantKind::Aggregate(members.collect()) })
}

impl Emitter {
    pub fn new(target: &Target, name: Name) -> Emitter {
        let mut function = Function::new(name, WORD, Vec::new());
        function.blocks.push(Block { name: Some("entry".into()), insts: Vec::new() });
        Emitter { module: target.empty_module(), function, block: BlockId::ENTRY }
    }

    pub fn finish(mut self, result: Option<Value>) -> Module {
        self.function.result = result.as_ref().map_or(Type::Void, |value| self.type_of(value));
        self.push(Type::Void, Op::Ret(result));
        self.module.functions.insert(self.function.name.clone(), self.function);
        self.module
    }

    pub fn type_of(&self, value: &Value) -> Type {
        self.function.type_of(value).clone()
    }

    pub fn size_of(&self, ty: &Type) -> u32 {
        self.module.layout.store_size(ty).unwrap_or(0) as u32
    }

    pub fn param(&mut self, stem: &str, ty: Type, attributes: Vec<Attribute>) -> Value {
        let index = self.function.params.len();
        self.function.params.push(Param {
            name: Some(format!("{stem}{index}").into()),
            ty,
            attributes: Attributes(attributes),
        });
        Value::Param(index as u32)
    }

    pub fn global(&mut self, global: Global) -> Value {
        let name = Name::from(format!("{}.g{}", self.function.name, self.module.globals.len()));
        let address = Value::constant(Type::Ptr(global.space), ConstantKind::Global(name.clone()));
        self.module.globals.insert(name, global);
        address
    }

    pub fn new_block(&mut self) -> BlockId {
        let index = self.function.blocks.len();
        self.function.blocks.push(Block { name: Some(format!("b{index}").into()), insts: Vec::new() });
        BlockId(index as u32)
    }

    fn named(&self, ty: Type, op: Op) -> Inst {
        let name = (ty != Type::Void).then(|| format!("v{}", self.function.insts.len()).into());
        Inst { name, ..Inst::new(ty, op) }
    }

    pub fn push(&mut self, ty: Type, op: Op) -> Value {
        Value::Inst(self.function.append(self.block, self.named(ty, op)))
    }

    /// The instruction that was made last.
    pub fn last(&mut self) -> &mut Inst {
        self.function.insts.last_mut().expect("an instruction has been made")
    }

    /// An `alloca` at the top of the entry block.
    pub fn alloca(&mut self, element: Type, align: u64) -> Value {
        let ty = Type::Ptr(self.module.layout.alloca_space());
        let id = self.function.add(self.named(ty, Op::Alloca { element, count: None, align }));
        self.function[BlockId::ENTRY].insts.insert(0, id);
        Value::Inst(id)
    }

    pub fn binary(&mut self, op: BinaryOp, lhs: Value, rhs: Value) -> Value {
        self.flagged(op, Flags::empty(), lhs, rhs)
    }

    pub fn flagged(&mut self, op: BinaryOp, flags: Flags, lhs: Value, rhs: Value) -> Value {
        self.push(self.type_of(&lhs), Op::Binary { op, flags, lhs, rhs })
    }

    /// An integer constant in every lane of `ty`.
    pub fn splat(ty: &Type, bits: impl Fn(u32) -> ldst_ir::Bits) -> Value {
        let lane = Value::from(bits(width_of(ty)));
        if let Type::Vector(count, _) = ty {
            Value::Const(aggregate(ty.clone(), vec![lane; *count as usize]))
        } else {
            lane
        }
    }

    /// An operation whose right operand is a constant.
    pub fn with_constant(&mut self, op: BinaryOp, lhs: Value, constant: i128) -> Value {
        let rhs = Emitter::splat(&self.type_of(&lhs), |width| ldst_ir::Bits::signed(width, constant));
        self.binary(op, lhs, rhs)
    }

    pub fn cast(&mut self, op: CastOp, value: Value, ty: Type) -> Value {
        if self.type_of(&value) == ty { value } else { self.push(ty, Op::Cast { op, flags: Flags::empty(), value }) }
    }

    /// Truncates, or extends as `extension` says.
    pub fn resize(&mut self, extension: CastOp, value: Value, ty: Type) -> Value {
        let shrinks = width_of(&self.type_of(&value)) > width_of(&ty);
        self.cast(if shrinks { CastOp::Trunc } else { extension }, value, ty)
    }

    pub fn compare(&mut self, predicate: IntPredicate, lhs: Value, rhs: Value) -> Value {
        self.push(with_lane(&self.type_of(&lhs), Type::BOOL), Op::ICmp { predicate, flags: Flags::empty(), lhs, rhs })
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.push(self.type_of(&then), Op::Select { flags: Flags::empty(), condition, then, otherwise })
    }

    pub fn phi(&mut self, incoming: Vec<(Value, BlockId)>) -> Value {
        self.push(self.type_of(&incoming[0].0), Op::Phi { flags: Flags::empty(), incoming })
    }

    pub fn extract(&mut self, vector: Value, index: Value) -> Value {
        self.push(self.type_of(&vector).scalar().clone(), Op::ExtractElement { vector, index })
    }

    pub fn gep(&mut self, flags: Flags, element: Type, base: Value, indices: Vec<Value>) -> Value {
        self.push(self.type_of(&base), Op::Gep { flags, element, base, indices })
    }

    /// The type of offsets from a pointer.
    pub fn index_type(&self, pointer: &Value) -> Type {
        Type::Int(self.module.layout.index_bits(self.type_of(pointer).address_space().unwrap_or(0)))
    }

    pub fn index(&self, pointer: &Value, value: i64) -> Value {
        Value::int(width_of(&self.index_type(pointer)), value.into())
    }

    pub fn load(&mut self, ty: Type, pointer: Value, access: Access) -> Value {
        self.push(ty, Op::Load { pointer, access })
    }

    pub fn store(&mut self, value: Value, pointer: Value, access: Access) {
        self.push(Type::Void, Op::Store { value, pointer, access });
    }

    /// Calls a function, and declares it with the types of these arguments if it is new.
    pub fn call(&mut self, name: &str, result: Type, arguments: Vec<Value>) -> Value {
        if !self.module.functions.contains_key(name) {
            let param = |value| Param { name: None, ty: self.type_of(value), attributes: Attributes::default() };
            let declaration = Function::new(name, result.clone(), arguments.iter().map(param).collect());
            self.module.functions.insert(name.into(), declaration);
        }
        let call = Call {
            callee: Value::constant(Type::Ptr(self.module.layout.program_space()), ConstantKind::Global(name.into())),
            arguments: arguments
                .into_iter()
                .map(|value| Argument { value, attributes: Attributes::default() })
                .collect(),
            attributes: Attributes::default(),
            result_attributes: Attributes::default(),
            flags: Flags::empty(),
            style: Default::default(),
            bundles: Vec::new(),
        };
        self.push(result, Op::Call(Box::new(call)))
    }

    /// Calls `llvm.<family>`, overloaded on these types.
    pub fn intrinsic(&mut self, family: &str, overloads: &[Type], result: Type, arguments: Vec<Value>) -> Value {
        let suffix: String = overloads.iter().map(|ty| format!(".{}", mangle(ty))).collect();
        self.call(&format!("llvm.{family}{suffix}"), result, arguments)
    }

    /// `memset`, `memcpy` or `memmove`. `from` is the byte or the source.
    pub fn block_operation(&mut self, family: &str, to: Value, from: Value, length: Value, volatile: bool) {
        let overloads: Vec<_> =
            [&to, &from, &length].map(|value| self.type_of(value)).into_iter().filter(|ty| *ty != BYTE).collect();
        self.intrinsic(family, &overloads, Type::Void, vec![to, from, length, Value::int(1, volatile.into())]);
    }

    pub fn masked_load(&mut self, pointer: Value, align: u64, mask: Value, otherwise: Value) -> Value {
        let types = [self.type_of(&otherwise), self.type_of(&pointer)];
        self.intrinsic(
            "masked.load",
            &types,
            types[0].clone(),
            vec![pointer, Value::int(32, align.into()), mask, otherwise],
        )
    }

    pub fn masked_store(&mut self, value: Value, pointer: Value, align: u64, mask: Value) {
        let types = [self.type_of(&value), self.type_of(&pointer)];
        self.intrinsic("masked.store", &types, Type::Void, vec![value, pointer, Value::int(32, align.into()), mask]);
    }

    /// Words that together depend on every bit of a value which is not a pointer.
    pub fn words(&mut self, value: Value) -> Vec<Value> {
        let bits = self.module.layout.size_in_bits(&self.type_of(&value)).unwrap_or(0) as u32;
        let whole = self.cast(CastOp::BitCast, value, Type::Int(bits));
        let word = |shift: u32| {
            let shifted = if shift == 0 {
                whole.clone()
            } else {
                self.with_constant(BinaryOp::LShr, whole.clone(), shift.into())
            };
            self.resize(CastOp::ZExt, shifted, WORD)
        };
        (0..bits).step_by(64).map(word).collect()
    }
}

/// The width of an integer, or of the lanes of a vector of integers.
pub fn width_of(ty: &Type) -> u32 {
    if let Type::Int(width) = ty.scalar() { *width } else { 0 }
}

/// A type with as many lanes as `ty`, of another kind.
pub fn with_lane(ty: &Type, lane: Type) -> Type {
    if let Type::Vector(count, _) = ty { Type::vector(*count, lane) } else { lane }
}
