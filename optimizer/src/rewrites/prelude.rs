//! What nearly every rewrite uses.

pub use super::{On, Rewrite, Stage};
pub use crate::Guard::*;
pub use crate::analysis::{ByteMask, Derivation, Direction, Extension, Hazards, Intrinsic, Kind, Motion, Object};
pub use crate::analysis::{Source, Term, Traits, Transfer, align_at, hull, mask_of, runs};

pub use crate::context::{Cx, when};
pub use crate::edit::{Builder, Edit, Piece, lanes_of, read_constant};
pub use ldst_ir::{BinaryOp, Bits, CastOp, ConstantKind, Flags, InstId, MetadataKind, Op, Type, Value};

pub fn any_target(_: &ldst_ir::Target) -> bool {
    true
}

pub fn is_load(op: &Op) -> bool {
    matches!(op, Op::Load { .. })
}

pub fn is_transfer(op: &Op) -> bool {
    matches!(op, Op::Load { .. } | Op::Store { .. })
}

pub fn is_call(op: &Op) -> bool {
    matches!(op, Op::Call(_))
}

pub fn is_phi(op: &Op) -> bool {
    matches!(op, Op::Phi { .. })
}
