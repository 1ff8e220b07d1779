//! `ldst opt`: runs ldst's own optimizer, and can show and validate each of its edits.

use crate::flags::{RuleFlags, TargetFlags};
use crate::input;
use crate::output::{self, Checked, Format, Status};
use ldst::ir::{self, Function, Module, Target};
use ldst::optimizer::{self, Observer, Optimizer, Refusal, Step};
use ldst::tester::Judge;
use ldst::validator::{Kind, Report, Subject, Verdict};
use miette::{IntoDiagnostic, Result, bail};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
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
    /// Optimize only this function
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Check each edit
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
enum Emit {
    Ll,
    /// Unsupported: ldst has no back end
    Asm,
}

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    if flags.emit == Emit::Asm {
        bail!("emitting assembly is unsupported: ldst has no back end");
    }
    let options = optimizer::Options { passes: flags.passes.clone(), inject: flags.inject.clone() };
    let (optimizer, rules) = (Optimizer::new(options).into_diagnostic()?, flags.rules.rules()?);
    let input = input::read(&flags.input)?;
    let names = input.definitions(flags.function.as_deref().map(|name| name.trim_start_matches('@')))?;
    let mut module = input.module;
    flags.target.target.into_iter().for_each(|target| retarget(&mut module, target));
    flags.target.processor().mark(&mut module);
    let (mut judge, mut status) = (flags.validate.then(|| Judge::new(&rules.options)), Status::Success);
    for name in names {
        let validation = judge.as_mut().map(|judge| Validation::new(&name, judge, &rules.allowed));
        let mut watch = Watch { flags, validation };
        optimizer.optimize_in(&mut module, &name, &mut watch);
        let Some(checked) = watch.validation.map(Validation::finish) else { continue };
        status = status.max(checked.status);
        if format == Format::Json { output::json(&checked)? } else { output::note(checked) }
    }
    match &flags.output {
        Some(path) => output::write_file(path, &module.to_string())?,
        None if format == Format::Json && flags.validate => {}
        None => output::print(&module)?,
    }
    Ok(status)
}

/// A module keeps its own triple if that is one of the target's, and any layout that it has.
fn retarget(module: &mut Module, target: &Target) {
    if module.target() != target {
        let empty = target.empty_module();
        module.triple = empty.triple;
        if module.layout.to_string().is_empty() {
            module.layout = empty.layout;
        }
    }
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
}

impl Observer for Validation<'_> {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, step: &Step) -> ControlFlow<()> {
        let mut checked = self.check(step);
        if (checked.status, checked.allowed) > (self.worst.status, self.worst.allowed) {
            checked.pass = Some(step.rewrite.name);
            self.worst = checked;
        }
        if self.worst.status == Status::Failed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Does for one function what the flags ask.
struct Watch<'a> {
    flags: &'a Flags,
    validation: Option<Validation<'a>>,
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
            let diff = similar::TextDiff::from_lines(&before, &after).unified_diff().context_radius(2).to_string();
            output::note(format_args!("*** {} in @{}\n{diff}", step.rewrite.name, step.before.name));
        }
        self.validation.as_mut().map_or(ControlFlow::Continue(()), |validation| validation.step(step))
    }

    fn refusal(&mut self, &Refusal { rewrite, guard, module, function, inst }: &Refusal) {
        let line = Some(function[inst].line).filter(|&line| line > 0).map(|line| format!(" on line {line}"));
        let (place, text) = (line.unwrap_or_default(), module.display_inst(function, inst));
        output::note(format_args!("remark: @{}: {}/{guard} does not hold{place}: {text}", function.name, rewrite.name));
    }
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
