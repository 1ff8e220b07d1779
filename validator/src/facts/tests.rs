//! Whatever [`Facts`] answers, Z3 derives from the assumptions and the axioms of objects.
//!
//! A case counts only if some answer went beyond what the constructors had already folded.

use super::Facts;
use crate::term::tests::sample::{ANY_BINARY, ANY_COMPARISON, BITWISE, MASK, OFFSET, SCALE, SHIFT, SUM};
use crate::term::tests::sample::{Family, Sample, Shape, Test, check};
use crate::term::{Binary, Compare, Op, Term};
use quickcheck::TestResult;

const QUESTIONS: usize = 12;
const ORDER: Test = Test::Compare(&[Compare::Ult, Compare::Slt, Compare::Eq]);

const INTERVALS: Family = Family {
    widths: &[2, 3, 4, 5],
    shapes: &[
        SUM,
        OFFSET,
        SCALE,
        MASK,
        ANY_BINARY,
        Shape::ByConstant(&[Binary::UMin, Binary::UMax, Binary::SMin, Binary::SMax, Binary::URem]),
        Shape::Neg,
        Shape::Ite,
        Shape::Extract,
        Shape::Concat,
        Shape::ZeroExtend,
        Shape::SignExtend,
    ],
    tests: &[ORDER, ORDER, ANY_COMPARISON, Test::Sign],
};

const WIDE_INTERVALS: Family = Family {
    widths: &[63, 64, 65],
    shapes: &[OFFSET, MASK, SHIFT, Shape::Neg, Shape::ZeroExtend, Shape::SignExtend],
    tests: &[ORDER, Test::Compare(&[Compare::AddWrapsUnsigned, Compare::AddWrapsSigned, Compare::SubWrapsSigned])],
};

const CONGRUENCES: Family = Family {
    widths: &[3, 6, 7],
    shapes: &[SUM, OFFSET, OFFSET, SCALE, BITWISE, Shape::Neg, Shape::Ite, Shape::Extract, Shape::SignExtend],
    tests: &[Test::Aligned],
};

const OBJECTS: Family = Family {
    widths: &[7, 8],
    shapes: &[OFFSET, MASK, Shape::ZeroExtend],
    tests: &[Test::Within, Test::Within, Test::Within, Test::IsNull],
};

const CONNECTIVES: Family =
    Family { widths: &[2], shapes: &[OFFSET], tests: &[Test::Connective, Test::Connective, Test::Connective, ORDER] };

fn condition(sample: &mut Sample) -> Term {
    let depth = sample.below(3);
    let raw = sample.condition(depth);
    sample.normalized(raw)
}

/// Facts that have been told a few conditions.
fn informed(sample: &mut Sample) -> Facts {
    let mut facts = Facts::default();
    facts.reset(true, true);
    for _ in 0..sample.below(5) {
        let drawn = condition(sample);
        let assumed = if sample.below(4) == 3 { sample.terms.not(drawn) } else { drawn };
        if assumed != Term::FALSE {
            facts.assume(&mut sample.terms, assumed);
            sample.assumptions.push(assumed);
        }
    }
    facts
}

fn answers_follow(family: &'static Family, tape: Vec<u8>) -> TestResult {
    let mut sample = Sample::new(family, tape);
    let mut facts = informed(&mut sample);
    if facts.is_contradictory() {
        return sample.proves_equal(&[(Term::FALSE, Term::TRUE)]);
    }
    let mut answers = Vec::new();
    for _ in 0..QUESTIONS {
        let question = condition(&mut sample);
        let answer = facts.truth(&mut sample.terms, question).filter(|_| !sample.assumptions.contains(&question));
        answers.extend(answer.map(|answer| (question, Term::of(answer))));
    }
    sample.proves_equal(&answers)
}

#[test]
fn answers_from_intervals_follow() {
    check(|tape| answers_follow(&INTERVALS, tape));
}

#[test]
fn answers_from_intervals_of_whole_words_follow() {
    check(|tape| answers_follow(&WIDE_INTERVALS, tape));
}

#[test]
fn answers_from_congruences_follow() {
    check(|tape| answers_follow(&CONGRUENCES, tape));
}

#[test]
fn answers_about_objects_follow() {
    check(|tape| answers_follow(&OBJECTS, tape));
}

#[test]
fn answers_about_connectives_follow() {
    check(|tape| answers_follow(&CONNECTIVES, tape));
}

#[test]
fn a_distance_that_is_apart_is_never_in_the_gap() {
    check(|tape| {
        let family = if tape.len() % 2 == 0 { &CONGRUENCES } else { &INTERVALS };
        let mut sample = Sample::new(family, tape);
        let facts = informed(&mut sample);
        let raw = sample.term(sample.width, 2);
        let (distance, below, above) = (sample.normalized(raw), -1 - i64::from(sample.below(4)), 1 + sample.below(4));
        if !facts.are_apart(&sample.terms, distance, below, above.into()) {
            return TestResult::discard();
        }
        let terms = &mut sample.terms;
        let (wide, low, high) =
            (terms.make(Op::Sext, 8, &[distance]), terms.signed(8, below), terms.int(8, above.into()));
        let sides = [[low, wide], [wide, high]].map(|pair| terms.make(Op::Compare(Compare::Slt), 1, &pair));
        let in_gap = terms.make(Op::Binary(Binary::And), 1, &sides);
        sample.proves_equal(&[(in_gap, Term::FALSE)])
    });
}
