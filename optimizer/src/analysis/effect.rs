//! What one event may do to memory, to other threads and to control.
//!
//! An instruction that is not understood may do everything.

use super::address::Tags;
use super::{Intrinsic, Location};
use crate::context::Cx;
use ldst_ir::{Access, Attributes, Call, Flag, Function, InstId, MemoryEffects, MetadataKind, ModRef, Module};
use ldst_ir::{Op, Ordering, Type, Value};
use smallvec::SmallVec;

/// The events whose first location is known well enough to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Load,
    Store,
    Fill,
    Copy,
    MaskedLoad,
    MaskedStore,
    /// A lifetime marker or `free`: what the object held is gone.
    Discard,
    Other,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u16 {
        const VOLATILE = 1 << 0;
        const ATOMIC = 1 << 1;
        const ACQUIRE = 1 << 2;
        const RELEASE = 1 << 3;
        /// It may unwind or never return.
        const EXIT = 1 << 4;
        /// A volatile write: later undefined behaviour does not excuse it.
        const HALT = 1 << 5;
        const FREE = 1 << 6;
        /// A call that may write, and so may give bytes another type.
        const RETYPE = 1 << 7;
        const NEW_SCOPES = 1 << 8;
    }
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub kind: Kind,
    pub traits: Traits,
    /// What it may do to all memory that is not private.
    pub elsewhere: ModRef,
    /// What it may do through its operands. For a copy, the destination comes first.
    pub touches: SmallVec<[(Location, ModRef); 1]>,
}

impl Effect {
    fn new(kind: Kind, traits: Traits) -> Effect {
        Effect { kind, traits, elsewhere: ModRef::empty(), touches: SmallVec::new() }
    }

    fn touching(mut self, location: Location, how: ModRef) -> Effect {
        self.touches.push((location, how));
        self
    }

    pub fn location(&self) -> Option<&Location> {
        self.touches.first().filter(|_| self.kind != Kind::Other).map(|(location, _)| location)
    }

    /// Neither volatile nor atomic.
    pub fn is_plain(&self) -> bool {
        !self.traits.intersects(Traits::VOLATILE | Traits::ATOMIC)
    }

    /// Whether it writes every byte of its location.
    pub fn overwrites(&self) -> bool {
        matches!(self.kind, Kind::Store | Kind::Fill | Kind::Copy)
    }
}

impl Traits {
    pub fn of_ordering(ordering: Ordering) -> Traits {
        Traits::ATOMIC
            | match ordering {
                Ordering::Unordered | Ordering::Monotonic => Traits::empty(),
                Ordering::Acquire => Traits::ACQUIRE,
                Ordering::Release => Traits::RELEASE,
                Ordering::AcqRel | Ordering::SeqCst => Traits::ACQUIRE | Traits::RELEASE,
            }
    }

    /// Only a read can acquire, and only a write can release.
    fn of_access(access: &Access, how: ModRef) -> Traits {
        let mut traits = access.atomic.as_ref().map_or(Traits::empty(), |atomic| Traits::of_ordering(atomic.ordering));
        traits.set(Traits::VOLATILE | Traits::HALT, access.volatile);
        if !how.contains(ModRef::READ) {
            traits -= Traits::ACQUIRE;
        }
        if !how.contains(ModRef::WRITE) {
            traits -= Traits::RELEASE | Traits::HALT;
        }
        traits
    }
}

/// A call's own attributes together with those of its callee.
pub struct Callee<'a> {
    call: &'a Call,
    declaration: Option<&'a Function>,
}

impl<'a> Callee<'a> {
    pub fn of(module: &'a Module, call: &'a Call) -> Callee<'a> {
        Callee { call, declaration: call.callee.as_global().and_then(|name| module.functions.get(name)) }
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.call.attributes.has(flag) || self.declaration.is_some_and(|function| function.attributes.has(flag))
    }

    fn memory(&self) -> MemoryEffects {
        let declared = self.declaration.filter(|_| self.call.bundles.is_empty());
        self.call.attributes.memory().intersect(declared.map_or(MemoryEffects::ANY, |f| f.attributes.memory()))
    }

    pub fn argument(&self, index: usize) -> impl Iterator<Item = &'a Attributes> + use<'a> {
        let declared = self.declaration.and_then(|function| function.params.get(index));
        std::iter::once(&self.call.arguments[index].attributes).chain(declared.map(|param| &param.attributes))
    }
}

impl<'a> Cx<'a> {
    #[inline]
    pub fn effect(&self, id: InstId) -> &'a Effect {
        self.facts.entries[id.0 as usize].effect.get_or_init(|| self.find_effect(id))
    }

    fn tags(&self, id: InstId) -> Tags {
        let tag = |kind| self.inst(id).attachment(&kind);
        Tags {
            tbaa: tag(MetadataKind::Tbaa),
            scopes: tag(MetadataKind::AliasScope),
            excluded: tag(MetadataKind::Noalias),
        }
    }

    fn find_effect(&self, id: InstId) -> Effect {
        let accessing = |kind, pointer, ty, access, how| {
            let location = self.locate(pointer, self.layout.store_size(ty), self.tags(id));
            Effect::new(kind, Traits::of_access(access, how)).touching(location, how)
        };
        match self.op(id) {
            Op::Load { pointer, access } => accessing(Kind::Load, pointer, &self.inst(id).ty, access, ModRef::READ),
            Op::Store { value, pointer, access } => {
                accessing(Kind::Store, pointer, self.type_of(value), access, ModRef::WRITE)
            }
            Op::AtomicRmw { pointer, value, access, .. } => {
                accessing(Kind::Other, pointer, self.type_of(value), access, ModRef::all())
            }
            Op::CmpXchg { pointer, new, access, failure, .. } => {
                let effect = accessing(Kind::Other, pointer, self.type_of(new), access, ModRef::all());
                Effect { traits: effect.traits | (Traits::of_ordering(*failure) - Traits::RELEASE), ..effect }
            }
            Op::Fence(atomic) => Effect::new(Kind::Other, Traits::of_ordering(atomic.ordering)),
            Op::Call(call) | Op::Invoke { call, .. } => match self.intrinsic(id) {
                Some(intrinsic) => self.intrinsic_effect(id, intrinsic),
                None => self.call_effect(call),
            },
            Op::Other(_) | Op::LandingPad { .. } => {
                Effect { elsewhere: ModRef::all(), ..Effect::new(Kind::Other, Traits::all()) }
            }
            _ => Effect::new(Kind::Other, Traits::empty()),
        }
    }

    fn intrinsic_effect(&self, id: InstId, intrinsic: Intrinsic<'a>) -> Effect {
        let tags = Tags { tbaa: None, ..self.tags(id) };
        let bytes = |pointer, length: &Value| self.locate(pointer, length.as_bits().and_then(|n| n.to_u64()), tags);
        let lanes = |pointer, lanes| self.locate(pointer, self.layout.store_size(self.type_of(lanes)), tags);
        let writing = |kind, volatile| {
            let volatility = if volatile { Traits::VOLATILE | Traits::HALT } else { Traits::empty() };
            Effect::new(kind, Traits::RETYPE | volatility)
        };
        match intrinsic {
            Intrinsic::Fill { to, length, volatile, .. } => {
                writing(Kind::Fill, volatile).touching(bytes(to, length), ModRef::WRITE)
            }
            Intrinsic::Copy { to, from, length, volatile } => writing(Kind::Copy, volatile)
                .touching(bytes(to, length), ModRef::WRITE)
                .touching(bytes(from, length), ModRef::READ),
            Intrinsic::MaskedLoad(load) => {
                Effect::new(Kind::MaskedLoad, Traits::empty()).touching(lanes(load.pointer, load.lanes), ModRef::READ)
            }
            Intrinsic::MaskedStore(store) => {
                writing(Kind::MaskedStore, false).touching(lanes(store.pointer, store.lanes), ModRef::WRITE)
            }
            Intrinsic::Lifetime { pointer } | Intrinsic::Free(pointer) => {
                writing(Kind::Discard, false).touching(self.locate(pointer, None, Tags::default()), ModRef::WRITE)
            }
            Intrinsic::Malloc => Effect::new(Kind::Other, Traits::RETYPE),
            Intrinsic::ScopeDeclaration => Effect::new(Kind::Other, Traits::NEW_SCOPES),
            Intrinsic::Pure => Effect::new(Kind::Other, Traits::empty()),
        }
    }

    fn call_effect(&self, call: &'a Call) -> Effect {
        let callee = Callee::of(self.module, call);
        let memory = callee.memory();
        let writes = memory.anywhere().contains(ModRef::WRITE);
        let mut effect = Effect { elsewhere: memory.other | memory.errno, ..Effect::new(Kind::Other, Traits::empty()) };
        effect.traits.set(Traits::RETYPE, writes);
        // LLVM does not promise that every barrier returns, whatever its declaration says.
        let is_barrier = call.callee.as_global().is_some_and(|name| self.target.barriers.contains(&name.as_str()));
        effect.traits.set(Traits::ACQUIRE | Traits::RELEASE, writes && !callee.has(Flag::NoSync));
        if effect.traits.contains(Traits::RELEASE) {
            effect.elsewhere = ModRef::all();
        }
        effect.traits.set(Traits::FREE, writes && !callee.has(Flag::NoFree));
        effect.traits.set(Traits::EXIT, is_barrier || !callee.has(Flag::WillReturn) || !callee.has(Flag::NoUnwind));
        for (index, argument) in call.arguments.iter().enumerate() {
            match self.type_of(&argument.value) {
                Type::Ptr(_) => {
                    let how = argument_access(&callee, index, memory.argument, effect.traits);
                    // A callee may cast a pointer out of a read-only space.
                    let location =
                        Location { is_read_only: false, ..self.locate(&argument.value, None, Tags::default()) };
                    effect.touches.push((location, how));
                }
                ty if ty.address_space().is_some() => effect.elsewhere |= memory.argument,
                _ => {}
            }
        }
        effect
    }
}

/// What a call may do through a pointer argument. A call that synchronizes may lend it to another thread.
fn argument_access(callee: &Callee, index: usize, allowed: ModRef, traits: Traits) -> ModRef {
    if traits.contains(Traits::RELEASE) {
        return ModRef::all();
    }
    let has = |flag| callee.argument(index).any(|stated| stated.has(flag));
    let is_copied =
        callee.argument(index).flat_map(Attributes::iter).any(|a| matches!(a, ldst_ir::Attribute::ByVal(_)));
    let mut how = allowed;
    if has(Flag::ReadNone) || has(Flag::ReadOnly) {
        how -= ModRef::WRITE;
    }
    if has(Flag::ReadNone) || has(Flag::WriteOnly) {
        how -= ModRef::READ;
    }
    if is_copied { how | ModRef::READ } else { how }
}
