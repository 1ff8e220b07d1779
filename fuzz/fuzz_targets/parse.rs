//! Parses any text, and prints what it reads.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| ldst::fuzzing::parse_and_print(text));
