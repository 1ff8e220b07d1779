//! Assembly as plain data: instructions, labels, constants and the directives that describe them.
//!
//! One grammar of operands serves every target, and nothing here knows what a register or a mnemonic means. A target
//! only says how its text is cut into statements.

mod operand;
mod parser;

pub use operand::{Bracket, Operand};
pub(crate) use parser::{Statement, lines};
pub use parser::{Syntax, parse};

use crate::Name;
use rustc_hash::FxHashMap;

/// The directive that lets a listing number registers from [`FIRST_VIRTUAL`], as code before allocation does.
pub const VIRTUAL_REGISTERS: &str = ".ldst_virtual_registers";
pub const FIRST_VIRTUAL: u32 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub mnemonic: Name,
    /// Whether commas or blanks set them apart.
    pub operands: Vec<Operand>,
    /// As written, with single blanks.
    pub text: Name,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// An index into [`Listing::instructions`].
    Code(usize),
    /// An offset into the listing's constants.
    Data(u64),
}

/// A constant in a section of data: `count` times a value of `bytes` bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Datum {
    pub offset: u64,
    pub bytes: u64,
    pub count: u64,
    pub value: Operand,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    /// Each function's are followed by one that is called [`Instruction::END`].
    pub instructions: Vec<Instruction>,
    pub labels: FxHashMap<Name, Label>,
    /// By rising offset. What is not listed, such as a string, is unknown.
    pub data: Vec<Datum>,
    /// What the directive just before a label of data, or its `.comm`, aligns it to.
    alignments: FxHashMap<Name, u64>,
    /// The operands of other directives, by the block that they stand in, or "", and by name. The last one counts.
    /// A symbol that `.set` defines is listed without operands.
    settings: FxHashMap<(Name, Name), Vec<Operand>>,
}

impl Instruction {
    pub const END: &str = ".end";
}

impl Listing {
    /// The index of a function's first instruction.
    pub fn entry(&self, function: &str) -> Option<usize> {
        let plain = function.strip_prefix("\\01").unwrap_or(function);
        [plain, &format!(".L{plain}")].into_iter().find_map(|name| match self.labels.get(name) {
            Some(&Label::Code(index)) => Some(index),
            _ => None,
        })
    }

    /// The alignment that the listing gives to a global that it defines.
    pub fn alignment(&self, global: &str) -> Option<u64> {
        [global, &format!(".L{global}")].into_iter().find_map(|name| self.alignments.get(name).copied())
    }

    pub fn setting(&self, block: &str, directive: &str) -> Option<&[Operand]> {
        self.settings.get(&(block.into(), directive.into())).map(Vec::as_slice)
    }

    /// The constant that a byte belongs to, and the offset at which that one value starts.
    pub fn datum_at(&self, offset: u64) -> Option<(&Datum, u64)> {
        let datum = self.data[..self.data.partition_point(|datum| datum.offset <= offset)].last()?;
        let index = (offset - datum.offset) / datum.bytes;
        (index < datum.count).then_some((datum, datum.offset + index * datum.bytes))
    }
}
