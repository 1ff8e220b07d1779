//! The findings and the counts of any number of campaigns, shards and triages, merged.
//!
//! A finding or a campaign that is in several of the folders counts once. Text that comes from a user or a compiler
//! stays text in each format.

pub mod html;
pub mod junit;
pub mod markdown;
mod picture;

use crate::campaign::{Shard, State};
use crate::finding::Known;
use crate::finding::store::{self, Stored};
use crate::tester::Tally;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

/// What keeps a run from passing.
#[derive(Clone, Debug, Default)]
pub struct Gate {
    pub known: Known,
    /// Between 0 and 1.
    pub min_decided: Option<f64>,
}

impl Gate {
    /// So that a campaign that checks next to nothing does not pass.
    pub const USUAL_MIN_DECIDED: f64 = 0.1;

    /// Why too little was decided, if so. A compiler that changed nothing gave nothing to decide.
    pub fn shortfall(&self, tally: &Tally) -> Option<String> {
        let is_idle = tally.programs > 0 && tally.checks() + tally.refused_programs == 0;
        let least = self.min_decided.unwrap_or(if is_idle { 0.0 } else { Gate::USUAL_MIN_DECIDED });
        let (share, wanted) = (percent(tally.share_decided()), percent(least));
        (tally.share_decided() < least).then(|| format!("{share} of the checks were decided, which is below {wanted}"))
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Such as "1 finding" or "2 findings".
pub fn count(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The findings that have one signature.
pub struct Group {
    pub signature: String,
    pub is_known: bool,
    /// The smallest first. There is one at least.
    pub findings: Vec<Stored>,
}

pub struct Report {
    /// The new ones first.
    pub groups: Vec<Group>,
    pub campaigns: Vec<State>,
    pub tally: Tally,
    /// As [`Gate::shortfall`].
    pub shortfall: Option<String>,
}

impl Report {
    pub fn read(folders: &[PathBuf], gate: &Gate) -> Result<Report, store::Error> {
        let mut by_signature: BTreeMap<String, Vec<Stored>> = BTreeMap::new();
        for finding in store::read(folders)? {
            by_signature.entry(finding.record.signature.clone()).or_default().push(finding);
        }
        let group = |(signature, mut findings): (String, Vec<Stored>)| {
            findings.sort_by_key(|each| (each.record.instructions, each.record.input.len()));
            Group { is_known: gate.known.covers(&signature), signature, findings }
        };
        let mut groups: Vec<Group> = by_signature.into_iter().map(group).collect();
        groups.sort_by_key(|group| group.is_known);
        let (campaigns, mut tally) = (State::read_all(folders)?, Tally::default());
        campaigns.iter().for_each(|state| tally.add(&state.progress.summary.tally));
        let shortfall = gate.shortfall(&tally).filter(|_| !campaigns.is_empty() || gate.min_decided.is_some());
        Ok(Report { groups, campaigns, tally, shortfall })
    }

    pub fn new_groups(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(|group| !group.is_known)
    }

    /// Those that are not known.
    pub fn findings(&self) -> usize {
        self.new_groups().map(|group| group.findings.len()).sum()
    }

    /// Those that are stored, and those that a campaign only counted.
    pub fn known_failures(&self) -> u64 {
        let stored = self.groups.iter().filter(|group| group.is_known).map(|group| group.findings.len() as u64);
        stored.chain(self.tally.known.values().copied()).sum()
    }

    /// Of all campaigns together.
    pub fn elapsed(&self) -> Duration {
        self.campaigns.iter().map(|state| state.progress.summary.elapsed).sum()
    }

    pub fn headline(&self) -> String {
        let (findings, groups) = (count(self.findings(), "finding"), count(self.new_groups().count(), "group"));
        let found = if self.findings() == 0 { "No new findings".into() } else { format!("{findings} in {groups}") };
        let (programs, decided) = (count(self.tally.programs, "program"), percent(self.tally.share_decided()));
        if self.campaigns.is_empty() { found } else { format!("{found}, from {programs}; {decided} decided") }
    }

    /// What a reader must not miss, a sentence each.
    pub fn warnings(&self) -> Vec<String> {
        let mut present: BTreeMap<_, BTreeSet<u32>> = BTreeMap::new();
        for State { settings, seed, shard: Shard { index, count }, .. } in &self.campaigns {
            present.entry((seed, settings, *count)).or_default().insert(*index);
        }
        let incomplete = present.into_iter().filter(|((.., count), indices)| indices.len() < *count as usize);
        let lacking = |((seed, _, count), indices): ((_, _, u32), BTreeSet<u32>)| {
            format!("only {} of the {count} shards of seed {seed} are here", indices.len())
        };
        self.shortfall.clone().into_iter().chain(incomplete.map(lacking)).collect()
    }

    /// The outcome of each program or check, with how often it came. Each is counted once.
    pub fn outcomes(&self) -> Vec<(&'static str, u64)> {
        let tally = &self.tally;
        let vacuous = |verdict| if verdict == "valid" { tally.vacuous } else { 0 };
        let verdicts = Tally::VERDICTS.map(|verdict| (verdict, tally.count(verdict).saturating_sub(vacuous(verdict))));
        let all = verdicts.into_iter().chain([("vacuous", tally.vacuous), ("not compiled", tally.refused_programs)]);
        all.filter(|row| row.1 > 0).collect()
    }

    /// How often each rewrite of ldst's own that could have fired did, the most frequent first.
    pub fn coverage(&self) -> Vec<(&str, u64)> {
        let rewrites: BTreeSet<&str> =
            self.campaigns.iter().flat_map(|state| &state.rewrites).map(String::as_str).collect();
        let mut rows: Vec<_> =
            rewrites.into_iter().map(|name| (name, self.tally.fired.get(name).copied().unwrap_or(0))).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.1));
        rows
    }
}
