//! Plain loads and stores, and the addressing modes.

use super::SP;
use super::operands::Arg::{self, Float, General, Number, Other, Stack, Word};
use super::operands::{View, extended, list, page_offset, parse_all};
use crate::Kind;
use crate::machine::{Flow, Machine, Reference};
use crate::path::Step;
use crate::term::Term;
use itertools::Itertools;
use ldst_ir::machine::Bracket;

/// The addressing modes of an instruction.
#[derive(Clone, Copy, PartialEq)]
pub enum Modes {
    /// No offset.
    Base,
    /// Nine bits with a sign.
    Unscaled,
    /// Those of `ldr`, for so many bytes.
    Single(u32),
    /// Seven bits with a sign, times so many bytes.
    Pair { bytes: u32, writes_back: bool },
    /// Only a step afterwards: a register, or so many bytes.
    Structure(u32),
}

pub struct Address {
    pub value: Term,
    /// What the linker or the encoding needs it to be a multiple of.
    align: u32,
    pub base: View,
    /// The new value of the base.
    written: Option<Term>,
}

impl Modes {
    fn has_offset(self, offset: i128, writes_back: bool) -> bool {
        let is_scaled = |bytes: u32, range: std::ops::Range<i128>| {
            offset % i128::from(bytes) == 0 && range.contains(&(offset / i128::from(bytes)))
        };
        match self {
            Modes::Base => offset == 0 && !writes_back,
            Modes::Unscaled => is_scaled(1, -256..256) && !writes_back,
            Modes::Single(bytes) => is_scaled(1, -256..256) || (is_scaled(bytes, 0..4096) && !writes_back),
            Modes::Pair { bytes, writes_back: may } => is_scaled(bytes, -64..64) && (may || !writes_back),
            Modes::Structure(_) => false,
        }
    }
}

/// `args` are the brackets and what follows them.
pub fn address(m: &mut Machine, args: &[Arg], modes: Modes) -> Step<Address> {
    let [Other(brackets), after @ ..] = args else { return m.unknown() };
    let inside = parse_all(m, m.need(brackets.as_group(Bracket::Square))?);
    let &[General(base) | Stack(base), ref offset @ ..] = &inside[..] else { return m.unknown() };
    let start = m.need((base.bits == 64 && !base.is_zero()).then_some(base))?.read(m);
    if base.register == Some(SP) {
        let aligned = m.aligned(start, 16);
        m.claim(aligned, Kind::Alignment, "The target accesses memory through a stack pointer that is not aligned.");
    }
    let mut align = 1;
    let distance = match (offset, after, modes) {
        ([], [], _) => m.int(64, 0),
        ([Number(by)], [] | [Word("!")], _) | ([], [Number(by)], _) if modes.has_offset(*by, !after.is_empty()) => {
            m.number(64, *by)
        }
        ([], [Number(by)], Modes::Structure(bytes)) if *by == bytes.into() => m.number(64, *by),
        ([], [General(by)], Modes::Structure(_)) if by.bits == 64 && !by.is_zero() => by.read(m),
        ([Other(part)], [], Modes::Single(bytes)) => {
            align = bytes;
            page_offset(m, part)?
        }
        ([General(index), how @ ..], [], Modes::Single(bytes)) if is_index(how, bytes) => extended(m, *index, how, 64)?,
        _ => return m.unknown(),
    };
    let moved = m.add(start, distance);
    let value = if offset.is_empty() { start } else { moved };
    Ok(Address { value, align, base, written: (!after.is_empty()).then_some(moved) })
}

fn is_index(how: &[Arg], bytes: u32) -> bool {
    match how {
        [] | [Word("uxtw" | "sxtw" | "sxtx")] => true,
        [Word("lsl" | "uxtw" | "sxtw" | "sxtx"), Number(by)] => [0, bytes.ilog2().into()].contains(by),
        _ => false,
    }
}

impl Address {
    /// Some bytes at an offset, in elements of `unit` bytes.
    fn reference(&self, m: &mut Machine, offset: u32, bytes: u32, unit: u32) -> Reference {
        let align = if m.is_strictly_aligned { unit } else { self.align };
        Reference::new(m.offset(self.value, offset.into()), bytes).aligned(align)
    }

    /// Makes the accesses of an instruction that moves `registers`, and writes the base back. The stack pointer
    /// guards the bytes throughout, so it goes down before the accesses and up after them.
    fn around(&self, m: &mut Machine, registers: &[View], access: impl FnOnce(&mut Machine) -> Step) -> Step<Flow> {
        let Some(written) = self.written else { return access(m).map(|()| Flow::Next) };
        if registers.iter().any(|view| view.register == self.base.register) {
            return m.unknown();
        }
        if written == self.value {
            self.base.write(m, written);
        }
        access(m)?;
        Ok(self.base.write(m, written))
    }
}

/// The bytes that a load or a store of a register moves, and whether it extends their sign. `ending` is such as `sh`.
pub fn size(ending: &str, register: Arg, is_load: bool) -> Option<(View, u32, bool)> {
    let (signed, letter) = ending.strip_prefix('s').map_or((false, ending), |letter| (true, letter));
    let (view, bytes) = match (register, letter) {
        (General(view) | Float(view), "") if !signed => (view, view.bits / 8),
        (General(view), "b" | "h") if signed || view.bits == 32 => (view, if letter == "b" { 1 } else { 2 }),
        (General(view), "w") if signed && view.bits == 64 => (view, 4),
        _ => return None,
    };
    (is_load || !signed).then_some((view, bytes, signed))
}

/// Loads a register, or stores it.
pub fn transfer(m: &mut Machine, reference: Reference, view: View, is_load: bool, signed: bool) -> Step {
    if !is_load {
        let value = view.read(m);
        return m.store(reference, value);
    }
    let loaded = m.load(reference)?;
    let value = m.extend(loaded, view.bits, signed);
    view.write(m, value);
    Ok(())
}

pub fn step(m: &mut Machine, name: &str, args: &[Arg]) -> Step<Flow> {
    let (is_load, kind) = (name.starts_with("ld"), name.get(2..).unwrap_or_default());
    match (kind, args) {
        (_, [Word(hint), place @ ..]) if matches!(name, "prfm" | "prfum") && is_hint(hint) && place.len() == 1 => {
            address(m, place, if name == "prfm" { Modes::Single(8) } else { Modes::Unscaled }).map(|_| Flow::Next)
        }
        _ if name.starts_with("prf") => m.unknown(),
        ("p" | "np" | "psw", [a, b, place @ ..]) => pair(m, kind, is_load, [*a, *b], place),
        (_, [register, place @ ..]) if let Some(ending) = kind.strip_prefix("ur").or(kind.strip_prefix('r')) => {
            let (view, bytes, signed) = m.need(size(ending, *register, is_load))?;
            let address =
                address(m, place, if kind.starts_with('u') { Modes::Unscaled } else { Modes::Single(bytes) })?;
            let reference = address.reference(m, 0, bytes, bytes);
            address.around(m, &[view], |m| transfer(m, reference, view, is_load, signed))
        }
        (_, [Other(registers), place @ ..]) => {
            let (views, are_elements) = m.need(list(m, registers))?;
            structure(m, kind, is_load, &views, are_elements, place)
        }
        _ => m.unknown(),
    }
}

/// Such as `pldl1keep`.
fn is_hint(name: &str) -> bool {
    let parts: [&[&str]; 3] = [&["pld", "pli", "pst"], &["l1", "l2", "l3"], &["keep", "strm"]];
    parts.iter().try_fold(name, |rest, choices| choices.iter().find_map(|part| rest.strip_prefix(part))) == Some("")
}

fn pair(m: &mut Machine, kind: &str, is_load: bool, registers: [Arg; 2], place: &[Arg]) -> Step<Flow> {
    let ending = if kind == "psw" { "sw" } else { "" };
    let [first, second] = registers.map(|register| size(ending, register, is_load));
    let ((a, bytes, signed), (b, ..)) = m.need(first.zip(second))?;
    let is_one_sort = matches!(registers, [General(_), General(_)] | [Float(_), Float(_)]);
    if !is_one_sort || !a.is_like(b) || bytes < 4 || (is_load && a == b) {
        return m.unknown();
    }
    let address = address(m, place, Modes::Pair { bytes, writes_back: kind != "np" })?;
    address.around(m, &[a, b], |m| {
        [(a, 0), (b, bytes)].into_iter().try_for_each(|(view, offset)| {
            let reference = address.reference(m, offset, bytes, bytes);
            transfer(m, reference, view, is_load, signed)
        })
    })
}

/// `ld1` to `ld4` and their stores, whose lanes lie in memory from the first to the last in either byte order.
fn structure(
    m: &mut Machine,
    kind: &str,
    is_load: bool,
    views: &[View],
    are_elements: bool,
    place: &[Arg],
) -> Step<Flow> {
    let (digit, repeats) = kind.strip_suffix('r').map_or((kind, false), |digit| (digit, true));
    let (ways, lane) = (m.need(["1", "2", "3", "4"].iter().position(|known| *known == digit))? + 1, views[0].lane);
    let is_whole = !are_elements && !repeats;
    let has_form =
        if is_whole && ways == 1 { true } else { ways == views.len() && (!is_whole || lane < views[0].bits) };
    if !has_form || (repeats && (are_elements || !is_load)) {
        return m.unknown();
    }
    let bytes = if repeats { lane / 8 } else { views[0].bits / 8 };
    let address = address(m, place, Modes::Structure(bytes * views.len() as u32))?;
    let references =
        (0..views.len() as u32).map(|index| address.reference(m, index * bytes, bytes, lane / 8)).collect_vec();
    let count = (8 * bytes / lane) as usize;
    // The index in memory of a register's lane.
    let position =
        |register: usize, lane: usize| if ways == 1 { register * count + lane } else { lane * ways + register };
    let in_memory_order = |m: &mut Machine, value: Term| if m.big_endian { m.reverse(value, lane) } else { value };
    address.around(m, &[], |m| {
        let mut lanes = Vec::new();
        if is_load {
            for &reference in &references {
                let value = m.load(reference).map(|value| in_memory_order(m, value))?;
                lanes.extend(m.lanes(value, lane));
            }
            for (register, view) in views.iter().enumerate() {
                let value = m.join((0..count).map(|index| lanes[position(register, index)]));
                let value = m.splat(value, view.bits);
                view.write(m, value);
            }
            return Ok(());
        }
        lanes.resize(count * views.len(), Term::FALSE);
        for (register, view) in views.iter().enumerate() {
            let value = view.read(m);
            m.lanes(value, lane)
                .into_iter()
                .enumerate()
                .for_each(|(index, lane)| lanes[position(register, index)] = lane);
        }
        references.iter().zip(lanes.chunks(count)).try_for_each(|(&reference, lanes)| {
            let value = m.join(lanes.iter().copied());
            let value = in_memory_order(m, value);
            m.store(reference, value)
        })
    })
}
