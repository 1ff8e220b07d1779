//! What surrounds a function under test: a partner thread, and perhaps accesses of its caller.
//!
//! A [`Context`] fixes the kinds and locations of those accesses, and has a lane for each choice of their orderings.
//! Every write has a value of its own, so an outcome tells which write each read saw.
//!
//! [`partners`] has every thread of up to three accesses over `x` and `y`, except those that begin or end with a
//! fence. That loses nothing: no `hb` or `psc` edge enters a thread's first fence or leaves its last, so such a
//! partner behaves as the shorter one without it. [`callers`] is a selection.

use crate::access::{Access, Kind, Order, show_thread};
use crate::rc11::{Event, Strength};
use crate::relation::{EVERY_LANE, Lanes};
use itertools::{Itertools, iproduct};

const PARTNER: u8 = 0;
const OWN: u8 = 1;
/// Above every value that a function under test writes.
const FIRST_VALUE: u8 = 4;
const ACCESSES: [Kind; 3] = [Kind::Load, Kind::Store, Kind::Update];

pub struct Context {
    /// The partner's events, then the caller's.
    pub events: Vec<Event>,
    /// How many of the events are the partner's.
    pub partner: usize,
    /// Where among the events the function goes.
    pub hole: usize,
    /// The same accesses, with the orderings of each lane.
    variants: Vec<Vec<Access>>,
}

impl Context {
    /// Has a lane for each choice of orderings: any for the partner, and of the `caller_orders` for the caller.
    fn new(partner: &[Access], before: &[Access], after: &[Access], caller_orders: fn(Order) -> bool) -> Context {
        let accesses = [partner, before, after].concat();
        let choices = accesses.iter().enumerate().map(|(index, access)| {
            let orders = access.kind.orders().iter().filter(|&&order| index < partner.len() || caller_orders(order));
            orders.map(|&order| access.with_value(FIRST_VALUE + index as u8).with_order(order)).collect_vec()
        });
        Context::of(choices.multi_cartesian_product().collect(), partner.len(), partner.len() + before.len())
    }

    fn of(variants: Vec<Vec<Access>>, partner: usize, hole: usize) -> Context {
        assert!(variants.len() <= Lanes::BITS as usize);
        let event = |index: usize| {
            let orders = variants.iter().map(|variant| variant[index].order).enumerate();
            let strength = orders.fold(Strength::default(), |strength, (lane, order)| strength.with(order, 1 << lane));
            Event { strength, ..Event::new(if index < partner { PARTNER } else { OWN }, variants[0][index]) }
        };
        Context { events: (0..variants[0].len()).map(event).collect(), partner, hole, variants }
    }

    /// The one lane, as a context of its own.
    pub fn only(&self, lane: usize) -> Context {
        Context::of(vec![self.variants[lane].clone()], self.partner, self.hole)
    }

    pub fn lanes(&self) -> Lanes {
        EVERY_LANE >> (Lanes::BITS as usize - self.variants.len())
    }

    pub fn has_caller(&self) -> bool {
        self.events.len() > self.partner
    }

    /// The whole program.
    pub fn around(&self, function: &[Access]) -> Vec<Event> {
        let mut events = Vec::with_capacity(self.events.len() + function.len());
        events.extend_from_slice(&self.events[..self.hole]);
        events.extend(function.iter().map(|&access| Event::new(OWN, access)));
        events.extend_from_slice(&self.events[self.hole..]);
        events
    }

    /// One lane in the short notation, with `_` for the function.
    pub fn show(&self, lane: usize) -> String {
        let accesses = &self.variants[lane];
        let [partner, before, after] = [0..self.partner, self.partner..self.hole, self.hole..accesses.len()]
            .map(|part| show_thread(&accesses[part]));
        format!("{before} _ {after}").trim().to_owned() + " | " + &partner
    }
}

fn threads(alphabet: &[Access], length: usize) -> impl Iterator<Item = Vec<Access>> {
    std::iter::repeat_n(alphabet.iter().copied(), length).multi_cartesian_product()
}

/// Shortest first.
pub fn partners() -> Vec<Context> {
    let alphabet = [Access::all(&ACCESSES, &[0, 1]), vec![Access::new(Kind::Fence, None)]].concat();
    (1..=3)
        .flat_map(|length| threads(&alphabet, length))
        .filter(|thread| thread[0].kind != Kind::Fence && thread[thread.len() - 1].kind != Kind::Fence)
        .map(|thread| Context::new(&thread, &[], &[], |_| true))
        .collect()
}

/// Callers, each with a partner of two loads or stores:
///
/// - one load or store of `x`, `y` or `z`, at any ordering, before or after the function. The partner touches the
///   caller's location, and `x` or `y`.
/// - a relaxed load or store of `z` before it and one of `w` after it, which is what a lone fence needs to show. The
///   partner touches `w` and then `z`.
pub fn callers() -> Vec<Context> {
    let at = |locations: &[u8]| Access::all(&[Kind::Load, Kind::Store], locations);
    let mut contexts = Vec::new();
    for (before, after, first, second) in iproduct!(at(&[2]), at(&[3]), at(&[3]), at(&[2])) {
        contexts.push(Context::new(&[first, second], &[before], &[after], |order| order == Order::Rlx));
    }
    for own in at(&[2, 0, 1]) {
        let shared = |access: &Access| access.location < Some(2);
        let at_own = |access: &Access| access.location == own.location;
        for partner in threads(&at(&[0, 1, 2]), 2) {
            let in_reach = partner.iter().all(|access| shared(access) || at_own(access));
            if in_reach && partner.iter().any(shared) && partner.iter().any(at_own) {
                contexts.push(Context::new(&partner, &[own], &[], |_| true));
                contexts.push(Context::new(&partner, &[], &[own], |_| true));
            }
        }
    }
    contexts
}
