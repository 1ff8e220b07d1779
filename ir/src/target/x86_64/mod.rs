//! x86-64, with the SSE2 that every such processor has.

use super::{Linux, Offsets, Space, Target, variant};
use crate::machine::Syntax;

pub static TARGET: Target = Target {
    name: "x86_64",
    triple: "x86_64-unknown-linux-gnu",
    layout: "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
    architectures: &["x86_64", "x86_64h", "amd64"],
    variants: &[
        variant("", "x32", "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
        variant("", "apple", "e-m:o-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
        variant("", "windows", "e-m:w-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
    ],
    spaces: &[Space { widest_access: 16, enough_alignment: 1, offsets: Offsets::ANY_32_BITS, ..Space::FLAT }],
    disjoint: &[],
    sync_scopes: &["singlethread"],
    barriers: &[],
    renamed: &[],
    emit_vertex: None,
    kernel: None,
    usual_cpu: None,
    linux: Some(Linux {
        instruction: "syscall",
        constraints: "={rax},{rax},{rdi},{rsi},{rdx},~{rcx},~{r11}",
        write: 1,
        exit: 60,
        mprotect: 10,
        features: "",
    }),
    syntax: Some(&Syntax { prefixes: &["lock", "rep", "notrack"], word: 2, ..Syntax::LINES }),
};
