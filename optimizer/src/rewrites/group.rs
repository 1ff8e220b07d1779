//! Neighbouring loads, or stores, that can all move to one of them and become a single legal access.
//!
//! The *anchor* stays where it is. Each other member is checked against all that it crosses on its way there, except
//! other members: loads do not conflict, and stores that overlap keep their order within the new value. Positions
//! count from a frame that starts [`REACH`] bytes before the anchor.

use super::prelude::*;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::Range;

const REACH: u32 = ByteMask::BITS / 2;
const MOST_MEMBERS: usize = 48;

#[derive(Clone, Copy)]
struct Member<'a> {
    transfer: Transfer<'a>,
    start: u32,
    crossed: Hazards,
}

pub struct Group<'a> {
    motion: Motion,
    /// The anchor first, then by distance from it in the program.
    members: Vec<Member<'a>>,
    window: Range<u32>,
    align: u64,
}

impl Member<'_> {
    fn bytes(&self) -> ByteMask {
        mask_of(self.start..self.start + self.transfer.size())
    }
}

fn covered(members: &[Member]) -> ByteMask {
    members.iter().fold(0, |all, member| all | member.bytes())
}

fn moves_stores(motion: Motion) -> bool {
    matches!(motion, Motion::HoistStore | Motion::SinkStore)
}

impl<'a> Group<'a> {
    /// The legal access with the most members, and among those the narrowest.
    pub fn around(cx: &Cx<'a>, anchor: Transfer<'a>, motion: Motion) -> Option<Group<'a>> {
        let widest = cx.target.space(anchor.location.space).widest_access.min(REACH);
        when(anchor.size() <= widest)?;
        let candidates = Some(candidates(cx, anchor, motion, widest)).filter(|candidates| candidates.len() > 1)?;
        let sizes = (anchor.size().next_power_of_two().ilog2()..=widest.ilog2()).map(|power| 1 << power);
        let windows =
            sizes.flat_map(|size| (REACH + anchor.size() - size..=REACH).map(move |start| start..start + size));
        let whole_lanes = anchor.shape.pointer.map_or(1, |_| anchor.shape.lane);
        let mut ranked: Vec<_> = windows
            .filter(|window| (REACH - window.start).is_multiple_of(whole_lanes))
            .map(|window| (within(&candidates, &window, motion).count(), window))
            .filter(|(count, _)| *count > 1)
            .collect();
        let misalignment = |start: u32| candidates.iter().map(|member| member.start.abs_diff(start)).min();
        ranked.sort_by_cached_key(|(count, window)| (Reverse(*count), window.len(), misalignment(window.start)));
        let evidence = OnceCell::new();
        ranked.into_iter().find_map(|(_, window)| {
            let members = within(&candidates, &window, motion).copied().collect();
            Group { motion, members, window, align: 1 }.checked(cx, &evidence)
        })
    }

    fn anchor(&self) -> &Transfer<'a> {
        &self.members[0].transfer
    }

    fn size(&self) -> u32 {
        self.window.len() as u32
    }

    /// From the anchor to the start of the new access.
    fn delta(&self) -> i64 {
        i64::from(self.window.start) - i64::from(REACH)
    }

    fn gaps(&self) -> ByteMask {
        mask_of(self.window.clone()) & !covered(&self.members)
    }

    fn checked(mut self, cx: &Cx<'a>, evidence: &OnceCell<Evidence>) -> Option<Group<'a>> {
        let (anchor, gaps) = (*self.anchor(), self.gaps());
        let stated = self.members.iter().map(|m| align_at(m.transfer.align(), (m.start - self.window.start).into()));
        let evidence = || evidence.get_or_init(|| Evidence::around(cx, &anchor));
        let mut align = stated.fold(cx.known_align(anchor.pointer, self.delta()), u64::max);
        if !cx.is_legal(anchor.location.space, self.size(), align) {
            let start = anchor.location.part(self.delta(), self.size());
            align = align.max(evidence().most_aligned.and_then(|other| cx.align_proved_by(other, &start)).unwrap_or(1));
        }
        self.align = cx.natural_align(align, self.size());
        when(cx.is_legal(anchor.location.space, self.size(), self.align))?;
        if gaps != 0 && moves_stores(self.motion) {
            // Writing a gap back as it was is a store that the function did not make, and costs a load.
            when(hull(covered(&self.members)) == Some(self.window.clone()))?;
            cx.require(NoGap, false)?;
        } else if gaps != 0 {
            let touched = evidence().touched | covered(&self.members);
            // All that lies between two accesses from one base is in one object.
            let is_inside = gaps & !mask_of(hull(touched)?) == 0;
            cx.require(Dereferenceable, is_inside || cx.is_dereferenceable(anchor.pointer, self.delta(), self.size()))?;
            cx.require(NoaliasHolds, gaps & !touched == 0 || cx.tolerates_extra_reads(anchor.location))?;
        }
        Some(self)
    }

    fn metadata(&self, cx: &Cx) -> Vec<ldst_ir::Attachment> {
        let originals: Vec<_> = self.members.iter().map(|member| member.transfer.id).collect();
        let crossed = self.members.iter().fold(Hazards::empty(), |all, member| all | member.crossed);
        cx.inherited(&originals, if self.gaps() == 0 { Derivation::Reshaped } else { Derivation::Speculated }, crossed)
    }

    /// Loads the window as a vector whose lanes split evenly among the members.
    fn load_window(&self, edit: &mut Builder<'_, 'a>, metadata: Vec<ldst_ir::Attachment>) -> Value {
        let part = |m: &Member| (m.transfer.ty.clone(), (m.start - self.window.start) | m.transfer.size());
        let ty = edit.common_type(self.size(), &self.members.iter().map(part).collect::<Vec<_>>());
        let pointer = edit.offset(self.anchor().pointer, self.delta());
        edit.load(ty, pointer, self.align, metadata)
    }

    pub fn merge_loads(&self, cx: &Cx<'a>) -> Option<Edit> {
        let mut edit = cx.edit(self.anchor().id);
        let wide = self.load_window(&mut edit, self.metadata(cx));
        for Member { transfer, start, .. } in &self.members {
            let value = edit.slice(wide.clone(), start - self.window.start, transfer.ty);
            edit.replace(transfer.id, value);
        }
        edit.finish()
    }

    pub fn merge_stores(&self, cx: &Cx<'a>) -> Option<Edit> {
        let mut edit = cx.edit(self.anchor().id);
        let mut layers: Vec<_> = self.members.iter().map(|m| (m.transfer.value(), m.start, m.bytes())).collect();
        if self.motion == Motion::HoistStore {
            layers.reverse();
        }
        if self.gaps() != 0 {
            layers.push((self.load_window(&mut edit, Vec::new()), self.window.start, self.gaps()));
        }
        let (mut pieces, mut hidden) = (Vec::new(), 0);
        for (value, start, bytes) in layers {
            let piece =
                |run: Range<u32>| Piece { value: value.clone(), from: run.start - start, size: run.len() as u32 };
            pieces.extend(runs(bytes & !hidden).map(|run| (run.start, piece(run))));
            hidden |= bytes;
        }
        pieces.sort_by_key(|(at, _)| *at);
        let value = edit.join(pieces.into_iter().map(|(_, piece)| piece).collect());
        let value = edit.as_immediate(value);
        let pointer = edit.offset(self.anchor().pointer, self.delta());
        edit.store(value, pointer, self.align, self.metadata(cx));
        self.members.iter().for_each(|member| edit.remove(member.transfer.id));
        edit.finish()
    }
}

/// The anchor, and the accesses near it that may move to it.
fn candidates<'a>(cx: &Cx<'a>, anchor: Transfer<'a>, motion: Motion, widest: u32) -> Vec<Member<'a>> {
    let mut members = vec![Member { transfer: anchor, start: REACH, crossed: Hazards::empty() }];
    let (mut passed, mut walls) = (Vec::new(), Hazards::empty());
    let (kind, direction) = (cx.effect(anchor.id).kind, motion.direction().reversed());
    let (reach, forbidden) = (i64::from(widest), motion.forbidden());
    for visit in cx.walk(anchor.id, direction) {
        let effect = cx.effect(visit.event);
        let distance = effect.location().and_then(|other| anchor.location.distance_to(other));
        let near = distance.filter(|distance| distance.abs() < reach && visit.is_certain && effect.kind == kind);
        let member = near.and_then(|distance| {
            let transfer = cx.transfer(visit.event)?;
            when((distance + i64::from(transfer.size())).max(anchor.size().into()) - distance.min(0) <= reach)?;
            admit(cx, &anchor, &transfer, motion)?;
            let crossed = cx.cross(motion, transfer.location, passed.iter().rev().copied())?;
            Some(Member { transfer, start: (i64::from(REACH) + distance) as u32, crossed })
        });
        match member {
            Some(member) => members.push(member),
            None => passed.push(visit.event),
        }
        if !effect.traits.is_empty() {
            walls.pass_traits(cx, anchor.location, effect.traits, direction);
        }
        if members.len() == MOST_MEMBERS || (walls.intersects(forbidden) && !cx.explores()) {
            break;
        }
    }
    members
}

/// Asks all about a member that does not depend on what it crosses.
fn admit(cx: &Cx, anchor: &Transfer, member: &Transfer, motion: Motion) -> Option<()> {
    when(match motion {
        Motion::HoistStore => cx.is_available(&member.value(), anchor.id),
        Motion::SinkLoad => {
            cx.body.users(&member.value()).all(|user| cx.precedes(anchor.id, user) && !is_phi(cx.op(user)))
        }
        _ => true,
    })?;
    cx.require_plain(anchor.id)?;
    cx.require_plain(member.id)?;
    cx.require(
        KeepsProvenance,
        anchor.shape.keeps_provenance(anchor.location.distance_to(member.location)?, member.shape),
    )
}

/// The candidates that fit a window. A store stays behind if it overlaps a nearer one that does.
fn within<'m, 'a>(all: &'m [Member<'a>], window: &Range<u32>, motion: Motion) -> impl Iterator<Item = &'m Member<'a>> {
    let mut closed = !mask_of(window.clone());
    all.iter().filter(move |member| {
        let fits = member.bytes() & closed == 0;
        if !fits && moves_stores(motion) {
            closed |= member.bytes();
        }
        fits
    })
}

/// What the accesses that are sure to run prove about the frame.
struct Evidence {
    touched: ByteMask,
    most_aligned: Option<InstId>,
}

impl Evidence {
    fn around(cx: &Cx, anchor: &Transfer) -> Evidence {
        let (accesses, frame) = (certain_accesses(cx, anchor), anchor.location.part(-i64::from(REACH), ByteMask::BITS));
        let bytes = accesses.iter().filter_map(|&access| frame.shared_with(cx.effect(access).location()?));
        let transfers = accesses.iter().filter_map(|&access| cx.transfer(access));
        Evidence {
            touched: bytes.fold(0, |all, bytes| all | bytes),
            most_aligned: transfers.max_by_key(Transfer::align).map(|transfer| transfer.id),
        }
    }
}

/// The accesses from the anchor's base that every run which reaches the anchor makes in full.
fn certain_accesses(cx: &Cx, anchor: &Transfer) -> Vec<InstId> {
    let goes_on = |event| !cx.effect(event).traits.intersects(Traits::EXIT | Traits::HALT);
    let later = cx.walk(anchor.id, Direction::Forward).take_while(|visit| goes_on(visit.event));
    let counts = |event: &InstId| {
        let effect = cx.effect(*event);
        // A volatile access may lie outside any object.
        (effect.kind == Kind::Load || effect.overwrites())
            && !effect.traits.contains(Traits::VOLATILE)
            && effect.location().is_some_and(|location| location.base == anchor.location.base)
    };
    cx.history(anchor.id)
        .chain(later)
        .filter(|visit| visit.is_certain)
        .map(|visit| visit.event)
        .filter(counts)
        .collect()
}
