//! No target in particular: flat memory, and the data layouts of the architectures that have no folder.

use super::{Space, Target, variant};

const X86_32: &str = "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128";
const X86_32_APPLE: &str = "e-m:o-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:128-n8:16:32-S128";
const X86_32_WINDOWS: &str =
    "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32";
const ARM: &str = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64";
const ARM_BIG_ENDIAN: &str = "E-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64";
const ARM_IOS: &str = "e-m:o-p:32:32-Fi8-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32";
const LITTLE_64: &str = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128";

pub static TARGET: Target = Target {
    name: "generic",
    triple: "",
    layout: "",
    architectures: &[],
    variants: &[
        variant("i386", "apple", X86_32_APPLE),
        variant("i686", "apple", X86_32_APPLE),
        variant("i386", "windows", X86_32_WINDOWS),
        variant("i686", "windows", X86_32_WINDOWS),
        variant("i386", "", X86_32),
        variant("i486", "", X86_32),
        variant("i586", "", X86_32),
        variant("i686", "", X86_32),
        variant("armeb", "", ARM_BIG_ENDIAN),
        variant("thumbeb", "", ARM_BIG_ENDIAN),
        variant("arm", "ios", ARM_IOS),
        variant("thumb", "ios", ARM_IOS),
        variant("arm", "", ARM),
        variant("thumb", "", ARM),
        variant("riscv32", "", "e-m:e-p:32:32-i64:64-n32-S128"),
        variant("wasm32", "", "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"),
        variant("wasm64", "", "e-m:e-p:64:64-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"),
        variant("powerpc64le", "", "e-m:e-Fn32-i64:64-i128:128-n32:64"),
        variant("ppc64le", "", "e-m:e-Fn32-i64:64-i128:128-n32:64"),
        variant("powerpc64", "", "E-m:e-Fi64-i64:64-i128:128-n32:64"),
        variant("ppc64", "", "E-m:e-Fi64-i64:64-i128:128-n32:64"),
        variant("powerpc-", "", "E-m:e-p:32:32-Fn32-i64:64-n32"),
        variant("s390x", "", "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"),
        variant("mips64el", "", "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"),
        variant("mips64", "", "E-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"),
        variant("mipsel", "", "e-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"),
        variant("mips", "", "E-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"),
        variant("sparcv9", "", "E-m:e-i64:64-i128:128-n32:64-S128"),
        variant("sparc64", "", "E-m:e-i64:64-i128:128-n32:64-S128"),
        variant("sparc-", "", "E-m:e-p:32:32-i64:64-i128:128-f128:64-n32-S64"),
        variant("loongarch64", "", LITTLE_64),
        variant("bpfeb", "", "E-m:e-p:64:64-i64:64-i128:128-n32:64-S128"),
        variant("bpf", "", LITTLE_64),
        variant("avr", "", "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"),
        variant("msp430", "", "e-m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16"),
    ],
    spaces: &[Space { widest_access: 16, ..Space::FLAT }],
    disjoint: &[],
    sync_scopes: &["singlethread"],
    barriers: &[],
    renamed: &[],
    emit_vertex: None,
    kernel: None,
    usual_cpu: None,
    linux: None,
    syntax: None,
};
