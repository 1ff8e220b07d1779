//! Instructions other than calls and those on memory.
//!
//! Each rule returns the operation and the type of its result. Whether the types make sense is for the verifier to
//! say, so a rule gives its best guess where they do not.

use super::{Parser, Result, constants::Typed};
use crate::lexer::Kind;
use crate::printer::FAST_MATH;
use crate::{BinaryOp, CastOp, Constant, ConstantKind, Flags, Op, Type};

type Rule<'a> = fn(&mut Parser<'a>) -> Result<(Op, Type)>;

pub(super) fn is_opcode(word: &str) -> bool {
    rule(word).is_some()
}

/// The rule for what follows an opcode.
fn rule<'a>(opcode: &str) -> Option<Rule<'a>> {
    Some(match opcode {
        "load" => Parser::load,
        "store" => Parser::store,
        "getelementptr" => Parser::gep,
        "alloca" => Parser::alloca,
        "atomicrmw" => Parser::atomic_rmw,
        "cmpxchg" => Parser::cmpxchg,
        "fence" => |this| Ok((Op::Fence(this.atomic()?), Type::Void)),
        "call" | "tail" | "musttail" | "notail" => Parser::call_instruction,
        "invoke" => Parser::invoke,
        "landingpad" => Parser::landing_pad,
        "br" => Parser::branch,
        "switch" => Parser::switch,
        "ret" => Parser::ret,
        "resume" => |this| Ok((Op::Resume(this.typed()?.value), Type::Void)),
        "unreachable" => |_| Ok((Op::Unreachable, Type::Void)),
        "phi" => Parser::phi,
        "icmp" | "fcmp" => |this| {
            let (opcode, flags) = (this.previous.text, this.flags());
            this.comparison(opcode, flags, Parser::same_typed_pair)
        },
        "select" => |this| Ok(select(this.flags(), this.three_operands()?)),
        "freeze" => |this| this.typed().map(|Typed { ty, value }| (Op::Freeze(value), ty)),
        "fneg" => |this| {
            let (flags, Typed { ty, value }) = (this.flags(), this.typed()?);
            Ok((Op::FNeg { flags, value }, ty))
        },
        "extractelement" => |this| Ok(extract_element([this.typed()?, this.next_typed()?])),
        "insertelement" => |this| this.three_operands().map(insert_element),
        "shufflevector" => |this| this.three_operands().and_then(|operands| this.shuffle(operands)),
        "extractvalue" => Parser::extract_value,
        "insertvalue" => Parser::insert_value,
        "callbr" => Parser::callbr,
        _ if opcode.parse::<BinaryOp>().is_ok() => Parser::binary,
        _ if opcode.parse::<CastOp>().is_ok() => Parser::cast,
        _ if super::opaque::is_opcode(opcode) => Parser::opaque_instruction,
        _ => return None,
    })
}

pub(super) fn select(flags: Flags, [condition, then, otherwise]: [Typed; 3]) -> (Op, Type) {
    (Op::Select { flags, condition: condition.value, then: then.value, otherwise: otherwise.value }, then.ty)
}

pub(super) fn extract_element([vector, index]: [Typed; 2]) -> (Op, Type) {
    (Op::ExtractElement { vector: vector.value, index: index.value }, vector.ty.scalar().clone())
}

pub(super) fn insert_element([vector, element, index]: [Typed; 3]) -> (Op, Type) {
    (Op::InsertElement { vector: vector.value, element: element.value, index: index.value }, vector.ty)
}

/// The lanes of a shuffle's mask, if it is one.
fn mask_lanes(mask: &Constant) -> Option<Vec<Option<u32>>> {
    let lane = |lane: &Constant| match &lane.kind {
        ConstantKind::Bits(bits) => Some(Some(bits.to_u64()?.try_into().ok()?)),
        ConstantKind::Zero => Some(Some(0)),
        ConstantKind::Undef | ConstantKind::Poison => Some(None),
        _ => None,
    };
    let (Type::Vector(count, _) | Type::ScalableVector(count, _)) = mask.ty else { return None };
    match &mask.kind {
        _ if *mask.ty.scalar() != Type::Int(32) => None,
        ConstantKind::Aggregate(lanes) => lanes.iter().map(|each| lane(each)).collect(),
        ConstantKind::Splat(each) => Some(vec![lane(each)?; count as usize]),
        _ => Some(vec![lane(mask)?; count as usize]),
    }
}

impl Parser<'_> {
    pub(super) fn instruction(&mut self) -> Result<(Op, Type)> {
        let rule = rule(self.word()).ok_or_else(|| self.expected("an instruction"))?;
        self.advance();
        rule(self)
    }

    pub(super) fn flags(&mut self) -> Flags {
        let mut flags = Flags::empty();
        loop {
            flags |= match self.word() {
                "inbounds" => Flags::INBOUNDS,
                "nusw" => Flags::NUSW,
                "nuw" => Flags::NUW,
                "nsw" => Flags::NSW,
                "exact" => Flags::EXACT,
                "disjoint" => Flags::DISJOINT,
                "nneg" => Flags::NNEG,
                "samesign" => Flags::SAMESIGN,
                "reassoc" => Flags::REASSOC,
                "nnan" => Flags::NNAN,
                "ninf" => Flags::NINF,
                "nsz" => Flags::NSZ,
                "arcp" => Flags::ARCP,
                "contract" => Flags::CONTRACT,
                "afn" => Flags::AFN,
                "fast" => FAST_MATH,
                _ => return flags,
            };
            self.advance();
        }
    }

    /// Consumes a comma, unless an attachment follows it.
    pub(super) fn eat_operand_comma(&mut self) -> bool {
        self.eat_if(self.at(b',') && self.peek().kind != Kind::MetadataName)
    }

    fn three_operands(&mut self) -> Result<[Typed; 3]> {
        Ok([self.typed()?, self.next_typed()?, self.next_typed()?])
    }

    /// `T a, b`.
    fn same_typed_pair(&mut self) -> Result<[Typed; 2]> {
        let lhs = self.typed()?;
        self.expect(b',')?;
        let rhs = Typed { value: self.value(&lhs.ty)?, ty: lhs.ty.clone() };
        Ok([lhs, rhs])
    }

    fn binary(&mut self) -> Result<(Op, Type)> {
        let op = self.previous.text.parse().map_err(|_| self.complain(self.previous, "is not an operator"))?;
        let (flags, [lhs, rhs]) = (self.flags(), self.same_typed_pair()?);
        Ok((Op::Binary { op, flags, lhs: lhs.value, rhs: rhs.value }, lhs.ty))
    }

    fn cast(&mut self) -> Result<(Op, Type)> {
        let op = self.previous.text.parse().map_err(|_| self.complain(self.previous, "is not a cast"))?;
        let (flags, value) = (self.flags(), self.typed()?.value);
        self.expect_word("to")?;
        Ok((Op::Cast { op, flags, value }, self.ty()?))
    }

    /// The predicate and the operands of `icmp` or `fcmp`.
    pub(super) fn comparison(
        &mut self,
        opcode: &str,
        flags: Flags,
        operands: fn(&mut Self) -> Result<[Typed; 2]>,
    ) -> Result<(Op, Type)> {
        let predicate = self.expect_kind(Kind::Word, "a predicate")?;
        let [Typed { ty, value: lhs }, Typed { value: rhs, .. }] = operands(self)?;
        let op = match opcode {
            "icmp" => predicate.text.parse().map(|predicate| Op::ICmp { predicate, flags, lhs, rhs }),
            _ => predicate.text.parse().map(|predicate| Op::FCmp { predicate, flags, lhs, rhs }),
        };
        let op = op.map_err(|_| self.complain(predicate, &format!("is not a predicate of `{opcode}`")))?;
        Ok((op, ty.with_scalar(Type::BOOL)))
    }

    pub(super) fn shuffle(&self, [first, second, mask]: [Typed; 3]) -> Result<(Op, Type)> {
        let lanes = mask.value.as_constant().and_then(mask_lanes);
        let lanes = lanes.ok_or_else(|| self.error(self.previous.span(), "a mask is a constant vector of `i32`"))?;
        let ty = mask.ty.with_scalar(first.ty.scalar().clone());
        Ok((Op::ShuffleVector { first: first.value, second: second.value, mask: lanes }, ty))
    }

    fn path(&mut self) -> Result<Vec<u32>> {
        self.expect(b',')?;
        let mut path = vec![self.number()?];
        while self.eat_operand_comma() {
            path.push(self.number()?);
        }
        Ok(path)
    }

    fn extract_value(&mut self) -> Result<(Op, Type)> {
        let (aggregate, path) = (self.typed()?, self.path()?);
        let ty = aggregate.ty.at_path(&path).unwrap_or(&aggregate.ty).clone();
        Ok((Op::ExtractValue { aggregate: aggregate.value, path }, ty))
    }

    fn insert_value(&mut self) -> Result<(Op, Type)> {
        let (aggregate, element, path) = (self.typed()?, self.next_typed()?.value, self.path()?);
        Ok((Op::InsertValue { aggregate: aggregate.value, element, path }, aggregate.ty))
    }

    fn phi(&mut self) -> Result<(Op, Type)> {
        let (flags, ty) = (self.flags(), self.ty()?);
        let mut incoming = Vec::new();
        while if incoming.is_empty() { self.at(b'[') } else { self.eat_operand_comma() } {
            self.expect(b'[')?;
            let value = self.value(&ty)?;
            self.expect(b',')?;
            incoming.push((value, self.block_name()?));
            self.expect(b']')?;
        }
        Ok((Op::Phi { flags, incoming }, ty))
    }

    fn ret(&mut self) -> Result<(Op, Type)> {
        let value = match self.ty()? {
            Type::Void => None,
            ty => Some(self.value(&ty)?),
        };
        Ok((Op::Ret(value), Type::Void))
    }

    fn next_label(&mut self) -> Result<crate::BlockId> {
        self.expect(b',')?;
        self.label()
    }

    fn branch(&mut self) -> Result<(Op, Type)> {
        let op = match self.word() {
            "label" => Op::Br(self.label()?),
            _ => Op::CondBr { condition: self.typed()?.value, then: self.next_label()?, otherwise: self.next_label()? },
        };
        Ok((op, Type::Void))
    }

    fn switch(&mut self) -> Result<(Op, Type)> {
        let (value, default) = (self.typed()?.value, self.next_label()?);
        self.expect(b'[')?;
        let mut cases = Vec::new();
        while !self.eat(b']') {
            let case = self.typed()?;
            let bits = case.value.as_bits().filter(|_| matches!(case.ty, Type::Int(_)));
            let bits = bits.ok_or_else(|| self.complain(self.previous, "is not an integer constant"))?;
            cases.push((bits.clone(), self.next_label()?));
        }
        Ok((Op::Switch { value, default, cases }, Type::Void))
    }

    fn landing_pad(&mut self) -> Result<(Op, Type)> {
        let (ty, cleanup) = (self.ty()?, self.eat_word("cleanup"));
        let mut clauses = Vec::new();
        while self.eat_any(&["catch", "filter"]).is_some() {
            clauses.push(self.typed()?.value);
        }
        Ok((Op::LandingPad { cleanup, clauses }, ty))
    }
}
