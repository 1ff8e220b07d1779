//! A report as one page that needs no script and no other file.

use super::{Group, Report, count, percent, picture};
use crate::finding::Record;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A group lists this many of its other findings.
const OTHERS_SHOWN: usize = 20;

pub fn render(report: &Report) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "ldst: " (report.headline()) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { "ldst: " (report.headline()) }
                @for warning in report.warnings() { p.warning { "Warning: " (warning) "." } }
                (outcomes(report))
                (index(report))
                @for (number, each) in report.groups.iter().enumerate() { (group(number, each)) }
                (coverage(report))
                (campaigns(report))
            }
        }
    };
    page.into_string()
}

fn outcomes(report: &Report) -> Markup {
    let outcomes = report.outcomes();
    let total: u64 = outcomes.iter().map(|row| row.1).sum();
    let class = |name: &str| name.replace(' ', "-");
    html! {
        @if total > 0 {
            div.shares {
                @for (name, count) in &outcomes { span class=(class(name)) style={ "flex-grow:" (count) } {} }
            }
            p.legend {
                @for (name, count) in &outcomes {
                    @let share = percent(*count as f64 / total as f64);
                    span { i class=(class(name)) {} (name) " " b { (count) } " " (share) }
                }
                @for (kind, count) in &report.tally.allowed { span { "allowed " (kind) " " b { (count) } } }
            }
        }
    }
}

fn index(report: &Report) -> Markup {
    html! {
        @if !report.groups.is_empty() || !report.tally.known.is_empty() {
            table {
                tr { th { "group" } th.number { "findings" } th { "the smallest" } }
                @for (number, Group { signature, is_known, findings }) in report.groups.iter().enumerate() {
                    tr.known[*is_known] {
                        td { a href={ "#group-" (number) } { code { (signature) } } }
                        td.number { (findings.len()) }
                        td { @if *is_known { "known: " } (findings[0].record.reason) }
                    }
                }
                @for (signature, count) in &report.tally.known {
                    tr.known { td { code { (signature) } } td.number { (count) } td { "known, and not stored" } }
                }
            }
        }
    }
}

fn group(number: usize, Group { signature, is_known, findings }: &Group) -> Markup {
    let (record, others) = (&findings[0].record, &findings[1..]);
    let evidence = &record.evidence;
    // Assembly is mostly directives, and IR may need what stands around the function.
    let shown = if evidence.is_assembly { evidence.output_lines.clone() } else { 0..usize::MAX };
    html! {
        details.group id={ "group-" (number) } open[!is_known] {
            summary { h2 { code { (signature) } } }
            p.reason { (record.headline()) }
            (facts(record))
            div.sides {
                (listing("source", &record.input, 0..usize::MAX, &evidence.scene.source_lines))
                @if !evidence.output.is_empty() {
                    (listing("target", &evidence.output, shown, &evidence.scene.target_lines))
                }
            }
            (picture::draw(&evidence.scene))
            @if !evidence.story.is_empty() {
                details { summary { "The counterexample in words" } pre { (evidence.story) } }
            }
            @if !others.is_empty() {
                details {
                    summary { (count(others.len(), "other finding")) }
                    ul { @for other in others.iter().take(OTHERS_SHOWN) { li { code { (other.path.display()) } } } }
                }
            }
        }
    }
}

fn facts(record: &Record) -> Markup {
    let compiler = if record.compiler.is_empty() { "ldst" } else { &record.compiler };
    html! {
        p.facts {
            code { (record.name) } " · " code { (compiler) }
            @if let Some(version) = &record.version { " · " (version) }
            " · from " code { (record.origin) }
        }
    }
}

/// Whether a line says nothing about the code.
fn is_preamble(line: &str) -> bool {
    let starts = ["; ", "source_filename", "target datalayout", ".cfi_"];
    line.trim().is_empty() || starts.iter().any(|start| line.trim_start().starts_with(start))
}

fn listing(side: &str, text: &str, shown: std::ops::Range<usize>, guilty: &[u32]) -> Markup {
    let lines = (1..).zip(text.lines()).take(shown.end).skip(shown.start);
    html! {
        div {
            h3 { (side) }
            pre.listing {
                @for (number, line) in lines.filter(|(_, line)| !is_preamble(line)) {
                    span.guilty[guilty.contains(&number)] data-line=(number) { (line) }
                }
            }
        }
    }
}

fn coverage(report: &Report) -> Markup {
    let rows = report.coverage();
    let (fired, most) = (rows.iter().filter(|row| row.1 > 0).count(), rows.first().map_or(0, |row| row.1));
    let width = |count: u64| (count as f64).ln_1p() / (most.max(1) as f64).ln_1p();
    html! {
        @if !rows.is_empty() {
            h2 { "Rewrite coverage: " (fired) " of " (rows.len()) " fired" }
            p.facts { "The bars are logarithmic." }
            div.coverage {
                @for (name, count) in &rows {
                    div.never[*count == 0] {
                        code { (name) }
                        span { i style={ "width:" (percent(width(*count))) } {} }
                        b { (count) }
                    }
                }
            }
        }
    }
}

fn campaigns(report: &Report) -> Markup {
    html! {
        @if !report.campaigns.is_empty() {
            h2 { "Campaigns" }
            table {
                tr {
                    th { "compiler" }
                    @for name in ["seed", "shard", "programs", "decided", "seconds"] { th.number { (name) } }
                }
                @for state in &report.campaigns {
                    @let summary = &state.progress.summary;
                    tr {
                        td { code { (state.compiler) } }
                        td.number { (state.seed) }
                        td.number { (state.shard) }
                        td.number { (summary.tally.programs) }
                        td.number { (percent(summary.tally.share_decided())) }
                        td.number { (summary.elapsed.as_secs()) }
                    }
                }
            }
        }
    }
}
