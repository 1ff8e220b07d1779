//! Whatever the memory holds refines poison. It does not refine undef, since it may be poison itself.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "drop-poison-store",
    summary: "Delete a store of poison.",
    guards: &[OnlyPoison, NotVolatile, NotAtomic],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::STORE,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Op::Store { value, .. } = cx.op(id) else { return None };
    let kind = &value.as_constant()?.kind;
    when(matches!(kind, ConstantKind::Poison | ConstantKind::Undef))?;
    cx.require(OnlyPoison, *kind == ConstantKind::Poison)?;
    cx.require_plain(id)?;
    cx.edit(id).finish_removing(id)
}
