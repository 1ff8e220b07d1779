//! AArch64, in both byte orders.

use super::{Linux, Offsets, Space, Target, variant};
use crate::machine::Syntax;

const WINDOWS: &str = "e-m:w-p270:32:32-p271:32:32-p272:64:64-p:64:64-i32:32-i64:64-i128:128-n32:64-S128-Fn32";

/// Those of `ldur` and of `ldr`.
const OFFSETS: &[Offsets] = &[Offsets::Bytes(-256, 255), Offsets::Scaled(0, 4095)];

pub static LITTLE_ENDIAN: Target = Target {
    name: "aarch64",
    triple: "aarch64-unknown-linux-gnu",
    layout: "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32",
    architectures: &["aarch64", "arm64", "arm64e", "arm64ec", "arm64_32"],
    variants: &[
        variant("arm64_32", "", "e-m:o-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-n32:64-S128-Fn32"),
        variant("", "apple", "e-m:o-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-n32:64-S128-Fn32"),
        variant("", "windows", WINDOWS),
    ],
    spaces: &[Space { widest_access: 16, enough_alignment: 1, offsets: OFFSETS, ..Space::FLAT }],
    disjoint: &[],
    sync_scopes: &["singlethread"],
    barriers: &[],
    renamed: &[],
    emit_vertex: None,
    kernel: None,
    usual_cpu: None,
    linux: Some(Linux::generic("svc 0", "={x0},{x8},{x0},{x1},{x2}")),
    syntax: Some(&Syntax { comments: &["//"], ..Syntax::LINES }),
};

pub static BIG_ENDIAN: Target = Target {
    name: "aarch64_be",
    triple: "aarch64_be-unknown-linux-gnu",
    layout: "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32",
    architectures: &["aarch64_be"],
    variants: &[],
    ..LITTLE_ENDIAN
};
