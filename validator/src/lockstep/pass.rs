//! Passing a cut: skipping to it from its fork, and assuming its invariant.
//!
//! The source's memory changes as if by a call. The target's is then the source's, with poison in what is stale.

use super::course::Stage;
use super::cuts::phis;
use super::invariant::{Bounds, Invariant, SourcePhi, TargetPhi};
use crate::exec::{Lanes, Mark, Scalar, scalar_types};
use crate::memory::{Data, Effect, Memory, Write};
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::Term;
use itertools::Itertools;
use ldst_ir::{Bits, BlockId, StructType, Type};

/// The source just after a cut.
pub struct Passed {
    pub event: u32,
    memory: Memory,
    mark: Mark,
    /// For each phi of the target, the value that it refines, unless that is poison.
    likes: Vec<Option<Lanes>>,
}

impl<'a> Path<'_, 'a> {
    pub(super) fn pass_cut(&mut self, stage: &Stage, block: BlockId) -> Step {
        let invariant = &*stage.invariant;
        self.let_out(&invariant.drift);
        let event = self.cut_event(invariant.drift.has_events)?;
        self.set_dead(&invariant.dead[self.side as usize]);
        if self.side == Side::Source {
            self.skip_in_memory(&invariant.drift, event);
            self.skip_source_phis(invariant, event, block);
        } else {
            self.follow_source(invariant, block);
        }
        self.drift(&invariant.drift);
        if self.side == Side::Source {
            self.note_passed(stage, event);
        }
        Ok(())
    }

    /// The types of the target's phis at a cut.
    pub(super) fn target_types(&mut self, cut: usize) -> Vec<&'a Type> {
        let function = self.pair.side(Side::Target).function;
        phis(function, self.course().cuts.all[cut].blocks[1]).map(|id| &function[id].ty).collect()
    }

    fn note_passed(&mut self, stage: &Stage, event: u32) {
        let passed = Passed { event, memory: self.run.memory, mark: self.mark(), likes: Vec::new() };
        self.course().passed.push(passed);
        let types = self.target_types(stage.cut);
        let like = |(phi, ty): (&TargetPhi, &Type)| match phi {
            TargetPhi::Fixed(lanes) => Some(lanes.clone()),
            TargetPhi::Like(like, bounds) => {
                let lanes = self.peek_like(*like, ty, &stage.invariant.peekable)?;
                lanes.iter().for_each(|&lane| self.assume_bounds(lane, *bounds));
                Some(lanes)
            }
            TargetPhi::Poison => None,
        };
        let likes = stage.invariant.target.iter().zip(types).map(like).collect_vec();
        self.course().passed.last_mut().into_iter().for_each(|passed| passed.likes.clone_from(&likes));
    }

    fn skip_source_phis(&mut self, invariant: &Invariant, event: u32, block: BlockId) {
        let (function, ids) = (self.function(), phis(self.function(), block).collect_vec());
        let fields = ids.iter().map(|&id| function[id].ty.clone()).collect();
        let all = Type::Struct(StructType { name: None, fields, packed: false }.into());
        let mut arbitrary = self.outcome(event, &all).into_iter();
        for (&id, phi) in ids.iter().zip(&invariant.source) {
            let any: Lanes = arbitrary.by_ref().take(scalar_types(&function[id].ty).len()).collect();
            self.run.values[id.0 as usize] = match (&phi.fixed, phi.equals.first()) {
                (Some(fixed), _) => self.adopt(fixed),
                (None, Some(&earlier)) => self.run.value(ids[earlier]),
                (None, None) => any.into_iter().map(|lane| self.bounded(lane, phi)).collect(),
            };
        }
    }

    /// An arbitrary scalar, with what is known of a phi.
    fn bounded(&mut self, mut lane: Scalar, phi: &SourcePhi) -> Scalar {
        lane.provenance = phi.provenance.unwrap_or(lane.provenance);
        if phi.bounds.is_defined {
            lane.poison = Term::FALSE;
        }
        self.assume_bounds(lane, phi.bounds);
        for test in &phi.tests {
            let holds = self.compare(test.predicate, lane.bits, test.other);
            self.axiom(holds);
        }
        lane
    }

    fn assume_bounds(&mut self, lane: Scalar, bounds: Bounds) {
        let Bounds { is_defined, is_nonzero, leading_zeros, trailing_zeros } = bounds;
        let width = self.terms.width(lane.bits);
        let limit = self.terms.constant(&Bits::new(width, 1).shl((width - leading_zeros).min(width - 1)));
        let ruled_out = [
            is_defined.then_some(lane.poison),
            is_defined.then(|| self.terms.varies(lane.bits)),
            is_nonzero.then(|| self.terms.is_null(lane.bits)),
            (leading_zeros > 0).then(|| self.terms.ule(limit, lane.bits)),
            (trailing_zeros > 0)
                .then(|| self.terms.aligned_bits(lane.bits, trailing_zeros))
                .map(|is| self.terms.not(is)),
        ];
        for condition in ruled_out.into_iter().flatten() {
            let fact = self.terms.not(condition);
            self.axiom(fact);
        }
    }

    fn follow_source(&mut self, invariant: &Invariant, block: BlockId) {
        let (index, accesses) = (self.course().passed_by_target, self.run.accesses.len());
        let course = self.course();
        (course.passed_by_target, course.settled_accesses) = (index + 1, accesses);
        let Passed { memory, mark, likes, .. } = &mut course.passed[index];
        let (memory, mark, likes) = (*memory, std::mem::take(mark), std::mem::take(likes));
        // The course that ends at this cut answers for the way here.
        self.claims.clear();
        self.forget_source_choices(&mark);
        self.run.memory = memory;
        for &loc in &invariant.stale {
            let poison = self.poison(8);
            self.apply(Effect::Write(Write::new(loc, Data::Repeat(poison))));
        }
        invariant.stale_objects.iter().for_each(|&object| self.spoil(object));
        for (id, like) in phis(self.function(), block).zip(likes) {
            let types = scalar_types(&self.function()[id].ty).into_iter();
            let lanes = like.unwrap_or_else(|| types.map(|ty| self.poison(self.width(ty))).collect());
            self.run.values[id.0 as usize] = self.adopt(&lanes);
        }
    }

    /// Lanes from another run. Origins are numbered in each by itself.
    fn adopt(&mut self, lanes: &[Scalar]) -> Lanes {
        let origin =
            |path: &mut Self, lane: &Scalar| if lane.provenance == Term::NO_PROVENANCE { 0 } else { path.new_origin() };
        lanes.iter().map(|lane| Scalar { origin: origin(self, lane), ..*lane }).collect()
    }
}
