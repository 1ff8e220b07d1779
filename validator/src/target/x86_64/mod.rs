//! x86-64 in AT&T syntax, with SSE up to 4.1 and its 128-bit AVX forms, under the TSO memory model.
//!
//! Only an SSE instruction that needs an aligned operand faults on a misaligned one. The code model is the small one,
//! in which a symbol's address fits any immediate of 32 bits.

mod bits;
mod convention;
mod integer;
mod intrinsics;
mod memory;
mod operands;
mod transfers;
mod vector;

pub use intrinsics::intrinsic;

use crate::machine::{self, Architecture, Bank, Condition, ConditionNames, Destination, Flow, Lifter, Linkage};
use crate::machine::{Machine, Orders, Register, Scope, Sequential};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::machine::{Instruction, Operand};
use operands::Arg;

const GENERAL: u8 = 0;
const VECTOR: u8 = 1;
const RAX: Register = Register::new(GENERAL, 0);
const RCX: Register = Register::new(GENERAL, 1);
const RDX: Register = Register::new(GENERAL, 2);
const RSP: Register = Register::new(GENERAL, 4);
const RBP: Register = Register::new(GENERAL, 5);
const RSI: Register = Register::new(GENERAL, 6);
const RDI: Register = Register::new(GENERAL, 7);

pub static ARCHITECTURE: Architecture = Architecture {
    run: machine::run::<X86>,
    banks: &[Bank { bits: 64, count: 16 }, Bank { bits: 128, count: 16 }],
    preserved: |register| match (register.bank, register.number) {
        (GENERAL, 3..=5 | 12..=15) => 64,
        _ => 0,
    },
    granule: 4096,
    whole_vectors: &[8, 16],
    whole_scalar: 8,
    implied_orders: Orders::ACQUIRE.union(Orders::RELEASE),
    sequential: Sequential::Trailing,
    local_spaces: &[],
    intrinsic: machine::no_intrinsic,
    hidden_memory: None,
    control: Some(machine::Control {
        jumps: &["jmp", "jmpq", "ret", "retq", "ud2"],
        guards: &[],
        retried: &["cmpxchg"],
    }),
};

const CONDITIONS: &[ConditionNames] = &[
    (Condition::Equal, &["e", "z"], &["ne", "nz"]),
    (Condition::Negative, &["s"], &["ns"]),
    (Condition::Below, &["b", "c", "nae"], &["ae", "nb", "nc"]),
    (Condition::Overflow, &["o"], &["no"]),
    (Condition::Less, &["l", "nge"], &["ge", "nl"]),
    (Condition::Above, &["a", "nbe"], &["be", "na"]),
    (Condition::Greater, &["g", "nle"], &["le", "ng"]),
    (Condition::Parity, &["p", "pe"], &["np", "po"]),
];

#[derive(Clone, Copy, PartialEq)]
enum Prefix {
    Lock,
    Repeat,
}

#[derive(Clone)]
struct X86 {
    linkage: Linkage,
    /// The prefix that has just run, and the index of its instruction.
    prefix: Option<(Prefix, usize)>,
}

impl Lifter for X86 {
    fn enter(m: &mut Machine) -> Step<X86> {
        m.is_strictly_aligned = false;
        Ok(X86 { linkage: Linkage::enter(m, &convention::ABI)?, prefix: None })
    }

    fn fingerprint(&self, m: &Machine) -> usize {
        self.prefix.filter(|&(_, position)| position == m.position).map_or(0, |(prefix, _)| 1 + prefix as usize)
    }

    fn step(&mut self, m: &mut Machine, instruction: &Instruction) -> Step<Flow> {
        let (name, operands) = (instruction.mnemonic.as_str(), &instruction.operands[..]);
        self.prefix.take_if(|(_, position)| *position != m.position);
        match (self.prefix.map(|prefix| prefix.0), name, operands) {
            (Some(Prefix::Lock), ..) => {
                operands::parse_all(m, operands).and_then(|args| memory::locked(m, name, &args))
            }
            (Some(Prefix::Repeat), ..) => memory::repeated(m, name, operands),
            (_, "lock" | "rep", []) => {
                self.prefix = Some((if name == "lock" { Prefix::Lock } else { Prefix::Repeat }, m.position + 1));
                Ok(Flow::Next)
            }
            (_, "nop" | "endbr64" | "notrack" | "vzeroupper" | "lfence" | "sfence" | Instruction::END, []) => {
                Ok(Flow::Next)
            }
            (_, "prefetcht0" | "prefetcht1" | "prefetcht2" | "prefetchnta" | "prefetchw", [place]) => {
                operands::address(m, place, 64).map(|_| Flow::Next)
            }
            (_, "mfence", []) => {
                m.barrier(Orders::all(), Scope::SYSTEM);
                Ok(Flow::Next)
            }
            (_, "ud2" | "int3", []) => m.trap(),
            (_, "ret" | "retq", []) => self.linkage.leave(m),
            (_, "call" | "callq", [to]) => destination(m, to).and_then(|callee| self.linkage.call(m, callee)),
            (_, "jmp" | "jmpq", [to]) => self.jump(m, Term::TRUE, to),
            (_, _, [to]) if let (Some(condition), None) = (name.strip_prefix('j'), to.as_prefixed('*')) => {
                m.condition(CONDITIONS, condition).and_then(|holds| self.jump(m, holds, to))
            }
            (_, "lea" | "leal" | "leaq", [place, result]) => integer::load_address(m, name, place, result),
            _ => match operands::parse_all(m, operands)? {
                args if !args.iter().any(|arg| matches!(arg, Arg::Vector(_))) => integer::step(m, name, &args),
                args if let Some(flow) = transfers::step(m, name, &args)? => Ok(flow),
                args => vector::step(m, name, &args),
            },
        }
    }
}

impl X86 {
    fn jump(&self, m: &mut Machine, condition: Term, to: &Operand) -> Step<Flow> {
        if m.label(to).is_some() {
            return m.branch(condition, to);
        }
        match destination(m, to)? {
            _ if !m.is_taken(condition)? => Ok(Flow::Next),
            Destination::Address(address) => self.linkage.jump(m, address),
            named => self.linkage.tail_call(m, named),
        }
    }
}

fn destination<'o>(m: &mut Machine, operand: &'o Operand) -> Step<Destination<'o>> {
    match (operand.as_prefixed('*'), operand.as_infix('@')) {
        (Some(place), _) => {
            let arg = operands::parse(m, place)?;
            m.need((!matches!(arg, Arg::Immediate(_))).then_some(arg))?.read(m, 64).map(Destination::Address)
        }
        (_, Some([Operand::Name(name), Operand::Name(kind)])) if kind == "PLT" => Ok(Destination::Named(name)),
        _ => m.need(operand.as_name()).map(Destination::Named),
    }
}
