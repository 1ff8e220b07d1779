//! Operands: parts of registers, immediates and addresses.

use super::{GENERAL, RSP, VECTOR};
use crate::machine::{Flow, Machine, Reference, Register};
use crate::path::Step;
use crate::term::{Binary, Term};
use ldst_ir::machine::{Bracket, Operand};
use smallvec::SmallVec;

/// The bits of a general register that a name stands for.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    pub register: Register,
    pub low: u32,
    pub bits: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arg<'o> {
    General(View),
    Vector(Register),
    Immediate(&'o Operand),
    /// At this address.
    Memory(Term),
}

pub type Args<'o> = SmallVec<[Arg<'o>; 4]>;

/// The first eight registers by their numbers, for each position and width.
const NAMES: &[(u32, u32, &[&str])] = &[
    (0, 64, &["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"]),
    (0, 32, &["eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi"]),
    (0, 16, &["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"]),
    (0, 8, &["al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil"]),
    (8, 8, &["ah", "ch", "dh", "bh"]),
];

impl View {
    pub const fn new(register: Register, bits: u32) -> View {
        View { register, low: 0, bits }
    }

    pub fn read(self, m: &mut Machine) -> Term {
        let whole = m.get(self.register);
        m.extract(whole, self.low, self.bits)
    }

    /// A write of 32 bits clears the rest of the register, and a narrower one keeps it.
    pub fn write(self, m: &mut Machine, value: Term) -> Flow {
        let value = m.resize(value, self.bits);
        if self.bits < 32 {
            m.set_part(self.register, self.low, value);
        } else {
            m.set(self.register, value);
        }
        Flow::Next
    }

    /// Whether it needs a REX prefix, with which there is no `%ah`.
    fn needs_prefix(self) -> bool {
        self.register.number >= if self.bits == 8 { 4 } else { 8 }
    }
}

impl Arg<'_> {
    /// An integer operand of this width.
    pub fn read(self, m: &mut Machine, bits: u32) -> Step<Term> {
        match self {
            Arg::General(view) if view.bits == bits => Ok(view.read(m)),
            Arg::Memory(address) => m.load(Reference::new(address, bits / 8)),
            Arg::Immediate(Operand::Number(number)) if fits(*number, bits) => Ok(m.number(bits, *number)),
            Arg::Immediate(Operand::Number(_)) => m.unknown(),
            Arg::Immediate(symbol) if bits >= 32 => m.expression(symbol).map(|address| m.resize(address, bits)),
            _ => m.unknown(),
        }
    }

    /// An operand that is a register or in memory.
    pub fn read_place(self, m: &mut Machine, bits: u32) -> Step<Term> {
        if matches!(self, Arg::Immediate(_)) { m.unknown() } else { self.read(m, bits) }
    }

    pub fn write(self, m: &mut Machine, value: Term) -> Step<Flow> {
        let bits = m.width(value);
        match self {
            Arg::General(view) if view.bits == bits => Ok(view.write(m, value)),
            Arg::Memory(address) => {
                // An instruction without `lock` reads and writes in two steps.
                m.next_access();
                m.store(Reference::new(address, bits / 8), value).map(|()| Flow::Next)
            }
            _ => m.unknown(),
        }
    }

    /// An immediate of one byte.
    pub fn as_byte(self) -> Option<u32> {
        let Arg::Immediate(Operand::Number(number @ -128..256)) = self else { return None };
        Some((*number as u8).into())
    }
}

/// An immediate has at most 32 bits, whose sign is extended.
fn fits(number: i128, bits: u32) -> bool {
    if bits == 64 { i32::try_from(number as i64).is_ok() } else { (-(1 << (bits - 1))..1 << bits).contains(&number) }
}

/// The width that a letter at the end of a mnemonic stands for.
pub fn suffix_bits(letter: &str) -> Option<u32> {
    ["b", "w", "l", "q"].iter().position(|known| *known == letter).map(|power| 8 << power)
}

pub fn general(m: &Machine, operand: &Operand) -> Option<View> {
    let name = operand.as_name()?.strip_prefix('%')?;
    for &(low, bits, names) in NAMES {
        if let Some(number) = names.iter().position(|known| *known == name) {
            return Some(View { register: Register::new(GENERAL, number as u32), low, bits });
        }
    }
    let widths = [("d", 32), ("w", 16), ("b", 8), ("", 64)];
    let (stem, bits) = widths.into_iter().find_map(|(ending, bits)| Some((name.strip_suffix(ending)?, bits)))?;
    let number = stem.strip_prefix('r')?.parse().ok().filter(|&number| number >= 8)?;
    Some(View::new(m.register(GENERAL, number)?, bits))
}

pub fn parse<'o>(m: &mut Machine, operand: &'o Operand) -> Step<Arg<'o>> {
    match (general(m, operand), operand) {
        (Some(view), _) => Ok(Arg::General(view)),
        (_, Operand::Prefix('$', value)) => Ok(Arg::Immediate(value)),
        (_, Operand::Name(name)) if name.starts_with('%') => {
            let number = name.strip_prefix("%xmm").and_then(|digits| digits.parse().ok());
            m.need(number.and_then(|number| m.register(VECTOR, number))).map(Arg::Vector)
        }
        _ => address(m, operand, 64).map(Arg::Memory),
    }
}

pub fn parse_all<'o>(m: &mut Machine, operands: &'o [Operand]) -> Step<Args<'o>> {
    let args: Args = operands.iter().map(|operand| parse(m, operand)).collect::<Step<_>>()?;
    let has = |test: fn(&View) -> bool| args.iter().any(|arg| matches!(arg, Arg::General(view) if test(view)));
    let has_new_base = || {
        let mut inside = operands.iter().flat_map(|operand| split(operand).1);
        inside.any(|register| general(m, register).is_some_and(View::needs_prefix))
    };
    let clashes = has(|view| view.low > 0) && (has(|view| view.bits == 64 || view.needs_prefix()) || has_new_base());
    if clashes || args.iter().filter(|arg| matches!(arg, Arg::Memory(_))).count() > 1 {
        return m.unknown();
    }
    Ok(args)
}

/// The displacement of an address, and what is in its brackets.
fn split(operand: &Operand) -> (&Operand, &[Operand]) {
    let bare = operand.as_group(Bracket::Round).map(|inside| (&Operand::Number(0), inside));
    bare.or(operand.as_suffixed(Bracket::Round)).unwrap_or((operand, &[]))
}

/// The low `bits` bits of `displacement(base, index, scale)`.
pub fn address(m: &mut Machine, operand: &Operand, bits: u32) -> Step<Term> {
    let (displacement, inside) = split(operand);
    let is_relative = matches!(inside, [Operand::Name(base)] if base == "%rip");
    let start = match (displacement, displacement.as_infix('@')) {
        (Operand::Number(number), _) if is_relative || !fits(*number, 64) => return m.unknown(),
        (_, Some([symbol, Operand::Name(kind)])) if is_relative && kind == "GOTPCREL" => {
            m.expression(symbol).map(|value| m.table_entry(value))?
        }
        _ => m.expression(displacement)?,
    };
    let start = m.resize(start, bits);
    let (base, index, scale) = match inside {
        _ if is_relative || inside.is_empty() => return Ok(start),
        [base] => (base, None, 1),
        [base, index] => (base, Some(index), 1),
        [base, index, Operand::Number(scale @ (1 | 2 | 4 | 8))] => (base, Some(index), *scale),
        _ => return m.unknown(),
    };
    let register = |operand| m.need(general(m, operand).filter(|view| view.bits == 64).map(|view| view.register));
    let base = if base.as_name() == Some("") && index.is_some() { None } else { Some(register(base)?) };
    let factors = match index.map(register).transpose()? {
        Some(RSP) => return m.unknown(),
        index if index == base => [(index, scale + 1), (None, 1)],
        index => [(index, scale), (base, 1)],
    };
    Ok(factors.into_iter().fold(start, |sum, (register, factor)| {
        let Some(register) = register else { return sum };
        let (value, factor) = (m.low(register, bits), m.number(bits, factor));
        let scaled = m.binary(Binary::Mul, value, factor);
        m.add(sum, scaled)
    }))
}
