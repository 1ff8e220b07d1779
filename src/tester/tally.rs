//! Counts of what was checked and how it went.

use ldst_ir::Target;
use ldst_optimizer::{Guard, Injection, Rewrite};
use ldst_validator::{Kind, Report, Verdict};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub programs: u64,
    /// Programs that the compiler declined to compile.
    pub refused_programs: u64,
    /// Checks, by the name of their verdict.
    pub verdicts: BTreeMap<&'static str, u64>,
    /// Invalid checks of the kinds that the user allows.
    pub allowed: BTreeMap<Kind, u64>,
    pub proved_without_solver: u64,
    /// Edits, by rewrite.
    pub fired: BTreeMap<&'static str, u64>,
    /// Refusals, by rewrite and guard.
    pub refusals: BTreeMap<(&'static str, Guard), u64>,
}

fn add_counts<K: Ord>(to: &mut BTreeMap<K, u64>, from: BTreeMap<K, u64>) {
    from.into_iter().for_each(|(key, count)| *to.entry(key).or_default() += count);
}

fn could_run(rewrite: &Rewrite, backends: &[&Target]) -> bool {
    !rewrite.is_on_machine_code() || rewrite.targets().any(|target| backends.contains(&target))
}

impl Tally {
    pub fn record(&mut self, report: &Report) {
        *self.verdicts.entry(report.verdict.name()).or_default() += 1;
        let is_proof = matches!(report.verdict, Verdict::Valid { .. });
        self.proved_without_solver += u64::from(is_proof && report.solver_queries == 0);
    }

    pub fn add(&mut self, other: Tally) {
        self.programs += other.programs;
        self.refused_programs += other.refused_programs;
        self.proved_without_solver += other.proved_without_solver;
        add_counts(&mut self.verdicts, other.verdicts);
        add_counts(&mut self.allowed, other.allowed);
        add_counts(&mut self.fired, other.fired);
        add_counts(&mut self.refusals, other.refusals);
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
            .filter(|name| !self.fired.contains_key(name))
    }

    pub fn never_refused(&self, backends: &[&Target]) -> impl Iterator<Item = Injection> {
        Injection::all()
            .filter(|each| could_run(each.rewrite, backends))
            .filter(|each| !self.refusals.contains_key(&(each.rewrite.name, each.guard)))
    }
}
