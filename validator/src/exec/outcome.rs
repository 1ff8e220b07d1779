//! The values that come from outside the function: what a call or another thread gives it, and exceptions.

use super::allocation::Family;
use super::{Lanes, Scalar, scalar_types};
use crate::path::{Path, Step};
use crate::term::{Field, Input, Op, Symbol, Term};
use ldst_ir::Type;

impl Path<'_, '_> {
    /// The value that an event gives.
    pub fn outcome(&mut self, id: u32, ty: &Type) -> Lanes {
        let symbol = |lane: usize, field| Input::Outcome(field).at(id << 12 | lane as u32);
        self.input_lanes(ty, &[], Some(id), symbol)
    }

    pub(super) fn input_lanes(
        &mut self,
        ty: &Type,
        operands: &[Term],
        event: Option<u32>,
        symbol: impl Fn(usize, Field) -> Symbol,
    ) -> Lanes {
        let lane = |(lane, ty): (usize, &Type)| {
            self.expect_pointer(ty, None);
            let bits = self.input(symbol(lane, Field::Bits), self.width(ty), operands);
            let mut scalar = Scalar::number(bits, self.input(symbol(lane, Field::Poison), 1, operands));
            if let Type::Ptr(_) = ty {
                scalar.provenance = self.foreign_provenance(symbol(lane, Field::Provenance), operands, event);
                scalar.origin = self.new_origin();
            }
            self.expect_pointer(&Type::Void, None);
            scalar
        };
        scalar_types(ty).into_iter().enumerate().map(lane).collect()
    }

    /// A value that no counterexample may depend on.
    pub(super) fn unknowable(&mut self, description: String, ty: &Type) -> Lanes {
        let number = self.function_number(description);
        let lane = |(lane, ty): (usize, &Type)| {
            let position = self.terms.int(16, lane as u64);
            let bits = self.terms.make(Op::Apply(Input::Operation.at(number)), self.width(ty), &[position]);
            let provenance = if let Type::Ptr(_) = ty { self.null(0).provenance } else { Term::NO_PROVENANCE };
            Scalar::pointer(bits, Term::FALSE, provenance)
        };
        scalar_types(ty).into_iter().enumerate().map(lane).collect()
    }

    /// Null, or a pointer into an object that nobody else can reach.
    pub(super) fn fresh_result(&mut self, id: u32, space: u32) -> Step<Lanes> {
        let mut result = self.outcome(id, &Type::Ptr(space));
        let object = self.local(Family::Returned, id, 0, None)?;
        result[0].provenance = self.untagged(object);
        Ok(result)
    }

    pub(super) fn landing_pad(&mut self, ty: &Type) -> Step<Lanes> {
        let widths = |ty| scalar_types(ty).into_iter().map(|ty| self.width(ty)).collect::<Vec<_>>();
        if widths(ty) != widths(&exception_type()) {
            return self.unsupported(format_args!("a landingpad of type {ty}"));
        }
        Ok(self.run.exception.clone())
    }
}

pub(super) fn exception_type() -> Type {
    Type::Struct(ldst_ir::StructType { name: None, fields: vec![Type::Ptr(0), Type::Int(32)], packed: false }.into())
}
