//! Loads only the bytes that something reads, however many users there are and whatever they compute.

use super::{Cx, pass};
use crate::context::when;
use crate::machine::{At, Base, Fill, Inst, Mem, Op, SIZES, Value, mask};

pass!(
    SHRINK_LOAD,
    "shrink-load",
    "Make a load narrower when all that its users read lies in fewer bytes.",
    [NotVolatile, NotAtomic, ByteOrder],
    run,
    redefines_loads
);

/// One bit for each byte of the loaded value that is read, from the least significant up.
fn bytes_read(cx: &Cx, load: &Inst, mem: &Mem) -> u64 {
    let size = mem.bytes / load.defs.len() as u32;
    let of_register = |(index, &def)| {
        let read = cx.usage().read(def);
        let sign = u64::from(mem.fill == Fill::Sign && read & !mask(8 * size) != 0) << (size - 1);
        let bytes = (0..size).filter(|byte| read >> (8 * byte) & 0xff != 0).fold(sign, |all, byte| all | 1 << byte);
        bytes << (size as usize * if cx.code.big_endian { load.defs.len() - 1 - index } else { index })
    };
    load.defs.iter().enumerate().map(of_register).sum()
}

fn run(cx: &mut Cx, at: At) -> Option<()> {
    let load = cx.code.at(at);
    let mem = cx.single(at, Op::Load).filter(|mem| mem.descriptor.is_none() && !matches!(mem.base, Base::Area(..)))?;
    let read = bytes_read(cx, load, mem);
    when(read != 0)?;
    let (low, high) = (read.trailing_zeros(), 64 - read.leading_zeros());
    let part = |low: u32, size: u32, big_endian| {
        mem.part((if big_endian { mem.bytes - low - size } else { low }).into(), size)
    };
    let sizes = SIZES.into_iter().rev().filter(|&size| size < mem.bytes && (size >= 4 || !mem.is_uniform));
    let (low, size) = sizes.map(|size| (low - low % size.min(4), size)).find(|&(low, size)| {
        (high..=mem.bytes).contains(&(low + size)) && cx.machine.allows(&part(low, size, cx.code.big_endian))
    })?;
    cx.require_plain(mem)?;
    let (narrow, load, bits) = (part(low, size, cx.big_endian()).plain(), load.clone(), 8 * mem.bytes);
    cx.replace(at, 1, |b| {
        let kept = b.load(Op::Load, narrow, load.defs[0].width(), &[]);
        b.redefine(&load, &Value::zero(bits).replacing(8 * low, kept));
    })
}
