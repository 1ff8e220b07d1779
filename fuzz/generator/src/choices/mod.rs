//! The table of things that a program may do next, split by subject. Each row has a weight and a precondition.

mod blocks;
mod branches;
mod indices;
mod locals;
mod machine;
mod obstacles;
mod ordering;
mod pairs;
mod parts;
mod vectors;

pub use machine::distant_pair;
pub use obstacles::between;
pub use ordering::any_atomic;

use crate::Features;
use crate::program::Program;

pub struct Choice<Make> {
    weight: u32,
    needs: Features,
    /// The forks that the program must have left.
    forks: u32,
    make: Make,
}

pub type Statement = Choice<fn(&mut Program)>;

const ALWAYS: Features = Features::empty();

const STATEMENTS: &[&[Statement]] = &[
    pairs::CHOICES,
    parts::CHOICES,
    vectors::CHOICES,
    blocks::CHOICES,
    indices::CHOICES,
    locals::CHOICES,
    branches::CHOICES,
    ordering::CHOICES,
    machine::CHOICES,
];

pub const fn row(weight: u32, needs: Features, make: fn(&mut Program)) -> Statement {
    Choice { weight, needs, forks: 0, make }
}

/// One of the rows whose precondition holds, or can be made to. Some row must have none.
///
/// A candidate and its obstacle often need a feature each, and few programs would have drawn both.
fn choose<'t, Make: Copy + 't>(p: &mut Program, rows: impl Iterator<Item = &'t Choice<Make>>) -> Make {
    let (features, forks) = (p.features | p.spare_features, p.forks);
    let possible = rows.filter(|row| features.contains(row.needs) && row.forks <= forks);
    let row = p.dice.weighted(possible.map(|row| (row.weight, row)));
    p.features |= row.needs;
    row.make
}

pub fn statement(p: &mut Program) {
    choose(p, STATEMENTS.iter().copied().flatten().chain(p.profile.choices))(p);
}
