//! The bytes of an `alloca` die with the frame, whether or not its address was captured. Those from `malloc`
//! are lost with it only if it was not.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "drop-local-store",
    summary: "Delete a write to a local that nothing reads before the function returns.",
    guards: &[IsLocal, NotVolatile, NoReadBetween],
    stages: &[Stage::Remove],
    fires_on: any_target,
    anchor: On::STORE.union(On::CALL),
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let effect = cx.effect(id);
    when(!effect.traits.contains(Traits::ATOMIC))?;
    let (object, is_private) = effect.location().map(|location| (location.object, location.is_private))?;
    when(matches!(object, Object::Local(_) | Object::Heap(_) | Object::NoaliasParam(_)))?;
    let fate = cx.fate(id);
    when(fate.at_end != 0 && fate.unknown == 0)?;
    cx.require(IsLocal, matches!((object, is_private), (Object::Local(_), _) | (Object::Heap(_), true)))?;
    cx.require_plain(id)?;
    when(fate.unseen(cx, fate.all) == fate.all)?;
    cx.edit(id).finish_removing(id)
}
