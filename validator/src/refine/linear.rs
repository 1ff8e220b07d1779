//! A stronger normal form than the constructors keep, for two terms that differ: sums and exclusive ors as sorted
//! lists, with truncation pushed through them.
//!
//! It cancels and merges occurrences, so it speaks of one value of each undef. [`super::undef`] covers the rest.

use crate::path::Path;
use crate::term::{Binary, Compare, Op, Term, Terms, deeper};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A sum or an exclusive or of more terms than this is left as it is.
const MOST_PARTS: usize = 256;

/// The factor of each term. The constant is the factor of [`Term::TRUE`].
type Sum = BTreeMap<Term, u64>;

#[derive(Default)]
pub struct Forms {
    /// The normal form of a term's low bits.
    low: FxHashMap<(Term, u32), Term>,
    sums: FxHashMap<(Term, u32), Rc<Sum>>,
}

fn mask(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

impl Forms {
    pub fn normal(&mut self, terms: &mut Terms, term: Term) -> Term {
        self.low_bits(terms, term, terms.width(term))
    }

    fn low_bits(&mut self, terms: &mut Terms, term: Term, width: u32) -> Term {
        if let Some(&known) = self.low.get(&(term, width)) {
            return known;
        }
        let form = deeper(|| self.compute(terms, term, width));
        self.low.insert((term, width), form);
        form
    }

    fn compute(&mut self, terms: &mut Terms, term: Term, width: u32) -> Term {
        let node = terms.node(term);
        let [a, b, c] = node.args;
        match node.op {
            Op::Binary(Binary::Add | Binary::Mul) | Op::Neg if (2..=64).contains(&width) => {
                let sum = self.sum(terms, term, width);
                spell_sum(terms, &sum, width)
            }
            Op::Binary(Binary::Xor) | Op::Not if (2..=64).contains(&width) => self.exclusive_or(terms, term, width),
            Op::Binary(op @ (Binary::And | Binary::Or)) => {
                let (a, b) = (self.low_bits(terms, a, width), self.low_bits(terms, b, width));
                if a == b { a } else { terms.binary(op, a, b) }
            }
            Op::Ite => {
                let (a, b, c) = (self.normal(terms, a), self.low_bits(terms, b, width), self.low_bits(terms, c, width));
                let choice = terms.ite(a, b, c);
                extremum(terms, choice).unwrap_or(choice)
            }
            Op::Extract(low)
                if low > 0 && matches!(terms.op(a), Op::Not | Op::Binary(Binary::And | Binary::Or | Binary::Xor)) =>
            {
                let inner = terms.node(a);
                let parts: Vec<Term> =
                    inner.operands().iter().map(|&operand| terms.extract(operand, low, width)).collect();
                let pushed = terms.rebuild(a, &parts);
                self.normal(terms, pushed)
            }
            Op::Extract(low) if terms.op(a) == Op::Ite => {
                let [condition, then, otherwise] = terms.node(a).args;
                let [then, otherwise] = [then, otherwise].map(|arm| terms.extract(arm, low, width));
                let pushed = terms.ite(condition, then, otherwise);
                self.normal(terms, pushed)
            }
            Op::Extract(low) => {
                let kept = self.low_bits(terms, a, low + width);
                terms.extract(kept, low, width)
            }
            Op::Sext => {
                let kept = self.low_bits(terms, a, width.min(terms.width(a)));
                let inner = terms.node(kept);
                if inner.op != Op::Binary(Binary::Xor) || inner.width == width || width > 64 {
                    return terms.sext(kept, width);
                }
                let parts = [0, 1].map(|index| terms.sext(inner.args[index], width));
                let pushed = terms.make(inner.op, width, &parts);
                self.normal(terms, pushed)
            }
            Op::Concat if width <= terms.width(b) => self.low_bits(terms, b, width),
            Op::Concat => {
                let (high, low) = (self.low_bits(terms, a, width - terms.width(b)), self.normal(terms, b));
                terms.concat(high, low)
            }
            Op::Compare(Compare::Slt) if terms.is_zero(b) => {
                let sign = terms.sign(a);
                self.normal(terms, sign)
            }
            Op::Freeze(Op::FIXED) => self.low_bits(terms, a, width),
            Op::Read(..) | Op::Freeze(_) => terms.extract(term, 0, width),
            _ => {
                let operands: Vec<Term> = node.operands().iter().map(|&operand| self.normal(terms, operand)).collect();
                let whole = terms.rebuild(term, &operands);
                terms.extract(whole, 0, width)
            }
        }
    }

    fn sum(&mut self, terms: &mut Terms, term: Term, width: u32) -> Rc<Sum> {
        if let Some(known) = self.sums.get(&(term, width)) {
            return known.clone();
        }
        let node = terms.node(term);
        let [a, b, _] = node.args;
        let low_value = |terms: &Terms, term| terms.as_bits(term).and_then(|bits| bits.resize(width).to_u64());
        let parts: Vec<(Term, u64)> = match node.op {
            Op::Binary(Binary::Add) => vec![(a, 1), (b, 1)],
            Op::Binary(Binary::Mul) if let Some(factor) = low_value(terms, b) => vec![(a, factor)],
            Op::Binary(Binary::Mul)
                if let Some((x, y)) = [(a, b), (b, a)].into_iter().find(|f| terms.op(f.0) == Op::Neg) =>
            {
                vec![(terms.binary(Binary::Mul, terms.node(x).args[0], y), u64::MAX)]
            }
            Op::Neg => vec![(a, u64::MAX)],
            Op::Not => vec![(a, u64::MAX), (terms.signed(node.width, -1), 1)],
            Op::Extract(0) => vec![(a, 1)],
            Op::Sext if width <= terms.width(a) => vec![(a, 1)],
            Op::Concat if width <= terms.width(b) => vec![(b, 1)],
            // A shift to the left, of a term that is wide enough to be read at this width.
            Op::Concat
                if terms.is_constant(b)
                    && terms.op(a) == Op::Extract(0)
                    && terms.width(terms.node(a).args[0]) >= width =>
            {
                vec![(terms.node(a).args[0], 1 << terms.width(b)), (terms.resize(b, width), 1)]
            }
            _ => Vec::new(),
        };
        let mut sum = Sum::new();
        for &(part, factor) in &parts {
            for (&atom, &own) in deeper(|| self.sum(terms, part, width)).iter() {
                let total = sum.entry(atom).or_default();
                *total = total.wrapping_add(own.wrapping_mul(factor)) & mask(width);
            }
        }
        sum.retain(|_, factor| *factor != 0);
        if parts.is_empty() || sum.len() > MOST_PARTS {
            let atom = match node.op {
                Op::Binary(Binary::Mul) if parts.is_empty() => {
                    let (a, b) = (self.low_bits(terms, a, width), self.low_bits(terms, b, width));
                    terms.binary(Binary::Mul, a, b)
                }
                _ if parts.is_empty() => self.low_bits(terms, term, width),
                _ => terms.extract(term, 0, width),
            };
            sum = Sum::from([terms.as_u64(atom).map_or((atom, 1), |value| (Term::TRUE, value))]);
        }
        self.sums.entry((term, width)).or_insert(Rc::new(sum)).clone()
    }

    fn exclusive_or(&mut self, terms: &mut Terms, term: Term, width: u32) -> Term {
        let node = terms.node(term);
        let mut pending: Vec<Term> =
            node.operands().iter().map(|&operand| self.low_bits(terms, operand, width)).collect();
        let (mut constant, mut parts) = (if node.op == Op::Not { u64::MAX } else { 0 }, Vec::new());
        while let Some(part) = pending.pop() {
            let inner = terms.node(part);
            match inner.op {
                Op::Small => constant ^= terms.as_u64(part).unwrap_or_default(),
                Op::Binary(Binary::Xor) if parts.len() + pending.len() < MOST_PARTS => pending.extend(inner.operands()),
                _ if let Some(twin) = parts.iter().position(|&other| other == part) => _ = parts.swap_remove(twin),
                _ => parts.push(part),
            }
        }
        parts.sort_unstable();
        parts.extend((constant & mask(width) != 0 || parts.is_empty()).then(|| terms.int(width, constant)));
        parts.into_iter().reduce(|all, part| terms.make(Op::Binary(Binary::Xor), width, &[all, part])).unwrap_or(term)
    }
}

/// The minimum or the maximum that a choice between two compared terms is. For `x < k`, the other may be `k - 1`.
fn extremum(terms: &mut Terms, choice: Term) -> Option<Term> {
    let &[condition, then, otherwise] = Some(terms.node(choice)).filter(|node| node.op == Op::Ite)?.operands() else {
        return None;
    };
    let (comparison, [a, b, _]) = (terms.op(condition), terms.node(condition).args);
    let [least, greatest] = match comparison {
        Op::Compare(Compare::Ult) => [Binary::UMin, Binary::UMax],
        Op::Compare(Compare::Slt) => [Binary::SMin, Binary::SMax],
        _ => return None,
    };
    let (op, other) = if then == a { (least, otherwise) } else { (greatest, (otherwise == a).then_some(then)?) };
    let is_just_below =
        terms.is_constant(b) && terms.offset(b, -1) == other && terms.make(comparison, 1, &[other, b]) == Term::TRUE;
    (other == b || is_just_below).then(|| terms.binary(op, a, other))
}

fn spell_sum(terms: &mut Terms, sum: &Sum, width: u32) -> Term {
    let addends = sum.iter().rev().filter(|(_, factor)| **factor != 0).map(|(&atom, &factor)| match (atom, factor) {
        (Term::TRUE, _) => terms.int(width, factor),
        (_, 1) => atom,
        _ => {
            let factor = terms.int(width, factor);
            terms.make(Op::Binary(Binary::Mul), width, &[atom, factor])
        }
    });
    let addends: Vec<Term> = addends.collect();
    let sum = addends.into_iter().reduce(|all, addend| terms.make(Op::Binary(Binary::Add), width, &[all, addend]));
    sum.unwrap_or_else(|| terms.int(width, 0))
}

impl Path<'_, '_> {
    pub(super) fn same_normal_form(&mut self, source: Term, target: Term) -> bool {
        let mut forms = std::mem::take(&mut self.proofs.normal);
        let same = forms.normal(self.terms, source) == forms.normal(self.terms, target);
        self.proofs.normal = forms;
        same && self.uses_undef_no_more(source, target)
    }
}
