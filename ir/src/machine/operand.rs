//! The operands of assembly, as trees of names, numbers, brackets and operators.
//!
//! Operators and suffixes apply from left to right, so `g+4(%rip)` is `g+4` with a suffix. A colon and a prefix take
//! all that follows. A character that has no part in this grammar is a name of its own, for a lifter to refuse.

use crate::Name;

/// Brackets and operators inside one another.
const DEEPEST: u32 = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    /// A register, a symbol, a keyword or the inside of a string. Nothing before a comma is the empty name.
    Name(Name),
    Number(i128),
    Float(f64),
    Group(Bracket, Vec<Operand>),
    /// Something with a group right after it: `8(%rdi)`, `v[0:1]`.
    Suffixed(Box<Operand>, Bracket, Vec<Operand>),
    /// `$`, `*`, `-`, `!`, or `|` on both sides.
    Prefix(char, Box<Operand>),
    /// `+`, `-`, `@`, `|`, `:`, or `>` for a shift to the right.
    Infix(char, Box<[Operand; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
}

const BRACKETS: [(char, char, Bracket); 3] =
    [('(', ')', Bracket::Round), ('[', ']', Bracket::Square), ('{', '}', Bracket::Curly)];

impl Operand {
    pub fn as_name(&self) -> Option<&str> {
        if let Operand::Name(name) = self { Some(name) } else { None }
    }

    pub fn as_number(&self) -> Option<i128> {
        if let Operand::Number(number) = self { Some(*number) } else { None }
    }

    pub fn as_group(&self, wanted: Bracket) -> Option<&[Operand]> {
        if let Operand::Group(bracket, inside) = self { (*bracket == wanted).then_some(inside) } else { None }
    }

    pub fn as_suffixed(&self, wanted: Bracket) -> Option<(&Operand, &[Operand])> {
        let Operand::Suffixed(head, bracket, inside) = self else { return None };
        (*bracket == wanted).then_some((head, inside))
    }

    pub fn as_prefixed(&self, wanted: char) -> Option<&Operand> {
        if let Operand::Prefix(operator, inner) = self { (*operator == wanted).then_some(inner) } else { None }
    }

    pub fn as_infix(&self, wanted: char) -> Option<&[Operand; 2]> {
        if let Operand::Infix(operator, sides) = self { (*operator == wanted).then_some(sides) } else { None }
    }

    /// The name of a label. A `$` at its start is not part of it.
    pub fn as_label(&self) -> Option<&str> {
        self.as_prefixed('$').unwrap_or(self).as_name()
    }
}

type Parsed<T> = Result<T, &'static str>;

pub(super) fn parse_all(text: &str) -> Parsed<Vec<Operand>> {
    Reader { rest: text }.list(None, 0)
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.' | '%' | '$')
}

fn number(word: &str) -> Option<Operand> {
    let word = word.strip_suffix('U').unwrap_or(word);
    let (digits, radix) = match word.split_at_checked(2) {
        // PTX gives the bits of a float after `0f` or `0d`.
        Some(("0x" | "0X" | "0f" | "0F" | "0d" | "0D", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ if word.contains('.') => return word.parse().ok().map(Operand::Float),
        _ if word.starts_with('0') => (word, 8),
        _ => (word, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(|number| Operand::Number(number.into()))
}

struct Reader<'t> {
    rest: &'t str,
}

impl<'t> Reader<'t> {
    fn eat(&mut self, wanted: &str) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn list(&mut self, close: Option<char>, depth: u32) -> Parsed<Vec<Operand>> {
        let (mut operands, mut is_due) = (Vec::new(), true);
        loop {
            self.rest = self.rest.trim_start();
            match self.rest.chars().next() {
                next if next == close => {
                    self.take(close.map_or(0, char::len_utf8));
                    return Ok(operands);
                }
                None => return Err("a bracket is not closed"),
                Some(')' | ']' | '}') => return Err("a bracket is closed that is not open"),
                Some(',') => {
                    self.take(1);
                    operands.extend(std::mem::replace(&mut is_due, true).then(|| Operand::Name(Name::default())));
                }
                Some(_) => {
                    operands.push(self.expression(depth)?);
                    is_due = false;
                }
            }
        }
    }

    fn group(&mut self, depth: u32) -> Parsed<Option<(Bracket, Vec<Operand>)>> {
        let Some(&(_, close, bracket)) = BRACKETS.iter().find(|(open, ..)| self.rest.starts_with(*open)) else {
            return Ok(None);
        };
        self.take(1);
        Ok(Some((bracket, self.list(Some(close), depth + 1)?)))
    }

    fn expression(&mut self, mut depth: u32) -> Parsed<Operand> {
        let mut left = self.primary(depth)?;
        loop {
            depth += 1;
            left = match self.group(depth)? {
                _ if depth > DEEPEST => return Err("an operand is nested too deeply"),
                Some((bracket, inside)) => Operand::Suffixed(Box::new(left), bracket, inside),
                None => match self.operator() {
                    Some(':') => Operand::Infix(':', Box::new([left, self.expression(depth)?])),
                    Some(operator) => Operand::Infix(operator, Box::new([left, self.primary(depth)?])),
                    None => return Ok(left),
                },
            };
        }
    }

    /// An operator has blanks on both sides or on neither.
    fn operator(&mut self) -> Option<char> {
        let text = self.rest.trim_start();
        let spelling = ["+", "-", "@", "|", ":", ">>"].into_iter().find(|spelling| text.starts_with(spelling))?;
        let after = &text[spelling.len()..];
        let is_spaced = [text.len() < self.rest.len(), after.starts_with(char::is_whitespace)];
        let has_operand = after.trim_start().starts_with(|next| !matches!(next, ',' | ')' | ']' | '}' | ':'));
        (is_spaced[0] == is_spaced[1] && has_operand).then(|| {
            self.rest = after.trim_start();
            char::from(spelling.as_bytes()[0])
        })
    }

    fn primary(&mut self, depth: u32) -> Parsed<Operand> {
        if depth > DEEPEST {
            return Err("an operand is nested too deeply");
        }
        self.eat("#");
        if let Some((bracket, inside)) = self.group(depth)? {
            return Ok(Operand::Group(bracket, inside));
        }
        let first = self.rest.chars().next().ok_or("an operand is missing")?;
        let next = self.rest[first.len_utf8()..].chars().next().filter(|next| !next.is_whitespace() && *next != ',');
        match (first, next) {
            (')' | ']' | '}', _) => Err("an operand is missing"),
            ('"', _) => self.string(),
            (':', Some(':')) => Ok(Operand::Name(self.take(2).into())),
            ('-', Some('0'..='9')) => {
                self.take(1);
                Ok(match self.word() {
                    Operand::Number(number) => Operand::Number(-number),
                    Operand::Float(number) => Operand::Float(-number),
                    other => Operand::Prefix('-', Box::new(other)),
                })
            }
            (':', Some(_)) => {
                self.take(1);
                self.expression(depth + 1)
            }
            ('$' | '*' | '-' | '!' | '|', Some(_)) => {
                self.take(1);
                let inner = self.expression(depth + 1)?;
                _ = first == '|' && self.eat("|");
                Ok(Operand::Prefix(first, Box::new(inner)))
            }
            _ if is_name_character(first) => Ok(self.word()),
            _ => Ok(Operand::Name(self.take(first.len_utf8()).into())),
        }
    }

    fn word(&mut self) -> Operand {
        let starts_with_digit = self.rest.starts_with(|first: char| first.is_ascii_digit());
        let mut length = self.rest.find(|character| !is_name_character(character)).unwrap_or(self.rest.len());
        let (word, after) = self.rest.split_at(length);
        if starts_with_digit && word.contains('.') && word.ends_with(['e', 'E']) && after.starts_with(['+', '-']) {
            length += 1 + after[1..].bytes().take_while(u8::is_ascii_digit).count();
        }
        let word = self.take(length);
        starts_with_digit.then(|| number(word)).flatten().unwrap_or_else(|| Operand::Name(word.into()))
    }

    fn string(&mut self) -> Parsed<Operand> {
        let length = string_length(self.rest).ok_or("a string is not closed")?;
        Ok(Operand::Name(self.take(length)[1..length - 1].into()))
    }
}

/// The length, with its quotes, of the string that `text` starts with.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let closes = |byte: u8| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    text.bytes().skip(1).position(closes).map(|position| position + 2)
}
