//! Reads assembly into a [`Listing`], in time linear in the text.
//!
//! Only what cannot be assembly at all is an error. An instruction that ldst does not know is kept, so that it makes
//! just its own function `unsupported`.

use super::operand::{parse_all, string_length};
use super::{Datum, Instruction, Label, Listing, Operand};
use crate::{Error, Name, Target, limits};
use std::borrow::Cow;

/// How a target's text is cut into statements.
#[derive(Debug)]
pub struct Syntax {
    pub(crate) statements: for<'t> fn(&Syntax, &'t str) -> Vec<Statement<'t>>,
    /// What starts a comment that runs to the end of its line.
    pub(crate) comments: &'static [&'static str],
    /// Mnemonics that may stand before another on its line.
    pub(crate) prefixes: &'static [&'static str],
    /// The directives that open and close a block of settings for one function.
    pub(crate) block: Option<[&'static str; 2]>,
    /// The directives around text that is not assembly.
    pub(crate) foreign: &'static [[&'static str; 2]],
    /// How many bytes `.word` makes.
    pub(crate) word: u64,
}

pub(crate) enum Statement<'t> {
    Label(Cow<'t, str>, u32),
    /// An instruction or, if it starts with a dot, a directive.
    Text(Cow<'t, str>, u32),
    /// An instruction, whatever it starts with.
    Instruction(Cow<'t, str>, u32),
}

const DATA: &[(&str, u64)] = &[
    (".byte", 1),
    (".short", 2),
    (".hword", 2),
    (".half", 2),
    (".long", 4),
    (".quad", 8),
    (".xword", 8),
    (".dword", 8),
];

/// More than any one directive of a real file reserves, and small enough that offsets cannot overflow.
const LARGEST_FILL: u64 = 1 << 32;

impl Syntax {
    /// A statement a line, as the GNU assembler reads them.
    pub(crate) const LINES: Syntax =
        Syntax { statements: lines_of_statements, comments: &["#"], prefixes: &[], block: None, foreign: &[], word: 4 };
}

/// The first place outside strings at which one of some marks stands.
fn find_mark(text: &str, marks: &[&str]) -> Option<usize> {
    let mut offset = 0;
    while let Some(&byte) = text.as_bytes().get(offset) {
        if marks.iter().any(|mark| text.as_bytes()[offset..].starts_with(mark.as_bytes())) {
            return Some(offset);
        }
        offset += if byte == b'"' { string_length(&text[offset..])? } else { 1 };
    }
    None
}

/// Each line that is left without its comment, with its number.
pub(crate) fn lines<'t>(syntax: &Syntax, text: &'t str) -> impl Iterator<Item = (&'t str, u32)> {
    let mut closing = None;
    text.lines().zip(1..).filter_map(move |(line, number)| {
        let line = line[..find_mark(line, syntax.comments).unwrap_or(line.len())].trim();
        let is_foreign = closing.is_some();
        closing = match closing {
            Some(close) => Some(close).filter(|&close| line != close),
            None => syntax.foreign.iter().find(|[open, _]| line == *open).map(|[_, close]| *close),
        };
        (!is_foreign && !line.is_empty() && !line.starts_with('#')).then_some((line, number))
    })
}

fn lines_of_statements<'t>(syntax: &Syntax, text: &'t str) -> Vec<Statement<'t>> {
    let mut statements = Vec::new();
    for (mut rest, line) in lines(syntax, text) {
        while !rest.is_empty() {
            let quoted = rest.starts_with('"').then(|| string_length(rest)).flatten();
            let length = quoted.or_else(|| rest.find(|c: char| c.is_whitespace() || c == ':' || c == ';'));
            let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
            let end = if after.starts_with(':') {
                statements.push(Statement::Label(word.trim_matches('"').into(), line));
                word.len() + 1
            } else {
                let end = if syntax.prefixes.contains(&word) { Some(word.len()) } else { find_mark(rest, &[";"]) };
                statements.push(Statement::Text(rest[..end.unwrap_or(rest.len())].into(), line));
                end.unwrap_or(rest.len())
            };
            rest = rest[end..].trim_start_matches(|c: char| c.is_whitespace() || c == ';');
        }
    }
    statements
}

/// Reads the assembly of a target.
pub fn parse(text: &str, target: &'static Target) -> Result<Listing, Error> {
    let Some(syntax) = target.syntax else {
        return Err(Error::on_line(0, "the source names no target whose assembly ldst reads: give it a triple"));
    };
    if text.len() > limits::TEXT_BYTES {
        return Err(Error::on_line(0, format!("the text is longer than the limit of {} bytes", limits::TEXT_BYTES)));
    }
    let (listing, block) = Default::default();
    let mut builder = Builder { syntax, listing, in_code: true, offset: 0, align: 1, block };
    for statement in (syntax.statements)(syntax, text.trim_start_matches('\u{feff}')) {
        let (line, result) = match statement {
            Statement::Label(name, line) => (line, builder.label(&name, line)),
            Statement::Text(text, line) if text.starts_with('.') => (line, builder.directive(&text, line)),
            Statement::Text(text, line) | Statement::Instruction(text, line) => {
                (line, builder.instruction(&text, line))
            }
        };
        result.map_err(|cause| Error::on_line(line, cause).spanning_its_line(text))?;
    }
    builder.end(text.lines().count() as u32);
    Ok(builder.listing)
}

struct Builder {
    syntax: &'static Syntax,
    listing: Listing,
    in_code: bool,
    /// Where the next constant goes.
    offset: u64,
    /// What that has just been aligned to.
    align: u64,
    block: Name,
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

impl Builder {
    fn label(&mut self, name: &str, line: u32) -> Result<(), String> {
        if name.starts_with(".Lfunc_end") {
            self.end(line);
        }
        let label = if self.in_code { Label::Code(self.listing.instructions.len()) } else { Label::Data(self.offset) };
        // A numbered label may be used again, and so names no one place.
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(());
        }
        if !self.in_code && self.align > 1 {
            self.listing.alignments.insert(name.into(), self.align);
        }
        match self.listing.labels.insert(name.trim_start_matches('$').into(), label) {
            Some(_) => Err(format!("the label `{name}` is defined twice")),
            None => Ok(()),
        }
    }

    fn end(&mut self, line: u32) {
        let end = Name::new_static(Instruction::END);
        self.listing.instructions.push(Instruction { mnemonic: end.clone(), operands: Vec::new(), text: end, line });
    }

    fn instruction(&mut self, text: &str, line: u32) -> Result<(), String> {
        let (mnemonic, rest) = first_word(text.trim());
        let operands = parse_all(rest)?;
        let text = text.split_whitespace().flat_map(|word| [" ", word]).skip(1).collect();
        self.listing.instructions.push(Instruction { mnemonic: mnemonic.into(), operands, text, line });
        Ok(())
    }

    fn directive(&mut self, text: &str, line: u32) -> Result<(), String> {
        let (name, rest) = first_word(text);
        let bytes = DATA.iter().copied().chain([(".word", self.syntax.word)]).find(|data| data.0 == name);
        let operands = || parse_all(rest).unwrap_or_default();
        let amount = || operands().first()?.as_number().and_then(|number| u64::try_from(number).ok());
        self.align = 1;
        match name {
            // Bytes among instructions are an instruction that ldst cannot read.
            _ if self.in_code && (bytes.is_some() || name.starts_with(".ins")) => return self.instruction(text, line),
            _ if let Some((_, bytes)) = bytes => {
                parse_all(rest)?.into_iter().for_each(|value| self.datum(bytes, 1, value))
            }
            ".zero" | ".space" if !self.in_code => {
                let count = amount().filter(|&count| count <= LARGEST_FILL).ok_or("the size is out of range")?;
                self.datum(1, count, operands().get(1).cloned().unwrap_or(Operand::Number(0)));
            }
            ".p2align" => {
                self.align = 1 << amount().unwrap_or(0).min(12);
                self.offset = self.offset.next_multiple_of(self.align);
            }
            ".comm" => {
                if let [Operand::Name(name), _, Operand::Number(align @ 1..=4096)] = &operands()[..] {
                    self.listing.alignments.insert(name.clone(), 1 << align.trailing_zeros());
                }
            }
            // A string is never read, but it lies between its neighbours.
            ".ascii" | ".asciz" | ".string" => self.offset += rest.len() as u64,
            ".text" | ".data" | ".bss" | ".section" => {
                self.in_code = name == ".text" || rest.trim_start_matches([' ', '\t', '"']).starts_with(".text");
            }
            ".size" if self.in_code => self.end(line),
            ".intel_syntax" => return Err("ldst reads AT&T syntax only".into()),
            ".set" => {
                _ = self
                    .listing
                    .settings
                    .insert((Name::default(), rest.split(',').next().unwrap_or(rest).trim().into()), Vec::new())
            }
            ".loc" | ".file" | ".globl" | ".type" => {}
            _ if name.starts_with(".cfi") => {}
            _ => match self.syntax.block {
                Some([open, _]) if name == open => self.block = rest.trim().trim_matches('"').into(),
                Some([_, close]) if name == close => self.block = Name::default(),
                _ => _ = self.listing.settings.insert((self.block.clone(), name.into()), operands()),
            },
        }
        Ok(())
    }

    fn datum(&mut self, bytes: u64, count: u64, value: Operand) {
        self.listing.data.push(Datum { offset: self.offset, bytes, count, value });
        self.offset += bytes * count;
    }
}
