//! Generates a program, and validates what the command in `LDST_WITH` makes of it.

#![no_main]

use ldst::fuzzing::Harness;
use std::sync::LazyLock;

static HARNESS: LazyLock<Harness> = LazyLock::new(Harness::from_environment);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| HARNESS.program(bytes).into_iter().for_each(|each| HARNESS.validate(each)));
