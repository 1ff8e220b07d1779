//! Whether a breach of the table is known to show, with some caller and some other thread.
//!
//! `false` is always safe: it turns `invalid` into `unknown`. `true` assumes the best choice of twins.

use super::rules::{Role, Swap, scope_covers, swap};
use super::{Action, Defect, Event, Move};
use crate::path::Path;

impl Path<'_, '_> {
    /// Whether a breach is known to show, as opposed to being merely outside the table.
    pub(super) fn is_settled(
        &self,
        defect: Defect,
        source: Option<usize>,
        target: Option<usize>,
        overtaken: Option<usize>,
    ) -> bool {
        let (old, new) = (source.map(|index| &self.source.events[index]), target.map(|index| &self.run.events[index]));
        if old.into_iter().chain(new).any(|event| self.may_be_rewritten(&event.action)) {
            return false;
        }
        let (Some(index), Some(old)) = (source, old) else { return true };
        if defect == Defect::Dropped && old.action.access().is_some_and(|access| self.keeps_to_itself(access)) {
            return false;
        }
        let role = Role::of(&old.action);
        // LLVM folds a relaxed store into the plain one just before it, with which any reader would race.
        let is_relaxed_store = role.writes && !role.reads && !role.synchronizes() && !old.action.is_ordered();
        if defect == Defect::Dropped && is_relaxed_store && self.has_just_written_plainly(index) {
            return false;
        }
        if defect == Defect::Reordered {
            return overtaken.is_some_and(|first| {
                matches!(swap(&self.source.events[first].action, &old.action), Swap::No | Swap::IfApart)
            });
        }
        if old.action.is_ordered() && !matches!(defect, Defect::Weakened | Defect::ScopeNarrowed) {
            return true;
        }
        let has_moved = |other: &Event| {
            let same_bytes = old.action.access().zip(other.action.access()).is_none_or(|(a, b)| a.loc == b.loc);
            other.twin.is_none()
                && self.is_alike(&old.action, &other.action)
                && same_bytes
                && other.action.atomic() == old.action.atomic()
        };
        // An `unordered` load may be a speculated one, with the source's own load still there beside it.
        let may_be_speculated = new.is_some_and(|new| new.action.is_unordered()) && !role.writes;
        if may_be_speculated && self.run.events.iter().any(has_moved) {
            return false;
        }
        let is_beside =
            |other: &Event| other.twin.is_some_and(|twin| twin != index && self.only_dropped_between(twin, index));
        let kept = new.map_or(Role::default(), |new| Role::of(&new.action));
        // A fence, or something new or stronger, may do the job instead.
        let stands_in = |(position, other): (usize, &Event)| {
            let own = Role::of(&other.action);
            let is_new = other.twin.is_none_or(|twin| !Role::of(&self.source.events[twin].action).covers(own));
            let is_later = other.twin.map_or(target.is_none_or(|at| position > at), |twin| twin > index);
            let orders = if is_later { own.acquires && role.acquires } else { own.releases && role.releases };
            let is_enough =
                own.is_sequential && role.is_sequential || orders || (role.is_fence && own.with(kept).covers(role));
            let is_narrower = other.action.atomic().zip(old.action.atomic()).is_some_and(|(own, needed)| {
                scope_covers(self.pair.target, needed, own) && !scope_covers(self.pair.target, own, needed)
            });
            Some(position) != target
                && !is_narrower
                && ((own.is_fence && is_enough && (!role.is_fence || is_beside(other)))
                    || (is_new && own.synchronizes() && !has_moved(other)))
        };
        // A neighbour on the same bytes may hide that an access is gone.
        let hides_it = |(position, other): (usize, &Event)| {
            let same_bytes = old.action.access().zip(other.action.access()).is_some_and(|(a, b)| a.loc.touches(&b.loc));
            let (own, is_later) = (Role::of(&other.action), position > index);
            let publishes = |event: &Event| Role::of(&event.action).releases && !Role::of(&event.action).is_fence;
            let is_exposed = is_later && self.source.events[index + 1..position].iter().any(publishes);
            position != index && same_bytes && other.twin.is_some() && (!role.writes || (own.writes && !is_exposed))
        };
        let is_idle_load = !role.writes && !role.synchronizes() && !self.run.events.iter().any(has_moved);
        !(self.run.events.iter().enumerate().any(stands_in)
            || (defect == Defect::Dropped && (is_idle_load || self.source.events.iter().enumerate().any(hides_it))))
    }

    /// Whether an atomic access is to a local object that the target lets out later than the source, or not at all.
    fn keeps_to_itself(&self, access: &super::Observable) -> bool {
        let object = access.loc.at.object;
        let accesses = self.run.accesses.iter().filter(|other| other.is_atomic && other.loc == access.loc).count();
        let events = self.run.events.iter().filter_map(|event| event.action.access());
        let events = events.filter(|other| other.atomic.is_some() && other.loc == access.loc).count();
        !access.volatile && self.is_local(object) && (accesses > events || !self.may_be_found(object))
    }

    /// Whether the target has none of the source's events between two others, and none of its accesses there.
    fn only_dropped_between(&self, a: usize, b: usize) -> bool {
        let [from, to] = [a.min(b), a.max(b)].map(|index| self.source.events[index].position);
        self.source.events[a.min(b) + 1..a.max(b)].iter().all(|event| event.twin.is_none())
            && self.source.accesses[from..to]
                .iter()
                .all(|old| !self.run.accesses.iter().any(|new| new.is_write == old.is_write && new.loc == old.loc))
    }

    /// Whether a compiler may rightly remove an event or put others in its place.
    fn may_be_rewritten(&self, action: &Action) -> bool {
        let Action::Call(call) = action else {
            // A back end may make a fence and a load of an update that changes nothing.
            let is_idle = |access: &super::Observable| access.kind == Move::Update && access.written == access.read;
            // An access to an alloca whose place in the frame never shows is not told from a spill.
            let is_unplaced = |object| {
                self.is_on_stack(object)
                    && self.terms.as_u64(object).is_some_and(|number| self.placement(number).is_none())
            };
            return self.pair.is_machine()
                && action.access().is_some_and(|access| is_idle(access) || is_unplaced(access.loc.at.object));
        };
        if call.is_transfer() {
            // How many accesses it makes is open, but not that it makes some.
            let has_volatile = |events: &[Event]| events.iter().any(|event| event.action.is_volatile());
            return has_volatile(&self.source.events) && has_volatile(&self.run.events);
        }
        let only_locals = !call.changes.foreign && call.changes.objects.iter().all(|&object| self.is_local(object));
        call.is_transparent || (only_locals && call.always_returns() && !call.has_own_effects())
    }
}
