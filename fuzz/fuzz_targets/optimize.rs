//! Generates a program, optimizes it, and validates each edit.

#![no_main]

use ldst::fuzzing::{Generated, optimize_and_validate};

libfuzzer_sys::fuzz_target!(|program: Generated| optimize_and_validate(Default::default(), program));
