//! Modules. Globals and functions are referred to by name and keep the order of the text.

use crate::{AddrSpace, Attachment, Attributes, Constant, Function, MetadataId, MetadataNode, Name, Type};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

pub type ByName<T> = IndexMap<Name, T, FxBuildHasher>;

/// A symbol that has a number in the text, such as `@0`, has its digits for a name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Module {
    pub triple: Option<Name>,
    /// The stated layout or, without one, the triple's.
    pub layout: Arc<crate::DataLayout>,
    pub globals: ByName<Global>,
    pub functions: ByName<Function>,
    pub metadata: Vec<MetadataNode>,
    /// Aliases and ifuncs.
    pub aliases: ByName<Alias>,
    /// `!name = !{...}`.
    pub named_metadata: ByName<Vec<MetadataId>>,
    /// The selection kind of each comdat.
    pub comdats: ByName<Name>,
    pub source_filename: Option<Name>,
    /// The strings of `module asm` lines, as written.
    pub assembly: Vec<Name>,
    /// The named types that were read. Only text that is kept as written, such as `elementtype(%T)`, needs them.
    pub types: ByName<Type>,
    /// The bounds of `inrange(...)` for each constant `getelementptr` that has them.
    pub gep_ranges: rustc_hash::FxHashMap<crate::Op, (i64, i64)>,
    pub node_numbers: crate::NodeNumbers,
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
    pub comdat: Option<Name>,
    /// `section "..."`, `partition "..."`, `no_sanitize_address` and the like, as written.
    pub placement: Vec<Name>,
    pub attributes: Attributes,
}

/// Another name for an address.
#[derive(Clone, Debug, PartialEq)]
pub struct Alias {
    pub kind: AliasKind,
    /// The type of what it points to. A function type is [`Type::Opaque`].
    pub ty: Type,
    /// The address or, for an ifunc, the function that computes it.
    pub aliasee: Arc<Constant>,
    /// As [`Global::linkage`].
    pub linkage: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum AliasKind {
    Alias,
    IFunc,
}

impl Global {
    /// A variable with external linkage in space 0: a definition if it has an initializer.
    pub fn new(ty: Type, initializer: Option<Arc<Constant>>) -> Global {
        Global {
            ty,
            space: 0,
            is_constant: false,
            initializer,
            align: None,
            linkage: Vec::new(),
            metadata: Vec::new(),
            comdat: None,
            placement: Vec::new(),
            attributes: Attributes::default(),
        }
    }
}

impl Module {
    pub fn node(&self, id: MetadataId) -> &MetadataNode {
        &self.metadata[id.0 as usize]
    }

    pub fn add_node(&mut self, node: MetadataNode) -> MetadataId {
        self.metadata.push(node);
        MetadataId(self.metadata.len() as u32 - 1)
    }

    /// The address space of a variable, a function or an alias, if there is one of that name.
    pub fn space_of(&self, name: &str) -> Option<AddrSpace> {
        let function = self.functions.get(name).map(|found| found.header.space.unwrap_or(self.layout.program_space()));
        let variable = || self.globals.get(name).map(|global| global.space);
        function.or_else(variable).or_else(|| self.aliases.get(name)?.aliasee.ty.address_space())
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Function> {
        self.functions.values().filter(|function| function.is_definition())
    }
}
