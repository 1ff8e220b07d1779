//! What an invariant says of phis: all that holds at the first arrival, less what fails at any later one.

use super::arrive::{Meeting, Unmet};
use super::cuts::phis;
use super::invariant::{Bounds, Candidate, Extension, Invariant, Knowledge, Like, SourcePhi, TargetPhi, Test};
use crate::exec::{Lanes, Scalar};
use crate::memory::Place;
use crate::pair::Side;
use crate::path::Path;
use crate::term::{Binary, Compare, Op, Term};
use itertools::Itertools;
use ldst_ir::{InstId, IntPredicate, Type, Value};
use rustc_hash::FxHashSet;

/// How many places in one alloca may be what a phi stands for.
const MOST_CELLS: usize = 32;
/// With how many values a phi is compared.
const MOST_TESTED: usize = 3;
/// The most low bits that a phi is said to have clear.
const MOST_ZEROS: u32 = 6;

fn terms(lane: &Scalar) -> [Term; 3] {
    [lane.bits, lane.poison, lane.provenance]
}

fn are_same(a: &[Scalar], b: &[Scalar]) -> bool {
    a.iter().map(terms).eq(b.iter().map(terms))
}

impl Path<'_, '_> {
    /// The terms of the parameters, and of what the forks and the blocks that dominate them have computed.
    fn early_terms(&mut self, meeting: &Meeting) -> FxHashSet<Term> {
        let (cfgs, mut early) = (self.course().cuts.cfgs.clone(), FxHashSet::default());
        for (side, run) in [(Side::Source, &self.source), (Side::Target, &self.run)] {
            let (function, fork) = (self.pair.side(side).function, meeting.cut.forks[side as usize]);
            let blocks = std::iter::successors(Some(fork), |&block| cfgs[side as usize].idom(block));
            let insts =
                blocks.flat_map(|block| &function[block].insts).filter(|&id| Some(id) != function[fork].insts.last());
            let values = insts.map(|id| &run.values[id.0 as usize]).chain(&run.params);
            early.extend(values.flatten().flat_map(terms));
        }
        early
    }

    pub(super) fn strongest_phis(&mut self, meeting: &Meeting) -> (Vec<SourcePhi>, Vec<TargetPhi>) {
        let (early, function) = (self.early_terms(meeting), self.pair.side(Side::Source).function);
        let tests = phis(function, meeting.cut.blocks[0]).map(|id| self.likely_tests(id)).collect_vec();
        let is_early = |term: &Term| self.terms.is_constant(*term) || early.contains(term);
        let fixed = |lanes: &Lanes| lanes.iter().flat_map(terms).all(|term| is_early(&term)).then(|| lanes.clone());
        let source = |(index, lanes): (usize, &Lanes)| SourcePhi {
            fixed: fixed(lanes),
            equals: (0..index).collect(),
            provenance: lanes.iter().exactly_one().ok().map(|lane| lane.provenance).filter(is_early),
            bounds: Bounds::default(),
            tests: tests[index].iter().copied().filter(|test| is_early(&test.other)).collect(),
        };
        let target = |lanes| fixed(lanes).map_or(TargetPhi::Poison, TargetPhi::Fixed);
        let [old, new] = meeting.arrivals.each_ref().map(|arrival| arrival.phis.iter());
        (old.enumerate().map(source).collect(), new.map(target).collect())
    }

    /// Every comparison of a phi with what the source compares it with, or one of its operands.
    fn likely_tests(&mut self, phi: InstId) -> Vec<Test> {
        use IntPredicate::*;
        let function = self.pair.side(Side::Source).function;
        let mut subjects = vec![Value::Inst(phi)];
        function[phi]
            .op
            .for_each_operand(|value| subjects.extend(value.as_constant().is_none().then(|| value.clone())));
        let compared = function.body().filter_map(|(_, inst)| match &inst.op {
            ldst_ir::Op::ICmp { lhs, rhs, .. } if subjects.contains(lhs) => Some(rhs),
            ldst_ir::Op::ICmp { lhs, rhs, .. } if subjects.contains(rhs) => Some(lhs),
            _ => None,
        });
        let term = |value: &Value| match value {
            Value::Inst(id) => self.source.values[id.0 as usize].first().map(|lane| lane.bits),
            Value::Param(index) => self.source.params[*index as usize].first().map(|lane| lane.bits),
            _ => value.as_bits().map(|bits| self.terms.constant(bits)),
        };
        let others =
            compared.filter(|_| matches!(function[phi].ty, Type::Int(_))).filter_map(term).unique().take(MOST_TESTED);
        others.cartesian_product([Ne, Ult, Ugt, Slt, Sgt]).map(|(other, predicate)| Test { predicate, other }).collect()
    }

    pub(super) fn weaken_source_phis(
        &mut self,
        meeting: &Meeting,
        invariant: &mut Invariant,
        is_first: bool,
    ) -> Result<(), Unmet> {
        // An integer would lose the pointer that it was made from.
        let is_address = |lane: &Scalar| lane.provenance == Term::NO_PROVENANCE && lane.origin != 0;
        if self.pair.makes_pointers && meeting.arrivals[0].phis.iter().flatten().any(is_address) {
            return Err(Unmet);
        }
        let (function, values) = (self.pair.side(Side::Source).function, &meeting.arrivals[0].phis);
        let types = phis(function, meeting.cut.blocks[0]).map(|id| &function[id].ty).collect_vec();
        for (index, (phi, lanes)) in invariant.source.iter_mut().zip(values).enumerate() {
            phi.fixed.take_if(|fixed| !are_same(fixed, lanes));
            phi.equals.retain(|&other| types[other] == types[index] && are_same(&values[other], lanes));
            let lost = phi.provenance.take_if(|provenance| *provenance != lanes[0].provenance);
            if phi.provenance.is_none() {
                for provenance in lanes.iter().map(|lane| lane.provenance).chain(lost) {
                    self.cover_pointer(&mut invariant.drift, provenance);
                }
            }
            phi.tests.retain(|test| {
                let holds = self.compare(test.predicate, lanes[0].bits, test.other);
                self.holds(holds) && self.has_one_value(test.other)
            });
            phi.bounds = self.joined_bounds(meeting, Some(phi.bounds).filter(|_| !is_first), lanes);
        }
        Ok(())
    }

    fn joined_bounds(&mut self, meeting: &Meeting, before: Option<Bounds>, lanes: &[Scalar]) -> Bounds {
        match before {
            Some(before) if before == Bounds::default() => before,
            Some(before) => before.join(self.bounds(lanes), meeting.cut.is_loop),
            None => self.bounds(lanes),
        }
    }

    fn bounds(&mut self, lanes: &[Scalar]) -> Bounds {
        let &[lane] = lanes else { return Bounds::default() };
        let Some(range) = self.facts.range(self.terms, lane.bits) else { return Bounds::default() };
        let (width, is_zero) = (self.terms.width(lane.bits), self.terms.is_null(lane.bits));
        let (known, low) = self.facts.low_bits(self.terms, lane.bits);
        let leading_zeros = range.unsigned.1.leading_zeros().saturating_sub(64 - width);
        Bounds {
            is_defined: self.truth(lane.poison) == Some(false) && self.has_one_value(lane.bits),
            is_nonzero: self.truth(is_zero) == Some(false),
            leading_zeros: leading_zeros.max(self.is_sum_without_sign(lane).into()),
            trailing_zeros: low.trailing_zeros().min(known).min(MOST_ZEROS).min(width),
        }
    }

    /// Whether a scalar is the sum of two numbers that are not negative, and is poison if that overflows.
    fn is_sum_without_sign(&mut self, lane: Scalar) -> bool {
        let causes = self.terms.reachable(&[lane.poison], |term| self.terms.op(term) == Op::Binary(Binary::Or));
        causes.into_iter().sorted().any(|cause| {
            let crate::term::Node { op, args: [a, b, _], .. } = self.terms.node(cause);
            let is_positive =
                |term| self.facts.range(self.terms, term).is_some_and(|range| range.sign() == Some(false));
            op == Op::Compare(Compare::AddWrapsSigned)
                && is_positive(a)
                && is_positive(b)
                && self.terms.add(a, b) == lane.bits
        })
    }

    pub(super) fn first_candidates(&mut self, meeting: &Meeting, peekable: &[InstId]) -> Vec<Vec<Candidate>> {
        let (function, block) = (self.pair.side(Side::Source).function, meeting.cut.blocks[0]);
        let ahead = || phis(function, block).chain(peekable.iter().copied());
        let types = self.target_types(meeting.arrivals[0].cut);
        let candidates = |ty: &Type| {
            let is_resizable =
                |id: &InstId| matches!((&function[*id].ty, ty), (Type::Int(old), Type::Int(new)) if old != new);
            let resized =
                phis(function, block).filter(is_resizable).cartesian_product([Extension::Sign, Extension::Zero]);
            let values = ahead().filter(|&id| function[id].ty == *ty).map(Like::Value);
            let likes = values.chain(self.places_for(meeting, ty).into_iter().map(Like::Cell));
            let likes = likes.chain(resized.map(|(id, extension)| Like::Resized(id, extension)));
            likes.map(|like| Candidate { like, is_telling: false, is_exact: true, bounds: None }).collect()
        };
        types.into_iter().map(candidates).collect()
    }

    /// Where the source may keep a value of some type that the target has in a phi.
    fn places_for(&mut self, meeting: &Meeting, ty: &Type) -> Vec<Place> {
        let Some(bytes @ 1..) = self.pair.layout.store_size(ty) else { return Vec::new() };
        let lone = self.objects.locals.iter().filter(|local| self.is_lone(local));
        let lone = lone.filter_map(|local| Some((local.number, self.terms.as_u64(local.size?)?))).collect_vec();
        let mut places = Vec::new();
        for (number, size) in lone {
            let (object, space) = (self.object(number), self.pair.layout.alloca_space());
            let start = self.pointer_to(object, space);
            let start = self.place(start, space);
            places.extend((0..size / bytes).take(MOST_CELLS).map(|index| start.moved((index * bytes) as i64)));
        }
        let watched = self.watched(meeting).into_iter().filter(|loc| loc.bytes == Some(bytes as i64));
        places.into_iter().chain(watched.map(|loc| loc.at)).unique().collect()
    }

    pub(super) fn weaken_target_phis(&mut self, meeting: &Meeting, known: &mut Knowledge) -> Result<(), Unmet> {
        let types = self.target_types(meeting.arrivals[0].cut);
        for (index, lanes) in meeting.arrivals[1].phis.iter().enumerate() {
            let (phi, candidates) = (&mut known.invariant.target[index], &mut known.candidates[index]);
            let had_telling = candidates.iter().any(|candidate| candidate.is_telling);
            let later = &known.invariant.peekable;
            let peek = |path: &mut Self| {
                candidates.iter().map(|one| path.peek_like(one.like, types[index], later)).collect_vec()
            };
            let mut likes = self.at_source_arrival(meeting, peek).into_iter();
            candidates.retain_mut(|candidate| {
                likes.next().flatten().is_some_and(|like| self.still_fits(meeting, candidate, &like, lanes))
            });
            if matches!(phi, TargetPhi::Fixed(fixed) if are_same(fixed, lanes)) {
                continue;
            }
            let telling =
                candidates.iter().filter(|candidate| candidate.is_telling).min_by_key(|found| !found.is_exact);
            let is_open = lanes.iter().all(|lane| self.is_open(*lane));
            // The phi of a loop may yet be one that nothing depends on. Any other cut can be done without.
            if telling.is_none() && (had_telling || !is_open) && !(self.sweeps() && meeting.cut.is_loop) {
                return Err(Unmet);
            }
            *phi = telling.or(candidates.first()).map_or(TargetPhi::Poison, |candidate| {
                TargetPhi::Like(candidate.like, candidate.bounds.unwrap_or_default())
            });
        }
        Ok(())
    }

    fn is_open(&self, lane: Scalar) -> bool {
        lane.poison == Term::TRUE || self.terms.is_undef(lane.bits)
    }

    fn still_fits(&mut self, meeting: &Meeting, candidate: &mut Candidate, like: &[Scalar], lanes: &[Scalar]) -> bool {
        candidate.is_telling |= !like.iter().all(|lane| self.is_open(*lane));
        candidate.is_exact &= are_same(like, lanes);
        let fits = like.iter().zip(lanes).all(|(&like, &lane)| self.scalar_refines(like, lane));
        candidate.bounds = fits.then(|| self.joined_bounds(meeting, candidate.bounds, like));
        fits
    }

    /// Goes back to where the source arrived, for a peek.
    fn at_source_arrival<T>(&mut self, meeting: &Meeting, peek: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(&mut self.run, &mut self.source);
        let memory = std::mem::replace(&mut self.run.memory, meeting.arrivals[0].moment.memory);
        self.side = Side::Source;
        let seen = peek(self);
        (self.side, self.run.memory) = (Side::Target, memory);
        std::mem::swap(&mut self.run, &mut self.source);
        seen
    }
}
