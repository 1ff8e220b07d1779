//! The globals that a pair uses. One name is one object on both sides.

use super::{Pair, Side};
use crate::memory::FIRST_GLOBAL;
use ldst_ir::{AddrSpace, Constant, ConstantKind, Function, Global, Module, Name};

pub struct GlobalInfo<'a> {
    pub name: &'a str,
    pub space: AddrSpace,
    /// The size, if no other definition can have another.
    pub size: Option<u64>,
    pub least_size: u64,
    pub align: u64,
    pub read_only: bool,
    /// The contents, if they never change.
    pub initializer: Option<&'a Constant>,
    /// It is internal, and the compiler may know everything that is done with it.
    pub is_internal: bool,
    /// It is `extern_weak`, so its address may be null.
    pub may_be_absent: bool,
}

fn has(linkage: &[Name], keywords: &[&str]) -> bool {
    linkage.iter().any(|keyword| keywords.contains(&keyword.as_str()))
}

/// Whether the linker or the loader may put another definition in this one's place.
fn is_replaceable(global: &Global) -> bool {
    global.initializer.is_none() || has(&global.linkage, &["weak", "linkonce", "common", "externally_initialized"])
}

/// Calls `visit` with each global that a constant names.
fn each_global<'a>(constant: &'a Constant, visit: &mut impl FnMut(&'a Name)) {
    match &constant.kind {
        ConstantKind::Global(name) => visit(name),
        ConstantKind::Aggregate(members) => members.iter().for_each(|member| each_global(member, visit)),
        ConstantKind::Splat(element) => each_global(element, visit),
        ConstantKind::Expr(op) => {
            op.for_each_operand(|value| value.as_constant().into_iter().for_each(|c| each_global(c, visit)))
        }
        _ => {}
    }
}

impl<'a> Pair<'a> {
    /// Numbers the globals that a constant names, and those that their constant contents name in turn.
    pub(super) fn use_constant(&mut self, side: Side, constant: &'a Constant) -> Result<(), String> {
        let mut pending = Vec::new();
        each_global(constant, &mut |name| pending.push(name));
        while let Some(name) = pending.pop() {
            let module = self.side(side).module;
            if let Some(alias) = module.aliases.get(name) {
                if alias.kind != ldst_ir::AliasKind::Alias {
                    return Err(format!("the ifunc @{name}"));
                }
                each_global(&alias.aliasee, &mut |name| {
                    pending.extend((!module.aliases.contains_key(name)).then_some(name))
                });
            } else if !self.global_numbers.contains_key(name.as_str()) {
                let info = self.describe(side, name)?;
                info.initializer.into_iter().for_each(|c| each_global(c, &mut |name| pending.push(name)));
                self.null_may_hold_object |= info.space != 0;
                self.global_numbers.insert(name, FIRST_GLOBAL + self.globals.len() as u64);
                self.globals.push(info);
            }
        }
        Ok(())
    }

    fn describe(&self, side: Side, name: &'a Name) -> Result<GlobalInfo<'a>, String> {
        let [source, target] = [Side::Source, Side::Target].map(|side| self.side(side).module);
        let Some(global) = source.globals.get(name).or_else(|| self.side(side).module.globals.get(name)) else {
            return self.describe_function(name, self.side(side).module.functions.get(name));
        };
        let is_internal = has(&global.linkage, &["internal", "private"]);
        let other = target.globals.get(name).filter(|other| !std::ptr::eq(*other, global));
        let is_lone = !source.globals.contains_key(name) || !target.globals.contains_key(name);
        if other.is_some_and(|other| !same_contents(global, other)) || (is_lone && is_internal && !global.is_constant) {
            return Err(format!("a change to the global @{name}"));
        }
        let size = self.layout.alloc_size(&global.ty);
        let align_of = |global: &Global| match global.align {
            Some(align) => align,
            None if is_replaceable(global) => self.layout.abi_align(&global.ty),
            None => self.layout.preferred_align(&global.ty),
        };
        // A compiler may align what it defines more strictly.
        let raised = other.filter(|other| !is_replaceable(other)).map_or(1, align_of);
        let listing = self.code.as_ref().map(|code| code.listing).filter(|_| !is_replaceable(global));
        let raised = listing.and_then(|listing| listing.alignment(name)).unwrap_or(raised);
        Ok(GlobalInfo {
            name,
            space: global.space,
            size: size.filter(|&size| !is_replaceable(global) && size > 0),
            least_size: size.unwrap_or(0),
            align: align_of(global).max(raised),
            read_only: global.is_constant,
            initializer: global.initializer.as_deref().filter(|_| global.is_constant && !is_replaceable(global)),
            is_internal,
            may_be_absent: self.may_be_absent(name, &global.linkage)?,
        })
    }

    fn describe_function(&self, name: &'a Name, function: Option<&Function>) -> Result<GlobalInfo<'a>, String> {
        Ok(GlobalInfo {
            name,
            space: self.layout.program_space(),
            size: None,
            least_size: 1,
            align: function.and_then(|function| function.header.align).unwrap_or(1),
            read_only: true,
            initializer: None,
            is_internal: false,
            may_be_absent: self.may_be_absent(name, function.map_or(&[], |function| &function.header.linkage))?,
        })
    }

    fn may_be_absent(&self, name: &str, linkage: &[Name]) -> Result<bool, String> {
        match has(linkage, &["extern_weak"]) {
            true if self.is_machine() => Err(format!("the extern_weak symbol @{name} in assembly")),
            is_weak => Ok(is_weak),
        }
    }

    /// Adds the object that a target's own intrinsics access, if the module declares any of those.
    pub(super) fn add_hidden_memory(&mut self) {
        let module = self.side(Side::Source).module;
        let hidden = self.code.as_ref().and_then(|code| code.architecture.hidden_memory);
        if let Some(hidden) = hidden.filter(|hidden| module.functions.keys().any(|name| (hidden.is_used_by)(name))) {
            self.global_numbers.insert(hidden.name, FIRST_GLOBAL + self.globals.len() as u64);
            self.globals.push(GlobalInfo {
                name: hidden.name,
                space: hidden.space,
                size: Some(hidden.size),
                least_size: hidden.size,
                align: 16,
                read_only: false,
                initializer: None,
                is_internal: false,
                may_be_absent: false,
            });
        }
    }

    /// Makes each global hold its initializer at entry, as when a program starts.
    pub fn start_from_initializers(&mut self) {
        let module = self.side(Side::Source).module;
        let mut index = 0;
        while let Some(global) = self.globals.get_mut(index) {
            global.initializer = module.globals.get(global.name).and_then(|global| global.initializer.as_deref());
            // A global that cannot be described is refused when the run asks for its address.
            global.initializer.into_iter().for_each(|initializer| _ = self.use_constant(Side::Source, initializer));
            index += 1;
        }
    }

    /// Whether the compiler may have learned something about a global from the rest of its module: that it is never
    /// written, say, or that its address is never taken.
    pub fn is_known_to_compiler(&self, global: &GlobalInfo) -> bool {
        let modules: [&Module; 2] = [Side::Source, Side::Target].map(|side| self.side(side).module);
        global.is_internal && !global.read_only && !std::ptr::eq(modules[0], modules[1])
    }
}

fn same_contents(a: &Global, b: &Global) -> bool {
    a.ty == b.ty
        && a.space == b.space
        && a.is_constant == b.is_constant
        && (!a.is_constant || same_initializer(a.initializer.as_deref(), b.initializer.as_deref()))
}

/// Whether two initializers of one type are the same, however each is spelled.
fn same_initializer(a: Option<&Constant>, b: Option<&Constant>) -> bool {
    let Some((a, b)) = a.zip(b).filter(|(a, b)| a != b) else { return a == b };
    match (&a.kind, &b.kind) {
        (ConstantKind::Aggregate(first), ConstantKind::Aggregate(second)) => {
            first.iter().zip(second.iter()).all(|(a, b)| same_initializer(Some(a), Some(b)))
        }
        (ConstantKind::Aggregate(members), ConstantKind::Bytes(bytes))
        | (ConstantKind::Bytes(bytes), ConstantKind::Aggregate(members)) => {
            members.iter().map(|member| number(member)).eq(bytes.iter().map(|&byte| Some(byte.into())))
        }
        _ => is_zero(a) && is_zero(b),
    }
}

fn number(constant: &Constant) -> Option<u64> {
    if let ConstantKind::Bits(bits) = &constant.kind { bits.to_u64() } else { None }
}

fn is_zero(constant: &Constant) -> bool {
    match &constant.kind {
        ConstantKind::Aggregate(members) => members.iter().all(|member| is_zero(member)),
        ConstantKind::Bytes(bytes) => bytes.iter().all(|&byte| byte == 0),
        kind => *kind == ConstantKind::Zero || number(constant) == Some(0),
    }
}
