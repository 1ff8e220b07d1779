//! Small random expressions, and Z3's judgement of them.
//!
//! An expression is drawn from a tape of bytes, which quickcheck shrinks; a spent tape gives leaves. It is made of
//! raw nodes, to which no rule but constant folding applies, and [`Sample::normalized`] builds it again with the
//! constructors. Z3 gives each undef one value, so nothing here speaks of how often one is used.

use crate::solver::{Answer, Query, Solver};
use crate::term::{Binary, Compare, Field, Input, Op, Term, Terms};
use ldst_ir::Bits;
use quickcheck::{Gen, QuickCheck, TestResult};
use rustc_hash::FxHashMap;
use std::time::Duration;
use strum::VariantArray;

const CASES: u64 = 300;
const TAPE_LENGTH: usize = 400;

/// Checks a property on tapes from a fixed seed. `LDST_PROPERTY_CASES` sets how many must pass.
pub fn check(property: fn(Vec<u8>) -> TestResult) {
    let cases = std::env::var("LDST_PROPERTY_CASES").map_or(CASES, |count| count.parse().expect("a number"));
    let runner = QuickCheck::new().rng(Gen::from_size_and_seed(TAPE_LENGTH, 1));
    runner.tests(cases).min_tests_passed(cases).max_tests(cases * 200).quickcheck(property);
}

/// A way to make a term of any width.
#[derive(Clone, Copy)]
pub enum Shape {
    Not,
    Neg,
    Binary(&'static [Binary]),
    /// An operation whose second operand is a constant.
    ByConstant(&'static [Binary]),
    Ite,
    Concat,
    Extract,
    ZeroExtend,
    SignExtend,
    /// Two slices of one term, which are often neighbours.
    Rejoin,
    /// Bytes of memory, some of which are neighbours.
    Reads,
}

/// A way to make a condition.
#[derive(Clone, Copy)]
pub enum Test {
    Compare(&'static [Compare]),
    Sign,
    Connective,
    Within,
    IsNull,
    Aligned,
}

pub const SUM: Shape = Shape::Binary(&[Binary::Add]);
pub const OFFSET: Shape = Shape::ByConstant(&[Binary::Add]);
pub const SCALE: Shape = Shape::ByConstant(&[Binary::Mul, Binary::Shl]);
pub const SHIFT: Shape = Shape::ByConstant(&[Binary::Shl, Binary::LShr, Binary::AShr]);
pub const BITWISE: Shape = Shape::Binary(&[Binary::And, Binary::Or, Binary::Xor]);
pub const MASK: Shape = Shape::ByConstant(&[Binary::And, Binary::Or, Binary::Xor]);
pub const ANY_BINARY: Shape = Shape::Binary(Binary::VARIANTS);
pub const ANY_COMPARISON: Test = Test::Compare(Compare::VARIANTS);

/// What expressions are made of.
pub struct Family {
    pub widths: &'static [u32],
    pub shapes: &'static [Shape],
    pub tests: &'static [Test],
}

pub struct Sample {
    pub terms: Terms,
    /// The axioms of the objects that were drawn, and whatever else a property assumes.
    pub assumptions: Vec<Term>,
    /// Unknowns, with the constants that Z3 is to put in their place.
    pub definitions: FxHashMap<Term, Term>,
    /// The width of the numbers that conditions are about.
    pub width: u32,
    family: &'static Family,
    tape: std::vec::IntoIter<u8>,
    drawn: Vec<Term>,
}

impl Sample {
    pub fn new(family: &'static Family, tape: Vec<u8>) -> Sample {
        let (assumptions, definitions, drawn) = Default::default();
        let (terms, tape) = (Terms::normalizing(), tape.into_iter());
        let mut sample = Sample { terms, assumptions, definitions, width: 0, family, tape, drawn };
        sample.width = sample.pick(family.widths);
        sample.terms.big_endian = sample.below(2) == 1;
        sample
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        u32::from(self.tape.next().unwrap_or(0)) % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// Mostly a number at which some rule changes its mind.
    pub fn constant(&mut self, width: u32) -> Term {
        let (small, bit) = (Bits::signed(width, i128::from(self.below(9)) - 4), self.below(width));
        let bits = match self.below(8) {
            0..=2 => small,
            3 => Bits::new(width, 1).shl(bit),
            4 => Bits::ones(width).shl(bit).lshr(self.below(width)),
            5 => Bits::sign_bit(width).add(&small),
            6 => Bits::new(width, bit.into()).add(&Bits::new(width, 1)),
            _ => (0..width.div_ceil(8)).fold(small, |high, _| high.concat(&Bits::new(8, self.below(256).into()))),
        };
        self.terms.constant(&bits.resize(width))
    }

    /// The unknown numbered 2 may be undef.
    pub fn unknown(&mut self, index: u32, width: u32) -> Term {
        let input = if index == 2 { Input::Param(Field::Bits) } else { Input::DefinedParam };
        self.terms.make(Op::Apply(input.at(index)), width, &[])
    }

    /// Often a term that was drawn before, so that things cancel and facts apply.
    fn leaf(&mut self, width: u32) -> Term {
        let earlier: Vec<Term> = self.drawn.iter().copied().filter(|&term| self.terms.width(term) == width).collect();
        match self.below(8) {
            3 | 4 => self.constant(width),
            5.. if !earlier.is_empty() => self.pick(&earlier),
            index => self.unknown(index % 3, width),
        }
    }

    pub fn term(&mut self, width: u32, depth: u32) -> Term {
        if depth == 0 || self.below(6) == 0 {
            return self.leaf(width);
        }
        let shape = self.pick(self.family.shapes);
        let term = self.shaped(shape, width, depth - 1);
        self.drawn.push(term);
        term
    }

    fn shaped(&mut self, shape: Shape, width: u32, depth: u32) -> Term {
        let part = 1 + self.below(width.max(2) - 1);
        let (op, operands) = match shape {
            Shape::Not => (Op::Not, vec![self.term(width, depth)]),
            Shape::Neg => (Op::Neg, vec![self.term(width, depth)]),
            Shape::Binary(ops) => (Op::Binary(self.pick(ops)), vec![self.term(width, depth), self.term(width, depth)]),
            Shape::ByConstant(ops) => (Op::Binary(self.pick(ops)), vec![self.term(width, depth), self.constant(width)]),
            Shape::Ite => (Op::Ite, vec![self.condition(depth), self.term(width, depth), self.term(width, depth)]),
            Shape::Extract => {
                let spare = self.pick(&[1, 2, 4, 8]);
                (Op::Extract(self.below(2) * self.below(spare + 1)), vec![self.term(width + spare, depth)])
            }
            Shape::Reads => return self.reads(width),
            _ if width == 1 => return self.leaf(1),
            Shape::Concat => (Op::Concat, vec![self.term(width - part, depth), self.term(part, depth)]),
            Shape::ZeroExtend => (Op::Concat, vec![self.terms.int(width - part, 0), self.term(part, depth)]),
            Shape::SignExtend => (Op::Sext, vec![self.term(part, depth)]),
            Shape::Rejoin => {
                let (whole, high, low) = (self.term(width + 1, depth), part + self.below(2), self.below(2));
                let slices = [(high, width - part), (low, part)];
                (Op::Concat, slices.map(|(from, bits)| self.terms.make(Op::Extract(from), bits, &[whole])).into())
            }
        };
        self.terms.make(op, width, &operands)
    }

    fn reads(&mut self, width: u32) -> Term {
        let place = [0, 1, 3].map(|index| self.unknown(index, 64));
        let bytes = width.div_ceil(16) + self.below(2);
        let halves = [(); 2].map(|()| {
            let offset = self.pick(&[0, bytes as i32, -1]);
            self.terms.make(Op::Read(Field::Bits, offset), 8 * bytes, &place)
        });
        let (whole, spare) = (self.terms.make(Op::Concat, 16 * bytes, &halves), 16 * bytes - width);
        let low = self.below(spare + 1);
        if spare == 0 { whole } else { self.terms.make(Op::Extract(low), width, &[whole]) }
    }

    pub fn condition(&mut self, depth: u32) -> Term {
        let width = self.width;
        let (op, operands) = match self.pick(self.family.tests) {
            Test::Compare(ops) => {
                let (first, shallow) = (self.term(width, depth), self.below(depth + 1));
                let mut operands = vec![first, self.term(width, shallow)];
                operands.rotate_left(self.below(2) as usize);
                (Op::Compare(self.pick(ops)), operands)
            }
            Test::Sign if width > 1 => (Op::Extract(width - 1), vec![self.term(width, depth)]),
            Test::Connective if depth > 0 => {
                let ops = [Op::Not, Op::Binary(Binary::And), Op::Binary(Binary::Or), Op::Binary(Binary::Xor), Op::Ite];
                let index = self.below(5) as usize;
                (ops[index], (0..[1, 2, 2, 2, 3][index]).map(|_| self.condition(depth - 1)).collect())
            }
            Test::Sign | Test::Connective => return self.leaf(1),
            Test::Within => (Op::Within, [vec![self.address(depth)], self.object().into()].concat()),
            Test::IsNull => (Op::Compare(Compare::Eq), vec![self.address(depth), self.terms.int(width, 0)]),
            Test::Aligned => (Op::Aligned(1 + self.below(width.min(4))), vec![self.term(width, depth)]),
        };
        let condition = self.terms.make(op, 1, &operands);
        self.drawn.push(condition);
        condition
    }

    /// Mostly a constant away from the first unknown.
    fn address(&mut self, depth: u32) -> Term {
        let offset = match self.below(6) {
            near @ 0..=2 => self.terms.int(self.width, near.into()),
            3 | 4 => self.constant(self.width),
            _ => self.term(self.width, depth),
        };
        let base = self.unknown(0, self.width);
        self.terms.make(Op::Binary(Binary::Add), self.width, &[base, offset])
    }

    /// A start and a size. The object does not wrap or fill half the space, and is empty if it may start at null.
    fn object(&mut self) -> [Term; 2] {
        let (width, zero) = (self.width, self.terms.int(self.width, 0));
        let [base, elsewhere, any_size] = [0, 4, 5].map(|index| self.unknown(index, width));
        let (start, bytes) = (self.pick(&[elsewhere, elsewhere, base, zero]), self.pick(&[2, 12]));
        let size = if self.below(2) == 0 { any_size } else { self.terms.int(width, bytes) };
        let wraps = self.terms.make(Op::Compare(Compare::AddWrapsUnsigned), 1, &[start, size]);
        let is_huge = self.terms.make(Op::Extract(width - 1), 1, &[size]);
        self.assumptions.extend([wraps, is_huge].map(|ruled_out| self.terms.not(ruled_out)));
        if start != zero {
            let [at_null, empty] = [start, size].map(|x| self.terms.make(Op::Compare(Compare::Eq), 1, &[x, zero]));
            self.assumptions.push(self.terms.implies(at_null, empty));
        }
        [start, size]
    }

    /// The same expression, as the constructors build it.
    pub fn normalized(&mut self, term: Term) -> Term {
        let node = self.terms.node(term);
        let operands: Vec<Term> = node.operands().iter().map(|&operand| self.normalized(operand)).collect();
        match (node.op, &operands[..]) {
            (Op::Within, &[address, start, size]) => self.terms.within(address, start, size),
            (Op::Aligned(bits), &[address]) => self.terms.aligned_bits(address, bits),
            _ => self.terms.rebuild(term, &operands),
        }
    }

    /// Passes if Z3 proves that the terms of each pair are equal under the assumptions. Discards a trivial case.
    pub fn proves_equal(&mut self, pairs: &[(Term, Term)]) -> TestResult {
        let pairs: Vec<(Term, Term)> = pairs.iter().copied().filter(|(a, b)| a != b).collect();
        if pairs.is_empty() {
            return TestResult::discard();
        }
        let all_equal = pairs.iter().fold(Term::TRUE, |all, &(a, b)| {
            let equal = self.terms.make(Op::Compare(Compare::Eq), 1, &[a, b]);
            self.terms.make(Op::Binary(Binary::And), 1, &[all, equal])
        });
        let conditions = [&self.assumptions[..], &[self.terms.make(Op::Not, 1, &[all_equal])]].concat();
        let definitions = Some(&self.definitions);
        let query = Query { conditions: &conditions, definitions, share: 1.0, ..Query::default() };
        match Solver::new(Duration::from_secs(600), None).ask(&self.terms, &query) {
            Answer::Impossible => TestResult::passed(),
            _ => TestResult::error(self.complaint(&pairs)),
        }
    }

    fn complaint(&self, pairs: &[(Term, Term)]) -> String {
        let assumed = self.assumptions.iter().map(|&term| format!("\nassuming {}", self.spell(term)));
        let claimed =
            pairs.iter().map(|&(a, b)| format!("\nZ3 does not equate {} and {}", self.spell(a), self.spell(b)));
        assumed.chain(claimed).collect()
    }

    fn spell(&self, term: Term) -> String {
        let node = self.terms.node(term);
        match node.op {
            _ if let Some(&value) = self.definitions.get(&term) => self.spell(value),
            _ if let Some(bits) = self.terms.as_bits(term) => format!("{bits}:{}", node.width),
            Op::Apply(symbol) => format!("x{}:{}", symbol.index, node.width),
            op => {
                let operands: Vec<String> = node.operands().iter().map(|&operand| self.spell(operand)).collect();
                format!("({op:?}:{} {})", node.width, operands.join(" "))
            }
        }
    }
}
