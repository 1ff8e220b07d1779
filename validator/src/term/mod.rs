//! The term graph: hash-consed bit-vector expressions. A condition is a term one bit wide.
//!
//! A term stands for the tree that it unfolds to. That matters only for undef: each occurrence of a term that
//! [may vary](Terms::may_vary) takes a value of its own, so no constructor merges or cancels two of them. Equal
//! terms therefore have equal sets of values, whatever the inputs.
//!
//! Constructors always fold constants, which makes the graph its own concrete domain. Their other rules belong to
//! tier 1, and are off in a graph made with [`Terms::plain`].

mod arithmetic;
mod fold;
mod logic;
mod slices;
mod symbol;
#[cfg(test)]
pub mod tests;

pub use symbol::{Field, Input, Symbol};

use hashbrown::hash_table::{Entry, HashTable};
use ldst_ir::Bits;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A constant of at most 64 bits, held in place of the operands.
    Small,
    /// A wider constant, by its index.
    Wide(u32),
    /// Any value, anew at each occurrence. The number tells it from others.
    Undef(u32),
    /// One value of its operand, the same at each occurrence. The number tells it from others.
    Freeze(u32),
    /// An input or an uninterpreted function, of up to two operands.
    Apply(Symbol),
    /// A state of memory as one kind of pointer sees it, by its index in the log's table of vantages.
    Vantage(u32),
    /// `[vantage, object, base]`: a field of the bytes at a constant offset from `base`.
    Read(Field, i32),
    /// Whether the operand has more than one value.
    Varies,
    Not,
    Neg,
    Binary(Binary),
    Compare(Compare),
    /// `[condition, then, otherwise]`.
    Ite,
    /// `[high, low]`.
    Concat,
    /// The bits from this one upwards.
    Extract(u32),
    Sext,
    /// `[address, start, size]`: the address lies in the object or just past its end. No object wraps around.
    Within,
    /// This many low bits are zero.
    Aligned(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Binary {
    Add,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
    UMin,
    UMax,
    SMin,
    SMax,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Compare {
    Eq,
    /// Equality of two terms that are known to have one value each.
    Same,
    Ult,
    Slt,
    AddWrapsUnsigned,
    AddWrapsSigned,
    SubWrapsSigned,
    MulWrapsUnsigned,
    MulWrapsSigned,
}

impl Op {
    /// The number of a [`Op::Freeze`] that chooses nothing. See [`Terms::fixed`].
    pub const FIXED: u32 = u32::MAX;

    pub fn commutes(self) -> bool {
        use {Binary::*, Compare::*};
        matches!(
            self,
            Op::Binary(Add | Mul | And | Or | Xor | UMin | UMax | SMin | SMax)
                | Op::Compare(Eq | Same | AddWrapsUnsigned | AddWrapsSigned | MulWrapsUnsigned | MulWrapsSigned)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub op: Op,
    pub width: u32,
    pub args: [Term; 3],
}

impl Node {
    /// Interning is the hottest thing that a check does, so this looks at no more than it needs.
    #[inline]
    fn hash(&self) -> u64 {
        let detail = match self.op {
            Op::Wide(number) | Op::Undef(number) | Op::Freeze(number) | Op::Vantage(number) => number,
            Op::Extract(number) | Op::Aligned(number) => number + 1,
            Op::Apply(symbol) => symbol.index ^ symbol.input.field().map_or(0, |field| (field as u32 + 1) << 8),
            Op::Read(field, offset) => (offset as u32) << 3 | field as u32,
            Op::Binary(op) => op as u32 + 1,
            Op::Compare(op) => op as u32 + 32,
            _ => 0,
        };
        let words = [(self.args[0].0, self.args[1].0), (self.args[2].0 ^ self.width << 20, detail)];
        FxBuildHasher.hash_one(
            words
                .map(|(low, high)| u64::from(high) << 32 | u64::from(low))
                .into_iter()
                .fold(0u64, |all, word| all.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23) ^ word),
        )
    }
    pub fn operands(&self) -> &[Term] {
        let count = if self.op == Op::Small { 0 } else { self.args.iter().take_while(|&&a| a != Term::NONE).count() };
        &self.args[..count]
    }
}

impl Term {
    pub const FALSE: Term = Term(0);
    pub const TRUE: Term = Term(1);
    /// The provenance of anything that is not a pointer: 32 zero bits.
    pub const NO_PROVENANCE: Term = Term(2);
    const NONE: Term = Term(u32::MAX);

    pub fn of(value: bool) -> Term {
        Term(value.into())
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn as_bool(self) -> Option<bool> {
        (self.0 < 2).then_some(self == Term::TRUE)
    }
}

/// Whether undef can reach a term, and from where.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Variance {
    None,
    FromInput,
    /// From the program itself: a literal, or uninitialized memory.
    FromProgram,
}

pub struct Terms {
    nodes: Vec<Node>,
    variance: Vec<Variance>,
    index: HashTable<Term>,
    wide: Vec<Bits>,
    wide_index: FxHashMap<Bits, u32>,
    /// Whether the tier 1 rules apply.
    normalize: bool,
    /// The byte order in which neighbouring reads fuse.
    pub big_endian: bool,
    /// Whether no input is undef.
    pub inputs_are_defined: bool,
}

impl Terms {
    pub fn normalizing() -> Terms {
        Terms { normalize: true, ..Terms::plain() }
    }

    pub fn plain() -> Terms {
        let mut terms = Terms {
            nodes: Vec::new(),
            variance: Vec::new(),
            index: HashTable::new(),
            wide: Vec::new(),
            wide_index: FxHashMap::default(),
            normalize: false,
            big_endian: false,
            inputs_are_defined: false,
        };
        terms.clear();
        terms
    }

    /// Forgets every term, and keeps the memory unless there is much of it.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.variance.clear();
        self.index.clear();
        self.index.shrink_to(1024, |_| 0);
        self.wide.clear();
        self.wide_index.clear();
        self.int(1, 0);
        self.int(1, 1);
        self.int(32, 0);
    }

    #[inline]
    pub fn node(&self, term: Term) -> Node {
        self.nodes[term.index()]
    }

    #[inline]
    pub fn op(&self, term: Term) -> Op {
        self.nodes[term.index()].op
    }

    #[inline]
    pub fn width(&self, term: Term) -> u32 {
        self.nodes[term.index()].width
    }

    /// Whether undef can reach the term.
    #[inline]
    pub fn may_vary(&self, term: Term) -> bool {
        self.variance[term.index()] != Variance::None
    }

    /// Whether the program's own undef reaches the term.
    pub fn holds_undef(&self, term: Term) -> bool {
        self.variance[term.index()] == Variance::FromProgram
    }

    fn intern(&mut self, node: Node) -> Term {
        let nodes = &self.nodes;
        let slot = match self.index.entry(
            node.hash(),
            |known| nodes[known.index()] == node,
            |known| nodes[known.index()].hash(),
        ) {
            Entry::Occupied(known) => return *known.get(),
            Entry::Vacant(slot) => slot,
        };
        let variance = match node.op {
            Op::Undef(_) | Op::Apply(Symbol { input: Input::Uninitialized, .. }) => Variance::FromProgram,
            Op::Read(Field::Bits, _) if !self.inputs_are_defined => Variance::FromInput,
            Op::Apply(symbol) if symbol.undef_flag().is_some() && !self.inputs_are_defined => Variance::FromInput,
            Op::Apply(symbol) if symbol.input != Input::Operation => Variance::None,
            Op::Read(..) | Op::Freeze(_) | Op::Varies | Op::Compare(Compare::Same) => Variance::None,
            _ => node.operands().iter().map(|operand| self.variance[operand.index()]).max().unwrap_or(Variance::None),
        };
        let term = *slot.insert(Term(self.nodes.len() as u32)).get();
        self.nodes.push(node);
        self.variance.push(variance);
        term
    }

    /// The term for `op`, with constants folded and no other rule applied.
    #[inline]
    pub fn make(&mut self, op: Op, width: u32, operands: &[Term]) -> Term {
        if operands.iter().all(|&operand| self.is_constant(operand))
            && let Some(value) = self.fold(op, width, operands)
        {
            return self.constant(&value);
        }
        let mut args = [Term::NONE; 3];
        args[..operands.len()].copy_from_slice(operands);
        // A constant goes last, so that rules need look in one place only.
        if op.commutes() && (self.is_constant(args[0]), args[0]) > (self.is_constant(args[1]), args[1]) {
            args.swap(0, 1);
        }
        self.intern(Node { op, width, args })
    }

    /// The low bits of `value`.
    pub fn int(&mut self, width: u32, value: u64) -> Term {
        if width > 64 {
            return self.constant(&Bits::new(width, value.into()));
        }
        let value = value & (u64::MAX >> (64 - width));
        let args = [Term(value as u32), Term((value >> 32) as u32), Term::NONE];
        self.intern(Node { op: Op::Small, width, args })
    }

    pub fn signed(&mut self, width: u32, value: i64) -> Term {
        self.constant(&Bits::signed(width, value.into()))
    }

    pub fn constant(&mut self, bits: &Bits) -> Term {
        if bits.width() <= 64 {
            return self.int(bits.width(), bits.to_u64().unwrap_or_default());
        }
        let index = *self.wide_index.entry(bits.clone()).or_insert_with(|| {
            self.wide.push(bits.clone());
            self.wide.len() as u32 - 1
        });
        self.intern(Node { op: Op::Wide(index), width: bits.width(), args: [Term::NONE; 3] })
    }

    #[inline]
    pub fn is_constant(&self, term: Term) -> bool {
        matches!(self.op(term), Op::Small | Op::Wide(_))
    }

    /// The value of a constant that fits.
    #[inline]
    pub fn as_u64(&self, term: Term) -> Option<u64> {
        let node = &self.nodes[term.index()];
        match node.op {
            Op::Small => Some(u64::from(node.args[1].0) << 32 | u64::from(node.args[0].0)),
            Op::Wide(index) => self.wide[index as usize].to_u64(),
            _ => None,
        }
    }

    #[inline]
    pub fn as_bits(&self, term: Term) -> Option<Bits> {
        match self.op(term) {
            Op::Wide(index) => Some(self.wide[index as usize].clone()),
            _ => Some(Bits::new(self.width(term), self.as_u64(term)?.into())),
        }
    }

    pub fn is_zero(&self, term: Term) -> bool {
        self.as_u64(term) == Some(0)
    }

    fn is_ones(&self, term: Term) -> bool {
        self.as_bits(term).is_some_and(|bits| bits.is_ones())
    }

    /// `term` with other operands, built by the normalizing constructors.
    pub fn rebuild(&mut self, term: Term, operands: &[Term]) -> Term {
        let Node { op, width, .. } = self.node(term);
        match (op, operands) {
            (_, []) => term,
            (Op::Not, &[a]) => self.not(a),
            (Op::Neg, &[a]) => self.neg(a),
            (Op::Varies, &[a]) => self.varies(a),
            (Op::Freeze(serial), &[a]) => self.freeze(serial, a),
            (Op::Sext, &[a]) => self.sext(a, width),
            (Op::Extract(low), &[a]) => self.extract(a, low, width),
            (Op::Concat, &[a, b]) => self.concat(a, b),
            (Op::Binary(op), &[a, b]) => self.binary(op, a, b),
            (Op::Compare(op), &[a, b]) => self.compare(op, a, b),
            (Op::Ite, &[a, b, c]) => self.ite(a, b, c),
            _ => self.make(op, width, operands),
        }
    }

    /// Replaces subterms, outermost first. `done` remembers results, and may be seeded with replacements.
    pub fn substitute(
        &mut self,
        term: Term,
        done: &mut FxHashMap<Term, Term>,
        replace: &mut impl FnMut(&mut Terms, Term) -> Option<Term>,
    ) -> Term {
        if let Some(&known) = done.get(&term) {
            return known;
        }
        let result = replace(self, term).unwrap_or_else(|| {
            let node = self.node(term);
            let operands: smallvec::SmallVec<[Term; 3]> =
                node.operands().iter().map(|&operand| deeper(|| self.substitute(operand, done, replace))).collect();
            if operands[..] == *node.operands() { term } else { self.rebuild(term, &operands) }
        });
        done.insert(term, result);
        result
    }

    /// Every term under `roots`, looking below only those that `enter` accepts.
    pub fn reachable(&self, roots: &[Term], mut enter: impl FnMut(Term) -> bool) -> FxHashSet<Term> {
        let mut seen = FxHashSet::default();
        let mut stack = roots.to_vec();
        while let Some(term) = stack.pop() {
            if seen.insert(term) && enter(term) {
                stack.extend(self.node(term).operands());
            }
        }
        seen
    }
}

/// Makes a recursive call that may go as deep as the input is long.
#[inline]
pub fn deeper<T>(call: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(64 << 10, 4 << 20, call)
}
