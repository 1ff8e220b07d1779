//! Running machine code as the target of a check.
//!
//! Machine code has no poison, undef or provenance: only registers and flat addresses. A [`Lifter`] gives each of its
//! target's instructions a meaning in terms of a [`Machine`], which does all that targets have in common. The source
//! has run by then, so the machine can tell from it what an address points into ([`locate`]), which access is which
//! event ([`twins`]) and what a callee takes ([`calls`]). Each of those is a guess that the claims then check: a wrong
//! one can lose a proof, but not make one.

mod access;
mod arithmetic;
mod calls;
mod convention;
mod cuts;
mod flags;
mod frame;
mod lanes;
mod library;
mod linkage;
mod locate;
mod order;
mod outline;
mod parameters;
mod registers;
mod retry;
mod slots;
mod symbols;
mod transfers;
mod twins;
mod update;

pub use access::Reference;
pub use arithmetic::float_type;
pub use calls::{Destination, Site};
pub use convention::{Block, Extension, Home, Member, Part, Passing, Signature};
pub use cuts::{Holder, Snapshot};
pub use flags::{Condition, ConditionNames, Flags};
pub use frame::{Placement, Stack};
pub use lanes::Lane;
pub use linkage::{Abi, Linkage};
pub use order::{Marks, Orders, Scope, Sequential};
pub use outline::{Control, Outline};
pub use registers::{Bank, Register};
pub use retry::{Cause, Phase};
pub use slots::Slots;
pub use transfers::VolatileTransfer;
pub use update::Change;

use crate::claim::{Fault, Rule};
use crate::exec::{End, Lanes, Run};
use crate::path::{Path, Step, Stop};
use crate::term::{Term, Terms};
use crate::{Kind, Subject};
use ldst_ir::machine::{Instruction, Listing, Operand};
use ldst_ir::{AddrSpace, InstId, Processor, Type};

/// How many instructions a run may execute. Longer loops count as unbounded.
const FUEL: usize = 400_000;

/// What is the same for all code of a target.
pub struct Architecture {
    /// [`run`], for the target's lifter.
    pub run: fn(&mut Path) -> Step<End>,
    pub banks: &'static [Bank],
    /// How many low bits of a register a callee must preserve.
    pub preserved: fn(Register) -> u32,
    /// A read cannot fault within an aligned block of this many bytes that the source touches.
    pub granule: u64,
    /// The sizes of the vectors, and of the widest scalar, that a volatile access must move with one instruction.
    pub whole_vectors: &'static [u64],
    pub whole_scalar: u64,
    /// What the memory model orders without being asked.
    pub implied_orders: Orders,
    pub sequential: Sequential,
    /// Spaces that only the threads of a scope share.
    pub local_spaces: &'static [(AddrSpace, &'static str)],
    /// The result of a call of the source, if the callee is one of the target's own intrinsics.
    pub intrinsic: Intrinsic,
    pub hidden_memory: Option<HiddenMemory>,
    /// `None` if loops are not proved.
    pub control: Option<Control>,
}

type Intrinsic = fn(&mut Path, &str, &[Lanes], &Type) -> Step<Option<Lanes>>;

/// Memory that intrinsics reach through descriptors, which stands as one global.
#[derive(Clone, Copy)]
pub struct HiddenMemory {
    pub name: &'static str,
    pub space: AddrSpace,
    pub size: u64,
    /// Pointers of this space are descriptors.
    pub descriptor_space: AddrSpace,
    pub is_used_by: fn(&str) -> bool,
}

/// An access of the source to hidden memory, with what its target needs to remember of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct HiddenAccess {
    pub address: Term,
    pub bytes: u32,
    pub policy: u64,
}

/// The meaning of one target's instructions, and any state that is not in a register.
pub trait Lifter: Clone {
    /// Sets up the stack, and puts the arguments where the function finds them.
    fn enter(m: &mut Machine) -> Step<Self>;

    fn step(&mut self, m: &mut Machine, instruction: &Instruction) -> Step<Flow>;

    /// A number that differs whenever the lifter's own state does. Only a target with a [`Control`] needs one.
    fn fingerprint(&self, _: &Machine) -> usize {
        0
    }
}

/// Where control goes after an instruction.
pub enum Flow {
    Next,
    /// To an index into the listing.
    Jump(usize),
    /// The instruction goes again, or jumps back to here, for the sake of other threads or lanes. See [`retry`].
    Retry(Cause),
    Finish(End),
}

/// A function in a listing.
pub struct Code<'a> {
    pub listing: &'a Listing,
    entry: usize,
    pub processor: Processor,
    pub architecture: &'static Architecture,
    has_virtual_registers: bool,
}

impl<'a> Code<'a> {
    /// The error names what is unsupported.
    pub fn new(source: Subject, listing: &'a Listing, entry: usize, processor: &Processor) -> Result<Code<'a>, String> {
        let (module, triple) = (source.module, source.module.triple.as_deref().unwrap_or_default());
        let is_usual =
            module.layout.pointer_bits(0) == 64 && !["windows", "apple"].iter().any(|os| triple.contains(os));
        let architecture = crate::target::architecture(module.target()).filter(|_| is_usual);
        Ok(Code {
            listing,
            entry,
            processor: processor.for_function(source.function),
            architecture: architecture.ok_or_else(|| format!("assembly for `{triple}`"))?,
            has_virtual_registers: listing.setting("", ldst_ir::machine::VIRTUAL_REGISTERS).is_some(),
        })
    }
}

/// One run of machine code. It derefs to the term graph, whose constructors are a lifter's arithmetic.
pub struct Machine<'m, 'p, 'a> {
    pub path: &'m mut Path<'p, 'a>,
    pub code: &'p Code<'a>,
    /// The index of the instruction that is running.
    pub position: usize,
    pub flags: Flags,
    /// Whether any access that is not aligned to its size may fault, so that a volatile one may be split.
    pub is_strictly_aligned: bool,
    registers: registers::File,
    frame: frame::Frame,
    sums: arithmetic::Sums,
    progress: twins::Progress,
    order: order::Trace,
    transfers: transfers::Transfers,
    attempt: retry::Attempt,
    junk: u32,
    /// How many instructions have run.
    steps: usize,
    next_look_at_clock: usize,
}

impl std::ops::Deref for Machine<'_, '_, '_> {
    type Target = Terms;

    fn deref(&self) -> &Terms {
        self.path.terms
    }
}

impl std::ops::DerefMut for Machine<'_, '_, '_> {
    fn deref_mut(&mut self) -> &mut Terms {
        self.path.terms
    }
}

impl Path<'_, '_> {
    /// Runs the target, which is machine code.
    pub fn execute_code(&mut self) -> Step {
        // What the source ever lets out is taken to be out from the start.
        self.run = Run::default();
        self.run.leaks = self.source.leaks.clone();
        let Some(code) = &self.pair.code else { return self.execute() };
        self.run.end = match (code.architecture.run)(self) {
            Err(Stop::Stuck) => End::Stuck,
            other => other?,
        };
        self.run.last = self.run.current;
        // The code's branches may have settled which lanes of a masked access are on.
        for index in 0..self.source.accesses.len() {
            let guard = self.source.accesses[index].guard;
            self.source.accesses[index].guard = self.truth(guard).map_or(guard, Term::of);
        }
        Ok(())
    }
}

pub fn run<L: Lifter>(path: &mut Path) -> Step<End> {
    let code = path.pair.code.as_ref().expect("the target is machine code");
    let mut m = Machine {
        code,
        position: code.entry,
        flags: Flags::Unknown,
        is_strictly_aligned: true,
        registers: Default::default(),
        frame: Default::default(),
        sums: Default::default(),
        progress: twins::Progress::new(&path.source),
        order: Default::default(),
        transfers: Default::default(),
        attempt: Default::default(),
        junk: 0,
        steps: 0,
        next_look_at_clock: 256,
        path,
    };
    m.path.run.current = Some(InstId(code.entry as u32));
    let mut lifter = L::enter(&mut m)?;
    let end = m.run_to_end(&mut lifter);
    if matches!(end, Ok(_) | Err(Stop::Stuck)) {
        m.judge_orders()?;
    }
    end
}

impl<'a> Machine<'_, '_, 'a> {
    fn run_to_end<L: Lifter>(&mut self, lifter: &mut L) -> Step<End> {
        loop {
            if let Some(end) = self.advance(lifter)? {
                return Ok(end);
            }
        }
    }

    fn advance<L: Lifter>(&mut self, lifter: &mut L) -> Step<Option<End>> {
        self.steps += 1;
        if self.steps > FUEL {
            return Err(Stop::Bound);
        }
        // One instruction may take several steps, so a loop can miss each multiple of a number.
        if self.steps >= self.next_look_at_clock {
            self.next_look_at_clock = self.steps + 256;
            if self.path.solver.is_out_of_time() {
                return Err(Stop::OutOfTime);
            }
        }
        self.path.run.current = Some(InstId(self.position as u32));
        self.follow_route(lifter)?;
        match lifter.step(self, self.instruction())? {
            Flow::Next if self.instruction().mnemonic == Instruction::END => {
                return self.fail(Kind::Ub, "The target runs past the end of its function.");
            }
            Flow::Next => self.position += 1,
            Flow::Jump(index) => self.position = index,
            Flow::Retry(cause) => self.settle_retries(lifter, cause)?,
            Flow::Finish(end) => return Ok(Some(end)),
        }
        Ok(None)
    }

    pub fn instruction(&self) -> &'a Instruction {
        &self.code.listing.instructions[self.position]
    }

    /// The instruction goes on to an access that stands apart from its last, as if it were the next instruction.
    pub fn next_access(&mut self) {
        self.steps += 1;
    }

    /// Drops the reservation of a load-linked.
    pub fn clear_link(&mut self) {
        self.attempt.link = None;
    }

    /// The instruction that is running has no semantics here.
    pub fn unknown<T>(&self) -> Step<T> {
        self.path.unsupported(format_args!("the instruction `{}`", self.instruction().text))
    }

    /// `value`, without which the instruction has no semantics here.
    pub fn need<T>(&self, value: Option<T>) -> Step<T> {
        value.map_or_else(|| self.unknown(), Ok)
    }

    /// The instruction that is running has an offset or a constant that its encoding has no room for.
    pub fn unencodable<T>(&mut self) -> Step<T> {
        self.fail(Kind::Ub, "The target has an instruction with an operand that it cannot encode.")
    }

    /// The target is wrong if it gets here. The text is a sentence.
    pub fn fail<T>(&mut self, kind: Kind, text: &'static str) -> Step<T> {
        self.path.claim(Term::FALSE, Fault::Trace(kind, text), None);
        Err(Stop::Undefined)
    }

    /// The target is wrong unless `goal` holds. The text is a sentence.
    pub fn claim(&mut self, goal: Term, kind: Kind, text: &'static str) {
        self.path.claim(goal, Fault::Trace(kind, text), None);
    }

    /// The instruction traps unless `condition` holds. The text completes "the target ...".
    pub fn require(&mut self, condition: Term, deed: &'static str) -> Step {
        self.path.require(condition, Rule::Other(deed))
    }

    /// Whether a branch is taken on this path.
    pub fn is_taken(&mut self, condition: Term) -> Step<bool> {
        match self.settled(condition) {
            Some(known) => Ok(known),
            None => self.path.branch(condition, false),
        }
    }

    /// A conditional branch to a label.
    pub fn branch(&mut self, condition: Term, label: &Operand) -> Step<Flow> {
        let destination = self.need(self.label(label))?;
        Ok(if self.is_taken(condition)? { Flow::Jump(destination) } else { Flow::Next })
    }

    /// The value of a condition, if the source's decisions show it. They may be spelled in another way.
    fn settled(&mut self, condition: Term) -> Option<bool> {
        let known = self.path.truth(condition);
        if known.is_some() || !self.path.uses_rules() {
            return known;
        }
        let simpler = self.under_facts(condition);
        let ways = [(simpler, true), (self.not(simpler), false)];
        let is_source_decision = |path: &mut Path, way: Term| {
            path.holds(way) || (0..path.taken_by_source).any(|index| path.bits_refine(path.taken[index], way))
        };
        if let Some(known) = self.path.constant_by_bits(simpler) {
            return known.as_bool();
        }
        let found = ways.into_iter().find(|&(way, _)| is_source_decision(self.path, way));
        let found = found.map(|way| way.1).or_else(|| self.path.settled_on_route(simpler));
        found.or_else(|| self.path.swept_condition(simpler))
    }
}

/// For a target that has no intrinsics of its own.
pub fn no_intrinsic(_: &mut Path, _: &str, _: &[Lanes], _: &Type) -> Step<Option<Lanes>> {
    Ok(None)
}
