//! A float that is only loaded and stored is moved as an integer of the same width, if the target has one. Both are
//! poison as a whole, so nothing spreads.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "copy-float-as-integer",
    summary: "Copy a float through an integer register.",
    guards: &[NotVolatile],
    stages: &[Stage::Lower],
    fires_on: any_target,
    anchor: On::STORE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let store = cx.store(id).filter(|store| matches!(store.ty, Type::Float(_)) && store.access.atomic.is_none())?;
    let load = cx.sole_load(&store.value()).filter(|load| load.access.atomic.is_none())?;
    when(cx.layout.legal_int_widths().contains(&(store.size() * 8)))?;
    cx.require_plain(load.id)?;
    cx.require_plain(id)?;
    let mut edit = cx.edit(load.id);
    let value = edit.load_part(&load, 0, Type::Int(store.size() * 8));
    edit.move_to(id);
    edit.store_part(&store, 0, value);
    edit.remove(id);
    edit.finish_removing(load.id)
}
