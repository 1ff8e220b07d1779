//! What GPUs share: arguments that lie in memory, and values that the hardware provides.

use super::{Home, Machine, Member, Part};
use crate::path::{Path, Step};
use crate::term::{Input, Term};
use ldst_ir::{AddrSpace, Type};

impl Path<'_, '_> {
    /// An unknown of `bits` bits, the same on both sides, as a word.
    pub fn special(&mut self, name: &str, bits: u32) -> Term {
        let number = self.function_number(name.into());
        let value = self.input(Input::Special.at(number), bits, &[]);
        self.terms.resize(value, 32)
    }
}

impl Machine<'_, '_, '_> {
    /// The parts of one value that lies in an area from `start` on. A lane takes a byte at least.
    pub fn laid_out(&self, members: &[Member], area: usize, start: u64) -> Vec<Part> {
        let (layout, mut next, mut parts) = (self.path.pair.layout, start, Vec::new());
        for member in members {
            next = next.next_multiple_of(layout.abi_align(member.ty));
            let stride = u64::from(member.bits.div_ceil(8));
            let home = |lane: u32| Home::Area(area, (next + u64::from(lane) * stride) as i64);
            parts.extend((0..member.ty.lanes()).map(|lane| member.part(lane, home(lane))));
            next += layout.alloc_size(member.ty).unwrap_or_default();
        }
        parts
    }

    /// Refuses the aggregates whose layout is not that of their members in a row.
    pub fn check_flat(&self, ty: &Type) -> Step {
        let is_nested = |member: &Type| matches!(member, Type::Struct(_) | Type::Array(..));
        match ty {
            Type::Struct(body) if !body.packed && !body.fields.iter().any(is_nested) => Ok(()),
            Type::Array(_, element) if !is_nested(element) => Ok(()),
            Type::Struct(_) | Type::Array(..) => self.path.unsupported("a nested or packed aggregate as an argument"),
            _ => Ok(()),
        }
    }

    /// Flat globals lie in `space`.
    pub fn assume_in(&mut self, space: AddrSpace) {
        let pair = self.path.pair;
        let flat =
            self.path.objects.globals.clone().into_iter().filter(|&n| pair.global(n).is_some_and(|g| g.space == 0));
        let objects: Vec<Term> = flat.map(|number| self.path.object(number)).collect();
        for object in objects {
            let inside = self.path.is_in_space(object, space);
            self.path.axiom(inside);
        }
    }

    /// The field of `count` bits that starts `low` bits up. Both are as wide as the value.
    pub fn bit_field(&mut self, value: Term, low: Term, count: Term, signed: bool) -> Term {
        use crate::term::Binary::{AShr, LShr, Shl};
        let (shifted, width) = (self.operate(if signed { AShr } else { LShr }, value, low), self.width(value));
        let (whole, count) = (self.like(value, width.into()), self.known(count));
        let count = self.binary(crate::term::Binary::UMin, count, whole);
        let spare = self.sub(whole, count);
        let raised = self.binary(Shl, shifted, spare);
        self.binary(if signed { AShr } else { LShr }, raised, spare)
    }
}
