//! Locals: arrays that could live in registers, and variables whose address gets out.

use super::indices::load_pointer;
use super::obstacles::between;
use super::{Statement, row};
use crate::Features;
use crate::emitter::WORD;
use crate::program::Program;
use crate::regions::{REGION_SIZE, Region, align_at};
use ldst_ir::{BinaryOp, MemoryEffects, Type};

pub const CHOICES: &[Statement] = &[row(9, Features::LOCALS, private_array), row(8, Features::LOCALS, escaping_local)];

fn array(p: &mut Program, element: &Type) -> (Region, Type) {
    let ty = Type::Array((REGION_SIZE / p.emit.size_of(element)).into(), element.clone().into());
    (p.local(ty.clone()), ty)
}

fn private_array(p: &mut Program) {
    let element = Type::Int(p.dice.pick(&[32, 32, 64, 16]));
    let (size, (region, ty)) = (p.emit.size_of(&element), array(p, &element));
    for is_last in [false, true] {
        let mut place = region.at(p.dice.below(2) * size);
        if p.maybe(Features::VARIABLE_INDICES, 2) {
            let mut index = p.index_input(&WORD);
            if p.dice.one_in(3) {
                index = p.emit.with_constant(BinaryOp::And, index, 1);
            }
            let (flags, zero) = (p.gep_flags(), p.emit.index(&region.pointer, 0));
            let pointer = p.emit.gep(flags, ty.clone(), region.pointer.clone(), vec![zero, index]);
            place = Region { pointer, align: align_at(region.align, size), identity: None, ..region.clone() }.at(0);
        }
        let bytes = if p.maybe(Features::VECTORS, 4) { 2 * size } else { size };
        let ty = p.type_of_size(bytes);
        if is_last { p.read(&place, &ty) } else { p.write(&place, &ty) }
    }
}

/// Lets the address out, and then gives something that could have it a chance to use it.
fn escaping_local(p: &mut Program) {
    let ty = p.integer_type();
    let (region, _) = array(p, &ty);
    let (place, by_call) = (region.at(0), p.has(Features::CALLS));
    if by_call {
        p.call_with(MemoryEffects::ANY, false, Some(region.pointer.clone()));
    } else {
        p.export(region.pointer.clone());
    }
    p.write(&place, &ty);
    match p.dice.below(3) {
        0 => between(p, &place),
        _ if by_call => drop(p.call_with(MemoryEffects::ANY, false, None)),
        _ => {
            let other = load_pointer(p);
            p.write(&other.at(0), &ty);
        }
    }
    if !p.dice.one_in(4) {
        p.read(&place, &ty);
    }
    p.scope.regions.push(region);
}
