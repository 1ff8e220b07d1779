//! What can be known about a source and a target before either runs.

mod globals;
mod slots;
mod vetting;

use globals::GlobalInfo;
use slots::Slot;
pub use vetting::is_library_function;

use crate::machine::Code;
use crate::memory::{FIRST_GLOBAL, Tag, TypeTags};
use crate::verdict::Mismatch;
use crate::{Ignored, Subject};
use itertools::Itertools;
use ldst_ir::{AddrSpace, Attribute, DataLayout, Flag, Function, InstId, MetadataId, Module, Target};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Source,
    Target,
}

pub struct SideInfo<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    /// The tags of the `noalias` parameters, as a set.
    pub noalias: u64,
    pub null_is_valid: bool,
    pub tbaa: FxHashMap<MetadataId, Tag>,
    pub slots: Vec<Slot>,
}

/// How much of their functions the two sides are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// See [`crate::excerpt`].
    Excerpt {
        may_read_more: bool,
    },
}

pub struct Pair<'a> {
    pub extent: Extent,
    /// The target, if it is machine code. The target's side then only repeats the source's function.
    pub code: Option<Code<'a>>,
    sides: [SideInfo<'a>; 2],
    pub layout: &'a DataLayout,
    pub target: &'static Target,
    pub ignore: Ignored,
    /// The globals and functions whose addresses either side uses, from [`FIRST_GLOBAL`] on.
    pub globals: Vec<GlobalInfo<'a>>,
    global_numbers: FxHashMap<&'a str, u64>,
    pub tags: TypeTags,
    pub has_atomics: bool,
    /// Whether either side has an `inttoptr`.
    pub makes_pointers: bool,
    /// Whether some bytes are out of a callee's reach because of the pointer that they are accessed through.
    pub has_hidden_tags: bool,
    pub null_may_hold_object: bool,
    /// The width of a flat address.
    pub address_bits: u32,
}

impl<'a> SideInfo<'a> {
    fn new(Subject { module, function }: Subject<'a>) -> SideInfo<'a> {
        let noalias = function.params.iter().zip(1..64).filter(|(param, _)| param.attributes.has(Flag::NoAlias));
        SideInfo {
            module,
            function,
            noalias: noalias.fold(0, |set, (_, tag)| set | 1 << tag),
            null_is_valid: function.attributes.has(Flag::NullPointerIsValid),
            tbaa: FxHashMap::default(),
            slots: Vec::new(),
        }
    }

    pub fn is_noalias(&self, tag: u64) -> bool {
        tag < 64 && self.noalias >> tag & 1 == 1
    }
}

fn signature(function: &Function) -> String {
    let rest = function.header.variadic.then(|| "...".to_string());
    format!("{} ({})", function.result, function.params.iter().map(|p| p.ty.to_string()).chain(rest).join(", "))
}

/// Refuses functions that cannot be compared.
pub fn check_comparable(source: Subject, target: Subject) -> Result<(), Mismatch> {
    let (a, b) = (source.function, target.function);
    if let Some(declared) = [a, b].into_iter().find(|function| !function.is_definition()) {
        return Err(Mismatch::Declaration(declared.name.to_string()));
    }
    let same_params = a.params.len() == b.params.len() && a.params.iter().zip(&b.params).all(|(a, b)| a.ty == b.ty);
    if !same_params || a.result != b.result || a.header.variadic != b.header.variadic {
        return Err(Mismatch::Signature { source_type: signature(a), target_type: signature(b) });
    }
    let layouts = [source, target].map(|subject| &subject.module.layout);
    let same = std::sync::Arc::ptr_eq(layouts[0], layouts[1]) || layouts[0].same_memory_layout(layouts[1]);
    if same { Ok(()) } else { Err(Mismatch::Layout) }
}

impl<'a> Pair<'a> {
    /// The error names a construct that has no semantics here.
    pub fn new(source: Subject<'a>, target: Subject<'a>, ignore: Ignored) -> Result<Pair<'a>, String> {
        let mut pair = Pair::unvetted(source, target, ignore);
        pair.vet(Side::Source)?;
        pair.vet(Side::Target)?;
        pair.assign_slots();
        Ok(pair)
    }

    pub fn with_code(source: Subject<'a>, code: Code<'a>, ignore: Ignored) -> Result<Pair<'a>, String> {
        let mut pair = Pair { code: Some(code), ..Pair::unvetted(source, source, ignore) };
        pair.vet(Side::Source)?;
        pair.add_hidden_memory();
        pair.assign_slots();
        Ok(pair)
    }

    fn unvetted(source: Subject<'a>, target: Subject<'a>, ignore: Ignored) -> Pair<'a> {
        let sides = [SideInfo::new(source), SideInfo::new(target)];
        let hides =
            |a: &Attribute| matches!(a, Attribute::Flag(Flag::NoAlias | Flag::DeadOnReturn | Flag::DeadOnUnwind));
        Pair {
            extent: Extent::Whole,
            code: None,
            layout: &source.module.layout,
            target: source.module.target(),
            ignore,
            globals: Vec::new(),
            global_numbers: FxHashMap::default(),
            tags: TypeTags::default(),
            has_atomics: false,
            makes_pointers: false,
            has_hidden_tags: source.function.params.iter().any(|param| param.attributes.iter().any(hides)),
            null_may_hold_object: sides.iter().any(|side| side.null_is_valid),
            address_bits: source.module.layout.pointer_bits(0),
            sides,
        }
    }

    pub fn is_machine(&self) -> bool {
        self.code.is_some()
    }

    pub fn side(&self, side: Side) -> &SideInfo<'a> {
        &self.sides[side as usize]
    }

    /// How many of a side's instructions call a function by its name.
    pub fn count_calls(&self, side: Side, name: &str) -> usize {
        let calls = self.side(side).function.body().filter_map(|(_, inst)| inst.op.as_call());
        calls.filter(|call| call.callee.as_global().is_some_and(|callee| callee == name)).count()
    }

    pub fn global(&self, number: u64) -> Option<&GlobalInfo<'a>> {
        self.globals.get(usize::try_from(number.checked_sub(FIRST_GLOBAL)?).ok()?)
    }

    pub fn global_number(&self, name: &str) -> Option<u64> {
        self.global_numbers.get(name).copied()
    }

    /// The flat address at which a space's address 0 lies. A space with wide pointers has a window only against
    /// machine code, which must convert its addresses.
    pub fn window(&self, space: AddrSpace) -> u64 {
        /// Far from the numbers that programs use.
        const FIRST_WINDOW: u64 = 0x7100;
        let has_window = self.address_bits == 64 && (self.layout.pointer_bits(space) <= 32 || self.is_machine());
        match self.target.space(space).segment {
            Some(segment @ 1..) if has_window => (FIRST_WINDOW + u64::from(segment)) << 48,
            _ => 0,
        }
    }

    /// The machine instruction that one of a side's instructions is, if it is one.
    pub fn instruction(&self, side: Side, inst: InstId) -> Option<&'a ldst_ir::machine::Instruction> {
        Some(&self.code.as_ref().filter(|_| side == Side::Target)?.listing.instructions[inst.0 as usize])
    }

    /// 0 if it was not read from text.
    pub fn line(&self, side: Side, inst: InstId) -> u32 {
        self.instruction(side, inst).map_or_else(|| self.side(side).function[inst].line, |found| found.line)
    }

    /// `construct`, with where it stands.
    pub fn locate(&self, side: Side, inst: Option<InstId>, construct: impl std::fmt::Display) -> String {
        let line = inst.map_or(self.side(side).function.line, |inst| self.line(side, inst));
        let side = if side == Side::Source { "source" } else { "target" };
        match line {
            0 => format!("{construct} in the {side}"),
            line => format!("{construct} on line {line} of the {side}"),
        }
    }
}
