//! What a program is: LLVM IR as plain data, its text, and the targets it can be compiled for.
//!
//! This crate holds no semantics and no analysis of memory, so that the optimizer and the validator can both
//! depend on it and still catch each other's mistakes.

mod attribute;
mod bits;
mod cfg;
mod constant;
mod function;
mod instruction;
mod layout;
mod metadata;
mod module;
mod target;
mod types;

pub use attribute::*;
pub use bits::*;
pub use cfg::*;
pub use constant::*;
pub use function::*;
pub use instruction::*;
pub use layout::*;
pub use metadata::*;
pub use module::*;
pub use target::*;
pub use types::*;

/// An identifier without its sigil, or a short piece of text kept as written.
pub type Name = smol_str::SmolStr;
