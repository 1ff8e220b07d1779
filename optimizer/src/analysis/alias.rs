//! Whether two locations may share a byte, given that at least one of them is written.
//!
//! A "may" comes with the reason why the nearest rule did not apply, so that it can be charged to that rule's guard.

use super::{Hazards, Location, Object};
use crate::context::Cx;
use ldst_ir::{Metadata, MetadataId};

/// The longest chain of TBAA types that is followed.
const DEEPEST_TYPE: usize = 32;

impl Cx<'_> {
    /// Empty, or one of [`Hazards::WRITTEN`]. `between` tells which promises have lapsed from one to the other.
    #[inline]
    pub fn overlap(&self, a: &Location, b: &Location, between: Hazards) -> Hazards {
        if a.base == b.base
            && let (Some(a), Some(b)) = (a.range(), b.range())
        {
            return if a.start < b.end && b.start < a.end { Hazards::WRITE } else { Hazards::empty() };
        }
        if a.is_read_only || b.is_read_only || objects_apart(a, b) || objects_apart(b, a) || spans_apart(a, b) {
            return Hazards::empty();
        }
        self.overlap_by_promises(a, b, between)
    }

    fn overlap_by_promises(&self, a: &Location, b: &Location, between: Hazards) -> Hazards {
        let mut doubt = if b.object == Object::Escaped { doubt_of_capture(a) } else { Hazards::WRITE };
        if a.space != b.space {
            if !self.target.may_overlap(a.space, b.space) {
                return Hazards::empty();
            }
            doubt = Hazards::WRITE_IN_OTHER_SPACE;
        }
        if let (Some(first), Some(second)) = (a.tags.tbaa, b.tags.tbaa)
            && first != second
        {
            if !between.contains(Hazards::RETYPE) && self.types_apart(first, second) {
                return Hazards::empty();
            }
            doubt = Hazards::WRITE_OF_OTHER_TYPE;
        }
        for pair in [(a.tags.scopes, b.tags.excluded), (b.tags.scopes, a.tags.excluded)] {
            if let (Some(scopes), Some(excluded)) = pair {
                if !between.contains(Hazards::NEW_SCOPES) && self.scopes_apart(scopes, excluded) {
                    return Hazards::empty();
                }
                doubt = Hazards::WRITE_IN_OTHER_SCOPE;
            }
        }
        doubt
    }

    fn operand(&self, node: MetadataId, index: usize) -> Option<&Metadata> {
        self.module.node(node).operands().get(index)
    }

    /// Whether, in some domain, every scope of one access is excluded by the other.
    fn scopes_apart(&self, scopes: MetadataId, excluded: MetadataId) -> bool {
        let (scopes, excluded) = (self.module.node(scopes).operands(), self.module.node(excluded).operands());
        let domain = |scope: &Metadata| self.operand(scope.as_node()?, 1)?.as_node();
        let all_excluded = |of| scopes.iter().filter(|s| domain(s) == Some(of)).all(|s| excluded.contains(s));
        scopes.iter().filter_map(domain).any(all_excluded)
    }

    fn types_apart(&self, a: MetadataId, b: MetadataId) -> bool {
        *self.facts.type_pairs.borrow_mut().entry((a, b)).or_insert_with(|| self.paths_apart(a, b) == Some(true))
    }

    /// `None` for tags in a form that is not understood.
    fn paths_apart(&self, a: MetadataId, b: MetadataId) -> Option<bool> {
        let (a, b) = (self.access_path(a)?, self.access_path(b)?);
        if a.last()?.0 != b.last()?.0 {
            return Some(false);
        }
        // An access that runs through the other's outermost type must be at the same place in it. A scalar type's
        // path runs through its ancestors, at offset 0, and an access by an ancestor may touch anything below it.
        let meet = |outer: &[(MetadataId, u64)], inner: &[(MetadataId, u64)]| {
            outer.iter().find(|step| step.0 == inner[0].0).map(|step| step.1 == inner[0].1)
        };
        Some(!meet(&a, &b).or_else(|| meet(&b, &a)).unwrap_or(false))
    }

    /// The types from a tag's base down to the root, each with the offset of the access in it.
    fn access_path(&self, tag: MetadataId) -> Option<smallvec::SmallVec<[(MetadataId, u64); 6]>> {
        let number = |operand: &Metadata| operand.as_bits()?.to_u64();
        let (mut ty, mut offset) = (self.operand(tag, 0)?.as_node()?, number(self.operand(tag, 2)?)?);
        let mut path = smallvec::SmallVec::new();
        while path.len() < DEEPEST_TYPE {
            path.push((ty, offset));
            let [Metadata::String(_), fields @ ..] = self.module.node(ty).operands() else { return None };
            let start = |field: &[Metadata]| field.get(1).and_then(number).unwrap_or(0);
            let Some(field) = fields.chunks(2).rfind(|field| start(field) <= offset) else {
                return fields.is_empty().then_some(path);
            };
            (ty, offset) = (field[0].as_node()?, offset - start(field));
        }
        None
    }
}

/// Why something that can reach only escaped memory may write a location that is not private.
pub fn doubt_of_capture(location: &Location) -> Hazards {
    match location.object {
        Object::Local(_) | Object::Heap(_) | Object::NoaliasParam(_) => Hazards::WRITE_THROUGH_CAPTURE,
        _ => Hazards::WRITE,
    }
}

fn objects_apart(a: &Location, b: &Location) -> bool {
    match (a.object, b.object) {
        (Object::Local(_) | Object::Heap(_) | Object::NoaliasParam(_), Object::Argument) => true,
        (_, Object::Escaped) => a.is_private,
        (a, b) => a != b && a.is_identified() && b.is_identified(),
    }
}

/// Whether bounded indices keep two accesses from one root apart.
fn spans_apart(a: &Location, b: &Location) -> bool {
    let end = |location: &Location| Some(location.range()?.end + i64::from(location.spread?));
    a.root == b.root && end(a).zip(end(b)).is_some_and(|(a_end, b_end)| a_end <= b.offset || b_end <= a.offset)
}
