//! The registry of the targets whose assembly has semantics here. Each has a folder of its own.

mod aarch64;
mod amdgcn;
mod nvptx;
mod riscv64;
mod x86_64;

use crate::exec::Lanes;
use crate::machine::Architecture;
use crate::path::Path;
use ldst_ir::Target;

pub fn architecture(target: &Target) -> Option<&'static Architecture> {
    match target.name {
        "amdgcn" => Some(&amdgcn::ARCHITECTURE),
        "nvptx" => Some(&nvptx::ARCHITECTURE),
        "aarch64" | "aarch64_be" => Some(&aarch64::ARCHITECTURE),
        "riscv64" => Some(&riscv64::ARCHITECTURE),
        "x86_64" => Some(&x86_64::ARCHITECTURE),
        _ => None,
    }
}

/// The result of an intrinsic that belongs to a target and has a meaning here, whatever the module's triple.
pub fn intrinsic(path: &mut Path, name: &str, values: &[Lanes]) -> Option<Lanes> {
    x86_64::intrinsic(path, name, values)
}
