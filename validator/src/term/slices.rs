//! Constructors that move bits about.
//!
//! A concatenation is a list that leans towards its low end, in which no two neighbours can fuse. Zero extension and
//! shifts by constants are concatenations, so that every way of taking a value apart and putting it together again
//! ends in the same term.

use super::{Binary, Field, Op, Term, Terms};
use smallvec::SmallVec;

/// The parts of a concatenation, lowest first.
pub type Pieces = SmallVec<[Term; 8]>;

impl Terms {
    pub fn pieces(&self, mut term: Term) -> Pieces {
        let mut pieces = Pieces::new();
        while self.op(term) == Op::Concat {
            let [high, low, _] = self.node(term).args;
            pieces.push(high);
            term = low;
        }
        pieces.push(term);
        pieces.reverse();
        pieces
    }

    pub fn concat(&mut self, high: Term, low: Term) -> Term {
        if !self.normalize {
            return self.make(Op::Concat, self.width(high) + self.width(low), &[high, low]);
        }
        self.pieces(high).into_iter().fold(low, |list, piece| self.stack(piece, list))
    }

    /// Joins terms given lowest first. There is at least one.
    pub fn join(&mut self, pieces: impl IntoIterator<Item = Term>) -> Term {
        pieces.into_iter().reduce(|low, high| self.concat(high, low)).expect("something to join")
    }

    /// Puts one piece on top of a list.
    fn stack(&mut self, piece: Term, list: Term) -> Term {
        let node = self.node(list);
        let (top, rest) = if node.op == Op::Concat { (node.args[0], Some(node.args[1])) } else { (list, None) };
        match (self.fuse(piece, top), rest) {
            (Some(fused), Some(rest)) => self.concat(fused, rest),
            (Some(fused), None) => fused,
            (None, _) => self.make(Op::Concat, self.width(piece) + node.width, &[piece, list]),
        }
    }

    fn fuse(&mut self, high: Term, low: Term) -> Option<Term> {
        let (upper, lower) = (self.node(high), self.node(low));
        let width = upper.width + lower.width;
        if self.is_constant(high) && self.is_constant(low) {
            return Some(self.make(Op::Concat, width, &[high, low]));
        }
        match (upper.op, lower.op) {
            (Op::Extract(a), Op::Extract(b)) if upper.args == lower.args && a == b + lower.width => {
                Some(self.extract(lower.args[0], b, width))
            }
            (Op::Read(Field::Bits, a), Op::Read(Field::Bits, b)) if upper.args == lower.args => {
                let (first, second, length) = if self.big_endian { (a, b, upper.width) } else { (b, a, lower.width) };
                let adjacent = i64::from(first) + i64::from(length / 8) == i64::from(second);
                adjacent.then(|| self.make(Op::Read(Field::Bits, first), width, &upper.args))
            }
            (Op::Sext, _) if let Some(fused) = self.fuse(upper.args[0], low) => Some(self.sext(fused, width)),
            (Op::Sext, _) if !self.may_vary(low) && self.sign(low) == upper.args[0] => Some(self.sext(low, width)),
            _ => None,
        }
    }

    pub fn extract(&mut self, term: Term, low: u32, width: u32) -> Term {
        let node = self.node(term);
        let [a, b, _] = node.args;
        debug_assert!(width > 0 && low + width <= node.width);
        match node.op {
            _ if width == node.width => term,
            // Even without tier 1 a provenance must come apart, since its tag and object are read off the term.
            Op::Concat if low == 0 && width == self.width(b) => b,
            Op::Concat if low == self.width(b) && width == self.width(a) => a,
            _ if !self.normalize => self.make(Op::Extract(low), width, &[term]),
            Op::Extract(inner) => self.extract(a, inner + low, width),
            Op::Concat => self.extract_pieces(term, low, width),
            Op::Sext if low + width <= self.width(a) => self.extract(a, low, width),
            Op::Sext => {
                let from = low.min(self.width(a) - 1);
                let rest = self.extract(a, from, self.width(a) - from);
                self.sext(rest, width)
            }
            Op::Read(Field::Bits, offset) if low >= 8 || node.width - low - width >= 8 => {
                let (first, end) = (low / 8, (low + width).div_ceil(8));
                let skipped = if self.big_endian { node.width / 8 - end } else { first };
                let bytes = self.make(Op::Read(Field::Bits, offset + skipped as i32), (end - first) * 8, &node.args);
                self.extract(bytes, low % 8, width)
            }
            // No carry comes from below a constant's lowest set bit.
            Op::Binary(Binary::Add)
                if self
                    .as_bits(b)
                    .is_some_and(|addend| addend.trailing_zeros() >= if low > 0 { low } else { width }) =>
            {
                let (a, b) = (self.extract(a, low, width), self.extract(b, low, width));
                self.add(a, b)
            }
            Op::Binary(op @ (Binary::And | Binary::Or | Binary::Xor)) if self.is_constant(b) => {
                let (a, b) = (self.extract(a, low, width), self.extract(b, low, width));
                self.binary(op, a, b)
            }
            _ => self.make(Op::Extract(low), width, &[term]),
        }
    }

    fn extract_pieces(&mut self, term: Term, low: u32, width: u32) -> Term {
        let mut kept = Pieces::new();
        let mut start = 0;
        for piece in self.pieces(term) {
            let end = start + self.width(piece);
            let (from, to) = (start.max(low), end.min(low + width));
            if from < to {
                kept.push(self.extract(piece, from - start, to - from));
            }
            start = end;
        }
        self.join(kept)
    }

    /// Truncates or zero-extends.
    pub fn resize(&mut self, term: Term, width: u32) -> Term {
        let from = self.width(term);
        if width <= from {
            return self.extract(term, 0, width);
        }
        let zeros = self.int(width - from, 0);
        self.concat(zeros, term)
    }

    /// Truncates or sign-extends.
    pub fn sext(&mut self, term: Term, width: u32) -> Term {
        let node = self.node(term);
        match node.op {
            _ if width <= node.width => self.extract(term, 0, width),
            Op::Sext if self.normalize => self.sext(node.args[0], width),
            Op::Concat if self.normalize && self.is_constant(node.args[0]) => {
                let top = self.sext(node.args[0], width - self.width(node.args[1]));
                self.concat(top, node.args[1])
            }
            _ => self.make(Op::Sext, width, &[term]),
        }
    }

    /// A shift by a constant that is neither zero nor as large as the width.
    pub(super) fn shift(&mut self, op: Binary, term: Term, amount: u32) -> Term {
        let width = self.width(term);
        if op == Binary::Shl {
            let (kept, zeros) = (self.extract(term, 0, width - amount), self.int(amount, 0));
            return self.concat(kept, zeros);
        }
        let kept = self.extract(term, amount, width - amount);
        if op == Binary::AShr { self.sext(kept, width) } else { self.resize(kept, width) }
    }

    /// A bitwise operation, done piece by piece, if in every piece one operand is a constant.
    pub(super) fn by_pieces(&mut self, op: Binary, a: Term, b: Term) -> Option<Term> {
        let mut cuts: SmallVec<[u32; 16]> = SmallVec::new();
        self.boundaries(op, a, &mut cuts);
        self.boundaries(op, b, &mut cuts);
        cuts.sort_unstable();
        cuts.dedup();
        if cuts.len() < 2 {
            return None;
        }
        let mut parts = SmallVec::<[(Term, Term); 8]>::new();
        let mut low = 0;
        for end in cuts {
            let pair = (self.extract(a, low, end - low), self.extract(b, low, end - low));
            if !self.is_constant(pair.0) && !self.is_constant(pair.1) {
                return None;
            }
            parts.push(pair);
            low = end;
        }
        let pieces: Pieces = parts.into_iter().map(|(a, b)| self.binary(op, a, b)).collect();
        Some(self.join(pieces))
    }

    /// Where the pieces of `term` end; for a mask, where its few runs of ones and zeros do.
    fn boundaries(&self, op: Binary, term: Term, cuts: &mut SmallVec<[u32; 16]>) {
        const MOST_RUNS: u32 = 5;
        if op == Binary::And
            && let Some(mask) = self.as_bits(term)
            && let edges = mask.xor(&mask.ashr(1))
            && edges.count_ones() < MOST_RUNS
        {
            cuts.extend((0..mask.width()).filter(|&bit| edges.bit(bit)).map(|bit| bit + 1));
        }
        let mut end = 0;
        for piece in self.pieces(term) {
            end += self.width(piece);
            cuts.push(end);
        }
    }
}
