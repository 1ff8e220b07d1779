//! The hardware does not wait for a load's result, nor for some hazards; the code must.
//!
//! A counter says how many accesses are under way. Vector and local ones each finish in order; scalar and flat ones do
//! not. No load is under way across a label or a jump, so each stretch between them is looked at on its own.

use super::super::Generation;
use super::Printer;
use crate::machine::*;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Default)]
    pub struct Counters: u8 {
        /// `vmcnt`.
        const VECTOR = 1;
        /// `lgkmcnt`.
        const SHARED = 2;
        const OUT_OF_ORDER = 4;
        const SCALAR = 6;
        const FLAT = 7;
    }
}

/// Each counter, its name, and the most that a wait can name.
const COUNTERS: [(Counters, &str, usize); 2] = [(Counters::VECTOR, "vmcnt", 62), (Counters::SHARED, "lgkmcnt", 14)];

#[derive(Default)]
pub struct Waits {
    /// For each counter, what it counts since it was last zero: the register that each loads, and its kind.
    queues: [Vec<(Option<Reg>, Counters)>; 2],
    /// The counters of all the stores so far.
    stored: Counters,
    /// The kind of the accesses that have just been issued back to back, what they read, and whether any loads.
    clause: Option<(Counters, Vec<Reg>, bool)>,
    /// The data of the last instruction, if it is a store of more than two words.
    wide_store: Option<Reg>,
    pub vector_wrote_scalar: bool,
}

fn overlap(a: Reg, b: Reg) -> bool {
    let end = |reg: Reg| reg.number() + u32::from(reg.bytes) / 4;
    a.bank == b.bank && a.number() < end(b) && b.number() < end(a)
}

impl Waits {
    pub fn end_clause(&mut self) {
        (self.clause, self.wide_store) = (None, None);
    }
}

impl Printer<'_> {
    /// Waits until each counter that has a limit is no higher.
    fn wait_until(&mut self, limits: [Option<usize>; 2]) {
        let mut text = String::new();
        for (((_, name, most), limit), queue) in COUNTERS.iter().zip(limits).zip(&mut self.waits.queues) {
            if let Some(limit) = limit.map(|limit| limit.min(*most)) {
                text += &format!(" {name}({limit})");
                queue.drain(..queue.len().saturating_sub(limit));
            }
        }
        if !text.is_empty() {
            emit!(self, "s_waitcnt{text}");
        }
    }

    pub(super) fn wait(&mut self, counters: Counters) {
        self.wait_until(COUNTERS.map(|(counter, ..)| counters.contains(counter).then_some(0)));
    }

    fn wait_for(&mut self, is_needed: impl Fn(Reg) -> bool) {
        let limits = self.waits.queues.each_ref().map(|queue| {
            let later = queue.iter().rev().position(|(loaded, _)| loaded.is_some_and(&is_needed))?;
            Some(if queue.iter().any(|(_, kind)| kind.contains(Counters::OUT_OF_ORDER)) { 0 } else { later })
        });
        self.wait_until(limits);
    }

    /// Before a return, stores must be done too.
    pub(super) fn wait_for_all(&mut self) {
        let is_busy =
            |index: usize| !self.waits.queues[index].is_empty() || self.waits.stored.contains(COUNTERS[index].0);
        self.wait_until([0, 1].map(|index| is_busy(index).then_some(0)));
    }

    pub(super) fn prepare_for(&mut self, inst: &Inst) {
        match inst.op {
            Op::Label(_) | Op::NativeJump(..) | Op::Call(_) => self.wait_for(|_| true),
            Op::Return => {}
            _ => self.wait_for(|loaded| inst.inputs().chain(inst.defs.iter().copied()).any(|reg| overlap(reg, loaded))),
        }
        let is_overwritten = |data: Reg| inst.access().is_none() && inst.defs.iter().any(|&def| overlap(def, data));
        if self
            .waits
            .wide_store
            .is_some_and(|data| is_overwritten(data) || matches!(inst.op, Op::Call(_) | Op::Label(_)))
        {
            emit!(self, "s_nop 0");
        }
    }

    pub(super) fn issue(&mut self, inst: &Inst, counters: Counters, text: &str) {
        let is_gfx9 = self.generation == Generation::Gfx9;
        let reads_scalar = counters.contains(Counters::VECTOR) && inst.inputs().any(|reg| reg.bank == Bank::Uniform);
        if is_gfx9 && reads_scalar && std::mem::take(&mut self.waits.vector_wrote_scalar) {
            emit!(self, "s_nop 4");
        }
        if self.gpu.replays && counters != Counters::SHARED {
            self.join_clause(inst, counters & Counters::VECTOR);
        }
        emit!(self.out, "{text}");
        // GFX11 counts vector stores apart, and a return need not wait for those.
        let counted = if inst.op == Op::Store && !is_gfx9 { counters - Counters::VECTOR } else { counters };
        for ((counter, ..), queue) in COUNTERS.iter().zip(&mut self.waits.queues) {
            queue.extend(counted.contains(*counter).then_some((inst.defs.first().copied(), counters)));
        }
        self.waits.stored |= if inst.op == Op::Store { counted } else { Counters::empty() };
        let data = inst.uses.first().and_then(|operand| operand.reg());
        self.waits.wide_store = data.filter(|data| is_gfx9 && data.bytes > 8 && counters.contains(Counters::VECTOR));
    }

    /// Accesses of one kind that follow each other are replayed together, so none may change what another reads.
    fn join_clause(&mut self, inst: &Inst, kind: Counters) {
        if let Some((_, read, has_loads)) = self.waits.clause.as_ref().filter(|clause| clause.0 == kind)
            && ((*has_loads && inst.writes_memory())
                || inst.defs.iter().any(|&def| read.iter().any(|&reg| overlap(reg, def))))
        {
            emit!(self, "s_nop 0");
        }
        let (_, mut read, has_loads) = self.waits.clause.take().filter(|clause| clause.0 == kind).unwrap_or_default();
        read.extend(inst.inputs());
        self.waits.clause = Some((kind, read, has_loads || !inst.defs.is_empty()));
    }
}
