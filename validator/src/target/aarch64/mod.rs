//! AArch64 in both byte orders, with LSE, RCpc and the common part of NEON.
//!
//! With `+strict-align`, an access faults unless it is aligned to the size of its elements. The carry flag is kept as
//! its opposite, [`Condition::Below`].

mod atomics;
mod constants;
mod convention;
mod float;
mod integer;
mod memory;
mod moves;
mod operands;
mod vector;

use crate::machine::{self, Architecture, Bank, Condition, ConditionNames, Destination, Flow, Lifter, Linkage};
use crate::machine::{Machine, Orders, Register, Sequential};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::machine::{Instruction, Operand};
use operands::Arg::{self, General, Number};

const GENERAL: u8 = 0;
const VECTOR: u8 = 1;
const LR: Register = Register::new(GENERAL, 30);
const SP: Register = Register::new(GENERAL, 31);

pub static ARCHITECTURE: Architecture = Architecture {
    run: machine::run::<Arm>,
    banks: &[Bank { bits: 64, count: 32 }, Bank { bits: 128, count: 32 }],
    preserved: |register| match (register.bank, register.number) {
        (GENERAL, 19..=29 | 31) | (VECTOR, 8..=15) => 64,
        _ => 0,
    },
    granule: 4096,
    whole_vectors: &[8, 16],
    whole_scalar: 8,
    implied_orders: Orders::empty(),
    sequential: Sequential::Marked,
    local_spaces: &[],
    intrinsic: machine::no_intrinsic,
    hidden_memory: None,
    control: Some(machine::Control {
        jumps: &["b", "br", "ret", "brk", "udf"],
        guards: &[],
        retried: &["ldxr", "ldaxr", "cas"],
    }),
};

const CONDITIONS: &[ConditionNames] = &[
    (Condition::Equal, &["eq"], &["ne"]),
    (Condition::Negative, &["mi"], &["pl"]),
    (Condition::Below, &["lo", "cc"], &["hs", "cs"]),
    (Condition::Overflow, &["vs"], &["vc"]),
    (Condition::Less, &["lt"], &["ge"]),
    (Condition::Above, &["hi"], &["ls"]),
    (Condition::Greater, &["gt"], &["le"]),
];

#[derive(Clone)]
struct Arm(Linkage);

impl Lifter for Arm {
    fn enter(m: &mut Machine) -> Step<Arm> {
        m.is_strictly_aligned = m.code.processor.feature("strict-align") == Some(true);
        Linkage::enter(m, &convention::ABI).map(Arm)
    }

    fn step(&mut self, m: &mut Machine, instruction: &Instruction) -> Step<Flow> {
        let (Arm(linkage), name, operands) = (self, instruction.mnemonic.as_str(), &instruction.operands[..]);
        let args = operands::parse_all(m, operands);
        match (name, &args[..], operands.last()) {
            ("nop" | Instruction::END, [], _) => Ok(Flow::Next),
            ("brk" | "udf", [Number(0..0x1_0000)], _) => m.trap(),
            ("ret", [], _) => linkage.leave(m),
            ("ret" | "br" | "blr", [General(to)], _) if to.bits == 64 => match (name, to.read(m)) {
                ("ret", address) => linkage.leave_to(m, address),
                ("br", address) => linkage.jump(m, address),
                (_, address) => linkage.call(m, Destination::Address(address)),
            },
            ("b", [_], Some(label)) if m.label(label).is_some() => m.branch(Term::TRUE, label),
            ("b", [_], Some(Operand::Name(callee))) => linkage.tail_call(m, Destination::Named(callee)),
            ("bl", [_], Some(Operand::Name(callee))) => match callee.strip_prefix("__aarch64_") {
                Some(routine) => atomics::outlined(m, routine),
                None => linkage.call(m, Destination::Named(callee)),
            },
            (_, [tested @ .., _], Some(label)) if let Some(condition) = branch(m, name, tested)? => {
                m.branch(condition, label)
            }
            ("adr" | "adrp", [General(result), _], Some(symbol)) if result.bits == 64 => {
                let address = if name == "adr" { m.expression(symbol)? } else { operands::page(m, symbol)? };
                Ok(result.write(m, address))
            }
            _ => compute(m, name, &args),
        }
    }
}

/// The condition, if the instruction is a conditional branch.
fn branch(m: &mut Machine, name: &str, tested: &[Arg]) -> Step<Option<Term>> {
    let is_zero = match (name, tested) {
        (_, []) if let Some(condition) = name.strip_prefix("b.") => {
            return m.condition(CONDITIONS, condition).map(Some);
        }
        ("cbz" | "cbnz", [General(a)]) => a.read(m),
        ("tbz" | "tbnz", [General(a), Number(bit)]) if (0..a.bits.into()).contains(bit) => {
            let value = a.read(m);
            m.extract(value, *bit as u32, 1)
        }
        _ => return Ok(None),
    };
    let is_zero = m.is_null(is_zero);
    Ok(Some(if name.ends_with("nz") { m.not(is_zero) } else { is_zero }))
}

/// An instruction that does not branch.
fn compute(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Flow> {
    match args {
        _ if let Some(flow) = atomics::step(m, name, args)? => Ok(flow),
        _ if ["ld", "st", "prf"].iter().any(|start| name.starts_with(start)) => memory::step(m, name, args),
        _ if let Some(flow) = moves::step(m, name, args)? => Ok(flow),
        _ if let Some(flow) = float::step(m, name, args)? => Ok(flow),
        [General(_) | Arg::Stack(_), ..] => integer::step(m, name, args),
        _ => vector::step(m, name, args),
    }
}
