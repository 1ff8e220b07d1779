//! Proving that the target is the source with some private variables kept in registers, whatever paths and loops
//! the two have.
//!
//! The functions must have the same blocks. Every instruction of the target, new phis apart, must be one of the
//! source's, under the same number and in the same order. The source's others must be arithmetic, or belong to a
//! *variable*: an `alloca` whose address is only offset by constants, loaded from and stored to, such that any two
//! accesses are to the same bytes with one type or share no byte. Then only the operands are left to compare. Where the
//! source has a load, the target's operand must be what was last stored on every way there.

use super::diff::{operands, same_header, same_shape};
use ldst_ir::{BlockId, Cfg, ConstantKind, DataLayout, Function, InstId, Op, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Some bytes of a variable: its `alloca`, and their offset.
type Cell = (InstId, u64);

/// What a removed instruction does to a variable.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Load(Cell),
    Store(Cell),
    /// It leaves all of the variable undef, or worse.
    Reset(InstId),
}

/// That a cell holds a value of the target, or something less defined, before a position in a block of the source.
type Holds<'a> = (Cell, &'a Value, BlockId, usize);

struct Comparison<'a> {
    source: &'a Function,
    target: &'a Function,
    /// The block and the position of each of the source's instructions.
    places: Vec<Option<(BlockId, usize)>>,
    /// The block of each of the target's.
    homes: Vec<Option<BlockId>>,
    uses: FxHashMap<InstId, Use>,
    pending: Vec<Holds<'a>>,
}

/// `true` is a proof that the target refines the source.
pub fn keeps_variables_in_registers(source: &Function, target: &Function, layout: &DataLayout) -> bool {
    let mut comparison = Comparison::new(source, target);
    same_header(source, target)
        && source.blocks.len() == target.blocks.len()
        && comparison.find_uses(layout).is_some()
        && source.block_ids().all(|block| comparison.compare_block(block))
        && comparison.follow_loads()
}

/// Whether the source's `alloca`s include one that the target lacks.
pub fn lacks_a_variable(source: &Function, target: &Function) -> bool {
    let count = |function: &Function| {
        function[BlockId::ENTRY].insts.iter().filter(|&&id| matches!(function[id].op, Op::Alloca { .. })).count()
    };
    count(target) < count(source)
}

/// The offset that a `getelementptr` with constant indices adds.
fn constant_offset(layout: &DataLayout, mut ty: &Type, indices: &[Value]) -> Option<u64> {
    let number = |index: &Value| u64::try_from(index.as_bits()?.to_i64()?).ok();
    let (first, rest) = indices.split_first()?;
    let mut offset = number(first)?.checked_mul(layout.alloc_size(ty)?)?;
    for index in rest {
        let (member, bytes) = match ty {
            Type::Struct(body) => {
                (body.fields.get(number(index)? as usize)?, layout.field_offset(body, number(index)? as usize)?)
            }
            Type::Array(_, member) => (&**member, number(index)?.checked_mul(layout.alloc_size(member)?)?),
            _ => return None,
        };
        (ty, offset) = (member, offset.checked_add(bytes)?);
    }
    Some(offset)
}

fn is_marker(op: &Op) -> bool {
    matches!(op, Op::Call(call) if call.callee.as_global().is_some_and(|name| name.starts_with("llvm.lifetime.")))
}

/// Whether leaving an unused instruction out can only make a run more defined.
fn is_idle(op: &Op) -> bool {
    use Op::*;
    matches!(op, Binary { .. } | ICmp { .. } | FCmp { .. } | FNeg { .. } | Select { .. } | Phi { .. } | Gep { .. })
        || matches!(op, Cast { op, .. } if *op != ldst_ir::CastOp::PtrToInt)
        || matches!(op, Freeze(_) | DebugRecord { .. })
}

impl<'a> Comparison<'a> {
    fn new(source: &'a Function, target: &'a Function) -> Comparison<'a> {
        let size = source.insts.len().max(target.insts.len());
        let (mut places, mut homes) = (vec![None; size], vec![None; size]);
        for block in source.block_ids() {
            source[block]
                .insts
                .iter()
                .zip(0..)
                .for_each(|(id, position)| places[id.0 as usize] = Some((block, position)));
        }
        target
            .block_ids()
            .for_each(|block| target[block].insts.iter().for_each(|id| homes[id.0 as usize] = Some(block)));
        Comparison { source, target, places, homes, uses: FxHashMap::default(), pending: Vec::new() }
    }

    fn is_kept(&self, id: InstId) -> bool {
        self.places[id.0 as usize].is_some() && self.homes[id.0 as usize].is_some()
    }

    /// The cell that a pointer names, if it is a removed `alloca` plus constants.
    fn cell(&self, layout: &DataLayout, mut pointer: &'a Value) -> Option<Cell> {
        const DEEPEST: usize = 16;
        let mut offset = 0u64;
        for _ in 0..DEEPEST {
            let &Value::Inst(id) = pointer else { return None };
            match &self.source[id].op {
                _ if self.is_kept(id) => return None,
                Op::Alloca { .. } => return Some((id, offset)).filter(|_| offset < 1 << 15),
                Op::Gep { element, base, indices, .. } => {
                    (pointer, offset) = (base, offset.checked_add(constant_offset(layout, element, indices)?)?);
                }
                _ => return None,
            }
        }
        None
    }

    /// Classifies what the target lacks. An address that gets anywhere else fails to match the target's operand.
    fn find_uses(&mut self, layout: &DataLayout) -> Option<()> {
        let (source, mut types) = (self.source, FxHashMap::<Cell, &Type>::default());
        for (id, inst) in source.body() {
            let mut typed = |cell: Cell, ty| (*types.entry(cell).or_insert(ty) == ty).then_some(cell);
            let found = match &inst.op {
                op if self.is_kept(id) || is_idle(op) => continue,
                Op::Alloca { .. } => Use::Reset(id),
                Op::Load { pointer, access } if access.is_plain() => {
                    Use::Load(typed(self.cell(layout, pointer)?, &inst.ty)?)
                }
                Op::Store { value, pointer, access } if access.is_plain() => {
                    Use::Store(typed(self.cell(layout, pointer)?, source.type_of(value))?)
                }
                Op::Call(call) if is_marker(&inst.op) => {
                    Use::Reset(self.cell(layout, &call.arguments.last()?.value).filter(|cell| cell.1 == 0)?.0)
                }
                _ => return None,
            };
            self.uses.insert(id, found);
        }
        let mut cells: Vec<_> =
            types.into_iter().map(|(cell, ty)| Some((cell, layout.store_size(ty)?))).collect::<Option<_>>()?;
        cells.sort_unstable();
        cells.is_sorted_by(|((a, start), size), ((b, next), _)| a != b || start + size <= *next).then_some(())
    }

    fn compare_block(&mut self, block: BlockId) -> bool {
        let (source, target) = (self.source, self.target);
        let is_new_phi = |id: &InstId| self.places[id.0 as usize].is_none() && matches!(target[*id].op, Op::Phi { .. });
        let kept: Vec<InstId> = source[block].insts.iter().copied().filter(|&id| self.is_kept(id)).collect();
        target[block].insts.iter().filter(|id| !is_new_phi(id)).eq(&kept)
            && kept.into_iter().all(|id| {
                let mut pairs = operands(&source[id]).into_iter().zip(operands(&target[id]));
                same_shape(&source[id], &target[id]) && pairs.all(|(old, new)| self.matches(old, new))
            })
    }

    /// Whether the target's operand is the source's, given that what is pending holds.
    fn matches(&mut self, old: &Value, new: &'a Value) -> bool {
        let &Value::Inst(id) = old else { return old == new };
        match (self.uses.get(&id), self.places[id.0 as usize]) {
            (Some(&Use::Load(cell)), Some((block, position))) => {
                self.pending.push((cell, new, block, position));
                self.source.type_of(old) == self.target.type_of(new)
            }
            _ => old == new && self.is_kept(id),
        }
    }

    /// Follows each load back to the stores that it may read. A question that comes up again holds by induction.
    fn follow_loads(&mut self) -> bool {
        let (cfg, mut asked) = (Cfg::new(self.source), FxHashSet::default());
        while let Some(question @ (_, _, block, _)) = self.pending.pop() {
            if cfg.is_reachable(block) && asked.insert(question) && !self.follow(&cfg, question) {
                return false;
            }
        }
        true
    }

    fn follow(&mut self, cfg: &Cfg, (cell, value, block, position): Holds<'a>) -> bool {
        let (source, target) = (self.source, self.target);
        for &id in source[block].insts[..position].iter().rev() {
            match (self.uses.get(&id), &source[id].op) {
                (Some(&Use::Store(stored)), Op::Store { value: old, .. }) if stored == cell => {
                    return self.matches(old, value);
                }
                (Some(&Use::Reset(variable)), _) if variable == cell.0 => {
                    return value.as_constant().is_some_and(|constant| constant.kind == ConstantKind::Undef);
                }
                _ if *value == Value::Inst(id) => return false,
                _ => {}
            }
        }
        let own = if let Value::Inst(id) = *value {
            Some(id).filter(|id| self.homes[id.0 as usize] == Some(block))
        } else {
            None
        };
        let from_above = |&from: &BlockId| {
            let value = match own.map(|id| (self.is_kept(id), &target[id].op)) {
                None => value,
                Some((false, Op::Phi { incoming, flags })) if flags.is_empty() => {
                    &incoming.iter().find(|edge| edge.1 == from)?.0
                }
                Some(_) => return None,
            };
            Some((cell, value, from, source[from].insts.len()))
        };
        let questions: Option<Vec<_>> = cfg.predecessors(block).iter().map(from_above).collect();
        questions.filter(|_| block != BlockId::ENTRY).map(|questions| self.pending.extend(questions)).is_some()
    }
}
