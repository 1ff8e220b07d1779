//! Cuts PTX into statements, which end in a semicolon and may span lines.
//!
//! A function's header becomes its label and two instructions that list names: `.results`, or `.entry`
//! for a kernel, and `.params`. A
//! declaration in a body stays an instruction, and a predicate becomes the instruction `@` before the one it guards.

use crate::machine::{Instruction, Statement, Syntax, lines};

pub static SYNTAX: Syntax = Syntax { statements, comments: &["//"], ..Syntax::LINES };

/// The directives that need no semicolon.
const WHOLE_LINES: &[&str] = &[".version", ".target", ".address_size", ".loc", ".file"];

#[derive(Default)]
struct Cutter<'t> {
    statements: Vec<Statement<'t>>,
    /// The statement so far, and the line that it starts on.
    pending: String,
    line: u32,
    /// How many scopes are open.
    depth: usize,
}

fn statements<'t>(syntax: &Syntax, text: &'t str) -> Vec<Statement<'t>> {
    let mut cutter = Cutter::default();
    // What follows the first section is debug information.
    for (mut rest, line) in lines(syntax, text).take_while(|(text, _)| !text.starts_with(".section")) {
        while !rest.is_empty() {
            rest = if cutter.pending.is_empty() { cutter.start(rest, line) } else { cutter.extend(rest) }.trim_start();
        }
    }
    cutter.finish();
    cutter.statements
}

/// The names that a list such as `.param .b32 a, .param .b8 b[4]` declares.
fn names(list: &str) -> String {
    let declared = list.split(',').filter_map(|declaration| declaration.split('[').next()?.split_whitespace().last());
    declared.collect::<Vec<_>>().join(", ")
}

impl<'t> Cutter<'t> {
    /// Each of these takes some of a line, and gives what is left.
    fn start(&mut self, text: &'t str, line: u32) -> &'t str {
        let (word, after) = text.split_at(text.find(|c: char| c.is_whitespace() || c == ':').unwrap_or(text.len()));
        self.line = line;
        if let Some(rest) = text.strip_prefix(['{', '}']) {
            self.depth = if text.starts_with('{') { self.depth + 1 } else { self.depth.saturating_sub(1) };
            self.statements.extend((self.depth == 0).then(|| Statement::Instruction(Instruction::END.into(), line)));
            rest
        } else if WHOLE_LINES.contains(&word) {
            self.statements.push(Statement::Text(text.into(), line));
            ""
        } else if let Some(rest) = after.trim_start().strip_prefix(':').filter(|rest| !rest.starts_with(':')) {
            self.statements.push(Statement::Label(word.into(), line));
            rest
        } else if let Some(predicate) = word.strip_prefix('@') {
            self.statements.push(Statement::Instruction(format!("@ {predicate}").into(), line));
            after
        } else {
            self.extend(text)
        }
    }

    fn extend(&mut self, text: &'t str) -> &'t str {
        let ends: &[char] = if self.depth == 0 { &[';', '{'] } else { &[';'] };
        let (part, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        self.pending.extend([" ", part]);
        if rest.starts_with(';') {
            self.finish();
        } else if rest.starts_with('{') {
            self.open_function();
        }
        rest.get(1..).unwrap_or_default()
    }

    fn finish(&mut self) {
        let text = std::mem::take(&mut self.pending);
        let is_kept = self.depth > 0 && !text.trim().is_empty();
        self.statements.extend(is_kept.then(|| Statement::Instruction(text.into(), self.line)));
    }

    /// Does nothing if the brace is that of an initializer.
    fn open_function(&mut self) {
        if self.pending.contains('=') {
            self.pending = "=".into();
            return;
        }
        let header = std::mem::take(&mut self.pending);
        let rest = header.split_once(".func").or(header.split_once(".entry")).map_or("", |(_, rest)| rest.trim_start());
        let (results, rest) = rest.strip_prefix('(').and_then(|rest| rest.split_once(')')).unwrap_or(("", rest));
        let (name, rest) = rest.split_once('(').unwrap_or((rest, ""));
        let params = rest.split(')').next().unwrap_or_default();
        self.statements.push(Statement::Label(name.trim().to_owned().into(), self.line));
        let sort = if header.contains(".entry") { ".entry" } else { ".results" };
        for text in [format!("{sort} {}", names(results)), format!(".params {}", names(params))] {
            self.statements.push(Statement::Instruction(text.into(), self.line));
        }
        self.depth = 1;
    }
}
