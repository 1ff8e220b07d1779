//! `ldst report`: merges folders of findings, and writes them up.

use crate::flags::GateFlags;
use crate::output::{self, Format, Status};
use ldst::report::{Group, Report, count, html, junit, markdown};
use miette::{IntoDiagnostic, Result, bail};
use serde_json::json;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  ldst report findings
  ldst report shard-* --known known.txt --html report.html --junit junit.xml --markdown summary.md
  ldst report findings --signatures known.txt      accept all that has been found so far";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Flags {
    /// Folders that `ldst fuzz` or `ldst triage` wrote, or folders above them
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Write one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a summary for a CI job
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Add the signatures of the new groups to this file, for --known
    #[arg(long, value_name = "FILE")]
    signatures: Option<PathBuf>,
    #[command(flatten)]
    gate: GateFlags,
}

type Render = fn(&Report) -> Result<String>;

pub fn run(flags: &Flags, format: Format) -> Result<Status> {
    let report = Report::read(&flags.folders, &flags.gate.gate()?).into_diagnostic()?;
    if report.groups.is_empty() && report.campaigns.is_empty() {
        bail!(
            "there is no finding and no campaign in {}",
            output::listed(flags.folders.iter().map(|each| each.display()))
        );
    }
    let files: [(_, Render); 3] = [
        (&flags.html, |report| Ok(html::render(report))),
        (&flags.junit, |report| junit::render(report).into_diagnostic()),
        (&flags.markdown, |report| Ok(markdown::render(report))),
    ];
    for (path, render) in files {
        path.iter().try_for_each(|path| output::write_file(path, &render(&report)?))?;
    }
    let signatures: String = report.new_groups().map(|group| format!("\n{}", group.signature)).collect();
    flags.signatures.iter().try_for_each(|path| output::append(path, &(signatures.clone() + "\n")))?;
    report.groups.iter().try_for_each(|group| print_group(group, format))?;
    if format == Format::Json { output::json(&totals(&report)) } else { output::line(report.headline()) }?;
    report.warnings().iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    Ok(Status::of_campaign(report.findings(), report.shortfall.is_some()))
}

fn print_group(Group { signature, is_known, findings }: &Group, format: Format) -> Result<()> {
    let (path, record) = (&findings[0].path, &findings[0].record);
    if format == Format::Text {
        let (size, known) = (count(findings.len(), "finding"), if *is_known { ", known" } else { "" });
        return output::line(format_args!("{signature} ({size}{known})\n  {}\n  {}", path.display(), record.reason));
    }
    let mut line = output::finding_fields(record, path);
    line["known"] = json!(is_known);
    line["count"] = json!(findings.len());
    line["files"] = findings.iter().map(|each| each.path.to_string_lossy()).collect();
    output::json(&line)
}

fn totals(report: &Report) -> serde_json::Value {
    let mut line = output::tally_fields(&report.tally, report.findings(), report.elapsed());
    line["groups"] = report.new_groups().map(|group| (group.signature.clone(), group.findings.len())).collect();
    line["campaigns"] = json!(report.campaigns.len());
    line["coverage"] = json!({"fired": serde_json::Value::from_iter(report.coverage())});
    line
}
