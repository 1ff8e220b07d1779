//! Operands: the views of registers, shifts and extensions, and the parts of addresses.

use super::{GENERAL, SP, VECTOR};
use crate::machine::{Flow, Machine, Register};
use crate::path::Step;
use crate::term::{Binary, Term};
use ldst_ir::machine::{Bracket, Operand};
use smallvec::SmallVec;

/// The bits of a register that an operand names.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    /// `None` is the zero register.
    pub register: Option<Register>,
    pub bits: u32,
    /// The width of its lanes.
    pub lane: u32,
    /// Where it starts, if it is an element, whose neighbours a write leaves alone.
    start: Option<u32>,
}

#[derive(Clone, Copy)]
pub enum Arg<'o> {
    /// `x0`, `w0` or a zero register.
    General(View),
    Stack(View),
    /// From `b0` to `q0`.
    Float(View),
    /// `v0.4s`.
    Vector(View),
    /// `v0.s[1]`.
    Element(View),
    Number(i128),
    Word(&'o str),
    Other(&'o Operand),
}

pub type Args<'o> = SmallVec<[Arg<'o>; 6]>;

/// With the bits that each keeps, and whether with a sign.
const EXTENSIONS: &[(&str, u32, bool)] = &[
    ("uxtb", 8, false),
    ("uxth", 16, false),
    ("uxtw", 32, false),
    ("uxtx", 64, false),
    ("sxtb", 8, true),
    ("sxth", 16, true),
    ("sxtw", 32, true),
    ("sxtx", 64, true),
];

pub const SHIFTS: &[(&str, Binary)] = &[("lsl", Binary::Shl), ("lsr", Binary::LShr), ("asr", Binary::AShr)];

impl View {
    pub fn new(register: Option<Register>, bits: u32) -> View {
        View { register, bits, lane: bits, start: None }
    }

    pub fn is_zero(self) -> bool {
        self.register.is_none()
    }

    /// Whether both have as many lanes, and as wide.
    pub fn is_like(self, other: View) -> bool {
        (self.bits, self.lane) == (other.bits, other.lane)
    }

    /// One lane of the whole register.
    pub fn element(self, index: i128) -> Option<View> {
        let index = u32::try_from(index).ok().filter(|&index| index < 128 / self.lane)?;
        Some(View { bits: self.lane, start: Some(index * self.lane), ..self })
    }

    pub fn read(self, m: &mut Machine) -> Term {
        let Some(register) = self.register else { return m.int(self.bits, 0) };
        let whole = m.get(register);
        m.extract(whole, self.start.unwrap_or(0), self.bits)
    }

    /// A value of another width is cut, or extended with zeros.
    pub fn write(self, m: &mut Machine, value: Term) -> Flow {
        let value = m.resize(value, self.bits);
        match (self.register, self.start) {
            (Some(register), Some(start)) => m.set_part(register, start, value),
            (Some(register), None) => m.set(register, value),
            (None, _) => {}
        }
        Flow::Next
    }
}

pub fn lane_bits(letter: &str) -> Option<u32> {
    ["b", "h", "s", "d", "q"].iter().position(|known| *known == letter).map(|power| 8 << power)
}

fn numbered(m: &Machine, bank: u8, digits: &str) -> Option<Register> {
    m.register(bank, digits.parse().ok()?).filter(|&register| register != SP)
}

/// `v0.4s`, or `v0.s`, which has no bits until it is given an index.
fn vector(m: &Machine, name: &str) -> Option<View> {
    let (digits, shape) = name.strip_prefix('v')?.split_once('.')?;
    let (count, letter) = shape.split_at_checked(shape.len().checked_sub(1)?)?;
    let lane = lane_bits(letter).filter(|&lane| lane <= 64)?;
    let count = if count.is_empty() { 0 } else { count.parse::<u8>().ok().filter(|&count| count > 0)? };
    Some(View { register: Some(numbered(m, VECTOR, digits)?), bits: u32::from(count) * lane, lane, start: None })
}

fn register(m: &Machine, name: &str) -> Option<Arg<'static>> {
    let (letter, digits) = name.split_at_checked(1)?;
    let bits = if letter == "w" { 32 } else { 64 };
    Some(match (name, letter) {
        ("sp" | "wsp", _) => Arg::Stack(View::new(Some(SP), bits)),
        ("xzr" | "wzr", _) => Arg::General(View::new(None, bits)),
        ("fp", _) => register(m, "x29")?,
        ("lr", _) => register(m, "x30")?,
        (_, "x" | "w") => Arg::General(View::new(Some(numbered(m, GENERAL, digits)?), bits)),
        (_, "v") => Arg::Vector(vector(m, name).filter(|view| matches!(view.bits, 64 | 128))?),
        _ => Arg::Float(View::new(Some(numbered(m, VECTOR, digits)?), lane_bits(letter)?)),
    })
}

fn element(m: &Machine, operand: &Operand) -> Option<View> {
    let (name, [index]) = operand.as_suffixed(Bracket::Square)? else { return None };
    vector(m, name.as_name()?).filter(|view| view.bits == 0)?.element(index.as_number()?)
}

pub fn parse_all<'o>(m: &Machine, operands: &'o [Operand]) -> Args<'o> {
    let parse = |operand: &'o Operand| match operand {
        Operand::Name(name) => register(m, name).unwrap_or(Arg::Word(name)),
        Operand::Number(number) => Arg::Number(*number),
        _ => element(m, operand).map_or(Arg::Other(operand), Arg::Element),
    };
    operands.iter().map(parse).collect()
}

/// `{ v0.4s, v1.4s }` or `{ v0.s, v1.s }[1]`: up to four registers in a row, and whether they are elements.
pub fn list(m: &Machine, operand: &Operand) -> Option<(Vec<View>, bool)> {
    let (group, index) = match operand.as_suffixed(Bracket::Square) {
        Some((group, [index])) => (group, Some(index.as_number()?)),
        _ => (operand, None),
    };
    let view = |name: &Operand| match (vector(m, name.as_name()?)?, index) {
        (view @ View { bits: 0, .. }, Some(index)) => view.element(index),
        (view @ View { bits: 64 | 128, .. }, None) => Some(view),
        _ => None,
    };
    let views: Vec<View> = group.as_group(Bracket::Curly)?.iter().map(view).collect::<Option<_>>()?;
    let number = |view: &View| view.register.map_or(0, |register| register.number);
    let follows = |pair: &[View]| pair[0].is_like(pair[1]) && number(&pair[0]).wrapping_add(1) % 32 == number(&pair[1]);
    ((1..=4).contains(&views.len()) && views.windows(2).all(follows)).then_some((views, index.is_some()))
}

pub fn extension(name: &str) -> Option<(u32, bool)> {
    EXTENSIONS.iter().find(|known| known.0 == name).map(|known| (known.1, known.2))
}

/// A register with a shift, such as `x1, lsr #3`, or with none.
pub fn shifted(m: &mut Machine, view: View, how: &[Arg]) -> Step<Term> {
    let value = view.read(m);
    match how {
        [] => Ok(value),
        [Arg::Word(name), Arg::Number(by)] if (0..view.bits.into()).contains(by) => {
            let by = m.number(view.bits, *by);
            match SHIFTS.iter().find(|known| known.0 == *name) {
                Some(&(_, op)) => Ok(m.binary(op, value, by)),
                None if *name == "ror" => m.path.intrinsic_bits("fshr", &[value, value, by]),
                None => m.unknown(),
            }
        }
        _ => m.unknown(),
    }
}

/// A register with an extension to `width`, such as `w1, sxtw #2`.
pub fn extended(m: &mut Machine, view: View, how: &[Arg], width: u32) -> Step<Term> {
    let (kind, by) = match how {
        [] => (Some((width, false)), 0),
        [Arg::Word("lsl"), Arg::Number(by @ 0..=4)] => (Some((width, false)), *by),
        [Arg::Word(name)] => (extension(name), 0),
        [Arg::Word(name), Arg::Number(by @ 0..=4)] => (extension(name), *by),
        _ => (None, 0),
    };
    let (bits, signed) = m.need(kind.filter(|&(bits, _)| view.bits == bits.clamp(32, width)))?;
    let value = View { bits: bits.min(width), ..view }.read(m);
    let value = m.extend(value, width, signed);
    Ok(m.shift_lanes(Binary::Shl, value, width, by as u32))
}

/// What `adrp` makes of a symbol.
pub fn page(m: &mut Machine, symbol: &Operand) -> Step<Term> {
    let address = match symbol.as_infix(':') {
        Some([Operand::Name(kind), symbol]) if kind == "got" => {
            m.expression(symbol).map(|value| m.table_entry(value))?
        }
        _ => m.expression(symbol)?,
    };
    Ok(m.split_relocation(address, false).0)
}

/// `:lo12:symbol` or `:got_lo12:symbol`.
pub fn page_offset(m: &mut Machine, operand: &Operand) -> Step<Term> {
    let [kind, symbol] = m.need(operand.as_infix(':'))?;
    let address = match kind.as_name() {
        Some("lo12") => m.expression(symbol)?,
        Some("got_lo12") => m.expression(symbol).map(|value| m.table_entry(value))?,
        _ => return m.unknown(),
    };
    Ok(m.split_relocation(address, false).1)
}
