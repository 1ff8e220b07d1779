//! PTX has kernels and five state spaces. Shaders and their spaces exist only in the IR.

use super::{PLAIN, Profile};

pub const PROFILE: Profile =
    Profile { name: "nvptx", spaces: &[0, 1, 3, 4, 5], thread_id: Some("llvm.nvvm.read.ptx.sreg.tid.x"), ..PLAIN };
