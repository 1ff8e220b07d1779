//! What is known on one path, and what follows from it without a solver.
//!
//! [`Facts::truth`] is sound and incomplete: `Some` is implied by the assumptions and by the axioms of objects (none
//! wraps around or fills half the address space), and `None` means nothing.

mod numbers;
#[cfg(test)]
mod tests;

use crate::term::{Binary, Compare, Op, Term, Terms, deeper};
use numbers::{Congruence, Range};
use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub struct Facts {
    known: FxHashMap<Term, bool>,
    /// For `[base, start, size]`, the least and the greatest offset from `base` known to lie in the object.
    hulls: FxHashMap<[Term; 3], (i64, i64)>,
    congruences: FxHashMap<Term, Congruence>,
    ranges: FxHashMap<Term, Range>,
    /// Conditions found open since the last assumption.
    open: rustc_hash::FxHashSet<Term>,
    /// Whether to reason at all, or only to recall what was assumed.
    reasons: bool,
    /// Whether no object starts at address 0.
    null_is_empty: bool,
    contradictory: bool,
}

/// A term as a base and a small offset. Offsets this small cannot wrap around when added to each other.
pub fn split_address(terms: &mut Terms, address: Term) -> (Term, i64) {
    let (base, offset) = terms.split_constant(address);
    match offset.to_i64().filter(|&offset| is_small(offset, terms.width(address))) {
        Some(offset) => (base.unwrap_or_else(|| terms.int(terms.width(address), 0)), offset),
        // The window of an address space is a multiple of 2^32, and belongs to the base.
        None => {
            match offset.resize(32).to_i64().filter(|&low| base.is_some() && offset.width() == 64 && is_small(low, 32))
            {
                Some(low) => (terms.offset(address, -low), low),
                None => (address, 0),
            }
        }
    }
}

pub fn is_small(offset: i64, width: u32) -> bool {
    offset.unsigned_abs() < 1 << width.min(32).saturating_sub(4)
}

impl Facts {
    pub fn reset(&mut self, reasons: bool, null_is_empty: bool) {
        self.known.clear();
        self.hulls.clear();
        self.congruences.clear();
        self.ranges.clear();
        self.open.clear();
        (self.reasons, self.null_is_empty, self.contradictory) = (reasons, null_is_empty, false);
    }

    /// Whether the assumptions were seen to exclude each other.
    pub fn is_contradictory(&self) -> bool {
        self.contradictory
    }

    pub fn assume(&mut self, terms: &mut Terms, condition: Term) {
        if !self.open.is_empty() {
            self.open.clear();
        }
        self.learn(terms, condition, true);
    }

    fn learn(&mut self, terms: &mut Terms, condition: Term, value: bool) {
        let before = condition.as_bool().or_else(|| self.known.insert(condition, value));
        if let Some(before) = before {
            self.contradictory |= before != value;
            return;
        }
        let node = terms.node(condition);
        let [a, b, c] = node.args;
        match (node.op, value) {
            (Op::Not, _) => self.learn(terms, a, !value),
            _ if !self.reasons => {}
            (Op::Binary(Binary::And), true) | (Op::Binary(Binary::Or), false) => {
                deeper(|| self.learn(terms, a, value));
                deeper(|| self.learn(terms, b, value));
            }
            (Op::Binary(Binary::And | Binary::Or), _) => {
                for (one, other) in [(a, b), (b, a)] {
                    if self.truth(terms, one) == Some(!value) {
                        deeper(|| self.learn(terms, other, value));
                    }
                }
                self.open.clear();
            }
            (Op::Ite, _) if let Some(taken) = self.recall(a) => self.learn(terms, if taken { b } else { c }, value),
            (Op::Freeze(Op::FIXED), _) => self.learn(terms, a, value),
            (Op::Varies, false) if !terms.holds_undef(a) => {
                let cause = terms.operands_vary(a);
                deeper(|| self.learn(terms, cause, false));
            }
            (Op::Within, true) => {
                let (base, offset) = split_address(terms, a);
                let hull = self.hulls.entry([base, b, c]).or_insert((offset, offset));
                *hull = (hull.0.min(offset), hull.1.max(offset));
                if let Some(size) = terms.as_u64(c).filter(|_| terms.is_zero(b)) {
                    self.learn_offset(terms, base, offset, size);
                }
            }
            (Op::Aligned(bits), true) => self.learn_alignment(terms, a, bits),
            (Op::Compare(op), _) => {
                self.learn_comparison(terms, op, a, b, value);
                if terms.op(a) == Op::Freeze(Op::FIXED) {
                    let inner = terms.compare(op, terms.node(a).args[0], b);
                    self.learn(terms, inner, value);
                }
            }
            _ => {}
        }
    }

    fn recall(&self, condition: Term) -> Option<bool> {
        condition.as_bool().or_else(|| self.known.get(&condition).copied())
    }

    pub fn truth(&mut self, terms: &mut Terms, condition: Term) -> Option<bool> {
        if let Some(value) = self.recall(condition) {
            return Some(value);
        }
        if self.open.contains(&condition) {
            return None;
        }
        let value = deeper(|| self.derive(terms, condition));
        // Only connectives are worth remembering: they share their operands, and may be deep.
        if matches!(terms.op(condition), Op::Binary(_) | Op::Ite | Op::Varies) {
            match value {
                Some(value) => _ = self.known.insert(condition, value),
                None => _ = self.open.insert(condition),
            }
        }
        value
    }

    fn derive(&mut self, terms: &mut Terms, condition: Term) -> Option<bool> {
        let node = terms.node(condition);
        let [a, b, c] = node.args;
        match node.op {
            Op::Not => self.truth(terms, a).map(|value| !value),
            _ if !self.reasons => None,
            Op::Binary(op @ (Binary::And | Binary::Or)) => {
                let decisive = Some(op == Binary::Or);
                let first = self.truth(terms, a);
                let second = if first == decisive { first } else { self.truth(terms, b) };
                if second == decisive { second } else { first.and(second) }
            }
            Op::Binary(Binary::Xor) => Some(self.truth(terms, a)? != self.truth(terms, b)?),
            Op::Ite => match self.truth(terms, a) {
                Some(taken) => self.truth(terms, if taken { b } else { c }),
                None => self.truth(terms, b).filter(|&value| self.truth(terms, c) == Some(value)),
            },
            Op::Within => self.is_within(terms, a, b, c).then_some(true),
            Op::Aligned(bits) => self.congruence(terms, a).is_multiple(bits),
            Op::Compare(Compare::Eq | Compare::Same) if self.is_in_object(terms, a, b) => Some(false),
            Op::Compare(op) => self.compare(terms, op, a, b),
            Op::Extract(bit) if bit + 1 == terms.width(a) => self.range(terms, a)?.sign(),
            Op::Extract(_) => Some(self.low_bits(terms, condition)).filter(|low| low.0 > 0).map(|low| low.1 == 1),
            Op::Freeze(Op::FIXED) => self.truth(terms, a),
            Op::Varies => {
                let bound = terms.operands_vary(a);
                (self.truth(terms, bound) == Some(false)).then_some(false)
            }
            _ => None,
        }
    }

    /// An object has no holes, so whatever lies between two of its addresses is in it too.
    fn is_within(&mut self, terms: &mut Terms, address: Term, start: Term, size: Term) -> bool {
        let (base, offset) = split_address(terms, address);
        self.hulls.get(&[base, start, size]).is_some_and(|hull| (hull.0..=hull.1).contains(&offset))
            || (terms.is_zero(start)
                && self
                    .range(terms, address)
                    .zip(terms.as_u64(size))
                    .is_some_and(|(range, size)| range.unsigned.1 <= size))
    }

    /// Whether `base - constant` lies past the start of an object, or in one that does not start at null.
    fn is_in_object(&self, terms: &mut Terms, base: Term, constant: Term) -> bool {
        let Some(offset) = terms.as_bits(constant).and_then(|constant| constant.neg().to_i64()) else { return false };
        let (base, own) = split_address(terms, base);
        let covers = |hull: &(i64, i64)| hull.0 < hull.1 && (hull.0..=hull.1).contains(&offset.saturating_add(own));
        self.hulls.iter().filter(|(key, hull)| key[0] == base && covers(hull)).any(|(&[_, start, _], hull)| {
            let at_null = terms.is_null(start);
            hull.0 < offset.saturating_add(own) || self.recall(at_null).map_or(self.null_is_empty, |at_null| !at_null)
        })
    }
}
