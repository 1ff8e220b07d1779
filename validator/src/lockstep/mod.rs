//! Proofs for functions that have too many paths to try, but much the same shape.
//!
//! A *cut* is a block in which paths join in the source, with its like in the target. Its *forks* are the immediate
//! dominators of the two. A path ends where it *arrives* at a cut, and what all arrivals have in common becomes the
//! cut's invariant. Later paths *pass* the cut: they run to its forks, skip from there to the cut with whatever the
//! invariant leaves open made arbitrary, and go on. The number of paths is then a sum, and no longer a product.
//!
//! Which blocks are alike is a guess, and a cut that stands in the way of a proof is dropped. These make the argument
//! whole:
//!
//! - Every value that can be used after a cut is one of its phis, or was computed before its fork.
//! - An invariant holds only terms that the run had by the forks, and belongs to one way of getting there.
//! - A cut is an event, so no call, atomic or volatile access crosses one.
//! - No loop lies between two cuts, unless it ends in a known number of steps. So each side ends when the other does.
//! - The target's state may be more defined than an invariant says. Code that starts from such a state refines itself.
//! - The source looks ahead to the first call or branch after the cut, since its accesses may excuse a hoisted one.
//! - Two stretches between cuts need not be on one path, so the target may only repeat the source's promises about
//!   aliasing.

mod arrive;
mod course;
mod cuts;
mod invariant;
mod pass;
mod peek;
mod phis;
mod search;

pub use course::Course;
pub use search::{Lockstep, Patience};
