//! The meaning of LLVM's instructions, written once, over terms.
//!
//! A run follows one path. It assumes a verified function that [`Pair`](crate::pair::Pair) has vetted, and leaves
//! behind what can be observed of it: its events, its accesses, its memory and how it ended.

mod access;
mod allocation;
mod arithmetic;
mod attributes;
mod behaviour;
mod call;
mod callee;
mod contract;
mod drift;
mod float;
mod intrinsics;
mod leaks;
mod library;
mod outcome;
mod padding;
mod pointer;
mod pure;
mod transfer;
mod value;
mod vector;

pub use access::Request;
pub use call::{CallEvent, Callee, MOST_REPEATS};
pub use drift::{Drift, Mark};
pub use leaks::Secrets;
pub use value::{Lanes, Scalar, TARGET_CHOICE, scalar_types};

use crate::claim::Rule;
use crate::memory::{Access, Memory, Reach};
use crate::ordering::Event;
use crate::pair::Side;
use crate::path::{Path, Step, Stop};
use crate::term::Term;
use ldst_ir::{BlockId, Function, InstId, MetadataId, Op, Type, Value};
use leaks::Leaks;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::Rc;

pub const TAIL_REACHES_ALLOCA: &str = "The target marks as `tail` a call that can reach an alloca.";

/// How many instructions beyond those in the function a run may execute. Longer loops count as unbounded.
const FUEL: usize = 40_000;
/// The same in a check with a budget of work. A reducer makes endless loops all the time. No route has one.
const BUDGETED_FUEL: usize = 600;
/// Nor may such a check execute more than this many for each instruction in the function.
const BUDGETED_LAPS: usize = 8;

#[derive(Clone, Debug, Default)]
pub enum End {
    Returned(Lanes),
    Unwound(Lanes),
    /// In an event that never finishes, or at the cut of a loop.
    #[default]
    Stuck,
}

/// The state of one side on one path.
#[derive(Default)]
pub struct Run {
    pub params: Vec<Lanes>,
    pub values: Vec<Lanes>,
    pub current: Option<InstId>,
    /// The last instruction that was run.
    pub last: Option<InstId>,
    pub blocks: Vec<BlockId>,
    pub memory: Memory,
    pub accesses: Vec<Access>,
    pub events: Vec<Event>,
    pub end: End,
    /// What the caller can reach at the end.
    pub left: Rc<Reach>,
    pub leaks: Leaks,
    /// Kept only against machine code, like the results of the calls, by their events.
    pub has_stored_poison: bool,
    pub results: FxHashMap<u32, Lanes>,
    pub volatile_transfers: Vec<crate::machine::VolatileTransfer>,
    /// The two sides of each `memcpy`.
    pub copies_apart: Vec<[crate::memory::Loc; 2]>,
    /// The calls that write nothing and return, which machine code may move or leave out.
    pub idle_calls: Vec<(InstId, CallEvent)>,
    pub hidden_accesses: Vec<crate::machine::HiddenAccess>,
    /// The calls whose callees the compiler may know more about than their attributes say.
    pub transparent: Vec<InstId>,
    /// Whether an indirect call went to a known function, whose own attributes were then not applied.
    pub has_resolved_callee: bool,
    odd_accesses: Vec<padding::OddAccess>,
    /// The objects that have been freed, and where.
    pub freed: Vec<(Term, Option<InstId>)>,
    /// The allocas whose lifetime has not started, or has ended.
    dead: SmallVec<[Term; 4]>,
    /// The allocas whose address nobody else knows, not even the target.
    unplaced: SmallVec<[Term; 2]>,
    /// What each call that may free can reach.
    freeing: Vec<Rc<Reach>>,
    allocations: Vec<allocation::Allocation>,
    pure_calls: Vec<pure::PureCall>,
    /// Each `freeze`'s operand and result, and whether the target has its twin yet.
    pub freezes: Vec<(Scalar, Term, bool)>,
    sole_freezes: usize,
    /// The conditions of selects that were open when they ran.
    open_selects: Vec<Term>,
    /// The values that may be undef and each gave several lanes at once: by a `select` on it, or by a `bitcast`.
    pub joint_choices: Vec<Term>,
    /// For those of a `bitcast`, the lanes.
    pub joint_lanes: Vec<(Term, Lanes)>,
    /// Whether the source spelled the `zext` of a term as a `sext`.
    extensions: FxHashMap<Term, bool>,
    /// The sums that were extended term by term, signed or not, with the condition under which they would wrap.
    exact_sums: FxHashMap<(Term, bool), Term>,
    /// The fast-math flags of each floating-point operation, by its description and operands.
    float_flags: FxHashMap<(String, Term), ldst_ir::Flags>,
    hints: Vec<pointer::Hint>,
    /// For a loaded pointer's address and provenance, the provenance in memory, which storing it puts back.
    as_loaded: FxHashMap<(Term, Term), Term>,
    /// The integers that were stored or made pointers, without a provenance.
    bare_addresses: Vec<Term>,
    scope_declarations: FxHashMap<MetadataId, u32>,
    pub exception: Lanes,
    /// How often each instruction has split the path or, for an alloca, run.
    visits: FxHashMap<InstId, u32>,
    era: u32,
    origins: u32,
    undefs: Vec<Term>,
}

enum Flow {
    Next,
    Jump(BlockId),
    Finish(End),
}

impl Run {
    /// Whether it has called a function that writes nothing but may read any foreign object.
    pub fn reads_anywhere(&self) -> bool {
        self.pure_calls.iter().any(|call| call.reads_anywhere)
    }

    pub fn makes_pure_calls(&self) -> bool {
        !self.pure_calls.is_empty()
    }
    /// What an instruction computed when it last ran.
    pub fn value(&self, inst: InstId) -> Lanes {
        self.values[inst.0 as usize].clone()
    }
}

impl<'a> Path<'_, 'a> {
    /// Whether the target has choices to make.
    pub fn has_choices(&self) -> bool {
        !self.run.undefs.is_empty() || !self.run.freezes.is_empty() || self.pair.has_atomics
    }

    pub fn function(&self) -> &'a Function {
        self.pair.side(self.side).function
    }

    /// Every term that the target has computed, and each undef that it has made.
    pub fn target_terms(&self) -> Vec<Term> {
        let computed = self.run.values.iter().flatten().flat_map(|lane| [lane.bits, lane.poison]);
        computed.chain(self.run.undefs.iter().copied()).collect()
    }

    /// How many instructions of IR the two sides have run.
    pub fn steps_taken(&self) -> usize {
        let sides = [(Side::Source, &self.source), (Side::Target, &self.run)];
        let sizes = sides.into_iter().flat_map(|(side, run)| {
            let blocks = &self.pair.side(side).function.blocks;
            run.blocks.iter().filter_map(|block| Some(blocks.get(block.0 as usize)?.insts.len()))
        });
        sizes.sum()
    }

    /// Runs the current side.
    pub fn execute(&mut self) -> Step {
        self.run = Run { values: vec![Lanes::new(); self.function().insts.len()], ..Run::default() };
        self.enter()?;
        let end = match self.run_blocks() {
            Err(Stop::Stuck) => End::Stuck,
            other => other?,
        };
        self.run.last = self.run.current;
        let is_at_cut = self.course.as_ref().is_some_and(|course| course.has_arrived(self.side));
        if is_at_cut || self.route.as_ref().is_some_and(|route| route.has_arrived(self.side)) {
            return Ok(());
        }
        self.run.end = self.leave(end)?;
        self.run.left = Rc::new(self.reach_of_caller());
        Ok(())
    }

    fn run_blocks(&mut self) -> Step<End> {
        let function = self.function();
        let budgeted = BUDGETED_FUEL.min(BUDGETED_LAPS * function.insts.len());
        let most = if self.solver.steps.is_some() && self.route.is_none() { budgeted } else { FUEL };
        let spare = self.world.as_ref().and_then(|world| world.fuel).map_or(most, |fuel| fuel.min(most));
        let mut fuel = function.insts.len() + spare * (self.side as usize + 1);
        let mut block = BlockId::ENTRY;
        loop {
            let insts = &function[block].insts;
            fuel = fuel.checked_sub(insts.len()).ok_or(Stop::Bound)?;
            let phis = if self.course.is_some() { self.enter_on_course(block)? } else { self.enter_block(block)? };
            if self.route.is_some() {
                self.follow_route(block)?;
            }
            for (index, &id) in insts.iter().enumerate().skip(phis) {
                if (index + self.run.blocks.len()).is_multiple_of(128) && self.solver.is_out_of_time() {
                    return Err(Stop::OutOfTime);
                }
                self.run.current = Some(id);
                let steered = if self.course.is_some() { self.steer(block, &function[id])? } else { None };
                match steered.map_or_else(|| self.step(id), |next| Ok(Flow::Jump(next)))? {
                    Flow::Next => {}
                    Flow::Jump(next) => block = next,
                    Flow::Finish(end) => return Ok(end),
                }
            }
        }
    }

    /// Gives all of a block's phis their values at once, and says how many there are.
    pub fn enter_block(&mut self, block: BlockId) -> Step<usize> {
        let (function, previous) = (self.function(), self.run.blocks.last().copied());
        self.run.blocks.push(block);
        let mut values = SmallVec::<[_; 4]>::new();
        for &id in &function[block].insts {
            let Op::Phi { incoming, flags } = &function[id].op else { break };
            self.run.current = Some(id);
            let Some((value, _)) = incoming.iter().find(|(_, from)| Some(*from) == previous) else {
                return self.unsupported("a phi without a value for its predecessor");
            };
            let lanes = self.operand(value)?;
            values.push((id, self.with_float_flags(lanes, &function[id].ty, *flags)));
        }
        let count = values.len();
        values.into_iter().for_each(|(id, lanes)| self.run.values[id.0 as usize] = lanes);
        Ok(count)
    }

    fn step(&mut self, id: InstId) -> Step<Flow> {
        let inst = &self.function()[id];
        let result = match &inst.op {
            Op::Br(next) => return Ok(Flow::Jump(*next)),
            Op::CondBr { condition, then, otherwise } => {
                let condition = self.defined_operand(condition, "the branch's condition")?;
                if self.route.is_some() {
                    return self.branch_on_route(condition, *then, *otherwise).map(Flow::Jump);
                }
                return Ok(Flow::Jump(if self.branch(condition, then > otherwise)? { *then } else { *otherwise }));
            }
            Op::Switch { value, default, cases } => return self.switch(value, *default, cases).map(Flow::Jump),
            Op::Ret(value) => {
                let lanes = value.as_ref().map(|value| self.operand(value)).transpose()?;
                return Ok(Flow::Finish(End::Returned(lanes.unwrap_or_default())));
            }
            Op::Resume(value) => return Ok(Flow::Finish(End::Unwound(self.operand(value)?))),
            Op::Unreachable => {
                return self.require(Term::FALSE, Rule::Other("reaches `unreachable`")).map(|()| Flow::Next);
            }
            Op::Call(call) => match self.call(inst, call)? {
                Some(result) => result,
                None => return Ok(Flow::Finish(End::Unwound(self.run.exception.clone()))),
            },
            Op::Invoke { call, normal, unwind } => {
                let Some(result) = self.call(inst, call)? else { return Ok(Flow::Jump(*unwind)) };
                self.run.values[id.0 as usize] = result;
                return Ok(Flow::Jump(*normal));
            }
            Op::LandingPad { .. } => self.landing_pad(&inst.ty)?,
            Op::Alloca { element, count, .. } => self.alloca(id, element, count.as_ref())?,
            Op::Load { pointer, access } => self.load(inst, pointer, access)?,
            Op::Store { value, pointer, access } => self.store(inst, value, pointer, access)?,
            Op::AtomicRmw { .. } | Op::CmpXchg { .. } => self.update(inst)?,
            Op::Fence(atomic) => self.fence(atomic)?,
            Op::DebugRecord { .. } => Lanes::new(),
            op => self.compute(op, &inst.ty)?,
        };
        self.run.values[id.0 as usize] = result;
        Ok(Flow::Next)
    }

    /// An operation that touches no memory: an instruction, or a constant expression.
    pub fn compute(&mut self, op: &Op, ty: &Type) -> Step<Lanes> {
        match op {
            Op::Binary { op, flags, lhs, rhs } => self.binary(*op, *flags, lhs, rhs, ty),
            Op::ICmp { predicate, flags, lhs, rhs } => self.icmp(*predicate, *flags, lhs, rhs),
            Op::FCmp { predicate, flags, lhs, rhs } => self.fcmp(*predicate, *flags, lhs, rhs),
            Op::FNeg { flags, value } => self.fneg(*flags, value, ty),
            Op::Cast { op, flags, value } => self.cast(*op, *flags, value, ty),
            Op::Select { flags, condition, then, otherwise } => {
                let lanes = self.select(condition, then, otherwise)?;
                Ok(self.with_float_flags(lanes, ty, *flags))
            }
            Op::Freeze(value) if let Some(frozen) = self.sole_freeze(value)? => Ok(smallvec::smallvec![frozen]),
            Op::Freeze(value) => Ok(self.operand(value)?.into_iter().map(|lane| self.freeze(lane)).collect()),
            Op::Gep { flags, element, base, indices } => self.gep(*flags, element, base, indices, ty),
            Op::ExtractElement { vector, index } => self.extract_element(vector, index),
            Op::InsertElement { vector, element, index } => self.insert_element(vector, element, index),
            Op::ShuffleVector { first, second, mask } => self.shuffle(first, second, mask),
            Op::ExtractValue { aggregate, path } => self.extract_value(aggregate, path),
            Op::InsertValue { aggregate, element, path } => self.insert_value(aggregate, element, path),
            _ => self.unsupported("an instruction in this position"),
        }
    }

    pub fn defined_operand(&mut self, value: &Value, what: &'static str) -> Step<Term> {
        let scalar = self.scalar(value)?;
        self.require_defined(scalar, what)?;
        Ok(scalar.bits)
    }

    /// Counts one more split at the current instruction. Only in a loop can there be a second.
    pub fn count_visit(&mut self, most: u32) -> Step {
        self.route.iter_mut().try_for_each(|route| route.count_split(self.side))?;
        let Some(id) = self.run.current else { return Ok(()) };
        let visits = self.run.visits.entry(id).or_default();
        *visits += 1;
        // The target may need more iterations than the source, or test its conditions more often.
        let most = if self.side == Side::Source { most } else { 4 * most + 8 };
        if *visits > most { Err(Stop::Bound) } else { Ok(()) }
    }

    pub fn branch(&mut self, condition: Term, first: bool) -> Step<bool> {
        let condition = self.pinned(condition);
        if let Some(known) = self.truth(condition) {
            return Ok(known);
        }
        self.count_visit(self.bound + 1)?;
        Ok(self.decide(condition, first))
    }

    fn switch(&mut self, value: &Value, default: BlockId, cases: &[(ldst_ir::Bits, BlockId)]) -> Step<BlockId> {
        let value = self.defined_operand(value, "the switch's operand")?;
        let mut counted = false;
        for (case, block) in cases {
            let case = self.terms.constant(case);
            let matches = self.terms.eq(value, case);
            if self.truth(matches).is_none() && !std::mem::replace(&mut counted, true) {
                self.count_visit(self.bound + 1)?;
            }
            if self.decide(matches, true) {
                return Ok(*block);
            }
        }
        Ok(default)
    }
}
