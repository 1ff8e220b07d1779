//! Why some text is not a module, or a module is not well formed.

use std::{fmt, ops::Range};

/// Boxed, so that the parser's results stay small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    span: Range<usize>,
    line: u32,
    cause: String,
}

impl Error {
    /// An error in the given bytes of `text`.
    pub(crate) fn in_text(text: &[u8], span: Range<usize>, cause: impl Into<String>) -> Error {
        let line = text[..span.start].iter().filter(|&&byte| byte == b'\n').count() as u32 + 1;
        Error(Box::new(Details { span, line, cause: cause.into() }))
    }

    /// An error whose bytes are not known.
    pub(crate) fn on_line(line: u32, cause: impl Into<String>) -> Error {
        Error(Box::new(Details { span: 0..0, line, cause: cause.into() }))
    }

    /// Makes the span cover the error's line in `text`, without its indentation.
    pub(crate) fn spanning_its_line(mut self, text: &str) -> Error {
        let mut lines = text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(self.0.line.saturating_sub(1) as usize).map(str::len).sum();
        let line = lines.next().unwrap_or_default().trim_end();
        self.0.span = start + line.len() - line.trim_start().len()..start + line.len();
        self
    }

    /// The bytes at fault in the text given to [`parse`](crate::parse). Empty if there was no text.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// Counted from 1; 0 if the fault is in something that was built in memory.
    pub fn line(&self) -> u32 {
        self.0.line
    }

    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line() {
            0 => f.write_str(self.cause()),
            line => write!(f, "line {line}: {}", self.cause()),
        }
    }
}

impl std::error::Error for Error {}
