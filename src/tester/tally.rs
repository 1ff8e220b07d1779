//! Counts of what was checked and how it went.

use ldst_ir::Target;
use ldst_optimizer::{Injection, Rewrite};
use ldst_validator::{Report, Verdict};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

pub type Counts = BTreeMap<Cow<'static, str>, u64>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub programs: u64,
    /// Programs that the compiler declined to compile, or left out of its output.
    pub refused_programs: u64,
    /// Checks, by the name of their verdict.
    pub verdicts: Counts,
    /// Valid checks whose source is undefined on every input.
    pub vacuous: u64,
    /// Invalid checks of the kinds that the user allows.
    pub allowed: Counts,
    /// Failures that the user knows, by signature.
    pub known: Counts,
    pub proved_without_solver: u64,
    /// Edits, by rewrite.
    pub fired: Counts,
    /// Refusals, by rewrite and guard.
    pub refusals: BTreeMap<Cow<'static, str>, Counts>,
}

fn add_counts(to: &mut Counts, from: &Counts) {
    from.iter().for_each(|(key, count)| *to.entry(key.clone()).or_default() += count);
}

fn could_run(rewrite: &Rewrite, backends: &[&Target]) -> bool {
    !rewrite.is_on_machine_code() || rewrite.targets().any(|target| backends.contains(&target))
}

impl Tally {
    pub const VERDICTS: [&str; 5] = ["valid", "invalid", "bounded", "unknown", "unsupported"];

    pub fn record(&mut self, report: &Report) {
        *self.verdicts.entry(report.verdict.name().into()).or_default() += 1;
        if let Verdict::Valid { vacuous } = report.verdict {
            self.proved_without_solver += u64::from(report.solver_queries == 0);
            self.vacuous += u64::from(vacuous);
        }
    }

    /// A program whose check did not end.
    pub fn record_stall(&mut self) {
        self.programs += 1;
        self.record(&Report { verdict: Verdict::Unknown(String::new()), solver_queries: 0 });
    }

    pub fn add(&mut self, other: &Tally) {
        self.programs += other.programs;
        self.refused_programs += other.refused_programs;
        self.vacuous += other.vacuous;
        self.proved_without_solver += other.proved_without_solver;
        add_counts(&mut self.verdicts, &other.verdicts);
        add_counts(&mut self.allowed, &other.allowed);
        add_counts(&mut self.known, &other.known);
        add_counts(&mut self.fired, &other.fired);
        for (rewrite, guards) in &other.refusals {
            add_counts(self.refusals.entry(rewrite.clone()).or_default(), guards);
        }
    }

    pub fn compiled(&self) -> u64 {
        self.programs.saturating_sub(self.refused_programs)
    }

    /// The checks with this verdict.
    pub fn count(&self, verdict: &str) -> u64 {
        self.verdicts.get(verdict).copied().unwrap_or(0)
    }

    /// The checks that are neither proved nor refuted.
    pub fn undecided(&self) -> u64 {
        self.checks() - self.count("valid") - self.count("invalid")
    }

    /// The share of the checks, and of the programs that were not compiled, that said something about the compiler.
    pub fn share_decided(&self) -> f64 {
        let decided = (self.checks() - self.undecided()).saturating_sub(self.vacuous);
        decided as f64 / (self.checks() + self.refused_programs).max(1) as f64
    }

    /// By `REWRITE/GUARD`.
    pub fn refusals_by_guard(&self) -> BTreeMap<String, u64> {
        let rows = self.refusals.iter().flat_map(|(rewrite, guards)| guards.iter().map(move |row| (rewrite, row)));
        rows.map(|(rewrite, (guard, count))| (format!("{rewrite}/{guard}"), *count)).collect()
    }

    pub fn checks(&self) -> u64 {
        self.verdicts.values().sum()
    }

    pub fn rewrites(&self) -> u64 {
        self.fired.values().sum()
    }

    /// Of all checks, between 0 and 1.
    pub fn share_without_solver(&self) -> f64 {
        self.proved_without_solver as f64 / self.checks().max(1) as f64
    }

    /// Of the rewrites on the IR, and those of these targets' back ends.
    pub fn never_fired(&self, backends: &[&Target]) -> impl Iterator<Item = &'static str> {
        Rewrite::all()
            .filter(|rewrite| could_run(rewrite, backends))
            .map(|rewrite| rewrite.name)
            .filter(|name| !self.fired.contains_key(*name))
    }

    pub fn never_refused(&self, backends: &[&Target]) -> impl Iterator<Item = Injection> {
        let refused = self.refusals_by_guard();
        Injection::all()
            .filter(move |each| could_run(each.rewrite, backends) && !refused.contains_key(&each.to_string()))
    }
}
