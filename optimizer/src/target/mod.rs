//! The registry of back ends. Each is a folder that describes one target to the machine layer.

mod aarch64;
mod amdgcn;
mod nvptx;
mod riscv64;
mod x86_64;

use crate::machine::Backend;
use ldst_ir::Target;

pub static BACKENDS: &[&Backend] =
    &[&x86_64::BACKEND, &aarch64::BACKEND, &riscv64::BACKEND, &amdgcn::BACKEND, &nvptx::BACKEND];

pub fn backend(target: &Target) -> Option<&'static Backend> {
    BACKENDS.iter().copied().find(|backend| backend.targets.contains(&target.name))
}

pub fn has_backend(target: &Target) -> bool {
    backend(target).is_some()
}
