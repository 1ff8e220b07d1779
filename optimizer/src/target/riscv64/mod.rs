//! RV64IMA, with the convention that has no floating-point registers.
//!
//! A 32-bit value may have anything in the upper half of its register, so it is extended before it is compared.

mod print;
mod words;

use crate::machine::rewrites::{FORWARD_BYTES, MERGE_LOADS, MERGE_STORES, SHARE_ANCHOR, SHRINK_LOAD};
use crate::machine::*;
use ldst_ir::{BinaryOp, Function, Module, RmwOp};

pub static BACKEND: Backend = Backend {
    targets: &["riscv64"],
    passes: &[
        &FORWARD_BYTES,
        &MERGE_LOADS,
        &MERGE_STORES,
        &SHRINK_LOAD,
        &SHARE_ANCHOR,
        &words::DROP_UNREAD_EXTENSION,
        &words::ADD_W_SUFFIX,
        &words::DROP_SIGN_EXTENSION,
        &words::DROP_W_SUFFIX,
    ],
    traits: &TRAITS,
    machine: |module, function| {
        require_c_convention(function.header.convention.as_deref())?;
        Ok(Box::new(RiscV { module, function }))
    },
    file: |file| elf::file(file, "\t.attribute\t4, 16\n\t.attribute\t5, \"rv64i2p1_m2p0_a2p1\"\n", |_| true),
};

/// t5 and t6 are left to the printer.
static TRAITS: Traits = Traits {
    registers: &[RegisterFile {
        bank: Bank::General,
        bytes: 8,
        volatile: &[10..=17, 5..=7, 28..=29],
        preserved: &[8..=9, 18..=27],
    }],
    compares_halves: false,
    ..Traits::CPU
};

const PASSED: &[u32] = &[10, 11, 12, 13, 14, 15, 16, 17];

struct RiscV<'a> {
    module: &'a Module,
    function: &'a Function,
}

fn is_small(value: i64) -> bool {
    (-2048..2048).contains(&value)
}

impl RiscV<'_> {
    /// Each lane is a word. More than two are in memory that the caller owns.
    fn pass(&self, pool: &mut Pool, lanes: Lanes) -> Option<Passing> {
        let has = |name| feature(self.function, name) == Some(true);
        if (lanes.is_float && (has("f") || has("d"))) || (lanes.is_vector && has("v")) {
            return None;
        }
        let (lane_bits, count) = (lanes.bits.max(64), lanes.count * lanes.bits.div_ceil(64));
        if count > 2 {
            let places =
                (0..count).map(|index| Place::Memory { name: 0, offset: 8 * u64::from(index), bytes: 8, align: 8 });
            return Some(Passing {
                pointer: Some(pool.register_or_stack(Bank::General, 8, 8)),
                ..Passing::new(lane_bits, 64, places)
            });
        }
        if pool.general.is_empty() && lanes.total() == 128 {
            pool.stack_bytes = pool.stack_bytes.next_multiple_of(16);
        }
        Some(Passing::new(lane_bits, 64, (0..count).map(|_| pool.register_or_stack(Bank::General, 8, 8))))
    }
}

impl Machine for RiscV<'_> {
    fn traits(&self) -> &'static Traits {
        &TRAITS
    }

    fn signature(&self, prototype: &Prototype) -> Lowered<Signature> {
        prototype.assign(&self.module.layout, [Pool::new(PASSED, &[]), Pool::new(&PASSED[..2], &[])], |pool, lanes| {
            self.pass(pool, lanes)
        })
    }

    fn least_alignment(&self, mem: &Mem) -> Option<u64> {
        (mem.bytes.is_power_of_two() && mem.bytes <= 8).then_some(mem.bytes.into())
    }

    fn folds(&self, inst: &Inst, mem: &Mem) -> bool {
        match mem.base {
            Base::Symbol(_) | Base::Absolute => false,
            base if !matches!(inst.op, Op::Load | Op::Store) => matches!(base, Base::Reg(_)) && mem.offset == 0,
            Base::Reg(_) => is_small(mem.offset),
            _ => true,
        }
    }

    fn has_update(&self, op: RmwOp, _mem: &Mem) -> bool {
        op != RmwOp::Sub
    }

    fn takes_immediate(&self, inst: &Inst, position: usize, value: i64) -> bool {
        match (inst.op, position) {
            (Op::Select(_), 2..) => true,
            (Op::Binary(BinaryOp::Add | BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, _), 1) => is_small(value),
            (Op::Binary(op, _), 1) if shifts(op) => true,
            _ => value == 0,
        }
    }

    fn clears_upper_half(&self, inst: &Inst) -> bool {
        match inst.op {
            Op::Load => inst.access().is_some_and(|mem| mem.fill == Fill::Zero),
            op => matches!(op, Op::Compare(_) | Op::Extract { fill: Fill::Zero, .. }),
        }
    }

    fn needs(&self, inst: &Inst) -> Needs {
        if matches!(inst.op, Op::Select(_) | Op::Update(RmwOp::Nand) | Op::CompareSwap) {
            Needs::late_from(0)
        } else {
            Needs::default()
        }
    }

    fn print(&self, code: &Linear, out: &mut Writer) -> Lowered<()> {
        print::Printer::new(self.module, code, out).function(self.module, self.function, 4, code);
        Ok(())
    }
}
