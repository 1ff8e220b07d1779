//! What the function has let out.
//!
//! A *secret* is the number of a local object or the tag of a parameter, as a constant term. It is *captured* once a
//! pointer with it has been stored anywhere or made an integer, and has *escaped* once a callee or another thread can
//! get at such a pointer. Until then a local object, and the bytes of a `noalias` parameter, are private.

use super::Scalar;
use crate::memory::{Content, LOCAL, Place, Reach, TAG_BITS};
use crate::pair::Side;
use crate::path::{Path, Step};
use crate::term::Term;
use ldst_ir::CaptureParts;
use smallvec::SmallVec;

pub type Secrets = SmallVec<[Term; 4]>;

#[derive(Clone, Default)]
pub struct Leaks {
    captured: Secrets,
    escaped: Secrets,
    /// Those whose address is known as an integer.
    exposed: Secrets,
    /// Each pointer with a secret that was stored, and where.
    stored: Vec<(Scalar, Place)>,
    /// The objects that were copied from, and where to.
    copies: Vec<(Term, Place)>,
}

fn insert(set: &mut Secrets, secret: Term) -> bool {
    let is_new = !set.contains(&secret);
    set.extend(is_new.then_some(secret));
    is_new
}

impl Leaks {
    pub fn is_captured(&self, secret: Term) -> bool {
        self.captured.contains(&secret)
    }

    /// The captured, the escaped and the exposed.
    pub(super) fn sets(&mut self) -> [&mut Secrets; 3] {
        [&mut self.captured, &mut self.escaped, &mut self.exposed]
    }

    pub fn stored_pointers(&self) -> &[(Scalar, Place)] {
        &self.stored
    }

    pub fn is_exposed(&self, secret: Term) -> bool {
        self.exposed.contains(&secret)
    }

    pub fn has_escaped(&self, secret: Term) -> bool {
        self.escaped.contains(&secret)
    }
}

impl Path<'_, '_> {
    /// The secrets that a provenance has, or for a choice between parameters may have.
    pub(super) fn secrets_of(&mut self, provenance: Term) -> Secrets {
        let mut secrets = Secrets::new();
        if provenance == Term::NO_PROVENANCE {
            return secrets;
        }
        let (object, tag) = (self.object_of(provenance), self.tag_of(provenance));
        secrets.extend(self.is_local(object).then_some(object));
        let mut choices = Secrets::from_slice(&[tag]);
        while let Some(choice) = choices.pop().filter(|_| choices.len() < 64) {
            match self.terms.node(choice) {
                node if node.op == crate::term::Op::Ite => choices.extend_from_slice(&node.args[1..]),
                _ if self.terms.as_u64(choice).is_some_and(|tag| tag != 0) => _ = insert(&mut secrets, choice),
                // A tag that comes from memory may be any that has been stored. Those of `noalias` parameters are
                // settled.
                node if node.op != crate::term::Op::Small => {
                    let captured = self
                        .run
                        .leaks
                        .captured
                        .iter()
                        .filter(|&&secret| self.is_tag(secret) && !self.is_noalias_tag(secret));
                    captured.for_each(|&secret| _ = insert(&mut secrets, secret));
                }
                _ => {}
            }
        }
        secrets
    }

    pub fn is_local(&self, object: Term) -> bool {
        self.terms.as_u64(object).is_some_and(|number| number & LOCAL != 0)
    }

    pub fn is_on_stack(&self, object: Term) -> bool {
        let local = self.terms.as_u64(object).and_then(|number| self.objects.local(number));
        local.is_some_and(|local| local.storage == crate::memory::Storage::Stack)
    }

    fn is_tag(&self, secret: Term) -> bool {
        self.terms.width(secret) == TAG_BITS
    }

    fn is_noalias_tag(&self, secret: Term) -> bool {
        self.is_tag(secret) && self.terms.as_u64(secret).is_some_and(|tag| self.pair.side(Side::Source).is_noalias(tag))
    }

    /// The local objects and `noalias` tags that have not escaped.
    pub fn private_secrets(&mut self) -> Secrets {
        let mut secrets = Secrets::new();
        for index in 0..self.objects.locals.len() {
            secrets.push(self.object(self.objects.locals[index].number));
        }
        let noalias = self.pair.side(Side::Source).noalias;
        secrets.extend((1..64).filter(|tag| noalias >> tag & 1 == 1).map(|tag| self.tag(tag)));
        secrets.retain(|secret| !self.run.leaks.has_escaped(*secret));
        secrets
    }

    pub fn is_private(&self, at: &Place) -> bool {
        let kept = |secret| !self.run.leaks.has_escaped(secret);
        (self.is_local(at.object) && kept(at.object)) || (self.is_noalias_tag(at.tag) && kept(at.tag))
    }

    /// The provenances of the stored pointers that others can find.
    pub(super) fn escaped_pointers(&mut self) -> Vec<Term> {
        let mut stored: Vec<Term> = self.run.leaks.stored.iter().map(|(pointer, _)| pointer.provenance).collect();
        stored
            .retain(|&provenance| self.secrets_of(provenance).iter().all(|&secret| self.run.leaks.has_escaped(secret)));
        stored
    }

    pub(super) fn exposed_locals(&self) -> Secrets {
        self.run.leaks.exposed.iter().copied().filter(|&secret| !self.is_tag(secret)).collect()
    }

    pub(super) fn has_exposed_noalias(&self) -> bool {
        self.run.leaks.exposed.iter().any(|&secret| self.is_noalias_tag(secret))
    }

    pub(super) fn expose(&mut self, pointer: Scalar) {
        for secret in self.secrets_of(pointer.provenance) {
            insert(&mut self.run.leaks.captured, secret);
            insert(&mut self.run.leaks.exposed, secret);
        }
    }

    /// Notes that bytes are read as an integer. If they may be a stored pointer, its address is now known.
    pub(super) fn note_read_as_integer(&mut self, first: Content) {
        if self.run.leaks.stored.is_empty() {
            return;
        }
        let read = self.materialize(first, 1, true);
        if self.terms.op(read.provenance) != crate::term::Op::Small && matches!(first, Content::Opaque(..)) {
            self.run.leaks.stored.clone().into_iter().for_each(|(pointer, _)| self.expose(pointer));
        }
        self.expose(read);
    }

    /// Lets a pointer out for good.
    pub fn escape(&mut self, pointer: Scalar) -> bool {
        let mut is_new = false;
        for secret in self.secrets_of(pointer.provenance) {
            insert(&mut self.run.leaks.captured, secret);
            is_new |= insert(&mut self.run.leaks.escaped, secret);
        }
        is_new
    }

    pub(super) fn note_stored(&mut self, value: Scalar, at: Place) -> Step {
        let secrets = self.secrets_of(value.provenance);
        if secrets.is_empty() {
            return Ok(());
        }
        secrets.into_iter().for_each(|secret| _ = insert(&mut self.run.leaks.captured, secret));
        self.run.leaks.stored.push((value, at));
        if self.is_local(at.object) { Ok(()) } else { self.note_capture(value, CaptureParts::all()) }
    }

    pub(super) fn note_copy(&mut self, from: Place, to: Place) {
        if !self.run.leaks.stored.is_empty() {
            self.run.leaks.copies.push((from.object, to));
        }
    }

    /// Lets out every pointer that is stored where others can now read: in memory that is not private, or in one of
    /// the objects that a callee is `lent`.
    fn spread_leaks(&mut self, lent: &Secrets) {
        let mut readable = lent.clone();
        loop {
            let is_readable = |path: &Self, readable: &Secrets, at: &Place| {
                !path.is_private(at) || readable.contains(&at.object) || readable.contains(&at.tag)
            };
            let mut changed = false;
            for index in 0..self.run.leaks.copies.len() {
                let (from, to) = self.run.leaks.copies[index];
                changed |= is_readable(self, &readable, &to) && insert(&mut readable, from);
            }
            for index in 0..self.run.leaks.stored.len() {
                let (pointer, at) = self.run.leaks.stored[index];
                let was_copied = self.run.leaks.copies.iter().any(|&(from, _)| !self.surely_differ(from, at.object));
                if is_readable(self, &readable, &at) && (was_copied || self.may_still_hold(at, pointer)) {
                    changed |= self.escape(pointer);
                    // A breach is recorded as a claim, and the run goes on.
                    if self.is_local(at.object) {
                        _ = self.note_found(pointer);
                    }
                }
            }
            if !changed {
                return;
            }
        }
    }

    /// Whether a stored pointer has not been seen to be overwritten.
    fn may_still_hold(&mut self, at: Place, pointer: Scalar) -> bool {
        match self.segments(self.run.memory, at, 1)[0].0 {
            Content::Opaque(..) if self.world.is_none() => true,
            content => self.materialize(content, 1, true).provenance == pointer.provenance,
        }
    }

    /// What the caller can reach once the run has ended.
    pub(super) fn reach_of_caller(&mut self) -> Reach {
        let (lanes, dead) = match self.run.end.clone() {
            super::End::Returned(lanes) => (lanes, ldst_ir::Flag::DeadOnReturn),
            super::End::Unwound(lanes) => (lanes, ldst_ir::Flag::DeadOnUnwind),
            super::End::Stuck => return Reach::default(),
        };
        lanes.into_iter().for_each(|lane| _ = self.escape(lane));
        // The caller has its own pointers to what `noalias` parameters point to.
        let noalias = self.private_secrets().into_iter().filter(|&secret| self.is_tag(secret)).collect();
        self.spread_leaks(&noalias);
        let on_heap = |&secret: &Term| self.is_local(secret) && !self.is_on_stack(secret);
        let objects = self.run.leaks.escaped.iter().chain(&self.run.leaks.exposed).copied().filter(on_heap).collect();
        let params = self.pair.side(Side::Source).function.params.iter().zip(1..64);
        let hidden = params.filter(|(param, _)| param.attributes.has(dead)).fold(0, |set, (_, tag)| set | 1 << tag);
        Reach { foreign: true, objects, hidden }
    }

    /// The secrets that what an event gives may name.
    pub fn secrets_known_to_others(&self) -> Secrets {
        // An address that is known only as an integer is enough for a proof to fear, but not to show a fault.
        let exposed = self.run.leaks.exposed.iter().filter(|_| self.world.is_none());
        let mut known: Secrets = self.run.leaks.escaped.iter().chain(exposed).copied().collect();
        known.sort_unstable();
        known.dedup();
        known
    }

    /// Whether another thread could know of a local object by now. A pointer that was stored plainly lets it out only
    /// at the next release, but one in a local object may have been stored atomically.
    pub fn may_be_found(&self, object: Term) -> bool {
        let is_captured = self.run.leaks.is_captured(object);
        if self.pair.is_machine() {
            return is_captured;
        }
        // The target's releases and acquires reach what their twins do.
        let twins = self.run.events.iter().filter_map(|event| self.source_run().events.get(event.twin?));
        if twins.filter_map(|twin| twin.shared.as_ref()).any(|reach| reach.objects.contains(&object)) {
            return true;
        }
        let known = self.secrets_known_to_others();
        let is_any_in_local = self.run.leaks.stored.iter().any(|(_, at)| self.is_local(at.object));
        known.contains(&object) || (is_captured && is_any_in_local && known.iter().any(|&secret| self.is_local(secret)))
    }

    /// What others can reach now, given pointers that they are lent without being allowed to keep them.
    pub fn reach_of_others(&mut self, lent: &[Scalar]) -> Reach {
        let mut known: Secrets = lent.iter().flat_map(|pointer| self.secrets_of(pointer.provenance)).collect();
        known.iter().for_each(|&secret| _ = insert(&mut self.run.leaks.captured, secret));
        self.spread_leaks(&known);
        known.extend(self.secrets_known_to_others());
        known.sort_unstable();
        known.dedup();
        let objects = known.iter().copied().filter(|&secret| !self.is_tag(secret) && !self.run.dead.contains(&secret));
        let tags = known.iter().filter(|&&secret| self.is_tag(secret)).filter_map(|&tag| self.terms.as_u64(tag));
        let hidden = tags.fold(self.pair.side(Side::Source).noalias, |hidden, tag| hidden & !(1 << tag));
        Reach { foreign: true, objects: objects.collect(), hidden }
    }
}
