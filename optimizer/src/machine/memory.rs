//! The memory operand of an instruction, and whether two of them may overlap.

use super::{Fill, Operand, Reg, Width};
use crate::analysis::align_at;
use ldst_ir::{AddrSpace, Ordering, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    Reg(Reg),
    /// The offset is the whole address.
    Absolute,
    /// A slot of the frame.
    Slot(u32),
    Symbol(u32),
    /// Memory that passes values between functions. Where each value has a name of its own, the number tells which.
    Area(Area, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    Parameters,
    Results,
    /// Those of the call at hand.
    Arguments,
    Returned,
}

/// What an address is derived from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    Unknown,
    Parameter,
    NoaliasParameter(u32),
    Slot(u32),
    Symbol(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Base,
    pub offset: i64,
    /// The base alone points into the same object. Some hardware picks the memory by the base.
    pub base_is_inside: bool,
    pub object: Object,
}

/// How an atomic access or a fence synchronizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    pub ordering: Ordering,
    /// One of [`Target::sync_scopes`]; `None` is the whole system.
    pub scope: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Single,
    /// Two accesses of the same size, the second so many bytes after the first.
    Pair(i64),
    /// The instruction's last result is the address.
    PreIndexed,
    /// The instruction's last result is the address plus this.
    PostIndexed(i64),
}

/// An access through a description of a buffer or an image. The base and the offset count from its start.
#[derive(Clone, Debug, PartialEq)]
pub struct Descriptor {
    pub kind: DescriptorKind,
    pub words: Vec<Operand>,
    /// A buffer's index, if it has one, or an image's coordinates.
    pub coordinates: Vec<Operand>,
    /// A uniform offset that takes no part in range checks.
    pub displacement: Operand,
    /// The target's cache and layout bits.
    pub policy: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DescriptorKind {
    Buffer,
    /// A constant buffer at a uniform offset.
    UniformBuffer,
    /// With the target's number for the format.
    Typed(u32),
    /// With the mask of channels.
    Image(u32),
}

#[derive(Clone, Debug)]
pub struct Mem {
    pub base: Base,
    pub offset: i64,
    pub base_is_inside: bool,
    pub object: Object,
    pub space: AddrSpace,
    /// That of the address.
    pub width: Width,
    /// Of each access, if it is a pair.
    pub bytes: u32,
    pub align: u64,
    pub volatile: bool,
    pub order: Option<Order>,
    /// The bytes can be read anywhere in the function, and do not change.
    pub is_invariant: bool,
    /// It is invariant, and the target can read it once for all threads.
    pub is_uniform: bool,
    /// What a load leaves above the bytes.
    pub fill: Fill,
    pub shape: Shape,
    pub descriptor: Option<Descriptor>,
}

impl Address {
    pub fn new(base: Base, offset: i64) -> Address {
        let object = match base {
            Base::Slot(slot) => Object::Slot(slot),
            Base::Symbol(symbol) => Object::Symbol(symbol),
            _ => Object::Unknown,
        };
        Address { base, offset, base_is_inside: true, object }
    }

    pub fn base_register(self) -> Option<Reg> {
        if let Base::Reg(reg) = self.base { Some(reg) } else { None }
    }
}

impl Order {
    pub fn acquires(self) -> bool {
        matches!(self.ordering, Ordering::Acquire | Ordering::AcqRel | Ordering::SeqCst)
    }

    pub fn releases(self) -> bool {
        matches!(self.ordering, Ordering::Release | Ordering::AcqRel | Ordering::SeqCst)
    }

    pub fn is_sequential(self) -> bool {
        self.ordering == Ordering::SeqCst
    }

    /// Whether it concerns only the thread itself, as a signal handler does.
    pub fn is_within_thread(self) -> bool {
        self.scope == Some("singlethread")
    }
}

impl Descriptor {
    pub(super) fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        self.words.iter_mut().chain(&mut self.coordinates).chain([&mut self.displacement])
    }

    /// Whether offsets count from the same place in both.
    fn has_same_origin(&self, other: &Descriptor) -> bool {
        (&self.words, &self.coordinates, self.displacement) == (&other.words, &other.coordinates, other.displacement)
    }
}

impl Object {
    fn excludes(self, other: Object) -> bool {
        match (self, other) {
            (Object::Unknown | Object::Parameter, _) | (_, Object::Unknown) => false,
            (Object::Symbol(_), Object::Parameter) => false,
            _ => self != other,
        }
    }
}

impl Mem {
    /// A plain access.
    pub fn new(address: Address, space: AddrSpace, width: Width, bytes: u32, align: u64) -> Mem {
        let Address { base, offset, base_is_inside, object } = address;
        Mem {
            base,
            offset,
            base_is_inside,
            object,
            space,
            width,
            bytes,
            align,
            volatile: false,
            order: None,
            is_invariant: false,
            is_uniform: false,
            fill: Fill::Any,
            shape: Shape::Single,
            descriptor: None,
        }
    }

    pub fn is_plain(&self) -> bool {
        !self.volatile && self.order.is_none()
    }

    pub fn acquires(&self) -> bool {
        self.order.is_some_and(Order::acquires)
    }

    pub fn releases(&self) -> bool {
        self.order.is_some_and(Order::releases)
    }

    pub fn is_sequential(&self) -> bool {
        self.order.is_some_and(Order::is_sequential)
    }

    pub fn address(&self) -> Address {
        Address { base: self.base, offset: self.offset, base_is_inside: self.base_is_inside, object: self.object }
    }

    pub fn base_register(&self) -> Option<Reg> {
        self.address().base_register()
    }

    /// The bytes that the instruction moves.
    pub fn data_bytes(&self) -> u32 {
        if matches!(self.shape, Shape::Pair(_)) { 2 * self.bytes } else { self.bytes }
    }

    /// The offset after its last byte.
    pub fn end(&self) -> i64 {
        self.offset + i64::from(self.bytes) + if let Shape::Pair(distance) = self.shape { distance } else { 0 }
    }

    /// `bytes` bytes that start `delta` bytes from here.
    pub fn part(&self, delta: i64, bytes: u32) -> Mem {
        Mem { offset: self.offset + delta, bytes, align: align_at(self.align, delta), fill: Fill::Any, ..self.clone() }
    }

    /// The same, neither volatile nor atomic.
    pub fn plain(self) -> Mem {
        Mem { volatile: false, order: None, ..self }
    }

    pub fn inputs(&self) -> impl Iterator<Item = Reg> {
        let described =
            self.descriptor.iter().flat_map(|d| d.words.iter().chain(&d.coordinates).chain([&d.displacement]));
        described.filter_map(|operand| operand.reg()).chain(self.base_register())
    }

    /// Whether the two addresses differ by exactly their offsets.
    pub fn has_same_base(&self, other: &Mem) -> bool {
        (self.base, self.space) == (other.base, other.space)
            && match (&self.descriptor, &other.descriptor) {
                (Some(a), Some(b)) => a.has_same_origin(b),
                (a, b) => a.is_none() && b.is_none(),
            }
    }

    /// Given that one of them writes.
    pub fn may_overlap(&self, other: &Mem, target: &Target) -> bool {
        if self.is_invariant || other.is_invariant {
            return false;
        }
        // A format may reach more bytes than the registers have, and an image's layout is not known.
        let is_exact = |mem: &Mem| mem.descriptor.as_ref().is_none_or(|each| each.kind == DescriptorKind::Buffer);
        if self.has_same_base(other) && is_exact(self) && is_exact(other) {
            return self.offset < other.end() && other.offset < self.end();
        }
        target.may_overlap(self.space, other.space)
            && !self.object.excludes(other.object)
            && !other.object.excludes(self.object)
    }
}
