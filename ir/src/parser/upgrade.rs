//! Old forms of intrinsics that LLVM still reads, in the form that it gives them.

use crate::{Attribute, Call, Module, Op};

/// Where a `memcpy`, a `memmove` or a `memset` with five arguments has its alignment.
const ALIGNMENT: usize = 3;

fn is_old_transfer(name: &str, arguments: usize) -> bool {
    arguments == 5 && ["llvm.memcpy.p", "llvm.memmove.p", "llvm.memset.p"].iter().any(|stem| name.starts_with(stem))
}

pub(super) fn upgrade(module: &mut Module) {
    if !module.functions.values().any(|function| is_old_transfer(&function.name, function.params.len())) {
        return;
    }
    for function in module.functions.values_mut() {
        if is_old_transfer(&function.name, function.params.len()) {
            function.params.remove(ALIGNMENT);
        }
        for inst in &mut function.insts {
            if let Op::Call(call) = &mut inst.op {
                move_alignment(call);
            }
        }
    }
}

/// Makes the alignment an attribute of the pointers. Anything but a constant stays, for the verifier to refuse.
fn move_alignment(call: &mut Call) -> Option<()> {
    let name = call.callee.as_global().filter(|name| is_old_transfer(name, call.arguments.len()))?;
    let pointers = if name.starts_with("llvm.memset") { 1 } else { 2 };
    let align = call.arguments[ALIGNMENT].value.as_bits()?.to_u64()?.max(1);
    let align = Some(align).filter(|align| align.is_power_of_two() && *align <= crate::limits::ALIGNMENT)?;
    call.arguments.remove(ALIGNMENT);
    for pointer in &mut call.arguments[..pointers] {
        pointer.attributes.0.retain(|attribute| !matches!(attribute, Attribute::Align(_)));
        pointer.attributes.0.push(Attribute::Align(align));
    }
    Some(())
}
