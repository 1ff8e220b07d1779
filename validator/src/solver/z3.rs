//! Terms in Z3. Uses only calls that Z3 4.8.12 and current releases have in common.

use super::{Answer, Query, SOLVER_GRACE, apart};
use crate::term::{Binary, Compare, Field, Input, Op, Symbol, Term, Terms, deeper};
use ldst_ir::Bits;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use std::path::Path;
use std::time::Duration;
use z3::ast::{Ast, BV, Bool};
use z3::{FuncDecl, Model, Params, SatResult, Solver, Sort, Tactic};

/// With more pairs of applications than this, functions are left to Z3's own congruence closure.
const MOST_CONGRUENCES: u32 = 20_000;

struct Exporter<'e> {
    terms: &'e Terms,
    query: &'e Query<'e>,
    vectors: FxHashMap<Term, BV>,
    conditions: FxHashMap<Term, Bool>,
    functions: FxHashMap<(Symbol, Vec<u32>), FuncDecl>,
}

pub fn solve(terms: &Terms, query: &Query, timeout: Duration, steps: Option<u32>, dump: Option<&Path>) -> Answer {
    let mut exporter = Exporter {
        terms,
        query,
        vectors: FxHashMap::default(),
        conditions: FxHashMap::default(),
        functions: FxHashMap::default(),
    };
    let mut conditions: Vec<Bool> = query.conditions.iter().map(|&condition| exporter.condition(condition)).collect();
    if !query.universal.is_empty() {
        let bound: Vec<BV> = query.universal.iter().map(|&term| exporter.vector(term)).collect();
        let bound: Vec<&dyn Ast> = bound.iter().map(|variable| variable as &dyn Ast).collect();
        conditions = vec![z3::ast::forall_const(&bound, &[], &Bool::and(&conditions))];
    }
    let solver = limited(blasting_solver(), timeout, steps);
    conditions.iter().for_each(|condition| solver.assert(condition));
    if let Some(file) = dump {
        // The folder was made, or found missing, before the check began. A verdict does not depend on a dump.
        _ = std::fs::write(file, format!("{solver}(check-sat)\n"));
    }
    if !query.universal.is_empty() {
        return solve_quantified(solver.to_string(), timeout, steps);
    }
    match solver.check() {
        SatResult::Unsat => Answer::Impossible,
        SatResult::Sat if query.wanted.is_empty() => Answer::Possible(FxHashMap::default()),
        SatResult::Sat => {
            solver.get_model().and_then(|model| exporter.values(&model)).map_or(Answer::Unknown, Answer::Possible)
        }
        SatResult::Unknown => Answer::Unknown,
    }
}

fn limited(solver: Solver, timeout: Duration, steps: Option<u32>) -> Solver {
    let mut params = Params::new();
    params.set_u32("timeout", timeout.as_millis().clamp(1, u32::MAX.into()) as u32);
    params.set_u32("rlimit", steps.unwrap_or(0));
    solver.set_params(&params);
    solver
}

/// Gives no model. A text that is not read whole has no assertion, and is `Unknown`.
fn solve_quantified(text: String, timeout: Duration, steps: Option<u32>) -> Answer {
    let job = move || {
        // The default solver overruns its timeout more often.
        let solver = limited(Tactic::new("smt").solver(), timeout, steps);
        solver.from_string(text);
        if solver.get_assertions().is_empty() { SatResult::Unknown } else { solver.check() }
    };
    match apart::within(timeout + SOLVER_GRACE, job) {
        Some(SatResult::Unsat) => Answer::Impossible,
        Some(SatResult::Sat) => Answer::Possible(FxHashMap::default()),
        Some(SatResult::Unknown) | None => Answer::Unknown,
    }
}

/// Sums are not flattened: that would undo the sharing between `a + b` and `a + b + 4`.
fn blasting_solver() -> Solver {
    let (mut unflattened, mut generous) = (Params::new(), Params::new());
    unflattened.set_bool("flat", false);
    generous.set_u32("div0_ackermann_limit", MOST_CONGRUENCES);
    let simplify = Tactic::new("simplify").with(&unflattened);
    let blast = Tactic::new("bit-blast").and_then(&Tactic::new("sat")).and_then(&Tactic::new("fail-if-undecided"));
    let without_functions = Tactic::new("ackermannize_bv").with(&generous).and_then(&simplify).and_then(&blast);
    simplify.and_then(&without_functions.or_else(&Tactic::new("smt"))).solver()
}

impl Exporter<'_> {
    fn values(&mut self, model: &Model) -> Option<FxHashMap<Term, Bits>> {
        let wanted = self.query.wanted;
        let value = |&term: &Term| {
            let (vector, width) = (self.vector(term), self.terms.width(term));
            let word = |low: u32| model.eval(&vector.extract((low + 63).min(width - 1), low), true)?.as_u64();
            let words: Vec<u64> = (0..width).step_by(64).map(word).collect::<Option<_>>()?;
            Some((
                term,
                Bits::from_big(width, words.iter().rev().fold(BigUint::ZERO, |high, &word| (high << 64) + word)),
            ))
        };
        wanted.iter().map(value).collect()
    }

    fn is_cut(&self, term: Term) -> bool {
        self.query.cut.is_some_and(|cut| cut.contains(&term))
    }

    fn definition(&self, term: Term) -> Option<Term> {
        self.query.definitions?.get(&term).copied()
    }

    fn condition(&mut self, term: Term) -> Bool {
        if let Some(known) = self.conditions.get(&term) {
            return known.clone();
        }
        let condition =
            deeper(|| self.native_condition(term)).unwrap_or_else(|| self.vector(term).eq(BV::from_u64(1, 1)));
        self.conditions.entry(term).or_insert(condition).clone()
    }

    /// The term as a formula, if it is one by nature.
    fn native_condition(&mut self, term: Term) -> Option<Bool> {
        let node = self.terms.node(term);
        let [a, b, c] = node.args;
        if node.width != 1 || self.is_cut(term) {
            return None;
        }
        Some(match node.op {
            _ if let Some(definition) = self.definition(term) => self.condition(definition),
            Op::Small => Bool::from_bool(term == Term::TRUE),
            Op::Not => self.condition(a).not(),
            Op::Freeze(Op::FIXED) => self.condition(a),
            Op::Binary(Binary::And) => Bool::and(&[self.condition(a), self.condition(b)]),
            Op::Binary(Binary::Or) => Bool::or(&[self.condition(a), self.condition(b)]),
            Op::Ite => self.condition(a).ite(&self.condition(b), &self.condition(c)),
            Op::Compare(op) => compare(op, &self.vector(a), &self.vector(b)),
            Op::Within => {
                let (address, start) = (self.vector(a), self.vector(b));
                Bool::and(&[start.bvule(&address), address.bvule(start.bvadd(self.vector(c)))])
            }
            Op::Aligned(bits) => self.vector(a).extract(bits - 1, 0).eq(BV::from_u64(0, bits)),
            _ => return None,
        })
    }

    fn vector(&mut self, term: Term) -> BV {
        if let Some(known) = self.vectors.get(&term) {
            return known.clone();
        }
        let vector = deeper(|| match self.native_condition(term) {
            Some(condition) => condition.ite(&BV::from_u64(1, 1), &BV::from_u64(0, 1)),
            None => self.native_vector(term),
        });
        self.vectors.entry(term).or_insert(vector).clone()
    }

    fn native_vector(&mut self, term: Term) -> BV {
        let node = self.terms.node(term);
        let ([a, b, c], width) = (node.args, node.width);
        let unknown = || BV::new_const(format!("t{}", term.index()), width);
        match node.op {
            _ if self.is_cut(term) => unknown(),
            _ if let Some(definition) = self.definition(term) => self.vector(definition),
            Op::Small | Op::Wide(_) => self.terms.as_bits(term).map_or_else(unknown, |bits| constant(&bits)),
            Op::Apply(symbol) if self.is_function(symbol) && !node.operands().is_empty() => self.apply(symbol, term),
            Op::Read(Field::Bits, offset) => self.bytes(term, offset),
            Op::Freeze(Op::FIXED) => self.vector(a),
            Op::Not => self.vector(a).bvnot(),
            Op::Neg => self.vector(a).bvneg(),
            Op::Binary(op) => binary(op, &self.vector(a), &self.vector(b)),
            Op::Ite => self.condition(a).ite(&self.vector(b), &self.vector(c)),
            Op::Concat => self.vector(a).concat(self.vector(b)),
            Op::Extract(low) => self.vector(a).extract(low + width - 1, low),
            Op::Sext => self.vector(a).sign_ext(width - self.terms.width(a)),
            _ => unknown(),
        }
    }

    /// Whether equal operands must give equal results. A query without definitions cares only about operations.
    fn is_function(&self, symbol: Symbol) -> bool {
        self.query.definitions.is_some() || matches!(symbol.input, Input::Operation | Input::Pure(_))
    }

    fn apply(&mut self, symbol: Symbol, term: Term) -> BV {
        let node = self.terms.node(term);
        let operands: Vec<BV> = node.operands().iter().map(|&operand| self.vector(operand)).collect();
        let widths: Vec<u32> = operands.iter().map(BV::get_size).chain([node.width]).collect();
        let function = self.functions.entry((symbol, widths)).or_insert_with_key(|(_, widths)| {
            let sorts: Vec<Sort> = widths.iter().map(|&width| Sort::bitvector(width)).collect();
            let name = format!("{:?}.{}", symbol.input, symbol.index).replace(['(', ')'], "");
            FuncDecl::new(name, &sorts.iter().take(operands.len()).collect::<Vec<_>>(), &sorts[operands.len()])
        });
        let operands: Vec<&dyn Ast> = operands.iter().map(|operand| operand as &dyn Ast).collect();
        function.apply(&operands).as_bv().expect("a function into bit-vectors gives one")
    }

    /// A read without a definition: an unknown for each byte, so that overlapping reads agree.
    fn bytes(&mut self, term: Term, offset: i32) -> BV {
        let node = self.terms.node(term);
        let [vantage, object, base] = node.args.map(Term::index);
        let byte = |index: i32| BV::new_const(format!("m{vantage}.{object}.{base}.{}", offset + index), 8);
        let join =
            |earlier: BV, later: BV| if self.terms.big_endian { earlier.concat(later) } else { later.concat(earlier) };
        (1..node.width as i32 / 8).map(byte).fold(byte(0), join)
    }
}

fn constant(bits: &Bits) -> BV {
    let word = |low: u32| {
        let part = bits.extract(low, (bits.width() - low).min(64));
        BV::from_u64(part.to_u64().unwrap_or_default(), part.width())
    };
    (64..bits.width()).step_by(64).map(word).fold(word(0), |low, high| high.concat(low))
}

fn binary(op: Binary, a: &BV, b: &BV) -> BV {
    match op {
        Binary::Add => a.bvadd(b),
        Binary::Mul => a.bvmul(b),
        Binary::UDiv => a.bvudiv(b),
        Binary::SDiv => a.bvsdiv(b),
        Binary::URem => a.bvurem(b),
        Binary::SRem => a.bvsrem(b),
        Binary::Shl => a.bvshl(b),
        Binary::LShr => a.bvlshr(b),
        Binary::AShr => a.bvashr(b),
        Binary::And => a.bvand(b),
        Binary::Or => a.bvor(b),
        Binary::Xor => a.bvxor(b),
        Binary::UMin => a.bvult(b).ite(a, b),
        Binary::UMax => a.bvult(b).ite(b, a),
        Binary::SMin => a.bvslt(b).ite(a, b),
        Binary::SMax => a.bvslt(b).ite(b, a),
    }
}

fn compare(op: Compare, a: &BV, b: &BV) -> Bool {
    // Z3's own predicates for overflow differ between releases, so the operation is done again with room to spare.
    let wraps = |extend: fn(&BV, u32) -> BV, room: u32, apply: fn(&BV, &BV) -> BV| {
        extend(&apply(a, b), room).eq(apply(&extend(a, room), &extend(b, room))).not()
    };
    match op {
        Compare::Eq | Compare::Same => a.eq(b),
        Compare::Ult => a.bvult(b),
        Compare::Slt => a.bvslt(b),
        Compare::AddWrapsUnsigned => a.bvadd(b).bvult(a),
        Compare::AddWrapsSigned => wraps(BV::sign_ext, 1, |a, b| a.bvadd(b)),
        Compare::SubWrapsSigned => wraps(BV::sign_ext, 1, |a, b| a.bvsub(b)),
        Compare::MulWrapsUnsigned => wraps(BV::zero_ext, a.get_size(), |a, b| a.bvmul(b)),
        Compare::MulWrapsSigned => wraps(BV::sign_ext, a.get_size(), |a, b| a.bvmul(b)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantified_query_is_answered_from_its_text() {
        let answer = |condition: fn(&BV, &BV) -> Bool| {
            let (solver, [bound, free]) = (blasting_solver(), ["t1", "Start.0"].map(|name| BV::new_const(name, 8)));
            solver.assert(z3::ast::forall_const(&[&bound], &[], &condition(&bound, &free)));
            solve_quantified(solver.to_string(), Duration::from_secs(600), None)
        };
        assert!(matches!(answer(|bound, free| bound.bvult(free)), Answer::Impossible));
        assert!(matches!(answer(|bound, free| bound.bvule(free)), Answer::Possible(_)));
        assert!(matches!(solve_quantified("(assert".into(), Duration::from_secs(600), None), Answer::Unknown));
    }
}
