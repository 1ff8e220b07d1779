//! The scalar unit's arithmetic, which computes both numbers and masks of lanes.

use super::operands::is_call;
use super::vector::{Sort, predicate};
use super::{EXEC, Gcn, LOCAL, PRIVATE, SCC, lanes};
use crate::machine::{Flow, Machine};
use crate::path::Step;
use crate::term::{Binary, Compare, Term};
use ldst_ir::machine::{Bracket, Operand};

/// Each with whether its second operand is inverted, and its result.
const BITWISE: &[(&str, Binary, bool, bool)] = &[
    ("and", Binary::And, false, false),
    ("or", Binary::Or, false, false),
    ("xor", Binary::Xor, false, false),
    ("andn2", Binary::And, true, false),
    ("and_not1", Binary::And, true, false),
    ("orn2", Binary::Or, true, false),
    ("or_not1", Binary::Or, true, false),
    ("nand", Binary::And, false, true),
    ("nor", Binary::Or, false, true),
    ("xnor", Binary::Xor, false, true),
];

impl Gcn {
    pub(super) fn scalar_instruction(&mut self, m: &mut Machine, name: &str, operands: &[Operand]) -> Step<Flow> {
        match (name, operands) {
            ("getpc_b64", [result]) => {
                let counter = *self.counter.insert(m.code_address(m.position + 1));
                self.write(m, result, counter)?;
            }
            ("getreg_b32", [result, field]) if is_call(field, "hwreg", "HW_REG_SH_MEM_BASES") => {
                let first = field.as_suffixed(Bracket::Round).and_then(|(_, inside)| inside.get(1)?.as_number());
                let base = m.path.pair.window(if first == Some(16) { LOCAL } else { PRIVATE }) >> 48;
                let base = m.int(32, base);
                self.write(m, result, base)?;
            }
            ("set_gpr_idx_on", [index, which]) => {
                let (index, is_result) = (self.register_index(m, index)?, is_call(which, "gpr_idx", "DST"));
                self.index =
                    Some(m.need((is_result || is_call(which, "gpr_idx", "SRC0")).then_some((index, is_result)))?);
            }
            ("set_gpr_idx_off", []) => self.index = None,
            _ => {
                let (stem, sort) = m.need(name.rsplit_once('_').and_then(|(stem, ty)| Some((stem, Sort::of(ty)?))))?;
                self.scalar_arithmetic(m, stem, sort, operands)?;
            }
        }
        Ok(Flow::Next)
    }

    /// An index into registers, made a constant by splitting the path.
    pub(super) fn register_index(&mut self, m: &mut Machine, operand: &Operand) -> Step<u32> {
        let index = self.source(m, operand, 32)?;
        let index = m.resize(index, 8);
        let index = m.resize(index, 32);
        Ok(m.settle_index(index)? as u32)
    }

    fn scalar_arithmetic(&mut self, m: &mut Machine, stem: &str, sort: Sort, operands: &[Operand]) -> Step {
        let Sort { width, is_signed, .. } = sort;
        let bitwise = BITWISE.iter().find(|known| known.0 == stem.trim_end_matches("_saveexec"));
        // A `k` form has a constant of 16 bits, and its result is an operand too.
        let short = |number: &Operand| {
            number.as_number().map(|n| Operand::Number(if is_signed { (n as i16).into() } else { n }))
        };
        match (stem, operands) {
            ("movk", [result, number]) => {
                self.scalar_arithmetic(m, "mov", sort, &[result.clone(), m.need(short(number))?])
            }
            ("addk" | "mulk", [result, number]) => {
                self.scalar_arithmetic(m, &stem[..3], sort, &[result.clone(), result.clone(), m.need(short(number))?])
            }
            (_, [a, b]) if let Some(relation) = stem.strip_prefix("cmpk_") => {
                self.scalar_arithmetic(m, &format!("cmp_{relation}"), sort, &[a.clone(), m.need(short(b))?])
            }
            (_, [a, b]) if let Some(relation) = stem.strip_prefix("cmp_") => {
                let (a, b) = (self.source(m, a, width)?, self.source(m, b, width)?);
                predicate(m, relation, sort, a, b).map(|holds| m.set(SCC, holds))
            }
            ("bitcmp0" | "bitcmp1", [value, bit]) => {
                let (value, bit) = (self.source(m, value, width)?, self.source(m, bit, 32)?);
                let shifted = m.shift_by(Binary::LShr, value, bit, width);
                let is_set = m.extract(shifted, 0, 1);
                let holds = if stem == "bitcmp1" { is_set } else { m.not(is_set) };
                m.set(SCC, holds);
                Ok(())
            }
            ("bitset0" | "bitset1", [result, Operand::Number(bit @ 0..32)]) => {
                let value = self.source(m, result, width)?;
                let value = m.insert(value, *bit as u32, Term::of(stem == "bitset1"));
                self.write(m, result, value)
            }
            ("cselect", [result, then, otherwise]) => {
                let (then, otherwise, condition) =
                    (self.each_word(m, then, width)?, self.each_word(m, otherwise, width)?, m.get(SCC));
                let words: Vec<Term> = then.into_iter().zip(otherwise).map(|(a, b)| m.ite(condition, a, b)).collect();
                self.write_words(m, result, &words)
            }
            ("mov", [result, value]) => {
                self.each_word(m, value, width).and_then(|words| self.write_words(m, result, &words))
            }
            ("not", [result, value]) => self.bitwise(m, &BITWISE[2], width, [result, value, &Operand::Number(-1)]),
            (_, [saved, value]) if let Some(operation) = bitwise.filter(|_| stem.ends_with("_saveexec")) => {
                let exec = Operand::Name(if width == 64 { "exec" } else { "exec_lo" }.into());
                let before = self.each_word(m, &exec, width)?;
                self.bitwise(m, operation, width, [&exec, value, &exec])?;
                self.write_words(m, saved, &before)
            }
            (_, [result, a, b]) if let Some(operation) = bitwise => self.bitwise(m, operation, width, [result, a, b]),
            (_, [result, values @ ..]) => {
                let (value, flag) = self.scalar_number(m, stem, sort, values)?;
                flag.into_iter().for_each(|flag| m.set(SCC, flag));
                self.write(m, result, value)
            }
            _ => m.unknown(),
        }
    }

    /// The words of an operand, as they stand in their registers.
    fn each_word(&mut self, m: &mut Machine, operand: &Operand, width: u32) -> Step<Vec<Term>> {
        match self.registers(m, operand).filter(|registers| 32 * registers.count == width) {
            Some(registers) => registers.each().map(|register| self.scalar_register(m, register)).collect(),
            None => self.source(m, operand, width).map(|value| self.split_words(m, value)),
        }
    }

    fn bitwise(
        &mut self,
        m: &mut Machine,
        operation: &(&str, Binary, bool, bool),
        width: u32,
        operands: [&Operand; 3],
    ) -> Step {
        let (&(_, op, inverts_operand, inverts_result), [result, a, b]) = (operation, operands);
        let apply = |m: &mut Machine, a, b| {
            let b = if inverts_operand { m.not(b) } else { b };
            let value = m.operate(op, a, b);
            if inverts_result { m.not(value) } else { value }
        };
        let (first, second) = (self.each_word(m, a, width)?, self.each_word(m, b, width)?);
        let names_exec = operands.iter().any(|operand| self.registers(m, operand) == Some(self.mask_at(EXEC)));
        let (mut words, mut flag) = (Vec::new(), Term::FALSE);
        if names_exec || lanes::is_mask(m, first[0]) || lanes::is_mask(m, second[0]) {
            for (a, b) in first.into_iter().zip(second) {
                words.push(lanes::combine(m, a, b, apply)?);
            }
        } else if let ([pointer], Binary::And, Some(mask @ ..0)) =
            (&first[..], op, b.as_number().map(|mask| mask as i32))
            && let Some(address) = self.unscaled(m, *pointer).filter(|&address| !m.is_constant(address))
            && mask.trailing_zeros() >= self.stack_shift()
        {
            let mask = m.signed(32, (mask >> self.stack_shift()).into());
            let aligned = apply(m, address, mask);
            words.push(self.scaled(m, aligned));
        } else {
            let (a, b) = (self.source(m, a, width)?, self.source(m, b, width)?);
            let value = apply(m, a, b);
            words = self.split_words(m, value);
        }
        for piece in words.iter().flat_map(|&word| m.pieces(word)).collect::<Vec<_>>() {
            let is_zero = m.is_null(piece);
            flag = m.implies(is_zero, flag);
        }
        m.set(SCC, flag);
        self.write_words(m, result, &words)
    }

    /// The result, and what becomes of SCC if it changes.
    fn scalar_number(
        &mut self,
        m: &mut Machine,
        stem: &str,
        sort: Sort,
        operands: &[Operand],
    ) -> Step<(Term, Option<Term>)> {
        let Sort { width, is_signed, .. } = sort;
        let width_at =
            |index| if index == 0 && !stem.starts_with("pack") && !stem.starts_with("sext") { width } else { 32 };
        let values = operands.iter().enumerate().map(|(index, operand)| self.source(m, operand, width_at(index)));
        let values = values.collect::<Step<Vec<Term>>>()?;
        let tested = |m: &mut Machine, value: Term| {
            let is_zero = m.is_null(value);
            (value, Some(m.not(is_zero)))
        };
        Ok(match (stem, &values[..]) {
            (_, _) if width > 32 && !["lshl", "lshr", "ashr", "bfe"].contains(&stem) => return m.unknown(),
            ("add", &[a, b]) if is_signed => (m.add(a, b), Some(m.compare(Compare::AddWrapsSigned, a, b))),
            ("sub", &[a, b]) if is_signed => (m.sub(a, b), Some(m.compare(Compare::SubWrapsSigned, a, b))),
            ("add" | "sub" | "addc" | "subb", &[a, b]) => {
                let carry = if stem.len() == 4 { m.get(SCC) } else { Term::FALSE };
                let (value, carry) = m.with_carry(a, b, carry, stem.starts_with('s'));
                (value, Some(carry))
            }
            ("lshl" | "lshr" | "ashr", &[value, amount]) => {
                let shifted = self.shift(m, stem, value, amount);
                tested(m, shifted)
            }
            ("lshl1_add" | "lshl2_add" | "lshl3_add" | "lshl4_add", &[a, b]) => {
                let amount = m.int(32, (stem.as_bytes()[4] - b'0').into());
                let shifted = m.binary(Binary::Shl, a, amount);
                (m.add(shifted, b), Some(m.junk(1)))
            }
            ("bfe", &[value, field]) => {
                let [low, count] = [(0, width.ilog2()), (16, 7)].map(|(first, bits)| {
                    let part = m.extract(field, first, bits);
                    m.resize(part, width)
                });
                let value = m.bit_field(value, low, count, is_signed);
                tested(m, value)
            }
            ("sext_i32", &[value]) => {
                let low = m.resize(value, width);
                (m.sext(low, 32), None)
            }
            ("pack_ll_b32" | "pack_lh_b32" | "pack_hl_b32" | "pack_hh_b32", &[a, b]) => {
                let [low, high] = [(a, 5), (b, 6)]
                    .map(|(word, at)| m.extract(word, if stem.as_bytes()[at] == b'h' { 16 } else { 0 }, 16));
                (m.concat(high, low), None)
            }
            ("min" | "max", _) => (self.number(m, stem, sort, &values)?, Some(m.junk(1))),
            ("mul" | "mul_hi" | "brev", _) => (self.number(m, stem, sort, &values)?, None),
            _ => return m.unknown(),
        })
    }

    /// A shift by its name. A stack pointer shifted down is a private address.
    pub(super) fn shift(&self, m: &mut Machine, name: &str, value: Term, amount: Term) -> Term {
        let op = [Binary::Shl, Binary::LShr, Binary::AShr]
            [["lshl", "lshr"].iter().position(|known| name.starts_with(known)).unwrap_or(2)];
        let is_unscaling =
            op == Binary::LShr && m.width(value) == 32 && m.as_u64(amount) == Some(self.stack_shift().into());
        let address = (is_unscaling && !m.is_constant(value)).then(|| self.unscaled(m, value)).flatten();
        address.unwrap_or_else(|| m.shift_by(op, value, amount, m.width(value)))
    }
}
