//! Registers, constants and modifiers as operands.

use super::{EXEC, Gcn, LOCAL, M0, NULL, PRIVATE, SCALAR, VCC, VECTOR, scalar};
use crate::machine::{Machine, Register};
use crate::path::Step;
use crate::term::{Binary, Term};
use ldst_ir::Bits;
use ldst_ir::machine::{Bracket, Operand};

/// With how many words each has.
const NAMED: &[(&str, u32, u32)] = &[
    ("vcc", VCC, 2),
    ("vcc_lo", VCC, 1),
    ("vcc_hi", VCC + 1, 1),
    ("exec", EXEC, 2),
    ("exec_lo", EXEC, 1),
    ("exec_hi", EXEC + 1, 1),
    ("m0", M0, 1),
    ("null", NULL, 1),
    ("flat_scratch_lo", 108, 1),
    ("flat_scratch_hi", 109, 1),
];

/// Registers with consecutive numbers.
#[derive(Clone, Copy, PartialEq)]
pub struct Registers {
    pub first: Register,
    pub count: u32,
}

impl Registers {
    pub fn each(self) -> impl Iterator<Item = Register> + Clone {
        (0..self.count).map(move |index| Register { number: self.first.number + index, ..self.first })
    }
}

/// Whether an operand is `function(argument)`.
pub fn is_call(operand: &Operand, function: &str, argument: &str) -> bool {
    let Some((name, [inside, ..])) = operand.as_suffixed(Bracket::Round) else { return false };
    name.as_name() == Some(function) && inside.as_name() == Some(argument)
}

/// The value of `name:value`.
pub fn modifier<'o>(operands: &'o [Operand], name: &str) -> Option<&'o Operand> {
    operands.iter().find_map(|operand| {
        operand.as_infix(':').filter(|sides| sides[0].as_name() == Some(name)).map(|sides| &sides[1])
    })
}

pub fn has_word(operands: &[Operand], word: &str) -> bool {
    operands.iter().any(|operand| operand.as_name() == Some(word))
}

/// The operands before the modifiers, all of which must be among `known`.
pub fn without_modifiers<'o>(m: &Machine, operands: &'o [Operand], known: &[&str]) -> Step<&'o [Operand]> {
    let name = |operand: &'o Operand| operand.as_infix(':').map_or(operand, |sides| &sides[0]).as_name();
    let is_known = |operand: &'o Operand| name(operand).is_some_and(|name| known.contains(&name));
    let (plain, modifiers) = operands.split_at(
        operands
            .iter()
            .position(|operand| is_known(operand) || operand.as_infix(':').is_some())
            .unwrap_or(operands.len()),
    );
    m.need(modifiers.iter().all(is_known).then_some(plain))
}

/// The register in `v1.l` or `v1.h`, and the first bit of that half.
fn half(m: &Machine, operand: &Operand) -> Option<(Register, u32)> {
    let (number, half) = operand.as_name()?.strip_prefix('v')?.split_once('.')?;
    Some((m.register(VECTOR, number.parse().ok()?)?, 16 * ["l", "h"].iter().position(|known| *known == half)? as u32))
}

fn float_bits(value: f64, width: u32) -> i128 {
    let single = (value as f32).to_bits();
    match width {
        64 => value.to_bits().into(),
        16 if value != 0.0 => {
            ((single >> 16 & 0x8000) | ((single >> 23 & 0xff).wrapping_sub(112) << 10) | (single >> 13 & 0x3ff)).into()
        }
        _ => single.into(),
    }
}

impl Gcn {
    pub(super) fn registers(&self, m: &Machine, operand: &Operand) -> Option<Registers> {
        let bank = |letter: &str| ["s", "v"].iter().position(|known| *known == letter).map(|bank| bank as u8);
        let (bank, first, last) = match operand {
            Operand::Name(name) if let Some(&(_, number, count)) = NAMED.iter().find(|named| named.0 == name) => {
                return Some(Registers { first: scalar(number), count });
            }
            Operand::Name(name) => {
                let (letter, number) = name.split_at_checked(1)?;
                (bank(letter)?, number.parse().ok()?, number.parse().ok()?)
            }
            Operand::Suffixed(letter, Bracket::Square, inside) => {
                let [first, last] =
                    inside.first()?.as_infix(':')?.each_ref().map(|end| u32::try_from(end.as_number()?).ok());
                (bank(letter.as_name()?)?, first?, last?)
            }
            _ => return None,
        };
        let (first, count) =
            (m.register(bank, first).filter(|_| m.register(bank, last).is_some())?, last.checked_sub(first)? + 1);
        // Scalar tuples are aligned, and the last numbers belong to the named registers.
        let is_virtual = first.number >= ldst_ir::machine::FIRST_VIRTUAL;
        let is_fine =
            bank == VECTOR || is_virtual || (first.number % count.next_power_of_two().min(4) == 0 && last < VCC);
        (is_fine && count <= 32).then_some(Registers { first, count })
    }

    pub(super) fn scalar_register(&mut self, m: &mut Machine, register: Register) -> Step<Term> {
        self.part_of(m, register, 0, 32)
    }

    /// Some bits of a register, which must have arrived.
    fn part_of(&mut self, m: &mut Machine, register: Register, low: u32, width: u32) -> Step<Term> {
        self.waits.check_arrived(m, register, low..low + width)?;
        if register.bank == VECTOR {
            self.note_read(m, register.number);
        }
        let value = if register == scalar(NULL) { m.int(32, 0) } else { m.get(register) };
        let width = width.min(m.width(value));
        Ok(m.extract(value, low, width))
    }

    pub(super) fn words(&mut self, m: &mut Machine, registers: Registers) -> Step<Term> {
        let words = registers.each().map(|register| self.part_of(m, register, 0, 32)).collect::<Step<Vec<Term>>>()?;
        let pairs: Vec<Term> =
            words.chunks(2).map(|pair| if let [low, high] = *pair { m.whole(high, low) } else { pair[0] }).collect();
        Ok(m.join(pairs))
    }

    /// An operand of `width` bits. One of 16 is the low half of a register, unless it names the other.
    pub(super) fn source(&mut self, m: &mut Machine, operand: &Operand, width: u32) -> Step<Term> {
        let aperture = |space| i128::from(m.path.pair.window(space));
        match operand {
            _ if let Some((register, low)) = half(m, operand).filter(|_| width <= 16) => {
                self.part_of(m, register, low, width)
            }
            _ if let Some(registers) = self.registers(m, operand) => match registers.count {
                _ if registers.first == scalar(NULL) => Ok(m.int(width, 0)),
                1 if width <= 32 => self.part_of(m, registers.first, 0, width),
                count if 32 * count == width => self.words(m, registers),
                _ => m.unknown(),
            },
            Operand::Number(number) => Ok(m.number(width, *number)),
            Operand::Float(value) => Ok(m.number(width, float_bits(*value, width))),
            Operand::Name(name) if width == 64 && name == "src_shared_base" => Ok(m.number(64, aperture(LOCAL))),
            Operand::Name(name) if width == 64 && name == "src_private_base" => Ok(m.number(64, aperture(PRIVATE))),
            Operand::Prefix(operator @ ('-' | '|'), inner) => {
                let (value, sign) = (self.source(m, inner, width)?, Bits::sign_bit(width));
                let mask = m.constant(&if *operator == '-' { sign } else { sign.not() });
                Ok(m.binary(if *operator == '-' { Binary::Xor } else { Binary::And }, value, mask))
            }
            Operand::Infix(..) if width == 32 => self.relocation(m, operand),
            _ => m.unknown(),
        }
    }

    /// Half of an address, as in `g@rel32@lo+4`. The two additions after `s_getpc_b64` hold their constants 4 and 12
    /// bytes past the address that it gives.
    fn relocation(&mut self, m: &mut Machine, operand: &Operand) -> Step<Term> {
        let (inner, addend) =
            operand.as_infix('+').map_or((operand, Some(0)), |sides| (&sides[0], sides[1].as_number()));
        let [inner, half] = m.need(inner.as_infix('@'))?;
        let [symbol, kind] = m.need(inner.as_infix('@'))?;
        let (address, is_high) = (m.expression(symbol)?, half.as_name() == Some("hi"));
        let address = match m.need(kind.as_name())? {
            "gotpcrel32" => m.table_entry(address),
            "rel32" | "abs32" => address,
            _ => return m.unknown(),
        };
        let addend = m.need(addend)? as i64;
        let mut value = m.offset(address, addend);
        if kind.as_name() != Some("abs32") {
            let place = m.need(self.counter).map(|counter| m.offset(counter, if is_high { 12 } else { 4 }))?;
            value = m.difference(value, place);
        }
        Ok(m.halves(value)[usize::from(is_high)])
    }

    /// The words of a mask of lanes.
    pub(super) fn mask_words(&mut self, m: &mut Machine, operand: &Operand) -> Step<Vec<Term>> {
        match self.registers(m, operand) {
            Some(mask) if mask == self.mask_at(mask.first.number) => {
                mask.each().map(|word| self.scalar_register(m, word)).collect()
            }
            None if let Some(number @ (0 | -1)) = operand.as_number() => Ok(vec![m.number(32, number)]),
            _ => m.unknown(),
        }
    }

    /// Writes words to the registers that an operand names. A lane that is off keeps its vector registers.
    pub(super) fn write_words(&mut self, m: &mut Machine, operand: &Operand, words: &[Term]) -> Step {
        let registers = m.need(self.registers(m, operand))?;
        if registers.first == scalar(NULL) {
            return Ok(());
        }
        m.need((registers.count as usize == words.len()).then_some(()))?;
        for (register, &word) in registers.each().zip(words) {
            self.write_part(m, register, 0, word)?;
        }
        if registers.first.bank == SCALAR && (EXEC..EXEC + 2).contains(&registers.first.number) {
            self.settle_exec(m)?;
        }
        Ok(())
    }

    pub(super) fn write_part(&mut self, m: &mut Machine, register: Register, low: u32, value: Term) -> Step {
        self.waits.check_arrived(m, register, low..low + m.width(value))?;
        self.put(m, register, low, value);
        Ok(())
    }

    /// A write that waits for nothing.
    pub(super) fn put(&mut self, m: &mut Machine, register: Register, low: u32, value: Term) {
        if register.bank == VECTOR {
            self.lanes.reads_uniform &= m.width(value) == 32;
            self.note_written(m, register.number);
        }
        // Scalars in the lanes of a register survive only a copy of the whole wave.
        let loses_lanes = m.contents_of(value).is_some() && !self.is_whole_wave(m);
        let value = if loses_lanes { m.junk(32) } else { value };
        match m.width(value) {
            _ if register.bank == VECTOR && !self.lanes.is_active => {}
            32 => m.set(register, value),
            _ => m.set_part(register, low, value),
        }
    }

    /// Writes a value of 16 bits, or of whole words. GFX9 clears the other half of a register, and GFX11 keeps it.
    pub(super) fn write(&mut self, m: &mut Machine, operand: &Operand, value: Term) -> Step {
        let words = match m.width(value) {
            16 if let Some((register, low)) = self.half_register(m, operand).filter(|_| self.mode.is_gfx11) => {
                return self.write_part(m, register, low, value);
            }
            16 => vec![m.resize(value, 32)],
            _ => self.split_words(m, value),
        };
        self.write_words(m, operand, &words)
    }

    pub(super) fn half_register(&self, m: &Machine, operand: &Operand) -> Option<(Register, u32)> {
        half(m, operand)
            .or_else(|| self.registers(m, operand).filter(|found| found.count == 1).map(|found| (found.first, 0)))
    }

    pub(super) fn split_words(&self, m: &mut Machine, value: Term) -> Vec<Term> {
        if m.width(value).is_multiple_of(64) {
            m.lanes(value, 64).into_iter().flat_map(|pair| m.halves(pair)).collect()
        } else {
            m.lanes(value, 32)
        }
    }
}
