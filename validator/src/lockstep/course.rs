//! Steering a path to the forks of the cuts that it is to pass, and ending it at the next cut.
//!
//! A course stands for the runs that take its blocks. A path that leaves it is another course's.

use super::cuts::{Cuts, phis};
use super::invariant::Invariant;
use super::pass::Passed;
use crate::exec::{Lanes, Mark};
use crate::memory::{Loc, Memory};
use crate::pair::Side;
use crate::path::{Path, Step, Stop};
use crate::term::{Input, Term};
use ldst_ir::{BlockId, Inst, Op};
use std::ops::Range;
use std::rc::Rc;

/// A cut to pass.
#[derive(Clone)]
pub struct Stage {
    pub cut: usize,
    /// How many blocks each side has entered at its fork.
    pub after: [usize; 2],
    pub invariant: Rc<Invariant>,
}

/// The way to a cut, with the cuts on it and that one.
#[derive(Default)]
pub struct Prefix {
    pub blocks: [Vec<BlockId>; 2],
    pub stages: Vec<Stage>,
}

/// One side at some point.
#[derive(Clone)]
pub struct Moment {
    pub block: BlockId,
    /// How many blocks it has entered, and how many cuts it has passed.
    pub blocks: usize,
    pub passed: usize,
    pub memory: Memory,
    pub mark: Mark,
}

pub struct Arrival {
    pub cut: usize,
    pub moment: Moment,
    pub phis: Vec<Lanes>,
}

pub struct Course {
    pub(super) cuts: Rc<Cuts>,
    pub(super) prefix: Rc<Prefix>,
    /// The cuts that the source has passed.
    pub(super) passed: Vec<Passed>,
    /// How many of them the target has, and how many accesses it had made by the last.
    pub(super) passed_by_target: usize,
    pub(super) settled_accesses: usize,
    /// The calls whose results the source has taken to be new objects, by their events.
    allocating: Vec<u32>,
    pub(super) forks: [Vec<Moment>; 2],
    pub(super) arrivals: [Option<Arrival>; 2],
    pub(super) is_left: bool,
}

/// Whether an instruction always goes on to the next, and is neither an event nor a choice.
fn is_foreseeable(inst: &Inst) -> bool {
    match &inst.op {
        Op::Load { access, .. } | Op::Store { access, .. } => access.is_plain(),
        Op::Call(call) => call.callee.as_global().is_some_and(|name| name.starts_with("llvm.dbg.")),
        Op::Phi { .. } | Op::Binary { .. } | Op::ICmp { .. } | Op::FCmp { .. } | Op::Cast { .. } => true,
        Op::Gep { .. } | Op::Select { .. } | Op::ExtractValue { .. } | Op::DebugRecord { .. } => true,
        _ => false,
    }
}

impl Course {
    pub(super) fn new(cuts: Rc<Cuts>, prefix: Rc<Prefix>) -> Course {
        let (passed, passed_by_target, settled_accesses, allocating, forks, arrivals, is_left) = Default::default();
        Course { cuts, prefix, passed, passed_by_target, settled_accesses, allocating, forks, arrivals, is_left }
    }

    pub fn has_arrived(&self, side: Side) -> bool {
        self.arrivals[side as usize].is_some()
    }

    /// How many of the target's accesses another course answers for.
    pub fn settled_accesses(&self) -> usize {
        self.settled_accesses
    }

    /// The source's events after the last cut that the target has passed, up to and with the next cut.
    pub fn events_at_hand(&self) -> Range<usize> {
        let after = |index: usize| self.passed.get(index).map(|passed| passed.event as usize + 1);
        self.passed_by_target.checked_sub(1).and_then(after).unwrap_or(0)
            ..after(self.passed_by_target).unwrap_or(usize::MAX)
    }

    /// Whether what an event skips leaves some bytes as they are.
    pub fn keeps(&self, event: u32, loc: &Loc) -> bool {
        let Ok(index) = self.passed.binary_search_by_key(&event, |passed| passed.event) else { return false };
        self.prefix.stages[index].invariant.kept.iter().any(|kept| kept.at.tag == loc.at.tag && kept.contains(loc))
    }

    fn count_passed(&self, side: Side) -> usize {
        if side == Side::Source { self.passed.len() } else { self.passed_by_target }
    }
}

impl Path<'_, '_> {
    pub(super) fn course(&mut self) -> &mut Course {
        self.course.as_mut().expect("the path is one of a proof in lockstep")
    }

    /// The block that is to come after this one, on the way to a cut.
    fn next_on_course(&self) -> Option<BlockId> {
        self.course.as_ref()?.prefix.blocks[self.side as usize].get(self.run.blocks.len()).copied()
    }

    /// The cut that is to be passed from the end of this block.
    fn stage_at_hand(&self) -> Option<Stage> {
        let course = self.course.as_ref()?;
        let stage = course.prefix.stages.get(course.count_passed(self.side))?;
        (stage.after[self.side as usize] == self.run.blocks.len()).then(|| stage.clone())
    }

    fn moment(&mut self, block: BlockId) -> Moment {
        let side = self.side;
        let passed = self.course().count_passed(side);
        Moment { block, blocks: self.run.blocks.len(), passed, memory: self.run.memory, mark: self.mark() }
    }

    /// Gives a block's phis their values, and says how many there are.
    pub fn enter_on_course(&mut self, block: BlockId) -> Step<usize> {
        let (side, expected) = (self.side, self.next_on_course());
        self.require_course(expected.is_none_or(|expected| expected == block))?;
        if let Some(stage) = self.stage_at_hand() {
            self.run.blocks.push(block);
            return self.pass_cut(&stage, block).map(|()| phis(self.function(), block).count());
        }
        let count = self.enter_block(block)?;
        let Some(cut) = self.course().cuts.at(side, block).filter(|_| expected.is_none()) else { return Ok(count) };
        let phis = phis(self.function(), block).map(|id| self.run.value(id)).collect();
        let moment = self.moment(block);
        self.cut_event(true)?;
        self.course().arrivals[side as usize] = Some(Arrival { cut, moment, phis });
        if side == Side::Source { Ok(count) } else { Err(Stop::Stuck) }
    }

    /// Called before each instruction. Gives the block to go on with in its place, if the course has settled that.
    pub fn steer(&mut self, block: BlockId, inst: &Inst) -> Step<Option<BlockId>> {
        let side = self.side;
        if is_foreseeable(inst) {
            return Ok(None);
        }
        if self.course().has_arrived(side) {
            return Err(Stop::Stuck);
        }
        if !inst.op.is_terminator() {
            return Ok(None);
        }
        if self.course().cuts.is_fork(side, block) {
            let moment = self.moment(block);
            self.course().forks[side as usize].push(moment);
        }
        let Some(next) = self.next_on_course() else { return Ok(None) };
        if self.stage_at_hand().is_none() {
            let Some(condition) = self.leads_to(&inst.op, next)? else { return Ok(None) };
            self.keep_course(condition)?;
        }
        Ok(Some(next))
    }

    /// The condition under which a branch goes to a block, if it is one that only tests a value.
    fn leads_to(&mut self, op: &Op, next: BlockId) -> Step<Option<Term>> {
        Ok(match op {
            Op::CondBr { condition, then, otherwise } => {
                let condition = self.defined_operand(condition, "the branch's condition")?;
                Some(self.terms.ite(condition, Term::of(*then == next), Term::of(*otherwise == next)))
            }
            Op::Switch { value, default, cases } => {
                let value = self.defined_operand(value, "the switch's operand")?;
                let others = cases.iter().filter(|case| (case.1 == next) != (*default == next));
                let matches = others.fold(Term::FALSE, |any, (case, _)| {
                    let case = self.terms.constant(case);
                    let is_it = self.terms.eq(value, case);
                    self.terms.or(any, is_it)
                });
                Some(if *default == next { self.terms.not(matches) } else { matches })
            }
            _ => None,
        })
    }

    /// Whether an event never finishes, or throws, if the course has settled that.
    pub fn outcome_on_course(&mut self, input: Input, condition: Term) -> Option<bool> {
        let next = self.next_on_course().filter(|_| matches!(input, Input::Stops | Input::Unwinds))?;
        let catches = matches!(self.function()[self.run.current?].op, Op::Invoke { unwind, .. } if unwind == next);
        let value = input == Input::Unwinds && catches;
        let taken = if value { condition } else { self.terms.not(condition) };
        self.keep_course(taken).ok().map(|()| value)
    }

    /// Whether what a call returns may be taken for a new object. None can be made before a cut.
    pub fn may_allocate(&mut self, event: u32) -> bool {
        let (Some(course), Some(&block)) = (self.course.as_deref_mut(), self.run.blocks.last()) else { return true };
        course.allocating.extend((self.side == Side::Source && course.cuts.is_past_all(block)).then_some(event));
        course.allocating.contains(&event)
    }

    fn keep_course(&mut self, condition: Term) -> Step {
        let truth = self.truth(condition);
        self.require_course(truth != Some(false))?;
        if truth.is_none() {
            self.taken.push(condition);
            self.facts.assume(self.terms, condition);
        }
        Ok(())
    }

    fn require_course(&mut self, is_on_it: bool) -> Step {
        self.course().is_left |= !is_on_it;
        if is_on_it { Ok(()) } else { Err(Stop::Undefined) }
    }
}
