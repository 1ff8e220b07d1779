//! Attributes of functions, calls, parameters and results.
//!
//! Each meaning has one form whatever its spelling: `#N` groups are expanded, a function's `readonly` or
//! `argmemonly` is [`Attribute::Memory`], and `nocapture` is [`Attribute::Captures`].

use crate::{Bits, Name, Type};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    Flag(Flag),
    Align(u64),
    Dereferenceable(u64),
    DereferenceableOrNull(u64),
    /// The half-open, possibly wrapping range `[low, high)`.
    Range(Box<(Bits, Bits)>),
    Memory(MemoryEffects),
    Captures(Captures),
    /// Half-open byte ranges.
    Initializes(Vec<(i64, i64)>),
    ByVal(Type),
    StructRet(Type),
    /// Any other keyword, with its parenthesized argument as written.
    Other(Name, Option<Name>),
    /// `"key"` or `"key"="value"`.
    String(Name, Option<Name>),
}

/// The attributes without an argument that the optimizer or the validator acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Flag {
    NoAlias,
    NoUndef,
    NonNull,
    /// On a parameter only, like `ReadOnly` and `WriteOnly`.
    ReadNone,
    ReadOnly,
    WriteOnly,
    Writable,
    Returned,
    ZeroExt,
    SignExt,
    #[strum(serialize = "dead_on_unwind")]
    DeadOnUnwind,
    #[strum(serialize = "dead_on_return")]
    DeadOnReturn,
    NoFree,
    NoSync,
    NoUnwind,
    NoReturn,
    NoRecurse,
    WillReturn,
    MustProgress,
    Speculatable,
    Convergent,
    NoBuiltin,
    OptNone,
    #[strum(serialize = "returns_twice")]
    ReturnsTwice,
    #[strum(serialize = "null_pointer_is_valid")]
    NullPointerIsValid,
}

bitflags::bitflags! {
    /// What may be done to some memory.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct ModRef: u8 {
        const READ = 1;
        const WRITE = 2;
    }

    /// The parts of a pointer that may be captured. `ADDRESS` and `PROVENANCE` include their weaker forms.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct CaptureParts: u8 {
        const ADDRESS_IS_NULL = 0b0001;
        const ADDRESS = 0b0011;
        const READ_PROVENANCE = 0b0100;
        const PROVENANCE = 0b1100;
    }
}

/// `memory(...)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryEffects {
    pub argument: ModRef,
    pub inaccessible: ModRef,
    pub errno: ModRef,
    /// `target_mem0` and `target_mem1`.
    pub target: [ModRef; 2],
    pub other: ModRef,
}

/// `captures(...)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Captures {
    pub by_return: CaptureParts,
    pub otherwise: CaptureParts,
}

impl MemoryEffects {
    pub const NONE: MemoryEffects = MemoryEffects::uniform(ModRef::empty());
    pub const ANY: MemoryEffects = MemoryEffects::uniform(ModRef::all());

    pub const fn uniform(effect: ModRef) -> MemoryEffects {
        MemoryEffects { argument: effect, inaccessible: effect, errno: effect, target: [effect; 2], other: effect }
    }

    /// What both allow.
    pub fn intersect(self, with: MemoryEffects) -> MemoryEffects {
        MemoryEffects {
            argument: self.argument & with.argument,
            inaccessible: self.inaccessible & with.inaccessible,
            errno: self.errno & with.errno,
            target: [self.target[0] & with.target[0], self.target[1] & with.target[1]],
            other: self.other & with.other,
        }
    }

    /// What may be done to any memory at all.
    pub fn anywhere(self) -> ModRef {
        self.argument | self.inaccessible | self.errno | self.target[0] | self.target[1] | self.other
    }
}

impl Captures {
    pub const NONE: Captures = Captures { by_return: CaptureParts::empty(), otherwise: CaptureParts::empty() };
    pub const ALL: Captures = Captures { by_return: CaptureParts::all(), otherwise: CaptureParts::all() };
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attributes(pub Vec<Attribute>);

impl Attributes {
    pub fn iter(&self) -> std::slice::Iter<'_, Attribute> {
        self.0.iter()
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.iter().any(|attribute| matches!(attribute, Attribute::Flag(found) if *found == flag))
    }

    pub fn align(&self) -> Option<u64> {
        self.iter().find_map(|attribute| if let Attribute::Align(bytes) = attribute { Some(*bytes) } else { None })
    }

    /// The stated effects, or [`MemoryEffects::ANY`].
    pub fn memory(&self) -> MemoryEffects {
        let stated = self.iter().find_map(|a| if let Attribute::Memory(effects) = a { Some(*effects) } else { None });
        stated.unwrap_or(MemoryEffects::ANY)
    }

    /// The stated captures, or [`Captures::ALL`].
    pub fn captures(&self) -> Captures {
        let stated = self.iter().find_map(|a| if let Attribute::Captures(parts) = a { Some(*parts) } else { None });
        stated.unwrap_or(Captures::ALL)
    }
}
