//! Tests on the `.ll` files beside this folder.
//!
//! `rewrites/NAME.ll` and `rewrites/NAME.TARGET.ll` run one rewrite. A function whose name starts with `fires` must
//! change; any other is named after the guard that must refuse it. `machine/` has the same for the back ends.
//! `cargo insta review` accepts new output.

mod analyses;
mod catalogue;
mod driver;
mod machine;
mod rewrites;

use ldst_ir::{Module, Name};
use ldst_optimizer::{Guard, Observer, Optimizer, Options, Refusal, Step};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

/// Verifies every step and records every refusal.
#[derive(Default)]
struct Witness {
    steps: usize,
    refusals: Vec<Guard>,
}

impl Observer for Witness {
    fn wants_steps(&self) -> bool {
        true
    }

    fn wants_refusals(&self) -> bool {
        true
    }

    fn step(&mut self, step: &Step) -> ControlFlow<()> {
        if let Err(error) = ldst_ir::verify_function(step.module, step.after) {
            panic!("{} broke the function: {error}\n{}", step.rewrite.name, step.module.display_function(step.after));
        }
        self.steps += 1;
        ControlFlow::Continue(())
    }

    fn refusal(&mut self, refusal: &Refusal) {
        self.refusals.push(refusal.guard);
    }
}

fn only(rewrite: &str, guard_off: Option<&str>) -> Optimizer {
    let inject = guard_off.map(|guard| format!("{rewrite}/{guard}"));
    Optimizer::new(Options { passes: vec![rewrite.into()], inject }).unwrap()
}

fn parse(text: &str) -> Module {
    ldst_ir::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

/// Each module in a folder of `tests`, by its file's name without `.ll`.
fn modules(folder: &str) -> Vec<(String, Module)> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path: PathBuf| {
        (path.file_stem().unwrap().to_str().unwrap().into(), parse(&std::fs::read_to_string(&path).unwrap()))
    };
    paths.into_iter().map(read).collect()
}

fn definitions(module: &Module) -> Vec<Name> {
    module.definitions().map(|function| function.name.clone()).collect()
}

fn text(module: &Module, function: &str) -> String {
    module.display_function(&module.functions[function]).to_string()
}

/// The text of one function once it has been optimized.
fn optimized(optimizer: &Optimizer, module: &Module, function: &str, observer: &mut dyn Observer) -> String {
    let mut module = module.clone();
    optimizer.optimize_in(&mut module, function, observer);
    text(&module, function)
}
