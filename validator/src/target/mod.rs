//! The registry of the targets whose assembly has semantics here. Each has a folder of its own.

mod amdgcn;
mod nvptx;
mod riscv64;

use crate::machine::Architecture;
use ldst_ir::Target;

pub fn architecture(target: &Target) -> Option<&'static Architecture> {
    match target.name {
        "amdgcn" => Some(&amdgcn::ARCHITECTURE),
        "nvptx" => Some(&nvptx::ARCHITECTURE),
        "riscv64" => Some(&riscv64::ARCHITECTURE),
        _ => None,
    }
}
