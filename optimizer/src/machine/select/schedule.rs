//! Moves instructions so that fewer values are live at once.
//!
//! An operation that is the only use of its operands goes up to the last of them. A parameter on the stack that has
//! one use is loaded just before it. Nothing moves into a loop.

use crate::machine::{Area, Base, Code, Id, Inst, Label, Op, Usage, covered, loops};

/// A block, the position in it of an instruction that stays, and a rank among those that follow that one.
type Place = (Label, usize, usize);

fn loads_parameter(inst: &Inst) -> bool {
    inst.op == Op::Load && inst.access().is_some_and(|mem| matches!(mem.base, Base::Area(Area::Parameters, _)))
}

/// Nothing may come between an instruction and the copies of the physical registers that it defines.
fn end_of_copies(code: &Code, block: &[Id], index: usize) -> usize {
    let reads_physical =
        |&&id: &&Id| code.insts[id].op == Op::Copy && code.insts[id].inputs().any(|reg| !reg.is_virtual());
    index + block[index + 1..].iter().take_while(reads_physical).count()
}

pub(super) fn shorten_lives(code: &mut Code) {
    let (counts, in_loop) = (Usage::counts(code), covered(code.blocks.len(), loops(code.edges())));
    let mut ready: Vec<Option<(Label, usize)>> = vec![None; counts.len()];
    let (mut placed, mut last_use) = (Vec::<(Place, Id)>::new(), vec![None::<Place>; counts.len()]);
    for (label, block) in code.blocks.iter().enumerate() {
        block.phis.iter().for_each(|phi| ready[phi.def.index()] = Some((label, 0)));
        for (index, &id) in block.insts.iter().enumerate() {
            let inst = &code.insts[id];
            let frees_registers = matches!(inst.op, Op::View(_) | Op::Copy)
                || inst.inputs().all(|r| r.is_virtual() && counts[r.index()] == 1);
            let earliest = inst.inputs().filter(|reg| reg.is_virtual()).filter_map(|reg| ready[reg.index()]).max();
            let hoisted =
                earliest.filter(|&(to, _)| inst.is_movable() && frees_registers && (to == label || !in_loop[to]));
            let (to, after) = hoisted.unwrap_or((label, index + 1));
            let place = (to, after, 2 * placed.len() + 1);
            let is_lazy = loads_parameter(inst) && matches!(inst.defs[..], [def] if counts[def.index()] == 1);
            for def in inst.defs.iter().filter(|def| def.is_virtual() && !is_lazy) {
                ready[def.index()] = hoisted.or(Some((label, end_of_copies(code, &block.insts, index) + 1)));
            }
            inst.inputs().filter(|reg| reg.is_virtual()).for_each(|reg| last_use[reg.index()] = Some(place));
            placed.push((place, id));
        }
    }
    for (place, id) in &mut placed {
        if let [def] = code.insts[*id].defs[..]
            && def.is_virtual()
            && ready[def.index()].is_none()
            && let Some((label, after, rank)) = last_use[def.index()].filter(|place| !in_loop[place.0])
        {
            *place = (label, after, rank - 1);
        }
    }
    placed.sort_by_key(|&(place, _)| place);
    code.blocks.iter_mut().for_each(|block| block.insts.clear());
    placed.into_iter().for_each(|((label, ..), id)| code.blocks[label].insts.push(id));
}
