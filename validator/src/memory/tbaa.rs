//! Type-based alias analysis tags, interned by structure so that those of two modules can be compared.
//!
//! Follows LangRef's "tbaa Metadata": two tags may alias if they have different roots, or if one's access path, from
//! its base type down through the field at its offset and up through the scalar's parents, meets the other's base.

use ldst_ir::{Metadata, MetadataId, Module, Name};
use rustc_hash::FxHashMap;

/// Type nodes nested deeper than this are taken for a cycle.
const DEEPEST: u32 = 256;

type TypeId = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct TypeNode {
    name: Option<Name>,
    /// The fields of a struct, or the parent of a scalar, with their offsets. A root has none.
    members: Vec<(TypeId, u64)>,
    /// Tells apart nodes that have no name.
    identity: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    base: TypeId,
    access: TypeId,
    offset: u64,
    /// The memory is never written.
    pub immutable: bool,
}

#[derive(Default)]
pub struct TypeTags {
    nodes: Vec<TypeNode>,
    by_structure: FxHashMap<TypeNode, TypeId>,
    /// By module, given as its address, and node.
    by_node: FxHashMap<(usize, MetadataId), TypeId>,
    unnamed: FxHashMap<usize, usize>,
    verdicts: std::cell::RefCell<FxHashMap<(Tag, Tag), bool>>,
}

fn number(operand: Option<&Metadata>) -> Option<u64> {
    operand.map_or(Some(0), |operand| operand.as_bits()?.to_u64())
}

impl TypeTags {
    /// `None` if the tag is malformed, or in the format that LLVM has only behind an option.
    pub fn tag(&mut self, module: &Module, id: MetadataId) -> Option<Tag> {
        let operands = module.node(id).operands();
        let (Some(base), Some(access)) = (operands.first()?.as_node(), operands.get(1).and_then(Metadata::as_node))
        else {
            // A scalar type may stand for its own tag.
            let scalar = self.type_node(module, id, 0)?;
            return Some(Tag { base: scalar, access: scalar, offset: 0, immutable: false });
        };
        let (base, access) = (self.type_node(module, base, 0)?, self.type_node(module, access, 0)?);
        Some(Tag { base, access, offset: number(operands.get(2))?, immutable: number(operands.get(3))? & 1 == 1 })
    }

    fn type_node(&mut self, module: &Module, id: MetadataId, depth: u32) -> Option<TypeId> {
        let key = (std::ptr::from_ref(module).addr(), id);
        if let Some(&known) = self.by_node.get(&key) {
            return Some(known);
        }
        let operands = module.node(id).operands();
        let mut node = TypeNode { name: None, members: Vec::new(), identity: None };
        match operands.first() {
            _ if depth > DEEPEST => return None,
            Some(Metadata::String(name)) => node.name = Some(name.clone()),
            Some(Metadata::Node(other)) if *other != id => return None,
            _ => {
                let count = self.unnamed.entry(key.0).or_default();
                *count += 1;
                node.identity = Some(*count);
            }
        }
        for member in operands.get(1..).filter(|_| node.name.is_some()).unwrap_or_default().chunks(2) {
            node.members.push((self.type_node(module, member[0].as_node()?, depth + 1)?, number(member.get(1))?));
        }
        let interned = *self.by_structure.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() as TypeId - 1
        });
        self.by_node.insert(key, interned);
        Some(interned)
    }

    /// Whether accesses with these tags promise not to overlap.
    pub fn excludes(&self, a: Tag, b: Tag) -> bool {
        a != b && *self.verdicts.borrow_mut().entry((a, b)).or_insert_with(|| !self.may_alias(a, b))
    }

    /// Whether an access with the tag `own` keeps off all that one with the tag `other` does.
    pub fn implies(&self, own: Tag, other: Tag) -> bool {
        let is_more_general =
            other.base == other.access && self.access_path(own.access, 0).any(|(ty, _)| ty == other.access);
        own == other || (is_more_general && !other.immutable)
    }

    fn may_alias(&self, a: Tag, b: Tag) -> bool {
        let ancestors = |of: TypeId| self.access_path(of, 0).map(|(ty, _)| ty);
        let Some(common) = ancestors(a.access).find(|&ty| ancestors(b.access).any(|other| other == ty)) else {
            return true;
        };
        self.contains(a, b, common).or_else(|| self.contains(b, a, common)).unwrap_or(false)
    }

    /// If `outer`'s object can hold `inner`'s, whether the two accesses can then meet.
    fn contains(&self, outer: Tag, inner: Tag, common: TypeId) -> Option<bool> {
        if outer.base == outer.access && outer.access == common {
            return Some(true);
        }
        let (ty, offset) = self.access_path(outer.base, outer.offset).find(|&(ty, _)| ty == inner.base)?;
        Some(offset == inner.offset || ty == outer.access || inner.base == inner.access)
    }

    fn access_path(&self, base: TypeId, offset: u64) -> impl Iterator<Item = (TypeId, u64)> {
        std::iter::successors(Some((base, offset)), |&(ty, offset)| {
            let &(member, start) = self.nodes[ty as usize].members.iter().rfind(|&&(_, start)| start <= offset)?;
            Some((member, offset - start))
        })
    }
}
