//! What `ldst fuzz` prints while a campaign runs, and at its end.

use crate::output::{self, Format, listed};
use ldst::Compiler;
use ldst::campaign::{Campaign, Summary};
use ldst::report::{count, percent};
use ldst::tester::Tally;
use miette::Result;
use serde_json::json;

pub fn print(campaign: &Campaign, summary: &Summary, format: Format) -> Result<()> {
    if format == Format::Json { as_json(campaign, summary) } else { as_text(campaign, summary) }
}

pub fn headline(Summary { tally, findings, elapsed, .. }: &Summary) -> String {
    let rate = tally.programs as f64 / elapsed.as_secs_f64().max(f64::MIN_POSITIVE);
    let (programs, checks) = (count(tally.programs, "program"), count(tally.checks(), "check"));
    format!("{programs} ({rate:.0} a second), {checks}, {}", count(findings, "finding"))
}

fn counted<'a>(counts: impl Iterator<Item = (impl std::fmt::Display, &'a u64)>) -> String {
    listed(counts.map(|(name, count)| format!("{count} {name}")))
}

fn as_text(campaign: &Campaign, summary: &Summary) -> Result<()> {
    let tally = &summary.tally;
    let mut rows = vec![
        ("verdicts", counted(tally.verdicts.iter().rev())),
        (
            "decided",
            format!(
                "{}; {} of the checks were proved without Z3",
                percent(tally.share_decided()),
                percent(tally.share_without_solver())
            ),
        ),
        ("vacuous", listed((tally.vacuous > 0).then(|| count(tally.vacuous, "check")).iter())),
        ("groups", counted(summary.groups.iter())),
        ("known", counted(tally.known.iter())),
        ("allowed", counted(tally.allowed.iter())),
        ("not compiled", listed((tally.refused_programs > 0).then(|| count(tally.refused_programs, "program")).iter())),
    ];
    if matches!(campaign.compiler, Compiler::Own(_)) {
        let guards = tally.refusals_by_guard();
        let (edits, refusals) = (count(tally.rewrites(), "edit"), count(guards.values().sum::<u64>(), "refusal"));
        rows.extend([
            ("rewrites", format!("{edits} by {}", count(tally.fired.len(), "rewrite"))),
            ("never fired", listed(tally.never_fired(campaign.back_ends()))),
            ("guards", format!("{refusals} by {}", count(guards.len(), "guard"))),
            ("never refused", listed(tally.never_refused(campaign.back_ends()))),
        ]);
    }
    output::line(format_args!(
        "seed {}, {:.1} s: {}",
        campaign.seed,
        summary.elapsed.as_secs_f64(),
        headline(summary)
    ))?;
    rows.iter()
        .filter(|row| !row.1.is_empty())
        .try_for_each(|(key, text)| output::line(format_args!("  {key:15}{text}")))
}

fn as_json(campaign: &Campaign, Summary { tally, findings, groups, elapsed }: &Summary) -> Result<()> {
    let mut summary = output::tally_fields(tally, *findings, *elapsed);
    summary["seed"] = json!(campaign.seed);
    summary["groups"] = json!(groups);
    if matches!(campaign.compiler, Compiler::Own(_)) {
        summary["coverage"] = coverage(campaign, tally);
    }
    output::json(&summary)
}

fn coverage(campaign: &Campaign, tally: &Tally) -> serde_json::Value {
    json!({
        "fired": tally.fired,
        "refused": tally.refusals_by_guard(),
        "never_fired": tally.never_fired(campaign.back_ends()).collect::<Vec<_>>(),
        "never_refused": tally.never_refused(campaign.back_ends()).map(|each| each.to_string()).collect::<Vec<_>>(),
    })
}
