//! Finds two accesses from one base in one block, and brings them together.
//!
//! A load goes up to the first and a store goes down to the second. If something is in the way, the other one moves,
//! and takes along the arithmetic that depends on it or that it depends on.

use super::Cx;
use crate::Guard;
use crate::machine::{Area, At, Base, Id, Inst, Mem, Op, Reg};

/// The most instructions that a search looks at.
const WINDOW: usize = 96;

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub struct Obstacles: u8 {
        const WRITE = 1;
        const READ = 2;
        const SYNC = 4;
    }
}

/// Two accesses, and which of the instructions between them will come before both.
pub struct Meeting {
    at: At,
    goes_before: Vec<bool>,
}

impl Cx<'_> {
    /// The positions after an instruction that a search looks at.
    pub fn after(&self, at: At) -> impl Iterator<Item = At> + use<> {
        (at.index + 1..self.code.blocks[at.block].insts.len().min(at.index + WINDOW))
            .map(move |index| At { index, ..at })
    }

    /// Those before it, nearest first.
    pub fn before(&self, at: At) -> impl Iterator<Item = At> + use<> {
        (at.index.saturating_sub(WINDOW)..at.index).rev().map(move |index| At { index, ..at })
    }

    fn between(&self, first: At, second: At) -> impl DoubleEndedIterator<Item = &Inst> {
        self.code.blocks[first.block].insts[first.index + 1..second.index].iter().map(|&id| &self.code.insts[id])
    }

    /// What keeps an access from moving over the instructions between two places.
    fn obstacles(&self, moved: &Inst, first: At, second: At) -> Obstacles {
        let Some(mem) = moved.access().filter(|mem| !matches!(mem.base, Base::Area(Area::Parameters, _))) else {
            return Obstacles::empty();
        };
        let mut found = Obstacles::empty();
        for inst in self.between(first, second) {
            let other = inst.access();
            let orders = other
                .is_some_and(|other| other.acquires() || other.releases() || (other.volatile && inst.writes_memory()));
            if orders || matches!(inst.op, Op::Call(_) | Op::Fence(_) | Op::Barrier) {
                found |= Obstacles::SYNC;
            }
            if (inst.writes_memory() || moved.writes_memory())
                && other.is_some_and(|other| mem.may_overlap(other, self.target))
            {
                found |= if inst.writes_memory() { Obstacles::WRITE } else { Obstacles::READ };
            }
        }
        found
    }

    /// Asks whether an access, or what it read or wrote, may be carried between two places.
    pub fn cross(&self, moved: &Inst, first: At, second: At) -> Option<()> {
        let found = self.obstacles(moved, first, second);
        self.require(Guard::NoClobberBetween, !found.contains(Obstacles::WRITE))?;
        self.require(Guard::NoReadBetween, !found.contains(Obstacles::READ))?;
        self.require(Guard::NoSyncBetween, !found.contains(Obstacles::SYNC))
    }

    /// The first later access of the same kind and base for which `plan` has an answer, and that can be reached.
    pub fn neighbour<T>(&self, at: At, plan: impl Fn(&Mem, &Mem) -> Option<T>) -> Option<(Meeting, T)> {
        let op = Some(self.code.at(at).op).filter(|op| matches!(op, Op::Load | Op::Store))?;
        let first =
            self.single(at, op).filter(|mem| !matches!(mem.base, Base::Area(area, _) if area != Area::Parameters))?;
        self.after(at).find_map(|later| {
            let second = self.single(later, op).filter(|second| first.has_same_base(second))?;
            let planned = plan(first, second)?;
            self.require_plain(first).and_then(|()| self.require_plain(second))?;
            Some((Meeting { at, goes_before: self.meet(at, later)? }, planned))
        })
    }

    fn meet(&self, first: At, second: At) -> Option<Vec<bool>> {
        let stores = self.code.at(first).writes_memory();
        let (usual, other) = if stores { (first, second) } else { (second, first) };
        let is_clear = |moved: At| self.obstacles(self.code.at(moved), first, second).is_empty();
        if !is_clear(usual)
            && is_clear(other)
            && let Some(goes_before) = if stores { self.feeders(first, second) } else { self.bystanders(first, second) }
        {
            return Some(goes_before);
        }
        self.cross(self.code.at(usual), first, second)?;
        Some(vec![stores; second.index - first.index - 1])
    }

    /// The instructions in between that the second needs, if they can all move.
    fn feeders(&self, first: At, second: At) -> Option<Vec<bool>> {
        let mut needed: Vec<Reg> = self.code.at(second).inputs().collect();
        let feeds = |inst: &Inst| {
            let feeds = inst.defs.iter().any(|def| needed.contains(def));
            needed.extend(inst.inputs().filter(|_| feeds));
            (!feeds || inst.is_movable()).then_some(feeds)
        };
        let backward: Vec<bool> = self.between(first, second).rev().map(feeds).collect::<Option<_>>()?;
        Some(backward.into_iter().rev().collect())
    }

    /// The instructions in between that do not need the first, if all the others can move.
    fn bystanders(&self, first: At, second: At) -> Option<Vec<bool>> {
        let mut derived = self.code.at(first).defs.to_vec();
        let stands_by = |inst: &Inst| {
            let depends = inst.inputs().any(|reg| derived.contains(&reg));
            derived.extend(inst.defs.iter().filter(|_| depends));
            (!depends || inst.is_movable()).then_some(!depends)
        };
        self.between(first, second).map(stands_by).collect()
    }

    /// Puts the two side by side. Returns the place of the first, and both.
    pub fn gather(&mut self, Meeting { at, goes_before }: Meeting) -> (At, [Inst; 2]) {
        let ids = &mut self.code.blocks[at.block].insts[at.index..at.index + goes_before.len() + 2];
        let pair = [ids[0], ids[ids.len() - 1]];
        let side =
            |side: bool| ids[1..].iter().zip(&goes_before).filter(move |each| *each.1 == side).map(|each| *each.0);
        let order: Vec<Id> = side(true).chain(pair).chain(side(false)).collect();
        let index = at.index + side(true).count();
        ids.copy_from_slice(&order);
        (At { index, ..at }, pair.map(|id| self.code.insts[id].clone()))
    }

    /// Makes one instruction of the two, with the data of the one that `rank` puts first and then that of the other.
    pub fn concatenate(&mut self, meeting: Meeting, mem: Mem, rank: impl Fn(&Mem) -> i64) -> Option<()> {
        let (at, mut pair) = self.gather(meeting);
        pair.sort_by_key(|inst| inst.access().map(&rank));
        let [mut joined, second] = pair;
        joined.defs.extend(second.defs);
        joined.uses.extend(second.uses);
        self.replace(at, 2, |b| b.push(joined.accessing(mem.plain())))
    }
}
