//! The natural loops of a function, where each is cut, and what it carries from one iteration to the next.
//!
//! Every cycle passes the cut of its loop. A stride is only a guess.

use crate::machine::Outline;
use crate::pair::{Pair, Side, SideInfo};
use ldst_ir::{BinaryOp, BlockId, Cfg, DataLayout, Flag, Flags, Function, InstId, Metadata, MetadataKind, Op, Value};

/// The most scalars that a pair of loops may carry: an event has no more outcomes.
const MOST_LANES: usize = 4096;

/// A sum of values that a loop does not change, each with a factor.
#[derive(Clone, Default)]
pub struct Stride {
    pub parts: Vec<(Value, i64)>,
    /// Those of the additions.
    pub flags: Flags,
}

/// A value that is live at a cut, and that the loop computes.
pub struct Slot {
    pub inst: InstId,
    /// What each iteration adds to it.
    pub stride: Option<Stride>,
}

pub struct Loop {
    pub header: BlockId,
    /// The header or, to meet a rotated loop, the block after it. The cut lies after its phis.
    pub cut: BlockId,
    members: Vec<bool>,
    /// How many loops it lies in, itself included.
    pub depth: usize,
    pub slots: Vec<Slot>,
    /// The header's arithmetic, if the cut is after it. It follows from the slots.
    pub derived: Vec<InstId>,
    /// Running forever is undefined.
    pub must_progress: bool,
}

/// The target's function only repeats the source's if it is machine code. Its loops are then those of the outline,
/// and have no slots.
pub struct Loops<'a> {
    pub function: &'a Function,
    pub layout: &'a DataLayout,
    pub all: Vec<Loop>,
    pub outline: Option<Outline>,
    cfg: Cfg,
    /// The block of each instruction.
    homes: Vec<BlockId>,
}

impl Stride {
    pub fn constant(&self) -> Option<i64> {
        let part = |(value, factor): &(Value, i64)| value.as_bits()?.to_i64()?.checked_mul(*factor);
        self.parts.iter().try_fold(0i64, |sum, next| sum.checked_add(part(next)?))
    }
}

impl Loop {
    pub fn contains(&self, block: BlockId) -> bool {
        self.members[block.0 as usize]
    }

    pub fn slot(&self, inst: InstId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.inst == inst)
    }
}

/// Whether an operation is never undefined, and does nothing but compute its result.
pub fn is_arithmetic(op: &Op) -> bool {
    use {BinaryOp::*, ldst_ir::CastOp::*};
    matches!(
        op,
        Op::Gep { .. }
            | Op::ICmp { .. }
            | Op::Cast { op: Trunc | ZExt | SExt, .. }
            | Op::Binary { op: Add | Sub | Mul | Shl | LShr | AShr | And | Or | Xor, .. }
    )
}

/// Whether some branch goes back in the text, as one in every loop does.
pub fn may_loop(function: &Function) -> bool {
    let goes_back = |block| function.terminator(block).is_some_and(|op| op.successors().iter().any(|&to| to <= block));
    function.block_ids().any(goes_back)
}

pub fn must_progress(side: &SideInfo, latches: &[BlockId]) -> bool {
    let operands = |node| side.module.node(node).operands();
    let says_so = |property: &Metadata| {
        let name = property.as_node().and_then(|node| operands(node).first());
        matches!(name, Some(Metadata::String(name)) if name == "llvm.loop.mustprogress")
    };
    let ends = latches.iter().filter_map(|&latch| side.function[latch].insts.last());
    let mut nodes = ends.filter_map(|&end| side.function[end].attachment(&MetadataKind::Loop));
    [Flag::MustProgress, Flag::WillReturn].into_iter().any(|flag| side.function.attributes.has(flag))
        || nodes.any(|node| operands(node).iter().any(says_so))
}

/// The loops of a function, outer ones first, unless one has two ways in.
fn natural_loops(function: &Function, cfg: &Cfg, must_progress: impl Fn(&[BlockId]) -> bool) -> Option<Vec<Loop>> {
    let (mut all, mut is_later) = (Vec::<Loop>::new(), vec![false; function.blocks.len()]);
    cfg.reverse_postorder().iter().for_each(|block| is_later[block.0 as usize] = true);
    for &header in cfg.reverse_postorder() {
        let latches: Vec<_> = cfg.predecessors(header).iter().copied().filter(|b| is_later[b.0 as usize]).collect();
        is_later[header.0 as usize] = false;
        if latches.is_empty() {
            continue;
        }
        if !latches.iter().all(|&latch| cfg.dominates(header, latch)) {
            return None;
        }
        let (mut members, mut pending) = (vec![false; function.blocks.len()], latches.clone());
        members[header.0 as usize] = true;
        while let Some(block) = pending.pop() {
            if cfg.is_reachable(block) && !std::mem::replace(&mut members[block.0 as usize], true) {
                pending.extend(cfg.predecessors(block));
            }
        }
        let depth = 1 + all.iter().filter(|outer| outer.contains(header)).count();
        let must_progress = must_progress(&latches);
        all.push(Loop { header, cut: header, members, depth, slots: vec![], derived: vec![], must_progress });
    }
    Some(all)
}

/// A loop that only tries an atomic update again is one event, so it is not cut.
fn drop_retries(loops: &mut Vec<Loop>, outline: &Outline) {
    let innermost = |&block: &BlockId| loops.iter().rfind(|own| own.contains(block)).map(|own| own.header);
    let headers: Vec<BlockId> = outline.retrying.iter().filter_map(innermost).collect();
    loops.retain(|own| !headers.contains(&own.header));
}

impl<'a> Loops<'a> {
    /// Those of the source and of the target, unless one has a cycle with two ways in.
    pub fn of_pair(pair: &Pair<'a>) -> Option<[Loops<'a>; 2]> {
        let (mut source, mut target) = (Loops::find(pair, Side::Source)?, Loops::find(pair, Side::Target)?);
        if let Some(outline) = target.outline.as_ref().filter(|_| target.all.len() > source.all.len()) {
            drop_retries(&mut target.all, outline);
        }
        for index in 0..source.all.len() {
            let twins = if source.all.len() == target.all.len() { &target.all[index..=index] } else { &target.all[..] };
            let is_rotated = twins.iter().all(|twin| target.block_after_test(twin).is_none());
            if let Some(block) = source.block_after_test(&source.all[index]).filter(|_| is_rotated) {
                source.all[index].cut = block;
            }
        }
        source.find_slots();
        if target.outline.is_none() {
            target.find_slots();
        }
        let most_lanes = |loops: &Loops| {
            let lanes = |slot: &Slot| crate::exec::scalar_types(&loops.function[slot.inst].ty).len();
            loops.all.iter().map(|own| own.slots.iter().map(lanes).sum()).max().unwrap_or(0)
        };
        let fits = most_lanes(&source) + most_lanes(&target) <= MOST_LANES;
        fits.then_some([source, target])
    }

    fn find(pair: &Pair<'a>, side: Side) -> Option<Loops<'a>> {
        let function = pair.side(side).function;
        let outline = match pair.code.as_ref().filter(|_| side == Side::Target) {
            Some(code) => Some(Outline::new(code, pair.side(side).module)?),
            None => None,
        };
        let shape = outline.as_ref().map_or(function, |outline| &outline.function);
        let cfg = Cfg::new(shape);
        let all = natural_loops(shape, &cfg, |latches| outline.is_none() && must_progress(pair.side(side), latches))?;
        let mut homes = vec![BlockId::ENTRY; function.insts.len()];
        function.block_ids().for_each(|block| function[block].insts.iter().for_each(|id| homes[id.0 as usize] = block));
        Some(Loops { function, layout: pair.layout, all, outline, cfg, homes })
    }

    /// Where a loop goes on, if it tests at its top and not at its bottom.
    fn block_after_test(&self, own: &Loop) -> Option<BlockId> {
        let shape = self.outline.as_ref().map_or(self.function, |outline| &outline.function);
        let &Op::CondBr { then, otherwise, .. } = shape.terminator(own.header)? else { return None };
        let inside = if own.contains(then) { then } else { otherwise };
        let mut latches = self.cfg.predecessors(own.header).iter().filter(|&&block| own.contains(block));
        let is_top_tested = own.contains(then) != own.contains(otherwise)
            && latches.all(|&latch| matches!(shape.terminator(latch), Some(Op::Br(_))));
        (is_top_tested && self.cfg.predecessors(inside).len() == 1).then_some(inside)
    }

    fn find_slots(&mut self) {
        for index in 0..self.all.len() {
            let (own, function) = (&self.all[index], self.function);
            let before = if own.cut == own.header { &[][..] } else { &function[own.header].insts };
            let phis = function[own.cut].insts.iter().take_while(|&&id| matches!(function[id].op, Op::Phi { .. }));
            let values = before.iter().chain(phis).copied().filter(|&id| function[id].ty != ldst_ir::Type::Void);
            let (derived, slots): (Vec<_>, Vec<_>) = values.partition(|&id| is_arithmetic(&function[id].op));
            let slots = slots.into_iter().map(|inst| Slot { inst, stride: self.stride(own, inst) }).collect();
            (self.all[index].slots, self.all[index].derived) = (slots, derived);
        }
    }

    fn stride(&self, own: &Loop, phi: InstId) -> Option<Stride> {
        let Op::Phi { incoming, .. } = &self.function[phi].op else { return None };
        let next = incoming.iter().filter(|(_, from)| own.contains(*from)).map(|(value, _)| value);
        let (root, stride) = self.offset_from_phi(own, itertools::Itertools::all_equal_value(&mut { next }).ok()?)?;
        (root == phi).then_some(stride)
    }

    /// A value as one of the header's phis and what is added to that.
    pub fn offset_from_phi(&self, own: &Loop, mut value: &'a Value) -> Option<(InstId, Stride)> {
        let mut stride = Stride::default();
        loop {
            let &Value::Inst(id) = value else { return None };
            let (rest, addend, factor, flags) = match &self.function[id].op {
                Op::Phi { .. } if self.home(id) == own.header => return Some((id, stride)),
                Op::Binary { op: BinaryOp::Add, lhs, rhs, flags } if self.is_outside(own, lhs) => (rhs, lhs, 1, flags),
                Op::Binary { op: BinaryOp::Add, lhs, rhs, flags } => (lhs, rhs, 1, flags),
                Op::Binary { op: BinaryOp::Sub, lhs, rhs, flags } => (lhs, rhs, -1, flags),
                Op::Gep { element, base, indices, flags } if let [index] = &indices[..] => {
                    (base, index, self.layout.alloc_size(element)? as i64, flags)
                }
                _ => return None,
            };
            if !self.is_outside(own, addend) || self.is_outside(own, rest) {
                return None;
            }
            stride.parts.push((addend.clone(), factor));
            (stride.flags, value) = (stride.flags | *flags, rest);
        }
    }

    pub fn home(&self, inst: InstId) -> BlockId {
        self.homes[inst.0 as usize]
    }

    pub fn is_outside(&self, own: &Loop, value: &Value) -> bool {
        !matches!(value, Value::Inst(id) if own.contains(self.home(*id)))
    }

    /// Whether an instruction has its value whenever a loop's cut is reached.
    pub fn is_known_at(&self, own: &Loop, inst: InstId) -> bool {
        let (home, op) = (self.home(inst), &self.function[inst].op);
        self.cfg.dominates(home, own.cut) && (home != own.cut || matches!(op, Op::Phi { .. })) && !op.is_terminator()
    }

    /// Whether an instruction runs on each way from a loop's cut back to its header.
    pub fn is_in_each_lap(&self, own: &Loop, inst: InstId) -> bool {
        let mut latches = self.cfg.predecessors(own.header).iter().filter(|&&block| own.contains(block));
        self.cfg.dominates(own.cut, self.home(inst)) && latches.all(|&latch| self.cfg.dominates(self.home(inst), latch))
    }

    pub fn cut_at(&self, block: BlockId) -> Option<usize> {
        self.all.iter().position(|own| own.cut == block)
    }

    /// The instructions of a loop.
    pub fn body<'s>(&'s self, own: &'s Loop) -> impl Iterator<Item = InstId> + 's {
        let blocks = self.function.block_ids().filter(|&block| own.contains(block));
        blocks.flat_map(|block| self.function[block].insts.iter().copied())
    }
}
