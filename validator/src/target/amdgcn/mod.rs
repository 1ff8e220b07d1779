//! AMD's GFX9 and GFX11, for one lane of a wave under an arbitrary EXEC mask.
//!
//! A vector register is that lane's value. [`lanes`] says how a mask stands for the others, and [`waits`] when a
//! result has arrived. Code whose result depends on which lane it is, or on other lanes' values, is unsupported.
//! Pipeline hazards, which `s_nop` and `s_delay_alu` avoid, are not checked.

mod buffers;
mod entry;
mod formats;
mod lanes;
mod memory;
mod operands;
mod scalar;
mod vector;
mod waits;

use crate::Kind;
use crate::machine::{self, Architecture, Bank, Destination, Flow, Lifter, Machine, Orders, Passing, Register};
use crate::machine::{Sequential, Site};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::AddrSpace;
use ldst_ir::machine::{Instruction, Operand};

const GLOBAL: AddrSpace = 1;
const LOCAL: AddrSpace = 3;
const PRIVATE: AddrSpace = 5;

const SCALAR: u8 = 0;
const VECTOR: u8 = 1;
const SCC: Register = Register::new(2, 0);
const STACK_POINTER: Register = scalar(32);
const VCC: u32 = 106;
const M0: u32 = 124;
const NULL: u32 = 125;
const EXEC: u32 = 126;

const fn scalar(number: u32) -> Register {
    Register::new(SCALAR, number)
}

const fn vector(number: u32) -> Register {
    Register::new(VECTOR, number)
}

/// Every other group of eight registers, from the one at `first`.
const fn is_in_stripe(number: u32, first: u32) -> bool {
    number >= first && ((number - first) / 8).is_multiple_of(2)
}

pub static ARCHITECTURE: Architecture = Architecture {
    run: machine::run::<Gcn>,
    banks: &[Bank { bits: 32, count: 128 }, Bank { bits: 32, count: 256 }, Bank { bits: 1, count: 1 }],
    preserved: |register| match (register.bank, register.number) {
        (SCALAR, number @ ..106) if is_in_stripe(number, 32) || number >= 96 => 32,
        (VECTOR, number) if is_in_stripe(number, 40) => 32,
        _ => 0,
    },
    granule: 4096,
    whole_vectors: &[],
    whole_scalar: 4,
    implied_orders: Orders::empty(),
    sequential: Sequential::Leading,
    local_spaces: &[(LOCAL, "workgroup")],
    intrinsic: buffers::intrinsic,
    hidden_memory: Some(buffers::MEMORY),
    control: None,
};

/// What the processor and the function's settings decide.
#[derive(Clone, Copy)]
struct Mode {
    is_gfx11: bool,
    /// How many scalar registers a mask of lanes takes.
    mask_words: u32,
    /// The waves of a workgroup may have different first-level caches.
    spans_caches: bool,
    /// An access that faults is made again.
    replays: bool,
    allows_misalignment: bool,
    /// The size of a kernel's local memory.
    local_size: Option<u64>,
}

#[derive(Clone)]
struct Gcn {
    mode: Mode,
    passing: Passing,
    /// For a callable function, the address to return to.
    return_address: Option<Term>,
    /// The words of the descriptor through which buffer instructions reach private memory.
    scratch: Vec<Term>,
    lanes: lanes::Lanes,
    waits: waits::Waits,
    /// The address that `s_getpc_b64` gave last.
    counter: Option<Term>,
    /// The address of a kernel's dispatch packet.
    packet: Option<Term>,
    /// The index that is added to some operands of vector instructions, and whether that is the result.
    index: Option<(u32, bool)>,
}

impl Lifter for Gcn {
    fn enter(m: &mut Machine) -> Step<Gcn> {
        entry::enter(m)
    }

    fn step(&mut self, m: &mut Machine, instruction: &Instruction) -> Step<Flow> {
        let (name, operands) = (instruction.mnemonic.as_str(), &instruction.operands[..]);
        let flow = match name.split_once('_') {
            _ if let Some(flow) = self.access(m, name, operands)? => flow,
            Some(("v", "nop")) => Flow::Next,
            Some(("v", rest)) => self.vector_instruction(m, rest, operands)?,
            Some(("s", rest)) if let Some(flow) = self.control(m, rest, operands)? => flow,
            Some(("s", rest)) => self.scalar_instruction(m, rest, operands)?,
            None if name == Instruction::END && entry::is_shader(m) => self.finish(m)?,
            None if name == Instruction::END => Flow::Next,
            _ => return m.unknown(),
        };
        self.note_orders(m);
        Ok(flow)
    }
}

impl Gcn {
    /// `None` if the instruction only computes.
    fn control(&mut self, m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Option<Flow>> {
        Ok(Some(match (name, operands) {
            ("nop" | "clause" | "delay_alu" | "waitcnt_depctr" | "setprio" | "set_inst_prefetch_distance", _) => {
                Flow::Next
            }
            ("sendmsg", [message]) if operands::is_call(message, "sendmsg", "MSG_DEALLOC_VGPRS") => Flow::Next,
            ("waitcnt" | "waitcnt_vscnt", _) => self.waits.wait(m, name, operands).map(|()| Flow::Next)?,
            ("barrier", []) if !self.lanes.is_active => Flow::Next,
            ("barrier", []) => m.call_intrinsic(|name| name == "llvm.amdgcn.s.barrier")?,
            ("trap", _) if self.lanes.is_active => m.trap()?,
            ("endpgm", _) if self.return_address.is_none() && self.passing.results.is_empty() => {
                m.finish(&self.passing)?
            }
            ("branch", [label]) => m.branch(Term::TRUE, label)?,
            (_, [label]) if let Some(test) = name.strip_prefix("cbranch_") => self.branch(m, test, label)?,
            ("swappc_b64", [link, callee]) => {
                let (callee, link) = (self.source(m, callee, 64)?, m.need(self.registers(m, link))?);
                let flow = if link.first == scalar(30) { self.call(m, callee)? } else { m.unknown()? };
                m.set_junk([scalar(30), scalar(31)]);
                flow
            }
            ("setpc_b64", [to]) => self.leave(m, to)?,
            _ => return Ok(None),
        }))
    }

    fn branch(&mut self, m: &mut Machine, test: &str, label: &Operand) -> Step<Flow> {
        let (condition, if_set) = match test {
            "scc0" | "scc1" => (self.scalar_register(m, SCC)?, test == "scc1"),
            "vccz" | "vccnz" => (self.has_lanes(m, VCC)?, test == "vccnz"),
            "execz" | "execnz" => (self.has_lanes(m, EXEC)?, test == "execnz"),
            _ => return m.unknown(),
        };
        let mut ways = [m.position + 1, m.need(m.label(label))?];
        ways.rotate_left(usize::from(!if_set));
        if test.starts_with("exec") && m.path.truth(condition).is_none() && self.pass_by(m, ways)? {
            return Ok(Flow::Jump(ways[0]));
        }
        Ok(Flow::Jump(ways[usize::from(m.is_taken(condition)?)]))
    }

    fn call(&mut self, m: &mut Machine, callee: Term) -> Step<Flow> {
        let stack_pointer = m.get(STACK_POINTER);
        let stack_pointer = self.unscaled(m, stack_pointer).map_or_else(|| m.unknown(), Ok)?;
        // Before LLVM 21 a callee preserves all the scalar registers from 32 on.
        let is_striped = m.code.listing.setting("", "amdgpu.max_num_named_barrier").is_some();
        let scratch = (0..4).filter(|_| !self.scratch.is_empty());
        let kept = scratch.chain([EXEC, EXEC + 1]).chain((32..106).filter(|_| !is_striped)).map(scalar);
        let kept: Vec<(Register, Term)> = kept.map(|register| (register, m.get(register))).collect();
        self.waits.call(self.mode.is_gfx11);
        let flow = if self.lanes.is_active {
            let top = m.frame_offset(stack_pointer).and_then(|distance| m.as_offset(distance));
            let site = Site { stack_pointer, kept: 0..m.need(top)? };
            m.call(Destination::Address(callee), site, &mut |m, signature| entry::assign(m, signature))?
        } else {
            m.set_junk(
                (0..32)
                    .chain((40..96).filter(|&number| !is_in_stripe(number, 32)))
                    .chain([VCC, VCC + 1])
                    .map(scalar)
                    .chain([SCC]),
            );
            Flow::Next
        };
        kept.into_iter().for_each(|(register, value)| m.set(register, value));
        self.lanes.forget_uniform();
        Ok(flow)
    }

    /// A return, or a tail call.
    fn leave(&mut self, m: &mut Machine, to: &Operand) -> Step<Flow> {
        let (address, expected) = (self.source(m, to, 64)?, m.need(self.return_address)?);
        if let Some(flow) = m.jump_to(address) {
            return Ok(flow);
        }
        self.check_exec_restored(m)?;
        if m.need(self.registers(m, to))?.first == scalar(30) || m.path.next_ordered().is_none() {
            m.check_return(address, expected)?;
            return self.finish(m);
        }
        let link = self.words(m, operands::Registers { first: scalar(30), count: 2 })?;
        m.check_return(link, expected)?;
        match self.call(m, address)? {
            Flow::Next => m.finish(&self.passing),
            other => Ok(other),
        }
    }

    fn finish(&mut self, m: &mut Machine) -> Step<Flow> {
        if self.waits.is_busy(self.return_address.is_some()) {
            return m.fail(Kind::Abi, "The target returns before its accesses to memory have finished.");
        }
        m.finish(&self.passing)
    }

    /// The log of the factor by which buffer instructions count offsets into private memory, if they are used.
    fn stack_shift(&self) -> u32 {
        if self.scratch.is_empty() { 0 } else { 4 + self.mode.mask_words }
    }

    /// The private address of a stack pointer, which counts the bytes of all lanes. No stack is so deep that it wraps.
    fn unscaled(&self, m: &mut Machine, pointer: Term) -> Option<Term> {
        let (shift, anchor) = (self.stack_shift(), m.anchor_of(0));
        let (rest, constant) = m.split_constant(pointer);
        let offset = constant.to_i64().filter(|offset| offset.trailing_zeros() >= shift)? >> shift;
        match rest {
            None => Some(m.int(32, constant.to_u64()? >> shift)),
            Some(rest) => (rest == self.scaled(m, anchor)).then(|| m.offset(anchor, offset)),
        }
    }

    fn scaled(&self, m: &mut Machine, address: Term) -> Term {
        let factor = m.int(32, 1 << self.stack_shift());
        m.binary(crate::term::Binary::Mul, address, factor)
    }
}
