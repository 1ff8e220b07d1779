//! The inputs of a run: everything that neither function decides.

/// One of the things that a byte of memory, or a scalar, consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Field {
    Bits,
    Poison,
    Undef,
    Provenance,
    /// The thread lacks permission for the byte: another one may be writing it.
    Shared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Input {
    /// A lane of a parameter.
    Param(Field),
    /// A lane of what an event returns: a call's result, or what a load sees another thread or a device write.
    Outcome(Field),
    /// The bits of a lane that cannot be undef.
    DefinedParam,
    /// `(object, address)`: a byte at entry (index 0), or as event `index - 1` leaves it.
    Byte(Field),
    /// `(object, address)`: a byte of fresh memory.
    Uninitialized,
    /// `(object, address)`: whether a call writes the byte.
    Modifies,
    /// `(object, address)`: whether a release gives the byte away.
    Loses,
    /// `(object, address)`: whether an acquire gets the byte back.
    Gains,
    /// `(object)`.
    Start,
    Size,
    ReadOnly,
    OnHeap,
    Segment,
    /// `(object)`: how many calls that may free the object survives.
    Lifespan,
    /// `(address)`: the provenance that a pointer made from an integer gets.
    ObjectAt,
    /// Whether an event never finishes.
    Stops,
    Unwinds,
    /// Whether an allocation returns null, or the `extern_weak` symbol of that number is.
    AllocationFails,
    /// Whether a weak `cmpxchg` fails for no reason.
    Spurious,
    /// Whether a device answers a volatile load.
    Interferes,
    /// `(arguments, candidate)`: whether a function that writes nothing returns a pointer into a candidate.
    Picks,
    /// The one byte on which two memories are compared.
    ProbeObject,
    ProbeAddress,
    /// `(arguments)`: a lane of the result of a function that writes nothing.
    Pure(Field),
    /// What a register or a byte holds that machine code has no right to count on.
    Junk,
    /// Where the stack is, or some other memory that only machine code has.
    Anchor,
    /// A value that the hardware provides, such as the number of a thread.
    Special,
    /// Whether a read through a cache that is not kept up to date gives what memory held at entry.
    Stale,
    /// How many iterations of a loop an event skips.
    Iterations,
    /// A value that a query knows nothing about.
    Unknown,
    /// `(operands)`: an operation that has a meaning, but none here, such as floating-point addition.
    Operation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol {
    pub input: Input,
    pub index: u32,
}

impl Input {
    pub fn at(self, index: u32) -> Symbol {
        Symbol { input: self, index }
    }

    pub fn field(self) -> Option<Field> {
        match self {
            Input::Param(field) | Input::Outcome(field) | Input::Byte(field) | Input::Pure(field) => Some(field),
            Input::DefinedParam => Some(Field::Bits),
            _ => None,
        }
    }
}

impl Symbol {
    /// The input that says whether this one is undef.
    pub fn undef_flag(self) -> Option<Symbol> {
        let flag = match self.input {
            Input::Param(Field::Bits) => Input::Param(Field::Undef),
            Input::Outcome(Field::Bits) => Input::Outcome(Field::Undef),
            Input::Byte(Field::Bits) => Input::Byte(Field::Undef),
            _ => return None,
        };
        Some(flag.at(self.index))
    }
}
