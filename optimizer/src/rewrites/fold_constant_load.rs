//! Reads a global's initializer at a constant offset, through any change of type that keeps pointers whole.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "fold-constant-load",
    summary: "Replace a load from a constant global by its value.",
    guards: &[IsConstant, InitializerIsFinal, NotVolatile],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

/// Words of a global's linkage that let its initial contents differ from its initializer.
const REPLACEABLE: &[&str] = &["weak", "linkonce", "common", "appending", "externally_initialized"];

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let global = cx.global(cx.effect(id).location()?.object)?;
    let load = cx.load(id).filter(|load| load.access.atomic.is_none())?;
    let address = cx.address(load.pointer);
    when(address.terms.is_empty() && address.root.as_global().is_some())?;
    let initializer = global.initializer.as_ref()?;
    cx.require(IsConstant, global.is_constant)?;
    cx.require(InitializerIsFinal, !global.linkage.iter().any(|word| REPLACEABLE.contains(&word.as_str())))?;
    cx.require_plain(id)?;
    let value = read_constant(cx, initializer, address.offset.try_into().ok()?, load.ty)?;
    cx.edit(id).finish_replacing(id, value)
}
