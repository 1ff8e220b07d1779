//! AMD's GCN, CDNA and RDNA GPUs. Constant memory and buffers are parts of global memory.

use super::{Offsets, Space, Target};
use crate::machine::Syntax;

// The immediate fields of GFX9. A load from constant memory is a global one unless its address is uniform.
const GLOBAL: &[Offsets] = &[Offsets::Bytes(-4096, 4095)];
const DATA_SHARE: &[Offsets] = &[Offsets::Bytes(0, 65535)];
const FLAT_OR_BUFFER: &[Offsets] = &[Offsets::Bytes(0, 4095)];

/// A part of global memory, where an access of several words need be aligned only to one.
const fn global(number: crate::AddrSpace, name: &'static str, offsets: &'static [Offsets]) -> Space {
    Space { enough_alignment: 4, offsets, ..Space::segment(number, name, 0) }
}

pub static TARGET: Target = Target {
    name: "amdgcn",
    triple: "amdgcn-amd-amdhsa",
    layout: "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-\
             p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-\
             v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9",
    architectures: &["amdgcn"],
    variants: &[],
    spaces: &[
        Space { widest_access: 16, enough_alignment: 4, offsets: FLAT_OR_BUFFER, ..Space::FLAT },
        global(1, "global", GLOBAL),
        Space { null_bits_all_ones: true, widest_access: 8, offsets: DATA_SHARE, ..Space::segment(2, "region", 3) },
        Space { null_bits_all_ones: true, offsets: DATA_SHARE, ..Space::segment(3, "local", 1) },
        Space { read_only: true, ..global(4, "constant", GLOBAL) },
        Space {
            null_bits_all_ones: true,
            thread_private: true,
            offsets: FLAT_OR_BUFFER,
            ..Space::segment(5, "private", 2)
        },
        Space { read_only: true, ..global(6, "constant32", GLOBAL) },
        global(7, "buffer", FLAT_OR_BUFFER),
        Space::segment(8, "buffer-resource", 0),
        global(9, "buffer-strided", FLAT_OR_BUFFER),
    ],
    // Flat addresses do not reach the region memory.
    disjoint: &[(0, 2)],
    sync_scopes: &["singlethread", "wavefront", "workgroup", "cluster", "agent"],
    barriers: &["llvm.amdgcn.s.barrier"],
    renamed: &[],
    emit_vertex: None,
    kernel: Some(("amdgpu_kernel", 1)),
    usual_cpu: Some("gfx900"),
    linux: None,
    syntax: Some(&Syntax {
        comments: &[";", "//"],
        block: Some([".amdhsa_kernel", ".end_amdhsa_kernel"]),
        foreign: &[[".amdgpu_metadata", ".end_amdgpu_metadata"], [".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata"]],
        ..Syntax::LINES
    }),
};
