//! Calling conventions: where the bits of each parameter and result travel.
//!
//! A target describes the places with a [`Pool`]; lowering moves the values.

use super::{Bank, Reg};
use ldst_ir::{Attribute, Attributes, DataLayout, Function, Type};
use smallvec::SmallVec;

/// What a convention may depend on.
pub struct Prototype<'a> {
    pub params: Vec<(Type, &'a Attributes)>,
    /// The members of an aggregate, each on its own.
    pub results: Vec<Type>,
}

#[derive(Default)]
pub struct Signature {
    pub params: Vec<Passing>,
    pub results: Vec<Passing>,
    pub stack_bytes: u64,
}

/// How one value travels. Its lanes are widened, and the bits are then dealt out to the parts from the lowest up.
#[derive(Default)]
pub struct Passing {
    pub lane_bits: u32,
    pub parts: SmallVec<[Part; 2]>,
    /// Where a pointer travels, from which the offsets of the parts count.
    pub pointer: Option<Place>,
}

#[derive(Clone, Copy)]
pub struct Part {
    pub place: Place,
    pub bits: u32,
    /// The bits of the place below those of the part.
    pub shift: u32,
}

#[derive(Clone, Copy)]
pub enum Place {
    Register(Reg),
    /// `name` tells the places apart where each value has one of its own, and is otherwise zero.
    Memory {
        name: u32,
        offset: u64,
        bytes: u32,
        align: u64,
    },
}

/// The places that are still free.
pub struct Pool<'a> {
    pub general: &'a [u32],
    /// Those of the other bank that values travel in.
    pub vector: &'a [u32],
    pub stack_bytes: u64,
}

/// A scalar, as one lane, or a vector.
#[derive(Clone, Copy)]
pub struct Lanes {
    pub count: u32,
    pub bits: u32,
    pub is_vector: bool,
    pub is_float: bool,
}

/// The scalars and vectors in a type.
pub fn leaves(ty: &Type) -> Vec<Type> {
    match ty {
        Type::Void => Vec::new(),
        Type::Struct(_) | Type::Array(..) => {
            (0..ty.member_count().unwrap_or(0)).filter_map(|index| ty.member(index)).flat_map(leaves).collect()
        }
        _ => vec![ty.clone()],
    }
}

pub fn has_keyword(attributes: &Attributes, keyword: &str) -> bool {
    attributes.iter().any(|attribute| matches!(attribute, Attribute::Other(name, _) if name == keyword))
}

impl Prototype<'_> {
    pub fn of(function: &Function) -> Prototype<'_> {
        let params = function.params.iter().map(|param| (param.ty.clone(), &param.attributes)).collect();
        Prototype { params, results: leaves(&function.result) }
    }

    /// Deals out the places of `params` and of `results` with one rule. No result may be left for the stack.
    pub fn assign(
        &self,
        layout: &DataLayout,
        [mut params, mut results]: [Pool; 2],
        pass: impl Fn(&mut Pool, Lanes) -> Option<Passing>,
    ) -> Result<Signature, String> {
        let place = |pool: &mut Pool, ty: &Type| pass(pool, Lanes::of(layout, ty)?).ok_or_else(|| cannot_pass(ty));
        let signature = Signature {
            params: self.params.iter().map(|(ty, _)| place(&mut params, ty)).collect::<Result<_, _>>()?,
            results: self.results.iter().map(|ty| place(&mut results, ty)).collect::<Result<_, _>>()?,
            stack_bytes: params.stack_bytes,
        };
        if results.stack_bytes > 0 || signature.results.iter().any(|result| result.pointer.is_some()) {
            return Err("a result that does not fit in registers".into());
        }
        Ok(signature)
    }
}

fn cannot_pass(ty: &Type) -> String {
    format!("a parameter or result of type `{ty}`")
}

impl Lanes {
    /// Only for the types whose passing every convention here defines alike.
    pub fn of(layout: &DataLayout, ty: &Type) -> Result<Lanes, String> {
        let bits = match *ty.scalar() {
            Type::Int(bits) if (bits <= 64 && !ty.is_vector()) || [1, 8, 16, 32, 64].contains(&bits) => bits,
            Type::Int(128) if !ty.is_vector() => 128,
            Type::Float(kind) if [32, 64].contains(&kind.bits()) => kind.bits(),
            Type::Ptr(space) if layout.pointer_bits(space).is_power_of_two() => layout.pointer_bits(space),
            _ => return Err(cannot_pass(ty)),
        };
        if ty.is_vector() && (ty.lanes() < 2 || !ty.lanes().is_power_of_two()) {
            return Err(cannot_pass(ty));
        }
        let is_float = matches!(ty.scalar(), Type::Float(_));
        Ok(Lanes { count: ty.lanes(), bits, is_vector: ty.is_vector(), is_float })
    }

    pub fn total(self) -> u32 {
        self.count * self.bits
    }
}

impl Passing {
    /// Each place takes `bits` bits.
    pub fn new(lane_bits: u32, bits: u32, places: impl IntoIterator<Item = Place>) -> Passing {
        let parts = places.into_iter().map(|place| Part { place, bits, shift: 0 }).collect();
        Passing { lane_bits, parts, pointer: None }
    }
}

impl<'a> Pool<'a> {
    pub fn new(general: &'a [u32], vector: &'a [u32]) -> Pool<'a> {
        Pool { general, vector, stack_bytes: 0 }
    }

    pub fn register(&mut self, bank: Bank, bytes: u8) -> Option<Place> {
        let free = if bank == Bank::General { &mut self.general } else { &mut self.vector };
        free.split_off_first().map(|&id| Place::Register(Reg::new(bank, id, bytes)))
    }

    /// `bytes` bytes at the start of a slot that is aligned to its size.
    pub fn stack(&mut self, bytes: u32, slot: u64) -> Place {
        let offset = self.stack_bytes.next_multiple_of(slot);
        self.stack_bytes = offset + slot;
        Place::Memory { name: 0, offset, bytes, align: slot }
    }

    pub fn register_or_stack(&mut self, bank: Bank, bytes: u8, slot: u64) -> Place {
        self.register(bank, bytes).unwrap_or_else(|| self.stack(bytes.into(), slot))
    }
}
