//! Registers. One that has not been written holds junk: an input of its own, the same each time that it is read.

use super::Machine;
use crate::Kind;
use crate::path::Step;
use crate::term::{Input, Op, Term};
use itertools::Itertools;
use ldst_ir::machine::FIRST_VIRTUAL;
use rustc_hash::FxHashMap;

/// The number of the function that makes a [bundle](Machine::bundle).
const BUNDLE: u32 = u32::MAX;

/// Registers of one sort.
pub struct Bank {
    pub bits: u32,
    /// How many the hardware has.
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register {
    /// An index into [`Architecture::banks`](super::Architecture::banks).
    pub bank: u8,
    pub number: u32,
}

#[derive(Clone, Default)]
pub struct File {
    pub values: FxHashMap<Register, Term>,
    /// What each register held when it was first used, if that was its value at entry.
    at_entry: FxHashMap<Register, Term>,
}

impl File {
    /// These registers, with the first values of those that only a `later` state has used.
    pub fn with_entries_of(mut self, later: &File) -> File {
        self.at_entry.clone_from(&later.at_entry);
        self
    }
}

impl Register {
    pub const fn new(bank: u8, number: u32) -> Register {
        Register { bank, number }
    }
}

impl Machine<'_, '_, '_> {
    /// A value that the code has no right to count on.
    pub fn junk(&mut self, width: u32) -> Term {
        self.junk += 1;
        self.path.input(Input::Junk.at(self.junk), width, &[])
    }

    /// The register, if the target has it.
    pub fn register(&self, bank: u8, number: u32) -> Option<Register> {
        let is_virtual = self.code.has_virtual_registers && number >= FIRST_VIRTUAL;
        (is_virtual || number < self.bank(bank).count).then_some(Register { bank, number })
    }

    pub(super) fn bank(&self, bank: u8) -> &'static Bank {
        &self.code.architecture.banks[usize::from(bank)]
    }

    /// How many of its low bits survive a call.
    pub fn preserved_bits(&self, register: Register) -> u32 {
        let bank = self.bank(register.bank);
        if register.number >= bank.count { bank.bits } else { (self.code.architecture.preserved)(register) }
    }

    pub fn get(&mut self, register: Register) -> Term {
        if let Some(&value) = self.registers.values.get(&register) {
            return value;
        }
        let (width, preserved) = (self.bank(register.bank).bits, self.preserved_bits(register));
        // In two parts, if a call changes only one of them.
        let value = match preserved {
            0 => self.junk(width),
            _ => {
                let kept = self.registers.at_entry.get(&register).copied().unwrap_or_else(|| self.junk(preserved));
                self.registers.at_entry.insert(register, kept);
                self.padded(kept, width)
            }
        };
        *self.registers.values.entry(register).or_insert(value)
    }

    /// The low `width` bits of a register.
    pub fn low(&mut self, register: Register, width: u32) -> Term {
        let value = self.get(register);
        self.extract(value, 0, width)
    }

    /// Writes a whole register. A narrower value is extended with zeros.
    pub fn set(&mut self, register: Register, value: Term) {
        if register.number < self.bank(register.bank).count && self.preserved_bits(register) > 0 {
            self.get(register);
        }
        let width = self.bank(register.bank).bits;
        let value = self.resize(value, width);
        self.registers.values.insert(register, value);
    }

    /// Writes the bits of a register from `low` upwards, and keeps the others.
    pub fn set_part(&mut self, register: Register, low: u32, value: Term) {
        let old = self.get(register);
        let new = self.insert(old, low, value);
        self.set(register, new);
    }

    pub fn set_junk(&mut self, registers: impl IntoIterator<Item = Register>) {
        for register in registers {
            let junk = self.junk(self.bank(register.bank).bits);
            self.set(register, junk);
        }
    }

    /// Gives a register the value that it has at entry, and must have again if it is preserved.
    pub fn start_with(&mut self, register: Register, value: Term) {
        self.registers.values.insert(register, value);
        if self.preserved_bits(register) > 0 {
            self.registers.at_entry.insert(register, value);
        }
    }

    /// A word that stands for a register which holds `contents`, spread over the lanes of a wave.
    pub fn bundle(&mut self, contents: Term) -> Term {
        self.make(Op::Apply(Input::Unknown.at(BUNDLE)), 32, &[contents])
    }

    pub fn contents_of(&self, word: Term) -> Option<Term> {
        (self.op(word) == Op::Apply(Input::Unknown.at(BUNDLE))).then(|| self.node(word).args[0])
    }

    /// A value with junk above it.
    pub fn padded(&mut self, value: Term, width: u32) -> Term {
        match width - self.width(value) {
            0 => value,
            rest => {
                let junk = self.junk(rest);
                self.concat(junk, value)
            }
        }
    }

    /// Forgets what a callee may change.
    pub(super) fn clobber_registers(&mut self) {
        self.flags = super::Flags::Unknown;
        for register in self.registers.values.keys().copied().sorted().collect_vec() {
            match (self.preserved_bits(register), self.bank(register.bank).bits) {
                (0, _) => _ = self.registers.values.remove(&register),
                (preserved, width) => {
                    let kept = self.low(register, preserved);
                    let value = self.padded(kept, width);
                    self.registers.values.insert(register, value);
                }
            }
        }
    }

    /// Claims that the registers which a callee must preserve are as they were at entry.
    pub fn check_preserved(&mut self) -> Step {
        for (register, before) in self.registers.at_entry.iter().map(|(a, b)| (*a, *b)).sorted().collect_vec() {
            let now = self.low(register, self.width(before));
            if register.number < self.bank(register.bank).count && !self.path.bits_refine(before, now) {
                let same = self.same(before, now);
                self.claim(same, Kind::Abi, "The target does not restore a register that its caller counts on.");
            }
        }
        Ok(())
    }
}
