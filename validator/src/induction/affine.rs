//! One spelling for sums that move with a loop, so that an index and a pointer that advances are the same term.
//!
//! A spelling has the values of the term that it stands for. Nothing that may be undef is merged or cancelled.

use crate::path::Path;
use crate::term::{Binary, Input, Op, Term, Terms};
use std::collections::BTreeMap;

/// Larger terms are left as they are.
const MOST_STEPS: u32 = 96;

/// A constant and multiples of terms, all of one width of at most 64 bits.
pub struct Affine {
    width: u32,
    constant: u64,
    factors: BTreeMap<Term, u64>,
}

/// What stands above the bits of a part.
#[derive(Clone, Copy, PartialEq)]
enum Above {
    Zeros,
    Sign,
}

impl Affine {
    pub fn of(terms: &mut Terms, term: Term) -> Option<Affine> {
        let width = Some(terms.width(term)).filter(|&width| width <= 64)?;
        let mut sum = Affine { width, constant: 0, factors: BTreeMap::new() };
        let (mut pending, mut steps) = (vec![(term, 1, Above::Zeros)], MOST_STEPS);
        while let Some((part, factor, above)) = pending.pop() {
            steps = steps.checked_sub(1)?;
            match sum.parts_of(terms, part, factor, above) {
                Some(parts) => pending.extend(parts),
                None => sum.add(terms, part, factor, above)?,
            }
        }
        let mask = u64::MAX >> (64 - width);
        sum.constant &= mask;
        sum.factors.values_mut().for_each(|factor| *factor &= mask);
        sum.factors.retain(|_, factor| *factor != 0);
        Some(sum)
    }

    /// Whether a factor moves all that stands above a term out of the sum.
    fn wraps_with(&self, terms: &Terms, term: Term, factor: u64) -> bool {
        terms.width(term) + factor.trailing_zeros() >= self.width
    }

    fn parts_of(&self, terms: &mut Terms, term: Term, factor: u64, above: Above) -> Option<Vec<(Term, u64, Above)>> {
        let (node, wraps) = (terms.node(term), self.wraps_with(terms, term, factor));
        let [a, b, _] = node.args;
        Some(match node.op {
            _ if factor.trailing_zeros() >= self.width => Vec::new(),
            Op::Concat => vec![(a, factor.checked_shl(terms.width(b)).unwrap_or(0), above), (b, factor, Above::Zeros)],
            Op::Sext if wraps || above == Above::Sign => vec![(a, factor, Above::Sign)],
            Op::Extract(0) if wraps => vec![(a, factor, above)],
            Op::Neg if wraps => vec![(a, factor.wrapping_neg(), above)],
            Op::Binary(Binary::Add) if wraps => vec![(a, factor, above), (b, factor, above)],
            Op::Binary(Binary::Mul) if wraps && let Some(by) = terms.as_u64(b) => {
                vec![(a, factor.wrapping_mul(by), above)]
            }
            Op::Binary(Binary::Mul) if node.width == self.width && !terms.may_vary(term) => {
                let products = Affine::multiplied_out(terms, [a, b]).filter(|products| products[..] != [(term, 1)])?;
                products.into_iter().map(|(product, by)| (product, factor.wrapping_mul(by), above)).collect()
            }
            _ => return None,
        })
    }

    /// The product of two sums, as terms with their factors.
    fn multiplied_out(terms: &mut Terms, operands: [Term; 2]) -> Option<Vec<(Term, u64)>> {
        let one = terms.int(terms.width(operands[0]), 1);
        let [a, b] = operands.map(|operand| {
            let is_product = |part: &Term| {
                terms.op(*part) == Op::Binary(Binary::Mul) && !terms.is_constant(terms.node(*part).args[1])
            };
            let is_simple = !terms.reachable(&[operand], |_| true).iter().any(is_product);
            let sum = is_simple.then(|| Affine::of(terms, operand)).flatten()?;
            Some(sum.factors.into_iter().chain((sum.constant != 0).then_some((one, sum.constant))).collect::<Vec<_>>())
        });
        let product = |((a, first), (b, second)): ((Term, u64), (Term, u64))| {
            (terms.binary(Binary::Mul, a, b), first.wrapping_mul(second))
        };
        Some(itertools::iproduct!(a?, b?).map(product).collect())
    }

    fn add(&mut self, terms: &mut Terms, term: Term, factor: u64, above: Above) -> Option<()> {
        let is_signed = above == Above::Sign && !self.wraps_with(terms, term, factor);
        let term = if is_signed { terms.sext(term, self.width) } else { terms.resize(term, self.width) };
        let (total, addend) = match terms.as_u64(term) {
            Some(value) => (&mut self.constant, value.wrapping_mul(factor)),
            None if terms.may_vary(term) && self.factors.contains_key(&term) => return None,
            None => (self.factors.entry(term).or_default(), factor),
        };
        *total = total.wrapping_add(addend);
        Some(())
    }

    pub fn spell(&self, terms: &mut Terms) -> Term {
        self.spell_from(terms, self.factors.keys().copied())
    }

    fn spell_from(&self, terms: &mut Terms, parts: impl Iterator<Item = Term>) -> Term {
        let constant = terms.int(self.width, self.constant);
        parts.zip(self.factors.values()).fold(constant, |sum, (term, &factor)| {
            let factor = terms.int(self.width, factor);
            let multiple = terms.binary(Binary::Mul, term, factor);
            terms.add(sum, multiple)
        })
    }

    fn signed(&self, value: u64) -> i64 {
        (value << (64 - self.width)) as i64 >> (64 - self.width)
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.factors.is_empty().then(|| self.signed(self.constant))
    }

    /// How far above another sum this one is, if that is a constant.
    pub fn distance_from(&self, other: &Affine) -> Option<i64> {
        let distance = self.signed(self.constant.wrapping_sub(other.constant));
        (self.width == other.width && self.factors == other.factors).then_some(distance)
    }
}

impl Path<'_, '_> {
    /// Whether a term is computed from a number of iterations.
    pub(super) fn moves(&self, term: Term) -> bool {
        let parts = self.terms.reachable(&[term], |part| !matches!(self.terms.op(part), Op::Read(..) | Op::Apply(_)));
        parts.iter().any(|&part| matches!(self.terms.op(part), Op::Apply(symbol) if symbol.input == Input::Iterations))
    }

    /// A sum in its one spelling, if it moves with a loop.
    pub fn spelled(&mut self, sum: Term) -> Term {
        if self.route.is_none() || !self.moves(sum) {
            return sum;
        }
        let Some(affine) = Affine::of(self.terms, sum) else { return sum };
        let parts: Vec<Term> = affine.factors.keys().map(|&part| self.with_exact_counter(part)).collect();
        let sum = affine.spell_from(self.terms, parts.iter().copied());
        let is_as_it_was = parts.iter().eq(affine.factors.keys());
        if is_as_it_was { sum } else { Affine::of(self.terms, sum).map_or(sum, |again| again.spell(self.terms)) }
    }

    /// Machine code extends its counters by itself, and not as the source does.
    fn with_exact_counter(&mut self, part: Term) -> Term {
        let node = self.terms.node(part);
        let exact = match (node.op, node.args) {
            (Op::Sext, [narrow, ..]) => self.noted_extension(narrow, true),
            (Op::Concat, [high, narrow, _]) if self.terms.is_zero(high) => self.noted_extension(narrow, false),
            _ => None,
        };
        exact.map_or(part, |exact| self.terms.resize(exact, node.width))
    }
}
