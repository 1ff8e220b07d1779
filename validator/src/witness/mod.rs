//! Counterexamples: making up hostile inputs, replaying them, shrinking them and telling their story.
//!
//! Nothing is called a counterexample until [`replay`] has run both functions on it, whoever proposed it.

mod choices;
mod directed;
mod doubt;
mod habits;
mod hostile;
mod replay;
mod shrink;
mod staging;
mod story;
mod threads;
mod world;

pub use hostile::Style;
pub use replay::{Judge, Replay};
pub use world::World;
