//! Instructions on memory. An alignment that is not written is the one that LLVM would give.

use super::{Parser, Result, constants::Typed, opaque::Pieces};
use crate::{Access, Atomic, Flags, Op, StructType, Type};
use std::sync::Arc;

pub(super) fn gep(flags: Flags, element: Type, base: Typed, indices: Vec<Typed>) -> (Op, Type) {
    let shape = indices.iter().map(|index| &index.ty).find(|ty| ty.is_vector()).unwrap_or(&base.ty);
    let ty = shape.with_scalar(base.ty.scalar().clone());
    (Op::Gep { flags, element, base: base.value, indices: indices.into_iter().map(|index| index.value).collect() }, ty)
}

impl Parser<'_> {
    pub(super) fn gep(&mut self) -> Result<(Op, Type)> {
        let (flags, element, base) = (self.flags(), self.ty()?, self.next_typed()?);
        let mut indices = Vec::new();
        while self.eat_operand_comma() {
            indices.push(self.typed()?);
        }
        Ok(gep(flags, element, base, indices))
    }

    pub(super) fn alloca(&mut self) -> Result<(Op, Type)> {
        let special = self.eat_any(&["inalloca", "swifterror"]);
        let element = self.ty()?;
        let (mut count, mut align, mut space) = (None, None, 0);
        while self.eat_operand_comma() {
            if self.eat_word("align") {
                align = Some(self.alignment()?);
            } else if let Some(stated) = self.address_space()? {
                space = stated;
            } else {
                count = Some(self.typed()?);
            }
        }
        let align = align.unwrap_or_else(|| self.module.layout.preferred_align(&element));
        let Some(special) = special else {
            return Ok((Op::Alloca { element, count: count.map(|count| count.value), align }, Type::Ptr(space)));
        };
        let mut pieces = Pieces::default();
        pieces.text(format_args!(" {special} {element}"));
        if let Some(count) = count {
            pieces.text(",");
            pieces.typed(count);
        }
        pieces.text(format_args!(", align {align}, addrspace({space})"));
        Ok((pieces.finish("alloca", false), Type::Ptr(space)))
    }

    /// `[syncscope("name")] ordering`.
    pub(super) fn atomic(&mut self) -> Result<Atomic> {
        let scope = if self.eat_word("syncscope") { Some(self.parenthesized(Self::string)?) } else { None };
        Ok(Atomic { scope: scope.filter(|scope| !scope.is_empty()), ordering: self.keyword("an ordering")? })
    }

    /// The alignment at the end of an access to a value of type `ty`.
    fn access(&mut self, ty: &Type, volatile: bool, atomic: Option<Atomic>) -> Result<Access> {
        let align = if self.eat_operand_comma() {
            self.expect_word("align")?;
            self.alignment()?
        } else if atomic.is_some() {
            self.module.layout.store_size(ty).unwrap_or(1).next_power_of_two()
        } else {
            self.module.layout.abi_align(ty)
        };
        Ok(Access { align, volatile, atomic })
    }

    pub(super) fn load(&mut self) -> Result<(Op, Type)> {
        let (is_atomic, volatile) = (self.eat_word("atomic"), self.eat_word("volatile"));
        let (ty, pointer) = (self.ty()?, self.next_typed()?.value);
        let atomic = is_atomic.then(|| self.atomic()).transpose()?;
        Ok((Op::Load { pointer, access: self.access(&ty, volatile, atomic)? }, ty))
    }

    pub(super) fn store(&mut self) -> Result<(Op, Type)> {
        let (is_atomic, volatile) = (self.eat_word("atomic"), self.eat_word("volatile"));
        let (Typed { ty, value }, pointer) = (self.typed()?, self.next_typed()?.value);
        let atomic = is_atomic.then(|| self.atomic()).transpose()?;
        Ok((Op::Store { value, pointer, access: self.access(&ty, volatile, atomic)? }, Type::Void))
    }

    pub(super) fn atomic_rmw(&mut self) -> Result<(Op, Type)> {
        let (volatile, op) = (self.eat_word("volatile"), self.keyword("an atomic operation")?);
        let (pointer, Typed { ty, value }, atomic) = (self.typed()?.value, self.next_typed()?, self.atomic()?);
        Ok((Op::AtomicRmw { op, pointer, value, access: self.access(&ty, volatile, Some(atomic))? }, ty))
    }

    pub(super) fn cmpxchg(&mut self) -> Result<(Op, Type)> {
        let (weak, volatile) = (self.eat_word("weak"), self.eat_word("volatile"));
        let (pointer, Typed { ty, value: expected }) = (self.typed()?.value, self.next_typed()?);
        let (new, success, failure) = (self.next_typed()?.value, self.atomic()?, self.keyword("an ordering")?);
        let access = self.access(&ty, volatile, Some(success))?;
        let result = Type::Struct(Arc::new(StructType { name: None, fields: vec![ty, Type::BOOL], packed: false }));
        Ok((Op::CmpXchg { pointer, expected, new, access, failure, weak }, result))
    }
}
