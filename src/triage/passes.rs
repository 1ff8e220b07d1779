//! The names of LLVM's passes: as `-opt-bisect-limit` lists them, and as `-passes` takes them.
//!
//! LLVM 13 to 22 list one pass by its class, its description or its flag. A class gets the flag's name here, so that a
//! signature does not depend on the version. Most descriptions, which only `llc` before 22 gives, stay as they are.

use heck::ToKebabCase;

const RUNNING: &str = "BISECT: running pass (";

/// Stands for the passes that `-opt-bisect-limit` cannot skip, such as legalization and register allocation.
pub const REQUIRED: &str = "required-passes";

/// The passes whose flag is not their class in lower case with dashes.
const IRREGULAR: &[(&str, &str)] = &[
    ("aggressive-inst-combine", "aggressive-instcombine"),
    ("argument-promotion", "argpromotion"),
    ("code-gen-prepare", "codegenprepare"),
    ("codegen-prepare", "codegenprepare"),
    ("correlated-value-propagation", "correlated-propagation"),
    ("dead-argument-elimination", "deadargelim"),
    ("global-opt", "globalopt"),
    ("gpu-load-and-store-vectorizer", "load-store-vectorizer"),
    ("ind-var-simplify", "indvars"),
    ("inliner", "inline"),
    ("inst-combine", "instcombine"),
    ("inst-simplify", "instsimplify"),
    ("loop-full-unroll", "loop-unroll-full"),
    ("loop-idiom-recognize", "loop-idiom"),
    ("loop-load-elimination", "loop-load-elim"),
    ("loop-strength-reduce", "loop-reduce"),
    ("machine-instruction-scheduler", "machine-scheduler"),
    ("mem-cpy-opt", "memcpyopt"),
    ("merged-load-store-motion", "mldst-motion"),
    ("new-gvn", "newgvn"),
    ("post-order-function-attrs", "function-attrs"),
    ("promote", "mem2reg"),
    ("simplify-cfg", "simplifycfg"),
    ("simplify-the-cfg", "simplifycfg"),
    ("sinking", "sink"),
    ("tail-call-elim", "tailcallelim"),
];

/// The passes that a compiler says it has run, in order.
pub fn listed(stderr: &str) -> Vec<String> {
    let pass = |line: &str| Some(name(line.strip_prefix(RUNNING)?.split_once(") ")?.1.split(" on ").next()?));
    stderr.lines().filter_map(pass).collect()
}

fn name(listed: &str) -> String {
    let is_class = !listed.contains([' ', '-']);
    let words =
        if is_class { listed.trim_end_matches("Pass").to_kebab_case() } else { listed.to_lowercase().to_kebab_case() };
    match IRREGULAR.iter().find(|row| row.0 == words) {
        Some(row) => row.1.to_owned(),
        None if words.ends_with("-isel") || words.contains("instruction-selection") => "isel".to_owned(),
        None => words,
    }
}

/// Each different way in which a pipeline runs the pass: with its parameters and, in a loop, its adaptor.
pub fn spellings(pipeline: &str, pass: &str) -> Vec<String> {
    let (mut adaptors, mut found) = (Vec::new(), Vec::new());
    for piece in pipeline.trim().split_inclusive(['(', ')', ',']) {
        let text = piece.trim_end_matches(['(', ')', ',']);
        if text.split('<').next() == Some(pass) {
            let in_loop = adaptors.last().filter(|adaptor: &&&str| adaptor.starts_with("loop"));
            let spelling = in_loop.map_or_else(|| text.to_owned(), |adaptor| format!("{adaptor}({text})"));
            found.extend((!found.contains(&spelling)).then_some(spelling));
        }
        match piece.chars().last() {
            Some('(') => adaptors.push(text),
            Some(')') => _ = adaptors.pop(),
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_version_gives_a_pass_the_same_name() {
        let stderr = "warning: something\nBISECT: running pass (1) GVN on f\nBISECT: running pass (2) GVNPass on f\n\
            BISECT: running pass (3) MemCpyOptPass on f\nBISECT: running pass (4) memcpyopt on f\n\
            BISECT: running pass (5) X86 DAG->DAG Instruction Selection on function (f)\n\
            BISECT: running pass (6) x86-isel on function (f)\nBISECT: NOT running pass (7) dse on f";
        assert_eq!(listed(stderr), ["gvn", "gvn", "memcpyopt", "memcpyopt", "isel", "isel"]);
    }

    #[test]
    fn a_pass_keeps_its_parameters_and_its_loop_adaptor() {
        let pipeline = "function<eager-inv>(sroa<a;b>,loop-mssa(licm<x>,loop-rotate),sroa<a;b>,licm),sroa<c>\n";
        assert_eq!(spellings(pipeline, "sroa"), ["sroa<a;b>", "sroa<c>"]);
        assert_eq!(spellings(pipeline, "licm"), ["loop-mssa(licm<x>)", "licm"]);
    }
}
