//! Wires against constant folding, and the regroupings that they are there to see through.

use super::*;
use crate::term::Terms;
use crate::term::tests::sample::check;
use quickcheck::TestResult;

const WIDTH: u32 = 12;
const ADD: Op = Op::Binary(Binary::Add);

/// A number as wires, and the value that it has for the inputs at hand.
type Both = (Vec<Wire>, Term);

struct Bench {
    circuit: Circuit,
    terms: Terms,
    inputs: u32,
}

impl Bench {
    fn new() -> Bench {
        Bench { circuit: Circuit::default(), terms: Terms::plain(), inputs: 0 }
    }

    fn constant(&mut self, width: u32, value: u64) -> Both {
        ((0..width).map(|bit| Wire::of(value >> bit & 1 == 1)).collect(), self.terms.int(width, value))
    }

    /// Each leaf is named by its own value.
    fn input(&mut self, width: u32, value: u64) -> Both {
        let leaf = |bit| {
            self.inputs += 1;
            self.circuit.gates.wire(Gate::Leaf(Term::of(value >> bit & 1 == 1), self.inputs))
        };
        ((0..width).map(leaf).collect(), self.terms.int(width, value))
    }

    fn apply(&mut self, op: Op, width: u32, operands: &[&Both]) -> Both {
        let (wires, values): (Vec<&[Wire]>, Vec<Term>) = operands.iter().map(|both| (&both.0[..], both.1)).unzip();
        (self.circuit.apply(op, &wires, width), self.terms.make(op, width, &values))
    }

    fn extended(&mut self, number: &Both, width: u32) -> Both {
        let zeros = self.constant(width - number.0.len() as u32, 0);
        self.apply(Op::Concat, width, &[&zeros, number])
    }

    /// A carry gives its whole number. `None` if there is an opaque operation in it.
    fn value(&self, wire: Wire, known: &mut FxHashMap<Wire, Option<usize>>) -> Option<usize> {
        if let Some(&value) = known.get(&wire) {
            return value;
        }
        let mut ones =
            |inputs: &[Wire]| inputs.iter().map(|&input| Some(self.value(input, known)? & 1)).sum::<Option<usize>>();
        let value = match self.circuit.gates.gate(wire) {
            _ if wire.is_negated() => ones(&[!wire]).map(|bit| 1 - bit),
            None => Some(0),
            Some(Gate::Leaf(value, _)) => Some(value.index()),
            Some(Gate::Xor(inputs)) => ones(inputs).map(|count| count % 2),
            Some(Gate::And(inputs)) => ones(inputs).map(|count| (count == inputs.len()).into()),
            Some(Gate::Carry(before, column)) => ones(column).zip(self.value(*before, known)).map(|(a, b)| (a + b) / 2),
            Some(_) => None,
        };
        *known.entry(wire).or_insert(value)
    }

    fn step(&mut self, [choice, detail]: [u8; 2], a: &Both, b: &Both) -> Both {
        let cut = 1 + u32::from(detail) % (WIDTH - 1);
        let (low, high) = (self.apply(Op::Extract(0), cut, &[a]), self.apply(Op::Extract(cut), WIDTH - cut, &[b]));
        let constant = self.constant(WIDTH, u64::from(detail) * 37 % (1 << WIDTH));
        let tests = [Compare::Eq, Compare::AddWrapsUnsigned, Compare::Ult].map(Op::Compare);
        match choice % 13 {
            0..3 => self.apply(ADD, WIDTH, &[a, b]),
            3 => self.apply(ADD, WIDTH, &[a, &constant]),
            4 => self.apply(Op::Binary(Binary::Mul), WIDTH, &[&constant, a]),
            5 => self.apply([Op::Neg, Op::Not][usize::from(detail % 2)], WIDTH, &[a]),
            6 => {
                self.apply(Op::Binary([Binary::And, Binary::Or, Binary::Xor][usize::from(detail % 3)]), WIDTH, &[a, b])
            }
            7 => self.apply(Op::Concat, WIDTH, &[&high, &low]),
            8 => self.apply(Op::Concat, WIDTH, &[&low, &high]),
            9 => self.apply(Op::Sext, WIDTH, &[&high]),
            10 => self.extended(&low, WIDTH),
            11 => self.extended(&high, WIDTH),
            _ => {
                let condition = self.apply(tests[usize::from(detail % 3)], 1, &[a, b]);
                self.apply(Op::Ite, WIDTH, &[&condition, &constant, b])
            }
        }
    }
}

#[test]
fn wires_keep_the_value() {
    check(|tape| {
        let (mut bench, mut known) = (Bench::new(), FxHashMap::default());
        let seed = |byte: &u8| u64::from(*byte) * 2741 % (1 << WIDTH);
        let mut numbers: Vec<Both> =
            [0xff].iter().chain(&tape).take(4).map(|byte| bench.input(WIDTH, seed(byte))).collect();
        for &[choice, detail, first, second] in tape.as_chunks().0.iter().take(16) {
            let [a, b] =
                [first, second].map(|back| &numbers[numbers.len() - 1 - usize::from(back) % numbers.len().min(5)]);
            let (wires, value) = bench.step([choice, detail], a, b);
            let expected = bench.terms.as_u64(value).expect("constants fold");
            for (bit, &wire) in wires.iter().enumerate() {
                if bench.value(wire, &mut known).is_some_and(|found| found as u64 & 1 != expected >> bit & 1) {
                    return TestResult::failed();
                }
            }
            numbers.push((wires, value));
        }
        TestResult::passed()
    });
}

#[test]
fn sums_have_one_form_however_they_are_grouped_and_cut() {
    let mut bench = Bench::new();
    let [a, b, c] = [(); 3].map(|()| bench.input(32, 0));
    let (first, other) = (bench.apply(ADD, 32, &[&a, &b]), bench.apply(ADD, 32, &[&c, &a]));
    let whole = bench.apply(ADD, 32, &[&first, &c]);
    assert_eq!(whole, bench.apply(ADD, 32, &[&b, &other]));

    let [first_low, c_low] = [&first, &c].map(|number| bench.apply(Op::Extract(0), 16, &[number]));
    assert_eq!(bench.apply(ADD, 16, &[&first_low, &c_low]).0, whole.0[..16]);

    let [first_high, c_high] = [&first, &c].map(|number| bench.apply(Op::Extract(16), 16, &[number]));
    let crossed = [[&first_high, &c_low], [&c_high, &first_low]].map(|halves| bench.apply(Op::Concat, 32, &halves));
    assert_eq!(bench.apply(ADD, 32, &[&crossed[0], &crossed[1]]), whole);
}

#[test]
fn a_product_that_repeats_a_byte_is_its_copies() {
    let mut bench = Bench::new();
    let (byte, factor) = (bench.input(8, 0), bench.constant(32, 0x0101_0101));
    let wide = bench.extended(&byte, 32);
    assert_eq!(bench.apply(Op::Binary(Binary::Mul), 32, &[&wide, &factor]).0, byte.0.repeat(4));
}
