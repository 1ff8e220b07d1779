//! Two masked accesses of one type, the second just above the first in memory. Stores meet at the second, and loads
//! at the first. The new access claims only the alignment that its object proves, since a claim may not bind when
//! every lane is off.

use super::prelude::*;
use crate::analysis::Masked;
use ldst_ir::Attribute;

pub static REWRITE: Rewrite = Rewrite {
    name: "combine-masked",
    summary: "Merge two neighbouring masked loads or stores under their joined masks.",
    guards: &[NoGap, NoClobberBetween, NoSyncBetween],
    stages: &[Stage::Sink],
    fires_on: any_target,
    anchor: On::CALL,
    run,
};

fn masked<'a>(cx: &Cx<'a>, id: InstId) -> Option<Masked<'a>> {
    let (Intrinsic::MaskedLoad(access) | Intrinsic::MaskedStore(access)) = cx.intrinsic(id)? else { return None };
    Some(access)
}

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let (high, effect) = (masked(cx, id)?, cx.effect(id));
    let (ty, location) = (cx.type_of(high.lanes), effect.location()?);
    let size = cx.shape(ty).filter(|shape| shape.pointer.is_none())?.size;
    let earlier = cx.walk(id, Direction::Backward).filter(|visit| visit.is_certain).map(|visit| visit.event);
    earlier.filter(|&event| cx.effect(event).kind == effect.kind).find_map(|first| {
        let (low, low_location) = (masked(cx, first)?, cx.effect(first).location()?);
        let distance = low_location.distance_to(location).filter(|&distance| distance > 0)?;
        when(cx.type_of(low.lanes) == ty && cx.is_legal(location.space, 2 * size, cx.known_align(low.pointer, 0)))?;
        cx.require(NoGap, distance == i64::from(size))?;
        if effect.kind == Kind::MaskedStore {
            cx.allow_move(Motion::SinkStore, low_location, first, id)?;
            let mut edit = cx.edit(id);
            joined(&mut edit, first, low, high)?;
            edit.remove(first);
            return edit.finish_removing(id);
        }
        when(cx.is_available(high.mask, first) && cx.is_available(high.lanes, first))?;
        cx.allow_move(Motion::HoistLoad, location, id, first)?;
        let mut edit = cx.edit(first);
        let wide = joined(&mut edit, first, low, high)?;
        for (half, offset) in [(first, 0), (id, size)] {
            let value = edit.slice(wide.clone(), offset, ty);
            edit.replace(half, value);
        }
        edit.finish()
    })
}

/// The wide access, in the form that `model` has: before LLVM 22 the alignment is an operand.
fn joined<'a>(edit: &mut Builder<'_, 'a>, model: InstId, low: Masked<'a>, high: Masked<'a>) -> Option<Value> {
    let (cx, count) = (edit.cx, edit.cx.type_of(low.lanes).lanes());
    let call = cx.op(model).as_call()?;
    let name = call.callee.as_global()?.replacen(&format!(".v{count}"), &format!(".v{}", 2 * count), 1);
    let [mask, lanes] = [(low.mask, high.mask), (low.lanes, high.lanes)]
        .map(|(low, high)| edit.shuffle(low.clone(), Some(high.clone()), (0..2 * count).map(Some).collect()));
    // With all of its own lanes off, the lower access may have had a pointer that is poison.
    let (pointer, align) = (edit.rebuilt(low.pointer)?, cx.known_align(low.pointer, 0));
    let align_operand = (call.arguments.len() == 4).then(|| Value::int(32, align.into()));
    let attribute = align_operand.is_none().then_some(Attribute::Align(align));
    let mut arguments: Vec<_> = [Some(pointer), align_operand, Some(mask)].into_iter().flatten().collect();
    let is_store = cx.inst(model).ty == Type::Void;
    let result = if is_store { Type::Void } else { edit.type_of(&lanes) };
    arguments.insert(if is_store { 0 } else { arguments.len() }, lanes);
    let wide = edit.call_intrinsic(&name, result, arguments)?;
    if let Op::Call(call) = &mut edit.planned(&wide)?.op {
        call.arguments[usize::from(is_store)].attributes.0.extend(attribute);
    }
    Some(wide)
}
