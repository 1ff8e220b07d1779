//! The top level of a module: the target, global variables, aliases and comdats.

use super::{Parser, Result, attributes::Place};
use crate::lexer::{Kind, Token};
use crate::{AddrSpace, Alias, ByName, Constant, ConstantKind, DataLayout, Function, Global, Module, Name, Target};
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Symbols<'a> {
    /// Each use of a symbol that was not defined at the time, or not in that address space.
    awaited: Vec<(Token<'a>, AddrSpace)>,
    /// A declaration for each intrinsic that is called, in case the text has none.
    pub intrinsics: ByName<Function>,
    layout_is_stated: bool,
}

const LINKAGE: &[&str] = &[
    "dso_local",
    "private",
    "internal",
    "external",
    "linkonce_odr",
    "available_externally",
    "linkonce",
    "weak",
    "weak_odr",
    "common",
    "appending",
    "extern_weak",
    "dso_preemptable",
    "default",
    "hidden",
    "protected",
    "dllimport",
    "dllexport",
    "thread_local",
    "unnamed_addr",
    "local_unnamed_addr",
];

impl<'a> Parser<'a> {
    pub(super) fn module(mut self) -> Result<Module> {
        while self.token.kind != Kind::End {
            self.entity()?;
        }
        for (name, declaration) in std::mem::take(&mut self.symbols.intrinsics) {
            if self.module.space_of(&name).is_none() {
                self.module.functions.insert(name, declaration);
            }
        }
        for &(token, used) in &self.symbols.awaited {
            match self.module.space_of(&token.name()) {
                None => return Err(self.complain(token, "is not defined")),
                Some(space) if space == used => {}
                Some(space) => return Err(self.complain(token, &format!("is in address space {space}, not {used}"))),
            }
        }
        self.finish_metadata()?;
        Ok(self.module)
    }

    fn entity(&mut self) -> Result<()> {
        match (self.token.kind, self.token.text) {
            (Kind::Word, "define" | "declare") => self.function(),
            (Kind::Word, "attributes") => self.group_definition(),
            (Kind::Word, "target") => self.target(),
            (Kind::Word, "source_filename") => {
                self.module.source_filename = Some(self.assigned_string()?);
                Ok(())
            }
            (Kind::Word, "module") => {
                self.advance();
                self.expect_word("asm")?;
                self.string().map(|line| self.module.assembly.push(line))
            }
            (Kind::Word, "uselistorder" | "uselistorder_bb") => self.skip_use_list_order(),
            (Kind::Global, _) => self.symbol(),
            (Kind::Local, _) => self.type_definition(),
            (Kind::Comdat, _) => self.comdat_definition(),
            (Kind::MetadataNumber, _) => self.node_definition(),
            (Kind::MetadataName, _) => self.named_metadata(),
            (Kind::Summary, _) => self.skip_summary(),
            _ => Err(self.expected("a function, a global or another top-level item")),
        }
    }

    /// `keyword = "..."`.
    fn assigned_string(&mut self) -> Result<Name> {
        self.advance();
        self.expect(b'=')?;
        self.string()
    }

    fn target(&mut self) -> Result<()> {
        self.advance();
        match self.word() {
            "triple" => {
                let triple = self.assigned_string()?;
                if !self.symbols.layout_is_stated {
                    self.module.layout = Arc::new(Target::default_layout(&triple));
                }
                self.module.triple = Some(triple).filter(|triple| !triple.is_empty());
            }
            "datalayout" => {
                let text = self.assigned_string()?;
                if !text.is_empty() {
                    let layout = DataLayout::parse(&text);
                    let layout = layout.map_err(|error| self.error(self.previous.span(), error.to_string()))?;
                    (self.module.layout, self.symbols.layout_is_stated) = (Arc::new(layout), true);
                }
            }
            _ => return Err(self.expected("`triple` or `datalayout`")),
        }
        Ok(())
    }

    /// Such a directive ends in the list of its indexes.
    pub(super) fn skip_use_list_order(&mut self) -> Result<()> {
        while !(self.previous.text == "," && self.at(b'{') && self.peek().kind == Kind::Integer) {
            if matches!(self.token.kind, Kind::End | Kind::Bad) {
                return Err(self.expected("the indexes of a use-list order"));
            }
            self.advance();
        }
        self.list(b"{}", Self::number::<u64>).map(drop)
    }

    fn skip_summary(&mut self) -> Result<()> {
        self.advance();
        self.expect(b'=')?;
        self.expect_kind(Kind::Label, "the kind of a summary entry")?;
        if self.at(b'(') { self.skip_parenthesized().map(drop) } else { self.number::<u64>().map(drop) }
    }

    fn comdat_definition(&mut self) -> Result<()> {
        let name = self.advance().name();
        self.expect(b'=')?;
        self.expect_word("comdat")?;
        let kind = self.expect_kind(Kind::Word, "a selection kind")?.text;
        self.module.comdats.insert(name.into(), kind.into());
        Ok(())
    }

    /// What follows the word `comdat` on the symbol `owner`.
    pub(super) fn comdat_use(&mut self, owner: &Name) -> Result<Name> {
        if !self.at(b'(') {
            return Ok(owner.clone());
        }
        Ok(self.parenthesized(|this| this.expect_kind(Kind::Comdat, "a comdat"))?.name().into())
    }

    pub(super) fn linkage(&mut self) -> Result<Vec<Name>> {
        let mut keywords = Vec::new();
        while let Some(keyword) = self.eat_any(LINKAGE) {
            let has_model = keyword == "thread_local" && self.at(b'(');
            keywords.push(if has_model {
                format!("{keyword}({})", self.skip_parenthesized()?).into()
            } else {
                keyword
            });
        }
        Ok(keywords)
    }

    /// `@name`, as a pointer in `space`.
    pub(super) fn global_use(&mut self, space: AddrSpace) -> Name {
        let token = self.advance();
        let name = token.name();
        if self.module.space_of(&name) != Some(space) {
            self.symbols.awaited.push((token, space));
        }
        name.into()
    }

    pub(super) fn check_new_symbol(&self, token: Token) -> Result<()> {
        match self.module.space_of(&token.name()) {
            Some(_) => Err(self.complain(token, "is defined twice")),
            None if token.name().is_empty() => Err(self.complain(token, "is not a name")),
            None => Ok(()),
        }
    }

    /// `@name = ...`.
    fn symbol(&mut self) -> Result<()> {
        let token = self.advance();
        self.check_new_symbol(token)?;
        self.expect(b'=')?;
        let (name, mut linkage) = (Name::from(token.name()), self.linkage()?);
        let is_declaration = linkage.iter().any(|keyword| keyword == "external" || keyword == "extern_weak");
        linkage.retain(|keyword| keyword != "external");
        if let Ok(kind) = self.word().parse() {
            self.advance();
            let (ty, aliasee) = (self.any_type()?, self.aliasee()?);
            self.module.aliases.insert(name, Alias { kind, ty, aliasee, linkage });
        } else {
            let global = self.variable(&name, linkage, is_declaration)?;
            self.module.globals.insert(name, global);
        }
        Ok(())
    }

    /// A comma and an address. LLVM writes no type before an expression.
    fn aliasee(&mut self) -> Result<Arc<Constant>> {
        self.expect(b',')?;
        let first = self.token;
        let aliasee = if super::instructions::is_opcode(self.word()) {
            let (op, ty) = self.expression()?;
            Arc::new(Constant { ty, kind: ConstantKind::Expr(Box::new(op)) })
        } else {
            self.typed_constant()?
        };
        match aliasee.ty {
            crate::Type::Ptr(_) => Ok(aliasee),
            _ => Err(self.error(self.span_from(first), "an alias must name an address")),
        }
    }

    fn variable(&mut self, name: &Name, mut linkage: Vec<Name>, is_declaration: bool) -> Result<Global> {
        let space = self.address_space()?.unwrap_or(0);
        linkage.extend(self.eat_any(&["externally_initialized"]));
        let kind = self.eat_any(&["global", "constant"]).ok_or_else(|| self.expected("`global` or `constant`"))?;
        let ty = self.ty()?;
        if ty == crate::Type::Void {
            return Err(self.complain(self.previous, "cannot be the type of a variable"));
        }
        let initializer = if is_declaration { None } else { Some(self.constant(&ty)?) };
        let mut global = Global { space, is_constant: kind == "constant", linkage, ..Global::new(ty, initializer) };
        while self.eat(b',') {
            if self.token.kind == Kind::MetadataName {
                global.metadata.push(self.attachment()?);
                continue;
            }
            let keyword = self.expect_kind(Kind::Word, "a property of the variable")?;
            match keyword.text {
                "align" => global.align = Some(self.alignment()?),
                "comdat" => global.comdat = Some(self.comdat_use(name)?),
                _ => {
                    self.eat_if(self.token.kind == Kind::String);
                    global.placement.push(self.text_from(keyword).into());
                }
            }
        }
        global.attributes = self.attributes(Place::Function)?;
        Ok(global)
    }
}
