//! How another compiler, written in Rust, checks its own rewrites with ldst: `cargo run --example check_rewrite`.
//!
//! The compiler prints a function as LLVM IR before and after a rewrite, and asks for a verdict.

use ldst::ir;
use ldst::validator::{Options, Subject, Validator, Verdict};
use std::error::Error;

/// Keep one validator for each thread: it reuses its memory.
fn verdict(validator: &mut Validator, before: &str, after: &str) -> Result<Verdict, Box<dyn Error>> {
    let (before, after) = (ir::parse(before)?, ir::parse(after)?);
    let (source, target) = Subject::named(&before, "f").zip(Subject::named(&after, "f")).ok_or("there is no @f")?;
    Ok(validator.check(source, target)?.verdict)
}

/// A function with two stores and then a load of the first, and the same with the load forwarded.
fn rewrite(promise: &str) -> [String; 2] {
    ["%v = load i32, ptr %p\n  ret i32 %v", "ret i32 1"].map(|end| {
        format!("define i32 @f(ptr {promise} %p, ptr %q) {{\n  store i32 1, ptr %p\n  store i32 2, ptr %q\n  {end}\n}}")
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut validator = Validator::new(Options::default());
    for promise in ["noalias", "nonnull"] {
        let [before, after] = rewrite(promise);
        match verdict(&mut validator, &before, &after)? {
            Verdict::Invalid(counterexample) => println!("with {promise}: invalid\n{counterexample}"),
            other => println!("with {promise}: {}, since {}", other.name(), other.reason()),
        }
    }
    Ok(())
}

#[test]
fn the_rewrite_is_right_only_if_the_pointers_do_not_alias() {
    let mut validator = Validator::new(Options::default());
    let verdicts = ["noalias", "nonnull"].map(rewrite).map(|[before, after]| verdict(&mut validator, &before, &after));
    assert_eq!(verdicts.map(|verdict| verdict.unwrap().name()), ["valid", "invalid"]);
}
