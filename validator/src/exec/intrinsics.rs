//! The functions whose meaning is known: LLVM's common intrinsics. It hands others to the library or the target.

use super::behaviour::Site;
use super::transfer::Transfer;
use super::{Lanes, Scalar};
use crate::claim::Rule;
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::{Binary, Compare, Term};
use ldst_ir::{BinaryOp, Bits, Flag, Flags, Inst, IntPredicate, Metadata, Type, Value};
use smallvec::{SmallVec, smallvec};

#[derive(Clone, Copy)]
enum Known {
    Transfer(Transfer),
    MaskedLoad,
    MaskedStore,
    Lifetime {
        starts: bool,
    },
    Assume,
    DeclareScope,
    IsConstant,
    /// Returns its first argument, if it has one.
    Identity,
    Each(Lanewise),
    WithOverflow(BinaryOp, Flags),
    Reduce(Combine),
    /// Floating-point arithmetic, lane by lane. Its first two operands may commute.
    Float {
        commutes: bool,
    },
    /// LLVM may replace it by any of several values, or it acts on the frame.
    Refused,
}

#[derive(Clone, Copy)]
enum Combine {
    Arithmetic(BinaryOp),
    /// A minimum or a maximum.
    Pick(Binary),
}

#[derive(Clone, Copy)]
enum Lanewise {
    Combine(Combine),
    Saturate(BinaryOp, Flags),
    ThreeWay(IntPredicate),
    Funnel { left: bool },
    Reverse { unit: u32 },
    Population,
    Zeros { leading: bool },
    Abs,
    PointerMask,
    FloatAbs,
    CopySign,
    FloatClass,
}

/// By the name without `llvm.`, and without the types that follow it. A longer name comes before its prefix.
#[rustfmt::skip]
const INTRINSICS: &[(&str, Known)] = {
    use {BinaryOp::*, self::Combine::*, IntPredicate::*, Known::*, Lanewise::*};
    use super::transfer::Transfer as Kind;
    &[
        ("memcpy.element", Refused), ("memmove.element", Refused), ("memset.element", Refused),
        ("memcpy", Transfer(Kind::Copy)), ("memmove", Transfer(Kind::Move)),
        ("memset", Transfer(Kind::Set)),
        ("masked.load", MaskedLoad), ("masked.gather", MaskedLoad),
        ("masked.store", MaskedStore), ("masked.scatter", MaskedStore),
        ("lifetime.start", Lifetime { starts: true }), ("lifetime.end", Lifetime { starts: false }),
        ("assume", Assume), ("experimental.noalias.scope.decl", DeclareScope),
        ("expect", Identity), ("ssa.copy", Identity), ("threadlocal.address", Identity), ("donothing", Identity),
        ("sideeffect", Identity), ("prefetch", Identity), ("var.annotation", Identity), ("pseudoprobe", Identity),
        ("umin", Each(Combine(Pick(Binary::UMin)))), ("umax", Each(Combine(Pick(Binary::UMax)))),
        ("smin", Each(Combine(Pick(Binary::SMin)))), ("smax", Each(Combine(Pick(Binary::SMax)))),
        ("uadd.sat", Each(Saturate(Add, Flags::NUW))), ("sadd.sat", Each(Saturate(Add, Flags::NSW))),
        ("usub.sat", Each(Saturate(Sub, Flags::NUW))), ("ssub.sat", Each(Saturate(Sub, Flags::NSW))),
        ("ushl.sat", Each(Saturate(Shl, Flags::NUW))), ("sshl.sat", Each(Saturate(Shl, Flags::NSW))),
        ("uadd.with.overflow", WithOverflow(Add, Flags::NUW)), ("sadd.with.overflow", WithOverflow(Add, Flags::NSW)),
        ("usub.with.overflow", WithOverflow(Sub, Flags::NUW)), ("ssub.with.overflow", WithOverflow(Sub, Flags::NSW)),
        ("umul.with.overflow", WithOverflow(Mul, Flags::NUW)), ("smul.with.overflow", WithOverflow(Mul, Flags::NSW)),
        ("ucmp", Each(ThreeWay(Ult))), ("scmp", Each(ThreeWay(Slt))),
        ("fshl", Each(Funnel { left: true })), ("fshr", Each(Funnel { left: false })),
        ("bswap", Each(Reverse { unit: 8 })), ("bitreverse", Each(Reverse { unit: 1 })),
        ("ctpop", Each(Population)), ("ctlz", Each(Zeros { leading: true })), ("cttz", Each(Zeros { leading: false })),
        ("abs", Each(Abs)), ("ptrmask", Each(PointerMask)),
        ("fabs", Each(FloatAbs)), ("copysign", Each(CopySign)), ("is.fpclass", Each(FloatClass)),
        ("vector.reduce.add", Reduce(Arithmetic(Add))), ("vector.reduce.mul", Reduce(Arithmetic(Mul))),
        ("vector.reduce.and", Reduce(Arithmetic(And))), ("vector.reduce.or", Reduce(Arithmetic(Or))),
        ("vector.reduce.xor", Reduce(Arithmetic(Xor))),
        ("vector.reduce.umin", Reduce(Pick(Binary::UMin))), ("vector.reduce.umax", Reduce(Pick(Binary::UMax))),
        ("vector.reduce.smin", Reduce(Pick(Binary::SMin))), ("vector.reduce.smax", Reduce(Pick(Binary::SMax))),
        ("fma", Float { commutes: true }), ("fmuladd", Float { commutes: true }),
        ("minnum", Float { commutes: true }), ("maxnum", Float { commutes: true }),
        ("minimum", Float { commutes: true }), ("maximum", Float { commutes: true }),
        ("sqrt", Float { commutes: false }), ("floor", Float { commutes: false }), ("ceil", Float { commutes: false }),
        ("trunc", Float { commutes: false }), ("round", Float { commutes: false }), ("rint", Float { commutes: false }),
        ("sin", Float { commutes: false }), ("cos", Float { commutes: false }), ("pow", Float { commutes: false }),
        ("exp", Float { commutes: false }), ("log", Float { commutes: false }),
        ("objectsize", Refused), ("is.constant", IsConstant), ("stacksave", Refused), ("stackrestore", Refused),
        ("invariant.start", Refused), ("invariant.end", Refused), ("launder.invariant.group", Refused),
        ("strip.invariant.group", Refused), ("masked.expandload", Refused), ("masked.compressstore", Refused),
        ("coro", Refused), ("vp", Refused), ("experimental.guard", Refused),
    ]
};

fn lookup(name: &str) -> Option<(&'static str, Known)> {
    let name = name.strip_prefix("llvm.")?;
    let names_it = |stem: &str| name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    INTRINSICS.iter().copied().find(|(stem, _)| names_it(stem))
}

impl Lanewise {
    /// How many operands it takes, and how many of the first have one width.
    fn shape(self) -> (usize, usize) {
        match self {
            Lanewise::Reverse { .. } | Lanewise::Population | Lanewise::FloatAbs => (1, 1),
            Lanewise::Zeros { .. } | Lanewise::Abs | Lanewise::FloatClass | Lanewise::PointerMask => (2, 1),
            Lanewise::Funnel { .. } => (3, 3),
            _ => (2, 2),
        }
    }
}

impl<'a> Path<'_, 'a> {
    /// The result of a call, if its callee is one whose meaning is known.
    pub(super) fn known_function(&mut self, inst: &Inst, site: &Site<'a>, values: &[Lanes]) -> Step<Option<Lanes>> {
        let Some((stem, known)) = lookup(site.name()) else {
            return match &self.pair.code {
                Some(code) => (code.architecture.intrinsic)(self, site.name(), values, &inst.ty),
                None if site.name().starts_with("llvm.") => Ok(crate::target::intrinsic(self, site.name(), values)
                    .filter(|lanes| self.is_of_type(lanes, &inst.ty))),
                None => self.library_function(inst, site, values),
            };
        };
        let call = site.call;
        let last_type = call.arguments.last().map_or(&Type::Void, |argument| self.type_of(&argument.value));
        Ok(Some(match (known, values) {
            (Known::Transfer(kind), [_, _, _, _]) => self.transfer(kind, inst, call, values)?,
            (Known::MaskedLoad, [_, _, _, ..]) => self.masked(inst, call, values, false)?,
            (Known::MaskedStore, [_, _, _, ..]) => self.masked(inst, call, values, true)?,
            (Known::Lifetime { starts }, [.., pointer]) => {
                self.lifetime(pointer[0], last_type.address_space().unwrap_or(0), starts)?
            }
            (Known::Assume, [condition]) if *last_type == Type::BOOL => self.assume(condition[0], &call.bundles)?,
            (Known::DeclareScope, [_]) => self.declare_scope(&call.arguments[0].value),
            (Known::IsConstant, [value]) if inst.ty == Type::BOOL => smallvec![self.is_manifest(site, value)],
            (Known::Identity, _) if inst.ty == Type::Void => Lanes::new(),
            (Known::Identity, [first, ..]) if *self.type_of(&call.arguments[0].value) == inst.ty => first.clone(),
            (Known::Each(op), _) if self.has_shape(values, op.shape()) => {
                let ty = self.type_of(&call.arguments[0].value).scalar();
                let lanes = self.each_lane(values, |path, operands| path.lanewise(op, operands, ty, &inst.ty))?;
                self.with_float_flags(lanes, &inst.ty, call.flags)
            }
            (Known::WithOverflow(op, flag), [_, _]) if self.has_shape(values, (2, 2)) => {
                let mut lanes =
                    self.each_lane(values, |path, x| path.integer_binary(op, Flags::empty(), x[0], x[1]))?;
                lanes.extend(self.each_lane(values, |path, x| path.overflows(op, flag, x[0], x[1]))?);
                lanes
            }
            (Known::Reduce(op), [lanes]) if !lanes.is_empty() => {
                smallvec![lanes[1..].iter().try_fold(lanes[0], |all, &lane| self.combine(op, all, lane))?]
            }
            (Known::Float { commutes }, [_, ..]) if self.has_shape(values, (values.len(), values.len())) => self
                .each_lane(values, |path, operands| {
                    if commutes && operands.len() > 1 {
                        path.order_operands(operands);
                    }
                    Ok(path.float_operation(
                        format!("{stem} {}", inst.ty.scalar()),
                        call.flags,
                        operands,
                        inst.ty.scalar(),
                    ))
                })?,
            _ => return self.unsupported(format_args!("the intrinsic @{}", site.name())),
        }))
    }

    /// What the lane-wise intrinsic of this name gives for one lane. An instruction that does the same uses it.
    pub fn intrinsic_bits(&mut self, stem: &str, operands: &[Term]) -> Step<Term> {
        let Some(&(_, Known::Each(op))) = INTRINSICS.iter().find(|known| known.0 == stem) else {
            return self.unsupported(format_args!("the intrinsic @llvm.{stem}"));
        };
        let lanes: SmallVec<[Scalar; 3]> = operands.iter().copied().map(Scalar::plain).collect();
        let ty = Type::Int(self.terms.width(operands[0]));
        Ok(self.lanewise(op, &lanes, &ty, &ty)?.bits)
    }

    fn is_of_type(&self, lanes: &[Scalar], ty: &Type) -> bool {
        let widths = super::scalar_types(ty).into_iter().map(|ty| self.width(ty));
        widths.eq(lanes.iter().map(|lane| self.terms.width(lane.bits)))
    }

    fn has_shape(&self, values: &[Lanes], (count, alike): (usize, usize)) -> bool {
        let shape = |lanes: &Lanes| lanes.first().map(|lane| (lanes.len(), self.terms.width(lane.bits)));
        values.len() == count
            && values.iter().all(|lanes| !lanes.is_empty())
            && values[..alike].iter().all(|lanes| shape(lanes) == shape(&values[0]))
    }

    /// Applies `op` to each lane of the first value, with the same lane, or the only one, of the others.
    fn each_lane(
        &mut self,
        values: &[Lanes],
        mut op: impl FnMut(&mut Self, &mut [Scalar]) -> Step<Scalar>,
    ) -> Step<Lanes> {
        let lane = |lane: usize| {
            let mut operands: SmallVec<[Scalar; 3]> = values.iter().map(|lanes| lanes[lane % lanes.len()]).collect();
            op(self, &mut operands)
        };
        (0..values[0].len()).map(lane).collect()
    }

    fn assume(&mut self, condition: Scalar, bundles: &[(ldst_ir::Name, Vec<Value>)]) -> Step<Lanes> {
        const BROKEN: Rule = Rule::Other("assumes something false");
        self.require_defined(condition, "the assumed condition")?;
        self.require(condition.bits, BROKEN)?;
        for (name, operands) in bundles {
            let constant = |index: usize| operands.get(index).and_then(Value::as_bits).and_then(Bits::to_u64);
            let attribute = match (name.as_str(), operands.len(), constant(1)) {
                ("ignore" | "cold", ..) => continue,
                ("noundef", 1, _) => ldst_ir::Attribute::Flag(Flag::NoUndef),
                ("nonnull", 1, _) => ldst_ir::Attribute::Flag(Flag::NonNull),
                ("align", 2 | 3, Some(bytes)) if bytes.is_power_of_two() => ldst_ir::Attribute::Align(bytes),
                ("dereferenceable", 2, Some(bytes)) => ldst_ir::Attribute::Dereferenceable(bytes),
                _ => return self.unsupported(format_args!("the assumption \"{name}\"")),
            };
            let (mut lanes, attributes) =
                (self.operand(&operands[0])?, [attribute, ldst_ir::Attribute::Flag(Flag::NoUndef)]);
            if let (Some(offset), [pointer]) = (operands.get(2), &mut lanes[..]) {
                let (offset, width) = (self.scalar(offset)?, self.terms.width(pointer.bits));
                let distance = self.extend(offset, width, true);
                let start = Scalar { bits: self.terms.sub(pointer.bits, distance), ..*pointer };
                *pointer = self.poison_if(start, offset.poison);
            }
            self.apply_attributes(lanes, self.type_of(&operands[0]), attributes.iter())?;
        }
        Ok(Lanes::new())
    }

    /// `llvm.is.constant` is the compiler's to choose. Where the target has none left, the source chooses as LLVM does.
    fn is_manifest(&mut self, site: &Site<'a>, value: &[Scalar]) -> Scalar {
        let bits: Vec<Term> = value.iter().map(|lane| lane.bits).collect();
        let is_folded = self.pair.is_machine() || self.pair.count_calls(Side::Target, site.name()) == 0;
        Scalar::plain(match site.call.arguments[0].value.as_bits() {
            Some(_) => Term::TRUE,
            None if is_folded && self.world.is_none() => {
                Term::of(bits.iter().all(|&bits| self.terms.is_constant(bits)))
            }
            None => {
                let bits: Vec<Term> = bits.into_iter().map(|bits| self.terms.fixed(bits)).collect();
                self.operation(site.name().into(), 1, &bits)
            }
        })
    }

    fn declare_scope(&mut self, list: &Value) -> Lanes {
        if let Value::Metadata(list) = list
            && let Metadata::Node(list) = **list
        {
            let scopes = self.pair.side(self.side).module.node(list).operands().iter().filter_map(Metadata::as_node);
            scopes.for_each(|scope| *self.run.scope_declarations.entry(scope).or_default() += 1);
        }
        Lanes::new()
    }

    fn combine(&mut self, op: Combine, a: Scalar, b: Scalar) -> Step<Scalar> {
        match op {
            Combine::Arithmetic(op) => self.integer_binary(op, Flags::empty(), a, b),
            Combine::Pick(op) => {
                let bits = self.terms.binary(op, a.bits, b.bits);
                Ok(Scalar::number(bits, self.terms.or(a.poison, b.poison)))
            }
        }
    }

    fn overflows(&mut self, op: BinaryOp, flag: Flags, a: Scalar, b: Scalar) -> Step<Scalar> {
        let flagged = self.integer_binary(op, flag, Scalar::plain(a.bits), Scalar::plain(b.bits))?;
        Ok(Scalar::number(flagged.poison, self.terms.or(a.poison, b.poison)))
    }

    fn lanewise(&mut self, op: Lanewise, operands: &[Scalar], ty: &Type, result: &Type) -> Step<Scalar> {
        let (a, b) = (operands[0], operands[operands.len().min(2) - 1]);
        let (x, width) = (a.bits, self.terms.width(a.bits));
        let mut poison = self.terms.any(operands.iter().map(|operand| operand.poison));
        let mut poison_at = |path: &mut Self, value: Bits| {
            let value = path.terms.constant(&value);
            let hit = if b.bits == Term::TRUE { path.terms.eq(x, value) } else { Term::FALSE };
            poison = path.terms.or(poison, hit);
        };
        let bits = match op {
            Lanewise::Combine(op) => return self.combine(op, a, b),
            Lanewise::Saturate(op, flag) => return self.saturate(op, flag, a, b),
            Lanewise::ThreeWay(less) => {
                let [minus, zero, plus] = [-1, 0, 1].map(|value| self.terms.signed(self.width(result), value));
                let (below, above) = (self.compare(less, x, b.bits), self.compare(less, b.bits, x));
                let rest = self.terms.ite(above, plus, zero);
                self.terms.ite(below, minus, rest)
            }
            Lanewise::Funnel { left } => self.funnel(x, b.bits, operands[2].bits, left),
            Lanewise::Reverse { unit } if width.is_multiple_of(unit) => {
                let units: Vec<Term> =
                    (0..width / unit).rev().map(|index| self.terms.extract(x, index * unit, unit)).collect();
                self.terms.join(units)
            }
            Lanewise::Reverse { .. } => return self.unsupported("a byte swap of this width"),
            Lanewise::Population => {
                let narrow = (width.ilog2() + 1).min(width);
                let count = (0..width).fold(self.terms.int(narrow, 0), |count, index| {
                    let bit = self.terms.extract(x, index, 1);
                    let bit = self.terms.resize(bit, narrow);
                    self.terms.add(count, bit)
                });
                self.terms.resize(count, width)
            }
            Lanewise::Zeros { leading } => {
                poison_at(self, Bits::zero(width));
                (0..width).rev().fold(self.terms.int(width, width.into()), |otherwise, zeros| {
                    let bit = self.terms.extract(x, if leading { width - 1 - zeros } else { zeros }, 1);
                    let zeros = self.terms.int(width, zeros.into());
                    self.terms.ite(bit, zeros, otherwise)
                })
            }
            Lanewise::Abs => {
                poison_at(self, Bits::sign_bit(width));
                let (negative, negated) = (self.terms.sign(x), self.terms.neg(x));
                self.terms.ite(negative, negated, x)
            }
            Lanewise::PointerMask if self.terms.width(b.bits) == width => {
                return Ok(Scalar { bits: self.terms.and(x, b.bits), poison, origin: self.new_origin(), ..a });
            }
            Lanewise::PointerMask => return self.unsupported("a pointer mask of this width"),
            Lanewise::FloatAbs => self.change_sign(a, ty, Binary::And).bits,
            Lanewise::CopySign => {
                let (sign, magnitude) = (self.terms.sign(b.bits), self.terms.extract(x, 0, width - 1));
                self.terms.concat(sign, magnitude)
            }
            Lanewise::FloatClass => self.is_in_class(x, ty, self.terms.as_u64(b.bits).unwrap_or_default() as u32),
        };
        if self.terms.width(bits) != self.width(result) {
            return self.unsupported("an intrinsic with this result type");
        }
        Ok(Scalar::number(bits, poison))
    }

    fn saturate(&mut self, op: BinaryOp, flag: Flags, a: Scalar, b: Scalar) -> Step<Scalar> {
        let width = self.terms.width(a.bits);
        let (exact, overflows) = (self.integer_binary(op, Flags::empty(), a, b)?, self.overflows(op, flag, a, b)?);
        let limit = if flag == Flags::NUW {
            self.terms.signed(width, if op == BinaryOp::Sub { 0 } else { -1 })
        } else {
            let [least, most] =
                [Bits::sign_bit(width), Bits::sign_bit(width).not()].map(|bits| self.terms.constant(&bits));
            let zero = self.terms.int(width, 0);
            let negative = self.terms.compare(Compare::Slt, a.bits, zero);
            self.terms.ite(negative, least, most)
        };
        Ok(Scalar::number(self.terms.ite(overflows.bits, limit, exact.bits), exact.poison))
    }

    fn funnel(&mut self, high: Term, low: Term, amount: Term, left: bool) -> Term {
        let width = self.terms.width(high);
        let (both, modulus) = (self.terms.concat(high, low), self.terms.int(2 * width, width.into()));
        let amount = self.terms.resize(amount, 2 * width);
        let amount = self.terms.binary(Binary::URem, amount, modulus);
        match self.terms.as_u64(amount) {
            Some(by) => self.terms.extract(both, if left { width - by as u32 } else { by as u32 }, width),
            None => {
                let shifted = self.terms.binary(if left { Binary::Shl } else { Binary::LShr }, both, amount);
                self.terms.extract(shifted, if left { width } else { 0 }, width)
            }
        }
    }
}
