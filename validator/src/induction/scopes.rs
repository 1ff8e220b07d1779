//! Which alias scope of the target is which of the source, when the two are in different modules.
//!
//! Scopes mean the same under any renaming that keeps them and their domains apart, so the pairing is only a guess.

use crate::memory::Promises;
use crate::pair::{Pair, Side, SideInfo};
use itertools::Itertools;
use ldst_ir::{Function, MetadataId, MetadataKind, Op, Value};
use std::collections::BTreeMap;

/// A scope and its domain.
type Scope = (MetadataId, MetadataId);

pub enum Renaming {
    Identity,
    /// For each scope that some instruction of the target is in, the source's, if there is one.
    Pairs(BTreeMap<Scope, Option<Scope>>),
}

/// The parameter that a pointer is plainly derived from.
fn root(function: &Function, pointer: &Value) -> Option<u32> {
    const DEEPEST: usize = 8;
    let Value::Inst(id) = pointer else { return if let Value::Param(index) = pointer { Some(*index) } else { None } };
    let mut pending = vec![*id];
    for next in 0..DEEPEST {
        let bases = match &function[*pending.get(next)?].op {
            Op::Gep { base, .. } => vec![base],
            Op::Phi { incoming, .. } => incoming.iter().map(|(value, _)| value).collect(),
            _ => Vec::new(),
        };
        for base in bases {
            match base {
                Value::Param(index) => return Some(*index),
                Value::Inst(id) => pending.push(*id),
                _ => {}
            }
        }
    }
    None
}

/// Each scope that an instruction is in, with the parameters that are accessed in it.
fn members(side: &SideInfo) -> BTreeMap<Scope, Vec<Option<u32>>> {
    let (mut found, operands) = (BTreeMap::<Scope, Vec<_>>::new(), |node| side.module.node(node).operands());
    for (_, inst) in side.function.body() {
        let scopes = inst.attachment(&MetadataKind::AliasScope).into_iter().flat_map(operands);
        for scope in scopes.filter_map(|scope| Some((scope.as_node()?, operands(scope.as_node()?).get(1)?.as_node()?)))
        {
            let roots = found.entry(scope).or_default();
            if let Op::Load { pointer, .. } | Op::Store { pointer, .. } = &inst.op {
                roots.push(root(side.function, pointer));
            }
        }
    }
    found.into_iter().map(|(scope, roots)| (scope, roots.into_iter().sorted().dedup().collect())).collect()
}

impl Renaming {
    pub fn new(pair: &Pair) -> Renaming {
        let [source, target] = [Side::Source, Side::Target].map(|side| pair.side(side));
        if std::ptr::eq(source.module, target.module) {
            return Renaming::Identity;
        }
        let (old, mut pairs) = (members(source), BTreeMap::<Scope, Option<Scope>>::new());
        for (scope, roots) in members(target) {
            let is_consistent = |twin: &Scope| {
                let mut paired = pairs.iter().filter_map(|(new, old)| Some((new, (*old)?)));
                paired.all(|(new, old)| old != *twin && (new.1 == scope.1) == (old.1 == twin.1))
            };
            let twin = old.iter().find(|(twin, others)| **others == roots && is_consistent(twin));
            pairs.insert(scope, twin.map(|(twin, _)| *twin));
        }
        Renaming::Pairs(pairs)
    }

    /// The target's promises in the source's names, unless one has no such name.
    pub fn apply(&self, promises: &Promises) -> Option<Promises> {
        let Renaming::Pairs(pairs) = self else { return Some(promises.clone()) };
        // To stay out of a scope that nothing is in promises nothing.
        let rename = |scopes: &[(MetadataId, MetadataId, u32)]| {
            let known =
                scopes.iter().filter_map(|&(scope, domain, count)| Some((*pairs.get(&(scope, domain))?, count)));
            known.map(|(twin, count)| twin.map(|(scope, domain)| (scope, domain, count))).collect::<Option<Vec<_>>>()
        };
        Some(Promises { scopes: rename(&promises.scopes)?, outside: rename(&promises.outside)?, ..promises.clone() })
    }
}
