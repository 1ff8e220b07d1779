//! The search over routes, in rounds. A round that weakens an invariant counts for nothing, and the next starts anew.

use super::arrive::Meeting;
use super::invariant::{Invariant, WIDEST};
use super::loops::{Loops, may_loop};
use super::ranges::Walks;
use super::route::{Arrival, Cut, Prefix, Route};
use super::scopes::Renaming;
use crate::claim::{Claim, Fault, Rule};
use crate::exec::End;
use crate::memory::{Reach, Storage};
use crate::pair::{Pair, Side};
use crate::path::{Decisions, Effort, Graph, Path, Step, Stop};
use crate::solver::{Finding, Solver, Wish};
use crate::term::{Op, Term};
use ldst_ir::{Attribute, Flag};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The most cuts on one route.
const MOST_CUTS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Means {
    Rules,
    Solver,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Proved,
    NeedsSolver,
    Unproved,
}

/// Why a round ends early.
pub enum Halt {
    Weakened,
    NeedsSolver,
    Unproved,
}

impl From<Stop> for Halt {
    fn from(_: Stop) -> Halt {
        Halt::Unproved
    }
}

/// An attempt at a proof. Its invariants hold terms, so it must keep to one [`Graph`], which is not cleared.
pub struct Induction<'a> {
    loops: Rc<[Loops<'a>; 2]>,
    /// By the source's loop and the target's.
    invariants: FxHashMap<[usize; 2], Rc<Invariant>>,
    renaming: Renaming,
    walks: Walks,
    /// How many more paths may be run.
    paths: u32,
}

struct Round {
    means: Means,
    /// Whether the solver gets the claims too, and not only the guesses. That waits until the invariants stand.
    is_final: bool,
    has_open_claims: bool,
    pending: Vec<Prefix>,
}

/// Whether the target adds a promise that no one iteration can show to be kept.
pub fn adds_lasting_promise(pair: &Pair) -> bool {
    let [source, target] = [Side::Source, Side::Target].map(|side| pair.side(side).function);
    let lasts = |a: &&Attribute| matches!(a, Attribute::Flag(Flag::NoAlias) | Attribute::Initializes(_));
    let mut params = source.params.iter().zip(&target.params);
    (target.attributes.has(Flag::WillReturn) && !source.attributes.has(Flag::WillReturn))
        || params.any(|(old, new)| new.attributes.iter().filter(lasts).any(|a| !old.attributes.iter().any(|b| a == b)))
}

impl<'a> Induction<'a> {
    /// `None` unless both functions have loops that can be cut.
    pub fn new(pair: &Pair<'a>, paths: u32) -> Option<Induction<'a>> {
        let both_loop = [Side::Source, Side::Target].into_iter().all(|side| may_loop(pair.side(side).function));
        if !both_loop || adds_lasting_promise(pair) {
            return None;
        }
        let loops = Loops::of_pair(pair).filter(|loops| loops.iter().all(|loops| !loops.all.is_empty()))?;
        Some(Induction {
            loops: Rc::new(loops),
            invariants: FxHashMap::default(),
            renaming: Renaming::new(pair),
            walks: Walks::default(),
            paths,
        })
    }

    /// Whether the target has a loop that the source lacks, or one that stands for several iterations at a time.
    pub fn is_widened(&self) -> bool {
        self.loops[1].all.len() > self.loops[0].all.len() || self.invariants.values().any(|found| found.ratio > 1)
    }

    pub fn prove(&mut self, pair: &Pair<'a>, graph: &mut Graph, solver: &mut Solver, means: Means) -> Outcome {
        let mut is_final = false;
        loop {
            let mut round = Round { means, is_final, has_open_claims: false, pending: vec![Prefix::default()] };
            match self.explore(pair, graph, solver, &mut round) {
                Err(Halt::Weakened) => {}
                Err(Halt::NeedsSolver) => return Outcome::NeedsSolver,
                Err(Halt::Unproved) => return Outcome::Unproved,
                Ok(()) if self.end_trials() => {}
                Ok(()) if !round.has_open_claims => return Outcome::Proved,
                Ok(()) if means == Means::Rules => return Outcome::NeedsSolver,
                Ok(()) => is_final = true,
            }
        }
    }

    /// Says whether any invariant was on trial.
    fn end_trials(&mut self) -> bool {
        let on_trial = self.invariants.values_mut().filter(|invariant| invariant.is_on_trial);
        on_trial.map(|invariant| Rc::make_mut(invariant).is_on_trial = false).count() > 0
    }

    fn explore(
        &mut self,
        pair: &Pair<'a>,
        graph: &mut Graph,
        solver: &mut Solver,
        round: &mut Round,
    ) -> Result<(), Halt> {
        while let Some(prefix) = round.pending.pop() {
            let (prefix, mut decisions) = (Rc::new(prefix), Decisions::default());
            loop {
                self.paths = self.paths.checked_sub(1).ok_or(Halt::Unproved)?;
                if solver.is_spent || solver.is_out_of_time() {
                    return Err(Halt::Unproved);
                }
                let mut path = Path::new(pair, graph, solver, &mut decisions);
                let has_solver = round.means == Means::Solver;
                (path.bound, path.effort) = (2 * WIDEST as u32, if has_solver { Effort::Sweep } else { Effort::Rules });
                path.route = Some(Box::new(Route::new(self.loops.clone(), prefix.clone(), has_solver)));
                self.examine(&mut path, round)?;
                if !decisions.advance() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn examine(&mut self, path: &mut Path<'_, 'a>, round: &mut Round) -> Result<(), Halt> {
        let placed = path.placements.len();
        let needs_proof = path.run_route();
        if let Some(cut) = path.route().prefix.cuts.last().cloned().filter(|_| !path.proves_stays()) {
            self.invariants.insert(cut.loops, Rc::new(Invariant { stays: false, ..Invariant::clone(&cut.invariant) }));
            return Err(Halt::Weakened);
        }
        match needs_proof {
            // Machine code has shown where it keeps an object, and all routes must agree on that.
            Err(Stop::Restart) if path.placements.get(placed).is_some_and(|new| new.holds_on_all_paths) => {
                return Err(Halt::Weakened);
            }
            Ok(false) => return Ok(()),
            other => other?,
        };
        if !path.pair.is_machine() {
            path.check_promises();
            let walks = self.walks.clone();
            path.claim_no_new_promise(&self.renaming, &mut self.walks);
            if self.walks != walks {
                return Err(Halt::Weakened);
            }
        }
        if let [Some(source), Some(target)] = std::mem::take(&mut path.route().arrivals) {
            self.meet(path, &[source, target], round)?;
        }
        let claims = std::mem::take(&mut path.claims);
        if !path.proves(claims, round.is_final) {
            round.has_open_claims = true;
            if round.is_final {
                return Err(Halt::Unproved);
            }
        }
        Ok(())
    }

    fn meet(&mut self, path: &mut Path<'_, 'a>, arrivals: &[Arrival; 2], round: &mut Round) -> Result<(), Halt> {
        let (loops, prefix, at) = (self.loops.clone(), path.route().prefix.clone(), arrivals.each_ref().map(|a| a.at));
        let [source, target] = [0, 1].map(|side| (&loops[side], &loops[side].all[at[side]]));
        let blocks = [&path.source, &path.run].map(|run| &run.blocks);
        let blocks = [0, 1].map(|side| blocks[side][..arrivals[side].blocks].to_vec());
        let stays = |cut: &Cut, side: usize| {
            cut.loops[side] == at[side]
                && blocks[side][cut.after[side]..].iter().all(|&b| [source, target][side].1.contains(b))
        };
        let step = prefix.cuts.iter().rposition(|cut| stays(cut, 0) && stays(cut, 1));
        if source.1.depth != target.1.depth || (target.1.must_progress && !source.1.must_progress) {
            path.claim(Term::FALSE, Fault::Undefined(Rule::Other("is in another loop than the source")), None);
            return Ok(());
        }
        let invariant = self.invariants.entry(at).or_insert_with(|| Rc::new(Invariant::guess(source, target))).clone();
        if invariant.ratio > 1 && round.means == Means::Rules {
            return Err(Halt::NeedsSolver);
        }
        let mut cut = Cut { loops: at, after: blocks.each_ref().map(Vec::len), invariant, checks: Term::TRUE };
        let from = step.map(|index| path.route().passed[index].clone());
        let meeting = Meeting { loops: &loops, arrivals, cut: &cut, from: from.as_ref() };
        let weakened = path.weakened(&meeting)?;
        if weakened != *cut.invariant {
            self.invariants.insert(at, Rc::new(weakened));
            return Err(Halt::Weakened);
        }
        path.claim_memory(&meeting);
        if step.is_some() {
            return Ok(());
        }
        if prefix.cuts.len() == MOST_CUTS {
            return Err(Halt::Unproved);
        }
        cut.checks = path.checks(&cut, &loops[1], arrivals[1].event)?;
        let cuts: Vec<Cut> = prefix.cuts.iter().cloned().chain([cut]).collect();
        let checks = |cuts: &[Cut]| cuts.iter().map(|cut| cut.checks).collect::<Vec<_>>();
        if !round.pending.iter().any(|other| other.blocks == blocks && checks(&other.cuts) == checks(&cuts)) {
            round.pending.push(Prefix { blocks, cuts });
        }
        Ok(())
    }
}

impl Path<'_, '_> {
    /// Runs both sides and collects the claims, but for those at a cut. Says whether the path needs a proof.
    ///
    /// Events get their likeliest twins and no merges, so that they have the same on every route.
    fn run_route(&mut self) -> Step<bool> {
        match self.run_source() {
            Err(Stop::Undefined) => return Ok(false),
            other => other?,
        }
        if self.route().passed.len() < self.route().prefix.cuts.len() {
            return Ok(false);
        }
        if self.route().has_arrived(Side::Source) {
            // Any allocation may yet be handed to the caller.
            let heap = self.objects.locals.iter().filter(|local| local.storage == Storage::Heap);
            let objects =
                heap.map(|local| local.number).collect::<Vec<_>>().into_iter().map(|n| self.object(n)).collect();
            self.run.left = Rc::new(Reach { foreign: true, objects, hidden: 0 });
        }
        self.source = std::mem::take(&mut self.run);
        (self.side, self.taken_by_source) = (Side::Target, self.taken.len());
        let outcome = if self.pair.is_machine() { self.execute_code() } else { self.execute() };
        if self.route().is_left || self.plan.is_excused() {
            return Ok(false);
        }
        match outcome {
            Ok(()) => self.compare_runs(),
            Err(Stop::Undefined) => self.claim(Term::FALSE, Fault::Undefined(Rule::Other("stops early")), None),
            Err(stop) => return Err(stop),
        }
        // The target may make its twin of an allocation after the cut.
        let is_over = !matches!(self.source.end, End::Stuck);
        if is_over && !self.allocations_are_chosen() {
            return Ok(false);
        }
        Ok(true)
    }

    /// What the source may rely on in a widened loop. It leaves out what rests on a choice.
    fn checks(&mut self, cut: &Cut, loops: &Loops, event: u32) -> Step<Term> {
        if cut.invariant.ratio == 1 {
            return Ok(Term::TRUE);
        }
        let (mut checks, count) = (self.route().tested.clone(), self.iterations(event));
        for (_, fact) in
            cut.invariant.facts.iter().filter(|(side, fact)| *side == Side::Target && fact.excuse().is_none())
        {
            checks.push(self.fact(fact, &loops.all[cut.loops[1]], 1, count)?);
        }
        let is_choice = |&term: &Term| match self.terms.op(term) {
            Op::Freeze(serial) => serial != Op::FIXED,
            op => matches!(op, Op::Undef(_)),
        };
        checks.retain(|&check| !self.terms.reachable(&[check], |_| true).iter().any(is_choice));
        Ok(self.terms.all(checks))
    }

    /// Whether the solver proves the claims that `make` makes.
    pub(super) fn proves_claims_of(&mut self, make: impl FnOnce(&mut Self)) -> bool {
        let count = self.claims.len();
        make(self);
        let claims = self.claims.split_off(count);
        // Most guesses are wrong, and one about numbers is not worth a query about memory.
        let is_hopeful = |claim: &Claim| !self.is_plain(claim.goal) || self.follows_by_arithmetic(claim.goal);
        claims.iter().all(|claim| claim.goal != Term::FALSE)
            && claims.iter().all(is_hopeful)
            && self.proves(claims, true)
    }

    fn proves(&mut self, mut claims: Vec<Claim>, with_solver: bool) -> bool {
        let is_hopeless = claims.iter().any(|claim| claim.goal == Term::FALSE);
        if self.facts.is_contradictory() || (with_solver && is_hopeless && self.proves_in_context(Term::FALSE)) {
            return true;
        }
        let rewritten: Vec<_> = claims.iter().filter_map(|claim| claim.rewritten).collect();
        claims.retain(|claim| !self.holds(claim.goal));
        claims.retain(|claim| !(with_solver && (self.proves_plainly(claim.goal) || self.proves_locally(claim))));
        (claims.is_empty() || (with_solver && self.proves_in_full(&claims)))
            && (self.pair.is_machine()
                || (rewritten.into_iter().all(|(source, target)| self.uses_undef_no_more(source, target))
                    && self.doubt_beyond_claims().is_none()))
    }

    /// Whether a goal follows by arithmetic alone. Many paths of a route then ask the same question.
    pub fn proves_plainly(&mut self, goal: Term) -> bool {
        self.is_plain(goal) && self.follows_by_arithmetic(goal)
    }

    fn is_plain(&self, goal: Term) -> bool {
        let is_about_memory = |&term: &Term| matches!(self.terms.op(term), Op::Within | Op::Aligned(_) | Op::Read(..));
        !self.terms.reachable(&[goal], |_| true).iter().any(is_about_memory)
    }

    fn proves_in_full(&mut self, claims: &[Claim]) -> bool {
        let mut query = self.full_query(&claims.iter().map(|claim| claim.goal).collect::<Vec<_>>());
        match self.search(&mut query, claims, Wish { clean: false, apart: false }) {
            Finding::Proved => true,
            Finding::Unknown => false,
            Finding::Suspect(_) => {
                matches!(self.search(&mut query, claims, Wish { clean: false, apart: true }), Finding::Proved)
            }
        }
    }
}
