//! The full text of a counterexample of each common kind, for cases of the corpus.
//!
//! Hostile inputs refute each of these, so the text does not depend on the version of Z3.

mod common;

use common::Sandbox;

const CASES: &[(&str, &str)] = &[
    ("value", "aliasing/forward-over-may-alias"),
    ("memory", "layout/big-endian-constants-swapped"),
    ("bounds", "alignment/widen-past-the-end"),
    ("alignment", "alignment/merge-claims-too-much"),
    ("aliasing", "promises/tbaa-specialized"),
    ("race", "ordering/gap-written-back"),
    ("ordering", "ordering/store-sunk-below-release"),
    ("volatile", "volatile/load-narrowed"),
    ("poison", "alignment/copy-as-integer-spreads-poison"),
];

#[test]
fn counterexamples_read_as_stories() {
    let sandbox = Sandbox::new();
    for (kind, case) in CASES {
        let path = format!("{}/corpus/rules/{case}.ll", env!("CARGO_MANIFEST_DIR"));
        let story = sandbox.expect(1, &format!("ldst check '{path}' --timeout 120s")).stdout;
        assert!(story.starts_with(&format!("@src: invalid ({kind})")), "{case}:\n{story}");
        insta::assert_snapshot!(*kind, story);
    }
}
