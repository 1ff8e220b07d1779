//! The search over a pair's paths, cheapest tier first.
//!
//! A path whose claims tier 1 settles costs no more than running it. At the first that it does not, hostile worlds
//! are tried, once. Then the path is run again with small solver queries, and what is left gets the full query.

use crate::claim::Claim;
use crate::induction::{Induction, Means, Outcome, may_loop};
use crate::lockstep::{Lockstep, Patience};
use crate::pair::{Pair, Side};
use crate::path::{Decisions, Effort, Graph, Path, Stop};
use crate::solver::{Finding, FullQuery, Solver, Wish};

use crate::verdict::{Kind, Verdict};
use crate::witness::{Judge, Replay, Style, World};
use crate::{Options, exec::End};
use std::time::{Duration, Instant};

const HOSTILE_WORLDS: u64 = 16;
/// How many of those a check with a budget tries.
const BUDGETED_WORLDS: u64 = 8;
const POISONED_WORLDS: u32 = 3;
const UNDEF_WORLDS: u64 = 8;
/// How many paths a deeper bound on loops may cost, for each iteration that the user asks for.
const PATHS_PER_ITERATION: u32 = 256;
/// How far past the user's bound to go if no run ends within it, in a check without a budget.
const DEEPEST: u32 = 64;
/// Roughly how many iterations the concrete runs of a loop that is not proved have, at most.
const SHORT_RUNS: [u64; 6] = [6, 20, 9, 40, 20, 6];
const LONG_RUNS: [u64; 2] = [250, 600];
/// The most in a check with a budget, or with atomics, whose twins are slow to find when there are many.
const BRIEF_RUN: u64 = 8;
/// Pointers into one object are small multiples of these apart in the runs of a widened loop.
const NEAR_DISTANCES: [u64; 6] = [4, 12, 1, 8, 3, 28];

/// What came of exploring all paths within a bound.
#[derive(Default)]
struct Coverage {
    paths: u32,
    /// Some path reached the end of a defined source.
    ended: bool,
    /// Some path had a defined source, whether or not it returned.
    defined: bool,
    hit_bound: bool,
}

/// Why the search ends early.
enum Halt {
    Refuted,
    /// Only a proof was wanted, and there is none.
    Unproved,
    OutOfTime,
    TooManyPaths,
    Unsupported(String),
}

pub struct Check<'c, 'a> {
    pub pair: &'c mut Pair<'a>,
    pub options: &'c Options,
    pub symbolic: &'c mut Graph,
    pub concrete: &'c mut Graph,
    pub solver: &'c mut Solver,
    pub notes: Notes,
}

/// What a search is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Aim {
    #[default]
    Verdict,
    Proof,
    /// A proof by tier 1 alone.
    QuickProof,
}

/// What the search has found so far.
#[derive(Default)]
pub struct Notes {
    aim: Aim,
    counterexample: Option<(World, Kind)>,
    /// Why some path is neither proved nor refuted.
    doubt: Option<&'static str>,
    /// How many of the hostile worlds have been tried.
    tried_hostile: u64,
    /// How many worlds of this series have been tried with poison in them too.
    poisoned: u32,
    tried_short_runs: bool,
    /// The effort that the last path took, which the next is likely to need too.
    effort: Option<Effort>,
}

impl Notes {
    /// Replays a world, and keeps it if it is the best counterexample so far. Says whether it refutes.
    fn try_world(&mut self, judge: &mut Judge, mut world: World, is_suspect: bool) -> Result<bool, Halt> {
        let kind = match judge.replay(&mut world) {
            Replay::Refutes(kind) => kind,
            Replay::Unsettled(reason) if is_suspect => {
                self.doubt = Some(reason);
                return Ok(false);
            }
            _ => return Ok(false),
        };
        let (world, kind) = judge.shrink(world, kind, false);
        if self.counterexample.is_none() || !kind.is_last_resort() {
            self.counterexample = Some((world, kind));
        }
        if kind.is_last_resort() { Ok(true) } else { Err(Halt::Refuted) }
    }

    /// Goes on through the hostile worlds, and says whether it has paused at a first counterexample of the last kinds:
    /// tier 1 can often show that there is no other.
    fn try_hostile(&mut self, judge: &mut Judge) -> Result<bool, Halt> {
        let was_known = self.counterexample.is_some();
        let all = if judge.solver.steps.is_some() { BUDGETED_WORLDS } else { HOSTILE_WORLDS };
        while self.tried_hostile < all && !judge.solver.is_out_of_time() {
            self.tried_hostile += 1;
            self.try_worlds(judge, [World::styled(Style::nth(self.tried_hostile - 1))])?;
            if self.counterexample.is_some() && !was_known {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn try_short_runs(&mut self, judge: &mut Judge) -> Result<(), Halt> {
        if std::mem::replace(&mut self.tried_short_runs, true) {
            return Ok(());
        }
        let most = if judge.pair.has_atomics || judge.solver.steps.is_some() { BRIEF_RUN } else { u64::MAX };
        self.try_styles(judge, SHORT_RUNS.into_iter().zip(0..).map(|(n, index)| Style::looping(index, n.min(most))))
    }

    /// A run takes time in proportion to the square of its length, so the next starts only if there is plenty left.
    fn try_long_runs(&mut self, judge: &mut Judge) -> Result<(), Halt> {
        for iterations in LONG_RUNS {
            let (start, mut world) = (Instant::now(), World::styled(Style::looping(0, iterations)));
            if judge.source_is_defined(&mut world) {
                self.try_world(judge, world, false)?;
            }
            if judge.solver.time_left() < 8 * start.elapsed() {
                break;
            }
        }
        Ok(())
    }

    fn try_styles(&mut self, judge: &mut Judge, styles: impl Iterator<Item = Style>) -> Result<(), Halt> {
        self.poisoned = 0;
        self.try_worlds(judge, styles.map(World::styled))
    }

    fn try_worlds(&mut self, judge: &mut Judge, worlds: impl IntoIterator<Item = World>) -> Result<(), Halt> {
        for mut world in worlds {
            if judge.source_is_defined(&mut world) {
                world.tighten();
                self.try_world(judge, world.clone(), false)?;
                if self.counterexample.is_none() && self.poisoned < POISONED_WORLDS && !judge.pair.is_machine() {
                    self.poisoned += 1;
                    for world in judge.poisoned(&world) {
                        self.try_world(judge, world, false)?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl<'a> Check<'_, 'a> {
    /// Whether the pair, an excerpt, can be proved. Why not is of no interest.
    pub fn proves(mut self, with_solver: bool) -> bool {
        const MOST_PATHS: u32 = 256;
        self.symbolic.clear(self.pair);
        self.notes.aim = if with_solver { Aim::Proof } else { Aim::QuickProof };
        let coverage =
            if with_solver { self.explore_within_share(0, Some(MOST_PATHS)) } else { self.explore(0, MOST_PATHS) };
        coverage.is_ok_and(|coverage| !coverage.hit_bound)
    }

    /// The verdict on a pair, which an excerpt may have proved already.
    pub fn verdict(mut self, is_proved: bool) -> Verdict {
        self.symbolic.clear(self.pair);
        self.concrete.functions.clear();
        if is_proved {
            return Verdict::Valid { vacuous: self.options.explain && self.is_vacuous() };
        }
        let outcome = match self.prove_by_cuts() {
            Ok(true) => Ok(Verdict::Valid { vacuous: self.options.explain && self.is_vacuous() }),
            Ok(false) => self.deepen(),
            Err(halt) => Err(halt),
        };
        if let Some((world, kind)) = self.notes.counterexample.take() {
            return self.report(world, kind);
        }
        match (outcome, self.notes.doubt) {
            (Err(Halt::Unsupported(construct)), _) => Verdict::Unsupported(construct),
            (Ok(_), Some(reason)) if !self.solver.is_out_of_time() => Verdict::Unknown(reason.into()),
            (Ok(verdict), None) => verdict,
            _ if self.options.budget.is_some() && !self.solver.is_out_of_time() => {
                Verdict::Unknown("the check used up its budget of work".into())
            }
            _ => Verdict::Unknown(format!("timed out after {:?}", self.options.timeout)),
        }
    }

    fn judge(&mut self) -> (Judge<'_, 'a>, &mut Notes) {
        (Judge { pair: self.pair, graph: self.concrete, solver: self.solver }, &mut self.notes)
    }

    /// Whether the pair can be proved in lockstep or by induction. The first suits many paths, and the second few.
    fn prove_by_cuts(&mut self) -> Result<bool, Halt> {
        let paths = self.options.budget.map_or(u32::MAX, |budget| budget.paths.saturating_mul(2));
        let Some(mut lockstep) = Lockstep::new(self.pair, paths).filter(|_| !self.options.solver_only) else {
            return self.induct();
        };
        let suits = lockstep.has_many_paths;
        if !suits && (self.options.budget.is_some() || !may_loop(self.pair.side(Side::Source).function)) {
            return self.induct();
        }
        Ok(self.keeps_step(&mut lockstep, Patience::Rules)?
            || (!suits && self.induct()?)
            || self.keeps_step(&mut lockstep, Patience::Solver)?
            || (suits && self.induct()?))
    }

    /// Whether a proof in lockstep is found in most of the time that is left. Hostile worlds go before the solver.
    fn keeps_step(&mut self, lockstep: &mut Lockstep, patience: Patience) -> Result<bool, Halt> {
        if patience == Patience::Solver {
            self.within_share(0.05, |check| {
                let (mut judge, notes) = check.judge();
                notes.try_hostile(&mut judge)
            })?;
        }
        let prove = |check: &mut Self| lockstep.prove(check.pair, check.symbolic, check.solver, patience);
        let is_proved = self.notes.counterexample.is_none() && self.within_share(0.8, prove);
        self.solver.forget();
        Ok(is_proved)
    }

    /// Gives some work a share of the time that is left.
    fn within_share<T>(&mut self, share: f32, work: impl FnOnce(&mut Self) -> T) -> T {
        let deadline = self.solver.set_deadline(Instant::now() + self.solver.time_left().mul_f32(share));
        let outcome = work(self);
        self.solver.set_deadline(deadline);
        outcome
    }

    /// Whether the loops can be proved by induction in half of the time. Hostile worlds go before the solver.
    fn induct(&mut self) -> Result<bool, Halt> {
        let paths = self.options.budget.map_or(u32::MAX, |budget| budget.paths.saturating_mul(2));
        let Some(mut induction) = Induction::new(self.pair, paths).filter(|_| !self.options.solver_only) else {
            return Ok(false);
        };
        let halfway = Instant::now() + self.solver.time_left() / 2;
        let prove = |check: &mut Self, induction: &mut Induction<'a>, means| {
            let deadline = check.solver.set_deadline(halfway);
            let outcome = induction.prove(check.pair, check.symbolic, check.solver, means);
            check.solver.set_deadline(deadline);
            outcome
        };
        let mut outcome = prove(self, &mut induction, Means::Rules);
        let is_widened = induction.is_widened();
        if outcome == Outcome::NeedsSolver {
            let (mut judge, notes) = self.judge();
            while notes.try_hostile(&mut judge)? {}
            notes.try_short_runs(&mut judge)?;
            if is_widened && !judge.pair.has_atomics {
                let near = |(index, &step)| Style { overlap: Some(step), ..Style::looping(index, 12) };
                notes.try_styles(&mut judge, (0..18).zip(NEAR_DISTANCES.iter().cycle()).map(near))?;
            }
            if self.notes.counterexample.is_none() {
                outcome = prove(self, &mut induction, Means::Solver);
            }
        }
        self.solver.forget();
        Ok(outcome == Outcome::Proved)
    }

    /// Explores with ever more iterations of loops, for as long as that stays cheap.
    fn deepen(&mut self) -> Result<Verdict, Halt> {
        let (mut bound, mut reached) = (self.options.unroll.min(1), None);
        loop {
            let budget = reached.map(|_| PATHS_PER_ITERATION.saturating_mul(self.options.unroll));
            let coverage = match self.explore_within_share(bound, budget) {
                Err(Halt::TooManyPaths | Halt::OutOfTime) if reached.is_some() => break,
                other => other?,
            };
            if !coverage.hit_bound {
                return Ok(Verdict::Valid {
                    vacuous: !coverage.defined || (self.options.explain && self.is_vacuous()),
                });
            }
            reached = Some(bound).filter(|_| coverage.ended);
            let is_enough = coverage.ended || self.options.budget.is_some();
            let limit = if is_enough { self.options.unroll } else { self.options.unroll.max(DEEPEST) };
            if bound >= limit || self.notes.doubt.is_some() {
                break;
            }
            bound = (2 * bound).clamp(1, limit);
        }
        if !self.options.solver_only {
            let has_budget = self.options.budget.is_some();
            let (mut judge, notes) = self.judge();
            notes.try_short_runs(&mut judge)?;
            if notes.counterexample.is_none() && !has_budget && !judge.pair.has_atomics {
                notes.try_long_runs(&mut judge)?;
            }
        }
        Ok(reached.map_or(Verdict::Unknown("no defined run ends within the bound on loops".into()), |iterations| {
            Verdict::Bounded { iterations }
        }))
    }

    /// With a budget, the round is one that the verdict can do without: it gets part of the time, and its doubts
    /// only end the deepening.
    fn explore_within_share(&mut self, bound: u32, budget: Option<u32>) -> Result<Coverage, Halt> {
        if budget.is_none() {
            return self.explore(bound, u32::MAX);
        }
        let coverage = self.within_share(0.25, |check| check.explore(bound, budget.unwrap_or(u32::MAX)));
        if self.notes.doubt.take().is_some() { coverage.and(Err(Halt::OutOfTime)) } else { coverage }
    }

    fn explore(&mut self, bound: u32, most_paths: u32) -> Result<Coverage, Halt> {
        let (mut decisions, mut coverage) = (Decisions::default(), Coverage::default());
        let most_paths = self.options.budget.map_or(most_paths, |budget| budget.paths.min(most_paths));
        loop {
            coverage.paths += 1;
            if coverage.paths > most_paths {
                return Err(Halt::TooManyPaths);
            }
            self.examine(&mut decisions, bound, &mut coverage)?;
            if !decisions.advance() {
                return Ok(coverage);
            }
            if self.solver.is_spent || self.solver.is_out_of_time() {
                return Err(Halt::OutOfTime);
            }
        }
    }

    fn examine(&mut self, decisions: &mut Decisions, bound: u32, coverage: &mut Coverage) -> Result<(), Halt> {
        let mut path = Path::new(self.pair, self.symbolic, self.solver, decisions);
        path.bound = bound;
        path.effort = if self.options.solver_only { Effort::None } else { self.notes.effort.unwrap_or(Effort::Rules) };
        let mut may_split = path.effort == Effort::Rules;
        loop {
            path.plan = Default::default();
            path.decisions.begin_attempt();
            path.is_lenient = self.notes.counterexample.is_some();
            match path.run_both() {
                Ok(()) => {}
                Err(Stop::Bound) => {
                    coverage.hit_bound = true;
                    return Ok(());
                }
                Err(Stop::Undefined | Stop::Stuck) => return Ok(()),
                Err(Stop::Restart) => continue,
                Err(Stop::OutOfTime) => return Err(Halt::OutOfTime),
                Err(Stop::Unsupported(construct)) => return Err(Halt::Unsupported(construct)),
            }
            coverage.defined = true;
            coverage.ended |= !matches!(path.source.end, End::Stuck);
            self.notes.effort = Some(path.effort);
            if path.open_claims().is_empty() {
                return self.notes.check_undef(&mut path, self.concrete);
            }
            if matches!(path.effort, Effort::None | Effort::Sweep) {
                return self.notes.solve(&mut path, self.concrete);
            }
            if std::mem::take(&mut may_split) && path.can_split {
                path.effort = Effort::Split;
                continue;
            }
            if self.notes.aim == Aim::QuickProof {
                return Err(Halt::Unproved);
            }
            if self.notes.aim == Aim::Verdict {
                let mut judge = Judge { pair: path.pair, graph: self.concrete, solver: path.solver };
                if self.notes.try_hostile(&mut judge)? {
                    continue;
                }
                let worlds = path.worlds_along();
                let mut judge = Judge { pair: path.pair, graph: self.concrete, solver: path.solver };
                self.notes.poisoned = 0;
                self.notes.try_worlds(&mut judge, worlds)?;
            }
            path.effort = Effort::Sweep;
        }
    }

    /// Whether the source is undefined on every input. A defined run in a friendly world usually shows that it is not.
    pub fn is_vacuous(&mut self) -> bool {
        let friendly = (0..8).map(|index| Style { overlap: None, skew: 0, busy: false, ..Style::nth(index + 2) });
        if friendly.into_iter().any(|style| self.judge().0.source_gets_far(&mut World::styled(style).lasting(0))) {
            return false;
        }
        let mut decisions = Decisions::default();
        loop {
            let mut path = Path::new(self.pair, self.symbolic, self.solver, &mut decisions);
            path.bound = self.options.unroll;
            match path.run_source() {
                Err(Stop::Undefined) => {}
                Ok(()) if !path.may_be_defined() => {}
                _ => return false,
            }
            if !decisions.advance() {
                return true;
            }
        }
    }

    fn report(&mut self, world: World, kind: Kind) -> Verdict {
        // A counterexample that was found in time is worth a little more.
        self.solver
            .set_deadline(Instant::now() + self.options.timeout.clamp(Duration::from_secs(2), Duration::from_secs(10)));
        self.solver.lift_budget();
        if !self.holds_for_all_pairings(&world) {
            return Verdict::Unknown("a difference rests on which alloca of the target is which of the source".into());
        }
        let explain = self.options.explain;
        let mut judge = self.judge().0;
        let (mut world, kind) = if explain { judge.shrink(world, kind, true) } else { (world, kind) };
        judge.solver.set_deadline(Instant::now() + Duration::from_secs(10));
        Verdict::Invalid(Box::new(judge.describe(&mut world, kind, explain)))
    }

    fn holds_for_all_pairings(&mut self, world: &World) -> bool {
        let chosen = self.pair.pairing();
        let Some(others) = self.pair.other_pairings() else { return false };
        let holds = others.iter().all(|pairing| {
            self.pair.pair_slots(pairing);
            matches!(self.judge().0.replay(&mut world.clone()), Replay::Refutes(_))
        });
        self.pair.pair_slots(&chosen);
        holds
    }
}

impl Path<'_, '_> {
    /// The claims that the facts of the whole path do not settle.
    pub fn open_claims(&mut self) -> Vec<Claim> {
        if self.facts.is_contradictory() {
            self.claims.clear();
        }
        let mut open = self.claims.clone();
        open.retain(|claim| !((self.is_lenient && claim.fault.kind().is_last_resort()) || self.holds(claim.goal)));
        open
    }
}

impl Notes {
    /// Settles a path's claims with the solver.
    fn solve(&mut self, path: &mut Path, concrete: &mut Graph) -> Result<(), Halt> {
        let mut claims = path.open_claims();
        if path.effort != Effort::None {
            claims.retain(|claim| !path.proves_locally(claim));
        }
        if claims.is_empty() {
            return self.check_undef(path, concrete);
        }
        if self.aim != Aim::Verdict {
            return Err(Halt::Unproved);
        }
        if path.solver.is_spent {
            return Err(Halt::OutOfTime);
        }
        let mut query = path.full_query(&claims.iter().map(|claim| claim.goal).collect::<Vec<_>>());
        let earlier = self.doubt.take();
        let mut proved = false;
        // Once a counterexample of the last kinds is known, only a clean one adds anything.
        for clean in [false, true] {
            if clean == self.counterexample.is_some() {
                proved = self.search(path, concrete, &mut query, &claims, clean)? && !clean;
            }
        }
        if proved || (self.counterexample.is_none() && path.source_can_choose(&mut query, &claims)) {
            self.doubt = earlier;
            return self.check_undef(path, concrete);
        }
        if self.counterexample.is_none() {
            self.search(path, concrete, &mut query, &claims, true)?;
        }
        self.doubt = earlier.or(self.doubt).or(Some("the solver's model is no counterexample when it is run"));
        Ok(())
    }

    /// Replays the solver's models. Says whether it has none.
    fn search(
        &mut self,
        path: &mut Path,
        concrete: &mut Graph,
        query: &mut FullQuery,
        claims: &[Claim],
        clean: bool,
    ) -> Result<bool, Halt> {
        const CHOICES: u64 = 4;
        for apart in [false, true] {
            let world = match path.search(query, claims, Wish { clean, apart }) {
                Finding::Proved => return Ok(true),
                Finding::Suspect(world) => world,
                Finding::Unknown => {
                    self.doubt = Some("the solver ran out of time");
                    break;
                }
            };
            concrete.functions.clone_from(path.functions);
            let steps = path.steps_taken();
            let choices = if path.has_choices() { CHOICES } else { 1 };
            let mut judge = Judge { pair: path.pair, graph: concrete, solver: path.solver };
            for choice in 0..choices {
                if self.try_world(&mut judge, World::clone(&world).choosing(choice).lasting(steps), true)? {
                    return Ok(false);
                }
            }
        }
        Ok(false)
    }

    /// The claims hold for one value of each undef. Checks that the target makes no more of it than the source.
    fn check_undef(&mut self, path: &mut Path, concrete: &mut Graph) -> Result<(), Halt> {
        let is_moot = self.counterexample.is_some() || path.pair.is_machine();
        let Some(doubt) = (!is_moot).then(|| path.doubt_beyond_claims()).flatten() else { return Ok(()) };
        if self.aim != Aim::Verdict {
            return Err(Halt::Unproved);
        }
        if self.doubt.replace(doubt).is_none() {
            let mut judge = Judge { pair: path.pair, graph: concrete, solver: path.solver };
            self.try_styles(&mut judge, (0..UNDEF_WORLDS).map(Style::with_undef))?;
        }
        Ok(())
    }
}
