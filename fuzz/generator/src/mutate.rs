//! Small random changes to a function, around its accesses to memory.
//!
//! A mutant is well formed: a change that is not is taken back. It need not mean what the original did, and unlike a
//! generated program it may have no defined run.

use crate::dice::Dice;
use ldst_ir::{Access, Atomic, Attribute, BlockId, Flag, Flags, FloatKind, Function, Inst, InstId, Module, Op};
use ldst_ir::{Attributes, BinaryOp, CastOp, Ordering, Param, Type, Value};

const MOST_CHANGES: u32 = 4;

/// How often a change is drawn before one fits.
const TRIES: u32 = 8;

const ORDERINGS: &[Ordering] = &[
    Ordering::Unordered,
    Ordering::Monotonic,
    Ordering::Acquire,
    Ordering::Release,
    Ordering::AcqRel,
    Ordering::SeqCst,
];

/// Widths that leave padding, or that no register has.
const ODD_WIDTHS: &[u32] = &[1, 1, 4, 7, 12, 24, 33, 48, 56];

/// `None` if the function has no place for it.
type Change = fn(&mut Mutant) -> Option<()>;

const CHANGES: &[(u32, Change)] = &[
    (4, add_store),
    (4, add_load),
    (3, update_lane),
    (2, store_halves),
    (2, pass_through_local),
    (3, repeat_access),
    (3, shift_address),
    (3, swap_neighbours),
    (3, replace_operand),
    (2, change_constant),
    (2, change_alignment),
    (2, change_ordering),
    (1, toggle_volatile),
    (1, add_fence),
    (1, drop_store),
    (1, add_promise),
];

struct Mutant<'m, 'u, 'd> {
    function: Function,
    alloca_space: u32,
    dice: &'m mut Dice<'u, 'd>,
}

/// A position in a block.
#[derive(Clone, Copy)]
struct Spot(BlockId, usize);

pub fn apply(mut dice: Dice, module: &mut Module, name: &str) {
    for _ in 0..=dice.below(MOST_CHANGES) {
        let attempt = |_| {
            let change = dice.weighted(CHANGES.iter().copied());
            let mut mutant = Mutant {
                function: module.functions.get(name)?.clone(),
                alloca_space: module.layout.alloca_space(),
                dice: &mut dice,
            };
            change(&mut mutant).and_then(|()| ldst_ir::verify_function(module, &mutant.function).ok())?;
            Some(mutant.function)
        };
        if let Some(function) = (0..TRIES).find_map(attempt) {
            module.functions[name] = function;
        }
    }
}

fn parts(op: &mut Op) -> Option<(&mut Value, &mut Access)> {
    match op {
        Op::Load { pointer, access } | Op::Store { pointer, access, .. } => Some((pointer, access)),
        Op::AtomicRmw { pointer, access, .. } | Op::CmpXchg { pointer, access, .. } => Some((pointer, access)),
        _ => None,
    }
}

fn is_access(op: &Op) -> bool {
    matches!(op, Op::Load { .. } | Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. })
}

/// Whether other instructions may come before it.
fn is_ordinary(op: &Op) -> bool {
    !matches!(op, Op::Phi { .. } | Op::LandingPad { .. } | Op::DebugRecord { .. } | Op::Other(_))
}

impl Mutant<'_, '_, '_> {
    fn any<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        (!options.is_empty()).then(|| self.dice.pick(options))
    }

    fn id(&self, Spot(block, index): Spot) -> InstId {
        self.function[block].insts[index]
    }

    fn op(&mut self, spot: Spot) -> &mut Op {
        let id = self.id(spot);
        &mut self.function[id].op
    }

    fn spot(&mut self, is_wanted: fn(&Op) -> bool) -> Option<Spot> {
        let function = &self.function;
        let all = function.block_ids().flat_map(|block| (0..function[block].insts.len()).map(move |i| Spot(block, i)));
        let wanted: Vec<Spot> = all.filter(|&spot| is_wanted(&function[self.id(spot)].op)).collect();
        self.any(&wanted)
    }

    /// This spot or a later one of its block.
    fn later(&mut self, Spot(block, index): Spot) -> Spot {
        Spot(block, index + self.dice.below((self.function[block].insts.len() - index).min(6) as u32) as usize)
    }

    /// Puts it before what is at the spot.
    fn insert(&mut self, spot: &mut Spot, ty: Type, op: Op) -> Value {
        let id = self.function.add(Inst::new(ty, op));
        self.function[spot.0].insts.insert(spot.1, id);
        spot.1 += 1;
        Value::Inst(id)
    }

    /// A parameter, or an earlier result in the block.
    fn value(&mut self, Spot(block, index): Spot, is_wanted: impl Fn(&Type) -> bool) -> Option<Value> {
        let function = &self.function;
        let earlier = function[block].insts[..index].iter().map(|&id| Value::Inst(id));
        let all = (0..function.params.len() as u32).map(Value::Param).chain(earlier);
        let wanted: Vec<Value> = all.filter(|value| is_wanted(function.type_of(value))).collect();
        self.any(&wanted)
    }

    fn shifted(&mut self, spot: &mut Spot, base: Value, bytes: i128) -> Value {
        let (ty, indices) = (self.function.type_of(&base).clone(), vec![Value::int(64, bytes)]);
        self.insert(spot, ty, Op::Gep { flags: Flags::empty(), element: Type::Int(8), base, indices })
    }

    /// A place after an access, and an address at or next to that access's.
    fn neighbour(&mut self) -> Option<(Spot, Value, Access)> {
        let access = self.spot(is_access)?;
        let (pointer, align) = parts(self.op(access)).map(|(pointer, access)| (pointer.clone(), access.align))?;
        let (mut spot, bytes) = (self.later(access), self.dice.pick(&[0, 0, 1, 2, 4, 8, 16, -1, -4, -8_i128]));
        let pointer = if bytes == 0 { pointer } else { self.shifted(&mut spot, pointer, bytes) };
        Some((spot, pointer, Access::plain(1 << (align as i128 | bytes).trailing_zeros())))
    }

    /// A new parameter.
    fn input(&mut self, ty: Type) -> Value {
        let attributes = Attributes(vec![Attribute::Flag(Flag::NoUndef)]);
        self.function.params.push(Param { name: None, ty, attributes });
        Value::Param(self.function.params.len() as u32 - 1)
    }

    fn cast(&mut self, spot: &mut Spot, op: CastOp, value: Value, ty: Type) -> Value {
        self.insert(spot, ty, Op::Cast { op, flags: Flags::empty(), value })
    }

    fn binary(&mut self, spot: &mut Spot, op: BinaryOp, lhs: Value, rhs: Value) -> Value {
        self.insert(spot, self.function.type_of(&lhs).clone(), Op::Binary { op, flags: Flags::empty(), lhs, rhs })
    }

    fn any_type(&mut self) -> Type {
        let integer = Type::Int(self.dice.pick(&[8, 16, 32, 64]));
        match self.dice.below(8) {
            0 => Type::vector(self.dice.pick(&[2, 3, 4]), integer),
            1 => Type::Float(FloatKind::Float),
            2 | 3 => Type::Int(self.dice.pick(ODD_WIDTHS)),
            4 => Type::vector(self.dice.pick(&[2, 3, 4, 8]), Type::Int(self.dice.pick(ODD_WIDTHS))),
            _ => integer,
        }
    }
}

fn add_store(mutant: &mut Mutant) -> Option<()> {
    let (mut spot, pointer, access) = mutant.neighbour()?;
    let width = mutant.dice.pick(&[8, 16, 32, 64]);
    let earlier = mutant.value(spot, |ty| matches!(ty.scalar(), Type::Int(8..) | Type::Float(_)));
    let value = earlier.filter(|_| !mutant.dice.one_in(3)).unwrap_or_else(|| mutant.dice.bits(width).into());
    mutant.insert(&mut spot, Type::Void, Op::Store { value, pointer, access });
    Some(())
}

/// The value is stored somewhere, so that it matters.
fn add_load(mutant: &mut Mutant) -> Option<()> {
    let ((mut spot, pointer, access), ty) = (mutant.neighbour()?, mutant.any_type());
    let value = mutant.insert(&mut spot, ty, Op::Load { pointer, access });
    let pointer = mutant.value(spot, |ty| matches!(ty, Type::Ptr(_)))?;
    let mut spot = mutant.later(spot);
    mutant.insert(&mut spot, Type::Void, Op::Store { value, pointer, access: Access::plain(1) });
    Some(())
}

/// Loads a vector, replaces a lane, and stores it back. The index may have its sign bit set, or be a variable.
fn update_lane(mutant: &mut Mutant) -> Option<()> {
    let ((mut spot, pointer, access), bits) = (mutant.neighbour()?, 1 + mutant.dice.below(3));
    let (lane, index_width) = (Type::Int(mutant.dice.pick(&[1, 4, 8, 16, 32])), mutant.dice.pick(&[bits, 8, 32]));
    let index = match mutant.dice.one_in(2) {
        true => Value::int(index_width, mutant.dice.below(1 << bits).into()),
        false => {
            let any = mutant.input(Type::Int(index_width));
            mutant.binary(&mut spot, BinaryOp::And, any, Value::int(index_width, (1 << bits) - 1))
        }
    };
    let (ty, element) = (Type::vector(1 << bits, lane.clone()), mutant.input(lane));
    let vector = mutant.insert(&mut spot, ty.clone(), Op::Load { pointer: pointer.clone(), access: access.clone() });
    let (value, mut spot) =
        (mutant.insert(&mut spot, ty, Op::InsertElement { vector, element, index }), mutant.later(spot));
    mutant.insert(&mut spot, Type::Void, Op::Store { value, pointer, access });
    Some(())
}

/// Makes a store's value of two halves, the bits of a float and an integer.
fn store_halves(mutant: &mut Mutant) -> Option<()> {
    let mut spot =
        mutant.spot(|op| matches!(op, Op::Store { access, .. } if access.align >= 8 || access.atomic.is_none()))?;
    let (float, integer) = (mutant.input(Type::Float(FloatKind::Float)), mutant.input(Type::Int(32)));
    let mut halves = [mutant.cast(&mut spot, CastOp::BitCast, float, Type::Int(32)), integer];
    mutant.dice.shuffle(&mut halves);
    let [low, high] = halves.map(|half| mutant.cast(&mut spot, CastOp::ZExt, half, Type::Int(64)));
    let high = mutant.binary(&mut spot, BinaryOp::Shl, high, Value::int(64, 32));
    let both = mutant.binary(&mut spot, BinaryOp::Or, high, low);
    let Op::Store { value, .. } = mutant.op(spot) else { return None };
    *value = both;
    Some(())
}

/// Stores a value into an alloca of any type that holds it, and copies a value of another type out.
fn pass_through_local(mutant: &mut Mutant) -> Option<()> {
    let ((mut spot, pointer, access), [first, second]) = (mutant.neighbour()?, [(); 2].map(|()| mutant.any_type()));
    let (element, ty) = (Type::Array(32, mutant.any_type().into()), Type::Ptr(mutant.alloca_space));
    let local = mutant.insert(&mut Spot(BlockId::ENTRY, 0), ty, Op::Alloca { element, count: None, align: 8 });
    spot.1 += usize::from(spot.0 == BlockId::ENTRY);
    let value = mutant.insert(&mut spot, first, Op::Load { pointer: pointer.clone(), access: access.clone() });
    mutant.insert(&mut spot, Type::Void, Op::Store { value, pointer: local.clone(), access: Access::plain(8) });
    let value = mutant.insert(&mut spot, second, Op::Load { pointer: local, access: Access::plain(8) });
    mutant.insert(&mut spot, Type::Void, Op::Store { value, pointer, access });
    Some(())
}

/// A later use of the first access's result gets the second's.
fn repeat_access(mutant: &mut Mutant) -> Option<()> {
    let first = mutant.spot(is_access)?;
    let (old, mut spot) = (mutant.id(first), mutant.later(Spot(first.0, first.1 + 1)));
    let Inst { ty, op, .. } = mutant.function[old].clone();
    let new = mutant.insert(&mut spot, ty, op);
    for index in spot.1..mutant.function[spot.0].insts.len() {
        let replace = |value: &mut Value| *value = if *value == Value::Inst(old) { new.clone() } else { value.clone() };
        mutant.op(Spot(spot.0, index)).for_each_operand_mut(replace);
    }
    Some(())
}

/// By a multiple of the alignment.
fn shift_address(mutant: &mut Mutant) -> Option<()> {
    let (mut spot, steps) = (mutant.spot(is_access)?, mutant.dice.pick(&[1, 2, 3, -1, -2]));
    let (base, align) = parts(mutant.op(spot)).map(|(pointer, access)| (pointer.clone(), access.align))?;
    let shifted = mutant.shifted(&mut spot, base, steps * i128::from(align));
    parts(mutant.op(spot)).map(|(pointer, _)| *pointer = shifted)
}

fn swap_neighbours(mutant: &mut Mutant) -> Option<()> {
    let spot = mutant.spot(|op| is_access(op) || matches!(op, Op::Call(_) | Op::Fence(_)))?;
    let (Spot(block, other), id) = (mutant.later(spot), mutant.id(spot));
    let insts = &mut mutant.function[block].insts;
    (other > spot.1 && other + 1 < insts.len()).then(|| {
        insts.remove(spot.1);
        insts.insert(other, id);
    })
}

/// Gives an instruction what `new` makes of one of its operands. A call may need its own to be constants.
fn swap_operand(mutant: &mut Mutant, new: fn(&mut Mutant, Spot, &Value) -> Option<Value>) -> Option<()> {
    let spot = mutant.spot(|op| is_ordinary(op) && op.as_call().is_none() && !matches!(op, Op::Alloca { .. }))?;
    let mut operands = Vec::new();
    mutant.op(spot).for_each_operand(|value| operands.push(value.clone()));
    let old = mutant.any(&operands)?;
    let mut new = Some(new(mutant, spot, &old).filter(|new| *new != old)?);
    mutant.op(spot).for_each_operand_mut(|value| {
        if let Some(new) = new.take_if(|_| *value == old) {
            *value = new;
        }
    });
    Some(())
}

fn replace_operand(mutant: &mut Mutant) -> Option<()> {
    swap_operand(mutant, |mutant, spot, old| {
        let ty = mutant.function.type_of(old).clone();
        mutant.value(spot, |other| *other == ty)
    })
}

fn change_constant(mutant: &mut Mutant) -> Option<()> {
    swap_operand(mutant, |mutant, _, old| match old.as_constant()?.ty {
        Type::Int(width) => Some(mutant.dice.bits(width).into()),
        _ => None,
    })
}

fn change_access(mutant: &mut Mutant, change: impl FnOnce(&mut Access)) -> Option<()> {
    let spot = mutant.spot(is_access)?;
    parts(mutant.op(spot)).map(|(_, access)| change(access))
}

/// A misaligned atomic access is a call of a library.
fn change_alignment(mutant: &mut Mutant) -> Option<()> {
    let align = 1 << mutant.dice.below(5);
    change_access(mutant, |access| access.align = if access.atomic.is_some() { access.align.max(align) } else { align })
}

fn change_ordering(mutant: &mut Mutant) -> Option<()> {
    let spot = mutant.spot(is_access)?;
    let (id, ordering) = (mutant.id(spot), mutant.dice.pick(ORDERINGS));
    let inst = &mutant.function[id];
    let ty = if let Op::Store { value, .. } = &inst.op { mutant.function.type_of(value) } else { &inst.ty };
    let &Type::Int(width @ (8 | 16 | 32 | 64)) = ty else { return None };
    let (_, access) = parts(mutant.op(spot)).filter(|(_, access)| access.align * 8 >= u64::from(width))?;
    access.atomic = Some(Atomic { ordering, scope: access.atomic.take().and_then(|old| old.scope) });
    Some(())
}

fn toggle_volatile(mutant: &mut Mutant) -> Option<()> {
    change_access(mutant, |access| access.volatile ^= true)
}

fn add_fence(mutant: &mut Mutant) -> Option<()> {
    let (mut spot, ordering) = (mutant.spot(is_access)?, mutant.dice.pick(&ORDERINGS[2..]));
    mutant.insert(&mut spot, Type::Void, Op::Fence(Atomic { ordering, scope: None }));
    Some(())
}

fn drop_store(mutant: &mut Mutant) -> Option<()> {
    let Spot(block, index) = mutant.spot(|op| matches!(op, Op::Store { .. }))?;
    mutant.function[block].insts.remove(index);
    Some(())
}

fn add_promise(mutant: &mut Mutant) -> Option<()> {
    let Value::Param(index) = mutant.value(Spot(BlockId::ENTRY, 0), |ty| matches!(ty, Type::Ptr(_)))? else {
        return None;
    };
    let promise = mutant.dice.pick(&[Attribute::Flag(Flag::NoAlias), Attribute::Dereferenceable(64)]);
    let attributes = &mut mutant.function.params[index as usize].attributes.0;
    let is_new = attributes.iter().all(|old| *old != promise && !matches!(old, Attribute::Dereferenceable(_)));
    is_new.then(|| attributes.push(promise))
}
