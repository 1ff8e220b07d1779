//! Values. A vector or an aggregate is the flat list of its scalars, each with its own poison.

use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::{Op, Term};
use ldst_ir::{Constant, ConstantKind, Type, Value};
use smallvec::{SmallVec, smallvec};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scalar {
    /// An integer, the bits of a float, or an address. They mean nothing if the scalar is poison.
    pub bits: Term,
    pub poison: Term,
    pub provenance: Term,
    /// For a pointer, a number that it shares with those at visibly constant offsets from it. For an integer that was
    /// computed from a pointer, an index from 1 into the run's hints.
    pub origin: u32,
}

pub type Lanes = SmallVec<[Scalar; 1]>;

impl Scalar {
    pub fn plain(bits: Term) -> Scalar {
        Scalar::number(bits, Term::FALSE)
    }

    pub fn number(bits: Term, poison: Term) -> Scalar {
        Scalar::pointer(bits, poison, Term::NO_PROVENANCE)
    }

    pub fn pointer(bits: Term, poison: Term, provenance: Term) -> Scalar {
        Scalar { bits, poison, provenance, origin: 0 }
    }
}

/// The type of each scalar in a value.
pub fn scalar_types(ty: &Type) -> SmallVec<[&Type; 4]> {
    match ty {
        Type::Void => SmallVec::new(),
        Type::Vector(count, element) => smallvec![&**element; *count as usize],
        Type::Array(count, element) => scalar_types(element).repeat(*count as usize).into(),
        Type::Struct(body) => body.fields.iter().flat_map(scalar_types).collect(),
        scalar => smallvec![scalar],
    }
}

/// Set in the numbers of the choices that only the target makes.
pub const TARGET_CHOICE: u32 = 1 << 31;

impl<'a> Path<'_, 'a> {
    pub fn type_of<'v>(&self, value: &'v Value) -> &'v Type
    where
        'a: 'v,
    {
        self.function().type_of(value)
    }

    /// The width of a scalar type, or of a vector's elements.
    pub fn width(&self, ty: &Type) -> u32 {
        match ty.scalar() {
            Type::Int(width) => *width,
            Type::Float(kind) => kind.bits(),
            other => self.pair.layout.pointer_bits(other.address_space().unwrap_or(0)),
        }
    }

    pub fn store_size(&self, ty: &Type) -> Step<u64> {
        self.pair.layout.store_size(ty).map_or_else(|| self.unsupported(format_args!("the size of {ty}")), Ok)
    }

    pub fn alloc_size(&self, ty: &Type) -> Step<u64> {
        self.pair.layout.alloc_size(ty).map_or_else(|| self.unsupported(format_args!("the size of {ty}")), Ok)
    }

    pub fn new_origin(&mut self) -> u32 {
        self.run.origins += 1;
        self.run.origins
    }

    pub fn undef(&mut self, width: u32) -> Term {
        let own = self.world.is_some() && self.side == Side::Target;
        let serial = self.run.undefs.len() as u32 | if own { TARGET_CHOICE } else { 0 };
        let undef = self.terms.make(Op::Undef(serial), width, &[]);
        self.run.undefs.push(undef);
        undef
    }

    pub fn poison(&mut self, width: u32) -> Scalar {
        Scalar::number(self.terms.int(width, 0), Term::TRUE)
    }

    #[inline]
    pub fn operand(&mut self, value: &Value) -> Step<Lanes> {
        match value {
            Value::Param(index) => Ok(Lanes::from_slice(&self.run.params[*index as usize])),
            Value::Inst(id) => Ok(Lanes::from_slice(&self.run.values[id.0 as usize])),
            Value::Const(constant) => self.constant(constant),
            Value::Metadata(_) => Ok(Lanes::new()),
        }
    }

    pub fn scalar(&mut self, value: &Value) -> Step<Scalar> {
        match self.operand(value)?[..] {
            [scalar] => Ok(scalar),
            _ => self.unsupported("a vector in place of a scalar"),
        }
    }

    pub fn constant(&mut self, constant: &Constant) -> Step<Lanes> {
        let each = |path: &mut Self, make: fn(&mut Self, &Type) -> Scalar| {
            Ok(scalar_types(&constant.ty).into_iter().map(|ty| make(path, ty)).collect())
        };
        match &constant.kind {
            ConstantKind::Bits(bits) => Ok(smallvec![Scalar::plain(self.terms.constant(bits))]),
            ConstantKind::Zero => each(self, |path, ty| match ty {
                Type::Ptr(space) => path.null(*space),
                _ => Scalar::plain(path.terms.constant(&ldst_ir::Bits::zero(path.width(ty)))),
            }),
            ConstantKind::Undef => each(self, |path, ty| Scalar::plain(path.undef(path.width(ty)))),
            ConstantKind::Poison => each(self, |path, ty| path.poison(path.width(ty))),
            ConstantKind::Global(name) => self.global(name).map(|pointer| smallvec![pointer]),
            ConstantKind::Aggregate(members) => members.iter().try_fold(Lanes::new(), |mut lanes, member| {
                lanes.extend(self.constant(member)?);
                Ok(lanes)
            }),
            ConstantKind::Splat(element) => Ok(self.constant(element)?.repeat(constant.ty.lanes() as usize).into()),
            ConstantKind::Bytes(bytes) => {
                Ok(bytes.iter().map(|&b| Scalar::plain(self.terms.int(8, b.into()))).collect())
            }
            ConstantKind::Expr(op) => self.compute(op, &constant.ty),
            ConstantKind::Opaque(text) => {
                self.unsupported(format_args!("`{}`", text.split([' ', '(']).next().unwrap_or_default()))
            }
        }
    }

    /// One of two scalars, by a condition that is not poison.
    pub fn choose(&mut self, condition: Term, then: Scalar, otherwise: Scalar) -> Scalar {
        if let Some(taken) = condition.as_bool() {
            return if taken { then } else { otherwise };
        }
        let mut provenance = then.provenance;
        if provenance != otherwise.provenance {
            // Which object it is, is asked only of a pointer that has one value.
            let condition = self.terms.fixed(condition);
            let [object, tag] = [Self::object_of, Self::tag_of].map(|part| {
                let (a, b) = (part(self, then.provenance), part(self, otherwise.provenance));
                self.terms.ite(condition, a, b)
            });
            provenance = self.terms.concat(tag, object);
        }
        Scalar {
            bits: self.terms.ite(condition, then.bits, otherwise.bits),
            poison: self.terms.ite(condition, then.poison, otherwise.poison),
            provenance,
            origin: if then.origin == otherwise.origin { then.origin } else { 0 },
        }
    }

    /// `scalar`, or poison if `condition` holds.
    pub fn poison_if(&mut self, scalar: Scalar, condition: Term) -> Scalar {
        Scalar { poison: self.terms.or(scalar.poison, condition), ..scalar }
    }

    pub(super) fn select(&mut self, condition: &Value, then: &Value, otherwise: &Value) -> Step<Lanes> {
        let (conditions, then, otherwise) = (self.operand(condition)?, self.operand(then)?, self.operand(otherwise)?);
        if conditions.len() < then.len() && self.terms.may_vary(conditions[0].bits) {
            self.run.joint_choices.push(conditions[0].bits);
        }
        let lanes = conditions.iter().cycle().zip(then.into_iter().zip(otherwise));
        Ok(lanes.map(|(&condition, (then, otherwise))| self.select_scalar(condition, then, otherwise)).collect())
    }

    pub(super) fn select_scalar(&mut self, condition: Scalar, then: Scalar, otherwise: Scalar) -> Scalar {
        // The target knows the whole path in advance. Its terms match the source's only if it makes no use of that.
        let was_open = self.side == Side::Target && self.source.open_selects.contains(&condition.bits);
        let mut known = if was_open { None } else { self.truth(condition.bits) };
        // The source may pick one value of an undef condition. The target must answer for both.
        if self.side == Side::Target && known.is_some() && !self.has_one_value(condition.bits) {
            known = None;
        }
        if known.is_none()
            && (self.is_new_choice(condition.bits, then, otherwise)
                || (self.has_one_value(condition.bits) && self.splits()))
        {
            known = Some(self.decide(condition.bits, true));
        }
        if known.is_none() && self.side == Side::Source {
            self.run.open_selects.push(condition.bits);
        }
        let mut chosen = self.choose(known.map_or(condition.bits, Term::of), then, otherwise);
        if then.provenance != otherwise.provenance {
            chosen.provenance = self.settle(chosen.provenance);
            if let Some(taken) = self.truth(condition.bits).filter(|_| self.terms.is_constant(chosen.provenance)) {
                chosen = if taken { then } else { otherwise };
            }
        }
        if then.provenance != Term::NO_PROVENANCE && then.origin != otherwise.origin {
            chosen.origin = self.new_origin();
        }
        self.poison_if(chosen, condition.poison)
    }

    /// Whether the target chooses between pointers where the source does not. Two paths are then simpler than one.
    fn is_new_choice(&mut self, condition: Term, then: Scalar, otherwise: Scalar) -> bool {
        let chooses =
            self.side == Side::Target && then.provenance != Term::NO_PROVENANCE && then.bits != otherwise.bits;
        chooses && self.uses_rules() && {
            let chosen = self.terms.ite(condition, then.bits, otherwise.bits);
            !self.source.values.iter().flatten().any(|lane| lane.bits == chosen) && self.has_one_value(condition)
        }
    }

    pub fn freeze(&mut self, value: Scalar) -> Scalar {
        if value.poison == Term::FALSE && !self.terms.may_vary(value.bits) {
            return value;
        }
        // The source may choose the bits that it would have had without poison, which is what machine code computes.
        if self.pair.is_machine()
            && self.world.is_none()
            && !self.terms.holds_undef(value.bits)
            && value.poison != Term::TRUE
        {
            return Scalar { bits: self.pinned(value.bits), poison: Term::FALSE, ..value };
        }
        let bits = self.twin_freeze(value).unwrap_or_else(|| {
            let poison = self.truth(value.poison).map_or(value.poison, Term::of);
            let any = if poison == Term::FALSE { value.bits } else { self.undef(self.terms.width(value.bits)) };
            let bits = self.terms.ite(poison, any, value.bits);
            let bits = self.pinned(bits);
            let serial = self.run.freezes.len() as u32 | if self.side == Side::Target { TARGET_CHOICE } else { 0 };
            self.terms.freeze(serial, bits)
        });
        self.run.freezes.push((value, bits, false));
        Scalar { bits, poison: Term::FALSE, ..value }
    }

    /// A `freeze` that only the target has, of a scalar that it uses for nothing else. Unless that is poison, the
    /// result is the one value of it that the target ever sees, and the source can choose the same.
    pub(super) fn sole_freeze(&mut self, operand: &Value) -> Step<Option<Scalar>> {
        const MOST_SPLITS: usize = 4;
        let is_new = self.side == Side::Target && self.world.is_none() && self.run.sole_freezes < MOST_SPLITS;
        let [value] = self.operand(operand)?[..] else { return Ok(None) };
        let is_known = |run: &super::Run| run.freezes.iter().any(|(other, ..)| other.bits == value.bits);
        if !is_new || is_known(&self.run) || is_known(&self.source) || self.terms.holds_undef(value.bits) {
            return Ok(None);
        }
        let mut uses = 0;
        self.function()
            .body()
            .for_each(|(_, inst)| inst.op.for_each_operand(|other| uses += usize::from(other == operand)));
        if uses > 1 && !self.has_one_value(value.bits) || self.decide(value.poison, false) {
            return Ok(None);
        }
        let bits = if self.has_one_value(value.bits) { value.bits } else { self.terms.fixed(value.bits) };
        self.run.freezes.push((value, bits, false));
        self.run.sole_freezes += 1;
        Ok(Some(Scalar { bits, poison: Term::FALSE, ..value }))
    }

    /// The result of a `freeze` of the source that can choose whatever this one does.
    fn twin_freeze(&mut self, value: Scalar) -> Option<Term> {
        if self.side == Side::Source || self.world.is_some() {
            return None;
        }
        let twin = (0..self.source.freezes.len()).find(|&index| {
            let (operand, result, taken) = self.source.freezes[index];
            let taken = taken || self.proofs.choice_for(result).is_some();
            let same_width = self.terms.width(operand.bits) == self.terms.width(value.bits);
            let comparable = !taken && same_width && (operand.poison == Term::TRUE) == (value.poison == Term::TRUE);
            comparable && (operand.poison == Term::TRUE || self.refines_as_it_is(operand, value))
        })?;
        self.source.freezes[twin].2 = true;
        Some(self.source.freezes[twin].1)
    }
}
