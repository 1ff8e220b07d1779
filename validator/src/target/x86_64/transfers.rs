//! The SSE instructions that move bits between vector registers, general registers, memory and the flags.

use super::operands::Arg::{self, General, Immediate, Memory, Vector};
use super::operands::suffix_bits;
use super::vector::{Encoding, encoding};
use crate::machine::{Condition, Flags, Flow, Machine, Reference, Register};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::{CastOp, FloatPredicate};

#[derive(Clone, Copy)]
enum Transfer {
    /// All 128 bits, at an address that is a multiple of this.
    Whole(u32),
    /// The same, past the cache, which only a store can do.
    Stream,
    /// `movd` and `movq`, which clear the rest of a vector register.
    Integer(u32),
    /// `movss` and `movsd`, which clear it only when they load.
    Float(u32),
    /// 64 bits from this one upwards, from or to memory.
    Half(u32),
    Insert(u32),
    Extract(u32),
    /// The sign of each lane.
    Signs(u32),
    Compare(u32),
    Test,
    ToInteger(u32),
    FromInteger(u32),
}

#[rustfmt::skip]
const TRANSFERS: &[(&[&str], Transfer)] = {
    use Transfer::*;
    &[
        (&["movaps", "movapd", "movdqa"], Whole(16)), (&["movups", "movupd", "movdqu"], Whole(1)),
        (&["movntps", "movntpd", "movntdq"], Stream),
        (&["movd"], Integer(32)), (&["movq"], Integer(64)), (&["movss"], Float(32)), (&["movsd"], Float(64)),
        (&["movlps", "movlpd"], Half(0)), (&["movhps", "movhpd"], Half(64)),
        (&["pinsrb"], Insert(8)), (&["pinsrw"], Insert(16)), (&["pinsrd"], Insert(32)), (&["pinsrq"], Insert(64)),
        (&["pextrb"], Extract(8)), (&["pextrw"], Extract(16)), (&["pextrd", "extractps"], Extract(32)),
        (&["pextrq"], Extract(64)),
        (&["pmovmskb"], Signs(8)), (&["movmskps"], Signs(32)), (&["movmskpd"], Signs(64)),
        (&["ucomiss", "comiss"], Compare(32)), (&["ucomisd", "comisd"], Compare(64)), (&["ptest"], Test),
        (&["cvttss2si"], ToInteger(32)), (&["cvttsd2si"], ToInteger(64)),
        (&["cvtsi2ss", "cvtsi2ssl", "cvtsi2ssq"], FromInteger(32)),
        (&["cvtsi2sd", "cvtsi2sdl", "cvtsi2sdq"], FromInteger(64)),
    ]
};

const FLAGS: &[(Condition, FloatPredicate)] = &[
    (Condition::Equal, FloatPredicate::Ueq),
    (Condition::Negative, FloatPredicate::False),
    (Condition::Below, FloatPredicate::Ult),
    (Condition::Overflow, FloatPredicate::False),
    (Condition::Less, FloatPredicate::False),
    (Condition::Above, FloatPredicate::Ogt),
    (Condition::Greater, FloatPredicate::One),
    (Condition::Parity, FloatPredicate::Uno),
];

fn set(m: &mut Machine, register: Register, value: Term) -> Flow {
    m.set(register, value);
    Flow::Next
}

/// `None` if the instruction is of another sort.
pub fn step(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Option<Flow>> {
    let (encoding, stem) = encoding(name);
    let Some(&(_, transfer)) = TRANSFERS.iter().find(|known| known.0.contains(&stem)) else { return Ok(None) };
    let merged = encoding.split(args);
    Ok(Some(match (transfer, args, merged) {
        (Transfer::Whole(align), &[Vector(from), Memory(address)], _) => {
            let value = m.get(from);
            m.store(Reference::new(address, 16).aligned(align), value).map(|()| Flow::Next)?
        }
        (Transfer::Stream, &[Vector(from), Memory(address)], _) => {
            let value = m.get(from);
            super::memory::stream(m, address, value)?
        }
        (Transfer::Whole(align), &[Memory(address), Vector(to)], _) => {
            m.load(Reference::new(address, 16).aligned(align)).map(|value| set(m, to, value))?
        }
        (Transfer::Whole(_), &[Vector(from), Vector(to)], _) => {
            encoding.read(m, Vector(from), 128).map(|value| set(m, to, value))?
        }
        (Transfer::Integer(64), &[from @ Vector(_), Vector(to)], _) => {
            encoding.read(m, from, 64).map(|value| set(m, to, value))?
        }
        (Transfer::Integer(bits), &[from @ General(_), Vector(to)], _)
        | (Transfer::Integer(bits) | Transfer::Float(bits), &[from @ Memory(_), Vector(to)], _) => {
            from.read(m, bits).map(|value| set(m, to, value))?
        }
        (Transfer::Integer(bits), &[Vector(from), to], _)
        | (Transfer::Float(bits), &[Vector(from), to @ Memory(_)], _) => extract(m, from, 0, bits, to)?,
        (Transfer::Half(low), &[Vector(from), to @ Memory(_)], _) => extract(m, from, low, 64, to)?,
        (Transfer::Float(bits), _, Some((&[from @ Vector(_)], registers))) => {
            encoding.read(m, from, bits).map(|value| insert(m, registers, 0, value))?
        }
        (Transfer::Half(low), _, Some((&[from @ Memory(_)], registers))) => {
            from.read(m, 64).map(|value| insert(m, registers, low, value))?
        }
        (Transfer::Insert(bits), _, Some((&[index, from], registers))) => {
            let low = m.need(index.as_byte())? * bits % 128;
            let value = from.read_place(m, if matches!(from, Memory(_)) { bits } else { bits.max(32) })?;
            let value = m.resize(value, bits);
            insert(m, registers, low, value)
        }
        (Transfer::Extract(bits), &[index @ Immediate(_), Vector(from), to], _) => {
            extract(m, from, m.need(index.as_byte())? * bits % 128, bits, to)?
        }
        (Transfer::FromInteger(bits), _, Some((&[from], registers))) => {
            let of_register = if let General(view) = from { Some(view.bits) } else { None };
            let width = m.need(suffix_bits(&stem[8..]).or(of_register).filter(|&width| width >= 32))?;
            let value = from.read_place(m, width)?;
            let value = m.convert(CastOp::SiToFp, value, bits);
            insert(m, registers, 0, value)
        }
        (_, &[from, to], _) => examine(m, encoding, transfer, from, to)?,
        _ => return m.unknown(),
    }))
}

/// Writes one register with the bits of another, but for `value`.
pub fn insert(m: &mut Machine, [old, result]: [Register; 2], low: u32, value: Term) -> Flow {
    let old = m.get(old);
    let new = m.insert(old, low, value);
    set(m, result, new)
}

fn extract(m: &mut Machine, from: Register, low: u32, bits: u32, to: Arg) -> Step<Flow> {
    let whole = m.get(from);
    let lane = m.extract(whole, low, bits);
    let value = if matches!(to, Memory(_)) { lane } else { m.resize(lane, bits.max(32)) };
    to.write(m, value)
}

/// The instructions that make a number or the flags of vectors.
fn examine(m: &mut Machine, encoding: Encoding, transfer: Transfer, from: Arg, to: Arg) -> Step<Flow> {
    match (transfer, from, to) {
        (Transfer::Signs(bits), Vector(from), General(to)) if to.bits >= 32 => {
            let value = m.get(from);
            let signs = m.map_lanes(value, bits, |m, lane| m.sign(lane));
            return Ok(to.write(m, signs));
        }
        (Transfer::ToInteger(bits), _, General(to)) if to.bits >= 32 => {
            let value = encoding.read(m, from, bits)?;
            let value = m.convert(CastOp::FpToSi, value, to.bits);
            return Ok(to.write(m, value));
        }
        (Transfer::Compare(bits), _, Vector(a)) => {
            let (a, b) = (m.low(a, bits), encoding.read(m, from, bits)?);
            m.compare_floats(a, b, FLAGS);
        }
        (Transfer::Test, _, Vector(a)) => {
            let (a, b) = (m.get(a), encoding.read(m, from, 128)?);
            let [equal, below] = [a, m.invert(a)].map(|mask| {
                let common = m.and(mask, b);
                m.is_null(common)
            });
            m.flags = Flags::only([(Condition::Equal, equal), (Condition::Below, below)]);
        }
        _ => return m.unknown(),
    }
    Ok(Flow::Next)
}
