//! What may cross what: the hazards that lie between two points, and which of them forbid each kind of motion.
//!
//! The ordering rules are SEQ's. A thread holds permission for some bytes; an acquire may add to it and a release may
//! take from it. So a plain access may move down over an acquire and up over a release, and what a thread has
//! written stays as it is until a release is followed by an acquire. Synchronization does not touch private objects,
//! read-only memory, or address spaces that no other thread reaches. Relaxed atomics and volatile accesses are to
//! plain accesses what any other access is.

use super::alias::doubt_of_capture;
use super::effect::Effect;
use super::{Direction, Location, Object, Traits};
use crate::Guard;
use crate::context::Cx;
use ldst_ir::{InstId, ModRef};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Hazards: u16 {
        const WRITE = 1 << 0;
        const WRITE_THROUGH_CAPTURE = 1 << 1;
        const WRITE_IN_OTHER_SPACE = 1 << 2;
        const WRITE_OF_OTHER_TYPE = 1 << 3;
        const WRITE_IN_OTHER_SCOPE = 1 << 4;
        /// A write of any of these kinds.
        const WRITTEN = 0b11111;
        const READ = 1 << 5;
        const ACQUIRE = 1 << 6;
        const RELEASE = 1 << 7;
        /// A release, and later an acquire.
        const HANDOVER = 1 << 8;
        const EXIT = 1 << 9;
        const HALT = 1 << 10;
        const FREE = 1 << 11;
        /// TBAA says nothing across this.
        const RETYPE = 1 << 12;
        /// Scopes say nothing across this.
        const NEW_SCOPES = 1 << 13;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    HoistLoad,
    SinkLoad,
    HoistStore,
    SinkStore,
    /// Relying on what an earlier store wrote.
    TrustStore,
    /// Relying on what an earlier load read. It may have raced, so an acquire alone can change the bytes.
    TrustLoad,
}

const GUARDS: &[(Hazards, Guard)] = &[
    (Hazards::WRITE, Guard::NoClobberBetween),
    (Hazards::WRITE_THROUGH_CAPTURE, Guard::NotCaptured),
    (Hazards::WRITE_IN_OTHER_SPACE, Guard::SpacesDisjoint),
    (Hazards::WRITE_OF_OTHER_TYPE, Guard::TypesDisjoint),
    (Hazards::WRITE_IN_OTHER_SCOPE, Guard::ScopesDisjoint),
    (Hazards::READ, Guard::NoReadBetween),
    (Hazards::ACQUIRE, Guard::NoAcquireBetween),
    (Hazards::RELEASE, Guard::NoReleaseBetween),
    (Hazards::HANDOVER, Guard::NoHandoverBetween),
    (Hazards::EXIT.union(Hazards::HALT), Guard::NoExitBetween),
    (Hazards::FREE, Guard::NoFreeBetween),
];

impl Motion {
    pub fn forbidden(self) -> Hazards {
        use Hazards as H;
        H::WRITTEN
            | match self {
                Motion::HoistLoad => H::ACQUIRE | H::EXIT | H::HALT,
                Motion::SinkLoad => H::RELEASE | H::FREE,
                Motion::HoistStore => H::READ | H::ACQUIRE | H::EXIT | H::HALT,
                Motion::SinkStore => H::READ | H::RELEASE | H::EXIT | H::FREE,
                Motion::TrustStore => H::HANDOVER,
                Motion::TrustLoad => H::ACQUIRE,
            }
    }

    /// The way that the access, or the knowledge of it, travels.
    pub fn direction(self) -> Direction {
        match self {
            Motion::SinkLoad | Motion::SinkStore => Direction::Forward,
            _ => Direction::Backward,
        }
    }
}

impl Hazards {
    /// Adds one more event to those that lie between an access of `location` and some other point.
    #[inline]
    pub fn pass(&mut self, cx: &Cx, location: &Location, effect: &Effect, direction: Direction) {
        if !effect.traits.is_empty() {
            self.pass_traits(cx, location, effect.traits, direction);
        }
        if !effect.elsewhere.is_empty() && !location.is_private && !location.is_read_only {
            self.touch(doubt_of_capture(location), effect.elsewhere);
        }
        for (touched, how) in &effect.touches {
            self.touch(cx.overlap(location, touched, *self), *how);
        }
    }

    #[inline]
    fn touch(&mut self, overlap: Hazards, how: ModRef) {
        if how.contains(ModRef::WRITE) {
            *self |= overlap;
        }
        if how.contains(ModRef::READ) && !overlap.is_empty() {
            *self |= Hazards::READ;
        }
    }

    /// As [`pass`](Hazards::pass), leaving out the memory that the event touches.
    pub fn pass_traits(&mut self, cx: &Cx, location: &Location, traits: Traits, direction: Direction) {
        let is_shared =
            !location.is_private && !location.is_read_only && !cx.target.space(location.space).thread_private;
        let can_be_freed = !matches!(location.object, Object::Local(_) | Object::Global(_));
        let before = *self;
        for (found, hazard, applies) in [
            (Traits::ACQUIRE, Hazards::ACQUIRE, is_shared),
            (Traits::RELEASE, Hazards::RELEASE, is_shared),
            (Traits::EXIT, Hazards::EXIT, true),
            (Traits::HALT, Hazards::HALT, true),
            (Traits::FREE, Hazards::FREE, can_be_freed),
            (Traits::RETYPE, Hazards::RETYPE, true),
            (Traits::NEW_SCOPES, Hazards::NEW_SCOPES, true),
        ] {
            if applies && traits.contains(found) {
                *self |= hazard;
            }
        }
        let completes_handover = traits.contains(Traits::ACQUIRE | Traits::RELEASE)
            || match direction {
                Direction::Forward => before.contains(Hazards::RELEASE) && traits.contains(Traits::ACQUIRE),
                Direction::Backward => before.contains(Hazards::ACQUIRE) && traits.contains(Traits::RELEASE),
            };
        if is_shared && completes_handover {
            *self |= Hazards::HANDOVER;
        }
    }
}

impl Cx<'_> {
    /// Asks the guard of each of these hazards.
    pub fn require_none(&self, hazards: Hazards) -> Option<()> {
        GUARDS.iter().try_for_each(|&(hazard, guard)| self.require(guard, !hazards.intersects(hazard)))
    }

    pub fn allow(&self, motion: Motion, hazards: Hazards) -> Option<()> {
        self.require_none(hazards & motion.forbidden())
    }

    /// The hazards among events, given in the order in which a motion meets them; `None` if it is sure to be refused.
    pub fn hazards(&self, motion: Motion, of: &Location, events: impl IntoIterator<Item = InstId>) -> Option<Hazards> {
        let (mut hazards, forbidden) = (Hazards::empty(), motion.forbidden());
        for event in events {
            hazards.pass(self, of, self.effect(event), motion.direction());
            if hazards.intersects(forbidden) && !self.explores() {
                return None;
            }
        }
        Some(hazards)
    }

    /// Asks whether an access may move over these events.
    pub fn cross(&self, motion: Motion, of: &Location, events: impl IntoIterator<Item = InstId>) -> Option<Hazards> {
        self.hazards(motion, of, events).filter(|&hazards| self.allow(motion, hazards).is_some())
    }

    /// Asks whether an access may move from one instruction to another, which is where it ends up.
    pub fn allow_move(&self, motion: Motion, location: &Location, from: InstId, to: InstId) -> Option<Hazards> {
        self.cross(motion, location, self.between(from, to, motion.direction())?)
    }
}
