//! Which alias scope of the target is which of the source, and which are new.
//!
//! Scopes mean the same under any renaming that keeps them and their domains apart, so the pairing is only a guess.
//! Each domain promises by itself, so one is new as a whole or not at all.

use crate::memory::Promises;
use crate::pair::{Pair, Side, SideInfo};
use itertools::Itertools;
use ldst_ir::{Function, MetadataId, MetadataKind, Op, Value};
use std::collections::{BTreeMap, BTreeSet};

/// A scope and its domain.
type Scope = (MetadataId, MetadataId);

pub struct Renaming {
    /// For each scope that some instruction of the target is in, the source's, if there is one. `None` within one
    /// module, where scopes keep their names.
    pairs: Option<BTreeMap<Scope, Option<Scope>>>,
    new_domains: Vec<MetadataId>,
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

/// Each scope that an instruction is in, with the parameter that each access in it goes through.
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
    found
}

/// Pairs scopes that are used with the same parameters. A copy of a loop keeps the old ones, so those are used most.
fn paired(source: &SideInfo, target: &SideInfo) -> BTreeMap<Scope, Option<Scope>> {
    let set = |roots: &[Option<u32>]| roots.iter().copied().collect::<BTreeSet<_>>();
    let (old, mut pairs) = (members(source), BTreeMap::<Scope, Option<Scope>>::new());
    for (scope, roots) in members(target).into_iter().sorted_by_key(|(_, roots)| std::cmp::Reverse(roots.len())) {
        let is_consistent = |twin: &Scope| {
            let mut paired = pairs.iter().filter_map(|(new, old)| Some((new, (*old)?)));
            paired.all(|(new, old)| old != *twin && (new.1 == scope.1) == (old.1 == twin.1))
        };
        let twin = old.iter().find(|(twin, others)| set(others) == set(&roots) && is_consistent(twin));
        pairs.insert(scope, twin.map(|(twin, _)| *twin));
    }
    pairs
}

impl Renaming {
    pub fn new(pair: &Pair) -> Renaming {
        let [source, target] = [Side::Source, Side::Target].map(|side| pair.side(side));
        let pairs = (!std::ptr::eq(source.module, target.module)).then(|| paired(source, target));
        let old = members(source);
        let is_new = |scope: &Scope| match &pairs {
            Some(pairs) => pairs[scope].is_none(),
            None => old.keys().all(|own| own.1 != scope.1),
        };
        let new_domains = members(target).into_keys().filter(is_new).map(|scope| scope.1).collect();
        Renaming { pairs, new_domains }
    }

    /// Whether each scope of the target is the source's of that name.
    pub fn is_identity(&self) -> bool {
        self.pairs.is_none() && self.new_domains.is_empty()
    }

    /// The target's promises in the source's names, unless one has no such name.
    pub fn apply(&self, promises: &Promises) -> Option<Promises> {
        self.new_part(promises).is_empty().then(|| self.old_part(promises))
    }

    /// The target's promises in the source's names, but for those in new domains.
    pub fn old_part(&self, promises: &Promises) -> Promises {
        // To stay out of a scope that nothing is in promises nothing.
        let twin = |scope: Scope| self.pairs.as_ref().map_or(Some(scope), |pairs| *pairs.get(&scope)?);
        let rename = |scopes: &[(MetadataId, MetadataId, u32)]| {
            let old = scopes.iter().filter(|scope| !self.new_domains.contains(&scope.1));
            old.filter_map(|&(scope, domain, count)| twin((scope, domain)).map(|twin| (twin.0, twin.1, count)))
                .collect()
        };
        Promises { scopes: rename(&promises.scopes), outside: rename(&promises.outside), ..promises.clone() }
    }

    /// The promises in new domains, as if no scope were ever declared again, which only makes them stronger.
    pub fn new_part(&self, promises: &Promises) -> Promises {
        let part = |scopes: &[(MetadataId, MetadataId, u32)]| {
            let new = scopes.iter().filter(|scope| self.new_domains.contains(&scope.1));
            new.map(|&(scope, domain, _)| (scope, domain, 0)).collect()
        };
        Promises { scopes: part(&promises.scopes), outside: part(&promises.outside), ..Promises::default() }
    }
}
