//! A world: a value for every input. What it does not list, it makes up in its [`Style`] when first asked.

use super::Style;
use super::directed::Collision;
use super::hostile::{Expected, Numbers};
use crate::exec::TARGET_CHOICE;
use crate::memory::{Loc, Place};
use crate::pair::Side;
use crate::path::Path;
use crate::term::{Field, Input, Op, Symbol, Term};
use ldst_ir::{Bits, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// The bytes that other threads take and give back together, in a world that is made up.
pub const WORD: u64 = 16;

/// An input with its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub symbol: Symbol,
    pub operands: SmallVec<[Bits; 2]>,
}

#[derive(Clone, Default)]
pub struct World {
    pub(super) values: FxHashMap<Key, Bits>,
    pub(super) style: Style,
    /// How many instructions beyond those in the function a run may execute, if fewer than usual.
    pub fuel: Option<usize>,
    /// Picks the target's values for undef.
    pub(super) choice: u64,
    /// The inputs that the last run asked for, in order.
    pub(super) asked: Vec<Key>,
    seen: FxHashSet<Key>,
    /// For each object, the least and the greatest address that the source needed to be in it.
    pub(super) extents: FxHashMap<u64, (u64, u64)>,
    pub(super) expected: Expected,
    /// Whether each input is poison stays an unknown.
    pub(super) leaves_poison_open: bool,
    pub(super) collision: Option<Collision>,
    pub(super) confined_callees: ConfinedCallees,
    /// The words that other threads leave alone, by object and number.
    pub(super) kept: FxHashSet<(u64, u64)>,
    /// The words of the source's last plain access that raced.
    raced: Vec<(u64, u64)>,
}

/// What becomes of callees that lack `nosync`, but whose `memory` attribute keeps them from writing just anywhere.
/// LangRef lets them synchronize, and LLVM takes them not to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum ConfinedCallees {
    #[default]
    NoneMet,
    Synchronize,
    DoNot,
}

impl Key {
    pub fn of_object(input: Input, object: u64) -> Key {
        Key { symbol: input.at(0), operands: smallvec::smallvec![Bits::new(crate::memory::OBJECT_BITS, object.into())] }
    }

    pub fn operand(&self, index: usize) -> Option<u64> {
        self.operands.get(index)?.to_u64()
    }

    /// The object and the number of the word, if the input is about a byte.
    pub fn word(&self) -> Option<(u64, u64)> {
        Some((self.operand(0)?, self.operand(1)? / WORD))
    }

    pub fn with(&self, input: Input) -> Key {
        Key { symbol: input.at(self.symbol.index), operands: self.operands.clone() }
    }
}

impl World {
    pub fn styled(style: Style) -> World {
        const STEPS_PER_ITERATION: usize = 16;
        let iterations = if let Numbers::Below(limit) = style.numbers { limit as usize } else { 0 };
        World { style, choice: style.seed, ..World::default() }.lasting(iterations * STEPS_PER_ITERATION)
    }

    /// The same inputs, with other values for the target's undef.
    pub fn choosing(self, choice: u64) -> World {
        World { choice, ..self }
    }

    pub fn set(&mut self, symbol: Symbol, operands: impl IntoIterator<Item = Bits>, value: Bits) {
        self.values.insert(Key { symbol, operands: operands.into_iter().collect() }, value);
    }

    /// The same inputs, for runs of about so many steps. A change to them that makes a loop endless then costs little.
    pub fn lasting(self, steps: usize) -> World {
        const SPARE_STEPS: usize = 200;
        World { fuel: Some(2 * steps + SPARE_STEPS), ..self }
    }

    pub fn lets_confined_callee_synchronize(&mut self) -> bool {
        if self.confined_callees == ConfinedCallees::NoneMet {
            self.confined_callees = ConfinedCallees::Synchronize;
        }
        self.confined_callees == ConfinedCallees::Synchronize
    }

    /// Whether the world names a byte on which to compare memories.
    pub fn has_probe(&self) -> bool {
        self.values.contains_key(&Key { symbol: Input::ProbeObject.at(0), operands: SmallVec::new() })
    }

    pub(super) fn number(&self, key: &Key) -> Option<u64> {
        self.values.get(key)?.to_u64()
    }

    pub(super) fn is_set(&self, key: &Key) -> bool {
        self.values.get(key).is_some_and(|value| !value.is_zero())
    }

    pub(super) fn forget_run(&mut self) {
        self.asked.clear();
        self.seen.clear();
        self.extents.clear();
        self.raced.clear();
    }

    /// Keeps other threads away from where the source last raced with them. Says whether it did race.
    pub(super) fn avoid_last_race(&mut self) -> bool {
        self.kept.extend(&self.raced);
        let is_at_race = |key: &Key| key.word().is_some_and(|word| self.raced.contains(&word));
        self.values.retain(|key, _| !(takes_bytes(key.symbol.input) && is_at_race(key)));
        !self.raced.is_empty()
    }

    /// Whether no other thread took part in the last run.
    pub(super) fn ran_alone(&self) -> bool {
        !self.uses(|input| takes_bytes(input) || input == Input::Spurious)
    }

    /// Whether the last run asked for an input of some sort that is not zero.
    pub(super) fn uses(&self, sort: impl Fn(Input) -> bool) -> bool {
        self.asked.iter().any(|key| sort(key.symbol.input) && self.is_set(key))
    }
}

impl Path<'_, '_> {
    /// The world's value for an input, if this is a concrete run and the operands are constants.
    pub fn concrete_input(&mut self, symbol: Symbol, width: u32, operands: &[Term]) -> Option<Term> {
        self.world.as_ref()?;
        let key = Key {
            symbol,
            operands: operands.iter().map(|&operand| self.terms.as_bits(operand)).collect::<Option<_>>()?,
        };
        if symbol.input.field() == Some(Field::Poison) && self.world.as_ref()?.leaves_poison_open {
            return None;
        }
        if symbol.undef_flag().is_some_and(|flag| !self.look_up(Key { symbol: flag, ..key.clone() }, 1).is_zero()) {
            return Some(self.undef(width));
        }
        let value = self.look_up(key, width);
        Some(self.terms.constant(&value))
    }

    fn look_up(&mut self, key: Key, width: u32) -> Bits {
        let known = self
            .world
            .as_ref()
            .and_then(|world| world.values.get(&key))
            .filter(|known| known.width() == width)
            .cloned();
        let contained = if key.symbol.input == Input::ObjectAt { self.object_containing(&key) } else { None };
        let value = contained.or(known).unwrap_or_else(|| self.make_up(&key, width));
        if let Some(world) = self.world.as_deref_mut().filter(|world| !world.seen.contains(&key)) {
            world.seen.insert(key.clone());
            world.values.insert(key.clone(), value.clone());
            world.asked.push(key);
        }
        value
    }

    /// The start and the size of each object that the world has placed.
    pub fn placed_objects(&self, only_asked: bool) -> Vec<(u64, u64, u64)> {
        let Some(world) = self.world.as_deref() else { return Vec::new() };
        let starts = world
            .values
            .iter()
            .filter(|(key, _)| key.symbol.input == Input::Start && (!only_asked || world.seen.contains(key)));
        let extent = |(key, start): (&Key, &Bits)| {
            let number = key.operand(0)?;
            let local = self.objects.local(number).and_then(|local| self.terms.as_u64(local.size?));
            let known = local.or_else(|| self.pair.global(number)?.size);
            Some((number, start.to_u64()?, known.or_else(|| world.number(&key.with(Input::Size))).unwrap_or(0)))
        };
        let mut placed: Vec<_> = starts.filter_map(extent).collect();
        placed.sort_unstable_by_key(|&(number, start, size)| (start, size, number));
        placed
    }

    fn object_containing(&self, key: &Key) -> Option<Bits> {
        let address = key.operand(0)?;
        let contains = |&(number, start, size): &(u64, u64, u64)| {
            number & crate::memory::LOCAL == 0 && address.wrapping_sub(start) < size
        };
        self.placed_objects(false).into_iter().find(contains).map(|(number, ..)| Bits::new(32, number.into()))
    }

    /// Notes that the source needs a flat address to be in an object.
    pub fn note_extent(&mut self, object: Term, address: Term) {
        let numbers = [object, address].map(|term| self.terms.as_u64(term));
        if let ([Some(object), Some(address)], Some(world)) = (numbers, self.world.as_deref_mut()) {
            let extent = world.extents.entry(object).or_insert((address, address));
            *extent = (extent.0.min(address), extent.1.max(address));
        }
    }

    /// Notes that a plain access of the source races, if it does.
    pub fn note_race(&mut self, loc: &Loc, races: Term) {
        if races != Term::TRUE || self.side != Side::Source {
            return;
        }
        let address = self.flat_address(loc.at);
        let numbers = [loc.at.object, address].map(|term| self.terms.as_u64(term));
        if let ([Some(object), Some(first)], Some(world)) = (numbers, self.world.as_deref_mut()) {
            let last = first.saturating_add(loc.bytes.unwrap_or(1).clamp(1, 64) as u64 - 1);
            world.raced = (first / WORD..=last / WORD).map(|word| (object, word)).collect();
        }
    }

    /// Says that the inputs asked for next make a value of type `ty`, read at a place if they are bytes.
    #[inline]
    pub fn expect_pointer(&mut self, ty: &Type, at: Option<Place>) {
        if self.world.is_some() {
            let space = if let Type::Ptr(space) = ty { Some(*space) } else { None };
            let address = at
                .filter(|_| space.is_some())
                .map(|at| self.flat_address(at))
                .and_then(|address| self.terms.as_u64(address));
            self.world
                .iter_mut()
                .for_each(|world| world.expected = Expected { space, address, pointer: None, ..world.expected });
        }
    }

    pub fn expect_segment(&mut self, segment: u8) {
        self.world.iter_mut().for_each(|world| world.expected.segment = segment);
    }

    /// In a concrete run of the target, the term with each of the target's own choices made.
    #[inline]
    pub fn pinned(&mut self, term: Term) -> Term {
        let Some(world) = self.world.as_deref().filter(|_| self.side == Side::Target) else { return term };
        if self.terms.is_constant(term) {
            return term;
        }
        // Past the seeds for all ones and all zeros, a use after a `freeze` need not see what that did.
        let seed = if world.choice < 2 { world.choice } else { world.choice + ((self.run.freezes.len() as u64) << 32) };
        let is_own = |op| matches!(op, Op::Undef(serial) if serial & TARGET_CHOICE != 0);
        super::choices::pin(self.terms, term, seed, is_own)
    }

    /// A term of the source that was made while the target ran. Its undefs are the source's to choose.
    pub fn left_to_source(&mut self, term: Term) -> Term {
        if self.world.is_none() || self.terms.is_constant(term) {
            return term;
        }
        let mut disown = |terms: &mut crate::term::Terms, term| match terms.op(term) {
            Op::Undef(serial) => Some(terms.make(Op::Undef(serial & !TARGET_CHOICE), terms.width(term), &[])),
            _ => None,
        };
        self.terms.substitute(term, &mut Default::default(), &mut disown)
    }
}

/// Whether an input leaves the thread without permission for a byte.
pub fn takes_bytes(input: Input) -> bool {
    matches!(input, Input::Byte(Field::Shared) | Input::Loses)
}

/// Whether an input makes something poison or undef.
pub fn is_flag(input: Input, field: Field) -> bool {
    input.field() == Some(field)
}
