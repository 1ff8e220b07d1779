//! All addresses of a loop that differ by a constant share one pointer, if their accesses can add that by themselves.
//! The pointer has no flags: it is computed for iterations that make no access, and for the one after the last.

use super::prelude::*;
use crate::analysis::{Counter, Loop};

pub static REWRITE: Rewrite = Rewrite {
    name: "reduce-strength",
    summary: "Turn an address that a loop's counter indexes into a pointer that the loop advances.",
    guards: &[IndexCannotWrap],
    stages: &[Stage::Strides],
    fires_on: any_target,
    anchor: On::LOAD.union(On::STORE),
    run,
};

/// The one term of an address that changes in a loop, and its counter.
pub(super) fn moving_term<'a>(cx: &Cx<'a>, within: &Loop, pointer: &'a Value) -> Option<(Term, Counter<'a>)> {
    let address = cx.address(pointer);
    let mut moving = address.terms.into_iter().filter(|term| !cx.is_outside(within, &term.index));
    let term = moving.next().filter(|_| moving.next().is_none() && cx.is_outside(within, address.root))?;
    cx.counter(within, &term.index).map(|counter| (term, counter))
}

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let (within, first) = (cx.loop_of(id)?, cx.transfer(id)?);
    let (term, counter) = moving_term(cx, within, first.pointer)?;
    cx.require(IndexCannotWrap, counter.extends_exactly(term.extension))?;
    let stride = term.scale.checked_mul(counter.step)?;
    let mut edit = cx.edit(cx.body.terminator(within.entry));
    let start = start_of(&mut edit, within, first.pointer, &counter)?;
    let pointer = edit.phi(within.header, edit.type_of(&start), Vec::new());
    let bytes = |edit: &mut Builder, count: i64| {
        let count = Value::int(edit.index_bits(&pointer), count.into());
        edit.gep(Flags::empty(), Type::Int(8), pointer.clone(), count)
    };
    edit.move_to(cx.body.terminator(within.latch));
    let next = bytes(&mut edit, stride);
    edit.set_incoming(&pointer, vec![(start, within.entry), (next, within.latch)]);
    let mut replaced = Vec::new();
    for access in cx.events_in(within)?.into_iter().filter_map(|event| cx.transfer(event)) {
        let (Some(offset), &Value::Inst(old)) = (first.location.distance_to(access.location), access.pointer) else {
            continue;
        };
        if (offset == 0 || cx.fits_users(old, offset)) && !replaced.contains(&old) {
            edit.move_to(old);
            let new = bytes(&mut edit, offset);
            edit.replace(old, new);
            replaced.push(old);
        }
    }
    edit.finish()
}

/// The address in the first iteration, from its root and its terms, so that nothing in it wraps at a narrow width.
fn start_of<'a>(edit: &mut Builder<'_, 'a>, within: &Loop, pointer: &'a Value, counter: &Counter) -> Option<Value> {
    let (address, bits) = (edit.cx.address(pointer), edit.index_bits(pointer));
    let mut start = edit.recomputed(within, address.root, None, false)?;
    for term in address.terms {
        let index = edit.recomputed(within, &term.index, Some((counter.phi, counter.start)), false)?;
        let extension = if term.extension == Extension::Zero { CastOp::ZExt } else { CastOp::SExt };
        let index = edit.cast(extension, index, Type::Int(bits));
        let bytes = edit.binary(BinaryOp::Mul, index, Value::int(bits, term.scale.into()));
        start = edit.gep(Flags::empty(), Type::Int(8), start, bytes);
    }
    Some(edit.gep(Flags::empty(), Type::Int(8), start, Value::int(bits, address.offset.into())))
}
