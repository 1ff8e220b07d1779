//! What the iterations of a loop do to a run, apart from its values, so that [`crate::induction`] can skip them.
//! [`crate::lockstep`] skips branches in the same way.
//!
//! A [`Drift`] may say more than any iteration does. That only gives callees and other threads more to work with.

use super::behaviour::{Behaviour, May};
use super::{CallEvent, Callee, Secrets};
use crate::memory::{Effect, Memory, Reach};
use crate::ordering::Action;
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::Term;
use ldst_ir::{MemoryEffects, MetadataId};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What a run has done so far.
#[derive(Clone, Default)]
pub struct Mark {
    pub accesses: usize,
    pub locals: usize,
    pub events: usize,
    /// How often this side has allocated.
    allocations: u32,
    /// The captured, the escaped and the exposed.
    secrets: [Secrets; 3],
    stored_pointers: usize,
    pub dead: Secrets,
    freed: usize,
    freeing: usize,
    freezes: usize,
    era: u32,
    /// How many accesses have had their bytes given another type.
    retyped: usize,
    scopes: FxHashMap<MetadataId, u32>,
}

/// What some iteration may do.
#[derive(Clone, Default, PartialEq)]
pub struct Drift {
    pub changes: Reach,
    pub has_events: bool,
    synchronizes: bool,
    frees: bool,
    retypes: bool,
    secrets: [Secrets; 3],
    scopes: Vec<MetadataId>,
}

fn include(set: &mut Secrets, more: impl IntoIterator<Item = Term>) {
    for secret in more {
        set.extend((!set.contains(&secret)).then_some(secret));
    }
}

impl Path<'_, '_> {
    pub fn mark(&mut self) -> Mark {
        let (stored, mut secrets) = (self.stored_secrets(), self.run.leaks.sets().map(|set| set.clone()));
        include(&mut secrets[1], stored);
        let run = &self.run;
        let allocas = self.pair.side(self.side).slots.iter().filter_map(|slot| run.visits.get(&slot.inst));
        Mark {
            accesses: run.accesses.len(),
            locals: self.objects.locals.len(),
            events: run.events.len(),
            allocations: allocas.map(|repeats| repeats + 1).sum::<u32>() + run.allocations.len() as u32,
            secrets,
            stored_pointers: run.leaks.stored_pointers().len(),
            dead: itertools::sorted(run.dead.iter().copied()).collect(),
            freed: run.freed.len(),
            freeing: run.freeing.len(),
            freezes: run.freezes.len(),
            era: run.era,
            retyped: run.accesses.iter().filter(|access| access.retyped_at != usize::MAX).count(),
            scopes: run.scope_declarations.clone(),
        }
    }

    fn stored_secrets(&mut self) -> Secrets {
        let stored: Vec<Term> = self.run.leaks.stored_pointers().iter().map(|stored| stored.0.provenance).collect();
        stored.into_iter().flat_map(|provenance| self.secrets_of(provenance)).collect()
    }

    /// Adds what one side did between two marks. `None` if it made or ended an object, which no drift covers.
    pub fn cover_marks(&self, drift: &mut Drift, from: &Mark, to: &Mark) -> Option<()> {
        for ((known, old), new) in drift.secrets.iter_mut().zip(&from.secrets).zip(&to.secrets) {
            include(known, new.iter().copied().filter(|secret| !old.contains(secret)));
        }
        let is_new = |(scope, count): &(&MetadataId, &u32)| from.scopes.get(scope) != Some(count);
        let declared: Vec<_> = to.scopes.iter().filter(is_new).map(|(&scope, _)| scope).collect();
        drift.scopes = itertools::Itertools::unique(drift.scopes.iter().copied().chain(declared)).collect();
        drift.has_events |= from.events != to.events;
        drift.frees |= from.freeing != to.freeing;
        drift.retypes |= (from.era, from.retyped) != (to.era, to.retyped);
        // Where a skipped iteration stored a parameter is forgotten, and with it whether that breaks a new promise.
        let [source, target] = [Side::Source, Side::Target].map(|side| &self.pair.side(side).function.params);
        let keeps_promises = from.stored_pointers == to.stored_pointers
            || source.iter().zip(target).all(|(old, new)| old.attributes == new.attributes);
        let objects = |mark: &Mark| (mark.allocations, mark.locals, mark.freed, mark.dead.clone());
        (keeps_promises && objects(from) == objects(to)).then_some(())
    }

    /// Adds the effects that lead from one state of memory to a later one.
    pub fn cover_effects(&self, drift: &mut Drift, from: Memory, mut to: Memory) {
        while to != from
            && let Some((effect, before)) = self.log.last(to)
        {
            let (objects, foreign) = match effect {
                Effect::Write(write) => (std::slice::from_ref(&write.loc.at.object), false),
                Effect::Call { reach, .. } | Effect::Sync { reach, .. } => (&reach.objects[..], reach.foreign),
            };
            drift.changes.foreign |= foreign || objects.iter().any(|&object| !self.is_local(object));
            include(&mut drift.changes.objects, objects.iter().copied().filter(|&object| self.is_local(object)));
            drift.synchronizes |= self.log.clock(to) != self.log.clock(before);
            to = before;
        }
    }

    /// Adds that a pointer is let out, so that an arbitrary one may stand for it.
    pub fn cover_pointer(&mut self, drift: &mut Drift, provenance: Term) {
        let secrets = self.secrets_of(provenance);
        drift.secrets[..2].iter_mut().for_each(|set| include(set, secrets.iter().copied()));
    }

    /// Lets out a drift's secrets and those of all stored pointers, since arbitrary bytes can name no others.
    pub fn let_out(&mut self, drift: &Drift) {
        let stored = self.stored_secrets();
        let sets = self.run.leaks.sets();
        include(sets[1], stored);
        sets.into_iter().zip(&drift.secrets).for_each(|(set, more)| include(set, more.iter().copied()));
    }

    pub fn set_dead(&mut self, dead: &Secrets) {
        self.run.dead.clone_from(dead);
    }

    /// Makes a cut an event that no other crosses, and gives its number.
    pub fn cut_event(&mut self, has_effects: bool) -> Step<u32> {
        let memory = if has_effects { MemoryEffects::ANY } else { MemoryEffects::NONE };
        let behaviour = Behaviour { memory, may: May::RETURN | May::SYNCHRONIZE, uses: Default::default() };
        let (callee, (arguments, sees, changes, terms)) = (Callee::Named("the loop".into()), Default::default());
        let event = CallEvent { callee, arguments, behaviour, sees, changes, is_transparent: false, terms };
        self.event(Action::Call(Box::new(event)))
    }

    fn reach_of(&mut self, drift: &Drift) -> Rc<Reach> {
        let mut reach = drift.changes.clone();
        if reach.foreign {
            include(&mut reach.objects, self.reach_of_others(&[]).objects);
        }
        Rc::new(reach)
    }

    /// Makes arbitrary the memory that a drift changes.
    pub fn skip_in_memory(&mut self, drift: &Drift, event: u32) {
        if !drift.changes.is_empty() || drift.synchronizes {
            let reach = self.reach_of(drift);
            self.apply(Effect::Call { event, reach, partial: false, synchronizes: drift.synchronizes });
        }
    }

    /// Applies what a drift does apart from memory and secrets.
    pub fn drift(&mut self, drift: &Drift) {
        if drift.frees {
            let reach = self.reach_of(drift);
            self.run.freeing.push(reach);
        }
        // A plain load is known to read what an atomic one did only within an era.
        self.run.era += u32::from(drift.retypes || (self.pair.has_atomics && !drift.changes.is_empty()));
        drift.scopes.iter().for_each(|&scope| *self.run.scope_declarations.entry(scope).or_default() += 1);
    }

    /// The source's `freeze`s before a mark have one value in all iterations, so no later one of the target is a twin,
    /// and no path may choose that value for itself.
    pub fn forget_source_choices(&mut self, mark: &Mark) {
        self.source.freezes[..mark.freezes].iter_mut().for_each(|freeze| freeze.2 = true);
    }
}
