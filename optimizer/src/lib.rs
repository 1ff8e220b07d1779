//! A load/store optimizer made of small rewrites, each of which asks named guards before it edits.
//!
//! The input must be well formed. Every single edit is a refinement of the function before it, down to poison,
//! undef and provenance, so an [`Observer`] can validate them one at a time. Turning a guard off with an
//! [`Injection`] plants a miscompile; the output is still well formed and the run still ends.
//!
//! [`Optimizer::compile`] goes on to assembly, with rewrites of the same kind on machine instructions.
//!
//! Every search is bounded by a window, so time is linear in the size of the function unless an observer asks for
//! copies of it.

mod analysis;
mod body;
mod context;
mod driver;
mod edit;
mod guard;
mod machine;
mod observer;
mod options;
mod rewrites;
mod target;

pub use driver::Optimizer;
pub use guard::Guard;
pub use machine::{ALLOCATION, Compiled, MachineStep, SELECTION, Unsupported, assemble};
pub use observer::{Observer, Outcome, Refusal, Step};
pub use options::{Error, Injection, Options};
pub use rewrites::{REWRITES, Rewrite};
pub use target::has_backend;
