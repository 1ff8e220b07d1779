//! `ldst check`: pairs functions in one of four ways, checks the pairs on all cores, and prints verdicts in order.

use crate::checked::Checked;
use crate::flags::{self, CompilerFlags, RuleFlags, TargetFlags};
use crate::input::{self, Input};
use crate::output::{self, Format, Status};
use ldst::compiler::{External, Output, Trouble};
use ldst::ir::machine::Listing;
use ldst::ir::{Module, Name, Processor};
use ldst::optimizer::Optimizer;
use ldst::tester::{self, Judge, Rules};
use ldst::validator::{Mismatch, Subject, Validator};
use ldst::{Compiler, parallel};
use miette::{Result, bail};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

const EXAMPLES: &str = "Examples:
  ldst check before.ll after.ll                      functions paired by name
  ldst check pair.ll                                 @src against @tgt
  ldst check before.ll after.s                       assembly against IR
  ldst check *.ll --with 'opt-22 -S -passes=gvn'     each file against what the command makes of it";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// Files of LLVM IR, or one and its assembly; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Check only this function
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// How many functions to check at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = flags::jobs())]
    jobs: Option<usize>,
    #[command(flatten)]
    compiler: CompilerFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    target: TargetFlags,
}

/// One run of the command.
struct Run<'a> {
    flags: &'a Flags,
    format: Format,
    rules: Rules,
    /// The file to name in each verdict, when there are several.
    file: Option<String>,
    verdicts: BTreeMap<&'static str, usize>,
    status: Status,
}

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    let (rules, verdicts, status) = (flags.rules.rules()?, BTreeMap::new(), Status::Success);
    let mut run = Run { flags, format, rules, file: None, verdicts, status };
    match flags.files.as_slice() {
        _ if flags.compiler.is_named() => run.compile_all()?,
        [pair] => run.within(&input::read(pair)?)?,
        [source, target] if is_assembly(target) => run.against_file(input::read(source)?, target)?,
        [source, target] => run.between(&input::read(source)?, &input::read(target)?)?,
        _ => bail!(help = "to check several files, name a compiler with --with", "expected one file or two"),
    }
    let total: usize = run.verdicts.values().sum();
    if format == Format::Text && total > 1 {
        let counts: Vec<_> = run.verdicts.iter().rev().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        output::line(format_args!("{total} functions: {}", counts.join(", ")))?;
    }
    Ok(run.status)
}

fn is_assembly(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["s", "S", "asm", "ptx"].iter().any(|known| extension == *known))
}

impl Run<'_> {
    fn wanted(&self) -> Option<&str> {
        self.flags.function.as_deref()
    }

    fn report(&mut self, checked: Checked) -> Result<()> {
        let checked = Checked::in_file(checked, self.file.clone());
        self.status = self.status.max(checked.status);
        *self.verdicts.entry(checked.verdict).or_default() += 1;
        if self.format == Format::Json { output::json(&checked) } else { output::line(checked) }
    }

    /// Runs a check for each item, with one judge a thread.
    fn check_each<T: Sync>(&mut self, items: &[T], check: impl Fn(&mut Judge, &T) -> Checked + Sync) -> Result<()> {
        let jobs = if items.len() > 1 { self.flags.jobs.unwrap_or_else(parallel::cores).min(items.len()) } else { 1 };
        let (options, check) = (self.rules.options.clone(), &check);
        let new_worker = || {
            let mut judge = Judge::new(&options);
            move |index| Some(check(&mut judge, items.get(index as usize)?))
        };
        let consume = |checked| self.report(checked).map_or_else(ControlFlow::Break, ControlFlow::Continue);
        parallel::in_order(jobs, new_worker, consume).break_value().map_or(Ok(()), Err)
    }

    fn check_pairs(&mut self, pairs: &[(Subject, Subject)]) -> Result<()> {
        let allowed = self.rules.allowed.clone();
        self.check_each(pairs, |judge, &(source, target)| {
            let start = Instant::now();
            let report = judge.check(source, target);
            Checked::new(&source.function.name, &report, start.elapsed(), &allowed)
        })
    }

    /// As [`check_pairs`](Run::check_pairs), but it is the user's mistake if no two signatures agree.
    fn check_given_pairs(&mut self, pairs: &[(Subject, Subject)]) -> Result<()> {
        let differ = |(source, target): &(Subject, Subject)| {
            let (source, target) = (source.function, target.function);
            source.result != target.result
                || !source.params.iter().map(|p| &p.ty).eq(target.params.iter().map(|p| &p.ty))
        };
        if let Some(&(source, target)) = pairs.first().filter(|_| pairs.iter().all(differ))
            && let Err(mismatch) = Validator::new(self.rules.options.clone()).check(source, target)
        {
            bail!("@{}: {mismatch}", source.function.name);
        }
        self.check_pairs(pairs)
    }

    /// `@src` against `@tgt`, `@src2` against `@tgt2`, and so on.
    fn within(&mut self, input: &Input) -> Result<()> {
        let pair = |name: &Name| {
            let partner = format!("tgt{}", name.strip_prefix("src")?);
            Subject::named(&input.module, name).zip(Subject::named(&input.module, &partner))
        };
        let pairs: Vec<_> = input.definitions(self.wanted())?.iter().filter_map(pair).collect();
        if pairs.is_empty() {
            let help = "give the compiled module as a second file, or name a compiler with --with";
            bail!(help = help, "{} does not define both @src and @tgt", input.name);
        }
        self.check_given_pairs(&pairs)
    }

    fn between(&mut self, source: &Input, target: &Input) -> Result<()> {
        let pairs = pair_by_name(source, &source.definitions(self.wanted())?, &target.module, &target.name)?;
        let (first, second) = (&source.module.layout, &target.module.layout);
        if !first.same_memory_layout(second) {
            bail!("{}:\n{}: \"{first}\"\n{}: \"{second}\"", Mismatch::Layout, source.name, target.name);
        }
        self.check_given_pairs(&pairs)
    }

    fn against_file(&mut self, mut source: Input, path: &Path) -> Result<()> {
        self.flags.target.target.into_iter().for_each(|target| source.module.retarget(target));
        let listing = input::read_assembly(path, source.module.target())?;
        self.against_assembly(&source, &listing, &path.display().to_string(), &self.flags.target.processor())
    }

    fn against_assembly(&mut self, source: &Input, listing: &Listing, name: &str, processor: &Processor) -> Result<()> {
        let names = source.definitions(self.wanted())?;
        let subjects =
            in_common(source, &names, name, |name| listing.entry(name).and(Subject::named(&source.module, name)))?;
        let allowed = self.rules.allowed.clone();
        self.check_each(&subjects, |judge, &subject| {
            let start = Instant::now();
            let report = judge.check_assembly(subject, listing, processor);
            Checked::new(&subject.function.name, &report, start.elapsed(), &allowed)
        })
    }

    /// A file that cannot be checked does not keep the others from it.
    fn compile_all(&mut self) -> Result<()> {
        let compiler = self.flags.compiler.compiler()?;
        for path in &self.flags.files {
            self.file = (self.flags.files.len() > 1).then(|| path.display().to_string());
            let result = input::read(path).and_then(|input| match &compiler {
                Compiler::Own(optimizer) => self.optimize(optimizer, &input),
                Compiler::External(external) => self.compile(external, input),
            });
            if let Err(error) = result {
                self.status = self.status.max(output::complain(&error));
            }
        }
        Ok(())
    }

    fn optimize(&mut self, optimizer: &Optimizer, input: &Input) -> Result<()> {
        let allowed = self.rules.allowed.clone();
        self.check_each(&input.definitions(self.wanted())?, |judge, name| {
            let mut module = input.module.extract(&input.module.functions[name]);
            let mut validation = crate::opt::Validation::new(name, judge, &allowed);
            optimizer.optimize_in(&mut module, name, &mut validation);
            if optimizer.is_planted_in_back_end() {
                validation.compile(optimizer, &module, name);
            }
            validation.finish()
        })
    }

    /// The compiler gets the text as it is, which an LLVM with typed pointers needs.
    fn compile(&mut self, external: &External, mut source: Input) -> Result<()> {
        let (names, start) = (source.definitions(self.wanted())?, Instant::now());
        match external.compile(source.text.trim_start_matches('\u{feff}')) {
            Ok(Output::Ir(target)) => {
                tester::adopt_layout(&mut source.module, &target);
                self.check_pairs(&pair_by_name(&source, &names, &target, "the compiler's output")?)
            }
            Ok(Output::Assembly(text)) => {
                self.flags.target.target.into_iter().for_each(|target| source.module.retarget(target));
                let listing = external
                    .read_assembly(&mut source.module, text)
                    .map_err(|trouble| flags::unusable(trouble.into()))?;
                let processor = external.processor(&self.flags.target.processor());
                self.against_assembly(&source, &listing, "the compiler's output", &processor)
            }
            Err(trouble @ (Trouble::Crashed(_) | Trouble::Hung(_))) => {
                let time = start.elapsed();
                names.iter().try_for_each(|name| self.report(Checked::crashed(name, trouble.to_string(), time)))
            }
            Err(trouble @ Trouble::Refused(_)) => bail!("{}: {trouble}", source.name),
            Err(trouble) => Err(flags::unusable(trouble.into())),
        }
    }
}

fn pair_by_name<'a>(
    source: &'a Input,
    names: &[Name],
    target: &'a Module,
    target_name: &str,
) -> Result<Vec<(Subject<'a>, Subject<'a>)>> {
    in_common(source, names, target_name, |name| Subject::named(&source.module, name).zip(Subject::named(target, name)))
}

/// A function that the target does not define, as after inlining, is left out with a note.
fn in_common<T>(
    source: &Input,
    names: &[Name],
    target_name: &str,
    pair: impl Fn(&Name) -> Option<T>,
) -> Result<Vec<T>> {
    let pairs: Vec<_> = names.iter().filter_map(&pair).collect();
    match names.iter().find(|name| pair(name).is_none()) {
        _ if pairs.is_empty() => bail!("{} and {target_name} define no function in common", source.name),
        Some(first) => {
            let missing = ldst::report::count(names.len() - pairs.len(), "function");
            output::note(format_args!(
                "note: not checked: {missing} that {target_name} lacks, the first being @{first}"
            ));
        }
        None => {}
    }
    Ok(pairs)
}
