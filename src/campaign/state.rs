//! How far a campaign has come, as it is stored for `--resume` and for reports.
//!
//! A campaign goes on after the last of its unbroken series of whole rounds. What it did beyond that is done again,
//! and gives the same files.

use super::worker::Round;
use crate::finding::{FORMAT, store};
use crate::tester::Tally;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const PREFIX: &str = "campaign-";

/// One of `count` equal parts of a campaign's rounds. Index 0 is the same part as index `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    pub tally: Tally,
    pub findings: usize,
    /// The findings, by signature.
    pub groups: BTreeMap<String, u64>,
    pub elapsed: Duration,
}

/// A check that did not end. The next run leaves it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stall {
    /// Of the program with this seed, which then counts as `unknown`.
    Check(u64),
    /// Of a part of it. The program is then a finding as it is.
    Reduction(u64),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    pub summary: Summary,
    /// Of this shard.
    pub whole_rounds: u64,
    /// The summary of those rounds, if there has been more work since.
    settled: Option<Summary>,
    pub stalls: Vec<Stall>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    format: u32,
    /// The flags of `ldst fuzz`.
    pub arguments: Vec<String>,
    /// As [`Campaign::settings`](super::Campaign::settings) gives them.
    pub settings: String,
    pub compiler: String,
    pub seed: u64,
    pub shard: Shard,
    /// The rewrites of ldst's own that could have fired.
    pub rewrites: Vec<String>,
    pub saved: SystemTime,
    pub progress: Progress,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// The number of this shard's `nth` round. The shards take turns to go first, so that each meets every target.
    pub(super) fn round(self, nth: u64) -> u64 {
        let count = u64::from(self.count);
        nth * count + (nth + nth / count + u64::from(self.index) + count - 1) % count
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let numbers = numbers.filter(|&(index, count)| (1..=1_000_000).contains(&count) && index <= count);
        let shard = numbers.map(|(index, count)| Shard { index: if index == 0 { count } else { index }, count });
        shard.ok_or("expected I/N with I at most N and N at most 1000000, such as 2/8")
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Progress {
    /// Without the work beyond the whole rounds.
    pub fn rewound(&self) -> Progress {
        let summary =
            Summary { elapsed: self.summary.elapsed, ..self.settled.as_ref().unwrap_or(&self.summary).clone() };
        Progress { summary, settled: None, ..self.clone() }
    }

    pub(super) fn add(&mut self, round: &Round, elapsed: Duration) {
        if self.settled.is_none() && round.is_whole && round.nth == self.whole_rounds {
            self.whole_rounds += 1;
        } else {
            self.settled.get_or_insert_with(|| self.summary.clone());
        }
        self.summary.tally.add(&round.tally);
        self.summary.findings += round.findings.len();
        self.summary.elapsed = elapsed;
        for finding in &round.findings {
            *self.summary.groups.entry(finding.record.signature.clone()).or_default() += 1;
        }
    }
}

impl State {
    pub fn new(campaign: &super::Campaign, arguments: Vec<String>) -> State {
        let is_own = matches!(campaign.compiler, crate::Compiler::Own(_));
        State {
            format: FORMAT,
            arguments,
            settings: campaign.settings(),
            compiler: campaign.compiler.name(),
            seed: campaign.seed,
            shard: campaign.shard,
            rewrites: Tally::default().never_fired(campaign.back_ends()).filter(|_| is_own).map(String::from).collect(),
            saved: SystemTime::now(),
            progress: campaign.start.rewound(),
        }
    }

    /// The same for each state of one shard of one campaign.
    pub fn file_name(&self) -> String {
        let Shard { index, count } = self.shard;
        format!("{PREFIX}{}-{index}-of-{count}-{:08x}.json", self.seed, store::stable_hash(&self.settings) >> 32)
    }

    pub fn save(&mut self, folder: &Path) -> Result<(), store::Error> {
        self.saved = SystemTime::now();
        store::write_json(&folder.join(self.file_name()), self)
    }

    /// The latest state of each campaign at or under some paths, the oldest first.
    pub fn read_all(roots: &[PathBuf]) -> Result<Vec<State>, store::Error> {
        let is_state = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX));
        let paths = store::files(roots, "json")?.into_iter().filter(is_state);
        let mut states = paths.map(|path| store::read_json(&path)).collect::<Result<Vec<State>, _>>()?;
        states.sort_by_key(|state| state.saved);
        let mut latest =
            Vec::from_iter(BTreeMap::from_iter(states.into_iter().map(|each| (each.file_name(), each))).into_values());
        latest.sort_by_key(|state| state.saved);
        Ok(latest)
    }
}
