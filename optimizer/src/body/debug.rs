//! Keeps debug records from naming deleted values: they follow a replacement, or else say poison.

use ldst_ir::{Function, InstId, Metadata, MetadataId, Module, Op, Type, Value};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A debug record, or the call that older versions of LLVM use instead.
pub fn is_debug(op: &Op) -> bool {
    match op {
        Op::DebugRecord { .. } => true,
        Op::Call(call) => call.callee.as_global().is_some_and(|name| name.starts_with("llvm.dbg.")),
        _ => false,
    }
}

/// The operand that says where a variable is.
fn location(op: &Op) -> Option<&Metadata> {
    match op {
        Op::DebugRecord { operands, .. } => operands.first(),
        _ => match &op.as_call()?.arguments.first()?.value {
            Value::Metadata(metadata) => Some(metadata),
            _ => None,
        },
    }
}

pub struct DebugUses {
    records: Vec<InstId>,
    replacements: FxHashMap<InstId, Value>,
    /// The instructions in each `!DIArgList`. The list belongs to the module, so it is given up rather than changed.
    lists: FxHashMap<MetadataId, Vec<InstId>>,
}

impl DebugUses {
    pub fn new(module: &Module, function: &Function) -> DebugUses {
        let records: Vec<_> = function.body().filter(|(_, inst)| is_debug(&inst.op)).map(|(id, _)| id).collect();
        let mut lists: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for node in records.iter().filter_map(|&record| location(&function[record].op)?.as_node()) {
            module.node(node).for_each_reference(|reference| {
                if let Metadata::Value(Value::Inst(id)) = reference {
                    lists.entry(node).or_default().push(*id);
                }
            });
        }
        DebugUses { records, replacements: FxHashMap::default(), lists }
    }

    pub fn replace(&mut self, old: InstId, new: &Value) {
        if !self.records.is_empty() {
            self.replacements.insert(old, new.clone());
        }
    }

    pub fn repair(&self, function: &mut Function, exists: impl Fn(InstId) -> bool) {
        for &record in &self.records {
            let mut op = std::mem::replace(&mut function[record].op, Op::Unreachable);
            let repair = |metadata: &mut Metadata| self.repair_operand(function, metadata, &exists);
            match &mut op {
                Op::DebugRecord { operands, .. } => operands.iter_mut().for_each(repair),
                call => call.for_each_operand_mut(|operand| {
                    if let Value::Metadata(metadata) = operand {
                        repair(Arc::make_mut(metadata));
                    }
                }),
            }
            function[record].op = op;
        }
    }

    fn repair_operand(&self, function: &Function, metadata: &mut Metadata, exists: &impl Fn(InstId) -> bool) {
        if metadata
            .as_node()
            .and_then(|node| self.lists.get(&node))
            .is_some_and(|list| !list.iter().all(|&id| exists(id)))
        {
            *metadata = Metadata::Value(Value::poison(Type::BOOL));
        }
        let Metadata::Value(value) = metadata else { return };
        while let Value::Inst(id) = *value
            && !exists(id)
        {
            *value = self.replacements.get(&id).cloned().unwrap_or_else(|| Value::poison(function[id].ty.clone()));
        }
    }
}
