//! Every execution of a straight-line program under RC11 (Lahav, Vafeiadis, Kang, Hur and Dreyer, "Repairing
//! Sequential Consistency in C/C++11", PLDI 2017). The names of the relations are the paper's, and its axioms are:
//!
//! | axiom       | condition                                                          |
//! |-------------|--------------------------------------------------------------------|
//! | coherence   | `hb; eco?` is irreflexive                                          |
//! | atomicity   | an update reads from the write just before it in `mo`              |
//! | SC          | `psc` is acyclic                                                   |
//! | no thin air | `sb ∪ rf` is acyclic (so, unlike in C++, load buffering is absent) |
//!
//! An update is one event here, not a read and a write, and the initial writes are left out: a read without `rf`
//! reads 0 and is `rb`-before every write to its location.
//!
//! # Races
//!
//! Two accesses race if they are to one location, one writes, one is plain, and `hb` orders them neither way. RC11
//! makes any race undefined. That would excuse most of what a compiler does to loads, so instead:
//!
//! - A load that races with a write gives undef. That includes an atomic load racing with a plain write, as in
//!   LangRef. It still has a place in `rf` and obeys the axioms; only its value is lost.
//! - Two writes that race are undefined behaviour. LangRef only makes later reads undef. This is the reading of SEQ,
//!   where such a write lacks permission, and forwarding a store over an acquire relies on it.
//! - A plain write that races only with reads is defined, or a compiler could not add a load.
//! - A plain load after two atomic writes, both of which happen before it, reads the later in `mo`, as in RC11 and
//!   SEQ. LangRef, to the letter, gives undef if `hb` does not order the two.
//!
//! LLVM's `unordered`, scopes, volatile and mixed sizes have no counterpart in RC11 and are left out.

use crate::access::{Access, Kind, LOCATIONS, Order};
use crate::relation::{EVENTS, EVERY_LANE, Lanes, Relation, Sliced};

/// The lanes in which an event has at least each ordering.
#[derive(Clone, Copy, Default)]
pub struct Strength {
    atomic: Lanes,
    acquire: Lanes,
    release: Lanes,
    sc: Lanes,
}

impl Strength {
    pub fn with(self, order: Order, lanes: Lanes) -> Strength {
        let from = |least| if order.at_least(least) { lanes } else { 0 };
        Strength {
            atomic: self.atomic | from(Order::Rlx),
            acquire: self.acquire | from(Order::Acq),
            release: self.release | from(Order::Rel),
            sc: self.sc | from(Order::Sc),
        }
    }
}

/// A program is a slice of these, with those of each thread in program order.
#[derive(Clone, Copy)]
pub struct Event {
    pub thread: u8,
    pub kind: Kind,
    pub location: Option<u8>,
    pub value: u8,
    pub strength: Strength,
}

impl Event {
    /// An event with the access's ordering in every lane.
    pub fn new(thread: u8, Access { kind, location, value, order }: Access) -> Event {
        Event { thread, kind, location, value, strength: Strength::default().with(order, EVERY_LANE) }
    }
}

pub struct Execution {
    /// The lanes in which the axioms hold.
    pub allowed: Lanes,
    /// The lanes in which each event races with a write: a load then gives undef, and a write is undefined.
    pub raced: [Lanes; EVENTS],
    /// The lanes in which some write races with another.
    pub undefined: Lanes,
    /// What each event reads, unless it races.
    pub read: [u8; EVENTS],
    pub memory: [u8; LOCATIONS.len()],
}

/// What depends only on the threads, kinds and locations of a program, and so serves any orderings and values.
pub struct Skeleton {
    sb: Relation,
    /// Relates accesses to one location, each to itself too.
    same_location: Relation,
    /// From each access to the writes of other threads at its location.
    conflicts: Relation,
    /// From each write to the events whose release it carries: `([F]; sb)?; [W]; sb|loc?`, inverted.
    releasers: Relation,
    /// From each read to the events that acquire through it: `(sb; [F])?`.
    acquirers: Relation,
    graphs: Vec<Graph>,
}

/// A choice of `rf` and `mo` that the axioms allow when `hb` is only `sb`.
struct Graph {
    rf: Relation,
    mo: Relation,
    rb: Relation,
    eco: Relation,
    /// `(rf; [U])*; rf`: from a write to the reads of its release sequence.
    observed_by: Relation,
    /// The last write to each location, related to itself.
    last: Relation,
    /// Whether `sb ∪ eco` is acyclic. It includes `hb` and `psc`, so the axioms then hold for any orderings.
    interleaved: bool,
}

impl Skeleton {
    pub fn new(events: &[Event]) -> Skeleton {
        assert!(events.len() <= EVENTS);
        let relation =
            |related: fn(&Event, &Event) -> bool| Relation::of(events.len(), |a, b| related(&events[a], &events[b]));
        let same_thread = relation(|a, b| a.thread == b.thread);
        let same_location = relation(|a, b| a.location.is_some() && a.location == b.location);
        let (to_write, to_fence) = (relation(|_, b| b.kind.writes()), relation(|_, b| b.kind == Kind::Fence));
        let sb = same_thread & Relation::of(events.len(), |a, b| a < b);
        let mut skeleton = Skeleton {
            sb,
            same_location,
            conflicts: (same_location & to_write) - same_thread,
            releasers: (sb.inverse() & (to_fence | (same_location & to_write))).optional(),
            acquirers: (sb & to_fence).optional(),
            graphs: Vec::new(),
        };
        let set = |member: fn(Kind) -> bool| Relation::of(events.len(), |a, b| a == b && member(events[a].kind));
        let mut search = Search {
            reads: set(Kind::reads),
            writes: set(Kind::writes),
            rivals: same_location & to_write,
            skeleton: &mut skeleton,
        };
        search.order_writes(search.writes, Relation::default());
        skeleton
    }

    /// The executions of a program with this skeleton, in the given lanes.
    pub fn executions(&self, events: &[Event], lanes: Lanes) -> Vec<Execution> {
        let sb = Sliced::of(self.sb);
        let mut executions = Vec::with_capacity(self.graphs.len());
        for graph in &self.graphs {
            let mut hb = sb.clone();
            self.synchronize(graph, events, &mut hb);
            let mut allowed = lanes;
            if !graph.interleaved {
                allowed &= !hb.meets(graph.eco.inverse());
                allowed &= !self.psc_cycles(graph, events, &hb);
            }
            if allowed != 0 {
                executions.push(self.outcome(graph, events, &hb, allowed));
            }
        }
        executions
    }

    /// Adds `sw = [⊒rel]; ([F]; sb)?; [W]; sb|loc?; [W ⊒rlx]; (rf; [U])*; rf; [R ⊒rlx]; (sb; [F])?; [⊒acq]` to `hb`.
    fn synchronize(&self, graph: &Graph, events: &[Event], hb: &mut Sliced) {
        for (write, read) in (graph.observed_by - self.sb).edges() {
            let atomic = events[write].strength.atomic & events[read].strength.atomic;
            for (_, release) in self.releasers.leaving(write).edges() {
                for (_, acquire) in self.acquirers.leaving(read).edges() {
                    let lanes = atomic & events[release].strength.release & events[acquire].strength.acquire;
                    hb.add_transitively(release, acquire, lanes);
                }
            }
        }
    }

    /// The lanes in which `psc` has a cycle, where
    ///
    /// ```text
    /// scb = sb ∪ sb|≠loc; hb; sb|≠loc ∪ hb|loc ∪ mo ∪ rb
    /// psc = ([sc] ∪ [F sc]; hb?); scb; ([sc] ∪ hb?; [F sc])  ∪  [F sc]; (hb ∪ hb; eco; hb); [F sc]
    /// ```
    fn psc_cycles(&self, graph: &Graph, events: &[Event], hb: &Sliced) -> Lanes {
        let elsewhere = Sliced::of(self.sb - self.same_location);
        let mut scb = elsewhere.then(hb).then(&elsewhere).or(&Sliced::of(self.sb | graph.mo | graph.rb));
        scb.add_within(hb, self.same_location);
        let sc = Sliced::diagonal(events.iter().map(|event| event.strength.sc));
        let fence = Sliced::diagonal(events.iter().map(|e| if e.kind == Kind::Fence { e.strength.sc } else { 0 }));
        let (from_fence, to_fence) = (fence.then(hb), hb.then(&fence));
        let between_fences = from_fence.then(&Sliced::of(graph.eco)).then(&to_fence).or(&from_fence.then(&fence));
        from_fence.or(&sc).then(&scb).then(&to_fence.or(&sc)).or(&between_fences).cycles()
    }

    fn outcome(&self, graph: &Graph, events: &[Event], hb: &Sliced, allowed: Lanes) -> Execution {
        let mut execution =
            Execution { allowed, raced: [0; EVENTS], undefined: 0, read: [0; EVENTS], memory: [0; LOCATIONS.len()] };
        for (event, write) in self.conflicts.edges() {
            let both_atomic = events[event].strength.atomic & events[write].strength.atomic;
            let raced = !(both_atomic | hb.get(event, write) | hb.get(write, event));
            execution.raced[event] |= raced;
            if events[event].kind.writes() {
                execution.undefined |= raced;
            }
        }
        for (write, read) in graph.rf.edges() {
            execution.read[read] = events[write].value;
        }
        for (write, _) in graph.last.edges() {
            execution.memory[usize::from(events[write].location.expect("a write has one"))] = events[write].value;
        }
        execution
    }
}

/// Fills in the graphs of a skeleton. Sets of events are relations of each member to itself.
struct Search<'a> {
    skeleton: &'a mut Skeleton,
    reads: Relation,
    writes: Relation,
    /// From each access to the writes at its location.
    rivals: Relation,
}

impl Search<'_> {
    /// Tries each `mo` that agrees with `sb`, by putting one of the writes that are `left` before the others.
    fn order_writes(&mut self, left: Relation, mo: Relation) {
        let Some((first, _)) = left.edges().next() else {
            // Atomicity leaves an update no choice.
            let rf = (mo - mo.then(mo)).then(self.reads);
            return self.choose_sources(self.reads - self.writes, rf, mo);
        };
        let among_left = left.then(self.rivals).then(left);
        for (_, write) in among_left.leaving(first).edges() {
            if (among_left & self.skeleton.sb).entering(write).is_empty() {
                let itself = Relation::edge(write, write);
                self.order_writes(left - itself, mo | (among_left.leaving(write) - itself));
            }
        }
    }

    fn choose_sources(&mut self, loads: Relation, rf: Relation, mo: Relation) {
        // No thin air.
        if !(self.skeleton.sb | rf).is_acyclic() {
            return;
        }
        let Some((load, _)) = loads.edges().next() else { return self.keep_if_coherent(rf, mo) };
        let rest = loads - Relation::edge(load, load);
        self.choose_sources(rest, rf, mo);
        for (_, write) in self.rivals.leaving(load).edges() {
            self.choose_sources(rest, rf | Relation::edge(write, load), mo);
        }
    }

    fn keep_if_coherent(&mut self, rf: Relation, mo: Relation) {
        let sb = self.skeleton.sb;
        // A read is before every write to its location but its source and those before that.
        let rb = self.reads.then(self.rivals) - mo.optional().then(rf).inverse() - Relation::IDENTITY;
        let eco = (rf | mo | rb).closure();
        if (sb.then(eco) & Relation::IDENTITY).is_empty() {
            self.skeleton.graphs.push(Graph {
                rf,
                mo,
                rb,
                eco,
                observed_by: rf.then(self.writes).closure().optional().then(rf),
                last: self.writes - mo.then(mo.inverse()),
                interleaved: (sb | eco).is_acyclic(),
            });
        }
    }
}
