//! Objects that the function makes and ends: allocas with their lifetimes, `malloc`, `calloc` and `free`.
//!
//! A compiler may remove an allocation, so one is not an event. The source chooses whether its own fail: each does as
//! its twin in the target does, and one without a twin succeeds unless no object can be so large.

use super::{Lanes, Scalar};
use crate::claim::Rule;
use crate::memory::{Data, Effect, LOCAL, Local, Reach, Storage, Write};
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::{Binary, Compare, Input, Op, Term};
use ldst_ir::{AddrSpace, InstId, ModRef, Type, Value};
use smallvec::smallvec;
use std::rc::Rc;

/// The number of a local object is its family, then its site, then how often that site ran before.
#[derive(Clone, Copy)]
pub enum Family {
    Alloca,
    Allocation,
    /// What a call that is marked `noalias` returns.
    Returned,
    ByValue,
}

const SITE_BITS: u32 = 12;
const REPEAT_BITS: u32 = 9;

pub struct Allocation {
    inst: Option<InstId>,
    size: Term,
    /// The condition under which it cannot but return null.
    must_fail: Term,
    /// `None` if it returned null.
    object: Option<Term>,
    has_twin: bool,
}

impl Path<'_, '_> {
    /// Makes a local object, unless the other side already has.
    pub(super) fn local(&mut self, family: Family, site: u32, repeat: u32, size: Option<Term>) -> Step<Term> {
        if site >> SITE_BITS != 0 || repeat >> REPEAT_BITS != 0 {
            return if repeat > 0 { Err(crate::path::Stop::Bound) } else { self.unsupported("this many allocations") };
        }
        let number = LOCAL | ((family as u64) << SITE_BITS | u64::from(site)) << REPEAT_BITS | u64::from(repeat);
        let object = self.object(number);
        let storage = if matches!(family, Family::Alloca | Family::ByValue) { Storage::Stack } else { Storage::Heap };
        match self.objects.local(number).map(|known| known.size) {
            None => {
                let start = self.input(Input::Start.at(0), 64, &[object]);
                let made_by = (self.side, self.run.current);
                self.objects.locals.push(Local { number, storage, size, start, made_by });
            }
            Some(known) => {
                if let Some((before, after)) = known.zip(size) {
                    let enough = self.terms.ule(before, after);
                    let same = self.terms.same(before, after);
                    let goal = self.terms.or(same, enough);
                    let fault =
                        crate::claim::Fault::Trace(crate::Kind::Bounds, "The target allocates less than the source.");
                    self.claim(goal, fault, None);
                    self.resize_local(number, after);
                }
            }
        }
        Ok(object)
    }

    /// The index of the `byval` parameter whose copy an object is.
    pub(super) fn by_value_parameter(&self, object: Term) -> Option<usize> {
        let site = self.terms.as_u64(object)?.checked_sub(LOCAL)? >> REPEAT_BITS;
        site.checked_sub((Family::ByValue as u64) << SITE_BITS)
            .filter(|site| site >> SITE_BITS == 0)
            .map(|site| site as usize)
    }

    /// From here on the object has the target's size, if that is a larger constant.
    fn resize_local(&mut self, number: u64, size: Term) {
        let is_constant = self.terms.is_constant(size);
        if let Some(local) = self.objects.locals.iter_mut().find(|local| local.number == number && is_constant) {
            local.size = Some(size);
        }
    }

    /// Gives all of an object the same contents.
    fn fill(&mut self, object: Term, space: AddrSpace, data: Data) {
        let (pointer, size) = (self.pointer_to(object, space), self.size_of(object));
        let at = self.place(pointer, space);
        let loc = self.loc_of_length(at, size);
        self.apply(Effect::Write(Write { whole: true, ..Write::new(loc, data) }));
    }

    /// Fills a local object with poison.
    pub fn spoil(&mut self, object: Term) {
        let poison = self.poison(8);
        self.fill(object, self.pair.layout.alloca_space(), Data::Repeat(poison));
    }

    pub(super) fn alloca(&mut self, id: InstId, element: &Type, count: Option<&Value>) -> Step<Lanes> {
        let slots = &self.pair.side(self.side).slots;
        let Some(slot) = slots.iter().find(|slot| slot.inst == id) else { return self.unsupported("this alloca") };
        let space = self.function()[id].ty.address_space().unwrap_or(0);
        let stride = self.alloc_size(element)?;
        let mut size = self.terms.int(64, stride);
        if let Some(count) = count {
            let count = self.defined_operand(count, "the alloca's count")?;
            let count = self.terms.resize(count, 64);
            let wraps = self.terms.compare(Compare::MulWrapsUnsigned, count, size);
            self.forbid(wraps, Rule::Other("allocates more than there is"))?;
            size = self.terms.binary(Binary::Mul, count, size);
            size = self.pinned(size);
        }
        let half = self.terms.int(64, 1 << (self.pair.layout.pointer_bits(space) - 1));
        let possible = self.terms.ult(size, half);
        self.require(possible, Rule::Other("allocates more than there is"))?;
        let repeat = *self.run.visits.entry(id).and_modify(|visits| *visits += 1).or_default();
        let object = self.local(Family::Alloca, slot.number, repeat, Some(size))?;
        if self.world.is_some() && self.side == Side::Source && !self.pair.shares_address(slot) {
            self.leave_address_open(object);
        } else if self.world.is_some() && self.side == Side::Target {
            self.pin_address(object);
        }
        if self.side == Side::Source && slot.escape.is_none() && !self.pair.has_twin(slot) {
            self.run.unplaced.push(object);
        }
        let pointer = self.pointer_to(object, space);
        let align =
            if self.terms.is_constant(pointer.bits) || self.world.is_none() { slot.align } else { slot.declared_align };
        self.declare_object(object, pointer.bits, space, align);
        self.set_lifetime(object, space, !slot.starts_dead);
        Ok(smallvec![pointer])
    }

    /// A counterexample must hold wherever the source puts an object that nobody else sees.
    fn leave_address_open(&mut self, object: Term) {
        let start = self.terms.make(Op::Apply(Input::Start.at(0)), 64, &[object]);
        self.set_start(object, start);
    }

    /// The source may put an alloca that nobody knows of anywhere but where a pointer that it is compared with points.
    pub(super) fn avoid_guess(&mut self, a: Scalar, b: Scalar) {
        if self.run.unplaced.is_empty() {
            return;
        }
        let (first, second) = (self.object_of(a.provenance), self.object_of(b.provenance));
        if [first, second].iter().any(|object| self.run.unplaced.contains(object)) && self.surely_differ(first, second)
        {
            let equal = self.terms.eq(a.bits, b.bits);
            let differ = self.terms.not(equal);
            self.axiom(differ);
        }
    }

    fn pin_address(&mut self, object: Term) {
        let start = self.input(Input::Start.at(0), 64, &[object]);
        self.set_start(object, start);
    }

    fn set_start(&mut self, object: Term, start: Term) {
        let number = self.terms.as_u64(object);
        self.objects
            .locals
            .iter_mut()
            .filter(|local| Some(local.number) == number)
            .for_each(|local| local.start = start);
    }

    fn set_lifetime(&mut self, object: Term, space: AddrSpace, alive: bool) {
        self.run.dead.retain(|dead| *dead != object);
        self.run.dead.extend((!alive).then_some(object));
        let data = if alive { Data::Uninitialized } else { Data::Repeat(self.poison(8)) };
        self.fill(object, space, data);
    }

    /// `lifetime.start`, or `lifetime.end`.
    pub(super) fn lifetime(&mut self, pointer: Scalar, space: AddrSpace, alive: bool) -> Step<Lanes> {
        let object = self.object_of(pointer.provenance);
        let local = self.terms.as_u64(object).and_then(|number| self.objects.local(number));
        let is_alloca = local.is_some_and(|local| local.storage == Storage::Stack && local.made_by.1.is_some());
        if is_alloca && self.pointer_to(object, space).bits == pointer.bits {
            self.set_lifetime(object, space, alive);
        } else if pointer.poison != Term::TRUE && !self.terms.is_undef(pointer.bits) {
            return self.unsupported("a lifetime marker on something other than an alloca");
        }
        Ok(Lanes::new())
    }

    /// `malloc`, or with a count `calloc`.
    pub(super) fn allocate(&mut self, size: Scalar, count: Option<Scalar>) -> Step<Lanes> {
        [size].into_iter().chain(count).try_for_each(|factor| self.require_defined(factor, "the size"))?;
        self.note_hidden_effect()?;
        let (mut bytes, mut too_large) = (self.pinned(size.bits), Term::FALSE);
        if let Some(count) = count {
            too_large = self.terms.compare(Compare::MulWrapsUnsigned, bytes, count.bits);
            bytes = self.terms.binary(Binary::Mul, bytes, count.bits);
        }
        let (is_negative, bytes) = (self.terms.sign(bytes), self.terms.resize(bytes, 64));
        let site = self.allocation_site(bytes);
        let chance = self.input(Input::AllocationFails.at(site), 1, &[]);
        let must_fail = self.terms.or(too_large, is_negative);
        let fails = self.terms.or(chance, must_fail);
        self.count_visit(super::call::MOST_REPEATS)?;
        let object = (!self.decide(fails, false)).then(|| self.local(Family::Allocation, site, 0, Some(bytes)));
        let (inst, object) = (self.run.current, object.transpose()?);
        self.run.allocations.push(Allocation { inst, size: bytes, must_fail, object, has_twin: false });
        let Some(object) = object else { return Ok(smallvec![self.null(0)]) };
        let pointer = self.pointer_to(object, 0);
        self.declare_object(object, pointer.bits, 0, 1);
        let data =
            if count.is_some() { Data::Repeat(Scalar::plain(self.terms.int(8, 0))) } else { Data::Uninitialized };
        self.fill(object, 0, data);
        Ok(smallvec![pointer])
    }

    /// The source counts its allocations. The target's is the twin of one of those, at best of the same size and name.
    fn allocation_site(&mut self, size: Term) -> u32 {
        let own = self.run.allocations.len() as u32;
        if self.side == Side::Source {
            return own;
        }
        let name = |side, inst: Option<InstId>| inst.and_then(|inst| self.pair.side(side).function[inst].name.as_ref());
        let theirs = &self.source.allocations;
        let mut twins: Vec<usize> = (0..theirs.len()).filter(|&index| !theirs[index].has_twin).collect();
        twins.sort_by_key(|&index| {
            (theirs[index].size != size, name(Side::Source, theirs[index].inst) != name(Side::Target, self.run.current))
        });
        let Some(&twin) = twins.get(self.plan.pick(twins.len())) else { return theirs.len() as u32 + own };
        self.source.allocations[twin].has_twin = true;
        twin as u32
    }

    /// Whether the source's allocations did what it would choose, given the target's.
    pub fn allocations_are_chosen(&mut self) -> bool {
        let failed: Vec<Term> = self.lone_allocations().filter(|a| a.object.is_none()).map(|a| a.must_fail).collect();
        let is_forced = self.terms.all(failed);
        let is_possible = self.truth(is_forced) != Some(false);
        if is_possible {
            self.axiom(is_forced);
        }
        is_possible
    }

    fn lone_allocations(&self) -> impl Iterator<Item = &Allocation> {
        self.source.allocations.iter().filter(|allocation| !allocation.has_twin)
    }

    /// Whether an allocation that the target lacks has failed for a size that is not plain to see.
    pub fn lacks_failed_allocation(&self) -> bool {
        let function = self.pair.side(Side::Source).function;
        let calls =
            self.lone_allocations().filter(|a| a.object.is_none()).filter_map(|a| function[a.inst?].op.as_call());
        calls.flat_map(|call| &call.arguments).any(|size| size.value.as_bits().is_none())
    }

    /// What the source's caller can reach. An allocation without a twin lies where no integer that it has can point.
    pub fn left_to_caller(&self) -> Rc<Reach> {
        let mut left = self.source.left.clone();
        for object in self.lone_allocations().filter_map(|allocation| allocation.object) {
            if left.objects.contains(&object) && !self.source.leaks.has_escaped(object) {
                Rc::make_mut(&mut left).objects.retain(|other| *other != object);
            }
        }
        left
    }

    pub(super) fn free(&mut self, pointer: Scalar) -> Step<Lanes> {
        self.require_defined(pointer, "the freed pointer")?;
        let is_null = self.terms.is_null(pointer.bits);
        if self.branch(is_null, false)? {
            return Ok(Lanes::new());
        }
        let at = self.place(pointer, 0);
        let start = self.pointer_to(at.object, 0).bits;
        let (is_start, on_heap) = (self.terms.same(pointer.bits, start), self.is_on_heap(at.object));
        let is_allocation = self.terms.and(is_start, on_heap);
        self.require(is_allocation, Rule::Other("frees something that is not an allocation"))?;
        let alive = self.is_alive(&at, ModRef::WRITE);
        self.require(alive, Rule::Other("frees an allocation twice"))?;
        self.note_free(&at)?;
        self.run.freed.push((at.object, self.run.current));
        let poison = self.poison(8);
        self.fill(at.object, 0, Data::Repeat(poison));
        Ok(Lanes::new())
    }
}
