//! What the attributes of a call, and of its callee, say that it may do.

use super::scalar_types;
use crate::pair::{Pair, Side, is_library_function};
use itertools::Itertools;
use ldst_ir::{
    Argument, Attribute, Attributes, Call, CaptureParts, Captures, Flag, Function, MemoryEffects, ModRef, Name, Type,
};
use smallvec::SmallVec;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct May: u8 {
        const RETURN = 1;
        /// Never finish.
        const STOP = 2;
        const UNWIND = 4;
        const FREE = 8;
        const SYNCHRONIZE = 16;
        /// Be undefined for some arguments.
        const TRAP = 32;
        /// Return a pointer that others have too.
        const RETURN_ALIAS = 64;
    }
}

const RULED_OUT_BY: [(Flag, May); 6] = [
    (Flag::NoReturn, May::RETURN),
    (Flag::WillReturn, May::STOP),
    (Flag::NoUnwind, May::UNWIND),
    (Flag::NoFree, May::FREE),
    (Flag::NoSync, May::SYNCHRONIZE),
    (Flag::Speculatable, May::TRAP),
];

/// What a function may do with one of its pointers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub effect: ModRef,
    pub captures: Captures,
}

#[derive(Clone, Debug)]
pub struct Behaviour {
    pub memory: MemoryEffects,
    pub may: May,
    pub uses: SmallVec<[Use; 4]>,
}

impl Use {
    pub fn of<'x>(attributes: impl IntoIterator<Item = &'x Attribute>) -> Use {
        let mut allowed = Use { effect: ModRef::all(), captures: Captures::ALL };
        for attribute in attributes {
            match attribute {
                Attribute::Flag(Flag::ReadNone) => allowed.effect = ModRef::empty(),
                Attribute::Flag(Flag::ReadOnly) => allowed.effect &= ModRef::READ,
                Attribute::Flag(Flag::WriteOnly) => allowed.effect &= ModRef::WRITE,
                Attribute::ByVal(_) => allowed = Use { effect: ModRef::empty(), captures: Captures::NONE },
                Attribute::Captures(parts) => {
                    allowed.captures.by_return &= parts.by_return;
                    allowed.captures.otherwise &= parts.otherwise;
                }
                _ => {}
            }
        }
        allowed
    }

    pub fn allows(self, other: Use) -> bool {
        self.effect.contains(other.effect)
            && self.captures.by_return.contains(other.captures.by_return)
            && self.captures.otherwise.contains(other.captures.otherwise)
    }

    /// Whether the pointer can be accessed through a copy after the call.
    pub fn lets_out(self) -> bool {
        (self.captures.by_return | self.captures.otherwise).intersects(CaptureParts::PROVENANCE)
    }
}

impl May {
    pub fn of<'x>(attributes: impl IntoIterator<Item = &'x Attributes>) -> May {
        let ruled_out =
            |all: &Attributes| RULED_OUT_BY.iter().filter(|rule| all.has(rule.0)).map(|rule| rule.1).collect();
        attributes.into_iter().fold(May::all(), |may, attributes| may.difference(ruled_out(attributes)))
    }
}

impl Behaviour {
    /// Whether all that `other` may do, this may too.
    pub fn allows(&self, other: &Behaviour) -> bool {
        self.memory.intersect(other.memory) == other.memory
            && self.may.contains(other.may)
            && self.uses.iter().zip(&other.uses).all(|(this, other)| this.allows(*other))
    }
}

/// A calling convention, and each argument's type with the attributes that change how it is passed.
pub type Form = (Option<Name>, Vec<(Type, Vec<Attribute>)>);

pub fn is_about_passing(attribute: &Attribute) -> bool {
    matches!(attribute, Attribute::Flag(Flag::ZeroExt | Flag::SignExt) | Attribute::ByVal(_))
        || matches!(attribute, Attribute::Other(name, _) if name == "inreg")
}

/// A call with the declarations that describe its callee.
pub struct Site<'a> {
    pub call: &'a Call,
    declarations: SmallVec<[&'a Function; 2]>,
    /// The compiler may know more about the callee than its attributes say.
    pub is_transparent: bool,
    has_pointers: bool,
}

impl<'a> Site<'a> {
    /// What a compiler has learned about a function with a body, or of a library, is true of it on both sides.
    pub fn new(pair: &Pair<'a>, side: Side, call: &'a Call) -> Site<'a> {
        let declared = |side| call.callee.as_global().and_then(|name| pair.side(side).module.functions.get(name));
        let (own, other) = (declared(side), declared(if side == Side::Source { Side::Target } else { Side::Source }));
        let other = other.filter(|&other| !own.is_some_and(|own| std::ptr::eq(own, other)));
        let is_refined = |(own, other): (&Function, &Function)| {
            own.attributes.memory() != other.attributes.memory()
                || May::of([&own.attributes]) != May::of([&other.attributes])
        };
        let is_transparent = own
            .is_some_and(|f| f.is_definition() || (is_library_function(f) && !call.attributes.has(Flag::NoBuiltin)))
            || own.zip(other).is_some_and(is_refined);
        let caller = pair.side(side).function;
        let has_pointers = call
            .arguments
            .iter()
            .any(|argument| scalar_types(caller.type_of(&argument.value)).iter().any(|ty| matches!(ty, Type::Ptr(_))));
        let declarations = own.into_iter().chain(other.filter(|_| is_transparent)).collect();
        Site { call, declarations, is_transparent, has_pointers }
    }

    pub fn name(&self) -> &'a str {
        self.call.callee.as_global().map_or("", |name| name)
    }

    pub fn has_body(&self) -> bool {
        self.declarations.iter().any(|function| function.is_definition())
    }

    fn attribute_sets(&self) -> impl Iterator<Item = &'a Attributes> {
        self.declarations.iter().map(|function| &function.attributes).chain([&self.call.attributes])
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.attribute_sets().any(|attributes| attributes.has(flag))
    }

    pub fn never_calls_back(&self) -> bool {
        self.attribute_sets()
            .flat_map(Attributes::iter)
            .any(|a| matches!(a, Attribute::Other(name, _) if name == "nocallback"))
    }

    pub fn argument_attributes(&self, index: usize) -> impl Iterator<Item = &'a Attribute> + Clone {
        let declared = self.declarations.iter().filter_map(move |function| function.params.get(index));
        declared.flat_map(|param| param.attributes.iter()).chain(self.call.arguments[index].attributes.iter())
    }

    pub fn result_attributes(&self) -> impl Iterator<Item = &'a Attribute> + Clone {
        self.declarations
            .iter()
            .flat_map(|function| function.result_attributes.iter())
            .chain(self.call.result_attributes.iter())
    }

    /// How the call passes its arguments, which the callee relies on.
    pub fn form(&self, caller: &Function) -> Form {
        let argument = |(index, argument): (usize, &Argument)| {
            let passing = self.argument_attributes(index).filter(|attribute| is_about_passing(attribute));
            (caller.type_of(&argument.value).clone(), passing.unique().cloned().collect())
        };
        (self.call.style.convention.clone(), self.call.arguments.iter().enumerate().map(argument).collect())
    }

    /// What is promised of each argument's use, beyond [`Behaviour`].
    pub fn argument_promises(&self) -> Vec<(usize, Attribute)> {
        use Flag::*;
        let is_promise = |a: &&Attribute| {
            matches!(
                a,
                Attribute::Initializes(_)
                    | Attribute::Flag(NoAlias | Returned | Writable | DeadOnUnwind | DeadOnReturn | NoFree)
            )
        };
        let of =
            |index| self.argument_attributes(index).filter(is_promise).map(move |attribute| (index, attribute.clone()));
        (0..self.call.arguments.len()).flat_map(of).collect()
    }

    pub fn behaviour(&self) -> Behaviour {
        let argument = if self.has_pointers { ModRef::all() } else { ModRef::empty() };
        let possible = MemoryEffects { argument, ..MemoryEffects::ANY };
        let memory = self.attribute_sets().fold(possible, |effects, set| effects.intersect(set.memory()));
        let mut may = May::of(self.attribute_sets());
        if !memory.anywhere().contains(ModRef::WRITE) {
            may -= May::FREE | May::SYNCHRONIZE;
            // A function that must make progress, and has no way to, returns.
            may.set(May::STOP, may.contains(May::STOP) && !self.has(Flag::MustProgress));
        }
        may.set(May::RETURN_ALIAS, !self.result_attributes().any(|a| *a == Attribute::Flag(Flag::NoAlias)));
        let uses = (0..self.call.arguments.len()).map(|index| {
            let mut allowed = Use::of(self.argument_attributes(index));
            // A callee that writes nothing and cannot unwind can keep a pointer only by returning it.
            if !memory.anywhere().contains(ModRef::WRITE) && !may.contains(May::UNWIND) {
                allowed.captures.otherwise -= CaptureParts::PROVENANCE;
            }
            allowed
        });
        Behaviour { memory, may, uses: uses.collect() }
    }
}
