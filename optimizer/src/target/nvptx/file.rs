//! The file around the functions: its version, declarations and variables.

use super::{SPACES, is_kernel, storage};
use crate::machine::elf::{Binding, binding, list};
use crate::machine::*;
use ldst_ir::{Function, Global, Module, Type};

/// Each processor, and the first version of PTX that has it and all that is printed here, times ten.
const PROCESSORS: &[(&str, u32)] = &[
    ("sm_70", 63),
    ("sm_72", 63),
    ("sm_75", 63),
    ("sm_80", 70),
    ("sm_86", 71),
    ("sm_87", 74),
    ("sm_89", 78),
    ("sm_90", 78),
    ("sm_90a", 80),
    ("sm_100", 86),
    ("sm_120", 87),
];

/// The row of the processor, and the version.
pub fn version(function: &Function) -> Lowered<(usize, u32)> {
    let name = cpu(function).unwrap_or(PROCESSORS[0].0);
    let row = PROCESSORS.iter().position(|row| row.0 == name).ok_or(format!("the processor `{name}`"))?;
    let asked = features(function).filter_map(|(name, is_on)| name.strip_prefix("ptx")?.parse().ok().filter(|_| is_on));
    Ok((row, asked.fold(PROCESSORS[row].1, u32::max)))
}

pub fn has_clusters(function: &Function) -> bool {
    version(function).is_ok_and(|(row, _)| PROCESSORS[..=row].iter().any(|each| each.0 == "sm_90"))
}

/// PTX has no dots in names. llc spells them so in local ones.
pub fn symbol(name: &str) -> String {
    let prefix = if name.starts_with(char::is_numeric) { "__unnamed_" } else { "" };
    prefix.to_owned() + &name.replace(|c: char| !c.is_ascii_alphanumeric() && !"_$".contains(c), "_$_")
}

/// The declaration of one parameter.
pub fn parameter(module: &Module, ty: &Type, name: &str, of_kernel: bool) -> Lowered<String> {
    let lanes = Lanes::of(&module.layout, ty)?;
    let (bytes, align) = storage(lanes, of_kernel);
    Ok(match lanes.is_vector || bytes > 8 {
        true => format!(".param .align {align} .b8 {name}[{bytes}]"),
        false => format!(".param .{}{} {name}", if of_kernel { 'u' } else { 'b' }, 8 * bytes),
    })
}

fn linkage(module: &Module, name: &str, is_defined: bool) -> &'static str {
    match binding(module, name) {
        _ if !is_defined => ".extern ",
        Binding::Local => "",
        Binding::Weak => ".weak ",
        Binding::Global => ".visible ",
    }
}

pub fn header(module: &Module, function: &Function, is_defined: bool) -> Lowered<String> {
    let name = symbol(&function.name);
    let declare = |(index, param): (usize, &ldst_ir::Param)| {
        parameter(module, &param.ty, &format!("{name}_param_{index}"), is_kernel(function))
    };
    let params = function.params.iter().enumerate().map(declare).collect::<Lowered<Vec<_>>>()?;
    let params = if params.is_empty() { String::new() } else { format!("\n\t{}\n", params.join(",\n\t")) };
    let kind = match &function.result {
        _ if is_kernel(function) => ".entry".into(),
        Type::Void => ".func".into(),
        result => format!(".func ({})", parameter(module, result, "func_retval0", false)?),
    };
    Ok(format!("{}{kind} {name}({params})", linkage(module, &function.name, is_defined)))
}

/// A variable of the generic space is in global memory.
pub fn space_of(global: &Global) -> Lowered<&'static str> {
    lookup(SPACES, global.space.max(1)).map(|row| row.0).ok_or(format!("a variable in address space {}", global.space))
}

fn variable(module: &Module, name: &str, global: &Global) -> Lowered<String> {
    let (image, mut bytes, mut zeros) = (Image::of(&module.layout, global)?, Vec::new(), 0);
    for piece in image.pieces {
        match piece {
            Piece::Bytes(more) if zeros < 1 << 24 => {
                bytes.extend(std::iter::repeat_n(0, std::mem::take(&mut zeros)).chain(more))
            }
            Piece::Zeros(count) => zeros += count as usize,
            _ => return Err(format!("the initializer of @{name}")),
        }
    }
    let (space, is_defined) = (space_of(global)?, global.initializer.is_some());
    if !bytes.is_empty() && !matches!(space, ".global" | ".const") {
        return Err(format!("an initializer for @{name} in {space} memory"));
    }
    let initializer = if bytes.is_empty() { String::new() } else { format!(" = {{{}}}", list(bytes)) };
    let size = if image.size == 0 && !is_defined { String::new() } else { image.size.max(1).to_string() };
    Ok(format!(
        "{}{space} .align {} .b8 {}[{size}]{initializer};\n",
        linkage(module, name, is_defined),
        image.align,
        symbol(name)
    ))
}

pub fn file(file: &File) -> Lowered<String> {
    let versions = file.functions.iter().map(|(function, _)| version(function)).collect::<Lowered<Vec<_>>>()?;
    let (row, version) = versions.into_iter().fold((0, PROCESSORS[0].1), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    let mut text =
        format!(".version {}.{}\n.target {}\n.address_size 64\n\n", version / 10, version % 10, PROCESSORS[row].0);
    for &name in file.symbols {
        if let Some(global) = file.module.globals.get(name) {
            text += &variable(file.module, name, global)?;
        } else if let Some(function) = file.module.functions.get(name) {
            let is_here = function.is_definition() && file.functions.iter().any(|(each, _)| each.name == *name);
            text += &(header(file.module, function, is_here)? + ";\n");
        }
    }
    text.extend(file.functions.iter().flat_map(|(_, compiled)| ["\n", &compiled.text]));
    Ok(text)
}
