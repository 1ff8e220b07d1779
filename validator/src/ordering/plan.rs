//! Merging the source's atomics, where the target has fewer.
//!
//! Each merge picks one of the source's own behaviours: a load reads what its neighbour read or wrote, or nobody
//! sees a store before the next overwrites it. The neighbour that stays is strengthened to order all that both did.
//! A plan changes how the source runs, so the path is run again with it, and each merge is then checked once more.

use super::rules::{Role, Swap, join, swap};
use super::{Action, Move};
use crate::exec::{Lanes, Scalar};
use crate::memory::{Content, Loc};
use crate::pair::Side;
use crate::path::Path;
use crate::term::Term;
use itertools::Itertools;
use ldst_ir::Atomic;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    merges: Vec<Merge>,
    /// The source has taken a choice that it need not take.
    excused: bool,
    /// Which twin to take, each time that the target has several to choose from.
    picks: Vec<usize>,
    /// How many there were each time, and how many times there have been in this run.
    offered: Vec<usize>,
    point: usize,
}

#[derive(Clone, Debug, PartialEq)]
struct Merge {
    gone: u32,
    fate: Fate,
}

#[derive(Clone, Debug, PartialEq)]
enum Fate {
    /// Another event takes its place, and must then be at least this.
    Kept(usize, Option<Atomic>),
    /// No other thread can tell that it was made.
    Unseen,
    /// It is a store that changes nothing.
    Idle,
}

impl Plan {
    pub fn absorbs(&self, event: u32) -> bool {
        self.merges.iter().any(|merge| merge.gone == event)
    }

    pub(super) fn is_idle(&self, event: u32) -> bool {
        self.fate_of(event) == Some(&Fate::Idle)
    }

    /// Whether an event is merged into an earlier one.
    pub(super) fn repeats(&self, event: u32) -> bool {
        self.keeper_of(event).is_some_and(|keeper| keeper < event as usize)
    }

    pub fn has_merges(&self) -> bool {
        !self.merges.is_empty()
    }

    /// Which of `count` twins to take.
    pub fn pick(&mut self, count: usize) -> usize {
        if count < 2 {
            return 0;
        }
        self.point += 1;
        if self.offered.len() < self.point {
            self.offered.push(count);
        }
        self.picks.get(self.point - 1).copied().unwrap_or(0).min(count - 1)
    }

    pub fn start_run(&mut self) {
        self.point = 0;
        self.excused = false;
    }

    /// The plans that are `base` but for one other twin, from the last that this one picked on.
    pub fn alternatives(&self, base: &Plan) -> Vec<Plan> {
        let points = self.offered.iter().enumerate().skip(self.picks.len());
        let others = points.flat_map(|(point, &count)| (1..count).map(move |pick| (point, pick)));
        let plan = |(point, pick)| {
            let mut picks = self.picks.clone();
            picks.resize(point, 0);
            picks.push(pick);
            Plan { picks, ..base.clone() }
        };
        others.map(plan).collect()
    }

    /// The same merges with the usual twins, if this plan has both merges and other twins. A merge changes what is
    /// on offer, so the picks that led to it may no longer be the ones to make.
    pub fn without_picks(&self) -> Option<Plan> {
        (self.has_merges() && !self.picks.is_empty()).then(|| Plan { merges: self.merges.clone(), ..Plan::default() })
    }

    /// Whether two plans begin alike, and so lead to the same run.
    pub fn is_like(&self, other: &Plan) -> bool {
        self.picks == other.picks && self.merges == other.merges
    }

    pub fn excuse(&mut self) {
        self.excused = true;
    }

    pub fn withdraw_excuse(&mut self) {
        self.excused = false;
    }

    pub fn is_excused(&self) -> bool {
        self.excused
    }

    fn fate_of(&self, event: u32) -> Option<&Fate> {
        self.merges.iter().find(|merge| merge.gone == event).map(|merge| &merge.fate)
    }

    fn keeper_of(&self, event: u32) -> Option<usize> {
        if let &Fate::Kept(keeper, _) = self.fate_of(event)? { Some(keeper) } else { None }
    }
}

impl Path<'_, '_> {
    /// Makes the source's newest event as strong as the plan needs it.
    pub(super) fn strengthen(&mut self, id: u32) {
        let needs = self.plan.merges.iter().filter_map(|merge| match &merge.fate {
            Fate::Kept(keeper, needed) if *keeper == id as usize => needed.as_ref(),
            _ => None,
        });
        let own = self.run.events.last_mut().and_then(|event| event.action.atomic_mut());
        if let Some(own) = own.filter(|_| self.side == Side::Source) {
            *own = needs.fold(own.clone(), |all, needed| join(self.pair.target, &all, needed));
        }
    }

    /// What a load of the source reads if the plan merges it with an earlier access.
    pub(super) fn repeated_value(&mut self, id: u32, loc: &Loc) -> Option<Lanes> {
        let keeper = self.plan.keeper_of(id).filter(|_| self.side == Side::Source)?;
        let access = self.run.events.get(keeper)?.action.access().filter(|access| access.loc.contains(loc))?;
        let (mut lanes, whole) = (access.written.clone().or_else(|| access.read.clone())?, access.loc);
        if !whole.is_at(loc) {
            let part = Content::Value(self.as_one(&lanes), loc.at.offset - whole.at.offset);
            lanes = smallvec::smallvec![Scalar {
                provenance: Term::NO_PROVENANCE,
                ..self.materialize(part, loc.bytes?, false)
            }];
        }
        let ty = &self.function()[self.run.current?].ty;
        let is_pointer = lanes[0].provenance != Term::NO_PROVENANCE;
        let width: u32 = lanes.iter().map(|lane| self.terms.width(lane.bits)).sum();
        let fits = is_pointer == ty.address_space().is_some() && width == self.width(ty) * ty.lanes();
        fits.then(|| self.bitcast(lanes, ty))
    }

    /// Merges the first of the source's events that has no twin and can be merged. Says whether there was one.
    pub fn revise_plan(&mut self) -> bool {
        self.merge_one_of(self.source.events.len())
    }

    /// The same for a target that has stopped early. It may have done so only for want of a merge, which would give
    /// one of its events a twin, or have one do the job of an event that it has passed.
    pub fn revise_plan_so_far(&mut self) -> bool {
        let lacks_a_twin = self.run.events.iter().any(|event| event.twin.is_none() && !event.action.is_ordered());
        let passed = self.source.events.iter().rposition(|event| event.twin.is_some()).unwrap_or(0);
        let is_fence = |event: &&super::Event| matches!(event.action, Action::Fence(_));
        let fences = self.source.events[passed..].iter().take_while(is_fence).count();
        self.merge_one_of(if lacks_a_twin { self.source.events.len() } else { passed + fences })
    }

    /// Whether an event that is without a twin so far need not get one.
    pub(super) fn can_be_merged(&mut self, index: usize) -> bool {
        self.find_merge(index).is_some()
    }

    fn merge_one_of(&mut self, events: usize) -> bool {
        let waiting: Vec<usize> = (0..events).filter(|&index| self.is_waiting(index)).collect();
        let merge = waiting.into_iter().find_map(|gone| self.find_merge(gone));
        merge.map(|merge| self.plan.merges.push(merge)).is_some()
    }

    /// Whether a load that the plan just drops might have repeated an earlier access, though no rule says so.
    pub fn drops_possible_repeat(&self) -> bool {
        let events = &self.source.events;
        let dropped =
            self.plan.merges.iter().filter(|merge| merge.fate == Fate::Unseen).map(|merge| merge.gone as usize);
        dropped.filter_map(|gone| Some((gone, events.get(gone)?.action.access()?))).any(|(gone, load)| {
            let passable = events[..gone]
                .iter()
                .rev()
                .take_while_inclusive(|other| swap(&other.action, &events[gone].action) != Swap::No);
            (self.has_written_plainly(gone) && !load.is_held)
                || passable
                    .filter_map(|other| other.action.access())
                    .any(|other| other.atomic.is_some() && other.loc.touches(&load.loc))
        })
    }

    /// Makes each load of the source that can repeat an earlier access do so.
    pub fn plan_repeats(&mut self) -> Plan {
        let loads = (0..self.source.events.len())
            .filter(|&index| self.source.events[index].action.access().is_some_and(|a| a.kind == Move::Load));
        let loads: Vec<usize> = loads.collect();
        Plan {
            merges: loads
                .into_iter()
                .filter_map(|gone| self.find_merge(gone))
                .filter(|merge| matches!(merge.fate, Fate::Kept(..)))
                .collect(),
            ..Plan::default()
        }
    }

    fn find_merge(&mut self, gone: usize) -> Option<Merge> {
        let count = self.source.events.len();
        // First a neighbour that the target has, then a fence that is strong enough there, then the nearest.
        let mut neighbours: Vec<usize> =
            (0..count).filter(|&keeper| keeper != gone && !self.plan.absorbs(keeper as u32)).collect();
        let is_too_weak = |twin: usize| match (&self.source.events[gone].action, self.run.events.get(twin)) {
            (Action::Fence(needed), Some(super::Event { action: Action::Fence(own), .. })) => {
                join(self.pair.target, own, needed) != *own
            }
            _ => false,
        };
        neighbours.sort_by_key(|&keeper| {
            let twin = self.source.events[keeper].twin;
            (twin.is_none(), twin.is_some_and(is_too_weak), keeper.abs_diff(gone))
        });
        let kept = neighbours.into_iter().find_map(|keeper| Some(Fate::Kept(keeper, self.merge_into(gone, keeper)?)));
        let fate = kept
            .or_else(|| self.is_idle_store(gone).then_some(Fate::Idle))
            .or_else(|| self.is_unseen(gone).then_some(Fate::Unseen))?;
        Some(Merge { gone: gone as u32, fate })
    }

    /// Whether the plan's merge of an event is sound on the run that the plan led to.
    pub(super) fn absorption_holds(&mut self, gone: usize) -> bool {
        match self.plan.keeper_of(gone as u32) {
            None if self.plan.is_idle(gone as u32) => self.is_idle_store(gone),
            None => self.is_unseen(gone),
            Some(keeper) if keeper >= self.source.events.len() => false,
            Some(keeper) => self.merge_into(gone, keeper).is_some_and(|needed| {
                let own = self.source.events[keeper].action.atomic();
                needed.is_none_or(|needed| own.is_some_and(|own| join(self.pair.target, own, &needed) == *own))
            }),
        }
    }

    /// If `gone` may be merged into `keeper`, what `keeper` must then be at least.
    fn merge_into(&mut self, gone: usize, keeper: usize) -> Option<Option<Atomic>> {
        let [lost, kept] = [gone, keeper].map(|index| self.source.events[index].action.clone());
        let (own, is_later) = (lost.atomic().filter(|_| !lost.is_ordered() && kept.atomic().is_some())?, gone > keeper);
        let (role, plain) = (Role::of(&lost), self.plain_accesses_between(gone, keeper));
        // An acquire may move up over plain accesses, and a release down.
        let may_move = plain.is_empty() || if is_later { !role.releases } else { !role.acquires };
        let needed = match (lost.access(), kept.access()) {
            (None, None) => Some(own.clone()),
            // An unordered load may also take its value from part of a wider access.
            (Some(a), Some(b))
                if a.loc.is_at(&b.loc) || (a.kind == Move::Load && !role.is_coherent && b.loc.contains(&a.loc)) =>
            {
                let is_clobbered = plain.iter().any(|&(loc, is_write)| is_write && self.may_overlap(&loc, &a.loc));
                let rewrites = |old: &Option<Lanes>| {
                    a.written.iter().flatten().map(|l| l.bits).eq(old.iter().flatten().map(|l| l.bits))
                };
                match (a.kind, b.kind) {
                    (Move::Store, Move::Store) if !is_later => Some(own.clone()),
                    _ if !is_later || is_clobbered => return None,
                    // Reading one's own store acquires nothing.
                    (Move::Load, Move::Store) if !role.is_sequential => None,
                    (Move::Load, _) => Some(own.clone()),
                    (Move::Store, Move::Store) if rewrites(&b.written) => Some(own.clone()),
                    (Move::Store, Move::Load) if !role.is_coherent && rewrites(&b.read) => None,
                    _ => return None,
                }
            }
            _ => return None,
        };
        (may_move && self.may_travel(gone, keeper)).then_some(needed)
    }

    fn plain_accesses_between(&self, a: usize, b: usize) -> Vec<(Loc, bool)> {
        let [from, to] = [a.min(b), a.max(b)].map(|index| self.source.events[index].position);
        let is_own = |object| self.is_local(object) && !self.source.leaks.is_captured(object);
        let shared = self.source.accesses[from..to].iter().filter(|a| !a.is_atomic && !is_own(a.loc.at.object));
        shared.map(|access| (access.loc, access.is_write)).collect()
    }

    /// Whether an event may trade places with each one between it and `keeper`.
    fn may_travel(&mut self, gone: usize, keeper: usize) -> bool {
        (gone.min(keeper) + 1..gone.max(keeper)).all(|other| {
            let [first, second] =
                [gone.min(other), gone.max(other)].map(|index| self.source.events[index].action.clone());
            let locs = first.access().zip(second.access()).map(|(a, b)| (a.loc, b.loc));
            let is_in_reach = match (&self.source.events[other].action, self.source.events[gone].action.access()) {
                (Action::Call(call), Some(access)) => {
                    let reaches = |reach| self.glance(reach, &access.loc.at) != Some(false);
                    reaches(&call.changes) || (access.kind != Move::Load && reaches(&call.sees))
                }
                (Action::Call(call), None) => !call.changes.is_empty() || !call.sees.is_empty(),
                _ => false,
            };
            match swap(&first, &second) {
                _ if self.plan.absorbs(other as u32) => true,
                Swap::Yes => !is_in_reach,
                Swap::IfApart => locs.is_some_and(|(a, b)| self.are_apart(&a, &b)),
                Swap::Unsettled | Swap::No => false,
            }
        })
    }

    /// Promises about aliasing say nothing of two reads, so only offsets and objects count here.
    fn are_apart(&mut self, a: &Loc, b: &Loc) -> bool {
        let overlap = self.overlap_term(a, b);
        overlap == Term::FALSE
            || !self.pair.target.may_overlap(a.at.space, b.at.space)
            || (self.is_written(a) || self.is_written(b)) && !self.may_overlap(a, b)
    }

    fn is_written(&self, loc: &Loc) -> bool {
        self.source.accesses.iter().any(|access| access.is_write && access.loc == *loc)
    }
}
