use crate::{Witness, definitions, modules, only, optimized, text};
use ldst_optimizer::{Injection, REWRITES};
use std::collections::BTreeSet;

fn rewrite_of(file: &str) -> &str {
    file.split('.').next().unwrap()
}

#[test]
fn output_is_as_expected() {
    for (file, module) in modules("rewrites") {
        let optimizer = only(rewrite_of(&file), None);
        let mut report = String::new();
        for name in definitions(&module) {
            let after = optimized(&optimizer, &module, &name, &mut ());
            assert_eq!(after, optimized(&optimizer, &module, &name, &mut Witness::default()), "watching changed it");
            let is_unchanged = after == text(&module, &name);
            assert!(!(is_unchanged && name.starts_with("fires")), "{file}: @{name} did not change");
            report += &if is_unchanged { format!("; @{name} is unchanged\n") } else { after };
        }
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(file, report);
        });
    }
}

#[test]
fn each_guard_refuses_its_case_and_is_all_that_does() {
    let mut failures = Vec::new();
    for (file, module) in modules("rewrites") {
        for guard in definitions(&module).into_iter().filter(|name| !name.starts_with("fires")) {
            let mut witness = Witness::default();
            let guarded = optimized(&only(rewrite_of(&file), None), &module, &guard, &mut witness);
            let injected = optimized(&only(rewrite_of(&file), Some(&guard)), &module, &guard, &mut Witness::default());
            if !witness.refusals.iter().any(|refused| refused.name() == guard) || guarded == injected {
                failures.push(format!("{file}: @{guard} was refused by {:?}", witness.refusals));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn every_rewrite_and_guard_has_a_case() {
    let mut missing: BTreeSet<String> = Injection::all()
        .filter(|each| !each.rewrite.is_on_machine_code())
        .map(|injection| injection.to_string())
        .collect();
    missing.extend(REWRITES.iter().map(|rewrite| format!("{}/fires", rewrite.name)));
    for (file, module) in modules("rewrites") {
        for name in definitions(&module) {
            missing.remove(&format!("{}/{name}", rewrite_of(&file)));
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}
