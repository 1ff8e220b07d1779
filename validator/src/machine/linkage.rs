//! How the functions of a CPU are entered and left, and call each other.
//!
//! The stack grows down, and is aligned to 16 bytes just before a call. Its anchor is the stack pointer at that time.

use super::{Destination, Flow, Home, Machine, Member, Part, Passing, Placement, Reference, Register, Signature};
use super::{Site, Stack};
use crate::Kind;
use crate::exec::Callee;
use crate::ordering::Action;
use crate::path::{Step, Stop};
use crate::term::Term;
use ldst_ir::Type;

/// Library functions that a back end may replace by instructions. Their names may end in `f` or `l` too.
const EXPANDED: &[&str] = &[
    "memcmp",
    "bcmp",
    "mempcpy",
    "sqrt",
    "fabs",
    "copysign",
    "floor",
    "ceil",
    "trunc",
    "round",
    "rint",
    "nearbyint",
    "fmin",
    "fmax",
];

pub struct Abi {
    pub stack_pointer: Register,
    /// Where a call leaves its return address. `None` is on the stack.
    pub link: Option<Register>,
    pub red_zone: i64,
    /// Where a function hands back the address of a result that is in memory, if it does.
    pub returned_address: Option<Register>,
    /// Results that it puts anywhere but in registers go to memory that the caller names.
    pub assign: fn(&mut Machine, &Signature) -> Step<Passing>,
}

/// What a function must remember from its entry.
#[derive(Clone)]
pub struct Linkage {
    abi: &'static Abi,
    passing: Passing,
    return_address: Term,
    result_address: Option<Term>,
    /// The area and the size of a result that is too large for registers.
    result_area: Option<(usize, i64)>,
}

impl Abi {
    fn pushed_bytes(&self) -> i64 {
        if self.link.is_some() { 0 } else { 8 }
    }

    /// The passing, and the register of the result's address. Results that go there are left without parts.
    fn passing(&self, m: &mut Machine, signature: &Signature) -> Step<(Passing, Option<Register>)> {
        let register_of = |part: &Part| if let Home::Register(register) = part.home { Some(register) } else { None };
        let passing = (self.assign)(m, signature)?;
        if passing.results.iter().all(|part| register_of(part).is_some() && part.behind.is_none()) {
            let address = signature.arguments.iter().find(|member| member.is_result_address);
            let part = address.and_then(|member| passing.arguments.iter().find(|part| part.lane == member.lane));
            let register = part.and_then(register_of);
            return Ok((passing, register));
        }
        let mut arguments = m.members([(&Type::Ptr(0), Vec::new())].into_iter())?;
        arguments[0].is_result_address = true;
        arguments.extend(signature.arguments.iter().map(|member| Member { value: member.value + 1, ..*member }));
        let fixed = signature.fixed.map(|fixed| fixed + 1);
        let mut passing = (self.assign)(m, &Signature { arguments, results: Vec::new(), fixed, ..*signature })?;
        let register = register_of(&passing.arguments.remove(0));
        Ok((passing, register))
    }
}

/// The lanes of results as they lie in memory, from an offset into an area.
fn parts_in_memory(m: &Machine, results: &[Member], area: usize, start: i64) -> Step<Vec<Part>> {
    if results.iter().any(|member| member.ty.is_vector() && member.bits % 8 != 0) {
        return m.path.unsupported("a result in memory whose lanes are not whole bytes");
    }
    let part = |member: &Member, lane: u32| {
        member.part(lane, Home::Area(area, start + member.offset as i64 + i64::from(lane * member.bits / 8)))
    };
    Ok(results.iter().flat_map(|member| (0..member.ty.lanes()).map(move |lane| part(member, lane))).collect())
}

/// Refuses a source that has events which correct code need not have in a form that can be matched.
fn vet_events(m: &Machine) -> Step {
    for event in &m.path.source.events {
        match &event.action {
            Action::Access(access) if access.atomic.is_some() && access.loc.bytes > Some(8) => {
                return m.path.unsupported("an atomic access of over 8 bytes");
            }
            Action::Call(call) if let Callee::Named(name) = &call.callee => {
                let stems = [name.as_str(), name.strip_suffix(['f', 'l']).unwrap_or_default()];
                let may_expand = stems.iter().any(|stem| EXPANDED.contains(stem));
                if may_expand || (name.starts_with("llvm.") && !name.ends_with("trap")) {
                    return m.path.unsupported(format_args!("the call to `{name}`, which a back end may expand,"));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Puts the object of each `byval` parameter where the caller has left it, and takes its part out of the passing.
fn place_blocks(m: &mut Machine, signature: &Signature, passing: &mut Passing) -> Step {
    for member in signature.arguments.iter().filter(|member| member.block.is_some()) {
        let index = m.need(passing.arguments.iter().position(|part| part.lane == member.lane))?;
        let Home::Stack(offset) = passing.arguments.remove(index).home else { return m.unknown() };
        if member.block.is_some_and(|block| block.align > 16) {
            return m.path.unsupported("a `byval` argument that is aligned to more than the stack");
        }
        let object = m.path.object_of(m.path.source.params[member.value][0].provenance);
        let (object, anchor) = (m.need(m.as_u64(object))?, m.anchor_of(0));
        if m.path.placement(object).is_none() {
            let start = m.offset(anchor, offset);
            m.path.placements.push(Placement { object, start, offset: Some(offset), holds_on_all_paths: true });
            return Err(Stop::Restart);
        }
    }
    Ok(())
}

impl Linkage {
    /// Sets up the stack, and puts the arguments where the function finds them.
    pub fn enter(m: &mut Machine, abi: &'static Abi) -> Step<Linkage> {
        vet_events(m)?;
        let (top, pointer) = (-abi.pushed_bytes(), Some((abi.stack_pointer, abi.red_zone)));
        let anchor = m.start_stack(Stack { space: 0, extent: i64::MIN..top, pointer });
        let (stack, return_address) = (m.offset(anchor, top), m.junk(64));
        m.start_with(abi.stack_pointer, stack);
        match abi.link {
            Some(link) => m.start_with(link, return_address),
            None => m.write_area(0, top, return_address),
        }
        let signature = m.signature()?;
        let (mut passing, address_register) = abi.passing(m, &signature)?;
        place_blocks(m, &signature, &mut passing)?;
        m.receive(&passing, anchor)?;
        let mut result_area = None;
        if let Some(register) = address_register.filter(|_| passing.results.is_empty() && !signature.results.is_empty())
        {
            let result = &m.path.function().result;
            let (area, address) = m.new_area(m.path.pair.layout.preferred_align(result));
            m.set(register, address);
            passing.results = parts_in_memory(m, &signature.results, area, 0)?;
            result_area = Some((area, m.path.alloc_size(result)? as i64));
        }
        let result_address = address_register.map(|register| m.get(register));
        Ok(Linkage { abi, passing, return_address, result_address, result_area })
    }

    pub fn call(&self, m: &mut Machine, destination: Destination) -> Step<Flow> {
        let stack = m.get(self.abi.stack_pointer);
        let site = m.site_below(stack)?;
        self.call_from(m, destination, site)
    }

    fn call_from(&self, m: &mut Machine, destination: Destination, site: Site) -> Step<Flow> {
        let mut result_address = None;
        let flow = m.call(destination, site, &mut |m, signature| {
            let (mut passing, register) = self.abi.passing(m, signature)?;
            result_address = register.map(|register| m.get(register));
            if let Some(address) =
                result_address.filter(|_| passing.results.is_empty() && !signature.results.is_empty())
            {
                let found = m.area_of(address, 0).and_then(|(area, distance)| Some((area, m.as_offset(distance)?)));
                let Some((area, start)) = found else { return m.path.unsupported("a result outside the frame") };
                passing.results = parts_in_memory(m, &signature.results, area, start)?;
            }
            Ok(passing)
        })?;
        if let Some((register, address)) = self.abi.returned_address.zip(result_address) {
            m.set(register, address);
        }
        Ok(flow)
    }

    /// A jump to another function.
    pub fn tail_call(&self, m: &mut Machine, destination: Destination) -> Step<Flow> {
        let address = self.link(m)?;
        m.check_return(address, self.return_address)?;
        let site = m.site_below(m.anchor_of(0))?;
        match self.call_from(m, destination, site)? {
            Flow::Next => self.finish(m),
            other => Ok(other),
        }
    }

    /// A jump to a computed address: through a table, back to the caller, or to another function.
    pub fn jump(&self, m: &mut Machine, address: Term) -> Step<Flow> {
        match m.jump_to(address) {
            Some(flow) => Ok(flow),
            None if address == self.return_address && self.abi.link.is_some() => self.leave_to(m, address),
            None if m.comes_from_label(address) && m.callee_at(address).is_none() => m.unknown(),
            None => self.tail_call(m, Destination::Address(address)),
        }
    }

    /// The usual return.
    pub fn leave(&self, m: &mut Machine) -> Step<Flow> {
        let address = self.link(m)?;
        self.leave_to(m, address)
    }

    pub fn leave_to(&self, m: &mut Machine, address: Term) -> Step<Flow> {
        m.check_return(address, self.return_address)?;
        self.finish(m)
    }

    fn link(&self, m: &mut Machine) -> Step<Term> {
        let value = m.get(self.abi.link.unwrap_or(self.abi.stack_pointer));
        if self.abi.link.is_some() { Ok(value) } else { m.load(Reference::new(value, 8)) }
    }

    fn finish(&self, m: &mut Machine) -> Step<Flow> {
        if let Some((register, address)) = self.abi.returned_address.zip(self.result_address) {
            let found = m.get(register);
            let same = m.same(address, found);
            m.claim(same, Kind::Abi, "The target does not hand back the address of its result.");
        }
        if let Some((area, size)) = self.result_area {
            let fits = m.frame.areas[area].bytes.keys().all(|offset| (0..size).contains(offset));
            m.claim(Term::of(fits), Kind::Bounds, "The target goes outside the memory for its result.");
        }
        m.finish(&self.passing)
    }
}
