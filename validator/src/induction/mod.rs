//! Proofs for every trip count.
//!
//! Both functions are *cut* once in each loop. A path runs from the entry, *passes* some cuts and ends where it
//! *arrives* at the next one, or at the end of the function. Passing a cut skips any number of iterations: what they
//! may change becomes arbitrary, but for an [invariant](invariant) that ties the target's state to the source's.
//! Arriving claims that invariant. What lies between two cuts has no loop, and is checked as any other code is.
//!
//! Invariants are guessed, and weakened until every path keeps them. A guess is never trusted, so a bad one costs
//! only the proof. These make the argument whole:
//!
//! - A cut is an event, so no call, atomic or volatile access crosses one.
//! - An iteration of the target is at least one of the source, so each side ends just when the other does.
//! - Where an invariant says that two things are equal, the target's may really be more defined. Code that starts from
//!   a more defined state refines itself, so that case needs no proof of its own.
//! - The source *looks ahead* past its last cut, since what it is sure to do there may excuse a hoisted access.
//! - Two iterations are never on one path, so a promise about aliasing cannot be checked between them. The target
//!   may only repeat the source's, or add scopes that its checks make true of whole [ranges](ranges).
//! - Machine code is cut in the same way, and its registers have [ties](ties) to the source in place of phis.

mod affine;
mod arrive;
mod exits;
mod extents;
mod facts;
mod folds;
mod invariant;
mod loops;
mod pass;
mod peek;
mod ranges;
mod route;
mod scopes;
mod search;
mod ties;
mod widened;

#[cfg(test)]
pub use affine::Affine;
pub use loops::{may_loop, must_progress};
pub use route::{Route, Turn};
pub use scopes::Renaming;
pub use search::{Induction, Means, Outcome, adds_lasting_promise};
