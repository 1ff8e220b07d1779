//! Tier 3: asking Z3.
//!
//! Only [`z3`] and [`apart`] name Z3. [`query`] builds the full query of a path, and reads a world back from a model.

mod apart;
mod query;
mod z3;

pub use apart::SOLVER_GRACE;
pub use query::{Finding, FullQuery, Wish};

use crate::term::{Term, Terms};
use ldst_ir::Bits;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A conjunction of conditions.
#[derive(Default)]
pub struct Query<'q> {
    pub conditions: &'q [Term],
    /// What the terms that are lazy stand for. One that is not listed is an unknown.
    pub definitions: Option<&'q FxHashMap<Term, Term>>,
    /// More terms that are unknowns.
    pub cut: Option<&'q FxHashSet<Term>>,
    /// Unknowns for all of whose values the conditions must hold. With any, there is no model.
    pub universal: &'q [Term],
    /// The terms whose values are wanted from a model.
    pub wanted: &'q [Term],
    /// The share of the time that is left which this query may take.
    pub share: f32,
}

pub enum Answer {
    Impossible,
    /// With the values that were wanted.
    Possible(FxHashMap<Term, Bits>),
    Unknown,
}

pub struct Solver {
    pub queries: u32,
    /// The work that one query may do.
    pub steps: Option<u32>,
    /// A query has used up its steps.
    pub is_spent: bool,
    replay_queries: u32,
    deadline: Instant,
    /// The folder to write each query to, and the stem of the files' names.
    dump: Option<(PathBuf, String)>,
    tautologies: FxHashMap<Term, bool>,
}

impl Solver {
    pub fn new(timeout: Duration, dump: Option<(PathBuf, String)>) -> Solver {
        const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
        Solver {
            queries: 0,
            steps: None,
            is_spent: false,
            replay_queries: 0,
            deadline: Instant::now() + timeout.min(LONGEST),
            dump,
            tautologies: FxHashMap::default(),
        }
    }

    /// Counts a query about what the source can make of its undef in one concrete run. Each world may need one, so a
    /// check with a budget gets only a few.
    pub fn may_ask_of_replay(&mut self) -> bool {
        const BUDGETED: u32 = 3;
        self.replay_queries += 1;
        self.steps.is_none() || self.replay_queries <= BUDGETED
    }

    /// The counterexample is run again when it is reported.
    pub fn lift_budget(&mut self) {
        (self.steps, self.is_spent) = (None, false);
    }

    pub fn is_out_of_time(&self) -> bool {
        Instant::now() >= self.deadline
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// Moves the deadline, and gives the old one.
    pub fn set_deadline(&mut self, deadline: Instant) -> Instant {
        std::mem::replace(&mut self.deadline, deadline)
    }

    /// Begins a new search. What it has proved is forgotten, since those terms are about to mean something else.
    pub fn forget(&mut self) {
        self.tautologies.clear();
        self.is_spent = false;
    }

    pub fn recall(&self, goal: Term) -> Option<bool> {
        self.tautologies.get(&goal).copied()
    }

    pub fn remember(&mut self, goal: Term, proved: bool) -> bool {
        self.tautologies.insert(goal, proved);
        proved
    }

    pub fn ask(&mut self, terms: &Terms, query: &Query) -> Answer {
        if query.conditions.contains(&Term::FALSE) {
            return Answer::Impossible;
        }
        if self.is_spent || self.is_out_of_time() {
            return Answer::Unknown;
        }
        self.queries += 1;
        let file = self.dump.as_ref().map(|(folder, stem)| folder.join(format!("{stem}-{:04}.smt2", self.queries)));
        let answer = z3::solve(terms, query, self.time_left().mul_f32(query.share), self.steps, file.as_deref());
        self.is_spent = self.steps.is_some() && matches!(answer, Answer::Unknown);
        answer
    }
}
