//! Splits LLVM's text into tokens that borrow from it.
//!
//! Nothing is allocated and nothing fails: a byte that starts no token is a [`Kind::Bad`] token. Tokens begin and
//! end on character boundaries. Assumes that offsets fit in 32 bits.

use std::{borrow::Cow, fmt::Write, ops::Range};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A keyword or a built-in type.
    Word,
    /// `name:`.
    Label,
    /// `%name`.
    Local,
    /// `@name`.
    Global,
    /// `$name`.
    Comdat,
    /// `!name`.
    MetadataName,
    /// `!12`.
    MetadataNumber,
    /// `#12` or `#dbg_value`.
    Hash,
    /// `^12`.
    Summary,
    Integer,
    Float,
    String,
    Punct(u8),
    Ellipsis,
    End,
    /// A stray character, or the start of a string or a comment that never ends.
    Bad,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    /// Without a sigil or a label's colon, but with any quotes.
    pub text: &'a str,
    pub start: u32,
    pub end: u32,
    pub line: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Lexer<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
}

static NAME_BYTES: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_');
        byte += 1;
    }
    table
};

/// Whether a name may hold this byte without being quoted.
#[inline]
pub(crate) fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[byte as usize]
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a string may hold this byte without an escape.
fn is_plain(byte: u8) -> bool {
    matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\'
}

/// The bytes that the inside of a string stands for.
pub(crate) fn unescape(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    let digit = |byte: &u8| char::from(*byte).to_digit(16).unwrap_or(0) as u8;
    loop {
        let (byte, length) = match rest {
            [] => return bytes,
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', a, b, ..] if a.is_ascii_hexdigit() && b.is_ascii_hexdigit() => (digit(a) << 4 | digit(b), 3),
            [byte, ..] => (*byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// The inside of a string that stands for these bytes.
pub(crate) fn escape(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for &byte in bytes {
        if is_plain(byte) {
            text.push(byte.into());
        } else {
            write!(text, "\\{byte:02X}").expect("a string takes any text");
        }
    }
    text
}

/// The same string, with an escape for exactly the bytes that need one.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    if text.bytes().all(is_plain) { text.into() } else { escape(&unescape(text)).into() }
}

impl<'a> Token<'a> {
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The text without quotes, the same however it was escaped.
    #[inline]
    pub fn name(&self) -> Cow<'a, str> {
        match self.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inside) => normalize(inside),
            None => self.text.into(),
        }
    }
}

impl<'a> Lexer<'a> {
    /// Lines are counted from `offset`.
    pub fn new(text: &'a str, offset: usize) -> Lexer<'a> {
        Lexer { text, offset, line: 1 }
    }

    /// The tokens of a short text, without the last.
    pub fn tokens(text: &'a str) -> impl Iterator<Item = Token<'a>> {
        let mut lexer = Lexer::new(text, 0);
        std::iter::repeat_with(move || lexer.token()).take_while(|token| token.kind != Kind::End)
    }

    #[inline]
    fn byte(&self, offset: usize) -> u8 {
        self.text.as_bytes().get(offset).copied().unwrap_or(0)
    }

    #[inline]
    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.offset..];
        self.offset += rest.iter().position(|&byte| !wanted(byte)).unwrap_or(rest.len());
    }

    /// Moves over `length` bytes that may hold line breaks.
    fn skip(&mut self, length: usize) {
        let skipped = &self.text.as_bytes()[self.offset..self.offset + length];
        self.line += skipped.iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.offset += length;
    }

    #[inline]
    fn skip_blanks(&mut self) {
        loop {
            match self.byte(self.offset) {
                b' ' | b'\t' | b'\r' => self.offset += 1,
                b'\n' => (self.offset, self.line) = (self.offset + 1, self.line + 1),
                b';' => {
                    self.offset += self.text[self.offset..].find(['\n', '\r']).unwrap_or(self.text.len() - self.offset)
                }
                b'/' if self.byte(self.offset + 1) == b'*' => match self.text[self.offset + 2..].find("*/") {
                    Some(length) => self.skip(length + 4),
                    None => return,
                },
                _ => return,
            }
        }
    }

    pub fn token(&mut self) -> Token<'a> {
        self.skip_blanks();
        let (start, line) = (self.offset, self.line);
        let first = self.byte(start);
        let kind = match first {
            b',' | b'=' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b'*' | b'|' | b':' => {
                self.offset += 1;
                Kind::Punct(first)
            }
            b'%' => self.sigil(Kind::Local),
            b'@' => self.sigil(Kind::Global),
            b'$' => self.sigil(Kind::Comdat),
            b'#' => self.sigil(Kind::Hash),
            b'^' => self.sigil(Kind::Summary),
            b'!' => self.metadata(),
            b'"' => self.string(Kind::String),
            b'0'..=b'9' | b'-' | b'+' => self.number(),
            _ if is_name_byte(first) => {
                self.skip_while(is_name_byte);
                if first == b'.' && &self.text[start..self.offset] == "..." { Kind::Ellipsis } else { Kind::Word }
            }
            _ if start == self.text.len() => Kind::End,
            _ => {
                self.offset += self.text[start..].chars().next().map_or(1, char::len_utf8);
                Kind::Bad
            }
        };
        self.finish(kind, start, line)
    }

    /// Makes a token of the bytes from `start`, or a label if a colon follows.
    #[inline]
    fn finish(&mut self, mut kind: Kind, start: usize, line: u32) -> Token<'a> {
        let end = self.offset;
        let mut text_start = start;
        match kind {
            Kind::Word | Kind::Integer | Kind::Float | Kind::String | Kind::Comdat if self.byte(end) == b':' => {
                kind = Kind::Label;
                self.offset += 1;
            }
            Kind::Local | Kind::Global | Kind::Comdat | Kind::Hash | Kind::Summary => text_start += 1,
            Kind::MetadataName | Kind::MetadataNumber => text_start += 1,
            _ => {}
        }
        Token { kind, text: &self.text[text_start..end], start: start as u32, end: self.offset as u32, line }
    }

    #[inline]
    fn sigil(&mut self, kind: Kind) -> Kind {
        self.offset += 1;
        match self.byte(self.offset) {
            b'"' => self.string(kind),
            byte if is_name_byte(byte) => {
                self.skip_while(is_name_byte);
                kind
            }
            _ => Kind::Bad,
        }
    }

    fn string(&mut self, kind: Kind) -> Kind {
        self.offset += 1;
        let Some(length) = self.text[self.offset..].find('"') else { return Kind::Bad };
        self.skip(length + 1);
        kind
    }

    fn metadata(&mut self) -> Kind {
        self.offset += 1;
        let start = self.offset;
        if self.byte(start).is_ascii_digit() {
            self.skip_while(|byte| byte.is_ascii_digit());
            return Kind::MetadataNumber;
        }
        self.skip_while(|byte| is_name_byte(byte) || byte == b'\\');
        if self.offset == start { Kind::Punct(b'!') } else { Kind::MetadataName }
    }

    /// Anything that starts like a number and is not an integer is a float, to be judged by its reader.
    fn number(&mut self) -> Kind {
        let start = self.offset;
        self.offset += 1;
        self.skip_while(|byte| byte.is_ascii_digit());
        if !is_name_byte(self.byte(self.offset)) && self.byte(self.offset - 1).is_ascii_digit() {
            return Kind::Integer;
        }
        self.skip_while(|byte| is_name_byte(byte) || byte == b'+');
        if self.offset == start + 1 { Kind::Bad } else { Kind::Float }
    }
}
