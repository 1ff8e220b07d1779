//! Metadata. A node gets its id when it is first named, and every node that is named must be defined.

use super::{Parser, Result, types::is_type_word};
use crate::lexer::{Kind, Token};
use crate::{Attachment, Metadata, MetadataBody, MetadataId, MetadataKind, MetadataNode, MetadataPiece, NodeNumbers};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Nodes<'a> {
    by_number: FxHashMap<u32, MetadataId>,
    /// For each id, the token that first named it, until it is defined.
    awaited: Vec<Option<Token<'a>>>,
    /// Debug records repeat a few `!DIExpression(...)` very often.
    expressions: FxHashMap<&'a str, MetadataId>,
}

impl Parser<'_> {
    /// `!N`.
    fn numbered_node(&mut self) -> Result<MetadataId> {
        let token = self.expect_kind(Kind::MetadataNumber, "a metadata node")?;
        let number = self.number_in::<i32>(token)?.unsigned_abs();
        Ok(*self.nodes.by_number.entry(number).or_insert_with(|| {
            self.nodes.awaited.push(Some(token));
            self.module.add_node(MetadataNode::tuple(Vec::new()))
        }))
    }

    /// `!N`, or a node written in place.
    fn node(&mut self) -> Result<MetadataId> {
        let first = self.token;
        if first.kind == Kind::MetadataNumber {
            return self.numbered_node();
        }
        let node = self.nested(Self::node_body)?;
        let text = self.text_from(first);
        let mut add = || {
            self.nodes.awaited.push(None);
            self.module.add_node(node.clone())
        };
        Ok(if first.text == "DIExpression" { *self.nodes.expressions.entry(text).or_insert_with(add) } else { add() })
    }

    fn node_body(&mut self) -> Result<MetadataNode> {
        let distinct = self.eat_word("distinct");
        let body = if self.token.kind == Kind::MetadataName {
            self.specialized()?
        } else {
            self.expect_kind(Kind::Punct(b'!'), "a metadata node")?;
            MetadataBody::Tuple(self.list(b"{}", Self::module_metadata)?)
        };
        Ok(MetadataNode { distinct, body })
    }

    /// An operand of a node that belongs to no function.
    fn module_metadata(&mut self) -> Result<Metadata> {
        let first = self.token;
        if first.kind == Kind::MetadataName && first.text == "DIArgList" {
            return Err(self.complain(first, "cannot be inside another node"));
        }
        match self.metadata()? {
            Metadata::Value(value) if value.as_constant().is_none() => {
                Err(self.error(self.span_from(first), "a metadata node cannot hold a local value"))
            }
            metadata => Ok(metadata),
        }
    }

    pub(super) fn metadata(&mut self) -> Result<Metadata> {
        match self.token.kind {
            Kind::Punct(b'!') if self.peek().kind == Kind::String => {
                self.advance();
                self.string().map(Metadata::String)
            }
            Kind::MetadataNumber | Kind::MetadataName | Kind::Punct(b'!') => self.node().map(Metadata::Node),
            Kind::Word if self.token.text == "distinct" => self.node().map(Metadata::Node),
            Kind::Word if self.token.text == "null" => self.expect_word("null").map(|()| Metadata::Null),
            _ => Ok(Metadata::Value(self.typed()?.value)),
        }
    }

    /// `!DIName(...)`: everything but nodes and values stays text.
    fn specialized(&mut self) -> Result<MetadataBody> {
        let name = self.advance().text;
        self.expect(b'(')?;
        let mut pieces = Vec::new();
        let mut text_start = self.token.start as usize;
        loop {
            let is_reference = match self.token.kind {
                Kind::MetadataNumber | Kind::MetadataName | Kind::Local | Kind::Punct(b'!' | b'[' | b'<') => true,
                Kind::Word => is_type_word(self.token.text) || self.token.text == "distinct",
                Kind::Punct(b'{') => name != "GenericDINode",
                Kind::End | Kind::Bad | Kind::Global | Kind::Punct(b'(') => return Err(self.expected("`)`")),
                _ => false,
            };
            if (is_reference || self.at(b')')) && text_start < self.token.start as usize {
                pieces.push(MetadataPiece::Text(self.text[text_start..self.token.start as usize].into()));
            }
            if is_reference {
                pieces.push(MetadataPiece::Reference(self.field_value(name)?));
                text_start = self.token.start as usize;
            } else if self.advance().kind == Kind::Punct(b')') {
                return Ok(MetadataBody::Specialized(name.into(), pieces));
            }
        }
    }

    /// A node or a value inside the specialized node `owner`.
    fn field_value(&mut self, owner: &str) -> Result<Metadata> {
        let value = if owner == "DIArgList" { Metadata::Value(self.typed()?.value) } else { self.module_metadata()? };
        if self.at(b',') || self.at(b')') || self.at(b'}') { Ok(value) } else { Err(self.expected("`,` or `)`")) }
    }

    /// `!kind !N`.
    pub(super) fn attachment(&mut self) -> Result<Attachment> {
        let name = self.expect_kind(Kind::MetadataName, "a metadata attachment")?.text;
        Ok(Attachment { kind: name.parse().unwrap_or_else(|_| MetadataKind::Other(name.into())), node: self.node()? })
    }

    /// The attachments of a function, which have no commas.
    pub(super) fn function_attachments(&mut self) -> Result<Vec<Attachment>> {
        let mut attachments = Vec::new();
        while self.token.kind == Kind::MetadataName {
            attachments.push(self.attachment()?);
        }
        Ok(attachments)
    }

    /// `!N = ...`.
    pub(super) fn node_definition(&mut self) -> Result<()> {
        let token = self.token;
        let index = self.numbered_node()?.0 as usize;
        self.expect(b'=')?;
        self.nodes.awaited[index].take().ok_or_else(|| self.complain(token, "is defined twice"))?;
        self.module.metadata[index] = self.node_body()?;
        Ok(())
    }

    /// `!name = !{...}`.
    pub(super) fn named_metadata(&mut self) -> Result<()> {
        let name = self.advance().text;
        self.expect(b'=')?;
        self.expect(b'!')?;
        let nodes = self.list(b"{}", Self::node)?;
        self.module.named_metadata.entry(name.into()).or_default().extend(nodes);
        Ok(())
    }

    pub(super) fn finish_metadata(&mut self) -> Result<()> {
        if let Some(token) = self.nodes.awaited.iter().flatten().next() {
            return Err(self.complain(*token, "is not defined"));
        }
        let mut numbers = vec![None; self.module.metadata.len()];
        for (&number, id) in &self.nodes.by_number {
            numbers[id.0 as usize] = Some(number);
        }
        self.module.node_numbers = NodeNumbers::new(numbers);
        Ok(())
    }
}
