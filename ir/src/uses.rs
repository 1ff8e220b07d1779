//! Finds the named types, the symbols and the metadata nodes that some IR mentions.
//!
//! Each list is in order of first mention. Metadata is followed with a work list, so a long chain costs no stack.
//! Symbols are only listed: whoever wants what they mention in turn asks for it.

use crate::lexer::{Kind, Lexer};
use crate::{Attachment, Attribute, Attributes, ByName, Constant, ConstantKind, Function, Global, Inst, Metadata};
use crate::{MetadataId, Module, Name, Op, Piece, Type, Value};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub(crate) struct Uses<'a> {
    module: &'a Module,
    pub types: ByName<Type>,
    pub symbols: IndexSet<Name, FxBuildHasher>,
    /// Functions whose blocks have their address taken.
    pub entered: IndexSet<Name, FxBuildHasher>,
    pub nodes: IndexSet<MetadataId, FxBuildHasher>,
    /// How many of the nodes have been looked into.
    followed: usize,
}

impl<'a> Uses<'a> {
    pub fn new(module: &'a Module) -> Uses<'a> {
        let (types, symbols, entered, nodes) = Default::default();
        Uses { module, types, symbols, entered, nodes, followed: 0 }
    }

    pub fn of_module(module: &'a Module) -> Uses<'a> {
        let mut uses = Uses::new(module);
        module.globals.values().for_each(|global| uses.global(global));
        for alias in module.aliases.values() {
            uses.ty(&alias.ty);
            uses.constant(&alias.aliasee);
        }
        module.functions.values().for_each(|function| uses.function(function));
        uses.nodes.extend(module.named_metadata.values().flatten());
        uses.follow_nodes();
        uses
    }

    /// Adds what the nodes found so far mention.
    pub fn follow_nodes(&mut self) {
        while let Some(&id) = self.nodes.get_index(self.followed) {
            self.followed += 1;
            self.module.node(id).for_each_reference(|metadata| self.metadata(metadata));
        }
    }

    pub fn global(&mut self, global: &Global) {
        self.ty(&global.ty);
        global.initializer.iter().for_each(|initializer| self.constant(initializer));
        self.attachments(&global.metadata);
    }

    pub fn function(&mut self, function: &Function) {
        self.ty(&function.result);
        self.attributes(&function.result_attributes);
        self.attributes(&function.attributes);
        for param in &function.params {
            self.ty(&param.ty);
            self.attributes(&param.attributes);
        }
        function.header.constants.iter().for_each(|(_, constant)| self.constant(constant));
        self.attachments(&function.header.metadata);
        function.body().for_each(|(_, inst)| self.inst(inst));
    }

    fn inst(&mut self, inst: &Inst) {
        self.ty(&inst.ty);
        self.op(&inst.op);
        self.attachments(&inst.metadata);
    }

    fn op(&mut self, op: &Op) {
        op.for_each_operand(|value| self.value(value));
        match op {
            Op::Alloca { element, .. } | Op::Gep { element, .. } => self.ty(element),
            Op::Call(call) | Op::Invoke { call, .. } => {
                self.attributes(&call.attributes);
                call.arguments.iter().for_each(|argument| self.attributes(&argument.attributes));
            }
            Op::DebugRecord { operands, .. } => operands.iter().for_each(|operand| self.metadata(operand)),
            Op::Other(other) => other.pieces.iter().for_each(|piece| {
                if let Piece::Text(text) = piece {
                    self.text(text);
                }
            }),
            _ => {}
        }
    }

    fn attachments(&mut self, attachments: &[Attachment]) {
        self.nodes.extend(attachments.iter().map(|attachment| attachment.node));
    }

    fn attributes(&mut self, attributes: &Attributes) {
        for attribute in attributes.iter() {
            match attribute {
                Attribute::ByVal(ty) | Attribute::StructRet(ty) => self.ty(ty),
                Attribute::Other(_, Some(text)) => self.text(text),
                _ => {}
            }
        }
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Const(constant) => self.constant(constant),
            Value::Metadata(metadata) => self.metadata(metadata),
            Value::Param(_) | Value::Inst(_) => {}
        }
    }

    fn metadata(&mut self, metadata: &Metadata) {
        match metadata {
            Metadata::Node(id) => _ = self.nodes.insert(*id),
            Metadata::Value(value) => self.value(value),
            Metadata::Null | Metadata::String(_) => {}
        }
    }

    pub fn constant(&mut self, constant: &Constant) {
        self.ty(&constant.ty);
        match &constant.kind {
            ConstantKind::Global(name) => _ = self.symbols.insert(name.clone()),
            ConstantKind::Aggregate(members) => members.iter().for_each(|member| self.constant(member)),
            ConstantKind::Splat(lane) => self.constant(lane),
            ConstantKind::Expr(op) => self.op(op),
            ConstantKind::Opaque(text) if text.starts_with("blockaddress") => {
                let function = Lexer::tokens(text).find(|token| token.kind == Kind::Global);
                self.symbols.extend(function.map(|token| token.name().into()));
                self.entered.extend(function.map(|token| token.name().into()));
            }
            ConstantKind::Opaque(text) => self.text(text),
            _ => {}
        }
    }

    pub fn ty(&mut self, ty: &Type) {
        match ty {
            Type::Array(_, element) => self.ty(element),
            Type::Struct(body) if body.name.as_ref().is_none_or(|name| self.is_new_type(name, ty)) => {
                body.fields.iter().for_each(|field| self.ty(field));
            }
            Type::Opaque(text) => self.text(text),
            _ => {}
        }
    }

    fn is_new_type(&mut self, name: &Name, ty: &Type) -> bool {
        !self.types.contains_key(name) && self.types.insert(name.clone(), ty.clone()).is_none()
    }

    /// Something that was kept as written.
    fn text(&mut self, text: &str) {
        for token in Lexer::tokens(text) {
            match (token.kind, self.module.types.get_key_value(&*token.name())) {
                (Kind::Global, _) => _ = self.symbols.insert(token.name().into()),
                (Kind::Local, Some((name, ty))) if self.is_new_type(name, ty) => match ty {
                    Type::Struct(body) => body.fields.iter().for_each(|field| self.ty(field)),
                    _ => self.ty(ty),
                },
                _ => {}
            }
        }
    }
}
