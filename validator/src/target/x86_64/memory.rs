//! Exchanges, locked instructions and string instructions.
//!
//! A locked instruction is a full barrier, wherever its operand is. Without `lock`, an instruction that changes memory
//! is a load and a store, but for `xchg`.

use super::bits::{self, BIT_CHANGES};
use super::integer::{apply, operand, sized};
use super::operands::Arg::{self, General, Memory};
use super::operands::{View, parse_all, suffix_bits};
use super::{RAX, RCX, RDI, RSI};
use crate::machine::{Change, Condition, Flags, Flow, Machine, Marks, Orders, Reference, Scope};
use crate::path::Step;
use crate::term::{Binary, Term};
use ldst_ir::RmwOp;
use ldst_ir::machine::Operand;

/// With the operand that an instruction implies.
#[rustfmt::skip]
const UPDATES: &[(&str, RmwOp, Option<i64>)] = &[
    ("add", RmwOp::Add, None), ("sub", RmwOp::Sub, None),
    ("and", RmwOp::And, None), ("or", RmwOp::Or, None), ("xor", RmwOp::Xor, None),
    ("inc", RmwOp::Add, Some(1)), ("dec", RmwOp::Sub, Some(1)), ("not", RmwOp::Xor, Some(-1)),
];

fn update(
    m: &mut Machine,
    address: Term,
    width: u32,
    change: Change,
    finish: impl FnOnce(&mut Machine, Term, Term) -> Step,
) -> Step<Flow> {
    m.barrier(Orders::all(), Scope::SYSTEM);
    m.update(Reference::new(address, width / 8).marked(Marks::ordered(true, true)), change, |m, old, succeeds| {
        m.barrier(Orders::all(), Scope::SYSTEM);
        finish(m, old, succeeds)
    })
}

pub fn locked(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Flow> {
    let (stem, width) = m.need(sized(name, args))?;
    let &[ref from @ .., place @ Memory(address)] = args else { return m.unknown() };
    match (stem, from) {
        ("xchg" | "xadd", [register @ General(_)]) => {
            let value = register.read(m, width)?;
            let op = if stem == "xadd" { RmwOp::Add } else { RmwOp::Xchg };
            update(m, address, width, Change::Apply(op, value), |m, old, _| {
                if stem == "xadd" {
                    apply(m, "add", old, Some(value))?;
                }
                register.write(m, old).map(drop)
            })
        }
        ("cmpxchg", [new @ General(_)]) => {
            let change = Change::Swap { expected: m.low(RAX, width), new: new.read(m, width)? };
            update(m, address, width, change, |m, old, succeeds| {
                finish_swap(m, old, succeeds == Term::TRUE);
                Ok(())
            })
        }
        (_, [index]) if let Some(&(_, op, on_bits)) = BIT_CHANGES.iter().find(|known| known.0 == stem) => {
            let index = bits::bit_index(m, *index, place, width)?;
            let change = Change::Apply(op, bits::bit_mask(m, on_bits, index));
            update(m, address, width, change, |m, old, _| {
                bits::test_bit(m, old, index);
                Ok(())
            })
        }
        _ => {
            let &(_, op, implied) = m.need(UPDATES.iter().find(|known| known.0 == stem))?;
            let stated = operand(m, from, width)?;
            let value = stated.xor(implied.map(|implied| m.signed(width, implied)));
            update(m, address, width, Change::Apply(op, m.need(value)?), |m, old, _| {
                apply(m, stem, old, stated).map(drop)
            })
        }
    }
}

fn finish_swap(m: &mut Machine, old: Term, succeeds: bool) {
    let width = m.width(old);
    if succeeds {
        // This changes no bit, but spells the value as the source does.
        m.set_part(RAX, 0, old);
        m.flags = Flags::Difference(m.like(old, 0), m.like(old, 0));
        return;
    }
    m.flags = Flags::Difference(m.low(RAX, width), old);
    m.map_flags(|_, condition, flag| if condition == Condition::Equal { Term::FALSE } else { flag });
    View::new(RAX, width).write(m, old);
}

/// `xchg`, `xadd` or `cmpxchg` without `lock`.
pub fn exchange(m: &mut Machine, stem: &str, width: u32, args: &[Arg]) -> Step<Flow> {
    let (register, place) = match (stem, args) {
        ("xchg", &[register @ General(_), place @ Memory(_)] | &[place @ Memory(_), register @ General(_)]) => {
            register.read(m, width)?;
            return locked(m, stem, &[register, place]);
        }
        (_, &[register @ General(_), place]) => (register, place),
        _ => return m.unknown(),
    };
    let (value, old) = (register.read(m, width)?, place.read_place(m, width)?);
    let new = match (stem, place) {
        ("cmpxchg", Memory(_)) => {
            let expected = m.low(RAX, width);
            let equal = m.eq(expected, old);
            let succeeds = m.is_taken(equal)?;
            finish_swap(m, old, succeeds);
            return place.write(m, if succeeds { value } else { old });
        }
        ("xadd", _) => apply(m, "add", old, Some(value))?,
        ("xchg", _) => value,
        _ => return m.unknown(),
    };
    register.write(m, old)?;
    place.write(m, new)
}

/// A string instruction may spell out its operands. Any others would change its segment or the size of addresses.
fn has_usual_operands(m: &Machine, (stem, width): (&str, u32)) -> bool {
    let from = if stem == "movs" { "(%rsi)" } else { ["%al", "%ax", "%eax", "%rax"][width.ilog2() as usize - 3] };
    let operands = m.instruction().text.split_once(' ').map(|(_, operands)| operands.replace(' ', ""));
    operands.is_none_or(|operands| operands.replace("%es:", "") == format!("{from},(%rdi)"))
}

/// A store past the cache, which TSO does not order and so cannot be an atomic one.
pub fn stream(m: &mut Machine, address: Term, value: Term) -> Step<Flow> {
    let bytes = m.width(value) / 8;
    let reference = Reference::new(address, bytes).aligned(if bytes == 16 { 16 } else { 1 });
    m.store(reference.marked(Marks { coherence: None, ..Marks::RELAXED }), value).map(|()| Flow::Next)
}

/// An instruction after `rep`. The direction flag is clear, as the convention says.
pub fn repeated(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Flow> {
    let (stem, width) = match name.split_at_checked(4).and_then(|(stem, letter)| Some((stem, suffix_bits(letter)?))) {
        Some(found @ ("movs" | "stos", _)) if has_usual_operands(m, found) => found,
        _ => {
            let args = parse_all(m, operands)?;
            let (Some(("bsf", width)), &[from, to @ General(_)]) = (sized(name, &args), &args[..]) else {
                return m.unknown();
            };
            return bits::scan_or_count(m, width, from, to);
        }
    };
    let (count, size, to) = (m.get(RCX), m.int(64, (width / 8).into()), m.get(RDI));
    let length = m.binary(Binary::Mul, count, size);
    if stem == "movs" {
        let from = m.get(RSI);
        m.copy(to, from, length)?;
        let end = m.add(from, length);
        m.set(RSI, end);
    } else {
        let (value, byte) = (m.low(RAX, width), m.low(RAX, 8));
        if m.splat(byte, width) != value {
            return m.unknown();
        }
        m.fill(to, byte, length)?;
    }
    let end = m.add(to, length);
    m.set(RDI, end);
    Ok(View::new(RCX, 64).write(m, Term::FALSE))
}
