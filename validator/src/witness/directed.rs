//! Made-up worlds that are aimed at one symbolic path and its open claims.
//!
//! They are guesses like any other world: nothing follows from one until it is replayed.

use super::world::Key;
use super::{Style, World};
use crate::claim::{Fault, Rule};
use crate::memory::Place;
use crate::path::Path;
use crate::term::{Op, Term};
use itertools::Itertools;
use ldst_ir::Bits;

/// Those of [`Style::nth`] to use: pointers apart or together, with and without other threads.
const STYLES: [u64; 3] = [0, 1, 3];
const UNDEF_STYLES: u64 = 3;
const MOST_COLLISIONS: usize = 4;

/// A pointer parameter that is to lie at a distance from another, by their indices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Collision {
    pub first: u32,
    pub second: u32,
    pub distance: i64,
}

impl Path<'_, '_> {
    pub fn worlds_along(&mut self) -> Vec<World> {
        let decided = self.decided_inputs();
        let world = |style, collision| {
            let mut world = World::styled(Style { skew: 0, ..style });
            world.values.extend(decided.iter().cloned());
            world.collision = collision;
            world
        };
        let plain = STYLES.into_iter().filter(|_| !self.taken.is_empty()).map(Style::nth);
        let with_undef = (0..UNDEF_STYLES).filter(|_| self.has_open_mask()).map(Style::with_undef);
        let colliding = self.collisions().into_iter().map(|collision| world(Style::nth(0), Some(collision)));
        plain
            .map(|style| world(style, None))
            .chain(colliding)
            .chain(with_undef.map(|style| world(style, None)))
            .collect()
    }

    /// Whether the source freezes a condition, as it does each lane of a mask that may be undef.
    fn has_open_mask(&self) -> bool {
        !self.pair.is_machine() && self.source.freezes.iter().any(|freeze| self.terms.width(freeze.1) == 1)
    }

    /// A value for each number or flag that the path's conditions bound directly.
    fn decided_inputs(&mut self) -> Vec<(Key, Bits)> {
        let is_pointer = |term| self.source.params.iter().flatten().any(|lane| lane.bits == term && lane.origin != 0);
        let mut inputs =
            self.terms.reachable(&[&self.taken[..], &self.defined].concat(), |term| self.as_read(term).is_none());
        inputs.retain(|&term| self.terms.node(term).operands().is_empty() && !is_pointer(term));
        let value = |term: Term| {
            let (Op::Apply(symbol), width) = (self.terms.op(term), self.terms.width(term)) else { return None };
            let value = match width {
                1 => self.truth(term)?.into(),
                _ => self.facts.range(self.terms, term)?.smallest(),
            };
            Some((Key { symbol, operands: Default::default() }, Bits::signed(width, value.into())))
        };
        inputs.into_iter().sorted().filter_map(value).collect()
    }

    /// The ways to make two accesses overlap that the target promises to keep apart.
    fn collisions(&self) -> Vec<Collision> {
        let places = |inst| self.run.accesses.iter().filter(move |access| access.inst == inst).map(|access| access.loc);
        let param = |at: Place| self.source.params.iter().position(|lanes| lanes.iter().any(|l| l.bits == at.base));
        let pairs = self.claims.iter().flat_map(|claim| match claim.fault {
            Fault::Undefined(Rule::Aliasing(_, other @ Some(_))) => {
                itertools::iproduct!(places(other), places(claim.target).collect_vec()).collect()
            }
            _ => Vec::new(),
        });
        let collide = |(a, b): (crate::memory::Loc, crate::memory::Loc)| {
            let [(first, a), (second, b)] = [(param(a.at)?, a), (param(b.at)?, b)];
            let (first, second, a, b) = if first < second { (first, second, a, b) } else { (second, first, b, a) };
            let (low, high) = a.span().zip(b.span()).map(|(a, b)| (a.0 - b.1 + 1, a.1 - b.0 - 1))?;
            // The roundest distance is the likeliest to keep both pointers aligned.
            let distances = (low..=high.min(low + 64))
                .sorted_by_key(|distance| std::cmp::Reverse(distance.trailing_zeros().min(4)));
            Some(distances.take(3).map(move |distance| Collision {
                first: first as u32,
                second: second as u32,
                distance,
            }))
        };
        pairs.filter_map(collide).flatten().unique().take(MOST_COLLISIONS).collect()
    }
}
