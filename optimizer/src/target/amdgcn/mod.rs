//! AMD's GFX9 and GFX11 GPUs.
//!
//! A value is in a vector register unless it comes from scalar inputs by scalar instructions. Every branch is taken
//! to diverge. Flat pointers are assumed to reach any of global, local and private memory.

mod convention;
mod descriptors;
mod flow;
mod intrinsics;
mod kernel;
mod local_pairs;
mod print;
mod select;

use crate::machine::rewrites::{FORWARD_BYTES, MERGE_LOADS, MERGE_STORES, SHARE_ANCHOR, SHRINK_LOAD};
use crate::machine::*;
use ldst_ir::{AddrSpace, Call, Function, Module, RmwOp, Type};

const FLAT: AddrSpace = 0;
const GLOBAL: AddrSpace = 1;
const LOCAL: AddrSpace = 3;
const CONSTANT: AddrSpace = 4;
const PRIVATE: AddrSpace = 5;

pub static BACKEND: Backend = Backend {
    targets: &["amdgcn"],
    passes: &[
        &FORWARD_BYTES,
        &MERGE_LOADS,
        &MERGE_STORES,
        &SHRINK_LOAD,
        &local_pairs::PAIR_LOCAL_ACCESSES,
        &descriptors::MERGE_UNIFORM_LOADS,
        &descriptors::MERGE_BUFFER_ACCESSES,
        &descriptors::MERGE_TYPED_ACCESSES,
        &descriptors::MERGE_IMAGE_LOADS,
        &SHARE_ANCHOR,
    ],
    traits: &TRAITS,
    machine: |module, function| Ok(Box::new(Gpu::new(module, function)?)),
    file: kernel::file,
};

/// Left out: s0 to s3, which describe the stack; s26 to s33, for the printer and the stack; v40 to v43, whose lanes
/// hold scalar registers; and the scalar registers that only older LLVM preserves.
static TRAITS: Traits = Traits {
    words: Words::Paired,
    registers: &[
        RegisterFile {
            bank: Bank::General,
            bytes: 4,
            volatile: &[0..=39, 48..=55, 64..=71, 80..=87, 96..=103, 112..=119, 128..=135, 144..=151],
            preserved: &[44..=47, 56..=63, 72..=79, 88..=95, 104..=111, 120..=127, 136..=143, 152..=159],
        },
        RegisterFile {
            bank: Bank::Uniform,
            bytes: 4,
            volatile: &[4..=25],
            preserved: &[34..=39, 48..=55, 64..=71, 80..=87, 96..=99],
        },
    ],
    divides: false,
    has_library: false,
    ..Traits::CPU
};

/// A kernel or a shader calls nothing and owes nothing to a caller. A kernel of 1024 threads has 64 vector registers.
static ENTRY_TRAITS: Traits = Traits {
    registers: &[
        RegisterFile { bank: Bank::General, bytes: 4, volatile: &[0..=39, 44..=63], preserved: &[] },
        RegisterFile { bank: Bank::Uniform, bytes: 4, volatile: &[4..=25, 30..=95], preserved: &[] },
    ],
    ..TRAITS
};

/// A shader uses no stack descriptor, so its inputs can stay in s0 to s3.
static SHADER_TRAITS: Traits = Traits {
    registers: &[
        RegisterFile { bank: Bank::General, bytes: 4, volatile: &[0..=39, 44..=255], preserved: &[] },
        RegisterFile { bank: Bank::Uniform, bytes: 4, volatile: &[0..=25, 30..=95], preserved: &[] },
    ],
    ..TRAITS
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Generation {
    /// 64 threads in a wave.
    Gfx9,
    /// 32 threads in a wave.
    Gfx11,
}

const PROCESSORS: &[(&[&str], Generation)] = &[
    (&["gfx900", "gfx902", "gfx904", "gfx906", "gfx909", "gfx90c"], Generation::Gfx9),
    (&["gfx1100", "gfx1101", "gfx1102", "gfx1103"], Generation::Gfx11),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Function,
    Kernel,
    Shader,
}

struct Gpu<'a> {
    module: &'a Module,
    function: &'a Function,
    generation: Generation,
    role: Role,
    allows_unaligned: bool,
    /// A memory instruction may be run again after a page fault, so it must not overwrite its operands.
    replays: bool,
}

impl Generation {
    fn of(function: &Function) -> Lowered<Generation> {
        let name = cpu(function).unwrap_or("gfx900");
        let found =
            PROCESSORS.iter().find(|(names, _)| names.contains(&name)).ok_or(format!("the processor `{name}`"))?.1;
        let other_size = found.pick("wavefrontsize32", "wavefrontsize64");
        if feature(function, other_size) == Some(true) { Err(format!("`+{other_size}` on {name}")) } else { Ok(found) }
    }

    fn pick<T>(self, gfx9: T, gfx11: T) -> T {
        if self == Generation::Gfx9 { gfx9 } else { gfx11 }
    }

    /// The bytes of a mask with a bit for each thread.
    fn mask_bytes(self) -> u8 {
        self.pick(8, 4)
    }

    fn exec(self) -> Reg {
        Reg::new(Bank::Uniform, 126, self.mask_bytes())
    }

    fn vcc(self) -> Reg {
        Reg::new(Bank::Uniform, 106, self.mask_bytes())
    }
}

fn is_hsa(module: &Module) -> bool {
    module.triple.as_deref().is_some_and(|triple| triple.contains("amdhsa"))
}

/// Whether an instruction has the constant in its own fields.
fn is_inline(value: i64) -> bool {
    (-16..=64).contains(&value)
}

/// Whether a scalar instruction can make the access.
fn is_scalar(mem: &Mem) -> bool {
    match &mem.descriptor {
        Some(descriptor) => descriptor.kind == DescriptorKind::UniformBuffer,
        None => mem.is_uniform && mem.align >= 4 && mem.bytes >= 4,
    }
}

impl<'a> Gpu<'a> {
    fn new(module: &'a Module, function: &'a Function) -> Lowered<Gpu<'a>> {
        let role = match function.header.convention.as_deref() {
            Some("amdgpu_kernel") if is_hsa(module) => Role::Kernel,
            Some("amdgpu_cs" | "amdgpu_vs" | "amdgpu_ps") if !is_hsa(module) => Role::Shader,
            Some(name @ ("amdgpu_kernel" | "amdgpu_cs" | "amdgpu_vs" | "amdgpu_ps")) => {
                return Err(format!("`{name}` with this triple"));
            }
            other => require_c_convention(other).map(|()| Role::Function)?,
        };
        let generation = Generation::of(function)?;
        let allows_unaligned = feature(function, "unaligned-access-mode").unwrap_or(is_hsa(module));
        let replays = generation == Generation::Gfx9 && feature(function, "xnack") != Some(false);
        Ok(Gpu { module, function, generation, role, allows_unaligned, replays })
    }
}

impl Machine for Gpu<'_> {
    fn traits(&self) -> &'static Traits {
        match self.role {
            Role::Function => &TRAITS,
            Role::Kernel => &ENTRY_TRAITS,
            Role::Shader => &SHADER_TRAITS,
        }
    }

    fn lockstep_threads(&self) -> u32 {
        self.generation.pick(64, 32)
    }

    fn signature(&self, prototype: &Prototype) -> Lowered<Signature> {
        convention::of_function(&self.module.layout, prototype)
    }

    fn own_signature(&self, prototype: &Prototype) -> Lowered<Signature> {
        match self.role {
            Role::Function => self.signature(prototype),
            Role::Kernel => self.kernel_signature(prototype),
            Role::Shader => convention::of_shader(&self.module.layout, self.function, prototype),
        }
    }

    fn hidden_arguments(&self) -> Lowered<&'static [Reg]> {
        if self.role == Role::Function { Ok(convention::HIDDEN) } else { Err("a call in a kernel or a shader".into()) }
    }

    fn has_space(&self, space: AddrSpace) -> bool {
        let has_stack = self.role != Role::Shader || self.generation == Generation::Gfx11;
        matches!(space, FLAT | GLOBAL | LOCAL | CONSTANT) || (space == PRIVATE && has_stack)
    }

    fn least_alignment(&self, mem: &Mem) -> Option<u64> {
        let natural = u64::from(mem.bytes.next_power_of_two());
        let widest = if mem.space == PRIVATE { self.generation.pick(4, 16) } else { 16 };
        match mem.bytes {
            _ if is_scalar(mem) => matches!(mem.bytes, 4 | 8 | 16 | 32 | 64).then_some(4),
            bytes if bytes > widest || !matches!(bytes, 1 | 2 | 4 | 8 | 12 | 16) => None,
            // Whole words of local memory are faster in pairs than in one misaligned access.
            _ if mem.space == LOCAL && (!self.allows_unaligned || (mem.align >= 4 && !mem.volatile)) => Some(natural),
            _ if self.allows_unaligned => Some(1),
            _ => Some(natural.min(4)),
        }
    }

    fn folds(&self, _inst: &Inst, mem: &Mem) -> bool {
        // The base alone picks the memory of a flat access, and that of a scratch access must not be negative.
        let looks_at_base = mem.space == FLAT || (mem.space == PRIVATE && self.generation == Generation::Gfx11);
        match (mem.base, mem.shape) {
            (Base::Slot(_) | Base::Area(..), _) => true,
            (Base::Symbol(_), _) => false,
            (Base::Absolute, _) if mem.descriptor.is_none() => false,
            _ if is_scalar(mem) => (0..1 << 20).contains(&mem.offset),
            _ if mem.descriptor.is_some() => (0..4096).contains(&mem.offset),
            (_, Shape::Pair(distance)) => local_pairs::stride(mem.bytes, mem.offset, distance).is_some(),
            _ => {
                mem.offset == 0
                    || (self.module.target().space(mem.space).absorbs(mem.offset, mem.bytes)
                        && (mem.base_is_inside || !looks_at_base))
            }
        }
    }

    /// Only exchange and addition reach the host's memory over PCIe.
    fn has_update(&self, op: RmwOp, mem: &Mem) -> bool {
        let stays_on_device = mem.space == LOCAL || mem.order.is_some_and(|order| order.scope.is_some());
        op != RmwOp::Nand && (stays_on_device || matches!(op, RmwOp::Xchg | RmwOp::Add))
    }

    fn takes_immediate(&self, inst: &Inst, position: usize, value: i64) -> bool {
        select::takes_immediate(inst, position, value)
    }

    fn fixed_address(&self, name: &str) -> Lowered<Option<i64>> {
        match self.module.globals.get(name).map_or(GLOBAL, |global| global.space) {
            FLAT | GLOBAL | CONSTANT => Ok(None),
            LOCAL if self.role != Role::Function => {
                Ok(self.local_variables()?.0.get(name).map(|&address| address as i64))
            }
            space => Err(format!("the variable @{name} of address space {space} in this kind of function")),
        }
    }

    fn cast_pointer(&self, b: &mut Builder, pointer: &Value, from: AddrSpace, to: AddrSpace) -> Option<Value> {
        intrinsics::cast_pointer(b, pointer, from, to)
    }

    fn intrinsic(&self, lowering: &mut Lowering, name: &str, call: &Call, result: &Type) -> Lowered<Option<Value>> {
        name.strip_prefix("amdgcn.").map_or(Ok(None), |name| self.lower_intrinsic(lowering, name, call, result))
    }

    fn select(&self, selector: &mut Selector, inst: Inst) {
        self.select_instruction(selector, inst);
    }

    fn linearize(&self, blocks: Vec<Selected>, code: &mut Linear) {
        flow::with_masks(self.generation, blocks, code);
    }

    /// A 64-bit operation is two instructions.
    fn needs(&self, inst: &Inst) -> Needs {
        let is_split = matches!(inst.op, Op::Binary(..) | Op::Select(_)) && inst.defs[0].bytes == 8;
        if is_split || inst.access().is_some() { Needs::late_from(0) } else { Needs::default() }
    }

    fn print(&self, code: &Linear, out: &mut Writer) -> Lowered<()> {
        print::function(self, code, out)
    }
}
