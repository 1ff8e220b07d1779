//! Tier 1 proofs that rest on a racy read being undef: the source may then choose what the target has instead.

use crate::memory::{Races, Segments};
use crate::path::Path;
use crate::term::{Field, Op, Term, deeper};
use rustc_hash::FxHashMap;

/// Ignoring races can bring new reads into a term, so it need not come to an end by itself.
const MOST_NESTED: u32 = 3;

impl Path<'_, '_> {
    pub(super) fn refines_without_races(&mut self, source: Term, target: Term) -> bool {
        if !self.pair.has_atomics || self.proofs.race_depth == MOST_NESTED {
            return false;
        }
        // What the target has too stays as it is.
        let shared = self.terms.reachable(&[target], |term| self.as_read(term).is_none());
        let lessened = self.without_races(source, &mut shared.into_iter().map(|term| (term, term)).collect());
        self.proofs.race_depth += 1;
        let refines = lessened != source && deeper(|| self.bits_refine(lessened, target));
        self.proofs.race_depth -= 1;
        refines || self.is_made_atomic(source, target)
    }

    /// Whether `target` is an atomic load of the bytes that `source` reads plainly. Where they differ, that races.
    fn is_made_atomic(&mut self, source: Term, target: Term) -> bool {
        let (node, Some((_, state, at, bytes))) = (self.terms.node(target), self.as_read(source)) else { return false };
        node.op == Op::Ite && node.args[2] == source && {
            let flags: Vec<Term> =
                (0..bytes).map(|index| self.lazy_read(Field::Shared, state, at.moved(index), 1)).collect();
            self.terms.any(flags) == node.args[0]
        }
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
            Some((field @ (Field::Bits | Field::Poison | Field::Provenance), state, at, bytes)) => {
                let mut segments = Segments::new();
                self.resolve(state, at, (at.offset, at.offset + bytes), Races::Ignored, &mut segments);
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
