//! Constructors for bitwise operations, comparisons, choices and undef.

use super::{Binary, Compare, Field, Input, Op, Term, Terms, deeper};
use ldst_ir::Bits;

impl Terms {
    pub fn not(&mut self, term: Term) -> Term {
        let node = self.node(term);
        match term.as_bool() {
            Some(value) => Term::of(!value),
            None if node.op == Op::Not => node.args[0],
            None => self.make(Op::Not, node.width, &[term]),
        }
    }

    #[inline]
    pub fn and(&mut self, a: Term, b: Term) -> Term {
        match (a, b) {
            (Term::TRUE, other) | (other, Term::TRUE) => other,
            _ => self.bitwise(Binary::And, a, b),
        }
    }

    #[inline]
    pub fn or(&mut self, a: Term, b: Term) -> Term {
        match (a, b) {
            (Term::FALSE, other) | (other, Term::FALSE) => other,
            _ => self.bitwise(Binary::Or, a, b),
        }
    }

    pub fn implies(&mut self, premise: Term, conclusion: Term) -> Term {
        let unless = self.not(premise);
        self.or(unless, conclusion)
    }

    pub fn any(&mut self, conditions: impl IntoIterator<Item = Term>) -> Term {
        conditions.into_iter().fold(Term::FALSE, |a, b| self.or(a, b))
    }

    pub fn all(&mut self, conditions: impl IntoIterator<Item = Term>) -> Term {
        conditions.into_iter().fold(Term::TRUE, |a, b| self.and(a, b))
    }

    pub(super) fn bitwise(&mut self, op: Binary, a: Term, b: Term) -> Term {
        let width = self.width(a);
        let (a, b) = if self.is_constant(a) { (b, a) } else { (a, b) };
        // Conditions shed their constants even without tier 1: that is how a concrete run settles them.
        if self.is_constant(a) || (!self.normalize && width > 1) {
            return self.make(Op::Binary(op), width, &[a, b]);
        }
        let inner = self.node(a);
        match op {
            Binary::And if self.is_zero(b) => b,
            _ if self.is_zero(b) => a,
            Binary::And if self.is_ones(b) => a,
            Binary::Or if self.is_ones(b) => b,
            Binary::Xor if self.is_ones(b) => self.not(a),
            Binary::Xor if a == b && !self.may_vary(a) => self.int(width, 0),
            Binary::And | Binary::Or if a == b && (width == 1 || !self.may_vary(a)) => a,
            _ if width == 1 => self.make(Op::Binary(op), 1, &[a, b]),
            _ if inner.op == Op::Binary(op) && self.is_constant(b) && self.is_constant(inner.args[1]) => {
                let both = self.bitwise(op, inner.args[1], b);
                self.bitwise(op, inner.args[0], both)
            }
            _ => self.by_pieces(op, a, b).unwrap_or_else(|| self.make(Op::Binary(op), width, &[a, b])),
        }
    }

    pub fn eq(&mut self, a: Term, b: Term) -> Term {
        self.compare(Compare::Eq, a, b)
    }

    /// Equality of two terms that have one value each, or of which only one value counts.
    pub fn same(&mut self, a: Term, b: Term) -> Term {
        self.compare(Compare::Same, a, b)
    }

    pub fn is_null(&mut self, term: Term) -> Term {
        let zero = self.int(self.width(term), 0);
        self.eq(term, zero)
    }

    pub fn ult(&mut self, a: Term, b: Term) -> Term {
        self.compare(Compare::Ult, a, b)
    }

    pub fn ule(&mut self, a: Term, b: Term) -> Term {
        let greater = self.ult(b, a);
        self.not(greater)
    }

    pub fn sign(&mut self, term: Term) -> Term {
        self.extract(term, self.width(term) - 1, 1)
    }

    pub fn compare(&mut self, op: Compare, a: Term, b: Term) -> Term {
        debug_assert_eq!(self.width(a), self.width(b));
        let (a, b) = if Op::Compare(op).commutes() && self.is_constant(a) { (b, a) } else { (a, b) };
        let simplified = match op {
            Compare::Same if a == b => Some(Term::TRUE),
            _ if !self.normalize || (self.is_constant(a) && self.is_constant(b)) => None,
            Compare::Eq | Compare::Same => self.equality(op, a, b),
            Compare::Ult | Compare::Slt if a == b && !self.may_vary(a) => Some(Term::FALSE),
            Compare::Ult if self.is_zero(b) || self.is_ones(a) => Some(Term::FALSE),
            Compare::Ult if self.as_u64(b) == Some(1) => Some(self.is_null(a)),
            Compare::Ult if self.is_zero(a) => {
                let zero = self.is_null(b);
                Some(self.not(zero))
            }
            Compare::Ult | Compare::Slt => self.ordering(op, a, b),
            _ if self.is_zero(b) => Some(Term::FALSE),
            Compare::MulWrapsSigned | Compare::MulWrapsUnsigned => {
                self.scaling_wraps(op == Compare::MulWrapsSigned, a, b)
            }
            _ => None,
        };
        simplified.unwrap_or_else(|| self.make(Op::Compare(op), 1, &[a, b]))
    }

    /// Puts the constant of `a < b` on the right, and takes extensions off both sides.
    fn ordering(&mut self, op: Compare, a: Term, b: Term) -> Option<Term> {
        let Some(bound) = self.as_bits(a) else { return self.unextended(op, a, b) };
        let greatest = if op == Compare::Ult { Bits::ones(bound.width()) } else { Bits::sign_bit(bound.width()).not() };
        if bound == greatest {
            return Some(Term::FALSE);
        }
        let next = self.offset(a, 1);
        let at_most = self.compare(op, b, next);
        Some(self.not(at_most))
    }

    /// The same comparison of narrower terms, if `a` and `b` are extended from those in one way.
    fn unextended(&mut self, op: Compare, a: Term, b: Term) -> Option<Term> {
        let node = self.node(a);
        let (inner, signed) = match node.op {
            Op::Sext => (node.args[0], true),
            Op::Concat if self.is_zero(node.args[0]) => (node.args[1], false),
            _ => return None,
        };
        let other = self.extract(b, 0, self.width(inner));
        let extended = if signed { self.sext(other, node.width) } else { self.resize(other, node.width) };
        (extended == b)
            .then(|| self.compare(if op == Compare::Slt && !signed { Compare::Ult } else { op }, inner, other))
    }

    /// A product with a positive constant wraps if the other factor is outside two bounds.
    fn scaling_wraps(&mut self, signed: bool, term: Term, factor: Term) -> Option<Term> {
        let factor = self.as_bits(factor).filter(|factor| !(signed && factor.is_negative()))?;
        if !signed {
            let most = self.constant(&Bits::ones(factor.width()).udiv(&factor));
            return Some(self.ult(most, term));
        }
        let least = Bits::sign_bit(factor.width());
        let [least, most] = [&least, &least.not()].map(|limit| self.constant(&limit.sdiv(&factor)));
        let (below, above) = (self.compare(Compare::Slt, term, least), self.compare(Compare::Slt, most, term));
        Some(self.or(below, above))
    }

    fn equality(&mut self, op: Compare, a: Term, b: Term) -> Option<Term> {
        let node = self.node(a);
        let [x, y, z] = node.args;
        if op == Compare::Same && !self.may_vary(a) && !self.may_vary(b) {
            return Some(self.eq(a, b));
        }
        if !self.is_constant(b) {
            let ((left, first), (right, second)) = (self.split_constant(a), self.split_constant(b));
            let is_offset = left == right && (op == Compare::Same || !self.may_vary(a));
            return is_offset.then(|| Term::of(first == second)).or_else(|| self.unextended(op, a, b));
        }
        match node.op {
            _ if node.width == 1 => Some(if b == Term::TRUE { a } else { self.not(a) }),
            Op::Binary(Binary::Add) if self.is_constant(y) => {
                let moved = self.sub(b, y);
                Some(self.compare(op, x, moved))
            }
            Op::Concat if self.is_constant(x) || self.is_constant(y) => {
                let (high, low) = (self.extract(b, self.width(y), self.width(x)), self.extract(b, 0, self.width(y)));
                let (high, low) = (self.compare(op, x, high), self.compare(op, y, low));
                Some(self.and(high, low))
            }
            Op::Ite if self.is_constant(y) && self.is_constant(z) => {
                Some(self.ite(x, Term::of(y == b), Term::of(z == b)))
            }
            Op::Sext => self.unextended(op, a, b),
            _ => None,
        }
    }

    pub fn ite(&mut self, condition: Term, then: Term, otherwise: Term) -> Term {
        let node = self.node(condition);
        match (condition, then, otherwise) {
            (Term::TRUE, ..) => then,
            (Term::FALSE, ..) => otherwise,
            _ if then == otherwise => then,
            _ if !self.normalize => self.make(Op::Ite, self.width(then), &[condition, then, otherwise]),
            _ if node.op == Op::Not => self.ite(node.args[0], otherwise, then),
            _ if self.is_choice_on(then, condition) => self.ite(condition, self.node(then).args[1], otherwise),
            _ if self.is_choice_on(otherwise, condition) => self.ite(condition, then, self.node(otherwise).args[2]),
            (_, Term::TRUE, _) => self.or(condition, otherwise),
            (_, _, Term::FALSE) => self.and(condition, then),
            (_, _, Term::TRUE) => self.implies(condition, then),
            (_, Term::FALSE, _) => {
                let unless = self.not(condition);
                self.and(unless, otherwise)
            }
            _ => self.make(Op::Ite, self.width(then), &[condition, then, otherwise]),
        }
    }

    fn is_choice_on(&self, term: Term, condition: Term) -> bool {
        self.op(term) == Op::Ite && self.node(term).args[0] == condition && !self.may_vary(condition)
    }

    pub fn within(&mut self, address: Term, start: Term, size: Term) -> Term {
        // An address that is spelled as an offset from the start needs no start.
        if self.normalize && !self.may_vary(start) && self.is_constant(size) && self.share_addend(address, start) {
            let offset = self.difference(address, start);
            return if self.is_constant(offset) {
                self.ule(offset, size)
            } else {
                let zero = self.int(self.width(offset), 0);
                self.make(Op::Within, 1, &[offset, zero, size])
            };
        }
        self.make(Op::Within, 1, &[address, start, size])
    }

    /// Whether `address` is a multiple of `bytes`, a power of two.
    pub fn aligned(&mut self, address: Term, bytes: u64) -> Term {
        self.aligned_bits(address, bytes.trailing_zeros())
    }

    /// Whether the low `bits` bits of `term` are zero.
    pub fn aligned_bits(&mut self, term: Term, bits: u32) -> Term {
        match bits.min(self.width(term)) {
            0 => Term::TRUE,
            bits => self.make(Op::Aligned(bits), 1, &[term]),
        }
    }

    pub fn freeze(&mut self, serial: u32, term: Term) -> Term {
        if self.may_vary(term) { self.make(Op::Freeze(serial), self.width(term), &[term]) } else { term }
    }

    /// One value of a term that is known to have only one, or of which only one counts.
    pub fn fixed(&mut self, term: Term) -> Term {
        let pieces =
            self.pieces(term).into_iter().map(|piece| self.freeze(Op::FIXED, piece)).collect::<super::slices::Pieces>();
        if let [whole] = pieces[..] { whole } else { self.join(pieces) }
    }

    /// Whether the term has more than one value. An operation on an undef input is taken to have several, as it
    /// nearly always does. Of the program's own undef, which bit-fields mask all the time, no such thing is assumed.
    pub fn varies(&mut self, term: Term) -> Term {
        const MOST_STEPS: u32 = 24;
        self.varies_within(term, &mut { MOST_STEPS })
    }

    fn varies_within(&mut self, term: Term, steps: &mut u32) -> Term {
        let node = self.node(term);
        let [a, b, c] = node.args;
        if !self.may_vary(term) {
            return Term::FALSE;
        }
        *steps = steps.saturating_sub(1);
        let exhausted = *steps == 0;
        let mut inner = |terms: &mut Terms, operand| deeper(|| terms.varies_within(operand, steps));
        match node.op {
            _ if self.is_undef(term) => Term::TRUE,
            Op::Apply(symbol) if let Some(flag) = symbol.undef_flag() => self.make(Op::Apply(flag), 1, node.operands()),
            Op::Read(_, offset) => {
                let bytes = (0..node.width as i32 / 8)
                    .map(|index| self.make(Op::Read(Field::Undef, offset + index), 1, &node.args));
                let bytes: smallvec::SmallVec<[Term; 8]> = bytes.collect();
                self.any(bytes)
            }
            _ if exhausted => self.make(Op::Varies, 1, &[term]),
            Op::Not | Op::Neg | Op::Sext => inner(self, a),
            Op::Concat | Op::Binary(Binary::Add | Binary::Xor) => {
                let (a, b) = (inner(self, a), inner(self, b));
                self.or(a, b)
            }
            Op::Ite if !self.may_vary(a) => {
                let (b, c) = (inner(self, b), inner(self, c));
                self.ite(a, b, c)
            }
            _ if self.holds_undef(term) => self.make(Op::Varies, 1, &[term]),
            _ => node.operands().iter().fold(Term::FALSE, |any, &operand| {
                let varies = inner(self, operand);
                self.or(any, varies)
            }),
        }
    }

    /// A condition that holds if a [`Op::Varies`] does, and only then unless the program's own undef is in it.
    pub fn operands_vary(&mut self, term: Term) -> Term {
        let node = self.node(term);
        if node.op == Op::Ite && !self.may_vary(node.args[0]) {
            return self.varies(term);
        }
        node.operands().iter().fold(Term::FALSE, |any, &operand| {
            let varies = self.varies(operand);
            self.or(any, varies)
        })
    }

    /// Whether the term can be any value at all, at each occurrence.
    pub fn is_undef(&self, term: Term) -> bool {
        let node = self.node(term);
        match node.op {
            Op::Undef(_) => true,
            Op::Apply(symbol) => symbol.input == Input::Uninitialized,
            Op::Extract(_) => self.is_undef(node.args[0]),
            Op::Concat => self.is_undef(node.args[0]) && self.is_undef(node.args[1]),
            _ => false,
        }
    }
}
