//! The loop that stands for a compare-and-swap where there is no LSE, read as one instruction.
//!
//! Unoptimized code puts it inside another loop to make an atomic update, and only one loop can be retried at a time.
//!
//! ```text
//! again:  ldaxr  old, [base]
//!         cmp    old, expected
//!         b.ne   done
//!         stlxr  status, new, [base]
//!         cbnz   status, again
//! done:
//! ```

use super::operands::Arg::{General, Word};
use super::operands::{View, parse_all};
use crate::machine::{Change, Flags, Flow, Machine, Marks, Reference, Scope};
use crate::path::Step;
use crate::term::Term;
use itertools::Itertools;
use ldst_ir::machine::Bracket;

const LENGTH: usize = 5;

pub struct SwapLoop {
    old: View,
    expected: View,
    new: View,
    status: View,
    releases: bool,
}

impl SwapLoop {
    /// `ending` is the letter for the size of the exclusive load that is running.
    pub fn starting_here(m: &Machine, ending: &str) -> Option<SwapLoop> {
        let [load, compare, leave, store, repeat] = m.code.listing.instructions[m.position..].first_chunk()?;
        let args = [load, compare, store, repeat].map(|instruction| parse_all(m, &instruction.operands));
        let (
            [General(old), _],
            [General(compared), General(expected), how @ ..],
            [General(status), General(new), _],
            [General(tested), _],
        ) = (&args[0][..], &args[1][..], &args[2][..], &args[3][..])
        else {
            return None;
        };
        let [General(base)] = parse_all(m, load.operands[1].as_group(Bracket::Square)?)[..] else { return None };
        let is_cut = matches!((ending, how), ("", []) | ("b", [Word("uxtb")]) | ("h", [Word("uxth")]));
        let names = [&compare.mnemonic, &leave.mnemonic, &repeat.mnemonic];
        let stem = store.mnemonic.strip_suffix(ending).filter(|stem| ["stxr", "stlxr"].contains(stem))?;
        let is_written = |view: &View| view.register == old.register || view.register == status.register;
        let is_loop = names == ["cmp", "b.ne", "cbnz"]
            && m.label(leave.operands.iter().exactly_one().ok()?) == Some(m.position + LENGTH)
            && m.label(&repeat.operands[1]) == Some(m.position)
            && load.operands[1] == store.operands[2];
        let has_roles = (compared, tested, status.bits) == (old, status, 32)
            && old.is_like(*expected)
            && old.is_like(*new)
            && [old.register, status.register, None].iter().all_unique()
            && ![expected, new, &base].into_iter().any(is_written);
        let swap = SwapLoop { old: *old, expected: *expected, new: *new, status: *status, releases: stem == "stlxr" };
        (is_cut && is_loop && has_roles).then_some(swap)
    }

    /// `reference` is that of the load.
    pub fn run(&self, m: &mut Machine, reference: Reference) -> Step<Flow> {
        let read = |m: &mut Machine, view: View| {
            let value = view.read(m);
            m.resize(value, 8 * reference.bytes)
        };
        let change = Change::Swap { expected: read(m, self.expected), new: read(m, self.new) };
        let marks = Marks { releases: self.releases.then_some(Scope::SYSTEM), ..reference.marks };
        let flow = m.update(reference.marked(marks), change, |m, old, succeeds| {
            let (expected, status) =
                if succeeds == Term::TRUE { (old, m.int(32, 0)) } else { (read(m, self.expected), m.junk(32)) };
            m.flags = Flags::Difference(m.resize(old, self.old.bits), m.resize(expected, self.old.bits));
            self.old.write(m, old);
            self.status.write(m, status);
            Ok(())
        })?;
        Ok(if matches!(flow, Flow::Next) { Flow::Jump(m.position + LENGTH) } else { flow })
    }
}
