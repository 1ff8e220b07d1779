//! Tier 1 proofs that two sums are equal once each concatenation is read as the sum of its shifted pieces.
//!
//! LLVM turns `x + x` into a shift, and a sum of values with no bit in common into an `or`.

use crate::path::Path;
use crate::term::{Binary, Op, Term, Terms};
use std::collections::BTreeMap;

/// Longer sums are not compared.
const MOST_STEPS: usize = 128;

/// Whether terms with their factors add up to zero, modulo their width of at most 64 bits.
fn cancels(terms: &mut Terms, mut pending: Vec<(Term, u64)>) -> bool {
    let width = terms.width(pending[0].0);
    let mut factors = BTreeMap::<Term, u64>::new();
    for _ in 0..MOST_STEPS {
        let Some((term, factor)) = pending.pop() else {
            return factors.values().all(|factor| factor.trailing_zeros() >= width);
        };
        let (node, pieces) = (terms.node(term), terms.pieces(term));
        let mut add = |atom, factor: u64| {
            let total = factors.entry(atom).or_default();
            *total = total.wrapping_add(factor);
        };
        match node.op {
            Op::Small => add(Term::TRUE, factor.wrapping_mul(terms.as_u64(term).unwrap_or_default())),
            Op::Binary(Binary::Add) => pending.extend(node.operands().iter().map(|&addend| (addend, factor))),
            Op::Binary(Binary::Mul) if let Some(scale) = terms.as_u64(node.args[1]) => {
                pending.push((node.args[0], factor.wrapping_mul(scale)));
            }
            Op::Concat if !matches!(pieces[..], [_, high] if terms.is_zero(high)) => {
                let mut shift = 0;
                for piece in pieces {
                    pending.push((widened(terms, piece, shift, width), factor << shift));
                    shift += terms.width(piece);
                }
            }
            _ => add(term, factor),
        }
    }
    false
}

/// A piece that lies `shift` bits up, at the full width. What a shift has pushed out at the top does not count.
fn widened(terms: &mut Terms, piece: Term, shift: u32, width: u32) -> Term {
    let node = terms.node(piece);
    let is_cut_off = node.op == Op::Extract(0) && shift + node.width == width;
    terms.resize(if is_cut_off { node.args[0] } else { piece }, width)
}

impl Path<'_, '_> {
    pub(super) fn same_sum(&mut self, source: Term, target: Term) -> bool {
        let is_sum = |term| self.terms.op(term) == Op::Binary(Binary::Add);
        (is_sum(source) || is_sum(target))
            && self.terms.width(source) <= 64
            && cancels(self.terms, vec![(source, 1), (target, u64::MAX)])
            && self.uses_undef_no_more(source, target)
    }
}
