//! Which of an access's metadata stays true of an access made from it. Kinds that are not understood are dropped.

use super::Hazards;
use crate::Guard;
use crate::context::Cx;
use ldst_ir::{Attachment, InstId, MetadataKind};

/// How a new access relates to the ones it replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derivation {
    /// The same type and bytes as one of them.
    Same,
    /// Another type, and no byte that they did not touch.
    Reshaped,
    /// It may touch more, or run when they would not have.
    Speculated,
}

/// Promises about the loaded value, which depend on its type.
fn describes_value(kind: &MetadataKind) -> bool {
    use MetadataKind::*;
    matches!(kind, Range | Nonnull | Align | Dereferenceable | DereferenceableOrNull)
}

impl Cx<'_> {
    pub fn has(&self, id: InstId, kind: MetadataKind) -> bool {
        self.inst(id).attachment(&kind).is_some()
    }

    /// The metadata for an access that replaces `originals`, which moved over `crossed` to get there.
    pub fn inherited(&self, originals: &[InstId], derivation: Derivation, crossed: Hazards) -> Vec<Attachment> {
        let mut kept: Vec<Attachment> = Vec::new();
        for attachment in originals.iter().flat_map(|&id| &self.inst(id).metadata) {
            let survives_move = match &attachment.kind {
                MetadataKind::Tbaa => !crossed.contains(Hazards::RETYPE),
                MetadataKind::AliasScope | MetadataKind::Noalias => !crossed.contains(Hazards::NEW_SCOPES),
                MetadataKind::InvariantLoad | MetadataKind::Noundef => true,
                kind if describes_value(kind) && derivation == Derivation::Same => true,
                _ => continue,
            };
            let is_common = originals.iter().all(|&id| self.inst(id).metadata.contains(attachment));
            let is_true = is_common && survives_move && derivation != Derivation::Speculated;
            if kept.iter().all(|other| other.kind != attachment.kind) && self.holds(Guard::MetadataHolds, is_true) {
                kept.push(attachment.clone());
            }
        }
        kept
    }

    /// The metadata that load `kept` may retain when it takes over the uses of load `gone`, if it must lose any.
    ///
    /// Without `!noundef`, a broken promise about the value gives poison, which those uses did not see.
    pub fn shared_metadata(&self, kept: InstId, gone: InstId) -> Option<Vec<Attachment>> {
        let (metadata, other) = (&self.inst(kept).metadata, self.inst(gone));
        let is_true = |attachment: &&Attachment| {
            !describes_value(&attachment.kind)
                || self.has(kept, MetadataKind::Noundef)
                || (other.ty == self.inst(kept).ty && other.metadata.contains(attachment))
        };
        let all_true = metadata.iter().all(|attachment| is_true(&attachment));
        (!self.holds(Guard::MetadataHolds, all_true)).then(|| metadata.iter().filter(is_true).cloned().collect())
    }
}
