//! The store can then be trimmed, or merged with its neighbours.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "expand-memset",
    summary: "Turn a memset that one store can do into that store.",
    guards: &[NotVolatile, AlignmentHolds],
    stages: &[Stage::Remove],
    fires_on: any_target,
    anchor: On::CALL,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let Intrinsic::Fill { to, byte, .. } = cx.intrinsic(id)? else { return None };
    let location = cx.effect(id).location()?;
    let stated = cx.op(id).as_call()?.arguments[0].attributes.align().unwrap_or(1);
    let (size, known) = (location.size.filter(|size| size.is_power_of_two())?, stated.max(cx.known_align(to, 0)));
    when(cx.is_legal(location.space, size, known))?;
    cx.require_plain(id)?;
    let mut edit = cx.edit(id);
    let bytes = edit.splat(byte.clone(), &if size == 1 { Type::Int(8) } else { Type::vector(size, Type::Int(8)) });
    let value = edit.as_immediate(bytes);
    edit.store(value, to.clone(), cx.natural_align(known, size), Vec::new());
    edit.finish_removing(id)
}
