//! Loads extra lanes and drops them, so that the target need not split the load.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "widen-load",
    summary: "Widen a vector load of an odd length to a legal one.",
    guards: &[Dereferenceable, NoaliasHolds, NotVolatile, MetadataHolds],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Type::Vector(count, lane) = &cx.inst(id).ty else { return None };
    let load = cx.load(id).filter(|load| !count.is_power_of_two() && load.access.atomic.is_none())?;
    let size = load.size().next_power_of_two();
    when(cx.is_legal(load.location.space, size, load.align()))?;
    cx.require_plain(id)?;
    cx.require_speculable(load.pointer, &load.location.part(0, size))?;
    let mut edit = cx.edit(id);
    let ty = Type::Vector(count.next_power_of_two(), lane.clone());
    let metadata = cx.inherited(&[id], Derivation::Speculated, Hazards::empty());
    let wide = edit.load(ty, load.pointer.clone(), load.align(), metadata);
    let value = edit.slice(wide, 0, load.ty);
    edit.finish_replacing(id, value)
}
