//! What the source may rely on while it runs the iterations that one of a widened loop stands for.
//!
//! All of it follows from the checks of the loop's cut: what the target has tested, and its facts.

use super::affine::Affine;
use super::route::Cut;
use crate::memory::Loc;
use crate::pair::Side;
use crate::path::Path;
use crate::refine::linear::Forms;
use crate::term::{Compare, Op, Term};
use ldst_ir::BlockId;
use rustc_hash::FxHashMap;

/// A narrow slot of the source, after the cut.
#[derive(Clone, Copy)]
pub struct Counter {
    /// Its bits when the loop was entered.
    pub first: Term,
    /// What one iteration of the source adds.
    pub stride: i64,
    /// How many iterations of the target the cut has skipped.
    pub count: Term,
}

/// The exits that the source is taken to pass by. One query then answers for them all.
#[derive(Default)]
pub struct Stays {
    /// What was known before the first.
    known: Vec<Term>,
    conditions: Vec<Term>,
}

impl Path<'_, '_> {
    /// The last cut that the running side has passed, with its place on the route, if its loop is widened.
    pub(super) fn widened(&self) -> Option<(usize, &Cut)> {
        self.route
            .as_ref()?
            .cuts_passed_by(self.side)
            .iter()
            .enumerate()
            .next_back()
            .filter(|(_, cut)| cut.invariant.ratio > 1)
    }

    /// Where a branch of the source leads, if it is an exit that the widened loop is sure to pass by.
    pub(super) fn stay(&mut self, condition: Term, then: BlockId, otherwise: BlockId) -> Option<BlockId> {
        let route = self.route.as_ref().filter(|route| !route.has_arrived(Side::Source))?;
        let (cut, laps) = (self.widened()?.1, route.laps);
        let own = &route.loops[0].all[cut.loops[0]];
        let (goes_on, is_taken_on_trust) = (own.contains(then), cut.invariant.stays && laps + 1 < cut.invariant.ratio);
        if goes_on == own.contains(otherwise) {
            return None;
        }
        let goal = if goes_on { condition } else { self.terms.not(condition) };
        if is_taken_on_trust {
            let known = self.route().stays.conditions.is_empty().then(|| self.arithmetic());
            let stays = &mut self.route().stays;
            stays.known.extend(known.into_iter().flatten());
            stays.conditions.push(goal);
        }
        let stays = is_taken_on_trust || (self.truth(goal).is_none() && self.follows_by_arithmetic(goal));
        stays.then_some(if goes_on { then } else { otherwise })
    }

    /// Whether the source does pass by the exits that it was taken to. Nothing about the path counts otherwise.
    pub(super) fn proves_stays(&mut self) -> bool {
        let Stays { known, conditions } = std::mem::take(&mut self.route().stays);
        let goal = self.terms.all(conditions);
        goal == Term::TRUE || self.follows_from(&known, goal)
    }

    /// The 64 bits of a narrow counter in one of the iterations, if it wraps in neither the first nor the last.
    pub(super) fn extended_in_lane(&mut self, bits: Term, signed: bool) -> Option<Term> {
        let (index, ratio, checks) = self.widened().map(|(index, cut)| (index, cut.invariant.ratio, cut.checks))?;
        let (wanted, counters) = (Affine::of(self.terms, bits)?, self.route().passed.get(index)?.counters.clone());
        counters.into_iter().find_map(|Counter { first, stride, count }| {
            let [narrow, exact] = self.narrow_and_exact(first, stride.checked_mul(ratio)?, count, signed);
            let (distance, last) = (wanted.distance_from(&Affine::of(self.terms, narrow)?)?, stride * (ratio - 1));
            let is_exact = [0, last].map(|by| {
                let (narrow, exact) = (self.terms.offset(narrow, by), self.terms.offset(exact, by));
                let extended = self.widened_counter(narrow, signed);
                self.terms.eq(extended, exact)
            });
            let goal = self.terms.all(is_exact);
            let is_between = (last.min(0)..=last.max(0)).contains(&distance);
            (is_between && self.follows_from(&[checks], goal)).then(|| self.terms.offset(exact, distance))
        })
    }

    /// Whether the run-time checks of a widened loop keep two locations apart.
    pub fn is_checked_apart(&mut self, a: &Loc, b: &Loc) -> bool {
        if let Some(are_apart) = self.are_in_checked_ranges(a, b) {
            return are_apart;
        }
        let checks = self.widened().map(|(_, cut)| cut.checks);
        let Some(checks) = checks.filter(|_| a.at.space == b.at.space) else { return false };
        let Some((first, second)) = a.bytes.zip(b.bytes) else { return false };
        let (start, last) = (self.address(a.at), self.address(b.at.moved(second - 1)));
        let distance = self.terms.sub(last, start);
        let distance = Forms::default().normal(self.terms, distance);
        let span = self.terms.int(self.terms.width(distance), (first + second - 1) as u64);
        let goal = self.terms.ule(span, distance);
        goal == Term::TRUE || (self.have_common_unknown(checks, goal) && self.follows_from(&[checks], goal))
    }

    /// Once the target has found its counter to equal a limit, it goes on with the counter, as the source does.
    pub(super) fn trade_limit_for_counter(&mut self, taken: Term) {
        let node = self.terms.node(taken);
        let [a, b, _] = node.args;
        if self.widened().is_none() || node.op != Op::Compare(Compare::Eq) || self.moves(a) == self.moves(b) {
            return;
        }
        let (counter, limit) = if self.moves(a) { (a, b) } else { (b, a) };
        let (Some(rest), addend) = self.terms.split_constant(limit) else { return };
        let is_whole = self.terms.addends(rest).len() > 1 || self.terms.op(rest) == Op::Concat;
        if !is_whole || !self.has_one_value(counter) || !self.has_one_value(limit) {
            return;
        }
        let addend = self.terms.constant(&addend);
        let mut done = FxHashMap::from_iter([(rest, self.terms.sub(counter, addend))]);
        for lane in self.run.values.iter_mut().flatten() {
            lane.bits = self.terms.substitute(lane.bits, &mut done, &mut |terms, term| {
                matches!(terms.op(term), Op::Read(..) | Op::Apply(_) | Op::Freeze(_)).then_some(term)
            });
        }
    }
}
