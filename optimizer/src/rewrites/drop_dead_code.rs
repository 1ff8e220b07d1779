//! Deletes an instruction whose result is unused. Undefined behaviour that it had goes with it.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "drop-dead-code",
    summary: "Delete an unused instruction or call that has no effect.",
    guards: &[NoSideEffects, AlwaysReturns],
    stages: &[Stage::Simplify, Stage::Remove, Stage::Lower],
    fires_on: any_target,
    anchor: On::PURE.union(On::CALL),
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    when(cx.body.use_count(id) == 0)?;
    if let Op::Call(call) = cx.op(id) {
        // A call without a result is there for an effect, even one that no attribute can describe.
        when(cx.inst(id).ty != Type::Void && call.bundles.is_empty() && is_function(cx, &call.callee))?;
        let effect = cx.effect(id);
        cx.require(NoSideEffects, !effect.traits.contains(Traits::RETYPE))?;
        cx.require(AlwaysReturns, !effect.traits.contains(Traits::EXIT))?;
    }
    cx.edit(id).finish_removing(id)
}

/// Not inline assembly, nor a pointer.
fn is_function(cx: &Cx, callee: &Value) -> bool {
    callee.as_global().is_some_and(|name| cx.module.functions.contains_key(name))
}
