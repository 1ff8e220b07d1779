//! Modules. Globals and functions are referred to by name and keep the order of the text.

use crate::{AddrSpace, Attachment, Constant, Function, MetadataId, MetadataNode, Name, Type};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

pub type ByName<T> = IndexMap<Name, T, FxBuildHasher>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Module {
    pub triple: Option<Name>,
    /// The stated layout or, without one, the triple's.
    pub layout: Arc<crate::DataLayout>,
    pub globals: ByName<Global>,
    pub functions: ByName<Function>,
    pub metadata: Vec<MetadataNode>,
}

/// A global variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Global {
    pub ty: Type,
    pub space: AddrSpace,
    pub is_constant: bool,
    pub initializer: Option<Arc<Constant>>,
    pub align: Option<u64>,
    /// Linkage, visibility, `thread_local`, `unnamed_addr`, `externally_initialized` and the like, a keyword each.
    pub linkage: Vec<Name>,
    pub metadata: Vec<Attachment>,
}

impl Module {
    pub fn node(&self, id: MetadataId) -> &MetadataNode {
        &self.metadata[id.0 as usize]
    }

    pub fn add_node(&mut self, node: MetadataNode) -> MetadataId {
        self.metadata.push(node);
        MetadataId(self.metadata.len() as u32 - 1)
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Function> {
        self.functions.values().filter(|function| function.is_definition())
    }
}
