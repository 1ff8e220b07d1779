//! Tier 2: making up inputs that are likely to leave the source defined and to catch a wrong target.
//!
//! Pointers overlap and are no more aligned than they need be, bytes are distinct, callees change all that they can,
//! and other threads take what is released. The default style is the plainest world instead.

use super::world::Key;
use crate::memory::{FIRST_GLOBAL, LOCAL, NULL_OBJECT, Storage};
use crate::path::Path;
use crate::term::{Field, Input};
use ldst_ir::{AddrSpace, Bits};
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// The size of an object whose size nothing says.
const ROOM: u64 = 0x4000;
/// The size of a made-up object where there is space for it: any 32-bit index from its middle stays inside.
const VAST: u64 = 1 << 38;
/// The numbers of those objects start here, clear of the globals.
pub(super) const FIRST_MADE_UP: u64 = NULL_OBJECT + (NULL_OBJECT >> 1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbers {
    #[default]
    Zero,
    /// Below this, as for an index or a trip count.
    Below(u64),
    /// Small in the arguments, and all over the place in memory.
    Distinct,
    Edges,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub seed: u64,
    pub numbers: Numbers,
    /// Pointers share objects, at multiples of this distance from each other.
    pub overlap: Option<u64>,
    /// Pointers are this far past a multiple of 64.
    pub skew: u64,
    /// Callees and other threads act.
    pub busy: bool,
    /// Other threads do not, even so.
    pub is_alone: bool,
    /// Some inputs are undef.
    pub has_undef: bool,
}

/// What the inputs that are asked for next are part of.
#[derive(Clone, Copy, Default)]
pub struct Expected {
    /// The space of a pointer.
    pub space: Option<AddrSpace>,
    /// The address of its first byte, if it is read from memory.
    pub address: Option<u64>,
    /// Its object and its value, once they are drawn.
    pub pointer: Option<(u64, u64)>,
    pub segment: u8,
}

fn mix(value: impl Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(value);
    (hash ^ hash >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31)
}

impl Style {
    /// The styles to try in turn. The first ones are the friendliest.
    pub fn nth(index: u64) -> Style {
        const OVERLAPS: [Option<u64>; 8] = [None, Some(0), Some(16), None, Some(4), Some(0), Some(8), Some(1)];
        const SKEWS: [u64; 7] = [0, 0, 16, 8, 4, 2, 1];
        const NUMBERS: [Numbers; 5] =
            [Numbers::Distinct, Numbers::Distinct, Numbers::Below(2), Numbers::Edges, Numbers::Below(12)];
        let pick = |length: usize| index as usize % length;
        Style {
            seed: index + 2,
            numbers: NUMBERS[pick(5)],
            overlap: OVERLAPS[pick(8)],
            skew: SKEWS[pick(7)],
            busy: true,
            is_alone: pick(3) == 0,
            has_undef: false,
        }
    }

    /// A style in which loops run about `iterations` times.
    pub fn looping(index: u64, iterations: u64) -> Style {
        Style { numbers: Numbers::Below(iterations), skew: 0, ..Style::nth(index) }
    }

    pub fn with_undef(index: u64) -> Style {
        Style { seed: index, has_undef: true, skew: 0, ..Style::nth(index % 3) }
    }

    fn number(&self, noise: u64, width: u32) -> Bits {
        let edges = [
            Bits::zero(width),
            Bits::ones(width),
            Bits::sign_bit(width),
            Bits::sign_bit(width).not(),
            Bits::new(width, 1),
        ];
        match self.numbers {
            Numbers::Zero => Bits::zero(width),
            Numbers::Below(limit) => Bits::new(width, (limit - 1 - noise % limit.div_ceil(2).max(2).min(limit)).into()),
            Numbers::Distinct if noise & 0x100 == 0 => Bits::new(width, (noise % 4).into()),
            Numbers::Distinct => Bits::signed(width, (mix(noise) as i64).into()),
            Numbers::Edges => edges[noise as usize % edges.len()].clone(),
        }
    }
}

impl Path<'_, '_> {
    /// A value for an input that the world does not list.
    pub(super) fn make_up(&mut self, key: &Key, width: u32) -> Bits {
        let Some(world) = self.world.as_deref() else { return Bits::zero(width) };
        let (style, expected) = (world.style, world.expected);
        let noise = mix((style.seed, key));
        let chance = |one_in: u64| Bits::new(1, (style.busy && noise.is_multiple_of(one_in)).into());
        let number = |value: u64| Bits::new(width, value.into());
        match key.symbol.input {
            input if expected.space.is_some() && matches!(input.field(), Some(Field::Bits | Field::Provenance)) => {
                self.pointer_part(key, width, noise)
            }
            Input::Byte(Field::Bits) => match style.numbers {
                Numbers::Distinct | Numbers::Edges => number(noise),
                _ if key.operand(1).is_some_and(|at| at % 4 == if self.terms.big_endian { 3 } else { 0 })
                    && noise & 0x300 != 0 =>
                {
                    style.number(noise, width)
                }
                _ => number(0),
            },
            // All the bytes of a word are shared, lost or gained together.
            Input::Byte(Field::Shared) | Input::Loses | Input::Gains => {
                let is_kept = key.word().is_some_and(|word| world.kept.contains(&word));
                let is_usual = !mix((style.seed, key.symbol, key.word())).is_multiple_of(4);
                let is_rare = key.symbol.input == Input::Loses && style.seed % 2 == 1;
                number((style.busy && !style.is_alone && !is_kept && is_usual != is_rare).into())
            }
            input if input.field() == Some(Field::Bits) => style.number(noise, width),
            input if input.field() == Some(Field::Undef) && style.has_undef && expected.space.is_none() => {
                number((style.seed < 2 || noise.is_multiple_of(3)).into())
            }
            Input::Modifies => {
                let is_listed = |field| world.values.contains_key(&key.with(Input::Byte(field)));
                number(
                    (style.busy
                        || [Field::Bits, Field::Poison, Field::Undef, Field::Provenance].into_iter().any(is_listed))
                    .into(),
                )
            }
            Input::Stops | Input::Spurious if style.seed % 3 == 1 => chance(2),
            Input::Unwinds if style.seed % 3 == 0 => chance(2),
            Input::Interferes => chance(2),
            Input::Stale => chance(1),
            Input::Junk | Input::Anchor => Bits::signed(width, i128::from(mix(noise)) << 64 | i128::from(noise)),
            Input::Special => style.number(noise, width),
            Input::Start => number(self.make_up_start(key.operand(0).unwrap_or_default())),
            Input::Size => number(
                key.operand(0)
                    .and_then(|object| self.pair.global(object))
                    .map_or(ROOM, |global| if global.least_size == 0 { ROOM } else { global.least_size }),
            ),
            Input::Segment => number(expected.segment.into()),
            Input::OnHeap | Input::Lifespan => Bits::ones(width),
            _ => number(0),
        }
    }

    /// The bits, a byte or the provenance of the pointer that is expected.
    fn pointer_part(&mut self, key: &Key, width: u32, noise: u64) -> Bits {
        let Some(expected) = self.world.as_ref().map(|world| world.expected) else { return Bits::zero(width) };
        let space = expected.space.unwrap_or(0);
        let (object, flat) = expected
            .pointer
            .or_else(|| self.colliding_pointer(key))
            .unwrap_or_else(|| self.make_up_pointer(space, noise));
        self.world.iter_mut().for_each(|world| world.expected.pointer = Some((object, flat)));
        let value = flat.wrapping_sub(self.pair.window(space));
        let last = u64::from(self.pair.layout.pointer_bits(space) / 8 - 1);
        let index = key.operand(1).zip(expected.address).map(|(byte, first)| byte.wrapping_sub(first).min(last));
        let value = match (key.symbol.input, index) {
            (input, _) if input.field() == Some(Field::Provenance) => object,
            (Input::Byte(_), Some(index)) => value >> (8 * if self.terms.big_endian { last - index } else { index }),
            _ => value,
        };
        Bits::new(width, value.into())
    }

    /// The object and the flat address of a parameter that the world wants near an earlier one.
    fn colliding_pointer(&mut self, key: &Key) -> Option<(u64, u64)> {
        let collision = self.world.as_ref()?.collision?;
        let is_param = matches!(key.symbol.input, Input::Param(_) | Input::DefinedParam);
        let first = collision.first as usize;
        let pointer = self.run.params.get(first).filter(|_| is_param && key.symbol.index >> 12 == collision.second)?[0];
        let space = self.function().params[first].ty.address_space()?;
        let (object, flat) = (self.object_of(pointer.provenance), self.widen(pointer.bits, space));
        Some((self.terms.as_u64(object)?, self.terms.as_u64(flat)?.wrapping_add_signed(collision.distance)))
    }

    fn make_up_pointer(&mut self, space: AddrSpace, noise: u64) -> (u64, u64) {
        let placed = self.placed_objects(false);
        let segment = self.pair.target.space(space).segment;
        let room = if self.pair.layout.pointer_bits(space) == 64 && self.pair.window(space) == 0 { VAST } else { ROOM };
        let Some(world) = self.world.as_deref_mut() else { return (0, 0) };
        let (style, segment_of) = (world.style, |object| world.number(&Key::of_object(Input::Segment, object)));
        let is_reachable = |object| segment.is_none() || segment_of(object) == segment.map(u64::from);
        let made_up: Vec<_> = placed.iter().filter(|place| place.0 & LOCAL == 0 && place.0 >= FIRST_MADE_UP).collect();
        let global = noise as usize % self.pair.globals.len().max(1);
        if let (Some(step), Some(&&(object, start, size))) =
            (style.overlap, made_up.iter().find(|place| is_reachable(place.0)))
        {
            return (object, start.wrapping_add(size / 2 + style.skew + step * (noise % 5)).wrapping_sub(step * 2));
        }
        if style.overlap.is_some()
            && style.seed % 4 == 3
            && self.pair.globals.get(global).is_some_and(|g| g.space == space && !g.read_only)
        {
            let object = self.object(FIRST_GLOBAL + global as u64);
            let start = self.start_of(object);
            return (FIRST_GLOBAL + global as u64, self.terms.as_u64(start).unwrap_or_default());
        }
        let object =
            (FIRST_MADE_UP..).find(|&object| placed.iter().all(|place| place.0 != object)).unwrap_or(FIRST_MADE_UP);
        let start = self.free_address(space, room, 64);
        for (input, width, value) in
            [(Input::Start, 64, start), (Input::Size, 64, room), (Input::Segment, 8, segment.unwrap_or(0).into())]
        {
            self.world.iter_mut().for_each(|world| {
                _ = world.values.insert(Key::of_object(input, object), Bits::new(width, value.into()))
            });
        }
        (object, start.wrapping_add(room / 2 + style.skew))
    }

    /// An address for an object that has the alignment that it must have, and no more.
    fn make_up_start(&mut self, object: u64) -> u64 {
        let (space, size, align) = match self.pair.global(object) {
            Some(global) => (global.space, global.least_size, global.align),
            None => {
                let (space, size, align, storage) = self.local_being_made();
                (space, size, if storage == Storage::Heap { 16 } else { align })
            }
        };
        self.free_address(space, size.saturating_add(ROOM).saturating_add(align), align.saturating_mul(2))
            .wrapping_add(align)
    }

    /// What the current instruction, or the function's entry, allocates.
    fn local_being_made(&mut self) -> (AddrSpace, u64, u64, Storage) {
        let is_in_ir = self.side == crate::pair::Side::Source || !self.pair.is_machine();
        let Some(id) = self.run.current.filter(|_| is_in_ir) else {
            return (self.pair.layout.alloca_space(), 0, 256, Storage::Stack);
        };
        let slot = self.pair.side(self.side).slots.iter().find(|slot| slot.inst == id);
        let space = self.function()[id].ty.address_space().unwrap_or(0);
        slot.map_or((space, 16 * ROOM, 1, Storage::Heap), |slot| {
            (space, slot.size.unwrap_or(16 * ROOM), slot.align, Storage::Stack)
        })
    }

    /// The start of a gap in a space.
    fn free_address(&self, space: AddrSpace, size: u64, align: u64) -> u64 {
        let align = align.max(0x1000);
        let first = self.pair.window(space) + align;
        self.placed_objects(false).into_iter().fold(first, |next, (_, start, length)| {
            let end = start.saturating_add(length.max(ROOM));
            if next.saturating_add(size) <= start || end <= next {
                next
            } else {
                end.checked_next_multiple_of(align).unwrap_or(next)
            }
        })
    }
}
