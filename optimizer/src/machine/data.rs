//! The bytes of a global variable's initializer.

use super::{Lowered, gep_steps};
use ldst_ir::{Bits, Constant, ConstantKind, DataLayout, Global, Name, Op, Type};

pub enum Piece<'a> {
    Bytes(Vec<u8>),
    Zeros(u64),
    /// Eight bytes: the address of a symbol plus an offset.
    Address(&'a Name, i64),
}

pub struct Image<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub size: u64,
    pub align: u64,
    layout: &'a DataLayout,
}

impl<'a> Image<'a> {
    /// That of a declaration has only a size.
    pub fn of(layout: &'a DataLayout, global: &'a Global) -> Lowered<Image<'a>> {
        let size = layout.alloc_size(&global.ty).ok_or_else(|| format!("a variable of type `{}`", global.ty))?;
        let mut image = Image {
            pieces: Vec::new(),
            size: 0,
            align: global.align.unwrap_or(layout.preferred_align(&global.ty)),
            layout,
        };
        global.initializer.iter().try_for_each(|constant| image.add(constant))?;
        image.pad_to(size);
        Ok(image)
    }

    fn pad_to(&mut self, size: u64) {
        self.pieces.extend((size > self.size).then(|| Piece::Zeros(size - self.size)));
        self.size = size;
    }

    fn add_bytes(&mut self, bytes: Vec<u8>) {
        self.size += bytes.len() as u64;
        match self.pieces.last_mut() {
            Some(Piece::Bytes(last)) => last.extend(bytes),
            _ => self.pieces.push(Piece::Bytes(bytes)),
        }
    }

    fn add_bits(&mut self, bits: &Bits) {
        let padded = bits.resize(bits.width().next_multiple_of(8));
        let mut bytes: Vec<u8> =
            (0..padded.width()).step_by(8).map(|low| padded.extract(low, 8).to_u64().unwrap_or(0) as u8).collect();
        if self.layout.big_endian() {
            bytes.reverse();
        }
        self.add_bytes(bytes);
    }

    fn add(&mut self, constant: &'a Constant) -> Lowered<()> {
        let refusal = || format!("an initializer with this constant of type `{}`", constant.ty);
        match &constant.kind {
            ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison => {}
            ConstantKind::Bits(bits) => self.add_bits(bits),
            ConstantKind::Bytes(bytes) => self.add_bytes(bytes.clone()),
            ConstantKind::Aggregate(members) => {
                self.add_members(&constant.ty, members.iter().map(|member| &**member)).ok_or_else(refusal)??
            }
            ConstantKind::Splat(lane) => {
                self.add_members(&constant.ty, (0..constant.ty.lanes()).map(|_| &**lane)).ok_or_else(refusal)??
            }
            _ => {
                let (symbol, offset) = self
                    .address(constant)
                    .filter(|_| self.layout.store_size(&constant.ty) == Some(8))
                    .ok_or_else(refusal)?;
                self.pieces.push(Piece::Address(symbol, offset));
                self.size += 8;
            }
        }
        Ok(())
    }

    /// `None` if the members do not start at bytes.
    fn add_members(&mut self, ty: &Type, members: impl Iterator<Item = &'a Constant>) -> Option<Lowered<()>> {
        let start = self.size;
        for (index, member) in members.enumerate() {
            let offset = match ty {
                Type::Struct(body) => self.layout.field_offset(body, index)?,
                Type::Array(..) => self.layout.alloc_size(&member.ty)? * index as u64,
                _ => self.layout.size_in_bits(&member.ty).filter(|bits| bits.is_multiple_of(8))? / 8 * index as u64,
            };
            self.pad_to(start + offset);
            if let refused @ Err(_) = self.add(member) {
                return Some(refused);
            }
        }
        Some(Ok(()))
    }

    fn address(&self, constant: &'a Constant) -> Option<(&'a Name, i64)> {
        match &constant.kind {
            ConstantKind::Global(name) => Some((name, 0)),
            ConstantKind::Expr(op) if let Op::Gep { element, base, indices, .. } = &**op => {
                let ((name, inner), (offset, scaled)) =
                    (self.address(base.as_constant()?)?, gep_steps(self.layout, element, indices)?);
                scaled.is_empty().then_some((name, inner.wrapping_add(offset)))
            }
            _ => None,
        }
    }
}
