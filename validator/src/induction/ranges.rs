//! Run-time checks that compare the ends of arrays, and the alias scopes that a target adds after them.
//!
//! An access lies in the [extents](super::extents) of the source's instructions that make it too. Those are the same
//! bytes in every iteration, so extents that are apart keep a promise between any two. This holds only of a loop that
//! is in no other, which is entered once.

use super::affine::Affine;
use super::extents::Extent;
use crate::memory::{Access, Loc, Promises};
use crate::path::Path;
use crate::term::{Compare, Op, Term};
use itertools::Itertools;
use ldst_ir::InstId;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// For each instruction of the target that is in or outside a new scope: that promise, and the source's instructions
/// whose extents hold what it accesses, on any path so far.
#[derive(Clone, Default, PartialEq)]
pub struct Walks(BTreeMap<InstId, (Promises, BTreeSet<InstId>)>);

impl Path<'_, '_> {
    /// The extents of the last loop that the route cuts, from its entry on, and the source's first access in it.
    fn extents(&self) -> Option<(&[Extent], usize)> {
        let route = self.route.as_ref()?;
        let own = route.prefix.cuts[..route.passed.len()].last()?.loops[0];
        let first = route.prefix.cuts.iter().position(|cut| cut.loops[0] == own)?;
        let passed = route.passed.get(first).filter(|_| route.loops[0].all[own].depth == 1)?;
        Some((&passed.extents, passed.sides[0].mark.accesses))
    }

    /// Extents that hold each byte of a location between them.
    fn extents_around(&self, loc: &Loc) -> Option<Vec<Extent>> {
        let ((extents, first), (mut next, end), mut found) = (self.extents()?, loc.span()?, Vec::<Extent>::new());
        while next < end {
            let (extent, reach) = self.source_run().accesses[first..].iter().find_map(|access| {
                let span = access.loc.span().filter(|span| (span.0..span.1).contains(&next))?;
                let extent = extents.iter().find(|extent| Some(extent.inst) == access.inst)?;
                (access.loc.at.key() == loc.at.key()).then_some((*extent, span.1))
            })?;
            found.extend(found.iter().all(|known| known.inst != extent.inst).then_some(extent));
            next = reach;
        }
        Some(found)
    }

    /// Those of the last widened loop that the running side has entered. They hold from then on.
    fn latest_checks(&self) -> Option<Term> {
        let mut cuts = self.route.as_ref()?.cuts_passed_by(self.side).iter();
        cuts.rfind(|cut| cut.invariant.ratio > 1).map(|cut| cut.checks)
    }

    /// The operands of each unsigned comparison among the checks.
    fn compared(&self, checks: Term) -> Vec<[Term; 2]> {
        let conditions = self.terms.reachable(&[checks], |term| self.terms.width(term) == 1).into_iter().sorted();
        let comparisons =
            conditions.map(|term| self.terms.node(term)).filter(|node| node.op == Op::Compare(Compare::Ult));
        comparisons.map(|node| [node.args[0], node.args[1]]).filter(|both| self.terms.width(both[0]) == 64).collect()
    }

    /// An end of an extent as the checks spell it, if they do. With the pointer cancelled, that is a small question.
    fn as_checked(&mut self, checks: Term, end: Term) -> Term {
        let compared = self.compared(checks);
        let is_it = |&other: &Term| {
            let distance = self.terms.difference(other, end);
            let Some(distance) = Affine::of(self.terms, distance).filter(|_| self.terms.share_addend(other, end))
            else {
                return false;
            };
            let distance = distance.spell(self.terms);
            let goal = self.terms.is_null(distance);
            self.follows_from(&[checks], goal)
        };
        compared.into_iter().flatten().unique().find(is_it).unwrap_or(end)
    }

    fn extents_are_apart(&mut self, checks: Term, first: &Extent, second: &Extent) -> bool {
        let extents = self.extents().map_or_else(Vec::new, |found| found.0.to_vec());
        let is_related =
            |own: &Extent| [first, second].iter().any(|other| self.terms.share_addend(own.start, other.start));
        let (related, mut spellings) = (extents.into_iter().filter(is_related).collect_vec(), FxHashMap::default());
        for end in related.iter().flat_map(|extent| [extent.start, extent.end]) {
            spellings.insert(end, self.as_checked(checks, end));
        }
        let ways = [(first, second), (second, first)].map(|(low, high)| self.terms.ule(low.end, high.start));
        let (goal, assumed) = (self.terms.any(ways), self.terms.all(related.iter().map(|extent| extent.is_sound)));
        let same = spellings.iter().sorted().map(|(&own, &theirs)| self.terms.eq(own, theirs)).collect_vec();
        let same = self.terms.all(same);
        let [goal, assumed] = [goal, assumed].map(|term| {
            self.terms.substitute(term, &mut spellings, &mut |terms, part| (terms.width(part) > 1).then_some(part))
        });
        self.follows_from(&[checks, assumed], goal) || self.follows_from(&[checks, assumed, same], goal)
    }

    /// Whether the checks keep two locations apart, if they compare the ends of what those lie in.
    pub(super) fn are_in_checked_ranges(&mut self, a: &Loc, b: &Loc) -> Option<bool> {
        let checks = self.latest_checks().filter(|_| a.at.key() != b.at.key())?;
        let (firsts, seconds) = self.extents_around(a).zip(self.extents_around(b))?;
        let is_about_both = |[low, high]: [Term; 2]| {
            self.terms.share_addend(low, firsts[0].start) && self.terms.share_addend(high, seconds[0].start)
        };
        let is_checked = self.compared(checks).into_iter().any(is_about_both);
        let mut pairs = firsts.iter().cartesian_product(&seconds);
        is_checked.then(|| pairs.all(|(first, second)| self.extents_are_apart(checks, first, second)))
    }

    /// Adds accesses, which have only their new promises, to the walks. Says whether those promises are kept.
    pub(super) fn keeps_new_scopes(&mut self, accesses: &[Access], walks: &mut Walks) -> Option<bool> {
        for access in accesses {
            let around = self.extents_around(&access.loc)?;
            let (_, walked) = walks.0.entry(access.inst?).or_insert_with(|| (access.promises.clone(), BTreeSet::new()));
            walked.extend(around.iter().map(|extent| extent.inst));
        }
        let (extents, checks) = (self.extents()?.0.to_vec(), self.latest_checks()?);
        let extent = |inst: &InstId| extents.iter().find(|extent| extent.inst == *inst);
        let writes = |inst: InstId| !matches!(self.function()[inst].op, ldst_ir::Op::Load { .. });
        let mut pairs = BTreeSet::new();
        for (inst, (other, (theirs, seconds))) in
            accesses.iter().flat_map(|access| access.inst).cartesian_product(&walks.0)
        {
            let (ours, firsts) = &walks.0[&inst];
            if (writes(inst) || writes(*other)) && (ours.is_avoided_by(theirs) || theirs.is_avoided_by(ours)) {
                pairs.extend(firsts.iter().cartesian_product(seconds));
            }
        }
        let is_apart = |(a, b)| extent(a).zip(extent(b)).is_some_and(|(a, b)| self.extents_are_apart(checks, a, b));
        Some(pairs.into_iter().all(is_apart))
    }
}
