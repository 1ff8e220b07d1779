//! `ldst reduce`: finds a function that the compiler gets wrong, and shrinks the module around it.

use crate::flags::{self, CompilerFlags, RuleFlags};
use crate::input::{self, Input};
use crate::opt::Emit;
use crate::output::{self, Format, Status};
use ldst::ir::Name;
use ldst::programs::Program;
use ldst::reduce::{Progress, reduce};
use ldst::{Compiler, Tester};
use miette::{Result, miette};
use serde_json::json;
use std::ops::ControlFlow;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  ldst reduce big.ll --with 'opt-22 -S -passes=gvn' -o small.ll
  ldst reduce big.ll --inject forward-store/no-clobber-between";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// A file of LLVM IR; `-` is standard input
    #[arg(value_name = "IN.ll")]
    input: PathBuf,
    /// Write each improvement here, not the result to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Reduce this function [default: the first that fails]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// How far ldst's own compiler goes [default: asm with a guard of a back end, and else ll]
    #[arg(long, value_enum, conflicts_with = "with")]
    emit: Option<Emit>,
    #[command(flatten)]
    compiler: CompilerFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    let (compiler, mut tester) = (flags.compiler.compiler()?, Tester::new(&flags.rules.rules()?));
    tester.checks_assembly = Emit::reaches_assembly(flags.emit, &compiler);
    let input = input::read(&flags.input)?;
    let nothing_fails = || {
        let help = "name the compiler that gets it wrong with --with or --inject";
        miette!(help = help, "nothing to reduce: no function of {} is miscompiled", input.name)
    };
    let name = first_failing(flags, &mut tester, &compiler, &input)?.ok_or_else(nothing_fails)?;
    let program = Program { module: input.module.clone(), name };
    let save = |program: &Program| {
        flags.output.as_ref().map_or(Ok(()), |path| output::write_file(path, &program.module.to_string()))
    };
    save(&program)?;
    let (before, mut tests) = (program.instructions(), 0);
    let mut watch = |progress: Progress| {
        match progress {
            Progress::Trying => tests += 1,
            // The last save reports the error.
            Progress::Improved(case) if save(&case.program).is_err() => return ControlFlow::Break(()),
            Progress::Improved(_) => {}
        }
        ControlFlow::Continue(())
    };
    let case = reduce(&mut tester, &compiler, program, &mut watch).map_err(flags::unusable)?;
    let case = case.ok_or_else(|| miette!("the failure did not happen a second time"))?;
    save(&case.program)?;
    let (Program { module, name }, after) = (&case.program, case.program.instructions());
    if format == Format::Json {
        let (kind, pass, ir) = (case.failure.symptom.to_string(), case.failure.rewrite, module.to_string());
        output::json(&json!({"function": name.as_str(), "kind": kind, "pass": pass, "instructions": after, "ir": ir}))?;
        return Ok(Status::Success);
    }
    output::note(format_args!("@{name}: {}", case.failure));
    output::note(format_args!(
        "reduced from {before} instructions to {after} in {}",
        ldst::report::count(tests, "test")
    ));
    flags.output.as_ref().map_or_else(|| output::print(module), |_| Ok(())).map(|()| Status::Success)
}

fn first_failing(flags: &Flags, tester: &mut Tester, compiler: &Compiler, input: &Input) -> Result<Option<Name>> {
    let names = input.definitions(flags.function.as_deref())?;
    let found = tester.first_failure(compiler, &input.module, &names).map_err(flags::unusable)?;
    Ok(found.map(|(name, _)| name.clone()))
}
