//! One variable in SSA form. Phis go where its definitions meet, and only those that are read are made.
//!
//! Blocks must be visited in reverse postorder. The variable starts as undef.

use crate::context::Cx;
use crate::edit::Builder;
use ldst_ir::{BlockId, ConstantKind, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Variable {
    ty: Type,
    joins: FxHashSet<BlockId>,
    /// The value at the end of a block, or at the point reached in the block being visited.
    latest: FxHashMap<BlockId, Value>,
    /// Phis that have no operands yet.
    open: Vec<(BlockId, Value)>,
}

impl Variable {
    pub fn new(cx: &Cx, ty: Type, written_in: impl Iterator<Item = BlockId>) -> Variable {
        let (mut stack, mut joins): (Vec<_>, _) = (written_in.collect(), FxHashSet::default());
        while let Some(block) = stack.pop() {
            stack.extend(cx.facts.flow.frontier(block).iter().filter(|&&join| joins.insert(join)));
        }
        Variable { ty, joins, latest: FxHashMap::default(), open: Vec::new() }
    }

    pub fn set(&mut self, block: BlockId, value: Value) {
        self.latest.insert(block, value);
    }

    pub fn get(&mut self, edit: &mut Builder, mut block: BlockId) -> Value {
        let mut passed = Vec::new();
        let value = loop {
            if let Some(value) = self.latest.get(&block) {
                break value.clone();
            }
            passed.push(block);
            if self.joins.contains(&block) {
                let phi = edit.phi(block, self.ty.clone(), Vec::new());
                self.open.push((block, phi.clone()));
                break phi;
            }
            match edit.cx.facts.flow.cfg.idom(block) {
                Some(dominator) => block = dominator,
                None => break Value::constant(self.ty.clone(), ConstantKind::Undef),
            }
        };
        self.latest.extend(passed.into_iter().map(|block| (block, value.clone())));
        value
    }

    /// Gives the phis their operands, once every block has been visited.
    pub fn finish(mut self, edit: &mut Builder) {
        while let Some((block, phi)) = self.open.pop() {
            let operands = edit.cx.predecessors(block).iter().map(|&from| (self.get(edit, from), from)).collect();
            edit.set_incoming(&phi, operands);
        }
    }
}
