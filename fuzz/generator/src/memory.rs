//! Single loads and stores, with the address, the alignment, the qualifiers and the metadata that each draws.

use crate::Features;
use crate::emitter::BYTE;
use crate::program::Program;
use crate::regions::Place;
use ldst_ir::{Access, Atomic, Flags, Ordering, Type, Value};

pub const LOAD_ORDERINGS: &[Ordering] =
    &[Ordering::Monotonic, Ordering::Acquire, Ordering::Acquire, Ordering::SeqCst, Ordering::Unordered];
pub const STORE_ORDERINGS: &[Ordering] =
    &[Ordering::Monotonic, Ordering::Release, Ordering::Release, Ordering::SeqCst, Ordering::Unordered];

impl Program<'_, '_> {
    pub fn gep_flags(&mut self) -> Flags {
        if self.maybe(Features::RECENT_FLAGS, 3) {
            return self.dice.pick(&[Flags::NUW, Flags::NUSW, Flags::INBOUNDS | Flags::NUW]);
        }
        if self.dice.one_in(3) { Flags::empty() } else { Flags::INBOUNDS }
    }

    /// Usually the one that the last access of this place had.
    pub fn pointer(&mut self, place: &Place) -> Value {
        self.scope.focus = Some(place.clone());
        self.accesses += 1;
        let base = &place.region.pointer;
        let known = self.scope.pointers.iter().rfind(|(from, offset, _)| from == base && *offset == place.offset);
        match known {
            _ if place.offset == 0 => base.clone(),
            Some((_, _, pointer)) if !self.dice.one_in(12) => pointer.clone(),
            _ => {
                let (element, size) = self.dice.pick(&[(BYTE, 1), (BYTE, 1), (Type::Int(32), 4)]);
                let (element, count) = if place.offset.is_multiple_of(size) {
                    (element, place.offset / size)
                } else {
                    (BYTE, place.offset)
                };
                let (flags, index) = (self.gep_flags(), self.emit.index(base, count.into()));
                let pointer = self.emit.gep(flags, element, base.clone(), vec![index]);
                self.scope.pointers.push((base.clone(), place.offset, pointer.clone()));
                pointer
            }
        }
    }

    /// All that is true, or the natural alignment, or sometimes less.
    pub fn claimed_align(&mut self, place: &Place, size: u32) -> u64 {
        let natural = u64::from(size.next_power_of_two());
        place.align().min(self.dice.pick(&[natural, natural, natural, 16, 16, 16, 16, 1]))
    }

    pub fn atomic(&mut self, orderings: &[Ordering]) -> Atomic {
        let scope = self.dice.one_in(4).then(|| self.dice.pick(self.target.sync_scopes).into());
        Atomic { ordering: self.dice.pick(orderings), scope }
    }

    /// Now and then volatile or atomic, so that any candidate may be one.
    fn access(&mut self, place: &Place, ty: &Type, orderings: &[Ordering]) -> Access {
        let size = self.emit.size_of(ty);
        let volatile = self.maybe(Features::VOLATILE, 8);
        let is_word = matches!(ty, Type::Int(8 | 16 | 32 | 64) | Type::Float(_)) && place.align() >= size.into();
        if is_word && place.region.is_shared && place.region.is_writable && self.maybe(Features::ATOMICS, 8) {
            return Access { align: size.into(), volatile, atomic: Some(self.atomic(orderings)) };
        }
        Access { volatile, ..Access::plain(self.claimed_align(place, size)) }
    }

    /// A load that the caller must find a use for.
    pub fn load(&mut self, place: &Place, ty: &Type) -> Value {
        let (pointer, access) = (self.pointer(place), self.access(place, ty, LOAD_ORDERINGS));
        let value = self.emit.load(ty.clone(), pointer, access);
        self.promise_apartness(place, self.emit.size_of(ty));
        self.promise_value(place, ty);
        value
    }

    /// A load whose value is observed.
    pub fn read(&mut self, place: &Place, ty: &Type) {
        let value = self.load(place, ty);
        self.observe(value);
    }

    pub fn store(&mut self, place: &Place, value: Value) {
        let ty = self.emit.type_of(&value);
        let (pointer, access) = (self.pointer(place), self.access(place, &ty, STORE_ORDERINGS));
        self.emit.store(value, pointer, access);
        self.promise_apartness(place, self.emit.size_of(&ty));
    }

    /// A store of any value.
    pub fn write(&mut self, place: &Place, ty: &Type) {
        let value = self.value(ty);
        self.store(place, value);
    }
}
