//! One path through both functions.
//!
//! The source runs first, to its end. Whatever would make it undefined is assumed not to happen. The target then runs
//! under those assumptions, and whatever would make it undefined or tell it from the source becomes a [`Claim`].
//! A condition that the facts leave open is a decision, and [`Decisions`] enumerates them, so the paths of a pair
//! cover all of its inputs. The same code runs on symbolic inputs and, given a [`World`], on concrete ones.

use crate::claim::{Claim, Fault, Rule};
use crate::exec::{Run, Scalar};
use crate::facts::Facts;
use crate::induction::Route;
use crate::lockstep::Course;
use crate::machine::Placement;
use crate::memory::{Log, Objects, SourceIndex};
use crate::ordering::Plan;
use crate::pair::{Pair, Side};
use crate::refine::Proofs;
use crate::solver::{Answer, Query, Solver};
use crate::term::{Field, Op, Symbol, Term, Terms};
use crate::witness::World;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Why a run ends before its function does.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// The run is certain to be undefined, or has already failed a claim.
    Undefined,
    /// An event never finishes.
    Stuck,
    /// A loop ran past its bound.
    Bound,
    /// Something has been learned that changes how the source runs.
    Restart,
    OutOfTime,
    Unsupported(String),
}

pub type Step<T = ()> = Result<T, Stop>;

/// A depth-first enumeration of the values of conditions.
#[derive(Default)]
pub struct Decisions {
    /// Each condition, with whether its other value has been tried.
    stack: Vec<(Term, bool)>,
    /// Each condition's value, and its place on the stack.
    values: FxHashMap<Term, (bool, usize)>,
    /// How much of the stack the last attempt at this path has used, if attempts are told apart.
    used: Option<usize>,
}

impl Decisions {
    fn value(&mut self, condition: Term, first: bool) -> bool {
        let (value, place) = *self.values.entry(condition).or_insert_with(|| {
            self.stack.push((condition, false));
            (first, self.stack.len() - 1)
        });
        self.used = self.used.map(|used| used.max(place + 1));
        value
    }

    /// Starts the path anew. What it then shows holds for both values of the latest decisions, if it uses neither.
    pub fn begin_attempt(&mut self) {
        self.used = Some(0);
    }

    /// Moves to the next path, if there is one.
    pub fn advance(&mut self) -> bool {
        let used = self.used.take().unwrap_or(usize::MAX);
        while let Some((condition, exhausted)) = self.stack.pop() {
            let (value, place) = self.values.remove(&condition).unwrap_or_default();
            if !exhausted && place < used {
                self.stack.push((condition, true));
                self.values.insert(condition, (!value, place));
                return true;
            }
        }
        false
    }
}

/// What the paths of one pair share. Terms and states of memory mean the same on all of them.
pub struct Graph {
    pub terms: Terms,
    pub log: Log,
    pub facts: Facts,
    /// The numbers given to uninterpreted functions, by their descriptions.
    pub functions: FxHashMap<String, u32>,
    placements: Vec<Placement>,
}

impl Graph {
    pub fn new(terms: Terms) -> Graph {
        Graph {
            terms,
            log: Log::default(),
            facts: Facts::default(),
            functions: FxHashMap::default(),
            placements: Vec::new(),
        }
    }

    pub fn clear(&mut self, pair: &Pair) {
        self.terms.clear();
        self.terms.big_endian = pair.layout.big_endian();
        self.terms.inputs_are_defined = pair.is_machine();
        self.log.clear();
        self.placements.clear();
        self.functions.clear();
    }
}

/// How hard a symbolic run works to give both sides the same terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Not at all: every question goes to the solver.
    None,
    Rules,
    /// The path also splits on each lane of a mask, each `select` and each index that has few values.
    Split,
    /// Small solver queries too, so that one rewritten value does not set all later ones apart.
    Sweep,
}

pub struct Path<'p, 'a> {
    pub pair: &'p Pair<'a>,
    pub terms: &'p mut Terms,
    pub log: &'p mut Log,
    pub facts: &'p mut Facts,
    pub functions: &'p mut FxHashMap<String, u32>,
    /// Where machine code has been found to keep the source's objects.
    pub placements: &'p mut Vec<Placement>,
    pub solver: &'p mut Solver,
    pub decisions: &'p mut Decisions,
    /// The inputs of a concrete run.
    pub world: Option<&'p mut World>,
    pub effort: Effort,
    /// A fault about poison, undef or provenance is known, so only others are of interest. Nothing is then proved.
    pub is_lenient: bool,
    /// How often a loop whose trip count is open may run.
    pub bound: u32,
    /// The cuts in loops that the path passes, in a proof by induction.
    pub route: Option<Box<Route<'a>>>,
    /// The same in a proof in lockstep.
    pub course: Option<Box<Course>>,
    pub plan: Plan,
    /// There were too many ways to give the target's events twins.
    pub has_untried_matchings: bool,
    pub side: Side,
    /// The side that is running, or that ran last.
    pub run: Run,
    /// The source, once the target has started.
    pub source: Run,
    pub objects: Objects,
    pub index: SourceIndex,
    pub proofs: Proofs,
    /// The decisions that lead here.
    pub taken: Vec<Term>,
    pub taken_by_source: usize,
    /// What holds of any input.
    pub axioms: Vec<Term>,
    /// What holds if the source is defined, its promises about aliasing apart.
    pub defined: Vec<Term>,
    pub claims: Vec<Claim>,
    /// Whether [`Effort::Split`] would make a difference.
    pub can_split: bool,
}

impl<'p, 'a> Path<'p, 'a> {
    pub fn new(pair: &'p Pair<'a>, graph: &'p mut Graph, solver: &'p mut Solver, decisions: &'p mut Decisions) -> Self {
        let Graph { terms, log, facts, functions, placements } = graph;
        placements.retain(|placement| placement.holds_on_all_paths);
        Path {
            pair,
            terms,
            log,
            facts,
            functions,
            placements,
            solver,
            decisions,
            world: None,
            effort: Effort::Rules,
            is_lenient: false,
            bound: 1,
            route: None,
            course: None,
            plan: Plan::default(),
            has_untried_matchings: false,
            side: Side::Source,
            run: Run::default(),
            source: Run::default(),
            objects: Objects::default(),
            index: SourceIndex::default(),
            proofs: Proofs::default(),
            taken: Vec::new(),
            taken_by_source: 0,
            axioms: Vec::new(),
            defined: Vec::new(),
            claims: Vec::new(),
            can_split: false,
        }
    }

    /// Runs the source alone.
    pub fn run_source(&mut self) -> Step {
        self.facts.reset(self.effort != Effort::None, !self.pair.null_may_hold_object);
        (self.objects, self.index, self.proofs) = Default::default();
        for conditions in [&mut self.taken, &mut self.axioms, &mut self.defined] {
            conditions.clear();
        }
        self.claims.clear();
        self.side = Side::Source;
        self.execute()
    }

    /// Runs both sides and collects the claims. `Stop::Undefined` means that the source excuses everything.
    pub fn run_both(&mut self) -> Step {
        let most_matchings = if self.pair.is_machine() { 64 } else { 12 };
        let base = self.plan.clone();
        self.run_with_plan()?;
        let mut pending = VecDeque::from(self.plan.alternatives(&base));
        if self.claims.is_empty() || pending.is_empty() {
            return Ok(());
        }
        // The target's events could have had other twins, and the source is free to choose the best.
        let mut best = (self.badness(), base.clone());
        let mut tried = vec![base.clone()];
        for _ in 0..most_matchings {
            let Some(plan) = pending.pop_front() else { break };
            self.plan = plan.clone();
            tried.push(plan.clone());
            self.run_with_plan()?;
            if self.claims.is_empty() {
                return Ok(());
            }
            if self.badness() < best.0 {
                best = (self.badness(), plan);
                self.plan.alternatives(&base).into_iter().rev().for_each(|plan| pending.push_front(plan));
            } else {
                pending.extend(self.plan.alternatives(&base));
            }
            self.plan.without_picks().into_iter().for_each(|plan| pending.push_front(plan));
            pending.retain(|plan| !tried.iter().any(|known| known.is_like(plan)));
        }
        self.plan = best.1;
        self.has_untried_matchings |= !pending.is_empty();
        self.run_with_plan()
    }

    /// How many claims are sure to fail, first without those of a last resort, and how many there are in all.
    fn badness(&self) -> [usize; 3] {
        let failed = || self.claims.iter().filter(|claim| claim.goal == Term::FALSE);
        [failed().filter(|claim| !claim.fault.kind().is_last_resort()).count(), failed().count(), self.claims.len()]
    }

    fn run_with_plan(&mut self) -> Step {
        loop {
            self.plan.start_run();
            self.run_source()?;
            self.source = std::mem::take(&mut self.run);
            self.side = Side::Target;
            self.taken_by_source = self.taken.len();
            match if self.pair.is_machine() { self.execute_code() } else { self.execute() } {
                Err(Stop::Restart) => continue,
                _ if self.plan.is_excused() || !self.allocations_are_chosen() => return Err(Stop::Undefined),
                // Each merge costs a run, and there may be hundreds.
                Ok(()) if self.plan.has_merges() && self.solver.is_out_of_time() => return Err(Stop::OutOfTime),
                Ok(()) if self.revise_plan() => continue,
                Ok(()) => self.compare_runs(),
                Err(Stop::Undefined) if self.world.is_some() && self.revise_plan_so_far() => continue,
                Err(Stop::Undefined) => {}
                Err(stop) => return Err(stop),
            }
            if !self.pair.is_machine() {
                self.check_promises();
            }
            self.settle_by_cases();
            return Ok(());
        }
    }

    /// Whether tier 1 may take its short cuts through memory.
    pub fn uses_rules(&self) -> bool {
        self.world.is_none() && self.effort != Effort::None
    }

    /// How many of the target's accesses another path answers for.
    pub fn settled_accesses(&self) -> usize {
        self.course.as_ref().map_or(0, |course| course.settled_accesses())
    }

    pub fn source_run(&self) -> &Run {
        if self.side == Side::Source { &self.run } else { &self.source }
    }

    #[inline]
    pub fn truth(&mut self, condition: Term) -> Option<bool> {
        condition.as_bool().or_else(|| self.facts.truth(self.terms, condition))
    }

    #[inline]
    pub fn holds(&mut self, condition: Term) -> bool {
        self.truth(condition) == Some(true)
    }

    fn learn(&mut self, condition: Term) {
        self.facts.assume(self.terms, condition);
    }

    pub fn axiom(&mut self, condition: Term) {
        if condition != Term::TRUE {
            self.axioms.push(condition);
            self.learn(condition);
        }
    }

    /// The value of `condition` on this path. Of two new paths, the one with the value `first` is taken first.
    pub fn decide(&mut self, condition: Term, first: bool) -> bool {
        let condition = self.pinned(condition);
        self.truth(condition).unwrap_or_else(|| {
            let value = self.decisions.value(condition, first);
            let taken = if value { condition } else { self.terms.not(condition) };
            self.taken.push(taken);
            self.learn(taken);
            value
        })
    }

    /// The running side is undefined unless `condition` holds.
    #[inline]
    pub fn require(&mut self, condition: Term, rule: Rule) -> Step {
        if condition == Term::TRUE { Ok(()) } else { self.require_open(condition, rule) }
    }

    fn require_open(&mut self, condition: Term, rule: Rule) -> Step {
        let condition = self.pinned(condition);
        let truth = self.truth(condition);
        match self.side {
            _ if truth == Some(true) => return Ok(()),
            Side::Source => {
                self.defined.push(condition);
                self.learn(condition);
            }
            Side::Target => self.claim(condition, Fault::Undefined(rule), None),
        }
        if truth == Some(false) || self.facts.is_contradictory() { Err(Stop::Undefined) } else { Ok(()) }
    }

    pub fn forbid(&mut self, condition: Term, rule: Rule) -> Step {
        let allowed = self.terms.not(condition);
        self.require(allowed, rule)
    }

    /// The running side is undefined if the value is poison or has several values.
    pub fn require_defined(&mut self, value: Scalar, what: &'static str) -> Step {
        self.forbid(value.poison, Rule::Poison(what))?;
        if !self.terms.may_vary(value.bits) {
            return Ok(());
        }
        let varies = self.terms.varies(value.bits);
        self.forbid(varies, Rule::Undef(what))
    }

    /// The target is wrong, at its current instruction, unless `goal` holds.
    pub fn claim(&mut self, goal: Term, fault: Fault, source: Option<ldst_ir::InstId>) {
        let goal = self.pinned(goal);
        if !self.holds(goal) {
            self.claims.push(Claim { goal, fault, source, target: self.run.current, rewritten: None });
        }
    }

    /// The value of an input. In a concrete run it is the world's.
    pub fn input(&mut self, symbol: Symbol, width: u32, operands: &[Term]) -> Term {
        // Whatever bits a machine has for a poison input, the source with those bits refines the one with poison.
        if self.pair.is_machine() && symbol.input.field() == Some(Field::Poison) {
            return Term::FALSE;
        }
        self.concrete_input(symbol, width, operands)
            .unwrap_or_else(|| self.terms.make(Op::Apply(symbol), width, operands))
    }

    pub fn ask(&mut self, query: &Query) -> Answer {
        self.solver.ask(self.terms, query)
    }

    /// The number of the uninterpreted function that `description` describes.
    pub fn function_number(&mut self, description: String) -> u32 {
        let next = self.functions.len() as u32;
        *self.functions.entry(description).or_insert(next)
    }

    pub fn unsupported<T>(&self, construct: impl std::fmt::Display) -> Step<T> {
        Err(Stop::Unsupported(self.pair.locate(self.side, self.run.current, construct)))
    }
}
