//! `ldst opt`: runs ldst's own optimizer and back ends, and can show and validate each of their steps.

use crate::checked::Checked;
use crate::flags::{RuleFlags, TargetFlags};
use crate::input;
use crate::output::{self, Format, Status};
use ldst::ir::{self, Function, Module, Processor};
use ldst::optimizer::{self, MachineStep, Observer, Optimizer, Refusal, Step};
use ldst::tester::Judge;
use ldst::validator::{Kind, Report, Subject, Verdict};
use miette::{IntoDiagnostic, Result};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

impl Emit {
    /// Whether a test of ldst's own compiler takes in its back end. By default it does if the planted bug is there.
    pub fn reaches_assembly(chosen: Option<Emit>, compiler: &ldst::Compiler) -> bool {
        chosen.map_or(compiler.is_planted_in_back_end(), |emit| emit == Emit::Asm)
    }
}

const EXAMPLES: &str = "Examples:
  ldst opt in.ll --validate -o out.ll
  ldst opt in.ll --passes forward-store --trace
  ldst opt in.ll --target aarch64 --emit asm";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// A file of LLVM IR; `-` is standard input
    #[arg(value_name = "IN.ll")]
    input: PathBuf,
    /// Write the result here, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value = "ll")]
    emit: Emit,
    /// Run only these rewrites
    #[arg(long, value_name = "REWRITES", value_delimiter = ',')]
    passes: Vec<String>,
    /// Optimize only this function, and emit only its assembly
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Check each edit, and each step of the back end
    #[arg(long)]
    validate: bool,
    /// Show each edit as a diff
    #[arg(long)]
    trace: bool,
    /// Say which guards stopped which rewrites
    #[arg(long)]
    remarks: bool,
    /// Plant a miscompile by turning off a guard that `ldst rewrites` lists
    #[arg(long, value_name = "REWRITE/GUARD")]
    inject: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    target: TargetFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Emit {
    /// LLVM IR
    Ll,
    /// Assembly for the module's target
    Asm,
}

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    let options = optimizer::Options { passes: flags.passes.clone(), inject: flags.inject.clone() };
    let (optimizer, rules) = (Optimizer::new(options).into_diagnostic()?, flags.rules.rules()?);
    let input = input::read(&flags.input)?;
    let names = input.definitions(flags.function.as_deref())?;
    let mut module = input.module;
    flags.target.target.into_iter().for_each(|target| module.retarget(target));
    flags.target.processor().mark(&mut module);
    let (mut judge, mut status) = (flags.validate.then(|| Judge::new(&rules.options)), Status::Success);
    let mut compiled = Vec::new();
    for name in names {
        let validation = judge.as_mut().map(|judge| Validation::new(&name, judge, &rules.allowed));
        let mut watch = Watch { flags, validation, listing: String::new() };
        optimizer.optimize_in(&mut module, &name, &mut watch);
        if flags.emit == Emit::Asm {
            compiled.push(optimizer.compile(&module, &module.functions[&name], &mut watch).into_diagnostic()?);
        }
        let Some(checked) = watch.validation.map(Validation::finish) else { continue };
        status = status.max(checked.status);
        if format == Format::Json { output::json(&checked)? } else { output::note(checked) }
    }
    let text = match flags.emit {
        Emit::Ll => module.to_string(),
        Emit::Asm => optimizer::assemble(&module, &compiled).into_diagnostic()?,
    };
    match &flags.output {
        Some(path) => output::write_file(path, &text)?,
        None if format == Format::Json && flags.validate => {}
        None => output::print(text)?,
    }
    Ok(status)
}

/// Checks the edits of one function, and keeps the worst verdict: the first, among equals.
pub struct Validation<'a> {
    judge: &'a mut Judge,
    allowed: &'a [Kind],
    worst: Checked,
    solver_queries: u32,
    start: Instant,
}

impl<'a> Validation<'a> {
    pub fn new(name: &str, judge: &'a mut Judge, allowed: &'a [Kind]) -> Validation<'a> {
        let unchanged = Report { verdict: Verdict::Valid { vacuous: false }, solver_queries: 0 };
        let worst = Checked::new(name, &unchanged, Duration::ZERO, allowed);
        Validation { judge, allowed, worst, solver_queries: 0, start: Instant::now() }
    }

    /// Checks each step of the back end. A function that it does not compile is `unsupported`.
    pub fn compile(&mut self, optimizer: &Optimizer, module: &Module, name: &str) {
        if let Err(refusal) = optimizer.compile(module, &module.functions[name], self) {
            let report = Report { verdict: Verdict::Unsupported(refusal.to_string()), solver_queries: 0 };
            let _ = self.record(Checked::new(name, &report, Duration::ZERO, self.allowed), optimizer::SELECTION);
        }
    }

    pub fn finish(self) -> Checked {
        self.worst.with_cost(self.solver_queries, self.start.elapsed())
    }

    fn check(&mut self, &Step { module, before, after, .. }: &Step) -> Checked {
        if let Err(error) = ir::verify_function(module, after) {
            return Checked::crashed(
                &before.name,
                format!("the edit is ill formed: {}", error.cause()),
                Duration::ZERO,
            );
        }
        let [source, target] = [before, after].map(|function| Subject { module, function });
        let report = self.judge.check(source, target);
        self.solver_queries += report.solver_queries;
        Checked::new(&before.name, &report, Duration::ZERO, self.allowed)
    }

    fn check_assembly(&mut self, &MachineStep { module, function, listing, .. }: &MachineStep) -> Checked {
        let listing = match ir::machine::parse(listing, module.target()) {
            Ok(listing) => listing,
            Err(error) => {
                return Checked::crashed(
                    &function.name,
                    format!("the assembly is ill formed: {error}"),
                    Duration::ZERO,
                );
            }
        };
        let report = self.judge.check_assembly(Subject { module, function }, &listing, &Processor::default());
        self.solver_queries += report.solver_queries;
        Checked::new(&function.name, &report, Duration::ZERO, self.allowed)
    }

    fn record(&mut self, mut checked: Checked, step: &'static str) -> ControlFlow<()> {
        if (checked.status, checked.allowed) > (self.worst.status, self.worst.allowed) {
            checked.pass = Some(step);
            self.worst = checked;
        }
        if self.worst.status == Status::Failed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Observer for Validation<'_> {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, step: &Step) -> ControlFlow<()> {
        let checked = self.check(step);
        self.record(checked, step.rewrite.name)
    }

    fn wants_machine_steps(&self) -> bool {
        self.worst.status != Status::Failed
    }

    fn machine_step(&mut self, step: &MachineStep) -> ControlFlow<()> {
        let checked = self.check_assembly(step);
        self.record(checked, step.name)
    }
}

/// Does for one function what the flags ask.
struct Watch<'a> {
    flags: &'a Flags,
    validation: Option<Validation<'a>>,
    /// The machine code as it was last traced.
    listing: String,
}

impl Observer for Watch<'_> {
    fn wants_steps(&self) -> bool {
        self.flags.trace || self.flags.validate
    }

    fn wants_refusals(&self) -> bool {
        self.flags.remarks
    }

    fn step(&mut self, step: &Step) -> ControlFlow<()> {
        if self.flags.trace {
            let [before, after] = [step.before, step.after].map(|function| stable_text(step.module, function));
            trace(step.rewrite.name, step.before, &before, &after);
        }
        self.validation.as_mut().map_or(ControlFlow::Continue(()), |validation| validation.step(step))
    }

    fn wants_machine_steps(&self) -> bool {
        self.validation.as_ref().map_or(self.flags.trace, Validation::wants_machine_steps)
    }

    fn machine_step(&mut self, step: &MachineStep) -> ControlFlow<()> {
        if self.flags.trace {
            trace(step.name, step.function, &std::mem::replace(&mut self.listing, step.listing.into()), step.listing);
        }
        self.validation.as_mut().map_or(ControlFlow::Continue(()), |validation| validation.machine_step(step))
    }

    fn refusal(&mut self, &Refusal { rewrite, guard, module, function, inst }: &Refusal) {
        let line = Some(function[inst].line).filter(|&line| line > 0).map(|line| format!(" on line {line}"));
        let (place, text) = (line.unwrap_or_default(), module.display_inst(function, inst));
        output::note(format_args!("remark: @{}: {}/{guard} does not hold{place}: {text}", function.name, rewrite.name));
    }
}

fn trace(step: &str, function: &Function, before: &str, after: &str) {
    let diff = similar::TextDiff::from_lines(before, after).unified_diff().context_radius(2).to_string();
    output::note(format_args!("*** {step} in @{}\n{diff}", function.name));
}

/// The text with a name for each value, since one edit would change the numbers of all the values after it.
fn stable_text(module: &Module, function: &Function) -> String {
    let mut function = function.clone();
    for (index, inst) in function.insts.iter_mut().enumerate() {
        inst.name.get_or_insert_with(|| format!(".{index}").into());
    }
    for (index, block) in function.blocks.iter_mut().enumerate().skip(1) {
        block.name.get_or_insert_with(|| format!(".block{index}").into());
    }
    format!("{}\n", module.display_function(&function))
}
