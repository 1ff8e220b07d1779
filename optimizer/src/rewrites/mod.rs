//! The list of rewrites, and the pipeline that they run in.
//!
//! A rewrite looks at one instruction, finds a candidate around it, asks its guards and returns an edit. It tests the
//! shape of a candidate and its profit with `when`, and its legality with `require` or `holds`. With any one guard off
//! its edit must still be well formed.

// Shared by several rewrites.
mod atomics;
mod cut;
mod group;
mod prelude;
mod ssa;

mod combine_loads;
mod combine_loads_below;
mod combine_masked;
mod combine_stores;
mod combine_stores_above;
mod copy_float_as_integer;
mod drop_dead_code;
mod drop_dead_load;
mod drop_local_store;
mod drop_overwritten_atomic;
mod drop_overwritten_store;
mod drop_poison_store;
mod drop_redundant_store;
mod drop_self_copy;
mod expand_memset;
mod fold_branch;
mod fold_cast_into_load;
mod fold_constant_load;
mod fold_offsets;
mod forward_masked;
mod forward_memcpy;
mod forward_memset;
mod forward_pieces;
mod forward_store;
mod forward_through_phi;
mod hoist_common_load;
mod hoist_extension;
mod hoist_invariant_load;
mod join_loads;
mod load_one_lane;
mod merge_fences;
mod narrow_insert;
mod narrow_load;
mod narrow_update;
mod phi_address;
mod promote_in_loop;
mod promote_local;
mod raise_alignment;
mod reduce_strength;
mod reuse_atomic;
mod reuse_load;
mod select_address;
mod select_from_table;
mod share_expression;
mod simplify;
mod sink_address;
mod sink_common_store;
mod slice_load;
mod speculate_load;
mod speculate_masked_load;
mod split_extending_load;
mod split_offset;
mod trim_store;
mod unmask;
mod vectorize;
mod widen_load;

use crate::body::{is_event, is_pure};
use crate::context::Cx;
use crate::edit::Edit;
use crate::{Error, Guard};
use ldst_ir::{InstId, Op, Target};

/// Every rewrite. Within a stage, the first that applies to an instruction wins.
pub static REWRITES: &[&Rewrite] = &[
    &drop_dead_code::REWRITE,
    &simplify::REWRITE,
    &fold_offsets::REWRITE,
    &share_expression::REWRITE,
    &fold_branch::REWRITE,
    &promote_local::REWRITE,
    &drop_dead_load::REWRITE,
    &fold_constant_load::REWRITE,
    &forward_store::REWRITE,
    &reuse_load::REWRITE,
    &forward_memset::REWRITE,
    &forward_memcpy::REWRITE,
    &forward_pieces::REWRITE,
    &forward_through_phi::REWRITE,
    &reuse_atomic::REWRITE,
    &unmask::REWRITE,
    &forward_masked::REWRITE,
    &speculate_masked_load::REWRITE,
    &hoist_common_load::REWRITE,
    &speculate_load::REWRITE,
    &hoist_invariant_load::REWRITE,
    &promote_in_loop::REWRITE,
    &drop_self_copy::REWRITE,
    &drop_poison_store::REWRITE,
    &drop_overwritten_store::REWRITE,
    &drop_local_store::REWRITE,
    &expand_memset::REWRITE,
    &drop_redundant_store::REWRITE,
    &drop_overwritten_atomic::REWRITE,
    &merge_fences::REWRITE,
    &sink_common_store::REWRITE,
    &vectorize::REWRITE,
    &narrow_insert::REWRITE,
    &join_loads::REWRITE,
    &raise_alignment::REWRITE,
    &combine_loads::REWRITE,
    &combine_stores::REWRITE,
    &combine_loads_below::REWRITE,
    &combine_stores_above::REWRITE,
    &combine_masked::REWRITE,
    &trim_store::REWRITE,
    &narrow_load::REWRITE,
    &slice_load::REWRITE,
    &narrow_update::REWRITE,
    &split_extending_load::REWRITE,
    &widen_load::REWRITE,
    &load_one_lane::REWRITE,
    &select_address::REWRITE,
    &phi_address::REWRITE,
    &fold_cast_into_load::REWRITE,
    &copy_float_as_integer::REWRITE,
    &split_offset::REWRITE,
    &select_from_table::REWRITE,
    &reduce_strength::REWRITE,
    &hoist_extension::REWRITE,
    &sink_address::REWRITE,
];

/// Redundancy goes first, since merged accesses hide it; narrowing comes after merging, since it makes gaps.
pub const PIPELINE: &[Stage] = &[
    Stage::Promote,
    Stage::Simplify,
    Stage::Prune,
    Stage::Promote,
    Stage::Simplify,
    Stage::Loops,
    Stage::Simplify,
    Stage::Remove,
    Stage::Widen,
    Stage::HoistLoads,
    Stage::Sink,
    Stage::HoistStores,
    Stage::Strides,
    Stage::Lower,
    Stage::Place,
];

/// A set of rewrites that run together in one sweep. Those that would undo each other are in different ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Promote,
    Simplify,
    /// Removes edges, so its rewrites see a control-flow graph that may still have them.
    Prune,
    Loops,
    Remove,
    Widen,
    HoistLoads,
    Sink,
    HoistStores,
    Strides,
    Lower,
    Place,
}

impl Stage {
    pub(crate) fn needs_loop(self) -> bool {
        matches!(self, Stage::Loops | Stage::Widen | Stage::Strides)
    }

    pub(crate) fn sweeps_backward(self) -> bool {
        matches!(self, Stage::Remove | Stage::Sink)
    }
}

bitflags::bitflags! {
    /// Classes of instructions.
    #[derive(Clone, Copy, Debug)]
    pub struct On: u16 {
        const LOAD = 1 << 0;
        const STORE = 1 << 1;
        const CALL = 1 << 2;
        const FENCE = 1 << 3;
        const BRANCH = 1 << 4;
        /// Any that matters only for its result, as all of the following do.
        const PURE = 1 << 5;
        const ALLOCA = 1 << 6;
        const GEP = 1 << 7;
        const CAST = 1 << 8;
        const ARITHMETIC = 1 << 9;
        const SELECT = 1 << 10;
        const EXTRACT = 1 << 11;
        const PHI = 1 << 12;
    }
}

impl On {
    pub(crate) fn of(op: &Op) -> On {
        match op {
            Op::Load { .. } => On::LOAD,
            Op::Store { .. } => On::STORE,
            Op::Call(_) if is_event(op) => On::CALL,
            Op::Fence(_) => On::FENCE,
            Op::CondBr { .. } | Op::Switch { .. } => On::BRANCH,
            Op::Alloca { .. } => On::PURE | On::ALLOCA,
            Op::Gep { .. } => On::PURE | On::GEP,
            Op::Cast { .. } => On::PURE | On::CAST,
            Op::Binary { .. } | Op::ICmp { .. } => On::PURE | On::ARITHMETIC,
            Op::Select { .. } => On::PURE | On::SELECT,
            Op::ExtractElement { .. } => On::PURE | On::EXTRACT,
            Op::Phi { .. } => On::PURE | On::PHI,
            _ if is_pure(op) => On::PURE,
            _ => On::empty(),
        }
    }
}

#[derive(Debug)]
pub struct Rewrite {
    pub name: &'static str,
    pub summary: &'static str,
    /// The conditions of its legality that can be turned off.
    pub guards: &'static [Guard],
    pub(crate) stages: &'static [Stage],
    fires_on: fn(&Target) -> bool,
    /// The instructions that `run` is called on.
    pub(crate) anchor: On,
    pub(crate) run: fn(&Cx, InstId) -> Option<Edit>,
}

impl Rewrite {
    /// One that a back end runs on machine instructions. It is in no stage of the IR's pipeline.
    pub(crate) const fn of_back_end(
        name: &'static str,
        summary: &'static str,
        guards: &'static [Guard],
        fires_on: fn(&Target) -> bool,
    ) -> Rewrite {
        Rewrite { name, summary, guards, stages: &[], fires_on, anchor: On::empty(), run: |_, _| None }
    }

    /// Those on the IR, and then those on machine instructions.
    pub fn all() -> impl Iterator<Item = &'static Rewrite> {
        REWRITES.iter().copied().chain(crate::machine::all_rewrites())
    }

    /// Whether it fires only in a loop.
    pub fn needs_loop(&self) -> bool {
        self.stages.first().is_some_and(|stage| stage.needs_loop())
    }

    pub fn is_on_machine_code(&self) -> bool {
        self.stages.is_empty()
    }

    pub fn find(name: &str) -> Result<&'static Rewrite, Error> {
        Rewrite::all().find(|rewrite| rewrite.name == name).ok_or_else(|| Error::UnknownRewrite {
            name: name.into(),
            choices: Rewrite::all().map(|rewrite| rewrite.name).collect(),
        })
    }

    pub fn guard_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.guards.iter().map(|guard| guard.name())
    }

    /// The targets on which it can fire.
    pub fn targets(&self) -> impl Iterator<Item = &'static Target> + use<> {
        let fires_on = self.fires_on;
        Target::ALL.iter().copied().filter(move |target| fires_on(target))
    }
}

impl PartialEq for Rewrite {
    fn eq(&self, other: &Rewrite) -> bool {
        self.name == other.name
    }
}

impl Eq for Rewrite {}
