//! New accesses and values made from old accesses, with the alignment and the metadata that they may keep.

use super::Builder;
use crate::analysis::{ByteMask, Derivation, Hazards, Intrinsic, Kind, Source, Transfer};
use ldst_ir::{InstId, MetadataKind, Type, Value};

impl<'a> Builder<'_, 'a> {
    /// Loads a `ty` that starts `offset` bytes into another load.
    pub fn load_part(&mut self, whole: &Transfer<'a>, offset: u32, ty: Type) -> Value {
        let pointer = self.offset(whole.pointer, offset.into());
        let metadata = self.cx.inherited(&[whole.id], Derivation::Reshaped, Hazards::empty());
        self.load(ty, pointer, self.cx.derived_align(whole.align(), offset.into()), metadata)
    }

    /// Stores a value `offset` bytes into another store.
    pub fn store_part(&mut self, whole: &Transfer<'a>, offset: u32, value: Value) {
        let pointer = self.offset(whole.pointer, offset.into());
        let metadata = self.cx.inherited(&[whole.id], Derivation::Reshaped, Hazards::empty());
        self.store(value, pointer, self.cx.derived_align(whole.align(), offset.into()), metadata);
    }

    /// A pointer for an access that stands for either of two with the same address. One's own pointer may have flags
    /// that fail on the other's path.
    pub fn common_pointer(&mut self, first: &Transfer<'a>, second: &Transfer<'a>) -> Option<Value> {
        if first.pointer == second.pointer { self.reachable(first.pointer) } else { self.rebuilt(first.pointer) }
    }

    /// Prepares an access to give its value to the uses of load `gone`.
    pub fn share_metadata(&mut self, kept: InstId, gone: InstId) {
        if let Some(metadata) = self.cx.shared_metadata(kept, gone) {
            self.amend(kept, |inst| inst.metadata = metadata);
        }
    }

    /// The value of a source, if its guards let it stand for `bytes` of a load. That of a `memset` has the load's type.
    pub fn known_value(&mut self, source: &Source, bytes: ByteMask, load: &Transfer) -> Option<Value> {
        let cx = self.cx;
        let is_invariant = |id| cx.has(id, MetadataKind::InvariantLoad);
        match source.kind {
            Kind::Load if is_invariant(source.id) && is_invariant(load.id) => {}
            Kind::Load | Kind::Store | Kind::Fill => cx.require_current(source, bytes)?,
            _ => return None,
        }
        if let Some(Intrinsic::Fill { byte, .. }) = cx.intrinsic(source.id) {
            return load.shape.pointer.is_none().then(|| self.splat(byte.clone(), load.ty));
        }
        let known = cx.require_convertible(source, load.shape)?;
        self.share_metadata(source.id, load.id);
        Some(known.value())
    }

    /// What a load reads, from a source that spans it.
    pub fn recall(&mut self, source: &Source, load: &Transfer) -> Option<Value> {
        let value = self.known_value(source, source.bytes, load)?;
        Some(if source.kind == Kind::Fill { value } else { self.slice(value, source.offset as u32, load.ty) })
    }
}
