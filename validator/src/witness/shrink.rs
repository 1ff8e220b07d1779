//! Making a counterexample smaller while it stays one.
//!
//! Each step changes some of a world's inputs and is kept only if a replay still refutes, with a kind that is no
//! less pressing. A group of inputs is tried at once before its halves are, so that few replays are needed.

use super::world::{Key, is_flag};
use super::{Judge, Replay, Style, World};
use crate::Kind;
use crate::memory::{LOCAL, NULL_OBJECT};
use crate::term::{Field, Input};
use itertools::Itertools;
use ldst_ir::Bits;

/// The most replays that one counterexample gets.
const MOST_REPLAYS: u32 = 600;

struct Shrinker<'s, 'j, 'a> {
    judge: &'s mut Judge<'j, 'a>,
    world: World,
    kind: Kind,
    replays: u32,
}

fn is_event_flag(input: Input) -> bool {
    use Input::*;
    matches!(
        input,
        Stops
            | Unwinds
            | AllocationFails
            | Spurious
            | Interferes
            | ReadOnly
            | Loses
            | Gains
            | Byte(Field::Shared)
            | Modifies
    )
}

impl World {
    /// Shrinks each object that is not declared to the addresses that the source needed in its last run.
    pub fn tighten(&mut self) {
        for object in self.extents.keys().copied().collect_vec() {
            self.tighten_object(object);
        }
    }

    fn tighten_object(&mut self, object: u64) {
        let (start, size) = (Key::of_object(Input::Start, object), Key::of_object(Input::Size, object));
        if let Some(&(low, high)) =
            self.extents.get(&object).filter(|_| object != NULL_OBJECT && self.asked.contains(&size))
        {
            self.values.insert(start, Bits::new(64, low.into()));
            self.values.insert(size, Bits::new(64, (high - low).into()));
        }
    }
}

impl Judge<'_, '_> {
    /// Removes the poison and undef that a counterexample does not need, which settles its kind. If `fully`, also
    /// makes its numbers and objects small.
    pub fn shrink(&mut self, mut world: World, kind: Kind, fully: bool) -> (World, Kind) {
        world.style = Style::default();
        let mut shrinker = Shrinker { judge: self, world, kind, replays: 0 };
        shrinker.clear(|input| is_flag(input, Field::Poison) || is_flag(input, Field::Undef));
        shrinker.clear(|input| input.field() == Some(Field::Shared) || matches!(input, Input::Loses | Input::Gains));
        if fully {
            shrinker.clear(is_event_flag);
            shrinker.clear(|input| input.field() == Some(Field::Bits));
            shrinker.lower_numbers();
            shrinker.tighten_objects();
        }
        (shrinker.world, shrinker.kind)
    }
}

impl Shrinker<'_, '_, '_> {
    fn attempt(&mut self, change: impl FnOnce(&mut World)) -> bool {
        self.replays += 1;
        if self.replays > MOST_REPLAYS {
            return false;
        }
        let mut changed = self.world.clone();
        change(&mut changed);
        match self.judge.replay(&mut changed) {
            Replay::Refutes(kind)
                if kind == self.kind
                    || self.kind.is_last_resort()
                    || self.kind == Kind::Ordering && !kind.is_last_resort() =>
            {
                (self.world, self.kind) = (changed, kind);
                true
            }
            _ => false,
        }
    }

    fn set_keys(&self, sort: impl Fn(Input) -> bool) -> Vec<Key> {
        self.world.asked.iter().filter(|key| sort(key.symbol.input) && self.world.is_set(key)).cloned().collect()
    }

    /// Sets to zero as many inputs of a sort as can be.
    fn clear(&mut self, sort: impl Fn(Input) -> bool) {
        let keys = self.set_keys(sort);
        let mut groups = vec![&keys[..]];
        while let Some(group) = groups.pop() {
            let zero = |world: &mut World| {
                group.iter().for_each(|key| {
                    _ = world.values.entry(key.clone()).and_modify(|value| *value = Bits::zero(value.width()))
                });
            };
            if !group.is_empty() && !self.attempt(zero) && group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                groups.extend([second, first]);
            }
        }
    }

    fn lower_numbers(&mut self) {
        for key in self.set_keys(|input| input.field() == Some(Field::Bits)) {
            let provenance = match key.symbol.input {
                Input::DefinedParam | Input::Param(_) => Input::Param(Field::Provenance),
                Input::Outcome(_) => Input::Outcome(Field::Provenance),
                _ => Input::Byte(Field::Provenance),
            };
            if !self.world.is_set(&key.with(provenance)) {
                self.lower(&key);
            }
        }
    }

    fn lower(&mut self, key: &Key) {
        let value = self.world.values[key].clone();
        let width = value.width();
        let size =
            |bits: &Bits| (if bits.is_negative() && width > 8 { bits.neg() } else { bits.clone() }, bits.is_negative());
        let is_smaller = |candidate: &Bits| {
            size(candidate).0.cmp_unsigned(&size(&value).0).then(size(candidate).1.cmp(&size(&value).1)).is_lt()
        };
        let small = [1, 2, -1, 3, 4, 8].map(|number| Bits::signed(width, number));
        let single_bits = (0..width.min(128)).filter(|&bit| value.bit(bit)).map(|bit| Bits::new(width, 1).shl(bit));
        let truncated = [4, 8, 16, 32].map(|bits| value.resize(bits).resize(width));
        for candidate in small.into_iter().chain(truncated).chain(single_bits).filter(is_smaller).unique() {
            if self.attempt(|world| _ = world.values.insert(key.clone(), candidate)) {
                return;
            }
        }
    }

    fn tighten_objects(&mut self) {
        let objects = self.world.extents.keys().copied().filter(|&object| object & LOCAL == 0).sorted().collect_vec();
        for object in objects {
            self.attempt(|world| world.tighten_object(object));
        }
    }
}
