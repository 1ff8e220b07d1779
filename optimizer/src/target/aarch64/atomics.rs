//! Accesses that acquire or release, and updates: single instructions with LSE, or else exclusive loops.

use super::print::{Printer, SPARE, register, size_suffix};
use crate::machine::*;
use ldst_ir::RmwOp::{self, *};

const SINGLE: &[(RmwOp, &str)] = &[
    (Xchg, "swp"),
    (Add, "ldadd"),
    (And, "ldclr"),
    (Or, "ldset"),
    (Xor, "ldeor"),
    (Max, "ldsmax"),
    (Min, "ldsmin"),
    (Umax, "ldumax"),
    (Umin, "ldumin"),
];

const COMBINING: &[(RmwOp, &str)] =
    &[(Add, "add"), (Sub, "sub"), (And, "and"), (Nand, "and"), (Or, "orr"), (Xor, "eor")];

/// The condition on which the old value stays.
const CHOOSING: &[(RmwOp, &str)] = &[(Max, "gt"), (Min, "le"), (Umax, "hi"), (Umin, "ls")];

/// The pieces of an atomic instruction's text.
struct Parts {
    acquire: &'static str,
    release: &'static str,
    size: &'static str,
    address: String,
    /// The result, if there is one, and the operands.
    data: Vec<String>,
    spare: String,
}

impl Printer<'_> {
    pub(super) fn atomic(&mut self, inst: &Inst, mem: &Mem) {
        let width = Width::of(8 * mem.bytes);
        let parts = Parts {
            acquire: if mem.acquires() { "a" } else { "" },
            release: if mem.releases() { "l" } else { "" },
            size: size_suffix(mem.bytes),
            address: mem.base_register().map(|base| format!("[{}]", register(base, Width::W64))).unwrap_or_default(),
            data: inst
                .defs
                .iter()
                .map(|&def| def.into())
                .chain(inst.uses.iter().copied())
                .map(|each: Operand| register(each, width))
                .collect(),
            spare: register(SPARE[0], width),
        };
        let Parts { acquire, release, size, address, data, spare } = &parts;
        match inst.op {
            Op::Load => {
                emit!(self.out, "ldar{size} {}, {address}", data[0]);
                if mem.fill == Fill::Sign && mem.bytes < 4 {
                    emit!(self.out, "sxt{size} {0}, {0}", data[0]);
                }
            }
            Op::Store => emit!(self.out, "stlr{size} {}, {address}", data[0]),
            Op::CompareSwap if self.arm.has_lse => {
                emit!(
                    self.out,
                    "mov {0}, {1}\n\tcas{acquire}{release}{size} {0}, {2}, {address}",
                    data[0],
                    data[1],
                    data[2]
                );
            }
            Op::Update(op) if let Some(mnemonic) = lookup(SINGLE, op).filter(|_| self.arm.has_lse) => {
                if op == And {
                    emit!(self.out, "mvn {spare}, {}", data[1]);
                }
                emit!(
                    self.out,
                    "{mnemonic}{acquire}{release}{size} {}, {}, {address}",
                    if op == And { spare } else { &data[1] },
                    data[0]
                );
            }
            op => self.exclusive_loop(op, &parts),
        }
    }

    fn exclusive_loop(&mut self, op: Op, parts: &Parts) {
        let Parts { acquire, release, size, address, data, spare } = parts;
        let ([again, done], old, value) = ([(); 2].map(|()| self.out.new_label()), &data[0], &data[1]);
        self.out.place(again);
        emit!(self.out, "ld{acquire}xr{size} {old}, {address}");
        let new = match op {
            Op::Update(Xchg) => value,
            Op::Update(op) if let Some(condition) = lookup(CHOOSING, op) => {
                match op {
                    Max | Min if !size.is_empty() => {
                        emit!(self.out, "sxt{size} {spare}, {old}\n\tcmp {spare}, {value}, sxt{size}")
                    }
                    _ => emit!(self.out, "cmp {old}, {value}"),
                }
                emit!(self.out, "csel {spare}, {old}, {value}, {condition}");
                spare
            }
            Op::Update(op) => {
                emit!(self.out, "{} {spare}, {old}, {value}", lookup(COMBINING, op).unwrap_or_default());
                if op == Nand {
                    emit!(self.out, "mvn {spare}, {spare}");
                }
                spare
            }
            _ => {
                emit!(self.out, "cmp {old}, {value}\n\tb.ne {}", self.out.label(done));
                &data[2]
            }
        };
        let failed = register(SPARE[1], Width::W32);
        emit!(self.out, "st{release}xr{size} {failed}, {new}, {address}\n\tcbnz {failed}, {}", self.out.label(again));
        if op == Op::CompareSwap {
            self.out.place(done);
        }
    }
}
