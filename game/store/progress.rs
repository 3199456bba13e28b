//! The levels that have been won, and how well.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::document::Document;

/// A winning time, and the help that it had. Of equal times, the one with less help is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Time {
    /// In sixtieths of a second of the game's own time.
    pub ticks: u32,
    /// Whether an assist was on at any moment.
    pub assist: bool,
    /// Whether time was run backward.
    pub rewind: bool,
}

/// The best of all the wins of one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The gems that any win brought home, numbered from 1 from the level's top left.
    pub gems: BTreeSet<u32>,
    /// The fewest deaths.
    pub deaths: u32,
    /// The fewest ticks with no assist or rewind, which a quicker run with help does not replace.
    pub unaided_ticks: Option<u32>,
    /// The quickest win.
    pub best: Time,
}

impl Record {
    /// The record of one win.
    pub fn new(time: Time, deaths: u32, gems: BTreeSet<u32>) -> Self {
        let unaided_ticks = (!time.assist && !time.rewind).then_some(time.ticks);
        Self { gems, deaths, unaided_ticks, best: time }
    }
}

/// A record for each level that has been won. It only ever improves, in whatever order wins come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    #[serde(skip_serializing)]
    version: IgnoredAny,
    levels: BTreeMap<String, Record>,
}

impl Progress {
    /// The record of a level that has been won.
    pub fn of(&self, level: &str) -> Option<&Record> {
        self.levels.get(level)
    }

    /// Keeps the best of a level's record and of `new`.
    pub fn add(&mut self, level: &str, new: &Record) {
        let record = self.levels.entry(level.into()).or_insert_with(|| new.clone());
        record.gems.extend(&new.gems);
        record.deaths = record.deaths.min(new.deaths);
        record.unaided_ticks = record.unaided_ticks.into_iter().chain(new.unaided_ticks).min();
        record.best = record.best.min(new.best);
    }
}

impl Document for Progress {
    const NAME: &str = "progress";
    const VERSION: u32 = 1;

    fn merged(&self, _before: &Self, mut theirs: Self) -> Self {
        self.levels.iter().for_each(|(level, record)| theirs.add(level, record));
        theirs
    }
}
