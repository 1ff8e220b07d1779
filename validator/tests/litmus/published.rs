//! The enumerator against the known outcomes of the classic litmus tests, and against its own rules for races.

use crate::access::parse_thread;
use crate::rc11::{Event, Execution, Skeleton};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Each outcome of threads separated by `|`: what the reads give, in the order written, with `?` for undef. Then,
/// after a `/`, the final `x` and `y`. An undefined execution is `UB`.
fn outcomes(program: &str) -> BTreeSet<String> {
    let threads = program.split('|').map(parse_thread).zip(0..);
    let events = threads.flat_map(|(thread, id)| thread.into_iter().map(move |a| Event::new(id, a))).collect_vec();
    let show = |execution: &Execution| {
        let value = |read: usize| if execution.raced[read] != 0 { '?' } else { (b'0' + execution.read[read]).into() };
        let reads: String = events.iter().positions(|event| event.kind.reads()).map(value).collect();
        let [x, y, ..] = execution.memory;
        if execution.undefined != 0 { "UB".to_owned() } else { format!("{reads}/{x}{y}") }
    };
    Skeleton::new(&events).executions(&events, 1).iter().map(show).collect()
}

const ALLOWED: bool = true;
const FORBIDDEN: bool = false;

/// A name, a program, how its weak outcome begins, and whether RC11 has that outcome.
const CLASSICS: &[(&str, &str, &str, bool)] = &[
    ("MP", "Wx1.rlx Wy1.rlx | Ry.rlx Rx.rlx", "10", ALLOWED),
    ("MP, release only", "Wx1.rlx Wy1.rel | Ry.rlx Rx.rlx", "10", ALLOWED),
    ("MP, acquire only", "Wx1.rlx Wy1.rlx | Ry.acq Rx.rlx", "10", ALLOWED),
    ("MP, release and acquire", "Wx1.rlx Wy1.rel | Ry.acq Rx.rlx", "10", FORBIDDEN),
    ("MP, fences", "Wx1.rlx F.rel Wy1.rlx | Ry.rlx F.acq Rx.rlx", "10", FORBIDDEN),
    ("MP, one fence", "Wx1.rlx F.sc Wy1.rlx | Ry.rlx Rx.rlx", "10", ALLOWED),
    ("MP, fences exchanged", "Wx1.rlx F.acq Wy1.rlx | Ry.rlx F.rel Rx.rlx", "10", ALLOWED),
    ("MP, through an update", "Wx1.rlx Wy1.rel | Uy2.rlx | Ry.acq Rx.rlx", "120", FORBIDDEN),
    ("MP, through a load and a store", "Wx1.rlx Wy1.rel | Ry.rlx Wy2.rlx | Ry.acq Rx.rlx", "120", ALLOWED),
    // C++20 allows this one: a later store of the same thread no longer continues a release sequence.
    ("MP, through a later store", "Wx1.rlx Wy1.rel Wy2.rlx | Ry.acq Rx.rlx", "20", FORBIDDEN),
    ("SB", "Wx1.rlx Ry.rlx | Wy1.rlx Rx.rlx", "00", ALLOWED),
    ("SB, release and acquire", "Wx1.rel Ry.acq | Wy1.rel Rx.acq", "00", ALLOWED),
    ("SB, SC", "Wx1.sc Ry.sc | Wy1.sc Rx.sc", "00", FORBIDDEN),
    ("SB, SC but for one load", "Wx1.sc Ry.sc | Wy1.sc Rx.acq", "00", ALLOWED),
    ("SB, SC fences", "Wx1.rlx F.sc Ry.rlx | Wy1.rlx F.sc Rx.rlx", "00", FORBIDDEN),
    ("SB, SC fence and SC accesses", "Wx1.rlx F.sc Ry.rlx | Wy1.sc Rx.sc", "00", FORBIDDEN),
    ("SB, weaker fences", "Wx1.rlx F.acqrel Ry.rlx | Wy1.rlx F.acqrel Rx.rlx", "00", ALLOWED),
    // C++ and LLVM allow this one. RC11 forbids it to be rid of values out of thin air.
    ("LB", "Rx.rlx Wy1.rlx | Ry.rlx Wx1.rlx", "11", FORBIDDEN),
    ("LB, release and acquire", "Rx.acq Wy1.rel | Ry.acq Wx1.rel", "11", FORBIDDEN),
    ("LB, fences", "Rx.rlx F.acqrel Wy1.rlx | Ry.rlx F.acqrel Wx1.rlx", "11", FORBIDDEN),
    ("CoRR", "Wx1.rlx | Rx.rlx Rx.rlx", "10", FORBIDDEN),
    ("CoRR, fence", "Wx1.rlx | Rx.rlx F.sc Rx.rlx", "10", FORBIDDEN),
    ("CoRR, two readers", "Wx1.rlx | Wx2.rlx | Rx.rlx Rx.rlx | Rx.rlx Rx.rlx", "1221", FORBIDDEN),
    ("IRIW", "Wx1.rlx | Wy1.rlx | Rx.rlx Ry.rlx | Ry.rlx Rx.rlx", "1010", ALLOWED),
    ("IRIW, release and acquire", "Wx1.rel | Wy1.rel | Rx.acq Ry.acq | Ry.acq Rx.acq", "1010", ALLOWED),
    ("IRIW, SC", "Wx1.sc | Wy1.sc | Rx.sc Ry.sc | Ry.sc Rx.sc", "1010", FORBIDDEN),
    // C++11 forbade the first of these, which Power exhibits, and allowed the second. RC11 repairs both.
    ("IRIW, acquire then SC", "Wx1.sc | Wy1.sc | Rx.acq Ry.sc | Ry.acq Rx.sc", "1010", ALLOWED),
    ("IRIW, SC fences", "Wx1.rlx | Wy1.rlx | Rx.rlx F.sc Ry.rlx | Ry.rlx F.sc Rx.rlx", "1010", FORBIDDEN),
    ("IRIW, weaker fences", "Wx1.rlx | Wy1.rlx | Rx.rlx F.acqrel Ry.rlx | Ry.rlx F.acqrel Rx.rlx", "1010", ALLOWED),
    ("WRC", "Wx1.rlx | Rx.rlx Wy1.rlx | Ry.rlx Rx.rlx", "110", ALLOWED),
    ("WRC, release and acquire", "Wx1.rlx | Rx.rlx Wy1.rel | Ry.acq Rx.rlx", "110", FORBIDDEN),
    ("WRC, fences", "Wx1.rlx | Rx.rlx F.rel Wy1.rlx | Ry.rlx F.acq Rx.rlx", "110", FORBIDDEN),
    ("RWC, SC fences", "Wx1.rlx | Rx.rlx F.sc Ry.rlx | Wy1.rlx F.sc Rx.rlx", "100", FORBIDDEN),
    ("2+2W", "Wx1.rel Wy2.rel | Wy1.rel Wx2.rel", "/11", ALLOWED),
    ("2+2W, SC", "Wx1.sc Wy2.sc | Wy1.sc Wx2.sc", "/11", FORBIDDEN),
];

#[test]
fn weak_outcomes_of_the_classics_are_as_published() {
    for &(name, program, weak, allowed) in CLASSICS {
        let outcomes = outcomes(program);
        assert!(outcomes.len() > 1, "{name}: {outcomes:?}");
        assert_eq!(outcomes.iter().any(|outcome| outcome.starts_with(weak)), allowed, "{name}: {outcomes:?}");
    }
}

/// A program and all its outcomes.
const COMPLETE: &[(&str, &str)] = &[
    ("Wx1.sc Ry.sc | Wy1.sc Rx.sc", "01/11 10/11 11/11"),
    ("Rx.rlx Wy1.rlx | Ry.rlx Wx1.rlx", "00/11 01/11 10/11"),
    ("Wx1.rlx Wx2.rlx | Rx.rlx Rx.rlx", "00/20 01/20 02/20 11/20 12/20 22/20"),
    ("Ux1.rlx | Ux2.rlx", "01/20 20/10"),
    ("Wx1 Rx Wx2 Rx | Ry", "120/20"),
    ("Wx1 Wy1.rel | Ry.acq Rx", "0?/11 11/11"),
    ("Wx1 Wy1.rlx | Ry.acq Rx", "0?/11 1?/11"),
    ("Wx1 | Rx.sc", "?/10"),
    ("Wx1.sc | Rx", "?/10"),
    ("Wx1 | Wx2.sc", "UB"),
    ("Wx1 | Ux2.sc", "UB"),
    ("Wx1 Wy1.rel | Ry.acq Wx2", "1/21 UB"),
];

#[test]
fn small_programs_have_exactly_their_outcomes() {
    for &(program, expected) in COMPLETE {
        assert_eq!(outcomes(program).iter().join(" "), expected, "{program}");
    }
}
