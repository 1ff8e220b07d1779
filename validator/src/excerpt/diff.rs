//! Lining up two functions that have the same blocks.
//!
//! In each block, the instructions at the start and at the end that have the same shape are *twins*. Twins have
//! operands that are twins too, or of which one lies in the changed middle of some block.

use ldst_ir::{BlockId, Cfg, Function, Inst, InstId, Op, Value};
use smallvec::SmallVec;
use std::cell::OnceCell;

/// How many instructions at the start and at the end of a block have twins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margins {
    pub head: usize,
    pub tail: usize,
}

pub struct Diff<'a> {
    pub functions: [&'a Function; 2],
    /// `None` for a block that is the same throughout.
    pub margins: Vec<Option<Margins>>,
    /// For each instruction of each side, its block and its position there.
    pub places: [Vec<(BlockId, usize)>; 2],
    cfg: OnceCell<Cfg>,
}

pub fn operands(inst: &Inst) -> SmallVec<[&Value; 4]> {
    let mut all = SmallVec::new();
    inst.op.for_each_operand(|operand| all.push(operand));
    all
}

/// Whether two instructions are the same but for their operands.
pub fn same_shape(a: &Inst, b: &Inst) -> bool {
    let blank = |op: &Op| {
        let mut op = op.clone();
        op.for_each_operand_mut(|operand| *operand = Value::Param(0));
        op
    };
    a.ty == b.ty
        && a.metadata == b.metadata
        && std::mem::discriminant(&a.op) == std::mem::discriminant(&b.op)
        && (a.op == b.op || matches!(a.op, Op::DebugRecord { .. }) || blank(&a.op) == blank(&b.op))
}

/// Whether two functions of one type promise the same, and are called in the same way.
pub fn same_header(source: &Function, target: &Function) -> bool {
    source.params.iter().zip(&target.params).all(|(a, b)| a.attributes == b.attributes)
        && (&source.attributes, &source.result_attributes, &source.header.convention)
            == (&target.attributes, &target.result_attributes, &target.header.convention)
}

impl<'a> Diff<'a> {
    pub fn new(source: &'a Function, target: &'a Function) -> Option<Diff<'a>> {
        if !same_header(source, target) || source.blocks.len() != target.blocks.len() {
            return None;
        }
        let places = [source, target].map(|function| {
            let mut places = vec![(BlockId::ENTRY, 0); function.insts.len()];
            for block in function.block_ids() {
                function[block]
                    .insts
                    .iter()
                    .enumerate()
                    .for_each(|(position, id)| places[id.0 as usize] = (block, position));
            }
            places
        });
        let mut diff = Diff { functions: [source, target], margins: Vec::new(), places, cfg: OnceCell::new() };
        diff.margins = source.block_ids().map(|block| diff.margins_by_shape(block)).collect();
        while let Some((block, [first, second])) = diff.stray_twins() {
            let (old, length) = (diff.margins[block.0 as usize], diff.length(0, block));
            let Margins { head, tail } = old.unwrap_or(Margins { head: length, tail: length });
            debug_assert_eq!(diff.twin_position(0, block, first), Some(second));
            diff.margins[block.0 as usize] =
                Some(Margins { head: head.min(first), tail: tail.min(length - first - 1) });
        }
        let same_edges =
            |block| source.terminator(block).map(Op::successors) == target.terminator(block).map(Op::successors);
        let has_same_edges = diff.changed().all(same_edges);
        has_same_edges.then_some(diff)
    }

    pub fn cfg(&self) -> &Cfg {
        self.cfg.get_or_init(|| Cfg::new(self.functions[0]))
    }

    pub fn changed(&self) -> impl Iterator<Item = BlockId> + use<'_> {
        self.functions[0].block_ids().filter(|block| self.margins[block.0 as usize].is_some())
    }

    pub fn length(&self, side: usize, block: BlockId) -> usize {
        self.functions[side][block].insts.len()
    }

    fn margins_by_shape(&self, block: BlockId) -> Option<Margins> {
        let [a, b] = self.functions.map(|function| function[block].insts.iter().map(move |&id| &function[id]));
        // Where two instructions look alike, names tell which of them went.
        let is_twin = |(a, b): &(&Inst, &Inst)| a.name == b.name && same_shape(a, b);
        let (head, shorter) = (a.clone().zip(b.clone()).take_while(is_twin).count(), a.len().min(b.len()));
        let is_whole = head == a.len() && head == b.len();
        (!is_whole)
            .then(|| Margins { head, tail: a.rev().zip(b.rev()).take(shorter - head).take_while(is_twin).count() })
    }

    /// Where the twin of the instruction at a position of one side is, if it has one.
    pub fn twin_position(&self, side: usize, block: BlockId, position: usize) -> Option<usize> {
        let Some(Margins { head, tail }) = self.margins[block.0 as usize] else { return Some(position) };
        let from_end = self.length(side, block) - position;
        if position < head {
            Some(position)
        } else {
            (from_end <= tail).then(|| self.length(1 - side, block) - from_end)
        }
    }

    pub fn twin(&self, side: usize, id: InstId) -> Option<InstId> {
        let (block, position) = self.places[side][id.0 as usize];
        self.twin_position(side, block, position).map(|position| self.functions[1 - side][block].insts[position])
    }

    /// Whether two operands are the same by the lining up alone.
    pub fn agree(&self, source: &Value, target: &Value) -> bool {
        match (source, target) {
            (Value::Inst(a), Value::Inst(b)) => self.twin(0, *a) == Some(*b),
            _ => source == target,
        }
    }

    /// The positions of two twins whose operands differ although neither is in a changed part.
    fn stray_twins(&self) -> Option<(BlockId, [usize; 2])> {
        let [source, target] = self.functions;
        let is_changed = |side, value: &Value| matches!(value, Value::Inst(id) if self.twin(side, *id).is_none());
        let is_stray = |(a, b): (&Value, &Value)| !self.agree(a, b) && !is_changed(0, a) && !is_changed(1, b);
        source.block_ids().find_map(|block| {
            let twins =
                (0..self.length(0, block)).filter_map(|first| Some([first, self.twin_position(0, block, first)?]));
            let mut strays = twins.filter(|&[first, second]| {
                let (a, b) = (&source[source[block].insts[first]], &target[target[block].insts[second]]);
                let (old, new) = (operands(a), operands(b));
                old.iter().zip(&new).any(|(a, b)| is_stray((a, b)) || source.type_of(a) != target.type_of(b))
            });
            Some((block, strays.next()?))
        })
    }
}
