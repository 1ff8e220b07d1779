//! A second judge of ordering, which shares no logic with the validator: it lists every execution of a function and a
//! partner thread under RC11. No change that the validator calls valid may give the two threads a new outcome.
//!
//! A seeded sample of the changes is an ordinary test. To try all of them and print the counts:
//!
//! ```text
//! cargo test -p ldst-validator --test litmus -- --ignored --nocapture
//! ```
//!
//! That run tries the solver on one in 500 of the pairs that need it. `LITMUS_SOLVER_STRIDE=1` tries it on all of them,
//! which takes hours.

mod access;
mod change;
mod compare;
mod context;
mod published;
mod rc11;
mod relation;
mod render;
mod survey;

use access::parse_thread;
use change::Pair;
use context::Context;
use itertools::Itertools;
use relation::Lanes;
use survey::{Answer, Survey};

fn contexts() -> Vec<Context> {
    context::partners().into_iter().chain(context::callers()).collect()
}

/// Surveys about one pair in `stride`.
fn survey(stride: u32, solver_stride: u32) {
    let mut random = fastrand::Rng::with_seed(1);
    let groups = change::outlines().into_iter().map(|outline| {
        let mut pairs = change::pairs(&outline);
        pairs.retain(|_| random.u32(..stride) == 0);
        pairs
    });
    let survey = Survey::of(groups, &contexts(), solver_stride);
    println!("{survey}");
    assert!(survey.is_sound(), "a pair called valid has a new outcome");
    assert!(survey.0[&Answer::Valid].pairs > 0 && survey.0[&Answer::Invalid].refuted > 0);
}

#[test]
fn sampled_valid_changes_add_no_outcome() {
    survey(100, 25);
}

#[test]
#[ignore = "takes minutes"]
fn no_valid_change_adds_an_outcome() {
    survey(1, std::env::var("LITMUS_SOLVER_STRIDE").map_or(500, |text| text.parse().expect("a number")));
}

/// The first listed change of the source that gives the target.
fn pair(source: &str, target: &str) -> Pair {
    let found = change::changes(&parse_thread(source)).into_iter().find(|pair| pair.target == parse_thread(target));
    found.unwrap_or_else(|| panic!("[{source}] to [{target}] is not listed"))
}

const WRONG: &[(&str, &str)] = &[
    ("Wx1 Wy2.rel", "Wy2.rel Wx1"),
    ("Rx.acq Ry", "Ry Rx.acq"),
    ("Rx.acq Ry", "Rx.rlx Ry"),
    ("Wx1.sc Ry.sc", "Ry.sc Wx1.sc"),
    ("Wx1 F.rel Wy3.rlx", "Wx1 Wy3.rlx"),
    ("Rx.rlx", "Rx"),
    ("Wx1.rlx", "Wx1"),
    ("Wx1 Wy2.rel Wx3.rlx", "Wy2.rel Wx3.rlx"),
    ("Rx Ry.acq Rx", "Rx Ry.acq"),
    // A fence does not order the write beside it, so a plain load of that location may race.
    ("Ux1.acq F.acq", "Ux1.rlx F.acq"),
    ("F.rel Wx2.rel", "F.rel Wx2.rlx"),
    // These show only with a caller.
    ("Rx.acq", "Rx.rlx"),
    ("F.sc", "F.acqrel"),
];

const RIGHT: &[(&str, &str)] = &[
    ("Wx1.rel Wy2", "Wy2 Wx1.rel"),
    ("Rx Ry.acq", "Ry.acq Rx"),
    ("Wx1 Ry.acq Rx", "Wx1 Ry.acq"),
    ("Rx.rlx Rx.rlx", "Rx.rlx"),
    ("Wx1.rlx Wx2.rlx", "Wx2.rlx"),
    ("F.acq F.rel", "F.acqrel"),
    ("Wx1 Ry", "Wx1.sc Ry"),
    ("Rx", ""),
];

#[test]
fn calling_a_change_valid_fails_exactly_if_it_is_wrong() {
    let contexts = contexts();
    for (table, sound) in [(WRONG, false), (RIGHT, true)] {
        for &(source, target) in table {
            let pairs = [pair(source, target)];
            let mut survey = Survey::default();
            survey.record(&pairs[0], Answer::Valid, compare::refute(&pairs, &contexts)[0]);
            assert_eq!(survey.is_sound(), sound, "{}: {survey}", pairs[0]);
        }
    }
}

#[test]
fn a_partner_that_waits_is_not_excused_by_the_race_it_avoids() {
    let pair = pair("Wx1 Wy2.rel", "Wx1 Wy2.rlx");
    let refutes = |context: &Context, partner: &str| {
        let lanes = compare::refuting_lanes(&pair, context);
        (0..Lanes::BITS as usize).any(|lane| (lanes >> lane) & 1 == 1 && context.show(lane) == partner)
    };
    let partners = context::partners();
    assert!(partners.iter().any(|context| refutes(context, "_ | Ry.acq Wx5")));
    assert!(!partners.iter().any(|context| refutes(context, "_ | Ry.rlx Wx5")));
}

#[test]
fn a_lane_is_judged_as_it_would_be_alone() {
    let pairs = WRONG.iter().map(|&(source, target)| pair(source, target)).collect_vec();
    let mut mixed = 0;
    for (pair, context) in pairs.iter().cartesian_product(contexts().iter().step_by(7)) {
        let together = compare::refuting_lanes(pair, context);
        for lane in 0..context.lanes().count_ones() as usize {
            let alone = compare::refuting_lanes(pair, &context.only(lane));
            assert_eq!((together >> lane) & 1, alone, "{pair} in {}", context.show(lane));
        }
        mixed += usize::from(together != 0 && together != context.lanes());
    }
    assert!(mixed > 0, "no context had lanes that differ");
}
