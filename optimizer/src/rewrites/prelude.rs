//! What nearly every rewrite uses, and the tests for the instruction at which one starts.

pub use super::{Rewrite, Stage};
pub use crate::Guard::*;
pub use crate::analysis::{ByteMask, Derivation, Direction, Extension, Hazards, Intrinsic, Kind, Motion, Object};
pub use crate::analysis::{Source, Term, Traits, Transfer, align_at, hull, mask_of, runs};
pub use crate::body::is_pure;
pub use crate::context::{Cx, when};
pub use crate::edit::{Builder, Edit, Piece, lanes_of, read_constant};
pub use ldst_ir::{BinaryOp, Bits, CastOp, ConstantKind, Flags, InstId, MetadataKind, Op, Type, Value};

pub fn any_target(_: &ldst_ir::Target) -> bool {
    true
}

pub fn is_load(op: &Op) -> bool {
    matches!(op, Op::Load { .. })
}

pub fn is_store(op: &Op) -> bool {
    matches!(op, Op::Store { .. })
}

pub fn is_transfer(op: &Op) -> bool {
    matches!(op, Op::Load { .. } | Op::Store { .. })
}

pub fn is_call(op: &Op) -> bool {
    matches!(op, Op::Call(_))
}

pub fn is_gep(op: &Op) -> bool {
    matches!(op, Op::Gep { .. })
}

pub fn is_select(op: &Op) -> bool {
    matches!(op, Op::Select { .. })
}

pub fn is_phi(op: &Op) -> bool {
    matches!(op, Op::Phi { .. })
}

pub fn is_extension(op: &Op) -> bool {
    matches!(op, Op::Cast { op: CastOp::ZExt | CastOp::SExt, .. })
}

/// A store, or a call that may be an intrinsic which stores.
pub fn is_write(op: &Op) -> bool {
    is_store(op) || is_call(op)
}
