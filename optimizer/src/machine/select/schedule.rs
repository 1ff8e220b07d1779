//! Moves instructions so that fewer values are live at once.
//!
//! An operation that is the only use of its operands goes up to the last of them. A word that has one use is
//! taken from the stack's parameters, or from a vector register, just before it. Nothing moves into a loop.

use crate::machine::{Area, Bank, Base, Code, Id, Inst, Label, Op, Reg, Usage, covered, loops};

/// A block, the position in it of an instruction that stays, and a rank among those that follow that one.
type Place = (Label, usize, usize);

/// Whether it takes a word from where that can stay at no cost.
fn can_wait(inst: &Inst) -> bool {
    let loads_parameter = inst.access().is_some_and(|mem| matches!(mem.base, Base::Area(Area::Parameters, _)));
    matches!(inst.op, Op::Lane(_)) || (inst.op == Op::Load && loads_parameter && inst.defs[0].bank == Bank::General)
}

/// Nothing may come between an instruction and the copies of the physical registers that it defines.
fn end_of_copies(code: &Code, block: &[Id], index: usize) -> usize {
    let reads_physical =
        |&&id: &&Id| code.insts[id].op == Op::Copy && code.insts[id].inputs().any(|reg| !reg.is_virtual());
    index + block[index + 1..].iter().take_while(reads_physical).count()
}

#[derive(Clone, Default)]
struct Register {
    uses: u32,
    /// The block and the position from which it can be read.
    ready: (Label, usize),
    /// Its definition goes down to its use.
    waits: bool,
    last_use: Option<Place>,
}

fn virtual_inputs(inst: &Inst) -> impl Iterator<Item = usize> {
    inst.inputs().filter(|reg| reg.is_virtual()).map(Reg::index)
}

/// Whether the instruction ends some lives, and starts none early.
fn gains_by_rising(inst: &Inst, registers: &[Register]) -> bool {
    let inputs = || virtual_inputs(inst).map(|index| &registers[index]);
    let is_free = matches!(inst.op, Op::View(_) | Op::Copy);
    inst.is_movable() && inputs().any(|input| !input.waits) && (is_free || inputs().all(|input| input.uses == 1))
}

pub(super) fn shorten_lives(code: &mut Code) {
    let mut registers: Vec<_> =
        Usage::counts(code).into_iter().map(|uses| Register { uses, ..Register::default() }).collect();
    let (in_loop, mut placed) = (covered(code.blocks.len(), loops(code.edges())), Vec::<(Place, Id)>::new());
    for (label, block) in code.blocks.iter().enumerate() {
        block.phis.iter().for_each(|phi| registers[phi.def.index()].ready = (label, 0));
        for (index, &id) in block.insts.iter().enumerate() {
            let inst = &code.insts[id];
            let earliest = virtual_inputs(inst).map(|input| registers[input].ready).max().unwrap_or_default();
            let waits = can_wait(inst) && matches!(inst.defs[..], [def] if registers[def.index()].uses == 1);
            let rises = gains_by_rising(inst, &registers) && (earliest.0 == label || !in_loop[earliest.0]);
            let (to, after) = if rises { earliest } else { (label, index + 1) };
            let place = (to, after, 2 * placed.len() + 1);
            for def in inst.defs.iter().filter(|def| def.is_virtual()) {
                let ready =
                    if rises || waits { earliest } else { (label, end_of_copies(code, &block.insts, index) + 1) };
                (registers[def.index()].ready, registers[def.index()].waits) = (ready, waits);
            }
            virtual_inputs(inst).for_each(|input| registers[input].last_use = Some(place));
            placed.push((place, id));
        }
    }
    for (place, id) in &mut placed {
        let def = code.insts[*id].defs.first().filter(|def| def.is_virtual()).map(|def| &registers[def.index()]);
        if let Some((label, after, rank)) = def.filter(|def| def.waits).and_then(|def| def.last_use) {
            let is_better = !in_loop[label] || (label, after) < (place.0, place.1);
            *place = if is_better { (label, after, rank - 1) } else { *place };
        }
    }
    placed.sort_by_key(|&(place, _)| place);
    code.blocks.iter_mut().for_each(|block| block.insts.clear());
    placed.into_iter().for_each(|((label, ..), id)| code.blocks[label].insts.push(id));
}
