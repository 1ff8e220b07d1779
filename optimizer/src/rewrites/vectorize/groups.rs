//! Which accesses of a loop become one wide access, and whether that keeps every dependence.
//!
//! A group is the loads, or the stores, of the fields of one element of an array. Its wide load comes where its first
//! load did, and its wide store where its last store did.

use crate::analysis::Location;
use crate::rewrites::prelude::*;
use ldst_ir::Captures;
use std::ops::RangeInclusive;

const MOST_LANES: u32 = 4;
const MOST_FIELDS: i64 = 4;
const MOST_CHECKS: usize = 6;

pub struct Group<'a> {
    /// By field. The first is never a gap.
    pub fields: Vec<Option<Transfer<'a>>>,
    pub first: Transfer<'a>,
    /// The access in whose place the wide one is made.
    pub leader: InstId,
    pub is_store: bool,
}

/// The wide loop may run only if the second group does not start at one of these distances from the first.
pub struct Check {
    pub groups: [usize; 2],
    pub distances: RangeInclusive<i64>,
}

pub struct Plan<'a> {
    pub lanes: u32,
    /// In the order of their leaders.
    pub groups: Vec<Group<'a>>,
    pub checks: Vec<Check>,
}

impl<'a> Group<'a> {
    pub fn members(&self) -> impl Iterator<Item = Transfer<'a>> {
        self.fields.iter().flatten().copied()
    }

    pub fn has_gap(&self) -> bool {
        self.fields.iter().any(Option::is_none)
    }

    fn stride(&self) -> i64 {
        self.fields.len() as i64 * i64::from(self.first.size())
    }
}

impl Plan<'_> {
    pub fn ends_in_gap(&self) -> bool {
        self.groups.iter().any(|group| !group.is_store && group.fields.last().is_some_and(Option::is_none))
    }
}

/// `accesses` are those of an iteration, in order, each with the bytes by which it moves.
pub fn plan<'a>(cx: &Cx<'a>, accesses: &[(Transfer<'a>, i64)]) -> Option<Plan<'a>> {
    let position = |id| accesses.iter().position(|(access, _)| access.id == id);
    let mut groups = group(cx, accesses)?;
    for group in &mut groups {
        let members = group.members().map(|member| member.id);
        let leader = if group.is_store {
            members.max_by_key(|&id| position(id))
        } else {
            members.min_by_key(|&id| position(id))
        };
        group.leader = leader?;
        cx.require(NoGap, !(group.is_store && group.has_gap()))?;
        when(!group.has_gap() || cx.tolerates_extra_reads(group.first.location))?;
    }
    groups.sort_by_key(|group| position(group.leader));
    let fitting = |group: &Group| cx.target.space(group.first.location.space).widest_access / group.first.size();
    let lanes = groups.iter().map(fitting).min()?.min(MOST_LANES);
    let is_legal = |Group { first, .. }: &Group| cx.is_legal(first.location.space, lanes * first.size(), first.align());
    when(lanes > 1 && groups.iter().all(is_legal))?;
    let mut plan = Plan { lanes, groups, checks: Vec::new() };
    let group_of = |plan: &Plan, id| plan.groups.iter().position(|group| group.members().any(|member| member.id == id));
    for (index, (late, _)) in accesses.iter().enumerate() {
        for (early, _) in &accesses[..index] {
            let groups = [group_of(&plan, early.id)?, group_of(&plan, late.id)?];
            keep_dependence(cx, &mut plan, groups, [early, late])?;
        }
    }
    (plan.checks.len() <= MOST_CHECKS).then_some(plan)
}

fn group<'a>(cx: &Cx<'a>, accesses: &[(Transfer<'a>, i64)]) -> Option<Vec<Group<'a>>> {
    let (mut groups, mut sorted) = (Vec::<Group>::new(), accesses.to_vec());
    sorted.sort_by_key(|(access, _)| access.location.offset);
    for (access, stride) in sorted {
        let (size, is_store) = (i64::from(access.size()), !is_load(cx.op(access.id)));
        when(stride % size == 0 && (1..=MOST_FIELDS).contains(&(stride / size)))?;
        let vacancy = groups.iter_mut().filter(|group| group.is_store == is_store).find_map(|group| {
            let distance = group.first.location.distance_to(access.location)?;
            when(group.first.ty == access.ty && distance % size == 0)?;
            group.fields.get_mut((distance / size) as usize).filter(|field| field.is_none())
        });
        if let Some(field) = vacancy {
            *field = Some(access);
        } else {
            let fields = (0..stride / size).map(|field| (field == 0).then_some(access)).collect();
            groups.push(Group { fields, first: access, leader: access.id, is_store });
        }
    }
    Some(groups)
}

/// Asks that two accesses which the wide loop makes in another order share no byte, or has that checked.
fn keep_dependence(cx: &Cx, plan: &mut Plan, groups: [usize; 2], [early, late]: [&Transfer; 2]) -> Option<()> {
    let [first, second] = groups.map(|index| &plan.groups[index]);
    let anywhere = |access: &Transfer| Location { size: None, spread: None, ..*access.location };
    let is_apart = cx.overlap(&anywhere(early), &anywhere(late), Hazards::empty()).is_empty();
    if groups[0] == groups[1] || !(first.is_store || second.is_store) || is_apart {
        return Some(());
    }
    when(first.stride() == second.stride() && early.location.space == late.location.space)?;
    // How many iterations after the early access the late one is made, where the two change places.
    let (last, stride) = (i64::from(plan.lanes) - 1, first.stride());
    let swapped = if groups[0] < groups[1] { -last..=-1 } else { 0..=last };
    let overlapping =
        |later: i64| 1 - i64::from(late.size()) - later * stride..=i64::from(early.size()) - 1 - later * stride;
    if let Some(distance) = early.location.distance_to(late.location) {
        return cx.require(FarEnough, !swapped.into_iter().any(|later| overlapping(later).contains(&distance)));
    }
    // Comparing addresses captures them.
    let forbids_capture = cx.function().params.iter().any(|param| param.attributes.captures() != Captures::ALL);
    when(!early.location.is_private && !late.location.is_private && !forbids_capture)?;
    if cx.holds(OverlapChecked, false) {
        return Some(());
    }
    let shift = first.first.location.distance_to(early.location)? - second.first.location.distance_to(late.location)?;
    let (least, most) = (overlapping(*swapped.end()).start() + shift, overlapping(*swapped.start()).end() + shift);
    match plan.checks.iter_mut().find(|check| check.groups == groups) {
        Some(Check { distances, .. }) => *distances = least.min(*distances.start())..=most.max(*distances.end()),
        None => plan.checks.push(Check { groups, distances: least..=most }),
    }
    Some(())
}
