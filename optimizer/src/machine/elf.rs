//! The directives of an assembly file for ELF, and the facts about symbols that all formats need.

use super::{File, Image, Lowered, Piece};
use ldst_ir::{Function, Global, Module, Name};
use std::fmt::Write;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Local,
    Weak,
    Global,
}

fn linkage<'a>(module: &'a Module, name: &str) -> &'a [Name] {
    let of_function = || module.functions.get(name).map(|function| &function.header.linkage[..]);
    module.globals.get(name).map(|global| &global.linkage[..]).or_else(of_function).unwrap_or_default()
}

fn has_linkage(module: &Module, name: &str, words: &[&str]) -> bool {
    linkage(module, name).iter().any(|word| words.contains(&word.as_str()))
}

pub fn binding(module: &Module, name: &str) -> Binding {
    let weak = ["weak", "weak_odr", "linkonce", "linkonce_odr", "common", "extern_weak", "available_externally"];
    match () {
        _ if has_linkage(module, name, &["internal", "private"]) => Binding::Local,
        _ if has_linkage(module, name, &weak) => Binding::Weak,
        _ => Binding::Global,
    }
}

/// Whether the symbol is at a known distance from the code, so that its address need not be loaded.
pub fn is_near(module: &Module, name: &str) -> bool {
    has_linkage(module, name, &["internal", "private", "dso_local", "hidden", "protected"])
        && !has_linkage(module, name, &["extern_weak"])
}

pub fn symbol(module: &Module, name: &str) -> String {
    let prefix = if has_linkage(module, name, &["private"]) { ".L" } else { "" };
    let is_plain =
        name.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c)) && !name.starts_with(char::is_numeric);
    if is_plain { format!("{prefix}{name}") } else { format!("\"{prefix}{name}\"") }
}

fn declare(module: &Module, name: &str, kind: &str, align: u64) -> String {
    let symbol = symbol(module, name);
    let mut text = match binding(module, name) {
        Binding::Local => String::new(),
        Binding::Weak => format!("\t.weak\t{symbol}\n"),
        Binding::Global => format!("\t.globl\t{symbol}\n"),
    };
    for visibility in ["hidden", "protected"].into_iter().filter(|word| has_linkage(module, name, &[word])) {
        text += &format!("\t.{visibility}\t{symbol}\n");
    }
    text + &format!("\t.p2align\t{}\n\t.type\t{symbol},@{kind}\n{symbol}:\n", align.ilog2())
}

pub fn function_start(module: &Module, function: &Function, align: u64) -> String {
    declare(module, &function.name, "function", align.max(function.header.align.unwrap_or(1)))
}

pub fn function_end(module: &Module, function: &Function, number: usize) -> String {
    let symbol = symbol(module, &function.name);
    format!(".Lfunc_end{number}:\n\t.size\t{symbol}, .Lfunc_end{number}-{symbol}\n")
}

fn variable(module: &Module, name: &str, global: &Global) -> Lowered<String> {
    let image = Image::of(&module.layout, global)?;
    let has_addresses = image.pieces.iter().any(|piece| matches!(piece, Piece::Address(..)));
    let section = match () {
        _ if !global.is_constant && image.pieces.iter().all(|piece| matches!(piece, Piece::Zeros(_))) => {
            ".bss,\"aw\",@nobits"
        }
        _ if !global.is_constant => ".data,\"aw\",@progbits",
        _ if has_addresses => ".data.rel.ro,\"aw\",@progbits",
        _ => ".rodata,\"a\",@progbits",
    };
    let mut text = format!("\t.section\t{section}\n{}", declare(module, name, "object", image.align));
    for piece in &image.pieces {
        let written = match piece {
            Piece::Bytes(bytes) => bytes.chunks(16).try_for_each(|row| writeln!(text, "\t.byte\t{}", list(row))),
            Piece::Zeros(count) => writeln!(text, "\t.zero\t{count}"),
            Piece::Address(to, offset) => writeln!(text, "\t.quad\t{}{offset:+}", symbol(module, to)),
        };
        written.expect("a string can be written to");
    }
    Ok(text + &format!("\t.size\t{}, {}\n", symbol(module, name), image.size))
}

/// Separated by commas.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The functions after `header`, and then the variables that `has_storage` picks.
pub fn file(file: &File, header: &str, has_storage: impl Fn(&Global) -> bool) -> Lowered<String> {
    let mut text = format!("{header}\t.text\n");
    text.extend(file.functions.iter().map(|(_, compiled)| compiled.text.as_str()));
    for &name in file.symbols {
        match file.module.globals.get(name).filter(|global| global.initializer.is_some()) {
            Some(global) if has_storage(global) => text += &variable(file.module, name, global)?,
            None if has_linkage(file.module, name, &["extern_weak"]) => {
                text += &format!("\t.weak\t{}\n", symbol(file.module, name))
            }
            _ => {}
        }
    }
    Ok(text + "\t.section\t\".note.GNU-stack\",\"\",@progbits\n")
}
