//! What programs for a back end may contain beyond plain functions, for the targets that have more.

mod amdgcn;
mod nvptx;

use crate::choices::Statement;
use ldst_ir::{AddrSpace, Target};

pub struct Profile {
    name: &'static str,
    /// The spaces that compilers can access through a pointer parameter.
    pub spaces: &'static [AddrSpace],
    /// The convention of shaders, and the triple that they need.
    pub shader: Option<(&'static str, &'static str)>,
    /// The intrinsic that numbers the threads of a group.
    pub thread_id: Option<&'static str>,
    /// What only its programs do.
    pub choices: &'static [Statement],
}

const PLAIN: Profile = Profile { name: "", spaces: &[0], shader: None, thread_id: None, choices: &[] };

const PROFILES: &[&Profile] = &[&amdgcn::PROFILE, &nvptx::PROFILE];

pub fn profile(target: &Target) -> &'static Profile {
    PROFILES.iter().copied().find(|profile| profile.name == target.name).unwrap_or(&PLAIN)
}
