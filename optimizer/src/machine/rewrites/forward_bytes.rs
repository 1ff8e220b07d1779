//! Takes a load's bytes from an earlier store. Lowering makes new chances for this, by expanding block operations.

use super::{Cx, pass};
use crate::Guard;
use crate::machine::{At, Fill, Op};

pass!(
    FORWARD_BYTES,
    "forward-bytes",
    "Take the bytes of a load from the registers of an earlier store.",
    [NotVolatile, Covered, NoClobberBetween, NoSyncBetween, ByteOrder],
    run,
    redefines_loads
);

fn run(cx: &mut Cx, at: At) -> Option<()> {
    let (load, mem) = (cx.code.at(at), cx.single(at, Op::Load).filter(|mem| mem.descriptor.is_none())?);
    let (from, stored) = cx.before(at).find_map(|earlier| {
        let stored = cx.single(earlier, Op::Store).filter(|stored| stored.has_same_base(mem))?;
        (stored.offset..stored.end()).contains(&mem.offset).then_some((earlier, stored))
    })?;
    cx.require_plain(mem)?;
    cx.require(Guard::Covered, mem.end() <= stored.end())?;
    cx.cross(load, from, at)?;
    let (start, count) = ((mem.offset - stored.offset) as u32, (mem.end().min(stored.end()) - mem.offset) as u32);
    let bytes = cx.code.stored(cx.code.at(from), stored.bytes).bytes(start, count, cx.big_endian());
    let (load, bytes) = (load.clone(), bytes.resized(8 * mem.bytes, Fill::Zero));
    cx.replace(at, 1, |b| b.redefine(&load, &bytes))
}
