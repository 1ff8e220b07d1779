//! Two words or double words of local memory in one instruction, which has an offset of eight bits for each.

use super::LOCAL;
use crate::context::when;
use crate::machine::rewrites::{Cx, pass};
use crate::machine::*;

pass!(
    PAIR_LOCAL_ACCESSES,
    "pair-local-accesses",
    "Make a ds_read2 or ds_write2 of two accesses, with a stride of 64 or a new base if their offsets need it.",
    [NotAtomic, OffsetFits, NoClobberBetween, NoReadBetween, NoSyncBetween],
    run
);

/// How many elements one step of the offset fields must be.
pub fn stride(bytes: u32, offset: i64, distance: i64) -> Option<i64> {
    let fits = |unit: i64| {
        [offset, offset + distance].iter().all(|each| each % unit == 0 && (0..256).contains(&(each / unit)))
    };
    [1, 64].into_iter().find(|stride| fits(stride * i64::from(bytes)))
}

/// Only the distance must fit: selection adds the first offset to the base if that is too large.
fn run(cx: &mut Cx, at: At) -> Option<()> {
    let (meeting, pair) = cx.neighbour(at, |a, b| {
        let (bytes, distance) = (i64::from(a.bytes), (a.offset - b.offset).abs());
        when(
            a.space == LOCAL && a.bytes == b.bytes && matches!(bytes, 4 | 8) && distance > 0 && distance % bytes == 0,
        )?;
        let distance = cx.fitted(distance, |distance| stride(a.bytes, 0, distance).is_some())?;
        Some(Mem {
            shape: Shape::Pair(distance),
            fill: Fill::Any,
            ..if a.offset < b.offset { a.clone() } else { b.clone() }
        })
    })?;
    cx.concatenate(meeting, pair, |mem| mem.offset)
}
