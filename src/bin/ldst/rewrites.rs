//! `ldst rewrites`: lists the optimizer's rewrites, and the guards that `--inject` can turn off.

use crate::output::{self, Format, Status};
use ldst::optimizer::Rewrite;
use miette::Result;
use serde_json::json;

pub fn run(format: Format) -> Result<Status> {
    Rewrite::all().try_for_each(|rewrite| if format == Format::Json { as_json(rewrite) } else { as_text(rewrite) })?;
    Ok(Status::Success)
}

fn as_json(rewrite: &Rewrite) -> Result<()> {
    let guards: Vec<_> = rewrite.guard_names().collect();
    let targets: Vec<_> = rewrite.targets().map(|target| target.name).collect();
    output::json(&json!({"name": rewrite.name, "guards": guards, "summary": rewrite.summary, "targets": targets}))
}

fn as_text(rewrite: &Rewrite) -> Result<()> {
    output::line(format_args!("{}: {}", rewrite.name, rewrite.summary))?;
    rewrite.guards.iter().try_for_each(|guard| output::line(format_args!("  {:22}{}", guard.name(), guard.summary())))
}
