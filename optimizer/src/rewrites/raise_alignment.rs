//! Raises alignment up to the access's size. Another access from the same base proves its own alignment if it has
//! run already, or is sure to.

use super::prelude::*;

pub static REWRITE: Rewrite = Rewrite {
    name: "raise-alignment",
    summary: "Raise an access's alignment to what its object or another access proves.",
    guards: &[AlignmentHolds, AlwaysExecuted, NoExitBetween],
    stages: &[Stage::Simplify],
    fires_on: any_target,
    anchor: On::LOAD.union(On::STORE),
    run,
};

fn run(cx: &Cx, id: InstId) -> Option<Edit> {
    let access = cx.transfer(id).filter(|access| access.access.is_plain())?;
    let useful = 1 << access.size().ilog2();
    when(access.align() < useful)?;
    let align = proved_by_object(cx, &access).or_else(|| proved_by_neighbour(cx, &access))?.min(useful);
    let mut edit = cx.edit(id);
    edit.amend(id, |inst| {
        if let Op::Load { access, .. } | Op::Store { access, .. } = &mut inst.op {
            access.align = align;
        }
    });
    edit.finish()
}

fn proved_by_object<'a>(cx: &Cx<'a>, access: &Transfer<'a>) -> Option<u64> {
    let address = cx.address(access.pointer);
    let without_indices = align_at(cx.declared_align(address.root), address.offset);
    when(without_indices > access.align())?;
    let known = cx.known_align(access.pointer, 0);
    let align = if cx.holds(AlignmentHolds, known == without_indices) { without_indices } else { known };
    Some(align).filter(|&align| align > access.align())
}

fn proved_by_neighbour(cx: &Cx, access: &Transfer) -> Option<u64> {
    let earlier = cx.history(access.id).map(|visit| (visit, false));
    let later = cx.walk(access.id, Direction::Forward).scan(false, |may_exit, visit| {
        let before = *may_exit;
        *may_exit |= cx.effect(visit.event).traits.intersects(Traits::EXIT | Traits::HALT);
        Some((visit, before))
    });
    earlier.chain(later).find_map(|(visit, may_exit)| {
        let align = cx.align_proved_by(visit.event, access.location).filter(|&align| align > access.align())?;
        cx.require(AlwaysExecuted, visit.is_certain)?;
        cx.require(NoExitBetween, !may_exit).map(|()| align)
    })
}
