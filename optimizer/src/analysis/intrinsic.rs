//! The calls whose meaning is known by name, whatever attributes they are declared with.

use super::Callee;
use crate::context::Cx;
use ldst_ir::{Call, Flag, InstId, Op, Type, Value};

/// Families of intrinsics that only compute a value.
const PURE: &[&str] = &[
    "abs.",
    "bitreverse.",
    "bswap.",
    "ctlz.",
    "ctpop.",
    "cttz.",
    "fabs.",
    "fshl.",
    "fshr.",
    "sadd.",
    "smax.",
    "smin.",
    "smul.with.",
    "ssub.",
    "uadd.",
    "umax.",
    "umin.",
    "umul.with.",
    "usub.",
    "vector.reduce.",
];

#[derive(Clone, Copy)]
pub enum Intrinsic<'a> {
    /// `memset`.
    Fill {
        to: &'a Value,
        byte: &'a Value,
        length: &'a Value,
        volatile: bool,
    },
    /// `memcpy` or `memmove`.
    Copy {
        to: &'a Value,
        from: &'a Value,
        length: &'a Value,
        volatile: bool,
    },
    MaskedLoad(Masked<'a>),
    MaskedStore(Masked<'a>),
    Lifetime {
        pointer: &'a Value,
    },
    Malloc,
    Free(&'a Value),
    ScopeDeclaration,
    Pure,
}

#[derive(Clone, Copy)]
pub struct Masked<'a> {
    pub pointer: &'a Value,
    pub align: u64,
    pub mask: &'a Value,
    /// What is stored, or what a load gives in the lanes that are off.
    pub lanes: &'a Value,
}

impl<'a> Cx<'a> {
    pub fn intrinsic(&self, id: InstId) -> Option<Intrinsic<'a>> {
        let Op::Call(call) = self.op(id) else { return None };
        let name = call.callee.as_global().filter(|_| call.bundles.is_empty())?;
        let Some(name) = name.strip_prefix("llvm.") else { return self.library_call(id, name, call) };
        let argument = |index: usize| Some(&call.arguments.get(index)?.value);
        let is = |family: &str| name.starts_with(family);
        let volatile = || Some(!argument(3)?.as_bits()?.is_zero());
        Some(if is("memset.p") && !is("memset.pattern") {
            Intrinsic::Fill { to: argument(0)?, byte: argument(1)?, length: argument(2)?, volatile: volatile()? }
        } else if is("memcpy.p") || is("memmove.p") {
            Intrinsic::Copy { to: argument(0)?, from: argument(1)?, length: argument(2)?, volatile: volatile()? }
        } else if is("masked.load.") {
            let (pointer, align, mask) = masked_operands(call, 0)?;
            Intrinsic::MaskedLoad(Masked { pointer, align, mask, lanes: &call.arguments.last()?.value })
        } else if is("masked.store.") {
            let (pointer, align, mask) = masked_operands(call, 1)?;
            Intrinsic::MaskedStore(Masked { pointer, align, mask, lanes: argument(0)? })
        } else if is("lifetime.") {
            Intrinsic::Lifetime { pointer: &call.arguments.last()?.value }
        } else if is("experimental.noalias.scope.decl") {
            Intrinsic::ScopeDeclaration
        } else {
            return PURE.iter().any(|family| is(family)).then_some(Intrinsic::Pure);
        })
    }

    fn library_call(&self, id: InstId, name: &str, call: &'a Call) -> Option<Intrinsic<'a>> {
        let [argument] = call.arguments.as_slice() else { return None };
        let known = match (name, self.type_of(&argument.value), &self.inst(id).ty) {
            ("malloc", Type::Int(_), Type::Ptr(_)) => Intrinsic::Malloc,
            ("free", Type::Ptr(_), Type::Void) => Intrinsic::Free(&argument.value),
            _ => return None,
        };
        let is_defined_here = self.module.functions.get(name)?.is_definition() || self.function().name == name;
        (!is_defined_here && !Callee::of(self.module, call).has(Flag::NoBuiltin)).then_some(known)
    }
}

/// The pointer, the alignment and the mask. Before LLVM 22 the alignment is an operand of its own.
pub fn masked_operands(call: &Call, pointer: usize) -> Option<(&Value, u64, &Value)> {
    match call.arguments.get(pointer..)? {
        [pointer, align, mask, ..] if call.arguments.len() == 4 => {
            Some((&pointer.value, align.value.as_bits()?.to_u64()?.max(1), &mask.value))
        }
        [pointer, mask, ..] => Some((&pointer.value, pointer.attributes.align().unwrap_or(1), &mask.value)),
        _ => None,
    }
}
