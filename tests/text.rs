//! The printer and the parser on generated programs, and against LLVM and rustc.

mod common;

use arbitrary::{Arbitrary, Unstructured};
use common::{Sandbox, files_under, llvm, modules_under};
use ldst::fuzzing::{Compilable, Generated, compile_and_validate, optimize_and_validate, parse_and_print};
use ldst::ir::{self, Target};
use ldst::programs::Recipe;
use quickcheck::{Gen, QuickCheck, Testable};

fn holds(tests: u64, size: usize, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(size, 1)).tests(tests).quickcheck(property);
}

fn generated(bytes: &[u8]) -> Generated {
    Generated::arbitrary(&mut Unstructured::new(bytes)).unwrap()
}

#[test]
fn a_generated_program_reads_back_with_the_same_text_and_types() {
    fn property(bytes: Vec<u8>) -> bool {
        let Generated(program) = generated(&bytes);
        let text = program.module.to_string();
        let again = ir::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let types = |function: &ir::Function| function.body().map(|(_, inst)| inst.ty.clone()).collect::<Vec<_>>();
        again.to_string() == text && types(&again.functions[&program.name]) == types(program.function())
    }
    holds(500, 2000, property as fn(_) -> _);
}

#[test]
fn the_optimizer_target_passes_on_random_bytes() {
    fn property(bytes: Vec<u8>) {
        optimize_and_validate(Default::default(), generated(&bytes));
    }
    holds(100, 2000, property as fn(_));
}

#[test]
fn the_back_end_target_passes_on_random_bytes() {
    fn property(bytes: Vec<u8>) {
        compile_and_validate(Default::default(), Compilable::arbitrary(&mut Unstructured::new(&bytes)).unwrap());
    }
    holds(60, 400, property as fn(_));
}

#[test]
#[should_panic(expected = "@tgt(")]
fn the_optimizer_target_prints_a_planted_bug_as_ir() {
    let options = ldst::optimizer::Options { inject: Some("forward-store/no-clobber-between".into()), passes: vec![] };
    let module = ir::parse(include_str!("inputs/before.ll")).unwrap();
    let program = Generated(ldst::programs::Program::new(module));
    optimize_and_validate(ldst::optimizer::Optimizer::new(options).unwrap(), program);
}

#[test]
fn the_parser_target_passes_on_spliced_modules() {
    fn property(file: usize, from: usize, to: usize, length: u8) {
        static TEXTS: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(|| {
            let paths = [modules_under("ir/tests/modules"), files_under("corpus/assembly")].concat();
            paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
        });
        let text = &TEXTS[file % TEXTS.len()];
        let (from, to) = (from % text.len(), to % text.len());
        let piece = &text[from..text.len().min(from + usize::from(length % 16))];
        parse_and_print(&[&text[..to], piece, &text[to..]].concat());
    }
    holds(5000, 100, property as fn(_, _, _, _));
}

#[test]
fn llvm_accepts_generated_programs_before_and_after_optimization() {
    let (sandbox, opt) = (Sandbox::new(), llvm("opt"));
    for &target in Target::ALL {
        sandbox.write("batch.ll", Recipe::new(target).batch(0..100).to_string());
        sandbox.expect(0, &format!("{opt} -disable-output batch.ll"));
        sandbox.expect(0, &format!("ldst opt batch.ll -o after.ll && {opt} -disable-output after.ll"));
    }
}

/// A module that the installed LLVM is too old for is left out.
#[test]
fn llvm_sees_no_difference_in_a_reprinted_module() {
    let (sandbox, opt) = (Sandbox::new(), llvm("opt"));
    let through_llvm = |text: &str| {
        sandbox.write("in.ll", text);
        let ran = sandbox.run(&format!("{opt} -S -o out.ll < in.ll && sed 's/ *; preds.*//' out.ll"));
        (ran.status == 0).then_some(ran.stdout)
    };
    let mut compared = 0;
    for path in ["ir/tests/modules", "corpus/seeds", "tests/inputs"].into_iter().flat_map(modules_under) {
        let text = std::fs::read_to_string(&path).unwrap();
        if let Some(expected) = through_llvm(&text) {
            assert_eq!(through_llvm(&ir::parse(&text).unwrap().to_string()), Some(expected), "{}", path.display());
            compared += 1;
        }
    }
    assert!(compared >= 8, "only {compared} modules were compared");
}

#[test]
fn what_rustc_prints_is_read_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("main.rs", "fn main() { println!(\"{:?}\", std::env::args().map(|a| a.len()).collect::<Vec<_>>()) }");
    for flags in ["-g", "-O"] {
        sandbox.expect(0, &format!("rustc --emit=llvm-ir {flags} main.rs"));
        let text = sandbox.read("main.ll");
        let module = ir::parse(&text).unwrap();
        assert_eq!(module.definitions().count(), text.lines().filter(|line| line.starts_with("define ")).count());
        parse_and_print(&text);
        module.definitions().for_each(|function| ir::verify(&module.extract(function)).unwrap());
    }
}
