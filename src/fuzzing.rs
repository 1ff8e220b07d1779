//! The bodies of the `cargo fuzz` targets, which `cargo test` calls too. Each panics on a failure, showing it as IR.

use crate::compiler::{Compiler, External};
use crate::finding::{Finding, Origin};
use crate::programs::{Dialect, Program, Recipe};
use crate::reduce::Case;
use crate::tester::{Error, Rules, Tester};
use crate::triage::Fault;
use arbitrary::{Arbitrary, Unstructured};
use ldst_ir::Target;
use ldst_optimizer::{Optimizer, has_backend};
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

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

/// The body of a fuzz target that makes a program of its input.
#[derive(Clone)]
pub struct Harness {
    pub compiler: Compiler,
    pub rules: Rules,
    /// Whether ldst's own compiler goes on to assembly.
    pub emits_assembly: bool,
}

impl Harness {
    /// For the target `external`. `LDST_WITH` is the command, and `LDST_ALLOW` the kinds that are no failures.
    pub fn from_environment() -> Harness {
        let command = std::env::var("LDST_WITH").expect("set LDST_WITH to a compiler, such as 'opt-22 -S -O2'");
        let kinds = std::env::var("LDST_ALLOW").unwrap_or_default();
        let kind = |name: &str| name.trim().parse().unwrap_or_else(|_| panic!("LDST_ALLOW: `{name}` is not a kind"));
        let rules = Rules { allowed: kinds.split_terminator(',').map(kind).collect(), ..Rules::for_campaign() };
        Harness { compiler: Compiler::External(External::new(command)), rules, emits_assembly: false }
    }

    fn own(optimizer: Optimizer, emits_assembly: bool) -> Harness {
        Harness { compiler: Compiler::Own(optimizer), rules: Rules::for_campaign(), emits_assembly }
    }

    /// The program that the fuzz target for this compiler makes of an input, such as an artifact of `cargo fuzz`.
    pub fn program(&self, bytes: &[u8]) -> Option<Program> {
        let input = Unstructured::new(bytes);
        let Generated(program) = match (&self.compiler, self.emits_assembly) {
            (Compiler::Own(_), false) => Generated::arbitrary_take_rest(input).ok()?,
            (Compiler::Own(_), true) => Compilable::arbitrary_take_rest(input).ok()?.0,
            (Compiler::External(external), _) => for_external(input, external.target()).ok()?,
        };
        Some(program)
    }

    /// `label` says where the program is from.
    pub fn finding(&self, program: Program, label: &str) -> Result<Option<Finding>, Error> {
        let mut tester = Tester::new(&self.rules);
        tester.checks_assembly = self.emits_assembly;
        let Some(failure) = tester.test(&self.compiler, &program)? else { return Ok(None) };
        let narrow = |fault: Fault, tester: &mut Tester| fault.blamed(tester).reduced(tester, &|| false);
        let fault = Fault::new(&self.compiler, Case { program, failure }).impatiently(&mut tester, narrow);
        let origin =
            Origin { label: label.into(), text: format!("the fuzzer's input {label}"), compiler: &self.compiler };
        Ok(Some(Finding::new(&mut tester, fault, &origin)))
    }

    /// The program is well formed, and the compiler does not get it wrong. It may refuse it, unless it is the first.
    pub fn validate(&self, program: Program) {
        static HAS_COMPILED: AtomicBool = AtomicBool::new(false);
        if let Err(error) = ldst_ir::verify(&program.module) {
            panic!("the generator made an ill-formed program: {error}\n{}", program.module);
        }
        match self.finding(program, "artifact") {
            Ok(None) => HAS_COMPILED.store(true, Ordering::Relaxed),
            Ok(Some(finding)) => panic!("\n{}", finding.text),
            Err(error) => assert!(HAS_COMPILED.load(Ordering::Relaxed), "{error}"),
        }
    }
}

fn for_external(mut input: Unstructured, target: Option<&'static Target>) -> arbitrary::Result<Generated> {
    let (any, size) = (*input.choose(Target::ALL)?, *input.choose(&[2, 4, 8])?);
    let config = Recipe { size, ..Recipe::new(target.unwrap_or(any)) }.config();
    Ok(Generated(Program::new(ldst_generator::generate(&mut input, &config))))
}

/// The program is well formed, and no edit of the optimizer is wrong.
pub fn optimize_and_validate(optimizer: Optimizer, Generated(program): Generated) {
    Harness::own(optimizer, false).validate(program);
}

/// As [`optimize_and_validate`]; the back end compiles the program, too, and its assembly is not wrong.
pub fn compile_and_validate(optimizer: Optimizer, Compilable(Generated(program)): Compilable) {
    if let Err(refusal) = optimizer.compile(&program.module, program.function(), &mut ()) {
        panic!("{refusal}\n{}", program.module);
    }
    Harness::own(optimizer, true).validate(program);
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
