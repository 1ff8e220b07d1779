//! PTX for sm_70 and later, whose memory model has scoped acquire and release.
//!
//! Its registers are virtual and typed, and each parameter is a small memory with a name of its own.

mod file;
mod print;

use crate::machine::rewrites::{FORWARD_BYTES, MERGE_LOADS, MERGE_STORES, SHRINK_LOAD};
use crate::machine::*;
use ldst_ir::{AddrSpace, Call, DataLayout, Function, Module, RmwOp, Type};

pub static BACKEND: Backend = Backend {
    targets: &["nvptx"],
    passes: &[&FORWARD_BYTES, &MERGE_LOADS, &MERGE_STORES, &SHRINK_LOAD],
    traits: &TRAITS,
    machine: |module, function| {
        require_c_convention(function.header.convention.as_deref().filter(|name| !name.starts_with("ptx_")))?;
        file::version(function).map(|_| Box::new(Ptx { module, function }) as _)
    },
    file: file::file,
};

static TRAITS: Traits = Traits { words: Words::Typed, has_library: false, ..Traits::CPU };

/// Each state space, its name, and the conversions of its addresses to and from generic ones.
const SPACES: &[(AddrSpace, (&str, &str, &str))] = &[
    (1, (".global", "cvta.global.u64 {}, {};", "cvta.to.global.u64 {}, {};")),
    (3, (".shared", "cvta.shared.u64 {}, {};", "cvta.to.shared.u64 {}, {};")),
    (4, (".const", "cvta.const.u64 {}, {};", "cvta.to.const.u64 {}, {};")),
    (5, (".local", "cvta.local.u64 {}, {};", "cvta.to.local.u64 {}, {};")),
];

macro_rules! special_registers {
    ($($name:literal),+) => {
        &[$((concat!("nvvm.read.ptx.sreg.", $name), concat!("mov.u32 {}, %", $name, ";"))),+]
    };
}

const SPECIAL_REGISTERS: &[(&str, &str)] = special_registers!(
    "tid.x", "tid.y", "tid.z", "ntid.x", "ntid.y", "ntid.z", "ctaid.x", "ctaid.y", "ctaid.z", "nctaid.x", "nctaid.y",
    "nctaid.z"
);

struct Ptx<'a> {
    module: &'a Module,
    function: &'a Function,
}

fn is_kernel(function: &Function) -> bool {
    function.header.convention.as_deref() == Some("ptx_kernel")
}

/// The size and the alignment of a parameter. A scalar of a function has 32 bits at least, and a lane has 8.
fn storage(lanes: Lanes, of_kernel: bool) -> (u32, u64) {
    let bytes = lanes.count * lanes.bits.div_ceil(8).next_power_of_two();
    let bytes = if lanes.is_vector || of_kernel { bytes } else { bytes.max(4) };
    (bytes, if lanes.is_vector && lanes.bits == 1 { 1 } else { bytes.into() })
}

fn signature(layout: &DataLayout, prototype: &Prototype, of_kernel: bool) -> Lowered<Signature> {
    let pass = |(ty, name): (&Type, u32)| {
        let lanes = Lanes::of(layout, ty)?;
        let (bytes, align) = storage(lanes, of_kernel);
        Ok(Passing::new(8 * bytes / lanes.count, 8 * bytes, [Place::Memory { name, offset: 0, bytes, align }]))
    };
    if prototype.results.len() > usize::from(!of_kernel) {
        return Err("an aggregate result, or a kernel with a result".into());
    }
    Ok(Signature {
        params: prototype.params.iter().map(|param| &param.0).zip(0..).map(pass).collect::<Lowered<_>>()?,
        results: prototype.results.iter().zip(0..).map(pass).collect::<Lowered<_>>()?,
        stack_bytes: 0,
    })
}

impl Machine for Ptx<'_> {
    fn traits(&self) -> &'static Traits {
        &TRAITS
    }

    fn signature(&self, prototype: &Prototype) -> Lowered<Signature> {
        signature(&self.module.layout, prototype, false)
    }

    fn own_signature(&self, prototype: &Prototype) -> Lowered<Signature> {
        signature(&self.module.layout, prototype, is_kernel(self.function))
    }

    fn has_space(&self, space: AddrSpace) -> bool {
        space == 0 || lookup(SPACES, space).is_some()
    }

    fn least_alignment(&self, mem: &Mem) -> Option<u64> {
        (mem.bytes.is_power_of_two() && mem.bytes <= 16).then_some(mem.bytes.into())
    }

    fn folds(&self, _inst: &Inst, mem: &Mem) -> bool {
        match mem.base {
            Base::Absolute | Base::Symbol(_) => false,
            // Instructions for local memory cannot be atomic or volatile.
            Base::Slot(_) => mem.is_plain(),
            _ => self.module.target().space(mem.space).absorbs(mem.offset, mem.bytes),
        }
    }

    fn has_update(&self, op: RmwOp, _mem: &Mem) -> bool {
        !matches!(op, RmwOp::Sub | RmwOp::Nand)
    }

    fn takes_immediate(&self, inst: &Inst, position: usize, _value: i64) -> bool {
        position > 0 || matches!(inst.op, Op::Store | Op::Binary(..) | Op::Update(_) | Op::CompareSwap)
    }

    fn cast_pointer(&self, b: &mut Builder, pointer: &Value, from: AddrSpace, to: AddrSpace) -> Option<Value> {
        let conversion = match (from, to) {
            (_, 0) => lookup(SPACES, from)?.1,
            (0, _) => lookup(SPACES, to)?.2,
            _ => return None,
        };
        let operand = b.operand(pointer);
        let operand = b.register(operand, Width::W64);
        Some(Value::of(b.compute(Op::Native(conversion), Width::W64, &[operand.into()]), 64))
    }

    fn intrinsic(&self, lowering: &mut Lowering, name: &str, _call: &Call, result: &Type) -> Lowered<Option<Value>> {
        let read = lookup(SPECIAL_REGISTERS, name).filter(|_| *result == Type::Int(32));
        Ok(read.map(|read| Value::of(lowering.b.compute(Op::Native(read), Width::W32, &[]), 32)))
    }

    fn print(&self, code: &Linear, out: &mut Writer) -> Lowered<()> {
        print::function(self, code, out)
    }
}
