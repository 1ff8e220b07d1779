//! Each family of constructor rules, constant folding and the linear normal form, against Z3.
//!
//! Widths are small where there is multiplication, so that every query is quick. A case counts only if a rule
//! changed the term.

pub mod sample;

use super::{Binary, Compare, Op, Term, Terms};
use crate::induction::Affine;
use crate::refine::linear::Forms;
use quickcheck::TestResult;
use sample::{ANY_BINARY, ANY_COMPARISON, BITWISE, MASK, OFFSET, SCALE, SHIFT, SUM};
use sample::{Family, Sample, Shape, Test, check};
use strum::VariantArray;

const SLICES: Family = Family {
    widths: &[2, 5, 8, 16, 24, 64, 72],
    shapes: &[
        Shape::Concat,
        Shape::Extract,
        Shape::ZeroExtend,
        Shape::SignExtend,
        Shape::Rejoin,
        Shape::Reads,
        SHIFT,
        MASK,
    ],
    tests: &[],
};

const ARITHMETIC: Family = Family {
    widths: &[1, 2, 3, 4, 5],
    shapes: &[SUM, SUM, OFFSET, SCALE, Shape::Neg, Shape::Concat, ANY_BINARY, Shape::ByConstant(Binary::VARIANTS)],
    tests: &[],
};

const LOGIC: Family = Family {
    widths: &[1, 1, 3, 8, 70],
    shapes: &[Shape::Not, BITWISE, BITWISE, MASK, SHIFT, Shape::Ite, Shape::ZeroExtend, Shape::Concat],
    tests: &[Test::Connective, Test::Sign],
};

const COMPARISONS: Family = Family {
    widths: &[1, 2, 3, 4, 6],
    shapes: &[OFFSET, Shape::Concat, Shape::ZeroExtend, Shape::Ite],
    tests: &[ANY_COMPARISON, Test::Compare(&[Compare::Eq, Compare::Same, Compare::Ult])],
};

const ADDRESSES: Family = Family {
    widths: &[6, 8],
    shapes: &[SUM, OFFSET, SCALE, Shape::Neg],
    tests: &[Test::Within, Test::Within, Test::Aligned],
};

const LINEAR: Family = Family {
    widths: &[1, 2, 3, 4],
    shapes: &[
        SUM,
        SUM,
        SCALE,
        BITWISE,
        MASK,
        Shape::Binary(&[Binary::Mul, Binary::Xor]),
        Shape::Neg,
        Shape::Not,
        Shape::Extract,
        Shape::Extract,
        Shape::Concat,
        Shape::SignExtend,
        Shape::Ite,
    ],
    tests: &[Test::Sign, Test::Compare(&[Compare::Eq, Compare::Ult])],
};

const AFFINE: Family = Family {
    widths: &[2, 3, 4, 6],
    shapes: &[
        SUM,
        OFFSET,
        SCALE,
        SCALE,
        Shape::Binary(&[Binary::Mul]),
        Shape::Neg,
        Shape::Extract,
        Shape::Concat,
        Shape::ZeroExtend,
        Shape::SignExtend,
    ],
    tests: &[],
};

const CONSTANTS: Family = Family { widths: &[1, 2, 7, 8, 32, 63, 64, 65, 127, 128, 129, 200], shapes: &[], tests: &[] };

fn keeps_the_value(family: &'static Family, tape: Vec<u8>, draw: fn(&mut Sample) -> Term) -> TestResult {
    let mut sample = Sample::new(family, tape);
    let raw: Vec<Term> = (0..3).map(|_| draw(&mut sample)).collect();
    let pairs: Vec<(Term, Term)> = raw.into_iter().map(|raw| (raw, sample.normalized(raw))).collect();
    sample.proves_equal(&pairs)
}

fn number(sample: &mut Sample) -> Term {
    sample.term(sample.width, 3)
}

#[test]
fn slice_rules_keep_the_value() {
    check(|tape| keeps_the_value(&SLICES, tape, number));
}

#[test]
fn arithmetic_rules_keep_the_value() {
    check(|tape| keeps_the_value(&ARITHMETIC, tape, number));
}

#[test]
fn logic_rules_keep_the_value() {
    check(|tape| keeps_the_value(&LOGIC, tape, number));
}

#[test]
fn comparison_rules_keep_the_value() {
    check(|tape| keeps_the_value(&COMPARISONS, tape, |sample| sample.condition(1)));
}

#[test]
fn within_and_aligned_keep_the_value() {
    check(|tape| keeps_the_value(&ADDRESSES, tape, |sample| sample.condition(1)));
}

#[test]
fn a_difference_is_a_subtraction() {
    check(|tape| {
        let mut sample = Sample::new(&ARITHMETIC, tape);
        let [a, b] = [(); 2].map(|()| sample.term(sample.width, 2)).map(|raw| sample.normalized(raw));
        let negated = sample.terms.make(Op::Neg, sample.width, &[b]);
        let raw = sample.terms.make(Op::Binary(Binary::Add), sample.width, &[a, negated]);
        let difference = sample.terms.difference(a, b);
        sample.proves_equal(&[(raw, difference)])
    });
}

#[test]
fn the_linear_normal_form_keeps_the_value() {
    check(|tape| {
        let (mut sample, mut forms) = (Sample::new(&LINEAR, tape), Forms::default());
        let built = [(); 3].map(|()| number(&mut sample)).map(|raw| sample.normalized(raw));
        let pairs = built.map(|term| (term, forms.normal(&mut sample.terms, term)));
        sample.proves_equal(&pairs)
    });
}

#[test]
fn an_affine_spelling_keeps_the_value() {
    check(|tape| {
        let mut sample = Sample::new(&AFFINE, tape);
        let built = [(); 3].map(|()| number(&mut sample)).map(|raw| sample.normalized(raw));
        let terms = &mut sample.terms;
        let pairs = built.map(|term| (term, Affine::of(terms, term).map_or(term, |affine| affine.spell(terms))));
        sample.proves_equal(&pairs)
    });
}

#[test]
fn a_choice_between_compared_terms_keeps_its_value_in_the_normal_form() {
    check(|tape| {
        let (mut sample, mut forms) = (Sample::new(&ARITHMETIC, tape), Forms::default());
        let [a, b] = [(); 2].map(|()| number(&mut sample)).map(|raw| sample.normalized(raw));
        let (width, bound) = (sample.terms.width(a), sample.below(32));
        let (terms, mut pairs) = (&mut sample.terms, Vec::new());
        for (b, op) in itertools::iproduct!([b, terms.int(width, bound.into())], [Compare::Ult, Compare::Slt]) {
            let (holds, below) = (terms.compare(op, a, b), terms.offset(b, -1));
            for (then, otherwise) in [(a, b), (b, a), (a, below), (below, a)] {
                let choice = terms.ite(holds, then, otherwise);
                pairs.push((choice, forms.normal(terms, choice)));
            }
        }
        sample.proves_equal(&pairs)
    });
}

/// Every operator that folds, with the width of its result and its operands.
fn operations(sample: &mut Sample, [a, b, c, condition]: [Term; 4]) -> Vec<(Op, u32, Vec<Term>)> {
    let (width, low) = (sample.width, sample.below(sample.width));
    let binary = Binary::VARIANTS.iter().map(|&op| (Op::Binary(op), width, vec![a, b]));
    let comparisons = Compare::VARIANTS.iter().map(|&op| (Op::Compare(op), 1, vec![a, b]));
    let others = [
        (Op::Not, width, vec![a]),
        (Op::Neg, width, vec![a]),
        (Op::Ite, width, vec![condition, a, b]),
        (Op::Concat, 2 * width, vec![a, b]),
        (Op::Extract(low), 1 + sample.below(width - low), vec![a]),
        (Op::Sext, width + 1 + low, vec![a]),
        (Op::Within, 1, vec![a, b, c]),
        (Op::Aligned(low + 1), 1, vec![a]),
    ];
    binary.chain(comparisons).chain(others).collect()
}

#[test]
fn constants_fold_as_in_z3() {
    check(|tape| {
        let mut sample = Sample::new(&CONSTANTS, tape);
        let unknowns = [(0, sample.width), (1, sample.width), (3, sample.width), (4, 1)].map(|(index, width)| {
            let (unknown, value) = (sample.unknown(index, width), sample.constant(width));
            sample.definitions.insert(unknown, value);
            unknown
        });
        let mut pairs = Vec::new();
        for (op, width, operands) in operations(&mut sample, unknowns) {
            let values: Vec<Term> = operands.iter().map(|operand| sample.definitions[operand]).collect();
            let folded = sample.terms.make(op, width, &values);
            assert!(sample.terms.is_constant(folded), "{op:?} does not fold");
            pairs.push((sample.terms.make(op, width, &operands), folded));
        }
        sample.proves_equal(&pairs)
    });
}

#[test]
fn z3_refutes_a_wrong_rule() {
    let mut sample = Sample::new(&SLICES, Vec::new());
    let x = sample.unknown(0, 8);
    let negated = sample.terms.neg(x);
    assert!(sample.proves_equal(&[(x, negated)]).is_error());
}

#[test]
fn two_uses_of_undef_do_not_cancel() {
    let mut terms = Terms::normalizing();
    let undef = terms.make(Op::Undef(0), 8, &[]);
    let mut results = vec![terms.sub(undef, undef), terms.binary(Binary::Xor, undef, undef)];
    results.extend([Compare::Eq, Compare::Ult, Compare::Slt].map(|op| terms.compare(op, undef, undef)));
    assert!(results.into_iter().all(|result| terms.may_vary(result)));
}
