//! The addresses that names stand for: the source's globals, and the listing's own labels and constants.
//!
//! Labels lie in one area, the *image*, as if each instruction took four bytes. The contents of a global are taken
//! from the source, not from the listing.

use super::{Flow, Machine};
use crate::path::Step;
use crate::term::{Binary, Term};
use ldst_ir::machine::{Bracket, Label, Operand};

/// Where in the image the constants start, and the table of the addresses of globals.
const DATA: i64 = 1 << 24;
const TABLE: i64 = -(1 << 24);

impl Machine<'_, '_, '_> {
    /// The instruction that an operand names.
    pub fn label(&self, operand: &Operand) -> Option<usize> {
        let name = operand.as_label().filter(|name| !self.is_function(name))?;
        if let Label::Code(index) = self.code.listing.labels.get(name)? { Some(*index) } else { None }
    }

    fn is_function(&self, name: &str) -> bool {
        self.path.pair.side(self.path.side).module.functions.contains_key(name.trim_start_matches(".L"))
    }

    fn image(&mut self, offset: i64) -> Term {
        let area = self.frame.image.unwrap_or_else(|| self.new_area(4096).0);
        self.frame.image = Some(area);
        let anchor = self.anchor_of(area);
        self.offset(anchor, offset)
    }

    pub fn code_address(&mut self, index: usize) -> Term {
        self.image(4 * index as i64)
    }

    /// A jump to a computed address, if that is one of the listing's instructions.
    pub fn jump_to(&mut self, address: Term) -> Option<Flow> {
        let address = self.frame.image.and_then(|_| self.short_label(address)).unwrap_or(address);
        let (area, distance) = self.area_of(address, 0)?;
        let offset = self.as_offset(distance).filter(|offset| self.frame.image == Some(area) && offset % 4 == 0)?;
        usize::try_from(offset / 4).ok().filter(|&index| index < self.code.listing.instructions.len()).map(Flow::Jump)
    }

    /// The label whose low 32 bits an address is extended from. A linker refuses a table of those unless they suffice.
    fn short_label(&mut self, address: Term) -> Option<Term> {
        let (low, image) = (self.resize(address, 32), self.image(0));
        if self.sext(low, 64) != address {
            return None;
        }
        let entries = self.code.listing.data.iter().filter(|datum| datum.bytes == 4);
        entries.map(|datum| &datum.value).find_map(|entry| {
            let label = self.label(entry).map(|index| self.offset(image, 4 * index as i64))?;
            (self.resize(label, 32) == low).then_some(label)
        })
    }

    /// Whether a value is computed from the address of a label.
    pub(super) fn comes_from_label(&self, value: Term) -> bool {
        self.frame.image.is_some_and(|area| {
            let is_computed = |term| !matches!(self.op(term), crate::term::Op::Read(..));
            self.reachable(&[value], is_computed).contains(&self.anchor_of(area))
        })
    }

    /// The address of a global, in its own space, or of a label.
    pub fn symbol(&mut self, name: &str) -> Step<Term> {
        let pair = self.path.pair;
        let plain = name.trim_end_matches("$local");
        let spellings = [name, plain.strip_prefix(".L").unwrap_or(plain)];
        let aliases = &pair.side(self.path.side).module.aliases;
        if let Some(name) =
            spellings.iter().find(|name| pair.global_number(name).is_some() || aliases.contains_key(**name))
        {
            return Ok(self.path.global(name)?.bits);
        }
        let is_constant = name.starts_with(".L") && !name.starts_with(".L_MergedGlobals");
        match self.code.listing.labels.get(name) {
            // A function that the source only calls has no address of its own.
            _ if self.is_function(name) || super::library::is_known(name) => Ok(self.callee_address(name)),
            Some(&Label::Code(index)) => Ok(self.code_address(index)),
            Some(&Label::Data(offset)) if is_constant => Ok(self.image(DATA + offset as i64)),
            _ => self.path.unsupported(format_args!("the symbol `{name}`, which the source does not use,")),
        }
    }

    fn callee_address(&mut self, name: &str) -> Term {
        let index = self.frame.callees.iter().position(|known| known == name).unwrap_or_else(|| {
            self.frame.callees.push(name.into());
            self.frame.callees.len() - 1
        });
        self.image(-1 - index as i64)
    }

    /// The function whose address this is.
    pub(super) fn callee_at(&mut self, address: Term) -> Option<ldst_ir::Name> {
        let (_, distance) = self.area_of(address, 0).filter(|(area, _)| self.frame.image == Some(*area))?;
        self.frame.callees.get(usize::try_from(-1 - self.as_offset(distance)?).ok()?).cloned()
    }

    /// The address of an entry in the global offset table that holds `value`.
    pub fn table_entry(&mut self, value: Term) -> Term {
        let offset = TABLE - 8 * (value.index() as i64);
        let address = self.image(offset);
        self.write_area(self.frame.image.unwrap_or_default(), offset, value);
        address
    }

    /// The value of numbers and symbols joined by `+`, `-` and `>>`, 64 bits wide.
    pub fn expression(&mut self, operand: &Operand) -> Step<Term> {
        match operand {
            Operand::Number(number) => Ok(self.number(64, *number)),
            Operand::Name(name) => self.symbol(name).map(|address| self.resize(address, 64)),
            Operand::Group(Bracket::Round, inside) if inside.len() == 1 => self.expression(&inside[0]),
            Operand::Infix(operator @ ('+' | '-' | '>'), sides) => {
                let (a, b) = (self.expression(&sides[0])?, self.expression(&sides[1])?);
                Ok(match operator {
                    '+' => self.add(a, b),
                    '-' => self.difference(a, b),
                    _ => self.binary(Binary::LShr, a, b),
                })
            }
            _ => self.unknown(),
        }
    }

    /// An address as two terms that add up to it: the rest, and its low 12 bits, which may count as signed.
    pub fn split_relocation(&mut self, address: Term, signed: bool) -> (Term, Term) {
        let (bits, remainder) = self.path.facts.low_bits(self, address);
        // Below the known alignment nothing carries, so neighbouring addresses share their high part.
        let known = (remainder & ((1 << bits.min(if signed { 11 } else { 12 })) - 1)) as i64;
        let rounded = self.offset(address, -known);
        let low = self.extract(rounded, 0, 12);
        let low = self.known(low);
        let low = self.extend(low, 64, signed);
        (self.sub(rounded, low), self.offset(low, known))
    }

    /// The constant in the image that holds a byte, and where it starts.
    pub(super) fn image_value(&mut self, offset: i64) -> Step<(i64, Term)> {
        let found = u64::try_from(offset - DATA).ok().and_then(|offset| self.code.listing.datum_at(offset));
        let Some((datum, start)) = found else { return Ok((offset, self.junk(8))) };
        let value = self.expression(&datum.value)?;
        Ok((DATA + start as i64, self.resize(value, datum.bytes as u32 * 8)))
    }
}
