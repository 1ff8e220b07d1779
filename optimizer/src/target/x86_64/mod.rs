//! x86-64 with SSE2, by the System V convention, in AT&T syntax. The code is position-independent.

mod print;
mod rewrites;

use crate::machine::rewrites::{FORWARD_BYTES, MERGE_LOADS, MERGE_STORES, SHRINK_LOAD};
use crate::machine::*;
use ldst_ir::{Function, Module, RmwOp};

pub static BACKEND: Backend = Backend {
    targets: &["x86_64"],
    passes: &[
        &FORWARD_BYTES,
        &MERGE_LOADS,
        &MERGE_STORES,
        &SHRINK_LOAD,
        &rewrites::FOLD_UPDATE,
        &rewrites::FOLD_LOAD,
        &rewrites::WIDEN_PARTIAL_WRITE,
    ],
    traits: &TRAITS,
    machine: |module, function| {
        require_c_convention(function.header.convention.as_deref())?;
        Ok(Box::new(X86 { module, function }))
    },
    file: |file| elf::file(file, "", |_| true),
};

// The numbers of the encoding.
const RAX: u32 = 0;
const RCX: u32 = 1;
const RDX: u32 = 2;
const R11: u32 = 11;

/// xmm15 is left to the printer.
static TRAITS: Traits = Traits {
    registers: &[
        RegisterFile { bank: Bank::General, bytes: 8, volatile: &[0..=2, 6..=11], preserved: &[3..=3, 5..=5, 12..=15] },
        RegisterFile { bank: Bank::Vector, bytes: 16, volatile: &[0..=14], preserved: &[] },
    ],
    writes_partially: true,
    has_memory_operands: true,
    ..Traits::CPU
};

const VECTORS: &[u32] = &[0, 1, 2, 3, 4, 5, 6, 7];

struct X86<'a> {
    module: &'a Module,
    function: &'a Function,
}

fn is_small(value: i64) -> bool {
    i32::try_from(value).is_ok()
}

/// A short vector is the start of a full one, but for one of booleans, whose lanes are widened to fill it.
fn pass(pool: &mut Pool, lanes: Lanes) -> Option<Passing> {
    Some(match lanes.total() {
        129.. => return None,
        _ if lanes.is_vector => {
            let lane_bits =
                if lanes.bits == 1 { Some(128 / lanes.count).filter(|&bits| bits >= 8)? } else { lanes.bits };
            let bytes = (lanes.count * lane_bits / 8).max(4);
            Passing::new(
                lane_bits,
                8 * bytes,
                [pool.register(Bank::Vector, 16).unwrap_or_else(|| pool.stack(bytes, 16))],
            )
        }
        bits if lanes.is_float => {
            Passing::new(bits, bits, [pool.register(Bank::Vector, 16).unwrap_or_else(|| pool.stack(bits / 8, 8))])
        }
        128 if pool.general.len() < 2 => Passing::new(128, 128, [pool.stack(16, 16)]),
        128 => Passing::new(128, 64, [(); 2].map(|()| pool.register_or_stack(Bank::General, 8, 8))),
        bits => Passing::new(bits, 64, [pool.register_or_stack(Bank::General, Width::of(bits).bytes(), 8)]),
    })
}

impl Machine for X86<'_> {
    fn traits(&self) -> &'static Traits {
        &TRAITS
    }

    fn signature(&self, prototype: &Prototype) -> Lowered<Signature> {
        let pools = [Pool::new(&[7, 6, RDX, RCX, 8, 9], VECTORS), Pool::new(&[RAX, RDX, RCX], &VECTORS[..2])];
        prototype.assign(&self.module.layout, pools, pass)
    }

    fn least_alignment(&self, mem: &Mem) -> Option<u64> {
        (mem.bytes.is_power_of_two() && mem.bytes <= 16).then_some(1)
    }

    /// Moving words to and from a vector register takes longer than the access that it saves.
    fn gains_by(&self, merged: &Mem) -> bool {
        merged.bytes <= 8
    }

    fn folds(&self, _inst: &Inst, mem: &Mem) -> bool {
        !matches!(mem.base, Base::Symbol(_) | Base::Absolute) && is_small(mem.offset)
    }

    fn narrowest_swap(&self) -> u32 {
        1
    }

    fn has_update(&self, op: RmwOp, _mem: &Mem) -> bool {
        matches!(op, RmwOp::Xchg | RmwOp::Add)
    }

    fn takes_immediate(&self, inst: &Inst, position: usize, value: i64) -> bool {
        match (inst.op, position) {
            (Op::Pack, _) => inst.uses.iter().all(|&half| half == Operand::Imm(0)),
            (Op::Binary(..) | Op::Update(_) | Op::CompareSwap, 0) | (Op::Select(_), 2) => true,
            (Op::Binary(op, _), _) => !divides(op) && is_small(value),
            (Op::Store | Op::Modify(_), _) | (Op::Compare(_) | Op::Select(_) | Op::Branch(..), 1) => is_small(value),
            _ => false,
        }
    }

    fn takes_memory(&self, inst: &Inst, position: usize) -> bool {
        let is_arithmetic = matches!(inst.op, Op::Binary(op, _) if !shifts(op)) || matches!(inst.op, Op::Insert(_));
        inst.mem.is_none() && is_arithmetic && position == 1
    }

    fn clears_upper_half(&self, inst: &Inst) -> bool {
        match inst.op {
            Op::Load => inst.access().is_some_and(|mem| mem.bytes == 4 || mem.fill != Fill::Any),
            op => matches!(op, Op::Binary(..) | Op::Extract { .. } | Op::Compare(_)),
        }
    }

    /// An operation first copies its first operand to its result.
    fn needs(&self, inst: &Inst) -> Needs {
        match inst.op {
            Op::Binary(op, _) if divides(op) => Needs { late: 0..0, clobbers: &[RAX, RDX] },
            Op::Binary(op, _) if shifts(op) && inst.uses[1].reg().is_some() => Needs { late: 0..0, clobbers: &[RCX] },
            Op::Binary(..) | Op::Insert(_) | Op::Update(_) => Needs::late_from(1),
            Op::Select(_) => Needs::late_from(3),
            Op::CompareSwap => Needs { late: 0..0, clobbers: &[RAX] },
            Op::Store if inst.access().is_some_and(Mem::is_sequential) => Needs { late: 0..0, clobbers: &[R11] },
            _ => Needs::default(),
        }
    }

    fn print(&self, code: &Linear, out: &mut Writer) -> Lowered<()> {
        print::Printer::new(self.module, code, out).function(self.module, self.function, 16, code);
        Ok(())
    }
}
