//! What attributes and metadata say about one value: `range`, `nonnull`, `align`, `noundef` and their kin.

use super::{Lanes, Scalar, scalar_types};
use crate::claim::Rule;
use crate::path::{Path, Step};
use crate::term::Term;
use ldst_ir::{Attribute, Bits, Flag, Inst, MetadataKind, ModRef, Type};

impl Path<'_, '_> {
    /// Makes the value poison where an attribute says so, then requires what the others say.
    pub(super) fn apply_attributes<'x>(
        &mut self,
        mut lanes: Lanes,
        ty: &Type,
        attributes: impl Iterator<Item = &'x Attribute> + Clone,
    ) -> Step<Lanes> {
        for attribute in attributes.clone() {
            for (index, lane) in lanes.iter_mut().enumerate() {
                if let Some(kept) = self.keeps(attribute, *lane, ty, index) {
                    let broken = self.terms.not(kept);
                    *lane = self.poison_if(*lane, broken);
                }
            }
        }
        for attribute in attributes {
            let (bytes, or_null) = match attribute {
                Attribute::Flag(Flag::NoUndef) => {
                    lanes.iter().try_for_each(|&lane| self.require_defined(lane, "a value marked `noundef`"))?;
                    continue;
                }
                Attribute::Dereferenceable(bytes) => (*bytes, false),
                Attribute::DereferenceableOrNull(bytes) => (*bytes, true),
                Attribute::StructRet(pointee) => (self.store_size(pointee)?, false),
                _ => continue,
            };
            let space = ty.address_space().unwrap_or(0);
            lanes.iter().try_for_each(|&lane| self.require_dereferenceable(lane, space, bytes, or_null))?;
        }
        Ok(lanes)
    }

    /// Whether a value is as an attribute says, if it is one of those that make poison.
    fn keeps(&mut self, attribute: &Attribute, value: Scalar, ty: &Type, lane: usize) -> Option<Term> {
        let bits = value.bits;
        Some(match attribute {
            Attribute::Range(range) if range.0.width() == self.terms.width(bits) => {
                self.is_in_range(bits, &range.0, &range.1)
            }
            Attribute::Align(bytes) => self.terms.aligned(bits, *bytes),
            Attribute::Flag(Flag::NonNull) if self.uses_rules() && self.is_past_start(value, ty) => Term::TRUE,
            Attribute::Flag(Flag::NonNull) => {
                let is_null = self.terms.is_null(bits);
                self.terms.not(is_null)
            }
            Attribute::Other(name, Some(classes)) if name == "nofpclass" => {
                let mask = |word: &str| {
                    let named = super::float::CLASSES.iter().find(|(name, _)| *name == word);
                    named.map(|class| class.1).or_else(|| word.parse().ok())
                };
                let classes = classes.split([' ', '(', ')']).filter_map(mask).fold(0, |all, mask| all | mask);
                let forbidden = self.is_in_class(bits, scalar_types(ty)[lane], classes);
                self.terms.not(forbidden)
            }
            _ => return None,
        })
    }

    /// Whether a pointer is plainly in its object and past its start. No object wraps around, so it is not null.
    fn is_past_start(&mut self, pointer: Scalar, ty: &Type) -> bool {
        let (object, space) = (self.object_of(pointer.provenance), ty.address_space().unwrap_or(0));
        self.terms.is_constant(object)
            && [pointer.bits, self.terms.offset(pointer.bits, -1)]
                .into_iter()
                .all(|address| self.is_within(object, address, space) == Term::TRUE)
    }

    fn is_in_range(&mut self, bits: Term, low: &Bits, high: &Bits) -> Term {
        let (shift, span) = (self.terms.constant(&low.neg()), self.terms.constant(&high.sub(low)));
        let shifted = self.terms.add(bits, shift);
        self.terms.ult(shifted, span)
    }

    pub(super) fn require_dereferenceable(&mut self, pointer: Scalar, space: u32, bytes: u64, or_null: bool) -> Step {
        self.require_defined(pointer, "a pointer marked `dereferenceable`")?;
        let (at, length) = (self.place(pointer, space), self.terms.int(64, bytes));
        let loc = self.loc_of_length(at, length);
        let excused = if or_null { self.terms.is_null(pointer.bits) } else { Term::of(bytes == 0) };
        let (inside, alive) = (self.is_dereferenceable(pointer.bits, &loc), self.is_alive(&at, ModRef::READ));
        for (condition, rule) in [(inside, Rule::Bounds(loc)), (alive, Rule::Dead(loc))] {
            let condition = self.terms.or(excused, condition);
            self.require(condition, rule)?;
        }
        Ok(())
    }

    /// Applies the metadata of a load or a call to its result.
    pub(super) fn apply_value_metadata(&mut self, inst: &Inst, mut lanes: Lanes) -> Step<Lanes> {
        let module = self.pair.side(self.side).module;
        let mut attributes = Vec::new();
        for attachment in &inst.metadata {
            let numbers = || module.node(attachment.node).operands().iter().filter_map(|operand| operand.as_bits());
            let number = || numbers().next().and_then(Bits::to_u64);
            attributes.extend(match attachment.kind {
                MetadataKind::Nonnull => Some(Attribute::Flag(Flag::NonNull)),
                MetadataKind::Noundef => Some(Attribute::Flag(Flag::NoUndef)),
                MetadataKind::Align => number().map(Attribute::Align),
                MetadataKind::Dereferenceable => number().map(Attribute::Dereferenceable),
                MetadataKind::DereferenceableOrNull => number().map(Attribute::DereferenceableOrNull),
                MetadataKind::Range => {
                    let bounds: Vec<&Bits> = numbers().collect();
                    for lane in &mut lanes {
                        *lane = self.within_ranges(*lane, &bounds)?;
                    }
                    None
                }
                _ => None,
            });
        }
        if attributes.is_empty() { Ok(lanes) } else { self.apply_attributes(lanes, &inst.ty, attributes.iter()) }
    }

    fn within_ranges(&mut self, value: Scalar, bounds: &[&Bits]) -> Step<Scalar> {
        if bounds.is_empty()
            || bounds.len() % 2 == 1
            || bounds.iter().any(|b| b.width() != self.terms.width(value.bits))
        {
            return self.unsupported("a malformed !range");
        }
        let inside: Vec<Term> =
            bounds.chunks(2).map(|range| self.is_in_range(value.bits, range[0], range[1])).collect();
        let inside = self.terms.any(inside);
        let outside = self.terms.not(inside);
        Ok(self.poison_if(value, outside))
    }
}
