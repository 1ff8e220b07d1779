//! The machine layer: everything that the back ends share. It names no target; each describes itself as a [`Machine`].
//!
//! A function is lowered to operations on words in SSA form, where poison is gone. Machine rewrites then edit it under
//! guards, as those of the IR do. Selection fits operands to the target, the allocator places the registers, and the
//! target prints the result.

mod allocate;
mod arithmetic;
mod builder;
mod code;
mod convention;
mod data;
mod description;
mod driver;
pub mod elf;
mod frame;
mod gate;
mod inst;
mod lower;
mod memory;
mod print;
mod processor;
pub mod rewrites;
mod select;
mod transfer;
mod usage;
mod value;

pub use self::{arithmetic::*, builder::*, code::*, convention::*, data::*, description::*, driver::*, frame::*};
pub use self::{gate::*, inst::*, lower::*, memory::*, print::*, processor::*, transfer::*, usage::*, value::*};
pub use rewrites::Pass;
pub use select::{Selector, select};

use crate::Rewrite;

/// The rewrites of all back ends, each once.
pub fn all_rewrites() -> impl Iterator<Item = &'static Rewrite> {
    let mut all: Vec<&Rewrite> = Vec::new();
    for pass in crate::target::BACKENDS.iter().flat_map(|backend| backend.passes) {
        all.extend((!all.contains(&&pass.rewrite)).then_some(&pass.rewrite));
    }
    all.into_iter().chain([&allocate::REMATERIALIZE, &allocate::FOLD_RELOAD])
}
