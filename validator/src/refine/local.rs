//! Small solver queries, in which memory and whatever both sides share are unknowns.
//!
//! An unknown can be anything, so `true` is a proof and a model means nothing. Answers are remembered by their
//! terms, which lets one query serve every path that asks it.

use crate::claim::Claim;
use crate::exec::Scalar;
use crate::pair::Side;
use crate::path::{Effort, Path};
use crate::term::{Op, Term};
use ldst_ir::Bits;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::BuildHasher;

const SAMPLES: u64 = 3;
/// How many of the source's bases to try for an address of the target that has none of them.
const MOST_CANDIDATES: usize = 3;

fn is_unknown(op: Op) -> bool {
    matches!(op, Op::Undef(_) | Op::Apply(_) | Op::Read(..) | Op::Varies)
        || matches!(op, Op::Freeze(serial) if serial != Op::FIXED)
}

impl Path<'_, '_> {
    pub fn proves_locally(&mut self, claim: &Claim) -> bool {
        claim.rewritten.is_some_and(|(source, target)| self.proves_equal(source, target))
            || self.proves_in_context(claim.goal)
    }

    /// The value of a term for arbitrary unknowns, which are small in sample 0.
    fn sample(&mut self, term: Term, sample: u64, done: &mut FxHashMap<Term, Term>) -> Term {
        self.terms.substitute(term, done, &mut |terms, term| {
            let (node, mut value) = (terms.node(term), 0);
            if !is_unknown(node.op) {
                return None;
            }
            // A read gets its value byte by byte, so that a wide one agrees with its parts.
            let Op::Read(crate::term::Field::Bits, offset) = node.op else {
                value = rustc_hash::FxBuildHasher.hash_one((term, sample)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let is_flag = node.width == 1 && matches!(node.op, Op::Read(..) | Op::Varies | Op::Apply(_));
                return Some(terms.constant(&Bits::new(
                    node.width,
                    if is_flag && sample == 0 { 0 } else { value >> if sample == 0 { 58 } else { 0 } }.into(),
                )));
            };
            let bytes = (0..node.width as i32 / 8).map(|index| {
                value = rustc_hash::FxBuildHasher
                    .hash_one((node.args, offset + index, sample))
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let is_least = (offset + index) % 8 == if terms.big_endian { 7 } else { 0 };
                terms.int(
                    8,
                    if sample > 0 {
                        value >> 56
                    } else if is_least {
                        value >> 58
                    } else {
                        0
                    },
                )
            });
            let mut bytes: Vec<Term> = bytes.collect();
            if terms.big_endian {
                bytes.reverse();
            }
            Some(terms.join(bytes))
        })
    }

    fn agree_on_sample(&mut self, a: Term, b: Term, sample: u64) -> bool {
        let mut done = FxHashMap::default();
        self.sample(a, sample, &mut done) == self.sample(b, sample, &mut done)
    }

    /// Whether two terms are equal whatever the path, first with what they share cut off.
    fn proves_equal(&mut self, source: Term, target: Term) -> bool {
        let mut equal = self.proofs.equal.clone();
        let target =
            self.terms.substitute(target, &mut equal, &mut |terms, term| is_unknown(terms.op(term)).then_some(term));
        let goal = self.terms.same(source, target);
        if let Some(known) = goal.as_bool().or_else(|| self.solver.recall(goal)) {
            return known;
        }
        let proved = (0..SAMPLES).all(|sample| self.agree_on_sample(source, target, sample)) && {
            let in_source = self.terms.reachable(&[source], |term| !is_unknown(self.terms.op(term)));
            let is_cut = |term: Term| {
                let only_moves_bits =
                    matches!(self.terms.op(term), Op::Concat | Op::Extract(_) | Op::Sext | Op::Small | Op::Wide(_));
                in_source.contains(&term) && !only_moves_bits
            };
            let mut cut = self.terms.reachable(&[target], |term| !is_cut(term) && !is_unknown(self.terms.op(term)));
            cut.retain(|&term| is_cut(term) && !is_unknown(self.terms.op(term)));
            (!cut.is_empty() && self.is_tautology(goal, &cut)) || self.is_tautology(goal, &FxHashSet::default())
        };
        self.solver.remember(goal, proved)
    }

    fn is_tautology(&mut self, goal: Term, cut: &FxHashSet<Term>) -> bool {
        let refutation = self.terms.not(goal);
        self.refutes_abstractly(&[refutation], cut)
    }

    fn unknowns(&self, roots: &[Term]) -> FxHashSet<Term> {
        let mut found = self.terms.reachable(roots, |term| !is_unknown(self.terms.op(term)));
        found.retain(|&term| is_unknown(self.terms.op(term)));
        found
    }

    pub fn have_common_unknown(&self, a: Term, b: Term) -> bool {
        !self.unknowns(&[a]).is_disjoint(&self.unknowns(&[b]))
    }

    /// Whether small solver queries are in use.
    pub fn sweeps(&self) -> bool {
        self.effort == Effort::Sweep
    }

    /// The value of a condition, if a small solver query shows that the source's decisions settle it.
    pub fn swept_condition(&mut self, condition: Term) -> Option<bool> {
        let asks = self.sweeps() && self.side == Side::Target && !self.terms.holds_undef(condition);
        if !asks || self.truth(condition).is_some() || !self.bears_on_decisions(condition) {
            return None;
        }
        let ways = [(condition, true), (self.terms.not(condition), false)];
        ways.into_iter().find(|&(way, _)| self.proves_in_context(way)).map(|way| way.1)
    }

    /// Whether a condition has an unknown in common with one of the source's decisions.
    fn bears_on_decisions(&self, condition: Term) -> bool {
        !self.unknowns(&[condition]).is_disjoint(&self.unknowns(&self.taken[..self.taken_by_source]))
    }

    /// Whether the goal follows from those assumptions that mention its unknowns, or those of the target's own
    /// decisions: a path that only the target can tell from another is often impossible.
    pub fn proves_in_context(&mut self, goal: Term) -> bool {
        let roots: Vec<Term> = self.taken[self.taken_by_source..].iter().copied().chain([goal]).collect();
        let mut wanted = self.unknowns(&roots);
        if goal == Term::FALSE {
            // The target may have used one of the source's decisions to simplify another.
            let near = self.taken.iter().map(|&known| self.unknowns(&[known])).filter(|own| !own.is_disjoint(&wanted));
            let more: Vec<Term> = near.flatten().collect();
            wanted.extend(more);
        }
        let all = self.taken.iter().chain(&self.defined).chain(&self.axioms);
        let related: Vec<Term> = all.copied().filter(|&known| !self.unknowns(&[known]).is_disjoint(&wanted)).collect();
        let context = self.terms.all(related);
        let goal = self.terms.implies(context, goal);
        match goal.as_bool().or_else(|| self.solver.recall(goal)) {
            Some(known) => known,
            None => {
                let proved = self.is_tautology(goal, &FxHashSet::default());
                self.solver.remember(goal, proved)
            }
        }
    }

    pub(super) fn sweeps_bits(&mut self, source: Scalar, target: Scalar) -> bool {
        if self.effort != Effort::Sweep || !self.agree_on_sample(source.bits, target.bits, 0) {
            return false;
        }
        if !self.uses_undef_no_more(source.bits, target.bits) {
            return false;
        }
        if self.proves_equal(source.bits, target.bits) {
            self.proofs.equal.insert(target.bits, source.bits);
            return true;
        }
        let same = self.terms.same(source.bits, target.bits);
        let goal = self.terms.or(source.poison, same);
        self.proves_in_context(goal)
    }

    pub(super) fn sweeps_poison(&mut self, source: Term, target: Term) -> bool {
        let goal = self.terms.implies(target, source);
        self.sweeps() && ((self.route.is_some() && self.proves_plainly(goal)) || self.proves_in_context(goal))
    }

    /// Machine code turns choices into branches and addresses, so its sweeps need the splits as well.
    fn is_splitting(&self) -> bool {
        self.effort == Effort::Split || (self.sweeps() && self.pair.is_machine())
    }

    /// Whether to split the path here, where that is a matter of effort.
    pub fn splits(&mut self) -> bool {
        // Machine code mostly branches there anyway.
        let most_decisions = if self.pair.is_machine() { 20 } else { 10 };
        self.can_split = true;
        self.is_splitting() && self.world.is_none() && self.taken.len() < most_decisions
    }

    /// The index that one addend of an address scales or, failing that, the addend, if it has few values.
    fn small_index(&self, addend: Term) -> Option<(Term, Vec<i64>)> {
        let most = if self.pair.is_machine() { 64 } else { 8 };
        let mut term = addend;
        loop {
            let node = self.terms.node(term);
            let mut variable = node.operands().iter().filter(|&&operand| !self.terms.is_constant(operand));
            match (node.op, variable.next(), variable.next()) {
                (Op::Concat | Op::Sext | Op::Binary(crate::term::Binary::Mul), Some(&inner), None) => term = inner,
                _ => break,
            }
        }
        let values = |term| {
            let width = self.terms.width(term);
            let (least, greatest) = self.facts.range(self.terms, term)?.unsigned;
            let unsigned =
                (greatest.checked_sub(least)? < most).then(|| (least..=greatest).map(|value| value as i64).collect());
            unsigned
                .filter(|_| term != addend || width < 8)
                .or_else(|| self.facts.values(self.terms, term, most))
                .map(|values| (term, values))
        };
        values(term)
            .or_else(|| values(addend))
            .filter(|(_, values)| !self.terms.is_constant(term) && !values.is_empty())
    }

    /// The one of some values that a term has on this path. It is known to have one of them.
    pub fn decide_among(&mut self, term: Term, values: &[i64]) -> Term {
        let width = self.terms.width(term);
        // The source may have split on the value that the target has frozen.
        let thawed = self.proofs.normal.normal(self.terms, term);
        for &value in values.iter().filter(|_| thawed != term && !self.pair.is_machine()) {
            let value = self.terms.signed(width, value);
            let is_it = self.terms.eq(thawed, value);
            if self.holds(is_it) {
                return value;
            }
        }
        let (last, others) = values.split_last().expect("there is a value");
        let found = others.iter().find(|&&value| {
            let value = self.terms.signed(width, value);
            let is_it = self.terms.eq(term, value);
            self.decide(is_it, true)
        });
        let value = self.terms.signed(width, *found.unwrap_or(last));
        if self.pair.is_machine() {
            let is_it = self.terms.eq(term, value);
            self.defined.push(is_it);
        }
        value
    }

    /// An address with its index made a constant, at [`Effort::Split`].
    pub fn split_on_index(&mut self, address: Term, guard: Term) -> Term {
        if !self.uses_rules() || guard != Term::TRUE {
            return address;
        }
        let found = self.terms.addends(address).into_iter().find_map(|addend| self.small_index(addend));
        let Some((index, values)) = found else { return address };
        if !self.splits() && (values.len() > 1 || !self.is_splitting()) {
            return address;
        }
        let mut done = FxHashMap::from_iter([(index, self.decide_among(index, &values))]);
        self.terms.substitute(address, &mut done, &mut |terms, term| is_unknown(terms.op(term)).then_some(term))
    }

    /// The target's address as the source spells it, if it is at a fixed distance from one that the source accesses.
    pub fn in_source_terms(&mut self, pointer: Scalar) -> Scalar {
        if !self.uses_rules() || (self.side == Side::Source && !self.pair.is_machine()) {
            return pointer;
        }
        let (object, (base, offset)) =
            (self.object_of(pointer.provenance), crate::facts::split_address(self.terms, pointer.bits));
        let accesses = &self.source_run().accesses;
        if accesses.iter().any(|access| access.loc.at.base == base) {
            return pointer;
        }
        let bases = accesses.iter().filter(|access| access.loc.at.object == object).map(|access| access.loc.at.base);
        let bases: Vec<Term> = itertools::Itertools::unique(bases)
            .filter(|&other| self.terms.width(other) == self.terms.width(base))
            .collect();
        if self.side == Side::Source {
            // Machine code has one spelling for both, so the source's own bases must not be a constant apart.
            let moved = |other| Some((other, self.distance_by_bits(other, base)?));
            let found = bases.into_iter().find_map(moved);
            return found
                .map_or(pointer, |(other, by)| Scalar { bits: self.terms.offset(other, offset + by), ..pointer });
        }
        let twin = bases.iter().copied().find(|&other| self.bits_refine(other, base));
        match twin.or_else(|| self.swept_base(base, &bases)) {
            Some(twin) => Scalar { bits: self.terms.offset(twin, offset), ..pointer },
            None => pointer,
        }
    }

    pub fn swept_base(&mut self, base: Term, candidates: &[Term]) -> Option<Term> {
        if self.effort != Effort::Sweep {
            return None;
        }
        let mut done = FxHashMap::default();
        let own = self.sample(base, 0, &mut done);
        let guesses = candidates.iter().map(|&other| {
            let value = self.sample(other, 0, &mut done);
            let distance = self.terms.sub(own, value);
            (
                self.terms.as_bits(distance).and_then(|bits| bits.to_i64()).map(i64::unsigned_abs),
                self.terms.add(other, distance),
            )
        });
        let mut guesses: Vec<(Option<u64>, Term)> = guesses.filter(|guess| guess.0.is_some()).collect();
        guesses.sort_unstable();
        guesses.into_iter().take(MOST_CANDIDATES).map(|guess| guess.1).find(|&guess| {
            let same = self.terms.same(guess, base);
            self.proves_equal(guess, base) || self.proves_in_context(same)
        })
    }
}
