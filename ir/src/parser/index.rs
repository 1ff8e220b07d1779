//! Finds where named types and attribute groups are defined, so that a use can be resolved on the spot.
//!
//! The scan looks only at each `=` outside strings and comments, which is several times faster than lexing. It
//! judges nothing: the main pass reads every definition again.

use crate::lexer::{Kind, Lexer, is_name_byte};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// The offset after the `=` of each definition.
#[derive(Default)]
pub(super) struct Index<'a> {
    pub types: FxHashMap<Cow<'a, str>, usize>,
    pub groups: FxHashMap<&'a str, usize>,
}

impl<'a> Index<'a> {
    pub fn new(text: &'a str) -> Index<'a> {
        let mut index = Index::default();
        let (mut offset, mut last_string) = (0, 0..0);
        let past = |offset: usize, end: &str| text[offset..].find(end).map_or(text.len(), |at| offset + at + end.len());
        let matters = |byte: &u8| matches!(byte, b'=' | b'"' | b';' | b'/');
        while let Some(distance) = text.as_bytes()[offset..].iter().position(matters) {
            let at = offset + distance;
            offset = at + 1;
            match &text.as_bytes()[at..] {
                [b'"', ..] => {
                    offset = text[offset..].find('"').map_or(text.len(), |length| offset + length + 1);
                    last_string = at..offset;
                }
                [b';', ..] => offset = text[offset..].find('\n').map_or(text.len(), |length| offset + length),
                [b'/', b'*', ..] => offset = past(offset + 1, "*/"),
                [b'=', rest @ ..] if matches!(rest.trim_ascii_start(), [b'{', ..] | [b't', b'y', b'p', b'e', ..]) => {
                    let before = text.as_bytes()[..at].trim_ascii_end();
                    let sigil = match before.len() == last_string.end {
                        true => last_string.start.checked_sub(1),
                        false => before.iter().rposition(|&byte| !is_name_byte(byte)),
                    };
                    if let Some(sigil) = sigil.filter(|&sigil| before[sigil].is_ascii()) {
                        index.add(text, sigil, offset);
                    }
                }
                _ => {}
            }
        }
        index
    }

    fn add(&mut self, text: &'a str, name_offset: usize, body: usize) {
        let name = Lexer::new(&text[..body], name_offset).token();
        match name.kind {
            Kind::Local => _ = self.types.entry(name.name()).or_insert(body),
            Kind::Hash => _ = self.groups.entry(name.text).or_insert(body),
            _ => {}
        }
    }
}
