//! `ldst triage`: finds what a compiler gets wrong in a module, and writes a folder for each fault.

use crate::flags::{self, CompilerFlags, RuleFlags, Stop};
use crate::input::{self, Input};
use crate::opt::Emit;
use crate::output::{self, Format, Status};
use ldst::compiler::External;
use ldst::ir::Name;
use ldst::report::count;
use ldst::triage::{Diagnosis, Rest, Triage, dossier};
use ldst::{Compiler, parallel};
use miette::{IntoDiagnostic, Result, bail};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

const EXAMPLES: &str = "Examples:
  ldst triage big.ll --with 'opt-22 -S -O2'
  ldst triage big.ll --with 'opt-22 -S -O2 | llc-22 -O2' --allow poison,undef,provenance
  ldst triage big.ll --with 'llc-22 -O2' --with 'llc-19 -O2'      also says which of them have each fault
  ldst triage code.c --with 'clang-22 -O2 -Iinclude'";

const CLANG_SOURCES: &[&str] = &["c", "cc", "cpp", "cxx", "i", "ii", "m", "mm"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// A file of LLVM IR or, for a clang command, of C or C++; `-` is standard input
    #[arg(value_name = "IN.ll")]
    input: PathBuf,
    /// Where to make a folder for each finding
    #[arg(long, value_name = "DIR", default_value = "triage")]
    out: PathBuf,
    /// Look only at this function
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Narrow down every poison, undef and provenance fault, and check undecided functions pass by pass in any case
    #[arg(long)]
    all: bool,
    /// Narrow down this many faults at most, and only name the rest
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    max_findings: u32,
    /// How long to reduce each
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = flags::duration)]
    reduce_time: Duration,
    /// How many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = flags::jobs())]
    jobs: Option<usize>,
    /// How far ldst's own compiler goes [default: asm with a guard of a back end, and else ll]
    #[arg(long, value_enum, conflicts_with = "with")]
    emit: Option<Emit>,
    #[command(flatten)]
    compiler: CompilerFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    let (input, compilers) = read(&flags.input, flags.compiler.compilers()?)?;
    let names = input.definitions(flags.function.as_deref())?;
    output::refuse_file(&flags.out)?;
    let triage = Triage {
        checks_assembly: Emit::reaches_assembly(flags.emit, &compilers[0]),
        compilers,
        rules: flags.rules.rules()?,
        is_thorough: flags.all,
        max_findings: flags.max_findings as usize,
        reduction_time: flags.reduce_time,
        jobs: flags.jobs.unwrap_or_else(parallel::cores),
    };
    let mut findings = 0_usize;
    let rest = triage.run((&input.name, &input.module), &names, |diagnosis| {
        findings += 1;
        hand_over(&flags.out, &diagnosis, format).map_err(Stop)
    });
    let Rest { undecided, wrong } = rest.map_err(|Stop(report)| report)?;
    let advice = if findings > 0 && !flags.all { " (--all looks closer)" } else { "" };
    name_some(&wrong, "also wrong (see --all and --max-findings)");
    name_some(&undecided, &format!("not decided{advice}"));
    output::note(format_args!("{}: {}", count(names.len(), "function"), count(findings, "finding")));
    Ok(match (findings, undecided.len()) {
        (1.., _) => Status::Failed,
        (0, 1..) => Status::NotProved,
        (0, 0) => Status::Success,
    })
}

fn name_some(names: &[Name], what: &str) {
    if !names.is_empty() {
        output::note(format_args!("{what}: {}", output::listed(names.iter().map(|name| format!("@{name}")))));
    }
}

/// For a source file, the IR is what the first compiler's front end makes of it, and the compilers are the rest.
fn read(path: &Path, compilers: Vec<Compiler>) -> Result<(Input, Vec<Compiler>)> {
    if !path.extension().is_some_and(|extension| CLANG_SOURCES.iter().any(|known| extension == *known)) {
        return Ok((input::read(path)?, compilers));
    }
    let split = |compiler: &Compiler| match compiler {
        Compiler::External(external) if external.is_clang() => Ok(external.split_clang(path)),
        _ => bail!(help = "such as --with 'clang-22 -O2'", "{} needs a clang command", path.display()),
    };
    let parts: Vec<[External; 3]> = compilers.iter().map(split).collect::<Result<_>>()?;
    let text = parts[0][0].text("").map_err(|trouble| flags::unusable(trouble.into()))?;
    let rest =
        |[_, middle, back]: &[External; 3]| middle.with_command(format!("{} | {}", middle.command, back.command));
    Ok((input::parse(path.display().to_string(), text)?, parts.iter().map(rest).map(Compiler::External).collect()))
}

fn hand_over(out: &Path, diagnosis: &Diagnosis, format: Format) -> Result<()> {
    let Diagnosis { finding, compilers } = diagnosis;
    let dossier = dossier::write(out, diagnosis).into_diagnostic().inspect_err(|_| output::note(&finding.text))?;
    let standings = compilers.iter().map(|(compiler, outcome)| (compiler.name(), dossier::standing(outcome)));
    let record = &finding.record;
    if format == Format::Json {
        let mut line = output::finding_fields(record, &dossier.folder.join(dossier::REDUCED));
        line["folder"] = json!(dossier.folder.to_string_lossy());
        line["compilers"] = json!(BTreeMap::from_iter(standings));
        line["demonstrated"] = json!(dossier.is_demonstrated);
        return output::json(&line);
    }
    let demonstrated = if dossier.is_demonstrated { ", with a program that shows it" } else { "" };
    output::line(format_args!("@{}: {}", record.function, record.headline()))?;
    output::line(format_args!(
        "  {} ({}{demonstrated})",
        dossier.folder.display(),
        count(record.instructions, "instruction")
    ))?;
    let mut several = standings.filter(|_| compilers.len() > 1);
    several.try_for_each(|(compiler, standing)| output::line(format_args!("  {standing:14}{compiler}")))
}
