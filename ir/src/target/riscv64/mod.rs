//! 64-bit RISC-V without the vector extension. A misaligned access may trap, so none is made on purpose.

use super::{Linux, Offsets, Space, Target};
use crate::machine::Syntax;

pub static TARGET: Target = Target {
    name: "riscv64",
    triple: "riscv64-unknown-linux-gnu",
    layout: "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
    architectures: &["riscv64"],
    variants: &[],
    spaces: &[Space { offsets: &[Offsets::Bytes(-2048, 2047)], ..Space::FLAT }],
    disjoint: &[],
    sync_scopes: &["singlethread"],
    barriers: &[],
    renamed: &[],
    emit_vertex: None,
    kernel: None,
    usual_cpu: None,
    linux: Some(Linux { features: "+m,+a", ..Linux::generic("ecall", "={x10},{x17},{x10},{x11},{x12}") }),
    syntax: Some(&Syntax::LINES),
};
