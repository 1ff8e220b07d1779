//! Metadata. Nodes live in the module, so a [`MetadataId`] means nothing in another module.

use crate::{Name, Value};

/// An index into [`Module::metadata`](crate::Module::metadata), not the number in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MetadataId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Metadata {
    Null,
    Node(MetadataId),
    String(Name),
    /// A constant or, in a call's argument or a debug record, a local value.
    Value(Value),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MetadataNode {
    pub distinct: bool,
    pub body: MetadataBody,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MetadataBody {
    Tuple(Vec<Metadata>),
    /// A debug information node such as `!DILocation(...)`.
    Specialized(Name, Vec<MetadataPiece>),
}

/// The inside of a specialized node: text as written, around the references that need renumbering.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MetadataPiece {
    Text(Name),
    Reference(Metadata),
}

/// `!kind !N` on an instruction, a function or a global.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attachment {
    pub kind: MetadataKind,
    pub node: MetadataId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum MetadataKind {
    Tbaa,
    #[strum(serialize = "tbaa.struct")]
    TbaaStruct,
    #[strum(serialize = "alias.scope")]
    AliasScope,
    Noalias,
    #[strum(serialize = "invariant.load")]
    InvariantLoad,
    Range,
    Nonnull,
    Noundef,
    Align,
    Dereferenceable,
    DereferenceableOrNull,
    Dbg,
    #[strum(serialize = "llvm.loop")]
    Loop,
    #[strum(default)]
    Other(Name),
}

impl MetadataNode {
    pub fn tuple(operands: Vec<Metadata>) -> MetadataNode {
        MetadataNode { distinct: false, body: MetadataBody::Tuple(operands) }
    }

    /// The operands of a tuple. A specialized node has none.
    pub fn operands(&self) -> &[Metadata] {
        if let MetadataBody::Tuple(operands) = &self.body { operands } else { &[] }
    }

    /// Visits the operands of a tuple, or the references of a specialized node.
    pub fn for_each_reference(&self, mut visit: impl FnMut(&Metadata)) {
        match &self.body {
            MetadataBody::Tuple(operands) => operands.iter().for_each(visit),
            MetadataBody::Specialized(_, pieces) => pieces.iter().for_each(|piece| {
                if let MetadataPiece::Reference(metadata) = piece {
                    visit(metadata)
                }
            }),
        }
    }

    pub fn for_each_reference_mut(&mut self, mut visit: impl FnMut(&mut Metadata)) {
        match &mut self.body {
            MetadataBody::Tuple(operands) => operands.iter_mut().for_each(visit),
            MetadataBody::Specialized(_, pieces) => pieces.iter_mut().for_each(|piece| {
                if let MetadataPiece::Reference(metadata) = piece {
                    visit(metadata)
                }
            }),
        }
    }
}

/// The numbers that nodes had in the text. They are printed again, so that a message can be matched to its input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeNumbers {
    /// By id.
    written: Vec<Option<u32>>,
    first_free: u64,
}

impl NodeNumbers {
    pub(crate) fn new(written: Vec<Option<u32>>) -> NodeNumbers {
        let first_free = written.iter().flatten().max().map_or(0, |&greatest| u64::from(greatest) + 1);
        // Numbers so high that they leave no room above them are not kept.
        if first_free < 1 << 30 { NodeNumbers { written, first_free } } else { NodeNumbers::default() }
    }

    /// The node's number in the text or, if it had none, one that no other node has.
    pub fn of(&self, id: MetadataId) -> u64 {
        let written = self.written.get(id.0 as usize).copied().flatten();
        written.map_or(self.first_free + u64::from(id.0), u64::from)
    }
}

impl Metadata {
    pub fn as_node(&self) -> Option<MetadataId> {
        if let Metadata::Node(id) = self { Some(*id) } else { None }
    }

    pub fn as_bits(&self) -> Option<&crate::Bits> {
        if let Metadata::Value(value) = self { value.as_bits() } else { None }
    }
}
