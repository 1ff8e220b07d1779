//! Puts pairs before both judges, and counts where they agree.
//!
//! A refuted `valid` is a bug in one of them. An `invalid` that is not confirmed need not be: it may take more threads
//! or accesses to show, or be a place where the validator's model is stricter than RC11.
//!
//! The enumerator judges every pair in every context. The validator is first given no time, which keeps it from its
//! solver, so that its answer does not depend on the machine. The solver takes hundreds of times as long, so it gets
//! only a seeded share of the pairs that this leaves open; the rest are counted as `skipped`.

use crate::change::Pair;
use crate::compare::{Refutation, refute};
use crate::context::Context;
use crate::render;
use ldst_validator::{Options, Subject, Validator, Verdict};
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Answer {
    Valid,
    Invalid,
    Unknown,
    /// Left open without the solver, and not among those that it was tried on.
    Skipped,
}

#[derive(Default)]
pub struct Tally {
    pub pairs: usize,
    /// How many of the answers were given with the solver's help.
    pub solved: usize,
    /// By a partner alone.
    pub refuted: usize,
    /// Only with accesses of the caller.
    pub refuted_with_caller: usize,
    /// The pairs on which the enumerator does not bear the answer out, by shape: how many, and the first.
    pub doubts: BTreeMap<String, (usize, String)>,
}

#[derive(Default)]
pub struct Survey(pub BTreeMap<Answer, Tally>);

impl Survey {
    /// Each group is judged together, so its pairs should have sources with one outline. About one open pair in
    /// `solver_stride` goes to the solver.
    pub fn of(groups: impl Iterator<Item = Vec<Pair>>, contexts: &[Context], solver_stride: u32) -> Survey {
        let [mut hasty, mut patient] = [Duration::ZERO, Duration::from_secs(1)]
            .map(|timeout| Validator::new(Options { explain: false, timeout, ..Options::default() }));
        let mut random = fastrand::Rng::with_seed(2);
        let mut survey = Survey::default();
        for pairs in groups {
            for (pair, refutation) in pairs.iter().zip(refute(&pairs, contexts)) {
                let mut answer = ask(&mut hasty, pair).unwrap_or(Answer::Skipped);
                if answer == Answer::Skipped && random.u32(..solver_stride) == 0 {
                    answer = ask(&mut patient, pair).unwrap_or(Answer::Unknown);
                    survey.0.entry(answer).or_default().solved += 1;
                }
                survey.record(pair, answer, refutation);
            }
        }
        survey
    }

    pub fn record(&mut self, pair: &Pair, answer: Answer, refutation: Option<Refutation>) {
        let tally = self.0.entry(answer).or_default();
        tally.pairs += 1;
        match refutation {
            Some(found) if found.context.has_caller() => tally.refuted_with_caller += 1,
            Some(_) => tally.refuted += 1,
            None => {}
        }
        let example = match (answer, refutation) {
            (Answer::Valid, Some(found)) => format!("{pair} in {}", found.context.show(found.lane)),
            (Answer::Invalid, None) => pair.to_string(),
            _ => return,
        };
        tally.doubts.entry(pair.shape.clone()).or_insert((0, example)).0 += 1;
    }

    /// Whether no pair called valid is refuted.
    pub fn is_sound(&self) -> bool {
        self.0.get(&Answer::Valid).is_none_or(|tally| tally.doubts.is_empty())
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (answer, heading) in [(Answer::Invalid, "unconfirmed"), (Answer::Valid, "REFUTED")] {
            for (shape, (count, example)) in self.0.get(&answer).iter().flat_map(|tally| &tally.doubts) {
                writeln!(f, "{answer}, {heading}: {shape}: {count}, such as {example}")?;
            }
        }
        writeln!(f, "{} pairs", self.0.values().map(|tally| tally.pairs).sum::<usize>())?;
        writeln!(f, "answer     pairs  with solver  refuted by a partner  only with a caller  not refuted")?;
        for (answer, Tally { pairs, solved, refuted, refuted_with_caller, .. }) in &self.0 {
            let rest = pairs - refuted - refuted_with_caller;
            writeln!(f, "{answer:7} {pairs:8} {solved:12} {refuted:21} {refuted_with_caller:19} {rest:12}")?;
        }
        Ok(())
    }
}

fn ask(validator: &mut Validator, pair: &Pair) -> Option<Answer> {
    let module = ldst_ir::parse(&render::module(pair)).expect("a rendered pair parses");
    let subject = |name: &str| Subject { module: &module, function: &module.functions[name] };
    match validator.check(subject("src"), subject("tgt")).expect("the signatures match").verdict {
        Verdict::Valid { .. } => Some(Answer::Valid),
        Verdict::Invalid(_) => Some(Answer::Invalid),
        Verdict::Unknown(_) => None,
        other => panic!("{pair} is {}: {}", other.name(), other.reason()),
    }
}
