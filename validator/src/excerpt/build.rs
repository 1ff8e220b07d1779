//! Making the two functions of an excerpt.
//!
//! A value from before the window is computed again if that is simple arithmetic, since an address is of no use
//! without its base. Any other becomes a parameter. Each way out of the window returns the values that the rest
//! of the function uses, its own number, and the function's result if it is a `ret`.

use super::diff::{Diff, operands};
use super::window::Window;
use ldst_ir::{
    Attribute, Attributes, BinaryOp, Block, BlockId, CastOp, DataLayout, Flag, Function, Inst, InstId, MemoryEffects,
    Op, Param, StructType, Type, Value,
};
use rustc_hash::FxHashMap;

/// How many operations deep a value from before the window is computed again.
const DEPTH: u32 = 6;

pub struct Excerpt {
    pub functions: [Function; 2],
    /// Whether the whole function promises nothing that a new read could break.
    pub may_read_more: bool,
}

struct Builder<'b> {
    diff: &'b Diff<'b>,
    window: &'b Window,
    layout: &'b DataLayout,
    /// What both sides start from: the parameters, and the first block so far.
    common: Function,
    /// What stands for each of the source's values from before the window.
    inputs: FxHashMap<Value, Value>,
}

pub fn build(diff: &Diff, window: &Window, layout: &DataLayout) -> Option<Excerpt> {
    let whole = diff.functions[0];
    let mut common = Function::new(whole.name.clone(), Type::Void, Vec::new());
    let applies =
        |attribute: &&Attribute| matches!(attribute, Attribute::Flag(Flag::NullPointerIsValid) | Attribute::String(..));
    common.attributes = Attributes(whole.attributes.iter().filter(applies).cloned().collect());
    common.blocks = vec![Block::default(); window.blocks.len()];
    let mut builder = Builder { diff, window, layout, common, inputs: FxHashMap::default() };
    let outputs = builder.outputs();
    for side in 0..2 {
        let used = builder.insts(side).flat_map(|(_, id)| operands(&diff.functions[side][id]));
        for value in used.chain(outputs.iter().map(|pair| pair[side])) {
            builder.take_in(side, value)?;
        }
    }
    let fields = outputs
        .iter()
        .map(|pair| whole.type_of(pair[0]).clone())
        .chain([Type::Int(32), whole.result.clone()])
        .collect();
    builder.common.result = Type::Struct(StructType { name: None, fields, packed: false }.into());
    let restricts = |a: &Attribute| {
        matches!(a, Attribute::Flag(Flag::NoAlias | Flag::WriteOnly | Flag::ReadNone) | Attribute::Initializes(_))
    };
    let may_read_more = whole.attributes.memory() == MemoryEffects::ANY
        && !whole.params.iter().any(|p| p.attributes.iter().any(restricts));
    Some(Excerpt { functions: [builder.side(0, &outputs)?, builder.side(1, &outputs)?], may_read_more })
}

/// Ends a block by returning some fields of the result.
fn finish(function: &mut Function, block: BlockId, fields: impl Iterator<Item = (Value, u32)>) {
    let mut result = Value::poison(function.result.clone());
    for (element, field) in fields {
        let insert = Op::InsertValue { aggregate: result, element, path: vec![field] };
        result = Value::Inst(function.append(block, Inst::new(function.result.clone(), insert)));
    }
    function.append(block, Inst::new(Type::Void, Op::Ret(Some(result))));
}

/// Whether a window can hold an instruction. It cannot make or end an object that outlives it.
fn can_hold(inst: &Inst) -> bool {
    let name = inst.op.as_call().and_then(|call| call.callee.as_global()).map_or("", |name| name);
    let returns_pointer = inst.op.as_call().is_some() && inst.ty.address_space().is_some();
    !matches!(inst.op, Op::Alloca { .. } | Op::Invoke { .. } | Op::LandingPad { .. } | Op::Resume(_))
        && !["malloc", "calloc", "free"].contains(&name)
        && !returns_pointer
}

/// Whether every pointer that is derived from `root` is plainly so, by `getelementptr` alone, and is only accessed.
fn stays_in_sight(function: &Function, root: &Value) -> bool {
    let is_derived = |value: &Value| {
        let mut bases = std::iter::successors(Some(value), |value| match value {
            Value::Inst(id) if let Op::Gep { base, .. } = &function[*id].op => Some(base),
            _ => None,
        });
        bases.by_ref().take(DEPTH as usize).any(|base| base == root)
    };
    function.body().all(|(id, inst)| match &inst.op {
        Op::Load { .. } => true,
        Op::Store { value, .. } => !is_derived(value),
        Op::Gep { base, .. } => !is_derived(base) || is_derived(&Value::Inst(id)),
        Op::Call(call)
            if call.callee.as_global().is_some_and(|name| {
                ["llvm.mem", "llvm.lifetime.", "llvm.masked.load"].iter().any(|p| name.starts_with(p))
            }) =>
        {
            true
        }
        Op::AtomicRmw { value, .. } => !is_derived(value),
        _ => !operands(inst).into_iter().any(is_derived),
    })
}

impl<'b> Builder<'b> {
    fn range(&self, side: usize, block: BlockId) -> std::ops::Range<usize> {
        let start = if block == self.window.blocks[0] { self.window.skipped } else { 0 };
        start..self.diff.length(side, block) - self.window.cut.unwrap_or(0)
    }

    /// The window's instructions on one side, with the indices of their blocks.
    fn insts(&self, side: usize) -> impl Iterator<Item = (usize, InstId)> + use<'b> {
        let function = self.diff.functions[side];
        let parts: Vec<&[InstId]> =
            self.window.blocks.iter().map(|&block| &function[block].insts[self.range(side, block)]).collect();
        parts.into_iter().enumerate().flat_map(|(index, ids)| ids.iter().map(move |&id| (index, id)))
    }

    fn is_inside(&self, side: usize, value: &Value) -> bool {
        let Value::Inst(id) = value else { return false };
        let (block, position) = self.diff.places[side][id.0 as usize];
        self.window.blocks.contains(&block) && self.range(side, block).contains(&position)
    }

    /// The pairs of operands, of twins outside the window, that the window has to make agree.
    fn outputs(&self) -> Vec<[&'b Value; 2]> {
        let [source, target] = self.diff.functions;
        let mut outputs = Vec::new();
        let is_outside = |&(id, _): &(InstId, &Inst)| !self.is_inside(0, &Value::Inst(id));
        for (id, inst) in source.body().filter(is_outside) {
            let Some(twin) = self.diff.twin(0, id) else { continue };
            for (a, b) in operands(inst).into_iter().zip(operands(&target[twin])) {
                if (self.is_inside(0, a) || self.is_inside(1, b)) && !outputs.contains(&[a, b]) {
                    outputs.push([a, b]);
                }
            }
        }
        outputs
    }

    /// The source's name for a value from before the window, if it is one.
    fn before_window(&self, side: usize, value: &Value) -> Option<Value> {
        let Value::Inst(id) = *value else { return Some(value.clone()) };
        let (id, start) = (if side == 0 { id } else { self.diff.twin(1, id)? }, self.window.blocks[0]);
        let (block, position) = self.diff.places[0][id.0 as usize];
        let is_before =
            if block == start { position < self.window.skipped } else { self.diff.cfg().dominates(block, start) };
        is_before.then_some(Value::Inst(id))
    }

    /// Provides for a value that the window uses. `None` if it comes from nowhere that an excerpt can show.
    fn take_in(&mut self, side: usize, value: &Value) -> Option<()> {
        if !self.is_inside(side, value) {
            let value = self.before_window(side, value)?;
            self.input(&value, DEPTH);
        }
        Some(())
    }

    fn input(&mut self, value: &Value, depth: u32) -> Value {
        if let Some(known) =
            self.inputs.get(value).or(matches!(value, Value::Const(_) | Value::Metadata(_)).then_some(value))
        {
            return known.clone();
        }
        let whole = self.diff.functions[0];
        let is_simple = |inst: &&Inst| match inst.op {
            // An address is followed all the way, so that what is based on a pointer stays so.
            Op::Gep { .. } => true,
            Op::Binary { op, .. } => {
                depth > 0 && !matches!(op, BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem)
            }
            Op::Cast { op, .. } => {
                depth > 0 && matches!(op, CastOp::Trunc | CastOp::ZExt | CastOp::SExt | CastOp::BitCast)
            }
            _ => false,
        };
        let inst = if let Value::Inst(id) = value { Some(&whole[*id]) } else { None };
        let made = match inst.filter(is_simple) {
            Some(inst) => {
                let mut op = inst.op.clone();
                op.for_each_operand_mut(|operand| {
                    *operand = crate::term::deeper(|| self.input(operand, depth.saturating_sub(1)))
                });
                Value::Inst(self.common.append(BlockId::ENTRY, Inst::new(inst.ty.clone(), op)))
            }
            None => {
                let attributes = Attributes(self.known_of(value));
                self.common.params.push(Param { name: None, ty: whole.type_of(value).clone(), attributes });
                Value::Param(self.common.params.len() as u32 - 1)
            }
        };
        self.inputs.entry(value.clone()).or_insert(made).clone()
    }

    /// What holds of a parameter or an alloca throughout the function.
    fn known_of(&self, value: &Value) -> Vec<Attribute> {
        let whole = self.diff.functions[0];
        let is_unshared = || {
            stays_in_sight(whole, value)
                && self.target_value(value).is_some_and(|twin| stays_in_sight(self.diff.functions[1], &twin))
        };
        let frees = || {
            whole.body().any(|(_, inst)| {
                inst.op.as_call().is_some_and(|call| call.callee.as_global().is_some_and(|name| name == "free"))
            })
        };
        match value {
            Value::Param(index) => {
                let holds = |attribute: &&Attribute| match attribute {
                    Attribute::Flag(Flag::NoAlias) => is_unshared(),
                    Attribute::Dereferenceable(_) | Attribute::DereferenceableOrNull(_) => !frees(),
                    Attribute::Flag(Flag::NoUndef | Flag::NonNull) | Attribute::Align(_) | Attribute::Range(_) => true,
                    _ => false,
                };
                whole.params[*index as usize].attributes.iter().filter(holds).cloned().collect()
            }
            Value::Inst(id) if let Op::Alloca { element, count, align } = &whole[*id].op => {
                let size = self.layout.alloc_size(element).filter(|&size| size > 0 && count.is_none());
                let known = [
                    Some(Attribute::Flag(Flag::NoUndef)),
                    Some(Attribute::Align(*align)),
                    size.map(Attribute::Dereferenceable),
                ];
                known.into_iter().flatten().chain(is_unshared().then_some(Attribute::Flag(Flag::NoAlias))).collect()
            }
            _ => Vec::new(),
        }
    }

    fn target_value(&self, value: &Value) -> Option<Value> {
        if let Value::Inst(id) = value { self.diff.twin(0, *id).map(Value::Inst) } else { Some(value.clone()) }
    }

    /// One side's function.
    fn side(&self, side: usize, outputs: &[[&Value; 2]]) -> Option<Function> {
        let (whole, mut function) = (self.diff.functions[side], self.common.clone());
        let first = function.insts.len() as u32;
        let ids: FxHashMap<InstId, u32> = self.insts(side).map(|(_, id)| id).zip(first..).collect();
        let rename = |value: &Value| match value {
            Value::Inst(id) if let Some(&new) = ids.get(id) => Value::Inst(InstId(new)),
            _ => self.before_window(side, value).and_then(|value| self.inputs.get(&value)).unwrap_or(value).clone(),
        };
        let index_of = |block: BlockId| {
            self.window.blocks.iter().position(|&other| other == block).map(|index| BlockId(index as u32))
        };
        let (mut exits, mut returns) = (Vec::new(), Vec::new());
        for (index, id) in self.insts(side) {
            let mut inst = Inst { name: None, ..whole[id].clone() };
            inst.op.for_each_operand_mut(|operand| *operand = rename(operand));
            match &mut inst.op {
                _ if !can_hold(&whole[id]) => return None,
                // It is written again below, with the excerpt's type.
                Op::Ret(value) => {
                    returns.push((BlockId(index as u32), value.take()));
                    inst.op = Op::DebugRecord { kind: "ret".into(), operands: Vec::new() };
                }
                Op::Phi { incoming, .. } => {
                    incoming.retain_mut(|(_, from)| index_of(*from).map(|index| *from = index).is_some())
                }
                op => op.for_each_block_mut(|next| {
                    *next = index_of(*next).filter(|&index| index != BlockId::ENTRY).unwrap_or_else(|| {
                        exits.push((self.window.blocks[index], next.0));
                        BlockId((self.window.blocks.len() + exits.len() - 1) as u32)
                    });
                }),
            }
            function.append(BlockId(index as u32), inst);
        }
        function.blocks.resize(function.blocks.len() + exits.len(), Block::default());
        let exits = exits
            .into_iter()
            .zip(self.window.blocks.len() as u32..)
            .map(|((from, to), block)| (BlockId(block), from, to));
        for (block, from, to) in exits.chain(self.window.cut.map(|_| (BlockId::ENTRY, self.window.blocks[0], 0))) {
            let known =
                outputs.iter().zip(0..).filter(|(pair, _)| (0..2).all(|side| self.is_known_at(side, pair[side], from)));
            let way = (Value::int(32, i128::from(from.0) << 16 ^ i128::from(to)), outputs.len() as u32);
            finish(&mut function, block, known.map(|(pair, field)| (rename(pair[side]), field)).chain([way]));
        }
        for (block, value) in returns {
            let way = (Value::int(32, -1), outputs.len() as u32);
            finish(&mut function, block, value.map(|value| (value, outputs.len() as u32 + 1)).into_iter().chain([way]));
        }
        Some(function)
    }

    /// Whether a value has been computed on every way to the end of a block. If not, no use of it comes next.
    fn is_known_at(&self, side: usize, value: &Value, block: BlockId) -> bool {
        match value {
            Value::Inst(id) if self.window.blocks.len() > 1 => {
                self.diff.cfg().dominates(self.diff.places[side][id.0 as usize].0, block)
            }
            _ => true,
        }
    }
}
