//! Generates a program, compiles it with its target's back end, and validates the assembly.

#![no_main]

use ldst::fuzzing::{Compilable, compile_and_validate};

libfuzzer_sys::fuzz_target!(|program: Compilable| compile_and_validate(Default::default(), program));
