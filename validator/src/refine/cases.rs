//! Tier 1 proofs of a claim that is a disjunction: one case follows if the others are assumed false.
//!
//! The path's facts are learned once, in order, so what holds only unless some pointer is poison, or some length is
//! zero, is lost on them. Here they are learned again after the cases that are assumed false.

use crate::facts::Facts;
use crate::path::Path;
use crate::term::{Binary, Op, Term};

/// Larger claims and longer paths are left to the solver.
const MOST_CASES: usize = 12;
const MOST_CONDITIONS: usize = 512;

impl Path<'_, '_> {
    /// Drops the claims that follow by cases, up to the first that does not.
    pub fn settle_by_cases(&mut self) {
        let mut known = [&self.taken[..], &self.axioms, &self.defined].concat();
        if self.claims.is_empty() || !self.uses_rules() || known.len() > MOST_CONDITIONS {
            return;
        }
        known.sort_by_cached_key(|&condition| self.joined_by(condition, Binary::Or).len() > 1);
        let mut claims = std::mem::take(&mut self.claims);
        let mut is_hopeless = false;
        claims.retain(|claim| {
            if is_hopeless || claim.rewritten.is_some() || self.holds(claim.goal) {
                return true;
            }
            let parts = self.joined_by(claim.goal, Binary::And);
            let follows = parts.into_iter().all(|part| self.holds(part) || self.follows_by_cases(part, &known));
            is_hopeless = !follows && !self.is_lenient;
            !follows
        });
        self.claims = claims;
    }

    /// The conditions that `op` joins into this one.
    fn joined_by(&mut self, condition: Term, op: Binary) -> Vec<Term> {
        let dual = if op == Binary::Or { Binary::And } else { Binary::Or };
        let (mut parts, mut pending) = (Vec::new(), vec![condition]);
        while let Some(next) = pending.pop() {
            let node = self.terms.node(next);
            match node.op {
                _ if parts.len() + pending.len() > 4 * MOST_CASES => parts.push(next),
                Op::Binary(own) if own == op => pending.extend(node.operands()),
                Op::Not if self.terms.op(node.args[0]) == Op::Binary(dual) => {
                    let inner = self.terms.node(node.args[0]);
                    pending.extend(inner.operands().iter().map(|&operand| self.terms.not(operand)));
                }
                _ => parts.push(next),
            }
        }
        parts
    }

    fn follows_by_cases(&mut self, goal: Term, known: &[Term]) -> bool {
        let mut cases = self.joined_by(goal, Binary::Or);
        cases.retain(|&case| self.truth(case) != Some(false));
        cases.len() <= MOST_CASES
            && cases.iter().any(|&wanted| {
                let mut facts = Facts::default();
                facts.reset(true, !self.pair.null_may_hold_object);
                for &other in cases.iter().filter(|&&other| other != wanted) {
                    let assumed = self.terms.not(other);
                    facts.assume(self.terms, assumed);
                }
                known.iter().for_each(|&condition| facts.assume(self.terms, condition));
                facts.is_contradictory() || facts.truth(self.terms, wanted) == Some(true)
            })
    }
}
