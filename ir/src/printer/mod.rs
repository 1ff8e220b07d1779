//! Writes IR as text that LLVM reads.
//!
//! Pointers are opaque, attributes stand where they apply, and each has the oldest spelling that says the same. Only
//! the types and metadata that something uses are written. A module that does not verify is still printed, so that
//! it can be looked at, provided that its ids are in range.

mod attributes;
mod instructions;
mod module;
mod names;
mod values;

pub(crate) use attributes::{OLD_MEMORY_SPELLINGS, Prefixed};
pub(crate) use instructions::FAST_MATH;

use crate::lexer::{is_name_byte, is_number, normalize};
use crate::{BlockId, Function, InstId, Module, Value};
use names::Names;
use rustc_hash::FxHashMap;
use std::fmt::{self, Display, Formatter};

/// What is needed to write the operands of one function, or those outside any.
#[derive(Clone, Copy)]
struct Printer<'a> {
    module: &'a Module,
    locals: Option<&'a Names<'a>>,
    /// New numbers for symbols that have numbers for names; LLVM wants them without gaps.
    renumbered: Option<&'a FxHashMap<&'a str, usize>>,
}

impl Module {
    /// The function need not be in the module, but its metadata must be.
    pub fn display_function<'a>(&'a self, function: &'a Function) -> impl Display + 'a {
        show(move |f| Printer::new(self).function(f, function))
    }

    /// One instruction on one line, without indentation. Takes time in proportion to the function.
    pub fn display_inst<'a>(&'a self, function: &'a Function, id: InstId) -> impl Display + 'a {
        show(move |f| Printer { locals: Some(&Names::new(function)), ..Printer::new(self) }.inst(f, id, " "))
    }
}

impl Function {
    /// An operand as the text has it, without its type: `%p`, `%3`, `@g` or `42`.
    pub fn value_name(&self, value: &Value) -> String {
        let (module, names) = (Module::default(), Names::new(self));
        match value {
            Value::Metadata(_) => "metadata".to_owned(),
            _ => Printer { locals: Some(&names), ..Printer::new(&module) }.value(value).to_string(),
        }
    }

    /// A block as a branch names it: `%exit` or `%3`.
    pub fn block_name(&self, block: BlockId) -> String {
        format!("%{}", Names::new(self).block(block))
    }
}

impl<'a> Printer<'a> {
    fn new(module: &'a Module) -> Printer<'a> {
        Printer { module, locals: None, renumbered: None }
    }
}

/// Text that a closure writes.
fn show(write: impl Fn(&mut Formatter) -> fmt::Result) -> impl Display {
    struct Show<F>(F);
    impl<F: Fn(&mut Formatter) -> fmt::Result> Display for Show<F> {
        fn fmt(&self, f: &mut Formatter) -> fmt::Result {
            self.0(f)
        }
    }
    Show(write)
}

/// The items, with commas between them.
pub(crate) fn separated(items: impl IntoIterator<Item: Display> + Clone) -> impl Display {
    show(move |f| {
        let mut separator = "";
        items.clone().into_iter().try_for_each(|item| write!(f, "{}{item}", std::mem::replace(&mut separator, ", ")))
    })
}

/// Each item, between `before` and `after`. With an `Option`, nothing if it is `None`.
fn each(before: &'static str, items: impl IntoIterator<Item: Display> + Clone, after: &'static str) -> impl Display {
    show(move |f| items.clone().into_iter().try_for_each(|item| write!(f, "{before}{item}{after}")))
}

fn when(condition: bool, text: &'static str) -> &'static str {
    if condition { text } else { "" }
}

/// A string, in quotes.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "\"{}\"", normalize(self.0))
    }
}

/// A name, in quotes if it needs them.
struct Identifier<'a>(&'a str);

impl Display for Identifier<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let starts_well = self.0.starts_with(|first: char| !first.is_ascii_digit() && first != '-');
        let is_plain = starts_well && self.0 != "..." && self.0.bytes().all(|byte| is_name_byte(byte) && byte != b'$');
        if is_plain { f.write_str(self.0) } else { Quoted(self.0).fmt(f) }
    }
}

/// The sigil and the name of a global or a type. A name of digits is a number.
pub(crate) struct Symbol<'a>(pub char, pub &'a str);

impl Display for Symbol<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match is_number(self.1) && self.0 != '$' {
            true => write!(f, "{}{}", self.0, self.1),
            false => write!(f, "{}{}", self.0, Identifier(self.1)),
        }
    }
}
