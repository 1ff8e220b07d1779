//! The contents of constant globals.

use super::{Content, FIRST_GLOBAL, Place};
use crate::exec::Scalar;
use crate::path::{Path, Step};
use crate::term::{Field, Term};
use ldst_ir::{Constant, ConstantKind, Type};
use std::rc::Rc;

/// A table larger than this is left uninterpreted where its index is symbolic, which proves less but nothing wrong.
const LARGEST_SYMBOLIC_TABLE: u64 = 2048;

/// The scalars that have been looked up in initializers on this path, by global and offset.
pub type Image = rustc_hash::FxHashMap<(u64, u64), Option<Scalar>>;

impl Path<'_, '_> {
    /// The byte at `offset` in a constant global, if it has a known initializer.
    fn initializer_byte(&mut self, number: u64, offset: u64) -> Option<Scalar> {
        if let Some(&known) = self.index.image.get(&(number, offset)) {
            return known;
        }
        let global = self.pair.global(number)?;
        let initializer = global.initializer.filter(|_| global.size.is_some_and(|size| offset < size))?;
        let byte = self.byte_of_constant(initializer, offset).ok();
        self.index.image.insert((number, offset), byte);
        byte
    }

    fn byte_of_constant(&mut self, constant: &Constant, offset: u64) -> Step<Scalar> {
        let layout = self.pair.layout;
        // Padding in an initializer is zero, as LLVM folds it.
        let zero = Scalar::plain(self.terms.int(8, 0));
        match (&constant.kind, &constant.ty) {
            _ if offset >= self.store_size(&constant.ty)? => Ok(zero),
            (ConstantKind::Zero, _) => Ok(zero),
            (ConstantKind::Undef, _) => Ok(Scalar::plain(self.undef(8))),
            (ConstantKind::Poison, _) => Ok(Scalar { poison: Term::TRUE, ..zero }),
            (ConstantKind::Bytes(bytes), _) => Ok(Scalar::plain(self.terms.int(8, bytes[offset as usize].into()))),
            (ConstantKind::Aggregate(members), Type::Array(_, element)) => {
                let stride = self.alloc_size(element)?;
                self.byte_of_constant(&members[(offset / stride) as usize], offset % stride)
            }
            (ConstantKind::Aggregate(members), Type::Struct(body)) => {
                let starts = (0..members.len()).filter_map(|index| Some((index, layout.field_offset(body, index)?)));
                let (index, start) = starts.take_while(|&(_, start)| start <= offset).last().unwrap_or_default();
                self.byte_of_constant(&members[index], offset - start)
            }
            _ => {
                let lanes = self.constant(constant)?;
                let cells = self.cells(&constant.ty, &lanes)?;
                let found = cells.iter().rfind(|(start, _)| *start as u64 <= offset);
                let Some(&(start, cell)) = found else { return Ok(zero) };
                Ok(self.materialize(Content::Value(cell, offset as i64 - start), 1, true))
            }
        }
    }

    /// The bytes at a constant offset in a constant global.
    pub fn initializer_bytes(&mut self, at: Place, bytes: i64) -> Option<Rc<[Scalar]>> {
        let number = self.terms.as_u64(at.object)?;
        self.pair.global(number)?.initializer?;
        let start = self.start_of(at.object);
        let start = self.terms.resize(start, self.terms.width(at.base));
        (start == at.base).then(|| {
            (0..bytes).map(|index| self.initializer_byte(number, u64::try_from(at.offset + index).ok()?)).collect()
        })?
    }

    /// A field of a byte at entry: `unknown`, unless the byte is known to be in a constant global.
    pub(super) fn initializer_field(&mut self, field: Field, object: Term, address: Term, unknown: Term) -> Term {
        let numbers = match self.terms.as_u64(object) {
            Some(number) => number..number + 1,
            // A pointer from outside may point into a constant too, but no compiler counts on what it finds there.
            None if self.terms.op(object) != crate::term::Op::Ite => return unknown,
            None => FIRST_GLOBAL..FIRST_GLOBAL + self.pair.globals.len() as u64,
        };
        numbers.fold(unknown, |otherwise, number| {
            let Some(size) = self.pair.global(number).and_then(|global| global.initializer.and(global.size)) else {
                return otherwise;
            };
            let global = self.object(number);
            let start = self.start_of(global);
            let offset = self.distance(start, address);
            let offsets = match self.terms.as_u64(offset) {
                Some(offset) => offset..offset.saturating_add(1),
                None if size <= LARGEST_SYMBOLIC_TABLE => 0..size,
                None => return otherwise,
            };
            let value = self.table(field, number, offset, offsets, otherwise);
            let is_it = self.terms.same(object, global);
            self.terms.ite(is_it, value, otherwise)
        })
    }

    /// A search tree over `offsets`, one of which `offset` is.
    fn table(&mut self, field: Field, number: u64, offset: Term, offsets: std::ops::Range<u64>, unknown: Term) -> Term {
        if offsets.end - offsets.start > 1 {
            let bit = (offsets.end - offsets.start - 1).ilog2();
            let middle = offsets.start + (1 << bit);
            let low = self.table(field, number, offset, offsets.start..middle, unknown);
            let high = self.table(field, number, offset, middle..offsets.end, unknown);
            let is_high = self.terms.extract(offset, bit, 1);
            return self.terms.ite(is_high, high, low);
        }
        match (self.initializer_byte(number, offsets.start), field) {
            (Some(byte), Field::Bits) => byte.bits,
            (Some(byte), Field::Poison) => byte.poison,
            (Some(byte), Field::Provenance) => byte.provenance,
            (Some(byte), Field::Undef) => self.terms.varies(byte.bits),
            _ => unknown,
        }
    }
}
