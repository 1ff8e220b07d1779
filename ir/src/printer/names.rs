//! The names of a function's values and blocks in its text.
//!
//! What has no name gets the number that LLVM would give it. So does the second holder of a name, so that a pass
//! that copies an instruction need not invent one.

use super::Identifier;
use crate::{BlockId, Function, InstId, Name, Type};
use rustc_hash::FxHashSet;
use std::fmt;

pub(super) struct Names<'a> {
    pub function: &'a Function,
    params: Vec<Label<'a>>,
    blocks: Vec<Label<'a>>,
    insts: Vec<Label<'a>>,
}

/// A name without its sigil.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Label<'a> {
    Name(&'a str),
    Number(u32),
    /// Of an instruction that has no result or is in no block.
    Missing,
}

impl<'a> Names<'a> {
    pub fn new(function: &'a Function) -> Names<'a> {
        let (mut taken, mut numbers) = (FxHashSet::default(), 0);
        let mut label = |name: &'a Option<Name>| match name {
            Some(name) if !name.is_empty() && taken.insert(name.as_str()) => Label::Name(name),
            _ => {
                numbers += 1;
                Label::Number(numbers - 1)
            }
        };
        let params = function.params.iter().map(|param| label(&param.name)).collect();
        let (mut blocks, mut insts) = (Vec::new(), vec![Label::Missing; function.insts.len()]);
        for block in &function.blocks {
            blocks.push(label(&block.name));
            for &id in block.insts.iter().filter(|&&id| function[id].ty != Type::Void) {
                insts[id.0 as usize] = label(&function[id].name);
            }
        }
        Names { function, params, blocks, insts }
    }

    pub fn param(&self, index: u32) -> Label<'a> {
        self.params.get(index as usize).copied().unwrap_or(Label::Missing)
    }

    pub fn block(&self, block: BlockId) -> Label<'a> {
        self.blocks.get(block.0 as usize).copied().unwrap_or(Label::Missing)
    }

    pub fn inst(&self, id: InstId) -> Label<'a> {
        self.insts.get(id.0 as usize).copied().unwrap_or(Label::Missing)
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Label::Name(name) => Identifier(name).fmt(f),
            Label::Number(number) => number.fmt(f),
            Label::Missing => f.write_str("<removed>"),
        }
    }
}
