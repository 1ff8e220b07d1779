//! The instructions that access memory by address: flat, global, private, local and scalar.

use super::operands::{Registers, has_word, modifier, without_modifiers};
use super::waits::{Bits, Caches, Counters, Outstanding};
use super::{GLOBAL, Gcn, LOCAL, PRIVATE};
use crate::Kind;
use crate::machine::{Change, Flow, Machine, Marks, Reference, Scope};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::machine::Operand;
use ldst_ir::{AddrSpace, RmwOp};
use smallvec::SmallVec;
use std::ops::RangeInclusive;

pub const MODIFIERS: &[&str] = &["offset", "offset0", "offset1", "glc", "slc", "dlc", "offen", "idxen", "format"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Flat,
    Global,
    Scratch,
    Buffer,
    Local,
    Scalar,
}

/// By the start of the mnemonic, with the offsets that the instruction can hold.
const UNITS: &[(&str, Unit, RangeInclusive<i128>)] = &[
    ("flat_", Unit::Flat, 0..=4095),
    ("global_", Unit::Global, -4096..=4095),
    ("scratch_", Unit::Scratch, -4096..=4095),
    ("buffer_", Unit::Buffer, 0..=4095),
    ("tbuffer_", Unit::Buffer, 0..=4095),
    ("ds_", Unit::Local, 0..=65535),
    ("s_", Unit::Scalar, -0x10_0000..=0xf_ffff),
];

/// With the operation for unsigned, signed and float operands.
const UPDATES: &[(&str, [RmwOp; 3])] = &[
    ("swap", [RmwOp::Xchg; 3]),
    ("wrxchg", [RmwOp::Xchg; 3]),
    ("storexchg", [RmwOp::Xchg; 3]),
    ("add", [RmwOp::Add, RmwOp::Add, RmwOp::Fadd]),
    ("sub", [RmwOp::Sub; 3]),
    ("and", [RmwOp::And; 3]),
    ("or", [RmwOp::Or; 3]),
    ("xor", [RmwOp::Xor; 3]),
    ("min", [RmwOp::Umin, RmwOp::Min, RmwOp::Fmin]),
    ("max", [RmwOp::Umax, RmwOp::Max, RmwOp::Fmax]),
    ("umin", [RmwOp::Umin; 3]),
    ("umax", [RmwOp::Umax; 3]),
    ("smin", [RmwOp::Min; 3]),
    ("smax", [RmwOp::Max; 3]),
    ("inc", [RmwOp::UincWrap; 3]),
    ("dec", [RmwOp::UdecWrap; 3]),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Load,
    Store,
    Update(RmwOp),
    /// With whether the new value comes before the expected one.
    Swap(bool),
}

/// What the words of a mnemonic say.
#[derive(Clone, Copy)]
pub struct Form {
    pub unit: Unit,
    pub deed: Deed,
    pub bytes: u32,
    is_signed: bool,
    /// For an access to half of a register, its first bit.
    half: Option<u32>,
    /// For two accesses with an offset each, what those count.
    stride: Option<u32>,
    has_result: bool,
}

/// The size that a word of a mnemonic gives, and whether it is signed.
fn size(word: &str) -> Option<(u32, bool)> {
    let bytes = match word.trim_start_matches(['u', 's']) {
        "byte" => 1,
        "hort" => 2,
        "dword" => 4,
        "x2" => 8,
        _ if let Some(count) = word.strip_prefix("dwordx") => {
            4 * count.parse::<u32>().ok().filter(|&count| (2..=16).contains(&count))?
        }
        _ => {
            word.strip_prefix(['b', 'u', 'i', 'f'])?
                .parse::<u32>()
                .ok()
                .filter(|bits| bits % 8 == 0 && (8..=512).contains(bits))?
                / 8
        }
    };
    Some((bytes, word.starts_with('i') || ["sbyte", "sshort"].contains(&word)))
}

fn form(unit: Unit, name: &str, operands: &[Operand]) -> Option<Form> {
    let mut words = name.trim_start_matches("atomic_").trim_start_matches("buffer_").split('_');
    let verb = words.next()?;
    let (verb, pair) = verb.split_at(verb.find('2').unwrap_or(verb.len()));
    let mut form = Form {
        unit,
        deed: Deed::Load,
        bytes: 4,
        is_signed: false,
        half: None,
        stride: None,
        has_result: has_word(operands, "glc"),
    };
    let (mut is_float, mut stride) =
        (false, [("2", 1), ("2st64", 64)].iter().find(|known| known.0 == pair).map(|known| known.1));
    for word in words {
        match word {
            "d16" => form.half = Some(0),
            "hi" => form.half = Some(16),
            "rtn" => form.has_result = true,
            "2addr" => stride = Some(1),
            "stride64" => stride = Some(64),
            "format" => {}
            "x" | "xy" | "xyz" | "xyzw" => form.bytes = 4 * word.len() as u32,
            _ => ((form.bytes, form.is_signed), is_float) = (size(word)?, word.starts_with('f')),
        }
    }
    form.deed = match verb {
        "load" | "read" => Deed::Load,
        "store" | "write" => Deed::Store,
        "cmpswap" | "cmpstore" => Deed::Swap(true),
        "cmpst" => Deed::Swap(false),
        _ => Deed::Update(
            UPDATES.iter().find(|known| known.0 == verb)?.1[if is_float { 2 } else { form.is_signed.into() }],
        ),
    };
    let has_result = form.deed == Deed::Load || (form.has_result && form.deed != Deed::Store);
    let is_fine = (form.bytes <= 2 || (form.half.is_none() && form.bytes.is_multiple_of(4)))
        && (unit != Unit::Scalar || form.deed == Deed::Load);
    is_fine.then_some(Form { stride: stride.map(|stride| stride * form.bytes), has_result, ..form })
}

/// The operands of an access, by what they are for.
pub struct Roles<'o> {
    pub result: Option<&'o Operand>,
    pub data: &'o [Operand],
    /// Those that make the address.
    pub place: SmallVec<[&'o Operand; 3]>,
    pub all: &'o [Operand],
    pub offset: i64,
}

fn roles<'o>(form: &Form, plain: &'o [Operand], all: &'o [Operand]) -> Option<Roles<'o>> {
    let (result, rest) = if form.has_result { (plain.first(), plain.get(1..)?) } else { (None, plain) };
    let (place, data) = match (form.unit, form.deed) {
        (Unit::Buffer, Deed::Load) | (Unit::Scalar, _) => (rest.iter().collect(), &plain[..0]),
        (Unit::Buffer, _) => (plain.get(1..)?.iter().collect(), &plain[..1]),
        (Unit::Flat | Unit::Local, _) => (rest.first().into_iter().collect(), rest.get(1..)?),
        _ => ([rest.first()?, rest.last()?].into_iter().collect(), rest.get(1..rest.len() - 1)?),
    };
    Some(Roles { result, data, place, all, offset: 0 })
}

fn number_of(operands: &[Operand], name: &str) -> Option<i128> {
    modifier(operands, name).map_or(Some(0), Operand::as_number)
}

impl Gcn {
    /// `None` if the instruction does not access memory.
    pub(super) fn access(&mut self, m: &mut Machine, name: &str, all: &[Operand]) -> Step<Option<Flow>> {
        let caches =
            [("buffer_wbinvl1", Caches::all()), ("buffer_gl0_inv", Caches::FIRST), ("buffer_gl1_inv", Caches::SECOND)];
        if let Some(&(_, caches)) = caches.iter().find(|known| known.0 == name.trim_end_matches("_vol")) {
            self.waits.invalidate(caches);
            return Ok(Some(Flow::Next));
        }
        if let Some(rest) = name.strip_prefix("image_") {
            return self.image(m, rest, all).map(Some);
        }
        let is_access = |unit| unit != Unit::Scalar || name.starts_with("s_load") || name.starts_with("s_buffer_load");
        let Some((start, unit, offsets)) = UNITS.iter().find(|known| name.starts_with(known.0) && is_access(known.1))
        else {
            return Ok(None);
        };
        let form = m.need(
            form(*unit, &name[start.len()..], all).filter(|_| name.contains("_format_") == name.starts_with('t')),
        )?;
        let mut roles = m.need(roles(&form, without_modifiers(m, all, MODIFIERS)?, all))?;
        let immediate = roles.place.get(1).and_then(|operand| operand.as_number()).filter(|_| *unit == Unit::Scalar);
        let (offset, pair) =
            (m.need(immediate.or(number_of(all, "offset")))?, ["offset0", "offset1"].map(|name| number_of(all, name)));
        if !offsets.contains(&offset)
            || pair.iter().any(|offset| !offset.is_some_and(|offset| (0..256).contains(&offset)))
        {
            return m.unencodable();
        }
        roles.offset = offset as i64;
        self.lanes.reads_uniform =
            matches!(form.deed, Deed::Load) && ![Unit::Flat, Unit::Scratch, Unit::Buffer].contains(unit);
        self.perform(m, name, &form, &roles).map(Some)
    }

    fn perform(&mut self, m: &mut Machine, name: &str, form: &Form, roles: &Roles) -> Step<Flow> {
        let data = self.data(m, form, roles)?;
        let (before, is_resource) = (
            m.shared_accesses(),
            name.starts_with("s_buffer") || (form.unit == Unit::Buffer && !self.is_scratch(m, roles)?),
        );
        let (flow, result) = match is_resource {
            true => (Flow::Next, self.buffer(m, name, form, roles, data.first().copied())?),
            false => {
                let references = self.references(m, form, roles)?;
                self.transfer(m, form, &references, &data)?
            }
        };
        if !matches!(flow, Flow::Next) {
            return Ok(flow);
        }
        let results =
            roles.result.map(|operand| self.receive(m, form, operand, result)).transpose()?.unwrap_or_default();
        if self.mode.replays && form.unit != Unit::Local {
            let read =
                roles.place.iter().filter_map(|operand| self.registers(m, operand)).flat_map(Registers::each).collect();
            self.waits.check_replay(m, read, results.iter().map(|result| result.0).collect())?;
        }
        self.issue(m, form.unit, m.shared_accesses() > before || is_resource, form.deed != Deed::Store, results)
    }

    pub(super) fn issue(
        &mut self,
        m: &mut Machine,
        unit: Unit,
        is_shared: bool,
        reads: bool,
        results: SmallVec<[Bits; 4]>,
    ) -> Step<Flow> {
        let vector = if self.mode.is_gfx11 && results.is_empty() { Counters::STORE } else { Counters::VECTOR };
        let counters = match unit {
            Unit::Local | Unit::Scalar => Counters::LOCAL,
            Unit::Flat => vector | Counters::LOCAL,
            _ => vector,
        };
        let is_in_order = unit != Unit::Scalar && (unit != Unit::Flat || self.mode.is_gfx11);
        let results = if self.lanes.is_active || unit == Unit::Scalar { results } else { SmallVec::new() };
        let is_shared = is_shared && unit != Unit::Scalar;
        self.waits
            .issue(m, Outstanding { counters, is_in_order, is_shared, is_last: true, reads, results })
            .map(|()| Flow::Next)
    }

    /// What is stored, or the operands of an update.
    fn data(&mut self, m: &mut Machine, form: &Form, roles: &Roles) -> Step<Vec<Term>> {
        let (width, mut values) = (8 * form.bytes, Vec::new());
        for operand in roles.data {
            match (form.deed, form.half.filter(|_| self.registers(m, operand).is_some())) {
                (Deed::Swap(_), _) if roles.data.len() == 1 => {
                    values = self.source(m, operand, 2 * width).map(|both| m.lanes(both, width))?
                }
                (_, Some(low)) => values.push(self.source(m, operand, 32).map(|word| m.extract(word, low, width))?),
                _ => values.push(self.source(m, operand, width)?),
            }
        }
        // Scalars in the lanes of a register survive only a store of the whole wave.
        if values.iter().any(|&value| m.contents_of(value).is_some()) && !self.is_whole_wave(m) {
            values = vec![m.junk(32)];
        }
        Ok(values)
    }

    /// Writes what was loaded, and says which bits now wait for it.
    pub(super) fn receive(
        &mut self,
        m: &mut Machine,
        form: &Form,
        operand: &Operand,
        value: Option<Term>,
    ) -> Step<SmallVec<[Bits; 4]>> {
        let value = value.unwrap_or_else(|| m.junk(8 * form.bytes * if form.stride.is_some() { 2 } else { 1 }));
        if let Some(low) = form.half {
            let ((register, _), half) = (m.need(self.half_register(m, operand))?, m.extend(value, 16, form.is_signed));
            self.put(m, register, low, half);
            return Ok([(register, low..low + 16)].into_iter().collect());
        }
        let width = m.width(value).max(32);
        let value = m.extend(value, width, form.is_signed);
        self.receive_words(m, operand, value, form.unit == Unit::Scalar)
    }

    pub(super) fn receive_words(
        &mut self,
        m: &mut Machine,
        operand: &Operand,
        value: Term,
        is_scalar: bool,
    ) -> Step<SmallVec<[Bits; 4]>> {
        let words = self.split_words(m, value);
        let fits =
            |found: &Registers| found.count as usize >= words.len() && (found.first.bank == super::SCALAR) == is_scalar;
        let registers = m.need(self.registers(m, operand).filter(fits))?;
        registers.each().zip(&words).for_each(|(register, &word)| self.put(m, register, 0, word));
        Ok(registers.each().take(words.len()).map(|register| (register, 0..32)).collect())
    }

    /// Whether a buffer instruction goes to private memory.
    fn is_scratch(&mut self, m: &mut Machine, roles: &Roles) -> Step<bool> {
        let descriptor = m.need(roles.place.get(1).and_then(|operand| self.registers(m, operand)))?;
        let words: Vec<Term> = descriptor.each().map(|register| m.get(register)).collect();
        Ok(!self.scratch.is_empty() && words.ends_with(&self.scratch))
    }

    /// A register, or zero for `off`.
    pub(super) fn unless_off(&mut self, m: &mut Machine, operand: &Operand, width: u32) -> Step<Term> {
        if operand.as_name() == Some("off") { Ok(m.int(width, 0)) } else { self.source(m, operand, width) }
    }

    /// The address before the instruction's own offset, and its space.
    fn base(&mut self, m: &mut Machine, unit: Unit, place: &[&Operand]) -> Step<(Term, AddrSpace)> {
        let (first, second, space) = match (unit, place) {
            (Unit::Flat, [address]) => return Ok((self.source(m, address, 64)?, 0)),
            (Unit::Local, [address]) => return Ok((self.source(m, address, 32)?, LOCAL)),
            (Unit::Global, [address, Operand::Name(off)]) if off == "off" => {
                return Ok((self.source(m, address, 64)?, GLOBAL));
            }
            (Unit::Scalar, [address, Operand::Number(_)]) => return Ok((self.source(m, address, 64)?, GLOBAL)),
            (Unit::Global, [offset, base]) | (Unit::Scalar, [base, offset]) => {
                let offset = self.source(m, offset, 32)?;
                (self.source(m, base, 64)?, m.resize(offset, 64), GLOBAL)
            }
            (Unit::Scratch, [offset, base]) => {
                (self.unless_off(m, base, 32)?, self.unless_off(m, offset, 32)?, PRIVATE)
            }
            (Unit::Buffer, [offset, _, base]) => {
                let base = self.source(m, base, 32)?;
                (self.unscaled(m, base).map_or_else(|| m.unknown(), Ok)?, self.unless_off(m, offset, 32)?, PRIVATE)
            }
            _ => return m.unknown(),
        };
        Ok((m.add(first, second), space))
    }

    fn references(&mut self, m: &mut Machine, form: &Form, roles: &Roles) -> Step<SmallVec<[Reference; 2]>> {
        let (base, space) = self.base(m, form.unit, &roles.place)?;
        let is_update = !matches!(form.deed, Deed::Load | Deed::Store);
        let align = match form.unit {
            Unit::Scalar => 4,
            _ if is_update => form.bytes,
            _ if self.mode.allows_misalignment => 1,
            Unit::Local => form.bytes.next_power_of_two(),
            _ => form.bytes.min(4),
        };
        // A load without `glc` may be answered by the cache of its own processor.
        let is_cached = form.deed == Deed::Load && !has_word(roles.all, "glc") && form.unit != Unit::Local;
        let coherence = if is_cached {
            m.scope(if self.mode.spans_caches { "wavefront" } else { "workgroup" })
        } else {
            Scope::SYSTEM
        };
        let marks = Marks {
            coherence: Some(coherence),
            is_special: form.deed == Deed::Load && has_word(roles.all, "glc"),
            ..Marks::RELAXED
        };
        let offsets: SmallVec<[i64; 2]> = match form.stride {
            Some(stride) => ["offset0", "offset1"]
                .iter()
                .map(|name| number_of(roles.all, name).unwrap_or(0) as i64 * i64::from(stride))
                .collect(),
            None => [roles.offset].into_iter().collect(),
        };
        let may_be_stale = form.unit == Unit::Scalar;
        let reference = |offset| Reference {
            address: m.offset(base, offset),
            space,
            bytes: form.bytes,
            align,
            marks,
            may_be_stale,
        };
        let references: SmallVec<[Reference; 2]> = offsets.into_iter().map(reference).collect();
        if self.lanes.is_active {
            self.check_address(m, form, roles, base, &references[0])?;
        }
        Ok(references)
    }

    /// What the units ask of an address beyond its alignment.
    fn check_address(
        &mut self,
        m: &mut Machine,
        form: &Form,
        roles: &Roles,
        base: Term,
        reference: &Reference,
    ) -> Step {
        match form.unit {
            _ if self.packet.is_some_and(|packet| m.share_addend(base, packet)) => {
                return m.path.unsupported("a read of the dispatch packet, as for an alloca moved to local memory,");
            }
            Unit::Flat if roles.offset != 0 => {
                let together = m.in_one_window(base, reference)?;
                m.claim(
                    together,
                    Kind::Value,
                    "The target's flat access takes its aperture from an address outside it.",
                );
            }
            Unit::Local if let Some(size) = self.mode.local_size => {
                m.place_global(reference.address, LOCAL, size, form.deed != Deed::Load)?
            }
            Unit::Scalar => {
                let register = m.need(roles.place.first()).and_then(|operand| self.source(m, operand, 64))?;
                let offset = m.difference(reference.address, register);
                let is_negative = m.is_negative(offset);
                let is_fine = m.not(is_negative);
                m.claim(is_fine, Kind::Value, "The target's scalar load has a negative offset, which is undefined.");
                let [results, address] = [roles.result, roles.place.first().copied()]
                    .map(|operand| operand.and_then(|operand| self.registers(m, operand)));
                let overlaps = results
                    .zip(address)
                    .is_some_and(|(a, b)| a.each().any(|register| b.each().any(|other| other == register)));
                if self.mode.replays && overlaps {
                    let aligned = m.aligned(reference.address, form.bytes.next_power_of_two().into());
                    m.claim(
                        aligned,
                        Kind::Alignment,
                        "The target's scalar load may overwrite its own address before a replay.",
                    );
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Makes the access, and gives what it reads.
    fn transfer(
        &mut self,
        m: &mut Machine,
        form: &Form,
        references: &[Reference],
        data: &[Term],
    ) -> Step<(Flow, Option<Term>)> {
        let (reference, mut result) = (references[0], None);
        // What other lanes load with a scalar instruction is for their own runs to answer for.
        let is_for_others =
            !self.lanes.is_active && (form.unit != Unit::Scalar || (m.is_on_detour() && !m.is_in_area(&reference)));
        if is_for_others {
            return Ok((Flow::Next, None));
        }
        if form.unit != Unit::Scalar && reference.space != PRIVATE {
            self.check_no_idle_lane(m)?;
        }
        let change = match (form.deed, data) {
            (Deed::Load, []) => {
                let values = references.iter().map(|&reference| m.load(reference)).collect::<Step<Vec<Term>>>()?;
                return Ok((Flow::Next, Some(m.join(values))));
            }
            (Deed::Store, _) if data.len() == references.len() => {
                references.iter().zip(data).try_for_each(|(&reference, &value)| m.store(reference, value))?;
                return Ok((Flow::Next, None));
            }
            (Deed::Update(op), &[operand]) => Change::Apply(op, operand),
            (Deed::Swap(true), &[new, expected]) | (Deed::Swap(false), &[expected, new]) => {
                Change::Swap { expected, new }
            }
            _ => return m.unknown(),
        };
        let flow = m.update(reference, change, |_, old, _| {
            result = Some(old);
            Ok(())
        })?;
        Ok((flow, result))
    }
}
