//! Modules, globals and functions, in the order in which LLVM writes them.

use super::{Prefixed, Printer, Quoted, Symbol, each, names::Label, names::Names, separated, show, values, when};
use crate::lexer::is_number;
use crate::uses::Uses;
use crate::{Alias, Function, Global, Module, Name, Type};
use std::fmt::{self, Display, Formatter};

/// Writes groups of lines, with a blank line between each two that are not empty.
struct Paragraphs<'a, 'b> {
    f: &'a mut Formatter<'b>,
    started: bool,
}

impl Paragraphs<'_, '_> {
    fn write<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut line: impl FnMut(&mut Formatter, T) -> fmt::Result,
    ) -> fmt::Result {
        for (index, item) in items.into_iter().enumerate() {
            if index == 0 && std::mem::replace(&mut self.started, true) {
                writeln!(self.f)?;
            }
            line(self.f, item)?;
            writeln!(self.f)?;
        }
        Ok(())
    }
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let symbols = self.globals.keys().chain(self.aliases.keys()).chain(self.functions.keys());
        let renumbered = symbols.map(Name::as_str).filter(|name| is_number(name)).zip(0..).collect();
        let printer = Printer { renumbered: Some(&renumbered), ..Printer::new(self) };
        let uses = Uses::of_module(self);
        let mut out = Paragraphs { f, started: false };
        let layout = Some(self.layout.to_string()).filter(|layout| !layout.is_empty());
        let settings = [
            ("source_filename =", self.source_filename.as_deref()),
            ("target datalayout =", layout.as_deref()),
            ("target triple =", self.triple.as_deref()),
        ];
        let settings = settings.into_iter().filter_map(|(key, value)| Some((key, value?)));
        out.write(settings, |f, (key, value)| write!(f, "{key} {}", Quoted(value)))?;
        out.write(&self.assembly, |f, line| write!(f, "module asm {}", Quoted(line)))?;
        out.write(&uses.types, |f, (name, ty)| type_definition(f, name, ty))?;
        out.write(&self.comdats, |f, (name, kind)| write!(f, "{} = comdat {kind}", Symbol('$', name)))?;
        out.write(&self.globals, |f, (name, global)| printer.global(f, name, global))?;
        out.write(&self.aliases, |f, (name, alias)| printer.alias(f, name, alias))?;
        let functions: Vec<_> = self.functions.values().collect();
        for group in functions.chunk_by(|a, b| !a.is_definition() && !b.is_definition()) {
            out.write(group, |f, function| printer.function(f, function))?;
        }
        out.write(&self.named_metadata, |f, (name, nodes)| {
            write!(f, "!{name} = !{{{}}}", separated(nodes.iter().map(|&id| printer.node(id))))
        })?;
        let mut nodes: Vec<_> = uses.nodes.into_iter().filter(|&id| !self.node(id).is_inline()).collect();
        nodes.sort_unstable_by_key(|&id| self.node_numbers.of(id));
        out.write(nodes, |f, id| {
            write!(f, "{} = ", printer.node(id)).and_then(|()| printer.write_node_body(f, self.node(id)))
        })
    }
}

fn type_definition(f: &mut Formatter, name: &str, ty: &Type) -> fmt::Result {
    write!(f, "{} = type ", Symbol('%', name))?;
    match ty {
        Type::Struct(body) => values::braced(body, separated(&body.fields)).fmt(f),
        Type::Opaque(text) if text.starts_with('%') => f.write_str("opaque"),
        _ => ty.fmt(f),
    }
}

fn comdat<'a>(before: &'static str, owner: &'a str, comdat: &'a Option<Name>) -> impl Display {
    show(move |f| match comdat {
        None => Ok(()),
        Some(name) if name == owner && !is_number(name) => write!(f, "{before}comdat"),
        Some(name) => write!(f, "{before}comdat({})", Symbol('$', name)),
    })
}

impl<'a> Printer<'a> {
    fn global(self, f: &mut Formatter, name: &'a str, global: &'a Global) -> fmt::Result {
        let has = |wanted: &str| global.linkage.iter().any(|keyword| keyword == wanted);
        let linkage = global.linkage.iter().filter(|&word| word != "externally_initialized" && word != "external");
        write!(
            f,
            "{} = {}{}{}{}{} {}",
            self.symbol(name),
            when(global.initializer.is_none() && !has("extern_weak"), "external "),
            each("", linkage, " "),
            each("addrspace(", Some(global.space).filter(|&space| space != 0), ") "),
            when(has("externally_initialized"), "externally_initialized "),
            if global.is_constant { "constant" } else { "global" },
            global.ty,
        )?;
        if let Some(initializer) = &global.initializer {
            f.write_str(" ").and_then(|()| self.write_constant(f, initializer))?;
        }
        write!(f, "{}{}", each(", ", &global.placement, ""), comdat(", ", name, &global.comdat))?;
        let (align, metadata) = (each(", align ", global.align, ""), self.attachments(", ", &global.metadata));
        write!(f, "{align}{metadata}{}", Prefixed(&global.attributes))
    }

    fn alias(self, f: &mut Formatter, name: &'a str, Alias { kind, ty, aliasee, linkage }: &'a Alias) -> fmt::Result {
        write!(f, "{} = {}{kind} {ty}, {}", self.symbol(name), each("", linkage, " "), self.typed_constant(aliasee))
    }

    /// Without a line break at the end.
    pub(super) fn function(self, f: &mut Formatter, function: &'a Function) -> fmt::Result {
        let names = Names::new(function);
        let printer = Printer { locals: Some(&names), ..self };
        printer.header(f, &names)?;
        if !function.is_definition() {
            return Ok(());
        }
        writeln!(f, "{} {{", self.attachments(" ", &function.header.metadata))?;
        for block in function.block_ids() {
            match (block.0, names.block(block)) {
                (0, Label::Number(_)) => {}
                (index, label) => writeln!(f, "{}{label}:", when(index > 0, "\n"))?,
            }
            for &id in &function[block].insts {
                f.write_str("  ")?;
                printer.inst(f, id, "\n    ")?;
                f.write_str("\n")?;
            }
        }
        f.write_str("}")
    }

    fn header(self, f: &mut Formatter, names: &'a Names) -> fmt::Result {
        let Names { function: function @ Function { header, .. }, .. } = names;
        match function.is_definition() {
            true => f.write_str("define")?,
            false => write!(f, "declare{}", self.attachments(" ", &header.metadata))?,
        }
        write!(f, "{}{}", each(" ", &header.linkage, ""), each(" ", &header.convention, ""))?;
        write!(f, "{} {} {}(", Prefixed(&function.result_attributes), function.result, self.symbol(&function.name))?;
        for (index, param) in (0..).zip(&function.params) {
            let name = each(" %", function.is_definition().then(|| names.param(index)), "");
            write!(f, "{}{}{}{name}", when(index > 0, ", "), param.ty, Prefixed(&param.attributes))?;
        }
        f.write_str(when(header.variadic, if function.params.is_empty() { "..." } else { ", ..." }))?;
        write!(f, "){}{}", each(" ", &header.unnamed_addr, ""), each(" addrspace(", header.space, ")"))?;
        write!(f, "{}{}", Prefixed(&function.attributes), each(" ", &header.placement, ""))?;
        write!(f, "{}{}", comdat(" ", &function.name, &header.comdat), each(" align ", header.align, ""))?;
        each(" gc ", header.gc.iter().map(|name| Quoted(name)), "").fmt(f)?;
        header.constants.iter().try_for_each(|(word, constant)| write!(f, " {word} {}", self.typed_constant(constant)))
    }
}
