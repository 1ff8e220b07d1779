//! The vector unit's arithmetic, in this lane.

use super::operands::{Registers, modifier, without_modifiers};
use super::{EXEC, Gcn, VCC, VECTOR};
use crate::machine::{Cause, Flow, Machine};
use crate::path::Step;
use crate::term::{Binary, Op, Term};
use itertools::Itertools;
use ldst_ir::machine::{Bracket, Operand};

const MODIFIERS: &[&str] = &["dst_sel", "dst_unused", "src0_sel", "src1_sel", "op_sel", "op_sel_hi"];

/// With the operation for unsigned and for signed operands. A `3` after the name takes three.
const OPERATIONS: &[(&str, [Binary; 2])] = &[
    ("add", [Binary::Add; 2]),
    ("and", [Binary::And; 2]),
    ("or", [Binary::Or; 2]),
    ("xor", [Binary::Xor; 2]),
    ("mul", [Binary::Mul; 2]),
    ("mul_lo", [Binary::Mul; 2]),
    ("min", [Binary::UMin, Binary::SMin]),
    ("max", [Binary::UMax, Binary::SMax]),
];

/// Instructions that apply one operation to their first two operands, and another to that and the third.
const FUSED: &[(&str, &str, &str)] = &[
    ("lshl_add", "lshl", "add"),
    ("lshl_or", "lshl", "or"),
    ("add_lshl", "add", "lshl"),
    ("and_or", "and", "or"),
    ("xad", "xor", "add"),
    ("mad", "mul", "add"),
    ("mad_legacy", "mul", "add"),
    ("mad_u32", "mul_u32", "add"),
    ("mad_i32", "mul_i32", "add"),
];

/// The type at the end of a mnemonic.
#[derive(Clone, Copy)]
pub struct Sort {
    pub width: u32,
    pub is_signed: bool,
    pub is_float: bool,
}

impl Sort {
    pub fn of(ty: &str) -> Option<Sort> {
        let width =
            ty.strip_prefix(['b', 'u', 'i', 'f'])?.parse().ok().filter(|width| [8, 16, 24, 32, 64].contains(width))?;
        Some(Sort { width, is_signed: ty.starts_with('i'), is_float: ty.starts_with('f') })
    }
}

pub fn predicate(m: &mut Machine, relation: &str, sort: Sort, a: Term, b: Term) -> Step<Term> {
    if !sort.is_float {
        let name = match relation {
            "eq" | "ne" => relation.into(),
            "lg" => "ne".into(),
            _ => format!("{}{relation}", if sort.is_signed { 's' } else { 'u' }),
        };
        return m.need(name.parse().ok()).map(|predicate| m.path.compare(predicate, a, b));
    }
    let name = match relation.trim_start_matches('n') {
        "o" => "ord".into(),
        "u" => "uno".into(),
        "lg" => "one".into(),
        other => format!("o{other}"),
    };
    let holds = m.need(name.parse().ok()).map(|predicate| m.float_comparison(predicate, a, b))?;
    Ok(if relation.starts_with('n') { m.not(holds) } else { holds })
}

/// The first bit and the width of the part of a word that a modifier selects.
fn selection(m: &Machine, operands: &[Operand], name: &str) -> Step<(u32, u32)> {
    let Some(selector) = modifier(operands, name) else { return Ok((0, 32)) };
    match m.need(selector.as_name())?.split_once('_') {
        Some(("BYTE", index @ ("0" | "1" | "2" | "3"))) => Ok((8 * u32::from(index.as_bytes()[0] - b'0'), 8)),
        Some(("WORD", index @ ("0" | "1"))) => Ok((16 * u32::from(index == "1"), 16)),
        _ => Ok((0, 32)),
    }
}

/// Whether `name:[a,b,c]` has a one at an index, if it has that index.
fn flag_at(operands: &[Operand], name: &str, index: usize) -> Option<bool> {
    Some(modifier(operands, name)?.as_group(Bracket::Square)?.get(index)?.as_number()? == 1)
}

impl Gcn {
    pub(super) fn vector_instruction(&mut self, m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Flow> {
        self.lanes.reads_uniform = true;
        let name = ["_e32", "_e64", "_sdwa"].iter().fold(name, |name, suffix| name.trim_end_matches(suffix));
        match (name.strip_prefix("dual_"), operands.iter().position(|operand| operand.as_name() == Some("::"))) {
            // Both halves read before either writes.
            (Some(first), Some(at)) => {
                let second = operands.get(at + 1).and_then(|name| name.as_name()?.strip_prefix("v_dual_"));
                let halves = [(first, &operands[..at]), (m.need(second)?, &operands[at + 2..])];
                let results: Vec<_> =
                    halves.iter().map(|(name, operands)| self.result(m, name, operands)).try_collect()?;
                results.into_iter().try_for_each(|(result, value)| self.write(m, result, value))?;
            }
            _ if let Some(flow) = self.across_lanes(m, name, operands)? => return Ok(flow),
            _ if name.starts_with("cmp") => self.comparison(m, name, operands)?,
            _ if name.contains("_co_") || name.starts_with("mad_u64") || name.starts_with("mad_i64") => {
                self.with_carry(m, name, operands)?
            }
            _ => {
                let (result, value) = self.result(m, name, operands)?;
                self.deliver(m, result, value, operands)?;
            }
        }
        Ok(Flow::Next)
    }

    /// The instructions that name a lane, or a register by an index. `None` for any other.
    fn across_lanes(&mut self, m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Option<Flow>> {
        let value = match (name, operands, self.index) {
            ("writelane_b32", [register, value, Operand::Number(lane @ 0..64)], _) => {
                let (old, value) = (self.source(m, register, 32)?, self.source(m, value, 32)?);
                let lanes = m.contents_of(old).unwrap_or_else(|| m.junk(64 * 32));
                let lanes = m.insert(lanes, 32 * *lane as u32, value);
                let (new, register) = (m.bundle(lanes), m.need(self.registers(m, register))?.first);
                m.set(register, new);
                return Ok(Some(Flow::Next));
            }
            ("readlane_b32", [_, register, Operand::Number(lane @ 0..64)], _) => {
                let bundle = self.source(m, register, 32)?;
                let lanes = m.contents_of(bundle).unwrap_or_else(|| m.junk(64 * 32));
                m.extract(lanes, 32 * *lane as u32, 32)
            }
            ("readfirstlane_b32", [_, register], _) => {
                let own = self.source(m, register, 32)?;
                let Some(first) = self.in_first_lane(m, own) else { return Ok(Some(Flow::Retry(Cause::Lane))) };
                first
            }
            ("movrels_b32" | "movreld_b32", _, _) if !self.lanes.is_active => return Ok(Some(Flow::Next)),
            ("movrels_b32" | "movreld_b32", [result, value], _) => {
                let index = self.register_index(m, &Operand::Name("m0".into()))?;
                return self
                    .indexed_move(m, [result, value], (index, name == "movreld_b32"))
                    .map(|()| Some(Flow::Next));
            }
            ("mov_b32", [result, value], Some(index)) => {
                return self.indexed_move(m, [result, value], index).map(|()| Some(Flow::Next));
            }
            (_, _, Some(_)) => return m.unknown(),
            _ => return Ok(None),
        };
        self.write(m, &operands[0], value).map(|()| Some(Flow::Next))
    }

    fn indexed_move(&mut self, m: &mut Machine, operands: [&Operand; 2], (index, is_result): (u32, bool)) -> Step {
        let moved = |operand: &Operand, is_indexed: bool| {
            let base = self.registers(m, operand).filter(|_| is_indexed);
            base.map_or(operand.clone(), |base| Operand::Name(format!("v{}", base.first.number + index).into()))
        };
        let (result, value) = (moved(operands[0], is_result), moved(operands[1], !is_result));
        self.source(m, &value, 32).and_then(|value| self.write(m, &result, value))
    }

    /// The operands, each narrowed as the modifiers say.
    fn sources(
        &mut self,
        m: &mut Machine,
        plain: &[Operand],
        all: &[Operand],
        width_at: impl Fn(usize) -> u32,
    ) -> Step<Vec<Term>> {
        let source = |(index, operand): (usize, &Operand)| {
            let (inner, is_signed) = match operand.as_suffixed(Bracket::Round) {
                Some((function, [inner])) if function.as_name() == Some("sext") => (inner, true),
                _ => (operand, false),
            };
            let is_high = flag_at(all, "op_sel", index) == Some(true) && self.registers(m, inner).is_some();
            match if is_high { (16, 16) } else { selection(m, all, ["src0_sel", "src1_sel", ""][index.min(2)])? } {
                (0, 32) => self.source(m, inner, width_at(index)),
                (low, width) => {
                    let word = self.source(m, inner, 32)?;
                    let part = m.extract(word, low, width);
                    Ok(m.extend(part, width_at(index), is_signed))
                }
            }
        };
        plain.iter().enumerate().map(source).collect()
    }

    /// Writes a result to the part of a register that the modifiers say.
    fn deliver(&mut self, m: &mut Machine, result: &Operand, value: Term, all: &[Operand]) -> Step {
        let choices = modifier(all, "op_sel").and_then(|list| list.as_group(Bracket::Square)).unwrap_or_default();
        let is_high = m.width(value) == 16 && choices.last().and_then(Operand::as_number) == Some(1);
        let (low, width) = selection(m, all, "dst_sel")?;
        if width == 32 && !(is_high && self.registers(m, result).is_some()) {
            return self.write(m, result, value);
        }
        let (register, part) =
            (m.need(self.registers(m, result))?.first, m.resize(value, if is_high { 16 } else { width }));
        let unused = modifier(all, "dst_unused").and_then(Operand::as_name);
        if is_high || unused == Some("UNUSED_PRESERVE") {
            return self.write_part(m, register, if is_high { 16 } else { low }, part);
        }
        let (extended, amount) = (m.extend(part, 32, unused == Some("UNUSED_SEXT")), m.int(32, low.into()));
        let word = m.binary(Binary::Shl, extended, amount);
        self.write(m, result, word)
    }

    fn comparison(&mut self, m: &mut Machine, name: &str, all: &[Operand]) -> Step {
        let (kind, relation, ty) = m.need(name.split('_').collect_tuple())?;
        let (sort, plain) = (m.need(Sort::of(ty))?, without_modifiers(m, all, MODIFIERS)?);
        let (results, operands) = m.need(plain.split_last_chunk::<2>())?;
        let values = self.sources(m, operands, all, |_| sort.width)?;
        let holds = predicate(m, relation, sort, values[0], values[1])?;
        let words = self.ballot(m, holds)?;
        results.iter().try_for_each(|result| self.write_words(m, result, &words))?;
        if kind == "cmpx" {
            self.mask_at(EXEC).each().zip(words).for_each(|(register, word)| m.set(register, word));
            self.settle_exec(m)?;
        }
        Ok(())
    }

    fn lane_bit(&mut self, m: &mut Machine, mask: Option<&Operand>) -> Step<Term> {
        let words = match mask {
            Some(mask) => self.mask_words(m, mask)?,
            None => self.mask_at(VCC).each().map(|register| self.scalar_register(m, register)).try_collect()?,
        };
        let bit = self.own_bit(m, &words)?;
        // The same in all lanes only if it was made from a scalar condition.
        self.lanes.reads_uniform &= matches!(m.op(words[0]), Op::Ite | Op::Small);
        Ok(bit)
    }

    fn with_carry(&mut self, m: &mut Machine, name: &str, all: &[Operand]) -> Step {
        let [result, carry_out, operands @ ..] = without_modifiers(m, all, MODIFIERS)? else { return m.unknown() };
        let (value, carry) = match (name.split('_').next().unwrap_or_default(), operands) {
            ("mad", [_, _, _]) => {
                let values = self.sources(m, operands, all, |index| if index < 2 { 32 } else { 64 })?;
                let product = m.wide_product(values[0], values[1], name.starts_with("mad_i"));
                (m.add(product, values[2]), m.junk(1))
            }
            (stem @ ("add" | "addc" | "sub" | "subb" | "subrev" | "subbrev"), [_, _, carry @ ..]) => {
                let mut values = self.sources(m, &operands[..2], all, |_| 32)?;
                values.rotate_left(usize::from(stem.ends_with("rev")));
                let carry = if carry.is_empty() { Term::FALSE } else { self.lane_bit(m, carry.first())? };
                m.with_carry(values[0], values[1], carry, stem.starts_with('s'))
            }
            _ => return m.unknown(),
        };
        let words = self.ballot(m, carry)?;
        self.deliver(m, result, value, all)?;
        self.write_words(m, carry_out, &words)
    }

    /// The operand that an instruction writes, and the value.
    fn result<'o>(&mut self, m: &mut Machine, name: &str, all: &'o [Operand]) -> Step<(&'o Operand, Term)> {
        let (stem, sort) =
            m.need(name.rsplit_once('_').and_then(|(stem, ty)| Some((stem.trim_end_matches("_nc"), Sort::of(ty)?))))?;
        let (result, operands) = m.need(without_modifiers(m, all, MODIFIERS)?.split_first())?;
        m.need(self.registers(m, result).is_none_or(|Registers { first, .. }| first.bank == VECTOR).then_some(()))?;
        let width_at = |index| match sort.width {
            64 if index == 0 && stem.ends_with("rev") => 32,
            8 | 24 => 32,
            width => width,
        };
        let value = match (stem, operands) {
            ("cndmask", [_, _, mask @ ..]) => {
                let (values, condition) =
                    (self.sources(m, &operands[..2], all, width_at)?, self.lane_bit(m, mask.first())?);
                m.ite(condition, values[1], values[0])
            }
            _ if let Some(stem) = stem.strip_prefix("pk_") => {
                let words: Vec<Term> = operands.iter().map(|operand| self.source(m, operand, 32)).try_collect()?;
                let mut half = |selector: &str, usual: bool| {
                    let lane = |(index, &word)| {
                        m.extract(word, 16 * u32::from(flag_at(all, selector, index).unwrap_or(usual)), 16)
                    };
                    let values = words.iter().enumerate().map(lane).collect_vec();
                    self.number(m, stem, sort, &values)
                };
                let (low, high) = (half("op_sel", false)?, half("op_sel_hi", true)?);
                m.concat(high, low)
            }
            _ => self.sources(m, operands, all, width_at).and_then(|values| self.number(m, stem, sort, &values))?,
        };
        Ok((result, value))
    }

    /// The operations that both units have, and the rest of this one's.
    pub(super) fn number(&self, m: &mut Machine, stem: &str, sort: Sort, values: &[Term]) -> Step<Term> {
        let Sort { width, is_signed, is_float } = sort;
        let operation = OPERATIONS
            .iter()
            .find(|known| known.0 == stem.trim_end_matches('3'))
            .map(|known| known.1[usize::from(is_signed)]);
        let is_shift = ["lshl", "lshr", "ashr"].iter().any(|known| stem.starts_with(known));
        Ok(match (stem, values) {
            (_, &[a, b]) if let Some(stem) = stem.strip_suffix("rev") => return self.number(m, stem, sort, &[b, a]),
            ("pack_b32", &[low, high]) => m.concat(high, low),
            ("add" | "sub" | "mul", &[a, b]) if is_float => {
                m.need(format!("f{stem}").parse().ok()).map(|op| m.float_arithmetic(op, a, b))?
            }
            _ if is_float => return m.unknown(),
            (_, &[a, b, c]) if let Some(&(_, first, second)) = FUSED.iter().find(|known| known.0 == stem) => {
                let inner = self.number(m, first, sort, &[a, b])?;
                return self.number(m, second, sort, &[inner, c]);
            }
            (_, &[value, amount]) if is_shift && stem.len() == 4 => self.shift(m, stem, value, amount),
            ("mov", &[value]) => value,
            ("not", &[value]) => m.not(value),
            ("bfrev" | "brev", &[value]) => m.reverse(value, 1),
            ("sub", &[a, b]) => m.sub(a, b),
            ("xnor", &[a, b]) => {
                let differ = m.binary(Binary::Xor, a, b);
                m.not(differ)
            }
            ("mul_hi" | "mul_u32" | "mul_i32" | "mul_hi_u32" | "mul_hi_i32", &[a, b]) if m.width(a) == 32 => {
                let [a, b] = [a, b].map(|value| {
                    let low = m.resize(value, width);
                    m.extend(low, 32, is_signed)
                });
                let product = m.wide_product(a, b, is_signed);
                m.halves(product)[usize::from(stem.contains("hi"))]
            }
            ("bfe", &[value, low, count]) if width == 32 => {
                let limit = m.int(32, 31);
                let [low, count] = [low, count].map(|field| m.and(field, limit));
                m.bit_field(value, low, count, is_signed)
            }
            ("bfi", &[mask, then, otherwise]) => m.blend(mask, then, otherwise),
            ("alignbit", &[high, low, amount]) => m.funnel(high, low, amount),
            ("perm", &[high, low, selector]) if width == 32 => permute(m, high, low, selector)?,
            (_, [first, rest @ ..]) if rest.len() == 1 + usize::from(stem.ends_with('3')) => {
                let op = m.need(operation)?;
                rest.iter().fold(*first, |all, &value| m.operate(op, all, value))
            }
            _ => return m.unknown(),
        })
    }
}

/// Each byte of the selector picks one of eight bytes, a sign, zero or all ones.
fn permute(m: &mut Machine, high: Term, low: Term, selector: Term) -> Step<Term> {
    let (both, selector) = (m.concat(high, low), m.need(m.as_u64(selector))?);
    let byte = |choice: u8| match u32::from(choice) {
        choice @ 0..8 => m.extract(both, 8 * choice, 8),
        choice @ 8..12 => {
            let sign = m.extract(both, 16 * (choice - 8) + 15, 1);
            m.sext(sign, 8)
        }
        choice => m.signed(8, -i64::from(choice > 12)),
    };
    let bytes = (selector as u32).to_le_bytes().map(byte);
    Ok(m.join(bytes))
}
