//! Masks of lanes, and what the other lanes of a wave can do to this one.
//!
//! Each word of a mask is three pieces: bit 0 is this lane, bit 1 a lane that was off at entry, and the rest are
//! unknown lanes. Both words of a wide mask have this lane, and must agree on it, since it could be in either. That
//! stands for every lane as long as the code treats all lanes alike, so a constant mask must be empty or full.

use super::operands::Registers;
use super::{EXEC, Gcn, scalar};
use crate::Kind;
use crate::machine::{Machine, Phase};
use crate::path::Step;
use crate::term::{Binary, Op, Term};
use rustc_hash::FxHashMap;

/// The first bit and the width of each piece.
const PIECES: [(u32, u32); 3] = [(0, 1), (1, 1), (2, 30)];

#[derive(Clone, Default)]
pub struct Lanes {
    /// Whether EXEC has this lane. The path is split so that it is always known.
    pub is_active: bool,
    /// Whether EXEC has all lanes, as it does around a spill.
    is_forced_on: bool,
    at_entry: Vec<Term>,
    /// The vector registers that hold one value in all the lanes of a mask, given by its first word.
    uniform: FxHashMap<u32, Term>,
    /// Whether all that the current instruction has read is the same in every active lane.
    pub reads_uniform: bool,
    /// In a turn that may be another lane's: for each value of the first lane, that it is this lane's too.
    agreements: Vec<Term>,
    /// In this lane's turn, the mask under which it began.
    own_turn: Option<Term>,
}

impl Lanes {
    pub fn forget_uniform(&mut self) {
        self.uniform.clear();
    }
}

/// Whether a word is plainly one of a mask.
pub fn is_mask(m: &Machine, word: Term) -> bool {
    m.op(word) == Op::Concat && m.width(m.node(word).args[0]) == PIECES[2].1
}

/// Some bits of a word, looking through the operations that treat each bit alike.
fn piece(m: &mut Machine, word: Term, (low, width): (u32, u32), depth: u32) -> Step<Term> {
    let node = m.node(word);
    let is_lopsided = m.as_u64(word).is_some_and(|value| value != 0 && value != u64::from(u32::MAX));
    match node.op {
        _ if is_lopsided && m.path.world.is_none() => m.path.unsupported("a mask that treats some lanes differently"),
        Op::Not | Op::Ite | Op::Binary(Binary::And | Binary::Or | Binary::Xor) if depth > 0 => {
            let mut operands = node.operands().to_vec();
            for operand in &mut operands[usize::from(node.op == Op::Ite)..] {
                *operand = piece(m, *operand, (low, width), depth - 1)?;
            }
            Ok(m.rebuild(word, &operands))
        }
        _ => Ok(m.extract(word, low, width)),
    }
}

fn pieces(m: &mut Machine, word: Term) -> Step<[Term; 3]> {
    const DEPTH: u32 = 6;
    Ok([piece(m, word, PIECES[0], DEPTH)?, piece(m, word, PIECES[1], DEPTH)?, piece(m, word, PIECES[2], DEPTH)?])
}

/// A bitwise operation on two words of masks.
pub fn combine(m: &mut Machine, a: Term, b: Term, operation: impl Fn(&mut Machine, Term, Term) -> Term) -> Step<Term> {
    let pairs = pieces(m, a)?.into_iter().zip(pieces(m, b)?);
    let combined: Vec<Term> = pairs.map(|(a, b)| operation(m, a, b)).collect();
    let [own, idle] = [0, 1].map(|index| m.under_facts(combined[index]));
    Ok(m.join([own, idle, combined[2]]))
}

impl Gcn {
    pub(super) fn start_lanes(&mut self, m: &mut Machine) {
        for word in 0..self.mode.mask_words {
            let others = m.junk(PIECES[2].1);
            let mask = m.join([Term::TRUE, Term::FALSE, others]);
            m.set(scalar(EXEC + word), mask);
            self.lanes.at_entry.push(mask);
        }
        self.lanes.is_active = true;
    }

    pub(super) fn mask_at(&self, first: u32) -> Registers {
        Registers { first: scalar(first), count: self.mode.mask_words }
    }

    fn mask_pieces(&mut self, m: &mut Machine, mask: Registers) -> Step<Vec<[Term; 3]>> {
        mask.each().map(|register| self.scalar_register(m, register).and_then(|word| pieces(m, word))).collect()
    }

    /// This lane's bit of the words of a mask.
    pub(super) fn own_bit(&mut self, m: &mut Machine, words: &[Term]) -> Step<Term> {
        let (first, last) = (pieces(m, words[0])?[0], pieces(m, words[words.len() - 1])?[0]);
        let agree = m.same(first, last);
        m.claim(agree, Kind::Value, "The two halves of a mask of lanes do not belong together.");
        Ok(first)
    }

    /// Whether a mask has any lane.
    pub(super) fn has_lanes(&mut self, m: &mut Machine, first: u32) -> Step<Term> {
        let mut any = Term::FALSE;
        for piece in self.mask_pieces(m, self.mask_at(first))?.into_iter().flatten() {
            let piece = m.under_facts(piece);
            let is_empty = m.is_null(piece);
            any = m.implies(is_empty, any);
        }
        Ok(any)
    }

    /// The words of the mask that has each active lane in which a condition holds.
    pub(super) fn ballot(&mut self, m: &mut Machine, condition: Term) -> Step<Vec<Term>> {
        // In a concrete run the other lanes do as this one does.
        let is_uniform = (self.lanes.reads_uniform || m.path.world.is_some()) && self.lanes.is_active;
        let exec = self.mask_pieces(m, self.mask_at(EXEC))?;
        let word = |[own, idle, others]: [Term; 3]| {
            let (unknown, none) = (m.junk(PIECES[2].1 + 1), m.like(others, 0));
            let (for_idle, for_others) = (m.extract(unknown, 0, 1), m.extract(unknown, 1, PIECES[2].1));
            let others = if is_uniform { m.ite(condition, others, none) } else { m.and(for_others, others) };
            let bits = [m.and(own, condition), m.and(idle, if is_uniform { condition } else { for_idle }), others];
            m.join(bits)
        };
        Ok(exec.into_iter().map(word).collect())
    }

    /// After a write to EXEC, splits the path on whether this lane is in it.
    pub(super) fn settle_exec(&mut self, m: &mut Machine) -> Step {
        let words: Vec<Term> = self.mask_at(EXEC).each().map(|register| m.get(register)).collect();
        let own = self.own_bit(m, &words)?;
        self.lanes.is_active = m.is_taken(own)?;
        self.lanes.is_forced_on = self.is_whole_wave(m);
        if !self.lanes.is_forced_on && self.lanes.own_turn.is_some_and(|mask| mask != words[0]) {
            self.lanes.own_turn = None;
        }
        let agree = m.all(self.lanes.agreements.clone());
        if self.lanes.is_active && agree != Term::TRUE && m.path.constant_by_bits(agree) == Some(Term::TRUE) {
            // It is this lane's turn after all, which another path is for.
            return m.skip_path();
        }
        for (register, word) in self.mask_at(EXEC).each().zip(words) {
            let [_, idle, others] = pieces(m, word)?;
            let settled = m.join([Term::of(self.lanes.is_active), idle, others]);
            m.set(register, settled);
        }
        Ok(())
    }

    /// What the first active lane has where this one has `own`. `None` asks for the turns of other lanes to be run.
    pub(super) fn in_first_lane(&mut self, m: &mut Machine, own: Term) -> Option<Term> {
        if !self.lanes.is_active {
            return Some(m.junk(32));
        }
        if self.lanes.reads_uniform || m.path.world.is_some() {
            return Some(own);
        }
        match m.phase() {
            Phase::Last => self.lanes.own_turn = Some(m.get(scalar(EXEC))),
            Phase::First if self.lanes.own_turn.is_some() => {}
            Phase::First if self.lanes.agreements.is_empty() => return None,
            _ => {
                let first = m.junk(32);
                self.lanes.agreements.push(m.eq(first, own));
                return Some(first);
            }
        }
        Some(own)
    }

    pub(super) fn is_whole_wave(&mut self, m: &mut Machine) -> bool {
        self.mask_at(EXEC).each().all(|register| {
            let word = m.get(register);
            m.as_u64(word) == Some(u32::MAX.into())
        })
    }

    /// Claims that no lane which was off at entry is on.
    pub(super) fn check_no_idle_lane(&mut self, m: &mut Machine) -> Step {
        for [_, idle, _] in self.mask_pieces(m, self.mask_at(EXEC))? {
            let is_off = m.not(idle);
            m.claim(is_off, Kind::Abi, "The target runs a lane that was off when the function began.");
        }
        Ok(())
    }

    pub(super) fn check_exec_restored(&mut self, m: &mut Machine) -> Step {
        if !self.lanes.is_active {
            return m.fail(Kind::Abi, "The target returns without turning all of its lanes back on.");
        }
        self.check_no_idle_lane(m)
    }

    pub(super) fn note_written(&mut self, m: &mut Machine, number: u32) {
        match self.lanes.reads_uniform && self.lanes.is_active {
            true => _ = self.lanes.uniform.insert(number, m.get(scalar(EXEC))),
            false => _ = self.lanes.uniform.remove(&number),
        }
    }

    pub(super) fn note_read(&mut self, m: &mut Machine, number: u32) {
        let mask = self.lanes.uniform.get(&number).copied();
        self.lanes.reads_uniform &=
            mask.is_some_and(|mask| mask == self.lanes.at_entry[0] || mask == m.get(scalar(EXEC)));
    }

    /// This lane is off, and others may run the code from `ways[1]` on. If that comes to `ways[0]`, where the wave goes
    /// without them, one path serves for both.
    pub(super) fn pass_by(&mut self, m: &mut Machine, ways: [usize; 2]) -> Step<bool> {
        let is_passing = |gcn: &Gcn, mnemonic: &str| {
            let is_spilling = gcn.lanes.is_forced_on && !mnemonic.is_empty();
            (!gcn.lanes.is_active || is_spilling) && !["s_endpgm", "s_setpc_b64", ".end"].contains(&mnemonic)
        };
        let Some(after) = m.detour(self, ways[1], ways[0], is_passing)? else { return Ok(false) };
        self.lanes.uniform.retain(|number, mask| after.lanes.uniform.get(number) == Some(mask));
        self.waits.add_scalar_loads(&after.waits);
        Ok(true)
    }
}
