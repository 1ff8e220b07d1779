//! NVIDIA's PTX. Unlike on AMD's GPUs, constant memory is apart from global memory.
//!
//! The two shader spaces and the call that emits a vertex are ldst's own: PTX has no graphics stages.

mod text;

use super::{Offsets, Role, Space, Target, variant};
use crate::AddrSpace;

const fn segment(number: AddrSpace, name: &'static str, segment: u8) -> Space {
    Space { offsets: Offsets::ANY_32_BITS, ..Space::segment(number, name, segment) }
}

pub static TARGET: Target = Target {
    name: "nvptx",
    triple: "nvptx64-nvidia-cuda",
    layout: "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
    architectures: &["nvptx64", "nvptx"],
    variants: &[variant("nvptx-", "", "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64")],
    spaces: &[
        Space { name: "generic", widest_access: 16, offsets: Offsets::ANY_32_BITS, ..Space::FLAT },
        segment(1, "global", 0),
        segment(3, "shared", 1),
        Space { read_only: true, ..segment(4, "constant", 3) },
        Space { thread_private: true, ..segment(5, "local", 2) },
        segment(6, "tensor", 4),
        segment(7, "shared-cluster", 1),
        Space { read_only: true, ..segment(101, "param", 5) },
        Space { read_only: true, role: Role::ShaderInput, ..segment(64, "shader-input", 6) },
        Space { role: Role::ShaderOutput, ..segment(65, "shader-output", 7) },
    ],
    disjoint: &[],
    sync_scopes: &["singlethread", "block", "cluster", "device"],
    barriers: &["llvm.nvvm.barrier0"],
    renamed: &[("llvm.nvvm.barrier0", "llvm.nvvm.barrier.cta.sync.aligned.all")],
    emit_vertex: Some("ldst.emit.vertex"),
    kernel: Some(("ptx_kernel", 1)),
    usual_cpu: None,
    linux: None,
    syntax: Some(&text::SYNTAX),
};
