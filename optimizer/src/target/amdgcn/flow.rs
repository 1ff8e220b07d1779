//! Control flow by masks. The wave goes through the blocks in order, and runs each for the threads that reach it.
//!
//! A block has a mask of the threads that wait for it, which its predecessors add to. One that no thread waits for is
//! skipped. After the last block that branches back to a header, the wave goes back if any thread waits there. A block
//! that every thread runs exactly once needs no mask.

use super::Generation;
use crate::machine::*;

struct Flow<'a> {
    generation: Generation,
    code: &'a mut Linear,
    /// `None` for a block that every thread runs once.
    masks: Vec<Option<Reg>>,
    /// Whether each mask may hold threads, as far as the blocks have been written.
    is_started: Vec<bool>,
}

const fn head(block: Label) -> Label {
    2 * block
}

const fn tail(block: Label) -> Label {
    2 * block + 1
}

pub fn with_masks(generation: Generation, blocks: Vec<Selected>, code: &mut Linear) {
    let (count, edges) = (blocks.len(), edges(blocks.iter().map(Selected::terminator)).collect::<Vec<_>>());
    let loops = loops(edges.iter().copied());
    let in_loop = covered(count, loops.iter().cloned());
    let passed = edges.iter().filter(|(from, to)| from < to).map(|&(from, to)| from + 1..=to - 1);
    let is_optional = covered(count, passed.chain(loops.iter().cloned()));
    let masks =
        is_optional.iter().map(|&needs| needs.then(|| code.fresh(Bank::Uniform, generation.mask_bytes()))).collect();
    let everyone = code.fresh(Bank::Uniform, generation.mask_bytes());
    let mut flow = Flow { generation, code, masks, is_started: vec![false; count] };
    let mut next_edge = 0;
    for (label, block) in blocks.into_iter().enumerate() {
        // The masks that this block adds to are cleared before it, or before the whole of the loop that it starts.
        if is_optional[label] && !(in_loop[label] && in_loop[label - 1]) {
            let last = (label..count).take_while(|&each| in_loop[each]).last().unwrap_or(label);
            next_edge += edges[next_edge..].partition_point(|edge| edge.0 < label);
            edges[next_edge..].iter().take_while(|edge| edge.0 <= last).for_each(|edge| flow.clear(edge.1));
        }
        flow.enter(label, in_loop[label], (label > 0 && is_optional[label - 1]).then_some(everyone));
        flow.body(block, (label == 0 && is_optional.contains(&true)).then_some(everyone));
        flow.push(Op::Label(tail(label)), &[], &[]);
        for header in loops.iter().filter(|each| *each.end() == label).map(|each| *each.start()) {
            flow.go_back(header);
        }
    }
}

impl Flow<'_> {
    fn push(&mut self, op: Op, defs: &[Reg], uses: &[Operand]) {
        self.code.insts.push(Inst::new(op, defs, uses));
    }

    fn clear(&mut self, block: Label) {
        if let Some(mask) = self.masks[block].filter(|_| !std::mem::replace(&mut self.is_started[block], true)) {
            self.push(Op::Copy, &[mask], &[Operand::Imm(0)]);
        }
    }

    /// `restored` has all the threads, if the block before left some out.
    fn enter(&mut self, block: Label, is_repeated: bool, restored: Option<Reg>) {
        let (mask, exec) = (self.masks[block], self.generation.exec());
        self.push(Op::Label(head(block)), &[], &[]);
        mask.or(restored).into_iter().for_each(|threads| self.push(Op::Copy, &[exec], &[threads.into()]));
        if let Some(mask) = mask {
            if is_repeated {
                self.push(Op::Copy, &[mask], &[Operand::Imm(0)]);
            }
            self.push(Op::NativeJump("s_cbranch_execz", tail(block)), &[], &[]);
        }
    }

    /// `saved` is to take all the threads.
    fn body(&mut self, Selected { mut insts }: Selected, saved: Option<Reg>) {
        let (exec, vcc) = (self.generation.exec(), self.generation.vcc());
        let Some(last) = insts.pop() else { return };
        self.code.insts.extend(insts);
        saved.into_iter().for_each(|everyone| self.push(Op::Copy, &[everyone], &[exec.into()]));
        match last.op {
            Op::Jump(to) => self.send(to, exec),
            Op::Branch(test, then, otherwise) => {
                self.push(Op::Compare(test), &[vcc], &last.uses);
                self.send(then, vcc);
                if self.masks[otherwise].is_some() {
                    let but = self.generation.pick("s_andn2_b64 {}, {}, {}", "s_and_not1_b32 {}, {}, {}");
                    self.push(Op::Native(but), &[vcc], &[exec.into(), vcc.into()]);
                    self.send(otherwise, vcc);
                }
            }
            _ => self.code.insts.push(last),
        }
    }

    fn send(&mut self, to: Label, threads: Reg) {
        let Some(mask) = self.masks[to] else { return };
        if std::mem::replace(&mut self.is_started[to], true) {
            let or = self.generation.pick("s_or_b64 {}, {}, {}", "s_or_b32 {}, {}, {}");
            self.push(Op::Native(or), &[mask], &[threads.into(), mask.into()]);
        } else {
            self.push(Op::Copy, &[mask], &[threads.into()]);
        }
    }

    fn go_back(&mut self, header: Label) {
        self.masks[header].into_iter().for_each(|mask| self.push(Op::Copy, &[self.generation.exec()], &[mask.into()]));
        self.push(Op::NativeJump("s_cbranch_execnz", head(header)), &[], &[]);
    }
}
