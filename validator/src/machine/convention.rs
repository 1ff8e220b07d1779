//! Calling conventions: which bits of which register or stack slot hold each lane of a value.
//!
//! A target only lists the [`Part`]s for a signature. The same list then serves to hand a function its arguments, to
//! read its result, and to do the opposite at its calls.

use super::{Machine, Reference, Register};
use crate::Kind;
use crate::exec::{Lanes, Scalar};
use crate::path::Step;
use crate::term::Term;
use ldst_ir::{Attribute, Attributes, Flag, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Register(Register),
    /// Bytes at an offset from the stack pointer at the call.
    Stack(i64),
    /// Bytes in an area.
    Area(usize, i64),
}

/// What fills the bits above a part, up to a width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    Zero(u32),
    Sign(u32),
}

/// Some bits of one lane.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// Counted through all the values.
    pub lane: usize,
    pub low: u32,
    pub bits: u32,
    pub home: Home,
    /// The bit of a register at which it starts.
    pub at: u32,
    pub extension: Option<Extension>,
    /// If the home holds only an address, the offset of the bytes from that.
    pub behind: Option<i64>,
}

/// A scalar or a vector among the values. An aggregate is its members.
#[derive(Clone, Copy)]
pub struct Member<'t> {
    pub ty: &'t Type,
    /// The index of the value that it belongs to, and of its first lane among all.
    pub value: usize,
    pub lane: usize,
    /// The width of a lane.
    pub bits: u32,
    /// The value has `signext`, or `zeroext`.
    pub is_signed: Option<bool>,
    /// It has `inreg`, or `sret`.
    pub is_in_register: bool,
    pub is_result_address: bool,
    /// Where it lies when its value is in memory.
    pub offset: u64,
    /// It has `byval`.
    pub block: Option<Block>,
}

#[derive(Clone, Copy)]
pub struct Block {
    pub bytes: u64,
    pub align: u64,
    /// A parameter is one pointer, and an argument is its bytes.
    pub lanes: u32,
}

pub struct Signature<'t> {
    pub arguments: Vec<Member<'t>>,
    pub results: Vec<Member<'t>>,
    /// `None` is the C convention.
    pub convention: Option<&'t str>,
    /// For a variadic call, how many arguments are fixed.
    pub fixed: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Passing {
    pub arguments: Vec<Part>,
    pub results: Vec<Part>,
    /// How many bytes of the stack the arguments take.
    pub stack_bytes: i64,
}

impl Member<'_> {
    /// All of one lane, at the bottom of its home.
    pub fn part(&self, lane: u32, home: Home) -> Part {
        Part { lane: self.lane + lane as usize, low: 0, bits: self.bits, home, at: 0, extension: None, behind: None }
    }

    /// The extension that the value's attributes ask for.
    pub fn extension(&self, width: u32) -> Option<Extension> {
        let is_signed = self.is_signed.filter(|_| self.bits < width)?;
        Some(if is_signed { Extension::Sign(width) } else { Extension::Zero(width) })
    }
}

impl Part {
    pub(super) fn width(&self) -> u32 {
        self.extension.map_or(self.bits, |(Extension::Zero(width) | Extension::Sign(width))| width)
    }
}

impl<'a> Machine<'_, '_, 'a> {
    /// The members of the arguments or the result of a call.
    pub(super) fn members<'t>(
        &self,
        values: impl Iterator<Item = (&'t Type, Vec<&'t Attribute>)>,
    ) -> Step<Vec<Member<'t>>> {
        self.members_with(values, |bytes| bytes as u32)
    }

    fn members_with<'t>(
        &self,
        values: impl Iterator<Item = (&'t Type, Vec<&'t Attribute>)>,
        lanes_of_block: fn(u64) -> u32,
    ) -> Step<Vec<Member<'t>>> {
        let (mut members, mut lane) = (Vec::new(), 0);
        for (value, (ty, attributes)) in values.enumerate() {
            let block = self.block(&attributes, lanes_of_block)?;
            let has = |flag| attributes.contains(&&Attribute::Flag(flag));
            let is_signed = (has(Flag::SignExt) || has(Flag::ZeroExt)).then(|| has(Flag::SignExt));
            let is_named =
                |wanted: &str| attributes.iter().any(|a| matches!(a, Attribute::Other(name, _) if name == wanted));
            if ["nest", "swiftself", "swiftasync", "alignstack"].into_iter().any(is_named) {
                return self.path.unsupported("an argument with a place of its own");
            }
            let is_result_address = attributes.iter().any(|attribute| matches!(attribute, Attribute::StructRet(_)));
            for (ty, offset) in self.leaves(ty)? {
                let (bits, is_in_register) = (self.path.width(ty), is_named("inreg"));
                let member =
                    Member { ty, value, lane, bits, is_signed, is_in_register, is_result_address, offset, block };
                members.push(member);
                lane += block.map_or(ty.lanes(), |block| block.lanes) as usize;
            }
        }
        Ok(members)
    }

    fn block(&self, attributes: &[&Attribute], lanes: fn(u64) -> u32) -> Step<Option<Block>> {
        let pointee = attributes.iter().find_map(|a| if let Attribute::ByVal(ty) = a { Some(ty) } else { None });
        let Some(ty) = pointee else { return Ok(None) };
        let is_gpu = !self.code.architecture.local_spaces.is_empty();
        if is_gpu {
            return self.path.unsupported("a `byval` argument on a GPU");
        }
        let align = attributes.iter().find_map(|a| if let Attribute::Align(align) = a { Some(*align) } else { None });
        let (bytes, align) = (self.path.alloc_size(ty)?, align.unwrap_or(self.path.pair.layout.abi_align(ty)));
        Ok(Some(Block { bytes, align, lanes: lanes(bytes) }))
    }

    /// The scalars and vectors in a type, with their offsets.
    fn leaves<'t>(&self, ty: &'t Type) -> Step<Vec<(&'t Type, u64)>> {
        let (mut leaves, mut pending) = (Vec::new(), vec![(ty, 0)]);
        while let Some((ty, start)) = pending.pop() {
            match ty {
                Type::Void => {}
                Type::Struct(body) => {
                    let offset = |index| start + self.path.pair.layout.field_offset(body, index).unwrap_or_default();
                    pending.extend(body.fields.iter().enumerate().rev().map(|(index, field)| (field, offset(index))));
                }
                Type::Array(count, element) => {
                    let size = self.path.alloc_size(element)?;
                    pending.extend((0..*count).rev().map(|index| (&**element, start + index * size)));
                }
                _ => leaves.push((ty, start)),
            }
        }
        Ok(leaves)
    }

    /// That of the function itself.
    pub fn signature(&self) -> Step<Signature<'a>> {
        let function = self.path.function();
        let with = |ty, attributes: &'a Attributes| (ty, attributes.iter().collect());
        let params = function.params.iter().map(|param| with(&param.ty, &param.attributes));
        Ok(Signature {
            arguments: self.members_with(params, |_| 1)?,
            results: self.members([with(&function.result, &function.result_attributes)].into_iter())?,
            convention: function.header.convention.as_deref(),
            fixed: None,
        })
    }

    /// Puts the source's arguments in their homes. `stack` is the stack pointer at the call.
    pub fn receive(&mut self, passing: &Passing, stack: Term) -> Step {
        let lanes: Lanes = self.path.source.params.iter().flatten().copied().collect();
        self.frame.arguments_end = if passing.stack_bytes > 0 { passing.stack_bytes } else { i64::MIN };
        self.put(&passing.arguments, &lanes, stack)
    }

    fn home_address(&mut self, part: &Part, stack: Term) -> Option<Reference> {
        let bytes = if part.behind.is_some() { 8 } else { part.width().div_ceil(8) };
        let (base, offset, space) = match part.home {
            Home::Register(_) => return None,
            Home::Stack(offset) => (stack, offset, self.stack_space()),
            Home::Area(area, offset) => (self.anchor_of(area), offset, 0),
        };
        Some(Reference { space, ..Reference::new(self.offset(base, offset), bytes) })
    }

    fn write_home(&mut self, part: &Part, value: Term, stack: Term) -> Step {
        match (part.home, self.home_address(part, stack)) {
            (Home::Register(register), _) => self.set_part(register, part.at, value),
            (_, reference) => {
                let reference = self.need(reference)?;
                let value = self.padded(value, 8 * reference.bytes);
                let found = self.area_of(reference.address, reference.space);
                let (area, offset) =
                    self.need(found.and_then(|(area, distance)| Some((area, self.as_offset(distance)?))))?;
                self.write_area(area, offset, value);
            }
        }
        Ok(())
    }

    /// Writes values to their homes. All other bits there are junk.
    pub(super) fn put(&mut self, parts: &[Part], lanes: &[Scalar], stack: Term) -> Step {
        let mut copy = None;
        for part in parts {
            let bits = self.extract(lanes[part.lane].bits, part.low, part.bits);
            let bits = self.path.pinned(bits);
            let value = self.extend(bits, part.width(), matches!(part.extension, Some(Extension::Sign(_))));
            let Some(offset) = part.behind else {
                self.write_home(part, value, stack)?;
                continue;
            };
            if offset == 0 {
                let (area, anchor) = self.new_area(8);
                self.write_home(part, anchor, stack)?;
                copy = Some(area);
            }
            let value = self.padded(value, part.width().next_multiple_of(8));
            self.write_area(self.need(copy)?, offset, value);
        }
        Ok(())
    }

    /// Reads values from their homes, and claims that they are extended as they must be unless they are poison.
    pub(super) fn take(&mut self, parts: &[Part], theirs: &[Scalar], stack: Term) -> Step<Lanes> {
        let mut lanes: Lanes = theirs.iter().map(|lane| Scalar::plain(self.like(lane.bits, 0))).collect();
        for part in parts {
            let width = if part.behind.is_some() { 64 } else { part.width() };
            let mut value = match (part.home, self.home_address(part, stack)) {
                (Home::Register(register), _) => {
                    let whole = self.get(register);
                    self.extract(whole, part.at, width)
                }
                (_, reference) => self.load(self.need(reference)?)?,
            };
            if let Some(offset) = part.behind {
                let address = self.offset(value, offset);
                value = self.load(Reference::new(address, part.width().div_ceil(8)))?;
            }
            let (value, bits) = (self.resize(value, part.width()), self.resize(value, part.bits));
            let extended = self.extend(bits, part.width(), matches!(part.extension, Some(Extension::Sign(_))));
            if !self.path.bits_refine(extended, value) {
                // Undef may be whatever the low bits are, but its extension is not free.
                let same = self.same(extended, value);
                let goal = self.or(theirs[part.lane].poison, same);
                let goal = if self.is_undef(theirs[part.lane].bits) { Term::TRUE } else { goal };
                self.claim(goal, Kind::Abi, "The target does not extend a value as the calling convention requires.");
            }
            let so_far = lanes[part.lane].bits;
            lanes[part.lane].bits = match (part.low, self.width(so_far)) {
                (low, width) if low > 0 && low + part.bits == width => {
                    let below = self.extract(so_far, 0, low);
                    self.whole(bits, below)
                }
                (low, _) => self.insert(so_far, low, bits),
            };
        }
        Ok(lanes)
    }

    /// The values of the code show where it keeps the allocas that the source's point to.
    pub(super) fn place_pointers(&mut self, members: &[Member], theirs: &[Scalar], ours: &[Scalar]) -> Step {
        for member in members.iter().filter(|member| member.block.is_none()) {
            let Some(space) = member.ty.scalar().address_space() else { continue };
            for (theirs, ours) in theirs.iter().zip(ours).skip(member.lane).take(member.ty.lanes() as usize) {
                self.place_alloca(*theirs, space, ours.bits)?;
            }
        }
        Ok(())
    }
}
