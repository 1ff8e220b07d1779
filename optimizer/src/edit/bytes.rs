//! Values as the bytes that storing them would write: taking them apart and putting them together.
//!
//! A result is poison exactly where a store of the inputs and a load of the result would be. Pointers pass through
//! integers only if the caller mixes them with other types, which the `keeps-provenance` guard forbids.

use super::Builder;
use crate::analysis::{Shape, align_at};
use ldst_ir::{BinaryOp, CastOp, Op, Type, Value};

/// `size` bytes of a value, from its byte `from`.
#[derive(Clone, Debug)]
pub struct Piece {
    pub value: Value,
    pub from: u32,
    pub size: u32,
}

/// The widest integer lane that is made up.
const WIDEST_LANE: u64 = 8;

fn lane_index(index: u32) -> Value {
    Value::int(32, index.into())
}

/// A vector of so many lanes, or the lane alone.
fn repeated(count: u32, lane: Type) -> Type {
    if count == 1 { lane } else { Type::vector(count, lane) }
}

impl Builder<'_, '_> {
    pub fn shape(&self, ty: &Type) -> Shape {
        self.cx.shape(ty).expect("only values with a shape are taken apart")
    }

    fn as_integers(&self, ty: &Type) -> Type {
        let lane = Type::Int(self.shape(ty).lane * 8);
        if let Type::Vector(count, _) = ty { Type::vector(*count, lane) } else { lane }
    }

    /// The same bytes as another type.
    pub fn convert(&mut self, mut value: Value, ty: &Type) -> Value {
        let from = self.type_of(&value);
        if from.scalar() == ty.scalar() || (from.address_space().is_none() && ty.address_space().is_none()) {
            return self.cast(CastOp::BitCast, value, ty.clone());
        }
        if from.address_space().is_some() {
            value = self.cast(CastOp::PtrToInt, value, self.as_integers(&from));
        }
        if ty.address_space().is_none() {
            return self.cast(CastOp::BitCast, value, ty.clone());
        }
        let integers = self.cast(CastOp::BitCast, value, self.as_integers(ty));
        self.cast(CastOp::IntToPtr, integers, ty.clone())
    }

    /// What a load of `ty` would read, `offset` bytes into a store of `value`.
    pub fn slice(&mut self, value: Value, offset: u32, ty: &Type) -> Value {
        let from = self.type_of(&value);
        let (whole, size) = (self.shape(&from), self.shape(ty).size);
        if whole.size == size {
            return self.convert(value, ty);
        }
        if whole.lane == whole.size {
            let integer = self.convert(value, &Type::Int(whole.size * 8));
            let shift = self.cx.in_byte_order(whole.size, offset, size) * 8;
            let shifted = self.binary(BinaryOp::LShr, integer, Value::int(whole.size * 8, shift.into()));
            let low = self.cast(CastOp::Trunc, shifted, Type::Int(size * 8));
            return self.convert(low, ty);
        }
        let lanes = offset / whole.lane..(offset + size).div_ceil(whole.lane);
        let rest = offset - lanes.start * whole.lane;
        let narrowed = if lanes.len() == 1 {
            self.extract(value, lane_index(lanes.start))
        } else if lanes.len() < from.lanes() as usize {
            self.shuffle(value, None, lanes.map(Some).collect())
        } else {
            let lane = align_at(whole.lane.into(), (offset | size).into()) as u32;
            self.convert(value, &Type::vector(whole.size / lane, Type::Int(lane * 8)))
        };
        self.slice(narrowed, rest, ty)
    }

    /// The type for `size` bytes whose lanes split evenly among `parts`, each a type and the offsets that bound it.
    pub fn common_type(&self, size: u32, parts: &[(Type, u32)]) -> Type {
        let bounds = parts.iter().fold(size, |bits, (ty, bounds)| bits | bounds | self.shape(ty).lane);
        let first = parts[0].0.scalar();
        let first_size = self.shape(first).size;
        let lane = align_at(first_size.next_power_of_two().into(), bounds.into()) as u32;
        if lane == first_size && parts.iter().all(|(ty, _)| ty.scalar() == first) {
            return repeated(size / lane, first.clone());
        }
        let lane = lane.min(WIDEST_LANE as u32);
        repeated(size / lane, Type::Int(lane * 8))
    }

    /// The pieces one after another, in whichever type needs the least conversion.
    pub fn join(&mut self, pieces: Vec<Piece>) -> Value {
        let pieces = self.coalesce(pieces);
        let size = pieces.iter().map(|piece| piece.size).sum();
        if let [Piece { value, from, .. }] = &pieces[..]
            && self.shape(&self.type_of(value)).lane >= size
        {
            let ty = self.type_of(value).scalar().clone();
            let ty = if self.shape(&ty).size == size { ty } else { Type::Int(size * 8) };
            return self.slice(value.clone(), *from, &ty);
        }
        let parts: Vec<_> = pieces.iter().map(|piece| (self.type_of(&piece.value), piece.from | piece.size)).collect();
        let mut joined = Value::poison(self.common_type(size, &parts));
        let mut at = 0;
        for piece in pieces {
            let size = piece.size;
            joined = self.overwrite(joined, at, piece);
            at += size;
        }
        joined
    }

    /// `whole` with a piece in place of the lanes that start at byte `at`.
    pub fn overwrite(&mut self, whole: Value, at: u32, piece: Piece) -> Value {
        let ty = self.type_of(&whole);
        let Shape { size, lane, .. } = self.shape(&ty);
        if piece.size == size {
            return self.slice(piece.value, piece.from, &ty);
        }
        let (first, count, total) = (at / lane, piece.size / lane, ty.lanes());
        let part = self.slice(piece.value, piece.from, &repeated(count, ty.scalar().clone()));
        if count == 1 {
            return self.insert(whole, part, lane_index(first));
        }
        let inside = |index: u32| index.checked_sub(first).filter(|&index| index < count);
        let widened = self.shuffle(part, None, (0..total).map(inside).collect());
        if whole == Value::poison(ty) {
            return widened;
        }
        let mask = (0..total).map(|index| Some(if inside(index).is_some() { total + index } else { index }));
        self.shuffle(whole, Some(widened), mask.collect())
    }

    /// A vector of constants as one integer, if the target has one that wide and no lane is poison.
    pub fn as_immediate(&mut self, value: Value) -> Value {
        let Shape { size, pointer, .. } = self.shape(&self.type_of(&value));
        let fits = pointer.is_none() && self.cx.layout.legal_int_widths().iter().any(|&bits| bits >= size * 8);
        let is_number = fits && value.as_constant().is_some() && self.cx.is_defined(&value);
        if is_number { self.convert(value, &Type::Int(size * 8)) } else { value }
    }

    /// Truncates or zero-extends an integer.
    pub fn resize(&mut self, value: Value, bits: u32) -> Value {
        let shrinks = matches!(self.type_of(&value), Type::Int(old) if old > bits);
        self.cast(if shrinks { CastOp::Trunc } else { CastOp::ZExt }, value, Type::Int(bits))
    }

    /// An integer of type `ty` that is zero but for `field`, with `low` bytes below it.
    pub fn place_field(&mut self, field: Value, ty: &Type, low: u32) -> Value {
        let extended = self.cast(CastOp::ZExt, field, ty.clone());
        self.binary(BinaryOp::Shl, extended, Value::int(self.shape(ty).size * 8, (low * 8).into()))
    }

    /// A byte, repeated to fill `ty`.
    pub fn splat(&mut self, byte: Value, ty: &Type) -> Value {
        let size = self.shape(ty).size;
        if size == 1 {
            return self.convert(byte, ty);
        }
        let first = self.insert(Value::poison(Type::vector(size, Type::Int(8))), byte, lane_index(0));
        let bytes = self.shuffle(first, None, vec![Some(0); size as usize]);
        self.convert(bytes, ty)
    }

    /// Joins neighbours that were cut from one value.
    fn coalesce(&self, pieces: Vec<Piece>) -> Vec<Piece> {
        let mut runs: Vec<(Piece, Piece)> = Vec::new();
        for piece in pieces {
            let origin = std::iter::successors(Some(piece.clone()), |piece| self.cut_from(piece)).take(4).last();
            let origin = origin.unwrap_or_else(|| piece.clone());
            match runs.last_mut() {
                Some((kept, last)) if last.value == origin.value && last.from + last.size == origin.from => {
                    last.size += origin.size;
                    *kept = last.clone();
                }
                _ => runs.push((piece, origin)),
            }
        }
        runs.into_iter().map(|(kept, _)| kept).collect()
    }

    /// The same bytes as a piece of the operand that this piece's value was cut from.
    fn cut_from(&self, piece: &Piece) -> Option<Piece> {
        let inst = self.inst_of(&piece.value)?;
        let own = self.cx.shape(&inst.ty)?;
        let number = |value: &Value| u32::try_from(value.as_bits()?.to_u64()?).ok();
        let in_order = |whole: u32, low: u32| if self.cx.layout.big_endian() { whole - low - piece.size } else { low };
        let (value, skipped) = match &inst.op {
            Op::ExtractElement { vector, index } => {
                let from = number(index)?.checked_mul(own.size)?.checked_add(piece.from)?;
                let whole = self.cx.shape(&self.type_of(vector))?;
                return (from < whole.size).then(|| Piece { value: vector.clone(), from, size: piece.size });
            }
            Op::Cast { op: CastOp::Trunc, value, .. } => (value, 0),
            Op::Binary { op: BinaryOp::LShr | BinaryOp::AShr, lhs, rhs, .. } => (lhs, number(rhs)?),
            _ => return None,
        };
        let whole = self.cx.shape(&self.type_of(value)).filter(|whole| whole.lane == whole.size)?.size;
        let low = in_order(own.size, piece.from) + skipped / 8;
        (skipped % 8 == 0 && low + piece.size <= whole).then(|| Piece {
            value: value.clone(),
            from: in_order(whole, low),
            size: piece.size,
        })
    }
}
