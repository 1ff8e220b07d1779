//! RV64IMA with Zba, Zbb and Zicond, and the common part of F and D, under the RVWMO memory model.
//!
//! A misaligned access may trap, unless the processor has `unaligned-scalar-mem`. A single float is read
//! from the low half of its register, whatever the high half holds.

mod arithmetic;
mod convention;
mod float;
mod memory;

use crate::machine::{
    self, Architecture, Bank, Destination, Flow, Lifter, Linkage, Machine, Orders, Register, Sequential,
};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::machine::{Bracket, Instruction, Operand};

const INTEGER: u8 = 0;
const FLOAT: u8 = 1;
const ZERO: Register = Register::new(INTEGER, 0);
const RA: Register = Register::new(INTEGER, 1);
const SP: Register = Register::new(INTEGER, 2);

pub static ARCHITECTURE: Architecture = Architecture {
    run: machine::run::<Riscv>,
    banks: &[Bank { bits: 64, count: 32 }, Bank { bits: 64, count: 32 }],
    preserved: |register| match (register.bank, register.number) {
        (_, 8 | 9 | 18..=27) | (INTEGER, 2..=4) => 64,
        _ => 0,
    },
    granule: 4096,
    whole_vectors: &[],
    whole_scalar: 8,
    implied_orders: Orders::empty(),
    sequential: Sequential::Leading,
    local_spaces: &[],
    intrinsic: machine::no_intrinsic,
    hidden_memory: None,
    control: Some(machine::Control {
        jumps: &["j", "jr", "ret", "tail", "unimp"],
        guards: &[],
        retried: &["lr.", "amocas"],
    }),
};

#[derive(Clone)]
struct Riscv(Linkage);

fn register(m: &Machine, operand: &Operand) -> Option<Register> {
    let name = operand.as_name()?;
    if let Some(number) = ["zero", "ra", "sp", "gp", "tp", "", "", "", "fp"].iter().position(|known| *known == name) {
        return m.register(INTEGER, number as u32).filter(|_| !name.is_empty());
    }
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let index: u32 = digits.parse().ok()?;
    let number = match (letters, index) {
        ("x" | "f", _) | ("ft", 0..8) => index,
        ("t", 0..3) => 5 + index,
        ("s" | "fs", 0..2) => 8 + index,
        ("a" | "fa", 0..8) => 10 + index,
        ("s" | "fs", 2..12) => 16 + index,
        ("t", 3..7) => 25 + index,
        ("ft", 8..12) => 20 + index,
        _ => return None,
    };
    m.register(if letters.starts_with('f') { FLOAT } else { INTEGER }, number)
}

fn read(m: &mut Machine, bank: u8, operand: &Operand) -> Step<Term> {
    let register = m.need(register(m, operand).filter(|register| register.bank == bank))?;
    Ok(if register == ZERO { m.int(64, 0) } else { m.get(register) })
}

fn integer(m: &mut Machine, operand: &Operand) -> Step<Term> {
    read(m, INTEGER, operand)
}

/// A number of 12 bits, or the low part of an address.
fn immediate(m: &mut Machine, operand: &Operand) -> Step<Term> {
    match (operand, operand.as_suffixed(Bracket::Round)) {
        (Operand::Number(number @ -2048..2048), _) => Ok(m.number(64, *number)),
        (_, Some((Operand::Name(function), [address]))) if function.ends_with("lo") => relocation(m, function, address),
        _ => m.unknown(),
    }
}

fn write(m: &mut Machine, bank: u8, operand: &Operand, value: Term) -> Step<Flow> {
    let register = m.need(register(m, operand).filter(|register| register.bank == bank))?;
    if register != ZERO {
        m.set(register, value);
    }
    Ok(Flow::Next)
}

/// A part of an address. One that is relative to the program counter is taken as if that were 0.
fn relocation(m: &mut Machine, function: &str, operand: &Operand) -> Step<Term> {
    if function == "%pcrel_lo" {
        let high = &m.code.listing.instructions[m.need(m.label(operand))?];
        let (function, inside) = m.need(high.operands.get(1).and_then(|part| part.as_suffixed(Bracket::Round)))?;
        let address = relocated(m, m.need(function.as_name())?, m.need(inside.first())?)?;
        return Ok(m.split_relocation(address, true).1);
    }
    let address = relocated(m, function, operand)?;
    let (high, low) = m.split_relocation(address, true);
    Ok(if function == "%lo" { low } else { high })
}

fn relocated(m: &mut Machine, function: &str, operand: &Operand) -> Step<Term> {
    let address = m.expression(operand)?;
    match function {
        "%hi" | "%lo" | "%pcrel_hi" => Ok(address),
        "%got_pcrel_hi" => Ok(m.table_entry(address)),
        _ => m.unknown(),
    }
}

fn callee<'o>(m: &mut Machine, operand: &'o Operand) -> Step<Destination<'o>> {
    m.need(operand.as_infix('@').map_or(operand, |sides| &sides[0]).as_name()).map(Destination::Named)
}

impl Lifter for Riscv {
    fn enter(m: &mut Machine) -> Step<Riscv> {
        m.is_strictly_aligned = m.code.processor.feature("unaligned-scalar-mem") != Some(true);
        m.settle_narrow_updates(4);
        Linkage::enter(m, &convention::ABI).map(Riscv)
    }

    fn step(&mut self, m: &mut Machine, instruction: &Instruction) -> Step<Flow> {
        let (Riscv(linkage), name) = (self, instruction.mnemonic.trim_start_matches("c."));
        match (name, &instruction.operands[..]) {
            ("nop" | Instruction::END, []) => Ok(Flow::Next),
            ("unimp" | "ebreak", []) => m.trap(),
            ("ret", []) => linkage.leave(m),
            ("j", [label]) => m.branch(Term::TRUE, label),
            ("call", [name]) => callee(m, name).and_then(|callee| linkage.call(m, callee)),
            ("tail", [name]) => callee(m, name).and_then(|callee| linkage.tail_call(m, callee)),
            ("jalr", [to]) => integer(m, to).and_then(|address| linkage.call(m, Destination::Address(address))),
            ("jr", [to]) if register(m, to) == Some(RA) => linkage.leave(m),
            ("jr", [to]) => integer(m, to).and_then(|address| linkage.jump(m, address)),
            (_, [operands @ .., label]) if let Some(condition) = arithmetic::branch(m, name, operands)? => {
                m.branch(condition, label)
            }
            (_, operands) if let Some(flow) = memory::step(m, name, operands)? => Ok(flow),
            (_, operands) if name.starts_with('f') => float::step(m, name, operands),
            (_, [result, operands @ ..]) => {
                let value = arithmetic::compute(m, name, operands)?;
                write(m, INTEGER, result, value)
            }
            _ => m.unknown(),
        }
    }
}
