//! Takes each byte from the nearest access that knows it, and joins the pieces through a vector.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "forward-pieces",
    summary: "Assemble a load from several earlier stores and loads.",
    guards: &[NotVolatile, NoClobberBetween, NoSyncBetween, KeepsProvenance, NoPoisonSpread],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::LOAD,
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let sources = Some(cx.sources(id)).filter(|sources| sources.len() > 1)?;
    let load = cx.load(id).filter(|load| load.access.atomic.is_none())?;
    let all = load.location.mask()?;
    when(sources.iter().fold(0, |known, source| known | source.bytes) == all)?;
    cx.require_plain(id)?;
    let (mut edit, mut missing, mut pieces) = (cx.edit(id), all, Vec::new());
    for source in sources {
        let bytes = source.bytes & missing;
        let Some(value) = when(bytes != 0).and_then(|()| edit.known_value(source, bytes, &load)) else { continue };
        let skipped = if source.kind == Kind::Fill { 0 } else { source.offset };
        for run in runs(bytes) {
            let from = (i64::from(run.start) + skipped) as u32;
            pieces.push((run.start, Piece { value: value.clone(), from, size: run.len() as u32 }));
        }
        missing &= !bytes;
    }
    when(missing == 0 && pieces.len() > 1)?;
    pieces.sort_by_key(|(at, _)| *at);
    let joined = edit.join(pieces.into_iter().map(|(_, piece)| piece).collect());
    let value = edit.convert(joined, load.ty);
    edit.finish_replacing(id, value)
}
