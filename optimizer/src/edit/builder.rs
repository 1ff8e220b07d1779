//! Plans an edit. New instructions go before a chosen one, take its debug location, and are simplified as they
//! are made.

use super::Edit;
use crate::body::Position;
use crate::context::Cx;
use ldst_ir::{Access, Argument, Attachment, BinaryOp, BlockId, Call, CastOp, ConstantKind, Flags, Function, Global};
use ldst_ir::{Inst, InstId, MetadataKind, Name, Op, Param, Type, Value};

pub struct Builder<'c, 'a> {
    pub cx: &'c Cx<'a>,
    position: InstId,
    /// A new block that is being filled. The position then gives only the debug location.
    open_block: Option<BlockId>,
    edit: Edit,
}

impl<'a> Cx<'a> {
    /// Starts an edit whose new instructions go before `position`.
    pub fn edit(&self, position: InstId) -> Builder<'_, 'a> {
        Builder { cx: self, position, open_block: None, edit: Edit::default() }
    }
}

impl<'a> Builder<'_, 'a> {
    pub fn move_to(&mut self, position: InstId) {
        (self.position, self.open_block) = (position, None);
    }

    /// Adds empty blocks, each of which must be given a terminator.
    pub fn new_blocks<const COUNT: usize>(&mut self) -> [BlockId; COUNT] {
        let first = self.cx.function().blocks.len() as u32 + self.edit.blocks;
        self.edit.blocks += COUNT as u32;
        std::array::from_fn(|index| BlockId(first + index as u32))
    }

    /// Makes new instructions go at the end of a new block.
    pub fn move_to_end(&mut self, block: BlockId) {
        self.open_block = Some(block);
    }

    pub fn finish(self) -> Option<Edit> {
        Some(self.edit)
    }

    /// Ends the edit by replacing one instruction.
    pub fn finish_replacing(mut self, old: InstId, new: Value) -> Option<Edit> {
        self.replace(old, new);
        self.finish()
    }

    /// Ends the edit by removing one instruction.
    pub fn finish_removing(mut self, id: InstId) -> Option<Edit> {
        self.remove(id);
        self.finish()
    }

    /// Gives the uses of `old` to `new`, and its name too if `new` is new, and removes it.
    pub fn replace(&mut self, old: InstId, new: Value) {
        let name = &self.cx.inst(old).name;
        if let Some(inst) = self.planned(&new).filter(|inst| inst.name.is_none()) {
            inst.name = name.clone();
        }
        self.edit.replaced.push((old, new));
        self.remove(old);
    }

    pub fn remove(&mut self, id: InstId) {
        self.edit.removed.push(id);
    }

    /// Changes an instruction in place. The operands must stay as they are.
    pub fn amend(&mut self, id: InstId, change: impl FnOnce(&mut Inst)) {
        let mut inst = self.cx.inst(id).clone();
        change(&mut inst);
        self.edit.amended.push((id, inst));
    }

    fn planned_index(&self, id: InstId) -> Option<usize> {
        (id.0 as usize).checked_sub(self.cx.function().insts.len())
    }

    /// The instruction that computes a value, if this edit adds it.
    pub fn planned<'s>(&'s mut self, value: &Value) -> Option<&'s mut Inst> {
        let Value::Inst(id) = value else { return None };
        let index = self.planned_index(*id)?;
        Some(&mut self.edit.added[index].0)
    }

    pub fn inst_of(&self, value: &Value) -> Option<&Inst> {
        let Value::Inst(id) = value else { return None };
        Some(self.planned_index(*id).map_or_else(|| self.cx.inst(*id), |index| &self.edit.added[index].0))
    }

    pub fn type_of(&self, value: &Value) -> Type {
        self.inst_of(value).map_or_else(|| self.cx.function().type_of(value), |inst| &inst.ty).clone()
    }

    /// Adds an instruction as it is.
    pub fn push(&mut self, ty: Type, op: Op, mut metadata: Vec<Attachment>) -> Value {
        let model = self.cx.inst(self.position);
        metadata.retain(|attachment| attachment.kind != MetadataKind::Dbg);
        metadata.splice(0..0, model.metadata.iter().filter(|attachment| attachment.kind == MetadataKind::Dbg).cloned());
        let id = InstId((self.cx.function().insts.len() + self.edit.added.len()) as u32);
        let at = self.open_block.map_or(Position::Before(self.position), Position::End);
        self.edit.added.push((Inst { name: None, ty, op, metadata, line: model.line }, at));
        Value::Inst(id)
    }

    /// The result of a pure operation, which is added only if no simpler value will do.
    pub fn compute(&mut self, ty: Type, op: Op) -> Value {
        let simpler = self.fold(&ty, &op).or_else(|| self.simplify(&ty, &op));
        simpler.unwrap_or_else(|| self.push(ty, op, Vec::new()))
    }

    /// A copy of an instruction, with its metadata, in which one operand is another.
    pub fn copy_with(&mut self, id: InstId, old: &Value, new: &Value) -> Value {
        let Inst { ty, mut op, metadata, .. } = self.cx.inst(id).clone();
        op.for_each_operand_mut(|operand| {
            if operand == old {
                *operand = new.clone();
            }
        });
        self.push(ty, op, metadata)
    }

    pub fn load(&mut self, ty: Type, pointer: Value, align: u64, metadata: Vec<Attachment>) -> Value {
        self.push(ty, Op::Load { pointer, access: Access::plain(align) }, metadata)
    }

    pub fn store(&mut self, value: Value, pointer: Value, align: u64, metadata: Vec<Attachment>) {
        self.push(Type::Void, Op::Store { value, pointer, access: Access::plain(align) }, metadata);
    }

    pub fn cast(&mut self, op: CastOp, value: Value, ty: Type) -> Value {
        if self.type_of(&value) == ty { value } else { self.compute(ty, Op::Cast { op, flags: Flags::empty(), value }) }
    }

    pub fn binary(&mut self, op: BinaryOp, lhs: Value, rhs: Value) -> Value {
        self.compute(self.type_of(&lhs), Op::Binary { op, flags: Flags::empty(), lhs, rhs })
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.compute(self.type_of(&then), Op::Select { flags: Flags::empty(), condition, then, otherwise })
    }

    /// A phi at the top of a block.
    pub fn phi(&mut self, block: BlockId, ty: Type, incoming: Vec<(Value, BlockId)>) -> Value {
        let position = std::mem::replace(&mut self.position, self.cx.body.first(block));
        let phi = self.push(ty, Op::Phi { flags: Flags::empty(), incoming }, Vec::new());
        self.position = position;
        phi
    }

    /// Gives a new phi its operands.
    pub fn set_incoming(&mut self, phi: &Value, edges: Vec<(Value, BlockId)>) {
        if let Some(Op::Phi { incoming, .. }) = self.planned(phi).map(|inst| &mut inst.op) {
            *incoming = edges;
        }
    }

    /// The value, frozen unless the `not-undef` guard finds no need.
    pub fn frozen(&mut self, value: &Value) -> Value {
        if self.cx.holds(crate::Guard::NotUndef, self.cx.is_defined(value)) {
            return value.clone();
        }
        self.push(self.type_of(value), Op::Freeze(value.clone()), Vec::new())
    }

    pub fn extract(&mut self, vector: Value, index: Value) -> Value {
        self.compute(self.type_of(&vector).scalar().clone(), Op::ExtractElement { vector, index })
    }

    pub fn insert(&mut self, vector: Value, element: Value, index: Value) -> Value {
        self.compute(self.type_of(&vector), Op::InsertElement { vector, element, index })
    }

    /// Picks lanes from one vector, or from two of the same type.
    pub fn shuffle(&mut self, first: Value, second: Option<Value>, mask: Vec<Option<u32>>) -> Value {
        let source = self.type_of(&first);
        let ty = Type::vector(mask.len() as u32, source.scalar().clone());
        self.compute(ty, Op::ShuffleVector { first, second: second.unwrap_or_else(|| Value::poison(source)), mask })
    }

    /// The integer type in which offsets from a pointer are computed.
    pub fn index_bits(&self, pointer: &Value) -> u32 {
        self.cx.layout.index_bits(self.type_of(pointer).address_space().unwrap_or_default())
    }

    pub fn gep(&mut self, flags: Flags, element: Type, base: Value, index: Value) -> Value {
        self.compute(self.type_of(&base), Op::Gep { flags, element, base, indices: vec![index] })
    }

    /// The address `delta` bytes from a pointer, counted from its base if it is itself at a constant offset.
    pub fn offset(&mut self, pointer: &'a Value, delta: i64) -> Value {
        if delta == 0 {
            return pointer.clone();
        }
        let (base, offset) = self.cx.constant_gep(pointer).unwrap_or((pointer, 0));
        let index = Value::int(self.index_bits(pointer), (offset + delta).into());
        self.gep(Flags::empty(), Type::Int(8), base.clone(), index)
    }

    /// A pointer to the same place that is usable at the current position, if one can be made from its root.
    /// Unlike the original, it is never poison unless the root is.
    pub fn rebuilt(&mut self, pointer: &'a Value) -> Option<Value> {
        let address = self.cx.address(pointer);
        let is_possible = address.terms.is_empty() && self.cx.is_available(address.root, self.position);
        is_possible.then(|| self.offset(address.root, address.offset))
    }

    /// The pointer itself if it is usable at the current position, or else [`rebuilt`](Builder::rebuilt).
    pub fn reachable(&mut self, pointer: &'a Value) -> Option<Value> {
        if self.cx.is_available(pointer, self.position) { Some(pointer.clone()) } else { self.rebuilt(pointer) }
    }

    /// Adds a global under a fresh name, if the module may grow.
    pub fn add_global(&mut self, stem: &str, global: Global) -> Option<Value> {
        let module = Some(self.cx.module).filter(|_| self.cx.policy.may_extend_module)?;
        let is_free = |name: &Name| {
            !module.globals.contains_key(name)
                && !module.functions.contains_key(name)
                && !module.aliases.contains_key(name)
        };
        let name = (module.globals.len()..).map(|number| Name::new(format!("{stem}.{number}"))).find(is_free)?;
        let address = Value::constant(Type::Ptr(global.space), ConstantKind::Global(name.clone()));
        self.edit.globals.push((name, global));
        Some(address)
    }

    /// Calls an intrinsic that is declared already, or that can be declared.
    pub fn call_intrinsic(&mut self, name: &str, result: Type, arguments: Vec<Value>) -> Option<Value> {
        if !self.cx.module.functions.contains_key(name) {
            crate::context::when(self.cx.policy.may_extend_module)?;
            let param = |value| Param { name: None, ty: self.type_of(value), attributes: Default::default() };
            self.edit.declarations.push(Function::new(name, result.clone(), arguments.iter().map(param).collect()));
        }
        let call = Call {
            callee: Value::constant(Type::Ptr(self.cx.layout.program_space()), ConstantKind::Global(name.into())),
            arguments: arguments.into_iter().map(|value| Argument { value, attributes: Default::default() }).collect(),
            attributes: Default::default(),
            result_attributes: Default::default(),
            flags: Flags::empty(),
            style: Default::default(),
            bundles: Vec::new(),
        };
        Some(self.push(result, Op::Call(Box::new(call)), Vec::new()))
    }
}
