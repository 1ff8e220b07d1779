//! Constants and operands. A constant is read against the type written before it, and must fit it.

use super::{Parser, Result};
use crate::lexer::{Kind, unescape};
use crate::{BinaryOp, Bits, CastOp, Constant, ConstantKind, Flags, Name, Op, Type, Value, float, limits, verifier};
use num_bigint::BigUint;
use std::sync::Arc;

/// An operand with the type that was written for it. That of a forward reference is checked later.
pub(super) struct Typed {
    pub ty: Type,
    pub value: Value,
}

/// Whether a constant can start with this word, other than an opcode.
pub(super) fn is_constant_word(word: &str) -> bool {
    matches!(word, "true" | "false" | "null" | "none" | "undef" | "poison" | "zeroinitializer" | "c" | "splat")
        || matches!(word, "asm" | "blockaddress" | "dso_local_equivalent" | "no_cfi" | "ptrauth")
        || is_hexadecimal(word)
}

fn is_hexadecimal(word: &str) -> bool {
    word.starts_with("u0x") || word.starts_with("s0x")
}

impl Parser<'_> {
    /// A type and an operand.
    #[inline]
    pub(super) fn typed(&mut self) -> Result<Typed> {
        let ty = self.ty()?;
        Ok(Typed { value: self.value(&ty)?, ty })
    }

    /// A comma, a type and an operand.
    pub(super) fn next_typed(&mut self) -> Result<Typed> {
        self.expect(b',')?;
        self.typed()
    }

    #[inline]
    pub(super) fn value(&mut self, ty: &Type) -> Result<Value> {
        match self.token.kind {
            Kind::Local => self.local(ty),
            _ => self.constant(ty).map(Value::Const),
        }
    }

    pub(super) fn typed_constant(&mut self) -> Result<Arc<Constant>> {
        let ty = self.ty()?;
        self.constant(&ty)
    }

    pub(super) fn constant(&mut self, ty: &Type) -> Result<Arc<Constant>> {
        let first = self.token;
        let kind = match (first.kind, ty) {
            (_, Type::Void) => None,
            (Kind::Integer, Type::Int(width)) => Some(ConstantKind::Bits(self.integer(*width)?)),
            (Kind::Float, Type::Float(kind)) => float::parse(self.advance().text, *kind).map(ConstantKind::Bits),
            (Kind::Global, Type::Ptr(space)) => Some(ConstantKind::Global(self.global_use(*space))),
            (Kind::Integer | Kind::Float | Kind::Global, _) => None,
            (Kind::Punct(b'[' | b'{' | b'<'), _) => self.nested(|this| this.aggregate(ty))?,
            (Kind::Word, _) => self.word_constant(ty)?,
            _ => return Err(self.expected("a value")),
        };
        match kind {
            Some(kind) => Ok(Arc::new(Constant { ty: ty.clone(), kind })),
            None => Err(self.error(self.span_from(first), format!("this is not a value of type `{ty}`"))),
        }
    }

    /// As in LLVM, a literal that is too wide is truncated.
    pub(super) fn integer(&mut self, width: u32) -> Result<Bits> {
        let token = self.expect_kind(Kind::Integer, "an integer")?;
        if let Ok(small) = token.text.parse::<i64>() {
            return Ok(Bits::signed(width, small.into()));
        }
        let digits = Some(token.text.trim_start_matches('-')).filter(|text| text.len() < limits::INTEGER_BITS as usize);
        let magnitude = digits.and_then(|digits| digits.parse().ok()).map(|big| Bits::from_big(width, big));
        let magnitude = magnitude.ok_or_else(|| self.error(token.span(), "this number is out of range"))?;
        Ok(if token.text.starts_with('-') { magnitude.neg() } else { magnitude })
    }

    /// `None` if the constant does not have the type.
    fn word_constant(&mut self, ty: &Type) -> Result<Option<ConstantKind>> {
        let word = self.token.text;
        if !is_constant_word(word) {
            let (op, found) = self.nested(Self::expression)?;
            return Ok((found == *ty).then(|| ConstantKind::Expr(Box::new(op))));
        }
        self.advance();
        Ok(match (word, ty) {
            ("true" | "false", Type::Int(1)) => Some(ConstantKind::Bits(Bits::new(1, (word == "true").into()))),
            ("zeroinitializer", Type::Int(width)) => Some(ConstantKind::Bits(Bits::zero(*width))),
            ("zeroinitializer", Type::Float(kind)) => Some(ConstantKind::Bits(Bits::zero(kind.bits()))),
            ("zeroinitializer", _) | ("null", Type::Ptr(_)) => Some(ConstantKind::Zero),
            ("undef", _) => Some(ConstantKind::Undef),
            ("poison", _) => Some(ConstantKind::Poison),
            ("none", Type::Opaque(_)) => Some(ConstantKind::Opaque(word.into())),
            ("c", Type::Array(count, element)) if **element == Type::Int(8) => {
                let quoted = self.expect_kind(Kind::String, "a string")?.text;
                let bytes = unescape(&quoted[1..quoted.len() - 1]);
                (bytes.len() as u64 == *count).then_some(ConstantKind::Bytes(bytes))
            }
            ("splat", Type::Vector(_, element) | Type::ScalableVector(_, element)) => {
                let lane = self.nested(|this| this.parenthesized(Self::typed_constant))?;
                (lane.ty == **element).then_some(ConstantKind::Splat(lane))
            }
            (_, Type::Int(width)) if is_hexadecimal(word) => hexadecimal(word, *width).map(ConstantKind::Bits),
            (_, Type::Ptr(_)) => self.opaque_address()?.map(ConstantKind::Opaque),
            _ => None,
        })
    }

    /// The rest of an address that is kept as text, after its first word.
    fn opaque_address(&mut self) -> Result<Option<Name>> {
        let first = self.previous;
        match first.text {
            "blockaddress" | "ptrauth" => _ = self.skip_parenthesized()?,
            "dso_local_equivalent" | "no_cfi" => _ = self.expect_kind(Kind::Global, "a function")?,
            "asm" => {
                while self.eat_any(&["sideeffect", "alignstack", "inteldialect", "unwind"]).is_some() {}
                self.string()?;
                self.expect(b',')?;
                self.string()?;
            }
            _ => return Ok(None),
        }
        Ok(Some(self.text_from(first).into()))
    }

    fn aggregate(&mut self, ty: &Type) -> Result<Option<ConstantKind>> {
        let (members, shape_fits) = match self.token.kind {
            Kind::Punct(b'[') => (self.list(b"[]", Self::typed_constant)?, matches!(ty, Type::Array(..))),
            Kind::Punct(b'<') if self.peek().kind != Kind::Punct(b'{') => {
                (self.list(b"<>", Self::typed_constant)?, matches!(ty, Type::Vector(..)))
            }
            _ => {
                let (members, packed) = self.struct_members(Self::typed_constant)?;
                (members, matches!(ty, Type::Struct(body) if body.packed == packed))
            }
        };
        let fits = shape_fits
            && ty.member_count() == Some(members.len() as u64)
            && (0..).zip(&members).all(|(index, member)| ty.member(index) == Some(&member.ty));
        Ok(fits.then_some(ConstantKind::Aggregate(members)))
    }

    fn constant_operand(&mut self) -> Result<Typed> {
        let constant = self.typed_constant()?;
        Ok(Typed { ty: constant.ty.clone(), value: Value::Const(constant) })
    }

    fn operands<const COUNT: usize>(&mut self) -> Result<[Typed; COUNT]> {
        let first = self.token;
        let operands = self.list(b"()", Self::constant_operand)?;
        operands.try_into().map_err(|_| self.error(self.span_from(first), format!("expected {COUNT} operands")))
    }

    /// A constant expression and its type.
    pub(super) fn expression(&mut self) -> Result<(Op, Type)> {
        let first = self.token;
        let (op, ty) = self.unchecked_expression()?;
        verifier::check_expression(&op, &ty).map_err(|cause| self.error(self.span_from(first), cause))?;
        Ok((op, ty))
    }

    fn unchecked_expression(&mut self) -> Result<(Op, Type)> {
        let (not_a_value, word) = (self.token, self.word());
        self.advance();
        let flags = self.flags();
        if let Ok(op) = word.parse::<CastOp>() {
            return self.parenthesized(|this| {
                let value = this.constant_operand()?.value;
                this.expect_word("to")?;
                Ok((Op::Cast { op, flags, value }, this.ty()?))
            });
        }
        if let Ok(op) = word.parse::<BinaryOp>() {
            let [lhs, rhs] = self.operands()?;
            return Ok((Op::Binary { op, flags, lhs: lhs.value, rhs: rhs.value }, lhs.ty));
        }
        match word {
            "getelementptr" => self.constant_gep(flags),
            "icmp" | "fcmp" => self.comparison(word, flags, Self::operands),
            "fneg" => self.operands().map(|[Typed { ty, value }]| (Op::FNeg { flags, value }, ty)),
            "select" => self.operands().map(|operands| super::instructions::select(flags, operands)),
            "extractelement" => self.operands().map(super::instructions::extract_element),
            "insertelement" => self.operands().map(super::instructions::insert_element),
            "shufflevector" => self.operands().and_then(|operands| self.shuffle(operands)),
            _ => Err(self.complain(not_a_value, "is not a value")),
        }
    }

    /// The range of `inrange(FROM, TO)` goes into the module. The older `inrange` on an index only sets the flag.
    fn constant_gep(&mut self, mut flags: Flags) -> Result<(Op, Type)> {
        let range = if self.eat_word("inrange") { Some(self.offset_range()?) } else { None };
        flags.set(Flags::INRANGE, range.is_some());
        self.expect(b'(')?;
        let element = self.ty()?;
        self.expect(b',')?;
        let base = self.constant_operand()?;
        let mut indices = Vec::new();
        while self.eat(b',') {
            if self.eat_word("inrange") {
                flags |= Flags::INRANGE;
            }
            indices.push(self.constant_operand()?);
        }
        self.expect(b')')?;
        let (op, ty) = super::memory::gep(flags, element, base, indices);
        self.module.gep_ranges.extend(range.map(|range| (op.clone(), range)));
        Ok((op, ty))
    }
}

/// `u0x...`, or `s0x...`, whose sign is its highest set bit.
fn hexadecimal(word: &str, width: u32) -> Option<Bits> {
    let value = BigUint::parse_bytes(&word.as_bytes()[3..], 16)?;
    let bits = u32::try_from(value.bits()).ok()?.max(1);
    Some(if word.starts_with('s') { Bits::from_big(bits, value).sext(width) } else { Bits::from_big(width, value) })
}
