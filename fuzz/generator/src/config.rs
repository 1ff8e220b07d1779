//! What a caller may ask of the generator.

use ldst_ir::{Name, Target};

#[derive(Clone, Debug)]
pub struct Config {
    pub target: &'static Target,
    /// About how many accesses a program makes.
    pub size: usize,
    /// What programs may contain. Each program uses about half of these.
    pub features: Features,
    pub dialect: Dialect,
    /// The processor, which decides the numbers of some formats; empty for the default.
    pub cpu: Name,
    /// The function's name.
    pub name: Name,
}

/// Who must be able to compile the programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Dialect {
    /// Functions and kernels, which back ends compile.
    #[default]
    Functions,
    /// Shaders, if the target has them. They have a triple of their own.
    Shaders,
    /// Functions with all of the target's spaces and calls, even those that exist only in the IR.
    IrOnly,
    /// Functions that start with a loop. No other dialect has any.
    Loops,
    /// Functions with a few random changes, which bring odd widths and lanes. They may have no defined run, and only
    /// LLVM must be able to compile them.
    Mutants,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Features: u32 {
        /// Atomic accesses, fences, scopes and barriers.
        const ATOMICS = 1 << 0;
        const VOLATILE = 1 << 1;
        /// Undef and poison literals, uninitialized memory, and flags and ranges that may give poison.
        const UNDEF = 1 << 2;
        /// Calls of unknown functions, and the locals that escape to them.
        const CALLS = 1 << 3;
        const BRANCHES = 1 << 4;
        const VECTORS = 1 << 5;
        const FLOATS = 1 << 6;
        /// Pointers in memory, and selects of pointers.
        const POINTERS = 1 << 7;
        const VARIABLE_INDICES = 1 << 8;
        const LOCALS = 1 << 9;
        const GLOBALS = 1 << 10;
        const HEAP = 1 << 11;
        /// `memset`, `memcpy` and `memmove`.
        const BLOCK_OPERATIONS = 1 << 12;
        const MASKED = 1 << 13;
        const NOALIAS = 1 << 14;
        const TBAA = 1 << 15;
        const SCOPES = 1 << 16;
        /// `!invariant.load`, `!range` and `!noundef`.
        const LOAD_PROMISES = 1 << 17;
        const ADDRESS_SPACES = 1 << 18;
        /// `nuw` and `nusw` on `getelementptr`, which LLVM reads from version 19.
        const RECENT_FLAGS = 1 << 19;

        /// Candidates for rewrites on machine instructions.
        const MACHINE = 1 << 20;
        const KERNELS = 1 << 21;
        /// In kernels and shaders, accesses to buffers and images.
        const DESCRIPTORS = 1 << 22;

        const ORDERING = Self::ATOMICS.bits() | Self::VOLATILE.bits();
    }
}

/// All that LLVM 15 can read.
impl Default for Features {
    fn default() -> Features {
        Features::all() - Features::RECENT_FLAGS
    }
}

impl Config {
    pub fn new(target: &'static Target) -> Config {
        Config {
            target,
            size: 16,
            features: Features::default(),
            dialect: Dialect::default(),
            cpu: Name::default(),
            name: "f".into(),
        }
    }

    pub fn without(self, excluded: Features) -> Config {
        Config { features: self.features - excluded, ..self }
    }
}

/// For the first target in the registry.
impl Default for Config {
    fn default() -> Config {
        Config::new(Target::ALL[0])
    }
}
