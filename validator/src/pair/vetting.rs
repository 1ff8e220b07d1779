//! One pass over a function that refuses what has no semantics here, and notes what the run must prepare for.
//!
//! An attribute or a metadata kind is modelled, or listed here as having no effect on behaviour, or refused.

use super::{Pair, Side};
use crate::Ignored;
use ldst_ir::{Attachment, Attribute, Attributes, CastOp, Flag, Function, Inst, MetadataKind, Op, Type, Value};

/// The most scalars in one value, and the widest of them.
pub const MOST_LANES: u64 = 4096;
const WIDEST_INTEGER: u32 = 4096;

const INERT_ATTRIBUTES: &[&str] = &[
    "alignstack",
    "allocalign",
    "allockind",
    "allocptr",
    "allocsize",
    "alwaysinline",
    "builtin",
    "cold",
    "disable_sanitizer_instrumentation",
    "elementtype",
    "fn_ret_thunk_extern",
    "hot",
    "immarg",
    "inlinehint",
    "inreg",
    "jumptable",
    "minsize",
    "nest",
    "nocallback",
    "nocf_check",
    "nocreateundeforpoison",
    "nodivergencesource",
    "noduplicate",
    "noext",
    "noimplicitfloat",
    "noinline",
    "nomerge",
    "nonlazybind",
    "noprofile",
    "noredzone",
    "optdebug",
    "optforfuzzing",
    "optsize",
    "safestack",
    "shadowcallstack",
    "skipprofile",
    "speculative_load_hardening",
    "ssp",
    "sspreq",
    "sspstrong",
    "swiftasync",
    "swiftself",
    "uwtable",
    "vscale_range",
];

const INERT_METADATA: &[&str] = &[
    "DIAssignID",
    "amdgpu.no.fine.grained.memory",
    "amdgpu.no.remote.memory",
    "amdgpu.uniform",
    "annotation",
    "callee_type",
    "callsite",
    "fpmath",
    "heapallocsite",
    "irr_loop",
    "make.implicit",
    "memprof",
    "nontemporal",
    "nosanitize",
    "pcsections",
    "prof",
    "srcloc",
    "unpredictable",
];

/// Functions of the C and C++ libraries whose meaning LLVM knows, beyond the floating-point ones.
const LIBRARY: &[&str] = &[
    "abs",
    "aligned_alloc",
    "atoi",
    "atol",
    "atoll",
    "bcmp",
    "bcopy",
    "bzero",
    "calloc",
    "exit",
    "ffs",
    "ffsl",
    "ffsll",
    "fls",
    "fprintf",
    "fputc",
    "fputs",
    "free",
    "fwrite",
    "isascii",
    "isdigit",
    "labs",
    "llabs",
    "malloc",
    "printf",
    "putchar",
    "puts",
    "realloc",
    "reallocf",
    "snprintf",
    "sprintf",
    "stpcpy",
    "stpncpy",
    "toascii",
    "valloc",
];
const LIBRARY_PREFIXES: &[&str] =
    &["llvm.", "mem", "str", "wcs", "wmem", "_Zn", "_Zd", "__cxa_", "__mem", "__str", "__rust_"];

/// Whether a compiler may know more about a declared function than its attributes say.
pub fn is_library_function(function: &Function) -> bool {
    let is_float = |ty: &Type| matches!(ty, Type::Float(_));
    let allocates = |a: &Attribute| matches!(a, Attribute::Other(name, _) if name.starts_with("alloc"));
    let is_mathematical =
        function.name.len() > 2 && is_float(&function.result) && function.params.iter().any(|p| is_float(&p.ty));
    LIBRARY.contains(&function.name.as_str())
        || LIBRARY_PREFIXES.iter().any(|prefix| function.name.starts_with(prefix))
        || function.attributes.iter().any(allocates)
        || is_mathematical
}

fn vet_attributes(attributes: &Attributes) -> Result<(), String> {
    attributes.iter().try_for_each(|attribute| match attribute {
        Attribute::Flag(Flag::ReturnsTwice) => Err("the attribute returns_twice".into()),
        Attribute::Other(name, _) if name == "nofpclass" || name.contains("sanitize_") => Ok(()),
        Attribute::Other(name, _) if !INERT_ATTRIBUTES.contains(&name.as_str()) => Err(format!("the attribute {name}")),
        _ => Ok(()),
    })
}

fn vet_signature(function: &Function) -> Result<(), String> {
    let params = function.params.iter().map(|param| &param.attributes);
    [&function.attributes, &function.result_attributes].into_iter().chain(params).try_for_each(vet_attributes)
}

impl<'a> Pair<'a> {
    pub(super) fn vet(&mut self, side: Side) -> Result<(), String> {
        let function = self.side(side).function;
        self.vet_header(function).map_err(|construct| self.locate(side, None, construct))?;
        let mut casts = (false, false);
        for (id, inst) in function.body() {
            self.vet_inst(side, inst).map_err(|construct| self.locate(side, Some(id), construct))?;
            match &inst.op {
                Op::Cast { op: op @ (CastOp::PtrToInt | CastOp::IntToPtr), .. } => {
                    casts.0 = true;
                    self.makes_pointers |= *op == CastOp::IntToPtr;
                }
                Op::Cast { op: CastOp::AddrSpaceCast, value, .. } => {
                    let spaces = [&inst.ty, function.type_of(value)].map(|ty| ty.address_space().unwrap_or(0));
                    casts.1 |= spaces.iter().any(|&space| {
                        space != 0 && self.target.space(space).segment != Some(0) && self.window(space) == 0
                    });
                }
                _ => continue,
            }
            if casts == (true, true) {
                return Err(self.locate(
                    side,
                    Some(id),
                    "the integer value of an address that may have changed its space",
                ));
            }
        }
        Ok(())
    }

    fn vet_header(&mut self, function: &Function) -> Result<(), String> {
        vet_signature(function)?;
        if function.params.iter().skip(63).any(|param| param.ty.address_space().is_some()) {
            return Err("a pointer among the parameters after the 63rd".into());
        }
        function.params.iter().try_for_each(|param| self.vet_type(&param.ty).map(drop))
    }

    /// The number of scalars in a value of the type.
    fn vet_type(&mut self, ty: &Type) -> Result<u64, String> {
        let lanes = match ty {
            Type::Void => 0,
            Type::Int(width) if *width > WIDEST_INTEGER => {
                return Err(format!("an integer of over {WIDEST_INTEGER} bits"));
            }
            Type::Int(_) | Type::Float(_) => 1,
            Type::Ptr(space) => {
                let bits = self.layout.pointer_bits(*space);
                let is_address = bits <= self.address_bits.min(64)
                    && bits == self.layout.index_bits(*space)
                    && bits.is_multiple_of(8);
                let hidden = self.code.as_ref().and_then(|code| code.architecture.hidden_memory);
                if !is_address && hidden.is_none_or(|hidden| hidden.descriptor_space != *space) {
                    return Err(format!("a pointer of address space {space}, which is more than an address"));
                }
                self.null_may_hold_object |= *space != 0;
                1
            }
            Type::Vector(count, element) => self.vet_type(element)? * u64::from(*count),
            Type::Array(count, element) => self.vet_type(element)?.max(1).saturating_mul(*count),
            Type::Struct(body) => body.fields.iter().try_fold(0, |sum, field| match sum {
                0..=MOST_LANES => Ok::<_, String>(sum + self.vet_type(field)?.max(1)),
                _ => Ok(sum),
            })?,
            Type::ScalableVector(..) | Type::Opaque(_) => return Err(format!("the type {ty}")),
        };
        if lanes > MOST_LANES { Err(format!("a value of over {MOST_LANES} elements")) } else { Ok(lanes) }
    }

    fn vet_inst(&mut self, side: Side, inst: &'a Inst) -> Result<(), String> {
        self.vet_type(&inst.ty)?;
        inst.metadata.iter().try_for_each(|attachment| self.vet_metadata(side, attachment))?;
        match &inst.op {
            Op::Other(other) => return Err(format!("the instruction {}", other.opcode)),
            Op::Load { access, .. } | Op::Store { access, .. } => self.has_atomics |= access.atomic.is_some(),
            Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence(_) => self.has_atomics = true,
            _ => {}
        }
        let mut callee = None;
        if let Some(call) = inst.op.as_call() {
            let arguments = call.arguments.iter().map(|argument| &argument.attributes);
            [&call.attributes, &call.result_attributes].into_iter().chain(arguments).try_for_each(vet_attributes)?;
            let declared = call.callee.as_global().and_then(|name| self.side(side).module.functions.get(name));
            declared.into_iter().try_for_each(vet_signature)?;
            callee = declared.map(|_| &call.callee);
        }
        let mut result = Ok(());
        inst.op.for_each_operand(|operand| {
            if let (Value::Const(constant), true) = (operand, result.is_ok())
                && !matches!(constant.ty, Type::Int(..=WIDEST_INTEGER) if operand.as_bits().is_some())
                && !callee.is_some_and(|callee| std::ptr::eq(callee, operand))
            {
                result = self.vet_type(&constant.ty).and_then(|_| self.use_constant(side, constant));
            }
        });
        result
    }

    fn vet_metadata(&mut self, side: Side, attachment: &Attachment) -> Result<(), String> {
        let module = self.side(side).module;
        let tags = match &attachment.kind {
            MetadataKind::Other(name) if !INERT_METADATA.contains(&name.as_str()) => {
                return Err(format!("the metadata !{name}"));
            }
            _ if self.ignore.contains(Ignored::TBAA) => return Ok(()),
            MetadataKind::Tbaa => smallvec::smallvec![attachment.node],
            MetadataKind::TbaaStruct => {
                module.node(attachment.node).operands().iter().filter_map(|o| o.as_node()).collect()
            }
            _ => smallvec::SmallVec::<[_; 2]>::new(),
        };
        for id in tags {
            if !self.side(side).tbaa.contains_key(&id) {
                let tag = self.tags.tag(module, id).ok_or("a TBAA tag that is malformed or in the sized format")?;
                self.sides[side as usize].tbaa.insert(id, tag);
            }
        }
        Ok(())
    }
}
