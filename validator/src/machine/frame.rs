//! Memory that only the machine code has: its stack frame, its constants, and areas such as a kernel's arguments.
//!
//! Each area is bytes at constant offsets from an anchor, kept apart from the memory that the source shares. An alloca
//! of the source needs no place in the frame until its address matters. It is then *placed* where the code has it,
//! the source runs again, and those bytes of the frame are that object's.

use super::{Machine, Register};
use crate::Kind;
use crate::exec::Scalar;
use crate::memory::{LOCAL, Place};
use crate::path::{Path, Step, Stop};
use crate::term::{Input, Op, Term};
use ldst_ir::AddrSpace;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// How far from its anchor a frame can reach.
const REACH: i64 = 1 << 22;
/// Stacks are aligned to this many bytes.
const ALIGNMENT: u64 = 16;
/// An index into an area may have this many values.
const MOST_INDICES: u64 = 64;

/// Where a target keeps its stack.
#[derive(Clone, Default)]
pub struct Stack {
    pub space: AddrSpace,
    /// The offsets from the anchor that belong to the function.
    pub extent: Range<i64>,
    /// If it grows down, the register below which it ends, and how many bytes past that may still be used.
    pub pointer: Option<(Register, i64)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub object: u64,
    /// A flat address.
    pub start: Term,
    /// From the anchor of the frame, unless it is a global.
    pub offset: Option<i64>,
    pub holds_on_all_paths: bool,
}

#[derive(Clone)]
pub struct Area {
    anchor: Term,
    /// For each byte, the value that was stored and how far into that it is.
    pub bytes: FxHashMap<i64, (Term, i64)>,
}

#[derive(Clone, Default)]
pub struct Frame {
    stack: Stack,
    /// The stack comes first.
    pub areas: Vec<Area>,
    /// The area of the listing's own labels, once one is used.
    pub(super) image: Option<usize>,
    /// The functions whose addresses are in the image.
    pub(super) callees: Vec<ldst_ir::Name>,
    /// Where the arguments on the stack end.
    pub(super) arguments_end: i64,
}

impl Frame {
    pub fn anchor(&self, area: usize) -> Term {
        self.areas[area].anchor
    }
}

impl Path<'_, '_> {
    pub fn placement(&self, object: u64) -> Option<Placement> {
        self.placements.iter().find(|placement| placement.object == object).copied()
    }
}

impl Machine<'_, '_, '_> {
    /// Starts a stack at an unknown aligned address, and gives that anchor.
    pub fn start_stack(&mut self, stack: Stack) -> Term {
        self.start_aligned_stack(stack, ALIGNMENT)
    }

    pub fn start_aligned_stack(&mut self, stack: Stack, align: u64) -> Term {
        let width = self.path.pair.layout.pointer_bits(stack.space);
        let mut anchor = self.path.input(Input::Anchor.at(u32::MAX - align.ilog2()), width, &[]);
        // A concrete run keeps the stack out of the way of other objects.
        if let Some(value) = self.as_u64(anchor) {
            let is_windowed = self.path.pair.window(stack.space) != 0;
            anchor = self
                .int(width, if is_windowed { 0x0280_0000 } else { 0x7ffd_4000_0000 } + (value & 0xfff & !(align - 1)));
        }
        let aligned = self.aligned(anchor, align);
        self.path.axiom(aligned);
        self.start_stack_at(anchor, stack);
        anchor
    }

    pub fn start_stack_at(&mut self, anchor: Term, stack: Stack) {
        self.frame.stack = stack;
        let replaced = ..self.frame.areas.len().min(1);
        self.frame.areas.splice(replaced, [Area { anchor, bytes: FxHashMap::default() }]);
    }

    /// An area at an unknown address with this alignment. Gives its number and that address.
    pub fn new_area(&mut self, align: u64) -> (usize, Term) {
        let number = self.frame.areas.len();
        let anchor = self.make(Op::Apply(Input::Anchor.at(number as u32)), 64, &[]);
        let aligned = self.aligned(anchor, align);
        self.path.axiom(aligned);
        self.frame.areas.push(Area { anchor, bytes: FxHashMap::default() });
        (number, anchor)
    }

    pub(super) fn stack_space(&self) -> AddrSpace {
        self.frame.stack.space
    }

    pub fn anchor_of(&self, area: usize) -> Term {
        self.frame.anchor(area)
    }

    /// The area that an address lies in, if it does, and its distance from the anchor.
    pub(super) fn area_of(&mut self, address: Term, space: AddrSpace) -> Option<(usize, Term)> {
        let addends = self.addends(address);
        if let Some(number) = (1..self.frame.areas.len()).find(|&n| addends.contains(&self.frame.areas[n].anchor)) {
            let anchor = self.frame.areas[number].anchor;
            return Some((number, self.difference(address, anchor)));
        }
        let address = self.in_space(address, space, self.frame.stack.space)?;
        Some((0, self.frame_offset(address)?))
    }

    /// The distance of an address in the stack's space from its anchor, if it is derived from that.
    pub fn frame_offset(&mut self, address: Term) -> Option<Term> {
        let anchor =
            self.frame.areas.first().map(|area| area.anchor).filter(|&a| self.width(a) == self.width(address))?;
        if !self.is_constant(anchor) && !self.share_addend(address, anchor) {
            return None;
        }
        let distance = self.difference(address, anchor);
        let (_, offset) = self.split_constant(distance);
        offset.to_i64().is_some_and(|offset| offset.abs() < REACH).then_some(distance)
    }

    pub fn as_offset(&self, distance: Term) -> Option<i64> {
        self.as_bits(distance)?.to_i64()
    }

    /// A distance with an index in it, made a constant by splitting the path.
    pub fn settle_index(&mut self, distance: Term) -> Step<i64> {
        let (mut rest, mut total) = crate::facts::split_address(self, distance);
        rest = self.under_facts(rest);
        let is_whole = self.path.facts.values(self, rest, MOST_INDICES).is_some();
        for addend in if is_whole { vec![rest] } else { self.addends(rest).into_vec() } {
            let values = self.path.facts.values(self, addend, MOST_INDICES).filter(|values| !values.is_empty());
            let Some(values) = values else { return self.fail(Kind::Bounds, "The target indexes past its frame.") };
            self.path.can_split |= !self.is_constant(addend);
            let value = self.path.decide_among(addend, &values);
            total = total.wrapping_add(self.as_offset(value).unwrap_or_default());
        }
        Ok(total)
    }

    /// The offsets in the frame that may be used now, or that a callee leaves alone.
    pub(super) fn usable(&mut self, with_red_zone: bool) -> Step<Range<i64>> {
        let Stack { extent, pointer, .. } = self.frame.stack.clone();
        let Some((register, red_zone)) = pointer else { return Ok(extent) };
        let top = self.get(register);
        let Some(top) = self.frame_offset(top).and_then(|distance| self.as_offset(distance)) else {
            return self.path.unsupported("a stack pointer that is not at a fixed distance from its first value");
        };
        Ok(top - if with_red_zone { red_zone } else { 0 }..extent.end)
    }

    /// Claims that some bytes of the frame are the function's to use.
    pub(super) fn check_in_frame(&mut self, span: Range<i64>, is_write: bool) -> Step {
        let usable = self.usable(true)?;
        // Nothing is lost by reading the caller's frame, which holds junk.
        let end = if is_write { usable.end.max(self.frame.arguments_end) } else { i64::MAX };
        match usable.start <= span.start && span.end <= end {
            true => Ok(()),
            false => self.fail(Kind::Bounds, "The target uses the stack outside its own frame."),
        }
    }

    pub fn write_area(&mut self, area: usize, offset: i64, value: Term) {
        let bytes = i64::from(self.width(value) / 8);
        self.frame.areas[area].bytes.extend((0..bytes).map(|index| (offset + index, (value, index))));
    }

    pub fn read_area(&mut self, area: usize, offset: i64, bytes: i64) -> Step<Term> {
        let (mut parts, mut next) = (smallvec::SmallVec::new(), offset);
        while next < offset + bytes {
            let stored = |m: &Self, at: i64| m.frame.areas[area].bytes.get(&at).copied();
            let Some((value, skip)) = stored(self, next) else {
                let (start, value) = match self.frame.image == Some(area) {
                    true => self.image_value(next)?,
                    false => (next, self.junk(8)),
                };
                self.write_area(area, start, value);
                continue;
            };
            let run = (0..offset + bytes - next).take_while(|i| stored(self, next + i) == Some((value, skip + i)));
            let length = run.count() as i64;
            parts.push(self.path.slice(value, skip, length));
            next += length;
        }
        Ok(self.path.join_in_memory_order(parts))
    }

    /// Forgets the bytes of the frame outside `kept`, which a callee may overwrite. It must not find an alloca there.
    pub(super) fn keep_frame(&mut self, kept: Range<i64>, lent: &[Term]) {
        self.frame.areas[0].bytes.retain(|offset, _| kept.contains(offset));
        for (object, span) in self.placed_spans() {
            let is_safe = !lent.contains(&object) || (kept.start <= span.start && span.end <= kept.end);
            self.claim(Term::of(is_safe), Kind::Abi, "The target keeps an alloca where its callee's frame goes.");
        }
    }

    /// The placed allocas that the source has made on this path.
    pub(super) fn placed_spans(&mut self) -> Vec<(Term, Range<i64>)> {
        let placements = self.path.placements.clone();
        let span = |placement: Placement| {
            let (size, offset) = (self.path.objects.local(placement.object)?.size?, placement.offset?);
            Some((self.path.object(placement.object), offset..offset + self.as_offset(size)?))
        };
        placements.into_iter().filter_map(span).collect()
    }

    /// The space, the size and the alignment of an alloca.
    pub(super) fn alloca(&self, object: Term) -> Option<(AddrSpace, Option<u64>, u64)> {
        let local = self.path.objects.local(self.as_u64(object)?)?;
        let inst = &self.path.function()[local.made_by.1?];
        let ldst_ir::Op::Alloca { align, .. } = inst.op else { return None };
        Some((inst.ty.address_space()?, self.as_u64(local.size?), align))
    }

    pub(super) fn place_in(&mut self, object: Term, offset: i64) -> Place {
        let space = self.alloca(object).map_or(0, |alloca| alloca.0);
        let pointer = self.path.pointer_to(object, space);
        self.path.place(pointer, space).moved(offset)
    }

    /// The code has `value` where the source has `pointer`. If that shows where it keeps an alloca, starts again.
    pub(super) fn place_alloca(&mut self, pointer: Scalar, space: AddrSpace, value: Term) -> Step {
        let object = self.path.object_of(pointer.provenance);
        let number = self.as_u64(object).filter(|&number| number & LOCAL != 0 && self.path.placement(number).is_none());
        let Some((number, (_, size, align))) = number.zip(self.alloca(object)) else { return Ok(()) };
        let frame_space = self.frame.stack.space;
        let [theirs, ours] = [pointer.bits, value].map(|address| self.under_facts(address));
        let ours = self.in_space(ours, space, frame_space).and_then(|ours| self.frame_offset(ours));
        let own_space = self.alloca(object).map_or(space, |alloca| alloca.0);
        let (Some(theirs), Some(ours)) = (self.in_space(theirs, space, own_space), ours) else { return Ok(()) };
        let start = self.path.pointer_to(object, own_space).bits;
        let inside = self.difference(theirs, start);
        let [(first, a), (second, b)] = [inside, ours].map(|term| crate::facts::split_address(self, term));
        let Some(size) = size.filter(|_| self.path.bits_refine(first, second)) else { return Ok(()) };
        self.add_placement(number, b - a..b - a + size as i64, align)
    }

    fn add_placement(&mut self, object: u64, span: Range<i64>, align: u64) -> Step {
        self.check_in_frame(span.clone(), true)?;
        if self.placed_spans().iter().any(|(_, other)| other.start < span.end && span.start < other.end) {
            return self.path.unsupported("two allocas that share their bytes of the frame");
        }
        let anchor = self.frame.areas[0].anchor;
        let address = self.offset(anchor, span.start);
        self.settle_low_bits(address, align.ilog2());
        let aligned = self.aligned(address, align);
        if !self.path.holds(aligned) {
            return self.fail(Kind::Alignment, "The target does not align an alloca as the source does.");
        }
        let (start, holds_on_all_paths) = (self.path.widen(address, self.frame.stack.space), align <= ALIGNMENT);
        self.path.placements.push(Placement { object, start, offset: Some(span.start), holds_on_all_paths });
        Err(Stop::Restart)
    }

    /// The code accesses a space of `size` bytes, in which its linker has put the module's globals. If `address`
    /// shows where one of them is, starts again.
    pub fn place_global(&mut self, address: Term, space: AddrSpace, size: u64, is_write: bool) -> Step {
        let mut found = Vec::new();
        for index in 0..self.path.source.accesses.len() {
            let access = &self.path.source.accesses[index];
            let (at, pair) = (access.loc.at, self.path.pair);
            let number = self.as_u64(at.object).filter(|&number| self.path.placement(number).is_none());
            let global = number.and_then(|number| pair.global(number)).filter(|global| global.space == space);
            let Some((number, global)) = number.zip(global).filter(|_| access.is_write == is_write) else { continue };
            let (theirs, start) = (self.path.address(at), self.path.pointer_to(at.object, space).bits);
            let Some(theirs) = self.in_space(theirs, at.space, space) else { continue };
            let inside = self.difference(theirs, start);
            let [(first, a), (second, b)] = [inside, address].map(|term| crate::facts::split_address(self, term));
            let Ok(start) = u64::try_from(b - a) else { continue };
            let fits = start % global.align == 0 && start + global.least_size <= size;
            if fits && self.is_vacant(space, start..start + global.least_size) && self.path.bits_refine(first, second) {
                found.extend((!found.contains(&(number, start))).then_some((number, start)));
            }
        }
        let Some(&(object, start)) = found.first() else { return Ok(()) };
        self.path.has_untried_matchings |= found.len() > 1;
        let window = self.path.pair.window(space);
        let start = self.int(64, window + start);
        self.path.placements.push(Placement { object, start, offset: None, holds_on_all_paths: true });
        Err(Stop::Restart)
    }

    fn is_vacant(&self, space: AddrSpace, span: Range<u64>) -> bool {
        let pair = self.path.pair;
        let taken = |placement: &Placement| {
            let start = self.as_u64(placement.start)?.wrapping_sub(pair.window(space));
            Some(start..start.saturating_add(pair.global(placement.object)?.least_size))
        };
        self.path.placements.iter().filter_map(taken).all(|other| other.end <= span.start || span.end <= other.start)
    }
}
