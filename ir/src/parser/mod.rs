//! Reads the text of LLVM 13 to 22 by recursive descent, in one pass after a quick scan for definitions.
//!
//! Time is linear in the text, recursion is bounded by [`limits::NESTING`], and the first error ends the parse.
//! Summaries, use-list orders and comments are dropped; everything else is kept. Each submodule adds the methods for
//! one part of the grammar, and this one has the handling of tokens that they share.

mod attributes;
mod calls;
mod constants;
mod function;
mod index;
mod instructions;
mod locals;
mod memory;
mod metadata;
mod module;
mod opaque;
mod types;
mod upgrade;

use crate::lexer::{Kind, Lexer, Token};
use crate::{Error, Module, Name, limits, verify};
use std::{ops::Range, str::FromStr};

type Result<T> = std::result::Result<T, Error>;

/// Reads a module and verifies it.
pub fn parse(text: &str) -> Result<Module> {
    if text.len() > limits::TEXT_BYTES {
        return Err(Error::on_line(0, format!("the text is longer than the limit of {} bytes", limits::TEXT_BYTES)));
    }
    let mut module = Parser::new(text).module()?;
    upgrade::upgrade(&mut module);
    verify(&module).map_err(|error| error.spanning_its_line(text))?;
    Ok(module)
}

/// Turns the contents of a file into text for [`parse`], or says what they are instead.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    const NOT_TEXT: &[(&[u8], &str)] = &[
        (b"BC\xC0\xDE", "this is LLVM bitcode, not text: convert it with llvm-dis, or pass -S to what wrote it"),
        (b"\xDE\xC0\x17\x0B", "this is LLVM bitcode, not text: convert it with llvm-dis, or pass -S to what wrote it"),
        (b"\x7FELF", "this is an ELF file, not LLVM IR"),
        (b"\xFF\xFE", "this text is in UTF-16: convert it to UTF-8"),
        (b"\xFE\xFF", "this text is in UTF-16: convert it to UTF-8"),
    ];
    if let Some((_, cause)) = NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Error::on_line(0, *cause));
    }
    String::from_utf8(bytes).map_err(|error| {
        let offset = error.utf8_error().valid_up_to();
        Error::in_text(error.as_bytes(), offset..offset, "the text is not valid UTF-8")
    })
}

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    /// The next token, not yet consumed.
    token: Token<'a>,
    previous: Token<'a>,
    depth: u32,
    module: Module,
    index: index::Index<'a>,
    types: types::NamedTypes,
    groups: attributes::Groups,
    nodes: metadata::Nodes<'a>,
    symbols: module::Symbols<'a>,
    locals: locals::Locals<'a>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Parser<'a> {
        let mut lexer = Lexer::new(text, text.len() - text.trim_start_matches('\u{feff}').len());
        let token = lexer.token();
        Parser {
            text,
            lexer,
            token,
            previous: token,
            depth: 0,
            module: Module::default(),
            index: index::Index::new(text),
            types: Default::default(),
            groups: Default::default(),
            nodes: Default::default(),
            symbols: Default::default(),
            locals: Default::default(),
        }
    }

    #[inline]
    fn advance(&mut self) -> Token<'a> {
        self.previous = std::mem::replace(&mut self.token, self.lexer.token());
        self.previous
    }

    /// The token after the next.
    fn peek(&self) -> Token<'a> {
        { self.lexer }.token()
    }

    /// The next token if it is a word, or else the empty string.
    #[inline]
    fn word(&self) -> &'a str {
        if self.token.kind == Kind::Word { self.token.text } else { "" }
    }

    #[inline]
    fn at(&self, punct: u8) -> bool {
        self.token.kind == Kind::Punct(punct)
    }

    #[inline]
    fn eat_if(&mut self, condition: bool) -> bool {
        if condition {
            self.advance();
        }
        condition
    }

    #[inline]
    fn eat(&mut self, punct: u8) -> bool {
        self.eat_if(self.at(punct))
    }

    #[inline]
    fn eat_word(&mut self, word: &str) -> bool {
        self.eat_if(self.word() == word)
    }

    /// Consumes the next word if it is one of these.
    fn eat_any(&mut self, words: &[&str]) -> Option<Name> {
        self.eat_if(words.contains(&self.word())).then(|| self.previous.text.into())
    }

    #[inline]
    fn expect(&mut self, punct: u8) -> Result<()> {
        if self.eat(punct) { Ok(()) } else { Err(self.expected(&format!("`{}`", char::from(punct)))) }
    }

    fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    #[inline]
    fn expect_kind(&mut self, kind: Kind, what: &str) -> Result<Token<'a>> {
        if self.token.kind == kind { Ok(self.advance()) } else { Err(self.expected(what)) }
    }

    /// A word that names a variant of `T`.
    fn keyword<T: FromStr>(&mut self, what: &str) -> Result<T> {
        let keyword = self.word().parse().map_err(|_| self.expected(what))?;
        self.advance();
        Ok(keyword)
    }

    fn number<T: FromStr>(&mut self) -> Result<T> {
        let token = self.expect_kind(Kind::Integer, "a number")?;
        self.number_in(token)
    }

    fn number_in<T: FromStr>(&self, token: Token) -> Result<T> {
        token.text.parse().map_err(|_| self.error(token.span(), "this number is out of range"))
    }

    fn string(&mut self) -> Result<Name> {
        Ok(self.expect_kind(Kind::String, "a string")?.name().into())
    }

    fn parenthesized<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(b'(')?;
        let value = inside(self)?;
        self.expect(b')')?;
        Ok(value)
    }

    /// Items between two brackets, separated by commas.
    fn list<T>(&mut self, [open, close]: &[u8; 2], mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect(*open)?;
        let mut items = Vec::new();
        while !self.eat(*close) {
            if !items.is_empty() && !self.eat(b',') {
                return Err(self.expected(&format!("`,` or `{}`", char::from(*close))));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Skips balanced parentheses, and returns the text inside them.
    fn skip_parenthesized(&mut self) -> Result<&'a str> {
        self.expect(b'(')?;
        let start = self.previous.end as usize;
        let mut open = 1usize;
        while open > 0 {
            match self.token.kind {
                Kind::Punct(b'(') => open += 1,
                Kind::Punct(b')') => open -= 1,
                Kind::End | Kind::Bad => return Err(self.expected("`)`")),
                _ => {}
            }
            self.advance();
        }
        Ok(&self.text[start..self.previous.start as usize])
    }

    /// Runs a rule one level deeper.
    #[inline]
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= limits::NESTING {
            return Err(self.too_deep(self.token.span()));
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    /// Runs a rule on another part of the text, then comes back.
    fn elsewhere<T>(&mut self, offset: usize, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let saved = (self.lexer, self.token, self.previous);
        self.lexer = Lexer::new(self.text, offset);
        self.advance();
        let result = rule(self);
        (self.lexer, self.token, self.previous) = saved;
        result
    }

    /// From the start of `first` to the end of the last token consumed.
    fn span_from(&self, first: Token) -> Range<usize> {
        first.start as usize..self.previous.end.max(first.end) as usize
    }

    fn text_from(&self, first: Token) -> &'a str {
        &self.text[self.span_from(first)]
    }

    #[cold]
    fn error(&self, span: Range<usize>, cause: impl Into<String>) -> Error {
        Error::in_text(self.text.as_bytes(), span, cause)
    }

    #[cold]
    fn too_deep(&self, span: Range<usize>) -> Error {
        self.error(span, format!("this is nested deeper than the limit of {} levels", limits::NESTING))
    }

    /// An error about a token, such as "`%x` is not defined".
    #[cold]
    fn complain(&self, token: Token, complaint: &str) -> Error {
        self.error(token.span(), format!("`{:.60}` {complaint}", &self.text[token.span()]))
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        let found = &self.text[self.token.span()];
        match self.token.kind {
            Kind::End => self.error(self.previous.span(), format!("expected {what}, but the text ends here")),
            Kind::Bad if found.ends_with('"') => self.error(self.token.span(), "this string never ends"),
            Kind::Bad => self.error(self.token.span(), format!("expected {what}, found `{}`", found.escape_debug())),
            _ => self.error(self.token.span(), format!("expected {what}, found `{found:.60}`")),
        }
    }
}
