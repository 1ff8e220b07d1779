//! Tier 1 proofs that rest on a racy read being undef: the source may then choose what the target has instead.

use crate::memory::{Races, Segments};
use crate::path::Path;
use crate::term::{Field, Op, Term, deeper};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Ignoring races can bring new reads into a term, so it need not come to an end by itself.
const MOST_NESTED: u32 = 3;

impl Path<'_, '_> {
    pub(super) fn refines_without_races(&mut self, source: Term, target: Term) -> bool {
        if !self.pair.has_atomics || self.proofs.race_depth == MOST_NESTED {
            return false;
        }
        // What the target has too stays as it is.
        let is_leaf = |term| self.as_read(term).is_some() || self.proofs.observed.contains(&term);
        let shared = self.terms.reachable(&[target], |term| !is_leaf(term));
        let mut done: FxHashMap<Term, Term> = shared.iter().map(|&term| (term, term)).collect();
        let reads = self.terms.reachable(&[source], |term| !is_leaf(term) && !shared.contains(&term));
        let loads: Vec<Term> = self.proofs.observed.iter().copied().filter(|load| shared.contains(load)).collect();
        for read in reads.into_iter().filter(|read| !shared.contains(read)).sorted() {
            done.extend(loads.iter().find_map(|&load| Some((read, self.part_of_atomic(read, load)?))));
        }
        let lessened = self.without_races(source, &mut done);
        self.proofs.race_depth += 1;
        let refines = lessened != source && deeper(|| self.bits_refine(lessened, target));
        self.proofs.race_depth -= 1;
        refines
    }

    /// The bytes of an atomic load that a plain read from the same state is of. Where the two differ, that read races.
    fn part_of_atomic(&mut self, read: Term, load: Term) -> Option<Term> {
        let node = Some(self.terms.node(load)).filter(|node| node.op == Op::Ite)?;
        let ((skip, bytes), (_, state, from, length)) =
            (self.bytes_within(read, node.args[2])?, self.as_read(node.args[2])?);
        let flags: Vec<Term> =
            (0..length).map(|index| self.lazy_read(Field::Shared, state, from.moved(index), 1)).collect();
        (self.terms.any(flags) == node.args[0]).then(|| self.slice(load, skip, bytes))
    }

    /// What an atomic load gave for a read that is part of a plain load after it.
    fn part_of_echo(&mut self, read: Term) -> Option<Term> {
        let holds_it = |(&whole, &echo): (&Term, &Term)| Some((echo, self.bytes_within(read, whole)?));
        let (echo, (skip, bytes)) = self.proofs.echoes.iter().filter_map(holds_it).min()?;
        Some(self.slice(echo, skip, bytes))
    }

    /// How far into one read of bits another starts, and its length, if it is a part of that.
    fn bytes_within(&self, part: Term, whole: Term) -> Option<(i64, i64)> {
        let ((Field::Bits, state, at, bytes), (Field::Bits, then, from, length)) =
            (self.as_read(part)?, self.as_read(whole)?)
        else {
            return None;
        };
        let skip = at.offset - from.offset;
        (state == then && from.moved(skip) == at && skip >= 0 && skip + bytes <= length).then_some((skip, bytes))
    }

    /// The source's term for the case that each read gives what the thread last knew. `done` remembers results.
    pub(super) fn without_races(&mut self, term: Term, done: &mut FxHashMap<Term, Term>) -> Term {
        if self.terms.is_constant(term) {
            return term;
        }
        if let Some(&known) = done.get(&term).or_else(|| self.proofs.echoes.get(&term)) {
            return known;
        }
        let node = self.terms.node(term);
        let result = match self.as_read(term) {
            Some(_) if let Some(part) = self.part_of_echo(term) => part,
            Some((field @ (Field::Bits | Field::Poison | Field::Provenance), state, at, bytes)) => {
                let mut segments = Segments::new();
                self.resolve(state, at, (at.offset, at.offset + bytes), Races::Ignored, &mut segments);
                let segments = self.past_same_value(&segments, Races::Ignored).unwrap_or(segments);
                let value = self.assemble(&segments, field == Field::Provenance);
                match field {
                    Field::Bits => value.bits,
                    Field::Poison => value.poison,
                    _ => value.provenance,
                }
            }
            Some(_) => term,
            None if matches!(node.op, Op::Freeze(_)) => term,
            None => {
                let operands: Vec<Term> =
                    node.operands().iter().map(|&operand| deeper(|| self.without_races(operand, done))).collect();
                if operands == node.operands() { term } else { self.terms.rebuild(term, &operands) }
            }
        };
        done.insert(term, result);
        result
    }
}
