//! RV64IMA, with the moves of the F and D extensions, under the RVWMO memory model.
//!
//! A misaligned access may trap, unless the processor has `unaligned-scalar-mem`. Float registers are modelled so that
//! code for the `lp64d` convention can pass and copy floats.

mod arithmetic;
mod convention;
mod memory;

use crate::machine::{self, Architecture, Bank, Destination, Flow, Lifter, Machine, Orders, Passing, Register};
use crate::machine::{Sequential, Stack};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::machine::{Bracket, Instruction, Operand};

const INTEGER: u8 = 0;
const FLOAT: u8 = 1;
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
};

#[derive(Clone)]
struct Riscv {
    passing: Passing,
    return_address: Term,
    /// The widest float that the convention passes in a float register.
    float_bits: u32,
}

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

/// A register's value, a number or a part of an address.
fn read(m: &mut Machine, operand: &Operand) -> Step<Term> {
    match (register(m, operand), operand.as_suffixed(Bracket::Round)) {
        (Some(Register { bank: INTEGER, number: 0 }), _) => Ok(m.int(64, 0)),
        (Some(register), _) => Ok(m.get(register)),
        (_, Some((function, [address]))) => relocation(m, function, address),
        _ => m
            .need(operand.as_number().filter(|number| (-2048..2048).contains(number)))
            .map(|number| m.number(64, number)),
    }
}

fn write(m: &mut Machine, operand: &Operand, value: Term) -> Step<Flow> {
    let register = m.need(register(m, operand))?;
    if register != Register::new(INTEGER, 0) {
        m.set(register, value);
    }
    Ok(Flow::Next)
}

/// A part of an address. One that is relative to the program counter is taken as if that were 0.
fn relocation(m: &mut Machine, function: &Operand, operand: &Operand) -> Step<Term> {
    let function = m.need(function.as_name())?;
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

impl Lifter for Riscv {
    fn enter(m: &mut Machine) -> Step<Riscv> {
        let stack = m.start_stack(Stack { space: 0, extent: i64::MIN..0, pointer: Some((SP, 0)) });
        m.start_with(SP, stack);
        m.is_strictly_aligned = m.code.processor.feature("unaligned-scalar-mem") != Some(true);
        m.settle_narrow_updates(4);
        let float_bits = convention::float_bits(m);
        let passing = convention::assign(m, &m.signature()?, float_bits)?;
        m.receive(&passing, stack)?;
        Ok(Riscv { passing, return_address: m.get(RA), float_bits })
    }

    fn step(&mut self, m: &mut Machine, instruction: &Instruction) -> Step<Flow> {
        let name = instruction.mnemonic.trim_start_matches("c.");
        match (name, &instruction.operands[..]) {
            ("nop" | Instruction::END, []) => Ok(Flow::Next),
            ("unimp" | "ebreak", []) => m.trap(),
            ("ret", []) => self.leave(m),
            ("j", [label]) => m.branch(Term::TRUE, label),
            ("call" | "jalr", [callee]) => self.call(m, callee),
            ("jr", [to]) if register(m, to) == Some(RA) => self.leave(m),
            ("jr", [to]) if let Some(flow) = read(m, to).map(|address| m.jump_to(address))? => Ok(flow),
            ("tail" | "jr", [callee]) => self.tail_call(m, callee),
            (_, [operands @ .., label]) if let Some(condition) = arithmetic::branch(m, name, operands)? => {
                m.branch(condition, label)
            }
            (_, operands) if let Some(flow) = memory::step(m, name, operands)? => Ok(flow),
            (_, [result, operands @ ..]) => {
                let value = arithmetic::compute(m, name, operands)?;
                write(m, result, value)
            }
            _ => m.unknown(),
        }
    }
}

impl Riscv {
    fn call(&mut self, m: &mut Machine, callee: &Operand) -> Step<Flow> {
        let destination = match register(m, callee) {
            Some(register) => Destination::Address(m.get(register)),
            None => Destination::Named(m.need(callee.as_infix('@').map_or(callee, |sides| &sides[0]).as_name())?),
        };
        let stack = m.get(SP);
        let site = m.site_below(stack)?;
        m.call(destination, site, &mut |m, signature| convention::assign(m, signature, self.float_bits))
    }

    fn tail_call(&mut self, m: &mut Machine, callee: &Operand) -> Step<Flow> {
        let address = m.get(RA);
        m.check_return(address, self.return_address)?;
        match self.call(m, callee)? {
            Flow::Next => m.finish(&self.passing),
            other => Ok(other),
        }
    }

    fn leave(&mut self, m: &mut Machine) -> Step<Flow> {
        let address = m.get(RA);
        m.check_return(address, self.return_address)?;
        m.finish(&self.passing)
    }
}
