//! Tier 1 proofs of refinement between terms. `true` is a proof, and `false` means nothing.

use crate::exec::Scalar;
use crate::memory::{Content, Focus, Memory};
use crate::path::{Effort, Path};
use crate::term::{Binary, Field, Op, Term, deeper};
use rustc_hash::{FxHashMap, FxHashSet};

/// What has been proved, or given up on, on one path.
#[derive(Default)]
pub struct Proofs {
    pub memories: FxHashMap<(Memory, Memory, Focus), bool>,
    bits: FxHashMap<(Term, Term), bool>,
    poison: FxHashMap<(Term, Term), bool>,

    /// What each `freeze` of the source that has no twin has been taken to give.
    pub(super) chosen: FxHashMap<Term, Term>,
    /// Plain reads of the source, and what an atomic load before them gave.
    pub(super) echoes: FxHashMap<Term, Term>,
    /// What atomic and volatile loads gave.
    pub(super) observed: Vec<Term>,
    /// How many proofs that ignore races are under way, one inside another.
    pub(super) race_depth: u32,
    /// Terms of the target that a solver has shown to equal terms of the source.
    pub(super) equal: FxHashMap<Term, Term>,
    pub(super) substituted: super::choices::Substituted,
    pub(super) normal: super::linear::Forms,
    pub(super) circuit: super::circuit::Circuit,
}

impl Proofs {
    pub fn note_observed(&mut self, lanes: &[Scalar]) {
        self.observed.extend(lanes.iter().map(|lane| lane.bits));
    }

    /// The value that a proof has fixed for a `freeze` of the source.
    pub fn choice_for(&self, frozen: Term) -> Option<Term> {
        self.chosen.get(&frozen).copied()
    }

    /// Notes that the source's read may give what an atomic load before it did.
    pub fn note_echo(&mut self, read: Scalar, echo: Scalar) {
        self.echoes.extend([(read.bits, echo.bits), (read.poison, echo.poison)]);
    }
}

/// Longer runs of bytes are compared only if both sides have them in the same form.
const LONGEST_SPELLED_OUT: i64 = 256;

impl Path<'_, '_> {
    pub fn scalar_refines(&mut self, source: Scalar, target: Scalar) -> bool {
        if (source.bits, source.poison, source.provenance) == (target.bits, target.poison, target.provenance) {
            return true;
        }
        if self.terms.width(source.bits) != self.terms.width(target.bits) {
            return false;
        }
        self.holds(source.poison) || self.refines_as_it_is(source, target) || self.refines_by_choice(source, target)
    }

    pub fn refines_as_it_is(&mut self, source: Scalar, target: Scalar) -> bool {
        self.provenance_refines(source, target)
            && (self.bits_refine(source.bits, target.bits)
                || (source.poison != Term::FALSE && self.same_circuit(source.bits, source.poison, target.bits))
                || self.sweeps_bits(source, target))
            && (self.poison_covers(source.poison, target.poison) || self.sweeps_poison(source.poison, target.poison))
    }

    fn provenance_refines(&mut self, source: Scalar, target: Scalar) -> bool {
        source.provenance == Term::NO_PROVENANCE
            || self.is_lenient
            || self.pair.is_machine()
            || self.bits_refine(source.provenance, target.provenance)
    }

    /// Whether each value of `target` is one of `source`.
    pub fn bits_refine(&mut self, source: Term, target: Term) -> bool {
        if source == target {
            return true;
        }
        if self.terms.width(source) != self.terms.width(target) || self.effort == Effort::None {
            return false;
        }
        if let Some(&known) = self.proofs.bits.get(&(source, target)) {
            return known;
        }
        self.proofs.bits.insert((source, target), false);
        let answer = self.proofs.equal.get(&target) == Some(&source)
            || deeper(|| self.refines_by_shape(source, target))
            || self.same_normal_form(source, target)
            || self.same_sum(source, target)
            || self.same_circuit(source, Term::FALSE, target)
            || self.refines_without_races(source, target);
        self.proofs.bits.insert((source, target), answer);
        answer
    }

    fn refines_by_shape(&mut self, source: Term, target: Term) -> bool {
        let (old, new) = (self.terms.node(source), self.terms.node(target));
        if self.is_arbitrary(source) {
            return true;
        }
        if old.op == new.op && self.operands_refine(source, target) {
            return true;
        }
        if let (Some((field, a, at, bytes)), Some((other, b, place, _))) = (self.as_read(source), self.as_read(target))
        {
            let loc = self.loc(at, bytes);
            return field == other
                && field != Field::Shared
                && at == place
                && self.memory_refines(a, b, &Focus::Bytes(loc));
        }
        if matches!(old.op, Op::Freeze(serial) if serial != Op::FIXED) && self.can_choose(source, target) {
            return true;
        }
        let is_open_choice = new.op == Op::Ite && !self.has_one_value(new.args[0]);
        match (self.simplified(source), self.simplified(target).filter(|_| !is_open_choice)) {
            (None, None) => {}
            (a, b) => return self.bits_refine(a.unwrap_or(source), b.unwrap_or(target)),
        }
        if let Some(split) = [old, new].into_iter().find(|node| node.op == Op::Concat) {
            let low = self.terms.width(split.args[1]);
            return [(0, low), (low, old.width - low)].into_iter().all(|(from, width)| {
                let (a, b) = (self.terms.extract(source, from, width), self.terms.extract(target, from, width));
                self.bits_refine(a, b)
            });
        }
        if old.op == Op::Ite && self.is_arbitrary(old.args[1]) && self.bits_refine(old.args[2], target) {
            return true;
        }
        if old.op == Op::Ite && self.is_arbitrary(old.args[2]) && self.bits_refine(old.args[1], target) {
            return true;
        }
        // Two terms that the path has compared have one value each, and so does a constant.
        let equal = self.terms.eq(source, target);
        self.holds(equal) && (!self.terms.may_vary(target) || self.has_one_value(target))
    }

    pub fn has_one_value(&mut self, term: Term) -> bool {
        let varies = self.terms.varies(term);
        self.truth(varies) == Some(false)
    }

    fn operands_refine(&mut self, source: Term, target: Term) -> bool {
        let (old, new) = (self.terms.node(source), self.terms.node(target));
        let is_function = match old.op {
            Op::Small | Op::Wide(_) | Op::Undef(_) | Op::Vantage(_) | Op::Read(..) | Op::Varies => false,
            Op::Freeze(serial) => serial == Op::FIXED,
            _ => true,
        };
        let mut all_refine = |order: [usize; 3]| {
            (0..old.operands().len()).all(|index| self.bits_refine(old.args[index], new.args[order[index]]))
        };
        is_function
            && (all_refine([0, 1, 2])
                || (old.op.commutes() && all_refine([1, 0, 2]))
                || self.addends_refine(source, target))
    }

    /// Whether two sums have addends that refine one another, in some order.
    fn addends_refine(&mut self, source: Term, target: Term) -> bool {
        let (mut old, mut new) = (self.terms.addends(source), self.terms.addends(target));
        if old.len() != new.len() || old.len() <= 2 {
            return false;
        }
        old.retain(|addend| new.iter().position(|other| other == addend).map(|twin| new.remove(twin)).is_none());
        old.into_iter().all(|addend| {
            new.iter().position(|&other| self.bits_refine(addend, other)).map(|twin| new.remove(twin)).is_some()
        })
    }

    /// The term that this one is on this path, if that is a simpler one.
    fn simplified(&mut self, term: Term) -> Option<Term> {
        let node = self.terms.node(term);
        let [a, b, c] = node.args;
        match node.op {
            Op::Ite => self.truth(a).map(|taken| if taken { b } else { c }),
            Op::Freeze(Op::FIXED) => Some(a),
            Op::Freeze(_) => {
                let inner = self.simplified(a).filter(|_| self.terms.op(a) == Op::Ite).unwrap_or(a);
                self.has_one_value(inner).then_some(inner)
            }
            _ if node.width == 1 && term.as_bool().is_none() && !self.terms.holds_undef(term) => {
                self.truth(term).map(Term::of)
            }
            _ => None,
        }
    }

    /// Whether a term can be any value at all.
    fn is_arbitrary(&self, term: Term) -> bool {
        let node = self.terms.node(term);
        self.terms.holds_undef(term)
            && match node.op {
                Op::Not | Op::Neg | Op::Extract(_) => deeper(|| self.is_arbitrary(node.args[0])),
                Op::Binary(Binary::Add | Binary::Xor) => {
                    let addends = self.terms.addends(term);
                    node.operands().iter().chain(&addends).any(|&operand| self.terms.is_undef(operand))
                }
                _ => self.terms.is_undef(term),
            }
    }

    /// Whether the source is poison whenever the target is.
    pub(super) fn poison_covers(&mut self, source: Term, target: Term) -> bool {
        let is_moot = self.is_lenient || self.pair.is_machine();
        if source == target || source == Term::TRUE || is_moot || self.truth(target) == Some(false) {
            return true;
        }
        if let Some(&known) = self.proofs.poison.get(&(source, target)) {
            return known;
        }
        let answer = self.causes_are_covered(source, target);
        self.proofs.poison.insert((source, target), answer);
        answer
    }

    /// The terms that a disjunction joins, and the disjunctions on the way.
    fn causes(&self, condition: Term) -> FxHashSet<Term> {
        self.terms.reachable(&[condition], |term| self.terms.op(term) == Op::Binary(Binary::Or))
    }

    fn causes_are_covered(&mut self, mut source: Term, target: Term) -> bool {
        let mut covered = self.causes(source);
        if self.pair.has_atomics {
            let lessened = self.without_races(source, &mut FxHashMap::default());
            covered.extend(self.causes(lessened));
            source = self.terms.or(source, lessened);
        }
        let is_open = |term: Term| self.terms.op(term) == Op::Binary(Binary::Or) && !covered.contains(&term);
        let mut open: Vec<Term> =
            self.terms.reachable(&[target], is_open).into_iter().filter(|&t| !is_open(t)).collect();
        open.retain(|cause| !covered.contains(cause) && self.truth(*cause) != Some(false));
        open.retain(|&cause| !self.has_twin_cause(cause, &covered));
        if open.is_empty() {
            return true;
        }
        let mut facts = self.facts.clone();
        let defined = self.terms.not(source);
        facts.assume(self.terms, defined);
        facts.is_contradictory() || open.into_iter().all(|cause| facts.truth(self.terms, cause) == Some(false))
    }

    /// Whether one of `covered` holds whenever `cause` does, being the same test of values that refine.
    fn has_twin_cause(&mut self, cause: Term, covered: &FxHashSet<Term>) -> bool {
        let node = self.terms.node(cause);
        let mut twins: Vec<Term> = covered.iter().copied().filter(|&other| self.terms.op(other) == node.op).collect();
        twins.sort_unstable();
        twins.into_iter().any(|other| {
            let twin = self.terms.node(other);
            match node.op {
                Op::Ite => {
                    self.bits_refine(twin.args[0], node.args[0])
                        && (1..3).all(|arm| deeper(|| self.poison_covers(twin.args[arm], node.args[arm])))
                }
                Op::Read(..) => self.bits_refine(other, cause),
                // Anything else could hide a read of poison, which refines in one direction only.
                Op::Compare(_) | Op::Aligned(_) | Op::Not | Op::Extract(_) => {
                    !self.reads_poison(cause) && self.bits_refine(other, cause)
                }
                _ => false,
            }
        })
    }

    fn reads_poison(&self, term: Term) -> bool {
        let conditions = self.terms.reachable(&[term], |inner| self.terms.width(inner) == 1);
        conditions.into_iter().any(|inner| matches!(self.terms.op(inner), Op::Read(Field::Poison, _)))
    }

    /// Whether two runs of bytes of one length refine, byte for byte.
    pub fn segments_refine(&mut self, source: &[(Content, i64)], target: &[(Content, i64)]) -> bool {
        let (mut sources, mut targets) = (source.iter().copied(), target.iter().copied());
        let (mut old, mut new) = (sources.next(), targets.next());
        while let (Some((a, first)), Some((b, second))) = (old, new) {
            let bytes = first.min(second);
            if !self.content_refines(a, b, bytes) {
                return false;
            }
            old = if first > bytes { Some((a.skip(bytes), first - bytes)) } else { sources.next() };
            new = if second > bytes { Some((b.skip(bytes), second - bytes)) } else { targets.next() };
        }
        true
    }

    fn content_refines(&mut self, source: Content, target: Content, bytes: i64) -> bool {
        match (source, target) {
            _ if source == target => true,
            (Content::Value(value, _) | Content::Repeat(value), _) if self.holds(value.poison) => true,
            (Content::Opaque(a, at), Content::Opaque(b, place))
                if (at.key(), at.offset) == (place.key(), place.offset) =>
            {
                let loc = self.loc(at, bytes);
                self.memory_refines(a, b, &Focus::Bytes(loc))
            }
            // Bytes in memory have a poison and a provenance each.
            (Content::Opaque(..), _) | (_, Content::Opaque(..)) if bytes > 1 => {
                bytes <= LONGEST_SPELLED_OUT
                    && (0..bytes).all(|index| self.content_refines(source.skip(index), target.skip(index), 1))
            }
            _ => {
                let is_uniform = |content| matches!(content, Content::Repeat(_) | Content::Uninitialized);
                let bytes = if is_uniform(source) && is_uniform(target) { 1 } else { bytes };
                let (a, b) = (self.materialize(source, bytes, true), self.materialize(target, bytes, true));
                self.scalar_refines(a, b)
            }
        }
    }
}
