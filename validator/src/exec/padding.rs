//! Accesses of types that do not fill their last byte, such as `i20`.
//!
//! Such a load is defined only on what a store of that width wrote. Memory does not record widths, so where that rule
//! could decide a verdict, there is none.

use super::Run;
use crate::memory::Loc;
use crate::path::Path;
use ldst_ir::{ModRef, Type};

#[derive(Clone, Copy, PartialEq)]
pub struct OddAccess {
    loc: Loc,
    width: u32,
    effect: ModRef,
}

impl Run {
    /// How many writes to exactly these bytes fill them.
    fn whole_writes(&self, loc: &Loc) -> usize {
        let all = self.accesses.iter().filter(|access| access.is_write && access.loc == *loc).count();
        all.saturating_sub(self.odd(ModRef::WRITE).filter(|store| store.loc == *loc).count())
    }

    fn odd(&self, effect: ModRef) -> impl Iterator<Item = &OddAccess> {
        self.odd_accesses.iter().filter(move |access| access.effect == effect)
    }

    fn writes_touching<'r>(&'r self, loc: &'r Loc) -> impl Iterator<Item = &'r Loc> {
        self.accesses.iter().filter(|access| access.is_write && access.loc.touches(loc)).map(|access| &access.loc)
    }
}

impl Path<'_, '_> {
    pub(super) fn note_width(&mut self, loc: Loc, ty: &Type, effect: ModRef) {
        if let Type::Int(_) = ty.scalar() {
            let width = self.width(ty) * ty.lanes();
            self.run.odd_accesses.extend((!width.is_multiple_of(8)).then_some(OddAccess { loc, width, effect }));
        }
    }

    /// Whether the target has a store of its own in place of an odd one of the source, which the caller may load.
    pub fn replaces_odd_store(&self) -> bool {
        let is_new = |loc: &Loc| {
            self.run.whole_writes(loc) > self.source.whole_writes(loc)
                || self.run.odd(ModRef::WRITE).any(|own| own.loc == *loc && !self.source.odd_accesses.contains(own))
        };
        let mut stores = self.source.odd(ModRef::WRITE).filter(|store| !self.is_local(store.loc.at.object));
        stores.any(|store| self.run.writes_touching(&store.loc).any(is_new))
    }

    /// Whether an odd load of the source may read what an odd store of another width wrote.
    pub fn mixes_odd_widths(&self) -> bool {
        let differ = |load: &OddAccess, store: &OddAccess| load.loc.touches(&store.loc) && load.width != store.width;
        self.source.odd(ModRef::READ).any(|load| self.source.odd(ModRef::WRITE).any(|store| differ(load, store)))
    }
}
