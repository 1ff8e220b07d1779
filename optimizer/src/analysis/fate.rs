//! What becomes of the bytes that an event writes, on every path from it.
//!
//! A path is followed until each byte is overwritten or discarded, or the function ends. It is given up at an edge
//! that closes a cycle, and when the window is spent.

use super::flow::WINDOW;
use super::{ByteMask, Direction, Hazards, Intrinsic, Kind, Location, Object};
use crate::Guard;
use crate::context::Cx;
use ldst_ir::{InstId, Op};

#[derive(Clone, Copy, Debug, Default)]
pub struct Fate {
    /// All the bytes written; none if there are too many to follow.
    pub all: ByteMask,
    /// Overwritten or discarded on some path.
    pub replaced: ByteMask,
    /// Still there where the function ends.
    pub at_end: ByteMask,
    /// Still there where a path was given up.
    pub unknown: ByteMask,
    read: ByteMask,
    exposed: ByteMask,
    handed_over: ByteMask,
}

struct Path {
    next: InstId,
    pending: ByteMask,
    hazards: Hazards,
}

impl Fate {
    /// The bytes that something may see before they are replaced, by the guard that protects them.
    fn observed(&self) -> [(Guard, ByteMask); 3] {
        [
            (Guard::NoReadBetween, self.read),
            (Guard::NoExitBetween, self.exposed),
            (Guard::NoHandoverBetween, self.handed_over),
        ]
    }

    /// Those of `bytes` that the guards let pass as unseen.
    pub fn unseen(&self, cx: &Cx, bytes: ByteMask) -> ByteMask {
        let drop_seen = |rest: ByteMask, (guard, seen): (Guard, ByteMask)| {
            if cx.holds(guard, rest & seen == 0) { rest } else { rest & !seen }
        };
        self.observed().into_iter().fold(bytes, drop_seen)
    }

    fn is_settled(&self, bytes: ByteMask) -> bool {
        bytes & !(self.read | self.exposed | self.handed_over) == 0
    }
}

impl Cx<'_> {
    /// The fate of what the instruction at hand writes.
    pub fn fate(&self, id: InstId) -> &Fate {
        self.fate.get_or_init(|| {
            let effect = self.effect(id);
            let writes = effect.overwrites() || effect.kind == Kind::MaskedStore;
            effect.location().filter(|_| writes).and_then(|location| self.find_fate(id, location)).unwrap_or_default()
        })
    }

    fn find_fate(&self, id: InstId, location: &Location) -> Option<Fate> {
        let mut fate = Fate { all: location.mask()?, ..Fate::default() };
        let mut paths = smallvec::SmallVec::<[Path; 2]>::new();
        let mut path = Path { next: self.body.next_event(id)?, pending: fate.all, hazards: Hazards::empty() };
        for _ in 0..WINDOW {
            let event = path.next;
            self.follow(&mut fate, &mut path, id, location);
            if fate.is_settled(fate.all) && !self.explores() {
                break;
            }
            match self.body.next_event(event) {
                _ if path.pending == 0 => {}
                Some(next) => {
                    path.next = next;
                    continue;
                }
                None => paths.extend(self.branch(&mut fate, &path)),
            }
            match paths.pop() {
                Some(other) => path = other,
                None => return Some(fate),
            }
        }
        fate.unknown |= paths.iter().fold(path.pending, |all, path| all | path.pending);
        Some(fate)
    }

    /// Takes a path over its next event.
    #[inline]
    fn follow(&self, fate: &mut Fate, path: &mut Path, write: InstId, location: &Location) {
        let effect = self.effect(path.next);
        path.hazards.pass(self, location, effect, Direction::Forward);
        let hazards = path.hazards;
        path.hazards -= Hazards::READ;
        if hazards.contains(Hazards::READ) {
            let exact = effect.touches.last().filter(|_| effect.kind != Kind::Other);
            fate.read |= path.pending & exact.and_then(|(read, _)| location.shared_with(read)).unwrap_or(fate.all);
        }
        let exits = hazards.contains(Hazards::EXIT) || hazards.contains(Hazards::HALT | Hazards::RELEASE);
        if exits && (hazards.contains(Hazards::RELEASE) || !matches!(location.object, Object::Local(_))) {
            fate.exposed |= path.pending;
        }
        if hazards.contains(Hazards::HANDOVER) {
            fate.handed_over |= path.pending;
        }
        let Some(other) = effect.location().filter(|other| other.root == location.root && effect.is_plain()) else {
            return;
        };
        let replaced = match effect.kind {
            _ if effect.overwrites() => location.shared_with(other).unwrap_or(0),
            Kind::MaskedStore if location.same_bytes(other) && self.have_same_mask(write, path.next) => fate.all,
            Kind::Discard => fate.all,
            _ => 0,
        };
        fate.replaced |= path.pending & replaced;
        path.pending &= !replaced;
    }

    fn have_same_mask(&self, first: InstId, second: InstId) -> bool {
        let masks = (self.intrinsic(first), self.intrinsic(second));
        let (Some(Intrinsic::MaskedStore(first)), Some(Intrinsic::MaskedStore(second))) = masks else { return false };
        first.mask == second.mask && self.is_defined(first.mask)
    }

    /// The paths that go on from a terminator.
    fn branch(&self, fate: &mut Fate, path: &Path) -> smallvec::SmallVec<[Path; 2]> {
        let (op, block) = (self.op(path.next), self.body.block_of(path.next));
        let successors = op.successors();
        if successors.is_empty() && !matches!(op, Op::Unreachable) {
            fate.at_end |= path.pending;
        }
        if successors.len() > WINDOW || successors.iter().any(|&to| !self.facts.flow.advances(block, to)) {
            fate.unknown |= path.pending;
            return smallvec::SmallVec::new();
        }
        successors.into_iter().map(|to| Path { next: self.body.first_event(to), ..*path }).collect()
    }
}
