//! Loads, stores, atomics and fences.

use super::{arithmetic, read, write};
use crate::machine::{Change, Flow, Machine, Marks, Orders, Reference, Scope};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::RmwOp;
use ldst_ir::machine::{Bracket, Operand};

const UPDATES: &[(&str, RmwOp)] = &[
    ("amoswap", RmwOp::Xchg),
    ("amoadd", RmwOp::Add),
    ("amoand", RmwOp::And),
    ("amoor", RmwOp::Or),
    ("amoxor", RmwOp::Xor),
    ("amomax", RmwOp::Max),
    ("amomin", RmwOp::Min),
    ("amomaxu", RmwOp::Umax),
    ("amominu", RmwOp::Umin),
];

fn size(letter: &str) -> Option<u32> {
    ["b", "h", "w", "d"].iter().position(|known| *known == letter).map(|power| 1 << power)
}

/// `offset(base)` or `(base)`.
fn address(m: &mut Machine, operand: &Operand) -> Step<Term> {
    match operand {
        Operand::Group(Bracket::Round, base) if base.len() == 1 => read(m, &base[0]),
        Operand::Suffixed(offset, Bracket::Round, base) if base.len() == 1 => {
            let (base, offset) = (read(m, &base[0])?, read(m, offset)?);
            Ok(m.add(base, offset))
        }
        _ => m.unknown(),
    }
}

/// `None` if the instruction is of another sort.
pub fn step(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Option<Flow>> {
    let (is_float, plain) = (name.starts_with('f'), name.trim_start_matches('f'));
    let bytes = plain.get(1..).and_then(|letters| size(letters.trim_end_matches('u')));
    Ok(Some(match (plain.as_bytes().first(), bytes, operands) {
        (Some(&direction @ (b'l' | b's')), Some(bytes), [value, place]) => {
            let align = if m.is_strictly_aligned { bytes } else { 1 };
            let reference = Reference::new(address(m, place)?, bytes).aligned(align);
            if direction == b's' {
                let value = read(m, value)?;
                return m.store(reference, value).map(|()| Some(Flow::Next));
            }
            let loaded = m.load(reference)?;
            let loaded =
                if is_float { arithmetic::boxed(m, loaded) } else { m.extend(loaded, 64, !name.ends_with('u')) };
            write(m, value, loaded)?
        }
        _ if name.starts_with("fence") => fence(m, name, operands)?,
        _ if ["amo", "lr.", "sc."].iter().any(|start| name.starts_with(start)) => atomic(m, name, operands)?,
        _ => return Ok(None),
    }))
}

fn fence(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Flow> {
    const PAIRS: [(char, char, Orders); 4] = [
        ('r', 'r', Orders::LOAD_LOAD),
        ('r', 'w', Orders::LOAD_STORE),
        ('w', 'w', Orders::STORE_STORE),
        ('w', 'r', Orders::STORE_LOAD),
    ];
    let orders = match (name, operands) {
        ("fence", []) => Orders::all(),
        ("fence.tso", []) => Orders::ACQUIRE | Orders::RELEASE,
        ("fence", [Operand::Name(before), Operand::Name(after)]) => {
            PAIRS.iter().filter(|pair| before.contains(pair.0) && after.contains(pair.1)).map(|pair| pair.2).collect()
        }
        _ => return m.unknown(),
    };
    m.barrier(orders, Scope::SYSTEM);
    Ok(Flow::Next)
}

fn atomic(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Flow> {
    let mut words = name.split('.');
    let (stem, bytes, bits) = (words.next().unwrap_or_default(), m.need(words.next().and_then(size))?, words.next());
    let [acquires, releases] = ["aq", "rl"].map(|bit| bits.is_some_and(|bits| bits.contains(bit)));
    // On a load-linked, `rl` only makes it sequential. The store-conditional must release.
    let marks = Marks { is_sequential: acquires && releases, ..Marks::ordered(acquires, releases && stem != "lr") };
    let ([result, values @ .., place], width) = (operands, 8 * bytes) else { return m.unknown() };
    let reference = Reference::new(address(m, place)?, bytes).aligned(bytes).marked(marks);
    let value = values.first().map(|value| read(m, value).map(|value| m.resize(value, width))).transpose()?;
    let finish = |m: &mut Machine, old: Term| {
        let old = m.sext(old, 64);
        write(m, result, old).map(drop)
    };
    match (stem, value, UPDATES.iter().find(|known| known.0 == stem)) {
        ("lr", None, _) => m.load_linked(reference, finish),
        ("sc", Some(value), _) => {
            let is_stored = m.store_conditional(reference, value)?;
            write(m, result, Term::of(!is_stored))
        }
        (_, Some(value), Some(&(_, op))) => m.update(reference, Change::Apply(op, value), |m, old, _| finish(m, old)),
        _ => m.unknown(),
    }
}
