//! Which local objects and tags a pointer in memory can name: those that were stored, or let out, before it was read.
//!
//! The answer depends on the state of memory alone, so both sides get the same term for the same read.

use super::{Data, Effect, LOCAL, Memory, OBJECT_BITS, TAG_BITS};
use crate::exec::Secrets;
use crate::path::Path;
use crate::term::{Op, Term, deeper};
use rustc_hash::FxHashMap;

/// The objects that a pointer may be into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Region {
    Local(Term),
    Foreign,
    Any,
}

/// For a region in a state, the secrets that it may hold, or `None` if there is no telling.
pub type Holdings = FxHashMap<(Memory, Region), Option<Secrets>>;

fn merge(secrets: &mut Secrets, more: impl IntoIterator<Item = Term>) {
    secrets.extend(more);
    secrets.sort_unstable();
    secrets.dedup();
}

impl Path<'_, '_> {
    /// A provenance that is `read`'s or a foreign one, in a form that shows which secrets it can name.
    pub fn spell_secrets(&mut self, provenance: Term, read: Term) -> Term {
        let applies = self.uses_rules() && !self.pair.is_machine();
        let Some(secrets) = applies.then(|| self.secrets_named_by(read)).flatten() else { return provenance };
        let asked = [self.object_of(provenance), self.tag_of(provenance)];
        let foreign = self.terms.extract(asked[0], 0, OBJECT_BITS - 1);
        let mut parts = [self.terms.resize(foreign, OBJECT_BITS), self.tag(0)];
        for secret in secrets {
            let part = usize::from(self.terms.width(secret) == TAG_BITS);
            let names_it = self.terms.eq(asked[part], secret);
            parts[part] = self.terms.ite(names_it, secret, parts[part]);
        }
        self.terms.concat(parts[1], parts[0])
    }

    fn region(&self, object: Term) -> Region {
        match self.terms.node(object) {
            _ if self.is_local(object) => Region::Local(object),
            node if node.op == Op::Small => Region::Foreign,
            node if node.op == Op::Concat && self.is_below_locals(node.args[0], node.args[1]) => Region::Foreign,
            _ => Region::Any,
        }
    }

    /// Whether the high bits of an object's number show that it is not a local one.
    fn is_below_locals(&self, high: Term, low: Term) -> bool {
        self.terms.as_u64(high).is_some_and(|high| (high << self.terms.width(low)) & LOCAL == 0)
    }

    fn secrets_named_by(&mut self, provenance: Term) -> Option<Secrets> {
        if let Some((_, state, at, _)) = self.as_read(provenance) {
            return self.holdings(state, self.region(at.object));
        }
        let mut secrets = Secrets::new();
        let parts = [self.object_of(provenance), self.tag_of(provenance)];
        let mut choices = Secrets::from_slice(&parts);
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(choice) = choices.pop() {
            let (node, is_tag) = (self.terms.node(choice), self.terms.width(choice) == TAG_BITS);
            match node.op {
                Op::Ite => choices.extend(node.args[1..].iter().copied().filter(|&arm| seen.insert(arm))),
                Op::Small if is_tag => merge(&mut secrets, (!self.terms.is_zero(choice)).then_some(choice)),
                _ if is_tag => return None,
                _ => match self.region(choice) {
                    Region::Local(object) => merge(&mut secrets, [object]),
                    Region::Foreign => {}
                    Region::Any => return None,
                },
            }
        }
        Some(secrets)
    }

    fn holdings(&mut self, state: Memory, region: Region) -> Option<Secrets> {
        if let Some(known) = self.index.holdings.get(&(state, region)) {
            return known.clone();
        }
        let Some((effect, before)) = self.log.last(state) else { return Some(Secrets::new()) };
        let effect = effect.clone();
        let found = deeper(|| {
            let mut secrets = self.holdings(before, region)?;
            merge(&mut secrets, self.secrets_brought_by(&effect, region)?);
            Some(secrets)
        });
        self.index.holdings.entry((state, region)).or_insert(found).clone()
    }

    fn secrets_brought_by(&mut self, effect: &Effect, region: Region) -> Option<Secrets> {
        let let_out = |path: &Self, event: u32| {
            path.source_run().events.get(event as usize).map(|event| event.let_out.clone()).unwrap_or_default()
        };
        let write = match effect {
            Effect::Call { event, .. } | Effect::Sync { event, .. } => return Some(let_out(self, *event)),
            Effect::Write(write) => write,
        };
        let written = self.region(write.loc.at.object);
        let mut secrets = match write.data {
            _ if written != region && written != Region::Any && region != Region::Any => Secrets::new(),
            Data::Value(value) | Data::Repeat(value) if value.provenance != Term::NO_PROVENANCE => {
                self.secrets_named_by(value.provenance)?
            }
            Data::Copy(state, from) => self.holdings(state, self.region(from.object))?,
            _ => Secrets::new(),
        };
        merge(&mut secrets, write.atomic.map(|event| let_out(self, event)).unwrap_or_default());
        Some(secrets)
    }
}
