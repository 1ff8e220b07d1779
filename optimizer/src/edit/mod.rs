//! Edits: a rewrite plans one with a [`Builder`], without touching the function, and the driver applies it.
//!
//! Applying an edit also removes the pure instructions that it leaves unused.

mod accesses;
mod builder;
mod bytes;
mod constants;
mod fold;
mod peephole;

pub use builder::Builder;
pub use bytes::Piece;
pub use constants::{lanes_of, read_constant, vector_of};

use crate::analysis::Facts;
use crate::body::{Body, Position, is_pure};
use ldst_ir::{Function, Global, Inst, InstId, Module, Name, Value};

#[derive(Default)]
pub struct Edit {
    /// How many blocks it adds. Their ids continue the function's, as those of the instructions do.
    blocks: u32,
    added: Vec<(Inst, Position)>,
    /// New versions of instructions, with the same operands.
    amended: Vec<(InstId, Inst)>,
    replaced: Vec<(InstId, Value)>,
    removed: Vec<InstId>,
    globals: Vec<(Name, Global)>,
    declarations: Vec<Function>,
}

impl Edit {
    /// Adds what the edit needs to the module.
    pub fn extend(&mut self, module: &mut Module) {
        module.globals.extend(self.globals.drain(..));
        module.functions.extend(self.declarations.drain(..).map(|function| (function.name.clone(), function)));
    }

    /// Returns the instructions that are new or changed, or that have lost their last use.
    pub fn apply(self, body: &mut Body, facts: &mut Facts) -> Vec<InstId> {
        facts.flow_is_stale |= self.added.iter().any(|(inst, _)| inst.op.is_terminator());
        (0..self.blocks).for_each(|_| body.add_block());
        let places: Vec<_> = self.added.into_iter().map(|(inst, next)| (body.add(inst), next)).collect();
        places.iter().for_each(|&(id, next)| body.place(id, next));
        facts.grow(body);
        let mut touched: Vec<InstId> = places.into_iter().map(|(id, _)| id).collect();
        let mut unused = touched.clone();
        for (id, inst) in self.amended {
            *body.amend(id) = inst;
            facts.forget(id);
            facts.forget_users(body, id);
        }
        let mut successors = rustc_hash::FxHashMap::default();
        for (old, mut new) in self.replaced {
            while let Value::Inst(id) = new
                && let Some(successor) = successors.get(&id)
            {
                new = Value::clone(successor);
            }
            facts.forget_users(body, old);
            body.replace_uses(old, &new);
            successors.insert(old, new);
        }
        for id in self.removed {
            body.remove(id, |orphan| unused.push(orphan));
        }
        let first_new = touched.first().map_or(u32::MAX, |id| id.0);
        while let Some(id) = unused.pop() {
            if body.use_count(id) == 0 && is_pure(&body.function()[id].op) {
                body.remove(id, |orphan| unused.push(orphan));
            } else if id.0 < first_new {
                touched.push(id);
            }
        }
        if self.blocks > 0 {
            facts.redraw(body);
        }
        touched
    }
}
