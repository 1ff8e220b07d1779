//! Constructors for arithmetic.
//!
//! A sum is a sorted list of terms with its constant outermost, so that an address is a base and an offset.

use super::{Binary, Op, Term, Terms};
use ldst_ir::Bits;
use smallvec::SmallVec;

/// Longer sums are left as they are written, which keeps a long chain of additions linear.
const MOST_ADDENDS: usize = 6;

pub type Addends = SmallVec<[Term; 2 * MOST_ADDENDS]>;

impl Terms {
    pub fn binary(&mut self, op: Binary, a: Term, b: Term) -> Term {
        let width = self.width(a);
        debug_assert_eq!(width, self.width(b));
        if matches!(op, Binary::And | Binary::Or | Binary::Xor) {
            return self.bitwise(op, a, b);
        }
        if !self.normalize || (self.is_constant(a) && self.is_constant(b)) {
            return self.make(Op::Binary(op), width, &[a, b]);
        }
        let (a, b) = if Op::Binary(op).commutes() && self.is_constant(a) { (b, a) } else { (a, b) };
        let power = |bits: &Bits| (bits.count_ones() == 1).then(|| bits.trailing_zeros());
        match (op, self.as_bits(b)) {
            (Binary::Add, _) => self.sum(a, b),
            (Binary::Mul, Some(factor)) => self.scale(a, &factor),
            (Binary::Shl | Binary::LShr | Binary::AShr, Some(amount)) => match amount.to_u64() {
                Some(0) => a,
                Some(by) if by < width.into() && op == Binary::Shl => {
                    self.scale(a, &Bits::new(width, 1).shl(by as u32))
                }
                Some(by) if by < width.into() => self.shift(op, a, by as u32),
                _ => self.make(Op::Binary(op), width, &[a, b]),
            },
            (Binary::UDiv, Some(divisor)) if let Some(bits) = power(&divisor) => {
                let amount = self.int(width, bits.into());
                self.binary(Binary::LShr, a, amount)
            }
            (Binary::URem, Some(divisor)) if power(&divisor).is_some() => {
                let mask = self.constant(&divisor.sub(&Bits::new(width, 1)));
                self.and(a, mask)
            }
            _ => self.make(Op::Binary(op), width, &[a, b]),
        }
    }

    pub fn add(&mut self, a: Term, b: Term) -> Term {
        self.binary(Binary::Add, a, b)
    }

    pub fn sub(&mut self, a: Term, b: Term) -> Term {
        let negated = self.neg(b);
        self.add(a, negated)
    }

    /// The terms that a short sum adds up.
    pub fn addends(&self, term: Term) -> Addends {
        let mut addends = Addends::from_slice(&[term]);
        while let Some(index) = addends.iter().position(|&addend| self.op(addend) == Op::Binary(Binary::Add))
            && addends.len() <= MOST_ADDENDS
        {
            let [a, b, _] = self.node(addends.swap_remove(index)).args;
            addends.extend([a, b]);
        }
        addends
    }

    pub fn share_addend(&self, a: Term, b: Term) -> bool {
        let others = self.addends(b);
        self.addends(a).iter().any(|addend| others.contains(addend) && !self.is_constant(*addend))
    }

    /// `a - b`, for terms that have one value each, so that what they share cancels.
    pub fn difference(&mut self, a: Term, b: Term) -> Term {
        let (mut plus, mut minus) = (self.addends(a), self.addends(b));
        plus.retain(|addend| {
            minus.iter().position(|other| other == addend).map(|twin| minus.swap_remove(twin)).is_none()
        });
        let zero = self.int(self.width(a), 0);
        let sum = plus.into_iter().fold(zero, |sum, addend| self.add(sum, addend));
        minus.into_iter().fold(sum, |sum, addend| self.sub(sum, addend))
    }

    pub fn offset(&mut self, term: Term, by: i64) -> Term {
        if by == 0 {
            return term;
        }
        let by = self.signed(self.width(term), by);
        self.add(term, by)
    }

    pub fn neg(&mut self, term: Term) -> Term {
        let node = self.node(term);
        match node.op {
            Op::Neg if self.normalize => node.args[0],
            Op::Binary(Binary::Add) if self.normalize && self.is_constant(node.args[1]) => {
                let (a, b) = (self.neg(node.args[0]), self.neg(node.args[1]));
                self.add(a, b)
            }
            _ => self.make(Op::Neg, node.width, &[term]),
        }
    }

    /// The term without its constant addend, and that constant. A constant has no rest.
    pub fn split_constant(&mut self, term: Term) -> (Option<Term>, Bits) {
        let node = self.node(term);
        if let Some(value) = self.as_bits(term) {
            return (None, value);
        }
        if node.op == Op::Binary(Binary::Add)
            && let Some(value) = self.as_bits(node.args[1])
        {
            return (Some(node.args[0]), value);
        }
        // Constant low bits are an addend as well: `x << 2 | 1` is `(x << 2) + 1`.
        if let Some(low) = self.constant_low_bits(term).filter(|low| !low.is_zero()) {
            let high = self.extract(term, low.width(), node.width - low.width());
            let zeros = self.int(low.width(), 0);
            return (Some(self.concat(high, zeros)), low.resize(node.width));
        }
        (Some(term), Bits::zero(node.width))
    }

    fn constant_low_bits(&self, mut term: Term) -> Option<Bits> {
        while self.op(term) == Op::Concat {
            term = self.node(term).args[1];
        }
        self.as_bits(term)
    }

    fn sum(&mut self, a: Term, b: Term) -> Term {
        let ((a, first), (b, second)) = (self.split_constant(a), self.split_constant(b));
        let constant = first.add(&second);
        let rest = match (a, b) {
            (Some(a), Some(b)) => self.sorted_sum(a, b),
            (a, b) => a.or(b),
        };
        let addend = self.constant(&constant);
        match rest {
            None => addend,
            Some(rest) if constant.is_zero() => rest,
            Some(rest) if self.constant_low_bits(rest).is_some_and(|low| constant.lshr(low.width()).is_zero()) => {
                self.or(rest, addend)
            }
            Some(rest) => self.make(Op::Binary(Binary::Add), constant.width(), &[rest, addend]),
        }
    }

    /// The sum of two terms without constants, or `None` if all cancels.
    fn sorted_sum(&mut self, a: Term, b: Term) -> Option<Term> {
        let width = self.width(a);
        let mut addends = Addends::from_slice(&[a, b]);
        let mut next = 0;
        while next < addends.len() && addends.len() <= MOST_ADDENDS {
            let node = self.node(addends[next]);
            if node.op == Op::Binary(Binary::Add) {
                addends[next] = node.args[0];
                addends.push(node.args[1]);
            } else {
                next += 1;
            }
        }
        if addends.len() > MOST_ADDENDS {
            addends = Addends::from_slice(&[a, b]);
        }
        addends.sort_unstable();
        let mut kept = Addends::new();
        for addend in addends {
            let node = self.node(addend);
            let cancels = |&other: &Term| node.op == Op::Neg && node.args[0] == other && !self.may_vary(other);
            match kept.iter().position(cancels) {
                Some(opposite) => _ = kept.remove(opposite),
                None => kept.push(addend),
            }
        }
        kept.into_iter().reduce(|sum, addend| self.make(Op::Binary(Binary::Add), width, &[sum, addend]))
    }

    fn scale(&mut self, term: Term, factor: &Bits) -> Term {
        let node = self.node(term);
        let constant = self.constant(factor);
        match node.op {
            _ if factor.is_zero() => constant,
            _ if factor.to_u64() == Some(1) => term,
            _ if factor.is_ones() => self.neg(term),
            Op::Binary(Binary::Add) if self.is_constant(node.args[1]) => {
                let (a, b) = (self.scale(node.args[0], factor), self.binary(Binary::Mul, node.args[1], constant));
                self.add(a, b)
            }
            Op::Binary(Binary::Mul) if let Some(inner) = self.as_bits(node.args[1]) => {
                self.scale(node.args[0], &inner.mul(factor))
            }
            _ if factor.count_ones() == 1 => self.shift(Binary::Shl, term, factor.trailing_zeros()),
            _ => self.make(Op::Binary(Binary::Mul), node.width, &[term, constant]),
        }
    }
}
