//! Types and operands. A condition, a mask or an index comes from a parameter, so it is defined in the defined run.

use crate::Features;
use crate::emitter::{Emitter, aggregate, width_of, with_lane};
use crate::program::Program;
use ldst_ir::{Attribute, BinaryOp, CastOp, ConstantKind, Flag, Flags, FloatKind, IntPredicate, Op, Type, Value};

impl Program<'_, '_> {
    pub fn integer_type(&mut self) -> Type {
        Type::Int(self.dice.pick(&[32, 32, 32, 8, 16, 64]))
    }

    /// A vector of integers, of at most 16 bytes.
    pub fn vector_type(&mut self) -> Type {
        let (count, width) = self.dice.pick(&[(4, 32), (2, 32), (4, 8), (4, 16), (2, 64), (2, 16)]);
        Type::vector(count, Type::Int(width))
    }

    /// A type of at most 16 bytes.
    pub fn data_type(&mut self) -> Type {
        let size = self.dice.pick(&[4, 4, 4, 1, 2, 8, 8, 16]);
        if size == 16 && !self.has(Features::VECTORS) { self.integer_type() } else { self.type_of_size(size) }
    }

    /// `size` must be a power of two.
    pub fn type_of_size(&mut self, size: u32) -> Type {
        if self.has(Features::VECTORS) && (size > 8 || (size > 1 && self.dice.one_in(6))) {
            let count = self.dice.pick(&[2, 4]).min(size);
            return Type::vector(count, self.scalar_of_size(size / count));
        }
        if size == self.emit.size_of(&Type::Ptr(0)) && self.maybe(Features::POINTERS, 2) {
            return Type::Ptr(0);
        }
        self.scalar_of_size(size)
    }

    fn scalar_of_size(&mut self, size: u32) -> Type {
        match size {
            4 if self.maybe(Features::FLOATS, 4) => Type::Float(FloatKind::Float),
            8 if self.maybe(Features::FLOATS, 4) => Type::Float(FloatKind::Double),
            _ => Type::Int(size * 8),
        }
    }

    /// A parameter that is not used as an address or an index.
    pub fn input(&mut self, ty: &Type) -> Value {
        self.parameter("x", ty)
    }

    /// A parameter that is zero in the defined run.
    pub fn index_input(&mut self, ty: &Type) -> Value {
        self.parameter("i", ty)
    }

    /// A parameter of a kernel or a shader that is the same in all threads. There is one of each type.
    pub fn uniform_input(&mut self, ty: &Type) -> Value {
        let is_it = |param: &ldst_ir::Param| param.ty == *ty && param.name.as_ref().is_some_and(|n| n.starts_with('u'));
        let known = self.emit.function.params.iter().position(is_it).map(|index| Value::Param(index as u32));
        let attributes = self
            .is_shader
            .then(|| Attribute::Other("inreg".into(), None))
            .into_iter()
            .chain([Attribute::Flag(Flag::NoUndef)]);
        known.unwrap_or_else(|| self.emit.param("u", ty.clone(), attributes.collect()))
    }

    fn parameter(&mut self, stem: &str, ty: &Type) -> Value {
        let params = self.emit.function.params.iter().zip(0..);
        let fitting =
            params.filter(|(param, _)| param.ty == *ty && param.name.as_ref().is_some_and(|n| n.starts_with(stem)));
        let known: Vec<_> = fitting.map(|(_, index)| Value::Param(index)).collect();
        if known.len() >= 2 || (known.len() == 1 && !self.dice.one_in(3)) {
            return self.dice.pick(&known);
        }
        let attributes = if self.dice.one_in(2) { vec![Attribute::Flag(Flag::NoUndef)] } else { Vec::new() };
        self.emit.param(stem, ty.clone(), attributes)
    }

    pub fn condition(&mut self) -> Value {
        if !self.dice.one_in(3) {
            return self.input(&Type::BOOL);
        }
        let (value, bound) = (self.input(&Type::Int(32)), Value::int(32, self.dice.below(9).into()));
        self.emit.compare(self.dice.pick(&[IntPredicate::Eq, IntPredicate::Ugt, IntPredicate::Slt]), value, bound)
    }

    pub fn mask(&mut self, of: &Type) -> Value {
        let ty = with_lane(of, Type::BOOL);
        if self.dice.one_in(3) { self.constant(&ty) } else { self.input(&ty) }
    }

    /// Neither undef nor poison.
    pub fn constant(&mut self, ty: &Type) -> Value {
        match ty {
            Type::Int(width) => self.dice.bits(*width).into(),
            Type::Float(kind) => {
                // The exponent's top bit is clear, so this is no NaN, whose bits LLVM may change.
                let bits = self.dice.bits(kind.bits() - 2).resize(kind.bits());
                Value::constant(ty.clone(), ConstantKind::Bits(bits))
            }
            Type::Vector(count, lane) => Value::Const(aggregate(ty.clone(), (0..*count).map(|_| self.constant(lane)))),
            _ => Value::constant(ty.clone(), ConstantKind::Zero),
        }
    }

    /// Something to store.
    pub fn value(&mut self, ty: &Type) -> Value {
        if self.maybe(Features::UNDEF, 16) {
            return Value::constant(ty.clone(), self.dice.pick(&[ConstantKind::Poison, ConstantKind::Undef]));
        }
        if ty.address_space().is_some() {
            let region = self.dice.recent(self.scope.regions.iter().filter(|r| self.emit.type_of(&r.pointer) == *ty));
            return region.map(|region| region.pointer.clone()).unwrap_or_else(|| self.input(ty));
        }
        match self.dice.below(6) {
            0 | 1 => self.constant(ty),
            2 | 3 => self.input(ty),
            4 if width_of(ty) > 0 => self.arithmetic(ty),
            _ => self.earlier(ty),
        }
    }

    fn earlier(&mut self, ty: &Type) -> Value {
        let converts = |from: Type| from == *ty || matches!((from, ty), (Type::Int(_), Type::Int(_)));
        match self.dice.recent(self.scope.values.iter().filter(|value| converts(self.emit.type_of(value)))).cloned() {
            Some(value) => self.emit.resize(self.dice.pick(&[CastOp::ZExt, CastOp::SExt]), value, ty.clone()),
            None => self.input(ty),
        }
    }

    pub fn arithmetic(&mut self, ty: &Type) -> Value {
        use BinaryOp::*;
        let (op, lhs) = (self.dice.pick(&[Add, Xor, Sub, And, Or, Shl, LShr]), self.earlier(ty));
        let rhs = match op {
            Shl | LShr => {
                let amount = self.dice.below(width_of(ty));
                Emitter::splat(ty, |width| ldst_ir::Bits::new(width, amount.into()))
            }
            _ if self.dice.one_in(2) => self.constant(ty),
            _ => self.input(ty),
        };
        let wraps = matches!(op, Add | Sub | Shl) && self.maybe(Features::UNDEF, 2);
        let flags = if wraps { self.dice.pick(&[Flags::NSW, Flags::NUW]) } else { Flags::empty() };
        let result = self.emit.flagged(op, flags, lhs, rhs);
        if self.maybe(Features::UNDEF, 6) { self.emit.push(ty.clone(), Op::Freeze(result)) } else { result }
    }
}
