//! The memory that a program may access: parameters, globals, locals and the heap, and views into them.
//!
//! In the defined run a region has at least `size` bytes and is aligned to `align`, whether or not the program says
//! so. Two regions overlap in that run only if one is derived from the other.

use crate::emitter::{BYTE, WORD, aggregate};
use crate::program::Program;
use crate::{Dialect, Features};
use ldst_ir::{Access, AddrSpace, Attribute, ConstantKind, Flag, Global, Role, Space, Type, Value};

pub const REGION_SIZE: u32 = 32;
const MOST_REGIONS: usize = 5;

#[derive(Clone)]
pub struct Region {
    pub pointer: Value,
    pub size: u32,
    pub align: u64,
    pub is_writable: bool,
    /// Other threads can reach it, so it may be accessed atomically.
    pub is_shared: bool,
    /// Its loads may say `!invariant.load`.
    pub is_invariant: bool,
    /// Picks its TBAA types and its scope. A view of unknown bytes has none.
    pub identity: Option<u32>,
}

/// Where an access starts.
#[derive(Clone)]
pub struct Place {
    pub region: Region,
    pub offset: u32,
}

/// What must be done to a region when its scope ends.
pub enum Ending {
    Lifetime(Value),
    Free(Value),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Read,
    Write,
    /// Writing, atomically.
    Share,
}

/// The alignment of the address `offset` bytes from one that has `align`.
pub fn align_at(align: u64, offset: u32) -> u64 {
    1 << (align | u64::from(offset)).trailing_zeros()
}

impl Region {
    fn meets(&self, need: Need) -> bool {
        need == Need::Read || (self.is_writable && (need == Need::Write || (self.is_shared && self.align >= 8)))
    }

    pub fn at(&self, offset: u32) -> Place {
        Place { region: self.clone(), offset }
    }
}

impl Place {
    pub fn align(&self) -> u64 {
        align_at(self.region.align, self.offset)
    }

    /// `delta` bytes on, or as near to that as leaves room for `size` bytes.
    pub fn moved(&self, delta: i64, size: u32) -> Place {
        self.region.at((i64::from(self.offset) + delta).clamp(0, (self.region.size - size).into()) as u32)
    }
}

impl Program<'_, '_> {
    pub fn region(&mut self, need: Need) -> Region {
        self.region_besides(None, need)
    }

    pub fn region_besides(&mut self, other: Option<&Region>, need: Need) -> Region {
        let fits = |region: &&Region| region.meets(need) && other.is_none_or(|other| other.pointer != region.pointer);
        let known: Vec<_> = self.scope.regions.iter().filter(fits).cloned().collect();
        if !known.is_empty() && (self.scope.regions.len() >= MOST_REGIONS || !self.dice.one_in(known.len() as u32 + 1))
        {
            return self.dice.pick(&known);
        }
        let region = match self.dice.below(12) {
            9 if self.has(Features::GLOBALS) => self.global(need),
            10 if self.has(Features::LOCALS) && need != Need::Share => self.local(Type::Array(8, Type::Int(32).into())),
            11 if self.has(Features::HEAP) && self.dice.one_in(2) => self.heap(),
            _ => self.pointer_parameter(need, None),
        };
        self.scope.regions.push(region.clone());
        region
    }

    /// A place for `size` bytes, often near the last one, and usually aligned.
    pub fn place(&mut self, size: u32, need: Need) -> Place {
        let focus = self.scope.focus.clone().filter(|focus| focus.region.meets(need) && self.dice.one_in(4));
        let region = focus.map_or_else(|| self.region(need), |focus| focus.region);
        self.place_in(&region, size)
    }

    pub fn place_in(&mut self, region: &Region, size: u32) -> Place {
        let step = if self.dice.one_in(8) { self.dice.pick(&[1, 2, 4]) } else { size.next_power_of_two() };
        region.at(self.dice.below((region.size - size) / step + 1) * step)
    }

    fn new_region(&mut self, pointer: Value, align: u64) -> Region {
        let space = self.target.space(self.emit.type_of(&pointer).address_space().unwrap_or(0));
        Region {
            pointer,
            size: REGION_SIZE,
            align,
            is_writable: !space.read_only,
            is_shared: !space.thread_private && space.role == Role::Memory,
            is_invariant: false,
            identity: Some(self.nodes.new_identity()),
        }
    }

    /// One space of each kind, among those whose pointers are plain addresses.
    fn space(&mut self, need: Need) -> AddrSpace {
        let (layout, spaces) = (&self.emit.module.layout, self.target.spaces);
        let kind = |space: &Space| (space.segment, space.read_only);
        let is_first = |space: &Space| spaces.iter().find(|other| kind(other) == kind(space)) == Some(space);
        let fits = |space: &Space| match need {
            Need::Read => true,
            Need::Write => !space.read_only,
            Need::Share => !space.read_only && !space.thread_private && space.role == Role::Memory,
        };
        let usable =
            spaces.iter().filter(|space| is_first(space) && fits(space) && !layout.is_non_integral(space.number));
        // Nobody can hand a kernel or a shader a thread's private memory.
        let can_be_compiled =
            |space: &&Space| self.profile.spaces.contains(&space.number) && !(self.is_entry && space.thread_private);
        let usable = usable.filter(|space| self.dialect == Dialect::IrOnly || can_be_compiled(space));
        let numbers: Vec<_> = usable.map(|space| space.number).collect();
        if self.has(Features::ADDRESS_SPACES) && !self.dice.one_in(4) { self.dice.pick(&numbers) } else { 0 }
    }

    /// `readable` is how many bytes it must be declared to have, if that matters.
    pub fn pointer_parameter(&mut self, need: Need, readable: Option<u32>) -> Region {
        let space = self.space(need);
        self.pointer_parameter_in(space, need, readable)
    }

    pub fn pointer_parameter_in(&mut self, space: AddrSpace, need: Need, readable: Option<u32>) -> Region {
        let align = if need == Need::Share { 16 } else { self.dice.pick(&[16, 16, 16, 16, 8, 4]) };
        let readable =
            readable.or_else(|| self.dice.one_in(4).then(|| self.dice.pick(&[REGION_SIZE, REGION_SIZE, 12])));
        let attributes = [
            self.maybe(Features::NOALIAS, 2).then_some(Attribute::Flag(Flag::NoAlias)),
            self.dice.one_in(3).then_some(Attribute::Align(align)),
            readable.map(|bytes| Attribute::Dereferenceable(bytes.into())),
        ];
        let ty = Type::Ptr(space);
        let pointer = self.emit.param("p", ty, attributes.into_iter().flatten().collect());
        let region = self.new_region(pointer, align);
        let is_invariant = need == Need::Read && self.maybe(Features::LOAD_PROMISES, 5);
        Region { is_invariant, is_writable: region.is_writable && !is_invariant, ..region }
    }

    pub fn global(&mut self, need: Need) -> Region {
        let (lane, space) = (self.integer_type(), self.emit.module.layout.global_space());
        let count = REGION_SIZE / self.emit.size_of(&lane);
        let ty = Type::Array(count.into(), lane.clone().into());
        let is_constant = need == Need::Read && !self.dice.one_in(3);
        let is_defined = is_constant || !self.dice.one_in(3);
        let initializer = is_defined.then(|| aggregate(ty.clone(), (0..count).map(|_| self.constant(&lane))));
        // No variable is internal: a whole-module pass could change one in ways that no single function shows.
        let internal = is_constant.then_some("internal");
        let linkage = if is_defined { self.dice.pick(&[None, internal, Some("weak")]) } else { Some("external") };
        let linkage = linkage.into_iter().map(Into::into).collect();
        let pointer =
            self.emit.global(Global { space, is_constant, align: Some(16), linkage, ..Global::new(ty, initializer) });
        Region { is_writable: !is_constant, ..self.new_region(pointer, 16) }
    }

    /// `ty` must have [`REGION_SIZE`] bytes.
    pub fn local(&mut self, ty: Type) -> Region {
        let align = self.dice.pick(&[16, 16, 4]);
        let pointer = self.emit.alloca(ty, align);
        if self.dice.one_in(3) {
            self.mark_lifetime("start", pointer.clone());
            self.endings.push(Ending::Lifetime(pointer.clone()));
        }
        self.initialize(&pointer, align);
        Region { is_shared: false, ..self.new_region(pointer, align) }
    }

    fn heap(&mut self) -> Region {
        let pointer = self.emit.call("malloc", Type::Ptr(0), vec![Value::int(64, REGION_SIZE.into())]);
        self.emit.module.functions["malloc"].result_attributes.0 = vec![Attribute::Flag(Flag::NoAlias)];
        if self.dice.one_in(2) {
            self.endings.push(Ending::Free(pointer.clone()));
        } else {
            self.export(pointer.clone());
        }
        self.initialize(&pointer, 8);
        self.new_region(pointer, 8)
    }

    fn initialize(&mut self, pointer: &Value, align: u64) {
        if self.maybe(Features::UNDEF, 2) {
            return;
        }
        self.accesses += 1;
        if self.maybe(Features::BLOCK_OPERATIONS, 3) {
            let byte = self.constant(&BYTE);
            self.emit.block_operation("memset", pointer.clone(), byte, Value::int(64, REGION_SIZE.into()), false);
        } else {
            let zero = Value::constant(Type::vector(REGION_SIZE / 8, WORD), ConstantKind::Zero);
            self.emit.store(zero, pointer.clone(), Access::plain(align));
        }
    }

    fn mark_lifetime(&mut self, event: &str, pointer: Value) {
        let (family, ty) = (format!("lifetime.{event}"), self.emit.type_of(&pointer));
        self.emit.intrinsic(&family, &[ty], Type::Void, vec![Value::int(64, REGION_SIZE.into()), pointer]);
    }

    pub fn end(&mut self, ending: Ending) {
        match ending {
            Ending::Lifetime(pointer) => self.mark_lifetime("end", pointer),
            Ending::Free(pointer) => drop(self.emit.call("free", Type::Void, vec![pointer])),
        }
    }

    /// Stores a value where nothing else in the program goes.
    pub fn export(&mut self, value: Value) {
        let known =
            self.emit.function.params.iter().position(|p| p.name.as_ref().is_some_and(|n| n.starts_with("out")));
        let out = known.map_or_else(|| self.emit.param("out", Type::Ptr(0), Vec::new()), |i| Value::Param(i as u32));
        let offset = self.emit.index(&out, 64 * self.accesses as i64);
        let pointer = self.emit.gep(ldst_ir::Flags::INBOUNDS, BYTE, out, vec![offset]);
        self.emit.store(value, pointer, Access::plain(8));
        self.accesses += 1;
    }
}
