//! A report as Markdown, small enough for a CI job's summary.

use super::{Group, Report, count, percent};

/// GitHub takes a summary of up to 1 MiB.
const MOST_GROUPS: usize = 50;
const LONGEST_LISTING: usize = 4000;

/// One line in which no character means anything.
pub fn text(text: &str) -> String {
    let escaped = |c: char| match c {
        '\n' | '\r' => " ".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '#' | '&' | '~' | '$' | '@' => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}

/// More backticks than the text has in a row.
fn ticks(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

pub fn code(text: &str) -> String {
    let (ticks, blank) = (ticks(text, 1), if text.contains('`') { " " } else { "" });
    format!("{ticks}{blank}{}{blank}{ticks}", text.replace(['\n', '\r'], " "))
}

pub fn fenced(language: &str, text: &str) -> String {
    let ticks = ticks(text, 3);
    format!("{ticks}{language}\n{}\n{ticks}", text.trim_end())
}

fn table(heading: &str, rows: impl Iterator<Item = String>) -> Option<String> {
    let rows: Vec<String> = rows.map(|row| format!("| {row} |")).collect();
    let rule = "---|".repeat(heading.split('|').count());
    (!rows.is_empty()).then(|| format!("| {heading} |\n|{rule}\n{}", rows.join("\n")))
}

fn details(Group { signature, findings, .. }: &Group) -> String {
    let record = &findings[0].record;
    let listing = |language, text: &str| fenced(language, &text[..text.floor_char_boundary(LONGEST_LISTING)]);
    let parts = [
        format!("### {}", text(signature)),
        format!("{}, from {}:", code(&record.name), code(&record.origin)),
        listing("llvm", &record.input),
        listing("text", record.explanation()),
    ];
    parts.join("\n\n")
}

pub fn render(report: &Report) -> String {
    let (outcomes, groups) = (report.outcomes(), || report.new_groups().take(MOST_GROUPS));
    let total: u64 = outcomes.iter().map(|row| row.1).sum();
    let outcome = |&(name, count): &(&str, u64)| format!("{name} | {count} | {}", percent(count as f64 / total as f64));
    let group = |Group { signature, findings, .. }: &Group| {
        format!("{} | {} | {}", text(signature), findings.len(), text(&findings[0].record.reason))
    };
    let (left_out, known) = (report.new_groups().skip(MOST_GROUPS).count(), report.known_failures());
    let mut parts = vec![format!("## ldst: {}", report.headline())];
    parts.extend(report.warnings().iter().map(|warning| format!("**Warning:** {warning}.")));
    parts.extend(table("group | findings | the smallest", groups().map(group)));
    parts.extend((left_out > 0).then(|| format!("The HTML report has {} more.", count(left_out, "group"))));
    parts.extend((known > 0).then(|| format!("Known, and not listed: {}.", count(known, "failure"))));
    parts.extend(table("outcome | count | share", outcomes.iter().map(outcome)));
    parts.extend(groups().map(details));
    parts.join("\n\n") + "\n"
}
