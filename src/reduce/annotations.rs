//! Reductions that leave the function's instructions in place, and remove what is said about them or around them.

use super::draft::{Choice, Draft, zero};
use ldst_ir::{Attributes, Flags, Function, Global, Header, Inst, MetadataKind, Op, Value};

pub(super) fn is_debug_information(inst: &Inst) -> bool {
    let callee = inst.op.as_call().and_then(|call| call.callee.as_global());
    matches!(inst.op, Op::DebugRecord { .. }) || callee.is_some_and(|name| name.starts_with("llvm.dbg."))
}

/// Removes the linkage, which also keeps a compiler from deleting the function once it has no callers.
pub(super) fn plain_header(draft: &mut Draft, choice: &mut Choice) {
    let header = &mut draft.function.header;
    if choice.take() {
        header.constants.clear();
    }
    if choice.take() {
        header.convention = None;
    }
    if choice.take() {
        let Header { convention, variadic, metadata, space, constants, .. } = header.clone();
        *header = Header { convention, variadic, metadata, space, constants, ..Header::default() };
    }
}

pub(super) fn drop_other_bodies(draft: &mut Draft, choice: &mut Choice) {
    for function in draft.module.functions.values_mut().filter(|function| function.is_definition() && choice.take()) {
        *function = function.declaration();
    }
}

pub(super) fn drop_debug_information(draft: &mut Draft, choice: &mut Choice) {
    if !choice.take() {
        return;
    }
    draft.module.named_metadata.clear();
    draft.module.globals.values_mut().for_each(|global| global.metadata.clear());
    for function in draft.module.functions.values_mut().chain([&mut draft.function]) {
        let Function { header, blocks, insts, .. } = function;
        header.metadata.clear();
        blocks.iter_mut().for_each(|block| block.insts.retain(|id| !is_debug_information(&insts[id.0 as usize])));
        for inst in insts {
            // A loop's metadata holds its locations.
            inst.metadata.retain(|attachment| !matches!(attachment.kind, MetadataKind::Dbg | MetadataKind::Loop));
            inst.metadata.retain(|attachment| attachment.kind != MetadataKind::Other("DIAssignID".into()));
        }
    }
}

pub(super) fn drop_metadata(draft: &mut Draft, choice: &mut Choice) {
    for id in draft.ids() {
        draft.function[id].metadata.retain(|_| !choice.take());
    }
}

pub(super) fn drop_attributes(draft: &mut Draft, choice: &mut Choice) {
    let mut thin = |attributes: &mut Attributes| attributes.0.retain(|_| !choice.take());
    for id in draft.ids() {
        if let Op::Call(call) | Op::Invoke { call, .. } = &mut draft.function[id].op {
            thin(&mut call.attributes);
            thin(&mut call.result_attributes);
            call.arguments.iter_mut().for_each(|argument| thin(&mut argument.attributes));
        }
    }
    for function in draft.module.functions.values_mut().chain([&mut draft.function]) {
        thin(&mut function.attributes);
        thin(&mut function.result_attributes);
        function.params.iter_mut().for_each(|param| thin(&mut param.attributes));
    }
}

/// Resets a field to its default, if it is not that yet and the choice says so.
fn reset<T: Default + PartialEq>(field: &mut T, choice: &mut Choice) {
    if *field != T::default() && choice.take() {
        *field = T::default();
    }
}

/// Flags, volatility, orderings and bundles.
pub(super) fn drop_flags(draft: &mut Draft, choice: &mut Choice) {
    for id in draft.ids() {
        match &mut draft.function[id].op {
            Op::Binary { flags, .. } | Op::Cast { flags, .. } | Op::ICmp { flags, .. } | Op::Gep { flags, .. } => {
                reset::<Flags>(flags, choice);
            }
            Op::Load { access, .. } | Op::Store { access, .. } => {
                reset(&mut access.volatile, choice);
                reset(&mut access.atomic, choice);
            }
            Op::AtomicRmw { access, .. } | Op::CmpXchg { access, .. } => reset(&mut access.volatile, choice),
            Op::Call(call) | Op::Invoke { call, .. } => {
                reset(&mut call.style.tail, choice);
                reset(&mut call.bundles, choice);
            }
            _ => {}
        }
    }
}

/// Makes a variable external, or failing that makes it zero.
pub(super) fn plain_variables(draft: &mut Draft, choice: &mut Choice) {
    for global in draft.module.globals.values_mut().filter(|global| global.initializer.is_some()) {
        if let (true, Value::Const(zero)) = (choice.take(), zero(&global.ty)) {
            global.initializer = Some(zero);
        }
        if choice.take() {
            *global = Global { space: global.space, align: global.align, ..Global::new(global.ty.clone(), None) };
        }
    }
}
