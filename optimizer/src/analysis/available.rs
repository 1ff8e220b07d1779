//! The earlier accesses that tell what some bytes hold.
//!
//! Only stores and plain accesses that dominate the point are found. Each comes with what lies between; judging that
//! is left to the rewrite, under its own guards.

use super::{ByteMask, Direction, Hazards, Kind, Location, Motion, Transfer};
use crate::Guard;
use crate::context::Cx;
use ldst_ir::{InstId, MetadataKind, ModRef};

const MOST_SOURCES: usize = 24;

#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub id: InstId,
    pub kind: Kind,
    /// Where the wanted bytes start in this access. Negative if they start before it.
    pub offset: i64,
    /// The wanted bytes that it spans.
    pub bytes: ByteMask,
    /// The wanted bytes that nearer sources overwrite. These writes are not among the hazards.
    pub overwritten: ByteMask,
    pub hazards: Hazards,
}

impl<'a> Cx<'a> {
    /// The sources of the bytes that the instruction at hand accesses, nearest first.
    pub fn sources(&self, id: InstId) -> &[Source] {
        self.sources.get_or_init(|| {
            let is_invariant = self.has(id, MetadataKind::InvariantLoad);
            let location = self.effect(id).location();
            location.map(|location| self.search(id, location, self.explores() || is_invariant)).unwrap_or_default()
        })
    }

    /// The sources of some bytes just before an instruction, nearest first.
    pub fn sources_before(&self, id: InstId, location: &Location) -> Vec<Source> {
        self.search(id, location, self.explores())
    }

    fn search(&self, from: InstId, location: &Location, past_obstacles: bool) -> Vec<Source> {
        let (mut found, mut hazards, mut overwritten) = (Vec::new(), Hazards::empty(), 0);
        let Some(wanted) = location.mask() else { return found };
        for visit in self.history(from) {
            let effect = self.effect(visit.event);
            let is_source = effect.is_plain() || effect.kind == Kind::Store;
            let shared = effect.location().and_then(|other| Some((other, location.shared_with(other)?)));
            match shared.filter(|&(_, bytes)| bytes != 0 && visit.is_certain && is_source) {
                Some((other, bytes)) => {
                    let offset = location.offset - other.offset;

                    found.push(Source { id: visit.event, kind: effect.kind, offset, bytes, overwritten, hazards });
                    if effect.touches[0].1.contains(ModRef::WRITE) {
                        overwritten |= bytes;
                    }
                    hazards.pass_traits(self, location, effect.traits, Direction::Backward);
                }
                None => hazards.pass(self, location, effect, Direction::Backward),
            }
            let is_blocked = overwritten == wanted || hazards.intersects(Hazards::WRITTEN | Hazards::HANDOVER);
            if found.len() == MOST_SOURCES || (is_blocked && !past_obstacles) {
                break;
            }
        }
        found
    }

    /// The nearest sources of one kind that span all of an access.
    pub fn covering(&self, id: InstId, kind: Kind) -> impl Iterator<Item = &Source> {
        let all = self.effect(id).location().and_then(Location::mask);
        self.sources(id).iter().filter(move |source| source.kind == kind && Some(source.bytes) == all)
    }

    /// Asks that nothing has changed these bytes since the source.
    pub fn require_current(&self, source: &Source, bytes: ByteMask) -> Option<()> {
        self.require(Guard::NoClobberBetween, source.overwritten & bytes == 0)?;
        // A plain store proves that no other thread has the bytes, and so does a load that promises a defined value.
        let may_have_raced = (source.kind == Kind::Load && !self.has(source.id, MetadataKind::Noundef))
            || !self.effect(source.id).is_plain();
        self.allow(if may_have_raced { Motion::TrustLoad } else { Motion::TrustStore }, source.hazards)
    }

    /// Asks that the value of a load or a store can stand in for the bytes that it shares with `wanted`.
    pub fn require_convertible(&self, source: &Source, wanted: super::Shape) -> Option<Transfer<'a>> {
        let known = self.transfer(source.id)?;
        self.require(Guard::KeepsProvenance, known.shape.keeps_provenance(source.offset, wanted))?;
        if source.kind == Kind::Load && !self.has(source.id, MetadataKind::Noundef) {
            let lies_in_one_lane = wanted.lane == wanted.size && source.bytes.count_ones() == known.size();
            let is_exact = lies_in_one_lane || known.shape.confines_poison(source.offset, wanted);
            // Nor may the poison come from a byte that has been overwritten since.
            let is_exact = is_exact && (source.overwritten & source.bytes == 0 || known.shape.lane == 1);
            self.require(Guard::NoPoisonSpread, is_exact)?;
        }
        Some(known)
    }
}
