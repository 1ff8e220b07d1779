//! Making a counterexample smaller while it stays one.
//!
//! Each step changes some of a world's inputs and is kept only if a replay still refutes, with a kind that is no
//! less pressing. A group of inputs is tried at once before its halves are, so that few replays are needed.

use super::hostile::FIRST_MADE_UP;
use super::world::{Key, is_flag, takes_bytes};
use super::{Judge, Replay, Style, World};
use crate::Kind;
use crate::memory::{LOCAL, NULL_OBJECT, OBJECT_BITS};
use crate::pair::Pair;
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
            | Stale
            | ReadOnly
            | Loses
            | Gains
            | Byte(Field::Shared)
            | Modifies
    )
}

impl World {
    /// Shrinks each object that is not declared to the addresses that the source needed in its last run. If a callee
    /// cut that run short, an object that it never needed is left empty.
    pub fn tighten(&mut self) {
        if self.uses(|input| matches!(input, Input::Stops | Input::Unwinds)) {
            let is_unneeded = |object: u64| object >= FIRST_MADE_UP && !self.extents.contains_key(&object);
            let sizes = self.values.iter_mut().filter(|(key, _)| key.symbol.input == Input::Size);
            sizes
                .filter(|(key, _)| key.operand(0).is_some_and(is_unneeded))
                .for_each(|(_, size)| *size = Bits::zero(64));
        }
        for object in self.extents.keys().copied().collect_vec() {
            self.tighten_object(object);
        }
    }

    /// Whether some bits are those of a pointer.
    fn is_pointer(&self, key: &Key) -> bool {
        self.is_set(&key.with(match key.symbol.input {
            Input::DefinedParam | Input::Param(_) => Input::Param(Field::Provenance),
            Input::Outcome(_) => Input::Outcome(Field::Provenance),
            _ => Input::Byte(Field::Provenance),
        }))
    }

    /// Moves an object, with its bytes and the inputs that point into it.
    fn translate(&mut self, object: u64, distance: u64, pair: &Pair) {
        let moved = |bits: &Bits| bits.add(&Bits::new(bits.width(), distance.into()));
        let names_it = |raw: u64| ((raw % (2 * NULL_OBJECT)) | NULL_OBJECT) == object || raw % (2 * LOCAL) == object;
        let provenances = self.asked.iter().filter(|key| is_flag(key.symbol.input, Field::Provenance));
        let pointers = provenances.filter(|key| self.number(key).is_some_and(names_it)).cloned().collect_vec();
        let probe = Key { symbol: Input::ProbeObject.at(0), operands: Default::default() };
        let mut addresses = vec![Key::of_object(Input::Start, object)];
        addresses.extend((self.number(&probe) == Some(object)).then(|| probe.with(Input::ProbeAddress)));
        let mut last_byte = None;
        for key in pointers.into_iter().sorted_by_key(|key| (key.symbol, key.operand(0), key.operand(1))) {
            match key.symbol.input {
                Input::Param(_) => {
                    addresses.extend([Input::Param(Field::Bits), Input::DefinedParam].map(|input| key.with(input)))
                }
                Input::Outcome(_) => addresses.push(key.with(Input::Outcome(Field::Bits))),
                Input::Byte(_)
                    if last_byte
                        .is_none_or(|(owner, end)| Some(owner) != key.operand(0) || key.operand(1) > Some(end)) =>
                {
                    let bytes = u64::from(pair.address_bits / 8);
                    self.move_stored_pointer(
                        &key.with(Input::Byte(Field::Bits)),
                        bytes,
                        distance,
                        pair.layout.big_endian(),
                    );
                    last_byte = key.operand(0).zip(key.operand(1).map(|first| first.saturating_add(bytes - 1)));
                }
                _ => {}
            }
        }
        addresses.into_iter().for_each(|key| _ = self.values.entry(key).and_modify(|value| *value = moved(value)));
        let rekey = |(mut key, value): (Key, Bits)| {
            if key.operands.len() == 2 && key.operands[0].width() == OBJECT_BITS && key.operand(0) == Some(object) {
                key.operands[1] = moved(&key.operands[1]);
            }
            (key, value)
        };
        self.values = std::mem::take(&mut self.values).into_iter().map(rekey).collect();
    }

    fn move_stored_pointer(&mut self, first: &Key, bytes: u64, distance: u64, big_endian: bool) {
        let byte = |significance: u64| {
            let mut key = first.clone();
            let offset = if big_endian { bytes - 1 - significance } else { significance };
            key.operands[1] = key.operands[1].add(&Bits::new(64, offset.into()));
            key
        };
        let old: u64 = (0..bytes).map(|index| self.number(&byte(index)).unwrap_or(0) << (8 * index)).sum();
        self.values.extend(
            (0..bytes).map(|index| (byte(index), Bits::new(8, (old.wrapping_add(distance) >> (8 * index)).into()))),
        );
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
        if shrinker.world.has_probe() {
            shrinker.attempt(|world| world.values.retain(|key, _| key.symbol.input != Input::ProbeObject));
        }
        // A kind depends only on which sorts of input are used at all.
        let is_doubtful = |input| is_flag(input, Field::Poison) || is_flag(input, Field::Undef);
        shrinker.clear(is_doubtful);
        shrinker.clear_together(|key| takes_bytes(key.symbol.input) || key.symbol.input == Input::Gains);
        for call in shrinker.set_keys(|input| input == Input::Modifies).into_iter().map(|key| key.symbol).unique() {
            shrinker.clear_together(|key| key.symbol == call);
        }
        if fully {
            shrinker.clear(|input| takes_bytes(input) || input == Input::Gains);
            shrinker.clear(|input| input == Input::Modifies);
            shrinker.clear(is_event_flag);
            shrinker.clear_where(|world, key| key.symbol.input.field() == Some(Field::Bits) && !world.is_pointer(key));
            shrinker.lower_numbers();
            shrinker.tighten_objects();
            shrinker.move_objects();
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
        self.clear_where(|_, key| sort(key.symbol.input));
    }

    /// Sets to zero all of some inputs, or none.
    fn clear_together(&mut self, is_wanted: impl Fn(&Key) -> bool) {
        let mut keys = self.set_keys(|_| true);
        keys.retain(is_wanted);
        self.try_zero(&keys);
    }

    fn try_zero(&mut self, keys: &[Key]) -> bool {
        let zero = |world: &mut World| {
            for key in keys {
                world.values.entry(key.clone()).and_modify(|value| *value = Bits::zero(value.width()));
            }
        };
        keys.is_empty() || self.attempt(zero)
    }

    fn clear_where(&mut self, is_wanted: impl Fn(&World, &Key) -> bool) {
        let mut keys = self.set_keys(|_| true);
        keys.retain(|key| is_wanted(&self.world, key));
        let mut groups = vec![&keys[..]];
        while let Some(group) = groups.pop() {
            if !self.try_zero(group) && group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                groups.extend([second, first]);
            }
        }
    }

    fn lower_numbers(&mut self) {
        for key in self.set_keys(|input| input.field() == Some(Field::Bits)) {
            if !self.world.is_pointer(&key) {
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

    /// Moves the objects to low addresses, keeping the alignment of each where it matters.
    fn move_objects(&mut self) {
        const PAGE: u64 = 0x1000;
        let (mut next, pair) = (PAGE, self.judge.pair);
        for key in self.set_keys(|input| input == Input::Start) {
            let (Some(object), Some(start)) = (key.operand(0), self.world.number(&key)) else { continue };
            let is_windowed = pair.target.spaces.iter().any(|space| pair.window(space.number) == start >> 32 << 32);
            let page = if is_windowed { start >> 32 << 32 } else { 0 } + next;
            for modulus in [1, 16, 64, PAGE] {
                let distance = (page + start % modulus).wrapping_sub(start);
                if self.attempt(|world| world.translate(object, distance, pair)) {
                    break;
                }
            }
            let size = self.world.number(&key.with(Input::Size)).or_else(|| pair.global(object)?.size).unwrap_or(0);
            next = next.saturating_add(size).saturating_add(2 * PAGE - 1) / PAGE * PAGE % (1 << 62);
        }
    }

    fn tighten_objects(&mut self) {
        let objects = self.world.extents.keys().copied().filter(|&object| object & LOCAL == 0).sorted().collect_vec();
        for object in objects {
            self.attempt(|world| world.tighten_object(object));
        }
    }
}
