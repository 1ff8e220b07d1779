//! Instructions that are only carried along, read by a table of their grammars into [`OtherOp`].

use super::{Parser, Result, constants::Typed, types::opaque};
use crate::{Op, OtherOp, Piece, Type, Value};
use std::fmt::Display;

struct Grammar {
    opcode: &'static str,
    is_terminator: bool,
    has_token_result: bool,
    /// Words in capitals are rules, which [`Parser::follow`] knows; the others stand for themselves.
    steps: &'static [&'static str],
}

const fn grammar(opcode: &'static str, ends: bool, token: bool, steps: &'static [&'static str]) -> Grammar {
    Grammar { opcode, is_terminator: ends, has_token_result: token, steps }
}

const GRAMMARS: &[Grammar] = &[
    grammar("va_arg", false, false, &["VALUE", ",", "RESULT"]),
    grammar("indirectbr", true, false, &["VALUE", ",", "[LABEL]"]),
    grammar("catchswitch", true, true, &["within", "PAD", "[LABEL]", "unwind", "HANDLER"]),
    grammar("catchpad", false, true, &["within", "PAD", "[VALUE]"]),
    grammar("cleanuppad", false, true, &["within", "PAD", "[VALUE]"]),
    grammar("catchret", true, false, &["from", "PAD", "to", "LABEL"]),
    grammar("cleanupret", true, false, &["from", "PAD", "unwind", "HANDLER"]),
];

pub(super) fn is_opcode(word: &str) -> bool {
    GRAMMARS.iter().any(|grammar| grammar.opcode == word)
}

/// What follows an opcode. Types are part of the text, and the printer puts a space before each value and block.
#[derive(Default)]
pub(super) struct Pieces {
    pieces: Vec<Piece>,
    result: Option<Type>,
}

impl Pieces {
    pub fn text(&mut self, text: impl Display) {
        self.pieces.push(Piece::Text(text.to_string().into()));
    }

    pub fn value(&mut self, value: Value) {
        self.pieces.push(Piece::Value(value));
    }

    pub fn typed(&mut self, Typed { ty, value }: Typed) {
        self.text(format_args!(" {ty}"));
        self.value(value);
    }

    pub fn finish(self, opcode: &str, is_terminator: bool) -> Op {
        Op::Other(Box::new(OtherOp { opcode: opcode.into(), is_terminator, pieces: self.pieces }))
    }
}

impl Parser<'_> {
    pub(super) fn opaque_instruction(&mut self) -> Result<(Op, Type)> {
        let grammar = GRAMMARS.iter().find(|grammar| grammar.opcode == self.previous.text);
        let grammar = grammar.ok_or_else(|| self.complain(self.previous, "is not an instruction"))?;
        let mut pieces = Pieces { result: grammar.has_token_result.then(|| opaque("token")), ..Pieces::default() };
        self.follow(grammar.steps, &mut pieces)?;
        let ty = pieces.result.take().unwrap_or(Type::Void);
        Ok((pieces.finish(grammar.opcode, grammar.is_terminator), ty))
    }

    pub(super) fn follow(&mut self, steps: &[&str], pieces: &mut Pieces) -> Result<()> {
        steps.iter().try_for_each(|step| self.step(step, pieces))
    }

    fn step(&mut self, step: &str, pieces: &mut Pieces) -> Result<()> {
        match step {
            "VALUE" => pieces.typed(self.typed()?),
            "PAD" => pieces.value(self.value(&opaque("token"))?),
            "HANDLER" if self.word() == "to" => self.follow(&["to", "caller"], pieces)?,
            "LABEL" | "HANDLER" => {
                pieces.text(" label");
                pieces.pieces.push(Piece::Block(self.label()?));
            }
            "RESULT" => {
                let ty = self.ty()?;
                pieces.text(format_args!(" {ty}"));
                pieces.result = Some(ty);
            }
            "[LABEL]" | "[VALUE]" => {
                pieces.text(" [");
                self.list(b"[]", |this| {
                    if this.previous.text == "," {
                        pieces.text(",");
                    }
                    this.step(&step[1..step.len() - 1], pieces)
                })?;
                pieces.text(" ]");
            }
            "," => self.expect(b',').map(|()| pieces.text(","))?,
            word => self.expect_word(word).map(|()| pieces.text(format_args!(" {word}")))?,
        }
        Ok(())
    }
}
