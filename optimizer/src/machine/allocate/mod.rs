//! Register allocation, by a linear scan that starts again after each round of spills.
//!
//! A virtual register is live from its first mention to its last, and through every loop that it enters. That holds
//! for threads in lockstep too, since it never relies on which way a branch goes. Each register of a tuple has a life
//! of its own. A register that gets no place is computed again or reloaded at each use.

mod lives;
mod scan;
mod spill;

use super::{FIRST_VIRTUAL, Gate, Linear, Lowered, Machine, Reg};
use crate::{Guard, Rewrite};
use lives::Lives;

pub static REMATERIALIZE: Rewrite = Rewrite::of_back_end(
    "rematerialize",
    "Compute a constant or an address again, or repeat an invariant load, instead of spilling it.",
    &[Guard::IsInvariant],
    |target| crate::target::backend(target).is_some_and(|backend| !backend.traits.registers.is_empty()),
);

pub static FOLD_RELOAD: Rewrite =
    Rewrite::of_back_end("fold-reload", "Let the user of a spilled register read it from the stack.", &[], |target| {
        crate::target::backend(target).is_some_and(|backend| backend.traits.has_memory_operands)
    });

/// `edited` is told of each change while the registers are still virtual, with its rewrite unless it is a plain spill.
pub fn allocate(
    code: &mut Linear,
    machine: &dyn Machine,
    gate: &Gate,
    edited: &mut dyn FnMut(&Linear, Option<&'static Rewrite>),
) -> Lowered<()> {
    let first_temporary = code.registers.len();
    loop {
        let lives = Lives::new(code, machine);
        let can_repeat = |index| index < first_temporary && spill::can_repeat(code, &lives, gate, index);
        let outcome = scan::scan(code, &lives, machine.traits(), first_temporary, &can_repeat)?;
        if outcome.evicted.is_empty() {
            code.frame.saved = outcome.saved;
            rename(code, |reg| outcome.places[reg.index()]);
            return Ok(());
        }
        // Repeating comes first, since it may leave room for the rest.
        let repeated = outcome.evicted.iter().copied().filter(|&index| can_repeat(index)).collect();
        let repeated = spill::independent(code, &lives, repeated);
        if repeated.is_empty() {
            let has_folded = spill::spill(code, machine, &outcome.evicted, gate.runs(&FOLD_RELOAD));
            edited(code, has_folded.then_some(&FOLD_RELOAD));
        } else {
            spill::rematerialize(code, &lives, &repeated);
            edited(code, Some(&REMATERIALIZE));
        }
    }
}

/// Numbers the virtual registers so that the parts of a tuple can be named by adding to its number.
pub fn spread_out(code: &mut Linear) {
    let mut next = FIRST_VIRTUAL;
    let number = |reg: &Reg| {
        let count = u32::from(reg.bytes).div_ceil(4);
        let first = next.next_multiple_of(count.next_power_of_two().min(4));
        next = first + count;
        first
    };
    let numbers: Vec<u32> = code.registers.iter().map(number).collect();
    rename(code, |reg| numbers[reg.index()]);
}

fn rename(code: &mut Linear, number: impl Fn(Reg) -> u32) {
    for inst in &mut code.insts {
        inst.rename(|reg| if reg.is_virtual() { Reg { id: number(reg), ..reg } } else { reg });
    }
}
