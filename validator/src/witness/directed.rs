//! Made-up worlds that are aimed at one symbolic path and its open claims.
//!
//! They are guesses like any other world: nothing follows from one until it is replayed.

use super::world::Key;
use super::{Style, World};
use crate::claim::{Fault, Rule};
use crate::memory::Place;
use crate::path::Path;
use crate::term::{Field, Node, Op, Symbol, Term};
use itertools::Itertools;
use ldst_ir::Bits;

/// Those of [`Style::nth`] to use: pointers apart or together, with and without other threads.
const STYLES: [u64; 3] = [0, 1, 3];
/// Those of [`World::choosing`] to use, which give the target's uses of an undef different values.
const CHOICES: [u64; 4] = [2, 3, 4, 5];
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
        let colliding = self.collisions().into_iter().map(|collision| world(Style::nth(0), Some(collision)));
        let masks = self.open_masks();
        let with_undef = CHOICES.into_iter().filter(|_| !masks.is_empty()).map(|choice| {
            let mut world = world(Style::nth(0), None).choosing(choice);
            masks.iter().for_each(|&flag| world.set(flag, [], Bits::new(1, 1)));
            world
        });
        plain.map(|style| world(style, None)).chain(colliding).chain(with_undef).collect()
    }

    /// The inputs that make undef a condition that the source freezes, as it does each lane of a mask.
    fn open_masks(&self) -> Vec<Symbol> {
        let flag = |condition: Term| match self.terms.node(condition) {
            node @ Node { op: Op::Apply(symbol), width: 1, .. } if node.operands().is_empty() => symbol.undef_flag(),
            _ => None,
        };
        self.source
            .freezes
            .iter()
            .filter(|_| !self.pair.is_machine())
            .filter_map(|freeze| flag(freeze.0.bits))
            .collect()
    }

    /// A value for each number or flag that the path's conditions bound directly.
    fn decided_inputs(&mut self) -> Vec<(Key, Bits)> {
        let is_pointer = |term| self.source.params.iter().flatten().any(|lane| lane.bits == term && lane.origin != 0);
        let mut inputs =
            self.terms.reachable(&[&self.taken[..], &self.defined].concat(), |term| self.as_read(term).is_none());
        let decided = self.terms.reachable(&self.taken, |term| self.as_read(term).is_none());
        let is_number = |term| {
            matches!(self.terms.op(term), Op::Apply(symbol) if symbol.input.field() == Some(Field::Bits))
                && !is_pointer(term)
        };
        inputs.retain(|&term| self.terms.node(term).operands().is_empty());
        inputs.retain(|&term| self.terms.width(term) == 1 || (is_number(term) && decided.contains(&term)));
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
