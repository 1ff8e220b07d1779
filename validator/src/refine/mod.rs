//! Refinement: what the target must leave behind, given what the source does.
//!
//! A value refines another if the other is poison, or if it is not poison itself and each value that it can have,
//! the other can have too. [`rules`] proves that where it can. What is left becomes claims.

mod cases;
mod choices;
mod circuit;
pub mod linear;
mod local;
mod races;
mod rules;
mod sums;
mod undef;

pub use rules::Proofs;

use crate::Kind;
use crate::claim::{Aspect, Fault, Observed};
use crate::exec::{End, Scalar};
use crate::memory::{Effect, Focus, Loc, Memory, NULL_OBJECT, OBJECT_BITS, Reach};
use crate::path::Path;
use crate::term::{Input, Op, Term};
use crate::witness::World;
use itertools::Itertools;
use ldst_ir::InstId;
use std::rc::Rc;

/// Of a longer write, a concrete run inspects this many bytes at each end, and the one that its world names.
const INSPECTED_AT_EACH_END: u64 = 128;

impl Path<'_, '_> {
    /// Makes the claims that compare two finished runs.
    pub fn compare_runs(&mut self) {
        self.source.left = self.left_to_caller();
        self.compare_events();
        self.run.current = self.run.last;
        let at = self.source.last;
        match (self.source.end.clone(), self.run.end.clone()) {
            (End::Returned(a), End::Returned(b)) => self.compare_values(Observed::Result, &a, &b, at),
            (End::Unwound(a), End::Unwound(b)) => self.compare_values(Observed::Exception, &a, &b, at),
            (End::Stuck, End::Stuck) => {}
            _ => self.claim(Term::FALSE, Fault::Trace(Kind::Value, "The two functions end in different ways."), at),
        }
        if !matches!(self.source.end, End::Stuck) {
            self.compare_frees();
            self.run.current = self.run.last;
            self.compare_memory(self.source.memory, self.run.memory, self.source.left.clone(), Vec::new(), at);
        }
        self.compare_writes();
        self.compare_captures();
    }

    fn compare_frees(&mut self) {
        let [before, after] = [&self.source, &self.run].map(|run| run.freed.clone());
        let sides = [
            (&before, &after, Fault::Trace(Kind::Memory, "The target does not free what the source frees.")),
            (&after, &before, Fault::Trace(Kind::Bounds, "The target frees what the source does not.")),
        ];
        for (index, (freed, others, fault)) in sides.into_iter().enumerate() {
            for &(object, inst) in freed {
                if !self.is_local(object) || self.source.left.objects.contains(&object) {
                    let matches = others.iter().map(|&(other, _)| self.terms.same(object, other)).collect_vec();
                    let goal = self.terms.any(matches);
                    self.run.current = if index == 0 { self.run.last } else { inst };
                    self.claim(goal, fault.clone(), inst.filter(|_| index == 0));
                }
            }
        }
    }

    pub fn compare_values(&mut self, observed: Observed, source: &[Scalar], target: &[Scalar], at: Option<InstId>) {
        for (lane, (&a, &b)) in source.iter().zip(target).enumerate() {
            if !(self.uses_rules() && self.scalar_refines(a, b)) {
                self.claim_refinement(Term::TRUE, observed, (source.len() > 1).then_some(lane), [a, b], at);
            }
        }
    }

    /// The conditions under which one scalar refines another. They are apart, so that a fault has a kind.
    fn refinement(&mut self, source: Scalar, target: Scalar, is_byte: bool) -> [(Aspect, Term); 3] {
        let excused = self.terms.or(source.poison, target.poison);
        let same_bits = self.one_value_matches(source.bits, target.bits);
        let (before, after) = (self.object_of(source.provenance), self.object_of(target.provenance));
        // Null has no use for a provenance.
        let is_null = if is_byte { Term::FALSE } else { self.terms.is_null(target.bits) };
        let null = self.object(NULL_OBJECT);
        // Nor has a pointer that the source may choose, such as that of a racy load.
        let is_open = self.terms.may_vary(source.bits) || matches!(self.terms.op(source.bits), Op::Freeze(_));
        let parts = [
            excused,
            Term::of(self.pair.is_machine() || (self.world.is_some() && is_open)),
            is_null,
            self.terms.is_null(before),
            self.terms.same(before, null),
            self.terms.same(before, after),
        ];
        [
            (Aspect::Bits, self.terms.or(excused, same_bits)),
            (Aspect::Poison, self.terms.implies(target.poison, source.poison)),
            (Aspect::Provenance, self.terms.any(parts)),
        ]
    }

    /// Equality for one value of each undef. A concrete run leaves each occurrence free to have its own.
    fn one_value_matches(&mut self, source: Term, target: Term) -> Term {
        if self.world.is_none() {
            self.terms.same(source, target)
        } else if self.terms.is_undef(source) {
            Term::TRUE
        } else {
            self.terms.eq(source, target)
        }
    }

    fn claim_refinement(
        &mut self,
        when: Term,
        observed: Observed,
        lane: Option<usize>,
        [source, target]: [Scalar; 2],
        at: Option<InstId>,
    ) {
        for (aspect, goal) in self.refinement(source, target, matches!(observed, Observed::Byte(..))) {
            let settled = self.uses_rules()
                && match aspect {
                    Aspect::Bits => self.bits_refine(source.bits, target.bits),
                    Aspect::Poison => self.poison_covers(source.poison, target.poison),
                    Aspect::Provenance => false,
                };
            if settled {
                continue;
            }
            let (goal, fault) =
                (self.terms.implies(when, goal), Fault::Differs { observed, lane, aspect, source, target });
            if aspect == Aspect::Bits
                && self.world.is_none()
                && source.bits != target.bits
                && source.poison != Term::TRUE
            {
                // Even if the goal is plain to see, it speaks of one value only. Undef is checked from the claim.
                let rewritten = Some((source.bits, target.bits));
                self.claims.push(crate::claim::Claim { goal, fault, source: at, target: self.run.current, rewritten });
            } else {
                self.claim(goal, fault, at);
            }
        }
    }

    /// Claims that all bytes within reach, but for some, are in `target` what they are in `source`.
    pub fn compare_memory(
        &mut self,
        source: Memory,
        target: Memory,
        reach: Rc<Reach>,
        except: Vec<Loc>,
        at: Option<InstId>,
    ) {
        if reach.is_empty() || self.memory_refines(source, target, &Focus::Reach(reach.clone(), except.clone())) {
            return;
        }
        let histories = [source, target].into_iter().flat_map(|state| self.log.history(state));
        let written =
            histories.filter_map(|effect| if let Effect::Write(write) = effect { Some(write.loc) } else { None });
        let written = written.filter(|loc| self.glance(&reach, &loc.at) != Some(false)).collect_vec();
        for (object, address) in self.bytes_to_inspect(&written) {
            // A byte that either side writes through a `noalias` parameter is that parameter's on both.
            let [first, second] = [source, target].map(|state| self.writer_of(state, object, address));
            let is_unwritten = self.terms.is_null(first);
            let owner = self.terms.ite(is_unwritten, second, first);
            let [before, after] = [source, target].map(|state| self.exact_byte(state, object, address, owner));
            let before = Scalar { bits: self.left_to_source(before.bits), ..before };
            let mut excuses = vec![self.hides(&reach, first), self.hides(&reach, second)];
            excuses.extend(except.iter().filter_map(|loc| self.covers(loc, object, address)).map(|(hit, _)| hit));
            let next = self.terms.offset(address, 1);
            let needed =
                [self.reaches(&reach, object), self.is_within(object, address, 0), self.is_within(object, next, 0)];
            let (needed, excused) = (self.terms.all(needed), self.terms.any(excuses));
            let when = self.terms.ite(excused, Term::FALSE, needed);
            let count = self.claims.len();
            if when != Term::FALSE {
                self.claim_refinement(when, Observed::Byte(object, address), None, [before, after], at);
            }
            if self.claims[count..]
                .iter()
                .any(|claim| claim.goal == Term::FALSE && !claim.fault.kind().is_last_resort())
            {
                return;
            }
        }
    }

    /// Whether a function that reads what is in reach is known to see in `target` what it sees in `source`. In a
    /// concrete run, whether it is not known to see something else.
    pub fn looks_the_same(&mut self, source: Memory, target: Memory, reach: &Rc<Reach>) -> bool {
        if self.world.is_none() {
            return self.memory_refines(source, target, &Focus::Reach(reach.clone(), Vec::new()));
        }
        let count = self.claims.len();
        self.compare_memory(source, target, reach.clone(), Vec::new(), None);
        self.claims.split_off(count).iter().all(|claim| claim.goal != Term::FALSE)
    }

    /// The objects and addresses of bytes that stand for all of some locations: one arbitrary byte in a symbolic run.
    pub fn bytes_to_inspect(&mut self, locs: &[Loc]) -> Vec<(Term, Term)> {
        let probe = self.world.as_deref().is_none_or(World::has_probe).then(|| {
            (self.input(Input::ProbeObject.at(0), OBJECT_BITS, &[]), self.input(Input::ProbeAddress.at(0), 64, &[]))
        });
        let mut bytes = Vec::new();
        for loc in locs.iter().filter(|_| self.world.is_some()).copied().collect_vec() {
            let length = self.terms.as_u64(loc.length).unwrap_or(0);
            let head = length.min(INSPECTED_AT_EACH_END);
            for offset in (0..head).chain(length.saturating_sub(head).max(head)..length) {
                bytes.push((loc.at.object, self.flat_address(loc.at.moved(offset as i64))));
            }
        }
        bytes.into_iter().chain(probe).unique().collect()
    }
}
