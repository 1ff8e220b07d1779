//! What a target tells the machine layer. Everything that is the same on all targets is outside this trait.

use super::{
    Bank, Builder, Compiled, Inst, Linear, Lowering, Mem, Pass, Prototype, Selected, Selector, Signature, Value, Writer,
};
use ldst_ir::{AddrSpace, Call, Function, Module, Name, RmwOp, Type};
use std::ops::{Range, RangeInclusive};

/// The error names a construct that the back end does not compile.
pub type Lowered<T> = Result<T, String>;

pub struct Backend {
    /// The names of the [`ldst_ir::Target`]s that it compiles for.
    pub targets: &'static [&'static str],
    /// In the order in which they run.
    pub passes: &'static [&'static Pass],
    pub traits: &'static Traits,
    /// Reads the processor and the convention off a function.
    pub machine: for<'a> fn(&'a Module, &'a Function) -> Lowered<Box<dyn Machine + 'a>>,
    /// The text of a file around that of its functions.
    pub file: fn(&File) -> Lowered<String>,
}

/// How registers of 32 and of 64 bits are related.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Words {
    /// A 32-bit value is the low half of a register.
    Nested,
    /// A 64-bit value is in two consecutive registers, and the data of an access in as many as it takes.
    Paired,
    /// Each register has one size.
    Typed,
}

pub struct Traits {
    pub words: Words,
    /// Empty if the assembly has virtual registers.
    pub registers: &'static [RegisterFile],
    /// It compares 32 bits without extending them first.
    pub compares_halves: bool,
    pub divides: bool,
    /// It can write the low 8 or 16 bits of a register alone.
    pub writes_partially: bool,
    /// Arithmetic can read an operand from memory.
    pub has_memory_operands: bool,
    /// `memcpy`, `memmove` and `memset` can be called.
    pub has_library: bool,
}

/// The registers of one bank that may be allocated, in the order of preference.
pub struct RegisterFile {
    pub bank: Bank,
    pub bytes: u8,
    /// A call may change these.
    pub volatile: &'static [RangeInclusive<u32>],
    pub preserved: &'static [RangeInclusive<u32>],
}

/// What the instructions that one operation is printed as ask of the allocator.
#[derive(Default)]
pub struct Needs {
    /// The positions of the inputs that are read after a result is written, and so share no register with one. Those
    /// of the address count on from the operands.
    pub late: Range<usize>,
    /// General registers that are overwritten, and that no operand may be in.
    pub clobbers: &'static [u32],
}

/// The printed functions of a module, and the symbols that the file must declare or define.
pub struct File<'a> {
    pub module: &'a Module,
    pub functions: &'a [(&'a Function, &'a Compiled)],
    pub symbols: &'a [&'a Name],
}

impl Needs {
    pub fn late_from(position: usize) -> Needs {
        Needs { late: position..usize::MAX, clobbers: &[] }
    }
}

impl Traits {
    pub const CPU: Traits = Traits {
        words: Words::Nested,
        registers: &[],
        compares_halves: true,
        divides: true,
        writes_partially: false,
        has_memory_operands: false,
        has_library: true,
    };

    pub fn file(&self, bank: Bank) -> Option<&RegisterFile> {
        self.registers.iter().find(|file| file.bank == bank)
    }
}

/// A target, set up for one function.
pub trait Machine {
    fn traits(&self) -> &'static Traits;

    /// How many threads run each instruction together.
    fn lockstep_threads(&self) -> u32 {
        1
    }

    /// That of an ordinary function.
    fn signature(&self, prototype: &Prototype) -> Lowered<Signature>;

    /// That of the function at hand.
    fn own_signature(&self, prototype: &Prototype) -> Lowered<Signature> {
        self.signature(prototype)
    }

    /// Whether pointers of this space can be loaded and stored through.
    fn has_space(&self, space: AddrSpace) -> bool {
        space == 0
    }

    /// `None` if there is no access of this size.
    fn least_alignment(&self, mem: &Mem) -> Option<u64>;

    /// Whether this access is better than the two smaller ones that it would be made of.
    fn gains_by(&self, _merged: &Mem) -> bool {
        true
    }

    /// Whether an instruction can use this base and add this offset by itself.
    fn folds(&self, inst: &Inst, mem: &Mem) -> bool;

    /// The fewest bytes that can be compared and swapped.
    fn narrowest_swap(&self) -> u32 {
        4
    }

    /// Whether the update needs no loop around a compare-and-swap.
    fn has_update(&self, op: RmwOp, mem: &Mem) -> bool;

    fn takes_immediate(&self, inst: &Inst, position: usize, value: i64) -> bool;

    /// Whether this operand can be in memory.
    fn takes_memory(&self, _inst: &Inst, _position: usize) -> bool {
        false
    }

    /// Whether an instruction with a 32-bit result clears the rest of the register.
    fn clears_upper_half(&self, _inst: &Inst) -> bool {
        false
    }

    /// The address of a variable that the back end places itself.
    fn fixed_address(&self, _name: &str) -> Lowered<Option<i64>> {
        Ok(None)
    }

    fn cast_pointer(&self, _b: &mut Builder, _pointer: &Value, _from: AddrSpace, _to: AddrSpace) -> Option<Value> {
        None
    }

    /// Lowers one of the target's own intrinsics, whose name is given without `llvm.`.
    fn intrinsic(&self, _lowering: &mut Lowering, _name: &str, _call: &Call, _result: &Type) -> Lowered<Option<Value>> {
        Ok(None)
    }

    /// The inputs that every call passes on unchanged, beside its arguments.
    fn hidden_arguments(&self) -> Lowered<&'static [super::Reg]> {
        Ok(&[])
    }

    /// Emits an instruction with operands that the target takes.
    fn select(&self, selector: &mut Selector, inst: Inst) {
        selector.legalize(inst);
    }

    /// Turns the blocks into one list.
    fn linearize(&self, blocks: Vec<Selected>, code: &mut Linear) {
        code.insts = super::select::with_jumps(blocks);
    }

    fn needs(&self, _inst: &Inst) -> Needs {
        Needs::default()
    }

    /// The whole function, with its prologue and its epilogue. Its registers may still be virtual.
    fn print(&self, code: &Linear, out: &mut Writer) -> Lowered<()>;
}
