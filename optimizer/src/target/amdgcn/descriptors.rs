//! Merges of accesses through one descriptor. Each joins the registers of two instructions into one tuple.

use crate::Guard;
use crate::context::when;
use crate::machine::rewrites::{Cx, pass};
use crate::machine::*;
use ldst_ir::{self as ir, Flags, Function};

pass!(
    MERGE_UNIFORM_LOADS,
    "merge-uniform-loads",
    "Make one scalar buffer load, of up to 16 words, of two that touch.",
    [NoGap],
    |cx, at| merge(cx, at, |a, b| (a == DescriptorKind::UniformBuffer && a == b).then_some(a))
);

pass!(
    MERGE_BUFFER_ACCESSES,
    "merge-buffer-accesses",
    "Make one buffer load or store, of up to four words, of two that touch.",
    [NoGap, SamePolicy, NoSwizzle, NoClobberBetween, NoReadBetween],
    |cx, at| merge(cx, at, |a, b| (a == DescriptorKind::Buffer && a == b).then_some(a))
);

pass!(
    MERGE_TYPED_ACCESSES,
    "merge-typed-accesses",
    "Make one typed buffer load or store of two that touch, with a format that has the components of both.",
    [NoGap, FormatsJoin, NoClobberBetween],
    merge_typed
);

pass!(
    MERGE_IMAGE_LOADS,
    "merge-image-loads",
    "Make one load of two that read different channels of one texel.",
    [MasksDisjoint, NoClobberBetween],
    merge_images
);

/// In a policy: consecutive offsets are not consecutive in memory.
const SWIZZLED: u32 = 1 << 3;

/// The formats with one to four 32-bit components: for each kind of number its name, and their numbers on GFX9 and on
/// GFX11.
pub const FORMATS: [(&str, [[u32; 4]; 2]); 3] = [
    ("UINT", [[68, 75, 77, 78], [20, 48, 58, 61]]),
    ("SINT", [[84, 91, 93, 94], [21, 49, 59, 62]]),
    ("FLOAT", [[116, 123, 125, 126], [22, 50, 60, 63]]),
];

/// The row of [`FORMATS`] and the number of components. `column` is the generation's.
pub fn components(column: usize, format: u32) -> Option<(usize, usize)> {
    FORMATS
        .iter()
        .enumerate()
        .find_map(|(row, (_, numbers))| Some((row, 1 + numbers[column].iter().position(|&n| n == format)?)))
}

/// Whether an offset is a sum that does not wrap.
pub fn is_exact_sum(function: &Function, offset: &ir::Value) -> bool {
    let ir::Value::Inst(id) = offset else { return false };
    matches!(function[*id].op, ir::Op::Binary { flags, .. } if flags.contains(Flags::NUW))
}

fn merge(cx: &mut Cx, at: At, kind: impl Fn(DescriptorKind, DescriptorKind) -> Option<DescriptorKind>) -> Option<()> {
    let (meeting, merged) =
        cx.neighbour(at, |a, b| joined(cx, a, b, kind(a.descriptor.as_ref()?.kind, b.descriptor.as_ref()?.kind)?))?;
    cx.concatenate(meeting, merged, |mem| mem.offset)
}

fn joined(cx: &Cx, a: &Mem, b: &Mem, kind: DescriptorKind) -> Option<Mem> {
    let (low, high) = if a.offset < b.offset { (a, b) } else { (b, a) };
    let (first, second) = (low.descriptor.as_ref()?, high.descriptor.as_ref()?);
    let descriptor = Some(Descriptor { kind, ..first.clone() });
    let merged = Mem { descriptor, is_invariant: a.is_invariant && b.is_invariant, ..low.part(0, a.bytes + b.bytes) };
    when(a.bytes >= 4 && b.bytes >= 4 && (0..=16).contains(&(high.offset - low.end())) && cx.machine.allows(&merged))?;
    cx.require(Guard::NoGap, low.end() == high.offset)?;
    cx.require(Guard::NoSwizzle, (first.policy | second.policy) & SWIZZLED == 0)?;
    cx.require(Guard::SamePolicy, (first.policy ^ second.policy) & !SWIZZLED == 0)?;
    Some(merged)
}

fn merge_typed(cx: &mut Cx, at: At) -> Option<()> {
    let column = usize::from(cx.machine.lockstep_threads() == 32);
    let (meeting, merged) = cx.neighbour(at, |a, b| {
        let [first, second] = [a, b].map(|mem| match mem.descriptor.as_ref()?.kind {
            DescriptorKind::Typed(format) => {
                Some(components(column, format).filter(|&(_, count)| 4 * count == mem.bytes as usize))
            }
            _ => None,
        });
        let (rows, count) = ([first?, second?].map(|each| each.map(|(row, _)| row)), (a.bytes + b.bytes) as usize / 4);
        let format = *FORMATS[rows[0].or(rows[1])?].1[column].get(count - 1)?;
        let merged = joined(cx, a, b, DescriptorKind::Typed(format))?;
        cx.require(Guard::FormatsJoin, rows[0] == rows[1]).map(|()| merged)
    })?;
    cx.concatenate(meeting, merged, |mem| mem.offset)
}

fn channels(mem: &Mem) -> Option<u32> {
    if let DescriptorKind::Image(channels) = mem.descriptor.as_ref()?.kind { Some(channels) } else { None }
}

fn merge_images(cx: &mut Cx, at: At) -> Option<()> {
    let (meeting, merged) = cx.neighbour(at, |a, b| {
        let (low, high) = (channels(a)?.min(channels(b)?), channels(a)?.max(channels(b)?));
        let first = a
            .descriptor
            .as_ref()
            .filter(|first| b.descriptor.as_ref().is_some_and(|second| first.policy == second.policy))?;
        // The results come in the order of the channels, so one load's must all be below the other's.
        cx.require(Guard::MasksDisjoint, low < 1 << high.trailing_zeros())?;
        let descriptor = Some(Descriptor { kind: DescriptorKind::Image(low | high), ..first.clone() });
        Some(Mem { descriptor, ..a.part(0, 4 * (low | high).count_ones()) })
    })?;
    let (at, mut pair) = cx.gather(meeting);
    pair.sort_by_key(|inst| inst.access().and_then(channels));
    cx.replace(at, 2, |b| {
        let texel = b.load(Op::Load, merged, Width::W32, &[]);
        let mut words = texel.chunks(32).into_iter().cycle();
        pair.iter().for_each(|load| b.redefine(load, &Value::concat(words.by_ref().take(load.defs.len()))));
    })
}
