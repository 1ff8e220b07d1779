//! Copies a function, with what it needs, from one module to another.
//!
//! Other functions come as declarations, unless an alias or a block's address needs their bodies. Variables keep
//! their initializers. Metadata is copied and renumbered.

use crate::uses::Uses;
use crate::{AliasKind, Attachment, ByName, Constant, ConstantKind, Function, Header, Metadata, MetadataBody};
use crate::{MetadataId, Module, Name, Op, Value};
use std::sync::Arc;

/// The linkage keywords that a declaration can have.
const DECLARATION_LINKAGE: &[&str] = &["extern_weak", "dso_local", "hidden", "protected", "dllimport"];
const COMPILE_UNITS: &str = "llvm.dbg.cu";
const FLAGS: &str = "llvm.module.flags";

/// What to do with a variable or a function whose name the receiving module has already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnClash {
    /// They are the same thing, as in a module and its optimized form. The receiver's stays.
    Share,
    /// They are unrelated, and the newcomer gets a new name. Declarations of functions are shared if they are equal.
    Rename,
}

impl Function {
    /// The declaration of this function.
    pub fn declaration(&self) -> Function {
        let Header { linkage, convention, variadic, unnamed_addr, space, .. } = &self.header;
        let header = Header {
            linkage: linkage.iter().filter(|word| DECLARATION_LINKAGE.contains(&word.as_str())).cloned().collect(),
            convention: convention.clone(),
            variadic: *variadic,
            unnamed_addr: unnamed_addr.clone(),
            space: *space,
            ..Header::default()
        };
        let mut params = self.params.clone();
        params.iter_mut().for_each(|param| param.name = None);
        Function {
            result_attributes: self.result_attributes.clone(),
            attributes: self.attributes.clone(),
            header,
            ..Function::new(self.name.clone(), self.result.clone(), params)
        }
    }
}

impl Module {
    /// A module of `function` and only what it needs. The function need not be in this module.
    pub fn extract(&self, function: &Function) -> Module {
        let mut module = Module { triple: self.triple.clone(), layout: self.layout.clone(), ..Module::default() };
        let function = module.import(self, function, OnClash::Share);
        module.functions.shift_remove(&function.name);
        module.functions.insert(function.name.clone(), function);
        module
    }

    /// Copies what `function` needs from the module `from`, and returns the function as it reads in this module,
    /// for the caller to name and to insert. If it mentions itself, it gets a declaration like any other.
    pub fn import(&mut self, from: &Module, function: &Function, on_clash: OnClash) -> Function {
        let flags = from.named_metadata.get(FLAGS).filter(|_| !self.named_metadata.contains_key(FLAGS));
        let (uses, functions) = needs(from, function, flags.map_or(&[], Vec::as_slice));
        let clashes = uses.symbols.iter().filter(|&name| {
            let same_declaration = functions.get(name).is_some_and(|new| self.functions.get(name) == Some(new));
            on_clash == OnClash::Rename && self.space_of(name).is_some() && !same_declaration && !is_intrinsic(name)
        });
        let renamed = clashes.map(|name| (name.clone(), self.fresh_name(name, from))).collect();
        let map = Map { uses: &uses, first_node: self.metadata.len() as u32, renamed };
        self.import_nodes(from, &map);
        if let Some(flags) = flags {
            self.named_metadata.insert(FLAGS.into(), flags.iter().map(|&id| map.node(id)).collect());
        }
        self.import_symbols(from, functions, &map);
        self.types.extend(uses.types.clone());
        self.gep_ranges.extend(from.gep_ranges.clone());
        self.import_comdat(from, &function.header.comdat);
        map.function(function.clone())
    }

    fn fresh_name(&self, name: &str, other: &Module) -> Name {
        let first = self.globals.len() + self.functions.len();
        let mut candidates = (first..).map(|number| Name::from(format!("{name}.{number}")));
        candidates.find(|name| self.space_of(name).or(other.space_of(name)).is_none()).expect("numbers do not run out")
    }

    fn import_nodes(&mut self, from: &Module, map: &Map) {
        for &id in &map.uses.nodes {
            let mut node = from.node(id).clone();
            node.for_each_reference_mut(|metadata| map.metadata(metadata));
            if matches!(&node.body, MetadataBody::Specialized(name, _) if name == "DICompileUnit") {
                self.named_metadata.entry(COMPILE_UNITS.into()).or_default().push(map.node(id));
            }
            self.add_node(node);
        }
    }

    fn import_symbols(&mut self, from: &Module, mut functions: ByName<Function>, map: &Map) {
        for old_name in &map.uses.symbols {
            let name = map.renamed.get(old_name).unwrap_or(old_name).clone();
            if self.space_of(&name).is_some() {
                continue;
            }
            if let Some(function) = functions.swap_remove(old_name) {
                self.import_comdat(from, &function.header.comdat);
                self.functions.insert(name.clone(), Function { name, ..map.function(function) });
            } else if let Some(mut global) = from.globals.get(old_name).cloned() {
                global.initializer.iter_mut().for_each(|initializer| map.constant(initializer));
                map.attachments(&mut global.metadata);
                self.import_comdat(from, &global.comdat);
                self.globals.insert(name, global);
            } else if let Some(mut alias) = from.aliases.get(old_name).cloned() {
                map.constant(&mut alias.aliasee);
                self.aliases.insert(name, alias);
            }
        }
    }

    fn import_comdat(&mut self, from: &Module, name: &Option<Name>) {
        let comdat = name.as_ref().and_then(|name| from.comdats.get_key_value(name));
        self.comdats.extend(comdat.map(|(name, kind)| (name.clone(), kind.clone())));
    }
}

fn is_intrinsic(name: &str) -> bool {
    name.starts_with("llvm.")
}

/// Everything that `function` and the nodes `roots` need, and the form in which each function among it is needed.
fn needs<'a>(from: &'a Module, function: &Function, roots: &[MetadataId]) -> (Uses<'a>, ByName<Function>) {
    let (mut uses, mut functions) = (Uses::new(from), ByName::<Function>::default());
    uses.function(function);
    uses.nodes.extend(roots);
    let (mut symbols_seen, mut bodies_seen) = (0, 0);
    loop {
        uses.follow_nodes();
        let needed = if let Some(name) = uses.symbols.get_index(symbols_seen).cloned() {
            symbols_seen += 1;
            follow_symbol(from, &name, &mut uses)
        } else if let Some(name) = uses.entered.get_index(bodies_seen) {
            bodies_seen += 1;
            from.functions.get(name).filter(|_| *name != function.name).cloned()
        } else {
            return (uses, functions);
        };
        if let Some(needed) = needed {
            uses.function(&needed);
            functions.insert(needed.name.clone(), needed);
        }
    }
}

/// Adds what a variable or an alias mentions. Returns the declaration of a function, or of an alias of one.
fn follow_symbol(from: &Module, name: &Name, uses: &mut Uses) -> Option<Function> {
    if let Some(global) = from.globals.get(name) {
        uses.global(global);
    }
    let Some(alias) = from.aliases.get(name) else { return from.functions.get(name).map(Function::declaration) };
    if let ConstantKind::Global(aliasee) = &alias.aliasee.kind
        && let (AliasKind::Alias, Some(function)) = (alias.kind, from.functions.get(aliasee))
    {
        return Some(Function { name: name.clone(), ..function.declaration() });
    }
    let mut own = Uses::new(from);
    own.constant(&alias.aliasee);
    uses.entered.extend(own.symbols);
    uses.ty(&alias.ty);
    uses.constant(&alias.aliasee);
    None
}

/// How references change on the way into the receiving module.
struct Map<'a> {
    uses: &'a Uses<'a>,
    first_node: u32,
    renamed: ByName<Name>,
}

impl Map<'_> {
    fn node(&self, id: MetadataId) -> MetadataId {
        MetadataId(self.first_node + self.uses.nodes.get_index_of(&id).expect("every node in use was found") as u32)
    }

    fn function(&self, mut function: Function) -> Function {
        self.attachments(&mut function.header.metadata);
        function.header.constants.iter_mut().for_each(|(_, constant)| self.constant(constant));
        for &id in function.blocks.iter().flat_map(|block| &block.insts) {
            let inst = &mut function.insts[id.0 as usize];
            self.attachments(&mut inst.metadata);
            inst.op.for_each_operand_mut(|value| self.value(value));
            if let Op::DebugRecord { operands, .. } = &mut inst.op {
                operands.iter_mut().for_each(|operand| self.metadata(operand));
            }
        }
        function
    }

    fn attachments(&self, attachments: &mut [Attachment]) {
        attachments.iter_mut().for_each(|attachment| attachment.node = self.node(attachment.node));
    }

    fn metadata(&self, metadata: &mut Metadata) {
        match metadata {
            Metadata::Node(id) => *id = self.node(*id),
            Metadata::Value(value) => self.value(value),
            Metadata::Null | Metadata::String(_) => {}
        }
    }

    fn value(&self, value: &mut Value) {
        match value {
            Value::Const(constant) => self.constant(constant),
            Value::Metadata(metadata) => self.metadata(Arc::make_mut(metadata)),
            Value::Param(_) | Value::Inst(_) => {}
        }
    }

    fn constant(&self, constant: &mut Arc<Constant>) {
        if self.renamed.is_empty() {
            return;
        }
        match &mut Arc::make_mut(constant).kind {
            ConstantKind::Global(name) => *name = self.renamed.get(name).unwrap_or(name).clone(),
            ConstantKind::Aggregate(members) => members.iter_mut().for_each(|member| self.constant(member)),
            ConstantKind::Splat(lane) => self.constant(lane),
            ConstantKind::Expr(op) => op.for_each_operand_mut(|value| self.value(value)),
            _ => {}
        }
    }
}
