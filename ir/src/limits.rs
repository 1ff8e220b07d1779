//! What the parser refuses, so that no input can exhaust the stack or make a small text cost much memory or time.

/// Bytes of text.
pub const TEXT_BYTES: usize = 1 << 30;

/// Levels of types, constants or metadata inside one another. Named structs count as levels of their users.
pub const NESTING: u32 = 256;

/// Members of a named type once every named struct inside it is written out. An array counts as one element.
pub const TYPE_MEMBERS: u64 = 1 << 22;

/// Bits of an integer type.
pub const INTEGER_BITS: u32 = 1 << 16;

/// Lanes of a vector type.
pub const VECTOR_LANES: u32 = 1 << 16;

/// Attributes in one place.
pub const ATTRIBUTES: usize = 512;

/// An alignment in bytes, as in LLVM.
pub const ALIGNMENT: u64 = 1 << 32;
