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
}

impl Metadata {
    pub fn as_node(&self) -> Option<MetadataId> {
        if let Metadata::Node(id) = self { Some(*id) } else { None }
    }

    pub fn as_bits(&self) -> Option<&crate::Bits> {
        if let Metadata::Value(value) = self { value.as_bits() } else { None }
    }
}
