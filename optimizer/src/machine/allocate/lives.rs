//! When each register is live. Instruction `n` reads at time `2n` and writes at `2n + 1`.

use crate::machine::{Bank, Inst, Linear, Machine, Op, Reg, Traits};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;

/// Both ends are included.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Default)]
pub struct Life {
    /// For each register of the tuple that is mentioned at all.
    pub spans: SmallVec<[Option<Span>; 1]>,
    /// The instructions that write it.
    pub writers: SmallVec<[usize; 1]>,
    pub reads: usize,
    /// Pairs of a part of it and another register, which would best be the same.
    pub hints: SmallVec<[(Reg, Reg); 2]>,
}

pub struct Lives {
    pub of: Vec<Life>,
    /// In order, the times at which instructions need a particular register.
    pub fixed: FxHashMap<(Bank, u32), Vec<Span>>,
    /// In order, the times at which calls write.
    pub calls: Vec<usize>,
}

/// Which registers of a tuple a part lies in.
pub fn units(traits: &Traits, reg: Reg) -> Range<usize> {
    let size = usize::from(traits.file(reg.bank).map_or(u8::MAX, |file| file.bytes));
    usize::from(reg.offset) / size..(usize::from(reg.offset) + usize::from(reg.bytes)).div_ceil(size)
}

impl Life {
    pub fn whole(&self) -> Option<Span> {
        self.spans.iter().flatten().copied().reduce(|a, b| Span { start: a.start.min(b.start), end: a.end.max(b.end) })
    }
}

impl Lives {
    pub fn new(code: &Linear, machine: &dyn Machine) -> Lives {
        let traits = machine.traits();
        let empty = |&reg: &Reg| Life { spans: SmallVec::from_elem(None, units(traits, reg).end), ..Life::default() };
        let mut lives =
            Lives { of: code.registers.iter().map(empty).collect(), fixed: FxHashMap::default(), calls: Vec::new() };
        for (index, inst) in code.insts.iter().enumerate() {
            lives.add(traits, index, inst, machine);
        }
        let loops = loops(code);
        for (life, reg) in lives.of.iter_mut().zip(&code.registers).filter(|_| !loops.is_empty()) {
            life.spans.iter_mut().flatten().for_each(|span| extend_over_loops(span, reg.bank, &loops));
        }
        lives
    }

    fn add(&mut self, traits: &Traits, index: usize, inst: &Inst, machine: &dyn Machine) {
        let (needs, time) = (machine.needs(inst), 2 * index);
        let operands = inst.uses.iter().map(|operand| operand.reg());
        for (position, reg) in operands.chain(inst.mem.iter().flat_map(|mem| mem.inputs()).map(Some)).enumerate() {
            let is_late = needs.late.contains(&position);
            reg.into_iter().for_each(|reg| self.mention(traits, reg, time + usize::from(is_late), None));
        }
        inst.defs.iter().for_each(|&def| self.mention(traits, def, time + 1, Some(index)));
        for &id in needs.clobbers {
            self.fixed.entry((Bank::General, id)).or_default().push(Span { start: time, end: time + 1 });
        }
        self.calls.extend(matches!(inst.op, Op::Call(_)).then_some(time + 1));
        if let Some((&def, source)) = inst.defs.last().zip(inst.uses.first().and_then(|operand| operand.reg()))
            && def.bank == source.bank
        {
            for (own, other) in [(def, source), (source, def)].into_iter().filter(|(own, _)| own.is_virtual()) {
                let hints = &mut self.of[own.index()].hints;
                hints.insert(if inst.op == Op::Copy { 0 } else { hints.len() }, (own, other));
            }
        }
    }

    fn mention(&mut self, traits: &Traits, reg: Reg, time: usize, writer: Option<usize>) {
        if !reg.is_virtual() {
            for unit in units(traits, reg) {
                let spans = self.fixed.entry((reg.bank, reg.id + unit as u32)).or_default();
                match spans.last_mut() {
                    Some(last) if writer.is_none() => last.end = time,
                    _ => spans.push(Span { start: time, end: time }),
                }
            }
            return;
        }
        let life = &mut self.of[reg.index()];
        life.writers.extend(writer);
        life.reads += usize::from(writer.is_none());
        for span in &mut life.spans[units(traits, reg)] {
            *span = Some(span.map_or(Span { start: time, end: time }, |span| Span { end: span.end.max(time), ..span }));
        }
    }
}

/// From each label to each jump back to it, by their starts.
fn loops(code: &Linear) -> Vec<Span> {
    let (mut labels, mut loops) = (FxHashMap::default(), Vec::new());
    for (index, inst) in code.insts.iter().enumerate() {
        if let Op::Label(label) = inst.op {
            labels.insert(label, 2 * index);
        }
        loops.extend(
            inst.op.target().and_then(|label| labels.get(&label)).map(|&start| Span { start, end: 2 * index + 1 }),
        );
    }
    loops.sort_by_key(|span| span.start);
    loops
}

fn extend_over_loops(span: &mut Span, bank: Bank, loops: &[Span]) {
    for each in loops {
        if each.start > span.end {
            break;
        } else if each.start > span.start {
            span.end = span.end.max(each.end);
        } else if bank == Bank::Uniform && (span.start..span.end).contains(&each.end) {
            // Threads that have left the loop need the value, although the last iteration may not compute it.
            span.start = each.start;
        }
    }
}
