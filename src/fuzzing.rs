//! The bodies of the `cargo fuzz` targets, which `cargo test` calls too. Each panics on a failure, showing it as IR.

use crate::Compiler;
use crate::finding::Finding;
use crate::programs::{Dialect, Program, Recipe};
use crate::reduce::reduce;
use crate::tester::{Rules, Tester};
use arbitrary::{Arbitrary, Unstructured};
use ldst_ir::Target;
use ldst_optimizer::{Optimizer, has_backend};
use std::cell::RefCell;
use std::fmt;
use std::ops::ControlFlow;

/// A generated program for any target. `Debug` prints its IR, and that is how `cargo fuzz` shows an input.
#[derive(Clone)]
pub struct Generated(pub Program);

impl Arbitrary<'_> for Generated {
    fn arbitrary(input: &mut Unstructured) -> arbitrary::Result<Generated> {
        let config = Recipe { dialect: Dialect::IrOnly, ..Recipe::new(input.choose(Target::ALL)?) }.config();
        Ok(Generated(Program::new(ldst_generator::generate(input, &config))))
    }
}

impl fmt::Debug for Generated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.module)
    }
}

/// A generated program for a target that has a back end.
#[derive(Clone, Debug)]
pub struct Compilable(pub Generated);

impl Arbitrary<'_> for Compilable {
    fn arbitrary(input: &mut Unstructured) -> arbitrary::Result<Compilable> {
        let targets: Vec<_> = Target::ALL.iter().copied().filter(|target| has_backend(target)).collect();
        let (target, dialect) = (*input.choose(&targets)?, *input.choose(&[Dialect::Functions, Dialect::Shaders])?);
        let config = Recipe { dialect, ..Recipe::new(target) }.config();
        Ok(Compilable(Generated(Program::new(ldst_generator::generate(input, &config)))))
    }
}

thread_local! {
    static TESTER: RefCell<Tester> = RefCell::new(Tester::new(&Rules::for_own_campaign()));
}

/// The program is well formed, and no edit of the optimizer is wrong.
pub fn optimize_and_validate(optimizer: Optimizer, Generated(program): Generated) {
    TESTER.with_borrow_mut(|tester| tester.checks_assembly = false);
    validate(optimizer, program);
}

/// As [`optimize_and_validate`]; the back end compiles the program, too, and its assembly is not wrong.
pub fn compile_and_validate(optimizer: Optimizer, Compilable(Generated(program)): Compilable) {
    if let Err(refusal) = optimizer.compile(&program.module, program.function(), &mut ()) {
        panic!("{refusal}\n{}", program.module);
    }
    TESTER.with_borrow_mut(|tester| tester.checks_assembly = true);
    validate(optimizer, program);
}

fn validate(optimizer: Optimizer, program: Program) {
    if let Err(error) = ldst_ir::verify(&program.module) {
        panic!("the generator made an ill-formed program: {error}\n{}", program.module);
    }
    let compiler = Compiler::Own(optimizer);
    let finding = TESTER.with_borrow_mut(|tester| {
        let case = reduce(tester, &compiler, program, &mut |_| ControlFlow::Continue(())).ok()??;
        Some(Finding::new(tester, &compiler, case, 0, "a fuzzer's input"))
    });
    if let Some(finding) = finding {
        panic!("\n{}", finding.text);
    }
}

/// The parser refuses the text with an error that points into it, or reads a module that survives being printed.
/// The parser of assembly, too, reads it or points into it.
pub fn parse_and_print(text: &str) {
    for error in ldst_ir::Target::ALL.iter().filter_map(|target| ldst_ir::machine::parse(text, target).err()) {
        assert!(text.get(error.span()).is_some(), "the span of `{error}` is not in the text:\n{text}");
    }
    match ldst_ir::parse(text) {
        Err(error) => assert!(text.get(error.span()).is_some(), "the span of `{error}` is not in the text:\n{text}"),
        Ok(module) => {
            let printed = module.to_string();
            match ldst_ir::parse(&printed) {
                Ok(again) => assert!(again.to_string() == printed, "this:\n{printed}\nreads back as:\n{again}"),
                Err(error) => panic!("the printed module cannot be read: {error}\n{printed}"),
            }
        }
    }
}
