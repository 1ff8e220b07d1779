//! A counterexample in words: the arguments, the memory, the paths, and the instructions that disagree.

use super::world::Key;
use crate::Kind;
use crate::claim::{Aspect, Claim, Fault, Observed, Rule};
use crate::exec::{Scalar, scalar_types};
use crate::memory::{Effect, LOCAL, Loc, NULL_OBJECT};
use crate::pair::Side;
use crate::path::Path;
use crate::term::{Field, Input, Term};
use itertools::Itertools;
use ldst_ir::{InstId, Type, Value};
use std::collections::BTreeMap;

const BYTES_IN_A_ROW: usize = 16;
const MOST_ROWS: usize = 12;
const MOST_BLOCKS: usize = 24;

/// Lines under a heading. A section without lines is left out.
pub(super) fn section(heading: &str, lines: Vec<String>) -> Option<String> {
    (!lines.is_empty()).then(|| {
        format!("{heading}:\n{}", lines.iter().map(|line| format!("  {line}").trim_end().to_string()).join("\n"))
    })
}

fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Path<'_, '_> {
    pub(super) fn story(&mut self, claim: &Claim, kind: Kind) -> String {
        let sections = [
            section("Arguments", self.arguments()),
            section("Objects", self.object_lines()),
            section("Memory on entry", self.byte_lines(0)),
            section("Path", self.path_lines()),
            section("Meanwhile", self.event_lines()),
            self.threads(claim, kind),
            section("Where they disagree", self.blame(claim)),
        ];
        format!("{}\n{}", sections.into_iter().flatten().join("\n"), sentence(&self.reason(claim)))
    }

    fn arguments(&mut self) -> Vec<String> {
        let function = self.pair.side(Side::Source).function;
        let line = |(index, param): (usize, &ldst_ir::Param)| {
            let value = self.show_value(&self.source.params[index].clone(), &param.ty);
            format!("{} {} = {value}", param.ty, function.value_name(&Value::Param(index as u32)))
        };
        function.params.iter().enumerate().map(line).collect()
    }

    pub(super) fn show_value(&mut self, lanes: &[Scalar], ty: &Type) -> String {
        let shown = lanes.iter().zip(scalar_types(ty)).map(|(&lane, _)| self.show(lane)).join(", ");
        if lanes.len() == 1 { shown } else { format!("<{shown}>") }
    }

    pub(super) fn show(&mut self, value: Scalar) -> String {
        let object = self.object_of(value.provenance);
        match self.terms.as_bits(value.bits) {
            _ if value.poison == Term::TRUE => "poison".into(),
            _ if self.terms.is_undef(value.bits) => "undef".into(),
            _ if value.provenance != Term::NO_PROVENANCE && self.terms.width(value.bits) > 8 => {
                self.show_address(object, value.bits)
            }
            Some(bits) if bits.width() == 1 => (!bits.is_zero()).to_string(),
            Some(bits) if bits.to_i64().is_some_and(|number| number.abs_diff(0) < 256) => bits.to_string(),
            Some(bits) => format!("{bits} ({bits:#x})"),
            None if self.terms.may_vary(value.bits) => "a value that is undef in part".into(),
            None => "one of several other values".into(),
        }
    }

    /// The objects that are not declared, in the order in which the run met them.
    fn anonymous_objects(&self) -> Vec<u64> {
        let asked = self.world.iter().flat_map(|world| &world.asked).filter(|key| key.symbol.input == Input::Start);
        asked
            .filter_map(|key| key.operand(0))
            .filter(|&n| n & LOCAL == 0 && n != NULL_OBJECT && self.pair.global(n).is_none())
            .collect()
    }

    pub(super) fn object_name(&self, number: u64) -> Option<String> {
        if let Some(local) = self.objects.local(number) {
            let (side, inst) = local.made_by;
            return Some(inst.map_or("a byval argument".into(), |inst| {
                self.pair.side(side).function.value_name(&Value::Inst(inst))
            }));
        }
        let position = self.anonymous_objects().iter().position(|&other| other == number);
        let letter = position
            .map(|index| if index < 26 { char::from(b'A' + index as u8).to_string() } else { format!("O{index}") });
        self.pair.global(number).map(|global| format!("@{}", global.name)).or(letter)
    }

    pub(super) fn show_address(&mut self, object: Term, address: Term) -> String {
        let Some(name) = self.terms.as_u64(object).and_then(|number| self.object_name(number)) else {
            return match self.terms.as_u64(address) {
                Some(0) => "null".into(),
                Some(address) => format!("{address:#x}"),
                None => "an unknown address".into(),
            };
        };
        let start = self.start_of(object);
        let start = self.terms.resize(start, self.terms.width(address));
        let offset = self.distance(start, address);
        match self.terms.as_bits(offset).and_then(|offset| offset.to_i64()) {
            _ if self.terms.is_zero(address) => "null".into(),
            Some(0) | None => name,
            Some(offset) => format!("{name}{offset:+}"),
        }
    }

    pub(super) fn show_loc(&mut self, loc: &Loc) -> String {
        let address = self.flat_address(loc.at);
        let bytes = self.terms.as_u64(loc.length).map_or("bytes".into(), |bytes| plural(bytes, "byte"));
        format!("{bytes} at {}", self.show_address(loc.at.object, address))
    }

    fn object_lines(&mut self) -> Vec<String> {
        let line = |(number, start, size): (u64, u64, u64)| {
            let world = self.world.as_deref()?;
            let note = if world.is_set(&Key::of_object(Input::ReadOnly, number)) { ", read-only" } else { "" };
            Some(format!("{}: {} at {start:#x}{note}", self.object_name(number)?, plural(size, "byte")))
        };
        self.placed_objects(true).into_iter().filter_map(line).sorted().collect()
    }

    /// The bytes that were read as they were at entry (time 0), or as an event left them, by object and address.
    pub(super) fn bytes_at(&self, time: u32) -> BTreeMap<(u64, u64), Result<u8, &'static str>> {
        let Some(world) = self.world.as_deref() else { return BTreeMap::new() };
        let byte = |key: &Key| {
            let value = match world.number(&key.with(Input::Byte(Field::Bits))) {
                _ if world.is_set(&key.with(Input::Byte(Field::Poison))) => Err("poison"),
                _ if world.is_set(key) => Err("undef"),
                value => Ok(value.unwrap_or_default() as u8),
            };
            Some((key.operand(0).zip(key.operand(1))?, value))
        };
        let read = world.asked.iter().filter(|key| key.symbol == Input::Byte(Field::Undef).at(time));
        read.filter_map(byte).filter(|&((object, _), _)| self.object_name(object).is_some()).collect()
    }

    pub(super) fn byte_lines(&mut self, time: u32) -> Vec<String> {
        let mut rows: Vec<((u64, u64), Vec<String>)> = Vec::new();
        for ((object, address), byte) in self.bytes_at(time) {
            let text = byte.map_or_else(str::to_owned, |value| format!("{value:02x}"));
            match rows.last_mut() {
                Some(((owner, start), row))
                    if *owner == object && address - *start == row.len() as u64 && row.len() < BYTES_IN_A_ROW =>
                {
                    row.push(text)
                }
                _ => rows.push(((object, address), vec![text])),
            }
        }
        let count = rows.len();
        if count > MOST_ROWS {
            rows.retain(|(_, row)| row.iter().any(|byte| byte != "00"));
        }
        let rest = (rows.len() < count).then(|| "all else that is read is 0".to_string());
        let line = |((object, address), row): ((u64, u64), Vec<String>)| {
            let (object, address) = (self.object(object), self.terms.int(64, address));
            format!("{}: {}", self.show_address(object, address), row.join(" "))
        };
        rows.into_iter().map(line).chain(rest).collect()
    }

    fn path_lines(&self) -> Vec<String> {
        let sides = [("source", Side::Source, &self.source), ("target", Side::Target, &self.run)];
        if sides.iter().all(|&(_, side, _)| self.pair.side(side).function.blocks.len() == 1) {
            return Vec::new();
        }
        let line = |(name, side, run): (&str, Side, &crate::exec::Run)| {
            let blocks = run.blocks.iter().map(|&block| self.pair.side(side).function.block_name(block)).collect_vec();
            match blocks.len().checked_sub(MOST_BLOCKS) {
                Some(skipped @ 1..) => {
                    let (head, tail) = (&blocks[..MOST_BLOCKS / 2], &blocks[MOST_BLOCKS / 2 + skipped..]);
                    format!("{name}: {} -> ({skipped} more) -> {}", head.join(" -> "), tail.join(" -> "))
                }
                _ => format!("{name}: {}", blocks.join(" -> ")),
            }
        };
        sides.into_iter().filter(|(_, _, run)| !run.blocks.is_empty()).map(line).collect()
    }

    /// What the source's callees do.
    fn event_lines(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        for (id, event) in self.source.events.clone().iter().enumerate() {
            let (Some(inst), crate::ordering::Action::Call(_)) = (event.inst, &event.action) else { continue };
            let happened = |input: Input| {
                self.world
                    .iter()
                    .any(|world| world.is_set(&Key { symbol: input.at(id as u32), operands: Default::default() }))
            };
            let ty = &self.pair.side(Side::Source).function[inst].ty;
            let end = match ty {
                _ if happened(Input::Stops) => Some("never returns".into()),
                _ if happened(Input::Unwinds) => Some("unwinds".into()),
                Type::Void => None,
                ty => Some(format!("returns {}", self.show_value(&self.source.value(inst), ty))),
            };
            let written = self.byte_lines(id as u32 + 1).into_iter().map(|bytes| format!("writes {bytes}"));
            let deeds = written.chain(end).collect_vec();
            if !deeds.is_empty() {
                lines.push(self.show_inst(Side::Source, inst));
                lines.extend(deeds.into_iter().map(|deed| format!("    {deed}")));
            }
        }
        lines
    }

    pub(super) fn inst_text(&self, side: Side, inst: InstId) -> String {
        if let Some(instruction) = self.pair.instruction(side, inst) {
            return instruction.text.to_string();
        }
        let side = self.pair.side(side);
        side.module.display_inst(side.function, inst).to_string().trim().to_string()
    }

    fn show_inst(&self, side: Side, inst: InstId) -> String {
        let name = if side == Side::Source { "source" } else { "target" };
        match self.pair.line(side, inst) {
            0 => format!("{name}: {}", self.inst_text(side, inst)),
            line => format!("{name}, line {line}: {}", self.inst_text(side, inst)),
        }
    }

    /// The last access of a side, before `limit`, that `accept` takes and that covers a byte.
    fn last_access(&mut self, side: Side, object: Term, address: Term, writes: bool) -> Option<InstId> {
        let accesses = if side == Side::Source { self.source.accesses.clone() } else { self.run.accesses.clone() };
        let mut covers = |loc: &Loc| self.covers(loc, object, address).is_some_and(|(hit, _)| hit == Term::TRUE);
        accesses
            .iter()
            .rev()
            .find(|access| (access.is_write || !writes) && access.guard == Term::TRUE && covers(&access.loc))?
            .inst
    }

    fn blame(&mut self, claim: &Claim) -> Vec<String> {
        self.blamed(claim).into_iter().map(|(side, inst)| self.show_inst(side, inst)).collect()
    }

    /// The instructions that disagree.
    pub(super) fn blamed(&mut self, claim: &Claim) -> Vec<(Side, InstId)> {
        let (mut source, mut target, mut other) = (claim.source, claim.target, None);
        match claim.fault {
            Fault::Differs { observed: Observed::Byte(object, address), .. }
            | Fault::InventedWrite(object, address) => {
                source = self.last_access(Side::Source, object, address, true).or(source);
                target = self.last_access(Side::Target, object, address, true).or(target);
            }
            Fault::Undefined(Rule::Bounds(loc) | Rule::Alignment(loc, _) | Rule::ReadOnly(loc) | Rule::Dead(loc)) => {
                let address = self.flat_address(loc.at);
                source = self.last_access(Side::Source, loc.at.object, address, false);
            }
            Fault::Undefined(Rule::Aliasing(_, first)) => other = first,
            _ => {}
        }
        let pair = self.pair;
        let origin = |side, inst: Option<InstId>| {
            let inst = inst.filter(|&inst| pair.instruction(side, inst).is_none());
            let (&ldst_ir::Op::Ret(Some(Value::Inst(value))), Fault::Differs { .. }) =
                (&pair.side(side).function[inst?].op, &claim.fault)
            else {
                return None;
            };
            Some((side, value))
        };
        let is_difference = matches!(claim.fault, Fault::Differs { .. });
        let insts = [
            origin(Side::Source, source),
            source.map(|i| (Side::Source, i)),
            other.map(|i| (Side::Target, i)),
            origin(Side::Target, target),
            target.map(|i| (Side::Target, i)),
        ];
        let clobber = origin(Side::Source, source)
            .map(|found| found.1)
            .or(source)
            .filter(|_| is_difference)
            .and_then(|inst| self.supplier(inst))
            .map(|inst| (Side::Source, inst));
        [clobber].into_iter().chain(insts).flatten().unique().collect()
    }

    /// The source's store that an instruction, or the load that it stores, reads from.
    fn supplier(&mut self, inst: InstId) -> Option<InstId> {
        let load = match self.pair.side(Side::Source).function[inst].op {
            ldst_ir::Op::Store { value: Value::Inst(stored), .. } => stored,
            _ => inst,
        };
        let accesses = self.source.accesses.clone();
        let read = accesses.iter().rfind(|access| access.inst == Some(load) && !access.is_write)?;
        let mut earlier =
            accesses[..read.position].iter().filter(|access| access.is_write && access.guard == Term::TRUE);
        earlier.rfind(|write| self.overlap_term(&write.loc, &read.loc) == Term::TRUE)?.inst
    }

    /// The fault in one line.
    pub(super) fn reason(&mut self, claim: &Claim) -> String {
        match claim.fault {
            Fault::Undefined(rule) => self.broken_rule(rule),
            Fault::Differs { observed, lane, aspect, source, target } => {
                let mut what = self.observation(observed);
                if let (Observed::Byte(..), Some(event)) =
                    (observed, self.run.events.iter().find(|event| event.inst == claim.target))
                {
                    what.insert_str(
                        0,
                        if event.action.atomic().is_some() { "at the release, " } else { "at the call, " },
                    );
                }
                what.extend(lane.map(|lane| format!(", lane {lane},")));
                let show = |path: &mut Self, value: Scalar| match path.terms.as_u64(value.bits) {
                    Some(byte) if matches!(observed, Observed::Byte(..)) && value.poison != Term::TRUE => {
                        format!("{byte:#04x}")
                    }
                    _ => path.show(value),
                };
                match aspect {
                    Aspect::Provenance => {
                        let [before, after] = [source, target].map(|value| {
                            let object = self.object_of(value.provenance);
                            self.terms.as_u64(object).and_then(|number| self.object_name(number)).unwrap_or_else(|| {
                                if self.terms.is_zero(object) { "no object" } else { "an object that is not accessed" }
                                    .into()
                            })
                        });
                        format!("{what} has the provenance of {before} in the source but of {after} in the target")
                    }
                    _ => format!(
                        "{what} is {} in the source but {} in the target",
                        show(self, source),
                        show(self, target)
                    ),
                }
            }
            Fault::InventedWrite(object, address) => {
                let when = if self.last_access(Side::Source, object, address, true).is_some() {
                    "at a time when"
                } else {
                    "which"
                };
                format!(
                    "the target writes {}, {when} the source does not: another thread may be using it",
                    self.show_address(object, address)
                )
            }
            Fault::Trace(_, text) => text.trim_end_matches('.').replacen("The", "the", 1),
            Fault::Order(ref breach) => self.breach_reason(breach),
        }
    }

    fn observation(&mut self, observed: Observed) -> String {
        match observed {
            Observed::Result => "the result".into(),
            Observed::Exception => "the exception".into(),
            Observed::Callee => "the callee".into(),
            Observed::Argument(index) => format!("argument {} of the call", index + 1),
            Observed::Address => "the address of the access".into(),
            Observed::Stored => "the stored value".into(),
            Observed::Byte(object, address) => format!("the byte at {}", self.show_address(object, address)),
        }
    }

    fn broken_rule(&mut self, rule: Rule) -> String {
        match rule {
            Rule::Bounds(loc) => {
                let size = self.size_of(loc.at.object);
                let size =
                    self.terms.as_u64(size).map_or(String::new(), |size| format!(" of {}", plural(size, "byte")));
                format!("the target needs {}, which does not fit in its object{size}", self.show_loc(&loc))
            }
            Rule::Alignment(loc, align) => {
                let address = self.address(loc.at);
                let actual = self.terms.as_u64(address).map_or(String::new(), |address| {
                    format!(", but the address is {} modulo {align}", address % align)
                });
                format!("the target claims alignment {align} for {}{actual}", self.show_loc(&loc))
            }
            Rule::ReadOnly(loc) => format!("the target writes {}, which is read-only", self.show_loc(&loc)),
            Rule::Dead(loc) => format!("the target accesses {} after the object's life has ended", self.show_loc(&loc)),
            Rule::Poison(what) => format!("in the target, {what} is poison"),
            Rule::Undef(what) => format!("in the target, {what} is undef"),
            Rule::Aliasing(promise, Some(_)) => {
                format!("two accesses of the target overlap, which breaks the promise of {promise}")
            }
            Rule::Aliasing(promise, None) => format!("the target breaks the promise of {promise}"),
            Rule::Other(deed) => format!("the target {deed}"),
        }
    }

    /// The bytes that the world has change hands at an event's release, or at its acquire.
    pub(super) fn handed_over(&mut self, input: Input, id: usize) -> Vec<String> {
        let time = if input == Input::Loses { id as u32 | Effect::RELEASE } else { id as u32 } + 1;
        self.places_where(input.at(time))
    }

    /// The first byte of each run of bytes for which a flag is set.
    pub(super) fn places_where(&mut self, flag: crate::term::Symbol) -> Vec<String> {
        let Some(world) = self.world.as_deref() else { return Vec::new() };
        let set = world.asked.iter().filter(|key| key.symbol == flag && world.is_set(key));
        let places = set.filter_map(|key| key.operand(0).zip(key.operand(1))).sorted().collect_vec();
        let firsts = places.iter().filter(|&&(object, address)| !places.contains(&(object, address.wrapping_sub(1))));
        let show = |&(object, address): &(u64, u64)| {
            let (object, address) = (self.object(object), self.terms.int(64, address));
            self.show_address(object, address)
        };
        firsts.map(show).collect()
    }
}

fn sentence(reason: &str) -> String {
    let mut characters = reason.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).chain(['.']).collect()
}
