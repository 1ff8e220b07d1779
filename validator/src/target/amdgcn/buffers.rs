//! Buffers and images, which intrinsics of the source and instructions of the target reach through descriptors.
//!
//! Both sides come down to the same accesses, one for each component, in one object that any pointer may point into.
//! A component outside a buffer's range reads as zero and is not written. Where an image keeps a texel, and how an
//! index or a format changes a value, are unknown functions.

use super::formats::Format;
use super::memory::{Deed, Form, Roles, Unit};
use super::operands::{has_word, modifier, without_modifiers};
use super::{GLOBAL, Gcn, entry};
use crate::Kind;
use crate::exec::{Lanes, Request, Scalar};
use crate::machine::{Flow, HiddenAccess, HiddenMemory, Machine};
use crate::memory::{Data, Promises, Write};
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::{Field, Input, Term};
use itertools::Itertools;
use ldst_ir::machine::{Bracket, Operand};
use ldst_ir::{ModRef, Type};

pub const MEMORY: HiddenMemory = HiddenMemory {
    name: "buffers",
    space: GLOBAL,
    size: 1 << 44,
    descriptor_space: 8,
    is_used_by: |name| name.starts_with("llvm.amdgcn.") && (name.contains("buffer.") || name.contains("image.")),
};

/// The bits of a cache policy, with that which says that a descriptor interleaves the lanes' words.
const POLICY: [&str; 3] = ["glc", "slc", "dlc"];
const SWIZZLED: u64 = 8;

/// Where an access through a descriptor goes.
#[derive(Clone, Copy)]
struct Target {
    /// What the first byte depends on, besides the offsets: the descriptor, and an index or coordinates.
    selector: Term,
    /// How many bytes the offset may reach, if it is checked.
    size: Option<Term>,
    offset: Term,
    unchecked_offset: Term,
    policy: u64,
    /// LLVM takes `s.buffer.load` to read memory that nothing writes.
    is_invariant: bool,
    /// Where its range of the object starts. LLVM takes images and buffers to be apart.
    region: i64,
}

fn in_buffer(
    path: &mut Path,
    descriptor: Term,
    index: Option<Term>,
    [offset, unchecked_offset]: [Term; 2],
    policy: u64,
) -> Target {
    let size = index.is_none().then(|| path.terms.extract(descriptor, 64, 32));
    Target {
        selector: path.terms.join([descriptor].into_iter().chain(index)),
        size,
        offset,
        unchecked_offset,
        policy,
        is_invariant: false,
        region: 1 << 27,
    }
}

fn in_image(path: &mut Path, descriptor: Term, coordinates: &[Term], policy: u64) -> Target {
    let (selector, zero) = (path.terms.join(coordinates.iter().copied().chain([descriptor])), path.terms.int(32, 0));
    Target { selector, size: None, offset: zero, unchecked_offset: zero, policy, is_invariant: false, region: 1 << 42 }
}

/// Loads the component of `bytes` bytes at `skip`, or stores it.
fn component(path: &mut Path, target: &Target, skip: u32, bytes: u32, stored: Option<Term>) -> Step<Term> {
    let selector = path.pinned(target.selector);
    let start = path.input(Input::Pure(Field::Bits).at(u32::MAX - path.terms.width(selector)), 36, &[selector]);
    let offset = path.terms.offset(target.offset, skip.into());
    // The offsets do not wrap: compilers move a constant between a register and the instruction.
    let (base, constant) = crate::facts::split_address(path.terms, offset);
    let memory = path.global(MEMORY.name)?;
    let address = [start, base, target.unchecked_offset].into_iter().fold(
        path.terms.offset(memory.bits, constant + target.region),
        |sum, part| {
            let part = path.terms.resize(part, 64);
            path.terms.add(sum, part)
        },
    );
    let end = path.terms.offset(offset, i64::from(bytes) - 1);
    let guard = target.size.map_or(Term::TRUE, |size| path.terms.ult(end, size));
    let guard = if guard.as_bool().is_none() && path.splits() { Term::of(path.decide(guard, true)) } else { guard };
    let pointer = Scalar { bits: path.pinned(address), ..memory };
    note_policy(path, HiddenAccess { address: pointer.bits, bytes, policy: target.policy }, skip);
    let (at, ty) = (path.place(pointer, GLOBAL), Type::Int(8 * bytes));
    let (loc, effect) = (path.loc(at, bytes.into()), if stored.is_some() { ModRef::WRITE } else { ModRef::READ });
    let request =
        Request { pointer, space: GLOBAL, length: loc.length, align: 1, guard, effect, volatile: false, atomic: false };
    let request = Request { guard: if target.is_invariant { Term::TRUE } else { guard }, ..request };
    path.note_access(&request, loc, Promises { invariant: target.is_invariant, ..Promises::default() });
    if let Some(value) = stored {
        return path
            .write(Write { guard, ..Write::new(loc, Data::Uninitialized) }, &ty, &[Scalar::plain(value)])
            .map(|()| value);
    }
    let (value, zero) = (path.read(at, &ty)?[0], path.terms.int(8 * bytes, 0));
    let value = without_poison(path, value).bits;
    Ok(path.terms.ite(guard, value, zero))
}

/// Components have no poison, so what is plainly poison in the source is undef, which is one of its values.
fn without_poison(path: &mut Path, value: Scalar) -> Scalar {
    let is_poison = path.side == Side::Source && path.holds(value.poison);
    if is_poison { Scalar::plain(path.undef(path.terms.width(value.bits))) } else { value }
}

/// The target must keep an access's cache policy, and may not join accesses to a swizzled buffer.
fn note_policy(path: &mut Path, access: HiddenAccess, skip: u32) {
    if path.side == Side::Source {
        let place = if access.policy & SWIZZLED != 0 { u64::from(skip) << 32 } else { 0 };
        return path.run.hidden_accesses.push(HiddenAccess { policy: access.policy & 15 | place, ..access });
    }
    let mut theirs = path.source.hidden_accesses.iter().filter(|theirs| theirs.address == access.address).peekable();
    let is_kept = |theirs: &HiddenAccess| {
        theirs.policy & 7 == access.policy && (theirs.policy & SWIZZLED == 0 || theirs.policy >> 32 == skip.into())
    };
    if theirs.peek().is_some() && !theirs.any(is_kept) {
        let fault = crate::claim::Fault::Trace(
            Kind::Ordering,
            "The target changes the cache policy or the swizzling of an access.",
        );
        path.claim(Term::FALSE, fault, None);
    }
}

/// Loads `count` words in a format, or stores some. An untyped access of under a word is one of that size.
fn transfer(path: &mut Path, target: &Target, format: Format, count: u32, stored: Option<Term>) -> Step<Term> {
    let (bytes, mut words) = (format.bits / 8, Vec::new());
    let convert = |path: &mut Path, value: Term, width: u32| match format.extension() {
        Some(true) if width > format.bits => path.terms.sext(value, width),
        Some(_) if width >= format.bits || format.components > 4 => path.terms.resize(value, width),
        _ => path.operation(format!("{} of {} bits to {width}", format.number, format.bits), width, &[value]),
    };
    if count > format.components {
        return path.unsupported("an access to more components than its format has");
    }
    for index in 0..count {
        let word = stored.map(|stored| path.terms.extract(stored, 32 * index, path.terms.width(stored).min(32)));
        let stored = word.map(|word| convert(path, word, format.bits));
        let value = component(path, target, index * bytes, bytes, stored)?;
        words.push(convert(path, value, 32));
    }
    Ok(path.terms.join(words))
}

/// Loads the channels of a texel that a mask has, or stores them.
fn channels(path: &mut Path, target: &Target, mask: u64, stored: Option<Term>) -> Step<Term> {
    let mut words = Vec::new();
    for channel in (0..4).filter(|channel| mask >> channel & 1 == 1) {
        let low = 32 * words.len() as u32;
        let stored =
            stored.filter(|&stored| path.terms.width(stored) > low).map(|stored| path.terms.extract(stored, low, 32));
        words.push(component(path, target, 4 * channel, 4, stored)?);
    }
    if words.is_empty() { path.unsupported("an image access without channels") } else { Ok(path.terms.join(words)) }
}

pub fn intrinsic(path: &mut Path, name: &str, arguments: &[Lanes], ty: &Type) -> Step<Option<Lanes>> {
    let Some(name) = name.strip_prefix("llvm.amdgcn.") else { return Ok(None) };
    if let Some(value) = entry::identity(path, name) {
        return Ok(Some([Scalar::plain(value)].into()));
    }
    if !(MEMORY.is_used_by)(&format!("llvm.amdgcn.{name}")) {
        return Ok(None);
    }
    let whole: Vec<Scalar> =
        arguments.iter().filter(|lanes| !lanes.is_empty()).map(|lanes| path.as_one(lanes)).collect();
    let words = name.split('.').filter(|word| *word != "ptr").collect_vec();
    let (stored, rest) = whole.split_at(usize::from(words.contains(&"store")).min(whole.len()));
    rest.iter().try_for_each(|&operand| path.require_defined(operand, "an operand of the access"))?;
    let stored: Option<Lanes> =
        stored.first().map(|_| arguments[0].iter().map(|&lane| without_poison(path, lane)).collect());
    let (stored, rest) =
        (stored.map(|lanes| path.as_one(&lanes).bits), rest.iter().map(|operand| operand.bits).collect_vec());
    let width = stored.map_or_else(|| path.width(ty) * ty.lanes(), |value| path.terms.width(value));
    let is_plain =
        !words.contains(&"format") && !matches!(ty, Type::Struct(_)) && ([8, 16].contains(&width) || width % 32 == 0);
    let Some(value) = is_plain.then(|| called(path, &words, &rest, width, stored)).transpose()?.flatten() else {
        return path.unsupported(format_args!("the intrinsic @llvm.amdgcn.{name}"));
    };
    if stored.is_some() {
        return Ok(Some(Lanes::new()));
    }
    // The lanes past an image's channels are not defined.
    let missing = width.saturating_sub(path.terms.width(value));
    let padding = (missing > 0).then(|| path.undef(missing));
    let value = path.terms.join([value].into_iter().chain(padding));
    let value = path.terms.resize(value, width);
    Ok(Some(path.bitcast([Scalar::plain(value)].into(), ty)))
}

/// What a call with these words in its name reads, if it has semantics here.
fn called(path: &mut Path, words: &[&str], operands: &[Term], width: u32, stored: Option<Term>) -> Step<Option<Term>> {
    let numbers = operands.iter().map(|&operand| path.terms.as_u64(operand)).collect_vec();
    let (Some(&Some(policy)), zero) =
        (numbers.last().filter(|policy| policy.is_some_and(|bits| bits < 16)), path.terms.int(32, 0))
    else {
        return Ok(None);
    };
    let is_gfx11 = path.pair.code.as_ref().is_some_and(|code| entry::processor_name(code).starts_with("gfx11"));
    let is_word = |operand: &Term| path.terms.width(*operand) == 32;
    let is_indexed = words[0] == "struct";
    let (format, rest) = match (words, operands) {
        (["image", "load" | "store", "1d" | "2d" | "3d", ..], [_, coordinates @ .., descriptor, _, _])
            if coordinates.iter().all(is_word)
                && numbers[numbers.len() - 2] == Some(0)
                && width.is_multiple_of(32)
                && !words[3].ends_with("f16") =>
        {
            let target = in_image(path, *descriptor, coordinates, policy);
            return channels(path, &target, numbers[0].unwrap_or(0), stored).map(Some);
        }
        (["s", "buffer", "load", ..], &[descriptor, offset, _]) => {
            (Some(Format::raw(width.min(32))), vec![descriptor, offset, zero])
        }
        (["raw" | "struct", "buffer", "load" | "store", ..], [rest @ .., _]) => {
            (Some(Format::raw(width.min(32))), rest.to_vec())
        }
        (["raw" | "struct", "tbuffer", "load" | "store", ty, ..], [rest @ .., _, _]) if !ty.ends_with("16") => {
            (numbers[numbers.len() - 2].and_then(|format| Format::numbered(format as usize, is_gfx11)), rest.to_vec())
        }
        _ => return Ok(None),
    };
    let (Some(format), [descriptor, index @ .., offset, unchecked]) = (format, &rest[..]) else { return Ok(None) };
    if index.len() != usize::from(is_indexed) || path.terms.width(*descriptor) != 128 || !rest[1..].iter().all(is_word)
    {
        return Ok(None);
    }
    let target = in_buffer(path, *descriptor, index.first().copied(), [*offset, *unchecked], policy);
    transfer(path, &Target { is_invariant: words[0] == "s", ..target }, format, width.div_ceil(32), stored).map(Some)
}

fn policy(operands: &[Operand]) -> u64 {
    POLICY.iter().zip(0..).map(|(word, bit)| u64::from(has_word(operands, word)) << bit).sum()
}

impl Gcn {
    /// Whether this lane makes the access. The source must have descriptors for it to use.
    fn uses_descriptor(&mut self, m: &mut Machine) -> Step<bool> {
        m.need(m.path.pair.global_number(MEMORY.name))?;
        if self.lanes.is_active {
            m.pass_fences()?;
        }
        Ok(self.lanes.is_active)
    }

    pub(super) fn buffer(
        &mut self,
        m: &mut Machine,
        name: &str,
        form: &Form,
        roles: &Roles,
        stored: Option<Term>,
    ) -> Step<Option<Term>> {
        let zero = m.int(32, 0);
        let (descriptor, index, offset, unchecked) = match (form.unit, &roles.place[..]) {
            (Unit::Scalar, [descriptor, Operand::Number(_)]) => (descriptor, None, zero, zero),
            (Unit::Scalar, [descriptor, offset]) => (descriptor, None, self.source(m, offset, 32)?, zero),
            (_, [address, descriptor, unchecked]) if matches!(form.deed, Deed::Load | Deed::Store) => {
                let [has_index, has_offset] = ["idxen", "offen"].map(|word| has_word(roles.all, word));
                let words = self
                    .unless_off(m, address, if has_index && has_offset { 64 } else { 32 })
                    .map(|words| m.lanes(words, 32))?;
                (
                    descriptor,
                    has_index.then_some(words[0]),
                    if has_offset { words[words.len() - 1] } else { zero },
                    self.source(m, unchecked, 32)?,
                )
            }
            _ => return m.unknown(),
        };
        let (descriptor, offset) = (self.source(m, descriptor, 128)?, m.offset(offset, roles.offset));
        let format = match name.starts_with('t') {
            true => m.need(Format::named(modifier(roles.all, "format"), self.mode.is_gfx11))?,
            false => Format::raw(8 * form.bytes.min(4)),
        };
        if !self.uses_descriptor(m)? && (form.unit != Unit::Scalar || m.is_on_detour()) {
            return Ok(None);
        }
        let target = in_buffer(m.path, descriptor, index, [offset, unchecked], policy(roles.all));
        let value = transfer(m.path, &target, format, form.bytes.div_ceil(4), stored)?;
        Ok(Some(m.resize(value, 8 * form.bytes)))
    }

    pub(super) fn image(&mut self, m: &mut Machine, name: &str, all: &[Operand]) -> Step<Flow> {
        let plain = without_modifiers(m, all, &["dmask", "dim", "unorm", "glc", "slc", "dlc"])?;
        let ("load" | "store", [data, place, descriptor]) = (name, plain) else { return m.unknown() };
        let mask =
            m.need(modifier(all, "dmask").and_then(Operand::as_number).filter(|mask| (1..16).contains(mask)))? as u64;
        let (mut coordinates, width) = (Vec::new(), 32 * mask.count_ones());
        for operand in place.as_group(Bracket::Square).unwrap_or(std::slice::from_ref(place)) {
            let words = m.need(self.registers(m, operand)).and_then(|registers| self.words(m, registers))?;
            coordinates.extend(m.lanes(words, 32));
        }
        let (descriptor, stored) =
            (self.source(m, descriptor, 256)?, (name == "store").then(|| self.source(m, data, width)).transpose()?);
        let target = in_image(m.path, descriptor, &coordinates, policy(all));
        let value = if self.uses_descriptor(m)? { channels(m.path, &target, mask, stored)? } else { m.junk(width) };
        self.lanes.reads_uniform = false;
        let results = stored.is_none().then(|| self.receive_words(m, data, value, false)).transpose()?;
        self.issue(m, Unit::Buffer, true, stored.is_none(), results.unwrap_or_default())
    }
}
