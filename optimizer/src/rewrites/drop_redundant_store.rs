//! The value was just loaded from these bytes, or stored to them.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "drop-redundant-store",
    summary: "Delete a store of the value that the memory already holds.",
    guards: &[NotVolatile, NotAtomic, NoClobberBetween, NoSyncBetween, SameAddress],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::STORE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let store = cx.store(id)?;
    let value = store.value();
    when(cx.used_once(&value).is_none_or(|only| is_load(cx.op(only))))?;
    let holds_value = |source: &&Source| {
        cx.transfer(source.id).is_some_and(|known| known.access.is_plain() && known.value() == value)
    };
    let source = cx.sources(id).iter().find(holds_value)?;
    cx.require(SameAddress, source.offset == 0)?;
    cx.require_plain(id)?;
    cx.require_current(source, source.bytes)?;
    cx.edit(id).finish_removing(id)
}
