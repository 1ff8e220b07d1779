//! Calls of unknown functions. Each has its own declaration, with only attributes that LLVM 15 can spell.

use crate::program::Program;
use ldst_ir::{Attribute, Captures, Flag, MemoryEffects, ModRef, Type, Value};

const NONE: MemoryEffects = MemoryEffects::NONE;
const EFFECTS: &[MemoryEffects] = &[
    MemoryEffects::ANY,
    MemoryEffects::ANY,
    NONE,
    NONE,
    MemoryEffects::uniform(ModRef::READ),
    MemoryEffects { argument: ModRef::all(), ..NONE },
    MemoryEffects { argument: ModRef::READ, ..NONE },
];

impl Program<'_, '_> {
    /// Any call, which is given `pointer` if there is one.
    pub fn unknown_call(&mut self, pointer: Option<Value>) -> Value {
        let (effects, exits) = (self.dice.pick(EFFECTS), self.dice.one_in(3));
        self.call_with(effects, exits, pointer)
    }

    /// A call that may unwind or not return, if the program can afford the path.
    pub fn call_with(&mut self, effects: MemoryEffects, exits: bool, pointer: Option<Value>) -> Value {
        let mut flags = vec![Flag::NoUnwind, Flag::WillReturn];
        if exits && self.forks > 0 {
            self.forks -= 1;
            flags.remove(self.dice.pick(&[0, 0, 1]));
        }
        flags.extend([Flag::NoSync, Flag::NoFree].into_iter().filter(|_| !self.dice.one_in(3)));
        let mut attributes: Vec<_> = flags.into_iter().map(Attribute::Flag).collect();
        attributes.extend((effects != MemoryEffects::ANY).then_some(Attribute::Memory(effects)));

        let name = format!("{}.callee{}", self.emit.function.name, self.emit.module.functions.len());
        let result = self.emit.call(&name, Type::Int(32), pointer.into_iter().collect());
        let declaration = &mut self.emit.module.functions[name.as_str()];
        declaration.attributes.0 = attributes;
        for param in &mut declaration.params {
            let promises = [Attribute::Captures(Captures::NONE), Attribute::Flag(Flag::ReadOnly)];
            param.attributes.0.extend(promises.into_iter().filter(|_| self.dice.one_in(3)));
        }
        result
    }

    /// Calls one of the target's functions of type `void ()`, which always returns.
    pub fn target_call(&mut self, name: &str, flags: &[Flag]) {
        self.emit.call(name, Type::Void, Vec::new());
        let flags = [Flag::NoUnwind, Flag::WillReturn, Flag::NoFree].iter().chain(flags);
        self.emit.module.functions[name].attributes.0 = flags.copied().map(Attribute::Flag).collect();
    }
}
