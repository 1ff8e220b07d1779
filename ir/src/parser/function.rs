//! Declarations and definitions of functions: the header, the blocks, and what surrounds each instruction.

use super::{Parser, Result, attributes::Place, locals::Local};
use crate::lexer::Kind;
use crate::{Attribute, Block, BlockId, Function, Header, Inst, InstId, Name, Op, Param, Type, Value};

/// Calling conventions whose names do not end in `cc`.
const CONVENTION_PREFIXES: &[&str] = &["amdgpu_", "ptx_", "spir_", "aarch64_", "cc"];

impl Parser<'_> {
    /// `define ...` or `declare ...`.
    pub(super) fn function(&mut self) -> Result<()> {
        let first = self.advance();
        let metadata = self.function_attachments()?;
        let mut linkage = self.linkage()?;
        linkage.retain(|keyword| keyword != "external");
        let mut header = Header { metadata, linkage, convention: self.convention()?, ..Header::default() };
        let result_attributes = self.attributes(Place::Value)?;
        let result = self.ty()?;
        let name = self.expect_kind(Kind::Global, "the name of the function")?;
        self.open_locals();
        let params = self.parameters(&mut header)?;
        let mut function =
            Function { result_attributes, header, line: first.line, ..Function::new(name.name(), result, params) };
        self.header_end(&mut function)?;
        if first.text == "define" {
            function.header.metadata.extend(self.function_attachments()?);
            self.body(&mut function)?;
        }
        self.resolve_locals(&mut function)?;
        self.check_new_symbol(name)?;
        self.module.functions.insert(function.name.clone(), function);
        Ok(())
    }

    /// The convention as written; `None` for C's.
    pub(super) fn convention(&mut self) -> Result<Option<Name>> {
        let (first, word) = (self.token, self.word());
        if !self.eat_if(word.ends_with("cc") || CONVENTION_PREFIXES.iter().any(|prefix| word.starts_with(prefix))) {
            return Ok(None);
        }
        if word == "cc" {
            self.number::<u32>()?;
        } else if self.at(b'(') {
            self.skip_parenthesized()?;
        }
        Ok((word != "ccc").then(|| self.text_from(first).into()))
    }

    fn parameters(&mut self, header: &mut Header) -> Result<Vec<Param>> {
        let mut params = Vec::new();
        self.list(b"()", |this| {
            if header.variadic {
                return Err(this.error(this.token.span(), "no parameter can follow `...`"));
            }
            header.variadic = this.eat_if(this.token.kind == Kind::Ellipsis);
            if !header.variadic {
                let (ty, attributes) = (this.ty()?, this.attributes(Place::Value)?);
                let token = this.eat_if(this.token.kind == Kind::Local).then_some(this.previous);
                let name = this.define(token, Local::Value(Value::Param(params.len() as u32), ty.clone()))?;
                params.push(Param { name, ty, attributes });
            }
            Ok(())
        })?;
        Ok(params)
    }

    /// Everything between the parameters and the attachments.
    fn header_end(&mut self, function: &mut Function) -> Result<()> {
        let header = &mut function.header;
        header.unnamed_addr = self.eat_any(&["unnamed_addr", "local_unnamed_addr"]);
        header.space = self.address_space()?;
        function.attributes = self.attributes(Place::Function)?;
        header.align = function.attributes.align();
        function.attributes.0.retain(|attribute| !matches!(attribute, Attribute::Align(_)));
        let keywords = ["section", "partition", "comdat", "align", "gc", "prefix", "prologue", "personality"];
        while let Some(keyword) = self.eat_any(&keywords) {
            match keyword.as_str() {
                "section" | "partition" => header.placement.push(format!("{keyword} \"{}\"", self.string()?).into()),
                "comdat" => header.comdat = Some(self.comdat_use(&function.name)?),
                "align" => header.align = Some(self.alignment()?),
                "gc" => header.gc = Some(self.string()?),
                _ => header.constants.push((keyword, self.typed_constant()?)),
            }
        }
        Ok(())
    }

    fn body(&mut self, function: &mut Function) -> Result<()> {
        self.expect(b'{')?;
        loop {
            self.block(function)?;
            while self.word() == "uselistorder" {
                self.skip_use_list_order()?;
            }
            if self.eat(b'}') {
                return Ok(());
            }
        }
    }

    fn block(&mut self, function: &mut Function) -> Result<()> {
        let block = BlockId(function.blocks.len() as u32);
        let label = self.eat_if(self.token.kind == Kind::Label).then_some(self.previous);
        function.blocks.push(Block { name: self.define(label, Local::Block(block))?, insts: Vec::new() });
        loop {
            if self.token.kind == Kind::Label || self.at(b'}') {
                return Err(self.error(self.token.span(), "the block before this does not end in a terminator"));
            }
            let inst = self.statement(InstId(function.insts.len() as u32))?;
            let ends_block = inst.op.is_terminator();
            function.append(block, inst);
            if ends_block {
                return Ok(());
            }
        }
    }

    /// An instruction with its name and its attachments, or a debug record.
    fn statement(&mut self, id: InstId) -> Result<Inst> {
        let line = self.token.line;
        if self.token.kind == Kind::Hash && self.token.text.starts_with("dbg_") {
            let op = Op::DebugRecord { kind: self.advance().text.into(), operands: self.list(b"()", Self::metadata)? };
            return Ok(Inst { line, ..Inst::new(Type::Void, op) });
        }
        let token = self.eat_if(self.token.kind == Kind::Local).then_some(self.previous);
        if token.is_some() {
            self.expect(b'=')?;
        }
        let (op, ty) = self.instruction()?;
        let name = match (&ty, token) {
            (Type::Void, Some(token)) => return Err(self.complain(token, "names an instruction that has no result")),
            (Type::Void, None) => None,
            _ => self.define(token, Local::Value(Value::Inst(id), ty.clone()))?,
        };
        let mut metadata = Vec::new();
        while self.eat(b',') {
            metadata.push(self.attachment()?);
        }
        Ok(Inst { name, ty, op, metadata, line })
    }
}
