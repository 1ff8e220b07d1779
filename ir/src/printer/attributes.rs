//! Attributes, each in the oldest spelling that has its meaning.

use super::{Quoted, each, separated, show};
use crate::{Attribute, Attributes, CaptureParts, Captures, MemoryEffects, ModRef, Type};
use std::fmt::{self, Display, Formatter};

/// What a function's attributes said about memory before LLVM 16. The last three limit where, the others how.
pub(crate) const OLD_MEMORY_SPELLINGS: &[(&str, MemoryEffects)] = &[
    ("readnone", MemoryEffects::NONE),
    ("readonly", MemoryEffects::uniform(ModRef::READ)),
    ("writeonly", MemoryEffects::uniform(ModRef::WRITE)),
    ("argmemonly", MemoryEffects { argument: ModRef::all(), ..MemoryEffects::NONE }),
    ("inaccessiblememonly", MemoryEffects { inaccessible: ModRef::all(), ..MemoryEffects::NONE }),
    (
        "inaccessiblemem_or_argmemonly",
        MemoryEffects { argument: ModRef::all(), inaccessible: ModRef::all(), ..MemoryEffects::NONE },
    ),
];

/// Attributes, with a space before each.
pub(crate) struct Prefixed<'a>(pub &'a Attributes);

impl Display for Prefixed<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        each(" ", &self.0.0, "").fmt(f)
    }
}

impl Display for Attribute {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Attribute::Flag(flag) => flag.fmt(f),
            Attribute::Align(bytes) => write!(f, "align {bytes}"),
            Attribute::Dereferenceable(bytes) => write!(f, "dereferenceable({bytes})"),
            Attribute::DereferenceableOrNull(bytes) => write!(f, "dereferenceable_or_null({bytes})"),
            Attribute::Range(range) => write!(f, "range({} {}, {})", Type::Int(range.0.width()), range.0, range.1),
            Attribute::Memory(effects) => effects.fmt(f),
            Attribute::Captures(captures) => captures.fmt(f),
            Attribute::Initializes(ranges) => {
                let ranges = ranges.iter().map(|(from, to)| format!("({from}, {to})"));
                write!(f, "initializes({})", separated(ranges))
            }
            Attribute::ByVal(ty) => write!(f, "byval({ty})"),
            Attribute::StructRet(ty) => write!(f, "sret({ty})"),
            Attribute::Other(name, argument) => write!(f, "{name}{}", each("(", argument, ")")),
            Attribute::String(key, value) => {
                write!(f, "{}{}", Quoted(key), each("=", value.iter().map(|value| Quoted(value)), ""))
            }
        }
    }
}

fn effect_name(effect: ModRef) -> &'static str {
    ["none", "read", "write", "readwrite"][usize::from(effect.bits())]
}

impl Display for MemoryEffects {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if let Some((word, _)) = OLD_MEMORY_SPELLINGS.iter().find(|old| old.1 == *self) {
            return f.write_str(word);
        }
        let (hows, wheres) = OLD_MEMORY_SPELLINGS.split_at(3);
        let mut pairs = wheres.iter().flat_map(|place| hows.iter().map(move |how| (place, how)));
        if let Some((place, how)) = pairs.find(|(place, how)| place.1.intersect(how.1) == *self) {
            return write!(f, "{} {}", place.0, how.0);
        }
        let locations = [
            ("argmem", self.argument),
            ("inaccessiblemem", self.inaccessible),
            ("errnomem", self.errno),
            ("target_mem0", self.target[0]),
            ("target_mem1", self.target[1]),
        ];
        let exceptions = locations.iter().filter(|(_, effect)| *effect != self.other);
        let exceptions = exceptions.map(|(name, effect)| format!("{name}: {}", effect_name(*effect)));
        let default = (!self.other.is_empty()).then(|| effect_name(self.other).to_owned());
        write!(f, "memory({})", separated(default.into_iter().chain(exceptions)))
    }
}

fn parts(parts: CaptureParts) -> impl Display {
    let strongest = move |names: [(&'static str, CaptureParts); 2]| names.into_iter().find(|n| parts.contains(n.1));
    let address = strongest([("address", CaptureParts::ADDRESS), ("address_is_null", CaptureParts::ADDRESS_IS_NULL)]);
    let provenance =
        strongest([("provenance", CaptureParts::PROVENANCE), ("read_provenance", CaptureParts::READ_PROVENANCE)]);
    show(move |f| match address.or(provenance) {
        None => f.write_str("none"),
        Some(_) => separated(address.iter().chain(&provenance).map(|part| part.0)).fmt(f),
    })
}

impl Display for Captures {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Captures::NONE => f.write_str("nocapture"),
            Captures { by_return, otherwise } if by_return == otherwise => write!(f, "captures({})", parts(otherwise)),
            Captures { by_return, otherwise } if otherwise.is_empty() => {
                write!(f, "captures(ret: {})", parts(by_return))
            }
            Captures { by_return, otherwise } => write!(f, "captures({}, ret: {})", parts(otherwise), parts(by_return)),
        }
    }
}
