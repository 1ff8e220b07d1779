//! The alias and ordering rules, seen through whether the load `%got` can be forwarded.

use crate::{Witness, definitions, modules, optimized};
use ldst_optimizer::{Optimizer, Options};

#[test]
fn loads_are_forwarded_only_where_the_name_says() {
    let passes = vec!["forward-store".into(), "reuse-load".into()];
    let optimizer = Optimizer::new(Options { passes, inject: None }).unwrap();
    for (file, module) in modules("analyses") {
        for name in definitions(&module) {
            let stays = optimized(&optimizer, &module, &name, &mut Witness::default()).contains("%got = load");
            assert_eq!(stays, name.starts_with("no-"), "{file}: @{name}");
        }
    }
}
