//! Loads, stores, atomics and fences.

use super::{FLOAT, INTEGER, float, immediate, integer, read, write};
use crate::machine::{Change, Flow, Machine, Marks, Orders, Reference, Scope};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::RmwOp;
use ldst_ir::machine::{Bracket, Operand};

const TRANSFERS: &[&str] =
    &["lb", "lh", "lw", "ld", "lbu", "lhu", "lwu", "sb", "sh", "sw", "sd", "flw", "fld", "fsw", "fsd"];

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
        Operand::Group(Bracket::Round, base) if base.len() == 1 => integer(m, &base[0]),
        Operand::Suffixed(offset, Bracket::Round, base) if base.len() == 1 => {
            let (base, offset) = (integer(m, &base[0])?, immediate(m, offset)?);
            Ok(m.add(base, offset))
        }
        _ => m.unknown(),
    }
}

/// `None` if the instruction is of another sort.
pub fn step(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Option<Flow>> {
    Ok(Some(match operands {
        [value, place] if TRANSFERS.contains(&name) => transfer(m, name, value, place)?,
        _ if name.starts_with("fence") => fence(m, name, operands)?,
        _ if ["amo", "lr.", "sc."].iter().any(|start| name.starts_with(start)) => atomic(m, name, operands)?,
        _ => return Ok(None),
    }))
}

fn transfer(m: &mut Machine, name: &str, value: &Operand, place: &Operand) -> Step<Flow> {
    let (bank, plain) = name.strip_prefix('f').map_or((INTEGER, name), |plain| (FLOAT, plain));
    let bytes = m.need(size(&plain[1..2]))?;
    let reference = Reference::new(address(m, place)?, bytes).aligned(if m.is_strictly_aligned { bytes } else { 1 });
    if plain.starts_with('s') {
        let value = read(m, bank, value)?;
        return m.store(reference, value).map(|()| Flow::Next);
    }
    let loaded = m.load(reference)?;
    let loaded = if bank == FLOAT { float::boxed(m, loaded) } else { m.extend(loaded, 64, !name.ends_with('u')) };
    write(m, bank, value, loaded)
}

fn fence(m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Flow> {
    const PAIRS: [(char, char, Orders); 4] = [
        ('r', 'r', Orders::LOAD_LOAD),
        ('r', 'w', Orders::LOAD_STORE),
        ('w', 'w', Orders::STORE_STORE),
        ('w', 'r', Orders::STORE_LOAD),
    ];
    let is_set = |letters: &str| "iorw".chars().filter(|&letter| letters.contains(letter)).eq(letters.chars());
    let orders = match (name, operands) {
        ("fence", []) => Orders::all(),
        ("fence.tso", []) => Orders::ACQUIRE | Orders::RELEASE,
        ("fence", [Operand::Name(before), Operand::Name(after)]) if is_set(before) && is_set(after) => {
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
    let has_offset = place.as_suffixed(Bracket::Round).is_some_and(|(offset, _)| *offset != Operand::Number(0));
    let is_spelled_right = matches!(bits, None | Some("aq" | "rl" | "aqrl")) && words.next().is_none();
    if has_offset || !is_spelled_right || values.len() > 1 || (bytes < 4 && !stem.starts_with("amo")) {
        return m.unknown();
    }
    let reference = Reference::new(address(m, place)?, bytes).aligned(bytes).marked(marks);
    let value = values.first().map(|value| integer(m, value).map(|value| m.resize(value, width))).transpose()?;
    let finish = |m: &mut Machine, old: Term| {
        let old = m.sext(old, 64);
        write(m, INTEGER, result, old).map(drop)
    };
    match (stem, value, UPDATES.iter().find(|known| known.0 == stem)) {
        ("lr", None, _) => m.load_linked(reference, finish),
        ("sc", Some(value), _) => {
            let is_stored = m.store_conditional(reference, value)?;
            write(m, INTEGER, result, Term::of(!is_stored))
        }
        (_, Some(value), Some(&(_, op))) => m.update(reference, Change::Apply(op, value), |m, old, _| finish(m, old)),
        _ => m.unknown(),
    }
}
