//! Functions. Instructions live in an arena and blocks list them in order, so an edit never changes an id.
//!
//! An instruction that no block lists is not part of the function.

use crate::{Attachment, Attributes, Inst, Name, Op, Type, Value};
use std::ops::{Index, IndexMut};

/// An index into [`Function::insts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct InstId(pub u32);

/// An index into [`Function::blocks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(pub u32);

/// A definition or, without blocks, a declaration.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: Name,
    pub result: Type,
    pub result_attributes: Attributes,
    pub params: Vec<Param>,
    pub attributes: Attributes,
    pub header: Header,
    /// The first is the entry.
    pub blocks: Vec<Block>,
    pub insts: Vec<Inst>,
    /// As [`Inst::line`].
    pub line: u32,
}

/// The rest of a function's first line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// Linkage, visibility and the like, a keyword each.
    pub linkage: Vec<Name>,
    /// As [`CallStyle::convention`](crate::CallStyle::convention).
    pub convention: Option<Name>,
    pub variadic: bool,
    pub metadata: Vec<Attachment>,
    /// `unnamed_addr` or `local_unnamed_addr`.
    pub unnamed_addr: Option<Name>,
    /// The address space of the code, if stated.
    pub space: Option<crate::AddrSpace>,
    /// `section "..."` and `partition "..."`, as written.
    pub placement: Vec<Name>,
    pub comdat: Option<Name>,
    pub align: Option<u64>,
    /// The name of the garbage collection strategy.
    pub gc: Option<Name>,
    /// The constants after `prefix`, `prologue` and `personality`, each with its keyword.
    pub constants: Vec<(Name, std::sync::Arc<crate::Constant>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    pub name: Option<Name>,
    pub ty: Type,
    pub attributes: Attributes,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub name: Option<Name>,
    /// Phis first, and one terminator last.
    pub insts: Vec<InstId>,
}

static METADATA: std::sync::LazyLock<Type> = std::sync::LazyLock::new(|| Type::Opaque(Name::new("metadata").into()));

impl Function {
    /// A declaration without attributes.
    pub fn new(name: impl Into<Name>, result: Type, params: Vec<Param>) -> Function {
        Function {
            name: name.into(),
            result,
            result_attributes: Attributes::default(),
            params,
            attributes: Attributes::default(),
            header: Header::default(),
            blocks: Vec::new(),
            insts: Vec::new(),
            line: 0,
        }
    }

    pub fn is_definition(&self) -> bool {
        !self.blocks.is_empty()
    }

    /// Puts an instruction in the arena, in no block yet.
    pub fn add(&mut self, inst: Inst) -> InstId {
        self.insts.push(inst);
        InstId(self.insts.len() as u32 - 1)
    }

    /// Adds an instruction at the end of a block.
    pub fn append(&mut self, block: BlockId, inst: Inst) -> InstId {
        let id = self.add(inst);
        self[block].insts.push(id);
        id
    }

    pub fn type_of<'a>(&'a self, value: &'a Value) -> &'a Type {
        match value {
            Value::Param(index) => &self.params[*index as usize].ty,
            Value::Inst(id) => &self[*id].ty,
            Value::Const(constant) => &constant.ty,
            Value::Metadata(_) => &METADATA,
        }
    }

    pub fn block_ids(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        (0..self.blocks.len() as u32).map(BlockId)
    }

    /// Every instruction, in the order of the text.
    pub fn body(&self) -> impl Iterator<Item = (InstId, &Inst)> {
        self.blocks.iter().flat_map(|block| &block.insts).map(|&id| (id, &self[id]))
    }

    pub fn terminator(&self, block: BlockId) -> Option<&Op> {
        self[block].insts.last().map(|&id| &self[id].op)
    }
}

impl BlockId {
    pub const ENTRY: BlockId = BlockId(0);
}

impl Index<InstId> for Function {
    type Output = Inst;
    fn index(&self, id: InstId) -> &Inst {
        &self.insts[id.0 as usize]
    }
}

impl IndexMut<InstId> for Function {
    fn index_mut(&mut self, id: InstId) -> &mut Inst {
        &mut self.insts[id.0 as usize]
    }
}

impl Index<BlockId> for Function {
    type Output = Block;
    fn index(&self, id: BlockId) -> &Block {
        &self.blocks[id.0 as usize]
    }
}

impl IndexMut<BlockId> for Function {
    fn index_mut(&mut self, id: BlockId) -> &mut Block {
        &mut self.blocks[id.0 as usize]
    }
}
