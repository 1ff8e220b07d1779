//! Rewrites on machine instructions: those that several targets run, and what a target needs to write its own.
//!
//! A rewrite is tried at each instruction of a [`Code`], and edits it in place. It asks all its guards before it
//! changes anything, and it is tried again at the same place, so an edit must not be one that it would repeat. With
//! any one guard off the code must still be well formed.

mod forward_bytes;
mod known;
mod merge;
mod neighbours;
mod share_anchor;
mod shrink_load;

pub use forward_bytes::FORWARD_BYTES;
pub use known::simplify;
pub use merge::{MERGE_LOADS, MERGE_STORES};
pub use share_anchor::SHARE_ANCHOR;
pub use shrink_load::SHRINK_LOAD;

use super::{At, Builder, Code, Gate, Id, Inst, Machine, Mem, Op, Reg, Shape, Usage, Value};
use crate::{Guard, Rewrite};
use ldst_ir::{InstId, Target};
use std::cell::OnceCell;

pub struct Pass {
    pub rewrite: Rewrite,
    pub run: fn(&mut Cx, At) -> Option<()>,
    /// It computes the results of loads from those of others, after which their users may have shorter forms.
    pub redefines_loads: bool,
}

/// Declares a rewrite that fires on the targets whose back ends list it.
macro_rules! pass {
    ($static:ident, $name:literal, $summary:literal, [$($guard:ident),*], $run:expr $(, $flag:ident)?) => {
        pub static $static: $crate::machine::Pass = $crate::machine::Pass {
            $($flag: true,)?
            ..$crate::machine::Pass::new(
                $crate::Rewrite::of_back_end($name, $summary, &[$($crate::Guard::$guard),*], |target| {
                    let passes = $crate::target::backend(target).map_or(&[][..], |backend| backend.passes);
                    passes.iter().any(|pass| pass.rewrite.name == $name)
                }),
                $run,
            )
        };
    };
}
pub(crate) use pass;

impl Pass {
    pub const fn new(rewrite: Rewrite, run: fn(&mut Cx, At) -> Option<()>) -> Pass {
        Pass { rewrite, run, redefines_loads: false }
    }
}

/// What a rewrite sees during one sweep.
pub struct Cx<'a> {
    pub code: &'a mut Code,
    pub machine: &'a dyn Machine,
    target: &'static Target,
    gate: &'a Gate<'a>,
    rewrite: &'static Rewrite,
    origin: InstId,
    usage: OnceCell<Usage>,
}

impl<'a> Cx<'a> {
    pub fn new(
        code: &'a mut Code,
        machine: &'a dyn Machine,
        target: &'static Target,
        gate: &'a Gate<'a>,
        rewrite: &'static Rewrite,
    ) -> Cx<'a> {
        Cx { code, machine, target, gate, rewrite, origin: InstId(0), usage: OnceCell::new() }
    }

    pub fn attempt(&mut self, pass: &Pass, at: At) -> Option<()> {
        self.origin = self.code.at(at).origin;
        (pass.run)(self, at)
    }

    /// Whether the rewrite may act as if `condition` were true: it is, or the guard is off.
    pub fn holds(&self, guard: Guard, condition: bool) -> bool {
        self.gate.holds(self.rewrite, self.origin, guard, condition)
    }

    pub fn require(&self, guard: Guard, condition: bool) -> Option<()> {
        self.holds(guard, condition).then_some(())
    }

    pub fn require_plain(&self, mem: &Mem) -> Option<()> {
        self.require(Guard::NotVolatile, !mem.volatile)?;
        self.require(Guard::NotAtomic, mem.order.is_none())
    }

    /// The byte order in which to find a part of an access.
    pub fn big_endian(&self) -> bool {
        !self.holds(Guard::ByteOrder, !self.code.big_endian)
    }

    /// As it was when the sweep first asked.
    pub fn usage(&self) -> &Usage {
        self.usage.get_or_init(|| Usage::new(self.code))
    }

    /// The memory of an instruction, if it is one access of this kind.
    pub fn single(&self, at: At, op: Op) -> Option<&Mem> {
        let inst = self.code.at(at);
        inst.access().filter(|mem| inst.op == op && mem.shape == Shape::Single)
    }

    /// Replaces `count` instructions by those that `build` emits.
    pub fn replace(&mut self, at: At, count: usize, build: impl FnOnce(&mut Builder)) -> Option<()> {
        let mut b = Builder::new(self.code, self.machine, self.origin);
        build(&mut b);
        let emitted: Vec<Id> = b.take();
        self.code.blocks[at.block].insts.splice(at.index..at.index + count, emitted);
        Some(())
    }

    /// The offset if an instruction can add it, or what is left of it in the instruction's field if the guard is off.
    pub fn fitted(&self, offset: i64, fits: impl Fn(i64) -> bool) -> Option<i64> {
        self.require(Guard::OffsetFits, fits(offset))?;
        std::iter::once(offset).chain((0..32).rev().map(|bits| offset & ((1 << bits) - 1))).find(|&each| fits(each))
    }
}

impl Builder<'_> {
    /// Gives the results of a load that is gone the bytes that it would have read.
    pub fn redefine(&mut self, load: &Inst, bytes: &Value) {
        let (fill, parts) = (
            load.access().map(|mem| mem.fill),
            bytes.parts(bytes.bits() / load.defs.len() as u32, self.code.big_endian),
        );
        for (&def, part) in load.defs.iter().zip(&parts) {
            let operand = self.word(part, Reg::width(def), fill.unwrap_or(super::Fill::Any));
            self.push(Inst::copy(def, operand));
        }
    }
}
