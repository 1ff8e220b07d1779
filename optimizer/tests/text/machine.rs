//! The back ends on the files in `machine/` and `backends/`.
//!
//! `machine/NAME.TARGET.ll` runs one rewrite, with functions named as in `rewrites/`. `backends/` has whole functions
//! for each target; one whose name starts with `refused` must get an error.

use crate::{Witness, modules, only};
use ldst_ir::{Function, Module};
use ldst_optimizer::{Injection, Observer, Optimizer, Rewrite, assemble};
use std::collections::BTreeSet;

/// The instructions of a function, without the directives around them.
fn instructions(optimizer: &Optimizer, module: &Module, function: &Function, observer: &mut dyn Observer) -> String {
    let listing = optimizer.compile(module, function, observer).unwrap().listing(module).unwrap();
    let is_instruction = |line: &&str| line.starts_with(".LBB") || (line.starts_with('\t') && !line.starts_with("\t."));
    listing.lines().filter(is_instruction).flat_map(|line| [line, "\n"]).collect()
}

fn snapshot(name: String, text: String) {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn each_rewrite_fires_and_each_guard_is_all_that_refuses_its_case() {
    let mut failures = Vec::new();
    for (file, module) in modules("machine") {
        let (rewrite, mut report) = (file.split('.').next().unwrap(), String::new());
        for function in module.definitions() {
            let (name, mut witness) = (function.name.as_str(), Witness::default());
            let guarded = instructions(&only(rewrite, None), &module, function, &mut witness);
            let fires = name.starts_with("fires");
            let other = if fires { only("simplify", None) } else { only(rewrite, Some(name)) };
            let is_refused = witness.refusals.iter().any(|guard| guard.name() == name);
            if !(fires || is_refused) || guarded == instructions(&other, &module, function, &mut ()) {
                failures.push(format!("{file}: @{name} was refused by {:?}:\n{guarded}", witness.refusals));
            }
            report.extend(fires.then(|| format!("{name}:\n{guarded}")));
        }
        if !report.is_empty() {
            snapshot(file, report);
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_machine_rewrite_and_guard_has_a_case() {
    let guards = Injection::all().filter(|each| each.rewrite.is_on_machine_code()).map(|each| each.to_string());
    let rewrites = Rewrite::all().filter(|each| each.is_on_machine_code()).map(|each| format!("{}/fires", each.name));
    let mut missing: BTreeSet<String> = guards.chain(rewrites).collect();
    for (file, module) in modules("machine") {
        for function in module.definitions() {
            missing.remove(&format!("{}/{}", file.split('.').next().unwrap(), function.name));
        }
    }
    assert_eq!(Vec::from_iter(missing), ["drop-w-suffix/upper-bits-dead"], "only that one has a test of its own");
}

#[test]
fn whole_files_are_as_expected() {
    for (file, module) in modules("backends") {
        let (mut compiled, mut refusals) = (Vec::new(), String::new());
        for function in module.definitions() {
            let result = Optimizer::default().compile(&module, function, &mut ());
            assert_eq!(result.is_err(), function.name.starts_with("refused"), "{file}: {result:?}");
            result.map_or_else(|error| refusals += &format!("{error}\n"), |code| compiled.push(code));
        }
        snapshot(format!("backend.{file}"), refusals + &assemble(&module, &compiled).unwrap());
    }
}

/// Only a removed extension lets anything read the upper half of a 32-bit result, so this case takes two rewrites.
#[test]
fn a_w_suffix_stays_when_a_removed_extension_relies_on_it() {
    let module = &modules("machine").into_iter().find(|(file, _)| file == "drop-sign-extension.riscv64").unwrap().1;
    let compile = |inject: Option<&str>| {
        let passes = vec!["drop-sign-extension".into(), "drop-w-suffix".into()];
        let optimizer = Optimizer::new(ldst_optimizer::Options { passes, inject: inject.map(Into::into) }).unwrap();
        instructions(&optimizer, module, &module.functions["fires"], &mut ())
    };
    assert_eq!(compile(None), "\taddw a0, a0, a1\n\tret\n");
    assert_eq!(compile(Some("drop-w-suffix/upper-bits-dead")), "\tadd a0, a0, a1\n\tret\n");
}
