//! AArch64 in both byte orders, by the AAPCS64. `+strict-align` and `+lse` are honoured.
//!
//! Vector registers only carry data: a value of 16 bytes is in one as the integer that `ldr q` would load.

mod atomics;
mod print;
mod rewrites;

use crate::machine::rewrites::{FORWARD_BYTES, MERGE_LOADS, MERGE_STORES, SHARE_ANCHOR, SHRINK_LOAD};
use crate::machine::*;
use ldst_ir::{BinaryOp, Function, Module, RmwOp};

pub static BACKEND: Backend = Backend {
    targets: &["aarch64", "aarch64_be"],
    passes: &[
        &FORWARD_BYTES,
        &MERGE_LOADS,
        &MERGE_STORES,
        &SHRINK_LOAD,
        &SHARE_ANCHOR,
        &rewrites::PAIR_ACCESSES,
        &rewrites::INDEX_ACCESS,
    ],
    traits: &TRAITS,
    machine: |module, function| {
        require_c_convention(function.header.convention.as_deref())?;
        Ok(Box::new(Arm {
            module,
            function,
            is_strict: feature(function, "strict-align") == Some(true),
            has_lse: has_lse(function),
        }))
    },
    file: |file| {
        let uses_lse = file.functions.iter().any(|(function, _)| has_lse(function));
        elf::file(file, if uses_lse { "\t.arch_extension lse\n" } else { "" }, |_| true)
    },
};

/// Left out: x16 and x17 for the printer, x18 for the platform, x29 and x30, and v8 to v15, of which a call preserves
/// only half.
static TRAITS: Traits = Traits {
    registers: &[
        RegisterFile { bank: Bank::General, bytes: 8, volatile: &[8..=15, 0..=7], preserved: &[19..=28] },
        RegisterFile { bank: Bank::Vector, bytes: 16, volatile: &[0..=7, 16..=31], preserved: &[] },
    ],
    ..Traits::CPU
};

const PASSED: &[u32] = &[0, 1, 2, 3, 4, 5, 6, 7];

struct Arm<'a> {
    module: &'a Module,
    function: &'a Function,
    is_strict: bool,
    has_lse: bool,
}

fn has_lse(function: &Function) -> bool {
    let is_later_version = |(name, is_on): (&str, bool)| is_on && (name.starts_with("v8.") || name.starts_with("v9"));
    feature(function, "lse").unwrap_or(features(function).any(is_later_version))
}

/// Whether `add` and `cmp` take it.
fn is_arithmetic(value: u64) -> bool {
    value < 1 << 12 || (value < 1 << 24 && value.is_multiple_of(1 << 12))
}

/// Whether `and`, `orr` and `eor` take it: one run of ones, rotated and repeated.
fn is_pattern(value: i64, width: Width) -> bool {
    let value = if width == Width::W32 { u64::from(value as u32) * 0x1_0000_0001 } else { value as u64 };
    let period = [2, 4, 8, 16, 32].into_iter().find(|&bits| value.rotate_left(bits) == value).unwrap_or(64);
    ((value ^ value.rotate_left(1)) & mask(period)).count_ones() == 2
}

/// Whether `ldp` and `stp` can add it.
fn fits_pair(offset: i64, bytes: u32) -> bool {
    offset % i64::from(bytes) == 0 && (-64..64).contains(&(offset / i64::from(bytes)))
}

/// Only the forms without an offset acquire or release.
fn takes_offset(inst: &Inst, mem: &Mem) -> bool {
    matches!(inst.op, Op::Load | Op::Store) && !mem.acquires() && !mem.releases()
}

impl Arm<'_> {
    fn pass(&self, pool: &mut Pool, lanes: Lanes) -> Option<Passing> {
        let big_endian = self.module.layout.big_endian();
        if lanes.total() == 128 && !lanes.is_vector {
            pool.general = &pool.general[pool.general.len() % 2..];
            let Some(mut halves) =
                pool.register(Bank::General, 8).zip(pool.register(Bank::General, 8)).map(<[Place; 2]>::from)
            else {
                return Some(Passing::new(128, 128, [pool.stack(16, 16)]));
            };
            halves.rotate_left(big_endian.into());
            return Some(Passing::new(128, 64, halves));
        }
        // The lanes of a short vector are widened to fill 64 bits.
        let lane_bits = if lanes.is_vector { lanes.bits.max(64 / lanes.count).max(8) } else { lanes.bits };
        let bytes = Some((lanes.count * lane_bits).div_ceil(32) * 4).filter(|&bytes| bytes <= 16)?;
        let (bank, size) =
            if lanes.is_vector || lanes.is_float { (Bank::Vector, 16) } else { (Bank::General, bytes as u8) };
        let place = pool.register(bank, size).unwrap_or_else(|| match pool.stack(bytes, bytes.max(8).into()) {
            Place::Memory { name, offset, bytes: 4, .. } if big_endian => {
                Place::Memory { name, offset: offset + 4, bytes, align: 4 }
            }
            place => place,
        });
        Some(Passing::new(lane_bits, 8 * bytes, [place]))
    }
}

impl Machine for Arm<'_> {
    fn traits(&self) -> &'static Traits {
        &TRAITS
    }

    fn signature(&self, prototype: &Prototype) -> Lowered<Signature> {
        prototype.assign(&self.module.layout, [(); 2].map(|()| Pool::new(PASSED, PASSED)), |pool, lanes| {
            self.pass(pool, lanes)
        })
    }

    fn least_alignment(&self, mem: &Mem) -> Option<u64> {
        (mem.bytes.is_power_of_two() && mem.bytes <= 16).then_some(if self.is_strict { mem.bytes.into() } else { 1 })
    }

    /// A pair needs no vector register.
    fn gains_by(&self, merged: &Mem) -> bool {
        merged.bytes <= 8
    }

    fn folds(&self, inst: &Inst, mem: &Mem) -> bool {
        match (mem.base, mem.shape) {
            (Base::Symbol(_) | Base::Absolute, _) => false,
            (base, _) if !takes_offset(inst, mem) => matches!(base, Base::Reg(_)) && mem.offset == 0,
            (Base::Reg(_), Shape::Single) => self.module.target().space(0).absorbs(mem.offset, mem.bytes),
            (Base::Reg(_), Shape::Pair(_)) => fits_pair(mem.offset, mem.bytes),
            _ => true,
        }
    }

    fn narrowest_swap(&self) -> u32 {
        1
    }

    fn has_update(&self, op: RmwOp, _mem: &Mem) -> bool {
        !self.has_lse || op != RmwOp::Sub
    }

    fn takes_immediate(&self, inst: &Inst, position: usize, value: i64) -> bool {
        match (inst.op, position) {
            (Op::Store, _) | (Op::Select(_), 2..) | (Op::Binary(BinaryOp::Sub, _), 0) => value == 0,
            (Op::Pack, _) => inst.uses.iter().all(|&half| half == Operand::Imm(0)),
            (Op::Binary(BinaryOp::Add, _), 1) => is_arithmetic(value.unsigned_abs()),
            (Op::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, width), 1) => is_pattern(value, width),
            (Op::Binary(op, _), 1) => shifts(op),
            (Op::Compare(_) | Op::Select(_) | Op::Branch(..), 1) => is_arithmetic(value as u64),
            _ => false,
        }
    }

    fn clears_upper_half(&self, inst: &Inst) -> bool {
        matches!(inst.op, Op::Load | Op::Binary(..) | Op::Extract { .. } | Op::Compare(_) | Op::Select(_))
    }

    fn needs(&self, inst: &Inst) -> Needs {
        match (inst.op, inst.access().map(|mem| mem.shape)) {
            (Op::Update(_) | Op::CompareSwap, _) => Needs::late_from(0),
            (_, Some(Shape::PreIndexed | Shape::PostIndexed(_))) => Needs { late: 0..inst.uses.len(), clobbers: &[] },
            _ => Needs::default(),
        }
    }

    fn print(&self, code: &Linear, out: &mut Writer) -> Lowered<()> {
        print::Printer::new(self, code, out).function(self.module, self.function, 4, code);
        Ok(())
    }
}
