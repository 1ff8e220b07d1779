//! Steering a path through the cuts that it is to pass, and ending it at the next.
//!
//! A route stands for the runs that take its blocks and meet its checks. A path that leaves it is another route's.

use super::invariant::Invariant;
use super::loops::Loops;
use super::pass::Passed;
use super::widened::Stays;
use crate::exec::{Lanes, Mark};
use crate::machine::Snapshot;
use crate::memory::{Loc, Memory};
use crate::pair::Side;
use crate::path::{Path, Step, Stop};
use crate::solver::{Answer, Query};
use crate::term::{Op, Term};
use ldst_ir::BlockId;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::rc::Rc;

/// How often the source may split the path while it looks into a loop that it enters.
const SPLITS_AHEAD: u32 = 3;

/// A cut to pass.
#[derive(Clone)]
pub struct Cut {
    /// The source's loop and the target's.
    pub loops: [usize; 2],
    /// How many blocks each side has entered by then.
    pub after: [usize; 2],
    pub invariant: Rc<Invariant>,
    /// For a widened loop, what the target has tested on its way there, and its facts.
    pub checks: Term,
}

/// The way to a cut.
#[derive(Clone, Default)]
pub struct Prefix {
    pub blocks: [Vec<BlockId>; 2],
    pub cuts: Vec<Cut>,
}

/// One side at the cut where its path ends.
pub struct Arrival {
    pub at: usize,
    pub values: Vec<Lanes>,
    pub code: Snapshot,
    pub memory: Memory,
    pub mark: Mark,
    pub blocks: usize,
    /// The number of the cut's event.
    pub event: u32,
}

/// What a side does at the start of a block.
pub enum Turn {
    On,
    Pass(Cut),
    /// At the cut of this loop.
    Arrive(usize),
}

pub struct Route<'a> {
    pub(super) loops: Rc<[Loops<'a>; 2]>,
    pub(super) prefix: Rc<Prefix>,
    pub(super) has_solver: bool,
    /// The cuts that the source has passed.
    pub(super) passed: Vec<Passed>,
    /// How many of them the target has.
    pub(super) passed_by_target: usize,
    pub(super) arrivals: [Option<Arrival>; 2],
    /// The conditions of the target's branches, as it took them.
    pub(super) tested: Vec<Term>,
    pub(super) is_left: bool,
    /// For a narrow counter that has not wrapped around, signed or not, its 64 bits.
    pub(super) extended: FxHashMap<(Term, bool), Term>,
    /// The iterations that the source has finished since it passed the last cut.
    pub(super) laps: i64,
    pub(super) stays: Stays,
    splits_ahead: u32,
}

impl<'a> Route<'a> {
    pub(super) fn new(loops: Rc<[Loops<'a>; 2]>, prefix: Rc<Prefix>, has_solver: bool) -> Route<'a> {
        let (passed, arrivals, tested, stays) = Default::default();
        Route {
            loops,
            prefix,
            has_solver,
            passed,
            passed_by_target: 0,
            arrivals,
            tested,
            is_left: false,
            extended: FxHashMap::default(),
            laps: 0,
            stays,
            splits_ahead: 0,
        }
    }

    pub fn has_arrived(&self, side: Side) -> bool {
        self.arrivals[side as usize].is_some()
    }

    pub(super) fn cuts_passed_by(&self, side: Side) -> &[Cut] {
        &self.prefix.cuts[..if side == Side::Source { self.passed.len() } else { self.passed_by_target }]
    }

    /// Ends the source's look ahead if it has split the path often enough.
    pub fn count_split(&mut self, side: Side) -> Step {
        if self.has_arrived(side) {
            self.splits_ahead = self.splits_ahead.checked_sub(1).ok_or(Stop::Stuck)?;
        }
        Ok(())
    }

    /// The source's events after the last cut that the target has passed, up to and with the next cut.
    pub fn events_at_hand(&self) -> Range<usize> {
        let mut cuts = self.passed.iter().map(|passed| passed.event).chain(self.arrivals[0].as_ref().map(|a| a.event));
        let start = self.passed_by_target.checked_sub(1).map_or(0, |last| self.passed[last].event as usize + 1);
        start..cuts.nth(self.passed_by_target).map_or(usize::MAX, |event| event as usize + 1)
    }

    /// Whether the iterations that an event skips leave some bytes as they are.
    pub fn keeps(&self, event: u32, loc: &Loc) -> bool {
        let is_within = |kept: &Loc| {
            (kept.at.key(), kept.at.tag) == (loc.at.key(), loc.at.tag)
                && kept.span().zip(loc.span()).is_some_and(|(outer, inner)| outer.0 <= inner.0 && inner.1 <= outer.1)
        };
        self.passed.iter().any(|passed| passed.event == event && passed.kept.iter().any(|kept| is_within(&kept.1)))
    }
}

impl<'a> Path<'_, 'a> {
    pub(super) fn route(&mut self) -> &mut Route<'a> {
        self.route.as_mut().expect("the path is one of a proof by induction")
    }

    /// Called when the phis of a block have their values.
    pub fn follow_route(&mut self, block: BlockId) -> Step {
        match self.turn_at(block)? {
            Turn::On => Ok(()),
            Turn::Pass(cut) => self.pass(&cut),
            Turn::Arrive(at) => self.arrive(at, Snapshot::default()),
        }
    }

    /// The block of the target's outline that starts at an instruction, if the path has a route.
    pub fn block_of_code(&self, position: usize) -> Option<BlockId> {
        self.route.as_ref()?.loops[1].outline.as_ref()?.block_at(position)
    }

    /// The block must be the last of the run's.
    pub fn turn_at(&mut self, block: BlockId) -> Step<Turn> {
        let (side, count) = (self.side as usize, self.run.blocks.len());
        let (loops, prefix) = (self.route().loops.clone(), self.route().prefix.clone());
        if let Some(&expected) = prefix.blocks[side].get(count - 1) {
            self.require_route(expected == block)?;
            return Ok(prefix.cuts.iter().find(|cut| cut.after[side] == count).cloned().map_or(Turn::On, Turn::Pass));
        }
        let Some(at) = loops[side].cut_at(block) else { return Ok(Turn::On) };
        if let Some(start) = self.route().arrivals[side].as_ref().map(|arrival| arrival.blocks - 1) {
            // A look ahead goes once through each loop.
            return if self.run.blocks[start..count - 1].contains(&block) { Err(Stop::Stuck) } else { Ok(Turn::On) };
        }
        let widened = self.widened().filter(|(_, cut)| side == 0 && cut.loops[0] == at);
        let (ratio, route) = (widened.map_or(1, |(_, cut)| cut.invariant.ratio), self.route());
        route.laps += 1;
        Ok(if route.laps < ratio { Turn::On } else { Turn::Arrive(at) })
    }

    pub fn arrive(&mut self, at: usize, code: Snapshot) -> Step {
        let (side, count, route) = (self.side as usize, self.run.blocks.len(), self.route());
        let is_entered = !route.prefix.cuts.iter().any(|cut| cut.loops[side] == at);
        route.splits_ahead = if is_entered { SPLITS_AHEAD } else { 0 };
        let (values, memory, mark) = (self.run.values.clone(), self.run.memory, self.mark());
        // Code that has missed an event has failed a claim, but its ties are judged: one of them may be to blame.
        let (event, is_code) = (self.cut_event(true), self.pair.is_machine());
        let number = event.clone().or_else(|stop| if is_code { Ok(u32::MAX) } else { Err(stop) })?;
        self.route().arrivals[side] = Some(Arrival { at, values, code, memory, mark, blocks: count, event: number });
        event.and(if self.side == Side::Source { Ok(()) } else { Err(Stop::Stuck) })
    }

    fn require_route(&mut self, is_on_it: bool) -> Step {
        self.route().is_left |= !is_on_it;
        if is_on_it { Ok(()) } else { Err(Stop::Undefined) }
    }

    /// Where a branch leads. On the way to a cut that is settled, and says what the condition is.
    pub fn branch_on_route(&mut self, condition: Term, then: BlockId, otherwise: BlockId) -> Step<BlockId> {
        let (side, count) = (self.side as usize, self.run.blocks.len());
        let expected = self.route().prefix.blocks[side].get(count).copied().filter(|_| then != otherwise);
        let forced = expected.or_else(|| self.settled_branch(condition, then, otherwise));
        let goes_on = match forced {
            Some(block) => block == then,
            None => self.branch(condition, then > otherwise)?,
        };
        let taken = if goes_on { condition } else { self.terms.not(condition) };
        if forced.is_some() {
            let truth = self.truth(taken);
            self.require_route(truth != Some(false))?;
            self.taken.extend(truth.is_none().then_some(taken));
            self.facts.assume(self.terms, taken);
        }
        if self.side == Side::Target {
            self.route().tested.push(taken);
            self.trade_limit_for_counter(taken);
        }
        Ok(if goes_on { then } else { otherwise })
    }

    /// Where a branch must lead, if arithmetic says so and the two sides may count in different ways.
    fn settled_branch(&mut self, condition: Term, then: BlockId, otherwise: BlockId) -> Option<BlockId> {
        match self.side {
            Side::Source => self.stay(condition, then, otherwise),
            Side::Target => self.settled_on_route(condition).map(|value| if value { then } else { otherwise }),
        }
    }

    /// The value of a condition of the target that the rules leave open, if arithmetic settles it.
    pub fn settled_on_route(&mut self, condition: Term) -> Option<bool> {
        let asks = self.route.as_ref().is_some_and(|route| route.has_solver && !route.passed.is_empty());
        if !asks || self.truth(condition).is_some() {
            return None;
        }
        let ways = [(condition, true), (self.terms.not(condition), false)];
        ways.into_iter().find(|&(goal, _)| self.follows_by_arithmetic(goal)).map(|way| way.1)
    }

    pub(super) fn follows_by_arithmetic(&mut self, goal: Term) -> bool {
        let known = self.arithmetic();
        self.follows_from(&known, goal)
    }

    /// What the path knows of numbers. Leaving objects out keeps a query small.
    pub(super) fn arithmetic(&mut self) -> Vec<Term> {
        let checks = self.widened().map(|(_, cut)| cut.checks).filter(|_| self.side == Side::Source);
        let is_about_objects = |&term: &Term| matches!(self.terms.op(term), Op::Within | Op::Aligned(_));
        let mut known = [&self.taken[..], &self.axioms, &self.defined, checks.as_slice()].concat();
        known.retain(|&condition| !self.terms.reachable(&[condition], |_| true).iter().any(is_about_objects));
        known
    }

    /// Asks with those conditions that are connected to the goal by their unknowns.
    pub(super) fn follows_from(&mut self, known: &[Term], goal: Term) -> bool {
        const STEPS: usize = 2;
        let mut question = goal;
        for _ in 0..STEPS {
            let related: Vec<Term> = known.iter().copied().filter(|&k| self.have_common_unknown(k, question)).collect();
            let context = self.terms.all(related);
            question = self.terms.implies(context, goal);
        }
        question.as_bool().or_else(|| self.solver.recall(question)).unwrap_or_else(|| {
            let query = Query { conditions: &[self.terms.not(question)], share: 0.5, ..Query::default() };
            let proved = matches!(self.ask(&query), Answer::Impossible);
            self.solver.remember(question, proved)
        })
    }
}
