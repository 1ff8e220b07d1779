//! Barriers, ordered and exclusive accesses, LSE's updates, and the library routines that stand for those.
//!
//! All of them fault unless they are aligned to their size.

use super::GENERAL;
use super::memory::{Modes, address, size, transfer};
use super::operands::Arg::{self, General, Word};
use super::operands::View;
use crate::machine::{Change, Flow, Machine, Marks, Orders, Reference, Register, Scope};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::RmwOp;

/// After `ld` or `st`. `clr` inverts its operand.
#[rustfmt::skip]
const UPDATES: &[(&str, RmwOp)] = &[
    ("add", RmwOp::Add), ("clr", RmwOp::And), ("set", RmwOp::Or), ("eor", RmwOp::Xor),
    ("smax", RmwOp::Max), ("smin", RmwOp::Min), ("umax", RmwOp::Umax), ("umin", RmwOp::Umin),
];

/// Those that acquire or release, with whether they keep their order with each other.
const ORDERED: &[(&str, Modes, bool)] = &[
    ("ldar", Modes::Base, true),
    ("stlr", Modes::Base, true),
    ("ldapr", Modes::Base, false),
    ("ldapur", Modes::Unscaled, false),
    ("stlur", Modes::Unscaled, true),
];

#[rustfmt::skip]
const BARRIERS: &[(&[&str], Orders)] = &[
    (&["sy", "ish", "osh"], Orders::all()), (&["ld", "ishld", "oshld"], Orders::ACQUIRE),
    (&["st", "ishst", "oshst"], Orders::STORE_STORE), (&["nsh", "nshld", "nshst"], Orders::empty()),
];

/// The endings of the routines, with those of the instructions.
const OUTLINED: &[(&str, &str)] = &[("relax", ""), ("acq", "a"), ("rel", "l"), ("acq_rel", "al")];

/// Only an access that acquires is sure to stay behind an earlier release.
fn marks(acquires: bool, releases: bool) -> Marks {
    Marks { is_sequential: acquires || releases, ..Marks::ordered(acquires, releases) }
}

fn reference(m: &mut Machine, place: &[Arg], modes: Modes, bytes: u32) -> Step<Reference> {
    Ok(Reference::new(address(m, place, modes)?.value, bytes).aligned(bytes))
}

/// `None` if the instruction is of another sort.
pub fn step(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Option<Flow>> {
    let ordered = || ORDERED.iter().find_map(|known| Some((name.strip_prefix(known.0)?, known.1, known.2)));
    let without = |stems: [&str; 2]| stems.iter().find_map(|stem| name.strip_prefix(stem));
    Ok(Some(match (name, args) {
        ("dmb" | "dsb", [Word(domain)]) => {
            m.barrier(m.need(BARRIERS.iter().find(|known| known.0.contains(domain)))?.1, Scope::SYSTEM);
            Flow::Next
        }
        ("clrex", []) => {
            m.clear_link();
            Flow::Next
        }
        (_, [register @ General(_), place @ ..]) if let Some((ending, modes, is_sequential)) = ordered() => {
            let is_load = name.starts_with("ld");
            let found = size(ending, *register, is_load).filter(|found| !found.2 || modes == Modes::Unscaled);
            let (view, bytes, signed) = m.need(found)?;
            let marks = Marks { is_sequential, ..Marks::ordered(is_load, !is_load) };
            let reference = reference(m, place, modes, bytes)?.marked(marks);
            transfer(m, reference, view, is_load, signed).map(|()| Flow::Next)?
        }
        (_, [register @ General(_), place @ ..]) if let Some(ending) = without(["ldxr", "ldaxr"]) => {
            let (view, bytes, _) = m.need(size(ending, *register, false))?;
            let reference = reference(m, place, Modes::Base, bytes)?.marked(marks(name.starts_with("lda"), false));
            m.load_linked(reference, |m, value| {
                view.write(m, value);
                Ok(())
            })?
        }
        (_, [General(status), register @ General(_), place @ ..]) if let Some(ending) = without(["stxr", "stlxr"]) => {
            let (view, bytes, _) = m.need(size(ending, *register, false))?;
            let address = address(m, place, Modes::Base)?;
            if status.bits != 32 || [view.register, address.base.register].contains(&status.register) {
                return m.unknown();
            }
            let reference = Reference::new(address.value, bytes).aligned(bytes);
            let value = view.read(m);
            let is_stored = m.store_conditional(reference.marked(marks(false, name.starts_with("stl"))), value)?;
            status.write(m, Term::of(!is_stored))
        }
        _ => return update(m, name, args),
    }))
}

/// What an update does, and the rest of its name.
fn operation(name: &str) -> Option<(Option<RmwOp>, &str)> {
    let named = |rest| UPDATES.iter().find_map(|&(stem, op)| Some((Some(op), str::strip_prefix(rest, stem)?)));
    match name.split_at_checked(3)? {
        ("cas", rest) => Some((None, rest)),
        ("swp", rest) => Some((Some(RmwOp::Xchg), rest)),
        _ => named(name.strip_prefix("ld").or(name.strip_prefix("st"))?),
    }
}

fn update(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Option<Flow>> {
    let Some((op, rest)) = operation(name) else { return Ok(None) };
    let (order, ending) = rest.split_at(rest.len() - rest.trim_start_matches(['a', 'l']).len());
    let (first, second, place) = match (args, name.starts_with("st")) {
        ([General(a), place @ ..], true) if !order.contains('a') => (*a, View::new(None, a.bits), place),
        ([General(a), General(b), place @ ..], false) if a.is_like(*b) => (*a, *b, place),
        _ => return m.unknown(),
    };
    let is_order = OUTLINED.iter().any(|known| known.1 == order);
    let (_, bytes, _) = m.need(size(ending, General(first), false).filter(|_| is_order))?;
    let reference = reference(m, place, Modes::Base, bytes)?;
    let result = if op.is_some() { second } else { first };
    run(m, op, order, reference, [first, second], |m, old| _ = result.write(m, old), result.is_zero()).map(Some)
}

/// An update that gives its result to no register does not acquire, and a barrier for loads does not wait for it.
fn run(
    m: &mut Machine,
    op: Option<RmwOp>,
    order: &str,
    reference: Reference,
    operands: [View; 2],
    finish: impl FnOnce(&mut Machine, Term),
    is_unread: bool,
) -> Step<Flow> {
    let [first, second] = operands.map(|view| {
        let value = view.read(m);
        m.resize(value, 8 * reference.bytes)
    });
    let change = match op {
        None => Change::Swap { expected: first, new: second },
        Some(RmwOp::And) => Change::Apply(RmwOp::And, m.not(first)),
        Some(op) => Change::Apply(op, first),
    };
    let marks = Marks { is_unread, ..marks(order.contains('a') && !is_unread, order.contains('l')) };
    m.update(reference.marked(marks), change, |m, old, _| {
        finish(m, old);
        Ok(())
    })
}

/// A call of a routine such as `__aarch64_ldadd4_acq`, by the name without its prefix.
pub fn outlined(m: &mut Machine, name: &str) -> Step<Flow> {
    let (stem, ending) = m.need(name.split_once('_'))?;
    let ((op, digit), &(_, order)) = m.need(operation(stem).zip(OUTLINED.iter().find(|known| known.0 == ending)))?;
    let bytes = m.need(digit.parse().ok().filter(|bytes| [1, 2, 4, 8].contains(bytes)))?;
    let [x0, x1, x2] = [0, 1, 2].map(|number| View::new(Some(Register::new(GENERAL, number)), 64));
    let reference = Reference::new(if op.is_some() { x1 } else { x2 }.read(m), bytes).aligned(bytes);
    let finish = |m: &mut Machine, old| {
        m.end_routine();
        x0.write(m, old);
    };
    run(m, op, order, reference, [x0, x1], finish, false)
}
