//! What the rest of the project may know about a target, and the registry of targets.
//!
//! Each target is a table in its own folder. Facts about address spaces are those that LLVM's alias analyses rely
//! on, so that a pass that uses them is not accused of a miscompile.

mod aarch64;
mod addressing;
mod amdgcn;
mod generic;
mod nvptx;
mod riscv64;
mod x86_64;

pub use addressing::Offsets;

use crate::machine::Syntax;
use crate::{AddrSpace, DataLayout, Module};
use std::sync::Arc;

#[derive(Debug)]
pub struct Target {
    pub name: &'static str,
    /// The triple of generated programs; empty for the generic target.
    pub triple: &'static str,
    /// The data layout of generated programs.
    pub layout: &'static str,
    /// The first parts of the triples that belong to this target.
    pub architectures: &'static [&'static str],
    /// The layouts of triples that do not have `layout`. The first match counts.
    pub variants: &'static [Variant],
    pub spaces: &'static [Space],
    /// Pairs of spaces that never overlap although their segments would allow it.
    pub disjoint: &'static [(AddrSpace, AddrSpace)],
    /// The names in `syncscope(...)`, from the narrowest to the widest. The unnamed scope is wider than all.
    pub sync_scopes: &'static [&'static str],
    /// Intrinsics of type `void ()` at which the threads of a group wait for each other.
    pub barriers: &'static [&'static str],
    /// Intrinsics without arguments, each with the one that newer LLVM calls in its place, with zeros.
    pub renamed: &'static [(&'static str, &'static str)],
    /// A function of type `void ()` that reads the shader's outputs. It exists only in the IR.
    pub emit_vertex: Option<&'static str>,
    /// How its assembly is written, if ldst reads that.
    pub syntax: Option<&'static Syntax>,
    /// The convention of kernels, and the space into which the host's pointers to them point.
    pub kernel: Option<(&'static str, AddrSpace)>,
    /// The processor to test when none is named, if LLVM's default is one whose code ldst does not read.
    pub usual_cpu: Option<&'static str>,
    /// How its programs call Linux, if they can.
    pub linux: Option<Linux>,
}

/// A system call as inline assembly, and the numbers of some calls.
#[derive(Clone, Copy, Debug)]
pub struct Linux {
    pub instruction: &'static str,
    /// The registers of the result, the number and three arguments, and those that are overwritten.
    pub constraints: &'static str,
    pub write: u32,
    pub exit: u32,
    pub mprotect: u32,
    /// The features without which plain code would call a library.
    pub features: &'static str,
}

impl Linux {
    /// With the numbers that the newer architectures share.
    const fn generic(instruction: &'static str, constraints: &'static str) -> Linux {
        Linux { instruction, constraints, write: 64, exit: 93, mprotect: 226, features: "" }
    }
}

/// The layout of the triples whose architecture starts with `architecture` and that contain `system`.
#[derive(Debug)]
pub struct Variant {
    pub architecture: &'static str,
    pub system: &'static str,
    pub layout: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    pub number: AddrSpace,
    pub name: &'static str,
    /// Spaces in different segments never overlap. A flat or unknown space has none. Ask [`Target::may_overlap`].
    pub segment: Option<u8>,
    /// Nothing writes it while the program runs.
    pub read_only: bool,
    /// No other thread can reach it.
    pub thread_private: bool,
    /// Address 0 may hold an object. LLVM assumes so in every space but 0.
    pub null_is_valid: bool,
    /// The flat null pointer casts to all ones here, not to zero.
    pub null_bits_all_ones: bool,
    /// The most bytes that one instruction can load or store.
    pub widest_access: u32,
    /// A merged access is worth making only if it is aligned to its size, or to this.
    pub enough_alignment: u32,
    /// Its addressing modes. Ask [`Space::absorbs`].
    pub offsets: &'static [Offsets],
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Memory,
    ShaderInput,
    ShaderOutput,
}

impl Space {
    /// Stands for every space that a target does not list; its `number` means nothing.
    const UNLISTED: Space = Space {
        number: AddrSpace::MAX,
        name: "unknown",
        segment: None,
        read_only: false,
        thread_private: false,
        null_is_valid: true,
        null_bits_all_ones: false,
        widest_access: 8,
        enough_alignment: u32::MAX,
        offsets: &[Offsets::Bytes(-256, 2047)],
        role: Role::Memory,
    };

    /// Space 0.
    const FLAT: Space = Space { number: 0, name: "flat", null_is_valid: false, ..Space::UNLISTED };

    /// One of a GPU's memories.
    const fn segment(number: AddrSpace, name: &'static str, segment: u8) -> Space {
        Space { number, name, segment: Some(segment), widest_access: 16, ..Space::UNLISTED }
    }
}

const fn variant(architecture: &'static str, system: &'static str, layout: &'static str) -> Variant {
    Variant { architecture, system, layout }
}

fn architecture(triple: &str) -> &str {
    triple.split('-').next().unwrap_or(triple)
}

impl Target {
    pub const ALL: &[&Target] = &[
        &x86_64::TARGET,
        &aarch64::LITTLE_ENDIAN,
        &aarch64::BIG_ENDIAN,
        &riscv64::TARGET,
        &amdgcn::TARGET,
        &nvptx::TARGET,
        Target::GENERIC,
    ];

    /// The target of a module with no triple, or with one that no other target claims.
    pub const GENERIC: &Target = &generic::TARGET;

    /// Takes a triple, its first part or a target's name.
    pub fn find(triple_or_arch: &str) -> Option<&'static Target> {
        let wanted = architecture(triple_or_arch);
        Target::ALL.iter().copied().find(|target| target.name == wanted || target.architectures.contains(&wanted))
    }

    /// The layout that `opt` gives a module that has this triple and states none.
    pub fn default_layout(triple: &str) -> DataLayout {
        let target = Target::find(triple).unwrap_or(Target::GENERIC);
        let fits = |variant: &&Variant| triple.starts_with(variant.architecture) && triple.contains(variant.system);
        let text = target.variants.iter().find(fits).map_or(target.layout, |variant| variant.layout);
        DataLayout::parse(text).expect("the tables hold valid layouts")
    }

    /// A module for this target with nothing in it.
    pub fn empty_module(&self) -> Module {
        Module {
            triple: Some(self.triple.into()).filter(|_| !self.triple.is_empty()),
            layout: Arc::new(Target::default_layout(self.triple)),
            ..Module::default()
        }
    }

    /// A space that is not listed overlaps all others and promises nothing.
    pub fn space(&self, number: AddrSpace) -> &Space {
        self.spaces.iter().find(|space| space.number == number).unwrap_or(&Space::UNLISTED)
    }

    /// Whether one byte can be reached through pointers of both spaces.
    pub fn may_overlap(&self, a: AddrSpace, b: AddrSpace) -> bool {
        match (self.space(a).segment, self.space(b).segment) {
            (Some(first), Some(second)) => first == second,
            _ => !self.disjoint.iter().any(|&pair| pair == (a, b) || pair == (b, a)),
        }
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Target) -> bool {
        self.name == other.name
    }
}

impl Module {
    pub fn target(&self) -> &'static Target {
        self.triple.as_deref().and_then(Target::find).unwrap_or(Target::GENERIC)
    }

    /// Gives the module a triple, as llc's `-mtriple` does. It keeps a layout that it has for the same target.
    pub fn set_triple(&mut self, triple: &str) {
        let is_other = self.triple.is_some() && Target::find(triple) != Some(self.target());
        if is_other || self.layout.to_string().is_empty() {
            self.layout = Arc::new(Target::default_layout(triple));
        }
        self.triple = Some(triple.into()).filter(|_| !triple.is_empty());
    }

    /// The module keeps its own triple if that is one of the target's.
    pub fn retarget(&mut self, target: &Target) {
        if self.target() != target {
            self.set_triple(target.triple);
        }
    }
}
