//! The names of one function's values and blocks.
//!
//! A name that is used before its definition gets a placeholder, which [`Parser::resolve_locals`] replaces, so that
//! instructions and blocks have their ids in the order of the text. Numbers may skip, as since LLVM 18.

use super::{Parser, Result};
use crate::lexer::{Kind, Token, is_number};
use crate::{BlockId, Function, InstId, Metadata, Name, Op, Type, Value};
use rustc_hash::FxHashMap;
use std::{borrow::Cow, sync::Arc};

/// Placeholders count up from here, which no text within the limit reaches.
const PLACEHOLDERS: u32 = 1 << 31;

#[derive(Default)]
pub(super) struct Locals<'a> {
    /// Whether a function's body is being read.
    open: bool,
    defined: FxHashMap<Key<'a>, Local>,
    next_number: u32,
    awaited_values: Vec<(Token<'a>, Type)>,
    awaited_blocks: Vec<Token<'a>>,
    /// The first metadata node that may name the function's values.
    first_node: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Number(u32),
    Name(Cow<'a, str>),
}

pub(super) enum Local {
    Value(Value, Type),
    Block(BlockId),
}

impl<'a> Parser<'a> {
    pub(super) fn open_locals(&mut self) {
        self.locals = Locals { open: true, first_node: self.module.metadata.len(), ..Locals::default() };
    }

    #[inline]
    fn key(&self, token: Token<'a>) -> Result<Key<'a>> {
        Ok(if is_number(token.text) { Key::Number(self.number_in(token)?) } else { Key::Name(token.name()) })
    }

    /// Defines what `token` names or, without one, the next number. Returns the name, unless it is a number.
    pub(super) fn define(&mut self, token: Option<Token<'a>>, local: Local) -> Result<Option<Name>> {
        let key = token.map_or(Ok(Key::Number(self.locals.next_number)), |token| self.key(token))?;
        let token = token.unwrap_or(self.previous);
        let name = match &key {
            Key::Name(name) => Some(Name::new(name)).filter(|name| !name.is_empty()),
            Key::Number(number) if *number < self.locals.next_number => {
                return Err(self.complain(token, &format!("must be numbered {} or higher", self.locals.next_number)));
            }
            Key::Number(number) => {
                self.locals.next_number = number.saturating_add(1);
                None
            }
        };
        match self.locals.defined.insert(key, local) {
            Some(_) => Err(self.complain(token, "is defined twice")),
            None => Ok(name),
        }
    }

    /// The value that `token` names, if it is defined by now.
    #[inline]
    fn find_value(&self, token: Token<'a>, ty: &Type) -> Result<Option<Value>> {
        match self.locals.defined.get(&self.key(token)?) {
            Some(Local::Value(value, found)) if found == ty => Ok(Some(value.clone())),
            Some(Local::Value(_, found)) => Err(self.complain(token, &format!("has type `{found}`, not `{ty}`"))),
            Some(Local::Block(_)) => Err(self.complain(token, "is a block, not a value")),
            None if self.locals.open => Ok(None),
            None => Err(self.complain(token, "is not a constant")),
        }
    }

    fn find_block(&self, token: Token<'a>) -> Result<BlockId> {
        match self.locals.defined.get(&self.key(token)?) {
            Some(Local::Block(block)) => Ok(*block),
            Some(Local::Value(..)) => Err(self.complain(token, "is a value, not a block")),
            None => Err(self.complain(token, "is not defined")),
        }
    }

    /// `%name`, as a value.
    pub(super) fn local(&mut self, ty: &Type) -> Result<Value> {
        let token = self.advance();
        Ok(self.find_value(token, ty)?.unwrap_or_else(|| {
            self.locals.awaited_values.push((token, ty.clone()));
            Value::Inst(InstId(PLACEHOLDERS + self.locals.awaited_values.len() as u32 - 1))
        }))
    }

    /// `%name`, as a block: always a placeholder.
    pub(super) fn block_name(&mut self) -> Result<BlockId> {
        let token = self.expect_kind(Kind::Local, "the name of a block")?;
        self.locals.awaited_blocks.push(token);
        Ok(BlockId(self.locals.awaited_blocks.len() as u32 - 1))
    }

    /// `label %name`.
    pub(super) fn label(&mut self) -> Result<BlockId> {
        self.expect_word("label")?;
        self.block_name()
    }

    /// Replaces the placeholders in a function that has been read, and forgets its names.
    pub(super) fn resolve_locals(&mut self, function: &mut Function) -> Result<()> {
        let value = |(token, ty): &(Token<'a>, Type)| {
            self.find_value(*token, ty)?.ok_or_else(|| self.complain(*token, "is not defined"))
        };
        let values: Vec<_> = self.locals.awaited_values.iter().map(value).collect::<Result<_>>()?;
        let blocks: Vec<_> = self.locals.awaited_blocks.iter().map(|&at| self.find_block(at)).collect::<Result<_>>()?;
        for inst in &mut function.insts {
            inst.op.for_each_block_mut(|block| *block = blocks[block.0 as usize]);
        }
        if !values.is_empty() {
            for inst in &mut function.insts {
                inst.op.for_each_operand_mut(|value| replace(value, &values));
                if let Op::DebugRecord { operands, .. } = &mut inst.op {
                    operands.iter_mut().for_each(|operand| replace_in_metadata(operand, &values));
                }
            }
            for node in &mut self.module.metadata[self.locals.first_node..] {
                node.for_each_reference_mut(|operand| replace_in_metadata(operand, &values));
            }
        }
        self.locals = Locals::default();
        Ok(())
    }
}

fn replace(value: &mut Value, values: &[Value]) {
    match value {
        Value::Inst(InstId(id)) if *id >= PLACEHOLDERS => *value = values[(*id - PLACEHOLDERS) as usize].clone(),
        Value::Metadata(metadata) => replace_in_metadata(Arc::make_mut(metadata), values),
        _ => {}
    }
}

fn replace_in_metadata(metadata: &mut Metadata, values: &[Value]) {
    if let Metadata::Value(value) = metadata {
        replace(value, values);
    }
}
