//! What a program is: LLVM IR as plain data, its text, and the targets it can be compiled for.
//!
//! This crate holds no semantics and no analysis of memory, so that the optimizer and the validator can both
//! depend on it and still catch each other's mistakes.

mod attribute;
mod bits;
mod cfg;
mod constant;
mod error;
mod float;
mod function;
mod import;
mod instruction;
mod layout;
mod lexer;
pub mod limits;
pub mod machine;
mod metadata;
mod module;
mod parser;
mod printer;
mod processor;
mod target;
mod types;
mod uses;
mod verifier;

pub use attribute::*;
pub use bits::*;
pub use cfg::*;
pub use constant::*;
pub use error::Error;
pub use function::*;
pub use import::OnClash;
pub use instruction::*;
pub use layout::*;
pub use metadata::*;
pub use module::*;
pub use parser::{decode, parse};
pub use processor::Processor;
pub use target::*;
pub use types::*;
pub use verifier::{verify, verify_function};

/// An identifier without its sigil, or a short piece of text kept as written.
///
/// In a name or a string, a byte that is not printable ASCII, a quote and a backslash stay escaped, as in `\01f`.
pub type Name = smol_str::SmolStr;
