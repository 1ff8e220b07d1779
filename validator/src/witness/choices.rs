//! Undef in a concrete run, where it is the only thing left that has several values.
//!
//! The target's occurrences get values: any will do to show a fault. The source's each become an unknown of their
//! own, so that a solver can say whether some choice of the source matches the target after all.

use crate::term::{Op, Term, Terms, deeper};
use ldst_ir::Bits;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// How many nodes a term may unfold to. Past that, further occurrences of a subterm share its value.
const MOST_NODES: u32 = 20_000;
const SAMPLES: u64 = 6;

struct Unfolding<F> {
    leaf: F,
    budget: u32,
    /// The subterms that have one value, however often they occur.
    fixed: FxHashMap<Term, Term>,
}

impl<F: FnMut(&mut Terms, Term) -> Option<Term>> Unfolding<F> {
    fn unfold(&mut self, terms: &mut Terms, term: Term) -> Term {
        let is_shared = !terms.may_vary(term) || self.budget == 0;
        if let Some(&known) = self.fixed.get(&term).filter(|_| is_shared) {
            return known;
        }
        self.budget = self.budget.saturating_sub(1);
        let result = (self.leaf)(terms, term).unwrap_or_else(|| {
            let node = terms.node(term);
            let operands: Vec<Term> =
                node.operands().iter().map(|&operand| deeper(|| self.unfold(terms, operand))).collect();
            if operands == node.operands() { term } else { terms.rebuild(term, &operands) }
        });
        self.fixed.insert(term, result);
        result
    }
}

/// Rebuilds a term as a tree, asking `leaf` at each occurrence. Also says whether the budget held.
fn unfold(terms: &mut Terms, term: Term, leaf: impl FnMut(&mut Terms, Term) -> Option<Term>) -> (Term, bool) {
    let mut unfolding = Unfolding { leaf, budget: MOST_NODES, fixed: FxHashMap::default() };
    (unfolding.unfold(terms, term), unfolding.budget > 0)
}

/// Gives a value to each occurrence of the undefs that `is_own` accepts.
pub fn pin(terms: &mut Terms, term: Term, seed: u64, is_own: fn(Op) -> bool) -> Term {
    let mut occurrence = 0u64;
    let leaf = |terms: &mut Terms, term: Term| {
        let node = terms.node(term);
        if node.op == Op::Varies {
            let samples: Vec<Term> = (0..SAMPLES).map(|sample| pin(terms, node.args[0], sample, is_own)).collect();
            let is_known = samples.iter().all(|&sample| terms.is_constant(sample));
            return is_known.then(|| Term::of(samples.iter().any(|&sample| sample != samples[0])));
        }
        occurrence += 1;
        let noise =
            || FxBuildHasher.hash_one((seed, occurrence, node.op)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        is_own(node.op).then(|| match seed {
            0 => terms.constant(&Bits::ones(node.width)),
            1 => terms.constant(&Bits::zero(node.width)),
            _ => terms.constant(&Bits::signed(node.width, (noise() as i64).into())),
        })
    };
    unfold(terms, term, leaf).0
}

/// Gives each occurrence of undef an unknown of its own, unless there are too many.
pub fn separate(terms: &mut Terms, term: Term, count: &mut u32) -> Option<Term> {
    let mut complete = true;
    let leaf = |terms: &mut Terms, term: Term| {
        let node = terms.node(term);
        match node.op {
            Op::Undef(_) => {
                *count += 1;
                Some(terms.make(Op::Apply(crate::term::Input::Unknown.at(*count)), node.width, &[]))
            }
            Op::Varies => {
                let pair = separate(terms, node.args[0], count).zip(separate(terms, node.args[0], count));
                complete &= pair.is_some();
                let same = pair.map_or(Term::FALSE, |(a, b)| terms.eq(a, b));
                Some(terms.not(same))
            }
            _ => None,
        }
    };
    let (separated, within_budget) = unfold(terms, term, leaf);
    (complete && within_budget).then_some(separated)
}
