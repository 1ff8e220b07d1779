//! Addresses that are computed: variable indices, chains of offsets, and pointers that are loaded, selected or cast.
//! Most become regions, which later choices use like any other.

use super::pairs::Act;
use super::{ALWAYS, Statement, row};
use crate::Features;
use crate::emitter::{BYTE, WORD, width_of};
use crate::program::Program;
use crate::regions::{Need, REGION_SIZE, Region, align_at};
use ldst_ir::{Access, BinaryOp, CastOp, Flags, Type, Value};

pub const CHOICES: &[Statement] = &[
    row(5, Features::VARIABLE_INDICES, indexed_view),
    row(7, Features::VARIABLE_INDICES, neighbouring_elements),
    row(3, ALWAYS, offset_chain),
    row(2, ALWAYS, repeated_sum),
    row(2, Features::POINTERS, loaded_pointer),
    row(2, Features::POINTERS, selected_pointer),
    row(2, Features::ADDRESS_SPACES, flat_view),
];

/// Makes a region known, and accesses it once.
pub fn adopt(p: &mut Program, region: Region) {
    let ty = p.integer_type();
    let place = p.place_in(&region, p.emit.size_of(&ty));
    access(p, &place, &ty);
    p.scope.regions.push(region);
}

fn access(p: &mut Program, place: &crate::regions::Place, ty: &Type) {
    let act = if place.region.is_writable && p.dice.one_in(2) { Act::Write } else { Act::Read };
    act.on(p, place, ty);
}

pub fn view(of: &Region, pointer: Value, step: u32) -> Region {
    Region { pointer, align: align_at(of.align, step), identity: None, ..of.clone() }
}

fn indexed_view(p: &mut Program) {
    let (region, element) = (p.region(Need::Read), p.integer_type());
    let ty = p.dice.pick(&[WORD, Type::Int(32)]);
    let mut index = p.index_input(&ty);
    if p.dice.one_in(2) {
        index = p.emit.with_constant(BinaryOp::And, index, p.dice.pick(&[1, 3]));
    }
    let (flags, step) = (p.gep_flags(), p.emit.size_of(&element));
    let pointer = p.emit.gep(flags, element, region.pointer.clone(), vec![index]);
    adopt(p, view(&region, pointer, step));
}

/// `a[i + 1]`, and perhaps `a[i]`, where `i + 1` may wrap before it is extended.
fn neighbouring_elements(p: &mut Program) {
    let (region, element) = (p.region(Need::Read), p.integer_type());
    let (narrow, step) = (Type::Int(p.dice.pick(&[32, 8, 64])), p.emit.size_of(&element));
    let (extension, exact) = p.dice.pick(&[(CastOp::SExt, Flags::NSW), (CastOp::ZExt, Flags::NUW)]);
    let (index, flags) = (p.index_input(&narrow), p.dice.pick(&[exact, exact, Flags::empty()]));
    let next = p.emit.flagged(BinaryOp::Add, flags, index.clone(), Value::int(width_of(&narrow), 1));
    for index in [next, index].into_iter().take(p.dice.pick(&[2, 1])) {
        let (index, flags) = (p.emit.resize(extension, index, p.emit.index_type(&region.pointer)), p.gep_flags());
        let pointer = p.emit.gep(flags, element.clone(), region.pointer.clone(), vec![index]);
        access(p, &view(&region, pointer, step).at(0), &element);
    }
}

/// Two constant steps, of which the first may go to the edge of an instruction's range of offsets.
fn offset_chain(p: &mut Program) {
    let region = p.region(Need::Read);
    let (far, offset) = (p.dice.pick(&[4, 8, -16, 256, 2048, 4096]), p.dice.pick(&[8, 16, 24]));
    let is_inside = (0..=offset).contains(&far);
    let mut pointer = region.pointer.clone();
    for step in [far, offset - far] {
        let (flags, index) = (if is_inside { p.gep_flags() } else { Flags::empty() }, p.emit.index(&pointer, step));
        pointer = p.emit.gep(flags, BYTE, pointer, vec![index]);
    }
    access(p, &view(&region, pointer, offset as u32).at(0), &Type::Int(32));
}

/// One sum twice, once with a flag that may make it poison.
fn repeated_sum(p: &mut Program) {
    let ty = p.integer_type();
    let (lhs, rhs) = (p.input(&ty), p.constant(&ty));
    let flags = if p.has(Features::UNDEF) { Flags::NSW } else { Flags::empty() };
    let first = p.emit.flagged(BinaryOp::Add, flags, lhs.clone(), rhs.clone());
    p.export(first);
    let second = p.emit.binary(BinaryOp::Add, lhs, rhs);
    p.observe(second);
}

/// A pointer from a table that the program does not write.
pub fn load_pointer(p: &mut Program) -> Region {
    let table = p.emit.param("table", Type::Ptr(0), Vec::new());
    let pointer = p.emit.load(Type::Ptr(0), table, Access::plain(8));
    p.accesses += 1;
    Region {
        pointer,
        size: REGION_SIZE,
        align: 16,
        is_writable: true,
        is_shared: true,
        is_invariant: false,
        identity: None,
    }
}

fn loaded_pointer(p: &mut Program) {
    let region = load_pointer(p);
    adopt(p, region);
}

/// A region that is one of two, if they are in one address space.
pub fn either(p: &Program, a: &Region, b: &Region) -> Option<Region> {
    (p.emit.type_of(&a.pointer) == p.emit.type_of(&b.pointer)).then(|| Region {
        align: a.align.min(b.align),
        is_writable: a.is_writable && b.is_writable,
        is_shared: a.is_shared && b.is_shared,
        is_invariant: false,
        identity: None,
        ..a.clone()
    })
}

fn selected_pointer(p: &mut Program) {
    let first = p.region(Need::Read);
    let second = p.region_besides(Some(&first), Need::Read);
    if let Some(region) = either(p, &first, &second) {
        let condition = p.condition();
        let pointer = p.emit.select(condition, first.pointer, second.pointer);
        adopt(p, Region { pointer, ..region });
    }
}

fn flat_view(p: &mut Program) {
    let region = p.region(Need::Read);
    let space = p.emit.type_of(&region.pointer).address_space().unwrap_or(0);
    if space != 0 && p.target.may_overlap(space, 0) && p.target.space(space).role == ldst_ir::Role::Memory {
        let pointer = p.emit.cast(CastOp::AddrSpaceCast, region.pointer.clone(), Type::Ptr(0));
        adopt(p, Region { pointer, ..region });
    }
}
