//! Parameters, results and calls: moves values to and from the places that the convention gives them.

use super::Lowering;
use crate::machine::{
    Address, Area, Bank, Base, Fill, Inst, Lowered, Mem, Op, Operand, Passing, Place, Prototype, Reg,
};
use crate::machine::{Value, Width, has_keyword, leaves, require_c_convention};
use ldst_ir::{self as ir, Attribute, Attributes, Call, Flag, Name, Param, Type};

/// Attributes that change how a value is passed.
const SPECIAL: &[&str] = &["inalloca", "preallocated", "byref", "nest", "swiftself", "swifterror", "swiftasync"];

/// A value on its way out.
struct Outgoing {
    value: Value,
    ty: Type,
    fill: Fill,
}

/// Copies into physical registers, which are made together once all their values are ready.
type Moves = Vec<(Reg, Operand)>;

/// Gives the virtual register that has a physical one's value.
type Copier<'c, 'a> = &'c mut dyn FnMut(&mut Lowering<'a>, Reg) -> Reg;

fn require_ordinary(attributes: &Attributes) -> Lowered<()> {
    if attributes.iter().any(|attribute| matches!(attribute, Attribute::ByVal(_) | Attribute::StructRet(_))) {
        return Err("a `byval` or `sret` parameter".into());
    }
    SPECIAL
        .iter()
        .find(|word| has_keyword(attributes, word))
        .map_or(Ok(()), |word| Err(format!("a `{word}` parameter")))
}

fn fill_of(ty: &Type, attributes: &[&Attributes]) -> Fill {
    match () {
        _ if attributes.iter().any(|each| each.has(Flag::SignExt)) => Fill::Sign,
        _ if attributes.iter().any(|each| each.has(Flag::ZeroExt)) || *ty == Type::BOOL => Fill::Zero,
        _ => Fill::Any,
    }
}

impl<'a> Lowering<'a> {
    /// The memory of a place, whose offset counts from `base` if that is given.
    fn place(&self, place: Place, area: Area, base: Option<Address>) -> Option<Mem> {
        let Place::Memory { name, offset, bytes, align } = place else { return None };
        let start = base.unwrap_or(Address::new(Base::Area(area, name), 0));
        let is_uniform = start.base_register().is_some_and(|reg| reg.bank == Bank::Uniform);
        let space = if is_uniform { self.layout.global_space() } else { self.layout.alloca_space() };
        let width = Width::of(self.layout.pointer_bits(space));
        let mem = Mem::new(Address { offset: offset as i64, ..start }, space, width, bytes, align);
        Some(Mem { is_invariant: area == Area::Parameters, is_uniform, ..mem })
    }

    pub(super) fn parameter(&mut self, param: &Param, passing: &Passing) -> Lowered<Value> {
        require_ordinary(&param.attributes)?;
        let value = self.receive(passing, &param.ty, Area::Parameters, &mut Self::input)?;
        if let [part] = passing.parts[..]
            && let Place::Register(physical) = part.place
            && param.attributes.has(Flag::SignExt)
            && value.bits() <= 32
        {
            let copy = self.input(physical);
            self.b.code.registers[copy.index()].is_sign_extended = true;
        }
        Ok(value)
    }

    /// All the bits of a place.
    fn contents(&mut self, place: Place, mem: Option<Mem>, copy_of: Copier<'_, 'a>) -> Value {
        let Place::Register(physical) = place else {
            return mem.map(|mem| self.b.read(mem, Width::W64)).unwrap_or_default();
        };
        let copy = copy_of(self, physical);
        match copy.bank {
            Bank::Vector => {
                Value::concat([0, 1].map(|n| Value::of(self.b.compute(Op::Lane(n), Width::W64, &[copy.into()]), 64)))
            }
            _ => Value::of(copy, copy.bits()),
        }
    }

    fn receive(&mut self, passing: &Passing, ty: &Type, area: Area, copy_of: Copier<'_, 'a>) -> Lowered<Value> {
        let base = passing.pointer.map(|place| {
            let pointer = self.contents(place, self.place(place, area, None), copy_of);
            let pointer = self.b.operand(&pointer);
            Address::new(Base::Reg(self.b.register(pointer, Width::W64)), 0)
        });
        let parts = passing.parts.iter().map(|part| {
            self.contents(part.place, self.place(part.place, area, base), copy_of).slice(part.shift, part.bits)
        });
        let widened = Value::concat(parts).resized(passing.lane_bits * ty.lanes(), Fill::Any);
        let bits = self.bits_of(ty.scalar())?;
        Ok(Value::concat(widened.chunks(passing.lane_bits).iter().map(|lane| lane.slice(0, bits))))
    }

    fn put(&mut self, place: Place, mem: Option<Mem>, value: &Value, fill: Fill, moves: &mut Moves) {
        match (place, mem) {
            (Place::Register(to), _) if to.bank == Bank::Vector => {
                let halves: Vec<_> =
                    value.chunks(64).iter().map(|half| self.b.word(half, Width::W64, Fill::Any)).collect();
                moves.push((to, self.b.pack(&halves).into()));
            }
            (Place::Register(to), _) if fill == Fill::Any && value.bits() <= 32 => {
                moves.push((to.part(0, 4), self.b.operand(value)))
            }
            (Place::Register(to), _) => moves.push((to, self.b.word(value, to.width(), fill))),
            (_, mem) => mem.iter().for_each(|mem| self.b.write(mem, &value.resized(8 * mem.bytes, fill), Width::W64)),
        }
    }

    fn send(
        &mut self,
        passing: &Passing,
        Outgoing { value, ty, fill }: Outgoing,
        area: Area,
        moves: &mut Moves,
    ) -> Lowered<()> {
        let widen = |lane: &Value| lane.resized(passing.lane_bits, fill);
        let mut rest = if ty.is_vector() {
            Value::concat(value.chunks(value.bits() / ty.lanes()).iter().map(widen))
        } else {
            value
        };
        let base = passing.pointer.map(|_| self.slot(8 * passing.parts.len() as u64, 16)).transpose()?;
        for part in &passing.parts {
            self.put(part.place, self.place(part.place, area, base), &rest.slice(0, part.bits), fill, moves);
            rest = rest.above(part.bits);
        }
        if let Some((place, base)) = passing.pointer.zip(base) {
            let pointer = Value::of(self.sum(base, self.layout.alloca_space(), Width::W64), 64);
            self.put(place, self.place(place, area, None), &pointer, Fill::Any, moves);
        }
        Ok(())
    }

    /// Makes the moves, and then an instruction that reads their registers.
    fn leave_with(&mut self, moves: Moves, op: Op, defs: &[Reg]) {
        moves.iter().for_each(|&(to, from)| self.b.push(Inst::copy(to, from)));
        self.b.push(Inst::new(op, defs, &moves.iter().map(|&(to, _)| to.into()).collect::<Vec<_>>()));
    }

    pub(super) fn give_result(&mut self, result: &Value) -> Lowered<()> {
        let (passings, mut moves) = (std::mem::take(&mut self.signature.results), Moves::new());
        for (passing, (value, ty)) in passings.iter().zip(self.members(result, &self.function.result)?) {
            let fill = fill_of(&ty, &[&self.function.result_attributes]);
            self.send(passing, Outgoing { value, ty, fill }, Area::Results, &mut moves)?;
        }
        self.leave_with(moves, Op::Return, &[]);
        Ok(())
    }

    pub(super) fn call(&mut self, call: &Call, result: &Type) -> Lowered<Value> {
        let name = call.callee.as_global().ok_or("an indirect call or inline assembly")?;
        if let Some(family) = name.strip_prefix("llvm.") {
            return self.intrinsic(family, call, result);
        }
        require_c_convention(call.style.convention.as_deref())?;
        let callee =
            self.module.functions.get(name).ok_or_else(|| format!("a call of @{name}, which is no function"))?;
        let types = || call.arguments.iter().map(|argument| self.function.type_of(&argument.value));
        if callee.header.variadic
            || callee.result != *result
            || !types().eq(callee.params.iter().map(|param| &param.ty))
        {
            return Err(format!("a call of @{name} that is variadic or has another type"));
        }
        if !call.bundles.is_empty() || call.style.tail.as_deref() == Some("musttail") {
            return Err("a call with `musttail` or an operand bundle".into());
        }
        let argument = |(argument, param): (&ir::Argument, &Param)| {
            require_ordinary(&argument.attributes)?;
            let fill = fill_of(&param.ty, &[&argument.attributes, &param.attributes]);
            Ok(Outgoing { value: self.value(&argument.value)?, ty: param.ty.clone(), fill })
        };
        let arguments = call.arguments.iter().zip(&callee.params).map(argument).collect::<Lowered<_>>()?;
        self.invoke(name, &Prototype::of(callee), arguments, result)
    }

    pub(super) fn call_library(&mut self, name: &str, arguments: [(Value, Type); 3]) -> Lowered<()> {
        let none = Attributes::default();
        let prototype =
            Prototype { params: arguments.iter().map(|(_, ty)| (ty.clone(), &none)).collect(), results: Vec::new() };
        let arguments = arguments.map(|(value, ty)| Outgoing { value, ty, fill: Fill::Sign });
        self.invoke(&name.into(), &prototype, arguments.into(), &Type::Void).map(drop)
    }

    fn invoke(
        &mut self,
        name: &Name,
        prototype: &Prototype,
        arguments: Vec<Outgoing>,
        result: &Type,
    ) -> Lowered<Value> {
        let (signature, symbol) = (self.b.machine.signature(prototype)?, self.symbol(name));
        let frame = &mut self.b.code.frame;
        (frame.has_calls, frame.outgoing) = (true, frame.outgoing.max(signature.stack_bytes));
        self.b.push(Inst::new(Op::BeginCall(symbol), &[], &[]));
        let mut moves: Moves =
            self.b.machine.hidden_arguments()?.iter().map(|&reg| (reg, self.input(reg).into())).collect();
        for (passing, argument) in signature.params.iter().zip(arguments) {
            self.send(passing, argument, Area::Arguments, &mut moves)?;
        }
        let places = signature.results.iter().flat_map(|passing| &passing.parts).map(|part| part.place);
        let defs: Vec<Reg> =
            places.filter_map(|place| if let Place::Register(reg) = place { Some(reg) } else { None }).collect();
        self.leave_with(moves, Op::Call(symbol), &defs);
        let copies: Vec<Reg> = defs.iter().map(|def| self.b.code.fresh(def.bank, def.bytes)).collect();
        copies.iter().zip(&defs).for_each(|(&to, &from)| self.b.push(Inst::copy(to, from)));
        let (mut next, mut members) = (copies.into_iter(), Vec::new());
        for (passing, ty) in signature.results.iter().zip(leaves(result)) {
            members
                .push(self.receive(passing, &ty, Area::Returned, &mut |_, physical| next.next().unwrap_or(physical))?);
        }
        self.b.push(Inst::new(Op::EndCall, &[], &[]));
        Ok(Value::concat(members))
    }
}
