//! Promises about aliasing: `noalias`, TBAA, scopes and invariant loads.
//!
//! Each promise says that two accesses, one of them a write, share no byte. Breaking it is undefined, so the
//! source's are assumed and the target's are claimed.

use super::ranges::{Ranges, overlap};
use super::tbaa::Tag;
use super::{Clock, Effect, Image, LOCAL, Loc, Memory, Place};
use crate::claim::{Fault, Rule};
use crate::exec::CallEvent;
use crate::ordering::{Action, Event};
use crate::pair::{Extent, Side};
use crate::path::Path;
use crate::term::{Field, Term};
use ldst_ir::{AddrSpace, InstId, MetadataId, MetadataKind};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A scope, its domain, and how often it had been declared when the access was made.
pub type Scope = (MetadataId, MetadataId, u32);

/// What an access's metadata promises.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Promises {
    pub tbaa: Option<Tag>,
    pub scopes: Vec<Scope>,
    pub outside: Vec<Scope>,
    pub invariant: bool,
}

#[derive(Clone, Debug)]
pub struct Access {
    pub inst: Option<InstId>,
    pub loc: Loc,
    pub guard: Term,
    pub is_write: bool,
    /// Whether it is an event that other threads may race with.
    pub is_atomic: bool,
    pub promises: Promises,
    /// See [`Scalar::origin`](crate::exec::Scalar::origin).
    pub origin: u32,
    /// How many calls that may write anywhere came before. Any of them may give memory another type.
    pub era: u32,
    pub clock: Clock,
    /// No other thread and no callee can reach the bytes yet.
    pub is_private: bool,
    /// Its place among the run's accesses.
    pub position: usize,
    /// The position of the first later store, through the same pointer, that gives the bytes another type.
    pub retyped_at: usize,
}

type Key = (Term, Term, AddrSpace);

/// A state of memory, and where and how many bytes were read in it.
type Read = (Memory, Place, i64);

/// The source's accesses and reads so far, by base.
#[derive(Default)]
pub struct SourceIndex {
    /// Indices of the accesses that carry promises.
    promising: FxHashMap<Key, SmallVec<[u32; 4]>>,
    has_invariants: bool,
    pub(super) reads: FxHashMap<Key, SmallVec<[Read; 4]>>,
    pub(super) image: Image,
    pub(super) holdings: super::secrets::Holdings,
}

impl Promises {
    pub fn is_empty(&self) -> bool {
        self.tbaa.is_none() && self.scopes.is_empty() && self.outside.is_empty() && !self.invariant
    }

    /// Whether all that `new` says of scopes follows from what this does.
    fn has_scopes_of(&self, new: &Promises) -> bool {
        let is_in_no_fewer = self.scopes.iter().all(|scope| new.scopes.contains(scope))
            && new.scopes.iter().all(|scope| self.scopes.iter().any(|own| own.1 == scope.1));
        (new.scopes.is_empty() || is_in_no_fewer) && new.outside.iter().all(|scope| self.outside.contains(scope))
    }

    /// Whether, in some domain, all of this access's scopes are among those that `other` stays outside of.
    pub fn is_avoided_by(&self, other: &Promises) -> bool {
        self.scopes.iter().any(|&(_, domain, _)| {
            self.scopes.iter().filter(|scope| scope.1 == domain).all(|scope| other.outside.contains(scope))
        })
    }
}

impl Path<'_, '_> {
    pub fn record(&mut self, access: Access) {
        if let Some(tag) = access.promises.tbaa.filter(|_| access.is_write && access.guard == Term::TRUE) {
            for index in (0..self.run.accesses.len()).rev() {
                let earlier = &self.run.accesses[index];
                if earlier.era != access.era {
                    break;
                }
                if earlier.origin == access.origin
                    && earlier.promises.tbaa.is_some_and(|old| self.pair.tags.excludes(old, tag))
                    && self.overlap_term(&earlier.loc.clone(), &access.loc) == Term::TRUE
                {
                    let retyped_at = &mut self.run.accesses[index].retyped_at;
                    *retyped_at = access.position.min(*retyped_at);
                }
            }
        }
        if self.side == Side::Source && !access.promises.is_empty() {
            self.index.promising.entry(access.loc.at.key()).or_default().push(self.run.accesses.len() as u32);
            self.index.has_invariants |= access.promises.invariant;
        }
        self.run.accesses.push(access);
    }

    /// The promise of metadata that keeps two accesses of one run apart, if any. `first` came first.
    fn metadata_promise(&self, first: &Access, second: &Access) -> Option<&'static str> {
        let (a, b) = (&first.promises, &second.promises);
        // The two sides of one copy may be the same bytes, whatever it promises about other accesses.
        if (!first.is_write && !second.is_write) || (first.inst == second.inst && first.is_write != second.is_write) {
            return None;
        }
        // Through one pointer, a store gives the bytes a new type, and only a load can get the type wrong.
        let typed = first.era == second.era
            && second.position <= first.retyped_at
            && (first.origin != second.origin || !second.is_write);
        let is_foreign = self.terms.as_u64(second.loc.at.object).is_none_or(|number| number & LOCAL == 0);
        if typed && a.tbaa.zip(b.tbaa).is_some_and(|(a, b)| self.pair.tags.excludes(a, b)) {
            Some("TBAA")
        } else if a.is_avoided_by(b) || b.is_avoided_by(a) {
            Some("!alias.scope and !noalias")
        } else {
            (a.invariant || (b.invariant && is_foreign)).then_some("!invariant.load")
        }
    }

    /// Whether exactly one of two tags is that of a `noalias` parameter of `side`, or they are two such.
    fn noalias_promise(&mut self, side: Side, a: Term, b: Term) -> Term {
        let function = self.pair.side(side);
        if a == b || function.noalias == 0 {
            return Term::FALSE;
        }
        if let (Some(a), Some(b)) = (self.terms.as_u64(a), self.terms.as_u64(b)) {
            return Term::of(function.is_noalias(a) || function.is_noalias(b));
        }
        let mut apart = Term::FALSE;
        for number in (1..64).filter(|&number| function.is_noalias(number)) {
            let tag = self.tag(number);
            let (first, second) = (self.coincide(a, tag), self.coincide(b, tag));
            let differ = self.terms.binary(crate::term::Binary::Xor, first, second);
            apart = self.terms.or(apart, differ);
        }
        apart
    }

    /// Whether the source's accesses that `accept` takes cover all of `loc`.
    fn source_covers(&self, loc: &Loc, mut accept: impl FnMut(u32, &Access) -> bool) -> bool {
        let Some(candidates) = self.index.promising.get(&loc.at.key()) else { return false };
        let mut covered = Ranges::default();
        candidates.iter().rev().any(|&index| {
            let access = &self.source_run().accesses[index as usize];
            // A transfer's guard says only that its length is not zero.
            let is_made = access.guard == Term::TRUE || access.loc.bytes.is_none();
            if !is_made || !(access.loc == *loc || access.loc.touches(loc)) || !accept(index, access) {
                return false;
            }
            let Some((own, wanted)) = access.loc.span().zip(loc.span()) else { return true };
            covered.insert(own);
            covered.covers(wanted)
        })
    }

    /// Whether the source promises that two locations, one of which is written, share no byte.
    ///
    /// For `noalias` that takes the target's accesses to keep the source's promise. [`Self::check_promises`] claims
    /// that they do, and the first that does not is reached with every value still exact.
    pub(super) fn promised_apart(&mut self, a: &Loc, b: &Loc) -> bool {
        let noalias = self.noalias_promise(Side::Source, a.at.tag, b.at.tag) == Term::TRUE
            && self.noalias_promise(self.side, a.at.tag, b.at.tag) == Term::TRUE;
        noalias || self.metadata_keeps_apart(a, b)
    }

    fn metadata_keeps_apart(&self, a: &Loc, b: &Loc) -> bool {
        !self.index.promising.is_empty()
            && self.source_covers(a, |i, first| {
                self.source_covers(b, |j, second| {
                    let (first, second) = if i < j { (first, second) } else { (second, first) };
                    // Through one pointer, the promise also depends on the stores in between.
                    first.origin != second.origin && self.metadata_promise(first, second).is_some()
                })
            })
    }

    /// Whether the bytes hold what they held at entry for as long as the source is defined.
    pub fn never_changes(&mut self, loc: &Loc) -> bool {
        let number = self.terms.as_u64(loc.at.object);
        number.and_then(|number| self.pair.global(number)).is_some_and(|global| global.read_only)
            || (self.index.has_invariants
                && self.is_foreign(loc.at.object)
                && self.source_covers(loc, |_, access| access.promises.invariant))
    }

    /// Whether two locations share a byte.
    pub fn overlap_term(&mut self, a: &Loc, b: &Loc) -> Term {
        let same_object = self.coincide(a.at.object, b.at.object);
        if same_object == Term::FALSE || !self.pair.target.may_overlap(a.at.space, b.at.space) {
            return Term::FALSE;
        }
        let (first, second) = (self.flat_address(a.at), self.flat_address(b.at));
        let starts_in = |path: &mut Self, outer: (Term, Term), inner: (Term, Term)| {
            let (inside, empty) = (path.lies_in(inner.0, outer.0, outer.1), path.terms.is_null(inner.1));
            let nonempty = path.terms.not(empty);
            path.terms.and(inside, nonempty)
        };
        let (a, b) = ((first, a.length), (second, b.length));
        let (forwards, backwards) = (starts_in(self, a, b), starts_in(self, b, a));
        let either = self.terms.or(forwards, backwards);
        self.terms.and(same_object, either)
    }

    /// Calls `found` with each pair of accesses that `side` promises to keep apart, the condition under which it
    /// does, and the promise's name.
    fn each_promise(
        &mut self,
        accesses: &[Access],
        side: Side,
        mut found: impl FnMut(&mut Self, [&Access; 2], Term, &'static str),
    ) {
        let has_noalias = self.pair.side(side).noalias != 0;
        if !has_noalias && accesses.iter().all(|access| access.promises.is_empty()) {
            return;
        }
        let footprints: Vec<_> = accesses.iter().map(|access| self.footprint(&access.loc)).collect();
        let settled = if side == Side::Target { self.settled_accesses() } else { 0 };
        for (index, second) in accesses.iter().enumerate().skip(settled) {
            for (position, first) in accesses[..index].iter().enumerate() {
                if !footprints[position].may_meet(&footprints[index]) || (!first.is_write && !second.is_write) {
                    continue;
                }
                let replaced = || {
                    let mut between = accesses[position + 1..index].iter();
                    first.origin == second.origin && between.any(|a| a.is_write && a.origin == second.origin)
                };
                match self.metadata_promise(first, second) {
                    Some(name) if name != "TBAA" || !replaced() => found(self, [first, second], Term::TRUE, name),
                    _ if has_noalias => match self.noalias_promise(side, first.loc.at.tag, second.loc.at.tag) {
                        Term::FALSE => {}
                        condition => found(self, [first, second], condition, "noalias"),
                    },
                    _ => {}
                }
            }
        }
    }

    fn is_kept(&mut self, [a, b]: [&Access; 2], condition: Term) -> Term {
        let overlaps = self.overlap_term(&a.loc, &b.loc);
        let broken = self.terms.all([overlaps, condition, a.guard, b.guard]);
        self.terms.not(broken)
    }

    /// Whether the metadata of a call says that it leaves an access's bytes alone.
    fn call_avoids(&self, event: &Event, access: &Access) -> bool {
        let Action::Call(call) = &event.action else { return false };
        let (a, b) = (&call.terms.aliasing, &access.promises);
        a.is_avoided_by(b)
            || b.is_avoided_by(a)
            || a.tbaa.zip(b.tbaa).is_some_and(|(a, b)| self.pair.tags.excludes(a, b))
    }

    /// Whether the source promises that one of its calls leaves some bytes alone.
    pub(super) fn source_call_avoids(&self, event: u32, loc: &Loc) -> bool {
        let is_kept = self.course.as_ref().is_some_and(|course| course.keeps(event, loc));
        if is_kept || self.route.as_ref().is_some_and(|route| route.keeps(event, loc)) {
            return true;
        }
        let event = self.source_run().events.get(event as usize).filter(|event| event.has_promises());
        event.is_some_and(|event| self.source_covers(loc, |_, access| self.call_avoids(event, access)))
    }

    /// The source's accesses that one of its calls promises to stay away from.
    pub fn avoided_by(&self, event: &Event) -> Vec<Loc> {
        let accesses =
            self.source.accesses.iter().filter(|access| event.has_promises() && self.call_avoids(event, access));
        accesses.filter(|access| access.guard == Term::TRUE).map(|access| access.loc).collect()
    }

    /// Whether no call and no other thread changes the bytes of an access: `only` one call, if that is given.
    fn stays_put(&mut self, access: &Access, mut state: Memory, only: Option<usize>) -> Term {
        let Some(bytes) = access.loc.bytes else { return Term::TRUE };
        let mut unchanged = Term::TRUE;
        while let Some((effect, before)) = self.log.last(state) {
            let counts = match effect {
                Effect::Write(_) => false,
                Effect::Call { event, .. } | Effect::Sync { event, .. } => {
                    only.is_none_or(|only| only == *event as usize)
                }
            };
            if counts {
                for (field, index) in itertools::iproduct!([Field::Bits, Field::Poison, Field::Provenance], 0..bytes) {
                    let [old, new] = [before, state].map(|s| self.lazy_read(field, s, access.loc.at.moved(index), 1));
                    let same = self.terms.same(old, new);
                    unchanged = self.terms.and(unchanged, same);
                }
            }
            state = before;
        }
        self.terms.implies(access.guard, unchanged)
    }

    /// The conditions under which the source keeps its promises.
    pub fn source_promises(&mut self) -> Vec<Term> {
        let (accesses, memory) = (self.source_run().accesses.clone(), self.source_run().memory);
        let mut conditions = Vec::new();
        self.each_promise(&accesses, Side::Source, |path, pair, condition, _| {
            conditions.push(path.is_kept(pair, condition))
        });
        for access in accesses.iter().filter(|access| access.promises.invariant) {
            conditions.push(self.stays_put(access, memory, None));
        }
        for (id, event) in self.source_run().events.clone().iter().enumerate().filter(|(_, event)| event.has_promises())
        {
            for access in &accesses {
                conditions.extend(self.call_avoids(event, access).then(|| self.stays_put(access, memory, Some(id))));
            }
        }
        conditions.retain(|&condition| condition != Term::TRUE);
        conditions
    }

    /// Claims that the target keeps its promises.
    pub fn check_promises(&mut self) {
        let accesses = std::mem::take(&mut self.run.accesses);
        let inherited = self.inherited_noalias(&accesses);
        if !inherited || accesses.iter().any(|access| !access.promises.is_empty()) {
            self.each_promise(&accesses, Side::Target, |path, [first, second], condition, name| {
                if path.uses_rules() && ((inherited && name == "noalias") || path.source_keeps_apart(first, second)) {
                    return;
                }
                let goal = path.is_kept([first, second], condition);
                path.run.current = second.inst;
                path.claim(goal, Fault::Undefined(Rule::Aliasing(name, first.inst)), None);
            });
        }
        for access in accesses.iter().filter(|access| access.promises.invariant) {
            if !(self.uses_rules() && self.source_covers(&access.loc, |_, known| known.promises.invariant)) {
                let goal = self.stays_put(access, self.run.memory, None);
                self.run.current = access.inst;
                self.claim(goal, Fault::Undefined(Rule::Aliasing("!invariant.load", None)), None);
            }
        }
        self.check_added_noalias(&accesses);
        self.check_call_promises(&accesses);
        if let Extent::Excerpt { may_read_more } = self.pair.extent {
            let is_new = |access: &Access| {
                !(self.is_inherited(access) || (may_read_more && !access.is_write && access.promises.is_empty()))
            };
            let is_bold =
                accesses.iter().any(is_new) || self.run.events.iter().any(|event| !self.inherits_promises(event));
            self.claim(
                Term::of(!is_bold),
                Fault::Undefined(Rule::Aliasing("an access outside the excerpt", None)),
                None,
            );
        }
        self.run.accesses = accesses;
    }

    /// Whether the source makes the same access with promises that are at least as strong.
    pub fn is_inherited(&self, access: &Access) -> bool {
        let new = &access.promises;
        self.source_accesses_cover(&access.loc, access.guard, |other| {
            let old = &other.promises;
            let same_type = new.tbaa.is_none_or(|tag| {
                old.tbaa.is_some_and(|own| self.pair.tags.implies(own, tag)) && other.era == access.era
            });
            (other.loc.at.tag == access.loc.at.tag && (other.is_write || !access.is_write))
                && same_type
                && old.has_scopes_of(new)
                && (old.invariant || !new.invariant)
        })
    }

    pub fn inherits_promises(&self, event: &Event) -> bool {
        let aliasing = |event: &Event| {
            if let Action::Call(call) = &event.action { Some(call.terms.aliasing.clone()) } else { None }
        };
        !event.has_promises() || event.twin.is_some_and(|twin| aliasing(&self.source.events[twin]) == aliasing(event))
    }

    /// Claims that the target's calls, and its accesses from the `first` on, promise nothing that the source's do not.
    /// They then break no promise together with accesses that are not on this path.
    pub fn claim_only_inherited(&mut self, first: usize, rename: impl Fn(&Promises) -> Option<Promises>) {
        let target = self.pair.side(Side::Target);
        let reads_invariants =
            || target.function.body().any(|(_, i)| i.attachment(&MetadataKind::InvariantLoad).is_some());
        let is_fine = |access: &Access| {
            let keeps_noalias = target.noalias == 0 || self.is_local(access.loc.at.object);
            rename(&access.promises).is_some_and(|promises| self.is_inherited(&Access { promises, ..access.clone() }))
                || (access.promises.is_empty() && keeps_noalias && !(access.is_write && reads_invariants()))
        };
        let is_old = |event: &Event| {
            let twin = event.twin.map(|twin| &self.source.events[twin].action);
            let (Action::Call(new), Some(Action::Call(old))) = (&event.action, twin) else {
                return !event.has_promises();
            };
            let old = &old.terms.aliasing;
            rename(&new.terms.aliasing)
                .is_some_and(|new| old.has_scopes_of(&new) && new.tbaa.is_none_or(|tag| old.tbaa == Some(tag)))
        };
        let holds = self.run.accesses[first..].iter().all(is_fine) && self.run.events.iter().all(is_old);
        self.claim(Term::of(holds), Fault::Undefined(Rule::Aliasing("an access on another path", None)), None);
    }

    fn check_call_promises(&mut self, accesses: &[Access]) {
        let promising: Vec<Event> = self.run.events.iter().filter(|event| event.has_promises()).cloned().collect();
        for (event, access) in itertools::iproduct!(&promising, accesses) {
            if let Some(twin) = event.twin
                && self.call_avoids(event, access)
                && !(self.uses_rules() && self.source_call_avoids(twin as u32, &access.loc))
            {
                let goal = self.stays_put(access, self.run.memory, Some(twin));
                self.run.current = event.inst;
                self.claim(goal, Fault::Undefined(Rule::Aliasing("the call's metadata", access.inst)), None);
            }
        }
    }

    fn source_keeps_apart(&mut self, first: &Access, second: &Access) -> bool {
        let (a, b) = (&first.loc, &second.loc);
        let invariant = |path: &Self, loc| path.source_covers(loc, |_, known| known.promises.invariant);
        let (read, written) = if first.is_write { (b, a) } else { (a, b) };
        (a.at.key() == b.at.key() && a.span().zip(b.span()).is_some_and(|(a, b)| overlap(a, b).is_none()))
            || self.surely_differ(a.at.object, b.at.object)
            || self.metadata_keeps_apart(a, b)
            || self.is_checked_apart(a, b)
            || (self.is_foreign(read.at.object)
                && invariant(self, read)
                && self.source_makes(written, Term::TRUE, true))
    }

    /// Whether the source accesses every byte of `loc` through the same tag whenever `guard` holds.
    fn source_makes(&self, loc: &Loc, guard: Term, as_write: bool) -> bool {
        self.source_accesses_cover(loc, guard, |access| {
            access.loc.at.tag == loc.at.tag && (access.is_write || !as_write)
        })
    }

    /// Whether the source's accesses that `accept` takes cover `loc` whenever `guard` holds.
    pub fn source_accesses_cover(&self, loc: &Loc, guard: Term, accept: impl Fn(&Access) -> bool) -> bool {
        let mut covered = Ranges::default();
        self.source.accesses.iter().any(|access| {
            let applies = access.loc.at.key() == loc.at.key() && (access.guard == Term::TRUE || access.guard == guard);
            match access.loc.span().zip(loc.span()) {
                _ if !applies => false,
                Some((own, wanted)) if overlap(own, wanted).is_some() && accept(access) => {
                    covered.insert(own);
                    covered.covers(wanted)
                }
                Some(_) => false,
                None => access.loc.at.offset == loc.at.offset && access.loc.length == loc.length && accept(access),
            }
        })
    }

    /// Whether the target's `noalias` promises follow from the source's, because it makes no new access.
    fn inherited_noalias(&mut self, target: &[Access]) -> bool {
        let (before, after) = (self.pair.side(Side::Source).noalias, self.pair.side(Side::Target).noalias);
        after == 0
            || (self.uses_rules()
                && after & !before == 0
                && target.iter().all(|access| self.source_makes(&access.loc, access.guard, access.is_write)))
    }

    /// A `noalias` that only the target has also promises that callees keep off what is accessed through it. Any
    /// callee that can reach the bytes through another pointer may break that.
    fn check_added_noalias(&mut self, target: &[Access]) {
        let added = self.pair.side(Side::Target).noalias & !self.pair.side(Side::Source).noalias;
        for number in (1..64).filter(|number| added >> number & 1 == 1) {
            let tag = self.tag(number);
            let mut uses: Vec<bool> =
                target.iter().filter(|access| access.loc.at.tag == tag).map(|access| access.is_write).collect();
            let calls = self.run.events.iter().filter_map(|event| {
                if let Action::Call(call) = &event.action { Some((event.inst, call.clone())) } else { None }
            });
            let calls: Vec<_> = calls.collect();
            let mut lent = calls.iter().flat_map(|(_, call)| {
                call.arguments.iter().flatten().map(|lane| (lane.provenance, !call.changes.is_empty()))
            });
            uses.extend(lent.find(|&(provenance, _)| self.tag_of(provenance) == tag).map(|(_, writes)| writes));
            let conflicts = |call: &CallEvent| {
                (call.changes.foreign && !uses.is_empty()) || (call.sees.foreign && uses.contains(&true))
            };
            let is_lent = uses.len() > target.iter().filter(|access| access.loc.at.tag == tag).count();
            let others = target
                .iter()
                .find(|access| is_lent && access.loc.at.tag != tag && !self.is_local(access.loc.at.object));
            let is_read = uses.contains(&true) && self.run.reads_anywhere();
            if let Some(inst) = calls
                .iter()
                .find(|(_, call)| conflicts(call))
                .map(|call| call.0)
                .or(others.map(|access| access.inst))
                .or(is_read.then_some(self.run.last))
            {
                self.run.current = inst;
                self.claim(Term::FALSE, Fault::Undefined(Rule::Aliasing("noalias", None)), None);
            }
        }
    }
}
